import type { Position, SourceFile } from "../../../../context/sources.ts";
import type { Database } from "../../../../inspect/database.ts";
import { pathsNamed } from "../../../../inspect/file-paths.ts";
import { append } from "../../../../inspect/query/caches.ts";
import { locationsOf } from "../../../history/origin.ts";
import type { TableRecord } from "../../../records/record.ts";
import { recordsOf } from "../records.ts";

export interface ErrorPlace {
  readonly file: string;
  readonly line: number;
  /** Those that it can be about, the likeliest first. */
  readonly records: readonly (readonly [TableRecord, how: "at" | "named" | "above"])[];
}

/** One `File.td:12:3: error:`, or a note. */
interface Place {
  /** A file can be read more than once. */
  readonly readings: readonly SourceFile[];
  readonly line: number;
  /** All that follows it. */
  readonly message: string;
}

/** A paste of several lines comes with spaces for its line ends, so a path is read from its end. */
const PLACE = /(?<![^\s:])([^\s:]+):(\d+)(?::\d+)?: (?:fatal )?(?:error|warning|note): /g;
const QUOTED_NAME = /(?:^In |['`"])([\w.$-]+)(?=[:'`"])/g;

/** Reads what `llvm-tblgen` printed: an error, perhaps with its notes. Nothing for other text, or another load's files. */
export function readErrorLine(database: Database, text: string): ErrorPlace | undefined {
  const { model } = recordsOf(database);
  const [first, ...notes] = placesIn(database, text);
  if (!first) return undefined;

  const inNotes = notes.map((note) => recordsAt(database, note));
  const words = new Set(first.message.match(/\w+/g));
  const fit = (record: TableRecord): number =>
    inNotes.filter((records) => records.has(record)).length + (words.has(model.nameOf(record)) ? notes.length + 1 : 0);
  const onLine = [...recordsAt(database, first)];
  const best = onLine.reduce((most, record) => Math.max(most, fit(record)), 0);
  const at = onLine.filter((record) => fit(record) === best);
  const named = new Set([...first.message.matchAll(QUOTED_NAME)].flatMap(([, name]) => model.findDef(name) ?? []));
  for (const record of at) named.delete(record);
  const above = at.length + named.size > 0 ? [] : recordsAbove(database, first);
  return {
    file: first.readings[0].path,
    line: first.line,
    records: [
      ...at.map((record) => [record, "at"] as const),
      ...[...named].map((record) => [record, "named"] as const),
      ...above.map((record) => [record, "above"] as const),
    ],
  };
}

function placesIn(database: Database, text: string): Place[] {
  return [...text.matchAll(PLACE)].flatMap(({ 0: head, 1: path, 2: digits, index }) => {
    const line = Number(digits);
    const paths = pathsEndingAlike(database, path);
    const readings = database.context.sources.files.filter(
      (file) => paths.includes(file.path) && line <= file.lineCount,
    );
    return readings.length > 0 && line > 0 ? [{ readings, line, message: text.slice(index + head.length) }] : [];
  });
}

/** The error may come from another checkout or a build folder, so as much of the path's end counts as fits. */
function pathsEndingAlike(database: Database, path: string): string[] {
  const names = path.split(/[\\/]+/);
  return names.map((_, at) => pathsNamed(database, names.slice(at).join("/"))).find(({ length }) => length > 0) ?? [];
}

function recordsAt(database: Database, { readings, line }: Place): Set<TableRecord> {
  const byPosition = database.index(recordsByPosition);
  const positions = readings.flatMap((file) =>
    Array.from({ length: file.lineText(line).length }, (_, offset) => file.lineStart(line) + offset),
  );
  return new Set(positions.flatMap((position) => byPosition.get(position) ?? []));
}

/** An error in a record's body points at a line where no record starts. */
function recordsAbove(database: Database, { readings: [file], line }: Place): TableRecord[] {
  const byPosition = database.index(recordsByPosition);
  let position = file.lineStart(line);
  while (position > file.base && !byPosition.has(position)) position--;
  return byPosition.get(position) ?? [];
}

/** By each place that the reference would print for them. */
function recordsByPosition(database: Database): Map<Position, TableRecord[]> {
  const { model } = recordsOf(database);
  const records = new Map<Position, TableRecord[]>();
  for (const record of [...model.defs, ...model.classes]) {
    for (const position of locationsOf(record)) append(records, position, record);
  }
  return records;
}
