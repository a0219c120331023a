export const SEED = Number(process.env.TDSCOPE_SEED ?? 22);

/** `count` seeds from `TDSCOPE_SEED` on. `TDSCOPE_ROUNDS` multiplies the count, for a longer search. */
export function seeds(count: number) {
  return Array.from({ length: Math.ceil(count * Number(process.env.TDSCOPE_ROUNDS ?? 1)) }, (_, index) => SEED + index);
}

/** The same choices for the same seed, on every machine. */
export class Random {
  constructor(private state: number) {}

  below(count: number) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % count;
  }

  /** Both ends included. */
  between(low: number, high: number) {
    return low + this.below(high - low + 1);
  }

  chance(percent: number) {
    return this.below(100) < percent;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** Calls one of the functions. */
  oneOf<T>(...choices: (() => T)[]): T {
    return this.pick(choices)();
  }

  several<T>(low: number, high: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }
}
