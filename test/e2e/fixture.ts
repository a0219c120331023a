import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { _electron, test as base, expect, type ElectronApplication, type Page } from "@playwright/test";
import type { Bridge, SessionState } from "../../electron/contract.ts";
import { findElectron } from "../../electron/launcher/find-electron.ts";
import { sandboxFlags } from "../../electron/launcher/system-packages.ts";

export { expect };
export const PROJECT = resolve(import.meta.dirname, "../..");

/** A path in the corpus, which is `TDSCOPE_CORPUS` or else `../shared/corpus`. */
export function corpusPath(...parts: string[]) {
  const path = resolve(process.env.TDSCOPE_CORPUS ?? join(PROJECT, "../shared/corpus"), ...parts);
  if (!existsSync(path)) throw new Error(`${path} does not exist. Set TDSCOPE_CORPUS to the corpus's folder.`);
  return path;
}

/** One running tdscope. */
export class App {
  constructor(
    readonly electron: ElectronApplication,
    readonly page: Page,
  ) {}

  session(): Promise<SessionState> {
    return this.page.evaluate(() => window.tdscope.call("getSession"));
  }

  /** Waits until a database is on show and nothing is loading. */
  loaded() {
    return this.loadedOtherThan(undefined);
  }

  /** Does something that makes the app load, and waits until it shows another database. */
  async reloadedBy(action: () => unknown) {
    const before = (await this.session()).database?.id;
    await action();
    return this.loadedOtherThan(before);
  }

  /** Does something that opens another window, and gives that window. */
  async windowOpenedBy(action: () => unknown) {
    const [page] = await Promise.all([this.electron.waitForEvent("window"), action()]);
    await page.waitForLoadState("domcontentloaded");
    return new App(this.electron, page);
  }

  /** Calls the main process as the window does. */
  call: Bridge["call"] = (name, ...args) =>
    this.page.evaluate(([name, args]) => window.tdscope.call(name, args), [name, args[0]] as const);

  /** Clicks an item of the native menu. */
  menu(id: string) {
    return this.electron.evaluate(({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.click(), id);
  }

  /** Makes the system's Open and Save dialogs answer with this path. */
  answerDialogs(path: string) {
    return this.electron.evaluate(({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: path });
    }, path);
  }

  /** The living ones of the worker threads that start from now on, oldest first. */
  watchWorkers() {
    return this.electron.evaluateHandle(() => {
      const alive = new Set<import("node:worker_threads").Worker>();
      process.on("worker", (worker) => {
        alive.add(worker);
        worker.once("exit", () => alive.delete(worker));
      });
      return alive;
    });
  }

  clipboard() {
    return this.electron.evaluate(({ clipboard }) => clipboard.readText());
  }

  resize(width: number, height: number) {
    return this.electron.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(size.width, size.height),
      { width, height },
    );
  }

  close() {
    return this.electron.close();
  }

  private async loadedOtherThan(id: number | undefined) {
    let state: SessionState = {};
    const wanted = { database: { id: expect.any(Number) }, loading: undefined };
    const look = async () =>
      (state = await this.session()).database?.id === id ? { ...state, database: undefined } : state;
    await expect.poll(look, { intervals: [50] }).toMatchObject(wanted);
    return state.database!;
  }
}

/** A folder that is removed after the test. */
export class Scratch {
  readonly folder = realpathSync.native(mkdtempSync(join(tmpdir(), "tdscope-test-")));

  path(name: string) {
    return join(this.folder, name);
  }

  write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  copy(from: string, name: string) {
    cpSync(from, this.path(name), { recursive: true });
    return this.path(name);
  }
}

export function appArguments(userData: string, args: string[]) {
  return [...sandboxFlags(), `--user-data-dir=${userData}`, PROJECT, ...args];
}

interface Fixtures {
  scratch: Scratch;
  /** Starts the built app as `tdscope open ...args` would. Launches of one test share a user-data folder. */
  launch: (args?: string[], options?: { env?: Record<string, string> }) => Promise<App>;
  /** Starts it again while it runs, and waits until that launch has handed its arguments over. */
  relaunch: (args: string[], cwd?: string) => Promise<void>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern
  scratch: async ({}, use) => {
    const scratch = new Scratch();
    await use(scratch);
    rmSync(scratch.folder, { recursive: true, force: true, maxRetries: 5 });
  },

  relaunch: ({ scratch }, use) =>
    use(async (args, cwd) => {
      const all = appArguments(scratch.path("user-data"), args);
      expect(await once(spawn(findElectron().executable, all, { cwd, stdio: "ignore" }), "exit")).toEqual([0, null]);
    }),

  launch: async ({ scratch }, use, testInfo) => {
    const apps: App[] = [];
    const pageErrors: Error[] = [];
    await use(async (args = [], options = {}) => {
      const electron = await _electron.launch({
        executablePath: findElectron().executable,
        args: appArguments(scratch.path("user-data"), args),
        env: { ...(process.env as Record<string, string>), ...options.env },
        // Playwright would otherwise force the light theme on the page.
        colorScheme: null,
      });
      const page = await electron.firstWindow();
      page.on("pageerror", (error) => pageErrors.push(error));
      await page.waitForLoadState("domcontentloaded");
      apps.push(new App(electron, page));
      return apps[apps.length - 1];
    });
    for (const app of apps.filter(({ page }) => !page.isClosed())) {
      if (testInfo.status !== testInfo.expectedStatus)
        await app.page.screenshot({ path: testInfo.outputPath("end.png") });
      await app.close();
    }
    expect(pageErrors, "uncaught errors in the window").toEqual([]);
  },
});
