import type { HistoryEvent, ParentUse, Write } from "../history/events.ts";
import * as messages from "../messages.ts";
import { addField, addParent, applyWrite } from "../records/build.ts";
import { TableClass, type TableRecord } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import type { Type } from "../values/types.ts";
import { parseArguments } from "./arguments.ts";
import { parseAssert, parseDump } from "./checks.ts";
import { applyOuterLets, parseBodyLet } from "./lets.ts";
import type { Parser } from "./parser.ts";
import { Scope } from "./scope.ts";
import { Token } from "./tokens.ts";
import { parseClassName, parseType } from "./types.ts";
import { parseExpression } from "./values.ts";
import { parseDefvar } from "./variables.ts";

/** The parents and the body of a def or class. The enclosing `let`s apply between the two. */
export function parseRecordBody(parser: Parser, record: TableRecord): void {
  const { lexer, context } = parser;
  parser.within(new Scope(parser.scope, record), record, () => {
    if (lexer.accept(Token.Colon)) {
      do addParent(context, record, parseParent(parser));
      while (lexer.accept(Token.Comma));
      // Each diamond above a class doubles the list.
      if (
        record instanceof TableClass &&
        record.lineage.superclasses(context.clock.now).length > context.limits.superclasses
      )
        context.refuse("superclasses", record.position);
    }
    applyOuterLets(parser, record);
    if (lexer.accept(Token.Semicolon)) return;
    lexer.expect(Token.LeftBrace, "to begin a body, or ';'");
    while (!lexer.accept(Token.RightBrace)) parseBodyItem(parser, record);
    refuseSemicolon(parser);
  });
}

export function refuseSemicolon({ lexer, context }: Parser): void {
  if (!lexer.is(Token.Semicolon)) return;
  context.error(messages.semicolonAfterBody(), lexer.start);
  lexer.advance();
}

export function parseParent(parser: Parser): ParentUse {
  const { start } = parser.lexer;
  const parent = parseClassName(parser);
  return { arguments: parseArguments(parser, parent, start), history: parent.history as HistoryEvent };
}

function parseBodyItem(parser: Parser, record: TableRecord): void {
  const { context, lexer } = parser;
  if (record.layout.size + record.checks.length > context.limits.members) context.refuse("members", lexer.start);
  switch (lexer.token) {
    case Token.Let:
      return parseBodyLet(parser, record);
    case Token.Defvar:
      return parseDefvar(parser);
    case Token.Assert:
    case Token.Dump:
      record.checks = [...record.checks, lexer.is(Token.Assert) ? parseAssert(parser) : parseDump(parser)];
      return;
    default:
      return parseField(parser, record);
  }
}

/** `[field] type name`, leaving the name as the current token. */
export function parseDeclarationHead(parser: Parser): { mayStayOpen: boolean; type: Type; name: Name } {
  const { lexer } = parser;
  const mayStayOpen = lexer.accept(Token.Field);
  const type = parseType(parser);
  const name = lexer.identifier("a name after the type");
  if (name.text === "NAME") lexer.fail(messages.reservedName());
  return { mayStayOpen, type, name };
}

function parseField(parser: Parser, record: TableRecord): void {
  const { lexer, context } = parser;
  const { mayStayOpen, type, name } = parseDeclarationHead(parser);
  if (parser.scope.locals?.has(name)) lexer.fail(messages.alreadyDefined("a local variable", name.text));
  const position = lexer.start;
  lexer.advance();
  const owner = record instanceof TableClass ? record : undefined;
  addField(context, record, parser.keepPoint({ name, type, mayStayOpen, owner, position }));
  context.symbols.add(position, "field", record.layout.field(record.layout.search(name)).position);
  if (lexer.accept(Token.Equals)) {
    const expression = parseExpression(parser, type);
    const write: Write = { place: "declaration", mode: "set", field: name, position, bits: undefined, expression };
    applyWrite(context, record, parser.keepPoint(write));
  }
  lexer.expect(Token.Semicolon, "after the declaration");
}
