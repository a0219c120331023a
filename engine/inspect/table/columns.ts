import { memoize } from "../../context/memoize.ts";
import { parentClasses } from "../browse/parent-classes.ts";
import { recordRef } from "../browse/record-ref.ts";
import type { ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { datumOf, type Datum } from "../query/data.ts";
import { shown } from "../query/made-values.ts";
import { checkPath } from "../query/path-check.ts";
import { follower, type Reached } from "../query/paths.ts";

/** The one column that is no field: a def's direct parents. The word is reserved, so no field has it. */
export const CLASS_COLUMN = "class";

/** Both give nothing for a def that lacks the field. */
export interface Column {
  /** Cut at about `length` characters. */
  text(def: object, length: number): ValueText | undefined;
  /** Defs with the same value get the identical datum. */
  datum(def: object): Datum | undefined;
}

const MOST_ITEMS_SHOWN = 12;

/** @param isSpelled As for `datumOf`. */
export function columnFor(database: Database, path: string, isSpelled = false): Column {
  const { model } = database;
  if (path === CLASS_COLUMN) return classColumn(database);
  const reach = follower(database, path);
  const datumFrom = memoize(({ values, isList }: Reached): Datum => {
    const data = values.map((value) => datumOf(database, value, isSpelled));
    return isList ? data : data[0];
  });
  return {
    text(def, length) {
      const reached = reach(def);
      if (!reached?.isList) return reached && shown(model, reached.values[0], length);
      const items = reached.values.slice(0, MOST_ITEMS_SHOWN).map((value) => shown(model, value, length));
      return ["[", ...commaSeparated(items), reached.values.length > items.length ? ", …]" : "]"];
    },
    datum(def) {
      const reached = reach(def);
      return reached && datumFrom(reached);
    },
  };
}

/** Throws a `QueryError`, with a range in `path`, if no def has such a column. */
export function* checkColumn(database: Database, path: string): Work<void> {
  if (path !== CLASS_COLUMN) yield* checkPath(database, { text: path, start: 0 });
}

function classColumn(database: Database): Column {
  const { model } = database;
  const namesOf = memoize((parents: readonly object[]): Datum => parents.map((parent) => model.nameOf(parent)));
  return {
    text: (def) => commaSeparated(parentClasses(database, def).map((parent) => [recordRef(model, parent)])),
    datum: (def) => namesOf(parentClasses(database, def)),
  };
}

export function commaSeparated(items: readonly ValueText[]): ValueText {
  return items.flatMap((item, index) => (index === 0 ? item : [", ", ...item]));
}

/** Of a list with commas between. A slice may have commas of its own. */
export function pathsIn(list: string): string[] {
  return list.split(/,(?![^{]*\})/).flatMap((path) => path.trim() || []);
}
