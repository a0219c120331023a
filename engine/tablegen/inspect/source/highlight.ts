import { isAscii, toDisplay } from "../../../context/bytes.ts";
import type { SourceFile } from "../../../context/sources.ts";
import type { SymbolKind } from "../../syntax/symbol-log.ts";
import { Token } from "../../syntax/tokens.ts";
import type { Database } from "../../../inspect/database.ts";
import { irTokens, type IrTokenKind } from "../../../metadata/inspect/source.ts";
import { readingsOf } from "../../../inspect/source/files.ts";
import { scannedFile, SWITCHED_OFF, type ScannedFile, type ScannedToken } from "./scanned-file.ts";

/** A line of IR can hold megabytes of data. Past this many bytes it stays plain. */
const COLOURED_BYTES = 10_000;

export type Style = "keyword" | "string" | "number" | "comment" | "record" | "variable" | "field" | "off" | "invalid";

/** In UTF-16 units from the start of its line. */
export type Run = readonly [start: number, end: number, style: Style];

const SYMBOL_STYLES: Readonly<Record<SymbolKind, Style>> = {
  class: "record",
  multiclass: "record",
  def: "record",
  type: "record",
  field: "field",
  argument: "variable",
  defvar: "variable",
  defset: "variable",
  iterator: "variable",
};

const TOKEN_STYLES: Partial<Record<ScannedToken["kind"], Style>> = {
  [Token.String]: "string",
  [Token.Code]: "string",
  [Token.Integer]: "number",
  [Token.Binary]: "number",
  [Token.True]: "number",
  [Token.False]: "number",
  [Token.Operator]: "keyword",
  [Token.Directive]: "keyword",
  [Token.Comment]: "comment",
  [Token.Invalid]: "invalid",
  [SWITCHED_OFF]: "off",
};

const IR_STYLES: Partial<Record<IrTokenKind, Style>> = {
  comment: "comment",
  string: "string",
  number: "number",
  node: "record",
  kind: "keyword",
  keyword: "keyword",
  type: "keyword",
  name: "variable",
};

/** The coloured runs of some lines, as many as the file has. */
export function highlight(database: Database, path: string, firstLine: number, count: number): Run[][] {
  const [file] = readingsOf(database, path);
  const scanned = database.language === "tablegen" ? scannedFile(database, path) : undefined;
  return Array.from({ length: Math.min(count, file.lineCount - firstLine + 1) }, (_, index) => {
    const text = file.lineText(firstLine + index).slice(0, COLOURED_BYTES);
    const runs = scanned ? tableGenRuns(scanned, file, firstLine + index, text.length) : irRuns(text);
    if (isAscii(text)) return runs;
    const units = (bytes: number): number => toDisplay(text.slice(0, bytes)).length;
    return runs.map(([start, end, style]) => [units(start), units(end), style]);
  });
}

function irRuns(line: string): Run[] {
  return irTokens(line).flatMap(({ start, end, kind }): Run[] =>
    IR_STYLES[kind] ? [[start, end, IR_STYLES[kind]]] : [],
  );
}

function tableGenRuns(scanned: ScannedFile, file: SourceFile, line: number, length: number): Run[] {
  const { tokens } = scanned;
  const base = file.lineStart(line);
  const runs: Run[] = [];
  for (let index = scanned.indexAt(base); index < tokens.length && tokens[index].start < base + length; index++) {
    const start = Math.max(tokens[index].start - base, 0);
    const end = Math.min(tokens[index].end - base, length);
    const style = styleOf(scanned, tokens[index]);
    // Only whole lines are switched off, empty ones too.
    if (style === "off" && tokens[index].end > base + length) return [[0, length, style]];
    if (style && style !== "off" && start < end) runs.push([start, end, style]);
  }
  return runs;
}

function styleOf(scanned: ScannedFile, token: ScannedToken): Style | undefined {
  const { kind, symbol } = token;
  if (kind === Token.Identifier && scanned.textOf(token) === "NAME") return "variable";
  if (symbol && kind === Token.Identifier) return SYMBOL_STYLES[symbol.kind];
  return TOKEN_STYLES[kind] ?? (kind >= Token.Assert ? "keyword" : undefined);
}
