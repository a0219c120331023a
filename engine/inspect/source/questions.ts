import * as v from "valibot";
import { question, slowQuestion } from "../question.ts";
import { pageEntries } from "../table/paging.ts";
import { cursorSchema, lineSchema, sourceText } from "./files.ts";
import { highlight } from "../../tablegen/inspect/source/highlight.ts";
import { includeTree } from "./include-tree.ts";
import { letScope } from "../../tablegen/inspect/source/let-scopes.ts";
import { madeDefs, madeDefsSchema } from "../../tablegen/inspect/source/made.ts";
import { nameInfo, nameInfoSchema } from "../../tablegen/inspect/source/name-info.ts";
import { prepareNotes, sourceNotes } from "../../tablegen/inspect/source/notes.ts";
import { referencePage } from "./reference-page.ts";
import { symbolKeySchema, symbolNames, symbolPage } from "../../tablegen/inspect/source/symbol-page.ts";

const someLines = v.object({ file: v.string(), line: v.optional(lineSchema, 1), count: pageEntries.count });

export const sourceQuestions = {
  sourceText: question(v.object({ file: v.string() }), (database, { file }) => sourceText(database, file)),
  sourceColours: question(someLines, (database, { file, line, count }) => highlight(database, file, line, count)),
  sourceNotes: slowQuestion(someLines, (database, { file, line, count }) => sourceNotes(database, file, line, count)),
  prepareNotes: slowQuestion(v.object({}), prepareNotes),
  includeTree: question(v.object({}), includeTree),
  nameInfo: question(nameInfoSchema, nameInfo),
  referencePage: question(
    v.object({ at: cursorSchema, filter: v.optional(v.string(), ""), ...pageEntries }),
    referencePage,
  ),
  madeDefs: slowQuestion(madeDefsSchema, madeDefs),
  letScopes: question(
    v.object({ ids: v.array(v.pipe(v.number(), v.safeInteger(), v.minValue(0))) }),
    (database, { ids }) => ids.map((id) => letScope(database, id)),
  ),
  symbolNames: question(v.object({}), symbolNames),
  symbolPage: slowQuestion(symbolKeySchema, symbolPage),
};
