import * as v from "valibot";
import type { Database, Work } from "../database.ts";
import { append, Recent } from "../query/caches.ts";
import { datumText, type Datum } from "../query/data.ts";
import { compareNames, defList, idsOf, intersect } from "../query/def-list.ts";
import { matchQuery } from "../query/match.ts";
import { localDefs } from "../query/origins.ts";
import { parseQuery } from "../query/parse.ts";
import { runQuery } from "../query/run.ts";
import { inSteps } from "../query/steps.ts";
import { columnFor } from "./columns.ts";

/** Which defs a table shows, and in what order. */
export const viewSchema = v.object({
  query: v.optional(v.pipe(v.string(), v.maxLength(100_000)), ""),
  hideAnonymous: v.optional(v.boolean(), false),
  /** Leaves out the defs that were made outside the root's folder. */
  hideForeign: v.optional(v.boolean(), false),
  /** Without a column, by name. */
  sort: v.optional(v.object({ column: v.optional(v.string()), descending: v.optional(v.boolean(), false) }), {}),
});
export type View = v.InferOutput<typeof viewSchema>;

export interface Rows {
  /** Def ids, in the view's order. */
  readonly ids: Int32Array;
  /** How many more the query matches, which the view hides. */
  readonly hidden: number;
}

/** Throws a `QueryError`. */
export function rowsOf(database: Database, view: View): Work<Rows> {
  return database.index(recentViews).get(JSON.stringify(view), function* () {
    const { matches } = yield* runQuery(database, view.query);
    const shown = matches.slice();
    if (view.hideAnonymous) intersect(shown, yield* matchQuery(database, parseQuery("-is:anonymous")));
    if (view.hideForeign) intersect(shown, yield* database.slowIndex(localDefs));
    const ids = idsOf(shown);
    const hidden = view.hideAnonymous || view.hideForeign ? idsOf(matches).length - ids.length : 0;
    const { column, descending } = view.sort;
    if (column === undefined) return { ids: descending ? ids.reverse() : ids, hidden };
    const order = yield* database.index(recentOrders).get(`${descending} ${column}`, () => {
      return sortAllDefs(database, column, descending);
    });
    return { ids: order.filter((id) => shown[id]), hidden };
  });
}

/** Sorts the distinct values only. Equal ones stay in name order; unset and missing ones come last either way. */
function* sortAllDefs(database: Database, path: string, descending: boolean): Work<Int32Array> {
  const { defs } = database.index(defList);
  const column = columnFor(database, path);
  const groups = new Map<Datum | undefined, number[]>();
  yield* inSteps(defs.length, 4_096, (id) => append(groups, column.datum(defs[id]), id));
  const sorted = [...groups]
    .flatMap(([datum, ids]) =>
      datum === null || datum === undefined ? [] : { key: typeof datum === "bigint" ? datum : datumText(datum), ids },
    )
    .sort((left, right) => compareKeys(left.key, right.key) * (descending ? -1 : 1));
  return Int32Array.from([...sorted.map(({ ids }) => ids), groups.get(null) ?? [], groups.get(undefined) ?? []].flat());
}

export function compareKeys(left: bigint | string, right: bigint | string): number {
  if (typeof left === "string") return typeof right === "string" ? compareNames(left, right) : 1;
  return typeof right === "string" ? -1 : Number(left - right);
}

function recentViews(): Recent<Rows> {
  return new Recent(8);
}

function recentOrders(): Recent<Int32Array> {
  return new Recent(4);
}
