// A summary to paste into a review. All that comes from the user's files stands in code spans or blocks.
import { changeWriter, countsLine, type ChangeOutline, type WriteLine } from "../compare/change-text.ts";
import type { Change, Diff } from "../compare/diff.ts";
import { fenced, ticksAround } from "../report/markdown.ts";
import { escapeControls, shortened } from "../text.ts";
import { effectOf, sectionsOf } from "./groups.ts";
import { reviewOf, type Review, type ReviewGroup, type ReviewStyle } from "./review.ts";
import type { Why } from "./why.ts";

const MOST_GROUPS = 12;
const MOST_IDLE = 12;
const LINES_OF_A_HUNK = 4;
const LINES_OF_RECORDS = 12;
const NAMES_AFTER_THOSE = 8;
const LINE_LENGTH = 160;

export const MARKDOWN_STYLE: ReviewStyle = { linesOfAHunk: LINES_OF_A_HUNK, quote: code };

/** Its length has a bound, whatever the diff's. Without causes, all changes are one group. */
export function writeMarkdown(diff: Diff, write: WriteLine, why?: Why): void {
  const isSame = diff.changes.length + diff.leftOut === 0;
  write(`**${isSame ? "No record changed." : `Records: ${countsLine(diff)}.`}**`);
  const linesOf = (changes: readonly Change[], most: number): string[] =>
    recordLines(changeWriter(diff), changes, most);
  if (why) writeGroups(reviewOf(diff, why, MARKDOWN_STYLE), linesOf, write);
  else if (!isSame) ["", ...block("", linesOf(diff.changes, 4 * LINES_OF_RECORDS))].forEach((line) => write(line));
}

export function writeMarkdownReview<Listed extends ChangeOutline>(
  review: Review<Listed>,
  linesOf: (change: Listed) => readonly string[],
  write: WriteLine,
): void {
  writeGroups(review, (changes, most) => recordLines(linesOf, changes, most), write);
}

function writeGroups<Listed extends ChangeOutline>(
  { groups, others, leftOut, scope }: Review<Listed>,
  linesOf: (changes: readonly Listed[], most: number) => string[],
  write: WriteLine,
): void {
  const paragraph = (...lines: readonly string[]): void => ["", ...lines].forEach((line) => write(line));
  // What has no cause must not be among what is cut.
  const weight = ({ places, changes }: ReviewGroup<Listed>): number => (places.length > 0 ? changes.length : Infinity);
  const largest = new Set(groups.toSorted((left, right) => weight(right) - weight(left)).slice(0, MOST_GROUPS));
  for (const group of groups.filter((each) => largest.has(each))) {
    const { title, places, hunk } = group;
    paragraph(`#### ${places.length > 0 ? code(title) : `${title}:`} ${effectOf(group, code)}`);
    if (places.length > 0) paragraph(...block("diff", hunk));
    const notes = group.notes.slice(0, LINES_OF_A_HUNK).map((note) => `- ${note}`);
    if (notes.length > 0) paragraph(...notes);
    paragraph(...block("", linesOf(group.changes, LINES_OF_RECORDS)));
  }
  const rest = groups.filter((each) => !largest.has(each)).map(({ title }) => code(title));
  if (rest.length > 0) paragraph(`Other edits that change records: ${listed(rest, MOST_IDLE)}.`);
  for (const { title, edits } of sectionsOf(others, leftOut, scope)) {
    const titles = edits.map((edit) => code(edit.title));
    paragraph(`${title}: ${listed(titles, MOST_IDLE)}.`);
  }
}

function recordLines<Listed extends ChangeOutline>(
  linesOf: (change: Listed) => readonly string[],
  changes: readonly Listed[],
  most: number,
): string[] {
  const lines: string[] = [];
  let count = 0;
  while (count < changes.length && lines.length < most / 2) {
    const own = linesOf(changes[count++]);
    const room = most - lines.length;
    lines.push(...own.slice(0, room), ...(own.length > room ? [`    … ${own.length - room} more lines`] : []));
  }
  const names = changes.slice(count).map(({ record }) => record.name);
  const shown = names.length > NAMES_AFTER_THOSE ? `${names.length} more, such as ` : "";
  return names.length === 0 ? lines : [...lines, `and ${shown}${names.slice(0, NAMES_AFTER_THOSE).join(", ")}`];
}

function listed(items: readonly string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

function block(language: string, lines: readonly string[]): string[] {
  const shown = lines.map((line) => shortened(escapeControls(line), LINE_LENGTH));
  return fenced(shown.join("\n"), language).split("\n");
}

export function code(text: string): string {
  const shown = shortened(escapeControls(text), LINE_LENGTH);
  const ticks = ticksAround(shown, 1);
  return ticks.length > 1 ? `${ticks} ${shown} ${ticks}` : ticks + shown + ticks;
}
