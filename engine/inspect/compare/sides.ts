import { memoize } from "../../context/memoize.ts";
import type { Work } from "../database.ts";
import { inSteps } from "../query/steps.ts";
import { withoutNumbers, type Snapshot } from "./snapshot.ts";

/** Stands among the changed fields when the list of superclasses changed. */
export const CLASSES_FIELD = "class";

export interface DiffOptions {
  /** Leaves out fields that only one side has, types and lists of classes: the noise between two releases. */
  readonly valuesOnly: boolean;
  readonly ignoredFields: readonly string[];
}

export function comparesClasses({ valuesOnly, ignoredFields }: DiffOptions): boolean {
  return !valuesOnly && !ignoredFields.includes(CLASSES_FIELD);
}

/** One database of a diff, with what the diff has worked out about it. The arrays' numbers are shared by both sides. */
export interface Side {
  readonly snapshot: Snapshot;
  /** For each value: the same number for the same text, record numbers aside. */
  readonly textIds: Int32Array;
  /** For each value: 1 if it has `mentions`, which is quicker to ask here for each of millions of fields. */
  readonly mentionsAny: Uint8Array;
  /** For each numbered record: the same number for the same content, at any depth. */
  readonly contentIds: Int32Array;
  /** For each record: its counterpart on the other side, or -1. */
  readonly partners: Int32Array;
}

export type Sides = readonly [before: Side, after: Side];

/** Gives equal keys equal numbers, from 0 up. */
export function numbering(): (key: string) => number {
  let next = 0;
  return memoize(() => next++);
}

export function* sidesOf(before: Snapshot, after: Snapshot, { valuesOnly }: DiffOptions): Work<Sides> {
  const textId = numbering();
  // Wider `bits` with the same number are a change of type alone.
  const comparable = (text: string): string => (valuesOnly ? text.replace(/^\{ (0, )+/, "{ ") : text);
  function* side(snapshot: Snapshot): Work<Side> {
    const { language, texts, records } = snapshot;
    const textIds = new Int32Array(texts.length);
    yield* inSteps(
      texts.length,
      8_192,
      (value) => (textIds[value] = textId(comparable(withoutNumbers(language, texts[value])))),
    );
    const mentionsAny = new Uint8Array(texts.length);
    for (const value of snapshot.mentions.keys()) mentionsAny[value] = 1;
    const partners = new Int32Array(records.length).fill(-1);
    return { snapshot, textIds, mentionsAny, contentIds: new Int32Array(records.length), partners };
  }
  return [yield* side(before), yield* side(after)];
}

export function link([before, after]: Sides, old: number, current: number): void {
  before.partners[old] = current;
  after.partners[current] = old;
}

/** The index in `texts` of a record's field. */
export function cellAt({ snapshot }: Side, record: number, slot: number): number {
  return snapshot.cells[snapshot.records[record].firstCell + slot];
}
