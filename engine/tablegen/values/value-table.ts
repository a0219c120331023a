import type { Type } from "./types.ts";
import type { Kind, Value } from "./value.ts";

/** A hash set of composite values, keyed by the ids of their parts. Open addressing keeps it two arrays. */
export class ValueTable {
  /** Pairs of a hash and an index in `entries` plus one. */
  private slots = new Int32Array(2 * 1024);
  private readonly entries: Value[] = [];

  find(hash: number, kind: Kind, tag: number, type: Type, operands: readonly Value[]): Value | undefined {
    const { slots, entries } = this;
    const wrap = slots.length - 2;
    for (let at = (hash << 1) & wrap; slots[at + 1] !== 0; at = (at + 2) & wrap) {
      if (slots[at] !== hash) continue;
      const entry = entries[slots[at + 1] - 1];
      if (entry.kind === kind && entry.tag === tag && entry.type === type && sameItems(entry.operands, operands)) {
        return entry;
      }
    }
    return undefined;
  }

  add(hash: number, value: Value): void {
    if (this.entries.push(value) * 3 > this.slots.length) this.grow();
    place(this.slots, hash, this.entries.length);
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += 2) if (old[at + 1] !== 0) place(this.slots, old[at], old[at + 1]);
  }
}

export function hashOf(kind: Kind, tag: number, type: Type, operands: readonly Value[]): number {
  let hash = Math.imul((tag << 4) | kind, 0x2c1b3c6d) ^ type.id;
  for (let index = 0; index < operands.length; index++) {
    hash = Math.imul(hash ^ (hash >>> 15), 0x297a2d39) ^ operands[index].id;
  }
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  // 30 bits, so that passing it around allocates nothing.
  return (hash ^ (hash >>> 14)) & 0x3fffffff;
}

function place(slots: Int32Array, hash: number, entry: number): void {
  const wrap = slots.length - 2;
  let at = (hash << 1) & wrap;
  while (slots[at + 1] !== 0) at = (at + 2) & wrap;
  slots[at] = hash;
  slots[at + 1] = entry;
}

function sameItems(left: readonly Value[], right: readonly Value[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}
