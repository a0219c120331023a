import * as messages from "../messages.ts";
import { callParts } from "../print/parts.ts";
import type { Site } from "../resolve/pass.ts";
import { TypeKind, type Type } from "../values/types.ts";
import { Kind, type DagValue, type Value } from "../values/value.ts";
import { isOrdered } from "./comparison.ts";
import { defineOperator, type OperandReader, type Operator } from "./operator.ts";
import { isUnsetOr, readChain, readThree, requireOperand, unary, uniform } from "./type-rules.ts";
import { allowList } from "../resolve/work.ts";

/** The index among the dag's operands of the argument with that number or name. Nothing while the key is unknown. */
function findArgument(name: string, dag: DagValue, key: Value, { env, record }: Site): number | undefined {
  if (key.kind === Kind.Int) {
    const count = dag.operands.length - 1;
    return key.data >= 0 && key.data < count
      ? Number(key.data) + 1
      : env.fail(messages.dagIndexOutOfRange(name, key.data, count), record);
  }
  if (key.kind !== Kind.String) return undefined;
  const found = dag.data.operands.findIndex(
    (each, index) => index > 0 && each.kind === Kind.String && each.data === key.data,
  );
  return found >= 0 ? found : env.fail(messages.dagNameMissing(name, key.data, dag), record);
}

/** `!name(dag, second)` */
function readDagAnd(reader: OperandReader, self: Operator, second: Type | undefined, result: Type): Value {
  return readChain(reader, self, {
    result,
    wanted: (index) => (index === 0 ? reader.types.dag : second),
    check: ({ value, start }) =>
      requireOperand(reader, self, value, isOrdered(value.type), "an index or a name", start),
  });
}

/** `!name(dag, key, third)` */
function readSetter(setsName: boolean): Operator["read"] {
  return (reader, self) => {
    const [dag, key, third] = readThree(reader);
    const isKey = key.value.type === reader.types.int || key.value.type === reader.types.string;
    requireOperand(reader, self, key.value, isKey, "an index or a name", key.start);
    if (setsName)
      requireOperand(reader, self, third.value, isUnsetOr(third.value, TypeKind.String), "a string", third.start);
    return reader.build(self, [dag.value, key.value, third.value], reader.types.dag);
  };
}

export const CON = defineOperator({
  name: "!con",
  does: "joins the arguments of dags that have the same operator",
  read: uniform("dag", "dag", true),
  fold(operands, site) {
    const left = operands[0];
    const right = operands[1];
    if (left.kind !== Kind.Dag || right.kind !== Kind.Dag) return undefined;
    const first = left.operands[0];
    const second = right.operands[0];
    if (
      (first.kind !== Kind.Def && first.kind !== Kind.Unset) ||
      (second.kind !== Kind.Def && second.kind !== Kind.Unset)
    )
      return undefined;
    if (first.kind === Kind.Def && second.kind === Kind.Def && first.id !== second.id) {
      site.env.fail(messages.dagOperatorsDiffer(left, right), site.record);
    }
    allowList(site, left.operands.length + right.operands.length);
    return site.env.values.dag(
      joinDagParts(left.operands, right.operands),
      joinDagParts(left.data.operands, right.data.operands),
    );
  },
});

/** For operands and names alike: the first operator that is set, then all the arguments. */
function joinDagParts(left: readonly Value[], right: readonly Value[]): Value[] {
  const parts = left.slice();
  if (parts[0].kind === Kind.Unset) parts[0] = right[0];
  for (let index = 1; index < right.length; index++) parts.push(right[index]);
  return parts;
}

const DAG = defineOperator({
  name: "!dag",
  does: "builds a dag from an operator, a list of arguments and a list of names",
  read(reader, self) {
    const { types } = reader;
    const [operator, items, names] = readThree(reader);
    requireOperand(
      reader,
      self,
      items.value,
      isUnsetOr(items.value, TypeKind.List),
      "a list of arguments",
      items.start,
    );
    const areNames = names.value.kind === Kind.Unset || names.value.type === types.list(types.string);
    requireOperand(reader, self, names.value, areNames, "a list<string> of names", names.start);
    const hasEither = items.value.kind !== Kind.Unset || names.value.kind !== Kind.Unset;
    requireOperand(reader, self, items.value, hasEither, "arguments, names or both", items.start);
    return reader.build(self, [operator.value, items.value, names.value], types.dag);
  },
  fold([operator, items, names], { env }) {
    const known = items.kind === Kind.List ? items : names;
    if (known.kind !== Kind.List) return undefined;
    const spread = (list: Value): readonly Value[] | undefined =>
      list.kind === Kind.Unset ? known.operands.map(() => list) : list.kind === Kind.List ? list.operands : undefined;
    const allItems = spread(items);
    const allNames = spread(names);
    if (allItems === undefined || allNames?.length !== allItems.length) return undefined;
    if (allNames.some((name) => name.kind !== Kind.String && name.kind !== Kind.Unset)) return undefined;
    return env.values.dag([operator, ...allItems], [env.values.unset, ...allNames]);
  },
  whyStuck: ([, items, names]) =>
    items.kind === Kind.List && names.kind === Kind.List ? "the two lists differ in length" : undefined,
});

export const GETDAGOP = defineOperator({
  name: "!getdagop",
  does: "takes a dag's operator",
  read(reader, self) {
    const type = reader.hasTypeArgument() ? reader.typeArgument() : reader.types.anyRecord;
    if (type.kind !== TypeKind.Record) reader.fail(messages.expected("a class as the type of !getdagop", type.text));
    return unary(() => type)(reader, self);
  },
  fold([dag], { env, record }, _form, type) {
    if (dag.kind !== Kind.Dag) return undefined;
    const [operator] = dag.operands;
    return env.types.isA(operator.type, type)
      ? operator
      : env.fail(messages.wrongRecordType("!getdagop", operator, type), record);
  },
});

export const SETDAGOP = defineOperator({
  name: "!setdagop",
  does: "replaces a dag's operator, and drops the operator's name",
  read: (reader, self) => readDagAnd(reader, self, reader.types.anyRecord, reader.types.dag),
  fold: ([dag, operator], { env: { values } }) =>
    dag.kind === Kind.Dag && operator.kind === Kind.Def
      ? values.dag(dag.operands.with(0, operator), dag.data.operands.with(0, values.unset))
      : undefined,
});

const GETDAGOPNAME = defineOperator({
  name: "!getdagopname",
  does: "takes the name of a dag's operator",
  read: unary("string"),
  fold: ([dag]) => (dag.kind === Kind.Dag ? dag.data.operands[0] : undefined),
});

const SETDAGOPNAME = defineOperator({
  name: "!setdagopname",
  does: "names a dag's operator",
  read: (reader, self) => readDagAnd(reader, self, reader.types.string, reader.types.dag),
  fold: ([dag, name], { env }) =>
    dag.kind === Kind.Dag && name.kind === Kind.String
      ? env.values.dag(dag.operands, dag.data.operands.with(0, name))
      : undefined,
});

const GETDAGARG = defineOperator({
  name: "!getdagarg",
  does: "takes a dag's argument, or gives ? if that has another type",
  read: (reader, self) => readDagAnd(reader, self, undefined, reader.typeArgument()),
  fold([dag, key], site, _form, type) {
    const index = dag.kind === Kind.Dag ? findArgument("!getdagarg", dag, key, site) : undefined;
    if (index === undefined) return undefined;
    return site.env.types.converts(dag.operands[index].type, type) ? dag.operands[index] : site.env.values.unset;
  },
  print: (operands, _form, type) => callParts(`!getdagarg<${type.text}>`, operands),
});

const GETDAGNAME = defineOperator({
  name: "!getdagname",
  does: "takes the name of a dag's argument",
  read: (reader, self) => readDagAnd(reader, self, reader.types.int, reader.types.string),
  fold: ([dag, key], site) =>
    dag.kind === Kind.Dag && key.kind === Kind.Int
      ? dag.data.operands[findArgument("!getdagname", dag, key, site) as number]
      : undefined,
});

const SETDAGARG = defineOperator({
  name: "!setdagarg",
  does: "replaces a dag's argument",
  read: readSetter(false),
  fold([dag, key, item], site) {
    const index = dag.kind === Kind.Dag ? findArgument("!setdagarg", dag, key, site) : undefined;
    return index === undefined ? undefined : site.env.values.withOperands(dag, dag.operands.with(index, item));
  },
});

const SETDAGNAME = defineOperator({
  name: "!setdagname",
  does: "renames a dag's argument; anything but a known string clears the name",
  read: readSetter(true),
  fold([dag, key, name], site) {
    if (dag.kind !== Kind.Dag) return undefined;
    const { values } = site.env;
    const index = findArgument("!setdagname", dag, key, site);
    return index === undefined
      ? undefined
      : values.dag(dag.operands, dag.data.operands.with(index, name.kind === Kind.String ? name : values.unset));
  },
});

export const DAGS: readonly Operator[] = [
  CON,
  DAG,
  GETDAGOP,
  SETDAGOP,
  GETDAGOPNAME,
  SETDAGOPNAME,
  GETDAGARG,
  GETDAGNAME,
  SETDAGARG,
  SETDAGNAME,
];
