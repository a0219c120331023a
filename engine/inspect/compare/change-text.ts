// A change in words, for the terminal and for Markdown.
import { escapeControls } from "../text.ts";
import { describeChange, type FieldChange } from "./describe.ts";
import { STATUSES, type Change, type Diff } from "./diff.ts";
import { CLASSES_FIELD } from "./sides.ts";
import { ListedRecord } from "./spelling.ts";

export type WriteLine = (line: string) => void;

/** As much of a change as it takes to count it. */
export interface ChangeOutline {
  readonly status: Change["status"];
  readonly record: { readonly kind: string; readonly name: string; readonly label?: string };
  readonly fields: readonly { readonly name: string }[];
}

const MARKS = { added: "+", removed: "-", changed: "~", reordered: "^", notMade: "!" };

/** Gives the lines of one change after another. A line diff that it has given before is only referred to. */
export function changeWriter(diff: Diff): (change: Change) => string[] {
  const firstUses = new Map<string, string>();
  const linesOf = (change: FieldChange, owner: string): string[] => {
    const { field, lines } = change;
    if (lines === undefined) return [fieldLine(change)];
    const key = lines.join("\n");
    const first = firstUses.get(key);
    if (first !== undefined) return [`${titleOf(change)}: as in ${first}`];
    firstUses.set(key, `${owner}.${field}`);
    return [`${titleOf(change)}:`, ...lines.map((line) => `  ${line.replaceAll("\t", "  ")}`)];
  };
  return (change) => {
    const { kind, name, label } = change.record;
    const oldName = oldNameOf(diff, change);
    const words = [MARKS[change.status], kind, name, label, oldName && `(was ${oldName})`];
    const fields = (hasFields(change) ? describeChange(diff, change, "readable") : []).flatMap((field) => [
      ...linesOf(field, name),
      ...(field.within ?? []).flatMap((inner) =>
        linesOf(inner, name).map((line, at) => `  ${at === 0 ? "in " : ""}${line}`),
      ),
    ]);
    return [words.filter(Boolean).join(" "), ...fields.map((line) => `    ${line}`)].map(escapeControls);
  };
}

export function hasFields({ status }: Change): boolean {
  return status === "changed" || status === "reordered";
}

function titleOf({ field, types }: FieldChange): string {
  return types ? `${field} (${types.before} -> ${types.after})` : field;
}

function fieldLine(change: FieldChange): string {
  const { field, before, after } = change;
  if (before === undefined) return `+ ${field} = ${after}`;
  if (after === undefined) return `- ${field} = ${before}`;
  const classes = field === CLASSES_FIELD ? [...only("-", before, after), ...only("+", after, before)] : [];
  if (classes.length > 0) return `${field}: ${classes.join(" ")}`;
  return `${titleOf(change)}: ${before === after ? after : `${before} -> ${after}`}`;
}

function only(mark: string, list: string, other: string): string[] {
  const others = other.split(", ");
  return list.split(", ").flatMap((name) => (name === "" || others.includes(name) ? [] : mark + name));
}

export function oldNameOf({ sides }: Diff, { old, record }: Change): string | undefined {
  const name = old < 0 ? undefined : new ListedRecord(sides[0].snapshot, old).name;
  return name === record.name ? undefined : name;
}

export function countsLine({ changes, leftOut }: { changes: readonly ChangeOutline[]; leftOut: number }): string {
  const counts = STATUSES.flatMap((status) => {
    const count = changes.filter((change) => change.status === status).length;
    return status === "reordered" && count === 0 ? [] : `${count} ${status}`;
  });
  return counts.join(", ") + (leftOut > 0 ? `; ${leftOut} more left out by the flags` : "");
}
