import fuzzysort from "fuzzysort";
import type { Database } from "../database.ts";
import { pathsOf } from "../file-paths.ts";
import { parseSubject, type Subject } from "./subject.ts";
import { baseName, filterWords } from "../text.ts";
import { parentClasses } from "./parent-classes.ts";
import { recordRef, type RecordKey, type RecordRef } from "./record-ref.ts";

/** Scoring is the slow part, so only this many of the shortest names that match get it. */
const SCORED = 1_500;
const LIMITS = { class: 6, def: 30, file: 6, field: 30 };

export interface SearchResults {
  readonly records: readonly (Match & { record: RecordRef; field?: string; parent: string | undefined })[];
  readonly files: readonly (Match & { file: string; line: number })[];
  /** What the text would have named, but for an error. */
  readonly notMade?: RecordKey;
}

export interface Match {
  readonly text: string;
  /** The characters of `text` that matched. */
  readonly indexes: readonly number[];
  /** From 0 to 1. */
  readonly score: number;
}

interface Candidate<Item> {
  readonly item: Item;
  readonly text: string;
  readonly lower: string;
}

/** Fuzzy matches among records and files, best first. Also takes `Record.Field` and `File.td:12`. */
export function search(database: Database, typed: string): SearchResults {
  const { model } = database;
  const index = database.index(searchIndex);
  const text = typed.trim();
  const found = ({ item, ...match }: Match & { item: object }): SearchResults["records"][number] => {
    const parent = parentClasses(database, item).at(0);
    return { ...match, record: recordRef(model, item), parent: parent && model.nameOf(parent) };
  };
  const records = [...best(text, index.classes, LIMITS.class), ...best(text, index.defs, LIMITS.def)]
    .sort((left, right) => right.score - left.score)
    .map(found);

  // The name may be in no list, as that of a metadata node which was merged into another.
  const exact = model.findDef(text);
  if (exact && records[0]?.text !== text) {
    const listed = records.findIndex(({ record }) => record.kind === "def" && record.name === text);
    const match = listed >= 0 ? records.splice(listed, 1)[0] : found({ item: exact, text, indexes: [], score: 1 });
    records.unshift({ ...match, score: 1, record: { ...match.record, name: text } });
  }

  const [, ownerName, fieldText] = /^(.+)\.(\w*)$/.exec(text) ?? [];
  const owner = ownerName && (model.findDef(ownerName) ?? model.findClass(ownerName));
  if (owner) {
    const names = model.fieldsOf(owner).map(({ name }) => candidate(name, `${ownerName}.${name}`));
    const fields = best(`${ownerName}.${fieldText}`, names, LIMITS.field);
    records.unshift(...fields.map(({ item, ...match }) => ({ ...found({ ...match, item: owner }), field: item })));
  }

  const [, fileText = text, line = "1"] = /^(.+?):(\d*)(?::\d*)?$/.exec(text) ?? [];
  const files = best(baseName(fileText), index.files, LIMITS.file);
  const lost = (["def", "class"] as const).find((kind) => model.failures?.absenceOf(kind, text)?.isCertain);
  const notMade = lost && !exact && !model.findClass(text) ? { notMade: { kind: lost, name: text } } : {};
  return {
    records,
    ...notMade,
    files: files.map(({ item, ...match }) => ({ ...match, file: item, line: Number(line) || 1 })),
  };
}

/** Reads `--record` as `tdscope explain` reads its operands, but a merged node keeps its number, and so its story. */
export function resolveName({ model }: Database, text: string): Subject {
  const { record, field } = parseSubject(model, text);
  const typed = field === undefined ? text : text.slice(0, -field.length - 1);
  return { record: record.kind === "def" ? { ...record, name: typed } : record, field };
}

function searchIndex(database: Database): {
  classes: Candidate<object>[];
  defs: Candidate<object>[];
  files: Candidate<string>[];
} {
  const { model, language } = database;
  // Where a name is only a number, a record is found by its label too.
  const textOf = (record: object): string => {
    const label = language.can.namedDefs || model.extras?.has(record) ? undefined : model.labelOf(record);
    return label === undefined ? model.nameOf(record) : `${model.nameOf(record)} ${label}`;
  };
  const shortestFirst = <Item>(candidates: Candidate<Item>[]): Candidate<Item>[] =>
    candidates.sort((left, right) => left.text.length - right.text.length);
  return {
    classes: shortestFirst(
      [...model.classes, ...(model.extras?.classes ?? [])].map((record) => candidate(record, model.nameOf(record))),
    ),
    defs: shortestFirst(
      model.defs.concat(model.extras?.named ?? []).map((record) => candidate(record, textOf(record))),
    ),
    files: shortestFirst(pathsOf(database).map((path) => candidate(path, baseName(path)))),
  };
}

function candidate<Item>(item: Item, text: string): Candidate<Item> {
  return { item, text, lower: text.toLowerCase() };
}

function best<Item>(text: string, candidates: readonly Candidate<Item>[], limit: number): (Match & { item: Item })[] {
  const words = filterWords(text);
  if (text === "") return [];
  const whole: Candidate<Item>[] = [];
  const scattered: Candidate<Item>[] = [];
  for (const entry of candidates) {
    if (!words.every((word) => hasInOrder(entry.lower, word))) continue;
    if (words.every((word) => entry.lower.includes(word))) whole.push(entry);
    else if (scattered.length < SCORED) scattered.push(entry);
    if (whole.length === SCORED) break;
  }
  const results = fuzzysort.go(text, [...whole, ...scattered].slice(0, SCORED), {
    key: "text",
    limit: SCORED,
    threshold: 0,
  });
  const matches = results.map(({ obj, indexes, score }) => ({
    item: obj.item,
    text: obj.text,
    indexes: [...indexes],
    score: rank(text, obj, score),
  }));
  // The library keeps what it has seen, which would outlive the database.
  fuzzysort.cleanup();
  return matches.sort((left, right) => right.score - left.score).slice(0, limit);
}

/**
 * The name itself, then names that start with the text, then those that hold it. The library's score alone goes by
 * where words start, which it cannot see in `DIV16rr`.
 */
function rank(text: string, { text: name, lower }: Candidate<unknown>, score: number): number {
  // Names often differ only in case, as `add` and `ADD` do.
  if (name === text) return 1;
  const at = lower.indexOf(text.toLowerCase());
  if (at < 0) return 0.8 * score;
  const share = text.length / name.length;
  return at === 0 ? 0.9 + 0.09 * share : 0.8 + 0.05 * (share + score);
}

function hasInOrder(text: string, letters: string): boolean {
  let at = -1;
  for (let index = 0; index < letters.length; index++) {
    at = text.indexOf(letters[index], at + 1);
    if (at < 0) return false;
  }
  return true;
}
