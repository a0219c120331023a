import { memoize } from "../../context/memoize.ts";
import { bitsText, plainText, valueText, type ValueText } from "../browse/value-text.ts";
import { recordRef } from "../browse/record-ref.ts";
import type { Database } from "../database.ts";
import type { BitShape, RecordModel } from "../model.ts";
import type { Shape } from "../value-parts.ts";

/** A value that a path leads to, but that no field holds: a slice, a computed one, or the def that a starred step starts from. */
export class MadeValue {
  constructor(readonly shape: Shape & { readonly kind: "bits" | "record" | "int" }) {}
}

const INT_BITS = 64;

export function shapeOf(model: RecordModel, value: object): Shape {
  return value instanceof MadeValue ? value.shape : model.shapeOf(value);
}

export function printed(model: RecordModel, value: object): string {
  return value instanceof MadeValue ? plainText(shown(model, value, Infinity)) : model.print(value);
}

export function shown(model: RecordModel, value: object, length?: number): ValueText {
  if (!(value instanceof MadeValue)) return valueText(model, value, length);
  const { shape } = value;
  if (shape.kind === "int") return [{ style: "number", text: String(shape.value) }];
  return shape.kind === "bits" ? bitsText(model, shape.bits, length) : [recordRef(model, shape.record)];
}

export function bitText(bit: BitShape): string {
  return typeof bit !== "object" ? String(bit) : bit.index === undefined ? bit.source : `${bit.source}{${bit.index}}`;
}

export function references(): (record: object) => MadeValue {
  return memoize((record: object) => new MadeValue({ kind: "record", record }));
}

/** Takes bits out of `bits` or an integer. Gives nothing for a value that lacks one of them. */
export function slicer({ model }: Database): (value: object, indexes: readonly number[]) => MadeValue | undefined {
  // Equal values are one object, as in the model.
  const slices = new Map<string, MadeValue>();
  return (value, indexes) => {
    const shape = shapeOf(model, value);
    const bits = indexes.map((index) => bitOf(shape, index));
    if (!bits.every((bit) => bit !== undefined)) return undefined;
    const key = bits.map(bitText).join();
    if (!slices.has(key)) slices.set(key, new MadeValue({ kind: "bits", bits }));
    return slices.get(key);
  };
}

function bitOf(shape: Shape, index: number): BitShape | undefined {
  if (shape.kind === "bits") return shape.bits[index];
  if (index >= INT_BITS) return undefined;
  if (shape.kind === "int") return (shape.value >> BigInt(index)) & 1n ? 1 : 0;
  return shape.kind === "unset" ? "?" : undefined;
}
