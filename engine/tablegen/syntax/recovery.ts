import { LoadStopped, type Diagnostic } from "../../context/diagnostics.ts";
import type { Position, SourceFile } from "../../context/sources.ts";
import { NameKind } from "../records/namespace.ts";
import { endsTheLoad, type FailedStatement } from "../recovery/failures.ts";
import type { InputMark } from "./lexer.ts";
import { namesDefinedBy } from "./lost-names.ts";
import type { Parser } from "./parser.ts";
import { StatementExtents, type Word } from "./statement-extent.ts";
import { STATEMENT_KEYWORDS, Token } from "./tokens.ts";

const CONDITIONAL_OF_C = /^#\s*(?:if|el|endif)/;

/** Reads a statement that is in no multiclass or loop. If it fails, it fails alone, and reading goes on after it. */
export function readAlone(parser: Parser, read: (parser: Parser) => void): void {
  const { context, lexer, scope, depth } = parser;
  const { start } = lexer;
  const mark = lexer.mark();
  const letCount = parser.lets.length;
  const defsetCount = context.openDefsets.length;
  context.failures.beginStatement();
  try {
    read(parser);
  } catch (error) {
    if (!(error instanceof LoadStopped) || endsTheLoad(error.diagnostic)) throw error;
    const cause = error.diagnostic;
    context.tracker?.giveUp();
    if (parser.multiclass) context.failures.records.set(parser.multiclass, cause);
    context.unwind(cause, defsetCount);
    Object.assign(parser, { scope, depth, record: undefined, multiclass: undefined });
    parser.loops.length = 0;
    parser.lets.length = letCount;
    parser.linkedLets = Math.min(parser.linkedLets, letCount);
    if (context.diagnostics.errorCount >= context.limits.errors) context.refuse("errors", cause.position);
    skipStatement(parser, mark, start, cause);
  }
}

/**
 * After a statement of a block has failed. A block that is never closed takes in statements that were not meant for
 * it, and they fail for that. So it ends at the first one to fail that is not indented.
 */
export function endsOpenBlock(parser: Parser, brace: Position, { start, cause }: FailedStatement): boolean {
  const { sources, diagnostics, failures } = parser.context;
  const file = sources.fileAt(brace);
  const offset = sources.fileAt(start) === file ? start - file.base : undefined;
  if (!extentsOf(parser, file).endsBlockBefore(brace - file.base, offset)) return false;
  failures.damagedFiles.add(file);
  diagnostics.addNote(cause, { text: "this '{' is never closed", position: brace });
  return true;
}

function skipStatement(parser: Parser, mark: InputMark, start: Position, cause: Diagnostic): void {
  const { lexer, context } = parser;
  const { failures } = context;
  const { file } = mark.input;
  const { words, isDamaged } = extentsOf(parser, file).at(start - file.base);
  const last = words.at(-1);
  const end = last ? file.base + last.end : start;
  failures.statements.push({ start, end, cause });
  if (isDamaged) failures.damagedFiles.add(file);
  loseNames(parser, words, cause);
  // A code block that is not closed runs on to the end of the next one.
  if (words.some(({ token, text }) => token === Token.Code && text.includes("[{", 1))) failures.lostText ??= cause;
  // The rest of such a file is no text, or has branches of which any may have been meant.
  if (cause.code === "nul-byte" || CONDITIONAL_OF_C.test(context.sources.textOf({ start, end })))
    lexer.abandon(mark.input, cause);
  if (lexer.resumeAfter(mark, end, last?.token ?? Token.Invalid)) return;
  // It ran on past a directive or into another file, from where there is no way back.
  failures.lostText ??= cause;
  while (!lexer.is(Token.End) && !beginsStatement(parser)) lexer.advance();
}

function extentsOf({ extents }: Parser, file: SourceFile): StatementExtents {
  const known = extents.get(file) ?? new StatementExtents(file.text);
  extents.set(file, known);
  return known;
}

function beginsStatement({ lexer }: Parser): boolean {
  return STATEMENT_KEYWORDS.includes(lexer.token) && lexer.file.columnAt(lexer.start) === 1;
}

function loseNames(parser: Parser, words: readonly Word[], cause: Diagnostic): void {
  const { context, scope } = parser;
  const { failures, names, tracker } = context;
  for (const lost of namesDefinedBy(words, (text) => scope.find(names.get(text)) !== undefined)) {
    failures.lose(lost, cause);
    const declared = lost.kind === "class" ? names.get(lost.pieces[0]).class : undefined;
    if (!declared?.isOnlyDeclared) continue;
    failures.records.set(declared, cause);
    tracker?.wroteName(names.get(declared.label), NameKind.Class);
  }
  if (words[0]?.token === Token.Defvar && words[1]?.token === Token.Identifier && scope.parent !== undefined)
    hideOuterVariable(parser, words[1].text, cause);
}

/** Or the rest of the block would take a variable or a def of that name from outside. */
function hideOuterVariable({ context, scope }: Parser, text: string, cause: Diagnostic): void {
  const name = context.names.get(text);
  if (scope.locals?.has(name)) return;
  name.isLocal = true;
  (scope.failedLocals ??= new Map()).set(name, cause);
  context.tracker?.changedSurroundings();
}
