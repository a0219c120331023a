import type { ByteString } from "../../context/bytes.ts";

/** In a pattern, stands for text that only evaluation could tell. */
export const ANY = "\0";

const LONGEST_KEY = 24;

export function fitsPattern(name: ByteString, pattern: ByteString): boolean {
  const [first, ...pieces] = pattern.split(ANY);
  const last = pieces.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first) || !name.endsWith(last)) return false;
  let from = first.length;
  for (const piece of pieces) {
    const at = name.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return from <= name.length - last.length;
}

/** A map from names and patterns of names. One error can leave thousands, so a lookup does not try them all. */
export class NamePatterns<Entry> {
  private readonly added = new Set<ByteString>();
  private readonly exact = new Map<ByteString, Entry>();
  /** By the end of one of their pieces: the one that the fewest others go by. */
  private readonly patterns = new Map<ByteString, Map<ByteString, Entry>>();
  private readonly keyLengths = new Set<number>();

  /** The first entry for a pattern stays. */
  add(pattern: ByteString, entry: Entry): void {
    if (this.added.has(pattern)) return;
    this.added.add(pattern);
    (pattern.includes(ANY) ? this.patternsLike(pattern) : this.exact).set(pattern, entry);
  }

  findExact(name: ByteString): Entry | undefined {
    return this.exact.get(name);
  }

  /** The entry of the name itself, or else of a pattern that has a long piece of it. */
  find(name: ByteString): Entry | undefined {
    if (this.exact.has(name) || this.patterns.size === 0) return this.exact.get(name);
    for (let length = Math.min(name.length, LONGEST_KEY); length >= 0; length--) {
      if (!this.keyLengths.has(length)) continue;
      for (let at = 0; at + length <= name.length; at++) {
        for (const [pattern, entry] of this.patterns.get(name.slice(at, at + length)) ?? [])
          if (fitsPattern(name, pattern)) return entry;
      }
    }
    return undefined;
  }

  private patternsLike(pattern: ByteString): Map<ByteString, Entry> {
    const keys = pattern.split(ANY).flatMap((piece) => piece.slice(-LONGEST_KEY) || []);
    const crowd = (key: ByteString): number => this.patterns.get(key)?.size ?? 0;
    const [key = ""] = keys.sort((left, right) => crowd(left) - crowd(right) || right.length - left.length);
    const entries = this.patterns.get(key) ?? new Map<ByteString, Entry>();
    this.patterns.set(key, entries);
    this.keyLengths.add(key.length);
    return entries;
  }
}
