import * as messages from "../messages.ts";
import type { Parts } from "../print/parts.ts";
import { refold, replacing, resolve, resolveAll } from "../resolve/resolve.ts";
import type { Pass } from "../resolve/pass.ts";
import { convert } from "../values/convert.ts";
import { numberOf } from "../values/numbers.ts";
import type { Type } from "../values/types.ts";
import { Kind, type OperationValue, type Value } from "../values/value.ts";
import { EQ, isComparable } from "./comparison.ts";
import { defineOperator, type OperandReader, type Operator } from "./operator.ts";
import { readThree, requireOperand } from "./type-rules.ts";

/** The first version whose `!cond` stops at its first true arm. */
export const LAZY_COND_VERSION = 24;

function typeOfBranches(reader: OperandReader, self: Operator, branches: readonly Value[]): Type {
  const types = branches.filter((branch) => branch.kind !== Kind.Unset).map((branch) => branch.type);
  if (types.length === 0) reader.fail(messages.untypedBranches(self.name));
  return types.reduce(
    (soFar, type) => reader.types.unify(soFar, type) ?? reader.fail(messages.branchTypesDiffer(self.name, soFar, type)),
  );
}

export const IF = defineOperator({
  name: "!if",
  does: "takes one branch, and leaves the other unresolved",
  read(reader, self) {
    const operands = readThree(reader, reader.expected).map((operand) => operand.value);
    return reader.build(self, operands, typeOfBranches(reader, self, operands.slice(1)));
  },
  fold(operands) {
    const condition = numberOf(operands[0]);
    return condition === undefined ? undefined : operands[condition === 0 ? 2 : 1];
  },
  resolve(value, pass) {
    const { operands } = value;
    const condition = resolve(operands[0], pass);
    const decided = numberOf(condition);
    if (decided !== undefined) return resolve(operands[decided === 0 ? 2 : 1], pass);
    return refold(value, resolveAll(replacing(operands, 0, condition), pass, 1), pass);
  },
});

/** The operands alternate between a condition and its value. */
export const COND = defineOperator({
  name: "!cond",
  does: "takes the value of the first true condition",
  actsAsContainer: true,
  indexesItsBit: true,
  read(reader, self) {
    reader.expect("(");
    const operands: Value[] = [];
    while (!reader.accept(")")) {
      operands.push(reader.operand().value);
      reader.expect(":");
      operands.push(reader.operand(reader.expected).value);
      if (reader.accept(")")) break;
      reader.expect(",");
    }
    if (operands.length === 0) reader.fail(messages.operandCount(self.name, "one or more", 0));
    return buildCond(reader, self, operands);
  },
  fold(operands, { env, record }, form, type) {
    for (let index = 0; index < operands.length; index += 2) {
      const condition = numberOf(operands[index]);
      if (condition === undefined) return undefined;
      // An arm that cannot be converted yet is left to the cast around it, as with `!if`.
      if (condition !== 0) return convert(env.values, operands[index + 1], type) ?? operands[index + 1];
    }
    return env.fail(messages.noTrueCondition(env.values.operation(form, operands, type)), record);
  },
  resolve: resolveArms,
  print(operands) {
    const parts: Parts = ["!cond("];
    operands.forEach((operand, index) =>
      parts.push(operand, index === operands.length - 1 ? ")" : index % 2 === 0 ? ": " : ", "),
    );
    return parts;
  },
});

function buildCond(reader: OperandReader, written: Operator, operands: readonly Value[]): Value {
  return reader.build(
    COND,
    operands,
    typeOfBranches(
      reader,
      written,
      operands.filter((_, index) => index % 2 === 1),
    ),
  );
}

function resolveArms(value: OperationValue, pass: Pass): Value {
  const { env } = pass;
  let { operands } = value;
  let end = 0;
  while (end < operands.length) {
    operands = resolveAll(operands, pass, end, (end += 2));
    if (numberOf(operands[end - 2])) break;
  }
  if (end === operands.length) return refold(value, operands, pass);
  if (env.llvmVersion >= LAZY_COND_VERSION)
    return refold(value, operands === value.operands ? operands : operands.slice(0, end), pass);
  env.needlessArms++;
  operands = resolveAll(operands, pass, end);
  env.needlessArms--;
  return refold(value, operands, pass);
}

/** Only syntax: it is read as the `!cond` that it stands for. */
const SWITCH = defineOperator({
  ...COND,
  name: "!switch",
  read(reader, self) {
    const { types, values, expected } = reader;
    reader.expect("(");
    const { value: key, start } = reader.operand();
    requireOperand(reader, self, key, isComparable(key.type), "a number, a string or a record", start);
    const operands: Value[] = [];
    for (;;) {
      if (!reader.accept(",")) reader.fail(messages.switchNeedsDefault());
      // Only the token after it tells a case from the default, and only the default can be a list.
      const label = reader.operand(expected && !isComparable(expected) ? expected : undefined);
      if (!reader.accept(":")) {
        if (operands.length === 0) reader.fail(messages.switchNeedsCase());
        reader.expect(")");
        return buildCond(reader, self, [...operands, values.int(1), label.value]);
      }
      requireOperand(
        reader,
        self,
        label.value,
        types.unify(key.type, label.value.type) !== undefined,
        key.type.text,
        label.start,
      );
      operands.push(
        reader.buildPart(EQ, [key, label.value], types.bit, label, label).value,
        reader.operand(expected).value,
      );
    }
  },
});

export const CONDITIONALS: readonly Operator[] = [IF, COND, SWITCH];
