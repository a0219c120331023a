import type { Defm, Write } from "../history/events.ts";
import * as messages from "../messages.ts";
import { applyWrite } from "../records/build.ts";
import type { TableRecord } from "../records/record.ts";
import { TypeKind } from "../values/types.ts";
import type { Parser } from "./parser.ts";
import { parseRangeList } from "./ranges.ts";
import { Token } from "./tokens.ts";
import { parseExpression } from "./values.ts";

/** The first version in which an outer `let` no longer takes its bits as `<3...0>`. */
const BRACES_ONLY_VERSION = 23;

/** `[append|prepend] field[{bits}] =` */
function parseTarget(parser: Parser, place: "body" | "outer"): Omit<Write, "expression"> {
  const { lexer } = parser;
  let field = lexer.identifier("the name of a field after 'let'");
  let position = lexer.start;
  let mode: Write["mode"] = "set";
  lexer.advance();
  // The two words are modes only before another name, so they stay usable as names.
  if ((field.text === "append" || field.text === "prepend") && lexer.is(Token.Identifier)) {
    mode = field.text;
    field = lexer.name;
    position = lexer.start;
    lexer.advance();
  }
  const closer = lexer.is(Token.LeftBrace)
    ? Token.RightBrace
    : place === "outer" && lexer.is(Token.Less)
      ? Token.Greater
      : undefined;
  let bits: number[] | undefined;
  if (closer !== undefined) {
    if (closer === Token.Greater && parser.context.llvmVersion >= BRACES_ONLY_VERSION)
      lexer.fail(messages.angledLetRange(BRACES_ONLY_VERSION));
    if (mode !== "set") lexer.fail(messages.joinedSlice(mode));
    lexer.advance();
    bits = parseRangeList(parser).reverse();
    if (bits.length > parser.context.limits.bitWidth) parser.context.refuse("bitWidth", position);
    lexer.expect(closer, "after the bit range");
  }
  lexer.expect(Token.Equals, "in the let");
  return { place, mode, field, position, bits };
}

function complete(
  parser: Parser,
  { place, mode, field, position, bits }: Omit<Write, "expression">,
  expression: Write["expression"],
): Write {
  const write = parser.keepPoint({ place, mode, field, position, bits, expression });
  parser.context.lets.push(write);
  return write;
}

/** From `let` to the semicolon. */
export function parseBodyLet(parser: Parser, record: TableRecord): void {
  const { lexer, context } = parser;
  lexer.advance();
  const target = parseTarget(parser, "body");
  const slot = record.layout.slotOf(target.field);
  if (slot < 0) lexer.fail(messages.unknownField(target.field.text, record), target.position);
  const { type, position } = record.layout.field(slot);
  context.symbols.add(target.position, "field", position);
  const expected = target.bits && type.kind === TypeKind.Bits ? parser.types.bits(target.bits.length) : type;
  const expression = parseExpression(parser, expected);
  lexer.expect(Token.Semicolon, "after the let");
  applyWrite(context, record, complete(parser, target, expression));
}

/** From `let` to just before `in`. */
export function parseLetItems(parser: Parser): Write[] {
  const items: Write[] = [];
  parser.lexer.advance();
  do items.push(complete(parser, parseTarget(parser, "outer"), parseExpression(parser)));
  while (parser.lexer.accept(Token.Comma));
  return items;
}

/** Applies the enclosing `let` statements, outermost first. */
export function applyOuterLets(parser: Parser, record: TableRecord, defm?: Defm): void {
  const { context, lets } = parser;
  for (let index = 0; index < lets.length; index++) {
    const write = lets[index];
    applyWrite(context, record, write, defm);
    // Only now is it known which field the item names. It may name another in each record; the first stands for all.
    if (index < parser.linkedLets) continue;
    parser.linkedLets = index + 1;
    context.symbols.add(write.position, "field", record.layout.field(record.layout.slotOf(write.field)).position);
  }
}
