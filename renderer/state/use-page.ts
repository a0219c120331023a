import { useCallback, useState } from "react";

const STEP = 40;

/** `end` is past the last row. */
export interface Page {
  readonly start: number;
  readonly end: number;
}

/**
 * The rows to ask for: those in view and a margin, in steps, so that most scrolling asks nothing. Give the function to
 * `VirtualRows` as `onRange`, and put the page in the question's arguments.
 */
export function usePage(): [Page, (start: number, end: number) => void] {
  const [page, setPage] = useState<Page>({ start: 0, end: 2 * STEP });
  const onRange = useCallback((first: number, last: number) => {
    const start = Math.max(0, Math.floor(first / STEP) - 1) * STEP;
    const end = Math.max(2, Math.ceil(last / STEP) + 1) * STEP;
    setPage((old) => (old.start === start && old.end === end ? old : { start, end }));
  }, []);
  return [page, onRange];
}
