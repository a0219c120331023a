import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { _electron, type Page } from "@playwright/test";
import { findElectron } from "../../electron/launcher/find-electron.ts";
import { App, appArguments } from "../e2e/fixture.ts";
import prepareMachine from "../e2e/prepare-machine.ts";
import type { Bench } from "./bench.ts";

export const LOAD_TIMEOUT = 120_000;
/** The window has finished with an input once it has not changed for this long. */
const QUIET_MILLISECONDS = 250;

/** Starts the built app on its welcome screen, with fresh settings. */
export async function withApp<Result>(bench: Bench, use: (app: App) => Promise<Result>) {
  await prepareMachine();
  const electron = await _electron.launch({
    executablePath: findElectron().executable,
    args: appArguments(mkdtempSync(join(bench.scratch, "user-data-")), []),
  });
  try {
    const page = await electron.firstWindow();
    await page.getByRole("button").first().waitFor();
    return await use(new App(electron, page));
  } finally {
    await electron.close();
  }
}

/** Seconds from asking to open a file until the first rows of the table, or of another list, have been painted. */
export async function openToTable({ page }: App, path: string, row = '[role="grid"] [role="rowheader"]') {
  const seconds = await page.evaluate(
    ({ path, row, timeout }) =>
      new Promise<number>((resolve, reject) => {
        const start = performance.now();
        setTimeout(() => reject(new Error(`no table for ${path}`)), timeout);
        const observer = new MutationObserver(() => {
          if (!document.querySelector(row)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
        });
        observer.observe(document.body, { childList: true, subtree: true });
        void window.tdscope.call("open", { path });
      }),
    { path, row, timeout: LOAD_TIMEOUT },
  );
  const { database } = await page.evaluate(() => window.tdscope.call("getSession"));
  if (database?.errors !== 0) throw new Error(`${path} did not load cleanly`);
  return seconds;
}

/** Seconds from the start of a save until the Changes tab has been painted with that count, which it must not have yet. */
export async function saveToCount({ page }: App, count: number, save: () => void) {
  const probe = await page.getByRole("tab", { name: /^Changes/ }).evaluateHandle(
    (tab, { count, timeout }) => ({
      painted: new Promise<number>((resolve, reject) => {
        setTimeout(() => reject(new Error(`the count of changes did not become ${count}`)), timeout);
        const observer = new MutationObserver(() => {
          if (Number(tab.textContent.replace(/\D/g, "")) !== count) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(tab, { childList: true, subtree: true, characterData: true });
      }),
    }),
    { count, timeout: LOAD_TIMEOUT },
  );
  const start = Date.now();
  save();
  return ((await probe.evaluate(({ painted }) => painted)) - start) / 1000;
}

/**
 * Milliseconds from a real input event to the paint after the last change that it causes, in any pane. Tooltips,
 * which wait on purpose, do not count, nor does the top bar, where lint reports when it likes. Nothing, if the input changed nothing.
 */
export async function inputToPaint(page: Page, input: () => Promise<void>) {
  const probe = await page.evaluateHandle(() => {
    const times = { input: NaN, change: performance.now(), paint: NaN };
    const listening = new AbortController();
    for (const type of ["keydown", "pointerdown", "wheel", "beforeinput"]) {
      const options = { capture: true, passive: true, signal: listening.signal };
      window.addEventListener(type, (event) => void (times.input ||= event.timeStamp), options);
    }
    const isTooltip = (node: Node) =>
      (node instanceof Element ? node : node.parentElement)?.closest('[role="tooltip"], .tooltip');
    const observer = new MutationObserver((changes) => {
      const nodesOf = (change: MutationRecord) => [change.target, ...change.addedNodes, ...change.removedNodes];
      if (!times.input || changes.every((change) => nodesOf(change).some(isTooltip))) return;
      times.change = performance.now();
      requestAnimationFrame(() => setTimeout(() => (times.paint = performance.now())));
    });
    observer.observe(document.querySelector("main")!, { childList: true, subtree: true, characterData: true });
    return { times, stop: () => (observer.disconnect(), listening.abort()) };
  });
  await input();
  const milliseconds = await probe.evaluate(async ({ times, stop }, quiet) => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, quiet));
    for (let seen = NaN; seen !== times.change;) {
      seen = times.change;
      await pause();
      // The engine answers in turn, so this outwaits a question that keeps it busy for longer than the pause.
      await window.tdscope.ask("queryExamples", {}).reply;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    stop();
    return times.paint - times.input;
  }, QUIET_MILLISECONDS);
  await probe.dispose();
  return Number.isNaN(milliseconds) ? undefined : milliseconds;
}

/** The resident memory of all the app's processes, in MB. */
export function appMemory({ electron }: App) {
  return electron.evaluate(
    ({ app }) => app.getAppMetrics().reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024,
  );
}
