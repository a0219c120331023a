import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { explainerOf } from "../../../engine/tablegen/inspect/explain/explainer.ts";
import { explainQuestions } from "../../../engine/tablegen/inspect/explain/questions.ts";
import { openTableGen } from "../open.ts";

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

/** `path` is empty for the field's own steps, and otherwise leads down to the step to open. */
export function stepsOf(database, record, field, path = [], spelling = "exact") {
  const explainer = explainerOf(database);
  return explainer.withSteps(record, field, (own) =>
    explainer.stepsAt(own, path).map((node) => explainer.present(node, spelling)),
  );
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
