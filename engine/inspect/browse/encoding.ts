import * as v from "valibot";
import type { Database } from "../database.ts";
import { QuestionError } from "../question.ts";
import { bitSlices, fixedBits, hex, type BitSlice } from "./bit-slices.ts";
import { findRecord, recordKeySchema } from "./record-ref.ts";
import { valueAt } from "./value-children.ts";

export const encodingSchema = v.object({
  record: recordKeySchema,
  path: v.string(),
  /** A slice ends below each of these bits: where one `let` takes over from another. */
  cuts: v.optional(v.array(v.number()), []),
  /** And at the end of each row of this many. */
  rowBits: v.optional(v.number()),
});

export interface Encoding {
  readonly width: number;
  readonly slices: readonly BitSlice[];
  /** Which bits are fixed, and what they are, in hex. */
  readonly mask: string;
  readonly value: string;
}

export function encoding(
  { model }: Database,
  { record, path, cuts, rowBits }: v.InferOutput<typeof encodingSchema>,
): Encoding {
  const shape = model.shapeOf(valueAt(model, findRecord(model, record), path));
  if (shape.kind !== "bits") throw new QuestionError(`'${path}' of '${record.name}' is not a bits value`);
  const width = shape.bits.length;
  const { mask, value } = fixedBits(shape.bits);
  const rowEnds = [...shape.bits.keys()].filter((bit) => bit % (rowBits ?? width) === 0);
  return {
    width,
    slices: bitSlices(shape.bits, new Set([...cuts, ...rowEnds])),
    mask: hex(mask, width),
    value: hex(value, width),
  };
}
