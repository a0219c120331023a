import * as v from "valibot";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { sourceModel as irSource } from "../../../engine/metadata/inspect/source-model.ts";
import { loadQuestions, type QuestionName } from "../../../engine/questions.ts";
import { sourceModel as tableGenSource } from "../../../engine/tablegen/inspect/source/model.ts";
import { openMetadata, openTableGen } from "../open.ts";

const questions = await loadQuestions();

/** Loads the first of the files. */
export function open(files: string | Record<string, string | Buffer>, { errors = 0 as number | "any" } = {}) {
  const all = typeof files === "string" ? { "main.td": files } : files;
  const [root] = Object.keys(all);
  const database = (root.endsWith(".ll") ? openMetadata : openTableGen)(root, {
    reader: new MemoryReader(all),
  });
  const { errorCount, all: diagnostics } = database.context.diagnostics;
  if (errors !== "any" && errorCount !== errors) throw new Error(diagnostics.map(({ text }) => text).join("\n"));
  const linesOf = (file: string) => all[file].toString().split(/\r?\n/);
  return {
    database,
    source: root.endsWith(".ll") ? irSource : tableGenSource,
    root,
    linesOf,
    ask(name: QuestionName, args = {}) {
      const question = questions[name];
      return finish(question.answer(database, v.parse(question.schema, args)));
    },
    /** The place of the `^` in a piece of text that the file has without it. */
    at(piece: string, file = root) {
      const lines = linesOf(file);
      const text = piece.replace("^", "");
      const index = lines.findIndex((line) => line.includes(text));
      if (index < 0) throw new Error(`${file} does not have ${text}`);
      return { file, line: index + 1, character: lines[index].indexOf(text) + piece.indexOf("^") };
    },
    /** The location's line, with its span in «». */
    show({ file, line, character, endCharacter }) {
      const text = linesOf(file)[line - 1];
      return `${text.slice(0, character)}«${text.slice(character, endCharacter)}»${text.slice(endCharacter)}`.trim();
    },
  };
}
