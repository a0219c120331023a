import { memoize } from "../../context/memoize.ts";
import type { Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { inSteps } from "../query/steps.ts";
import { cellAt, comparesClasses, numbering, type DiffOptions, type Side, type Sides } from "./sides.ts";
import { withoutNumbers, type SnapshotField } from "./snapshot.ts";

/** A record that only its content can identify. */
export interface Numbered {
  readonly side: Side;
  readonly index: number;
  /** Its most basic class and what its name has besides the number. Only records of one kind can be counterparts. */
  readonly kind: string;
  /** The fields that records of its kind have on both sides, by name. */
  readonly shared: Outline;
  /** What must be equal for the diff to see no change. */
  readonly compared: Outline;
}

export interface Outline {
  /** Equal for outlines that list the same fields. */
  readonly id: number;
  readonly slots: readonly number[];
}

/** References nest far less deep in real files. A change that lies deeper is still listed, at its own record. */
const MOST_ROUNDS = 24;

export function numberedRecords(sides: Sides, options: DiffOptions): Numbered[] {
  const found = sides.map((side) => {
    const { records, classLists, language } = side.snapshot;
    const families = new Map<string, number[]>();
    records.forEach(({ isNumbered, name, layout, classes }, index) => {
      if (isNumbered) append(families, `${layout} ${classes} ${withoutNumbers(language, name)}`, index);
    });
    return [...families.values()].map((indexes) => {
      const { name, layout, classes } = records[indexes[0]];
      const kind = `${classLists[classes][0] ?? ""} ${withoutNumbers(language, name)}`;
      return { side, indexes, kind, fields: side.snapshot.layouts[layout], classes: classLists[classes] };
    });
  });
  const fieldsOfKind = found.map((families) => {
    const namesOf = memoize((_kind: string) => new Set<string>());
    for (const { kind, fields } of families) for (const field of fields) namesOf(kind).add(field.name);
    return namesOf;
  });
  const outlineId = numbering();
  const outline = (
    fields: readonly SnapshotField[],
    key: (field: SnapshotField) => string,
    prefix: string,
  ): Outline => {
    const kept = fields
      .map((field, slot) => ({ slot, key: options.ignoredFields.includes(field.name) ? "" : key(field) }))
      .filter((field) => field.key !== "")
      .sort((left, right) => (left.key < right.key ? -1 : 1));
    return { id: outlineId(`${prefix};${kept.map((field) => field.key).join()}`), slots: kept.map(({ slot }) => slot) };
  };
  return found.flatMap((families, sideIndex) =>
    families
      .flatMap(({ side, indexes, kind, fields, classes }) => {
        const shared = outline(fields, ({ name }) => (fieldsOfKind[1 - sideIndex](kind).has(name) ? name : ""), kind);
        const classesKey = comparesClasses(options) ? classes.toSorted().join() : "";
        const compared = options.valuesOnly
          ? shared
          : outline(fields, ({ name, type }) => `${name}:${type}`, `${kind} ${classesKey}`);
        return indexes.map((index) => ({ side, index, kind, shared, compared }));
      })
      .sort((left, right) => left.index - right.index),
  );
}

/**
 * Fills in `contentIds`. It starts from each record's own text, then tells records apart by those that they name,
 * round after round until nothing changes. So cycles need no special case.
 */
export function* numberByContent(records: readonly Numbered[]): Work<void> {
  const ownId = numbering();
  const linked: { record: Numbered; own: number; named: readonly number[] }[] = [];
  yield* inSteps(records.length, 2_048, (at) => {
    const { side, index, compared } = records[at];
    const values = compared.slots.map((slot) => cellAt(side, index, slot));
    const own = ownId(`${compared.id}:${values.map((value) => side.textIds[value]).join()}`);
    side.contentIds[index] = own;
    const named = values.flatMap((value) => side.snapshot.mentions.get(value) ?? []);
    if (named.length > 0) linked.push({ record: records[at], own, named });
  });
  for (let round = 0, distinct = 0; round < MOST_ROUNDS; round++) {
    const refinedId = numbering();
    const refined = new Int32Array(linked.length);
    yield* inSteps(linked.length, 8_192, (at) => {
      const { record, own, named } = linked[at];
      refined[at] = refinedId(`${own}:${named.map((other) => record.side.contentIds[other]).join()}`);
    });
    // Above every id of a record that names no other.
    linked.forEach(({ record }, at) => (record.side.contentIds[record.index] = records.length + refined[at]));
    const count = refined.reduce((most, id) => Math.max(most, id + 1), 0);
    if (count === distinct) return;
    distinct = count;
  }
}
