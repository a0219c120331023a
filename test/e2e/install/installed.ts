import { execFileSync, spawn, type ExecFileSyncOptions, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { chromium, type Page } from "@playwright/test";
import { Editor } from "../../lsp/editor.ts";

/** What an installed `tdscope lsp` says of a buffer with one slip. */
export async function problemsOfSlip(command: string, path: string, env = process.env) {
  const editor = new Editor([command, "lsp"], env);
  await editor.initialize();
  const problems = await editor.open(path, "def A : Slip;").problems();
  return { problems, code: await editor.close() };
}

export const SLIP_FOUND = { problems: ["Slip: the class 'Slip' is not defined"], code: 0 };

/** Gives the program's standard output; throws with its standard error if it fails. */
export function run(program: string, args: string[], options: ExecFileSyncOptions = {}) {
  return execFileSync(program, args, { stdio: "pipe", maxBuffer: 1 << 26, ...options, encoding: "utf8" });
}

/**
 * Runs an installed `tdscope open`, and drives its window through Chromium's debugging port: the fuses of a shipped
 * app shut out Playwright's own launcher.
 */
export async function withWindow(
  command: string,
  args: string[],
  { flags = [], ...options }: SpawnOptions & { flags?: string[] },
  use: (page: Page, rendererPid: number) => Promise<void>,
) {
  const env = { ...options.env, TDSCOPE_ELECTRON_FLAGS: ["--remote-debugging-port=0", ...flags].join(" ") };
  const child = spawn(command, ["open", ...args], { ...options, env, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "exit");
  try {
    const endpoint = await new Promise<string>((resolve, reject) => {
      let log = "";
      child.stderr!.on("data", (chunk) => {
        const found = /DevTools listening on (\S+)\s/.exec((log += chunk));
        if (found) resolve(found[1]);
      });
      ended.then(() => reject(new Error(`tdscope ended early:\n${log}`)), reject);
    });
    const browser = await chromium.connectOverCDP(endpoint);
    const [context] = browser.contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent("page"));
    await page.waitForURL("tdscope://**");
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    await use(page, processInfo.find(({ type }) => type === "renderer")!.id);
    await browser.close();
  } finally {
    child.kill();
    await ended;
  }
}
