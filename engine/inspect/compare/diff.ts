import { memoize } from "../../context/memoize.ts";
import type { Work } from "../database.ts";
import { compareNames } from "../query/def-list.ts";
import { inSteps, stage } from "../query/steps.ts";
import { pairRecords } from "./pairing.ts";
import { CLASSES_FIELD, comparesClasses, sidesOf, type DiffOptions, type Sides } from "./sides.ts";
import type { Snapshot, SnapshotRecord } from "./snapshot.ts";

export const STATUSES = ["added", "removed", "changed"] as const;
export type Status = (typeof STATUSES)[number];

export interface Change {
  readonly status: Status;
  /** As it is now, unless it was removed. */
  readonly record: SnapshotRecord;
  /** Indexes in the two snapshots; -1 on the side that lacks the record. */
  readonly old: number;
  readonly current: number;
  readonly fields: readonly FieldSlots[];
}

/** A field's slot on each side; -1 on the side that lacks it. */
export interface FieldSlots {
  readonly name: string;
  readonly old: number;
  readonly current: number;
  /** Whether it differs whatever its values: it is on one side only, or has another type. */
  readonly isRedeclared: boolean;
}

export interface Diff {
  readonly sides: Sides;
  /** Named defs, then numbered ones, then classes, each by name. */
  readonly changes: readonly Change[];
  /** How any two records differ, one of each side. Unless `isDeep`, a record that they name may have changed. */
  differences(old: number, current: number, isDeep: boolean): FieldSlots[];
}

const CLASSES_DIFFER: FieldSlots = { name: CLASSES_FIELD, old: -1, current: -1, isRedeclared: true };

export function* diffSnapshots(before: Snapshot, after: Snapshot, options: DiffOptions): Work<Diff> {
  const sides = yield* stage(0, 0.15, sidesOf(before, after, options));
  yield* stage(0.15, 0.6, pairRecords(sides, options));
  const differences = fieldComparer(sides, options);
  const changes: Change[] = [];
  const compare = (current: number): void => {
    const old = sides[1].partners[current];
    // A named record changes with the anonymous ones in it. Among numbered records the change is listed only where it
    // is, or one changed metadata node would change every node that leads to it.
    const fields = old < 0 ? [] : differences(old, current, !after.records[current].isNumbered);
    if (old >= 0 && fields.length === 0) return;
    changes.push({ status: old < 0 ? "added" : "changed", record: after.records[current], old, current, fields });
  };
  yield* stage(0.6, 1, inSteps(after.records.length, 4_096, compare));
  before.records.forEach((record, old) => {
    if (sides[0].partners[old] < 0) changes.push({ status: "removed", record, old, current: -1, fields: [] });
  });
  const rank = ({ record }: Change): number => (record.kind === "class" ? 2 : Number(record.isNumbered));
  changes.sort((left, right) => rank(left) - rank(right) || compareNames(left.record.name, right.record.name));
  return { sides, changes, differences };
}

export function withoutHidden(diff: Diff, hide: { hideAnonymous: boolean; hideForeign: boolean }): Diff {
  const isHidden = ({ record }: Change): boolean =>
    (hide.hideAnonymous && record.isNumbered) || (hide.hideForeign && !record.isLocal);
  return { ...diff, changes: diff.changes.filter((change) => !isHidden(change)) };
}

function fieldComparer([before, after]: Sides, options: DiffOptions): Diff["differences"] {
  const slotsOf = memoize((oldLayout: number) =>
    memoize((layout: number) => alignFields(before.snapshot, oldLayout, after.snapshot, layout, options)),
  );
  const classesKey = memoize((classes: readonly string[]) => classes.toSorted().join());
  return (old, current, isDeep) => {
    const oldRecord = before.snapshot.records[old];
    const record = after.snapshot.records[current];
    const isSameRecord = (oldOther: number, other: number): boolean =>
      before.contentIds[oldOther] === after.contentIds[other] || (!isDeep && before.partners[oldOther] === other);
    const fields = slotsOf(oldRecord.layout)(record.layout).filter((slots) => {
      if (slots.isRedeclared) return true;
      const oldValue = before.snapshot.cells[oldRecord.firstCell + slots.old];
      const value = after.snapshot.cells[record.firstCell + slots.current];
      if (before.textIds[oldValue] !== after.textIds[value]) return true;
      if (!after.mentionsAny[value]) return false;
      const oldMentions = before.snapshot.mentions.get(oldValue) ?? [];
      return after.snapshot.mentions.get(value)?.some((other, at) => !isSameRecord(oldMentions[at], other));
    });
    if (!comparesClasses(options)) return fields;
    const oldClasses = classesKey(before.snapshot.classLists[oldRecord.classes]);
    return oldClasses === classesKey(after.snapshot.classLists[record.classes]) ? fields : [CLASSES_DIFFER, ...fields];
  };
}

function alignFields(
  before: Snapshot,
  oldLayout: number,
  after: Snapshot,
  layout: number,
  { valuesOnly, ignoredFields }: DiffOptions,
): FieldSlots[] {
  const oldFields = before.layouts[oldLayout];
  const unmatched = new Map(oldFields.map(({ name }, slot) => [name, slot]));
  const aligned = after.layouts[layout].map(({ name, type }, current) => {
    const old = unmatched.get(name) ?? -1;
    unmatched.delete(name);
    return { name, old, current, isRedeclared: old < 0 || (!valuesOnly && oldFields[old].type !== type) };
  });
  for (const [name, old] of unmatched) aligned.push({ name, old, current: -1, isRedeclared: true });
  return aligned.filter((slots) => !ignoredFields.includes(slots.name) && !(valuesOnly && slots.isRedeclared));
}
