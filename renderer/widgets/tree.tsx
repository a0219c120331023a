import { useCallback, useState, type CSSProperties, type ReactElement, type ReactNode } from "react";
import { Twisty } from "./twisty.tsx";
import { VirtualRows, type Selection, type VirtualRowsProps } from "./virtual-rows.tsx";

const INDENT = 10;

export interface TreeRow {
  readonly key: string;
  /** From 0. */
  readonly depth: number;
  /** Left out for a leaf. */
  readonly expanded?: boolean;
  /** Takes the height of its content. */
  readonly tall?: boolean;
  readonly className?: string;
}

interface TreeProps<Row extends TreeRow> {
  readonly label: string;
  /** The rows that are open to view, in order. */
  readonly rows: readonly Row[];
  readonly renderRow: (row: Row) => ReactNode;
  readonly selectedKey?: string;
  readonly onToggle: (row: Row) => void;
  readonly onSelect?: (row: Row, selection: Selection) => void;
  /** Enter or a double click. Without it, they open and close the row. */
  readonly onOpen?: (row: Row) => void;
  readonly className?: string;
}

export function Tree<Row extends TreeRow>(props: TreeProps<Row>): ReactElement {
  const { rows, selectedKey, onToggle, onSelect, onOpen } = props;
  const keyOf = useCallback((index: number) => rows[index]?.key, [rows]);
  const isTall = useCallback((index: number) => rows[index]?.tall === true, [rows]);
  const onRowKey: VirtualRowsProps["onRowKey"] = (event, index, moveTo) => {
    const row = rows[index];
    if (event.key === "ArrowRight") {
      if (row.expanded === false) onToggle(row);
      else if (row.expanded) moveTo(index + 1);
    } else if (event.key === "ArrowLeft") {
      if (row.expanded) onToggle(row);
      else if (row.depth > 0) moveTo(rows.findLastIndex((other, at) => at < index && other.depth < row.depth));
    } else return;
    event.preventDefault();
  };
  const open = (row: Row): void => {
    if (onOpen) onOpen(row);
    else if (row.expanded === undefined) onSelect?.(row, { replace: false });
    else onToggle(row);
  };
  return (
    <VirtualRows
      role="tree"
      label={props.label}
      className={props.className}
      count={rows.length}
      keyOf={keyOf}
      selected={selectedKey === undefined ? -1 : rows.findIndex((row) => row.key === selectedKey)}
      onSelect={(index, selection) => onSelect?.(rows[index], selection)}
      onOpen={(index) => open(rows[index])}
      onRowKey={onRowKey}
      isTall={isTall}
      rowAttributes={(index) => ({
        "aria-level": rows[index].depth + 1,
        "aria-expanded": rows[index].expanded,
        className: rows[index].className,
        style: { "--indent": `${rows[index].depth * INDENT}px` } as CSSProperties,
      })}
      renderRow={(index) => (
        <>
          <Twisty expanded={rows[index].expanded} onToggle={() => onToggle(rows[index])} />
          {props.renderRow(rows[index])}
        </>
      )}
    />
  );
}

/** A set of keys, with a function that adds or removes one: the rows that the user has opened, say. */
export function useToggledKeys(): [ReadonlySet<string>, (key: string) => void] {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const toggle = useCallback((key: string) => {
    setKeys((old) => {
      const next = new Set(old);
      if (!next.delete(key)) next.add(key);
      return next;
    });
  }, []);
  return [keys, toggle];
}
