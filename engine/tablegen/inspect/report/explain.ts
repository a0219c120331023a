import type { Database } from "../../../inspect/database.ts";
import type { ExplainChoice } from "../../../inspect/language.ts";
import { recordTimeline } from "../explain/timeline.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { fieldText } from "./field-text.ts";
import { explanationJson, lineOf } from "./json.ts";
import { explainPart } from "./part.ts";
import { recordText, timelineText } from "./record-text.ts";
import { chosenLets, letLines, nearMissText } from "./why-not.ts";
import { page } from "../../../inspect/report/layout.ts";
import { parseSubject, type Subject } from "../../../inspect/browse/subject.ts";

/** The two forms of what `tdscope explain` says of `RECORD[.FIELD]`. Each is made on demand. */
export function explainOperand(
  database: Database,
  operand: string,
  choice: ExplainChoice = {},
): { text(): string; json(): object } {
  const subject = subjectOf(database, operand);
  const { record, field } = subject;
  if (field === undefined && choice.step !== undefined) {
    throw new QuestionError(`steps belong to a field: name one, as in '${operand}.FIELD'`);
  }
  if (field === undefined && choice.whyNot) {
    throw new QuestionError(`--why-not is about a field: name one, as in '${operand}.FIELD'`);
  }
  if (choice.part !== undefined) {
    if (field === undefined) throw new QuestionError(`--part is about a field: name one, as in '${operand}.FIELD'`);
    return explainPart(database, record, field, choice.part, choice.all);
  }
  return {
    text() {
      if (choice.letAt !== undefined) return page([operand, ...letLines(database, record, field, choice)]);
      if (choice.timeline) return timelineText(database, record);
      return field === undefined ? recordText(database, record, choice) : fieldText(database, record, field, choice);
    },
    json() {
      const lets = chosenLets(database, record, field, choice)?.map(({ fate, location, text, reason, neighbour }) => ({
        fate,
        ...lineOf(location),
        text,
        reason,
        ...(neighbour && { neighbour: neighbour.name }),
      }));
      const json = { ...explanationJson(database, subject, choice), ...(lets && { lets }) };
      if (!choice.timeline) return json;
      const { events, finalPass } = recordTimeline(database, record);
      const timeline = events.map(({ kind, title, why, location }) => ({ kind, ...lineOf(location), title, why }));
      return { ...json, timeline, finalPass };
    },
  };
}

function subjectOf(database: Database, operand: string): Subject {
  try {
    return parseSubject(database.model, operand);
  } catch (error) {
    const name = operand.replace(/\.\w*$/, "");
    if (error instanceof QuestionError && !database.model.findClass(name))
      error.report = () => nearMissText(database, name);
    throw error;
  }
}
