// Classes, multiclasses and defs by their names, wherever those stand, and their relatives.
import * as v from "valibot";
import { toDisplay } from "../../../context/bytes.ts";
import type { Position } from "../../../context/sources.ts";
import { search } from "../../../inspect/browse/search.ts";
import type { Database } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { inFirstReading, locateSpan, positionAt, type Cursor } from "../../../inspect/source/files.ts";
import { Multiclass, type TableRecord } from "../../records/record.ts";
import { tableGenOf } from "../open.ts";
import { mentionAt } from "../source/symbols.ts";

const MOST_OTHERS = 20;

export const recordNameSchema = v.object({ kind: v.picklist(["class", "multiclass", "def"]), name: v.string() });
type RecordName = v.InferOutput<typeof recordNameSchema>;

export interface PlacedRecord extends RecordName {
  /** What it derives from. */
  readonly detail: string;
  /** The outermost statement that had a part in making it, and then its own, if that is another. */
  readonly places: readonly SourceLocation[];
}

/** What the word at the cursor names, also in a string, a comment or a statement that failed. */
export function recordAt(
  database: Database,
  cursor: Cursor,
): (PlacedRecord & { location: SourceLocation }) | undefined {
  const position = positionAt(database, cursor);
  if (position === undefined) return undefined;
  const { text, base } = database.context.sources.fileAt(position);
  let [start, end] = [position - base, position - base];
  while (/\w/.test(text.charAt(start - 1))) start--;
  while (/\w/.test(text.charAt(end))) end++;
  const name = text.slice(start, end);
  const mention = mentionAt(database, position);
  const record = (["def", "class", "multiclass"] as const)
    .filter((kind) => (mention?.kind ?? kind) === kind)
    .map((kind) => find(database, { kind, name }))
    .find(Boolean);
  // `def rr` in a multiclass is not the def that is called `rr`.
  if (!record || (mention?.kind === "def" && inFirstReading(database, record.position) !== mention.definition.start))
    return undefined;
  return { ...placed(database, record), location: locateSpan(database, { start: base + start, end: base + end }) };
}

/** Best first. */
export function recordsMatching(database: Database, text: string): PlacedRecord[] {
  const { multiclasses } = tableGenOf(database).context;
  const wanted = text.trim().toLowerCase();
  const found = search(database, text).records.flatMap(({ record, field, score }) =>
    field === undefined ? { record: find(database, record) as TableRecord, score } : [],
  );
  const others = [...multiclasses.values()]
    .filter(({ label }) => wanted !== "" && label.toLowerCase().includes(wanted))
    .map((record) => ({
      record,
      score: record.label === text ? 1 : 0.8 + (0.19 * wanted.length) / record.label.length,
    }));
  const best = <Item extends { score: number }>(items: Item[]): Item[] =>
    items.sort((left, right) => right.score - left.score);
  return best([...found, ...best(others).slice(0, MOST_OTHERS)]).map(({ record }) => placed(database, record));
}

export function parentsOf(database: Database, name: RecordName): PlacedRecord[] {
  const record = find(database, name);
  return record ? directParents(record).map((parent) => placed(database, parent)) : [];
}

/** Classes come before defs. */
export function heirsOf(database: Database, name: RecordName): PlacedRecord[] {
  const { context, model } = tableGenOf(database);
  const record = find(database, name);
  const all = name.kind === "multiclass" ? [...context.multiclasses.values()] : [...model.classes, ...model.defs];
  return all
    .filter((each) => record !== undefined && directParents(each).includes(record))
    .map((heir) => placed(database, heir));
}

function find(database: Database, { kind, name }: RecordName): TableRecord | undefined {
  const { context, model } = tableGenOf(database);
  if (kind === "multiclass") return context.multiclasses.get(name);
  return kind === "class" ? model.findClass(name) : model.findDef(name);
}

function directParents(record: TableRecord): readonly TableRecord[] {
  return record instanceof Multiclass ? record.parents.map(({ target }) => target) : record.lineage.parents;
}

function placed(database: Database, record: TableRecord): PlacedRecord {
  const { model } = tableGenOf(database);
  const isMulticlass = record instanceof Multiclass;
  const origin = isMulticlass ? [record.position] : model.originOf(record);
  return {
    kind: isMulticlass ? "multiclass" : model.isClass(record) ? "class" : "def",
    name: isMulticlass ? toDisplay(record.label) : model.nameOf(record),
    detail: directParents(record)
      .map((parent) => model.nameOf(parent))
      .join(", "),
    places: [...new Set([origin[0], record.position])].map((position) => wordAt(database, position)),
  };
}

/** The name after a `defm`, or the word that starts there. Scanning each file that has a result would take longer. */
function wordAt(database: Database, position: Position): SourceLocation {
  const { text, base } = database.context.sources.fileAt(position);
  const pattern = /(defm[ \t]+(?=\w))?(\w*)/y;
  pattern.lastIndex = position - base;
  const [whole, keyword = ""] = pattern.exec(text) ?? [""];
  return locateSpan(database, { start: position + keyword.length, end: position + whole.length });
}
