import type { Database, Work } from "../database.ts";
import { innerValues, inlineValues, type Shape } from "../value-parts.ts";
import { append } from "./caches.ts";
import { equalityTest, parseNumber } from "./equality.ts";
import { MadeValue, printed, shapeOf } from "./made-values.ts";
import { matchPattern } from "./pattern.ts";
import { scalars } from "./scalars.ts";
import { inSteps } from "./steps.ts";
import { QueryError, type Comparison, type Operand } from "./syntax.ts";

type ValueTest = (value: object) => boolean;

/**
 * Which of the values stand in that relation to the operand.
 * @param named The number that the operand is a name for, if it is one.
 */
export function* compareValues(
  database: Database,
  values: readonly object[],
  comparison: Exclude<Comparison, "!=">,
  operand: Operand,
  named: bigint | undefined,
): Work<Set<object>> {
  const scalarOf = database.index(scalars);
  if (comparison !== "=") return yield* passing(values, orderTest(database, comparison, operand, named));
  if (operand.kind === "pattern") {
    const texts: string[] = [];
    yield* inSteps(values.length, 2_048, (index) => texts.push(scalarOf(values[index]).text));
    const matches = yield* matchPattern(database, operand, texts);
    return new Set(values.filter((_, index) => matches[index]));
  }
  if (named !== undefined) return yield* passing(values, (value) => scalarOf(value).number === named);
  const equal = yield* passing(values, equalityTest(database, operand));
  if (equal.size > 0 || !operand.written?.includes("\\")) return equal;
  // TableGen prints a backslash as it is, and IR has escapes of its own.
  return yield* passing(values, (value) => printed(database.model, value) === operand.written);
}

function* passing(values: readonly object[], test: ValueTest): Work<Set<object>> {
  const passed = new Set<object>();
  yield* inSteps(values.length, 2_048, (index) => {
    if (test(values[index])) passed.add(values[index]);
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
  const isWord = operand.kind !== "quoted" && operand.kind !== "pattern";
  const isWhole = isWord ? partTest(database, operand) : undefined;

  // Down to every value inside, then up from those that match. Records can form cycles, so neither way recurses.
  const seen = new Set(values);
  let visited = 0;
  for (const value of seen) {
    const shape = shapeOf(model, value);
    if (isWhole?.(value, shape)) found.add(value);
    for (const text of searchableTexts(database, shape, isWord)) {
      texts.push(text);
      textOwners.push(value);
    }
    // The def that a starred path starts from is a candidate, not a container.
    const opens = shape.kind === "record" && !(value instanceof MadeValue);
    for (const inner of opens ? inlineValues(database, shape.record) : innerValues(shape)) {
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

function orderTest(database: Database, comparison: string, operand: Operand, named: bigint | undefined): ValueTest {
  const bound = named ?? parseNumber(operand);
  if (bound === undefined) throw new QueryError("syntax", `'${comparison}' needs a whole number`, operand);
  return (value) => {
    const { number } = database.index(scalars)(value);
    if (number === undefined) return false;
    return number === bound ? comparison.endsWith("=") : comparison.startsWith(number < bound ? "<" : ">");
  };
}

/** Whether a value, apart from those inside it, is or has what the operand stands for. */
function partTest(database: Database, operand: Operand): (value: object, shape: Shape) => boolean {
  const { model } = database;
  const { kind, text } = operand;
  const equals = equalityTest(database, operand);
  const [, argument, label] = /^(.+):\$(\w+)$/.exec(text) ?? [];
  const isArgument = label === undefined ? undefined : equalityTest(database, { ...operand, text: argument });
  const flags = text.split(/\s*\|\s*/);
  return (value, shape) => {
    // Comparing a list or a dag prints it, which a word has no need of.
    if (kind !== "word") return equals(value);
    if (shape.kind === "list") return false;
    if (shape.kind === "dag" && isArgument)
      return shape.arguments.some((part) => part.name === label && isArgument(part.value));
    if (shape.kind === "dag") return namesIn(shape).includes(text);
    if (shape.kind === "bits" && (text === "?" ? shape.bits.includes("?") : namesIn(shape).includes(text))) return true;
    if (shape.kind === "int" && flags.every((flag) => shape.symbol?.split(" | ").includes(flag))) return true;
    return equals(value) || (shape.kind === "record" && model.nameOf(shape.record) === text);
  };
}

/** A bare word must be a whole name, so that `HasAVX` does not find `HasAVX512`; in strings a part will do. */
function searchableTexts({ model }: Database, shape: Shape, isWord: boolean): readonly string[] {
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
