import { closeSync, openSync, readSync, statSync, writeSync } from "node:fs";
import { errorCode } from "./system-error.ts";

export const STANDARD_INPUT = 0;
export const STANDARD_OUTPUT = 1;
export const STANDARD_ERROR = 2;

const CHUNK_BYTES = 1 << 16;

/** Writes straight to a descriptor, which works on any thread and holds nothing back. */
export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += whenReady(() => writeSync(descriptor, bytes, done));
}

/** Reads to the end, or until just past `maxBytes`. */
export function readAll(descriptor: number, maxBytes: number): Buffer {
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let total = 0; total <= maxBytes;) {
    const count = whenReady(() => readSync(descriptor, chunk));
    if (count === 0) break;
    chunks.push(Buffer.from(chunk.subarray(0, count)));
    total += count;
  }
  return Buffer.concat(chunks);
}

/** The contents of a pipe, such as the shell's `<(...)` makes; nothing if the path is anything else. */
export function readIfPipe(path: string, maxBytes: number): Buffer | undefined {
  if (path === "/dev/stdin") return readAll(STANDARD_INPUT, maxBytes);
  let descriptor: number;
  try {
    if (!statSync(path).isFIFO()) return undefined;
    descriptor = openSync(path, "r");
  } catch {
    return undefined;
  }
  try {
    return readAll(descriptor, maxBytes);
  } finally {
    closeSync(descriptor);
  }
}

/** Whoever shares a pipe with us may have made it non-blocking. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
