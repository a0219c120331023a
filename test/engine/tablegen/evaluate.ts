import { NO_POSITION, type Position } from "../../../engine/context/sources.ts";
import { MemoryReader, type MemoryFiles } from "../../../engine/host/memory-reader.ts";
import { loadTableGen, printJson, printRecords } from "../../../engine/tablegen/index.ts";
import type { TableGenContext, TableGenOptions } from "../../../engine/tablegen/index.ts";

/** What llvm-tblgen calls a program that is piped to it. */
export const STDIN = "<stdin>";

export interface Options extends Partial<TableGenOptions> {
  readonly path?: string;
  readonly files?: MemoryFiles;
}

/** `source` has one character for each byte, as has all text that comes out. */
export function load(source: string, { path = STDIN, files, ...options }: Options = {}) {
  const reader = new MemoryReader({ ...files, [path]: Buffer.from(source, "latin1") });
  return loadTableGen(path, { reader, ...options });
}

function collect(print: typeof printRecords, context: TableGenContext) {
  const chunks: string[] = [];
  if (context.diagnostics.errorCount === 0) print(context, (chunk) => chunks.push(chunk));
  return chunks.join("");
}

export const recordsOf = (context: TableGenContext) => collect(printRecords, context);
export const jsonOf = (context: TableGenContext) => collect(printJson, context);

/** `file:line:col`, or `line:col` in a piped program. */
export function placeOf({ sources }: TableGenContext, position: Position) {
  if (position === NO_POSITION) return "";
  const file = sources.fileAt(position);
  return `${file.path === STDIN ? "" : `${file.path}:`}${file.lineAt(position)}:${file.columnAt(position)}`;
}

/** Each diagnostic and note on a line of its own. */
export function reportOf(context: TableGenContext) {
  const line = (position: Position, severity: string, text: string) =>
    [placeOf(context, position), severity, text].filter(Boolean).join(": ");
  return context.diagnostics.all.flatMap(({ position, severity, text, notes }) => [
    line(position, severity, text),
    ...notes.map((note) => line(note.position, "note", note.text)),
  ]);
}

/** The records of a program that must load. */
export function records(source: string, options?: Options) {
  const context = load(source, options);
  if (context.diagnostics.errorCount > 0) throw new Error(reportOf(context).join("\n"));
  return recordsOf(context);
}

export const report = (source: string, options?: Options) => reportOf(load(source, options));
