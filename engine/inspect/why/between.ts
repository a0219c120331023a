import { lastAtOrBefore } from "../../context/sources.ts";

/** Of items in the order of their keys, those from `start` to just before `end`. */
export function between<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => number,
  start: number,
  end: number,
): Item[] {
  const countBefore = (key: number): number =>
    lastAtOrBefore(items.length + 1, (count) => keyOf(items[count - 1]), key - 1);
  return items.slice(countBefore(start), countBefore(end));
}
