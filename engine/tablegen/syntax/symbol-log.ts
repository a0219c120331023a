import { IntList } from "../../context/int-list.ts";
import type { Position } from "../../context/sources.ts";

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
  private readonly words = new IntList(WORDS * 1024);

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
    return { position: words[at], kind: SYMBOL_KINDS[words[at + 1]], definition: words[at + 2] };
  }
}
