import { toBytes, toDisplay } from "../../../context/bytes.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { shortened } from "../../../inspect/text.ts";
import type { TableGenContext } from "../../context.ts";
import { printValue } from "../../print/values.ts";
import { Kind, type Value } from "../../values/value.ts";
import { readableValue } from "../explain/shown.ts";
import type { ValuePiece } from "./answers.ts";
import { operandAt } from "./rounds.ts";
import type { Path } from "./term.ts";

/** An operand or item or, with `range`, some of its bits or bytes. */
export interface Part {
  readonly path: Path;
  /** Half open. */
  readonly range?: readonly [number, number];
}

const MOST_PIECES = 400;
const MOST_SEARCHED = 100_000;
const PIECE_LENGTH = 120;

/** `[2]`, `[op]`, `[0][3:7]` or `{7-4}`. A dag's arguments count from 0, as in `!getdagarg`. */
export function spellPart(whole: Value, { path, range }: Part): string {
  const steps = path.map((index, depth) =>
    operandAt(whole, path.slice(0, depth))?.kind !== Kind.Dag ? `[${index}]` : `[${index === 0 ? "op" : index - 1}]`,
  );
  if (!range) return steps.join("");
  const [low, end] = range;
  const isText = operandAt(whole, path)?.kind === Kind.String;
  return steps.join("") + (isText ? `[${low}:${end}]` : `{${end - 1}${end - 1 > low ? `-${low}` : ""}}`);
}

export function partText(context: TableGenContext, whole: Value, { path, range }: Part): string {
  const value = operandAt(whole, path) as Value;
  if (!range) return readableValue(value, context, PIECE_LENGTH) + suffixOf(whole, path);
  if (value.kind === Kind.String) return `"${shortened(toDisplay(value.data.slice(...range)), PIECE_LENGTH)}"`;
  return readableValue({ ...value, operands: value.operands.slice(...range) }, context, PIECE_LENGTH);
}

/** The parts that a text names: by `spellPart`'s form, by a dag operand's name, or as they are printed. */
export function findParts(whole: Value, text: string): Part[] {
  const placed = parsePart(whole, whole.kind === Kind.Bits && /^\d/.test(text) ? `{${text}}` : text);
  if (placed) return [placed];
  const wanted = toBytes(text);
  if (wanted === "") return [];
  if (whole.kind === Kind.Bits) return bitsFrom(whole, wanted);
  const paths = pathsIn(whole);
  const exact = paths.filter((path) => {
    const printed = printValue(operandAt(whole, path) as Value, wanted.length + 8);
    const suffix = suffixOf(whole, path);
    return (
      path.length > 0 &&
      [printed, printed + suffix, `"${wanted}"` === printed && wanted, suffix.slice(1), suffix.slice(2)].includes(
        wanted,
      )
    );
  });
  if (exact.length > 0) return exact.map((path) => ({ path }));
  return paths.flatMap((path) => {
    const value = operandAt(whole, path);
    if (value?.kind !== Kind.String) return [];
    const piece = value.data.includes(wanted) ? wanted : wanted.replace(/^"(.+)"$/s, "$1");
    let end = -piece.length;
    return value.data
      .split(piece)
      .slice(0, -1)
      .map(({ length }): Part => {
        const start = end + piece.length + length;
        end = start;
        return { path, range: [start, start + piece.length] };
      });
  });
}

/** As `findParts`, for a user who can be told what there is. */
export function requireParts(whole: Value, text: string, field: string): Part[] {
  const parts = findParts(whole, text);
  if (parts.length > 0) return parts;
  const hints: Partial<Record<Kind, string>> = {
    [Kind.Bits]: `name bits from 0 to ${whole.operands.length - 1}, as in {0} or {7-4}`,
    [Kind.Dag]: "name an operand as it is printed, by its $name, or by its index, as in [0]",
    [Kind.List]: "name an item as it is printed, or by its index, as in [0]",
    [Kind.String]: "name a piece of its text",
  };
  const hint = hints[whole.kind] ?? "only a dag, a list, a string and bits have parts";
  throw new QuestionError(`the value of ${field} has no part '${text}': ${hint}`);
}

/** A dag, a list or bits, with each innermost operand a piece of its own. */
export function piecesOf(context: TableGenContext, whole: Value): ValuePiece[] {
  const pieces: ValuePiece[] = [];
  const add = (text: string, part?: Part): number =>
    pieces.push({ text, ...(part && { part: spellPart(whole, part) }) });
  const visit = (value: Value, path: Path): void => {
    const isDag = value.kind === Kind.Dag;
    if ((!isDag && value.kind !== Kind.List) || value.operands.length === 0)
      return void add(partText(context, whole, { path }), { path });
    add(isDag ? "(" : "[");
    for (const [index, operand] of value.operands.entries()) {
      if (index > 0) add(isDag && index === 1 ? " " : ", ");
      if (pieces.length > MOST_PIECES) {
        add(`… ${value.operands.length - index} more`);
        break;
      }
      visit(operand, [...path, index]);
    }
    add(`${isDag ? ")" : "]"}${suffixOf(whole, path)}`);
  };
  if (whole.kind !== Kind.Bits) visit(whole, []);
  else if (whole.operands.length <= MOST_PIECES) {
    for (const [index, { kind, data }] of [...whole.operands.entries()].reverse()) {
      add(kind === Kind.Bit ? `${data}` : kind === Kind.Unset ? "?" : "x", { path: [], range: [index, index + 1] });
      if (index > 0 && index % 8 === 0) add(" ");
    }
  }
  return pieces;
}

/** The `:$name` of a dag's operand. */
function suffixOf(whole: Value, path: Path): string {
  const outer = path.length > 0 ? operandAt(whole, path.slice(0, -1)) : undefined;
  const name = outer?.kind === Kind.Dag ? outer.data.operands[path[path.length - 1]] : undefined;
  return name?.kind === Kind.String ? `:$${toDisplay(name.data)}` : "";
}

function parsePart(whole: Value, text: string): Part | undefined {
  const match = /^((?:\[(?:\d+|op)\])*)(?:\[(\d+):(\d+)\]|\{(\d+)(?:(?:-|\.\.\.)(\d+))?\})?$/.exec(text);
  if (!match || text === "") return undefined;
  const [, steps, from, to, high, low = high] = match;
  const path: number[] = [];
  let value = whole;
  for (const step of steps.match(/\w+/g) ?? []) {
    const index = value.kind === Kind.Dag ? (step === "op" ? 0 : Number(step) + 1) : Number(step);
    if ((value.kind !== Kind.Dag && value.kind !== Kind.List) || !value.operands[index]) return undefined;
    path.push(index);
    value = value.operands[index];
  }
  if (from === undefined && high === undefined) return { path };
  const range: Part["range"] = from ? [+from, +to] : [Math.min(+low, +high), Math.max(+low, +high) + 1];
  const length = from
    ? value.kind === Kind.String && value.data.length
    : value.kind === Kind.Bits && value.operands.length;
  return range[0] < range[1] && range[1] <= Number(length) ? { path, range } : undefined;
}

/** The runs of an encoding that refer to an operand, such as `Rd`. */
function bitsFrom({ operands }: Value, name: string): Part[] {
  const runs: [number, number][] = [];
  operands.forEach((bit, index) => {
    const source = bit.kind === Kind.BitOf ? bit.operands[0] : bit;
    if (source.kind !== Kind.Variable || source.data.text !== name) return;
    if (runs[0]?.[1] === index) runs[0][1]++;
    else runs.unshift([index, index + 1]);
  });
  return runs.map((range) => ({ path: [], range }));
}

/** Of the value and all that is in its lists and dags, in the order of the text. */
function pathsIn(whole: Value): Path[] {
  const paths: Path[] = [];
  const visit = ({ kind, operands }: Value, path: Path): void => {
    if (paths.push(path) > MOST_SEARCHED)
      throw new QuestionError("the value is too large to search: name the part by its index, as in [0]");
    if (kind === Kind.List || kind === Kind.Dag) operands.forEach((operand, index) => visit(operand, [...path, index]));
  };
  visit(whole, []);
  return paths;
}
