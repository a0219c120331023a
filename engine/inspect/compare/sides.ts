import { memoize } from "../../context/memoize.ts";
import type { Work } from "../database.ts";
import { inSteps } from "../query/steps.ts";
import { HOLE, UNORDERED, type Family, type Snapshot } from "./snapshot.ts";

/** Stands among the changed fields when the list of superclasses changed. */
export const CLASSES_FIELD = "class";
/** The same, when fields or template arguments changed places. */
export const ORDER_FIELD = "(order)";

export interface DiffOptions {
  /** Leaves out fields that only one side has, their types and order, and lists of classes: the noise between releases. */
  readonly valuesOnly: boolean;
  readonly ignoredFields: readonly string[];
}

/** One database of a diff, with what the diff has worked out about it. The arrays' numbers are shared by both sides. */
export interface Side {
  readonly snapshot: Snapshot;
  /** For each value: the same number for the same text. */
  readonly textIds: Int32Array;
  /** For each sequence: the same number for the same name. */
  readonly sequenceIds: Int32Array;
  /** For each family: the same number where records can be counterparts. */
  readonly stemIds: Int32Array;
  /** For each record: its counterpart on the other side, or -1. */
  readonly partners: Int32Array;
}

export type Sides = readonly [before: Side, after: Side];

/** A field's slot on each side; -1 on the side that lacks it. */
export interface FieldSlots {
  readonly name: string;
  readonly old: number;
  readonly current: number;
  /** Whether it differs whatever its values: it is on one side only, or has another type. */
  readonly isRedeclared: boolean;
}

/** Gives equal keys equal numbers, from 0 up. */
export function numbering<Key = string>(): (key: Key) => number {
  let next = 0;
  return memoize(() => next++);
}

export function* sidesOf(before: Snapshot, after: Snapshot): Work<Sides> {
  const [textId, sequenceId, stemId] = [numbering(), numbering(), numbering()];
  // A stem is the first class, so the same classes in another order take the stem that they had first.
  const stems = new Map<string, string>();
  const stemOf = ({ kind, identity, stem, classes }: Family): number => {
    const key = `${kind} ${stem} ${classes.toSorted().join()}`;
    if (!stems.has(key)) stems.set(key, `${kind} ${stem} ${classes[0]}`);
    return stemId(`${identity} ${stems.get(key)}`);
  };
  function* side(snapshot: Snapshot): Work<Side> {
    const { texts, families, sequences, names } = snapshot;
    const textIds = new Int32Array(texts.length);
    yield* inSteps(
      texts.length,
      16_384,
      (value) => (textIds[value] = texts[value] === HOLE ? -1 : textId(texts[value])),
    );
    return {
      snapshot,
      textIds,
      sequenceIds: Int32Array.from(sequences, ({ name }) => sequenceId(name)),
      stemIds: Int32Array.from(families, stemOf),
      partners: new Int32Array(names.length).fill(-1),
    };
  }
  return [yield* side(before), yield* side(after)];
}

/** Lines up the fields of any two records, one of each side. */
export function fieldAligner([before, after]: Sides): (old: number, current: number) => readonly FieldSlots[] {
  const aligned = memoize((oldFamily: number) =>
    memoize((family: number) => alignFields(before.snapshot.families[oldFamily], after.snapshot.families[family])),
  );
  return (old, current) => aligned(before.snapshot.familyOf[old])(after.snapshot.familyOf[current]);
}

function alignFields(before: Family, after: Family): FieldSlots[] {
  const unmatched = new Map(before.fields.map(({ name }, slot) => [name, slot]));
  const aligned = after.fields.map(({ name, type }, current) => {
    const old = unmatched.get(name) ?? -1;
    unmatched.delete(name);
    return { name, old, current, isRedeclared: old < 0 || before.fields[old].type !== type };
  });
  const oldSlots = aligned.map(({ old }) => old).filter((old) => old >= 0);
  const whole = [
    ...(before.classes.join() === after.classes.join() ? [] : [CLASSES_FIELD]),
    ...(oldSlots.some((old, at) => old < oldSlots[at - 1]) ? [ORDER_FIELD] : []),
  ];
  return [
    ...whole.map((name) => ({ name, old: -1, current: -1, isRedeclared: true })),
    ...aligned,
    ...Array.from(unmatched, ([name, old]) => ({ name, old, current: -1, isRedeclared: true })),
  ];
}

/** Sorts records by the number that both sides have for their sequence. Those that are in none are left out. */
export function membersBySequence({ snapshot, sequenceIds }: Side, records: Iterable<number>): number[][] {
  const members: number[][] = [];
  for (const record of records) {
    const sequence = snapshot.sequenceOf[record];
    if (sequence !== UNORDERED) (members[sequenceIds[sequence]] ??= []).push(record);
  }
  return members;
}
