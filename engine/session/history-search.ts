import { watchFiles } from "../host/watcher.ts";
import type { NamedField } from "../inspect/compare/field-value.ts";
import type { OpenDatabase } from "./open-database.ts";
import type { FieldHistory } from "./state.ts";
import type { EngineThread } from "./threads/engine-thread.ts";
import type { HistoryReport } from "./threads/protocol.ts";
import type { ThreadPool } from "./threads/thread-pool.ts";

/** The search for one field's history. It runs beside the open database, which goes on answering. */
export class HistorySearch {
  state: FieldHistory | undefined;
  private thread: EngineThread | undefined;
  private stopWatching: (() => void) | undefined;

  /** @param onOutdated A commit or a save may have changed the history of that field. */
  constructor(
    private readonly pool: ThreadPool,
    private readonly onState: () => void,
    private readonly onOutdated: (subject: NamedField) => void,
  ) {}

  async start({ request, summary, loadBytes }: OpenDatabase, subject: NamedField): Promise<void> {
    this.release();
    this.stopWatching?.();
    const memoryBytes = this.pool.freeBytes;
    this.state = { subject, entries: [], commits: 0, gaps: [], status: "running" };
    if (loadBytes > memoryBytes)
      return this.change({ status: "failed", failure: "there is not enough memory for a second load" });
    const thread = (this.thread = this.pool.take());
    thread.reservedBytes = loadBytes;
    this.onState();
    const task = { kind: "history", request: { ...request, root: summary.setup.root }, subject, memoryBytes } as const;
    const onReport = (report: HistoryReport): void => {
      if (this.thread !== thread) return;
      if (!("stamps" in report)) return this.change(report);
      this.stopWatching?.();
      this.stopWatching = watchFiles(report.stamps, () => this.onOutdated(subject));
    };
    const reply = await thread.run<void, HistoryReport>(task, onReport).reply;
    if (this.thread !== thread) return;
    this.release();
    this.change(reply.kind === "refused" ? { status: "failed", failure: reply.message } : { status: "done" });
  }

  /** Keeps what was found. */
  stop(): void {
    if (!this.release()) return;
    this.stopWatching?.();
    this.change({ status: "stopped" });
  }

  close(): void {
    this.release();
    this.stopWatching?.();
    if (!this.state) return;
    this.state = undefined;
    this.onState();
  }

  private release(): boolean {
    const { thread } = this;
    if (!thread) return false;
    this.thread = undefined;
    void this.pool.release(thread);
    this.pool.warmUp();
    return true;
  }

  private change(changes: Partial<FieldHistory>): void {
    this.state = this.state && { ...this.state, ...changes };
    this.onState();
  }
}
