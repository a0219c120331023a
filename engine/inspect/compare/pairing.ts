import { IntList } from "../../context/int-list.ts";
import { memoize } from "../../context/memoize.ts";
import type { Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { forEachAlone, Hashes, mix, outlinesOf } from "./hashes.ts";
import { fieldAligner, membersBySequence, type DiffOptions, type Sides } from "./sides.ts";
import { cellAt, familyAt } from "./snapshot.ts";
import { forEachCommon } from "./subsequence.ts";

/** Equal for records that may be counterparts. The side is 0 for the old one. */
type Key = (side: number, record: number) => number;
type Test = (side: number, record: number) => boolean;

const ANY: Test = () => true;
const MOST_ROUNDS = 6;

/**
 * Finds each record's counterpart: by name if it has one, else from the surest evidence down. Nothing here decides
 * whether two records are equal, so a poor guess can make the list of changes longer, but never empty.
 */
export function* pairRecords(sides: Sides, options: DiffOptions): Work<void> {
  const pairing = new Pairing(sides);
  pairing.byName();
  yield 0.1;
  pairing.unchangedCode();
  const steps = pairing.steps(options);
  for (let done = 0; pairing.hasSingles() && !steps.next().done; done++) yield 1 - 0.9 ** (done + 2);
}

class Pairing {
  private readonly hashes: readonly Hashes[];
  private readonly align: ReturnType<typeof fieldAligner>;
  /** For each side, the numbered records without a counterpart, as of the last `hasSingles`. */
  private single: Int32Array[];
  /** The old records of the pairs whose mentions have not been looked at. */
  private readonly fresh = new IntList();
  /** Old and new records, in turn, that a pair mentions in the same place, and that were not alike enough so far. */
  private candidates = new IntList();

  constructor(private readonly sides: Sides) {
    this.hashes = sides.map((side, index) => new Hashes(side, index === 0));
    this.align = fieldAligner(sides);
    this.single = sides.map(({ snapshot, partners }) =>
      kept(
        partners.map((_, record) => record),
        (record) => familyAt(snapshot, record).identity !== "name",
      ),
    );
  }

  hasSingles(): boolean {
    this.single = this.sides.map(({ partners }, side) => kept(this.single[side], (record) => partners[record] < 0));
    return this.single.every((records) => records.length > 0);
  }

  /** `single` is brought up to date at each `yield`. */
  *steps({ ignoredFields }: DiffOptions): Generator<void> {
    const { hashes, sides } = this;
    const own: Key = (side, record) => hashes[side].own[record];
    const content: Key = (side, record) => hashes[side].content[record];
    const inContext: Key = (side, record) => mix(content(side, record), hashes[side].users[record]);
    const stem: Key = (side, record) => sides[side].stemIds[sides[side].snapshot.familyOf[record]];
    const numberOf: Key = (side, record) => {
      const name = sides[side].snapshot.names[record];
      return typeof name === "number" ? name : 0;
    };
    const isTop: Test = (side, record) => hashes[side].users[record] === 0;
    const isCode: Test = (side, record) => familyAt(sides[side].snapshot, record).identity === "place";
    for (const isExact of [true, false]) {
      const outlines = outlinesOf(sides, isExact, ignoredFields);
      yield hashes.forEach((each, side) => each.hashOwn(this.single[side], outlines[side]));
      yield this.ifAlone(own);
      // Each new pair may tell others apart.
      for (let round = 0, count = Infinity; round < MOST_ROUNDS && this.single[0].length < count; round++) {
        count = this.single[0].length;
        yield hashes.forEach((each, side) => each.hashContent(this.single[side]));
        this.ifAlone(content);
        // Where twins could go either way, an unchanged number is the likelier one.
        this.descend((side, record) => mix(content(side, record), numberOf(side, record)));
        yield this.descend(content);
      }
      // Twins. Those that nothing single mentions go first, since they settle which is which among the rest.
      hashes.forEach((each, side) => each.hashUsers(this.single[side]));
      for (const accepts of [isTop, ANY]) {
        this.inPlace(content, accepts);
        yield this.descend(content);
        yield this.inOrder(inContext, accepts);
      }
      yield this.inOrder(content, ANY);
      // Those that mention a record which changed.
      this.descend(own);
      this.inPlace(own, ANY);
      yield this.descend(own);
    }
    this.inPlace(stem, isCode);
    yield this.descend(stem);
    yield* this.differingInOneField();
    this.descend(stem);
  }

  byName(): void {
    const [before, after] = this.sides.map(({ snapshot }) => snapshot);
    const olds = memoize((_kind: string) => new Map<string | number, number>());
    before.names.forEach((name, record) => {
      const { identity, kind } = familyAt(before, record);
      if (identity === "name") olds(kind).set(name, record);
    });
    after.names.forEach((name, record) => {
      const { identity, kind } = familyAt(after, record);
      const old = identity === "name" ? olds(kind).get(name) : undefined;
      if (old !== undefined) this.link(old, record);
    });
  }

  /** Where the code reads the same line by line, a difference is in what is attached to it, not in its order. */
  unchangedCode(): void {
    const [olds, currents] = this.sides.map((side, index) =>
      membersBySequence(
        side,
        kept(this.single[index], (record) => familyAt(side.snapshot, record).identity === "place"),
      ),
    );
    const codeOf: Key = (side, record) => this.sides[side].textIds[cellAt(this.sides[side].snapshot, record, 0)];
    olds.forEach((lines, sequence) => {
      const others = currents[sequence];
      if (lines.length !== others?.length || lines.some((old, at) => codeOf(0, old) !== codeOf(1, others[at]))) return;
      lines.forEach((old, at) => this.pair(old, others[at]));
    });
  }

  private ifAlone(key: Key): void {
    forEachAlone(this.single, key, (old, current) => this.pairAlike(old, current));
  }

  /** Pairs the records that a pair mentions in the same place, and then those that they mention. */
  private descend(key: Key): void {
    const { candidates } = this;
    this.candidates = new IntList();
    for (let at = 0; at < candidates.length; at += 2) this.offer(candidates.data[at], candidates.data[at + 1], key);
    this.followFresh(key);
  }

  private offer(old: number, current: number, key: Key): void {
    if (this.sides[0].partners[old] >= 0 || this.sides[1].partners[current] >= 0) return;
    if (key(0, old) === key(1, current)) return this.pair(old, current);
    this.candidates.push(old);
    this.candidates.push(current);
  }

  private followFresh(key: Key): void {
    const { fresh } = this;
    const [{ snapshot: before, partners }, { snapshot: after }] = this.sides;
    for (let next = 0; next < fresh.length; next++) {
      const old = fresh.data[next];
      for (const slots of this.align(old, partners[old])) {
        if (slots.old < 0 || slots.current < 0) continue;
        const oldValue = cellAt(before, old, slots.old);
        const oldFirst = before.firstMention[oldValue];
        const count = before.firstMention[oldValue + 1] - oldFirst;
        if (count === 0) continue;
        const value = cellAt(after, partners[old], slots.current);
        const first = after.firstMention[value];
        if (after.firstMention[value + 1] - first !== count) continue;
        for (let at = 0; at < count; at++) this.offer(before.mentions[oldFirst + at], after.mentions[first + at], key);
      }
    }
    fresh.length = 0;
  }

  /** Pairs the members of a sequence so that as many as possible keep their order. */
  private inPlace(key: Key, accepts: Test): void {
    const { sides, hashes } = this;
    const [olds, currents] = sides.map((side, index) => {
      const { sequenceOf } = side.snapshot;
      const isOpen = new Uint8Array(side.sequenceIds.length);
      for (const record of this.single[index]) isOpen[sequenceOf[record]] = 1;
      const members: number[] = [];
      if (isOpen.includes(1, 1)) sequenceOf.forEach((sequence, record) => isOpen[sequence] && members.push(record));
      return membersBySequence(side, members);
    });
    const keysOf = (side: number, records: number[]): number[] =>
      records.map((record) => (sides[side].partners[record] < 0 ? key(side, record) : hashes[side].pairId(record)));
    olds.forEach((members, sequence) => {
      const others = currents[sequence] ?? [];
      forEachCommon(keysOf(0, members), keysOf(1, others), (old, current) => {
        if (accepts(0, members[old]) && accepts(1, others[current])) this.pair(members[old], others[current]);
      });
    });
  }

  /** Pairs the first with the first, and settles what each pair mentions before the next is made. */
  private inOrder(key: Key, accepts: Test): void {
    const [{ partners }] = this.sides;
    const waiting = new Map<number, number[]>();
    for (const record of this.single[1].toReversed()) if (accepts(1, record)) append(waiting, key(1, record), record);
    const content: Key = (side, record) => this.hashes[side].content[record];
    for (const old of this.single[0]) {
      const twins = accepts(0, old) ? (waiting.get(key(0, old)) ?? []) : [];
      while (partners[old] < 0 && twins.length > 0) this.pairAlike(old, twins.pop() as number);
      this.followFresh(content);
    }
  }

  /** The field whose absence pairs the most records goes first: one edit tends to change one field in many records. */
  private *differingInOneField(): Generator<void> {
    const { sides, hashes } = this;
    const groups = new Map<number, number[][]>();
    this.single.forEach((records, side) => {
      for (const record of records) {
        if (familyAt(sides[side].snapshot, record).identity === "place") continue;
        const { seed } = hashes[side].outlineOf(record);
        if (!groups.has(seed)) groups.set(seed, [[], []]);
        groups.get(seed)?.[side].push(record);
      }
    });
    for (const group of groups.values()) {
      if (group.some((records) => records.length === 0)) continue;
      const fieldHashes = group.map((records, side) => {
        const hashOf = (other: number): number => (sides[side].partners[other] < 0 ? 0 : hashes[side].pairId(other));
        return (at: number, field: number): number => hashes[side].fieldHash(records[at], field, hashOf);
      });
      const saltsOf = (side: number, record: number): readonly number[] => hashes[side].outlineOf(record).salts;
      const sums = group.map((records, side) =>
        records.map((record, at) =>
          saltsOf(side, record).reduce((sum, _, field) => sum + fieldHashes[side](at, field), 0),
        ),
      );
      // No field at all is left out for -1: those that differ only in mentioning records which are still single.
      const found = [-1, ...saltsOf(0, group[0][0])].map((salt) => {
        const pairs: [number, number][] = [];
        const without = (side: number, record: number, at: number): number =>
          (sums[side][at] - (salt < 0 ? 0 : fieldHashes[side](at, saltsOf(side, record).indexOf(salt)))) | 0;
        forEachAlone(group, without, (old, current) => pairs.push([old, current]));
        return pairs;
      });
      const [same, ...differing] = found;
      for (const pair of [same, ...differing.sort((left, right) => right.length - left.length)].flat())
        this.pair(...pair);
      if (group[0].length > 1_000) yield;
    }
  }

  /** Among a million hashes some collide, so where nothing else speaks for a pair, more has to agree. */
  private pairAlike(old: number, current: number): void {
    const [before, after] = this.hashes;
    if (before.own[old] === after.own[current] && before.heights[old] === after.heights[current])
      this.pair(old, current);
  }

  /** Unless one has a counterpart, or they cannot be each other's. */
  private pair(old: number, current: number): void {
    const [before, after] = this.sides;
    if (before.partners[old] >= 0 || after.partners[current] >= 0) return;
    if (before.stemIds[before.snapshot.familyOf[old]] !== after.stemIds[after.snapshot.familyOf[current]]) return;
    if (before.sequenceIds[before.snapshot.sequenceOf[old]] !== after.sequenceIds[after.snapshot.sequenceOf[current]])
      return;
    if (familyAt(before.snapshot, old).identity !== "name") this.link(old, current);
  }

  private link(old: number, current: number): void {
    this.sides[0].partners[old] = current;
    this.sides[1].partners[current] = old;
    this.fresh.push(old);
  }
}

/** As `filter`, which is slow on typed arrays. */
function kept(records: Int32Array, test: (record: number) => boolean): Int32Array {
  const found = new Int32Array(records.length);
  let count = 0;
  for (let at = 0; at < records.length; at++) if (test(records[at])) found[count++] = records[at];
  return found.subarray(0, count);
}
