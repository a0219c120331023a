// What the window shows of the causes.
import { changeRow, passesFilter, type ChangeFilter, type ChangeRow } from "../compare/change-list.ts";
import type { Diff } from "../compare/diff.ts";
import type { Cause } from "./blame.ts";
import type { Edit } from "./edits.ts";
import { effectOf, groupByCause, hunkLines, sectionsOf, titleOf, type Group } from "./groups.ts";
import type { Why } from "./why.ts";

const LINES_OF_A_HUNK = 3;

export type CauseRow =
  | ({ readonly type: "change"; readonly key: string } & ChangeRow)
  | { readonly type: "heading"; readonly key: string; readonly title: string }
  | EditRow;

export interface EditRow {
  readonly type: "edit";
  readonly key: string;
  readonly title: string;
  /** Empty for an edit that no change is tied to. */
  readonly effect: string;
  readonly hunk: readonly string[];
  readonly notes: readonly Cause[];
  /** In the open database. */
  readonly location: { readonly file: string; readonly line: number } | undefined;
}

/** Each edit, and under it its changes unless its key is among the `closed`. Then the other edits. */
export function causePage(
  diff: Diff,
  why: Why,
  { filter, closed, start, count }: { filter: ChangeFilter; closed: readonly string[]; start: number; count: number },
): { total: number; rows: CauseRow[] } {
  const { groups, others } = groupByCause(diff, why);
  const passes = passesFilter(filter);
  const rows: (() => CauseRow)[] = [];
  for (const group of groups) {
    const changes = group.changes.filter((each) => passes(each) && (filter.status ?? each.status) === each.status);
    if (changes.length === 0) continue;
    const key = titleOf(why, group.edit);
    rows.push(() => editRow(why, group.edit, { ...group, changes }));
    for (const change of closed.includes(key) ? [] : changes)
      rows.push(() => ({ type: "change", key, ...changeRow(why.databases[1], change) }));
  }
  const isFiltered = filter.text !== "" || filter.status !== undefined || filter.field !== undefined;
  for (const { title, edits } of isFiltered ? [] : sectionsOf(others, diff.leftOut)) {
    rows.push(() => ({ type: "heading", key: title, title }));
    for (const { edit } of edits) rows.push(() => editRow(why, edit, undefined));
  }
  return { total: rows.length, rows: rows.slice(start, start + count).map((make) => make()) };
}

function editRow(why: Why, edit: Edit | undefined, group: Group | undefined): EditRow {
  const stretch = edit?.stretches[1];
  const title = titleOf(why, edit);
  return {
    type: "edit",
    key: title,
    title,
    effect: group ? effectOf(group) : "",
    hunk: edit ? hunkLines(edit, LINES_OF_A_HUNK) : [],
    notes: group?.notes.slice(0, LINES_OF_A_HUNK) ?? [],
    location: stretch && { file: stretch.file.path, line: Math.min(stretch.line, stretch.file.lineCount) },
  };
}
