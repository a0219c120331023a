import { recordRef } from "../browse/record-ref.ts";
import { valueText, type ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { countClasses } from "../query/complete.ts";
import { compareNames, defList } from "../query/def-list.ts";
import { pathValues } from "../query/paths.ts";
import { inSteps } from "../query/steps.ts";
import { quoteName } from "../query/syntax.ts";
import { operandFor } from "../query/value-tests.ts";
import { CLASS_COLUMN } from "./columns.ts";
import { rowsOf, type View } from "./view.ts";

export interface ValueCount {
  /** None for the defs that lack the field. */
  readonly text: ValueText | undefined;
  readonly count: number;
  /** Narrows the view to exactly these defs. */
  readonly term: string;
}

export interface ValueCounts {
  /** How many distinct values pass the filter. */
  readonly total: number;
  /** The commonest of them. */
  readonly rows: readonly ValueCount[];
}

interface Tally {
  readonly term: string;
  count: number;
  readonly describe: () => ValueText | undefined;
}

const MOST_VALUES = 200;

export function* valueCounts(database: Database, view: View, column: string, filter: string): Work<ValueCounts> {
  const { ids } = yield* rowsOf(database, view);
  const tallies = column === CLASS_COLUMN ? tallyClasses(database, ids) : yield* tallyValues(database, ids, column);
  const wanted = filter.toLowerCase();
  const valueStart = column === CLASS_COLUMN ? "is:".length : column.length + 1;
  const kept = tallies
    .filter(({ term }) => wanted === "" || (term[0] !== "-" && term.slice(valueStart).toLowerCase().includes(wanted)))
    .sort((left, right) => right.count - left.count || compareNames(left.term, right.term));
  const rows = kept.slice(0, MOST_VALUES).map(({ term, count, describe }) => ({ term, count, text: describe() }));
  return { total: kept.length, rows };
}

function* tallyValues(database: Database, ids: Int32Array, path: string): Work<Tally[]> {
  const { model } = database;
  const { entries, entryOf } = yield* pathValues(database, path);
  const defCounts = new Int32Array(entries.length);
  let missing = 0;
  for (const id of ids) {
    if (entryOf[id] < 0) missing++;
    else defCounts[entryOf[id]]++;
  }
  // By term, not by value: 4 is one value to the user, whether it is an `int` or `bits<3>`.
  const tallies = new Map<string, Tally>();
  yield* inSteps(entries.length, 2_048, (entry) => {
    if (defCounts[entry] === 0) return;
    const terms = new Map(entries[entry].values.map((value) => [`${path}=${operandFor(model, value)}`, value]));
    for (const [term, value] of terms) {
      const tally = tallies.get(term) ?? { term, count: 0, describe: () => valueText(model, value) };
      tally.count += defCounts[entry];
      tallies.set(term, tally);
    }
  });
  const absent = missing > 0 ? [{ term: `-has:${path}`, count: missing, describe: () => undefined }] : [];
  return [...tallies.values(), ...absent];
}

function tallyClasses(database: Database, ids: Int32Array): Tally[] {
  const { model } = database;
  const { defs } = database.index(defList);
  const shown = Array.from(ids, (id) => defs[id]);
  return [...countClasses(model, shown)].map(([record, count]) => ({
    term: `is:${quoteName(model.nameOf(record))}`,
    count,
    describe: () => [recordRef(model, record)],
  }));
}
