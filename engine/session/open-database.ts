import type { LoadRequest } from "../host/setup.ts";
import type { Against } from "../inspect/compare/index.ts";
import type { DatabaseInfo } from "./state.ts";
import type { Reply } from "./threads/reply.ts";
import type { EngineThread } from "./threads/engine-thread.ts";
import type { LoadSummary, PackedSnapshot } from "./threads/protocol.ts";

/** A database that lives on an engine thread. */
export class OpenDatabase {
  private hasEditBaseline = false;
  private snapshotReply: Promise<Reply<PackedSnapshot>> | undefined;

  constructor(
    readonly id: number,
    readonly thread: EngineThread,
    readonly request: LoadRequest,
    readonly summary: LoadSummary,
  ) {}

  get isGood(): boolean {
    return this.summary.errors === 0;
  }

  get info(): DatabaseInfo {
    const { path, ...overrides } = this.request;
    const { setup, defs, classes, errors, warnings, loadMilliseconds, files } = this.summary;
    const counts = { defs, classes, errors, warnings, loadMilliseconds, files: files.length };
    const { words, can } = this.summary.language;
    const { id, hasEditBaseline } = this;
    return { id, words, can, path, setup, overrides, ...counts, hasEditBaseline };
  }

  /** Taken once. Nothing if the thread ends first. */
  async snapshot(): Promise<PackedSnapshot | undefined> {
    if (!this.snapshotReply) {
      // Counted from now, so that a load which starts meanwhile leaves room for it.
      this.thread.reservedBytes = this.thread.heapBytes;
      this.snapshotReply = this.thread.run<PackedSnapshot>({ kind: "takeSnapshot" }).reply;
    }
    const reply = await this.snapshotReply;
    this.thread.reservedBytes = 0;
    return reply.kind === "answer" ? reply.answer : undefined;
  }

  /** A thread takes its messages in order, so any later question finds the baseline. */
  setBaseline(against: Against, snapshot: PackedSnapshot | undefined): void {
    if (against === "edit") this.hasEditBaseline = snapshot !== undefined;
    this.thread.run({ kind: "setBaseline", against, snapshot });
  }
}
