import { availableParallelism } from "node:os";
import type { RootOutcome, RootTask } from "./root-task.ts";

/** More loads at once would mostly wait for memory, and each thread must warm up for itself. */
const MOST_THREADS = 4;
/** A thread that holds more is replaced, which frees its garbage at once. Any other keeps its compiled code. */
const REUSED_UP_TO_BYTES = 300 * 1024 * 1024;

export interface RootThread {
  /** Never rejects: a thread that dies or is stopped gives a failure. */
  run(task: RootTask): Promise<RootOutcome>;
  /** As of the last outcome; infinite once the thread is dead. */
  readonly heapBytes: number;
  /** Resolves when its memory is free. */
  stop(): Promise<void>;
}

export interface SweepProgress {
  readonly done: number;
  readonly total: number;
  readonly loading: readonly string[];
}

export interface SweepHost {
  startThread(): RootThread;
  readonly threadCount?: number;
  onProgress?(progress: SweepProgress): void;
  /** Stops the threads, and makes the sweep throw its reason. */
  readonly signal?: AbortSignal;
}

/** Performs the tasks on several threads, and gives their outcomes in the same order. */
export async function sweep(tasks: readonly RootTask[], host: SweepHost): Promise<RootOutcome[]> {
  const outcomes = new Map<RootTask, RootOutcome>();
  const loading = new Set<string>();
  const threads = new Set<RootThread>();
  const report = (): void => host.onProgress?.({ done: outcomes.size, total: tasks.length, loading: [...loading] });
  const retire = async (thread: RootThread): Promise<void> => {
    if (threads.delete(thread)) await thread.stop();
  };
  const retireAll = (): Promise<unknown> => Promise.all([...threads].map(retire));

  /** A load that found no room beside others goes into `crowdedOut`, to be tried alone. */
  const work = async (queue: RootTask[], crowdedOut?: RootTask[]): Promise<void> => {
    let thread: RootThread | undefined;
    for (let task = queue.shift(); task; task = queue.shift()) {
      host.signal?.throwIfAborted();
      if (!thread || !threads.has(thread)) threads.add((thread = host.startThread()));
      loading.add(task.root);
      report();
      const outcome = await thread.run(task);
      host.signal?.throwIfAborted();
      loading.delete(task.root);
      if (outcome.failure?.ranOutOfMemory && crowdedOut) crowdedOut.push(task);
      else outcomes.set(task, outcome);
      report();
      if (thread.heapBytes > REUSED_UP_TO_BYTES || outcome.failure?.ranOutOfMemory) await retire(thread);
    }
    if (thread) await retire(thread);
  };

  host.signal?.addEventListener("abort", retireAll);
  try {
    const [queue, crowdedOut] = [[...tasks], [] as RootTask[]];
    const length = host.threadCount ?? Math.min(availableParallelism(), MOST_THREADS);
    await Promise.all(Array.from({ length }, () => work(queue, crowdedOut)));
    for (const task of crowdedOut) await work([task]);
  } finally {
    host.signal?.removeEventListener("abort", retireAll);
    await retireAll();
  }
  return tasks.map((task) => outcomes.get(task) as RootOutcome);
}
