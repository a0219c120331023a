import { Worker, type WorkerOptions } from "node:worker_threads";

/** Evaluation recurses deeply. A smaller young generation measured slower, and a larger one takes too much memory. */
const THREAD_LIMITS = { stackSizeMb: 256, maxYoungGenerationSizeMb: 48 };

/** Starts a thread that is set up for any load. Its code should call `tuneForRecursiveLoads`. */
export function startEngineThread(file: URL, heapMb: number, options: WorkerOptions = {}): Worker {
  const resourceLimits = { ...THREAD_LIMITS, maxOldGenerationSizeMb: heapMb, ...options.resourceLimits };
  return new Worker(file, { ...options, resourceLimits });
}
