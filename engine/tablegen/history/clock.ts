import { IntList } from "../../context/int-list.ts";

/** A time as a history keeps it. It stands for the same time after an update, though that then has another tick. */
export type Moment = number;

/** Orders what a lookup can see. It ticks with each new def and each new parent of a class; a replay turns it back. */
export class Clock {
  now = 0;
  private lastStamp = 0;
  /** By moment, for the stretches that have ended. */
  private readonly ticks = new IntList();
  /** From tick to moment, in the stretch under way. */
  private offset = 0;

  get moment(): Moment {
    return this.now + this.offset;
  }

  tickOf(moment: Moment): number {
    return moment < this.ticks.length ? this.ticks.data[moment] : moment - this.offset;
  }

  turnTo(moment: Moment): void {
    this.now = this.tickOf(moment);
  }

  advance(): number {
    return ++this.now;
  }

  /** Ends the stretch under way. The moments that follow are new ones, which can be moved together. */
  beginStretch(): Moment {
    const { ticks } = this;
    for (let moment = ticks.length; moment <= this.moment; moment++) ticks.push(moment - this.offset);
    this.offset = ticks.length - this.now;
    return ticks.length;
  }

  /** Lets a stretch that has ended happen again, from now on. */
  repeatStretch(first: Moment, tickCount: number): void {
    const ticks = this.ticks.data;
    if (ticks[first] !== this.now) for (let step = 0; step <= tickCount; step++) ticks[first + step] = this.now + step;
    this.now += tickCount;
    this.offset -= tickCount;
  }

  restart(): void {
    this.offset += this.now;
    this.now = 0;
  }

  /** A number that no other resolver of this context has. */
  newStamp(): number {
    return ++this.lastStamp;
  }
}

/** The tick of a record that was never added. */
export const NEVER = 0x3fffffff;
