import { ArrowUpDown, Ban, Diff, Minus, Plus } from "lucide-react";
import type { ReactElement } from "react";
import type { ChangeRow } from "../../../engine/inspect/compare/change-list.ts";
import { displayName } from "../../widgets/links.tsx";
import { fieldTitle, statusWords } from "./change-details.tsx";

export const ICONS = { added: Plus, removed: Minus, changed: Diff, reordered: ArrowUpDown, notMade: Ban };

export function keyOf({ status, record }: ChangeRow): string {
  return `${status} ${record.kind} ${record.name}`;
}

export function Row({ row: { status, record, fields, cause } }: { row: ChangeRow }): ReactElement {
  const Icon = ICONS[status];
  return (
    <>
      <span className={`change-icon change-${status}`}>
        <Icon aria-hidden />
        <span className="visually-hidden">{statusWords(status)} </span>
      </span>
      <span className="mono clip">
        {record.kind !== "def" && <span className="muted">{record.kind} </span>}
        {displayName({ ...record, kind: "def" })}
      </span>
      {fields.length > 0 && <span className="change-fields muted clip"> {fields.map(fieldTitle).join(", ")}</span>}
      {cause && <span className="change-fields muted clip"> {cause.text}</span>}
    </>
  );
}
