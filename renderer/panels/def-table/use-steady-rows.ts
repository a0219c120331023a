import { useLayoutEffect, useRef, type RefObject } from "react";
import { ROW_HEIGHT } from "../../widgets/virtual-rows.tsx";

/** Keeps the rows in sight where they are when an edit adds or removes some above them. */
export function useSteadyRows(
  grid: RefObject<HTMLElement | null>,
  view: string,
  first: number,
  names: readonly string[],
): void {
  const last = useRef({ view, first, names });
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { view, first, names };
    const scroller = grid.current?.querySelector(".rows");
    if (!scroller || before.view !== view || before.first !== first || scroller.scrollTop === 0) return;
    const top = Math.floor(scroller.scrollTop / ROW_HEIGHT) - first;
    const kept = before.names.findIndex((name, index) => index >= top && names.includes(name));
    if (kept < 0) return;
    const shift = names.indexOf(before.names[kept]) - kept;
    if (shift !== 0) scroller.scrollTop += shift * ROW_HEIGHT;
  }, [grid, view, first, names]);
}
