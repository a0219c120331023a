import { Worker, type WorkerOptions } from "node:worker_threads";

/** Evaluation recurses deeply. A young generation that nearly fits the processor's cache measured fastest. */
const THREAD_LIMITS = { stackSizeMb: 256, maxYoungGenerationSizeMb: 12 };

/** Starts a thread that is set up for evaluating TableGen. Its code should call `tuneForTableGen`. */
export function startEngineThread(file: URL, heapMb: number, options: WorkerOptions = {}): Worker {
  return new Worker(file, { ...options, resourceLimits: { ...THREAD_LIMITS, maxOldGenerationSizeMb: heapMb } });
}
