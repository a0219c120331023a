import { setFlagsFromString } from "node:v8";

// These hold for the whole process, so the API never sets them. Set them after a thread has started: with other flags
// than it was built with, Node compiles its own modules anew.

/** A load is over within seconds, so it pays to have machine code early and to spend little on inlining. */
export function tuneForTableGen(): void {
  setFlagsFromString("--always-sparkplug --no-lazy-feedback-allocation --max-inlined-bytecode-size-cumulative=180");
  // The young generation would reach its full size anyway, after many small collections.
  setFlagsFromString("--semi-space-growth-factor=16");
}

/** A .ll file loads in less time than V8 takes to optimize the reader with its usual, eager inlining. */
export function tuneForMetadata(): void {
  setFlagsFromString("--max-inlined-bytecode-size=60");
}

/** For a process that ends soon after its load, and so can let its heap grow in large steps. */
export function tuneForOneLoad(): void {
  tuneForTableGen();
  setFlagsFromString("--heap-growing-percent=2000");
}
