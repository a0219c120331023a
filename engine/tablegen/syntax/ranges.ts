import * as messages from "../messages.ts";
import { add, and, subtract, type Int64 } from "../values/int64.ts";
import { Kind, type Value } from "../values/value.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import { parseValue } from "./values.ts";

/** `7, 3...0`: constants, in the order written. */
export function parseRangeList(parser: Parser): number[] {
  const numbers: number[] = [];
  do parseRangePiece(parser, numbers, parseBound(parser));
  while (parser.lexer.accept(Token.Comma));
  return numbers;
}

/** Adds the rest of `first`, `first...last` or `first-last` to `numbers`. */
export function parseRangePiece(parser: Parser, numbers: number[], firstValue: Value): void {
  const { lexer, context } = parser;
  const first = indexFrom(parser, firstValue);
  let last = first;
  if (lexer.accept(Token.Ellipsis) || lexer.accept(Token.Minus)) {
    last = indexFrom(parser, parseBound(parser));
  } else if (lexer.is(Token.Integer)) {
    // In `3-0` the hyphen has been read as the sign of the second number.
    last = subtract(0, lexer.number);
    lexer.advance();
    if (last < 0) lexer.fail(messages.negativeRange());
  }
  const distance = Math.abs(Number(subtract(last, first)));
  if (numbers.length + distance >= context.limits.listLength) context.refuse("listLength", lexer.previousEnd - 1);
  const step = last < first ? -1 : 1;
  for (let count = 0; count <= distance; count++) numbers.push(unsigned32(add(first, count * step)));
}

/** The reference keeps these numbers in 32 bits. */
function unsigned32(number: Int64): number {
  return Number(and(number, -1 >>> 0));
}

/** The bounds are no part of any value, so what the parser did to them is not kept. */
function parseBound(parser: Parser): Value {
  const { expressions } = parser.context;
  const { length } = expressions;
  const { record } = parser;
  parser.record = undefined;
  const value = parseValue(parser);
  parser.record = record;
  expressions.truncate(length);
  return value;
}

function indexFrom({ lexer }: Parser, value: Value): Int64 {
  if (value.kind !== Kind.Int) return lexer.fail(messages.wrongValue("a constant int in a range", value));
  return value.data < 0 ? lexer.fail(messages.negativeRange()) : value.data;
}
