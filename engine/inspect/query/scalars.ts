import { memoize } from "../../context/memoize.ts";
import { fixedBits, isFixed } from "../browse/bit-slices.ts";
import type { Database } from "../database.ts";
import type { Shape } from "../value-parts.ts";
import { printed, shapeOf } from "./made-values.ts";
import { quote, quoteName } from "./syntax.ts";

/** A whole value, as `=`, sorting and counting see it. */
export interface Scalar {
  /** `bits` count as a number if all are fixed, and as unset if all are unset. A `name` is a def's or a number's. */
  readonly kind: "unset" | "number" | "name" | "list" | "text";
  /** A string without its quotes, a name, a number in decimal; anything else as printed. */
  readonly text: string;
  readonly number?: bigint;
  /** See `ValueShape`. */
  readonly bare?: string;
}

const PLAIN_ITEM = String.raw`(?:[\w!?-]+|"[^"\\\p{Cc}]*")`;
const PLAIN_LIST = new RegExp(String.raw`^\[(?:${PLAIN_ITEM}(?:, ${PLAIN_ITEM}){0,99})?\]$`, "u");
const KEYWORD_OR_NUMBER = /^(true$|false$|null$|\d)/;

export function scalars({ model }: Database): (value: object) => Scalar {
  return memoize((value: object): Scalar => {
    const shape = shapeOf(model, value);
    const number = numberOf(shape);
    if (shape.kind === "int" && shape.symbol !== undefined) return { kind: "name", text: shape.symbol, number };
    if (number !== undefined) return { kind: "number", text: String(number), number };
    if (shape.kind === "string") return { kind: "text", text: shape.text, bare: shape.bare };
    if (shape.kind === "record") return { kind: "name", text: model.nameOf(shape.record) };
    const isUnset = shape.kind === "unset" || (shape.kind === "bits" && shape.bits.every((bit) => bit === "?"));
    return { kind: isUnset ? "unset" : shape.kind === "list" ? "list" : "text", text: printed(model, value) };
  });
}

export function numberOf(shape: Shape): bigint | undefined {
  if (shape.kind === "int") return shape.value;
  return shape.kind === "bits" && shape.bits.every(isFixed) ? fixedBits(shape.bits).value : undefined;
}

/** The operand that `=` needs to find this value. Quoted text finds all that print so, and nothing else. */
export function operandFor({ kind, text }: Scalar): string {
  if (kind === "unset") return "?";
  if (kind === "number" || (kind === "list" && PLAIN_LIST.test(text))) return text;
  return kind === "name" && !KEYWORD_OR_NUMBER.test(text) ? quoteName(text) : quote(text);
}
