import * as v from "valibot";
import { findRecord, recordKeySchema, type RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { question, slowQuestion } from "../../../inspect/question.ts";
import type { TableRecord } from "../../records/record.ts";
import { closureSection, flattenField, holdersOf } from "./closures/lists.ts";
import { decodeQuestions } from "./decode/questions.ts";
import { searchSpelled } from "./names/search.ts";

const SPELLED_SHOWN = 20;
const HOLDERS_SHOWN = 300;

const find = ({ model }: Database, key: RecordKey): TableRecord => findRecord(model, key) as TableRecord;

export const meaningQuestions = {
  ...decodeQuestions,
  flattened: question(v.object({ record: recordKeySchema, field: v.string() }), (database, { record, field }) =>
    closureSection(database, flattenField(database, find(database, record), field)),
  ),
  flattenedHolders: question(recordKeySchema, (database, key) =>
    holdersOf(database, find(database, key)).map((closure) => closureSection(database, closure, HOLDERS_SHOWN)),
  ),
  searchSpelled: slowQuestion(v.object({ text: v.string() }), (database, { text }) =>
    searchSpelled(database, text, SPELLED_SHOWN),
  ),
};
