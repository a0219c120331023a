import { createHash } from "node:crypto";
import { memoize } from "../../context/memoize.ts";
import { valueText } from "../browse/value-text.ts";
import type { Database } from "../database.ts";
import type { RecordModel } from "../model.ts";
import { innerValues } from "../value-parts.ts";

const SHOWN_LENGTH = 2_000;
const NUMBER = /anonymous_\d+/g;

/** A field by names, which mean the same in any load. Without a `kind`, a def goes before a class. */
export interface NamedField {
  readonly record: string;
  readonly kind?: "def" | "class";
  readonly field: string;
}

/** A value that outlasts its load. */
export interface FieldValue {
  /** As the language's own tools print it. */
  readonly printed: string;
  /** For people: bits as numbers, anonymous records by their labels, and cut if it is long. */
  readonly shown: string;
  /** Equal for equal values of two loads. An anonymous record counts by what it holds, not by its number. */
  readonly fingerprint: string;
}

export function fieldValueIn({ model }: Database, { record: name, kind, field }: NamedField): FieldValue | undefined {
  const candidates = [kind !== "class" && model.findDef(name), kind !== "def" && model.findClass(name)];
  const record = candidates.find((each) => each && model.slotOf(each, field) >= 0);
  if (!record) return undefined;
  const value = model.valuesOf(record)[model.slotOf(record, field)];
  const shown = valueText(model, value, SHOWN_LENGTH).map((part) =>
    typeof part === "string" ? part : "style" in part ? part.text : (part.anonymous && part.label) || part.name,
  );
  // A copy, since a slice of a string keeps its whole source file alive.
  return structuredClone({
    printed: model.print(value),
    shown: shown.join(""),
    fingerprint: fingerprints(model)(value),
  });
}

export function isNumbered(name: string): boolean {
  return name.search(NUMBER) >= 0;
}

function fingerprints(model: RecordModel): (value: object) => string {
  const entered = new Set<object>();
  const ofRecord = memoize((record: object): string => {
    const name = model.nameOf(record);
    const bare = name.replace(NUMBER, "");
    if (bare === name || entered.has(record)) return bare;
    entered.add(record);
    const values = model.valuesOf(record);
    const fields = model.fieldsOf(record).map((field, slot) => [field.name, ofValue(values[slot])]);
    return hash([bare, model.superclassesOf(record).map((each) => model.nameOf(each)), fields]);
  });
  const ofValue = memoize((value: object): string => {
    const shape = model.shapeOf(value);
    if (shape.kind === "record") return hash([shape.kind, ofRecord(shape.record)]);
    if (shape.kind === "expression")
      return hash(shape.parts.map((part) => (typeof part === "string" ? part : ofValue(part))));
    if (shape.kind !== "list" && shape.kind !== "dag") return hash([model.print(value)]);
    const names = shape.kind === "dag" ? [shape.operator, ...shape.arguments].map(({ name }) => name) : [];
    return hash([shape.kind, names, innerValues(shape).map(ofValue)]);
  });
  return ofValue;
}

function hash(parts: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64");
}
