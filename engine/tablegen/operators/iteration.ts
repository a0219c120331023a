import * as messages from "../messages.ts";
import { callParts } from "../print/parts.ts";
import { evaluateRound } from "../resolve/bindings.ts";
import { refold, replacing, resolve, resolveAll } from "../resolve/resolve.ts";
import type { Pass, Site } from "../resolve/pass.ts";
import { numberOf } from "../values/numbers.ts";
import { noValuesYet } from "../values/operand-lists.ts";
import { TypeKind, type ListType, type Type } from "../values/types.ts";
import { Kind, type OperationValue, type Value } from "../values/value.ts";
import { isOrdered, order } from "./comparison.ts";
import { defineOperator, type Form, type OperandReader, type Operator } from "./operator.ts";
import { requireOperand } from "./type-rules.ts";

/** The last operand is the body, in which the operator's own variables are hidden from the pass. */
function resolveAroundBody(value: OperationValue, pass: Pass): Value {
  const last = value.operands.length - 1;
  const operands = resolveAll(value.operands, pass, 0, last);
  const body = resolve(operands[last], pass.hiding(value.data.variables));
  return refold(value, replacing(operands, last, body), pass);
}

interface Mapping {
  readonly takesDags?: boolean;
  readonly bodyWanted: (expected: ListType, reader: OperandReader) => Type | undefined;
  /** Checks the body of a mapping over a list. */
  readonly resultType: (list: ListType, body: Value, reader: OperandReader, self: Operator) => Type;
}

/** `!name(variable, sequence, body)` */
function mapping(name: string, does: string, rule: Mapping, fold: Operator["fold"]): Operator {
  return defineOperator({
    name,
    does,
    fold,
    resolve: resolveAroundBody,
    print: (operands, { variables }) => callParts(name, [variables[0].text, ...operands]),
    read(reader, self) {
      const { expected } = reader;
      reader.expect("(");
      const variable = reader.variable();
      reader.expect(",");
      const { value: sequence } = reader.operand();
      reader.expect(",");
      const list = sequence.type.kind === TypeKind.List ? sequence.type : undefined;
      const isSequence = list !== undefined || (rule.takesDags === true && sequence.type.kind === TypeKind.Dag);
      requireOperand(reader, self, sequence, isSequence, rule.takesDags ? "a list or a dag" : "a list");
      if (expected && expected.kind !== sequence.type.kind) {
        reader.fail(messages.wrongResult(name, list ? "a list" : "a dag", expected), reader.position);
      }
      const wanted = expected?.kind === TypeKind.List ? rule.bodyWanted(expected, reader) : undefined;
      const { value: body } = reader.body([variable], [list?.element ?? sequence.type], wanted);
      reader.expect(")");
      const type = list ? rule.resultType(list, body, reader, self) : sequence.type;
      return reader.build(self, [sequence, body], type, { variables: [variable.name] });
    },
  });
}

/** Goes into the dags among the arguments, and treats each operator as an item too. */
function mapDag(dag: Value, site: Site, form: Form, body: Value): Value {
  const operands = dag.operands.slice();
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    operands[index] =
      index > 0 && operand.kind === Kind.Dag
        ? mapDag(operand, site, form, body)
        : evaluateRound(site, form, body, operand);
  }
  return site.env.values.withOperands(dag, operands);
}

const FOREACH = mapping(
  "!foreach",
  "evaluates its body for each item",
  {
    takesDags: true,
    bodyWanted: (expected) => expected.element,
    resultType(_list, body, reader, self) {
      requireOperand(reader, self, body, body.kind !== Kind.Unset, "a value with a type");
      return reader.types.list(body.type);
    },
  },
  (operands, site, form, type) => {
    const sequence = operands[0];
    const body = operands[1];
    if (sequence.kind === Kind.Dag) return mapDag(sequence, site, form, body);
    if (sequence.kind !== Kind.List || type.kind !== TypeKind.List) return undefined;
    const items = sequence.operands.slice();
    for (let index = 0; index < items.length; index++) items[index] = evaluateRound(site, form, body, items[index]);
    return site.env.values.list(items, type.element);
  },
);

const FILTER = mapping(
  "!filter",
  "keeps the items for which its body is not 0",
  { bodyWanted: (_expected, reader) => reader.types.int, resultType: (list) => list },
  (operands, site, form, type) => {
    const list = operands[0];
    if (list.kind !== Kind.List) return undefined;
    const kept = noValuesYet();
    for (let index = 0; index < list.operands.length; index++) {
      const item = list.operands[index];
      const verdict = numberOf(evaluateRound(site, form, operands[1], item));
      if (verdict === undefined) return undefined;
      if (verdict !== 0) kept.push(item);
    }
    return site.env.values.list(kept, (type as ListType).element);
  },
);

const SORT = mapping(
  "!sort",
  "orders the items by a key, and keeps the order of equal ones",
  {
    bodyWanted: () => undefined,
    resultType(list, key, reader, self) {
      requireOperand(reader, self, key, isOrdered(key.type), "a key that is a number or a string", reader.position);
      return list;
    },
  },
  ([list, body], site, form, type) => {
    if (list.kind !== Kind.List) return undefined;
    const keyed = list.operands.map((item) => ({ item, key: evaluateRound(site, form, body, item) }));
    if (keyed.some(({ key }) => order(key, keyed[0].key) === undefined)) return undefined;
    keyed.sort((left, right) => order(left.key, right.key) as number);
    return site.env.values.list(
      keyed.map(({ item }) => item),
      (type as ListType).element,
    );
  },
);

const FOLDL = defineOperator({
  name: "!foldl",
  does: "carries an accumulator through the items",
  indexesItsBit: true,
  isNoDefault: true,
  resolve: resolveAroundBody,
  print: ([start, list, body], { variables }) =>
    callParts("!foldl", [start, list, variables[0].text, variables[1].text, body]),
  read(reader, self) {
    reader.expect("(");
    const { value: start } = reader.operand();
    requireOperand(reader, self, start, start.kind !== Kind.Unset, "a value with a type");
    reader.expect(",");
    const { value: list } = reader.operand();
    requireOperand(reader, self, list, list.type.kind === TypeKind.List, "a list");
    reader.expect(",");
    const accumulator = reader.variable();
    reader.expect(",");
    const item = reader.variable();
    reader.expect(",");
    const { value: body } = reader.body([accumulator, item], [start.type, (list.type as ListType).element]);
    requireOperand(
      reader,
      self,
      body,
      body.type === start.type,
      `a body with the type of its start, ${start.type.text}`,
    );
    reader.expect(")");
    return reader.build(self, [start, list, body], start.type, { variables: [accumulator.name, item.name] });
  },
  fold(operands, site, form) {
    const list = operands[1];
    if (list.kind !== Kind.List) return undefined;
    let soFar = operands[0];
    for (let index = 0; index < list.operands.length; index++)
      soFar = evaluateRound(site, form, operands[2], soFar, list.operands[index]);
    return soFar;
  },
});

export const ITERATION: readonly Operator[] = [FOREACH, FILTER, SORT, FOLDL];
