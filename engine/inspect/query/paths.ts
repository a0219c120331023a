import { memoize } from "../../context/memoize.ts";
import type { Database, Work } from "../database.ts";
import type { FieldDeclaration, RecordModel } from "../model.ts";
import { Recent } from "./caches.ts";
import { computedFollower } from "./computed-fields.ts";
import { defList } from "./def-list.ts";
import { references, shapeOf, slicer } from "./made-values.ts";
import { isComputed, routeOf, type Route } from "./path-syntax.ts";
import { inSteps } from "./steps.ts";
import { QueryTooCostly } from "./syntax.ts";

/** What a path leads to from one def: one value, or any number if the way leads through a list or a starred step. */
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

/** A starred step along one chain of n defs leads to n²/2 values. */
const MOST_VALUES = 20_000_000;

export function fieldValue(model: RecordModel, record: object, field: string): object | undefined {
  const slot = model.slotOf(record, field);
  return slot < 0 ? undefined : model.valuesOf(record)[slot];
}

/** Follows a path from any def. Defs that start with the same value get the identical result. */
export function follower(database: Database, path: string): (def: object) => Reached | undefined {
  if (isComputed(path)) return computedFollower(database, path);
  const route = routeOf(path);
  if (!route) return () => undefined;
  const [first, ...rest] = route.steps;
  if (first.repeats) return (def) => follow(database, database.index(references)(def), route);
  const remaining = { ...route, steps: rest };
  const followFrom = memoize((start: object) => follow(database, start, remaining) ?? null);
  return (def) => {
    const start = fieldValue(database.model, def, first.field);
    return (start && followFrom(start)) ?? undefined;
  };
}

function follow(database: Database, start: object, { steps, slice }: Route): Reached | undefined {
  const { model } = database;
  let values = [start];
  let isList = false;
  for (const { field, repeats } of steps) {
    isList ||= repeats || values.some((value) => shapeOf(model, value).kind === "list");
    if (repeats) values = closure(model, values, field);
    else values = recordsIn(model, values).flatMap((record) => fieldValue(model, record, field) ?? []);
    // Without this, a path through lists that lead back to each other would grow with every dot.
    if (values.length > 4_096) values = [...new Set(values)];
  }
  if (slice) values = values.flatMap((value) => database.index(slicer)(value, slice.bits) ?? []);
  return values.length === 0 ? undefined : { values, isList };
}

/** The items of the values, and of all that the field leads to from there: each once, the nearest first. */
function closure(model: RecordModel, values: readonly object[], field: string): object[] {
  const reached = new Map<object, object>();
  const add = (value: object): void => {
    const shape = shapeOf(model, value);
    if (shape.kind === "list") return shape.items.forEach(add);
    const key = shape.kind === "record" ? shape.record : value;
    if (shape.kind !== "unset" && !reached.has(key)) reached.set(key, value);
  };
  values.forEach(add);
  // A map's iterator also reaches what is added on the way.
  for (const [key, value] of reached) {
    const next = key === value ? undefined : fieldValue(model, key, field);
    if (next) add(next);
  }
  return [...reached.values()];
}

export function pathValues(database: Database, path: string): Work<PathValues> {
  return database.index(recentPaths).get(path, function* () {
    const { defs } = database.index(defList);
    const reach = follower(database, path);
    const entries: Reached[] = [];
    const entryOf = new Int32Array(defs.length).fill(-1);
    const known = new Map<Reached, number>();
    let size = 0;
    yield* inSteps(defs.length, /[*@]/.test(path) ? 1_024 : 16_384, (id) => {
      const reached = reach(defs[id]);
      if (!reached) return;
      let entry = known.get(reached);
      if (entry === undefined) {
        known.set(reached, (entry = entries.push(reached) - 1));
        if ((size += reached.values.length) > MOST_VALUES) {
          const message = `'${path}' leads to over ${MOST_VALUES / 1e6} million values`;
          throw new QueryTooCostly("unknown-name", message, { start: 0, end: path.length });
        }
      }
      entryOf[id] = entry;
    });
    return { entries, entryOf };
  });
}

/** Every layout of the records that a path leads to, with how many of them have it. */
export function* layoutsAt(database: Database, path: string): Work<Map<Layout, number>> {
  const { model } = database;
  const records = new Set<object>();
  for (const { values } of (yield* pathValues(database, path)).entries) {
    for (const record of recordsIn(model, values)) records.add(record);
  }
  return countLayouts(model, records);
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

/** Those that the values are, or list. */
function recordsIn(model: RecordModel, values: readonly object[]): object[] {
  return values.flatMap((value) => {
    const shape = shapeOf(model, value);
    if (shape.kind === "list") return recordsIn(model, shape.items);
    return shape.kind === "record" ? [shape.record] : [];
  });
}

function recentPaths(): Recent<PathValues> {
  return new Recent(48);
}
