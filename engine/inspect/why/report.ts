import { changeWriter, countsLine, type ChangeOutline, type WriteLine } from "../compare/change-text.ts";
import type { Diff } from "../compare/diff.ts";
import { escapeControls } from "../text.ts";
import { effectOf, sectionsOf } from "./groups.ts";
import { reviewOf, type Review, type ReviewStyle } from "./review.ts";
import type { Why } from "./why.ts";

export const TEXT_STYLE: ReviewStyle = { linesOfAHunk: 6 };

export function writeCauses(diff: Diff, write: WriteLine, why: Why, isSummary = false): void {
  writeReview(reviewOf(diff, why, TEXT_STYLE), changeWriter(diff), write, isSummary);
  write(countsLine(diff));
}

/** Each edit with its lines, then the records that it changed, or with `isSummary` only how many. */
export function writeReview<Listed extends ChangeOutline>(
  { groups, others, leftOut, scope }: Review<Listed>,
  linesOf: (change: Listed) => readonly string[],
  write: WriteLine,
  isSummary: boolean,
): void {
  for (const group of groups) {
    write(escapeControls(`${group.title}${group.places.length > 0 ? "" : ":"} ${effectOf(group)}`));
    if (isSummary) continue;
    for (const line of group.hunk) write(`  | ${escapeControls(line)}`);
    for (const note of group.notes) write(`  ${escapeControls(note)}`);
    for (const change of group.changes) for (const line of linesOf(change)) write(`  ${line}`);
    write("");
  }
  for (const { title, edits } of sectionsOf(others, leftOut, scope)) {
    write(`${title}:`);
    for (const edit of edits) {
      write(`  ${escapeControls(edit.title)}`);
      for (const line of isSummary ? [] : edit.hunk) write(`    | ${escapeControls(line)}`);
    }
  }
}
