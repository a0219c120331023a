import * as v from "valibot";
import type { Database, Work } from "../../../../inspect/database.ts";
import { QuestionError } from "../../../../inspect/question.ts";
import { countBits } from "../instruction/bit-sets.ts";
import type { Encoding } from "../instruction/encodings.ts";
import { describeCandidate, type Candidate, type Reading } from "./candidate.ts";
import { encodingTable, type EncodingTable } from "./encoding-table.ts";
import { BYTE_ORDERS, parseInput, wordOf, type ByteOrder } from "./input.ts";
import { specialCasesOf } from "./special-cases.ts";

const MISSES_SHOWN = 5;

export const decodeSchema = v.object({
  text: v.pipe(v.string(), v.maxLength(10_000)),
  asBytes: v.optional(v.boolean(), false),
  /** The records do not say how a word lies in memory, so without this each order is tried. */
  order: v.optional(v.picklist(BYTE_ORDERS)),
  namespace: v.optional(v.string()),
});

export interface Decoded {
  readonly isBytes: boolean;
  /** Likeliest first. */
  readonly candidates: readonly Candidate[];
  /** Only if there is no candidate: those that differ in the fewest bits. */
  readonly misses: readonly Candidate[];
}

export function* decode(database: Database, args: v.InferOutput<typeof decodeSchema>): Work<Decoded> {
  const table = yield* encodingTable(database, args.namespace);
  const input = parseInput(args.text, args.asBytes);
  const widths = [...table.keys()];
  const readings = "bytes" in input ? readBytes(input.bytes, widths, args.order) : readWord(input, widths);
  if (readings.length === 0) {
    const size =
      "bytes" in input ? `${8 * input.bytes.length} bits, too few` : `${input.word.toString(2).length} bits, too many`;
    throw new QuestionError(`'${args.text}' has ${size}: instructions here have ${widths.join(" or ")}`);
  }
  const isBytes = "bytes" in input;
  const found = readings.map((reading) => matches(database, table, reading)).filter(({ length }) => length > 0);
  if (found.length === 0) return { isBytes, candidates: [], misses: nearest(database, table, readings[0]) };
  // A number is padded or cut to another width only when its own gives nothing.
  if (!("bytes" in input)) return { isBytes, candidates: found[0], misses: [] };
  // Once an order accounts for all the bytes, a part of them in another order is only noise.
  const whole = found.flat().find(({ width }) => width === 8 * input.bytes.length);
  const first = found[0][0].order;
  const isNoise = ({ width, order }: Candidate): boolean =>
    whole !== undefined && width < whole.width && order !== first;
  return { isBytes, candidates: found.flat().filter((candidate) => !isNoise(candidate)), misses: [] };
}

/** The width that the digits suggest, then the wider ones, then the narrower ones that hold the number. */
function readWord({ word, width }: { word: bigint; width: number }, widths: readonly number[]): Reading[] {
  const narrower = widths.filter((each) => each < width && word >> BigInt(each) === 0n).reverse();
  return [...widths.filter((each) => each >= width), ...narrower].map((each) => ({ word, width: each }));
}

/** In each order, the instruction that takes most of the bytes comes first. */
function readBytes(bytes: readonly number[], widths: readonly number[], chosen: ByteOrder | undefined): Reading[] {
  const fitting = widths.filter((width) => width <= 8 * bytes.length).reverse();
  const readings = (chosen ? [chosen] : BYTE_ORDERS).flatMap((order) =>
    fitting.map((width) => {
      const word = wordOf(bytes.slice(0, Math.ceil(width / 8)), order, Math.ceil(widths[0] / 8));
      return { word, width, bytes: { order, count: bytes.length } };
    }),
  );
  return readings.filter(
    ({ word, width }, index) => readings.findIndex((other) => other.word === word && other.width === width) === index,
  );
}

function matches(database: Database, table: EncodingTable, reading: Reading): Candidate[] {
  const all = table.get(reading.width) ?? [];
  const matching = all.filter(({ mask, value }) => (reading.word & mask) === value);
  const handedOn = matching.flatMap((match) =>
    specialCasesOf(database, match, all, reading.word).map((encoding): [Encoding, Candidate] => {
      const doubt = `only if the C++ that decodes ${database.model.nameOf(match.instruction)} hands the word on`;
      return [encoding, { ...describeCandidate(database, encoding, reading), doubts: [doubt] }];
    }),
  );
  const ranked = matching
    .map((encoding) => describeCandidate(database, encoding, reading))
    .sort(
      (left, right) =>
        Number(left.doubts.length > 0) - Number(right.doubts.length > 0) ||
        right.fixedBits - left.fixedBits ||
        Number(left.namespace !== "") - Number(right.namespace !== ""),
    );
  return [...ranked, ...new Map(handedOn).values()];
}

function nearest(database: Database, table: EncodingTable, reading: Reading): Candidate[] {
  const distanceTo = ({ mask, value }: Encoding): number => countBits((reading.word ^ value) & mask);
  return (table.get(reading.width) ?? [])
    .map((encoding) => ({ encoding, distance: distanceTo(encoding), fixed: countBits(encoding.mask) }))
    .sort(
      (left, right) =>
        left.distance - right.distance ||
        Number(left.encoding.hiddenBy !== undefined) - Number(right.encoding.hiddenBy !== undefined) ||
        right.fixed - left.fixed,
    )
    .slice(0, MISSES_SHOWN)
    .map(({ encoding }) => describeCandidate(database, encoding, reading));
}
