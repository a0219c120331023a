import { didYouMean } from "../../context/near-names.ts";
import type { Database, Work } from "../database.ts";
import type { FieldDeclaration, RecordModel } from "../model.ts";
import { Recent } from "./caches.ts";
import { defList } from "./def-list.ts";
import { inSteps } from "./steps.ts";
import { fieldsOfPath, QueryError, type Path } from "./syntax.ts";

/** What a path leads to from one def: one value, or any number if the way leads through a list. */
export interface Reached {
  readonly values: readonly object[];
  readonly isList: boolean;
}

/** A path's values for all defs. Defs that hold the same value share an entry, so each entry is looked at once. */
export interface PathValues {
  readonly entries: readonly Reached[];
  /** For each def id, an index in `entries`, or -1 if the path leads nowhere. */
  readonly entryOf: Int32Array;
}

export type Layout = readonly FieldDeclaration<object>[];

export function fieldValue(model: RecordModel, record: object, field: string): object | undefined {
  const slot = model.slotOf(record, field);
  return slot < 0 ? undefined : model.valuesOf(record)[slot];
}

/** Goes on from a field's value through the remaining fields of a path. */
export function follow(model: RecordModel, value: object, fields: readonly string[]): Reached | undefined {
  let values = [value];
  let isList = false;
  for (const field of fields) {
    isList ||= values.some((item) => model.shapeOf(item).kind === "list");
    const records = values.flatMap((item) => listedRecords(model, item));
    values = records.flatMap((record) => fieldValue(model, record, field) ?? []);
    // Without this, a path through lists that lead back to each other would grow with every dot.
    if (values.length > 4_096) values = [...new Set(values)];
  }
  return values.length === 0 ? undefined : { values, isList };
}

export function pathValues(database: Database, path: string): Work<PathValues> {
  return database.index(recentPaths).get(path, function* () {
    const { model } = database;
    const { defs } = database.index(defList);
    const [first, ...rest] = fieldsOfPath(path);
    const entries: Reached[] = [];
    const entryOf = new Int32Array(defs.length).fill(-1);
    const known = new Map<object, number>();
    yield* inSteps(defs.length, 16_384, (id) => {
      const value = fieldValue(model, defs[id], first);
      if (!value) return;
      let entry = known.get(value);
      if (entry === undefined) {
        const reached = follow(model, value, rest);
        known.set(value, (entry = reached ? entries.push(reached) - 1 : -1));
      }
      entryOf[id] = entry;
    });
    return { entries, entryOf };
  });
}

/** Every layout of the records that a path leads to, with how many of them have it. */
export function* layoutsAt(database: Database, path: string): Work<Map<Layout, number>> {
  const { model } = database;
  const { entries } = yield* pathValues(database, path);
  const records = entries.flatMap((entry) => entry.values.flatMap((value) => listedRecords(model, value)));
  return countLayouts(model, new Set(records));
}

export function defLayouts({ model }: Database): Map<Layout, number> {
  return countLayouts(model, model.defs);
}

export function countLayouts(model: RecordModel, records: Iterable<object>): Map<Layout, number> {
  const counts = new Map<Layout, number>();
  for (const record of records) {
    const layout = model.fieldsOf(record);
    counts.set(layout, (counts.get(layout) ?? 0) + 1);
  }
  return counts;
}

/** Throws a `QueryError` at the first name of the path that no record has there. */
export function* checkPath(database: Database, path: Path): Work<void> {
  let walked = path.text.startsWith(".") ? "." : "";
  for (const [depth, field] of fieldsOfPath(path.text).entries()) {
    const owner = walked.slice(0, -1);
    const names = depth === 0 ? database.index(defFieldNames) : fieldNames(yield* layoutsAt(database, owner));
    if (!names.has(field)) {
      const start = path.start + walked.length;
      const range = field === "" ? { start: start - 1, end: start } : { start, end: start + field.length };
      if (field === "") throw new QueryError("syntax", "expected a field's name after '.'", range);
      const subject = depth === 0 ? "no def has" : `'${owner}' leads to no record with`;
      throw new QueryError("unknown-name", `${subject} a field named '${field}'${didYouMean(field, names)}`, range);
    }
    walked += `${field}.`;
  }
}

function defFieldNames(database: Database): Set<string> {
  return fieldNames(database.index(defLayouts));
}

function fieldNames(layouts: ReadonlyMap<Layout, number>): Set<string> {
  const names = new Set<string>();
  for (const layout of layouts.keys()) for (const field of layout) names.add(field.name);
  return names;
}

function listedRecords(model: RecordModel, value: object): object[] {
  const shape = model.shapeOf(value);
  if (shape.kind === "list") return shape.items.flatMap((item) => listedRecords(model, item));
  return shape.kind === "record" ? [shape.record] : [];
}

function recentPaths(): Recent<PathValues> {
  return new Recent(48);
}
