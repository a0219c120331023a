import type { Name } from "../values/names.ts";
import type { Value } from "../values/value.ts";

const ENTRIES = 1 << 13;
const enum Word {
  Epoch,
  Body,
  FirstName,
  FirstValue,
  LastName,
  LastValue,
  Result,
  Count = 8,
}

/**
 * The results of recent rounds of `!foreach` and its kin, across records: thousands of defs map the same few bodies
 * over the same few items. A new entry takes the place of any other with its hash, so the cache stays small.
 */
export class RoundCache {
  private readonly words = new Int32Array(ENTRIES * Word.Count);
  private epoch = 1;

  /** For when a class gains a parent, which can change what a fold gives. */
  clear(): void {
    this.epoch++;
  }

  /** The id of the result, or -1. A round binds one name or two. */
  find(names: readonly Name[], values: readonly Value[], body: Value): number {
    const { words } = this;
    const last = names.length - 1;
    const at = placeOf(body, values[0], values[last]);
    const isMatch =
      words[at + Word.Epoch] === this.epoch &&
      words[at + Word.Body] === body.id &&
      words[at + Word.FirstValue] === values[0].id &&
      words[at + Word.LastValue] === values[last].id &&
      words[at + Word.FirstName] === names[0].id &&
      words[at + Word.LastName] === names[last].id;
    return isMatch ? words[at + Word.Result] : -1;
  }

  add(names: readonly Name[], values: readonly Value[], body: Value, result: Value): void {
    const { words } = this;
    const last = names.length - 1;
    const at = placeOf(body, values[0], values[last]);
    words[at + Word.Epoch] = this.epoch;
    words[at + Word.Body] = body.id;
    words[at + Word.FirstValue] = values[0].id;
    words[at + Word.LastValue] = values[last].id;
    words[at + Word.FirstName] = names[0].id;
    words[at + Word.LastName] = names[last].id;
    words[at + Word.Result] = result.id;
  }
}

function placeOf(body: Value, first: Value, last: Value): number {
  const hash = Math.imul(Math.imul(Math.imul(body.id, 0x297a2d39) + first.id, 0x2c1b3c6d) + last.id, 0x297a2d39);
  return ((hash >>> 16) & (ENTRIES - 1)) * Word.Count;
}
