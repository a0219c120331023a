import type { Work } from "../../../../inspect/database.ts";
import { append } from "../../../../inspect/query/caches.ts";
import { countBits } from "../instruction/bit-sets.ts";
import type { WordSet } from "./range-syntax.ts";

/** Groups smaller than this take too little time to pause for. */
const WORTH_A_PAUSE = 16;

/**
 * How many settings of the bits in `open` lie in at least one of the sets, exactly. The sets must agree on all other
 * bits. While it works, it reports `progress`.
 */
export function* countWords(sets: readonly WordSet[], open: bigint, progress: number): Work<bigint> {
  if (sets.length === 0) return 0n;
  if (sets.length === 1) return 1n << BigInt(countBits(open & ~sets[0].mask));
  if (sets.some(({ mask }) => (mask & open) === 0n)) return 1n << BigInt(countBits(open));
  if (sets.length >= WORTH_A_PAUSE) yield progress;
  const common = sets.reduce((bits, { mask }) => bits & mask, open);
  const split = common === 0n ? bitOfLargest(sets, open) : common;
  const parts = new Map<bigint, WordSet[]>();
  for (const set of sets) {
    for (const key of (set.mask & split) === 0n ? [0n, split] : [set.value & split]) append(parts, key, set);
  }
  let count = 0n;
  for (const part of parts.values()) count += yield* countWords(part, open & ~split, progress);
  return count;
}

/** The largest set is the soonest to cover a whole part, which ends the splitting there. */
function bitOfLargest(sets: readonly WordSet[], open: bigint): bigint {
  const masks = [...new Set(sets.map(({ mask }) => mask & open))];
  const fewest = masks.reduce((best, mask) => (countBits(mask) < countBits(best) ? mask : best));
  return fewest & -fewest;
}
