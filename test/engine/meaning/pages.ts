import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import type { Database } from "../../../engine/inspect/database.ts";
import type { FactSection } from "../../../engine/inspect/views/view.ts";
import { ask } from "../table/databases.ts";

/** By title, each fact as `label text (note)`. */
export function texts(sections: readonly FactSection[]) {
  const entries = sections.map(({ title, facts }) => [
    title,
    facts.map(({ label, text, note }) =>
      [label, plainText(text), note && `(${plainText(note)})`].filter(Boolean).join(" "),
    ),
  ]);
  return Object.fromEntries(entries) as Record<string, string[]>;
}

export const pageOf = (database: Database, name: string) => ask(database, "meaning", { kind: "def", name });
