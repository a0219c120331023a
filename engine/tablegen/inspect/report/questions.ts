import * as v from "valibot";
import { recordKeySchema } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { slowQuestion } from "../../../inspect/question.ts";
import { fieldText } from "./field-text.ts";
import { placeText } from "../../../inspect/report/places.ts";
import { letsText, letText, listLets } from "./lets.ts";
import { originText, timelineText } from "./record-text.ts";

const DEFS_COPIED = 50;

const reportSchema = v.variant("of", [
  v.object({ of: v.picklist(["origin", "timeline"]), record: recordKeySchema }),
  v.object({ of: v.literal("field"), record: recordKeySchema, field: v.string() }),
  v.object({ of: v.literal("let"), id: v.number() }),
  v.object({ of: v.literal("lets"), neverWins: v.boolean(), ids: v.array(v.number()) }),
]);

function* reportText(database: Database, report: v.InferOutput<typeof reportSchema>): Work<string> {
  switch (report.of) {
    case "origin":
      return originText(database, report.record);
    case "timeline":
      return timelineText(database, report.record);
    case "field":
      return fieldText(database, report.record, report.field, {});
    case "let":
      return yield* letText(database, report.id, DEFS_COPIED);
    case "lets": {
      const lets = new Map((yield* listLets(database, report.neverWins)).map((summary) => [summary.id, summary]));
      const listed = report.ids.flatMap((id) => lets.get(id) ?? []);
      return letsText(listed, (location) => placeText(database, location));
    }
  }
}

export const reportQuestions = { reportText: slowQuestion(reportSchema, reportText) };
