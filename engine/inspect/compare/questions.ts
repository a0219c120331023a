import * as v from "valibot";
import { recordKeySchema } from "../browse/record-ref.ts";
import type { Database, Work } from "../database.ts";
import { question, QuestionError, slowQuestion } from "../question.ts";
import { pageEntries } from "../table/paging.ts";
import { BASELINES, diffAgainst } from "./baselines.ts";
import { changedFields, changePage } from "./change-list.ts";
import { describeChange } from "./describe.ts";
import { NOT_MADE, STATUSES, withoutHidden, type Diff } from "./diff.ts";
import { recordsToCompare, sideBySide } from "./side-by-side.ts";

const diffSchema = v.object({
  against: v.picklist(BASELINES),
  valuesOnly: v.optional(v.boolean(), false),
  hideAnonymous: v.optional(v.boolean(), false),
  hideForeign: v.optional(v.boolean(), false),
});

const filterSchema = v.object({
  text: v.optional(v.string(), ""),
  status: v.optional(v.picklist([...STATUSES, NOT_MADE])),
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

  changeDetails: slowQuestion(v.object({ diff: diffSchema, id: v.number() }), function* (database, args) {
    const diff = yield* diffOf(database, args.diff);
    const change = diff.changes[args.id];
    if (!change) throw new QuestionError("that change is no longer in the list");
    return describeChange(diff, change, "readable");
  }),
};

function* diffOf(database: Database, choice: v.InferOutput<typeof diffSchema>): Work<Diff> {
  const { against, valuesOnly } = choice;
  const whole = yield* diffAgainst(database, against, { valuesOnly, ignoredFields: [] });
  return withoutHidden(whole, choice);
}
