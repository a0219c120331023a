import type { LimitName, Limits } from "../../context/limits.ts";
import type { Value } from "./value.ts";

/** What a guard needs of a load. */
export interface GuardedLoad {
  readonly limits: Limits;
  exceedHere(limit: LimitName): never;
  countItemsHere(count: number): void;
  checkpointHere(): void;
}

const WORDS_IN_VALUE = 16;
const WORDS_BETWEEN_CHECKPOINTS = 1 << 20;

/** A value with more operands than this takes long enough to go through that the work is counted. */
export const WIDE = 64;

/** Holds a load to its limits as values are made, whichever operator or statement makes them. */
export class PoolGuard {
  deepest = 0;
  private words = 0;

  constructor(private readonly load: GuardedLoad) {}

  /** Before a value is looked for. */
  comparing(operands: readonly Value[]): void {
    if (operands.length > WIDE) this.load.countItemsHere(operands.length);
  }

  made(value: Value, extraWords: number): void {
    const { load } = this;
    if (value.depth > this.deepest && (this.deepest = value.depth) > load.limits.valueDepth)
      load.exceedHere("valueDepth");
    if (value.id > load.limits.values) load.exceedHere("values");
    if ((this.words += WORDS_IN_VALUE + extraWords) < WORDS_BETWEEN_CHECKPOINTS) return;
    this.words = 0;
    load.checkpointHere();
  }
}
