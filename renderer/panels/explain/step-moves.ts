import type { StepRow } from "../../../engine/tablegen/inspect/explain/step-rows.ts";

export type Move = "back" | "forward" | "into" | "over" | "out" | "first" | "last";

/** The step that each move leads to, if there is one. Before any step is selected, every way on leads to the first. */
export function movesFrom(
  rows: readonly StepRow[],
  selected: string | undefined,
): Record<Move, StepRow["firstNested"]> {
  const at = rows.findIndex((row) => row.key === selected);
  const [first, last] = [rows.at(0), rows.at(-1)];
  if (at < 0) return { back: undefined, forward: first, into: first, over: first, out: undefined, first, last };
  const { depth, firstNested } = rows[at];
  return {
    back: rows[at - 1],
    forward: rows[at + 1],
    into: firstNested,
    over: rows.find((row, index) => index > at && row.depth <= depth),
    out: rows.findLast((row, index) => index < at && row.depth < depth),
    first,
    last,
  };
}

/** `2.0.4` is inside `2.0` and `2`. */
export function keysAround(key: string): string[] {
  return [...key.matchAll(/\./g)].map(({ index }) => key.slice(0, index));
}
