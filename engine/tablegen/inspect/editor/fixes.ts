import { toBytes } from "../../../context/bytes.ts";
import type { Diagnostic } from "../../../context/diagnostics.ts";
import { NO_POSITION, type Position } from "../../../context/sources.ts";
import type { Database } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { inFirstReading, locateSpan } from "../../../inspect/source/files.ts";
import { Token } from "../../syntax/tokens.ts";
import { scannedFile, type ScannedFile } from "../source/scanned-file.ts";
import { statementAround, statementsOf } from "../source/statements.ts";

export interface QuickFix {
  readonly title: string;
  /** The error that it mends. */
  readonly code: string;
  readonly problem: SourceLocation;
  readonly replaced: SourceLocation;
  readonly text: string;
  /** No other fix was found for that error. */
  readonly isOnly: boolean;
}

type Edit = Pick<QuickFix, "title" | "replaced" | "text">;

/** For the errors that are in these lines, or have a note there. */
export function quickFixes(database: Database, lines: { file: string; line: number; endLine: number }): QuickFix[] {
  const { sources, diagnostics } = database.context;
  const isHere = (position: Position): boolean => {
    if (position === NO_POSITION) return false;
    const file = sources.fileAt(position);
    return file.path === lines.file && file.lineAt(position) >= lines.line && file.lineAt(position) <= lines.endLine;
  };
  return diagnostics.all
    .filter((error) => placesOf(error).some(isHere))
    .flatMap((error) => {
      const edits = [...includes(database, error), ...respellings(database, error)];
      const problem = locateSpan(database, { start: error.position, end: error.position });
      return edits.map((edit) => ({ ...edit, code: error.code, problem, isOnly: edits.length === 1 }));
    });
}

function placesOf({ position, notes }: Diagnostic): Position[] {
  return [position, ...notes.map((note) => note.position)].filter((each) => each !== NO_POSITION);
}

/** A fault in a value is reported at its record, and the name then stands at a note. A pasted name stands nowhere. */
function respellings(database: Database, error: Diagnostic): Edit[] {
  const { written = "", near = [] } = error.misspelling ?? {};
  if (near.length === 0) return [];
  const bytes = toBytes(written);
  for (const position of placesOf(error)) {
    const file = database.context.sources.fileAt(position);
    const rest = file.lineText(file.lineAt(position)).slice(file.columnAt(position) - 1);
    for (let at = rest.indexOf(bytes); at >= 0; at = rest.indexOf(bytes, at + 1)) {
      if (/\w/.test(rest.charAt(at - 1)) || /\w/.test(rest.charAt(at + bytes.length))) continue;
      const replaced = locateSpan(database, { start: position + at, end: position + at + bytes.length });
      return near.map((text) => ({ title: `Change '${written}' to '${text}'`, replaced, text }));
    }
  }
  return [];
}

function includes(database: Database, { definedIn = [], position }: Diagnostic): Edit[] {
  if (definedIn.length === 0) return [];
  const scanned = scannedFile(database, database.context.sources.fileAt(position).path);
  const newline = scanned.file.text.includes("\r\n") ? "\r\n" : "\n";
  const start = placeForInclude(scanned, scanned.indexAt(inFirstReading(database, position)));
  const replaced = locateSpan(database, { start, end: start });
  return definedIn.map(({ include }) => ({
    title: `Add include "${include}"`,
    replaced,
    text: `include "${include}"${newline}`,
  }));
}

/** The start of the line after the last include above the token, or else above the first statement and its comment. */
function placeForInclude(scanned: ScannedFile, index: number): Position {
  const { tokens, file } = scanned;
  const statements = statementsOf(scanned);
  const lineOf = (at: number): number => file.lineAt(tokens[at].start);
  const outermost = statements.find(({ at, next }) => at <= index && index < next)?.at ?? index;
  // An include under another condition than the token's would not always be read.
  for (let at = outermost - 1, depth = 0; at >= 0 && depth >= 0; at--) {
    const directive = tokens[at].kind === Token.Directive ? scanned.textOf(tokens[at]) : "";
    if (directive === "#endif") depth++;
    else if (directive.startsWith("#if") || (directive === "#else" && depth === 0)) depth--;
    const isInclude = tokens[at].kind === Token.Include && !statementAround(statements, at);
    if (isInclude && depth === 0 && lineOf(at + 1) < lineOf(outermost)) return file.lineStart(lineOf(at + 1) + 1);
  }
  const afterDirectives = tokens.findLastIndex(({ kind }, at) => kind === Token.Directive && at < outermost);
  let first = Math.min(outermost, statements.find(({ at, outer }) => at > afterDirectives && !outer)?.at ?? outermost);
  const isOwnLine = (at: number): boolean => at === 0 || file.lineAt(tokens[at - 1].end) < lineOf(at);
  const isCommentAbove = (at: number): boolean =>
    tokens[at]?.kind === Token.Comment && isOwnLine(at) && file.lineAt(tokens[at].end) === lineOf(at + 1) - 1;
  let top = first;
  while (isCommentAbove(top - 1)) top--;
  // A comment that starts the file is about the file.
  if (top > 0) first = top;
  return isOwnLine(first) ? file.lineStart(lineOf(first)) : tokens[first].start;
}
