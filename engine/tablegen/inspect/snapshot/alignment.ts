import { forEachCommon } from "../../../inspect/compare/subsequence.ts";
import { append } from "../../../inspect/query/caches.ts";
import { EventKind } from "../../history/events.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import type { Version } from "../../update/version.ts";
import { numberSpellingTest } from "./leaked-numbers.ts";

/** The defs of one side that a diff must look at, in order. */
export interface Selection {
  readonly defs: TableRecord[];
  /** Those among them that are unchanged, and only there to show what the others stand between. */
  readonly anchors: Set<TableRecord>;
}

type Pair<Item> = readonly [old: Item, current: Item];

/** So few kept defs are aligned with those around them: they may be twins of those, or the fewest that moved. */
const FEW_DEFS = 4;

export interface Alignment {
  readonly sides: Pair<Selection>;
  /** Both ways, for the defs that were made again and came out the same. */
  readonly counterparts: ReadonlyMap<TableRecord, TableRecord>;
  /** Those into which a number may have leaked. Equal text may then mean another record, which had the number before. */
  readonly pinned: ReadonlySet<TableRecord>;
}

/** Leaves out the defs that two versions of a context have alike and in the same order, mostly without a look at them. */
export function selectDefs(
  versions: Pair<Version>,
  areEqual: (old: TableRecord, current: TableRecord) => boolean,
): Alignment {
  const pinned = new Set<TableRecord>();
  const spellsNumber = numberSpellingTest();
  const notePinned = (version: Version, start: number, end: number): void => {
    for (let index = start; index < end; index++) {
      if (!version.units.all[index].isPinned) continue;
      for (const def of version.defsOf(index)) if (spellsNumber(def)) pinned.add(def);
    }
  };
  const aligner = new Aligner(
    (left, right) => (left === right || (!pinned.has(left) && !pinned.has(right))) && areEqual(left, right),
  );
  const [before, after] = versions;
  const [old, current] = [before.units.all, after.units.all];
  const defsBetween = ({ units, defsByName }: Version, start: number, end: number): TableRecord[] =>
    defsByName.all.slice(units.defsBefore(start), units.defsBefore(end));
  let [leftStart, rightStart] = [0, 0];
  for (let left = 0, right = 0; left < old.length || right < current.length;) {
    while (left < old.length && !before.isKept(old[left])) left++;
    while (right < current.length && current[right].firstGeneration > before.generation) right++;
    // Statements have been moved, so from here on only the defs themselves can tell.
    if (old.at(left) !== current.at(right)) [left, right] = [old.length, current.length];
    const [leftEnd, rightEnd] = [left, right];
    for (; left < old.length && old[left] === current[right]; right++) left++;
    const [firstKept, endOfKept] = [before.units.defsBefore(leftEnd), before.units.defsBefore(left)];
    const isLast = left === old.length && right === current.length;
    if (endOfKept - firstKept < FEW_DEFS && !isLast) continue;
    notePinned(before, leftStart, leftEnd);
    notePinned(after, rightStart, rightEnd);
    aligner.align(defsBetween(before, leftStart, leftEnd), defsBetween(after, rightStart, rightEnd));
    const defs = before.defsByName.all;
    let last = endOfKept - 1;
    while (last >= firstKept && isInstance(defs[last])) last--;
    if (last >= firstKept) aligner.keep(defs[last], defs[last]);
    [leftStart, rightStart] = [left, right];
  }
  return { ...aligner.finish(), pinned };
}

/** `Class<args>` is made wherever it is first needed, so its place says nothing. */
export function isInstance(def: TableRecord): boolean {
  return def.history?.previous?.kind === EventKind.Instantiate;
}

class Aligner {
  private readonly sides: Pair<Selection> = [
    { defs: [], anchors: new Set() },
    { defs: [], anchors: new Set() },
  ];
  private readonly instances: Pair<TableRecord[]> = [[], []];
  private readonly counterparts = new Map<TableRecord, TableRecord>();
  private anchor: Pair<TableRecord> | undefined;

  constructor(private readonly areEqual: (old: TableRecord, current: TableRecord) => boolean) {}

  keep(old: TableRecord, current: TableRecord): void {
    this.anchor = [old, current];
    if (old !== current) this.link(old, current);
  }

  align(...stretches: Pair<readonly TableRecord[]>): void {
    const [old, current] = stretches.map((defs, side) =>
      defs.filter((def) => !isInstance(def) || !this.instances[side].push(def)),
    );
    const partners = new Int32Array(old.length).fill(-1);
    forEachCommon(old.map(hashOf), current.map(hashOf), (left, right) => {
      if (this.areEqual(old[left], current[right])) partners[left] = right;
    });
    this.keepEarlierTwins(old, current, partners);
    let next = 0;
    partners.forEach((partner, index) => {
      if (partner < 0) return this.select(0, old[index]);
      while (next < partner) this.select(1, current[next++]);
      this.keep(old[index], current[next++]);
    });
    while (next < current.length) this.select(1, current[next++]);
  }

  finish(): Omit<Alignment, "pinned"> {
    const unmatched = new Map<number, TableRecord[]>();
    for (const old of this.instances[0]) append(unmatched, hashOf(old), old);
    for (const current of this.instances[1]) {
      const twins = unmatched.get(hashOf(current)) ?? [];
      const twin = twins.findIndex((old) => old.reference === current.reference && this.areEqual(old, current));
      if (twin >= 0) this.link(twins.splice(twin, 1)[0], current);
      else this.sides[1].defs.push(current);
    }
    for (const twins of unmatched.values()) for (const old of twins) this.sides[0].defs.push(old);
    return { sides: this.sides, counterparts: this.counterparts };
  }

  /** Of equal defs in a row, the last are the ones that came or went, as in a whole comparison. */
  private keepEarlierTwins(old: readonly TableRecord[], current: readonly TableRecord[], partners: Int32Array): void {
    let taken = -1;
    for (let index = 0; index < old.length; index++) {
      let [left, right] = [index, partners[index]];
      if (right < 0) continue;
      partners[left] = -1;
      while (right - 1 > taken && this.areEqual(old[left], current[right - 1])) right--;
      while (left > 0 && partners[left - 1] < 0 && this.areEqual(old[left - 1], current[right])) left--;
      partners[left] = taken = right;
    }
  }

  private link(old: TableRecord, current: TableRecord): void {
    this.counterparts.set(old, current).set(current, old);
  }

  private select(side: number, def: TableRecord): void {
    this.anchor?.forEach((anchor, index) => {
      this.sides[index].defs.push(anchor);
      this.sides[index].anchors.add(anchor);
    });
    this.anchor = undefined;
    this.sides[side].defs.push(def);
  }
}

/** Values are uniqued, so their ids stand for them. */
function hashOf({ kind, name, values }: TableRecord): number {
  if (kind !== RecordKind.AnonymousDef) return name.id;
  let hash = 0;
  for (let slot = 0; slot < values.length; slot++) hash = Math.imul(hash ^ (hash >>> 15), 0x297a2d39) ^ values[slot].id;
  return ~(hash & 0x3fffffff);
}
