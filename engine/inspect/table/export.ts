import { recordRef } from "../browse/record-ref.ts";
import { spelledText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { defList } from "../query/def-list.ts";
import { inSteps } from "../query/steps.ts";
import { columnFor } from "./columns.ts";
import { formatRows, type ExportFormat, type Row } from "./formats.ts";
import { rowsOf, type View } from "./view.ts";

export function* exportDefs(
  database: Database,
  view: View,
  paths: readonly string[],
  format: ExportFormat,
): Work<string> {
  const { ids } = yield* rowsOf(database, view);
  const { defs, names } = database.index(defList);
  const distinct = [...new Set(paths)];
  const columns = distinct.map((path) => columnFor(database, path, format === "table"));
  // A bare list of names is for other commands to read.
  const spellsNames = format === "table" && columns.length > 0 && database.language.can.namedDefs;
  const nameOf = (id: number): string => (spellsNames ? spelledText([recordRef(database.model, defs[id])]) : names[id]);
  // `name` is the def's own, so a field of that name goes by its other spelling.
  const headings = ["name", ...distinct.map((path) => (path === "name" ? ".name" : path))];
  const rows: Row[] = [];
  yield* inSteps(ids.length, 2_048, (index) => {
    // A file has no way to mark a def whose fields are not final.
    if (database.model.failures?.causeIn(defs[ids[index]])) return;
    rows.push([nameOf(ids[index]), ...columns.map((column) => column.datum(defs[ids[index]]))]);
  });
  return formatRows(headings, rows, format);
}
