import { basename } from "node:path";
import type { LoadRequest, RootFile } from "../host/setup.ts";
import { mismatchOf, requestLike, rootToMatch } from "../host/sides.ts";
import type { AskOptions, Comparison, Loading, Notice, OtherRoots, SessionState, SetupOverrides } from "./state.ts";
import type { PendingReply } from "./threads/reply.ts";
import type { LoadSummary, PackedSnapshot } from "./threads/protocol.ts";
import type { ThreadPool } from "./threads/thread-pool.ts";
import { Job, JobCancelled } from "./job.ts";
import { OpenDatabase } from "./open-database.ts";
import { Shelf } from "./shelf.ts";
import { watchFiles } from "../host/watcher.ts";

export interface SessionHost {
  onState(state: SessionState): void;
  onNotice(notice: Notice): void;
  /** A file was read with these choices, which are worth remembering. */
  onOpened(request: LoadRequest): void;
  shouldReloadOnChange(): boolean;
}

/** What is open, and every change to that. One job runs at a time; a new one cancels the one before. */
export class Session {
  private readonly shelf: Shelf;
  private job: Job | undefined;
  /** The open file. It outlives its databases, so that it can be loaded again. */
  private request: LoadRequest | undefined;
  private comparison:
    { readonly info: Comparison; readonly snapshot: PackedSnapshot; readonly files: readonly string[] } | undefined;
  private failure: { readonly path: string; readonly message: string; readonly retry: () => Promise<void> } | undefined;
  private folder: SessionState["folder"];
  private target: SessionState["target"];
  private stopWatching: (() => void) | undefined;
  /** Whether an edit waits for the running job to end. */
  private isStale = false;
  private lastId = 0;

  constructor(
    private readonly pool: ThreadPool,
    private readonly host: SessionHost,
  ) {
    this.shelf = new Shelf(pool);
  }

  get state(): SessionState {
    const { folder, target } = this;
    const failure = this.failure && { path: this.failure.path, message: this.failure.message };
    const comparison = this.comparison?.info;
    return { ...this.shelf.state, loading: this.job?.loading, comparison, folder, failure, target };
  }

  get files(): readonly string[] {
    return this.shelf.all.flatMap(({ summary }) => summary.files);
  }

  /** Every file that the open databases and the comparison were read from. */
  get inputs(): readonly string[] {
    return [...(this.request ? [this.request.path] : []), ...this.files, ...(this.comparison?.files ?? [])];
  }

  ask(name: string, args: unknown, { database, onProgress }: AskOptions = {}): PendingReply<unknown> {
    const loaded = database === undefined ? this.shelf.shown : this.shelf.all.find(({ id }) => id === database);
    if (!loaded) return { reply: Promise.resolve({ kind: "cancelled" }), cancel() {} };
    return loaded.thread.run({ kind: "ask", name, args }, onProgress);
  }

  open(request: LoadRequest, record?: string): Promise<void> {
    return this.perform({ purpose: "open", path: request.path }, async (job) => {
      const loaded = await this.load(job, request);
      this.comparison = undefined;
      this.folder = undefined;
      const { opened, root } = loaded.summary.setup;
      this.target = { id: ++this.lastId, record, file: opened === root ? undefined : opened };
      this.adopt(job, loaded);
      void this.shelf.replace(loaded);
    });
  }

  goTo(record: string): void {
    this.target = { id: ++this.lastId, record };
    this.publish();
  }

  openFolder(path: string): Promise<void> {
    return this.perform({ purpose: "open", path }, async (job) => {
      this.folder = { path, roots: (await job.run<RootFile[]>({ kind: "listRoots", folder: path })).answer };
    });
  }

  /** Searches on the spare thread, so that the database goes on answering. */
  async findOtherRoots(): Promise<OtherRoots | undefined> {
    const setup = this.shelf.shown?.summary.setup;
    const reply = setup && (await this.pool.warmUp().run<string[]>({ kind: "findOtherRoots", setup }).reply);
    return setup && reply?.kind === "answer" ? { file: setup.opened, roots: reply.answer } : undefined;
  }

  /** Tries again what failed, or else loads the open file again. */
  reload(): Promise<void> {
    return this.failure ? this.failure.retry() : this.reloadAfterEdit();
  }

  async changeSetup(overrides: SetupOverrides): Promise<void> {
    if (!this.request) return;
    const request = { ...overrides, path: this.request.path };
    await this.perform({ purpose: "reload", path: request.path }, async (job) => {
      const loaded = await this.load(job, request);
      this.adopt(job, loaded);
      void this.shelf.replace(loaded);
    });
  }

  async compareWith(request: LoadRequest): Promise<void> {
    const open = this.shelf.shown;
    if (!open) return;
    const name = basename(request.path);
    const refuse = (text: string): void => this.host.onNotice({ severity: "error", text });
    await this.perform({ purpose: "comparison", path: request.path }, async (job) => {
      const alike = requestLike(open.request, request);
      let other = await this.loadBeside(job, alike);
      const root = request.root === undefined ? rootToMatch(other.summary, open.summary) : undefined;
      if (root !== undefined) {
        await job.wait(this.pool.release(other.thread));
        other = await this.loadBeside(job, { ...alike, root });
      }
      const { setup, defs, errors, files, ranOutOfMemory } = other.summary;
      // Its snapshot can be as large again.
      if (ranOutOfMemory || other.thread.heapBytes > this.pool.freeBytes) {
        return refuse(`There is not enough memory to compare ${name} with the open file.`);
      }
      if (files.length === 0) return refuse(`${request.path} cannot be read.`);
      const mismatch = mismatchOf(other.summary, open.summary);
      if (mismatch !== undefined) return refuse(`${mismatch}.`);
      const snapshot = await job.wait(other.snapshot());
      if (!snapshot) return refuse(`The engine stopped while it read the records of ${name}.`);
      for (const loaded of this.shelf.all) loaded.setBaseline("comparison", snapshot);
      const info = { id: other.id, path: request.path, ownFolders: request.includeDirs ?? [], setup, defs, errors };
      this.comparison = { info, snapshot, files };
    });
  }

  closeComparison(): void {
    if (this.job?.loading.purpose === "comparison") this.cancel();
    this.comparison = undefined;
    for (const loaded of this.shelf.all) loaded.setBaseline("comparison", undefined);
    this.publish();
  }

  show(id: number): void {
    this.shelf.show(id);
    this.publish();
  }

  cancel(): void {
    if (this.job) this.finish(this.job);
  }

  dismiss(): void {
    this.folder = this.failure = undefined;
    this.publish();
  }

  close(): void {
    this.stopWatching?.();
    this.isStale = false;
    this.request = this.comparison = this.target = undefined;
    void this.shelf.replace(undefined);
    this.cancel();
    this.dismiss();
  }

  private async reloadAfterEdit(): Promise<void> {
    const { request } = this;
    if (!request) return;
    await this.perform({ purpose: "reload", path: request.path }, async (job) => {
      job.followsEdit = true;
      this.isStale = false;
      const { lastGood } = this.shelf;
      // The snapshot and the new database can each be as large as the old one.
      const hasRoom = lastGood && 2 * lastGood.thread.heapBytes <= this.pool.freeBytes;
      const before = hasRoom ? lastGood.snapshot() : undefined;
      const loaded = await this.load(job, request, before);
      if (loaded.isGood) loaded.setBaseline("edit", await job.wait(before));
      if (loaded.isGood && lastGood && !hasRoom) this.inform("This database is too large to list what changed.");
      this.adopt(job, loaded);
      void this.shelf.addEdit(loaded);
    });
  }

  private async perform(loading: Loading, work: (job: Job) => Promise<void>): Promise<void> {
    // A reload that gives way to another kind of job is still owed.
    if (this.job?.followsEdit) this.isStale = true;
    this.job?.end();
    const job = (this.job = new Job(loading, this.pool, () => this.publish()));
    this.failure = undefined;
    this.publish();
    try {
      await work(job);
    } catch (error) {
      if (error instanceof JobCancelled) return;
      const retry = (): Promise<void> => this.perform(loading, work);
      this.failure = { path: loading.path, message: (error as Error).message, retry };
    }
    this.finish(job);
  }

  private finish(job: Job): void {
    job.end();
    this.job = undefined;
    this.publish();
    this.pool.warmUp();
    if (this.isStale) void this.reloadAfterEdit();
  }

  /** Loads beside the open databases if there is room, and else in their place, once `lastUse` is done with them. */
  private async load(job: Job, request: LoadRequest, lastUse?: Promise<unknown>): Promise<OpenDatabase> {
    const expectedBytes = request.path === this.request?.path ? (this.shelf.shown?.thread.heapBytes ?? 0) : 0;
    if (expectedBytes <= this.pool.freeBytes) {
      const loaded = await this.loadBeside(job, request);
      if (!loaded.summary.ranOutOfMemory || this.shelf.all.length === 0) return loaded;
      await job.wait(this.pool.release(loaded.thread));
    }
    await job.wait(lastUse);
    const freed = this.shelf.replace(undefined);
    this.inform("The old database was closed to make room for the new one.");
    this.publish();
    await job.wait(freed);
    return this.loadBeside(job, request);
  }

  private async loadBeside(job: Job, request: LoadRequest): Promise<OpenDatabase> {
    const formerFiles = request === this.request ? this.shelf.lastGood?.summary.files : undefined;
    const { thread, answer } = await job.run<LoadSummary>({
      kind: "load",
      request,
      memoryBytes: this.pool.freeBytes,
      formerFiles,
    });
    return new OpenDatabase(++this.lastId, thread, request, answer);
  }

  /** Makes the job's database that of the open file. */
  private adopt(job: Job, loaded: OpenDatabase): void {
    if (!loaded.thread.isAlive) throw new Error("The engine stopped unexpectedly.");
    job.handOver(loaded.thread);
    this.keepComparisonAlike(loaded);
    loaded.setBaseline("comparison", this.comparison?.snapshot);
    loaded.thread.onDeath = (message) => {
      void this.shelf.remove(loaded);
      this.failure = { path: loaded.request.path, message, retry: () => this.reloadAfterEdit() };
      this.publish();
    };
    if (loaded.request !== this.request && loaded.summary.files.length > 0) this.host.onOpened(loaded.request);
    this.request = loaded.request;
    this.isStale = false;
    this.stopWatching?.();
    this.stopWatching = watchFiles(loaded.summary.stamps, () => this.onEdit());
  }

  /** An edit or a new set-up can give the open file another root than the other side has. */
  private keepComparisonAlike({ isGood, summary }: OpenDatabase): void {
    const { comparison } = this;
    const mismatch =
      comparison && isGood && mismatchOf({ setup: comparison.info.setup, files: comparison.files }, summary);
    if (!mismatch) return;
    this.comparison = undefined;
    this.inform(`The comparison was closed: ${mismatch}.`);
  }

  private onEdit(): void {
    if (!this.host.shouldReloadOnChange()) return;
    if (this.job && !this.job.followsEdit) this.isStale = true;
    else void this.reloadAfterEdit();
  }

  private inform(text: string): void {
    this.host.onNotice({ severity: "info", text });
  }

  private publish(): void {
    this.host.onState(this.state);
  }
}
