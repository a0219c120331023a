import { shortened } from "../text.ts";
import { numbering } from "./sides.ts";
import { gapsBetween } from "./subsequence.ts";

/** A value of one line up to this length reads best whole. */
const LONGEST_WHOLE = 240;
const LINES_AROUND = 1;
const PIECES_AROUND = 12;
const PIECES = /\w+|\s+|[^]/gu;
const GAP = "…";

export function needsLineDiff(texts: readonly string[]): boolean {
  return texts.some((text) => text.length > LONGEST_WHOLE || text.includes("\n"));
}

/** What differs, in lines that start with `- `, `+ ` or two blanks. A `…` stands for text that is the same. */
export function lineDiff(before: string, after: string): string[] {
  const [old, current] = [before, after].map((text) => text.split("\n"));
  const lines: string[] = [];
  const addSame = (start: number, end: number): void => {
    const head = start === 0 ? start : Math.min(end, start + LINES_AROUND);
    const tail = Math.max(head, end === old.length ? end : end - LINES_AROUND);
    const shown = (from: number, to: number): string[] =>
      old.slice(from, to).map((line) => `  ${shortened(line, LONGEST_WHOLE)}`);
    lines.push(...shown(start, head), ...(tail > head ? [`  ${GAP}`] : []), ...shown(tail, end));
  };
  let done = 0;
  for (const [left, right] of gapsOf(old, current)) {
    const [removed, added] = [old.slice(left.start, left.end), current.slice(right.start, right.end)];
    if (left.start > done) addSame(done, left.start);
    const isLong = removed.length === added.length && needsLineDiff([...removed, ...added]);
    const own = isLong
      ? removed.flatMap((line, at) => partsThatDiffer(line, added[at]))
      : [...removed.map((line) => `- ${line}`), ...added.map((line) => `+ ${line}`)];
    for (const line of own) lines.push(line);
    done = left.end;
  }
  if (done < old.length) addSame(done, old.length);
  return lines;
}

/** A pair of lines for each place where two long lines differ. */
function partsThatDiffer(before: string, after: string): string[] {
  const sides = [before, after].map((text): string[] => text.match(PIECES) ?? []);
  const places: ReturnType<typeof gapsBetween> = [];
  for (const gap of gapsOf(sides[0], sides[1])) {
    const last = places.at(-1);
    if (!last || gap[0].start - last[0].end > 2 * PIECES_AROUND) places.push(gap);
    else for (const side of [0, 1]) last[side] = { start: last[side].start, end: gap[side].end };
  }
  return places.flatMap((place) =>
    sides.map((pieces, side) => {
      const [start, end] = [Math.max(0, place[side].start - PIECES_AROUND), place[side].end + PIECES_AROUND];
      const text = pieces.slice(start, end).join("");
      return `${side ? "+" : "-"} ${start > 0 ? GAP : ""}${text}${end < pieces.length ? GAP : ""}`;
    }),
  );
}

function gapsOf(left: readonly string[], right: readonly string[]): ReturnType<typeof gapsBetween> {
  const number = numbering();
  return gapsBetween(left.map(number), right.map(number));
}
