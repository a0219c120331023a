import * as v from "valibot";
import { recordRef, type RecordRef } from "../../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../../inspect/database.ts";
import { Recent } from "../../../../inspect/query/caches.ts";
import { QuestionError } from "../../../../inspect/question.ts";
import { countBits, maskOf, runsOf, runText, type BitRun } from "../instruction/bit-sets.ts";
import { countWords } from "./coverage.ts";
import { encodingTable, namespaces, type EncodingTable } from "./encoding-table.ts";
import { claimsOn, type Claim, type Claims } from "./other-widths.ts";
import { digitsIn, overlaps, parseRange, parseRun, rangeText, type WordSet } from "./range-syntax.ts";

const MOST_SPLIT_BITS = 8;
/** A few instructions with an operand there, such as a long branch, do not make an opcode field any less of one. */
const SHARES_THAT_FIX = [0.99, 0.9, 0.75];
const LEAST_TELLING_BITS = 3;

export const opcodeMapSchema = v.object({
  range: v.optional(v.string(), ""),
  /** The bits whose values make the rows. By default, the longest run of those that most instructions fix. */
  by: v.optional(v.string()),
  /** By default, the one that most instructions in the range have. */
  width: v.optional(v.number()),
  namespace: v.optional(v.string()),
  /** How many instructions to name in each row. */
  names: v.optional(v.number(), Infinity),
});

export interface RangeUse {
  readonly range: string;
  /** `full` and `free` are exact, however `share` is rounded. */
  readonly state: "free" | "partly" | "full";
  /** Of the range's words, those that match the fixed bits of some instruction: from 0 to 1. */
  readonly share: number;
  /** The state and the share, in words. */
  readonly used: string;
  readonly count: number;
  readonly instructions: readonly RecordRef[];
}

export interface OpcodeMap extends RangeUse {
  readonly width: number;
  readonly widths: readonly number[];
  /** The other widths whose instructions take no words here. */
  readonly uncounted: readonly number[];
  readonly namespaces: readonly string[];
  /** None if no instruction fixes a bit beyond the range's. There are no rows then. */
  readonly by: string | undefined;
  readonly rows: readonly (RangeUse & { readonly digits: string })[];
}

/** An instruction that the disassembler does not see takes its words all the same. */
export function* opcodeMap(database: Database, args: v.InferOutput<typeof opcodeMapSchema>): Work<OpcodeMap> {
  const table = yield* encodingTable(database, args.namespace);
  const range = parseRange(args.range);
  const asked = args.by === undefined ? undefined : parseRun(args.by);
  const width = widthFor(table, range, range.mask | (asked ? maskOf(asked) : 0n), args.width);
  const key = JSON.stringify([args.namespace, width]);
  const { claims, uncounted } = yield* database.index(recentClaims).get(key, () => claimsOn(table, width));
  const isInside = (claim: Claim): boolean => overlaps(claim, range);
  const inside = claims.filter(isInside);
  const open = maskOf({ high: width - 1, low: 0 }) & ~range.mask;
  if (asked) checkSplit(asked, open);
  const by =
    asked ?? bestSplit((table.get(width) ?? []).filter(isInside), open, width) ?? bestSplit(inside, open, width);

  const use = (part: WordSet, encodings: readonly Claim[], words: bigint): RangeUse => {
    const all = 1n << BigInt(width - countBits(part.mask));
    const instructions = [...new Set(encodings.map(({ instruction }) => instruction))];
    const state = words === 0n ? "free" : words === all ? "full" : "partly";
    const share = Number((words << 52n) / all) / 2 ** 52;
    return {
      range: rangeText(part),
      state,
      share,
      used: state === "partly" ? `${percentage(share)} used` : state,
      count: instructions.length,
      instructions: instructions.slice(0, args.names).map((each) => recordRef(database.model, each)),
    };
  };
  const rows: OpcodeMap["rows"][number][] = [];
  let words = by ? 0n : yield* countWords(inside, open, 0);
  const parts = by ? partsOf(range, by, inside) : [];
  for (const [index, { digits, encodings, ...part }] of parts.entries()) {
    const progress = index / parts.length;
    const used = yield* countWords(encodings, open & ~part.mask, progress);
    rows.push({ digits, ...use(part, encodings, used) });
    words += used;
    yield progress;
  }
  const choices = { widths: [...table.keys()], namespaces: yield* database.slowIndex(namespaces) };
  return { ...use(range, inside, words), width, uncounted, ...choices, by: by && runText(by), rows };
}

function recentClaims(): Recent<Claims> {
  return new Recent(4);
}

/** Never rounded to none or all. */
function percentage(share: number): string {
  return share < 0.01 ? "<1%" : share > 0.99 ? ">99%" : `${Math.round(100 * share)}%`;
}

function widthFor(table: EncodingTable, range: WordSet, named: bigint, asked: number | undefined): number {
  const all = `instructions here have ${[...table.keys()].join(" or ")} bits`;
  if (asked !== undefined && !table.has(asked)) throw new QuestionError(`${all}, not ${asked}`);
  const fitting = [...table].filter(([width]) => (asked ?? width) === width && named >> BigInt(width) === 0n);
  if (fitting.length === 0) {
    const limit = asked === undefined ? all : `the words have ${asked} bits`;
    throw new QuestionError(`there is no bit ${runsOf(named)[0].high}: ${limit}`);
  }
  const weighed = fitting.map(([width, encodings]) => ({
    width,
    inside: encodings.filter((encoding) => overlaps(encoding, range)).length,
    total: encodings.length,
  }));
  return weighed.sort((left, right) => right.inside - left.inside || right.total - left.total)[0].width;
}

function checkSplit(run: BitRun, open: bigint): void {
  if ((maskOf(run) & ~open) !== 0n) throw new QuestionError(`the range already fixes some of the bits ${runText(run)}`);
  if (run.high - run.low >= MOST_SPLIT_BITS) {
    throw new QuestionError(`a range is split by at most ${MOST_SPLIT_BITS} bits at a time`);
  }
}

function bestSplit(encodings: readonly Claim[], open: bigint, width: number): BitRun | undefined {
  const uses = new Map<bigint, number>();
  for (const { mask } of encodings) uses.set(mask & open, (uses.get(mask & open) ?? 0) + 1);
  const fixers = Array.from({ length: width }, (_, bit) =>
    [...uses].reduce((sum, [mask, count]) => ((mask >> BigInt(bit)) & 1n ? sum + count : sum), 0),
  );
  const most = Math.max(...fixers);
  if (most === 0) return undefined;
  const longest = SHARES_THAT_FIX.map((share) => {
    const often = fixers.reduce((set, count, bit) => (count >= share * most ? set | (1n << BigInt(bit)) : set), 0n);
    return runsOf(often).reduce((best, run) => (run.high - run.low > best.high - best.low ? run : best));
  });
  const { high, low } = longest.find((run) => run.high - run.low + 1 >= LEAST_TELLING_BITS) ?? longest[0];
  return { high, low: Math.max(low, high - MOST_SPLIT_BITS + 1) };
}

function partsOf(
  range: WordSet,
  by: BitRun,
  encodings: readonly Claim[],
): (WordSet & { digits: string; encodings: Claim[] })[] {
  const [mask, low] = [maskOf(by), BigInt(by.low)];
  const parts = Array.from({ length: 2 ** (by.high - by.low + 1) }, (_, index) => {
    const value = range.value | (BigInt(index) << low);
    return { mask: range.mask | mask, value, digits: digitsIn(value, by), encodings: [] as Claim[] };
  });
  for (const encoding of encodings) {
    const [fixed, value] = [Number((encoding.mask & mask) >> low), Number((encoding.value & mask) >> low)];
    for (let index = 0; index < parts.length; index++)
      if ((index & fixed) === value) parts[index].encodings.push(encoding);
  }
  return parts;
}
