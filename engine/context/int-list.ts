/** A growing list of 32-bit integers, which the garbage collector never has to visit. */
export class IntList {
  data: Int32Array;
  length = 0;

  constructor(capacity = 256) {
    this.data = new Int32Array(capacity);
  }

  push(value: number): void {
    if (this.length === this.data.length) this.data = doubled(this.data);
    this.data[this.length++] = value;
  }

  /** Adds `count` entries, which are 0 if the list was never longer, and returns the index of the first. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    while (this.length > this.data.length) this.data = doubled(this.data);
    return start;
  }

  /** For a list of rows of four, whose capacity is whole rows. */
  pushRow(first: number, second: number, third: number, fourth: number): void {
    const start = this.length;
    this.length = start + 4;
    if (start === this.data.length) this.data = doubled(this.data);
    const data = this.data;
    data[start] = first;
    data[start + 1] = second;
    data[start + 2] = third;
    data[start + 3] = fourth;
  }
}

export function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(array.length * 2);
  larger.set(array);
  return larger;
}
