import { IntList } from "../../context/int-list.ts";
import type { Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { Tracker } from "./tracker.ts";
import type { Unit } from "./unit.ts";

/** The logs are copied without the entries of dropped units once those are this share of them. */
const MOST_GARBAGE = 1 / 3;
/** Values are never dropped from their pool, and those of records that are gone keep these alive. */
const MOST_NEW_VALUES = 1 / 4;
const FEW_VALUES = 50_000;

/** Whether a fresh load would free much memory. */
export function isCluttered({ values }: TableGenContext, { valuesOfLoad }: Tracker): boolean {
  return values.all.length - valuesOfLoad > Math.max(FEW_VALUES, valuesOfLoad * MOST_NEW_VALUES);
}

/** Takes out of the logs what units that are gone put there. */
export function dropEntries(context: TableGenContext, tracker: Tracker, dropped: readonly Unit[]): void {
  const { expressions, symbols } = context;
  const { ledger } = tracker;
  for (const unit of dropped) {
    symbols.erase(unit.firstSymbol, unit.symbolCount);
    expressions.erase(unit.firstEntry, unit.entryCount);
    tracker.deadEntries += unit.symbolCount + unit.entryCount + unit.readCount + unit.writeCount;
  }
  if (
    tracker.deadEntries <=
    (symbols.length + expressions.length + ledger.reads.length + ledger.writes.length) * MOST_GARBAGE
  )
    return;
  tracker.deadEntries = 0;
  const units = tracker.units.all;
  const firstEntries = units.map((unit) => unit.firstEntry);
  ledger.reads = compacted(ledger.reads, 1, units, "firstRead", "readCount");
  ledger.writes = compacted(ledger.writes, 1, units, "firstWrite", "writeCount");
  symbols.compact((words, width) => compacted(words, width, units, "firstSymbol", "symbolCount"));
  expressions.compact((words, width) => compacted(words, width, units, "firstEntry", "entryCount"));
  units.forEach((unit, index) => {
    const shift = unit.firstEntry - firstEntries[index];
    expressions.renumber(unit.firstEntry, unit.entryCount, shift);
    for (const span of unit.spans as readonly (Span & { firstEntry?: number; endEntry?: number })[]) {
      if (span.firstEntry === undefined || span.endEntry === undefined) continue;
      span.firstEntry += shift;
      span.endEntry += shift;
    }
  });
}

/** The entries of those units, which are told where they are now. */
function compacted(
  words: IntList,
  width: number,
  units: readonly Unit[],
  first: "firstRead" | "firstWrite" | "firstSymbol" | "firstEntry",
  count: "readCount" | "writeCount" | "symbolCount" | "entryCount",
): IntList {
  const kept = new IntList(words.data.length);
  for (const unit of units) {
    const at = kept.extend(unit[count] * width);
    kept.data.set(words.data.subarray(unit[first] * width, (unit[first] + unit[count]) * width), at);
    unit[first] = at / width;
  }
  return kept;
}
