import type { Diagnostic } from "../../context/diagnostics.ts";
import { memoize } from "../../context/memoize.ts";
import { lastAtOrBefore } from "../../context/sources.ts";
import type { Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { compareNames } from "../query/def-list.ts";
import { inSteps, stage } from "../query/steps.ts";
import { pairRecords } from "./pairing.ts";
import { fieldAligner, membersBySequence, sidesOf, type DiffOptions, type FieldSlots, type Sides } from "./sides.ts";
import { cellAt, familyAt, forEachMention, type Snapshot } from "./snapshot.ts";
import { ListedRecord } from "./spelling.ts";
import { longestIncreasing } from "./subsequence.ts";
import { keepEarlierTwins } from "./twins.ts";

export const STATUSES = ["added", "removed", "changed", "reordered"] as const;
/** A record that is missing because of an error. Only a database with errors has any. */
export const NOT_MADE = "notMade";
export type Status = (typeof STATUSES)[number] | typeof NOT_MADE;

export interface Change {
  readonly status: Status;
  /** As it is now, unless it was removed. */
  readonly record: ListedRecord;
  /** Indexes in the two snapshots; -1 on the side that lacks the record. */
  readonly old: number;
  readonly current: number;
  readonly fields: readonly FieldSlots[];
  /** For one that was not made. */
  readonly cause?: Diagnostic;
}

export interface Hiding {
  readonly hideAnonymous?: boolean;
  readonly hideForeign?: boolean;
}

export interface Diff {
  /** What it leaves out. */
  readonly options: DiffOptions & Hiding;
  readonly sides: Sides;
  /** Named defs, then numbered ones, then each other kind, by name. A record that changed and moved is there twice. */
  readonly changes: readonly Change[];
  /** How many more there would be without the options. Only if there are none of either are the sides equal. */
  readonly leftOut: number;
  /** How any two records differ, one of each side, counting changes inside the records that they mention. */
  differences(old: number, current: number): readonly FieldSlots[];
  /** Whether a mention of one means the same as a mention of the other. */
  isSame(old: number, current: number): boolean;
}

const NO_FIELDS: readonly FieldSlots[] = [];

/**
 * The list is empty only if every record has a counterpart with the same classes, fields and text, which mentions the
 * counterparts of what it mentions and keeps its place among them. That is, if one side is the other renumbered.
 */
export function* diffSnapshots(before: Snapshot, after: Snapshot, options: DiffOptions): Work<Diff> {
  const sides = yield* stage(0, 0.15, sidesOf(before, after));
  yield* stage(0.15, 0.6, pairRecords(sides, options));
  keepEarlierTwins(sides);
  const hasOptions = options.valuesOnly || options.ignoredFields.length > 0;
  const whole = new Comparer(sides, { valuesOnly: false, ignoredFields: [] });
  const allChanged = yield* stage(0.6, 0.9, whole.changes(sides[1].partners.map((_, record) => record)));
  const comparer = hasOptions ? new Comparer(sides, options) : whole;
  const changed = hasOptions ? yield* stage(0.9, 1, comparer.changes(whole.differing)) : allChanged;
  const changes = [...changed, ...unpaired(sides, 0), ...unpaired(sides, 1), ...reordered(sides)];
  return {
    options: { valuesOnly: options.valuesOnly, ignoredFields: options.ignoredFields },
    sides,
    changes: changes.sort(({ record: left }, { record: right }) => compareRecords(left, right)),
    leftOut: allChanged.length - changed.length,
    differences: (old, current) => comparer.differences(old, current, true),
    isSame: (old, current) => comparer.isSame(old, current, true),
  };
}

export function withoutHidden(diff: Diff, { hideAnonymous = false, hideForeign = false }: Hiding): Diff {
  const isHidden = ({ record }: Change): boolean =>
    (hideAnonymous && record.isNumbered) || (hideForeign && !record.isLocal);
  const options = { ...diff.options, hideAnonymous, hideForeign };
  const changes = diff.changes.filter((change) => !isHidden(change));
  return { ...diff, options, changes, leftOut: diff.leftOut + diff.changes.length - changes.length };
}

function compareRecords(left: ListedRecord, right: ListedRecord): number {
  if (left.kind !== right.kind)
    return left.kind === "def" ? -1 : right.kind === "def" ? 1 : left.kind < right.kind ? -1 : 1;
  return Number(left.isNumbered) - Number(right.isNumbered) || compareNames(left.name, right.name);
}

/** The parts of a record that is itself added or removed go without saying. */
function unpaired(sides: Sides, side: 0 | 1): Change[] {
  const { snapshot, partners } = sides[side];
  const changes: Change[] = [];
  for (let index = partners.indexOf(-1); index >= 0; index = partners.indexOf(-1, index + 1)) {
    const { owner } = snapshot.sequences[snapshot.sequenceOf[index]];
    if (familyAt(snapshot, index).isUnlisted || (owner >= 0 && partners[owner] < 0)) continue;
    const [status, old, current] = side === 0 ? (["removed", index, -1] as const) : (["added", -1, index] as const);
    changes.push({ status, record: new ListedRecord(snapshot, index), old, current, fields: NO_FIELDS });
  }
  return changes;
}

function reordered([before, after]: Sides): Change[] {
  const { snapshot, partners } = after;
  return membersBySequence(after, partners.keys()).flatMap((all) => {
    const members = all.filter((record) => partners[record] >= 0);
    const near = members.filter((record) => anchorOf(snapshot, record) === anchorOf(before.snapshot, partners[record]));
    const longest = longestIncreasing(near.map((record) => partners[record]));
    if (longest.length === members.length) return [];
    const staying = new Set(longest.map((at) => near[at]));
    return members
      .filter((record) => !staying.has(record))
      .map((current): Change => {
        const record = new ListedRecord(snapshot, current);
        return { status: "reordered", record, old: partners[current], current, fields: NO_FIELDS };
      });
  });
}

/** The rank of the last anchor up to the record. An anchor stands for many records, so it is never the one that moved. */
function anchorOf({ anchors }: Snapshot, record: number): number {
  return anchors.length > 0 && anchors[0] <= record ? lastAtOrBefore(anchors.length, (at) => anchors[at], record) : -1;
}

class Comparer {
  /** The new records that differ from their counterparts, listed or not. */
  readonly differing: number[] = [];
  private readonly align: ReturnType<typeof fieldAligner>;
  /** For each new record: 1 if it is numbered, and it or one that it leads to differs. */
  private readonly holdsChange: Uint8Array;

  private readonly compared = memoize((aligned: readonly FieldSlots[]) =>
    aligned.filter(({ name }) => !this.options.ignoredFields.includes(name)),
  );

  constructor(
    private readonly sides: Sides,
    private readonly options: DiffOptions,
  ) {
    this.align = fieldAligner(sides);
    this.holdsChange = new Uint8Array(sides[1].partners.length);
  }

  /**
   * Among numbered records a change is listed only where it is, or one changed metadata node would change every node
   * that leads to it. So they go first, and the named ones then know what changed inside them.
   */
  *changes(records: ArrayLike<number>): Work<Change[]> {
    const { snapshot, partners } = this.sides[1];
    const changes: Change[] = [];
    for (const isNamed of [false, true]) {
      if (isNamed && snapshot.changesSpread) this.spreadChanges();
      const compare = (at: number): void => {
        const current = records[at];
        const old = partners[current];
        const { identity, isUnlisted } = familyAt(snapshot, current);
        if (old < 0 || (identity === "name") !== isNamed) return;
        const fields = this.differences(old, current, isNamed);
        if (fields.length === 0) return;
        this.differing.push(current);
        if (!isUnlisted)
          changes.push({ status: "changed", record: new ListedRecord(snapshot, current), old, current, fields });
      };
      yield* stage(isNamed ? 0.5 : 0, isNamed ? 1 : 0.5, inSteps(records.length, 8_192, compare));
    }
    return changes;
  }

  differences(old: number, current: number, isDeep: boolean): readonly FieldSlots[] {
    const [before, after] = this.sides;
    // What is attached to code is all there is to it, so there a missing field is a change of value.
    const skipsDeclarations = this.options.valuesOnly && familyAt(after.snapshot, current).identity !== "place";
    let found: FieldSlots[] | undefined;
    for (const slots of this.compared(this.align(old, current))) {
      const differs =
        slots.isRedeclared && !skipsDeclarations
          ? true
          : slots.old >= 0 &&
            slots.current >= 0 &&
            !this.isSameValue(
              cellAt(before.snapshot, old, slots.old),
              cellAt(after.snapshot, current, slots.current),
              isDeep,
            );
      if (differs) (found ??= []).push(slots);
    }
    return found ?? NO_FIELDS;
  }

  isSame(old: number, current: number, isDeep: boolean): boolean {
    return this.sides[0].partners[old] === current && !(isDeep && this.holdsChange[current] === 1);
  }

  private isSameValue(oldValue: number, value: number, isDeep: boolean): boolean {
    const { snapshot: before, textIds: oldTextIds } = this.sides[0];
    const { snapshot: after, textIds } = this.sides[1];
    if (oldTextIds[oldValue] !== textIds[value]) {
      // Wider `bits` with the same number are a change of type alone.
      const unpadded = (text: string): string => text.replace(/^\{ (0, )+/, "{ ");
      if (!this.options.valuesOnly || unpadded(before.texts[oldValue]) !== unpadded(after.texts[value])) return false;
    }
    const oldFirst = before.firstMention[oldValue];
    const first = after.firstMention[value];
    const count = after.firstMention[value + 1] - first;
    if (before.firstMention[oldValue + 1] - oldFirst !== count) return false;
    for (let at = 0; at < count; at++)
      if (!this.isSame(before.mentions[oldFirst + at], after.mentions[first + at], isDeep)) return false;
    return true;
  }

  private spreadChanges(): void {
    if (this.differing.length === 0) return;
    const { snapshot } = this.sides[1];
    const users = new Map<number, number[]>();
    for (let user = 0; user < snapshot.names.length; user++) {
      if (familyAt(snapshot, user).identity === "name") continue;
      forEachMention(snapshot, user, (mentioned) => append(users, mentioned, user));
    }
    const reached = new Set(this.differing);
    for (const record of reached) {
      this.holdsChange[record] = 1;
      for (const user of users.get(record) ?? []) reached.add(user);
    }
  }
}
