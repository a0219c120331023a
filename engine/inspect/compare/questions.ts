import * as v from "valibot";
import { recordKeySchema } from "../browse/record-ref.ts";
import type { Database, Work } from "../database.ts";
import { question, slowQuestion } from "../question.ts";
import { pageEntries } from "../table/paging.ts";
import { BASELINES, diffAgainst } from "./baselines.ts";
import { changedFields, changePage } from "./change-list.ts";
import { describeChange } from "./describe.ts";
import { NOT_MADE, STATUSES, withoutHidden, type Diff } from "./diff.ts";
import { findChange, marksOf } from "./marks.ts";
import { recordsToCompare, sideBySide } from "./side-by-side.ts";
import type { DiffOptions } from "./sides.ts";

export const diffSchema = v.object({
  against: v.picklist(BASELINES),
  valuesOnly: v.optional(v.boolean(), false),
  hideAnonymous: v.optional(v.boolean(), false),
  hideForeign: v.optional(v.boolean(), false),
});

const statusSchema = v.picklist([...STATUSES, NOT_MADE]);

export const changeKeySchema = v.object({ kind: v.string(), name: v.string(), status: statusSchema });

export const filterSchema = v.object({
  text: v.optional(v.string(), ""),
  status: v.optional(statusSchema),
  field: v.optional(v.string()),
});

export const compareQuestions = {
  sideBySide: question(v.object({ records: v.pipe(v.array(recordKeySchema), v.maxLength(64)) }), (database, args) =>
    sideBySide(database, args.records),
  ),

  recordsToCompare: question(v.object({ typed: v.string(), shown: v.array(recordKeySchema) }), (database, args) =>
    recordsToCompare(database, args.typed, args.shown),
  ),

  changes: slowQuestion(
    v.object({ diff: diffSchema, filter: v.optional(filterSchema, {}), ...pageEntries }),
    function* (database, args) {
      const diff = yield* diffOf(database, args.diff);
      return { ...changePage(database, diff, args.filter, args.start, args.count), hidden: diff.leftOut };
    },
  ),

  changedFields: slowQuestion(v.object({ diff: diffSchema }), function* (database, args) {
    return changedFields(yield* diffOf(database, args.diff));
  }),

  /** Null if the diff has no such change, as after another edit. */
  changeDetails: slowQuestion(v.object({ diff: diffSchema, change: changeKeySchema }), function* (database, args) {
    const diff = yield* diffAgainst(database, args.diff.against, optionsOf(args.diff));
    const change = findChange(database, diff, args.change);
    return change ? describeChange(diff, change, "readable") : null;
  }),

  editMarks: slowQuestion(v.object({ kind: v.string(), names: v.array(v.string()) }), function* (database, args) {
    const diff = yield* diffAgainst(database, "edit", optionsOf({ valuesOnly: false }));
    return marksOf(database, diff, args.kind, args.names);
  }),
};

export function optionsOf({ valuesOnly }: { valuesOnly: boolean }): DiffOptions {
  return { valuesOnly, ignoredFields: [] };
}

function* diffOf(database: Database, choice: v.InferOutput<typeof diffSchema>): Work<Diff> {
  const whole = yield* diffAgainst(database, choice.against, optionsOf(choice));
  return withoutHidden(whole, choice);
}
