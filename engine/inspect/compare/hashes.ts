import { IntList } from "../../context/int-list.ts";
import { memoize } from "../../context/memoize.ts";
import { numbering, type Side, type Sides } from "./sides.ts";
import { cellAt, forEachMention, type Family } from "./snapshot.ts";

/** Which of a family's fields go into a hash. Their order makes no difference to it. */
export interface Outline {
  readonly seed: number;
  readonly slots: readonly number[];
  /** For each of those slots: the same number for the same name. */
  readonly salts: readonly number[];
}

const enum Visit {
  None,
  Open,
  Done,
  /** It leads to a cycle, so the order of the visits must not enter its hash. */
  Cyclic,
}

const ROUNDS_IN_CYCLES = 3;

export function mix(hash: number, next: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + Math.imul(next + 1, 0x297a2d39);
  return Math.imul(mixed ^ (mixed >>> 13), 0x45d9f3b);
}

/**
 * An outline for each family of each side. An exact one tells families apart; a loose one has only the fields that
 * records of the stem have on both sides, and of code only the first.
 */
export function outlinesOf(sides: Sides, isExact: boolean, ignoredFields: readonly string[]): Outline[][] {
  const idOf = numbering();
  const namesOfStem = sides.map(({ snapshot, stemIds }) => {
    const namesOf = memoize((_stem: number) => new Set<string>());
    snapshot.families.forEach(({ identity, fields }, family) => {
      if (identity === "content") for (const { name } of fields) namesOf(stemIds[family]).add(name);
    });
    return namesOf;
  });
  const outlineOf = ({ identity, classes, fields }: Family, stem: number, other: number): Outline => {
    if (identity === "name") return { seed: 0, slots: [], salts: [] };
    const isKept = (name: string, slot: number): boolean =>
      !ignoredFields.includes(name) &&
      (isExact || (identity === "place" ? slot === 0 : namesOfStem[other](stem).has(name)));
    const slots = fields.flatMap(({ name }, slot) => (isKept(name, slot) ? [slot] : []));
    const names = slots.map((slot) => fields[slot].name);
    const seed = idOf(`${stem} ${isExact ? classes.join() : ""} ${names.toSorted().join()}`);
    return { seed, slots, salts: names.map(idOf) };
  };
  return sides.map(({ snapshot, stemIds }, side) =>
    snapshot.families.map((family, index) => outlineOf(family, stemIds[index], 1 - side)),
  );
}

/**
 * What the records of one side that still lack a counterpart look like. No hash depends on a number or on the order of
 * records. A collision only makes a poor pair, whose fields are still compared.
 */
export class Hashes {
  /** Of a record's own text. */
  readonly own: Int32Array;
  /** Of that and all that it mentions, as far as the records that are paired. */
  readonly content: Int32Array;
  /** How far that is. With it in the hash, one collision in a long chain does not repeat all the way up. */
  readonly heights: Int32Array;
  /** Of the content of the single records that mention it; 0 if there are none. */
  readonly users: Int32Array;
  private outlines: readonly Outline[] = [];

  constructor(
    private readonly side: Side,
    private readonly isOld: boolean,
  ) {
    this.own = new Int32Array(side.partners.length);
    this.content = new Int32Array(side.partners.length);
    this.heights = new Int32Array(side.partners.length);
    this.users = new Int32Array(side.partners.length);
  }

  /** The same on both sides, for a record that has a counterpart. */
  pairId(record: number): number {
    return mix(1, this.isOld ? record : this.side.partners[record]);
  }

  outlineOf(record: number): Outline {
    return this.outlines[this.side.snapshot.familyOf[record]];
  }

  /** The outlines hold for all hashes from now on. */
  hashOwn(single: Int32Array, outlines: readonly Outline[]): void {
    this.outlines = outlines;
    this.heights.fill(0);
    for (const record of single) this.own[record] = this.hash(record, undefined);
  }

  /** Depth first, with the path in a list: a chain of nodes can be as long as the file. */
  hashContent(single: Int32Array): void {
    const { snapshot, partners } = this.side;
    const { own, content, heights } = this;
    const visits = new Uint8Array(partners.length);
    const pending = new IntList();
    const cyclic: number[] = [];
    let record = 0;
    let isCyclic: boolean;
    const enter = (other: number): void => {
      if (partners[other] < 0 && visits[other] === Visit.None) pending.push(other);
    };
    const hashOf = (other: number): number => {
      if (partners[other] >= 0) return this.pairId(other);
      if (other === record) return 0;
      if (visits[other] !== Visit.Done) {
        isCyclic = true;
        return own[other];
      }
      heights[record] = Math.max(heights[record], heights[other] + 1);
      return mix(content[other], heights[other]);
    };
    for (const root of single) {
      for (enter(root); pending.length > 0;) {
        record = pending.data[pending.length - 1];
        if (visits[record] === Visit.None) {
          visits[record] = Visit.Open;
          forEachMention(snapshot, record, enter);
          continue;
        }
        pending.length--;
        if (visits[record] !== Visit.Open) continue;
        isCyclic = false;
        heights[record] = 0;
        content[record] = this.hash(record, hashOf);
        visits[record] = isCyclic ? Visit.Cyclic : Visit.Done;
        if (isCyclic) cyclic.push(record);
      }
    }
    const lastHashOf = (other: number): number => (partners[other] >= 0 ? this.pairId(other) : content[other]);
    for (let round = 0; round < ROUNDS_IN_CYCLES; round++) {
      const refined = cyclic.map((each) => this.hash(each, lastHashOf));
      cyclic.forEach((each, at) => (content[each] = refined[at]));
    }
  }

  hashUsers(single: Int32Array): void {
    const { users, content } = this;
    users.fill(0);
    let user = 0;
    let hash = 0;
    const add = (other: number): void => {
      hash = mix(hash, 0);
      if (other !== user) users[other] += hash;
    };
    for (user of single) {
      hash = content[user];
      forEachMention(this.side.snapshot, user, add);
    }
  }

  /** The part that one field of the record's outline has in its hash, which is the sum of them all. */
  fieldHash(record: number, at: number, hashOf: ((mentioned: number) => number) | undefined): number {
    const { snapshot, textIds } = this.side;
    const { firstMention, mentions } = snapshot;
    const { slots, salts } = this.outlineOf(record);
    const value = cellAt(snapshot, record, slots[at]);
    let hash = mix(mix(0, salts[at]), textIds[value]);
    if (!hashOf) return hash;
    for (let next = firstMention[value]; next < firstMention[value + 1]; next++)
      hash = mix(hash, hashOf(mentions[next]));
    return hash;
  }

  private hash(record: number, hashOf: ((mentioned: number) => number) | undefined): number {
    const { snapshot, sequenceIds } = this.side;
    const { seed, slots } = this.outlineOf(record);
    let sum = mix(mix(2, seed), sequenceIds[snapshot.sequenceOf[record]]);
    for (let at = 0; at < slots.length; at++) sum = (sum + this.fieldHash(record, at, hashOf)) | 0;
    return sum;
  }
}

const NOBODY = -1;
const MANY = -2;

/** Visits the two records of each key that just one record of each side has. */
export function forEachAlone(
  records: readonly ArrayLike<number>[],
  keyOf: (side: number, record: number, at: number) => number,
  visit: (old: number, current: number) => void,
): void {
  // Open addressing, with a key and a record of each side to a row. A `Map` takes ten times as long.
  const bits = 32 - Math.clz32(records[0].length * 1.5 + 1);
  const rows = new Int32Array(3 << bits).fill(NOBODY);
  const rowOfOld = new Int32Array(records[0].length);
  records.forEach((list, side) => {
    for (let at = 0; at < list.length; at++) {
      const key = keyOf(side, list[at], at);
      let row = (Math.imul(key, 0x9e3779b1) >>> (32 - bits)) * 3;
      while (rows[row + 1] !== NOBODY && rows[row] !== key) row = (row + 3) % rows.length;
      if (side === 0) rowOfOld[at] = row;
      else if (rows[row + 1] === NOBODY) continue;
      rows[row] = key;
      rows[row + 1 + side] = rows[row + 1 + side] === NOBODY ? list[at] : MANY;
    }
  });
  for (const row of rowOfOld) if (rows[row + 1] >= 0 && rows[row + 2] >= 0) visit(rows[row + 1], rows[row + 2]);
}
