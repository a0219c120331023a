import { join } from "node:path";
import {
  app,
  BrowserWindow,
  nativeTheme,
  screen,
  type Event,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
  type WebContents,
} from "electron";
import { CHANNELS, type Events, type Notice } from "../contract.ts";
import type { WindowBounds } from "../settings/settings-store.ts";
import { fitToScreens, MINIMUM_SIZE } from "./bounds.ts";
import { ORIGIN } from "./security.ts";

const CRASH_LOOP_MS = 10_000;

export interface WindowHost {
  /** May prevent the closing, and says whether it did. */
  holdsBack(closing: Event): boolean;
  onFocus(): void;
  onClose(): void;
  /** Its page has ended. */
  onClosed(): void;
}

/** One window. It is made before Chromium is ready, and comes on screen with the first `show`. */
export class MainWindow {
  private window: BrowserWindow | undefined;
  private page: WebContents | undefined;
  private isPageReady = false;
  private readonly waitingNotices: Notice[] = [];
  private title = "tdscope";
  private lastCrash = -Infinity;

  constructor(
    private readonly firstBounds: WindowBounds | undefined,
    private readonly host: WindowHost,
  ) {}

  get bounds(): WindowBounds | undefined {
    const { window } = this;
    return window ? { ...window.getNormalBounds(), isMaximized: window.isMaximized() } : this.firstBounds;
  }

  get current(): BrowserWindow | undefined {
    return this.window;
  }

  show(): void {
    if (!this.window) return this.create();
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
  }

  /** State needs no queue, because a new page asks for it. Notices have one. */
  send<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    if (name === "notice" && !this.isPageReady) this.waitingNotices.push(payload as Notice);
    else this.window?.webContents.send(CHANNELS.event, name, payload);
  }

  setTitle(title: string, file: string | undefined): void {
    if (title === this.title) return;
    this.title = title;
    this.window?.setTitle(title);
    if (process.platform === "darwin") this.window?.setRepresentedFilename(file ?? "");
  }

  isSender({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
    return sender === this.page && senderFrame?.parent === null && senderFrame.url.startsWith(ORIGIN);
  }

  private create(): void {
    const workAreas = [screen.getPrimaryDisplay(), ...screen.getAllDisplays()].map(({ workArea }) => workArea);
    const window = (this.window = new BrowserWindow({
      ...fitToScreens(this.firstBounds, workAreas),
      minWidth: MINIMUM_SIZE.width,
      minHeight: MINIMUM_SIZE.height,
      title: this.title,
      icon: join(app.getAppPath(), "assets/icon.png"),
      backgroundColor: nativeTheme.shouldUseDarkColors ? "#1b1e23" : "#ffffff",
      webPreferences: {
        preload: join(app.getAppPath(), "dist/preload.cjs"),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    }));
    this.page = window.webContents;
    if (this.firstBounds?.isMaximized) window.maximize();
    window.on("page-title-updated", (event) => event.preventDefault());
    window.on("close", (event) => {
      if (this.host.holdsBack(event)) return;
      this.host.onClose();
      this.window = undefined;
      this.isPageReady = false;
    });
    window.on("closed", () => this.host.onClosed());
    window.on("focus", () => this.host.onFocus());
    window.webContents.on("did-finish-load", () => {
      this.isPageReady = true;
      for (const notice of this.waitingNotices.splice(0)) this.send("notice", notice);
    });
    window.webContents.on("render-process-gone", () => this.recover());
    window.loadURL(`${ORIGIN}index.html`).catch(() => {
      // The window was closed before its page had loaded.
    });
  }

  /** The databases live in this process, so a new page finds them as they were. */
  private recover(): void {
    this.isPageReady = false;
    if (performance.now() - this.lastCrash < CRASH_LOOP_MS) return;
    this.lastCrash = performance.now();
    this.send("notice", { severity: "error", text: "The window stopped unexpectedly and was drawn again." });
    // Reloading from inside the event brings the main process down.
    setImmediate(() => this.window?.webContents.reload());
  }
}
