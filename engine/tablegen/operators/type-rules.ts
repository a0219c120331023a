import type { Position } from "../../context/sources.ts";
import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { TypeKind, type Type, type TypePool } from "../values/types.ts";
import { Kind, type Value } from "../values/value.ts";
import type { OperandReader, Operator } from "./operator.ts";

// The shapes of type rule that several operators share. Which token an error points at follows the reference.

type Rule = NonNullable<Operator["read"]>;
export type BasicType = keyof Pick<TypePool, "bit" | "int" | "string" | "dag">;

export function requireOperand(
  reader: OperandReader,
  self: Operator,
  value: Value,
  isFit: boolean,
  wanted: string,
  position?: Position,
): void {
  if (!isFit) reader.fail(messages.wrongOperand(self.name, wanted, value), position);
}

/** One operand. `typeOf` checks it and gives the result's type. */
export function unary(typeOf: BasicType | ((operand: Value, reader: OperandReader, self: Operator) => Type)): Rule {
  return (reader, self) => {
    reader.expect("(");
    const { value } = reader.operand();
    const type = typeof typeOf === "string" ? reader.types[typeOf] : typeOf(value, reader, self);
    reader.expect(")");
    return reader.build(self, [value], type);
  };
}

export interface Chain {
  /** The result's type, where the operands do not decide it. */
  readonly result?: Type;
  /** The type called for in an operand, given what the earlier ones came to. */
  readonly wanted: (index: number, soFar: Type | undefined) => Type | undefined;
  /** For an operand in which no type is called for. */
  readonly check?: (operand: Expression, index: number) => void;
  /** More than two operands nest to the right. */
  readonly nests?: boolean;
  readonly resultFrom?: (operands: readonly Expression[], common: Type) => Type;
}

/** Two or more typed operands. */
export function readChain(reader: OperandReader, self: Operator, chain: Chain): Value {
  const { types, expected, position } = reader;
  if (chain.result && expected && !types.converts(chain.result, expected)) {
    reader.fail(messages.wrongResult(self.name, chain.result.text, expected), position);
  }
  reader.expect("(");
  const operands: Expression[] = [];
  let common: Type | undefined;
  do {
    const wanted = chain.wanted(operands.length, common);
    const operand = reader.operand(wanted);
    const { value } = operand;
    requireOperand(reader, self, value, value.kind !== Kind.Unset, "a value with a type", position);
    if (wanted === undefined) chain.check?.(operand, operands.length);
    common = wanted === undefined ? value.type : types.unify(wanted, value.type);
    if (common === undefined) reader.fail(messages.wrongOperand(self.name, `${wanted?.text}`, value), operand.start);
    operands.push(operand);
  } while (reader.accept(","));
  reader.expect(")");
  const type = chain.result ?? chain.resultFrom?.(operands, common) ?? common;
  while (chain.nests && operands.length > 2) {
    const [left, right] = operands.splice(-2);
    operands.push(reader.buildPart(self, [left.value, right.value], type, left, right));
  }
  if (operands.length !== 2)
    reader.fail(messages.operandCount(self.name, chain.nests ? "two or more" : "two", operands.length), position);
  return reader.build(self, [operands[0].value, operands[1].value], type);
}

/** Operands of one fixed type. */
export function uniform(operand: BasicType, result: BasicType, nests = false): Rule {
  return (reader, self) =>
    readChain(reader, self, { result: reader.types[result], wanted: () => reader.types[operand], nests });
}

/** Three operands, of which the last two are read as `expected`. */
export function readThree(reader: OperandReader, expected?: Type): [Expression, Expression, Expression] {
  reader.expect("(");
  const first = reader.operand();
  reader.expect(",");
  const second = reader.operand(expected);
  reader.expect(",");
  const third = reader.operand(expected);
  reader.expect(")");
  return [first, second, third];
}

export function isUnsetOr(value: Value, kind: TypeKind): boolean {
  return value.type.kind === kind || value.type.kind === TypeKind.None;
}
