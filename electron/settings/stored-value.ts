// What is stored may have been edited by hand, or written by another version. Each part of it is read alone, and a
// part that cannot be read is written back as it was. The window uses this too, so it imports nothing of Node.
import * as v from "valibot";

type Fields = Readonly<Record<string, unknown>>;
type Container =
  | v.ArraySchema<v.GenericSchema, undefined>
  | v.ObjectSchema<Record<string, v.GenericSchema>, undefined>
  | v.RecordSchema<v.GenericSchema<string>, v.GenericSchema, undefined>
  | v.OptionalSchema<v.GenericSchema, unknown>;

/** All of `stored` that fits the schema. The fallback stands in for a field of an object, or else for the whole. */
export function readStored<Value>(schema: v.GenericSchema<unknown, Value>, stored: unknown, fallback: Value): Value {
  return (read(schema, stored, fallback) ?? fallback) as Value;
}

/** What to store in place of `stored` so that it reads as `next`, and still has all that could not be read. */
export function updateStored<Value>(
  schema: v.GenericSchema<unknown, Value>,
  stored: unknown,
  fallback: Value,
  next: Value,
): unknown {
  return update(schema, stored, readStored(schema, stored, fallback), next);
}

function read(schema: v.GenericSchema, stored: unknown, fallback?: unknown): unknown {
  const parsed = v.safeParse(schema, readParts(schema as Container, stored, fallback));
  return parsed.success ? parsed.output : fallback;
}

function readParts(schema: Container, stored: unknown, fallback: unknown): unknown {
  if (stored === undefined) return undefined;
  if (schema.type === "optional") return read(schema.wrapped, stored, fallback);
  if (schema.type === "array")
    return itemsOf(stored)
      .map((item) => read(schema.item, item))
      .filter(isDefined);
  if (!isFields(stored) || !hasFields(schema)) return stored;
  const keys = Object.keys(schema.type === "object" ? schema.entries : stored);
  return fieldsFrom(keys, (key) => read(schemaAt(schema, key), at(stored, key), at(fallback, key)));
}

/** @param before What `stored` was read as. */
function update(schema: v.GenericSchema, stored: unknown, before: unknown, next: unknown): unknown {
  if (stored === undefined) return next;
  if (JSON.stringify(before) === JSON.stringify(next)) return stored;
  const container = schema as Container;
  if (container.type === "optional") return update(container.wrapped, stored, before, next);
  if (container.type === "array" && Array.isArray(next)) return updateList(container.item, itemsOf(stored), next);
  if (!isFields(stored) || !isFields(next) || !hasFields(container)) return next;
  return fieldsFrom(Object.keys({ ...stored, ...next }), (key) =>
    update(schemaAt(container, key), at(stored, key), at(before, key), at(next, key)),
  );
}

/** An entry that changed is known by its first field, such as its name or path. */
function updateList(schema: v.GenericSchema, items: readonly unknown[], next: readonly unknown[]): unknown[] {
  const container = schema as Container;
  const nameOf = (entry: unknown): unknown =>
    container.type === "object" ? at(entry, Object.keys(container.entries)[0]) : entry;
  const unclaimed = items.map((stored) => ({ stored, before: read(schema, stored) }));
  const updated = next.map((entry) => {
    const index = unclaimed.findIndex(({ before }) => isDefined(before) && nameOf(before) === nameOf(entry));
    const [old] = index < 0 ? [] : unclaimed.splice(index, 1);
    return old ? update(schema, old.stored, old.before, entry) : entry;
  });
  return [...updated, ...unclaimed.filter(({ before }) => !isDefined(before)).map(({ stored }) => stored)];
}

/** Anything else in the place of a list counts as its one entry. */
function itemsOf(stored: unknown): readonly unknown[] {
  return Array.isArray(stored) ? stored : [stored];
}

function hasFields(schema: Container): schema is Extract<Container, { type: "object" | "record" }> {
  return schema.type === "object" || schema.type === "record";
}

function schemaAt(schema: Extract<Container, { type: "object" | "record" }>, key: string): v.GenericSchema {
  return schema.type === "record" ? schema.value : ((at(schema.entries, key) as v.GenericSchema) ?? v.unknown());
}

function fieldsFrom(keys: readonly string[], valueAt: (key: string) => unknown): Fields {
  return Object.fromEntries(keys.map((key) => [key, valueAt(key)]).filter(([, value]) => isDefined(value)));
}

function at(value: unknown, key: string): unknown {
  return isFields(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isDefined(value: unknown): boolean {
  return value !== undefined;
}
