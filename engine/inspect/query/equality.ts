import type { Database } from "../database.ts";
import type { Shape } from "../value-parts.ts";
import { bitText, printed, shapeOf } from "./made-values.ts";
import { scalars } from "./scalars.ts";
import type { Operand } from "./syntax.ts";

type ValueTest = (value: object) => boolean;

/** Whether a value is the one that the operand spells. */
export function equalityTest(database: Database, operand: Operand): ValueTest {
  const { model } = database;
  const scalarOf = database.index(scalars);
  const hasText: ValueTest = (value) => scalarOf(value).kind !== "unset" && scalarOf(value).text === operand.text;
  if (operand.kind === "quoted") return hasText;
  if (operand.kind === "word" && operand.text === "?") return (value) => scalarOf(value).kind === "unset";
  if (operand.kind === "word") {
    const isMeant = wordTest(database, operand);
    // The text of an unset value is `null` in IR.
    return (value) => scalarOf(value).text === operand.text || scalarOf(value).bare === operand.text || isMeant(value);
  }
  const hasShape = shapeTest(database, operand);
  return (value) => {
    const shape = shapeOf(model, value);
    if (shape.kind === "string") return shape.text === operand.text || `[{${shape.text}}]` === operand.text;
    // Strings are printed without escapes, so one item may read as several.
    return hasShape(shape) || (shape.kind !== "record" && hasText(value));
  };
}

/** Whether values are the operand's items, in their order. */
export function itemsTest(database: Database, { items = [] }: Operand): (values: readonly object[]) => boolean {
  const tests = items.map((item) => {
    const equals = equalityTest(database, item);
    // TableGen prints a backslash as it is, and IR has escapes of its own.
    if (!item.written?.includes("\\")) return equals;
    return (value: object) => equals(value) || printed(database.model, value) === item.written;
  });
  return (values) => values.length === tests.length && tests.every((test, index) => test(values[index]));
}

function wordTest(database: Database, operand: Operand): ValueTest {
  const { model } = database;
  const scalarOf = database.index(scalars);
  const [, width, constant] = /^i(\d{1,7})\s+(\S+)$/.exec(operand.text) ?? [];
  const wanted = parseNumber({ ...operand, text: constant ?? operand.text });
  if (wanted === undefined) {
    // In IR the name of a node that merged stands for its survivor, and a node may be printed in its user.
    const def = model.findDef(operand.text);
    if (!def && !operand.text.includes("(")) return () => false;
    return (value) => {
      if (scalarOf(value).kind !== "name") return false;
      const shape = shapeOf(model, value);
      return shape.kind === "record" && (def ? shape.record === def : printed(model, value) === operand.text);
    };
  }
  return (value) => {
    const { number, text } = scalarOf(value);
    if (number === undefined || (width !== undefined && !text.startsWith(`i${width} `))) return false;
    if (number === wanted) return true;
    // The two can still be one pattern of bits, read with a sign and without.
    if (number < 0n === wanted < 0n) return false;
    const shape = shapeOf(model, value);
    const bits = shape.kind === "bits" ? shape.bits.length : Number(/^i(\d+) /.exec(text)?.[1] ?? 64);
    return fits(wanted, bits) && BigInt.asUintN(bits, wanted) === BigInt.asUintN(bits, number);
  };
}

function shapeTest(database: Database, operand: Operand): (shape: Shape) => boolean {
  const { kind, items = [] } = operand;
  if (kind === "code") return () => false;
  const areItems = itemsTest(database, operand);
  if (kind === "dag") {
    return (shape) => {
      const parts = shape.kind === "dag" ? [shape.operator, ...shape.arguments] : [];
      return areItems(parts.map(({ value }) => value)) && parts.every(({ name }, index) => name === items[index].label);
    };
  }
  const bits = kind === "braces" ? items.flatMap(bitsOf).reverse().join() : undefined;
  return (shape) =>
    shape.kind === "list" ? areItems(shape.items) : shape.kind === "bits" && shape.bits.map(bitText).join() === bits;
}

/** The bits that an item in braces stands for, most significant first: `1`, `??`, `0b01`, `rd{3}` or `rd{3-0}`. */
export function bitsOf({ text }: Operand): string[] {
  if (/^(0b[01]+|\?+)$/.test(text)) return [...text.replace("0b", "")];
  const [, source, first, last] = /^(.+)\{(\d{1,4})(?:-|\.\.\.)(\d{1,4})\}$/.exec(text) ?? [];
  if (source === undefined) return [text];
  const [from, to] = [Number(first), Number(last)];
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => `${source}{${from + at * Math.sign(to - from)}}`);
}

/** With a sign or without. */
export function fits(number: bigint, width: number): boolean {
  return number === (number < 0n ? BigInt.asIntN(width, number) : BigInt.asUintN(width, number));
}

export function parseNumber({ kind, text }: Operand): bigint | undefined {
  if (kind !== "word") return undefined;
  if (text === "true" || text === "false") return text === "true" ? 1n : 0n;
  const match = /^([+-]?)(\d+|0x[\da-f]+|0b[01]+)$/i.exec(text);
  return match ? BigInt(match[2]) * (match[1] === "-" ? -1n : 1n) : undefined;
}
