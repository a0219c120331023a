import type { Int64 } from "../values/int64.ts";
import { numberOf } from "../values/numbers.ts";
import { TypeKind, type Type } from "../values/types.ts";
import { haveSameText, Kind, type Value } from "../values/value.ts";
import { defineOperator, type Operator } from "./operator.ts";
import { readChain, requireOperand } from "./type-rules.ts";

/** Negative, zero or positive for two numbers or two strings; otherwise nothing. */
export function order(left: Value, right: Value): number | undefined {
  if (left.kind === Kind.String) return right.kind === Kind.String ? sign(left.data, right.data) : undefined;
  const leftNumber = numberOf(left);
  const rightNumber = numberOf(right);
  return leftNumber === undefined || rightNumber === undefined ? undefined : sign(leftNumber, rightNumber);
}

function sign<T extends string | Int64>(left: T, right: T): number {
  return left === right ? 0 : left < right ? -1 : 1;
}

/** As `!eq` has it, or nothing if it cannot tell yet. */
export function areEqual(left: Value, right: Value): boolean | undefined {
  if (left.kind === Kind.Def) return right.kind === Kind.Def ? left.id === right.id : undefined;
  if (left.kind === Kind.String) return right.kind === Kind.String ? haveSameText(left, right) : undefined;
  const ordering = order(left, right);
  return ordering === undefined ? undefined : ordering === 0;
}

export function isOrdered({ kind }: Type): boolean {
  return kind === TypeKind.Bit || kind === TypeKind.Bits || kind === TypeKind.Int || kind === TypeKind.String;
}

export function isComparable(type: Type): boolean {
  return isOrdered(type) || type.kind === TypeKind.Record;
}

function comparison(
  name: string,
  does: string,
  accepts: (type: Type) => boolean,
  decide: (left: Value, right: Value) => boolean | undefined,
): Operator {
  const wanted = accepts === isOrdered ? "a number or a string" : "a number, a string or a record";
  return defineOperator({
    name,
    does,
    read: (reader, self) =>
      readChain(reader, self, {
        result: reader.types.bit,
        wanted: (_index, soFar) => soFar,
        check: ({ value, start }) => requireOperand(reader, self, value, accepts(value.type), wanted, start),
      }),
    fold(operands, site) {
      const holds = decide(operands[0], operands[1]);
      return holds === undefined ? undefined : site.env.values.bit(holds);
    },
  });
}

function ordering(name: string, relation: string, holds: (sign: number) => boolean): Operator {
  return comparison(name, `tells whether the first operand is ${relation} the second`, isOrdered, (left, right) => {
    const result = order(left, right);
    return result === undefined ? undefined : holds(result);
  });
}

export const EQ = comparison("!eq", "tells whether its operands are equal", isComparable, areEqual);

export const COMPARISONS: readonly Operator[] = [
  EQ,
  comparison("!ne", "tells whether its operands differ", isComparable, (left, right) => {
    const equal = areEqual(left, right);
    return equal === undefined ? undefined : !equal;
  }),
  ordering("!lt", "less than", (result) => result < 0),
  ordering("!le", "at most", (result) => result <= 0),
  ordering("!gt", "greater than", (result) => result > 0),
  ordering("!ge", "at least", (result) => result >= 0),
];
