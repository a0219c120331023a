import * as v from "valibot";
import { recordKeySchema } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { Outcome } from "../../history/writes.ts";
import type { WriteEntry } from "./answers.ts";
import { writeTeller } from "./writes.ts";

/** Enough for the slices of a packed field. */
const PAGE = 40;
/** For a write that wins, but not in the chosen bits. */
const ELSEWHERE = {
  wins: false,
  slice: undefined,
  value: undefined,
  rule: "Later writes cover these bits, though it keeps others.",
};

export const writePageSchema = v.object({
  record: recordKeySchema,
  field: v.string(),
  /** Only the writes that touch these. */
  bits: v.optional(v.object({ high: v.number(), low: v.number() })),
  /** From 0. One past the end gives the last. */
  page: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 0),
});

export interface WritePage {
  readonly total: number;
  readonly page: number;
  readonly pageCount: number;
  /** How many are on earlier pages. */
  readonly start: number;
  readonly isSliced: boolean;
  /** `isEarliest` is for the field's first declaration. */
  readonly writes: readonly (WriteEntry & { readonly isEarliest: boolean })[];
}

/** Winners before losers, and slices from the most significant. Only one page is put into words. */
export function writePage(database: Database, args: v.InferOutput<typeof writePageSchema>): WritePage {
  const { bits } = args;
  const { outcomes, isSliced, tell } = writeTeller(database, args.record, args.field);
  const isChosen = (index: number): boolean => !bits || (index <= bits.high && index >= bits.low);
  const rank = ({ winningBits }: Outcome): number => winningBits?.find(isChosen) ?? -1;
  const isElsewhere = (outcome: Outcome): boolean =>
    bits !== undefined && !outcome.beatenBy && outcome.winningBits !== undefined && rank(outcome) < 0;
  const wins = (outcome: Outcome): number => Number(!outcome.beatenBy && !isElsewhere(outcome));
  const arranged = outcomes
    .filter(({ write }) => write?.bits?.some(isChosen) ?? true)
    .sort((left, right) => wins(right) - wins(left) || rank(right) - rank(left));
  const pageCount = Math.max(1, Math.ceil(arranged.length / PAGE));
  const page = Math.min(args.page, pageCount - 1);
  const start = page * PAGE;
  const writes = arranged.slice(start, start + PAGE).map((outcome) => ({
    ...tell(outcome),
    ...(isElsewhere(outcome) && ELSEWHERE),
    isEarliest: outcome === outcomes.at(-1),
  }));
  return { total: arranged.length, page, pageCount, start, isSliced, writes };
}
