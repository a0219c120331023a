import type { Position } from "../../../context/sources.ts";
import type { Run, Style } from "../../../inspect/source/model.ts";
import type { SymbolKind } from "../../syntax/symbol-log.ts";
import { Token } from "../../syntax/tokens.ts";
import type { Database } from "../../../inspect/database.ts";
import { scannedFile, SWITCHED_OFF, type ScannedFile, type ScannedToken } from "./scanned-file.ts";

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

export function colourer(database: Database, path: string): (line: number, text: string) => Run[] {
  const scanned = scannedFile(database, path);
  return (line, text) => runsOf(scanned, scanned.file.lineStart(line), text.length);
}

function runsOf(scanned: ScannedFile, base: Position, length: number): Run[] {
  const { tokens } = scanned;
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
