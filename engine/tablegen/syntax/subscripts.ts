import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { CLOSED_RANGE, LIST_ITEM, LIST_SLICE, LISTCONCAT } from "../operators/lists.ts";
import { TypeKind } from "../values/types.ts";
import type { Value } from "../values/value.ts";
import type { Opening, Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import { parseExpression } from "./values.ts";

/** `list[i]` is an item. `list[i,]`, `list[i...j]` and `list[indexes]` are lists. */
export function parseSubscript(parser: Parser, opening: Opening, list: Value): Value {
  const { lexer, types } = parser;
  const { forms } = parser.context;
  if (list.type.kind !== TypeKind.List)
    return lexer.fail(messages.wrongValue("a list before '['", list), opening.start);
  lexer.advance();
  const indexes = parseIndexes(parser);
  lexer.expect(Token.RightBracket, "after the index");
  const isSingle = indexes.type === types.int;
  return parser.apply(
    opening,
    forms.plain(isSingle ? LIST_ITEM : LIST_SLICE),
    [list, indexes],
    isSingle ? list.type.element : list.type,
  );
}

function parseIndexes(parser: Parser): Value {
  const { lexer, types, values } = parser;
  const opening = parser.open();
  const listOfInt = types.list(types.int);
  // Neighbouring single indexes form one list.
  const runs: (Value | Value[])[] = [];
  do {
    if (runs.length > 0 && lexer.is(Token.RightBracket)) break;
    const { value, start } = parseIndex(parser);
    if (value.type !== types.int && value.type !== listOfInt)
      lexer.fail(messages.wrongValue("an int or a list<int> as an index", value), start);
    if (value.type === types.int && runs.length === 0 && !lexer.is(Token.Comma)) return value;
    const last = runs.at(-1);
    if (value.type === listOfInt) runs.push(value);
    else if (Array.isArray(last)) last.push(value);
    else runs.push([value]);
  } while (lexer.accept(Token.Comma));
  return runs
    .map((run) => (Array.isArray(run) ? values.list(run, types.int) : run))
    .reduce((soFar, run) => parser.apply(opening, parser.context.forms.plain(LISTCONCAT), [soFar, run], listOfInt));
}

function parseIndex(parser: Parser): Expression {
  const { lexer, types } = parser;
  const requireInt = ({ value, start }: Expression): Value =>
    value.type === types.int ? value : lexer.fail(messages.wrongValue("an int in a range", value), start);
  const first = parseExpression(parser);
  let last: Value;
  if (lexer.accept(Token.Ellipsis) || lexer.accept(Token.Minus)) {
    last = requireInt(parseExpression(parser));
  } else if (lexer.is(Token.Integer)) {
    // In `3-5` the hyphen has been read as the sign of the second number.
    if (lexer.number > 0) lexer.fail(messages.negativeRange());
    last = parser.values.int(0 - Number(lexer.number));
    lexer.advance();
  } else {
    return first;
  }
  return parser.close(
    first,
    parser.apply(first, parser.context.forms.plain(CLOSED_RANGE), [requireInt(first), last], types.list(types.int)),
  );
}
