import * as v from "valibot";
import { useDatabase } from "../../state/use-session.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { hiddenSchema, NOTHING_HIDDEN } from "./hide-menu.tsx";

export const NAME_COLUMN = "@name";
export const CLASS_COLUMN = "class";

const sortSchema = v.optional(
  v.object({ column: v.optional(v.string()), descending: v.optional(v.boolean(), false) }),
  {},
);
/** The paths after the name, in order. */
const columnsSchema = v.optional(v.array(v.string()), []);
const layoutSchema = v.object({
  columns: columnsSchema,
  widths: v.optional(v.record(v.string(), v.number()), {}),
  sort: sortSchema,
});
const savedQuerySchema = v.object({ name: v.string(), query: v.string(), columns: columnsSchema, sort: sortSchema });

export type TableLayout = v.InferOutput<typeof layoutSchema>;
export type SavedQuery = v.InferOutput<typeof savedQuerySchema>;

export const SAVED_QUERIES = preference("defTable.savedQueries", v.array(savedQuerySchema), []);
export const HIDDEN = preference("defTable.hidden", hiddenSchema, NOTHING_HIDDEN);

/** Latest first. */
const LAYOUTS = preference("defTable.layouts", v.array(v.object({ root: v.string(), layout: layoutSchema })), []);
const MOST_LAYOUTS = 50;
const NAMES_ONLY: TableLayout = { columns: [], widths: {}, sort: { descending: false } };

/** Fields differ from target to target, so each root file keeps its own columns. */
export function useTableLayout(): [TableLayout, (change: Partial<TableLayout>) => void] {
  const { root } = useDatabase().setup;
  const [layouts, setLayouts] = usePreference(LAYOUTS);
  const layout = layouts.find((entry) => entry.root === root)?.layout ?? NAMES_ONLY;
  const change = (part: Partial<TableLayout>): void => {
    const others = layouts.filter((entry) => entry.root !== root);
    setLayouts([{ root, layout: { ...layout, ...part } }, ...others].slice(0, MOST_LAYOUTS));
  };
  return [layout, change];
}

export function columnTitle(column: string): string {
  return column === NAME_COLUMN ? "Name" : column === CLASS_COLUMN ? "Class" : column;
}
