import * as messages from "../messages.ts";
import { refold, replacing, resolve } from "../resolve/resolve.ts";
import type { Site } from "../resolve/pass.ts";
import * as int64 from "../values/int64.ts";
import type { Int64 } from "../values/int64.ts";
import { Mark } from "../values/marks.ts";
import { numberOf } from "../values/numbers.ts";
import { defineOperator, type Operator } from "./operator.ts";
import { unary, uniform } from "./type-rules.ts";

type Compute = (left: Int64, right: Int64, site: Site) => Int64;

function binary(name: string, does: string, nests: boolean, compute: Compute): Operator {
  return defineOperator({
    name,
    does,
    read: uniform("int", "int", nests),
    fold(operands, site) {
      const left = numberOf(operands[0]);
      const right = numberOf(operands[1]);
      return left === undefined || right === undefined ? undefined : site.env.values.int(compute(left, right, site));
    },
  });
}

/** A left operand that decides the result spares the right one from being resolved, though not from being parsed. */
function shortCircuit(operator: Operator, deciding: number): Operator {
  return defineOperator({
    ...operator,
    does: `${operator.does}; a left operand of ${deciding} decides alone`,
    marks: (operands) => (numberOf(operands[0]) === deciding ? Mark.Unstable : 0),
    resolve(value, pass) {
      const left = resolve(value.operands[0], pass);
      if (numberOf(left) === deciding) return pass.env.values.int(deciding);
      const right = resolve(value.operands[1], pass);
      return refold(value, replacing(replacing(value.operands, 0, left), 1, right), pass);
    },
  });
}

function shift(name: string, does: string, compute: (value: Int64, count: number) => Int64): Operator {
  return binary(name, does, false, (value, count, { env, record }) =>
    count < 0 || count > 63 ? env.fail(messages.shiftOutOfRange(name, count), record) : compute(value, Number(count)),
  );
}

function divide(left: Int64, right: Int64, { env, record }: Site): Int64 {
  if (right === 0) env.fail(messages.divisionByZero(left), record);
  if (left === int64.INT64_MIN && right === -1) env.fail(messages.divisionOverflows(), record);
  return int64.divide(left, right);
}

function ofNumber(name: string, does: string, compute: (operand: Int64, site: Site) => Int64): Operator {
  return defineOperator({
    name,
    does,
    read: unary("int"),
    fold(operands, site) {
      const operand = numberOf(operands[0]);
      return operand === undefined ? undefined : site.env.values.int(compute(operand, site));
    },
  });
}

export const ARITHMETIC: readonly Operator[] = [
  binary("!add", "adds", true, int64.add),
  binary("!sub", "subtracts", false, int64.subtract),
  binary("!mul", "multiplies", true, int64.multiply),
  binary("!div", "divides, rounding toward zero", false, divide),
  shortCircuit(binary("!and", "takes the bitwise AND", true, int64.and), 0),
  shortCircuit(binary("!or", "takes the bitwise OR", true, int64.or), -1),
  binary("!xor", "takes the bitwise exclusive OR", true, int64.xor),
  shift("!shl", "shifts left", int64.shiftLeft),
  shift("!sra", "shifts right, keeping the sign", int64.shiftRightSigned),
  shift("!srl", "shifts right, filling with zeros", int64.shiftRightUnsigned),
  ofNumber("!not", "gives 1 for 0, and 0 for anything else", (operand) => (operand === 0 ? 1 : 0)),
  ofNumber("!logtwo", "takes the base 2 logarithm, rounded down", (operand, { env, record }) =>
    operand <= 0 ? env.fail(messages.logarithmUndefined(operand), record) : int64.floorLog2(operand),
  ),
];
