import { useVirtualizer } from "@tanstack/react-virtual";
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
  type HTMLAttributes,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { classNames } from "./format.ts";
import { InsideRows } from "./links.tsx";

/** The `--row` token. */
export const ROW_HEIGHT = 22;
const HEADER_HEIGHT = 25;
const ROW_ROLES = { listbox: "option", tree: "treeitem", grid: "row" };

/** A click or Enter is a deliberate choice; the arrow keys only pass by, and should leave no step for Back. */
export interface Selection {
  readonly replace: boolean;
}

export interface VirtualRowsProps {
  readonly label: string;
  readonly role?: keyof typeof ROW_ROLES;
  /** A grid's column headers, which stay in view. */
  readonly header?: ReactNode;
  /** When it changes, the rows are other rows: the list starts again at its top. */
  readonly scrollKey?: string;
  /** Scrolls to the selection only when this changes, for a list whose selection moves or is paged out. */
  readonly revealKey?: string | number;
  readonly count: number;
  readonly renderRow: (index: number) => ReactNode;
  readonly keyOf?: (index: number) => string;
  /** The row to mark and to scroll to, or -1. */
  readonly selected?: number;
  readonly onSelect?: (index: number, selection: Selection) => void;
  /** Enter or a double click. Without it, Enter selects. */
  readonly onOpen?: (index: number) => void;
  /** Sees keys first, and calls `preventDefault` on those that it takes. */
  readonly onRowKey?: (event: KeyboardEvent, index: number, moveTo: (index: number) => void) => void;
  /** The rows in view, for paging. `end` is past the last. */
  readonly onRange?: (start: number, end: number) => void;
  readonly rowAttributes?: (index: number) => HTMLAttributes<HTMLDivElement>;
  /** Whether a row takes the height of its content, instead of one line. */
  readonly isTall?: (index: number) => boolean;
  readonly className?: string;
}

/** A list that draws only the rows in view. It is one Tab stop, with a cursor that the arrow keys move. */
export function VirtualRows(props: VirtualRowsProps): ReactElement {
  const { role = "listbox", count, keyOf, selected = -1, onSelect, onOpen, onRange, isTall, header } = props;
  const headerHeight = header ? HEADER_HEIGHT : 0;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  // The cursor may rest on a row that cannot be selected, such as a heading. A new selection takes it along.
  const [moved, setMoved] = useState({ index: selected, selected });
  if (moved.selected !== selected) setMoved({ index: selected < 0 ? moved.index : selected, selected });
  const cursor = Math.min(Math.max(moved.index, 0), count - 1);

  // Heights are remembered by key, so a tall row needs one that follows it.
  const heightKey = useCallback((index: number) => (isTall?.(index) && keyOf ? keyOf(index) : index), [isTall, keyOf]);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    getItemKey: isTall && heightKey,
    scrollMargin: headerHeight,
    scrollPaddingStart: headerHeight,
    // A tall row after the selected one is usually its content.
    scrollPaddingEnd: isTall?.(selected + 1) ? 5 * ROW_HEIGHT : 0,
    overscan: 6,
    useFlushSync: false,
  });
  const items = virtualizer.getVirtualItems();
  const start = items[0]?.index ?? 0;
  const end = start + items.length;
  useEffect(() => onRange?.(start, end), [onRange, start, end]);

  const [scrollKey, setScrollKey] = useState(props.scrollKey);
  if (scrollKey !== props.scrollKey) {
    setScrollKey(props.scrollKey);
    setMoved({ index: selected, selected });
  }
  useEffect(() => void (scrollKey !== undefined && scroller.current?.scrollTo({ top: 0 })), [scrollKey]);

  // By key where there is one: rows that open above the selection must not scroll it back into view.
  const selectedKey = props.revealKey ?? (selected < 0 ? undefined : (keyOf?.(selected) ?? selected));
  const reveal = useEffectEvent(() => {
    // A row that is jumped to wants its neighbours around it.
    const isNear = selected >= start && selected < end;
    if (selected >= 0) virtualizer.scrollToIndex(selected, { align: isNear ? "auto" : "center" });
  });
  const isMeasured = items.length > 0;
  useEffect(() => void (isMeasured && reveal()), [selectedKey, isMeasured]);

  const choose = (index: number, replace: boolean): void => {
    setMoved({ index, selected });
    onSelect?.(index, { replace });
  };
  const moveTo = (index: number): void => {
    const target = Math.min(Math.max(index, 0), count - 1);
    choose(target, true);
    virtualizer.scrollToIndex(target);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLDivElement>): void => {
    if (count === 0 || event.target !== event.currentTarget || event.altKey) return;
    props.onRowKey?.(event, cursor, moveTo);
    // With Ctrl or Cmd, a key is a shortcut of the window.
    if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    const page = Math.floor((event.currentTarget.clientHeight - headerHeight) / ROW_HEIGHT) - 1;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -count, End: count }[event.key];
    if (step !== undefined) moveTo(cursor + step);
    else if (event.key === "Enter" && onOpen) onOpen(cursor);
    else if (event.key === "Enter" || event.key === " ") choose(cursor, false);
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={scroller}
      className={classNames("rows", props.className)}
      role={role}
      aria-label={props.label}
      aria-activedescendant={cursor >= start && cursor < end ? `${id}-${cursor}` : undefined}
      aria-rowcount={header ? count + 1 : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {header && (
        <div role="row" aria-rowindex={1} className="rows-header" style={{ height: HEADER_HEIGHT }}>
          {header}
        </div>
      )}
      <div
        role="presentation"
        style={{ height: virtualizer.getTotalSize(), paddingTop: items[0] && items[0].start - headerHeight }}
      >
        {items.map(({ index }) => {
          const { className, ...attributes } = props.rowAttributes?.(index) ?? {};
          const tall = isTall?.(index);
          return (
            <div
              key={keyOf?.(index) ?? index}
              id={`${id}-${index}`}
              ref={tall ? virtualizer.measureElement : undefined}
              data-index={index}
              role={ROW_ROLES[role]}
              aria-rowindex={header ? index + 2 : undefined}
              aria-selected={index === selected}
              className={classNames("row", tall && "row-tall", index === cursor && "row-cursor", className)}
              onClick={() => choose(index, false)}
              onDoubleClick={() => onOpen?.(index)}
              {...attributes}
            >
              {/* Tab leads on into the links of the cursor's row. An option may hold nothing that takes the focus. */}
              <InsideRows value={index !== cursor || role === "listbox"}>{props.renderRow(index)}</InsideRows>
            </div>
          );
        })}
      </div>
    </div>
  );
}
