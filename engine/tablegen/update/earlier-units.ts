import type { SourceFile } from "../../context/sources.ts";
import type { UnitList } from "./unit-list.ts";
import type { Unit } from "./unit.ts";

/** Short enough to lie inside most statements, and long enough to tell most apart. */
const OPENING = /[^\n;{]{0,60}/y;
const WORD_CHARACTER = /\w/;

export const NOT_FOUND = -1;

/** Finds, among the units of the load before an update, the one whose text stands at a place. Each is found once. */
export class EarlierUnits {
  /** Most files are as they were, so it is nearly always this one. */
  private next = 0;
  private readonly isFound: Uint8Array;
  /** By path, and then by how their text begins. */
  private readonly openings = new Map<string, Map<string, number[]>>();
  private byPath: Map<string, number[]> | undefined;
  private compared: { old: SourceFile; current: SourceFile; isSame: boolean } | undefined;

  constructor(readonly list: UnitList) {
    this.isFound = new Uint8Array(list.length);
  }

  /** Gives its index. */
  take(file: SourceFile, offset: number, surroundings: Unit | undefined): number {
    const isExpected = this.next < this.list.length && this.standsAt(this.next, file, offset);
    const index = isExpected ? this.next : this.search(file, offset, surroundings);
    if (index !== NOT_FOUND) this.claim(index);
    return index;
  }

  /** The unit after this one, if only comments lie between them. */
  follower(index: number): Unit | undefined {
    const unit = this.list.all.at(index + 1);
    return unit?.followsDirectly && this.isFound[index + 1] === 0 ? unit : undefined;
  }

  claim(index: number): void {
    this.isFound[index] = 1;
    this.next = index + 1;
  }

  isInUnchangedFile(index: number, current: SourceFile): boolean {
    const old = this.list.files[index];
    if (this.compared?.old !== old || this.compared.current !== current)
      this.compared = { old, current, isSame: old.path === current.path && old.text === current.text };
    return this.compared.isSame;
  }

  private standsAt(index: number, file: SourceFile, offset: number): boolean {
    const { all, files } = this.list;
    if (this.isFound[index] === 1) return false;
    const oldOffset = this.list.offsetOf(index);
    if (this.isInUnchangedFile(index, file)) return oldOffset === offset;
    const { length } = all[index];
    if (files[index].path !== file.path || length === 0) return false;
    const text = files[index].text.slice(oldOffset, oldOffset + length);
    const endsInsideWord =
      WORD_CHARACTER.test(text[length - 1]) && WORD_CHARACTER.test(file.text.charAt(offset + length));
    return file.text.slice(offset, offset + length) === text && !endsInsideWord;
  }

  private search(file: SourceFile, offset: number, surroundings: Unit | undefined): number {
    const candidates = this.openingsOf(file.path).get(openingAt(file, offset)) ?? [];
    const fits = (index: number): boolean =>
      this.list.all[index].surroundings === surroundings && this.standsAt(index, file, offset);
    return candidates.find((index) => index >= this.next && fits(index)) ?? candidates.find(fits) ?? NOT_FOUND;
  }

  private openingsOf(path: string): Map<string, number[]> {
    const { list } = this;
    let openings = this.openings.get(path);
    if (openings === undefined) {
      this.byPath ??= grouped(list.files.keys(), (index) => list.files[index].path);
      openings = grouped(this.byPath.get(path) ?? [], (index) => openingAt(list.files[index], list.offsetOf(index)));
      this.openings.set(path, openings);
    }
    return openings;
  }
}

function openingAt({ text }: SourceFile, offset: number): string {
  OPENING.lastIndex = offset;
  return (OPENING.exec(text) as RegExpExecArray)[0];
}

function grouped(indexes: Iterable<number>, keyOf: (index: number) => string): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const index of indexes) {
    const key = keyOf(index);
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  }
  return groups;
}
