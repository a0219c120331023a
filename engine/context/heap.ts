import { getHeapStatistics } from "node:v8";

const MEBIBYTE = 1024 * 1024;

/** A thread's part in a heap that it shares with others, which may be growing at the same moment. */
export interface HeapShare {
  /** In shared memory: the MiB that each thread held when it last looked. */
  readonly ledger: Int32Array;
  readonly slot: number;
  readonly budgetBytes: number;
}

/** Of the thread, like its heap, and not of any one load. */
let share: HeapShare | undefined;

export function shareHeap(given: HeapShare | undefined): void {
  share = given;
}

export interface MemoryUse {
  readonly heapBytes: number;
  /** With what typed arrays hold outside the heap. */
  readonly totalBytes: number;
  /** What the threads may still add between them. Negative once they hold too much. */
  readonly spareBytes: number;
}

/** Also tells the other threads. */
export function measureMemory(): MemoryUse {
  const { used_heap_size: heapBytes, external_memory: externalBytes } = getHeapStatistics();
  if (share) Atomics.store(share.ledger, share.slot, Math.ceil(heapBytes / MEBIBYTE));
  const spareBytes = share ? share.budgetBytes - share.ledger.reduce((sum, used) => sum + used) * MEBIBYTE : Infinity;
  return { heapBytes, totalBytes: heapBytes + externalBytes, spareBytes };
}
