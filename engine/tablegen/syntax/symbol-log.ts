import { IntList } from "../../context/int-list.ts";
import type { Position, Span } from "../../context/sources.ts";
import type { DefValue } from "../values/value.ts";

const SYMBOL_KINDS = [
  "class",
  "multiclass",
  "def",
  "field",
  "argument",
  "defvar",
  "defset",
  "iterator",
  "type",
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

/** An identifier that defines or refers to something. */
export interface SymbolUse {
  readonly position: Position;
  readonly kind: SymbolKind;
  /** Equal to `position` where the identifier is the definition. Defs made by one statement share theirs. */
  readonly definition: Position;
}

const WORDS = 3;

/** What each identifier meant when it was parsed, for go to definition and find references. Not in source order. */
export class SymbolLog {
  private words = new IntList(WORDS * 1024);

  constructor(private readonly positionOfDef: (referenceId: number) => Position) {}

  get length(): number {
    return this.words.length / WORDS;
  }

  add(position: Position, kind: SymbolKind, definition: Position): void {
    const at = this.words.extend(WORDS);
    const words = this.words.data;
    words[at] = position;
    words[at + 1] = SYMBOL_KINDS.indexOf(kind);
    words[at + 2] = definition;
  }

  /** A def can be made again elsewhere while its users stay, so it is kept by its reference, as a negative number. */
  addUseOfDef(position: Position, reference: DefValue): void {
    this.add(position, "def", -reference.id);
  }

  /** Maps the positions within a span, in the first `count` entries. */
  move(count: number, { start, end }: Span, map: (position: Position) => Position): void {
    const words = this.words.data;
    for (let at = 0; at < count * WORDS; at += WORDS) {
      if (words[at] >= start && words[at] < end) words[at] = map(words[at]);
      if (words[at + 2] >= start && words[at + 2] < end) words[at + 2] = map(words[at + 2]);
    }
  }

  /** Leaves entries that have no place. */
  erase(first: number, count: number): void {
    this.words.data.fill(0, first * WORDS, (first + count) * WORDS);
  }

  /** Those of the entries from `first` on that lie outside a span. */
  eraseOutside(first: number, { start, end }: Span): void {
    for (let index = first; index < this.length; index++) {
      const position = this.words.data[index * WORDS];
      if (position < start || position >= end) this.erase(index, 1);
    }
  }

  compact(copy: (words: IntList, width: number) => IntList): void {
    this.words = copy(this.words, WORDS);
  }

  /** Those from `start` to just before `end`, in the order of the log. */
  between(start: Position, end: Position): SymbolUse[] {
    const found: SymbolUse[] = [];
    for (let index = 0; index < this.length; index++) {
      const position = this.words.data[index * WORDS];
      if (position >= start && position < end) found.push(this.at(index));
    }
    return found;
  }

  at(index: number): SymbolUse {
    const at = index * WORDS;
    const words = this.words.data;
    const definition = words[at + 2] < 0 ? this.positionOfDef(-words[at + 2]) : words[at + 2];
    return { position: words[at], kind: SYMBOL_KINDS[words[at + 1]], definition };
  }
}
