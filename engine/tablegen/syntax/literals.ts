import * as messages from "../messages.ts";
import { CAST, castTo } from "../operators/casts.ts";
import { GETDAGOP } from "../operators/dags.ts";
import { bitOf } from "../values/convert.ts";
import { bitAt } from "../values/int64.ts";
import { noValuesYet } from "../values/operand-lists.ts";
import { TypeKind, type Type } from "../values/types.ts";
import { Kind, type Value } from "../values/value.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import { parseType } from "./types.ts";
import { parseValue } from "./values.ts";

/** `0b0101` is a bits value as wide as it is written. */
export function parseBinary({ lexer, values, context }: Parser): Value {
  const width = lexer.end - lexer.start - "0b".length;
  if (width > context.limits.bitWidth) context.refuse("bitWidth", lexer.start);
  if (width <= 64) return values.bitsOfNumber(lexer.number, values.types.bits(width));
  const bits = noValuesYet();
  // Past 63 the reference's shift wraps around, and so does ours.
  for (let index = 0; index < width; index++) bits.push(values.bit(bitAt(lexer.number, index % 64)));
  return values.bits(bits);
}

/** From the opening token to the closing one. Only a list may have a comma at its end. */
function parseItems(parser: Parser, closer: Token, expected?: Type): Value[] {
  const { lexer } = parser;
  const items = noValuesYet();
  lexer.advance();
  if (!lexer.is(closer)) {
    do items.push(parseValue(parser, expected));
    while (lexer.accept(Token.Comma) && !lexer.is(Token.RightBracket));
  }
  lexer.expect(closer, "or ','");
  return items;
}

export function parseBitSequence(parser: Parser): Value {
  const { lexer, values, context } = parser;
  const brace = lexer.start;
  const bits = noValuesYet();
  for (const item of parseItems(parser, Token.RightBrace)) {
    if (item.kind === Kind.Bits || (item.kind === Kind.Variable && item.type.kind === TypeKind.Bits)) {
      for (let index = item.type.width - 1; index >= 0; index--) bits.push(bitOf(values, item, index));
    } else {
      bits.push(
        castTo(context, item, parser.types.bit) ??
          lexer.fail(messages.wrongValue("a bit, or the name of a bits value", item), brace),
      );
    }
    if (bits.length > context.limits.bitWidth) context.refuse("bitWidth", brace);
  }
  return values.bits(bits.reverse());
}

export function parseList(parser: Parser, expected: Type | undefined): Value {
  const { lexer, types } = parser;
  if (expected && expected.kind !== TypeKind.List) {
    lexer.advance();
    lexer.fail(messages.expected(`a value of type ${expected.text}`, "a list"));
  }
  const wanted = expected?.element;
  const items = parseItems(parser, Token.RightBracket, wanted);
  const given = lexer.accept(Token.Less) ? parseType(parser) : undefined;
  if (given) lexer.expect(Token.Greater, "after the list's element type");
  let found: Type | undefined;
  for (let index = 0; index < items.length; index++) {
    const { kind, type } = items[index];
    if (kind !== Kind.Unset)
      found =
        found === undefined ? type : (types.unify(found, type) ?? lexer.fail(messages.listItemsDiffer(found, type)));
  }
  requireConverts(parser, found, given);
  requireConverts(parser, given ?? found, wanted);
  return parser.values.list(items, given ?? found ?? wanted ?? lexer.fail(messages.untypedList()));
}

function requireConverts({ types, lexer }: Parser, type: Type | undefined, target: Type | undefined): void {
  if (type && target && !types.converts(type, target))
    lexer.fail(messages.expected(`a list of ${target.text}`, `a list of ${type.text}`));
}

export function parseDag(parser: Parser): Value {
  const { lexer, values } = parser;
  lexer.advance();
  const mayGiveRecord = lexer.is(Token.Operator) && (lexer.operator === CAST || lexer.operator === GETDAGOP);
  if (!lexer.is(Token.Identifier) && !lexer.is(Token.Question) && !lexer.is(Token.LeftBracket) && !mayGiveRecord) {
    lexer.failExpected("a dag's operator (a name, a list, ?, !cast or !getdagop)");
  }
  const operands = [parseValue(parser)];
  const names = [lexer.accept(Token.Colon) ? parseDagName(parser) : values.unset];
  if (!lexer.is(Token.RightParen)) {
    do {
      const isNameAlone = lexer.is(Token.DagName);
      operands.push(isNameAlone ? values.unset : parseValue(parser));
      names.push(isNameAlone || lexer.accept(Token.Colon) ? parseDagName(parser) : values.unset);
    } while (lexer.accept(Token.Comma));
  }
  lexer.expect(Token.RightParen, "or ',' in the dag");
  return values.dag(operands, names);
}

function parseDagName({ lexer, values }: Parser): Value {
  if (!lexer.is(Token.DagName)) lexer.failExpected("a name such as $src after ':'");
  const name = values.spelling(lexer.name);
  lexer.advance();
  return name;
}
