import { escapeControls } from "../text.ts";
import { changedFields } from "./change-list.ts";
import { describeChange, type FieldChange } from "./describe.ts";
import { STATUSES, type Change, type Diff } from "./diff.ts";
import { CLASSES_FIELD } from "./sides.ts";
import { ListedRecord } from "./spelling.ts";

type WriteLine = (line: string) => void;

const MARKS = { added: "+", removed: "-", changed: "~", reordered: "^", notMade: "!" };

/** A line for each record, one under it for each changed field, and the counts last. */
export function writeReport(diff: Diff, write: WriteLine): void {
  for (const change of diff.changes) {
    const { kind, name, label } = change.record;
    const oldName = oldNameOf(diff, change);
    const words = [MARKS[change.status], kind, name, label, oldName && `(was ${oldName})`];
    write(escapeControls(words.filter(Boolean).join(" ")));
    if (!hasFields(change)) continue;
    for (const field of describeChange(diff, change, "readable")) {
      write(`    ${escapeControls(fieldLine(field))}`);
      for (const inner of field.within ?? []) write(`      in ${escapeControls(fieldLine(inner))}`);
    }
  }
  write(countsLine(diff));
}

export function writeSummary(diff: Diff, write: WriteLine): void {
  const fields = changedFields(diff);
  const width = String(fields[0]?.count).length;
  for (const { field, count } of fields) write(`${String(count).padStart(width)}  ${field}`);
  write(countsLine(diff));
}

/** One record a line: the whole may be larger than a string can be. */
export function writeJsonReport(diff: Diff, write: WriteLine): void {
  write("{");
  for (const status of STATUSES) {
    const changes = diff.changes.filter((change) => change.status === status);
    write(`  "${status}": [`);
    changes.forEach((change, index) => {
      write(`    ${JSON.stringify(changeJson(diff, change))}${index < changes.length - 1 ? "," : ""}`);
    });
    write(status === STATUSES.at(-1) && diff.leftOut === 0 ? "  ]" : "  ],");
  }
  if (diff.leftOut > 0) write(`  "leftOut": ${diff.leftOut}`);
  write("}");
}

export interface ChangeJson {
  readonly name: string;
  readonly kind: string;
  readonly label?: string;
  readonly oldName?: string;
  readonly fields?: readonly FieldChange[];
}

export function changeJson(diff: Diff, change: Change): ChangeJson {
  const { name, kind, label } = change.record;
  const oldName = oldNameOf(diff, change);
  const fields = hasFields(change) ? describeChange(diff, change, "printed") : undefined;
  return { name, kind, ...(label && { label }), ...(oldName && { oldName }), ...(fields && { fields }) };
}

function hasFields({ status }: Change): boolean {
  return status === "changed" || status === "reordered";
}

function fieldLine({ field, before, after, types }: FieldChange): string {
  if (before === undefined) return `+ ${field} = ${after}`;
  if (after === undefined) return `- ${field} = ${before}`;
  const classes = field === CLASSES_FIELD ? [...only("-", before, after), ...only("+", after, before)] : [];
  if (classes.length > 0) return `${field}: ${classes.join(" ")}`;
  const type = types ? ` (${types.before} -> ${types.after})` : "";
  return `${field}${type}: ${before === after ? after : `${before} -> ${after}`}`;
}

function only(mark: string, list: string, other: string): string[] {
  const others = other.split(", ");
  return list.split(", ").flatMap((name) => (name === "" || others.includes(name) ? [] : mark + name));
}

function oldNameOf({ sides }: Diff, { old, record }: Change): string | undefined {
  const name = old < 0 ? undefined : new ListedRecord(sides[0].snapshot, old).name;
  return name === record.name ? undefined : name;
}

function countsLine({ changes, leftOut }: Diff): string {
  const counts = STATUSES.flatMap((status) => {
    const count = changes.filter((change) => change.status === status).length;
    return status === "reordered" && count === 0 ? [] : `${count} ${status}`;
  });
  return counts.join(", ") + (leftOut > 0 ? `; ${leftOut} more left out by the flags` : "");
}
