import type { ValueText } from "../browse/value-text.ts";
import type { Database } from "../database.ts";
import { clipped, columns, section } from "../report/layout.ts";
import { placeText } from "../report/places.ts";
import type { Fact, FactSection } from "./view.ts";

const LONGEST_CELL = 200;

export function sectionLines(database: Database, { title, facts, count = facts.length }: FactSection): string[] {
  return section(`${title} (${count})`, factLines(database, facts));
}

export function sectionJson({ title, facts }: FactSection): object {
  return { title, facts: facts.map(factJson) };
}

/** A def's name, with its label if the name says nothing. */
export function titled({ model }: Database, name: string): string {
  const def = model.findDef(name);
  return [name, def && model.labelOf(def)].filter(Boolean).join(" ");
}

/** A fact about some processors only names them: how it comes about is too long to print for each model. */
export function factLines(database: Database, facts: readonly Fact[]): string[] {
  const rows = facts.map(({ label = "", text, note = [], source }) => [
    clipped(`${label} ${spelled(text)}`.trim(), LONGEST_CELL),
    source?.location ? placeText(database, source.location) : "",
    clipped(spelled(note), Infinity),
  ]);
  return columns(rows).flatMap((line, index) => {
    const { code, cpus, children = [] } = facts[index];
    if (cpus) return [line, `    on ${cpus.join(", ")}`];
    return [line, ...[...(code?.split(/\r?\n/) ?? []), ...factLines(database, children)].map((each) => `    ${each}`)];
  });
}

function factJson({ label, text, note, code, isWarning, source, children, cpus }: Fact): object {
  return {
    label,
    text: spelled(text),
    note: note && spelled(note),
    code,
    isWarning,
    cpus,
    record: source?.record.name,
    field: source?.field,
    file: source?.location?.file,
    line: source?.location?.line,
    children: children?.map(factJson),
  };
}

/** An anonymous def goes by its label, without the place. */
function spelled(text: ValueText): string {
  const pieces = text.map((part) => {
    if (typeof part === "string" || "style" in part) return typeof part === "string" ? part : part.text;
    return (part.anonymous && part.label?.replace(/ at [^<>]+:\d+$/, "")) || part.name;
  });
  return pieces.join("");
}
