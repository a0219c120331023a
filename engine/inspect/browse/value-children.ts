import type { RecordModel, ValueShape } from "../model.ts";
import { QuestionError } from "../question.ts";
import { findSlot } from "./record-ref.ts";

/** One level inside a value. Steps are stable across reloads: an index, or a field's name. */
export interface ValueChild {
  readonly step: string;
  readonly label: string;
  readonly value: object;
}

export function hasChildren(model: RecordModel, shape: ValueShape<object, object>): boolean {
  if (shape.kind === "list") return shape.items.length > 0;
  if (shape.kind === "dag") return shape.arguments.length > 0;
  return shape.kind === "record" && model.fieldsOf(shape.record).length > 0;
}

/** A list's elements, a dag's operator and arguments, or the fields of the record that a value refers to. */
export function childrenOf(model: RecordModel, value: object, hideDefaults = false): ValueChild[] {
  const shape = model.shapeOf(value);
  switch (shape.kind) {
    case "list":
      return shape.items.map((item, index) => ({ step: String(index), label: String(index), value: item }));
    case "dag":
      return [shape.operator, ...shape.arguments].map(({ name, value }, index) => ({
        step: String(index),
        label: name !== undefined ? `$${name}` : index === 0 ? "operator" : String(index - 1),
        value,
      }));
    case "record": {
      const values = model.valuesOf(shape.record);
      const all = model
        .fieldsOf(shape.record)
        .map(({ name }, slot) => ({ step: name, label: name, value: values[slot] }));
      const changed = hideDefaults ? all.filter((_, slot) => !model.hasDefault(shape.record, slot)) : all;
      return changed.length > 0 ? changed : all;
    }
    default:
      return [];
  }
}

/** The value at a path such as `Pattern/0/2`: a field, then steps. */
export function valueAt(model: RecordModel, record: object, path: string): object {
  const [field, ...steps] = path.split("/");
  let value = model.valuesOf(record)[findSlot(model, record, field)];
  for (const step of steps) {
    const child = childrenOf(model, value).find((candidate) => candidate.step === step);
    if (!child) throw new QuestionError(`'${model.nameOf(record)}' has no value at '${path}'`);
    value = child.value;
  }
  return value;
}
