import { countClasses } from "../browse/class-index.ts";
import { recordRef } from "../browse/record-ref.ts";
import type { ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { Recent } from "../query/caches.ts";
import { datumOf } from "../query/data.ts";
import { compareNames, defList } from "../query/def-list.ts";
import { equalityTest } from "../query/equality.ts";
import { shown } from "../query/made-values.ts";
import { parseQuery } from "../query/parse.ts";
import { pathValues } from "../query/paths.ts";
import { operandFor, scalars } from "../query/scalars.ts";
import { inSteps } from "../query/steps.ts";
import { quote, quoteName, type FieldTerm } from "../query/syntax.ts";
import { CLASS_COLUMN } from "./columns.ts";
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
  /** All the values that print as the subject does. */
  readonly values?: object[];
}

const MOST_VALUES = 200;

export function* valueCounts(database: Database, view: View, column: string, filter: string): Work<ValueCounts> {
  const wanted = filter.toLowerCase();
  const valueStart = column === CLASS_COLUMN ? "is:".length : column.length + 1;
  const all = yield* tally(database, view, column);
  const kept = all.filter(
    ({ term, subject }) => wanted === "" || (subject && term.slice(valueStart).toLowerCase().includes(wanted)),
  );
  const { model } = database;
  const describe = (subject: object): ValueText =>
    column === CLASS_COLUMN ? [recordRef(model, subject)] : shown(model, subject);
  const rows: ValueCount[] = [];
  yield* inSteps(Math.min(kept.length, MOST_VALUES), 8, (index) => {
    const { count, subject } = kept[index];
    rows.push({ term: exactTerm(database, column, kept[index], all), count, text: subject && describe(subject) });
  });
  return { total: kept.length, rows };
}

/** `-1` is also four set bits, and `[1]` also `["1"]`. Where a column has both, only quotes find one of them alone. */
function exactTerm(database: Database, column: string, own: Tally, all: readonly Tally[]): string {
  const { term, subject, values } = own;
  if (!subject || !values) return term;
  const { kind, text } = database.index(scalars)(subject);
  if (kind === "unset" || kind === "name" || term.endsWith('"')) return term;
  const equals = equalityTest(database, (parseQuery(term) as FieldTerm).operand);
  const isExact = all.every((tally) => (tally.values ?? []).every((value) => equals(value) === (tally === own)));
  return isExact ? term : `${column}=${quote(text)}`;
}

/** All the values, without a row for the defs that lack the field. */
export function* exportValueCounts(database: Database, view: View, column: string, format: ExportFormat): Work<string> {
  const { model } = database;
  const rows = (yield* tally(database, view, column)).flatMap(({ count, subject }) =>
    subject
      ? [
          [
            BigInt(count),
            column === CLASS_COLUMN ? model.nameOf(subject) : datumOf(database, subject, format === "table"),
          ],
        ]
      : [],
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
    const counted = new Set<Tally>();
    for (const subject of entries[entry].values) {
      const key = keyOf(subject);
      const known = tallies.get(key) ?? {
        term: `${path}=${operandFor(scalarOf(subject))}`,
        count: 0,
        subject,
        values: [],
      };
      tallies.set(key, known);
      if (!known.values?.includes(subject)) known.values?.push(subject);
      if (!counted.has(known)) known.count += defCounts[entry];
      counted.add(known);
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
