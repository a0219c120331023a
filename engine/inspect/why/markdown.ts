// A summary to paste into a review. All that comes from the user's files stands in code spans or blocks.
import { changeWriter, countsLine, type WriteLine } from "../compare/change-text.ts";
import type { Change, Diff } from "../compare/diff.ts";
import { escapeControls, shortened } from "../text.ts";
import { effectOf, groupByCause, hunkLines, noteText, titleOf, type Group } from "./groups.ts";
import type { Why } from "./why.ts";

const MOST_GROUPS = 12;
const MOST_IDLE = 12;
const LINES_OF_A_HUNK = 4;
const LINES_OF_RECORDS = 12;
const NAMES_AFTER_THOSE = 8;
const LINE_LENGTH = 160;

/** Its length has a bound, whatever the diff's. Without causes, all changes are one group. */
export function writeMarkdown(diff: Diff, write: WriteLine, why?: Why): void {
  const isSame = diff.changes.length + diff.leftOut === 0;
  write(`**${isSame ? "No record changed." : `Records: ${countsLine(diff)}.`}**`);
  const paragraph = (...lines: readonly string[]): void => ["", ...lines].forEach((line) => write(line));
  if (!why) return isSame ? undefined : paragraph(...block("", recordLines(diff, diff.changes, 4 * LINES_OF_RECORDS)));

  const { groups, idle, idleTitle } = groupByCause(diff, why);
  // What has no cause must not be among what is cut.
  const weight = ({ edit, changes }: Group): number => (edit ? changes.length : Infinity);
  const largest = new Set(groups.toSorted((left, right) => weight(right) - weight(left)).slice(0, MOST_GROUPS));
  for (const group of groups.filter((each) => largest.has(each))) {
    const title = titleOf(why, group.edit);
    paragraph(`#### ${group.edit ? code(title) : `${title}:`} ${effectOf(group, code)}`);
    if (group.edit) paragraph(...block("diff", hunkLines(group.edit, LINES_OF_A_HUNK)));
    const notes = group.notes.slice(0, LINES_OF_A_HUNK).map((note) => `- ${noteText(why, note, code)}`);
    if (notes.length > 0) paragraph(...notes);
    paragraph(...block("", recordLines(diff, group.changes, LINES_OF_RECORDS)));
  }
  const rest = groups.filter((each) => !largest.has(each)).map(({ edit }) => titleOf(why, edit));
  if (rest.length > 0) paragraph(`Other edits that change records: ${listed(rest.map(code), MOST_IDLE)}.`);
  const titles = idle.map((edit) => code(titleOf(why, edit)));
  if (titles.length > 0) paragraph(`${idleTitle}: ${listed(titles, MOST_IDLE)}.`);
}

function recordLines(diff: Diff, changes: readonly Change[], most: number): string[] {
  const linesOf = changeWriter(diff);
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
  const fence = ticksAround(shown.join(" "), 3);
  return [fence + language, ...shown, fence];
}

function code(text: string): string {
  const shown = shortened(escapeControls(text), LINE_LENGTH);
  const ticks = ticksAround(shown, 1);
  return ticks.length > 1 ? `${ticks} ${shown} ${ticks}` : ticks + shown + ticks;
}

function ticksAround(text: string, fewest: number): string {
  return "`".repeat(Math.max(fewest, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}
