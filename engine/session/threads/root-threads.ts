import type { RootOutcome } from "../../project/root-task.ts";
import type { RootThread } from "../../project/sweep.ts";
import { startWorker } from "./engine-thread.ts";
import { ThreadPool } from "./thread-pool.ts";

/** A thread of the pool, for the roots of a folder. */
export function takeRootThread(pool: ThreadPool): RootThread {
  const thread = pool.take();
  return {
    async run(task) {
      const reply = await thread.run<RootOutcome>({ kind: "answerRoot", task }).reply;
      if (reply.kind === "answer") return reply.answer;
      const message = reply.kind === "refused" ? reply.message : "The load was cancelled.";
      return { failure: { root: task.root, message, errors: 1 }, files: [] };
    },
    get heapBytes() {
      return thread.isAlive ? thread.heapBytes : Infinity;
    },
    stop: () => pool.release(thread),
  };
}

/** For a host that has no session, and so no pool. */
export function rootThreadsOf(workerFile: URL): () => RootThread {
  const pool = new ThreadPool((share) => startWorker(workerFile, share));
  return () => takeRootThread(pool);
}
