import type { SourceFile } from "../../context/sources.ts";
import type { Unit } from "./unit.ts";

/** Short enough to lie inside most statements, and long enough to tell most apart. */
const OPENING = /[^\n;{]{0,60}/y;
const WORD_CHARACTER = /\w/;

/** Finds, among the units of the load before an update, the one whose text stands at a place. Each is found once. */
export class EarlierUnits {
  /** Most files are as they were, so it is nearly always this one. */
  private next = 0;
  private readonly isFound: Uint8Array;
  private byPath: Map<string, Unit[]> | undefined;
  private readonly byOpening = new Map<string, Map<string, Unit[]>>();
  private compared: { old: SourceFile; current: SourceFile; isSame: boolean } | undefined;

  constructor(readonly all: readonly Unit[]) {
    this.isFound = new Uint8Array(all.length);
  }

  take(file: SourceFile, offset: number, surroundings: Unit | undefined): Unit | undefined {
    const expected = this.all.at(this.next);
    const unit = expected && this.standsAt(expected, file, offset) ? expected : this.search(file, offset, surroundings);
    if (unit === undefined) return undefined;
    this.isFound[unit.index] = 1;
    this.next = unit.index + 1;
    return unit;
  }

  hasSameText(old: SourceFile, current: SourceFile): boolean {
    if (this.compared?.old !== old || this.compared.current !== current)
      this.compared = { old, current, isSame: old.path === current.path && old.text === current.text };
    return this.compared.isSame;
  }

  private standsAt(unit: Unit, file: SourceFile, offset: number): boolean {
    if (this.isFound[unit.index] === 1 || unit.file.path !== file.path) return false;
    if (this.hasSameText(unit.file, file)) return unit.start - unit.file.base === offset;
    const { text } = unit;
    if (text === "") return false;
    const endsInsideWord =
      WORD_CHARACTER.test(text.slice(-1)) && WORD_CHARACTER.test(file.text.charAt(offset + text.length));
    return file.text.startsWith(text, offset) && !endsInsideWord;
  }

  private search(file: SourceFile, offset: number, surroundings: Unit | undefined): Unit | undefined {
    const candidates = this.openingsOf(file.path).get(openingAt(file, offset)) ?? [];
    const fits = (unit: Unit): boolean => unit.surroundings === surroundings && this.standsAt(unit, file, offset);
    return candidates.find((unit) => unit.index >= this.next && fits(unit)) ?? candidates.find(fits);
  }

  private openingsOf(path: string): Map<string, Unit[]> {
    let openings = this.byOpening.get(path);
    if (openings === undefined) {
      this.byPath ??= grouped(this.all, (unit) => unit.file.path);
      openings = grouped(this.byPath.get(path) ?? [], (unit) => openingAt(unit.file, unit.start - unit.file.base));
      this.byOpening.set(path, openings);
    }
    return openings;
  }
}

function openingAt({ text }: SourceFile, offset: number): string {
  OPENING.lastIndex = offset;
  return (OPENING.exec(text) as RegExpExecArray)[0];
}

function grouped(units: readonly Unit[], keyOf: (unit: Unit) => string): Map<string, Unit[]> {
  const groups = new Map<string, Unit[]>();
  for (const unit of units) {
    const key = keyOf(unit);
    const group = groups.get(key);
    if (group) group.push(unit);
    else groups.set(key, [unit]);
  }
  return groups;
}
