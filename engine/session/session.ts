import { basename } from "node:path";
import type { LoadRequest, RootFile } from "../host/setup.ts";
import { mismatchOf, requestLike, rootToMatch } from "../host/sides.ts";
import type { View } from "../host/view.ts";
import type { NamedField } from "../inspect/compare/field-value.ts";
import type {
  AskOptions,
  BaselineChoice,
  Comparison,
  Followed,
  Loading,
  NamedRevision,
  Notice,
  OtherRoots,
  SessionState,
  SetupOverrides,
  TrialFiles,
} from "./state.ts";
import type { PendingReply } from "./threads/reply.ts";
import type { LoadSummary, Packed } from "./threads/protocol.ts";
import type { ThreadPool } from "./threads/thread-pool.ts";
import { HistorySearch } from "./history-search.ts";
import { Job, JobCancelled } from "./job.ts";
import { OpenDatabase } from "./open-database.ts";
import { Updates, type UpdatesHost } from "./updates.ts";

export interface SessionHost {
  onState(state: SessionState): void;
  onNotice(notice: Notice): void;
  /** A file was read with these choices, which are worth remembering. */
  onOpened(request: LoadRequest): void;
  shouldReloadOnChange(): boolean;
  /** Its trial is unsaved buffers. Their changes are told from the same baseline as saved ones, and are not counted. */
  readonly isEditor?: boolean;
}

/** What is open, and every change to that. One job runs at a time; a new one cancels the one before. Updates go on beside it. */
export class Session {
  readonly history: HistorySearch;
  private database: OpenDatabase | undefined;
  /** Keeps `database` up to date. */
  private updates: Updates | undefined;
  private job: Job | undefined;
  /** The load in the background that is to take the place of a cluttered database. */
  private renewal: Job | undefined;
  /** A database that could not be updated, and waits for the job to end. */
  private owed: OpenDatabase | undefined;
  private trial: TrialFiles = {};
  private baseline: BaselineChoice | undefined;
  /** The open file. It outlives its databases, so that it can be loaded again. */
  private request: LoadRequest | undefined;
  private comparison:
    { readonly info: Comparison; readonly snapshot: Packed; readonly files: readonly string[] } | undefined;
  private failure: { readonly path: string; readonly message: string; readonly retry: () => Promise<void> } | undefined;
  private folder: SessionState["folder"];
  private target: SessionState["target"];
  private lastId = 0;

  constructor(
    private readonly pool: ThreadPool,
    private readonly host: SessionHost,
  ) {
    this.history = new HistorySearch(
      pool,
      () => this.publish(),
      (subject) => void (this.host.shouldReloadOnChange() && this.findHistory(subject)),
    );
  }

  get state(): SessionState {
    const { folder, target } = this;
    const failure = this.failure && { path: this.failure.path, message: this.failure.message };
    const comparison = this.comparison?.info;
    const [database, isUpdating] = [this.database?.info, this.updates?.isRunning];
    return {
      database,
      isUpdating,
      loading: this.job?.loading,
      comparison,
      history: this.history.state,
      folder,
      failure,
      target,
    };
  }

  get files(): readonly string[] {
    return this.database?.summary.files ?? [];
  }

  /** Whether the load ran out of the memory that other sessions left it. */
  get isCrowded(): boolean {
    const { database } = this;
    return database !== undefined && database.summary.ranOutOfMemory && this.pool.isCrowding(database.thread);
  }

  /** Every file that the open database and the comparison were read from. */
  get inputs(): readonly string[] {
    return [...(this.request ? [this.request.path] : []), ...this.files, ...(this.comparison?.files ?? [])];
  }

  ask(name: string, args: unknown, { database, onProgress }: AskOptions = {}): PendingReply<unknown> {
    const loaded = this.database;
    if (!loaded || (database ?? loaded.id) !== loaded.id)
      return { reply: Promise.resolve({ kind: "cancelled" }), cancel() {} };
    const version = database === undefined ? undefined : loaded.summary.version;
    return loaded.thread.run({ kind: "ask", name, args, version }, onProgress);
  }

  open(request: LoadRequest, view?: View): Promise<void> {
    return this.perform({ purpose: "open", path: request.path }, async (job) => {
      const loaded = await this.load(job, request);
      this.comparison = undefined;
      this.folder = undefined;
      this.trial = {};
      this.baseline = undefined;
      this.history.close();
      const { opened, root } = loaded.summary.setup;
      this.target = { ...view, id: ++this.lastId, file: opened === root ? undefined : opened };
      this.adopt(job, loaded);
      if (this.isCrowded) this.inform("All windows share the memory. Close another one, and reload this.");
    });
  }

  goTo(view: View): void {
    this.target = { ...view, id: ++this.lastId };
    this.publish();
  }

  openFolder(path: string): Promise<void> {
    return this.perform({ purpose: "open", path }, async (job) => {
      this.folder = { path, roots: (await job.run<RootFile[]>({ kind: "listRoots", folder: path })).answer };
    });
  }

  /** For the opened file, or for this one. It searches on the spare thread, so that the database goes on answering. */
  async findOtherRoots(file?: string): Promise<OtherRoots | undefined> {
    const own = this.database?.summary.setup;
    const setup = own && file !== undefined ? { ...own, opened: file, root: file } : own;
    const reply = setup && (await this.pool.warmUp().run<string[]>({ kind: "findOtherRoots", setup }).reply);
    return setup && reply?.kind === "answer" ? { file: setup.opened, roots: reply.answer } : undefined;
  }

  /** Tries again what failed. Or else catches up with the disk and, if that changes nothing, loads afresh. */
  async reload(): Promise<void> {
    if (this.failure) return this.failure.retry();
    const { database, job } = this;
    const id = database?.id;
    await this.updates?.request({ readsDisk: true });
    if (this.database === database && database?.id === id && (!this.job || this.job === job)) await this.loadAfresh();
  }

  /** Lays these contents over the disk, in place of those given before. */
  setTrial(files: TrialFiles): void {
    this.trial = files;
    void this.updates?.request({ readsDisk: false });
  }

  async chooseBaseline(choice: BaselineChoice): Promise<void> {
    this.baseline = choice;
    await this.updates?.request({ readsDisk: false });
  }

  async listRevisions(): Promise<readonly NamedRevision[]> {
    const path = this.database?.summary.setup.root;
    const reply = path && (await this.pool.warmUp().run<NamedRevision[]>({ kind: "listRevisions", path }).reply);
    return reply && reply.kind === "answer" ? reply.answer : [];
  }

  async findHistory(subject: NamedField): Promise<void> {
    if (this.database) await this.history.start(this.database, subject);
  }

  /** Has the next updates say what becomes of these things of the database with that id. */
  follow(database: number, followed: Followed): void {
    if (this.updates && database === this.database?.id) this.updates.followed = followed;
  }

  async changeSetup(overrides: SetupOverrides): Promise<void> {
    if (!this.request) return;
    const request = { ...overrides, path: this.request.path };
    await this.perform({ purpose: "reload", path: request.path }, async (job) => {
      const loaded = await this.load(job, request);
      await this.prepare(job, loaded, undefined);
      this.adopt(job, loaded);
    });
  }

  async compareWith(request: LoadRequest): Promise<void> {
    const open = this.database;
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
      this.database?.setComparison(snapshot);
      const info = { id: other.id, path: request.path, ownFolders: request.includeDirs ?? [], setup, defs, errors };
      this.comparison = { info, snapshot, files };
    });
  }

  closeComparison(): void {
    if (this.job?.loading.purpose === "comparison") this.cancel();
    this.comparison = undefined;
    this.database?.setComparison(undefined);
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
    this.request = this.comparison = this.target = undefined;
    this.trial = {};
    void this.putAway();
    this.history.close();
    this.cancel();
    this.dismiss();
  }

  /** On a new thread. `keepsPast` is false when the old one cannot be trusted with that. */
  private async loadAfresh(keepsPast = true): Promise<void> {
    const { request } = this;
    if (!request) return;
    await this.perform({ purpose: "reload", path: request.path }, async (job) => {
      const old = this.database;
      const hasRoom = old && this.hasRoomToUpdate(old);
      const past = keepsPast && hasRoom ? old.past(false) : undefined;
      const loaded = await this.load(job, request, past);
      await this.prepare(job, loaded, await job.wait(past));
      if (old && !hasRoom) this.inform("This database is too large to list what changed.");
      this.adopt(job, loaded);
    });
  }

  /** An update that is a whole load holds two databases and a snapshot of each, all of about one size. */
  private hasRoomToUpdate({ summary, loadBytes, thread }: OpenDatabase): boolean {
    return summary.updatesInPlace || 4 * loadBytes <= this.pool.freeBytes + thread.heapBytes;
  }

  /** Gives a new database the baseline of the old one, and the trial. */
  private async prepare(job: Job, loaded: OpenDatabase, past: Packed | undefined, readsDisk = true): Promise<void> {
    for (let trial: TrialFiles | undefined; trial !== this.trial; past = undefined) {
      if (!trial && !past && Object.keys(this.trial).length === 0) return;
      trial = this.trial;
      const reply = await job.wait(loaded.update({ ...this.wanted, readsDisk, past }));
      if (reply.kind === "refused") throw new Error(reply.message);
    }
  }

  private get wanted(): ReturnType<UpdatesHost["wanted"]> {
    const { trial, baseline } = this;
    return { trial, baseline, isEditor: this.host.isEditor, memoryBytes: this.pool.freeBytes };
  }

  private onUpdated(): void {
    const { database, job, renewal } = this;
    if (!database) return;
    this.keepComparisonAlike(database);
    const isDue = database.summary.isCluttered && database.isRenewable && !job && !renewal;
    if (isDue && database.loadBytes <= this.pool.freeBytes) void this.renew(database);
  }

  /** Loads afresh in the background, and swaps at a moment when the two databases are the same. */
  private async renew(old: OpenDatabase): Promise<void> {
    const job = (this.renewal = new Job({ purpose: "reload", path: old.request.path }, this.pool, () => {}));
    try {
      const loaded = await this.loadBeside(job, old.request);
      if (loaded.summary.ranOutOfMemory) throw new Error("There is no room for it.");
      // Discovery met an edit that is half done. A later update tries again.
      if (loaded.summary.setup.root !== old.summary.setup.root) return;
      for (let id: number | undefined; id !== old.id || this.updates?.isRunning;) {
        await job.wait(this.updates?.ended);
        id = old.id;
        await this.prepare(job, loaded, await job.wait(old.past(true)), false);
      }
      // A baseline far in the past clutters every database alike.
      if (loaded.summary.isCluttered && loaded.summary.baseline) loaded.isRenewable = false;
      this.adopt(job, loaded);
      this.publish();
    } catch (error) {
      // The old database is as right as ever, so there is nothing to report.
      if (!(error instanceof JobCancelled)) old.isRenewable = false;
    } finally {
      job.end();
      if (this.renewal === job) this.renewal = undefined;
      if (this.database) this.pool.warmUp();
    }
  }

  private async perform(loading: Loading, work: (job: Job) => Promise<void>): Promise<void> {
    this.renewal?.end();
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
    const { owed } = this;
    this.owed = undefined;
    if (owed && owed === this.database) void this.loadAfresh(false);
  }

  /** Loads beside the open database if there is room, and else in its place, once `lastUse` is done with it. */
  private async load(job: Job, request: LoadRequest, lastUse?: Promise<unknown>): Promise<OpenDatabase> {
    const expectedBytes = request.path === this.request?.path ? (this.database?.loadBytes ?? 0) : 0;
    if (expectedBytes <= this.pool.freeBytes) {
      const loaded = await this.loadBeside(job, request);
      if (!loaded.summary.ranOutOfMemory || !this.database) return loaded;
      await job.wait(this.pool.release(loaded.thread));
    }
    await job.wait(lastUse);
    const freed = this.putAway();
    this.inform("The old database was closed to make room for the new one.");
    this.publish();
    await job.wait(freed);
    return this.loadBeside(job, request);
  }

  private async loadBeside(job: Job, request: LoadRequest): Promise<OpenDatabase> {
    const { thread, answer } = await job.run<LoadSummary>({ kind: "load", request, memoryBytes: this.pool.freeBytes });
    return new OpenDatabase(() => ++this.lastId, thread, request, answer);
  }

  /** Makes the job's database that of the open file. */
  private adopt(job: Job, loaded: OpenDatabase): void {
    if (!loaded.thread.isAlive) throw new Error("The engine stopped unexpectedly.");
    job.handOver(loaded.thread);
    void this.putAway();
    this.keepComparisonAlike(loaded);
    loaded.setComparison(this.comparison?.snapshot);
    loaded.thread.onDeath = (message) => {
      void this.putAway();
      this.failure = { path: loaded.request.path, message, retry: () => this.loadAfresh() };
      this.publish();
    };
    if (loaded.request !== this.request && loaded.summary.files.length > 0) this.host.onOpened(loaded.request);
    this.request = loaded.request;
    this.database = loaded;
    this.updates = new Updates(loaded, {
      wanted: () => this.wanted,
      followsDisk: () => this.host.shouldReloadOnChange(),
      hasRoom: () => this.hasRoomToUpdate(loaded),
      onUpdated: () => this.onUpdated(),
      onGivenUp: (readsDisk) => this.onGivenUp(readsDisk),
      onState: () => this.publish(),
    });
    if (loaded.summary.isInRepository || this.baseline) void this.addBaseline(loaded);
  }

  /** After the first screen, whose questions would have to wait for it. */
  private async addBaseline(loaded: OpenDatabase): Promise<void> {
    await loaded.thread.whenIdle();
    if (this.database !== loaded || !this.hasRoomToUpdate(loaded)) return;
    await this.updates?.request({ readsDisk: false });
  }

  /** A job that opens or compares goes first. If the file is still the open one then, it is loaded. */
  private onGivenUp(readsDisk: boolean): void {
    // Neither a save nor a trial was the cause, so the next database would meet the same end.
    if (
      !readsDisk &&
      Object.keys(this.trial).length === 0 &&
      this.baseline?.kind !== "save" &&
      this.database?.summary.isInRepository
    ) {
      this.baseline = { kind: "save" };
      this.inform("That revision could not be loaded, so Changes goes by the last save.");
    }
    if (this.job && this.job.loading.purpose !== "reload") this.owed = this.database;
    else void this.loadAfresh(false);
  }

  /** Resolves when the open database's memory is free. */
  private async putAway(): Promise<void> {
    const { database } = this;
    this.renewal?.end();
    this.updates?.stop();
    this.database = this.updates = undefined;
    if (database) await this.pool.release(database.thread);
  }

  /** An edit or a new set-up can give the open file another root than the other side has. */
  private keepComparisonAlike(loaded: OpenDatabase): void {
    const { isGood, summary } = loaded;
    const { comparison } = this;
    const mismatch =
      comparison &&
      isGood &&
      !summary.isTrial &&
      mismatchOf({ setup: comparison.info.setup, files: comparison.files }, summary);
    if (!mismatch) return;
    this.comparison = undefined;
    loaded.setComparison(undefined);
    this.inform(`The comparison was closed: ${mismatch}.`);
  }

  private inform(text: string): void {
    this.host.onNotice({ severity: "info", text });
  }

  private publish(): void {
    this.host.onState(this.state);
  }
}
