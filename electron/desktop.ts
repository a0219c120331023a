import { join, relative, resolve, sep } from "node:path";
import {
  app,
  Menu,
  nativeTheme,
  type BaseWindow,
  type Event,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
} from "electron";
import { parseLink, type WindowRequest } from "../engine/cli/window-arguments.ts";
import type { ThreadPool } from "../engine/session/threads/thread-pool.ts";
import { commandsFor, type CommandSpec } from "./commands.ts";
import type { Json } from "./contract.ts";
import { checkoutFor } from "./findings.ts";
import { kindOf } from "./paths.ts";
import { SettingsStore, type SavedWindow } from "./settings/settings-store.ts";
import { besideOf } from "./window/bounds.ts";
import { menuTemplate } from "./window/menu.ts";
import { Workspace, type WorkspaceHost } from "./workspace.ts";

/** What all windows share: the threads and their memory, the settings and the menu. */
export class Desktop implements WorkspaceHost {
  commands = commandsFor(process.platform);
  readonly store: SettingsStore;
  /** The one that had the focus last comes first. */
  private workspaces: Workspace[] = [];
  /** A page goes on running, and storing, for a moment after its window is told to close. */
  private readonly leaving = new Set<Workspace>();
  /** From before the first window, or between the last and the next on macOS. */
  private readonly waitingComplaints: string[] = [];
  private isQuitting = false;

  constructor(readonly pool: ThreadPool) {
    this.store = new SettingsStore(join(app.getPath("userData"), "settings.json"), (text) => this.complain(text));
  }

  get inputs(): string[] {
    return this.workspaces.flatMap(({ session }) => session.inputs);
  }

  /** Brings back the windows of the last run. A file that is asked for takes the place of a lone one. */
  start(first: WindowRequest): void {
    const isAsked = Boolean(first.request ?? first.link);
    if (!isAsked || this.store.windows.length > 1) this.restore();
    if (isAsked) this.receive(first);
  }

  /** Once Chromium is ready, and when the app is called to the front. */
  show(): void {
    if (!app.isReady()) return;
    if (this.workspaces.length === 0) this.restore();
    this.applySettings();
    const [front, ...others] = this.workspaces;
    for (const workspace of others.reverse()) workspace.ensureWindow();
    front.show();
  }

  /** What comes from outside replaces nothing: it goes to the window that has it, or an empty one, or a new one. */
  receive(wanted: WindowRequest): void {
    if (wanted.link) return void this.follow(wanted.link.text, wanted.link.cwd);
    if (!wanted.request) return this.show();
    const request = { ...wanted.request, path: resolve(wanted.request.path) };
    const holder = this.workspaces.find((workspace) => workspace.holds(request, wanted.view));
    const workspace = holder ?? this.vacant();
    if (holder) holder.goTo(wanted.view);
    else workspace.open({ ...wanted, request });
    workspace.show();
  }

  /** Opens a link in the checkout of `cwd`, of a window or of a recent file, or else in one that the user picks. */
  async follow(link: string, cwd?: string): Promise<void> {
    try {
      const open = this.workspaces.map(({ saved }) => saved.request?.path);
      const near = [cwd, ...open, ...this.store.settings.recentFiles].filter((path) => path !== undefined);
      const top = checkoutFor(link, near) ?? (await this.askForCheckout(link));
      if (top === undefined) return;
      const { request: asked, view } = parseLink(link, top);
      // The reader's own folders, such as that of a build, are still needed.
      const own = this.store.overridesOf(asked.path).includeDirs ?? [];
      const request = { ...asked, includeDirs: [...new Set([...(asked.includeDirs ?? []), ...own])] };
      const holder = this.workspaces.find((workspace) => workspace.holdsExactly(request));
      const workspace = holder ?? this.vacant();
      if (holder) holder.goTo(view);
      else workspace.visit(request, view);
      workspace.show();
    } catch (error) {
      this.complain(`The link was not opened: ${(error as Error).message}`);
      this.show();
    }
  }

  newWindow(): void {
    this.add().show();
  }

  senderOf(event: IpcMainEvent | IpcMainInvokeEvent): Workspace | undefined {
    return [...this.workspaces, ...this.leaving].find(({ window }) => window.isSender(event));
  }

  /** Asks about each trial with edits in turn. Once all are settled, the windows close and are remembered as open. */
  beforeQuit(event: Event): void {
    const onTrial = this.workspaces.find(({ trial }) => trial.changedPaths.length > 0);
    if (onTrial) return void onTrial.guard.holdsBack(event, "Quit and discard the trial?", () => app.quit());
    this.saveWindows();
    this.isQuitting = true;
  }

  onFocus(workspace: Workspace): void {
    if (this.isQuitting || !this.workspaces.slice(1).includes(workspace)) return;
    this.workspaces = [workspace, ...this.workspaces.filter((other) => other !== workspace)];
    this.saveWindows();
    this.buildMenu();
  }

  onHeldBack(): void {
    this.isQuitting = false;
  }

  /** The last window to close is the one that comes back. */
  onClose(workspace: Workspace): void {
    this.saveWindows();
    this.leaving.add(workspace);
    this.workspaces = this.workspaces.filter((other) => other !== workspace);
    this.saveWindows();
    this.buildMenu();
  }

  onClosed(workspace: Workspace): void {
    this.leaving.delete(workspace);
    workspace.session.close();
  }

  saveWindows(): void {
    if (this.isQuitting || this.workspaces.length === 0) return;
    this.store.setWindows(this.workspaces.map(({ saved }) => saved));
  }

  share(from: Workspace, key: string, value: Json): void {
    for (const other of this.workspaces) if (other !== from) other.window.send("stored", { key, value });
  }

  setPanelCommands(specs: readonly CommandSpec[]): void {
    this.commands = commandsFor(process.platform, specs);
    this.buildMenu();
  }

  applySettings(): void {
    if (!app.isReady()) return;
    nativeTheme.themeSource = this.store.settings.theme;
    for (const { window, settings } of this.workspaces) window.send("settings", settings);
    this.buildMenu();
  }

  complain(text: string): void {
    if (this.workspaces.length > 0) this.workspaces[0].complain(text);
    else this.waitingComplaints.push(text);
  }

  buildMenu(): void {
    if (!app.isReady()) return;
    const { recentFiles } = this.store.settings;
    const hasDatabase = this.workspaces[0]?.hasDatabase ?? false;
    const template = menuTemplate(
      { platform: process.platform, commands: this.commands, hasDatabase, recentFiles },
      {
        run: (id, window) => (id === "newWindow" ? this.newWindow() : this.workspaceOf(window).runCommand(id)),
        openRecent: (path, window) => this.workspaceOf(window).open({ request: { path } }),
        clearRecent: () => {
          this.store.change({ recentFiles: [] });
          app.clearRecentDocuments();
          this.applySettings();
        },
      },
    );
    Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  }

  /** On macOS the menu is there without a window. */
  private workspaceOf(window: BaseWindow | undefined): Workspace {
    if (this.workspaces.length === 0) this.newWindow();
    return this.workspaces.find((workspace) => window && workspace.window.current === window) ?? this.workspaces[0];
  }

  private async askForCheckout(link: string): Promise<string | undefined> {
    const file = relative(sep, parseLink(link, sep).request.path);
    await app.whenReady();
    this.show();
    const folder = await this.workspaces[0].pick({ kind: "folder", title: `Pick the checkout that has ${file}` });
    if (folder === undefined) return undefined;
    const top = checkoutFor(link, [folder]);
    if (top === undefined) throw new Error(`there is no ${file} in ${folder}`);
    return top;
  }

  private vacant(): Workspace {
    return this.workspaces.find(({ isEmpty }) => isEmpty) ?? this.add();
  }

  private restore(): void {
    const saved = this.store.windows;
    const isGone = ({ request }: SavedWindow): boolean => request !== undefined && kindOf(request.path) === "missing";
    const kept = saved.filter((window) => !isGone(window));
    for (const window of kept.length > 0 ? kept.reverse() : [{ ...saved[0], request: undefined }]) this.add(window);
    for (const workspace of this.workspaces) workspace.reopen();
    const gone = saved.filter(isGone).map(({ request }) => request?.path);
    if (gone.length > 0) this.complain(`Not opened again, since no longer there: ${gone.join(", ")}`);
  }

  private add(saved?: SavedWindow): Workspace {
    const front = this.workspaces[0]?.saved;
    const bounds = front ? front.bounds && besideOf(front.bounds) : this.store.windows[0].bounds;
    const workspace = new Workspace(this, saved ?? { bounds, stored: front?.stored });
    this.workspaces.unshift(workspace);
    for (const text of this.waitingComplaints.splice(0)) workspace.complain(text);
    this.buildMenu();
    return workspace;
  }
}
