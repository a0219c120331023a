import type { Database, Work } from "../database.ts";
import { defList, unite, type DefSet } from "./def-list.ts";
import { matchPattern } from "./pattern.ts";
import type { Operand } from "./syntax.ts";

/** A metadata node's number says nothing, so its label is searched with it. */
export function* matchName(database: Database, operand: Operand): Work<DefSet> {
  if (operand.kind !== "pattern") return namesContaining(database, operand.text.toLowerCase());
  const matches = yield* matchPattern(database, operand, database.index(defList).names);
  if (!database.language.can.namedDefs) unite(matches, yield* matchPattern(database, operand, database.index(labels)));
  return matches;
}

function namesContaining(database: Database, wanted: string): DefSet {
  const { text, ends } = database.index(allNames);
  const matches = new Uint8Array(ends.length);
  if (wanted === "") return matches.fill(1);
  for (let id = 0, at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, ends[id] + 1)) {
    while (ends[id] < at) id++;
    if (at + wanted.length <= ends[id]) matches[id] = 1;
  }
  return matches;
}

/** One text is several times quicker to search than 100,000 strings all over the heap. */
function allNames(database: Database): { text: string; ends: Int32Array } {
  const { names } = database.index(defList);
  const extras = database.language.can.namedDefs ? undefined : database.index(labels);
  const texts = names.map((name, id) => (extras ? `${name} ${extras[id]}` : name).toLowerCase());
  let end = -1;
  return { text: texts.join("\n"), ends: Int32Array.from(texts, (text) => (end += text.length + 1)) };
}

function labels(database: Database): string[] {
  return database.index(defList).defs.map((def) => database.model.labelOf(def) ?? "");
}
