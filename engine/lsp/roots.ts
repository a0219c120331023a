import type { CancellationToken } from "vscode-languageserver/node";
import { realPath } from "../host/folders.ts";
import type { LoadRequest } from "../host/setup.ts";
import type { ThreadPool } from "../session/threads/thread-pool.ts";
import type { Documents, OpenDocument } from "./documents.ts";
import { cancelled, Root } from "./root.ts";
import type { Settings } from "./settings.ts";

export interface RootsHost {
  /** A root has settled, come or gone, or a document has another. */
  onArranged(): void;
  /** Gives what to call when the load is over. */
  onLoading(path: string): () => void;
}

/** Gives each open document a root, shares roots between documents, and keeps them all within the pool's budget. */
export class Roots {
  private all: Root[] = [];
  private readonly serving = new Map<OpenDocument, { readonly root: Root; readonly through: string | undefined }>();
  /** Their root was closed to make room. Only a use by the user loads it again, or two roots would take turns for ever. */
  private readonly resting = new WeakSet<OpenDocument>();
  private readonly picks: Map<string, string>;
  private pinned: Root | undefined;
  private opening: { readonly root: Root; readonly end: () => void } | undefined;
  private readonly waiting = new Set<() => void>();
  private readonly lastUses = new WeakMap<OpenDocument, number>();
  private uses = 0;
  private isClosed = false;

  constructor(
    private readonly pool: ThreadPool,
    private readonly documents: Documents,
    private readonly settings: Settings,
    private readonly host: RootsHost,
  ) {
    this.picks = new Map(Object.entries(settings.picks).map(([file, root]) => [realPath(file), root]));
  }

  /** Those that serve a document, or were named at the start. */
  get active(): Root[] {
    const used = new Set([this.pinned, ...Array.from(this.serving.values(), ({ root }) => root)]);
    return this.all.filter((root) => used.has(root));
  }

  start(): void {
    const { root } = this.settings;
    if (root === undefined) this.pool.warmUp();
    else this.pinned = this.open({ path: root, root });
  }

  rootOf(document: OpenDocument): Root | undefined {
    return this.serving.get(document)?.root;
  }

  isResting(document: OpenDocument): boolean {
    return this.resting.has(document);
  }

  /** The user has opened, changed, closed or asked about the document. */
  use(document: OpenDocument): void {
    this.resting.delete(document);
    this.lastUses.set(document, ++this.uses);
    const root = this.rootOf(document);
    if (root?.failure !== undefined && root.isSettled) root.reload();
    this.arrange();
  }

  pick(document: OpenDocument, root: string): void {
    this.picks.set(document.identity, root);
    this.serving.delete(document);
    this.use(document);
  }

  /** Once it is up to date with every buffer. Nothing for a document that rests or was closed. */
  async settledRootOf(document: OpenDocument, token: CancellationToken): Promise<Root | undefined> {
    const isGone = (): boolean => this.isResting(document) || this.documents.named(document.uri) !== document;
    await this.until(() => isGone() || this.rootOf(document)?.isSettled === true, token);
    return this.rootOf(document);
  }

  async allSettled(token: CancellationToken): Promise<readonly Root[]> {
    await this.until(() => this.all.every((root) => root.isSettled), token);
    return this.all.filter((root) => root.info);
  }

  close(): Promise<void> {
    this.isClosed = true;
    for (const root of this.all) this.drop(root);
    return this.pool.close();
  }

  private async until(isReady: () => boolean, token: CancellationToken): Promise<void> {
    while (!isReady()) {
      await new Promise<void>((resolve) => {
        const listener = token.onCancellationRequested(() => wake());
        const wake = (): void => (listener.dispose(), this.waiting.delete(wake), resolve());
        this.waiting.add(wake);
      });
      if (token.isCancellationRequested || this.isClosed) throw cancelled();
    }
  }

  private readonly arrange = (): void => {
    if (this.isClosed) return;
    for (const root of this.all) root.sync();
    if (this.opening?.root.hasOpened) this.endOpening();
    const documents = this.documents.all;
    for (const document of this.serving.keys()) if (!documents.includes(document)) this.serving.delete(document);
    for (const document of documents) this.assign(document);
    this.makeRoom();
    this.host.onArranged();
    for (const wake of [...this.waiting]) wake();
  };

  /** One root opens at a time, since it may well be that of the next document too. */
  private assign(document: OpenDocument): void {
    let root = this.rootOf(document);
    if (!root || root.isSettled) root = this.choose(document);
    if (!root && !this.opening && !this.resting.has(document))
      root = this.open({ path: document.path, root: this.picks.get(document.identity) });
    if (!root) return void this.serving.delete(document);
    const through = root.pathOf(document) === undefined ? this.serving.get(document)?.through : root.identity;
    this.serving.set(document, { root, through });
    this.resting.delete(document);
    root.lastUse = Math.max(root.lastUse, this.lastUses.get(document) ?? 0);
  }

  /** A root that includes the file knows more of it than the file alone does. */
  private choose(document: OpenDocument): Root | undefined {
    const { root: current, through } = this.serving.get(document) ?? {};
    const pick = this.picks.get(document.identity);
    const roots = current ? [current, ...this.all] : this.all;
    const fitting = roots.filter(
      (root) => root.pathOf(document) !== undefined && (pick === undefined || root.identity === root.identify(pick)),
    );
    // An error may keep the root from reaching the include, and is then mended sooner than another root loads.
    const isBroken = current?.failure !== undefined || (current?.identity === through && current?.info?.errors !== 0);
    return (
      fitting.find((root) => root.identity !== document.identity) ??
      fitting.at(0) ??
      roots.find(({ request }) => request.path === document.path && request.root === pick) ??
      (isBroken ? current : undefined)
    );
  }

  private open(request: LoadRequest): Root {
    const root = new Root(this.pool, { ...this.settings.setup, ...request }, this.documents, this.arrange);
    this.all.push(root);
    this.opening = { root, end: this.host.onLoading(request.root ?? request.path) };
    return root;
  }

  private endOpening(): void {
    this.opening?.end();
    this.opening = undefined;
  }

  /** The last root to lose its documents is kept, as people close one file of a target and open the next. */
  private makeRoom(): void {
    const { active } = this;
    const oldestFirst = this.all.toSorted(
      (left, right) => Number(active.includes(left)) - Number(active.includes(right)) || left.lastUse - right.lastUse,
    );
    const idle = oldestFirst.filter((root) => !active.includes(root) && root.hasOpened);
    const kept = idle.findLast((root) => root.info?.errors === 0);
    for (const root of idle) if (root !== kept) this.drop(root);
    const crowded = this.all.find((root) => root.isSettled && root.session.isCrowded);
    const oldest = oldestFirst.find((root) => this.all.includes(root));
    if (!crowded || !oldest) return;
    this.drop(oldest);
    if (oldest !== crowded) crowded.reload();
  }

  private drop(root: Root): void {
    this.all = this.all.filter((other) => other !== root);
    if (this.opening?.root === root) this.endOpening();
    for (const [document, served] of this.serving) {
      if (served.root !== root) continue;
      this.serving.delete(document);
      this.resting.add(document);
    }
    root.session.close();
  }
}
