import { findRecord } from "../inspect/browse/record-ref.ts";
import { finish, type Database } from "../inspect/database.ts";
import { forQuery, withExtras } from "../inspect/extras.ts";
import { compareNames, defList } from "../inspect/query/def-list.ts";
import { placeName, visitUses } from "../inspect/query/uses.ts";
import { checkColumn, columnFor } from "../inspect/table/columns.ts";
import { rowsOf } from "../inspect/table/view.ts";
import { notMadeKey } from "./records.ts";
import type { QueryRow, Use } from "./types.ts";

export function queryRows(own: Database, query: string, paths: readonly string[]): QueryRow[] {
  const database = finish(forQuery(own, query));
  for (const path of paths) finish(checkColumn(database, path));
  const columns = paths.map((path) => ({ path, column: columnFor(database, path) }));
  const view = { query, hideAnonymous: false, hideForeign: false, sort: { descending: false } };
  const { defs, names } = database.index(defList);
  return Array.from(finish(rowsOf(database, view)).ids, (id) => {
    const cells = columns.map(({ path, column }) => [path, column.datum(defs[id])]);
    return {
      name: names[id],
      ...notMadeKey(database, defs[id]),
      columns: Object.fromEntries(cells.filter(([, cell]) => cell !== undefined)),
    };
  });
}

export function usesOf(own: Database, name: string): Use[] {
  const database = finish(withExtras(own));
  const { model } = database;
  const { defs, names } = database.index(defList);
  const uses = new Map<string, Use>();
  const work = visitUses(database, [findRecord(model, { kind: "def", name })], (use) => {
    const field = placeName(database, use);
    uses.set(`${use.id} ${field}`, { def: names[use.id], field, ...notMadeKey(database, defs[use.id]) });
  });
  finish(work);
  return [...uses.values()].sort((left, right) => compareNames(left.def, right.def));
}
