import { CircleHelp, X } from "lucide-react";
import type { CSSProperties, ReactElement } from "react";
import type { SideBySide } from "../../../engine/inspect/compare/side-by-side.ts";
import { sameSubject } from "../../state/place.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { classNames, formatCount, plural } from "../../widgets/format.ts";
import { RecordLink } from "../../widgets/links.tsx";
import { Value } from "../../widgets/value.tsx";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";
import { useCompared } from "./use-compared.ts";

interface SideBySideTableProps {
  readonly answer: SideBySide;
  readonly filter: string;
  readonly differencesOnly: boolean;
}

/** Picking a cell selects that field of that record, and opening it goes to its explanation. */
export function SideBySideTable({ answer, filter, differencesOnly }: SideBySideTableProps): ReactElement {
  const { records, missing } = answer;
  const compared = useCompared();
  const { go, select } = useNavigation();
  const subject = usePlace((place) => place.subject);
  const field = usePlace((place) => place.field);
  const wanted = filter.trim().toLowerCase();
  const rows = answer.rows.filter(
    (row) => (row.differs || !differencesOnly) && row.field.toLowerCase().includes(wanted),
  );
  const fields = answer.rows.filter((row) => row.isField);
  const column = records.findIndex((record) => sameSubject(record, subject));

  const selected = rows.findIndex((row) => row.isField && row.field === field);
  const canExplain = rows[selected]?.cells[column] !== undefined;
  const explain = (): void => go({ recordTab: "fields" });

  // With two records and only differences, every cell of the second would be tinted.
  const tints = records.length > 2 || !differencesOnly;

  const choose = (index: number, at: number, replace: boolean): void => {
    const row = rows[index];
    // The record that joined by being selected would otherwise leave when another is.
    if (compared.records.length < 2) compared.set(records);
    select(records[at], { field: row.isField && row.cells[at] ? row.field : undefined, recordTab: "compare", replace });
  };
  return (
    <div className="panel side-by-side" style={{ "--records": records.length } as CSSProperties}>
      <VirtualRows
        role="grid"
        label="Records side by side"
        count={rows.length}
        keyOf={(index) => rows[index].field}
        isTall={() => true}
        selected={selected}
        onOpen={(index) => (canExplain ? explain() : choose(index, Math.max(column, 0), false))}
        onSelect={(index, { replace }) => choose(index, Math.max(column, 0), replace)}
        onRowKey={(event, index) => {
          const next = column + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? NaN);
          if (!records[next]) return;
          event.preventDefault();
          choose(index, next, true);
        }}
        header={
          <>
            <div role="columnheader" className="side-by-side-header muted">
              Field
            </div>
            {records.map((record) => (
              <div key={record.kind + record.name} role="columnheader" className="side-by-side-header">
                <span className="clip">
                  <RecordLink to={record} />
                </span>
                {compared.has(record) && (
                  <IconButton icon={X} label={`Remove ${record.name}`} onClick={() => compared.toggle(record)} />
                )}
              </div>
            ))}
          </>
        }
        renderRow={(index) => (
          <>
            <div role="rowheader" className={classNames("clip", rows[index].isField ? "mono" : "muted")}>
              {rows[index].field}
            </div>
            {rows[index].cells.map((cell, at) => (
              <div
                key={at}
                role="gridcell"
                className={classNames(
                  tints &&
                    rows[index].differs &&
                    at > 0 &&
                    !cell?.isLikeFirst &&
                    (cell || rows[index].cells[0]) &&
                    "differs",
                  at === column && "current",
                )}
                onClick={(event) => {
                  event.stopPropagation();
                  choose(index, at, false);
                }}
              >
                {cell ? <Value text={cell.text} wrap /> : <span className="muted">no such field</span>}
              </div>
            ))}
          </>
        )}
      />
      <div className="toolbar side-by-side-summary muted">
        <span role="status" className="spacer">
          {formatCount(fields.filter((row) => row.differs).length)} of {plural(fields.length, "field")} differ
          {missing.length > 0 && `. No longer here: ${missing.map(({ name }) => name).join(", ")}`}
        </span>
        {canExplain && (
          <Button variant="quiet" icon={CircleHelp} onClick={explain}>
            Why this value
          </Button>
        )}
        <Button variant="quiet" onClick={compared.clear}>
          Clear
        </Button>
      </div>
    </div>
  );
}
