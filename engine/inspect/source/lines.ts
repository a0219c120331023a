// What is drawn on and beside the lines of a file.
import { isAscii, toDisplay } from "../../context/bytes.ts";
import type { Diagnostic } from "../../context/diagnostics.ts";
import { placeOfError } from "../browse/not-made.ts";
import { NO_POSITION, type Position, type Span } from "../../context/sources.ts";
import type { Database, Work } from "../database.ts";
import { locateSpan, readingsOf } from "./files.ts";
import type { Run, SourceModel, SourceNote } from "./model.ts";

/** A line of IR can hold megabytes of data. Past this many bytes it stays plain. */
const COLOURED_BYTES = 10_000;
const MAX_PROBLEMS = 1_000;

interface Lines {
  readonly file: string;
  readonly line: number;
  readonly count: number;
}

/** The coloured runs of some lines, as many as the file has, in UTF-16 units. */
export function highlight(source: SourceModel, database: Database, { file: path, line, count }: Lines): Run[][] {
  const [file] = readingsOf(database, path);
  const runsOf = source.colourer(database, path);
  return Array.from({ length: Math.min(count, file.lineCount - line + 1) }, (_, index) => {
    const text = file.lineText(line + index).slice(0, COLOURED_BYTES);
    const runs = runsOf(line + index, text);
    if (isAscii(text)) return runs;
    const units = (bytes: number): number => toDisplay(text.slice(0, bytes)).length;
    return runs.map(([start, end, style]) => [units(start), units(end), style]);
  });
}

export function* sourceNotes(source: SourceModel, database: Database, lines: Lines): Work<SourceNote[]> {
  const [file] = readingsOf(database, lines.file);
  const [first, end] = [lines.line, lines.line + lines.count];
  const startOf = (line: number): Position => (line > file.lineCount ? Infinity : file.lineStart(line));
  const span = { start: startOf(first), end: startOf(end) };
  const own = yield* source.notesIn(database, lines.file, span);
  const notes = [...own, ...problemNotes(database, lines.file), ...notMadeNotes(database, span)];
  return notes.filter(({ location: { line } }) => line >= first && line < end);
}

/** Not on the line of the error, which has a note already. */
function notMadeNotes(database: Database, span: Span): SourceNote[] {
  const { sources } = database.context;
  const file = sources.fileAt(span.start);
  const end = Math.min(span.end, file.base + file.text.length);
  const hasItsError = ({ start, cause }: { start: Position; cause: Diagnostic }): boolean =>
    sources.fileAt(cause.position) === file && file.lineAt(cause.position) === file.lineAt(start);
  return (database.model.failures?.statements ?? [])
    .filter((statement) => statement.start >= span.start && statement.start < end && !hasItsError(statement))
    .slice(0, MAX_PROBLEMS)
    .map(({ start, cause }) => ({
      kind: "notMade",
      location: locateSpan(database, { start, end: start }),
      place: placeOfError(sources, cause),
    }));
}

export function problemNotes(database: Database, path: string): SourceNote[] {
  const { sources, diagnostics } = database.context;
  const readings = readingsOf(database, path);
  return diagnostics.all
    .filter(({ position }) => position !== NO_POSITION && readings.includes(sources.fileAt(position)))
    .slice(0, MAX_PROBLEMS)
    .map(({ severity, text, position }) => ({
      kind: "problem",
      location: locateSpan(database, { start: position, end: position }),
      severity,
      text,
    }));
}
