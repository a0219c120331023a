import { expect, test } from "vitest";
import { NO_POSITION } from "../../../engine/context/sources.ts";
import { jsonOf, load, recordsOf, reportOf } from "./evaluate.ts";
import { mutant } from "./mutate.ts";
import { PROBE_OPTIONS } from "./probes.ts";
import { seeds } from "./random.ts";

/** Low, so that a mutant that runs away is stopped soon, and within a test's stack. */
const limits = { recursionDepth: 50, listLength: 10_000, records: 10_000 };

function faultIn(source: string) {
  try {
    const context = load(source, { ...PROBE_OPTIONS, limits });
    const { all, errorCount } = context.diagnostics;
    if (all.some(({ position }) => position === NO_POSITION)) return "a diagnostic has no place";
    if (/undefined(?!-)|\[object|NaN/.test(reportOf(context).join()) && !source.includes("undefined"))
      return "a message is garbled";
    if (errorCount > 0) return undefined;
    JSON.parse(jsonOf(context));
    return recordsOf(context).includes("- Defs -") ? undefined : "there are no records";
  } catch (error) {
    return (error as Error).stack;
  }
}

test("every mutant ends in records or a located diagnostic", process.env.TDSCOPE_ROUNDS ? { timeout: 0 } : {}, () => {
  const faults = seeds(2_000).flatMap((seed) => {
    const source = mutant(seed);
    const fault = faultIn(source);
    return fault ? [{ seed, source, fault }] : [];
  });
  expect(faults.slice(0, 5)).toEqual([]);
});
