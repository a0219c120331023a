import type { Work } from "../../../../inspect/database.ts";
import { append } from "../../../../inspect/query/caches.ts";
import type { WordSet } from "../decode/range-syntax.ts";
import { maskOf, runsOf } from "../instruction/bit-sets.ts";

/**
 * The groups of one table's encodings that the disassembler's generator cannot tell apart. It need not find them
 * disjoint: it sorts them by one run of bits after another, and tries those that fix a run before those that do not.
 * It gives up on a group when no run is left to sort by. `used` are the bits that all of them were sorted by.
 */
export function* conflictsAmong<Encoding extends WordSet>(
  encodings: readonly Encoding[],
  progress: number,
  used = 0n,
): Work<(readonly Encoding[])[]> {
  if (encodings.length < 2) return [];
  if (encodings.length > 32) yield progress;
  const run = runToSortBy(encodings, used);
  if (run === undefined) return [encodings];
  const conflicts: (readonly Encoding[])[] = [];
  for (const [value, part] of sortedBy(encodings, run)) {
    if (part.length > 1)
      conflicts.push(...(yield* conflictsAmong(part, progress, value === undefined ? used : used | run)));
  }
  return conflicts;
}

/** A run that all fix, or else one that some fix whole. Of several, the lowest of those that make the most parts. */
function runToSortBy(encodings: readonly WordSet[], used: bigint): bigint | undefined {
  const masks = [...new Set(encodings.map(({ mask }) => mask))].map((mask) => mask & ~used);
  const byAll = masks.reduce((bits, mask) => bits & mask);
  const bySome = masks.reduce((bits, mask) => bits | mask);
  const runs = lowestFirst(byAll === 0n ? bySome : byAll).filter((run) => masks.some((mask) => (mask & run) === run));
  if (runs.length === 1) return runs[0];
  // Only for three does the generator go on to a run of the first that has any.
  if (runs.length === 0) return encodings.length === 3 ? masks.flatMap(lowestFirst).at(0) : undefined;
  const scores = runs.map((run) => {
    const parts = sortedBy(encodings, run);
    return parts.has(undefined) ? parts.size - 1 : parts.size + 1;
  });
  return runs[scores.indexOf(Math.max(...scores))];
}

function lowestFirst(bits: bigint): bigint[] {
  return runsOf(bits).map(maskOf).reverse();
}

/** Those that do not fix the whole run are under no value. */
function sortedBy<Encoding extends WordSet>(
  encodings: readonly Encoding[],
  run: bigint,
): Map<bigint | undefined, Encoding[]> {
  const parts = new Map<bigint | undefined, Encoding[]>();
  for (const each of encodings) append(parts, (each.mask & run) === run ? each.value & run : undefined, each);
  return parts;
}
