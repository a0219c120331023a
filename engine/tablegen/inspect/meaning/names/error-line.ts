import type { Position } from "../../../../context/sources.ts";
import type { Database } from "../../../../inspect/database.ts";
import { pathsNamed } from "../../../../inspect/file-paths.ts";
import { locationsOf } from "../../../history/origin.ts";
import type { TableRecord } from "../../../records/record.ts";
import { recordsOf } from "../records.ts";

export interface ErrorPlace {
  readonly file: string;
  readonly line: number;
  /** Those that it can be about, the likeliest first. */
  readonly records: readonly { readonly record: TableRecord; readonly how: "at" | "named" | "above" }[];
}

/** A paste of several lines comes with spaces for its line ends, so a path is read from its end. */
const PLACE = /([^\s:]+):(\d+)(?::\d+)?: (?:fatal )?(?:error|warning|note): /g;

/** Reads what `llvm-tblgen` printed: an error, perhaps with its notes. Nothing for other text, or another load's files. */
export function readErrorLine(database: Database, text: string): ErrorPlace | undefined {
  const { model } = recordsOf(database);
  const { sources, defs } = model.context;
  const places = [...text.matchAll(PLACE)].flatMap(({ 0: head, 1: path, 2: line, index }) => {
    const paths = pathsEndingAlike(database, path);
    const files = sources.files.filter((file) => paths.includes(file.path) && Number(line) <= file.lineCount);
    if (files.length === 0 || Number(line) < 1) return [];
    const lines = files.map((file) => ({
      file,
      start: file.lineStart(Number(line)),
      length: file.lineText(Number(line)).length,
    }));
    const holds = (position: Position): boolean =>
      lines.some(({ start, length }) => position >= start && position <= start + length);
    return [{ ...lines[0], line: Number(line), holds, message: text.slice(index + head.length) }];
  });
  const [first] = places;
  if (!first) return undefined;

  const mentioned = [...first.message.matchAll(/(?:^In |['`"])([\w.$-]+)(?=[:'`"])/g)];
  const named = new Set(mentioned.flatMap(([, name]) => model.findDef(name) ?? []));
  const words = new Set(first.message.match(/\w+/g));
  const scored = [...defs, ...(model.failures?.records ?? []), ...model.classes].flatMap((record) => {
    const positions = [...locationsOf(record), ...model.originOf(record)];
    if (!positions.some(first.holds)) return [];
    const score =
      places.filter(({ holds }) => positions.some(holds)).length +
      (words.has(model.nameOf(record)) ? places.length : 0);
    return [{ record, score }];
  });
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  const at = new Set(scored.filter(({ score }) => score === best).map(({ record }) => record));
  const before = (record: TableRecord): boolean => record.position >= first.file.base && record.position < first.start;
  const above = at.size + named.size > 0 ? [] : [...defs, ...model.classes].filter(before);
  const nearest = above.reduce((last, { position }) => Math.max(last, position), 0);
  return {
    file: first.file.path,
    line: first.line,
    records: [
      ...[...at].map((record) => ({ record, how: "at" as const })),
      ...[...named].filter((record) => !at.has(record)).map((record) => ({ record, how: "named" as const })),
      ...above.filter(({ position }) => position === nearest).map((record) => ({ record, how: "above" as const })),
    ],
  };
}

/** The error may come from another checkout or a build folder, so as much of the path's end counts as fits. */
function pathsEndingAlike(database: Database, path: string): string[] {
  const names = path.split(/[\\/]+/);
  return names.map((_, at) => pathsNamed(database, names.slice(at).join("/"))).find(({ length }) => length > 0) ?? [];
}
