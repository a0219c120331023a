import type { HeapShare } from "../../context/heap.ts";
import { DEFAULT_LIMITS } from "../../context/limits.ts";
import { EngineThread, type WorkerLike } from "./engine-thread.ts";

/** All threads of an Electron process share one heap of 4 GB, and it dies whole when that is full. */
const HEAP_BUDGET_BYTES = 3_000 * 1024 * 1024;
/** Far more threads than the budget has room for. */
const LEDGER_SLOTS = 1024;

/** Hands out engine threads, keeps one started ahead of need, and knows what is left of the heap. */
export class ThreadPool {
  private readonly inUse = new Set<EngineThread>();
  private spare: EngineThread | undefined;
  /** `freeBytes` is as of the last replies. Through this, loads that run at once see one another grow. */
  private readonly ledger = new Int32Array(new SharedArrayBuffer(LEDGER_SLOTS * Int32Array.BYTES_PER_ELEMENT));
  private readonly freeSlots = Array.from({ length: LEDGER_SLOTS }, (_, slot) => slot);

  constructor(
    private readonly startWorker: (share: HeapShare) => WorkerLike,
    private readonly budgetBytes = HEAP_BUDGET_BYTES,
  ) {}

  /** What one more load may use. */
  get freeBytes(): number {
    const living = [...this.inUse].filter((thread) => thread.isAlive);
    const used = living.reduce((sum, thread) => sum + thread.heapBytes + thread.reservedBytes, 0);
    return Math.max(0, Math.min(DEFAULT_LIMITS.memoryBytes, this.budgetBytes - used));
  }

  /** Whether what other threads hold leaves this one less than a load may have alone. */
  isCrowding(thread: EngineThread): boolean {
    const others = [...this.inUse].filter((other) => other !== thread && other.isAlive);
    const held = others.reduce((sum, other) => sum + other.heapBytes + other.reservedBytes, 0);
    return held > 0 && this.budgetBytes - held < DEFAULT_LIMITS.memoryBytes;
  }

  warmUp(): EngineThread {
    if (!this.spare?.isAlive) this.spare = this.startThread();
    return this.spare;
  }

  take(): EngineThread {
    const thread = this.warmUp();
    this.spare = undefined;
    this.inUse.add(thread);
    return thread;
  }

  release(thread: EngineThread): Promise<void> {
    this.inUse.delete(thread);
    return thread.stop();
  }

  async close(): Promise<void> {
    await Promise.all([this.spare?.stop(), ...[...this.inUse].map((thread) => this.release(thread))]);
  }

  private startThread(): EngineThread {
    const { ledger, budgetBytes } = this;
    const slot = this.freeSlots.pop();
    if (slot === undefined) throw new Error("Too many databases are open.");
    const worker = this.startWorker({ ledger, slot, budgetBytes });
    worker.once("exit", () => {
      Atomics.store(ledger, slot, 0);
      this.freeSlots.push(slot);
    });
    return new EngineThread(worker);
  }
}
