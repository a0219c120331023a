import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { explainQuestions } from "../../../engine/inspect/explain/questions.ts";
import { openTableGen } from "../../../engine/inspect/tablegen/open.ts";

export function open(text, others = {}) {
  return openTableGen("main.td", { reader: new MemoryReader({ "main.td": text, ...others }) });
}

export function ask(database, name, args) {
  return finish(explainQuestions[name].answer(database, args));
}

export const def = (name) => ({ kind: "def", name });

export const plain = (segments) => segments.map(({ text }) => text).join("");

/** With the rewritten part in «». */
export const marked = (segments) =>
  segments.map(({ text, role }) => (role === "changed" ? `«${text}»` : text)).join("");

export function stepsOf(database, record, field, path = []) {
  return ask(database, "fieldSteps", { record, field, path, start: 0, count: Infinity, whole: true }).steps;
}

/** The source text under a location. */
export function textAt(database, { file, line, character, endLine, endCharacter }) {
  const source = database.context.sources.files.find(({ path }) => path === file);
  const lines = Array.from({ length: endLine - line + 1 }, (_, index) =>
    Buffer.from(source.lineText(line + index), "latin1").toString(),
  );
  lines.push(lines.pop().slice(0, endCharacter));
  return lines.join("\n").slice(character);
}
