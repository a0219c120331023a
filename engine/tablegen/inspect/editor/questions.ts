import * as v from "valibot";
import { question, slowQuestion } from "../../../inspect/question.ts";
import { cursorSchema, lineSchema } from "../../../inspect/source/files.ts";
import { argumentHints, signatureAt } from "./arguments.ts";
import { completeAt } from "./complete.ts";
import { typingSchema } from "./draft.ts";
import { quickFixes } from "./fixes.ts";
import { letsInFile, madeInFile } from "./lenses.ts";
import { folds, includeLinks, outline } from "./outline.ts";
import { heirsOf, parentsOf, recordAt, recordNameSchema, recordsMatching } from "./records.ts";
import { valuesAt } from "./values.ts";

const wholeFile = v.object({ file: v.string() });
const someLines = v.object({ file: v.string(), line: lineSchema, endLine: lineSchema });

/** Those of the capability `editing`. */
export const editorQuestions = {
  outline: question(wholeFile, (database, { file }) => outline(database, file)),
  folds: question(wholeFile, (database, { file }) => folds(database, file)),
  includeLinks: question(wholeFile, (database, { file }) => includeLinks(database, file)),
  madeInFile: slowQuestion(wholeFile, (database, { file }) => madeInFile(database, file)),
  letsInFile: slowQuestion(wholeFile, (database, { file }) => letsInFile(database, file)),
  argumentHints: question(someLines, argumentHints),
  quickFixes: question(someLines, quickFixes),
  completeAt: question(typingSchema, completeAt),
  signatureAt: question(typingSchema, signatureAt),
  valuesAt: slowQuestion(cursorSchema, valuesAt),
  recordAt: question(cursorSchema, recordAt),
  recordsMatching: question(v.object({ text: v.string() }), (database, { text }) => recordsMatching(database, text)),
  parentRecords: question(recordNameSchema, parentsOf),
  heirRecords: question(recordNameSchema, heirsOf),
};
