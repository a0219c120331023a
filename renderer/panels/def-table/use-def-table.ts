import {
  columnOrderingFeature,
  columnResizingFeature,
  columnSizingFeature,
  createColumnHelper,
  functionalUpdate,
  rowSortingFeature,
  tableFeatures,
  useTable,
  type Header,
  type ReactTable,
  type Row,
} from "@tanstack/react-table";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { DefRow } from "../../../engine/inspect/table/page.ts";
import { fitted } from "./column-widths.ts";
import { NAME_COLUMN, type TableLayout } from "./preferences.ts";

const features = tableFeatures({
  rowSortingFeature,
  columnOrderingFeature,
  columnSizingFeature,
  columnResizingFeature,
});
const helper = createColumnHelper<typeof features, DefRow>();

export type DefTableModel = ReactTable<typeof features, DefRow>;
export type DefTableRow = Row<typeof features, DefRow>;
export type DefHeader = Header<typeof features, DefRow>;

/** The columns' order, widths and sorting, over one page of rows. The engine does the sorting itself. */
export function useDefTable(
  rows: readonly DefRow[],
  /** The columns that `rows` have cells for, which lag behind the layout's until the next answer. */
  answeredColumns: readonly string[],
  layout: TableLayout,
  changeLayout: (change: Partial<TableLayout>) => void,
  /** The width that the table may fill. */
  room: number,
): DefTableModel {
  const columnOrder = useMemo(() => [NAME_COLUMN, ...layout.columns], [layout.columns]);
  const columns = useMemo(
    () =>
      helper.columns([
        helper.accessor((row): unknown => row.def, { id: NAME_COLUMN }),
        ...layout.columns.map((id) =>
          helper.accessor((row): unknown => row.cells[answeredColumns.indexOf(id)], { id }),
        ),
      ]),
    [layout.columns, answeredColumns],
  );
  // Rows cache their cells' values, so new columns need new rows.
  const data = useMemo(() => (columns.length > 0 ? [...rows] : []), [rows, columns]);
  const sorting = useMemo(
    () => [{ id: layout.sort.column ?? NAME_COLUMN, desc: layout.sort.descending }],
    [layout.sort],
  );
  const [draggedWidths, setDraggedWidths] = useState<TableLayout["widths"]>();

  const chosenWidths = draggedWidths ?? layout.widths;
  const columnSizing = useMemo(() => fitted(columnOrder, chosenWidths, room), [columnOrder, chosenWidths, room]);

  const table = useTable({
    features,
    columns,
    data,
    defaultColumn: { minSize: 56, maxSize: 2_000, sortDescFirst: false },
    state: { sorting, columnOrder, columnSizing },
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    columnResizeMode: "onChange",
    onSortingChange(update) {
      const [{ id, desc }] = functionalUpdate(update, sorting);
      changeLayout({ sort: { column: id === NAME_COLUMN ? undefined : id, descending: desc } });
    },
    onColumnOrderChange(update) {
      changeLayout({ columns: functionalUpdate(update, columnOrder).filter((id) => id !== NAME_COLUMN) });
    },
    onColumnSizingChange: (update) => setDraggedWidths((widths) => functionalUpdate(update, widths ?? layout.widths)),
  });

  // Widths are stored when the drag ends, not at each pixel.
  const isResizing = table.state.columnResizing.isResizingColumn !== false;
  const storeWidths = useEffectEvent((widths: TableLayout["widths"]) => {
    changeLayout({ widths });
    // The drag's last move may still be on its way.
    setDraggedWidths((latest) => (latest === widths ? undefined : latest));
  });
  useEffect(() => void (draggedWidths && !isResizing && storeWidths(draggedWidths)), [draggedWidths, isResizing]);
  return table;
}
