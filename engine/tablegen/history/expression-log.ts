import { IntList } from "../../context/int-list.ts";
import type { Position, Span } from "../../context/sources.ts";
import type { Value } from "../values/value.ts";
import type { Moment } from "./clock.ts";

/** A value where it is written. A uniqued value has no place of its own, so writes and arguments keep one of these. */
export interface Expression extends Span {
  /** As the parser left it, with constants folded and `defvar`s inlined. */
  readonly value: Value;
  /** Its entries in the log, as a half-open range. */
  readonly firstEntry: number;
  readonly endEntry: number;
}

export const enum EntryKind {
  /** A variable, or a value around other entries. */
  Plain,
  /** A `defvar` or `defset` whose value took the place of its name. */
  Inlined,
  /** An operator or `Class<args>` that the parser tried to fold, outside any record or inside one. */
  Folded,
  FoldedInRecord,
  /** `value{3...0}`. */
  Sliced,
  /** The text of an argument of the `Class<args>` around it. These follow its other parts, by parameter. */
  Argument,
}

export interface LogEntry extends Span {
  readonly kind: EntryKind;
  /** The entries from this index up to the entry's own are its parts. */
  readonly firstPart: number;
  /** The id of the unfolded value or, for an inlined name, the variable's number. */
  readonly written: number;
  readonly result: number;
  readonly moment: Moment;
}

const WORDS = 7;

/** What the parser did to each expression, parts before wholes. Literals that nothing can rewrite are left out. */
export class ExpressionLog {
  private words = new IntList(WORDS * 1024);

  get length(): number {
    return this.words.length / WORDS;
  }

  add(
    kind: EntryKind,
    firstPart: number,
    start: Position,
    end: Position,
    written: number,
    result: number,
    moment: Moment,
  ): void {
    const at = this.words.extend(WORDS);
    const words = this.words.data;
    words[at] = kind;
    words[at + 1] = firstPart;
    words[at + 2] = start;
    words[at + 3] = end;
    words[at + 4] = written;
    words[at + 5] = result;
    words[at + 6] = moment;
  }

  /** Forgets the entries from this index on. */
  truncate(length: number): void {
    this.words.length = length * WORDS;
  }

  /** For entries whose text has moved. */
  move(first: number, count: number, distance: number): void {
    const words = this.words.data;
    for (let at = first * WORDS; at < (first + count) * WORDS; at += WORDS) {
      words[at + 2] += distance;
      words[at + 3] += distance;
    }
  }

  /** For entries that have themselves moved in the log. */
  renumber(first: number, count: number, shift: number): void {
    for (let index = first; index < first + count; index++) this.words.data[index * WORDS + 1] += shift;
  }

  /** Leaves entries that have no place. */
  erase(first: number, count: number): void {
    this.words.data.fill(0, first * WORDS, (first + count) * WORDS);
  }

  compact(copy: (words: IntList, width: number) => IntList): void {
    this.words = copy(this.words, WORDS);
  }

  entry(index: number): LogEntry {
    const word = (offset: number): number => this.words.data[index * WORDS + offset];
    return {
      kind: word(0),
      firstPart: word(1),
      start: word(2),
      end: word(3),
      written: word(4),
      result: word(5),
      moment: word(6),
    };
  }

  /** The indexes of the entries whose text holds the position, innermost first. */
  around(position: Position): number[] {
    const words = this.words.data;
    const indexes: number[] = [];
    for (let at = 0; at < this.words.length; at += WORDS)
      if (words[at + 2] <= position && position < words[at + 3]) indexes.push(at / WORDS);
    return indexes;
  }

  /** The indexes of the outermost entries in a range, in order. */
  outermost(first: number, end: number): number[] {
    const indexes: number[] = [];
    for (let index = end - 1; index >= first; index = this.words.data[index * WORDS + 1] - 1) indexes.push(index);
    return indexes.reverse();
  }
}
