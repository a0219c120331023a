import { setFlagsFromString } from "node:v8";

// These hold for the whole process, so the API never sets them. Set them after a thread has started: with other flags
// than it was built with, Node compiles its own modules anew.

/** A load is over within seconds, so it pays to have machine code early and to spend little on inlining. */
export function tuneForRecursiveLoads(): void {
  setFlagsFromString("--always-sparkplug --no-lazy-feedback-allocation --max-inlined-bytecode-size-cumulative=180");
  // The young generation would reach its full size anyway, after many small collections.
  setFlagsFromString("--semi-space-growth-factor=16");
}

/** A load that only reads, as of IR, takes less time than V8 needs to optimize it with its usual, eager inlining. */
export function tuneForFlatLoad(): void {
  setFlagsFromString("--max-inlined-bytecode-size=60");
}

/** For a process that ends soon after its load, and so can let its heap grow in large steps. */
export function tuneForOneLoad(): void {
  tuneForRecursiveLoads();
  setFlagsFromString("--heap-growing-percent=2000");
}
