import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import type { Site } from "../resolve/pass.ts";
import { add, type Int64 } from "../values/int64.ts";
import { append, joined, noValuesYet } from "../values/operand-lists.ts";
import { TypeKind, type ListType, type Type } from "../values/types.ts";
import { Kind, type ListValue, type Value } from "../values/value.ts";
import { areEqual } from "./comparison.ts";
import { defineOperator, type OperandReader, type Operator } from "./operator.ts";
import { readChain, requireOperand, unary } from "./type-rules.ts";
import { allowList, countItems } from "../resolve/work.ts";

function listTypeOf(value: Value, reader: OperandReader, self: Operator): ListType {
  requireOperand(reader, self, value, value.type.kind === TypeKind.List, "a list");
  return value.type as ListType;
}

/** Of a list as written, it is the first item's own type, which may be narrower than the list's. */
function firstItemType(value: Value, reader: OperandReader, self: Operator): Type {
  const { element } = listTypeOf(value, reader, self);
  if (value.kind !== Kind.List) return element;
  const first = value.operands.at(0);
  requireOperand(reader, self, value, first !== undefined && first.kind !== Kind.Unset, "a list with a first item");
  return (first as Value).type;
}

function listsOfOneType(nests: boolean): Operator["read"] {
  return (reader, self) =>
    readChain(reader, self, {
      nests,
      wanted: (_index, soFar) => soFar ?? reader.expected,
      check: ({ value, start }) =>
        requireOperand(reader, self, value, value.type.kind === TypeKind.List, "a list", start),
    });
}

const whenEmpty = ([list]: readonly Value[]): string | undefined =>
  list.kind === Kind.List ? "the list is empty" : undefined;

const HEAD = defineOperator({
  name: "!head",
  does: "takes the first item",
  read: unary(firstItemType),
  fold: ([list]) => (list.kind === Kind.List ? list.operands[0] : undefined),
  whyStuck: whenEmpty,
});

const TAIL = defineOperator({
  name: "!tail",
  does: "drops the first item",
  read: unary((value, reader, self) => reader.types.list(firstItemType(value, reader, self))),
  fold([list], site) {
    if (list.kind !== Kind.List || list.operands.length === 0) return undefined;
    countItems(site, list.operands.length);
    return site.env.values.list(list.operands.slice(1), list.type.element);
  },
  whyStuck: whenEmpty,
});

function measuring(name: string, does: string, result: (size: number) => number): Operator {
  return defineOperator({
    name,
    does,
    read: unary((value, reader, self) => {
      const isSized = [TypeKind.List, TypeKind.String, TypeKind.Dag].includes(value.type.kind);
      requireOperand(reader, self, value, isSized, "a string, a list or a dag");
      return reader.types.int;
    }),
    fold(operands, { env }) {
      const value = operands[0];
      if (value.kind === Kind.String) return env.values.int(result(value.data.length));
      if (value.kind === Kind.List) return env.values.int(result(value.operands.length));
      return value.kind === Kind.Dag ? env.values.int(result(value.operands.length - 1)) : undefined;
    },
  });
}

const SIZE = measuring("!size", "counts a string's bytes, a list's items or a dag's arguments", (size) => size);

export const LISTCONCAT = defineOperator({
  name: "!listconcat",
  does: "joins lists, as # does",
  read: listsOfOneType(true),
  fold(operands, site) {
    const left = operands[0];
    const right = operands[1];
    if (left.kind !== Kind.List || right.kind !== Kind.List) return undefined;
    if (right.operands.length === 0) return left;
    allowList(site, left.operands.length + right.operands.length);
    return site.env.values.list(joined(left.operands, right.operands), left.type.element);
  },
});

const LISTREMOVE = defineOperator({
  name: "!listremove",
  does: "drops the items that are also in the second list",
  read: listsOfOneType(false),
  fold([list, unwanted], site) {
    if (list.kind !== Kind.List || unwanted.kind !== Kind.List) return undefined;
    countItems(site, list.operands.length * unwanted.operands.length);
    const kept = list.operands.filter((item) => !unwanted.operands.some((other) => areEqual(item, other)));
    return site.env.values.list(kept, list.type.element);
  },
});

const LISTSPLAT = defineOperator({
  name: "!listsplat",
  does: "repeats a value",
  read(reader, self) {
    const { types, expected } = reader;
    return readChain(reader, self, {
      wanted: () => undefined,
      check({ value, start }, index) {
        if (index === 0 && expected && !types.converts(types.list(value.type), expected)) {
          reader.fail(messages.wrongResult(self.name, types.list(value.type).text, expected), reader.position);
        }
        if (index === 1) requireOperand(reader, self, value, value.type === types.int, "an int", start);
      },
      resultFrom: ([item]) => types.list(item.value.type),
    });
  },
  fold([item, count], site) {
    if (item.kind === Kind.Unset || count.kind !== Kind.Int) return undefined;
    if (count.data < 0) site.env.fail(messages.negativeAmount("!listsplat", "count", count.data), site.record);
    allowList(site, count.data);
    const items = noValuesYet();
    while (items.length < count.data) items.push(item);
    return site.env.values.list(items, item.type);
  },
});

const LISTFLATTEN = defineOperator({
  name: "!listflatten",
  does: "joins the lists inside a list",
  read: unary((value, reader, self) => {
    const type = listTypeOf(value, reader, self);
    // The reference wants a first item here as it does for `!head`.
    firstItemType(value, reader, self);
    return type.element.kind === TypeKind.List ? type.element : type;
  }),
  fold(operands, site) {
    const list = operands[0];
    if (list.kind !== Kind.List) return undefined;
    const inner = list.type.element;
    if (inner.kind !== TypeKind.List) return list;
    let length = 0;
    for (const part of list.operands) {
      if (part.kind !== Kind.List) return undefined;
      length += part.operands.length;
    }
    allowList(site, length);
    const items = noValuesYet();
    for (const part of list.operands) append(items, part.operands);
    return site.env.values.list(items, inner.element);
  },
});

function numbersFrom(site: Site, start: Int64, step: Int64, count: Int64): ListValue {
  allowList(site, count);
  const { values, types } = site.env;
  // Each number is looked up in the pool, which takes longer than copying an item.
  if (count > 0) site.env.countRound(site.record, 2 * Number(count));
  const items = noValuesYet();
  for (let number = start, left = Number(count); left > 0; left--, number = add(number, step))
    items.push(values.int(number));
  return values.list(items, types.int);
}

const RANGE = defineOperator({
  name: "!range",
  does: "counts from a start up to an end, which it leaves out",
  read(reader, self) {
    const { types, values } = reader;
    reader.expect("(");
    const operands: Expression[] = [];
    do {
      if (operands.length === 3) reader.fail(messages.operandCount(self.name, "at most three", 4));
      const operand = reader.operand();
      const { value } = operand;
      requireOperand(reader, self, value, value.kind !== Kind.Unset, "a value with a type", reader.position);
      const { type } = (operands[0] ?? operand).value;
      const isFit = type.kind === TypeKind.List ? operands.length === 0 : value.type === types.int;
      requireOperand(reader, self, value, isFit, "one list, or up to three ints", operand.start);
      operands.push(operand);
    } while (reader.accept(","));
    reader.expect(")");
    const [first] = operands;
    if (first.value.type.kind === TypeKind.List)
      operands[0] = reader.buildPart(SIZE, [first.value], types.int, first, first);
    const numbers = operands.map((operand) => operand.value);
    if (numbers.length === 1) numbers.unshift(values.int(0));
    if (numbers.length === 2) numbers.push(values.int(1));
    return reader.build(self, numbers, types.list(types.int));
  },
  fold([start, end, step], site) {
    if (start.kind !== Kind.Int || end.kind !== Kind.Int || step.kind !== Kind.Int) return undefined;
    if (step.data === 0) site.env.fail(messages.zeroStep(), site.record);
    const stride = BigInt(step.data);
    const count = (BigInt(end.data) - BigInt(start.data) + stride - (stride > 0 ? 1n : -1n)) / stride;
    return numbersFrom(site, start.data, step.data, count);
  },
});

export const CLOSED_RANGE = defineOperator({
  name: "a...b",
  does: "counts from one number to another, both included",
  fold([start, end], site) {
    if (start.kind !== Kind.Int || end.kind !== Kind.Int) return undefined;
    const distance = BigInt(end.data) - BigInt(start.data);
    return distance < 0
      ? numbersFrom(site, start.data, -1, 1n - distance)
      : numbersFrom(site, start.data, 1, distance + 1n);
  },
  print: ([start, end]) => [start, "...", end],
});

function itemAt(list: Value, index: Value): Value | undefined {
  return list.kind === Kind.List && index.kind === Kind.Int ? list.operands[Number(index.data)] : undefined;
}

const SUBSCRIPT = {
  print: ([list, index]) => [list, "[", index, "]"],
  whyStuck: ([list]) =>
    list.kind === Kind.List
      ? `the index is outside the list, which has ${list.operands.length} item${list.operands.length === 1 ? "" : "s"}`
      : undefined,
} satisfies Partial<Operator>;

export const LIST_ITEM = defineOperator({
  ...SUBSCRIPT,
  name: "list[i]",
  does: "takes one item, counting from 0",
  fold: (operands) => itemAt(operands[0], operands[1]),
});

export const LIST_SLICE = defineOperator({
  ...SUBSCRIPT,
  name: "list[i, j]",
  does: "takes the items at those indexes",
  fold([list, indexes], site) {
    if (list.kind !== Kind.List || indexes.kind !== Kind.List) return undefined;
    const items = indexes.operands.map((index) => itemAt(list, index));
    return items.every((item) => item !== undefined) ? site.env.values.list(items, list.type.element) : undefined;
  },
});

export const LISTS: readonly Operator[] = [
  HEAD,
  TAIL,
  SIZE,
  measuring("!empty", "tells whether a string, list or dag is empty", (size) => (size === 0 ? 1 : 0)),
  LISTCONCAT,
  LISTREMOVE,
  LISTSPLAT,
  LISTFLATTEN,
  RANGE,
];
