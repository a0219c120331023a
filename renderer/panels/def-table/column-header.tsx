import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, ListFilter, Trash2 } from "lucide-react";
import { useState, type DragEvent, type KeyboardEvent, type ReactElement } from "react";
import type { View } from "../../../engine/inspect/table/view.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { classNames, formatCount, plural, sentence } from "../../widgets/format.ts";
import { Picker } from "../../widgets/picker.tsx";
import { PopoverButton } from "../../widgets/popover.tsx";
import { SeverityIcon } from "../../widgets/severity-icon.tsx";
import { Value } from "../../widgets/value.tsx";
import { columnTitle, NAME_COLUMN } from "./preferences.ts";
import type { DefHeader, DefTableModel } from "./use-def-table.ts";

const DRAG_TYPE = "application/x-tdscope-column";
const RESIZE_STEP = 20;

export interface ColumnActions {
  readonly view: View;
  readonly onFilter: (term: string) => void;
  readonly onRemove: (column: string) => void;
}

interface ColumnHeaderProps extends ColumnActions {
  readonly table: DefTableModel;
  readonly header: DefHeader;
}

export function ColumnHeader({ table, header, view, onFilter, onRemove }: ColumnHeaderProps): ReactElement {
  const { column, index } = header;
  const title = columnTitle(column.id);
  const isField = column.id !== NAME_COLUMN;
  const { answer: problem } = useAnswer("columnProblem", isField ? { column: column.id } : undefined);
  const sorted = column.getIsSorted();
  const Arrow = sorted === "desc" ? ArrowDown : ArrowUp;
  const [isDropTarget, setDropTarget] = useState(false);
  const move = (id: string, to: number): void =>
    table.setColumnOrder((order) => order.filter((other) => other !== id).toSpliced(to, 0, id));

  const onDragOver = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
    event.preventDefault();
    setDropTarget(true);
  };
  const onDrop = (event: DragEvent): void => {
    const id = event.dataTransfer.getData(DRAG_TYPE);
    setDropTarget(false);
    if (table.state.columnOrder.includes(id)) move(id, Math.max(index, 1));
  };
  const resizeByKey = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -RESIZE_STEP, ArrowRight: RESIZE_STEP }[event.key];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    table.setColumnSizing((widths) => ({ ...widths, [column.id]: column.getSize() + step }));
  };

  return (
    <div
      role="columnheader"
      aria-label={title}
      aria-sort={sorted ? (sorted === "asc" ? "ascending" : "descending") : undefined}
      className={classNames("def-header", isDropTarget && "def-header-drop")}
      onDragOver={onDragOver}
      onDragLeave={() => setDropTarget(false)}
      onDrop={onDrop}
    >
      <button
        type="button"
        className="def-sort"
        data-tip={problem ? sentence(problem) : undefined}
        draggable={isField}
        onDragStart={(event) => event.dataTransfer.setData(DRAG_TYPE, column.id)}
        onClick={() => column.toggleSorting()}
        onKeyDown={resizeByKey}
      >
        {problem && <SeverityIcon severity="error" />}
        <span className="clip">{title}</span>
        {sorted && <Arrow aria-hidden />}
      </button>
      {isField && (
        <PopoverButton icon={ListFilter} label={`Values of ${title}`}>
          {(close) => {
            const closing = (run: () => void) => (): void => {
              close();
              run();
            };
            return (
              <>
                <ValuePicker view={view} column={column.id} onFilter={(term) => closing(() => onFilter(term))()} />
                <hr />
                <div className="def-column-actions">
                  <IconButton
                    icon={ArrowLeft}
                    label="Move left"
                    disabled={index === 1}
                    onClick={closing(() => move(column.id, index - 1))}
                  />
                  <IconButton
                    icon={ArrowRight}
                    label="Move right"
                    disabled={index === table.state.columnOrder.length - 1}
                    onClick={closing(() => move(column.id, index + 1))}
                  />
                  <span className="spacer" />
                  <Button variant="quiet" icon={Trash2} onClick={closing(() => onRemove(column.id))}>
                    Remove column
                  </Button>
                </div>
              </>
            );
          }}
        </PopoverButton>
      )}
      <div
        className="def-resizer"
        onMouseDown={(event) => {
          // Otherwise the browser may start to select or drag text, and the moves stop coming.
          event.preventDefault();
          header.getResizeHandler()(event);
        }}
        onDoubleClick={() => column.resetSize()}
      />
    </div>
  );
}

function ValuePicker({ view, column, onFilter }: Omit<ColumnActions, "onRemove"> & { column: string }): ReactElement {
  const [filter, setFilter] = useState("");
  const { answer, pending, error } = useAnswer("valueCounts", { view, column, filter });
  const options = (answer?.rows ?? []).map(({ text, count, term }) => ({
    content: text ? <Value text={text} /> : <span className="muted">no such field</span>,
    count,
    pick: () => onFilter(term),
  }));
  const isCut = answer !== undefined && answer.total > options.length;
  const note = isCut ? `The commonest ${formatCount(options.length)} of ${plural(answer.total, "value")}` : undefined;
  return (
    <Picker
      label="Filter by a value"
      typed={filter}
      onType={setFilter}
      options={options}
      pending={pending}
      note={error === undefined ? note : sentence(error)}
    />
  );
}
