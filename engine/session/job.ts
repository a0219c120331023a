import type { Progress } from "../context/context.ts";
import type { Loading } from "./state.ts";
import type { EngineThread } from "./threads/engine-thread.ts";
import type { Task } from "./threads/protocol.ts";
import type { ThreadPool } from "./threads/thread-pool.ts";

/** Unwinds a job that the user cancelled or that a newer one replaced. */
export class JobCancelled extends Error {}

/** One open, reload or comparison under way. It owns the threads that it starts until it hands them over. */
export class Job {
  private readonly threads = new Set<EngineThread>();
  private isOver = false;

  constructor(
    public loading: Loading,
    private readonly pool: ThreadPool,
    private readonly onProgress: () => void,
  ) {}

  /** Performs the task on a new thread. */
  async run<Answer>(task: Task): Promise<{ thread: EngineThread; answer: Answer }> {
    const thread = this.pool.take();
    this.threads.add(thread);
    const asked = thread.run<Answer, Progress>(task, (progress) => {
      this.loading = { ...this.loading, progress };
      this.onProgress();
    });
    const reply = await this.wait(asked.reply);
    if (reply.kind === "answer") return { thread, answer: reply.answer };
    throw reply.kind === "refused" ? new Error(reply.message) : new JobCancelled();
  }

  /** Every `await` of a job goes through here, so that a cancelled job changes nothing afterwards. */
  async wait<Result>(promise: Promise<Result> | Result): Promise<Result> {
    const result = await promise;
    if (this.isOver) throw new JobCancelled();
    return result;
  }

  handOver(thread: EngineThread): void {
    this.threads.delete(thread);
  }

  end(): void {
    this.isOver = true;
    for (const thread of this.threads) void this.pool.release(thread);
    this.threads.clear();
  }
}
