import { toBytes } from "../../context/bytes.ts";
import type { Parts } from "../print/parts.ts";
import { partsOf } from "../print/values.ts";
import type { Name } from "../values/names.ts";
import { Kind, type InstanceValue, type Value } from "../values/value.ts";
import { hex } from "../../inspect/browse/bit-slices.ts";

// Values as their author would write them. TableGen's own spelling qualifies each template argument, numbers each
// argument of an instance, nests a call for each # and lists every bit, which buries what a step changes.

/** In bytes of UTF-8. */
export const LONGEST_CHARACTER = 4;

/** `arg` for `Class:arg`. */
export function shortName({ text }: Name): string {
  return text.slice(text.lastIndexOf(":") + 1);
}

/** Whether a template argument only becomes the argument of the same name one level out, which does not show. */
export function isHandedOn(name: Name, value: Value): boolean {
  const isArgument = ({ text }: Name): boolean => text.includes(":");
  return (
    value.kind === Kind.Variable && [name, value.data].every(isArgument) && shortName(name) === shortName(value.data)
  );
}

/** One level of a value other than `bits`. */
export function readableParts(value: Value): Parts {
  if (value.kind === Kind.Variable) return [shortName(value.data)];
  if (isPaste(value)) return [value.operands[0], " # ", value.operands[1]];
  return value.kind === Kind.Instance ? instanceParts(value) : partsOf(value);
}

function isPaste(value: Value): boolean {
  return value.kind === Kind.Operation && ["!strconcat", "!listconcat"].includes(value.data.operator.name);
}

function instanceParts({ data: { target, order, positionalCount }, operands }: InstanceValue): Parts {
  const parts = operands.flatMap((operand, index) => {
    const key = index < positionalCount ? "" : `${shortName(target.boundNames[order[index]])} = `;
    return [index === 0 ? key : `, ${key}`, operand];
  });
  return [`${target.label}<`, ...parts, ">"];
}

/** Neighbouring bits that read as one: `0b0101`, `rd{4-0}` or `8 × ?`. */
export interface BitRun {
  /** The index of its highest bit. */
  readonly high: number;
  readonly parts: Parts;
}

/** Most significant first. A run also ends where `isMarked` changes. */
export function bitRuns(bits: readonly Value[], isMarked: (index: number) => boolean): BitRun[] {
  const runs: BitRun[] = [];
  for (let high = bits.length - 1, low = high; high >= 0; high = --low) {
    while (low > 0 && isMarked(low) === isMarked(low - 1) && continues(bits[low], bits[low - 1])) low--;
    runs.push({ high, parts: runParts(bits.slice(low, high + 1).reverse(), bits.length) });
  }
  return runs;
}

function continues(upper: Value, lower: Value): boolean {
  if (upper.kind !== lower.kind) return false;
  if (upper.kind === Kind.BitOf) return upper.operands[0].id === lower.operands[0].id && upper.tag === lower.tag + 1;
  return upper.kind === Kind.Bit || upper.kind === Kind.Unset;
}

const LEAST_HEX_WIDTH = 8;

function runParts(run: readonly Value[], width: number): Parts {
  const [first] = run;
  if (run.length === 1 && first.kind !== Kind.BitOf) return [first];
  if (first.kind === Kind.Unset) return [toBytes(`${run.length} × ?`)];
  if (first.kind === Kind.BitOf) {
    return [first.operands[0], `{${first.tag}${run.length > 1 ? `-${first.tag - run.length + 1}` : ""}}`];
  }
  const digits = `0b${run.map((bit) => bit.data).join("")}`;
  return [run.length === width && width >= LEAST_HEX_WIDTH ? hex(BigInt(digits), width) : digits];
}

/** `31, 28-24`. */
export function bitRanges(indexes: readonly number[]): string {
  const ranges: [high: number, low: number][] = [];
  for (const index of indexes.toSorted((left, right) => right - left)) {
    const range = ranges.at(-1);
    if (range?.[1] === index + 1) range[1] = index;
    else ranges.push([index, index]);
  }
  return ranges.map(([high, low]) => (high === low ? high : `${high}-${low}`)).join(", ");
}
