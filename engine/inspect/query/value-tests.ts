import type { Database, Work } from "../database.ts";
import type { RecordModel } from "../model.ts";
import { innerValues, isInline, type Shape } from "../value-parts.ts";
import { append } from "./caches.ts";
import { matchPattern } from "./pattern.ts";
import { numberOf, scalars, type Scalar } from "./scalars.ts";
import { inSteps } from "./steps.ts";
import { QueryError, type Comparison, type Operand } from "./syntax.ts";

/** Which of the values stand in that relation to the operand. */
export function* compareValues(
  database: Database,
  values: readonly object[],
  comparison: Exclude<Comparison, "!=">,
  operand: Operand,
): Work<Set<object>> {
  const scalarOf = database.index(scalars);
  if (comparison === "=" && operand.kind === "pattern") {
    const texts: string[] = [];
    yield* inSteps(values.length, 2_048, (index) => texts.push(scalarOf(values[index]).text));
    const matches = yield* matchPattern(database, operand, texts);
    return new Set(values.filter((_, index) => matches[index]));
  }
  const test = comparison === "=" ? equalityTest(operand) : orderTest(comparison, operand);
  const passed = new Set<object>();
  yield* inSteps(values.length, 2_048, (index) => {
    if (test(scalarOf(values[index]))) passed.add(values[index]);
  });
  return passed;
}

/** A set with those of the values that hold the operand at any depth, also inside anonymous records. */
export function* valuesContaining(database: Database, values: readonly object[], operand: Operand): Work<Set<object>> {
  const { model } = database;
  const holders = new Map<object, object[]>();
  const found = new Set<object>();
  const texts: string[] = [];
  const textOwners: object[] = [];
  const isWord = operand.kind === "word";
  const number = parseNumber(operand);

  // Down to every value inside, then up from those that match. Records can form cycles, so neither way recurses.
  const seen = new Set(values);
  let visited = 0;
  for (const value of seen) {
    const shape = model.shapeOf(value);
    if (isWord && isWholly(model, shape, operand.text, number)) found.add(value);
    for (const text of searchableTexts(model, shape, isWord)) {
      texts.push(text);
      textOwners.push(value);
    }
    const opens = shape.kind === "record" && isInline(database, shape.record);
    for (const inner of opens ? model.valuesOf(shape.record) : innerValues(shape)) {
      seen.add(inner);
      append(holders, inner, value);
    }
    if (++visited % 4_096 === 0) yield visited / seen.size;
  }
  const matches = operand.kind === "pattern" ? yield* matchPattern(database, operand, texts) : undefined;
  texts.forEach((text, index) => {
    if (matches ? matches[index] : text.includes(operand.text)) found.add(textOwners[index]);
  });
  for (const value of found) for (const holder of holders.get(value) ?? []) found.add(holder);
  return found;
}

function equalityTest(operand: Operand): (scalar: Scalar) => boolean {
  if (operand.kind === "word" && operand.text === "?") return ({ kind }) => kind === "unset";
  const wanted = parseNumber(operand);
  const list = operand.kind === "word" && operand.text.startsWith("[") ? withoutSpaces(operand.text) : undefined;
  return ({ kind, text, number }) => {
    if (wanted !== undefined && number === wanted) return true;
    return kind === "list" && list !== undefined
      ? withoutSpaces(text) === list
      : kind !== "unset" && text === operand.text;
  };
}

function orderTest(comparison: string, operand: Operand): (scalar: Scalar) => boolean {
  const bound = parseNumber(operand);
  if (bound === undefined) throw new QueryError("syntax", `'${comparison}' needs a whole number`, operand);
  return ({ number }) => {
    if (number === undefined) return false;
    return number === bound ? comparison.endsWith("=") : comparison.startsWith(number < bound ? "<" : ">");
  };
}

function isWholly(model: RecordModel, shape: Shape, word: string, number: bigint | undefined): boolean {
  if (shape.kind === "record") return model.nameOf(shape.record) === word;
  if (word === "?") return shape.kind === "unset" || (shape.kind === "bits" && shape.bits.includes("?"));
  if (number !== undefined) return numberOf(shape) === number;
  if (shape.kind === "int") return shape.symbol?.split(" | ").includes(word) ?? false;
  return namesIn(shape).includes(word);
}

/** A bare word must be a whole name, so that `HasAVX` does not find `HasAVX512`; in strings a part will do. */
function searchableTexts(model: RecordModel, shape: Shape, isWord: boolean): readonly string[] {
  if (shape.kind === "string") return [shape.text];
  if (shape.kind === "expression") return shape.parts.filter((part) => typeof part === "string");
  if (isWord) return [];
  if (shape.kind === "record") return [model.nameOf(shape.record)];
  return shape.kind === "int" && shape.symbol !== undefined ? [shape.symbol] : namesIn(shape);
}

/** A dag's `$names`, and the operands of an encoding. */
function namesIn(shape: Shape): string[] {
  if (shape.kind === "bits")
    return [...new Set(shape.bits.flatMap((bit) => (typeof bit === "object" ? bit.source : [])))];
  if (shape.kind !== "dag") return [];
  return [shape.operator, ...shape.arguments].flatMap(({ name }) => (name === undefined ? [] : `$${name}`));
}

function parseNumber({ kind, text }: Operand): bigint | undefined {
  if (kind !== "word") return undefined;
  if (text === "true" || text === "false") return text === "true" ? 1n : 0n;
  const match = /^([+-]?)(\d+|0x[\da-f]+|0b[01]+)$/i.exec(text);
  return match ? BigInt(match[2]) * (match[1] === "-" ? -1n : 1n) : undefined;
}

function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, "");
}
