import type { DroppedLocation, VariableEvent } from "../../../engine/metadata/inspect/passes/losses.ts";
import type { DumpRow, PassRow } from "../../../engine/metadata/inspect/passes/timeline.ts";
import type { TreeRow } from "../../widgets/tree.tsx";

export type ListedPass = DumpRow & Partial<PassRow>;
export type PassEvent = DroppedLocation | VariableEvent;

export interface Row extends TreeRow {
  readonly pass: ListedPass;
  /** Of a row below a pass. */
  readonly event?: PassEvent;
}

export interface RowChoices {
  readonly filter: string;
  /** Whether the filter is the name of a variable, whose whole story is then shown. */
  readonly isVariable: boolean;
  readonly onlyLosses: boolean;
  readonly closed: ReadonlySet<string>;
}

export function rowsOf(passes: readonly ListedPass[], { filter, isVariable, onlyLosses, closed }: RowChoices): Row[] {
  const words = filter.toLowerCase().split(/\s+/);
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  return passes.flatMap((pass): Row[] => {
    const { locations = [], variables = [] } = pass.losses ?? {};
    const title = `${pass.pass} ${pass.unit}`;
    const events = isVariable
      ? variables.filter(({ name }) => name === filter)
      : [...variables.filter(({ isLoss }) => isLoss), ...locations].filter((event) =>
          matches(`${title} ${event.function} ${event.text}`),
        );
    const isListed = !isVariable && matches(title) && (!onlyLosses || pass.hasError);
    if (events.length === 0 && !isListed) return [];
    const key = String(pass.number);
    const expanded = events.length > 0 ? !closed.has(key) : undefined;
    const below = events.map((event, index) => ({ key: `${key} ${index}`, depth: 1, tall: true, pass, event }));
    return [{ key, depth: 0, expanded, pass }, ...(expanded ? below : [])];
  });
}
