import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../package.json" with { type: "json" };
import { formatWindowArguments } from "../../engine/cli/window-arguments.ts";
import { serve } from "../../engine/lsp/server.ts";
import type { SetupOverrides } from "../../engine/session/state.ts";
import { describeFinding } from "../findings.ts";
import { lacksDisplay } from "./system-packages.ts";

/** A launch that lasts this long has become the app. */
const LAUNCH_MS = 3_000;

/**
 * Never resolves: the server ends the process.
 * @param tdscope The program and first arguments that run the `tdscope` command.
 */
export function serveEditor(flags: SetupOverrides, tdscope: readonly string[]): Promise<never> {
  serve({
    workerFile: new URL(/* @vite-ignore */ "engine-worker.js", import.meta.url),
    version: manifest.version,
    flags,
    window: {
      open: (request, view) => launch([...tdscope, "open", ...formatWindowArguments({ request, view })]),
      linkTo: ({ root, path, ...choices }, { madeAt }) =>
        describeFinding("link", { ...choices, path: root ?? path }, { source: madeAt }).text,
    },
  });
  return new Promise(() => {});
}

/** The window must outlive the editor, and keep off the protocol's streams. */
async function launch([program, ...args]: readonly string[]): Promise<boolean> {
  if (lacksDisplay()) return false;
  const child = spawn(program, args, { detached: true, stdio: "ignore" });
  child.unref();
  const ended = new Promise<boolean>((resolve) => {
    child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
  });
  return Promise.race([ended, sleep(LAUNCH_MS, true)]);
}
