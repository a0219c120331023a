import { countClasses } from "../browse/class-index.ts";
import { recordRef } from "../browse/record-ref.ts";
import { valueText, type ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { Recent } from "../query/caches.ts";
import { compareNames, defList } from "../query/def-list.ts";
import { pathValues } from "../query/paths.ts";
import { operandFor, scalars } from "../query/scalars.ts";
import { inSteps } from "../query/steps.ts";
import { quoteName } from "../query/syntax.ts";
import { CLASS_COLUMN, datumOf } from "./columns.ts";
import { formatRows, type ExportFormat } from "./formats.ts";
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
  /** The value or the class that is counted; none for the defs that lack the field. */
  readonly subject: object | undefined;
}

const MOST_VALUES = 200;

export function* valueCounts(database: Database, view: View, column: string, filter: string): Work<ValueCounts> {
  const wanted = filter.toLowerCase();
  const valueStart = column === CLASS_COLUMN ? "is:".length : column.length + 1;
  const kept = (yield* tally(database, view, column)).filter(
    ({ term, subject }) => wanted === "" || (subject && term.slice(valueStart).toLowerCase().includes(wanted)),
  );
  const { model } = database;
  const describe = (subject: object): ValueText =>
    column === CLASS_COLUMN ? [recordRef(model, subject)] : valueText(model, subject);
  const rows = kept
    .slice(0, MOST_VALUES)
    .map(({ term, count, subject }) => ({ term, count, text: subject && describe(subject) }));
  return { total: kept.length, rows };
}

/** All the values, without a row for the defs that lack the field. */
export function* exportValueCounts(database: Database, view: View, column: string, format: ExportFormat): Work<string> {
  const { model } = database;
  const rows = (yield* tally(database, view, column)).flatMap(({ count, subject }) =>
    subject ? [[BigInt(count), column === CLASS_COLUMN ? model.nameOf(subject) : datumOf(database, subject)]] : [],
  );
  return formatRows(["count", "value"], rows, format);
}

/** The commonest first. */
function tally(database: Database, view: View, column: string): Work<Tally[]> {
  return database.index(recentTallies).get(JSON.stringify([view, column]), function* () {
    const { ids } = yield* rowsOf(database, view);
    const tallies = column === CLASS_COLUMN ? tallyClasses(database, ids) : yield* tallyValues(database, ids, column);
    return tallies.sort((left, right) => right.count - left.count || compareNames(left.term, right.term));
  });
}

function recentTallies(): Recent<Tally[]> {
  return new Recent(1);
}

function* tallyValues(database: Database, ids: Int32Array, path: string): Work<Tally[]> {
  const scalarOf = database.index(scalars);
  const { entries, entryOf } = yield* pathValues(database, path);
  const defCounts = new Int32Array(entries.length);
  let missing = 0;
  for (const id of ids) {
    if (entryOf[id] < 0) missing++;
    else defCounts[entryOf[id]]++;
  }
  // By text, as `=` compares: 4 is one value to the user, whether it is an `int` or `bits<3>`.
  const keyOf = (value: object): string | null => (scalarOf(value).kind === "unset" ? null : scalarOf(value).text);
  const tallies = new Map<string | null, Tally>();
  yield* inSteps(entries.length, 2_048, (entry) => {
    if (defCounts[entry] === 0) return;
    for (const [key, value] of new Map(entries[entry].values.map((value) => [keyOf(value), value]))) {
      const known = tallies.get(key) ?? { term: `${path}=${operandFor(scalarOf(value))}`, count: 0, subject: value };
      known.count += defCounts[entry];
      tallies.set(key, known);
    }
  });
  const absent = missing > 0 ? [{ term: `-has:${path}`, count: missing, subject: undefined }] : [];
  return [...tallies.values(), ...absent];
}

function tallyClasses(database: Database, ids: Int32Array): Tally[] {
  const { model } = database;
  const { defs } = database.index(defList);
  const shown = Array.from(ids, (id) => defs[id]);
  return [...countClasses(model, shown)].map(([record, count]) => ({
    term: `is:${quoteName(model.nameOf(record))}`,
    count,
    subject: record,
  }));
}
