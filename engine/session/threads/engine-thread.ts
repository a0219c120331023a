import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import type { HeapShare } from "../../context/heap.ts";
import { startEngineThread } from "../../engine-thread.ts";
import type { PendingReply, Reply } from "./reply.ts";
import type { FromThread, Task, TaskProgress, ToThread } from "./protocol.ts";

const HEAP_MB = 3_200;
/** A screen's questions follow one another faster than this. */
const IDLE_MS = 250;

/** The part of `Worker` that is used here. */
export type WorkerLike = Pick<Worker, "postMessage" | "terminate"> & NodeJS.EventEmitter;

export function startWorker(file: URL, share: HeapShare): WorkerLike {
  return startEngineThread(file, HEAP_MB, { workerData: share });
}

interface Pending {
  readonly settle: (reply: Reply) => void;
  readonly onProgress?: (progress: never) => void;
}

/** The main process's end of one worker. Stopping it cancels a load and frees its database at once. */
export class EngineThread {
  /** As of the last reply. */
  heapBytes = 0;
  /** What work under way is expected to add. */
  reservedBytes = 0;
  /** Called if the worker ends without being told to. */
  onDeath: ((message: string) => void) | undefined;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private lastWord: Reply<never> | undefined;

  constructor(private readonly worker: WorkerLike) {
    worker.on("message", (message: FromThread) => this.receive(message));
    worker.on("error", (error: NodeJS.ErrnoException) => {
      const isMemory = error.code === "ERR_WORKER_OUT_OF_MEMORY";
      this.die(isMemory ? "The engine ran out of memory." : `The engine stopped: ${error.message}`);
    });
    worker.on("exit", () => this.die("The engine stopped unexpectedly."));
  }

  get isAlive(): boolean {
    return !this.lastWord;
  }

  run<Answer, Step extends TaskProgress = number>(task: Task, onProgress?: (step: Step) => void): PendingReply<Answer> {
    const id = ++this.lastId;
    const reply = new Promise<Reply>((settle) => {
      if (this.lastWord) return settle(this.lastWord);
      this.pending.set(id, { settle, onProgress });
      this.worker.postMessage({ id, task } satisfies ToThread);
    });
    const cancel = (): void => {
      if (this.settle(id, { kind: "cancelled" })) this.worker.postMessage({ id, cancel: true } satisfies ToThread);
    };
    return { reply: reply as Promise<Reply<Answer>>, cancel };
  }

  /** Resolves once it has had no task for a moment. */
  async whenIdle(): Promise<void> {
    for (let id: number | undefined; this.isAlive && (id !== this.lastId || this.pending.size > 0);) {
      id = this.lastId;
      await sleep(IDLE_MS, undefined, { ref: false });
    }
  }

  /** Resolves when the worker's memory is free. */
  async stop(): Promise<void> {
    this.end({ kind: "cancelled" });
    await this.worker.terminate();
  }

  private receive(message: FromThread): void {
    if ("progress" in message) return this.pending.get(message.id)?.onProgress?.(message.progress as never);
    this.heapBytes = message.heapBytes;
    this.settle(message.id, message.reply);
  }

  private settle(id: number, reply: Reply): boolean {
    this.pending.get(id)?.settle(reply);
    return this.pending.delete(id);
  }

  private die(message: string): void {
    if (this.lastWord) return;
    this.end({ kind: "refused", message });
    this.onDeath?.(message);
  }

  private end(reply: Reply<never>): void {
    this.lastWord ??= reply;
    for (const id of this.pending.keys()) this.settle(id, reply);
  }
}
