import type { Database } from "../../../inspect/database.ts";
import type { ExplainChoice } from "../../../inspect/language.ts";
import { recordTimeline } from "../explain/timeline.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { fieldText } from "./field-text.ts";
import { explanationJson, lineOf } from "./json.ts";
import { recordText, timelineText } from "./record-text.ts";
import { parseSubject } from "../../../inspect/browse/subject.ts";

/** The two forms of what `tdscope explain` says of `RECORD[.FIELD]`. Each is made on demand. */
export function explainOperand(
  database: Database,
  operand: string,
  choice: ExplainChoice = {},
): { text(): string; json(): object } {
  const subject = parseSubject(database.model, operand);
  const { record, field } = subject;
  if (field === undefined && choice.step !== undefined) {
    throw new QuestionError(`steps belong to a field: name one, as in '${operand}.FIELD'`);
  }
  return {
    text() {
      if (choice.timeline) return timelineText(database, record);
      return field === undefined ? recordText(database, record, choice) : fieldText(database, record, field, choice);
    },
    json() {
      const json = explanationJson(database, subject, choice);
      if (!choice.timeline) return json;
      const { events, finalPass } = recordTimeline(database, record);
      const timeline = events.map(({ kind, title, why, location }) => ({ kind, ...lineOf(location), title, why }));
      return { ...json, timeline, finalPass };
    },
  };
}
