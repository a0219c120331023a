import * as messages from "../messages.ts";
import { runCheck } from "../records/checks.ts";
import { define } from "../records/define.ts";
import { Expander, type Entry } from "../records/expansion.ts";
import { TableRecord } from "../records/record.ts";
import { parseAssert, parseDump } from "./checks.ts";
import { parseDef, parseDefm } from "./defs.ts";
import { parseLetItems } from "./lets.ts";
import { parseForeach, parseIf } from "./loops.ts";
import type { Parser } from "./parser.ts";
import { Scope } from "./scope.ts";
import { parseClass, parseMulticlass } from "./templates.ts";
import { spellingOf, Token } from "./tokens.ts";
import { parseDefset, parseDeftype, parseDefvar } from "./variables.ts";

export function parseFile(parser: Parser): void {
  parser.lexer.advance();
  while (!parser.lexer.is(Token.End)) parseStatement(parser);
}

export function parseStatement(parser: Parser): void {
  parser.descend();
  parser.context.cursor = parser.lexer.start;
  dispatch(parser);
  parser.ascend();
}

function dispatch(parser: Parser): void {
  const { lexer } = parser;
  switch (lexer.token) {
    case Token.Def:
      return parseDef(parser);
    case Token.Defm:
      return parseDefm(parser);
    case Token.Let:
      return parseLet(parser);
    case Token.Foreach:
      return parseForeach(parser);
    case Token.If:
      return parseIf(parser);
    case Token.Defvar:
      return parseDefvar(parser);
    case Token.Deftype:
      return parseDeftype(parser);
    case Token.Assert:
      return addEntry(parser, parseAssert(parser));
    case Token.Dump:
      return addEntry(parser, parseDump(parser));
    case Token.Defset:
      requireOutside(parser, false);
      return parseDefset(parser);
    case Token.Class:
      requireOutside(parser, true);
      return parseClass(parser);
    case Token.Multiclass:
      requireOutside(parser, true);
      return parseMulticlass(parser);
    default:
      return lexer.failExpected("a statement such as 'class', 'def' or 'let'");
  }
}

function requireOutside({ lexer, multiclass, loops }: Parser, ofLoopsToo: boolean): void {
  const place = multiclass ? "a multiclass" : ofLoopsToo && loops.length > 0 ? "a 'foreach' or an 'if'" : undefined;
  if (place) lexer.fail(messages.misplaced(`a ${spellingOf(lexer.token)}`, place));
}

/** Statements in braces, or one alone. */
export function parseBlock(parser: Parser): void {
  if (parser.lexer.is(Token.LeftBrace)) parseStatements(parser);
  else parseStatement(parser);
}

export function parseStatements(parser: Parser): void {
  const { lexer } = parser;
  const brace = lexer.start;
  lexer.expect(Token.LeftBrace);
  while (!lexer.accept(Token.RightBrace)) {
    if (lexer.is(Token.End))
      lexer.fail(messages.expected("'}'", "the end of the file"), lexer.start, [
        { text: "to match this '{'", position: brace },
      ]);
    parseStatement(parser);
  }
}

function parseLet(parser: Parser): void {
  const { lexer, lets } = parser;
  const outerCount = lets.length;
  lets.push(...parseLetItems(parser));
  lexer.expect(Token.In, "or ',' after the let");
  // Only braces open a scope for variables.
  parser.within(lexer.is(Token.LeftBrace) ? new Scope(parser.scope) : parser.scope, undefined, () =>
    parseBlock(parser),
  );
  lets.length = outerCount;
  parser.linkedLets = Math.min(parser.linkedLets, outerCount);
}

/** Keeps the entry for the loop or multiclass that is being read, or else carries it out. */
export function addEntry({ context, loops, multiclass }: Parser, entry: Entry): void {
  if (loops.length > 0) loops[loops.length - 1].entries.push(entry);
  else if (entry.kind === "loop") new Expander(context, multiclass === undefined, multiclass?.entries).runLoop(entry);
  else if (multiclass) multiclass.entries.push(entry);
  else if (entry instanceof TableRecord) define(context, entry);
  else runCheck(context, entry);
}
