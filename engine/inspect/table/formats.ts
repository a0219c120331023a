import { stringify } from "csv-stringify/sync";
import { datumText, type Datum } from "../query/data.ts";
import { columns } from "../report/layout.ts";
import { escapeControls } from "../text.ts";

export const EXPORT_FORMATS = ["table", "csv", "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export type Row = readonly (Datum | undefined)[];

const WIDEST_COLUMN = 60;

export function formatRows(headings: readonly string[], rows: readonly Row[], format: ExportFormat): string {
  return { table: textTable, csv, json }[format](headings, rows);
}

function csv(headings: readonly string[], rows: readonly Row[]): string {
  return stringify([headings, ...rows].map((row) => row.map(spreadsheetText)));
}

/**
 * A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Numbers stay numbers.
 * The library's `escape_formulas` would miss a formula after a space or a line feed.
 */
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
    row.map((datum) => (datum === undefined ? "" : escapeControls(datumText(datum)))),
  );
  return columns(lines, WIDEST_COLUMN)
    .map((line) => `${line}\n`)
    .join("");
}
