import type { Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { inSteps, stage } from "../query/steps.ts";
import { numberByContent, numberedRecords, type Numbered } from "./numbered.ts";
import { link, numbering, cellAt, type DiffOptions, type Sides } from "./sides.ts";

type Pair = readonly [old: Numbered, current: Numbered];

const MOST_ROUNDS = 8;

/** Finds each record's counterpart: by name if it has one, else by content, from the surest evidence down. */
export function* pairRecords(sides: Sides, options: DiffOptions): Work<void> {
  pairByName(sides);
  let single = numberedRecords(sides, options);
  yield* stage(0, 0.6, numberByContent(single));
  const accept = (pairs: readonly Pair[]): boolean => {
    for (const [old, current] of pairs) link(sides, old.index, current.index);
    single = single.filter(({ side, index }) => side.partners[index] < 0);
    return pairs.length > 0;
  };
  const contentIds = single.map(({ side, index }) => side.contentIds[index]);
  accept(pairsWithEqualKeys(sides, single, contentIds, "in order"));

  // Those that gained or lost a field, or name a record that changed. Each new pair may tell others apart.
  for (let round = 0, isSure = true; ; round++) {
    const keys: string[] = [];
    const addKey = (at: number): number => keys.push(`${single[at].shared.id}:${cellKeys(sides, single[at]).join()}`);
    yield* stage(0.6, 0.8, inSteps(single.length, 2_048, addKey));
    const found = accept(pairsWithEqualKeys(sides, single, keys, isSure ? "if alone" : "in order"));
    if (!isSure) break;
    isSure = found && round < MOST_ROUNDS;
  }

  const families = new Map<number, Numbered[]>();
  for (const record of single) append(families, record.shared.id, record);
  for (const family of families.values()) yield* stage(0.8, 1, pairDifferingInOneField(sides, family));
}

function pairByName(sides: Sides): void {
  const byName = { def: new Map<string, number>(), class: new Map<string, number>() };
  sides[0].snapshot.records.forEach(({ kind, name, isNumbered }, index) => {
    if (!isNumbered) byName[kind].set(name, index);
  });
  sides[1].snapshot.records.forEach(({ kind, name, isNumbered }, index) => {
    const old = isNumbered ? undefined : byName[kind].get(name);
    if (old !== undefined) link(sides, old, index);
  });
}

/** The field whose absence pairs the most records goes first: one edit tends to change one field in many records. */
function* pairDifferingInOneField(sides: Sides, family: readonly Numbered[]): Work<void> {
  if (family.every((record) => record.side === family[0].side)) return;
  const cellId = numbering();
  const hashes: number[][] = [];
  yield* inSteps(family.length, 1_024, (at) => {
    hashes.push(cellKeys(sides, family[at]).map((key, field) => scatter(cellId(`${field} ${key}`))));
  });
  const sums = hashes.map((row) => row.reduce((sum, hash) => sum + hash, 0));
  const candidates: Pair[][] = [];
  yield* inSteps(hashes[0].length, 1, (field) => {
    if (hashes.every((row) => row[field] === hashes[0][field])) return;
    const keys = hashes.map((row, at) => sums[at] - row[field]);
    candidates.push(pairsWithEqualKeys(sides, family, keys, "if alone"));
  });
  for (const [old, current] of candidates.sort((left, right) => right.length - left.length).flat()) {
    if (sides[0].partners[old.index] < 0 && sides[1].partners[current.index] < 0) link(sides, old.index, current.index);
  }
}

function pairsWithEqualKeys(
  [before]: Sides,
  records: readonly Numbered[],
  keys: readonly (string | number)[],
  mode: "in order" | "if alone",
): Pair[] {
  const olds = new Map<string | number, Numbered[]>();
  const currents = new Map<string | number, Numbered[]>();
  records.forEach((record, at) => append(record.side === before ? olds : currents, keys[at], record));
  return [...olds].flatMap(([key, group]) => {
    const others = currents.get(key) ?? [];
    if (mode === "if alone" && (group.length > 1 || others.length > 1)) return [];
    return group.slice(0, others.length).map((old, at): Pair => [old, others[at]]);
  });
}

/** Each shared field's text, with the records that it names as far as they are paired. */
function cellKeys([before]: Sides, { side, index, shared }: Numbered): string[] {
  const pairId = (record: number): number | string => {
    const partner = side.partners[record];
    return partner < 0 ? "?" : before.contentIds[side === before ? record : partner];
  };
  return shared.slots.map((slot) => {
    const value = cellAt(side, index, slot);
    return `${side.textIds[value]} ${side.snapshot.mentions.get(value)?.map(pairId).join(" ") ?? ""}`;
  });
}

/** 40 well-mixed bits, so that sums stay exact. A collision only makes a poor pair, whose fields are still compared. */
function scatter(id: number): number {
  const mix = (bits: number): number => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  const low = mix(mix(mix(id + 1)));
  return (mix(low) >>> 24) * 2 ** 32 + (low >>> 0);
}
