import { changeWriter, countsLine, type WriteLine } from "../compare/change-text.ts";
import type { Diff } from "../compare/diff.ts";
import { escapeControls } from "../text.ts";
import { effectOf, groupByCause, hunkLines, noteText, titleOf, type Group } from "./groups.ts";
import type { Why } from "./why.ts";

const LINES_OF_A_HUNK = 6;

/** Each edit with its lines, then the records that it changed, or with `isSummary` only how many. */
export function writeCauses(diff: Diff, write: WriteLine, why: Why, isSummary = false): void {
  const { groups, idle, idleTitle } = groupByCause(diff, why);
  const linesOf = changeWriter(diff);
  for (const group of groups) {
    write(escapeControls(headingOf(why, group)));
    if (isSummary) continue;
    const hunk = group.edit ? hunkLines(group.edit, LINES_OF_A_HUNK) : [];
    for (const line of hunk) write(`  | ${escapeControls(line)}`);
    for (const note of group.notes) write(`  ${escapeControls(noteText(why, note))}`);
    for (const change of group.changes) for (const line of linesOf(change)) write(`  ${line}`);
    write("");
  }
  if (idle.length > 0) write(`${idleTitle}:`);
  for (const edit of idle) write(`  ${escapeControls(titleOf(why, edit))}`);
  write(countsLine(diff));
}

function headingOf(why: Why, group: Group): string {
  return `${titleOf(why, group.edit)}${group.edit ? "" : ":"} ${effectOf(group)}`;
}
