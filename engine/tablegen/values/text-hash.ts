import type { ByteString } from "../../context/bytes.ts";

// A `Map` would hash each new string in the runtime, after copying it flat, and would read every key in its bucket.
// This hash can be taken from the source as it is scanned, and that of a joined string follows from its halves'.

const BASE = 0x01000193;
/** 29 bits leave room for a flag in one small integer. */
const HASH_BITS = 0x1fffffff;

export function hashText(text: ByteString, hashBefore = 0): number {
  let hash = hashBefore;
  for (let at = 0; at < text.length; at++) hash = hashWith(hash, text.charCodeAt(at));
  return hash;
}

/** The hash of a text that is one byte longer. That of the empty text is 0. */
export function hashWith(hash: number, byte: number): number {
  return (Math.imul(hash, BASE) + byte + 1) & HASH_BITS;
}

export function hashJoined(leftHash: number, rightHash: number, rightLength: number): number {
  let hash = leftHash;
  for (let power = BASE, rest = rightLength; rest > 0; rest >>= 1, power = Math.imul(power, power)) {
    if (rest & 1) hash = Math.imul(hash, power);
  }
  return (hash + rightHash) & HASH_BITS;
}
