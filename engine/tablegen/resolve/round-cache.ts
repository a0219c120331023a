import type { Form } from "../operators/operator.ts";
import type { Value } from "../values/value.ts";

const ENTRIES = 1 << 13;
const enum Word {
  Epoch,
  Form,
  Body,
  First,
  Last,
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

  /** The id of the result, or -1. */
  find(form: Form, body: Value, first: Value, last: Value): number {
    const { words } = this;
    const at = placeOf(body, first, last);
    const isMatch =
      words[at + Word.Epoch] === this.epoch &&
      words[at + Word.Form] === form.id &&
      words[at + Word.Body] === body.id &&
      words[at + Word.First] === first.id &&
      words[at + Word.Last] === last.id;
    return isMatch ? words[at + Word.Result] : -1;
  }

  add(form: Form, body: Value, first: Value, last: Value, result: Value): void {
    const { words } = this;
    const at = placeOf(body, first, last);
    words[at + Word.Epoch] = this.epoch;
    words[at + Word.Form] = form.id;
    words[at + Word.Body] = body.id;
    words[at + Word.First] = first.id;
    words[at + Word.Last] = last.id;
    words[at + Word.Result] = result.id;
  }
}

function placeOf(body: Value, first: Value, last: Value): number {
  const hash = Math.imul(Math.imul(Math.imul(body.id, 0x297a2d39) + first.id, 0x2c1b3c6d) + last.id, 0x297a2d39);
  return ((hash >>> 16) & (ENTRIES - 1)) * Word.Count;
}
