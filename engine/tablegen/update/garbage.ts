import { IntList } from "../../context/int-list.ts";
import type { Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { Range } from "./ledger.ts";
import type { Tracker } from "./tracker.ts";
import type { Unit } from "./unit.ts";

/** A log is copied without the entries of dropped units once those are this share of it. */
const MOST_GARBAGE = 1 / 3;

/** Values are never dropped from their pool, and those of records that are gone keep these alive. */
const MOST_NEW_VALUES = 1 / 4;
const FEW_VALUES = 50_000;

/** Whether a fresh load would free much memory. */
export function isCluttered({ values }: TableGenContext, { valuesOfLoad }: Tracker): boolean {
  return values.all.length - valuesOfLoad > Math.max(FEW_VALUES, valuesOfLoad * MOST_NEW_VALUES);
}

export function compactLogs({ expressions, symbols }: TableGenContext, { ledger, units }: Tracker): void {
  const isWorthIt = (length: number, rangeOf: (unit: Unit) => Range): boolean =>
    units.reduce((garbage, unit) => garbage - (rangeOf(unit).end - rangeOf(unit).start), length) >
    length * MOST_GARBAGE;
  if (
    !isWorthIt(ledger.reads.length, (unit) => unit.reads) &&
    !isWorthIt(symbols.length, (unit) => unit.symbols) &&
    !isWorthIt(expressions.length, (unit) => unit.expressions)
  )
    return;
  ledger.reads = compacted(
    ledger.reads,
    1,
    units.map((unit) => unit.reads),
  );
  ledger.writes = compacted(
    ledger.writes,
    1,
    units.map((unit) => unit.writes),
  );
  symbols.compact((words, width) =>
    compacted(
      words,
      width,
      units.map((unit) => unit.symbols),
    ),
  );
  const starts = units.map((unit) => unit.expressions.start);
  expressions.compact((words, width) =>
    compacted(
      words,
      width,
      units.map((unit) => unit.expressions),
    ),
  );
  units.forEach((unit, index) => {
    const shift = unit.expressions.start - starts[index];
    expressions.renumber(unit.expressions, shift);
    for (const span of unit.spans as readonly (Span & { firstEntry?: number; endEntry?: number })[]) {
      if (span.firstEntry === undefined || span.endEntry === undefined) continue;
      span.firstEntry += shift;
      span.endEntry += shift;
    }
  });
}

/** The entries in those ranges, which are changed to say where they are now. */
function compacted(words: IntList, width: number, ranges: readonly Range[]): IntList {
  const kept = new IntList(words.data.length);
  for (const range of ranges) {
    const at = kept.extend((range.end - range.start) * width);
    kept.data.set(words.data.subarray(range.start * width, range.end * width), at);
    range.start = at / width;
    range.end = kept.length / width;
  }
  return kept;
}
