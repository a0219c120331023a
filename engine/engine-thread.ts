import { setFlagsFromString } from "node:v8";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** Evaluation recurses deeply. A larger young generation measured no faster, and takes more memory. */
const THREAD_LIMITS = { stackSizeMb: 256, maxYoungGenerationSizeMb: 12 };

/** Starts a thread that is set up for evaluating TableGen. */
export function startEngineThread(file: URL, heapMb: number, options: WorkerOptions = {}): Worker {
  // A load is over within seconds, so it pays to have machine code early and to spend little on inlining.
  setFlagsFromString("--always-sparkplug --max-inlined-bytecode-size-cumulative=300");
  return new Worker(file, { ...options, resourceLimits: { ...THREAD_LIMITS, maxOldGenerationSizeMb: heapMb } });
}
