import * as v from "valibot";
import { recordKeySchema } from "../../../inspect/browse/record-ref.ts";
import { question, slowQuestion } from "../../../inspect/question.ts";
import { isLeftAlone, letInRecord, missedLets } from "./missed-lets.ts";
import { nearMisses } from "./missing-name.ts";

export const whyNotQuestions = {
  /** Unless the user has asked, only for a field that has its default. */
  missedLets: question(
    v.object({ record: recordKeySchema, field: v.string(), isAsked: v.boolean() }),
    (database, { record, field, isAsked }) =>
      isAsked || isLeftAlone(database, record, field) ? missedLets(database, record, field) : [],
  ),
  letInRecord: question(
    v.object({ record: recordKeySchema, id: v.pipe(v.number(), v.integer(), v.minValue(0)) }),
    (database, { record, id }) => letInRecord(database, record, id),
  ),
  nearMisses: slowQuestion(v.object({ name: v.string() }), (database, { name }) => nearMisses(database, name)),
};
