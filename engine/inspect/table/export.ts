import { stringify } from "csv-stringify/sync";
import type { Database, Work } from "../database.ts";
import { defList } from "../query/def-list.ts";
import { inSteps } from "../query/steps.ts";
import { columnFor, datumText, type Datum } from "./columns.ts";
import { rowsOf, type View } from "./view.ts";

export const EXPORT_FORMATS = ["table", "csv", "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

type Row = readonly (Datum | undefined)[];

/** In a text table, a longer cell pushes the rest of its own row aside instead of widening every row. */
const WIDEST_COLUMN = 60;

export function* exportDefs(
  database: Database,
  view: View,
  paths: readonly string[],
  format: ExportFormat,
): Work<string> {
  const { ids } = yield* rowsOf(database, view);
  const { defs, names } = database.index(defList);
  const distinct = [...new Set(paths)];
  const columns = distinct.map((path) => columnFor(database, path));
  // `name` is the def's own, so a field of that name goes by its other spelling.
  const headings = ["name", ...distinct.map((path) => (path === "name" ? ".name" : path))];
  const rows: Row[] = [];
  yield* inSteps(ids.length, 2_048, (index) => {
    rows.push([names[ids[index]], ...columns.map((column) => column.datum(defs[ids[index]]))]);
  });
  return formatRows(headings, rows, format);
}

export function formatRows(headings: readonly string[], rows: readonly Row[], format: ExportFormat): string {
  return { table: textTable, csv, json }[format](headings, rows);
}

function csv(headings: readonly string[], rows: readonly Row[]): string {
  return stringify([headings, ...rows].map((row) => row.map(spreadsheetText)));
}

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Numbers stay numbers. */
function spreadsheetText(datum: Datum | undefined): string {
  const text = datum === undefined ? "" : datumText(datum);
  return typeof datum === "string" && /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text;
}

function json(headings: readonly string[], rows: readonly Row[]): string {
  const keys = headings.map((heading) => JSON.stringify(heading));
  const objects = rows.map(
    (row) => `  {${row.map((datum, index) => `${keys[index]}: ${jsonText(datum)}`).join(", ")}}`,
  );
  return rows.length === 0 ? "[]\n" : `[\n${objects.join(",\n")}\n]\n`;
}

/** By hand, because `JSON.stringify` cannot write all 64 bits of an integer. */
function jsonText(datum: Datum | undefined): string {
  if (datum === undefined || datum === null) return "null";
  if (typeof datum === "object") return `[${datum.map(jsonText).join(", ")}]`;
  return typeof datum === "string" ? JSON.stringify(datum) : String(datum);
}

/** Without columns it is a bare list of names, for other commands to read. */
function textTable(headings: readonly string[], rows: readonly Row[]): string {
  const lines = (headings.length > 1 ? [headings, ...rows] : rows).map((row) =>
    row.map((datum) => (datum === undefined ? "" : oneLine(datumText(datum)))),
  );
  const widths = headings.map((_, index) =>
    lines.reduce((widest, line) => Math.max(widest, Math.min(line[index].length, WIDEST_COLUMN)), 0),
  );
  const padded = (line: string[]): string => line.map((cell, index) => cell.padEnd(widths[index])).join("  ");
  return lines.map((line) => `${padded(line).trimEnd()}\n`).join("");
}

/** Spells out control characters, which would break the rows or drive the terminal. */
export function oneLine(text: string): string {
  const named: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
  return text.replace(/\p{Cc}/gu, (code) => named[code] ?? `\\x${code.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
