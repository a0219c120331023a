import type { ByteString } from "../context/bytes.ts";

/** Bare, and in its wrapper. */
const BITCODE_MAGIC = ["BC\xc0\xde", "\xde\xc0\x17\x0b"];

export function isBitcode(start: ByteString): boolean {
  return BITCODE_MAGIC.some((magic) => start.startsWith(magic));
}
