import * as v from "valibot";
import { recordKeySchema } from "../browse/record-ref.ts";
import { question, slowQuestion } from "../question.ts";
import type { Origin, Snapshot, StepPage, Timeline, WriteEntry } from "./answers.ts";
import { explainerOf } from "./explainer.ts";
import { letDefs, letOutcomes, letSummaries, neverWinningLets } from "./lets.ts";
import { originOf } from "./origin.ts";
import { snapshotOf, timelineOf } from "./timeline.ts";
import { overrideCountsOf, writesOf } from "./writes.ts";

const index = v.pipe(v.number(), v.integer(), v.minValue(0));
const ofRecord = { record: recordKeySchema };
const ofField = { ...ofRecord, field: v.string() };
const page = { start: index, count: index };

export const explainQuestions = {
  fieldWrites: question(v.object(ofField), (database, args): WriteEntry[] => {
    const explainer = explainerOf(database);
    const record = explainer.record(args.record);
    return writesOf(explainer, record, explainer.field(record, args.field));
  }),

  overrideCounts: question(v.object(ofRecord), (database, args) =>
    overrideCountsOf(explainerOf(database).record(args.record)),
  ),

  /** `path` is empty for the field's own steps, and otherwise leads down to the step to open. */
  fieldSteps: question(
    v.object({ ...ofField, ...page, path: v.array(index), whole: v.optional(v.boolean(), false) }),
    (database, args): StepPage => {
      const explainer = explainerOf(database);
      const record = explainer.record(args.record);
      const field = explainer.field(record, args.field);
      return explainer.withStory(record, () => {
        const nodes = explainer.stepsAt(record, field, args.path);
        return {
          total: nodes.length,
          steps: nodes.slice(args.start, args.start + args.count).map((node) => explainer.present(node, args.whole)),
        };
      });
    },
  ),

  recordOrigin: question(v.object(ofRecord), (database, args): Origin => {
    const explainer = explainerOf(database);
    return originOf(explainer, explainer.record(args.record));
  }),

  recordTimeline: question(v.object(ofRecord), (database, args): Timeline => {
    const explainer = explainerOf(database);
    return explainer.withStory(explainer.record(args.record), (story) => timelineOf(explainer, story));
  }),

  recordSnapshot: question(v.object({ ...ofRecord, event: index }), (database, args): Snapshot => {
    const explainer = explainerOf(database);
    return explainer.withStory(explainer.record(args.record), (story) => snapshotOf(explainer, story, args.event));
  }),

  letSummaries: slowQuestion(v.object({ file: v.optional(v.string()) }), (database, { file }) =>
    letSummaries(database, file),
  ),
  neverWinningLets: slowQuestion(v.object({}), (database) => database.slowIndex(neverWinningLets)),
  letOutcomes: slowQuestion(v.object({ id: index }), (database, { id }) => letOutcomes(database, id)),
  letDefs: slowQuestion(
    v.object({ id: index, outcome: v.picklist(["wins", "loses"]), ...page }),
    (database, { id, outcome, start, count }) => letDefs(database, id, outcome, start, count),
  ),
};
