import type { Work } from "../../../../inspect/database.ts";
import type { Fault } from "../../../../inspect/lint/rule.ts";
import { inSteps } from "../../../../inspect/query/steps.ts";

const NAMES_SHOWN = 6;

export function* faultsOfEach<Item>(
  items: readonly Item[],
  faultsOf: (item: Item) => readonly Fault[],
  batch = 128,
): Work<Fault[]> {
  const faults: Fault[] = [];
  yield* inSteps(items.length, batch, (index) => faults.push(...faultsOf(items[index])));
  return faults;
}

/** `'A', 'B' and 'C'`, or the first few and how many more. */
export function quotedList(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => `'${name}'`);
  const last = names.length > shown.length ? `${names.length - shown.length} more` : shown.pop();
  return shown.length === 0 ? (last ?? "") : `${shown.join(", ")} and ${last}`;
}
