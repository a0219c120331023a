import { memoize } from "../context/memoize.ts";
import type { Database } from "./database.ts";
import type { ValueShape } from "./model.ts";

export type Shape = ValueShape<object, object>;

const NONE: readonly object[] = [];

/** The values directly inside a list, a dag or an expression. */
export function innerValues(shape: Shape): readonly object[] {
  switch (shape.kind) {
    case "list":
      return shape.items;
    case "dag":
      return [shape.operator.value, ...shape.arguments.map((argument) => argument.value)];
    case "expression":
      return shape.parts.filter((part) => typeof part !== "string");
    default:
      return NONE;
  }
}

/** Gives the records that a value names at any depth, each once, in the order of their first mention. */
export function recordFinder({ model }: Database): (value: object) => readonly object[] {
  const recordsIn = memoize((value: object): readonly object[] => {
    const shape = model.shapeOf(value);
    if (shape.kind === "record") return [shape.record];
    const found = innerValues(shape)
      .map(recordsIn)
      .filter((records) => records.length > 0);
    return found.length > 1 ? [...new Set(found.flat())] : (found[0] ?? NONE);
  });
  return recordsIn;
}

/**
 * Whether a record counts as a part of the values that name it, as a `Class<args>` instance does.
 * Metadata nodes do not: they have no names either, but nearly every node leads to nearly every other.
 */
export function isInline({ language, model }: Database, record: object): boolean {
  return language.can.namedDefs && model.isAnonymous(record);
}

/** What a value holds by naming the record: its fields and the records that it was given, if it is inline. */
export function inlineValues(database: Database, record: object): readonly object[] {
  if (!isInline(database, record)) return NONE;
  const { model } = database;
  return [...model.valuesOf(record), ...(model.recordArgumentsOf?.(record) ?? []).map(({ value }) => value)];
}
