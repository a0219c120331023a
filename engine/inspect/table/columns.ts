import { memoize } from "../../context/memoize.ts";
import { parentClasses } from "../browse/parent-classes.ts";
import { recordRef } from "../browse/record-ref.ts";
import { valueText, type ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { checkPath, fieldValue, follow } from "../query/paths.ts";
import { scalars } from "../query/scalars.ts";
import { fieldsOfPath } from "../query/syntax.ts";
import { innerValues } from "../value-parts.ts";

/** The one column that is no field: a def's direct parents. The word is reserved, so no field has it. */
export const CLASS_COLUMN = "class";

/** A cell as it is sorted and exported. `null` is unset. */
export type Datum = null | bigint | string | readonly Datum[];

/** Both give nothing for a def that lacks the field. */
export interface Column {
  /** Cut at about `length` characters. */
  text(def: object, length: number): ValueText | undefined;
  /** Defs with the same value get the identical datum. */
  datum(def: object): Datum | undefined;
}

const MOST_ITEMS_SHOWN = 12;

export function columnFor(database: Database, path: string): Column {
  const { model } = database;
  if (path === CLASS_COLUMN) return classColumn(database);
  const [first, ...rest] = fieldsOfPath(path);
  const datumFrom = memoize((start: object): Datum | undefined => {
    const reached = follow(model, start, rest);
    const data = reached?.values.map((value) => datumOf(database, value));
    return reached?.isList ? data : data?.[0];
  });
  return {
    text(def, length) {
      const start = fieldValue(model, def, first);
      const reached = start && follow(model, start, rest);
      if (!reached?.isList) return reached && valueText(model, reached.values[0], length);
      const items = reached.values.slice(0, MOST_ITEMS_SHOWN).map((value) => valueText(model, value, length));
      return ["[", ...commaSeparated(items), reached.values.length > items.length ? ", …]" : "]"];
    },
    datum(def) {
      const start = fieldValue(model, def, first);
      return start && datumFrom(start);
    },
  };
}

/** Throws a `QueryError`, with a range in `path`, if no def has such a column. */
export function* checkColumn(database: Database, path: string): Work<void> {
  if (path !== CLASS_COLUMN) yield* checkPath(database, { text: path, start: 0 });
}

/** A datum as one text: what a spreadsheet's cell holds. */
export function datumText(datum: Datum): string {
  if (datum === null) return "?";
  return typeof datum === "object" ? `[${datum.map(datumText).join(", ")}]` : String(datum);
}

function classColumn(database: Database): Column {
  const { model } = database;
  const namesOf = memoize((parents: readonly object[]): Datum => parents.map((parent) => model.nameOf(parent)));
  return {
    text: (def) => commaSeparated(parentClasses(database, def).map((parent) => [recordRef(model, parent)])),
    datum: (def) => namesOf(parentClasses(database, def)),
  };
}

export function datumOf(database: Database, value: object): Datum {
  const { kind, text, number } = database.index(scalars)(value);
  if (kind === "list") return innerValues(database.model.shapeOf(value)).map((item) => datumOf(database, item));
  return kind === "unset" ? null : kind === "number" && number !== undefined ? number : text;
}

export function commaSeparated(items: readonly ValueText[]): ValueText {
  return items.flatMap((item, index) => (index === 0 ? item : [", ", ...item]));
}
