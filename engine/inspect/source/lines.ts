// What is drawn on and beside the lines of a file.
import { isAscii, toDisplay } from "../../context/bytes.ts";
import { NO_POSITION, type Position } from "../../context/sources.ts";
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
  const own = source.notesIn ? yield* source.notesIn(database, lines.file, span) : [];
  const notes = [...own, ...problemNotes(database, lines.file)];
  return notes.filter(({ location: { line } }) => line >= first && line < end);
}

function problemNotes(database: Database, path: string): SourceNote[] {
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
