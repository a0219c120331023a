import type { RecordRef } from "../browse/record-ref.ts";
import type { Database } from "../database.ts";
import type { ChangeOutline } from "./change-text.ts";
import { locate, type SourceLocation } from "../location.ts";
import { compareNames } from "../query/def-list.ts";
import { filterWords } from "../text.ts";
import type { Change, Diff, Status } from "./diff.ts";

export interface ChangeRow {
  readonly status: Status;
  /** Only a def or a class has a page to go to. */
  readonly record: Omit<RecordRef, "kind"> & { readonly kind: string };
  readonly fields: readonly string[];
  /** The error because of which the record was not made. */
  readonly cause?: { readonly text: string; readonly location: SourceLocation | undefined };
}

export interface ChangeFilter {
  /** Words that must all be in the record's name or label. */
  readonly text: string;
  readonly status?: Status;
  readonly field?: string;
}

export interface ChangePage {
  /** Before the filter by status. */
  readonly counts: Readonly<Record<Status, number>>;
  readonly total: number;
  readonly rows: readonly ChangeRow[];
}

export function changePage(
  database: Database,
  { changes }: Diff,
  filter: ChangeFilter,
  start: number,
  count: number,
): ChangePage {
  const counts = { added: 0, removed: 0, changed: 0, reordered: 0, notMade: 0 };
  const passing = changes.filter(passesFilter(filter));
  for (const { status } of passing) counts[status]++;
  const listed = passing.filter(({ status }) => status === (filter.status ?? status));
  const rows = listed.slice(start, start + count).map((change) => changeRow(database, change));
  return { counts, total: listed.length, rows };
}

/** But for the status. */
export function passesFilter({ text, field }: ChangeFilter): (change: Change) => boolean {
  const words = filterWords(text);
  return ({ record, fields }) =>
    (field === undefined || fields.some(({ name }) => name === field)) &&
    words.every((word) => record.name.toLowerCase().includes(word) || record.label?.toLowerCase().includes(word));
}

export function changeRow({ context }: Database, { status, record, fields, cause }: Change): ChangeRow {
  const { kind, name, label } = record;
  const ref = {
    kind,
    name,
    ...(label !== undefined && { label, ...(record.isNumbered && !record.isCode && { anonymous: true as const }) }),
  };
  return {
    status,
    record: ref,
    fields: fields.map((field) => field.name),
    ...(cause && { cause: { text: cause.text, location: locate(context.sources, cause.position) } }),
  };
}

/** In how many records each field changed, most first. */
export function changedFields({
  changes,
}: {
  readonly changes: readonly ChangeOutline[];
}): { field: string; count: number }[] {
  const counts = new Map<string, number>();
  for (const { fields } of changes) for (const { name } of fields) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .map(([field, count]) => ({ field, count }))
    .sort((left, right) => right.count - left.count || compareNames(left.field, right.field));
}
