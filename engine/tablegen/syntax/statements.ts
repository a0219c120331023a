import type { Position } from "../../context/sources.ts";
import type { Maker } from "../history/events.ts";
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
import { endsOpenBlock, readAlone } from "./recovery.ts";
import { Scope } from "./scope.ts";
import { parseClass, parseMulticlass } from "./templates.ts";
import { spellingOf, Token } from "./tokens.ts";
import { readUnit } from "./units.ts";
import { parseDefset, parseDeftype, parseDefvar } from "./variables.ts";

export function parseFile(parser: Parser): void {
  parser.lexer.advance();
  while (!parser.lexer.is(Token.End)) parseStatement(parser);
  parser.context.failures.beginStatement();
}

export function parseStatement(parser: Parser): void {
  parser.descend();
  parser.context.cursor = parser.lexer.start;
  if (parser.isOutermost) readAlone(parser, readStatement);
  else readStatement(parser);
  parser.ascend();
}

function readStatement(parser: Parser): void {
  if (parser.lexer.is(Token.Let)) parseLet(parser);
  else readUnit(parser, dispatch);
}

function dispatch(parser: Parser): void {
  const { lexer } = parser;
  const { failures } = parser.context;
  switch (lexer.token) {
    case Token.Def:
      return parseDef(parser);
    case Token.Defm:
      return parseDefm(parser);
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
      if (lexer.is(Token.RightBrace) && failures.damagedFiles.has(lexer.file))
        failures.skipFor(failures.statements.at(-1)?.cause);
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
  const brace = parser.lexer.start;
  parser.lexer.expect(Token.LeftBrace);
  parseRestOfBlock(parser, brace);
}

function parseRestOfBlock(parser: Parser, brace: Position): void {
  const { lexer } = parser;
  const { diagnostics, failures, sources } = parser.context;
  const file = sources.fileAt(brace);
  // A block whose end has been lost must not take in the files that follow.
  const isCutOff = (): boolean => parser.isOutermost && failures.damagedFiles.has(file) && !lexer.isReading(file);
  while (!isCutOff() && !lexer.accept(Token.RightBrace)) {
    if (lexer.is(Token.End)) return failOnOpenBlock(parser, brace);
    const { start } = lexer;
    const { errorCount } = diagnostics;
    parseStatement(parser);
    const failed = diagnostics.errorCount > errorCount ? failures.statements.at(-1) : undefined;
    if (failed?.start === start && endsOpenBlock(parser, brace, failed)) return;
  }
}

function failOnOpenBlock({ context, lexer, isOutermost }: Parser, brace: Position): void {
  const { diagnostics, failures } = context;
  const message = messages.expected("'}'", "the end of the file");
  const notes = [{ text: "to match this '{'", position: brace }];
  if (!isOutermost) diagnostics.stop(message, lexer.start, notes);
  failures.once(message, lexer.start, notes, () => diagnostics.report("error", message, lexer.start, notes));
}

function parseLet(parser: Parser): void {
  const { lexer, lets } = parser;
  const { tracker } = parser.context;
  const outerCount = lets.length;
  const outside = tracker?.surroundings;
  readUnit(parser, parseLetHead);
  const inside = tracker?.surroundings;
  // Only braces open a scope for variables.
  const hasBraces = lexer.previousToken === Token.LeftBrace;
  const brace = lexer.previousEnd - "{".length;
  parser.within(hasBraces ? new Scope(parser.scope) : parser.scope, undefined, () =>
    hasBraces ? parseRestOfBlock(parser, brace) : parseStatement(parser),
  );
  // Without braces, a variable that the statement adds stays.
  if (tracker && (hasBraces || tracker.surroundings === inside)) tracker.surroundings = outside;
  lets.length = outerCount;
  parser.linkedLets = Math.min(parser.linkedLets, outerCount);
}

function parseLetHead(parser: Parser): void {
  parser.lets.push(...parseLetItems(parser));
  parser.lexer.expect(Token.In, "or ',' after the let");
  parser.lexer.accept(Token.LeftBrace);
}

/** Notes a statement for the question why a name was not made. A def that nothing can skip needs no note. */
export function addMaker({ context, loops, multiclass }: Parser, maker: Maker): void {
  const around = loops.length > 0 ? loops[loops.length - 1].head : multiclass;
  if (around) around.makers.push(maker);
  else if (maker.kind !== "def") context.namespace.addMaker(maker);
}

/** Keeps the entry for the loop or multiclass that is being read, or else carries it out. */
export function addEntry({ context, loops, multiclass }: Parser, entry: Entry): void {
  if (loops.length > 0) loops[loops.length - 1].entries.push(entry);
  else if (entry.kind === "loop") new Expander(context, multiclass === undefined, multiclass?.entries).runLoop(entry);
  else if (multiclass) multiclass.entries.push(entry);
  else if (entry instanceof TableRecord) define(context, entry);
  else runCheck(context, entry);
}
