import type { LoadRequest } from "../host/setup.ts";
import type { DatabaseInfo } from "./state.ts";
import type { Reply } from "./threads/reply.ts";
import type { EngineThread } from "./threads/engine-thread.ts";
import type { LoadSummary, Packed, UpdateTask } from "./threads/protocol.ts";

/** A database that lives on an engine thread, and is updated there. */
export class OpenDatabase {
  id: number;
  /** What the load alone took. */
  readonly loadBytes: number;
  /** False once a load in the background has failed to take its place. */
  isRenewable = true;

  constructor(
    private readonly newId: () => number,
    readonly thread: EngineThread,
    readonly request: LoadRequest,
    public summary: LoadSummary,
  ) {
    this.id = newId();
    this.loadBytes = thread.heapBytes;
  }

  get isGood(): boolean {
    return this.summary.errors === 0;
  }

  get info(): DatabaseInfo {
    const { path, ...overrides } = this.request;
    const { setup, defs, classes, errors, warnings, loadMilliseconds, files } = this.summary;
    const counts = { defs, classes, errors, warnings, loadMilliseconds, files: files.length };
    const { updateMilliseconds, isTrial, hasEditBaseline, baseline, isInRepository, editCount, moves } = this.summary;
    const edit = { updateMilliseconds, isTrial, hasEditBaseline, baseline, isInRepository, editCount, moves };
    const { words, can } = this.summary.language;
    return { id: this.id, words, can, path, setup, overrides, dump: this.summary.dump, ...counts, ...edit };
  }

  async update(task: Omit<UpdateTask, "kind">): Promise<Reply> {
    const reply = await this.thread.run<LoadSummary>({ kind: "update", ...task }).reply;
    if (reply.kind !== "answer") return reply;
    const isSame = reply.answer.version === this.summary.version && !task.past;
    if (!isSame) this.id = this.newId();
    // A first baseline leaves all answers good, and so does a commit of other files.
    const { stamps, baseline, hasEditBaseline, editCount = this.summary.editCount } = reply.answer;
    this.summary = isSame ? { ...this.summary, stamps, baseline, hasEditBaseline, editCount } : reply.answer;
    return reply;
  }

  /** See `Past`. Nothing if the thread ends first. */
  past(isExact: boolean): Promise<Packed | undefined> {
    return this.pack(this.thread.run({ kind: "packPast", isExact }).reply);
  }

  /** Nothing if the thread ends first. */
  async snapshot(): Promise<Packed | undefined> {
    // Counted from now, so that a load which starts meanwhile leaves room for it.
    this.thread.reservedBytes = this.thread.heapBytes;
    const snapshot = await this.pack(this.thread.run({ kind: "takeSnapshot" }).reply);
    this.thread.reservedBytes = 0;
    return snapshot;
  }

  /** A thread takes its messages in order, so any later question finds it. */
  setComparison(snapshot: Packed | undefined): void {
    this.thread.run({ kind: "setComparison", snapshot });
  }

  private async pack(asked: Promise<Reply>): Promise<Packed | undefined> {
    const reply = await asked;
    return reply.kind === "answer" ? (reply.answer as Packed) : undefined;
  }
}
