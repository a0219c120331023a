import type { ByteString } from "../../context/bytes.ts";
import { LoadStopped, type Diagnostic } from "../../context/diagnostics.ts";
import type { Position, SourceFile, Span } from "../../context/sources.ts";
import * as messages from "../messages.ts";
import { NameKind } from "../records/namespace.ts";
import { endsTheLoad, type FailedStatement } from "../recovery/failures.ts";
import { fitsPattern } from "../recovery/name-patterns.ts";
import type { InputMark } from "./lexer.ts";
import { LostNames, type Passage } from "./lost-names.ts";
import type { Parser } from "./parser.ts";
import { StatementExtents } from "./statement-extent.ts";
import { STATEMENT_KEYWORDS, Token } from "./tokens.ts";
import { wordsOf } from "./words.ts";

const CONDITIONAL_OF_C = /^#\s*(?:if|el|endif)/;
const MISSPELT_INCLUDE = /^#?\s*\w+\s*"[^"]*\.td"/;
/** The codes of errors that no block around a statement can cause. */
const IN_ITS_OWN_TEXT = /^(?:expected|unterminated|stray-character|undefined-name|unknown-|too-many-|argument-)/;
const MOST_OPEN_CODE_BLOCKS = 10;

/** Reads a statement that is in no multiclass or loop. If it fails, it fails alone, and reading goes on after it. */
export function readAlone(parser: Parser, read: (parser: Parser) => void): void {
  const { context, lexer, scope, depth } = parser;
  const { start } = lexer;
  const mark = lexer.mark();
  const letCount = parser.lets.length;
  const defsetCount = context.openDefsets.length;
  const logged = { symbols: context.symbols.length, lets: context.lets.length };
  const diagnosticCount = context.diagnostics.all.length;
  context.failures.beginStatement();
  try {
    read(parser);
  } catch (error) {
    if (!(error instanceof LoadStopped) || endsTheLoad(error.diagnostic)) throw error;
    const cause = error.diagnostic;
    // A fault in the first token is met while the statement before looks ahead.
    const isSkipped = !context.diagnostics.all.includes(cause, diagnosticCount) && cause.position !== start;
    context.tracker?.giveUp();
    if (parser.multiclass) context.failures.records.set(parser.multiclass, cause);
    context.unwind(cause, defsetCount, isSkipped);
    Object.assign(parser, { scope, depth, record: undefined, multiclass: undefined });
    parser.loops.length = 0;
    parser.lets.length = letCount;
    parser.linkedLets = Math.min(parser.linkedLets, letCount);
    if (context.diagnostics.errorCount >= context.limits.errors) context.refuse("errors", cause.position);
    if (!isSkipped) blameOpenCode(parser, cause);
    const end = skipStatement(parser, mark, start, cause, isSkipped);
    // What it read beyond its end is read again.
    context.symbols.eraseOutside(logged.symbols, { start, end });
    const beyond = context.lets.slice(logged.lets).findIndex(({ position }) => position < start || position >= end);
    if (beyond >= 0) context.lets.length = logged.lets + beyond;
  }
}

/**
 * After a statement of a block has failed. A block that is never closed takes in statements that were not meant for
 * it, and they fail for that. So it ends at the first one that is not indented, and whose error may be owed to it.
 */
export function endsOpenBlock(parser: Parser, brace: Position, { start, end, cause }: FailedStatement): boolean {
  const { sources, diagnostics, failures } = parser.context;
  const isInItsText = cause.position >= start && cause.position <= end && IN_ITS_OWN_TEXT.test(cause.code);
  // A defset has no value until it is closed.
  const mayMissDefset = parser.context.openDefsets.length > 0 && cause.undefinedName?.kind === "variable";
  if (isInItsText && !mayMissDefset) return false;
  const file = sources.fileAt(brace);
  if (!extentsOf(parser, file).endsBlockBefore(brace, sources.fileAt(start) === file ? start : undefined)) return false;
  failures.damagedFiles.add(file);
  diagnostics.addNote(cause, { text: messages.neverClosed().text, position: brace });
  return true;
}

/**
 * A statement that is never closed fails in the text after it. If that text fails in the same way when it is read again,
 * the error was its own, and the brace gets another.
 */
function blameOpenBrace({ context }: Parser, statement: Span, cause: Diagnostic, brace: Position | undefined): void {
  const { failures, diagnostics } = context;
  const earlier = failures.openBraces.get(cause);
  if (earlier && cause.position > statement.start && cause.position <= statement.end) {
    failures.openBraces.delete(cause);
    Object.assign(cause, { notes: cause.notes.filter((note) => note !== earlier) });
    diagnostics.report("error", messages.neverClosed(), earlier.position);
  } else if (brace !== undefined && cause.position >= statement.end) {
    const note = { text: messages.neverClosed().text, position: brace };
    diagnostics.addNote(cause, note);
    failures.openBraces.set(cause, note);
  }
}

/** A code block that lacks its end is no error until something misses the statements that it has taken in. */
function blameOpenCode(parser: Parser, cause: Diagnostic): void {
  const { failures, diagnostics, sources } = parser.context;
  const missed = cause.undefinedName?.name;
  for (const block of failures.swallowed.slice(-MOST_OPEN_CODE_BLOCKS)) {
    const file = sources.fileAt(block.position);
    const lost = lostNamesOf(parser).definedIn(block.text);
    const isBlamed =
      missed === undefined
        ? file.text[cause.position - file.base] === "}" && cause.code === "expected"
        : lost.some(({ pattern }) => fitsPattern(missed, pattern));
    if (!isBlamed) continue;
    diagnostics.addNote(cause, { text: "this code block seems to lack its '}]'", position: block.position });
    for (const name of lost) failures.lose(name, cause);
    failures.damagedFiles.add(file);
    failures.swallowed.splice(failures.swallowed.indexOf(block), 1);
  }
}

/** Gives its end. */
function skipStatement(
  parser: Parser,
  mark: InputMark,
  start: Position,
  cause: Diagnostic,
  isSkipped: boolean,
): Position {
  const { lexer, context, scope } = parser;
  const { failures } = context;
  const { file } = mark.input;
  const { words, end, isDamaged, missingBrace, openBrace } = extentsOf(parser, file).at(start, isSkipped);
  const last = words.at(-1);
  const isGarbled = isDamaged || (cause.code === "expected" && cause.position >= start && cause.position <= end);
  const isVariable = (name: ByteString): boolean => scope.find(context.names.get(name)) !== undefined;
  const definesNames = loseNames(parser, { words, isGarbled, isVariable }, cause);
  failures.statements.push({ start, end, cause, definesNames });
  // A brace that is missing or extra has been found, but broken text may hide any number of them.
  if (words.some(({ token }) => token === Token.Invalid)) failures.damagedFiles.add(file);
  blameOpenBrace(parser, { start, end }, cause, isSkipped ? undefined : openBrace);
  if (missingBrace !== undefined)
    context.diagnostics.addNote(cause, { text: "a '{' seems to be missing here", position: missingBrace });
  const text = context.sources.textOf({ start, end });
  if (MISSPELT_INCLUDE.test(text) || words.some(({ token }) => token === Token.Include)) failures.lostText ??= cause;
  // The rest of such a file is no text, or has branches of which any may have been meant.
  if (cause.code === "nul-byte" || CONDITIONAL_OF_C.test(text)) lexer.abandon(mark.input, cause);
  if (lexer.resumeAfter(mark, end, last?.token ?? Token.Invalid)) return end;
  // It ran on past a directive or into another file, from where there is no way back.
  failures.lostText ??= cause;
  while (!lexer.is(Token.End) && !beginsStatement(parser)) lexer.advance();
  return end;
}

function extentsOf({ extents }: Parser, file: SourceFile): StatementExtents {
  const known = extents.get(file) ?? new StatementExtents(file);
  extents.set(file, known);
  return known;
}

function beginsStatement({ lexer }: Parser): boolean {
  return STATEMENT_KEYWORDS.includes(lexer.token) && lexer.file.columnAt(lexer.start) === 1;
}

function lostNamesOf(parser: Parser): LostNames {
  const { multiclasses, classes, sources } = parser.context;
  return (parser.lostNames ??= new LostNames((name) => {
    const multiclass = multiclasses.get(name);
    if (!multiclass?.surroundings) return !multiclass && classes.has(name) ? "class" : undefined;
    const outer = new Set([...multiclass.outerNames.keys()].map(({ text }) => text));
    const words = wordsOf(sources.textOf(multiclass.surroundings));
    if (words.some(({ token }) => token === Token.Include)) return undefined;
    return { words, isGarbled: false, isVariable: (text) => outer.has(text) };
  }));
}

/** Gives whether there are any. */
function loseNames(parser: Parser, passage: Passage, cause: Diagnostic): boolean {
  const { context, scope } = parser;
  const { failures, names, tracker } = context;
  const { words } = passage;
  const lost = lostNamesOf(parser).definedBy(passage);
  for (const name of lost) {
    failures.lose(name, cause);
    const declared = name.kind === "template" ? names.get(name.pattern).class : undefined;
    if (!declared?.isOnlyDeclared) continue;
    failures.records.set(declared, cause);
    tracker?.wroteName(names.get(declared.label), NameKind.Class);
  }
  if (words[0]?.token === Token.Defvar && words[1]?.token === Token.Identifier && scope.parent !== undefined)
    hideOuterVariable(parser, words[1].text, cause);
  return lost.length > 0;
}

/** Or the rest of the block would take a variable or a def of that name from outside. */
function hideOuterVariable({ context, scope }: Parser, text: string, cause: Diagnostic): void {
  const name = context.names.get(text);
  if (scope.locals?.has(name)) return;
  name.isLocal = true;
  (scope.failedLocals ??= new Map()).set(name, cause);
  context.tracker?.changedSurroundings();
}
