import * as v from "valibot";
import { isAscii, toDisplay } from "../../context/bytes.ts";
import { lastAtOrBefore, type Position, type SourceFile, type Span } from "../../context/sources.ts";
import type { Database } from "../database.ts";
import { locate, type SourceLocation } from "../location.ts";
import { append } from "../query/caches.ts";
import { QuestionError } from "../question.ts";

export const lineSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(1));

/** A place in a file as an editor counts it: lines from 1, UTF-16 units from 0. */
export const cursorSchema = v.object({
  file: v.string(),
  line: lineSchema,
  character: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
});
export type Cursor = v.InferOutput<typeof cursorSchema>;

/** Every reading of a file, in order. Only files that the load read can be asked about. */
export function readingsOf(database: Database, path: string): readonly SourceFile[] {
  const readings = database.index(readingsByPath).get(path);
  if (readings) return readings;
  throw new QuestionError(`'${path}' is not among the files that were read`);
}

export function sourceText(database: Database, path: string): string {
  return toDisplay(readingsOf(database, path)[0].text);
}

export function locateSpan({ context }: Database, { start, end }: Span): SourceLocation {
  return locate(context.sources, start, end) as SourceLocation;
}

/** The same byte in the first reading of its file, so that a file that is included twice has each place once. */
export function inFirstReading(database: Database, position: Position): Position {
  const file = database.context.sources.fileAt(position);
  return readingsOf(database, file.path)[0].base + position - file.base;
}

/** In the first reading. None past the end of the file or of the line. */
export function positionAt(database: Database, { file: path, line, character }: Cursor): Position | undefined {
  const [file] = readingsOf(database, path);
  if (line > file.lineCount) return undefined;
  const text = file.lineText(line);
  if (character > toDisplay(text).length) return undefined;
  const unitsBefore = (bytes: number): number => toDisplay(text.slice(0, bytes)).length;
  return file.lineStart(line) + (isAscii(text) ? character : lastAtOrBefore(text.length + 1, unitsBefore, character));
}

/** The text that every reading switched off, as spans of the first. */
export function neverRead(readings: readonly SourceFile[]): Span[] {
  const skipped = readings.map(({ skipped, base }) => {
    const shift = readings[0].base - base;
    return skipped.map(({ start, end }) => ({ start: start + shift, end: end + shift }));
  });
  return skipped.reduce((common, spans) =>
    common
      .flatMap((one) =>
        spans.map(({ start, end }) => ({ start: Math.max(start, one.start), end: Math.min(end, one.end) })),
      )
      .filter(({ start, end }) => start < end),
  );
}

function readingsByPath({ context }: Database): Map<string, SourceFile[]> {
  const readings = new Map<string, SourceFile[]>();
  for (const file of context.sources.files) append(readings, file.path, file);
  return readings;
}
