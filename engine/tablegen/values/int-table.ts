/** Small integers by index, 0 until they are set. It grows as needed, and the collector never visits it. */
export class IntTable {
  private words = new Int32Array(4096);

  get(index: number): number {
    return index < this.words.length ? this.words[index] : 0;
  }

  set(index: number, word: number): void {
    this.reaching(index + 1)[index] = word;
  }

  /** For writing several words at once. It holds until the table next grows. */
  reaching(length: number): Int32Array {
    if (length > this.words.length) {
      const old = this.words;
      this.words = new Int32Array(2 * length);
      this.words.set(old);
    }
    return this.words;
  }
}
