import { Check } from "lucide-react";
import {
  memo,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from "react";
import type { RecordRef } from "../../../engine/inspect/browse/record-ref.ts";
import type { ValueText } from "../../../engine/inspect/browse/value-text.ts";
import type { Mark } from "../../../engine/inspect/compare/marks.ts";
import { useCompared } from "../compare/use-compared.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useMarks } from "../../state/use-marks.ts";
import { useIsCarried, useNavigation, usePlace } from "../../state/use-place.ts";
import { useCan } from "../../state/use-session.ts";
import { classNames } from "../../widgets/format.ts";
import { displayName } from "../../widgets/links.tsx";
import { Value } from "../../widgets/value.tsx";
import { VirtualRows, type Selection } from "../../widgets/virtual-rows.tsx";
import { NotMadeMark } from "../../widgets/not-made.tsx";
import { ColumnHeader, type ColumnActions } from "./column-header.tsx";
import { CLASS_COLUMN, NAME_COLUMN } from "./preferences.ts";
import type { DefTableModel, DefTableRow } from "./use-def-table.ts";
import { useSteadyRows } from "./use-steady-rows.ts";

interface DefGridProps extends ColumnActions {
  readonly table: DefTableModel;
  readonly total: number;
  /** The index of the table's first row among all the view's. */
  readonly first: number;
  readonly isStale: boolean;
  /** Whether the columns need more than the pane's width. */
  readonly isWide: boolean;
  readonly onRange: (start: number, end: number) => void;
  readonly children?: ReactNode;
}

export function DefGrid({
  table,
  total,
  first,
  isStale,
  isWide,
  onRange,
  children,
  ...actions
}: DefGridProps): ReactElement {
  const { select } = useNavigation();
  const compared = useCompared();
  const name = usePlace(({ subject }) => (subject?.kind === "def" ? subject.name : undefined));
  const { rows } = table.getRowModel();
  const defAt = (index: number): RecordRef | undefined => rows[index - first]?.original.def;
  const names = useMemo(() => rows.map((row) => row.original.def.name), [rows]);
  const marks = useMarks("def", names);
  const grid = useRef<HTMLDivElement>(null);
  const viewKey = JSON.stringify(actions.view);
  useSteadyRows(grid, viewKey, first, names);

  const found = useAnswer("defRowIndex", name === undefined || total === 0 ? undefined : { view: actions.view, name });
  const inPage = rows.findIndex((row) => row.original.def.name === name);
  const selected = inPage >= 0 ? first + inPage : found.pending ? -1 : (found.answer ?? -1);
  // A def that is selected elsewhere is scrolled to once. A new query or order starts at the top instead.
  const [revealed, setRevealed] = useState({ name: "", times: 0 });
  const isCarried = useIsCarried();
  if (name !== undefined && name !== revealed.name && total > 0 && (selected >= 0 || !found.pending))
    setRevealed({ name, times: revealed.times + (isCarried ? 0 : 1) });

  // End and Page Down can move the cursor to a row that has not arrived yet.
  const awaited = useRef<{ index: number; selection: Selection }>(undefined);
  const onSelect = (index: number, selection: Selection): void => {
    const def = defAt(index);
    awaited.current = def ? undefined : { index, selection };
    if (def) select(def, selection);
  };
  const selectAwaited = useEffectEvent(
    () => awaited.current && onSelect(awaited.current.index, awaited.current.selection),
  );
  useEffect(() => void selectAwaited(), [rows]);

  const headers = table.getFlatHeaders();
  const widths = headers.map((header, index) =>
    index === headers.length - 1 ? `minmax(${header.getSize()}px, 1fr)` : `${header.getSize()}px`,
  );
  const style = { "--columns": widths.join(" "), "--table-width": `${table.getTotalSize()}px` } as CSSProperties;
  return (
    <div
      ref={grid}
      className={classNames("def-grid", isStale && "def-grid-stale", isWide && "def-grid-wide")}
      style={style}
    >
      <VirtualRows
        role="grid"
        label="Defs"
        count={total}
        selected={selected}
        scrollKey={viewKey}
        revealKey={revealed.times}
        onRange={onRange}
        onSelect={onSelect}
        onRowKey={(event, index) => {
          const def = defAt(index);
          if (event.key !== " " || !def) return;
          event.preventDefault();
          compared.toggle(def);
        }}
        rowAttributes={(index) => ({
          onClickCapture(event) {
            const def = defAt(index);
            const picks = event.ctrlKey || event.metaKey || (event.target as Element).closest(".def-pick");
            if (!def || !picks) return;
            event.stopPropagation();
            compared.toggle(def);
          },
        })}
        header={headers.map((header) => (
          <ColumnHeader key={header.id} table={table} header={header} {...actions} />
        ))}
        renderRow={(index) => {
          const row = rows[index - first];
          if (!row) return <div role="gridcell" aria-label="Loading" />;
          return <Cells row={row} isPicked={compared.has(row.original.def)} mark={marks.get(row.original.def.name)} />;
        }}
      />
      {children && <div className="def-grid-message">{children}</div>}
    </div>
  );
}

interface RowState {
  readonly isPicked: boolean;
  readonly mark: Mark | undefined;
}

/** A keystroke or a scroll renders the grid several times, mostly with the same rows. */
const Cells = memo(function Cells({ row, isPicked, mark }: RowState & { row: DefTableRow }): ReactNode {
  return row.getAllCells().map((cell) => {
    const { id } = cell.column;
    if (id === NAME_COLUMN) return <NameCell key={id} def={row.original.def} isPicked={isPicked} mark={mark} />;
    const text = cell.getValue<ValueText | undefined>();
    const isChanged = mark?.fields.includes(id);
    return (
      <div
        key={id}
        role="gridcell"
        aria-description={isChanged ? "Changed" : undefined}
        className={classNames("def-cell", id === CLASS_COLUMN && "def-classes", isChanged && "mark-changed mark-value")}
      >
        {text && <Value text={text} />}
      </div>
    );
  });
});

function NameCell({ def, isPicked, mark }: RowState & { def: RecordRef }): ReactElement {
  const notes = [mark && (mark.status === "added" ? "Added" : "Changed"), isPicked && "Picked to compare"];
  const isSpelled = useCan("namedDefs") && def.label !== undefined;
  const first = isSpelled ? displayName(def) : def.name;
  const second = isSpelled ? def.name + def.label.slice(first.length) : def.label;
  return (
    <div
      role="rowheader"
      className={classNames("def-cell def-name", mark && `mark-${mark.status} mark-edge`)}
      aria-description={notes.filter(Boolean).join(". ") || undefined}
    >
      <span className="def-pick" data-picked={isPicked || undefined} data-tip="Pick to compare (Space)">
        <span>{isPicked && <Check aria-hidden />}</span>
      </span>
      <span className="mono clip">
        {first}
        {second && <span className="muted"> {second}</span>}
      </span>
      {def.notMade && <NotMadeMark />}
    </div>
  );
}
