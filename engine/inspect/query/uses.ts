import { memoize } from "../../context/memoize.ts";
import type { Database, Work } from "../database.ts";
import { append } from "./caches.ts";
import { defList } from "./def-list.ts";
import { inSteps } from "./steps.ts";
import { isInline, recordFinder } from "../value-parts.ts";

/** A field of a def that leads to the record in question. */
export interface Use {
  readonly id: number;
  readonly slot: number;
  /** The anonymous record that the field names, if the way leads through one. */
  readonly through: object | undefined;
}

/** Where one value is stored: def ids and slots, alternating. */
type Places = number[];

/** Visits every use of the records, the direct ones first. A field that leads to several is visited for each. */
export function* visitUses(database: Database, records: readonly object[], visit: (use: Use) => void): Work<void> {
  const index = yield* database.slowIndex(useIndex);
  const { defs } = database.index(defList);
  const targets = new Set(records);
  // A set's iterator also reaches what is added on the way.
  const reached = new Set(records);
  let visited = 0;
  for (const record of reached) {
    const through = targets.has(record) ? undefined : record;
    for (const places of index.get(record) ?? []) {
      for (let at = 0; at < places.length; at += 2) {
        visit({ id: places[at], slot: places[at + 1], through });
        if (isInline(database, defs[places[at]])) reached.add(defs[places[at]]);
      }
    }
    if (++visited % 4_096 === 0) yield visited / reached.size;
  }
}

/** For each record, the places of each value that names it. */
function* useIndex(database: Database): Work<Map<object, Places[]>> {
  const { model } = database;
  const { defs } = database.index(defList);
  const recordsIn = database.index(recordFinder);
  const index = new Map<object, Places[]>();
  const placesOf = memoize((value: object): Places | null => {
    const records = recordsIn(value);
    if (records.length === 0) return null;
    const places: Places = [];
    for (const record of records) append(index, record, places);
    return places;
  });
  // Defs of one layout mostly repeat each other's values, which spares the look-up.
  const lastRowOf = memoize((_layout: object) => ({
    values: [] as readonly object[],
    places: [] as (Places | null)[],
  }));
  yield* inSteps(defs.length, 1_024, (id) => {
    const values = model.valuesOf(defs[id]);
    const last = lastRowOf(model.fieldsOf(defs[id]));
    for (let slot = 0; slot < values.length; slot++) {
      if (values[slot] !== last.values[slot]) last.places[slot] = placesOf(values[slot]);
      last.places[slot]?.push(id, slot);
    }
    last.values = values;
  });
  return index;
}
