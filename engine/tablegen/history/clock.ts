/** Orders what a lookup can see. It advances with each new def and each new parent of a class; a replay turns it back. */
export class Clock {
  now = 0;
  private lastStamp = 0;

  advance(): number {
    return ++this.now;
  }

  /** A number that no other resolver of this context has. */
  newStamp(): number {
    return ++this.lastStamp;
  }
}

/** The tick of a record that was never added. */
export const NEVER = 0x3fffffff;
