import * as messages from "../messages.ts";
import type { TableClass } from "../records/record.ts";
import type { Type } from "../values/types.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";

export function parseType(parser: Parser): Type {
  const { lexer, types } = parser;
  if (lexer.accept(Token.StringType) || lexer.accept(Token.CodeType)) return types.string;
  if (lexer.accept(Token.BitType)) return types.bit;
  if (lexer.accept(Token.IntType)) return types.int;
  if (lexer.accept(Token.DagType)) return types.dag;
  if (lexer.accept(Token.BitsType)) return parseWidth(parser);
  if (lexer.accept(Token.ListType)) {
    lexer.expect(Token.Less, "after 'list'");
    parser.descend();
    const element = parseType(parser);
    parser.ascend();
    lexer.expect(Token.Greater, "after the list's element type");
    return types.list(element);
  }
  const alias = parser.context.namespace.findAlias(lexer.identifier("a type"));
  if (alias === undefined) return parseClassName(parser).type;
  parser.context.symbols.add(lexer.start, "type", alias.position);
  parser.multiclass?.outerNames.set(lexer.name, alias.type);
  lexer.advance();
  return alias.type;
}

function parseWidth({ lexer, context, types }: Parser): Type {
  lexer.expect(Token.Less, "after 'bits'");
  if (!lexer.is(Token.Integer)) lexer.failExpected("the number of bits");
  const width = lexer.number;
  if (width < 0) lexer.fail(messages.negativeWidth(width));
  if (width > context.limits.bitWidth) context.refuse("bitWidth", lexer.start);
  lexer.advance();
  lexer.expect(Token.Greater, "after the number of bits");
  return types.bits(Number(width));
}

export function parseClassName({ lexer, context }: Parser): TableClass {
  const name = lexer.identifier("the name of a class");
  const { text } = name;
  const found = context.namespace.useClass(name);
  if (found === undefined) {
    const multiclass = context.multiclasses.get(text);
    const notes = multiclass
      ? [{ text: "a multiclass has this name; it is used with 'defm'", position: multiclass.position }]
      : [];
    return lexer.fail(messages.undefinedName("class", text, context.classes.keys()), lexer.start, notes);
  }
  context.symbols.add(lexer.start, "class", found.position);
  lexer.advance();
  return found;
}
