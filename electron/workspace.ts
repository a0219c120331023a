import { basename, dirname, join, resolve } from "node:path";
import { app, Menu, nativeTheme, type BrowserWindow } from "electron";
import type { WindowRequest } from "../engine/cli/window-arguments.ts";
import { commandsFor, isMainCommand, type CommandSpec, type MainCommandId } from "./commands.ts";
import type { SessionState, SetupOverrides } from "./contract.ts";
import type { ThreadPool } from "../engine/session/threads/thread-pool.ts";
import { isSamePath, kindOf } from "./paths.ts";
import { Session } from "../engine/session/session.ts";
import { SettingsStore } from "./settings/settings-store.ts";
import { TrialGuard } from "./trial/guard.ts";
import { savePatch } from "./trial/hand-out.ts";
import { Trial } from "./trial/trial.ts";
import { pickPath, showAbout, type PickOptions } from "./window/dialogs.ts";
import { MainWindow } from "./window/main-window.ts";
import { menuTemplate } from "./window/menu.ts";

/** Joins the session, the settings, the window and the menu, and keeps each in step with the others. */
export class Workspace {
  readonly window = new MainWindow((event): boolean =>
    this.guard.holdsBack(event, "Close the window and discard the trial?", () => this.window.current?.close()),
  );
  readonly store = new SettingsStore(join(app.getPath("userData"), "settings.json"), (text) => this.complain(text));
  readonly session: Session;
  readonly trial = new Trial({
    onState: (state) => {
      this.window.send("trial", state);
      this.showTitle();
    },
    onContents: (files) => void this.session.setTrial(files),
    onApplied: () => {
      // Even if saves are not followed, or the values would go back to those before the edits.
      if (!this.store.settings.reloadOnChange) void this.session.reload();
      this.inform("The files now have the trial's edits, so the trial is over.");
    },
  });
  readonly guard: TrialGuard = new TrialGuard(this.trial, {
    window: () => this.ensureWindow(),
    savePatch: () => savePatch(this),
  });
  commands = commandsFor(process.platform);
  private hasDatabase = false;

  constructor(pool: ThreadPool) {
    this.session = new Session(pool, {
      onState: (state) => this.showState(state),
      onNotice: (notice) => this.window.send("notice", notice),
      onOpened: (request) => {
        this.store.noteOpened(request);
        app.addRecentDocument(request.path);
        this.applySettings();
      },
      shouldReloadOnChange: () => this.store.settings.reloadOnChange,
    });
  }

  show(): void {
    if (!app.isReady()) return;
    this.applySettings();
    this.window.show(this.store);
  }

  /** A request that makes no choices of its own gets those remembered for its file. */
  open({ request, record }: WindowRequest): void {
    if (!request) return;
    const path = resolve(request.path);
    if (kindOf(path) === "folder") return void this.session.openFolder(path);
    const { database, loading } = this.session.state;
    const isOnShow = database && !loading && isSamePath(database.path, path) && !hasChoices(request);
    if (isOnShow && record !== undefined) return this.session.goTo(record);
    this.guard.endTrial(`Open ${basename(path)} and discard the trial?`, () => {
      void this.session.open({ ...(hasChoices(request) ? request : this.store.overridesOf(path)), path }, record);
    });
  }

  /** Opens again what was open at the end of the last run, if it is still there. */
  reopen(): void {
    const path = this.store.openFile;
    if (path && kindOf(path) === "file") this.open({ request: { path } });
  }

  setPanelCommands(specs: readonly CommandSpec[]): void {
    this.commands = commandsFor(process.platform, specs);
    this.buildMenu();
  }

  runCommand(id: string): void {
    this.ensureWindow();
    if (!isMainCommand(id)) return this.window.send("command", id);
    const commands: Record<MainCommandId, () => unknown> = {
      open: () => this.pickAndOpen("file"),
      openFolder: () => this.pickAndOpen("folder"),
      openExample: () => this.open({ request: { path: examplePath() } }),
      reload: () => this.session.reload(),
      close: () =>
        this.guard.endTrial("Close the file and discard the trial?", () => {
          this.session.close();
          this.store.change({ openFile: undefined });
        }),
      about: () => showAbout(this.ensureWindow()),
    };
    commands[id]();
  }

  pick(options: PickOptions): Promise<string | undefined> {
    return pickPath(this.ensureWindow(), { near: this.store.settings.recentFiles[0], ...options });
  }

  ensureWindow(): BrowserWindow {
    if (!this.window.current) this.show();
    return this.window.current as BrowserWindow;
  }

  applySettings(): void {
    if (!app.isReady()) return;
    nativeTheme.themeSource = this.store.settings.theme;
    this.window.send("settings", this.store.settings);
    this.buildMenu();
  }

  inform(text: string): void {
    this.window.send("notice", { severity: "info", text });
  }

  complain(text: string): void {
    this.window.send("notice", { severity: "error", text });
  }

  private async pickAndOpen(kind: PickOptions["kind"]): Promise<void> {
    const path = await this.pick({ kind });
    if (path) this.open({ request: { path } });
  }

  private showState(state: SessionState): void {
    this.window.send("session", state);
    this.showTitle();
    const hasDatabase = Boolean(state.database ?? state.failure);
    if (hasDatabase === this.hasDatabase) return;
    this.hasDatabase = hasDatabase;
    if (app.isReady()) this.buildMenu();
  }

  private showTitle(): void {
    const { database } = this.session.state;
    const root = database?.setup.root;
    const mark = this.trial.state.isOn || database?.isTrial ? "[Trial] " : "";
    this.window.setTitle(root ? `${mark}${basename(root)} (${dirname(root)}) - tdscope` : "tdscope", root);
  }

  private buildMenu(): void {
    const { recentFiles } = this.store.settings;
    const template = menuTemplate(
      { platform: process.platform, commands: this.commands, hasDatabase: this.hasDatabase, recentFiles },
      {
        run: (id) => this.runCommand(id),
        openRecent: (path) => {
          this.ensureWindow();
          this.open({ request: { path } });
        },
        clearRecent: () => {
          this.store.change({ recentFiles: [] });
          app.clearRecentDocuments();
          this.applySettings();
        },
      },
    );
    Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  }
}

function hasChoices({ root, includeDirs, defines, llvmVersion }: SetupOverrides): boolean {
  return Boolean(root ?? llvmVersion ?? (includeDirs?.length || defines?.length));
}

/** An installed app has it outside its archive, where an editor can open it. */
function examplePath(): string {
  return join(app.isPackaged ? process.resourcesPath : join(app.getAppPath(), "assets"), "example", "Finch.td");
}
