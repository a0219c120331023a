import { basename, dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { app, type BrowserWindow } from "electron";
import type { WindowRequest } from "../engine/cli/window-arguments.ts";
import { realPath } from "../engine/host/folders.ts";
import type { LoadRequest } from "../engine/host/setup.ts";
import type { View } from "../engine/host/view.ts";
import { Session } from "../engine/session/session.ts";
import type { ThreadPool } from "../engine/session/threads/thread-pool.ts";
import { isMainCommand, type MainCommandId } from "./commands.ts";
import type { Json, SessionState, Settings, SetupOverrides } from "./contract.ts";
import { OpenProject } from "./open-project.ts";
import { isSamePath, kindOf } from "./paths.ts";
import { isOfOneWindow, type SavedWindow, type SettingsStore } from "./settings/settings-store.ts";
import { TrialGuard } from "./trial/guard.ts";
import { savePatch } from "./trial/hand-out.ts";
import { Trial } from "./trial/trial.ts";
import { pickPath, showAbout, type PickOptions } from "./window/dialogs.ts";
import { MainWindow } from "./window/main-window.ts";

/** What a window needs of the app. */
export interface WorkspaceHost {
  readonly pool: ThreadPool;
  readonly store: SettingsStore;
  newWindow(): void;
  /** Every file that any window's database or comparison was read from. */
  readonly inputs: readonly string[];
  onFocus(workspace: Workspace): void;
  /** A window would not close, which ends a quit. */
  onHeldBack(): void;
  onClose(workspace: Workspace): void;
  onClosed(workspace: Workspace): void;
  saveWindows(): void;
  /** Tells the other windows of a stored value. */
  share(from: Workspace, key: string, value: Json): void;
  applySettings(): void;
  buildMenu(): void;
}

/** One window with its session and its trial. It keeps each in step with the others. */
export class Workspace {
  readonly window: MainWindow;
  readonly session: Session;
  readonly project: OpenProject;
  readonly trial = new Trial({
    onState: (state) => {
      this.window.send("trial", state);
      this.showTitle();
    },
    onContents: (files) => void this.session.setTrial(files),
    onApplied: () => {
      // Even if saves are not followed, or the values would go back to those before the edits.
      if (!this.settings.reloadOnChange) void this.session.reload();
      this.inform("The files now have the trial's edits, so the trial is over.");
    },
  });
  readonly guard: TrialGuard = new TrialGuard(this.trial, {
    window: () => {
      this.show();
      return this.ensureWindow();
    },
    savePatch: () => savePatch(this),
  });
  hasDatabase = false;
  /** The file that is open, or that is to be again after a restart. */
  private opened: LoadRequest | undefined;
  private folder: string | undefined;
  /** The last one asked for, which may still be loading. */
  private wanted: LoadRequest | undefined;
  /** What a link asked for. Its choices hold for this load, and are not remembered. */
  private borrowed: LoadRequest | undefined;
  /** Two windows on one root each have their own. */
  private place: SavedWindow["place"];
  private readonly ownStored: Record<string, Json>;

  constructor(
    private readonly host: WorkspaceHost,
    { request, place, bounds, stored }: SavedWindow,
  ) {
    this.opened = request;
    this.place = place;
    const shared = Object.entries(host.store.settings.stored);
    this.ownStored = { ...Object.fromEntries(shared.filter(([key]) => isOfOneWindow(key))), ...stored };
    this.window = new MainWindow(bounds, {
      holdsBack: (event) => {
        const isHeld = this.guard.holdsBack(event, "Close the window and discard the trial?", () =>
          this.window.current?.close(),
        );
        if (isHeld) host.onHeldBack();
        return isHeld;
      },
      onFocus: () => host.onFocus(this),
      onClose: () => host.onClose(this),
      onClosed: () => host.onClosed(this),
    });
    this.project = new OpenProject(this, host.pool);
    this.session = new Session(host.pool, {
      onState: (state) => this.showState(state),
      onNotice: (notice) => this.window.send("notice", notice),
      onOpened: (loaded) => {
        const { path } = loaded;
        const opened = loaded === this.borrowed ? { ...host.store.overridesOf(path), path } : loaded;
        this.opened = opened;
        host.store.noteOpened(opened);
        host.saveWindows();
        app.addRecentDocument(opened.path);
        host.applySettings();
      },
      shouldReloadOnChange: () => this.settings.reloadOnChange,
    });
  }

  get settings(): Settings {
    const { settings } = this.host.store;
    return { ...settings, stored: { ...settings.stored, ...this.ownStored } };
  }

  get saved(): SavedWindow {
    const request = this.opened ?? (this.folder === undefined ? undefined : { path: this.folder });
    return { request, place: this.place, bounds: this.window.bounds, stored: this.ownStored };
  }

  /** No export may replace one of these. */
  get inputs(): readonly string[] {
    return this.host.inputs;
  }

  get isEmpty(): boolean {
    const { database, loading, folder, failure } = this.session.state;
    return !(database ?? loading ?? folder ?? failure);
  }

  show(): void {
    if (!app.isReady()) return;
    this.window.show();
    this.host.onFocus(this);
  }

  /** In place of what is open. A request that makes no choices of its own gets those remembered for its file. */
  open({ request, view }: WindowRequest): void {
    if (!request) return;
    const path = resolve(request.path);
    if (view && this.holds({ ...request, path }, view)) return this.goTo(view);
    this.load({ ...(hasChoices(request) ? request : this.host.store.overridesOf(path)), path }, view);
  }

  visit(request: LoadRequest, view: View | undefined): void {
    this.borrowed = request;
    this.load(request, view);
  }

  /** Opens what this window had at the end of the last run. */
  reopen(): void {
    const request = this.opened;
    if (request && kindOf(request.path) === "folder") [this.opened, this.folder] = [undefined, request.path];
    if (request) this.load(request);
  }

  /** Whether this window has, or is loading, what the request would load. Any database that reads a line can show it. */
  holds(request: LoadRequest, view: View | undefined): boolean {
    const { database, loading, folder } = this.session.state;
    const isLoading = loading?.purpose === "open";
    if (hasChoices(request))
      return this.holdsExactly(request) || (view?.madeAt !== undefined && this.readsThrough(request));
    const read = view?.madeAt ? this.session.files : [database?.path, database?.setup.root];
    const paths = isLoading ? [this.wanted?.path] : folder ? [folder.path] : read;
    return paths.some((path) => path !== undefined && isSamePath(realPath(path), realPath(request.path)));
  }

  /** With the same choices, even if those are none. */
  holdsExactly(request: LoadRequest): boolean {
    const { database, loading, folder } = this.session.state;
    if (loading?.purpose === "open") return this.wanted !== undefined && isSameRequest(this.wanted, request);
    if (!database || folder) return false;
    return [database.path, database.setup.root].some((path) => isSameRequest({ ...database.overrides, path }, request));
  }

  /** Whether the request's root is the open one, with the same choices, and has read the request's file. */
  private readsThrough({ root, ...request }: LoadRequest): boolean {
    const { database, loading, folder } = this.session.state;
    if (root === undefined || !database || loading?.purpose === "open" || folder) return false;
    const own = { ...database.overrides, root: undefined, path: realPath(database.setup.root) };
    const hasFile = this.session.files.some((path) => isSamePath(realPath(path), realPath(request.path)));
    return hasFile && isSameRequest(own, { ...request, path: realPath(root) });
  }

  goTo(view: View | undefined): void {
    if (view && this.wanted && this.session.state.loading?.purpose === "open") this.load(this.wanted, view);
    else if (view) this.session.goTo(view);
  }

  placeIn(root: string): Json {
    return this.place && isSamePath(this.place.root, root) ? this.place.at : this.host.store.placeIn(root);
  }

  setPlace(root: string, at: Json): void {
    this.place = { root, at };
    this.host.store.setPlace(root, at);
    this.host.saveWindows();
  }

  store(key: string, value: Json): void {
    this.host.store.store(key, value);
    if (!isOfOneWindow(key)) return this.host.share(this, key, value);
    this.ownStored[key] = value;
    this.host.saveWindows();
  }

  runCommand(id: string): void {
    if (!isMainCommand(id)) return this.window.send("command", id);
    const commands: Record<MainCommandId, () => unknown> = {
      newWindow: () => this.host.newWindow(),
      open: () => this.pickAndOpen("file"),
      openFolder: () => this.pickAndOpen("folder"),
      openExample: () => this.open({ request: { path: shippedFile("example", "Finch.td") } }),
      openDialect: () => this.open({ request: { path: shippedFile("samples", "Sketch.td") } }),
      openMetadata: () => this.open({ request: { path: shippedFile("samples", "chain.ll") } }),
      showProject: () => this.project.show(),
      reload: () => this.session.reload(),
      close: () =>
        this.guard.endTrial("Close the file and discard the trial?", () => {
          this.opened = undefined;
          this.session.close();
          this.host.saveWindows();
        }),
      about: () => showAbout(this.ensureWindow()),
    };
    commands[id]();
  }

  pick(options: PickOptions): Promise<string | undefined> {
    return pickPath(this.ensureWindow(), { near: this.opened?.path ?? this.settings.recentFiles[0], ...options });
  }

  ensureWindow(): BrowserWindow {
    if (!this.window.current) this.window.show();
    return this.window.current as BrowserWindow;
  }

  inform(text: string): void {
    this.window.send("notice", { severity: "info", text });
  }

  complain(text: string): void {
    this.window.send("notice", { severity: "error", text });
  }

  private load(request: LoadRequest, view?: View): void {
    const { path } = request;
    if (kindOf(path) === "folder") {
      this.wanted = request;
      this.project.request = request;
      return void this.session.openFolder(path);
    }
    this.guard.endTrial(`Open ${basename(path)} and discard the trial?`, () => {
      this.wanted = request;
      void this.session.open(request, view);
    });
  }

  private async pickAndOpen(kind: PickOptions["kind"]): Promise<void> {
    const path = await this.pick({ kind });
    if (path) this.open({ request: { path } });
  }

  private showState(state: SessionState): void {
    this.window.send("session", state);
    if (!state.folder || state.loading) this.project.asker.cancel();
    this.showTitle();
    if (!state.loading && state.folder?.path !== this.folder) {
      this.folder = state.folder?.path;
      this.host.saveWindows();
    }
    const hasDatabase = Boolean(state.database ?? state.failure);
    if (hasDatabase === this.hasDatabase) return;
    this.hasDatabase = hasDatabase;
    this.host.buildMenu();
  }

  private showTitle(): void {
    const { database } = this.session.state;
    const root = database?.setup.root;
    const mark = this.trial.state.isOn || database?.isTrial ? "[Trial] " : "";
    this.window.setTitle(root ? `${mark}${basename(root)} (${dirname(root)}) - tdscope` : "tdscope", root);
  }
}

function hasChoices({ root, includeDirs, defines, llvmVersion, dump }: SetupOverrides): boolean {
  return Boolean(root ?? llvmVersion ?? dump ?? (includeDirs?.length || defines?.length));
}

function isSameRequest(left: LoadRequest, right: LoadRequest): boolean {
  const choicesOf = ({ root, includeDirs = [], defines = [], llvmVersion, dump }: LoadRequest): unknown => [
    root,
    includeDirs,
    defines,
    llvmVersion,
    dump,
  ];
  return isSamePath(left.path, right.path) && isDeepStrictEqual(choicesOf(left), choicesOf(right));
}

/** An installed app has it outside its archive, where an editor can open it. */
function shippedFile(folder: string, name: string): string {
  return join(app.isPackaged ? process.resourcesPath : join(app.getAppPath(), "assets"), folder, name);
}
