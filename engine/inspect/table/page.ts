import { countMade } from "../browse/not-made.ts";
import { recordRef, type RecordRef } from "../browse/record-ref.ts";
import type { ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { defList, firstDefs } from "../query/def-list.ts";
import { hintFor } from "../query/hints.ts";
import { LOCAL, localTest } from "../query/origins.ts";
import { runQuery } from "../query/run.ts";
import { QueryError, type QueryProblem } from "../query/syntax.ts";
import { columnFor } from "./columns.ts";
import { rowsOf, type View } from "./view.ts";

export interface DefRow {
  readonly def: RecordRef;
  /** One for each column; none where the def lacks the field. */
  readonly cells: readonly (ValueText | undefined)[];
}

export interface DefPage {
  readonly total: number;
  readonly hidden: number;
  /** How many of the total an error cut short. */
  readonly notMade?: number;
  readonly rows: readonly DefRow[];
  /** Why the query cannot run. A query that is being typed is often wrong, so this is an answer, not a failure. */
  readonly error?: QueryProblem;
  /** Why it may have matched nothing. */
  readonly hint?: QueryProblem;
}

export interface DefPageRequest {
  readonly view: View;
  readonly columns: readonly string[];
  readonly cellLength: number;
  readonly start: number;
  readonly count: number;
}

const FIRST_SCREEN_ROWS = 200;

export function* defPage(database: Database, request: DefPageRequest): Work<DefPage> {
  const { view, columns, cellLength, start, count } = request;
  const { model } = database;
  const { failures } = model;
  const shown = columns.map((path) => columnFor(database, path));
  const rowOf = (def: object): DefRow => ({
    def: recordRef(model, def),
    cells: shown.map((column) => column.text(def, cellLength)),
  });
  const screen = start === 0 && count <= FIRST_SCREEN_ROWS ? firstScreenOf(database, view) : undefined;
  if (screen) {
    const { total, made, defs } = screen;
    return { total, hidden: 0, ...(failures && { notMade: total - made }), rows: defs.slice(0, count).map(rowOf) };
  }
  try {
    const { ids, hidden } = yield* rowsOf(database, view);
    if (ids.length + hidden === 0) {
      return {
        total: 0,
        hidden,
        rows: [],
        hint: yield* hintFor(database, (yield* runQuery(database, view.query)).query),
      };
    }
    const { defs } = database.index(defList);
    const notMade = failures && { notMade: ids.filter((id) => failures.causeIn(defs[id])).length };
    return {
      total: ids.length,
      hidden,
      ...notMade,
      rows: Array.from(ids.subarray(start, start + count), (id) => rowOf(defs[id])),
    };
  } catch (error) {
    if (error instanceof QueryError) return { total: 0, hidden: 0, rows: [], error: error.problem };
    throw error;
  }
}

interface FirstScreen {
  readonly total: number;
  readonly made: number;
  readonly defs: readonly object[];
}

/** For the views that a file opens on, without waiting for the indexes of queries. */
function firstScreenOf(database: Database, { query, hideAnonymous, hideForeign, sort }: View): FirstScreen | undefined {
  if (hideAnonymous || hideForeign || sort.column !== undefined || sort.descending) return undefined;
  if (query === `is:${LOCAL}` && !database.model.findClass(LOCAL)) return database.index(localScreen);
  return query === "" ? database.index(wholeScreen) : undefined;
}

function wholeScreen(database: Database): FirstScreen {
  return screenOf(database, database.model.defs);
}

function localScreen(database: Database): FirstScreen {
  return screenOf(database, database.model.defs.filter(localTest(database)));
}

function screenOf(database: Database, defs: readonly object[]): FirstScreen {
  return {
    total: defs.length,
    made: countMade(database.model, defs),
    defs: firstDefs(database, defs, FIRST_SCREEN_ROWS),
  };
}
