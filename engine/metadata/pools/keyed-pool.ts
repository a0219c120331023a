import { toDisplay, type ByteString } from "../../context/bytes.ts";
import type { Pool } from "../../context/pool.ts";

export interface Entry {
  readonly id: number;
  readonly text: ByteString;
}

/** One part's share of a key's hash. Shares are combined by exclusive or, so one can be swapped for another. */
export function mix(value: number, index: number): number {
  const spread = Math.imul(value + Math.imul(index, 0x2c1b3c6d), 0x297a2d39);
  const mixed = Math.imul(spread ^ (spread >>> 15), 0x1b873593);
  return (mixed ^ (mixed >>> 14)) & 0x3fffffff;
}

/** Uniques entries by a key of integers. */
export class KeyedPool<E extends Entry> implements Pool {
  readonly entries: E[] = [];
  requests = 0;
  private readonly keys: (readonly number[])[] = [];
  private readonly lastWithHash = new Map<number, number>();
  private readonly previousWithHash: number[] = [];

  constructor(readonly name: string) {}

  get size(): number {
    return this.entries.length;
  }

  intern(key: readonly number[], make: (id: number) => E): E {
    this.requests++;
    let hash = 0;
    for (let index = 0; index < key.length; index++) hash ^= mix(key[index], index);
    const last = this.lastWithHash.get(hash) ?? -1;
    for (let id = last; id >= 0; id = this.previousWithHash[id]) {
      const other = this.keys[id];
      if (other.length === key.length && other.every((part, index) => part === key[index])) return this.entries[id];
    }
    const entry = make(this.entries.length);
    this.entries.push(entry);
    this.keys.push(key);
    this.previousWithHash.push(last);
    this.lastWithHash.set(hash, entry.id);
    return entry;
  }

  describe(start: number, end: number): string[] {
    return this.entries.slice(start, end).map((entry) => toDisplay(entry.text));
  }
}
