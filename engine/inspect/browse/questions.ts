import * as v from "valibot";
import { forRecord } from "../extras.ts";
import { question, slowQuestion } from "../question.ts";
import { classPath, classTree, classTreeSchema, mainClasses } from "./class-tree.ts";
import { encoding, encodingSchema } from "./encoding.ts";
import { fieldRows, fieldRowsSchema } from "./field-rows.ts";
import { hierarchy, hierarchySchema } from "./hierarchy.ts";
import { notMadeInOtherFiles } from "./not-made.ts";
import { patternTree } from "./pattern-tree.ts";
import { notMadeByProblem, problems } from "./problems.ts";
import { recordPage, recordSummary } from "./record-page.ts";
import { findRecord, recordKeySchema } from "./record-ref.ts";
import { resolveName, search } from "./search.ts";
import { valueAt } from "./value-children.ts";

const valuePath = v.object({ record: recordKeySchema, path: v.string() });
const typed = v.object({ text: v.string() });
const rowIndex = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export const browseQuestions = {
  classTree: question(classTreeSchema, classTree),
  classPath: question(v.object({ name: v.string() }), (database, { name }) => classPath(database, name)),
  mainClasses: question(v.object({ count: rowIndex }), (database, { count }) => mainClasses(database, count)),
  hierarchy: slowQuestion(hierarchySchema, function* (database, args) {
    return hierarchy(yield* forRecord(database, args.record), args);
  }),
  recordSummary: question(recordKeySchema, recordSummary),
  recordPage: slowQuestion(recordKeySchema, function* (database, key) {
    return recordPage(key.kind === "class" ? yield* forRecord(database, key) : database, key);
  }),
  fieldRows: question(fieldRowsSchema, fieldRows),
  encoding: question(encodingSchema, encoding),
  patternTree: question(valuePath, (database, { record, path }) => patternTree(database, record, path)),
  printedValue: question(valuePath, ({ model }, { record, path }) =>
    model.print(valueAt(model, findRecord(model, record), path)),
  ),
  search: question(typed, (database, { text }) => search(database, text)),
  resolveName: question(typed, (database, { text }) => resolveName(database, text)),
  problems: question(v.object({ start: rowIndex, end: rowIndex }), (database, { start, end }) =>
    problems(database, start, end),
  ),
  notMadeInOtherFiles: question(v.object({}), notMadeInOtherFiles),
  notMadeByProblem: question(v.object({ row: rowIndex, count: rowIndex }), (database, { row, count }) =>
    notMadeByProblem(database, row, count),
  ),
};
