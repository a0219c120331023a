import { EntryKind, type Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { CAST } from "../operators/casts.ts";
import { LISTCONCAT } from "../operators/lists.ts";
import { declarationOf, FIELD_ACCESS } from "../operators/lookups.ts";
import { STRCONCAT } from "../operators/strings.ts";
import { sliceBits } from "../values/convert.ts";
import { TypeKind, type Type } from "../values/types.ts";
import { Kind, type Value } from "../values/value.ts";
import { parseIdentifier } from "./identifiers.ts";
import { parseBinary, parseBitSequence, parseDag, parseList } from "./literals.ts";
import { parseOperation } from "./operations.ts";
import type { Opening, Parser } from "./parser.ts";
import { parseRangeList } from "./ranges.ts";
import { parseSubscript } from "./subscripts.ts";
import { Token } from "./tokens.ts";

/** In a record's name and after `#`, an identifier that is not local is plain text, and `{` ends the value. */
export const enum Mode {
  Value,
  Name,
}

export function parseExpression(parser: Parser, expected?: Type, mode = Mode.Value): Expression {
  const opening = parser.open();
  return parser.close(opening, parseFrom(parser, opening, expected, mode));
}

export function parseValue(parser: Parser, expected?: Type): Value {
  return parseFrom(parser, parser.open(), expected, Mode.Value);
}

function parseFrom(parser: Parser, opening: Opening, expected: Type | undefined, mode: Mode): Value {
  const { lexer } = parser;
  parser.descend();
  let value = parseSimpleValue(parser, opening, expected, mode);
  for (;;) {
    if (lexer.is(Token.LeftBrace) && mode === Mode.Value) value = parseBitRange(parser, opening, value);
    else if (lexer.is(Token.LeftBracket)) value = parseSubscript(parser, opening, value);
    else if (lexer.is(Token.Dot)) value = parseFieldAccess(parser, opening, value);
    else if (lexer.is(Token.Paste)) value = parsePaste(parser, opening, value, expected);
    else break;
  }
  parser.ascend();
  return value;
}

function parseSimpleValue(parser: Parser, opening: Opening, expected: Type | undefined, mode: Mode): Value {
  const { lexer, values } = parser;
  let value: Value;
  switch (lexer.token) {
    case Token.Identifier:
      return parseIdentifier(parser, opening, mode);
    case Token.Operator:
      return parseOperation(parser, opening, expected);
    case Token.LeftBrace:
      return parser.logContainer(opening, parseBitSequence(parser));
    case Token.LeftBracket:
      return parser.logContainer(opening, parseList(parser, expected));
    case Token.LeftParen:
      return parser.logContainer(opening, parseDag(parser));
    case Token.String: {
      let text = "";
      for (; lexer.is(Token.String); lexer.advance()) text += lexer.text;
      return values.string(text);
    }
    case Token.Integer:
      value = values.int(lexer.number);
      break;
    case Token.Binary:
      value = parseBinary(parser);
      break;
    case Token.Code:
      value = values.string(lexer.text, true);
      break;
    case Token.True:
    case Token.False:
      value = values.int(lexer.is(Token.True) ? 1 : 0);
      break;
    case Token.Question:
      value = values.unset;
      break;
    default:
      return lexer.failExpected("a value");
  }
  lexer.advance();
  return value;
}

function parseBitRange(parser: Parser, opening: Opening, value: Value): Value {
  const { lexer } = parser;
  const brace = lexer.start;
  lexer.advance();
  const indexes = parseRangeList(parser).reverse();
  if (indexes.length > parser.context.limits.bitWidth) parser.context.refuse("bitWidth", brace);
  if (value.kind !== Kind.Int && value.type.kind !== TypeKind.Bits) lexer.fail(messages.cannotSlice(value), brace);
  const slice =
    sliceBits(parser.values, value, indexes) ??
    lexer.fail(
      messages.badBitRange(
        value,
        indexes.reduce((highest, index) => Math.max(highest, index)),
      ),
      brace,
    );
  lexer.expect(Token.RightBrace, "after the bit range");
  return parser.log(EntryKind.Sliced, opening, value.id, slice);
}

function parseFieldAccess(parser: Parser, opening: Opening, subject: Value): Value {
  const { lexer, context } = parser;
  lexer.advance();
  const field = lexer.identifier("the name of a field after '.'");
  const declaration =
    declarationOf(context, subject, field) ??
    lexer.fail(
      subject.kind === Kind.Def
        ? messages.unknownField(field.text, subject.data)
        : messages.noSuchFieldInType(field.text, subject),
    );
  context.symbols.add(lexer.start, "field", declaration.position);
  lexer.advance();
  return parser.apply(opening, context.forms.detailed(FIELD_ACCESS, { field }), [subject], declaration.type);
}

function parsePaste(parser: Parser, opening: Opening, left: Value, expected: Type | undefined): Value {
  const { lexer, types } = parser;
  const { forms } = parser.context;
  const paste = lexer.start;
  const asString = (from: Opening, operand: Value): Value => {
    const cast =
      operand.type === types.string ? operand : parser.apply(from, forms.plain(CAST), [operand], types.string);
    return cast.kind === Kind.Unset ? lexer.fail(messages.wrongOperand("#", "a value with a type", cast), paste) : cast;
  };
  const isList = left.type.kind === TypeKind.List;
  const first = isList ? left : asString(opening, left);
  lexer.advance();
  const isTrailing = lexer.is(Token.Colon) || lexer.is(Token.Semicolon) || lexer.is(Token.LeftBrace);
  if (isList)
    return isTrailing
      ? left
      : parser.apply(opening, forms.plain(LISTCONCAT), [left, parseValue(parser, expected)], left.type);
  const right = parser.open();
  const second = isTrailing
    ? parser.values.string("")
    : asString(right, parseFrom(parser, right, undefined, Mode.Name));
  return parser.apply(opening, forms.plain(STRCONCAT), [first, second], types.string);
}
