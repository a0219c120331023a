/**
 * Finds ids by hash. It is one typed array, so a miss costs one read of memory and the collector never visits it.
 * The caller compares the candidates: `for (let at = first(hash); at >= 0; at = next(hash, at)) idAt(at)`.
 */
export class HashIndex {
  /** Pairs of a hash and an id plus one. */
  private slots = new Int32Array(2 * 256);
  private shift = 32 - 8;
  private count = 0;

  first(hash: number): number {
    return this.search(hash, this.home(hash));
  }

  next(hash: number, at: number): number {
    return this.search(hash, (at + 2) & (this.slots.length - 1));
  }

  idAt(at: number): number {
    return this.slots[at + 1] - 1;
  }

  add(hash: number, id: number): void {
    if (++this.count * 3 > this.slots.length) this.grow();
    this.place(hash, id + 1);
  }

  /** Names that differ in a last digit, as anonymous ones do, have close hashes, and so share a line of the cache. */
  private home(hash: number): number {
    return ((Math.imul(hash >>> 4, 0x2c1b3c6d) >>> this.shift) << 1) ^ (hash & 14);
  }

  private search(hash: number, from: number): number {
    const { slots } = this;
    for (let at = from; slots[at + 1] !== 0; at = (at + 2) & (slots.length - 1)) if (slots[at] === hash) return at;
    return -1;
  }

  private place(hash: number, entry: number): void {
    const { slots } = this;
    let at = this.home(hash);
    while (slots[at + 1] !== 0) at = (at + 2) & (slots.length - 1);
    slots[at] = hash;
    slots[at + 1] = entry;
  }

  /** The top bits pick the slot, so this writes the new array in order. */
  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.shift--;
    for (let at = 0; at < old.length; at += 2) if (old[at + 1] !== 0) this.place(old[at], old[at + 1]);
  }
}
