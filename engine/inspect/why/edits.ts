import type { ByteString } from "../../context/bytes.ts";
import type { Position, SourceFile, Sources, Span } from "../../context/sources.ts";
import { numbering } from "../compare/sides.ts";
import { gapsBetween } from "../compare/subsequence.ts";
import type { Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { neverRead } from "../source/files.ts";
import { between } from "./between.ts";
import { pairFiles, type FilePair, type Readings } from "./file-pairs.ts";
import type { Provenance, Word } from "./model.ts";

export type SideIndex = 0 | 1;

/** Lines of a file. With none, `line` is the one before which the other side has some. */
export interface Stretch {
  readonly file: SourceFile;
  readonly line: number;
  readonly count: number;
  readonly words: readonly ByteString[];
}

/** A run of changed lines, or two if the same words were taken out in one place and put in at another. */
export interface Edit {
  /** None on the side that lacks the file. */
  readonly stretches: [old: Stretch | undefined, current: Stretch | undefined];
  /** Each run of lines beside what stands in its place: the stretches, or for a move two such pairs. */
  readonly hunks: Edit["stretches"][];
  /** `layout` if only comments, blanks and unread text differ; `switched` if only whether the lines are read. */
  kind: "changed" | "moved" | "layout" | "switched";
  /** The edits that brought this text in or took it away: an `include`, a `#define`. */
  readonly enablers: Edit[];
  /** For each side that has any. */
  readonly firstTouches: Touch[];
}

/** A word that only one side has. */
export interface Touch {
  readonly edit: Edit;
  readonly side: SideIndex;
  readonly file: SourceFile;
  readonly offset: number;
}

/** Where one side lacks words: behind the word at the offset `after`. The first of them is among the other's touches. */
interface Seam {
  readonly after: number;
  readonly other: readonly Touch[];
  readonly index: number;
}

interface Compared {
  readonly pair: FilePair;
  /** Of lines. */
  readonly gaps: readonly Span[][];
  readonly seams: readonly Seam[][];
}

interface Line {
  readonly text: ByteString;
  readonly words: Word[];
}

/** How the texts of two loads differ. */
export class Edits {
  readonly all: Edit[] = [];
  readonly pairs: readonly FilePair[];
  /** In order, under each reading of their file. */
  private readonly touches = new Map<SourceFile, Touch[]>();
  private readonly compared = new Map<SourceFile, Compared>();

  constructor(
    readonly sources: readonly [Sources, Sources],
    readonly provenances: readonly Provenance[],
  ) {
    this.pairs = pairFiles(sources);
  }

  *find(): Work<this> {
    const { pairs } = this;
    for (const [index, pair] of pairs.entries()) {
      if (isUntouched(pair)) continue;
      this.compare(pair);
      yield index / pairs.length;
    }
    this.joinMoves();
    for (const touches of new Set(this.touches.values())) {
      for (const touch of touches)
        if (!touch.edit.firstTouches.some(({ side }) => side === touch.side)) touch.edit.firstTouches.push(touch);
    }
    this.findEnablers();
    return this;
  }

  touchesIn(side: SideIndex, { start, end }: Span): readonly Touch[] {
    const file = this.sources[side].fileAt(start);
    return between(this.touches.get(file) ?? [], ({ offset }) => offset, start - file.base, end - file.base);
  }

  /** The words that only the other side has, in the middle of this span. */
  seamsIn(side: SideIndex, { start, end }: Span): Touch[] {
    const file = this.sources[side].fileAt(start);
    const seams = this.compared.get(file)?.seams[side] ?? [];
    return between(seams, ({ after }) => after, start - file.base, end - file.base - 1).map(
      ({ other, index }) => other[index],
    );
  }

  /** The same place on the other side, for one in an untouched line. */
  counterpartOf(side: SideIndex, position: Position): Position | undefined {
    const file = this.sources[side].fileAt(position);
    const line = file.lineAt(position) - 1;
    const { pair, gaps } = this.compared.get(file) ?? {};
    const other = pair?.[1 - side]?.[0];
    const gap = gaps?.findLast((each) => each[side].start <= line);
    if (!other || (gap && line < gap[side].end)) return undefined;
    return other.lineStart(line + 1 + (gap ? gap[1 - side].end - gap[side].end : 0)) + file.columnAt(position) - 1;
  }

  private compare(pair: FilePair): void {
    const lines = pair.map((readings) => (readings ? this.linesOf(readings) : []));
    const number = numbering();
    const [old, current] = lines.map((side) => side.map(({ text, words }) => number(`${words.length} ${text}`)));
    const touches: Touch[][] = [[], []];
    const compared: Compared = { pair, gaps: gapsBetween(old, current), seams: [[], []] };
    for (const file of pair.flatMap((readings) => readings ?? [])) this.compared.set(file, compared);
    for (const ranges of compared.gaps) {
      const own = ranges.map(({ start, end }, side) => lines[side].slice(start, end));
      const words = own.map((side) => side.flatMap((line) => line.words));
      const stretch = (side: SideIndex): Stretch | undefined =>
        pair[side] && {
          file: pair[side][0],
          line: ranges[side].start + 1,
          count: own[side].length,
          words: words[side].map(({ text }) => text),
        };
      const [oldWords, newWords] = words.map((side) => side.map(({ text }) => number(text)));
      const gaps = gapsBetween(oldWords, newWords);
      const [oldText, newText] = own.map((side) => side.map(({ text }) => `${text}\n`).join(""));
      const kind = gaps.length === 0 ? "layout" : oldText === newText ? "switched" : "changed";
      const hunk: Edit["stretches"] = [stretch(0), stretch(1)];
      const edit: Edit = { stretches: [...hunk], hunks: [hunk], kind, enablers: [], firstTouches: [] };
      this.all.push(edit);
      for (const gap of gaps) {
        for (const side of [0, 1] as const) {
          const { start, end } = gap[1 - side];
          const previous =
            start < end
              ? undefined
              : (words[1 - side][start - 1] ?? wordBefore(lines[1 - side], ranges[1 - side].start));
          if (previous)
            compared.seams[1 - side].push({
              after: previous.offset,
              other: touches[side],
              index: touches[side].length,
            });
          for (const { offset } of words[side].slice(gap[side].start, gap[side].end))
            touches[side].push({ edit, side, file: (pair[side] as Readings)[0], offset });
        }
      }
    }
    pair.forEach((readings, side) => readings?.forEach((file) => this.touches.set(file, touches[side])));
  }

  private linesOf(readings: Readings): Line[] {
    const [file] = readings;
    const count = file.lineCount - Number(file.lineText(file.lineCount) === "");
    const lines = Array.from({ length: count }, (_, index): Line => ({ text: file.lineText(index + 1), words: [] }));
    for (const word of this.provenances[1].wordsOf(file, unreadIn(readings)))
      lines[file.lineAt(file.base + word.offset) - 1]?.words.push(word);
    return lines;
  }

  private joinMoves(): void {
    const wordsIfOnly = ({ kind, stretches }: Edit, side: number): string | undefined =>
      kind === "changed" && !stretches[1 - side]?.words.length ? stretches[side]?.words.join("\n") : undefined;
    const removals = new Map<string | undefined, Edit[]>();
    for (const edit of this.all) append(removals, wordsIfOnly(edit, 0), edit);
    removals.delete(undefined);
    const joined = new Map<Edit, Edit>();
    for (const edit of this.all) {
      const removal = removals.get(wordsIfOnly(edit, 1))?.shift();
      if (!removal) continue;
      edit.stretches[0] = removal.stretches[0];
      edit.hunks.push(...removal.hunks);
      edit.kind = "moved";
      joined.set(removal, edit);
    }
    const kept = this.all.splice(0).filter((edit) => !joined.has(edit));
    for (const edit of kept) this.all.push(edit);
    for (const touches of new Set(this.touches.values()))
      touches.forEach((touch, at) => (touches[at] = { ...touch, edit: joined.get(touch.edit) ?? touch.edit }));
  }

  private findEnablers(): void {
    const switches = this.all.flatMap((edit) => {
      const [old, current] = edit.stretches.map((stretch) => this.provenances[1].switchesIn(stretch?.words ?? []));
      const names = [...old, ...current].filter((name) => old.includes(name) !== current.includes(name));
      return names.map((name) => ({ name, edit }));
    });
    for (const edit of this.all) {
      const { kind, stretches, enablers } = edit;
      stretches.forEach((stretch, side) => {
        if (!stretch) return;
        const { includedAt: start, text, base } = stretch.file;
        if (!stretches[1 - side] && start > 0) {
          const touches = this.touchesIn(side as SideIndex, { start, end: start + 1 });
          enablers.push(...touches.map((touch) => touch.edit));
        } else if (kind === "switched" && side === 0) {
          const before = text.slice(0, stretch.file.lineStart(stretch.line) - base);
          enablers.push(...switches.filter(({ name }) => before.includes(name)).map((each) => each.edit));
        }
      });
    }
  }
}

function wordBefore(lines: readonly Line[], index: number): Word | undefined {
  while (index > 0 && lines[index - 1].words.length === 0) index--;
  return lines[index - 1]?.words.at(-1);
}

/** As offsets. */
function unreadIn(readings: Readings): Span[] {
  const [{ base }] = readings;
  return neverRead(readings).map(({ start, end }) => ({ start: start - base, end: end - base }));
}

function isUntouched([old, current]: FilePair): boolean {
  if (!old || !current || old[0].text !== current[0].text) return false;
  return JSON.stringify(unreadIn(old)) === JSON.stringify(unreadIn(current));
}
