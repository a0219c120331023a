import { columnTitle, NAME_COLUMN, type TableLayout } from "./preferences.ts";

type Widths = TableLayout["widths"];

const NARROWEST_NAME = 190;
const NARROWEST_FIELD = 90;

/** Just enough for the column's title and buttons. */
export function narrowWidth(column: string): number {
  return Math.min(200, 52 + Math.ceil(columnTitle(column).length * 7.5));
}

/** The chosen widths, with the room that they leave shared among the other columns. */
export function fitted(columns: readonly string[], chosen: Widths, room: number): Widths {
  const isChosen = (column: string): boolean => Object.hasOwn(chosen, column);
  const least = (column: string): number => {
    if (isChosen(column)) return chosen[column];
    return column === NAME_COLUMN ? NARROWEST_NAME : Math.max(NARROWEST_FIELD, narrowWidth(column));
  };
  const spare = Math.max(0, room - columns.reduce((sum, column) => sum + least(column), 0));
  const share = Math.floor(spare / columns.filter((column) => !isChosen(column)).length);
  return Object.fromEntries(columns.map((column) => [column, least(column) + (isChosen(column) ? 0 : share)]));
}

/** How many characters to ask for: more than the widest column shows, in steps so that a drag seldom asks again. */
export function cellLength({ columns, widths }: TableLayout, room: number): number {
  const all = fitted([NAME_COLUMN, ...columns], widths, room);
  const widest = Math.max(0, ...columns.map((column) => all[column]));
  return 40 * Math.ceil(widest / 7 / 40) + 20;
}
