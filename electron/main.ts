// The main process. A load starts before Chromium is ready, so that the window and the database arrive together.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { app } from "electron";
import { EXIT_CODES } from "../engine/command.ts";
import { parseWindowArguments, type WindowRequest } from "../engine/cli/window-arguments.ts";
import { ownArguments } from "./app-arguments.ts";
import { startWorker } from "../engine/session/threads/engine-thread.ts";
import { ThreadPool } from "../engine/session/threads/thread-pool.ts";
import { Desktop } from "./desktop.ts";
import { serveIpc } from "./ipc.ts";
import { CONDA_ELECTRON } from "./launcher/conda-electron.ts";
import { handoverOf, isTooLong, launchWithTicket, takeRequest, type Handover } from "./second-launch.ts";
import { lockDownApp, servePage } from "./window/security.ts";

function readCommandLine(): WindowRequest | undefined {
  try {
    return parseWindowArguments(ownArguments(process.argv, Boolean(process.defaultApp)), process.cwd());
  } catch (error) {
    console.error(`tdscope: error: ${(error as Error).message}`);
    return undefined;
  }
}

/** conda-forge's Electron comes without them, and would spend its start-up failing to launch a GPU process. */
function lacksGraphicsLibraries(): boolean {
  const mayBeConda = process.platform === "linux" && process.versions.electron === CONDA_ELECTRON.version;
  return mayBeConda && !existsSync(join(dirname(process.execPath), "libGLESv2.so"));
}

function start(first: WindowRequest): void {
  lockDownApp();
  if (lacksGraphicsLibraries()) app.disableHardwareAcceleration();
  const pool = new ThreadPool((share) =>
    startWorker(new URL(/* @vite-ignore */ "engine-worker.js", import.meta.url), share),
  );
  const desktop = new Desktop(pool);
  pool.warmUp();
  desktop.start(first);
  serveIpc(desktop);

  // Chromium reorders a second launch's arguments, so that launch sends them parsed.
  app.on("second-instance", (_event, _argv, _folder, handover) => desktop.receive(takeRequest(handover as Handover)));
  app.on("open-file", (event, path) => {
    event.preventDefault();
    desktop.receive({ request: { path } });
  });
  app.on("open-url", (event, link) => {
    event.preventDefault();
    void desktop.follow(link);
  });
  // The other systems' installers register the scheme themselves.
  if (process.platform === "win32" && app.isPackaged) app.setAsDefaultProtocolClient("tdscope");
  app.once("ready", () => {
    servePage(join(app.getAppPath(), "dist", "renderer"));
    desktop.show();
    app.on("activate", () => desktop.show());
  });
  app.on("window-all-closed", () => {
    if (process.platform !== "darwin") app.quit();
  });
  app.on("before-quit", (event) => desktop.beforeQuit(event));
  app.on("will-quit", () => {
    desktop.store.flush();
    void pool.close();
  });
  // Electron would show a stack trace in a dialog.
  process.on("uncaughtException", (error) => {
    console.error(error);
    desktop.complain(`A fault in tdscope: ${error.message}`);
  });
}

function launch(request: WindowRequest): void {
  const handover = handoverOf(request);
  if (isTooLong(handover)) app.exit(launchWithTicket(request));
  else if (app.requestSingleInstanceLock(handover)) start(takeRequest(handover));
  else app.quit();
}

const request = readCommandLine();
if (request) launch(request);
else app.exit(EXIT_CODES.usage);
