import { setFlagsFromString } from "node:v8";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** Evaluation recurses deeply. A smaller young generation measured slower, and a larger one takes too much memory. */
const THREAD_LIMITS = { stackSizeMb: 256, maxYoungGenerationSizeMb: 48 };

/** Starts a thread that is set up for evaluating TableGen. */
export function startEngineThread(file: URL, heapMb: number, options: WorkerOptions = {}): Worker {
  // A load is over within seconds, so it pays to have machine code early and to spend little on inlining.
  setFlagsFromString("--always-sparkplug --max-inlined-bytecode-size-cumulative=300");
  return new Worker(file, { ...options, resourceLimits: { ...THREAD_LIMITS, maxOldGenerationSizeMb: heapMb } });
}
