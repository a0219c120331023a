import type { Cause } from "../why/blame.ts";
import type { Why } from "../why/why.ts";
import { changedFields } from "./change-list.ts";
import { changeWriter, countsLine, hasFields, oldNameOf, type ChangeOutline, type WriteLine } from "./change-text.ts";
import { describeChange, type FieldChange } from "./describe.ts";
import { STATUSES, type Change, type Diff } from "./diff.ts";

/** A line for each record, some under it for each changed field, and the counts last. */
export function writeReport(diff: Diff, write: WriteLine): void {
  const linesOf = changeWriter(diff);
  for (const change of diff.changes) for (const line of linesOf(change)) write(line);
  write(countsLine(diff));
}

export function writeSummary(diff: Diff, write: WriteLine): void {
  writeFieldCounts(diff.changes, write);
  write(countsLine(diff));
}

export function writeFieldCounts(changes: readonly ChangeOutline[], write: WriteLine): void {
  const fields = changedFields({ changes });
  const width = String(fields[0]?.count).length;
  for (const { field, count } of fields) write(`${String(count).padStart(width)}  ${field}`);
}

/** One record a line: the whole may be larger than a string can be. */
export function writeJsonReport(diff: Diff, write: WriteLine, why?: Why, edits?: readonly object[]): void {
  const writeList = <Item>(
    key: string,
    items: readonly Item[],
    toJson: (item: Item) => object,
    isLast: boolean,
  ): void => {
    write(`  "${key}": [`);
    items.forEach((item, index) => write(`    ${JSON.stringify(toJson(item))}${index < items.length - 1 ? "," : ""}`));
    write(isLast && diff.leftOut === 0 ? "  ]" : "  ],");
  };
  write("{");
  for (const status of STATUSES) {
    const changes = diff.changes.filter((change) => change.status === status);
    writeList(status, changes, (change) => changeJson(diff, change, why), status === STATUSES.at(-1) && !edits);
  }
  if (why?.isCutShort) write('  "isCutShort": true,');
  if (edits) writeList("edits", edits, (edit) => edit, true);
  if (diff.leftOut > 0) write(`  "leftOut": ${diff.leftOut}`);
  write("}");
}

export interface ChangeJson {
  readonly name: string;
  readonly kind: string;
  readonly label?: string;
  readonly oldName?: string;
  readonly fields?: readonly (FieldChange & { readonly causes?: readonly Cause[] })[];
  /** Of an added or removed record. */
  readonly causes?: readonly Cause[];
}

export function changeJson(diff: Diff, change: Change, why?: Why): ChangeJson {
  const { name, kind, label } = change.record;
  const oldName = oldNameOf(diff, change);
  const blames = why?.blames.get(change);
  const causesAt = (at: number): Pick<ChangeJson, "causes"> | undefined => blames && { causes: blames[at].causes };
  const details = hasFields(change)
    ? { fields: describeChange(diff, change, "printed").map((field, at) => ({ ...field, ...causesAt(at) })) }
    : causesAt(0);
  return { name, kind, ...(label && { label }), ...(oldName && { oldName }), ...details };
}
