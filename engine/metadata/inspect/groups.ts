/** Lists of integers by an integer key, in two arrays. Each list keeps the order in which it was given. */
export class Groups {
  private readonly starts: Int32Array;
  private readonly members: Int32Array;

  /** `each` is run twice: to count, then to fill. */
  constructor(keyCount: number, each: (add: (key: number, member: number) => void) => void) {
    const starts = new Int32Array(keyCount + 2);
    each((key) => starts[key + 2]++);
    for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
    const members = new Int32Array(starts[keyCount + 1]);
    each((key, member) => (members[starts[key + 1]++] = member));
    this.starts = starts;
    this.members = members;
  }

  of(key: number): Int32Array {
    return this.members.subarray(this.starts[key], this.starts[key + 1]);
  }
}
