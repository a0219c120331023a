import { memoize } from "../../context/memoize.ts";
import type { Database, Work } from "../database.ts";
import type { GivenArgument } from "../model.ts";
import { append } from "./caches.ts";
import { defList } from "./def-list.ts";
import { inSteps } from "./steps.ts";
import { isInline, recordFinder } from "../value-parts.ts";

/** A field or a template argument of a def that leads to the record in question. */
export interface Use {
  readonly id: number;
  /** A field's slot, or an argument whose record no field of the def holds. */
  readonly place: number | GivenArgument<object>;
  /** The anonymous record that the value names, if the way leads through one. */
  readonly through: object | undefined;
  /** The field is a set that names the record only to take it out. */
  readonly isLeftOut?: boolean;
}

interface UseIndex {
  /** For each record, the places of each value that names it. */
  readonly inFields: Map<object, Places[]>;
  readonly inArguments: Map<object, Omit<Use, "through">[]>;
  /** Like `Places`, of the sets that take the record out. */
  readonly leftOutOf: Map<object, Places[]>;
}

/** Where one value is stored: def ids and slots, alternating. */
type Places = number[];

/** Visits every use of the records, the direct ones first. A field that leads to several is visited for each. */
export function* visitUses(database: Database, records: readonly object[], visit: (use: Use) => void): Work<void> {
  const { inFields, inArguments, leftOutOf } = yield* database.slowIndex(useIndex);
  const { defs } = database.index(defList);
  const targets = new Set(records);
  // A set's iterator also reaches what is added on the way.
  const reached = new Set(records);
  let visited = 0;
  for (const record of reached) {
    const through = targets.has(record) ? undefined : record;
    const leftOut = leftOutOf.get(record);
    const found = (id: number, place: Use["place"]): void => {
      visit({ id, place, through, isLeftOut: leftOut?.some(([set, slot]) => set === id && slot === place) });
      if (isInline(database, defs[id])) reached.add(defs[id]);
    };
    for (const places of inFields.get(record) ?? []) {
      for (let at = 0; at < places.length; at += 2) found(places[at], places[at + 1]);
    }
    for (const { id, place } of inArguments.get(record) ?? []) found(id, place);
    if (++visited % 4_096 === 0) yield visited / reached.size;
  }
}

function* useIndex(database: Database): Work<UseIndex> {
  const { model } = database;
  const { defs } = database.index(defList);
  const recordsIn = database.index(recordFinder);
  const index: UseIndex = { inFields: new Map(), inArguments: new Map(), leftOutOf: new Map() };
  const placesOf = memoize((value: object): Places | null => {
    const records = recordsIn(value);
    if (records.length === 0) return null;
    const places: Places = [];
    for (const record of records) append(index.inFields, record, places);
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
    const given = model.recordArgumentsOf?.(defs[id]) ?? [];
    if (given.length === 0) return;
    const counted = new Set<object>();
    for (let slot = 0; slot < values.length; slot++) {
      if (last.places[slot]) for (const record of recordsIn(values[slot])) counted.add(record);
    }
    for (const place of given) {
      for (const record of recordsIn(place.value)) {
        if (!counted.has(record)) append(index.inArguments, record, { id, place });
        counted.add(record);
      }
    }
  });
  yield* addSets(database, index);
  return index;
}

/** A set uses its members, whether it names them or not. */
function* addSets(database: Database, { inFields, leftOutOf }: UseIndex): Work<void> {
  const { model } = database;
  const isSet = new Set(model.setsWith?.());
  const { defs } = database.index(defList);
  const ids = [...defs.keys()].filter((id) => isSet.has(defs[id]));
  yield* inSteps(ids.length, 64, (at) => {
    const set = defs[ids[at]];
    const contents = model.contentsOfSet?.(set);
    if (!contents) return;
    const slot = model.slotOf(set, contents.field);
    const places = [ids[at], slot];
    const named = new Set(database.index(recordFinder)(model.valuesOf(set)[slot]));
    for (const member of contents.members) if (!named.has(member)) append(inFields, member, places);
    for (const record of contents.leftOut) append(leftOutOf, record, places);
  });
}

/** A field's name, or an argument's as TableGen qualifies it: `Class:name`. */
export function placeName(database: Database, { id, place }: Use): string {
  if (typeof place !== "number") return `${place.template}:${place.name}`;
  return database.model.fieldsOf(database.index(defList).defs[id])[place].name;
}
