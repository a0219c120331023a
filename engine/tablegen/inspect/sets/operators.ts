import { toDisplay } from "../../../context/bytes.ts";
import type { TableRecord } from "../../records/record.ts";
import { Kind, type Value } from "../../values/value.ts";
import { InvalidSet, type Member, type Members } from "./member.ts";

type Entry = readonly [Member, TableRecord | undefined];

/** What an operator can ask for while it works. */
export interface SetScope {
  evaluate(value: Value): Members;
  /** The members of the def of that name if it is a set, or else itself. */
  named(name: string): Members;
  /** The instructions whose names start with a match. */
  matching(pattern: string): Members;
}

type SetOperator = (operands: readonly Value[], scope: SetScope) => Iterable<Entry>;

const LARGEST_NUMBER = 2 ** 30 - 1;

export const SET_OPERATORS: ReadonlyMap<string, SetOperator> = new Map(
  Object.entries<SetOperator>({
    add: union,
    sub(operands, scope) {
      if (operands.length < 2) throw new InvalidSet("it needs at least two sets");
      const [whole, ...removed] = operands.map((operand) => scope.evaluate(operand));
      return [...whole].filter(([member]) => !removed.some((set) => set.has(member)));
    },
    and(operands, scope) {
      if (operands.length !== 2) throw new InvalidSet("it needs exactly two sets");
      const [left, right] = operands.map((operand) => scope.evaluate(operand));
      return [...left].filter(([member]) => right.has(member));
    },
    shl: counted(0, (entries, count) => entries.slice(count)),
    trunc: counted(0, (entries, count) => entries.slice(0, count)),
    rotl: counted(-Infinity, rotated),
    rotr: counted(-Infinity, (entries, count) => rotated(entries, -count)),
    decimate: counted(1, (entries, step) => entries.filter((_, index) => index % step === 0)),
    interleave(operands, scope) {
      const sets = operands.map((operand) => [...scope.evaluate(operand)]);
      const longest = Math.max(0, ...sets.map(({ length }) => length));
      return Array.from({ length: longest }, (_, index) => sets.flatMap((set) => set.slice(index, index + 1))).flat();
    },
    sequence,
    instrs: union,
    instregex: (operands, scope) =>
      operands.flatMap((operand) => {
        if (operand.kind !== Kind.String) throw new InvalidSet("it takes only strings");
        return [...scope.matching(operand.data)];
      }),
  }),
);

function union(operands: readonly Value[], scope: SetScope): Entry[] {
  return operands.flatMap((operand) => [...scope.evaluate(operand)]);
}

function counted(least: number, pick: (entries: Entry[], count: number) => Entry[]): SetOperator {
  return (operands, scope) => {
    const [set, count] = operands;
    if (operands.length !== 2 || count.kind !== Kind.Int) throw new InvalidSet("it needs a set and a number");
    if (Number(count.data) < least) throw new InvalidSet(`the number must be at least ${least}`);
    return pick([...scope.evaluate(set)], Number(count.data));
  };
}

function rotated(entries: Entry[], count: number): Entry[] {
  const start = count % entries.length || 0;
  return [...entries.slice(start), ...entries.slice(0, start)];
}

function sequence([format, ...rest]: readonly Value[], scope: SetScope): Entry[] {
  const numbers = rest.map((operand) => (operand.kind === Kind.Int ? Number(operand.data) : NaN));
  if (format?.kind !== Kind.String || numbers.length < 2 || numbers.length > 3 || numbers.includes(NaN)) {
    throw new InvalidSet("it needs a format, a first number, a last number, and perhaps a step");
  }
  const [first, last, step = 1] = numbers;
  if (Math.min(first, last) < 0 || Math.max(first, last) > LARGEST_NUMBER) {
    throw new InvalidSet(`the numbers must be from 0 to ${LARGEST_NUMBER}`);
  }
  if (step === 0) throw new InvalidSet("the step must not be 0");
  // The ends give the direction, so a negative step leads away from the last number.
  if (step < 0 && first !== last) return [];
  const entries: Entry[] = [];
  let previous: string | undefined;
  for (let distance = 0; distance <= Math.abs(last - first); distance += Math.abs(step)) {
    const name = formatted(toDisplay(format.data), first + distance * Math.sign(last - first));
    // A format without a number names one def, however long the range.
    if (name === previous) break;
    for (const entry of scope.named((previous = name))) entries.push(entry);
  }
  return entries;
}

/** As C's `printf`, for the conversions that can spell a name. */
function formatted(format: string, number: number): string {
  return format.replace(/%%|%(0?)(\d{0,2})(?:\.(\d{1,2}))?([diuxXo])/g, (whole, ...parts: string[]) => {
    if (whole === "%%") return "%";
    const [zero, width, precision = "0", conversion] = parts;
    const digits = number.toString({ x: 16, X: 16, o: 8 }[conversion] ?? 10).padStart(Number(precision), "0");
    return (conversion === "X" ? digits.toUpperCase() : digits).padStart(Number(width), zero || " ");
  });
}
