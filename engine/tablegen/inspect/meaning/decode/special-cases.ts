import type { Database } from "../../../../inspect/database.ts";
import { countBits } from "../instruction/bit-sets.ts";
import { numberWhere, variableOf, type Encoding } from "../instruction/encodings.ts";
import { recordsOf } from "../records.ts";
import { overlaps } from "./range-syntax.ts";

/** A shorter field has a given value by chance too often to mark a special case. */
const LEAST_MARKING_BITS = 4;
const MOST_CASES = 3;

/**
 * A `DecoderMethod` can hand a word on to another instruction without checking the rest of its bits, as is done where
 * one value of an operand means something else. These are the instructions that fix an operand of `match` to the value
 * that the word has, and that the word does not match, nearest first.
 */
export function specialCasesOf(
  database: Database,
  match: Encoding,
  others: readonly Encoding[],
  word: bigint,
): Encoding[] {
  if (match.hiddenBy || !recordsOf(database).text(match.holder, "DecoderMethod")) return [];
  const fields = [...new Set(match.inst.flatMap((bit) => variableOf(bit) ?? []))]
    .map((name) => numberWhere(match.inst, (bit) => variableOf(bit) === name))
    .filter((field) => countBits(field) >= LEAST_MARKING_BITS);
  const wrongFor = ({ mask, value }: Encoding): bigint => (word ^ value) & mask;
  return others
    .filter((other) => other.namespace === match.namespace && !other.hiddenBy && overlaps(other, match))
    .filter((other) => wrongFor(other) !== 0n)
    .filter((other) => fields.some((field) => (other.mask & field) === field && (wrongFor(other) & field) === 0n))
    .sort((left, right) => countBits(wrongFor(left)) - countBits(wrongFor(right)))
    .slice(0, MOST_CASES);
}
