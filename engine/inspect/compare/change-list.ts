import type { RecordRef } from "../browse/record-ref.ts";
import type { Database } from "../database.ts";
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
  { context }: Database,
  { changes }: Diff,
  filter: ChangeFilter,
  start: number,
  count: number,
): ChangePage {
  const words = filterWords(filter.text);
  const passes = ({ record, fields }: Change): boolean => {
    if (filter.field !== undefined && !fields.some(({ name }) => name === filter.field)) return false;
    return words.every(
      (word) => record.name.toLowerCase().includes(word) || record.label?.toLowerCase().includes(word),
    );
  };
  const counts = { added: 0, removed: 0, changed: 0, reordered: 0, notMade: 0 };
  const rows: ChangeRow[] = [];
  let total = 0;
  changes.forEach((change) => {
    if (!passes(change)) return;
    const { status, record, fields, cause } = change;
    counts[status]++;
    if (filter.status !== undefined && status !== filter.status) return;
    if (total++ < start || rows.length >= count) return;
    const { kind, name, label } = record;
    const ref = {
      kind,
      name,
      ...(label !== undefined && { label, ...(record.isNumbered && !record.isCode && { anonymous: true as const }) }),
    };
    rows.push({
      status,
      record: ref,
      fields: fields.map((field) => field.name),
      ...(cause && { cause: { text: cause.text, location: locate(context.sources, cause.position) } }),
    });
  });
  return { counts, total, rows };
}

/** In how many records each field changed, most first. */
export function changedFields({ changes }: Diff): { field: string; count: number }[] {
  const counts = new Map<string, number>();
  for (const { fields } of changes) for (const { name } of fields) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .map(([field, count]) => ({ field, count }))
    .sort((left, right) => right.count - left.count || compareNames(left.field, right.field));
}
