import * as v from "valibot";
import { recordKeySchema } from "../../../inspect/browse/record-ref.ts";
import { question, slowQuestion } from "../../../inspect/question.ts";
import { fieldInputs } from "./inputs.ts";
import { letDefs, letOutcomes, letSummaries, neverWinningLets } from "./lets.ts";
import { recordOrigin } from "./origin.ts";
import { stepRows, stepRowsSchema } from "./step-rows.ts";
import { recordSnapshot, recordTimeline } from "./timeline.ts";
import { writePage, writePageSchema } from "./write-page.ts";
import { fieldWrites, overrideCounts } from "./writes.ts";

const index = v.pipe(v.number(), v.integer(), v.minValue(0));
const ofRecord = { record: recordKeySchema };
const ofField = { ...ofRecord, field: v.string() };
const page = { start: index, count: index };

export const explainQuestions = {
  fieldWrites: question(v.object({ ...ofField, winners: v.optional(v.boolean()) }), (database, args) =>
    fieldWrites(database, args.record, args.field, args.winners),
  ),
  writePage: question(writePageSchema, writePage),
  fieldInputs: question(v.object(ofField), (database, { record, field }) => fieldInputs(database, record, field)),
  overrideCounts: question(v.object(ofRecord), (database, { record }) => overrideCounts(database, record)),
  stepRows: question(stepRowsSchema, stepRows),
  recordOrigin: question(v.object(ofRecord), (database, { record }) => recordOrigin(database, record)),
  recordTimeline: question(v.object(ofRecord), (database, { record }) => recordTimeline(database, record)),
  recordSnapshot: question(v.object({ ...ofRecord, event: index }), (database, { record, event }) =>
    recordSnapshot(database, record, event),
  ),

  letSummaries: slowQuestion(v.object({}), (database) => letSummaries(database)),
  neverWinningLets: slowQuestion(v.object({}), (database) => database.slowIndex(neverWinningLets)),
  letOutcomes: slowQuestion(v.object({ id: index }), (database, { id }) => letOutcomes(database, id)),
  letDefs: slowQuestion(
    v.object({ id: index, outcome: v.picklist(["wins", "loses"]), ...page }),
    (database, { id, outcome, start, count }) => letDefs(database, id, outcome, start, count),
  ),
};
