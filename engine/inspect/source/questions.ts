import * as v from "valibot";
import { recordKeySchema } from "../browse/record-ref.ts";
import type { Database } from "../database.ts";
import { question, slowQuestion } from "../question.ts";
import { pageEntries } from "../table/paging.ts";
import { cursorSchema, lineSchema, sourceText } from "./files.ts";
import { includeTree } from "./include-tree.ts";
import { lineTarget } from "./line-target.ts";
import { highlight, problemNotes, sourceNotes } from "./lines.ts";
import type { SourceModel } from "./model.ts";
import { nameInfo, referencesAt } from "./names.ts";
import { referencePage } from "./reference-page.ts";

const someLines = v.object({ file: v.string(), line: v.optional(lineSchema, 1), count: pageEntries.count });

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The questions' types are inferred.
export function sourceQuestions(modelOf: (database: Database) => SourceModel) {
  return {
    sourceText: question(v.object({ file: v.string() }), (database, { file }) => sourceText(database, file)),
    sourceColours: question(someLines, (database, lines) => highlight(modelOf(database), database, lines)),
    sourceNotes: slowQuestion(someLines, (database, lines) => sourceNotes(modelOf(database), database, lines)),
    /** Those of the notes that need no pass over the defs. */
    sourceProblems: question(someLines, (database, { file, line, count }) =>
      problemNotes(database, file).filter(({ location }) => location.line >= line && location.line < line + count),
    ),
    prepareNotes: slowQuestion(v.object({}), function* (database) {
      yield* modelOf(database).prepareNotes?.(database) ?? [];
    }),
    lineTarget: slowQuestion(v.object({ file: v.string(), line: lineSchema, withMade: v.boolean() }), (database, at) =>
      lineTarget(modelOf(database), database, at),
    ),
    includeTree: question(v.object({}), includeTree),
    nameInfo: question(v.object({ at: cursorSchema, record: v.optional(recordKeySchema) }), (database, args) =>
      nameInfo(modelOf(database), database, args.at, args.record),
    ),
    references: question(cursorSchema, (database, at) => referencesAt(modelOf(database), database, at)),
    referencePage: question(
      v.object({ at: cursorSchema, filter: v.optional(v.string(), ""), ...pageEntries }),
      (database, args) => referencePage(modelOf(database), database, args),
    ),
  };
}
