import type { BitShape } from "../model.ts";

/** A run of neighbouring bits of one sort. `high` and `low` are both inside it. */
export type BitSlice = { readonly high: number; readonly low: number; readonly text: string } & (
  { readonly kind: "fixed" | "unset" } | { readonly kind: "operand"; readonly source: string }
);

/** Most significant first. A slice also ends below each bit in `cuts`. */
export function bitSlices(bits: readonly BitShape[], cuts: ReadonlySet<number> = new Set()): BitSlice[] {
  const slices: BitSlice[] = [];
  for (let high = bits.length - 1; high >= 0;) {
    let low = high;
    while (low > 0 && !cuts.has(low) && continues(bits[low], bits[low - 1])) low--;
    slices.push(slice(bits, high, low));
    high = low - 1;
  }
  return slices;
}

/** The fixed bits as a number, and a mask of where they are. */
export function fixedBits(bits: readonly BitShape[]): { mask: bigint; value: bigint } {
  const number = (isSet: (bit: BitShape) => boolean): bigint =>
    BigInt(`0b0${bits.reduce<string>((digits, bit) => (isSet(bit) ? "1" : "0") + digits, "")}`);
  return { mask: number(isFixed), value: number((bit) => bit === 1) };
}

export function isFixed(bit: BitShape): bit is 0 | 1 {
  return typeof bit === "number";
}

export function hex(value: bigint, width = 0): string {
  const digits = value.toString(16).toUpperCase();
  return `0x${digits.padStart(Math.ceil(width / 4), "0")}`;
}

function continues(upper: BitShape, lower: BitShape): boolean {
  if (typeof upper !== "object" || typeof lower !== "object") return typeof upper === typeof lower;
  return upper.source === lower.source && lower.index !== undefined && upper.index === lower.index + 1;
}

function slice(bits: readonly BitShape[], high: number, low: number): BitSlice {
  const top = bits[high];
  if (typeof top !== "object") {
    const run = bits.slice(low, high + 1).reverse();
    return { kind: top === "?" ? "unset" : "fixed", high, low, text: run.join("") };
  }
  const { source, index } = top;
  const range = index === undefined ? "" : high === low ? `{${index}}` : `{${index}-${index - (high - low)}}`;
  return { kind: "operand", high, low, source, text: source + range };
}
