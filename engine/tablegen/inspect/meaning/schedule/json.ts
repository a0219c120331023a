import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import type { Machine } from "../../schedule/machine.ts";
import { timingsOf, type Assignment, type Schedule } from "../../schedule/schedules.ts";
import type { Timing } from "../../schedule/timing.ts";
import { recordsOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import { caveatsOf, whenText, whyNone } from "./wording.ts";

/** Without a timing, `variants` is empty and `reason` says why. */
export function scheduleJson(
  database: Database,
  instruction: TableRecord,
  machine: Machine,
  schedule: Schedule,
): object {
  const records = recordsOf(database);
  const { assignment, overridden, cases, itinerary } = schedule;
  const names = (defs: readonly TableRecord[]): string[] => defs.map((def) => records.name(def));
  const placeOf = (record: TableRecord, field?: string): object => {
    const { location } = sourceOf(database, record, field);
    return { record: records.name(record), file: location?.file, line: location?.line };
  };
  const assignmentJson = ({ kind, record, field }: Assignment): object => ({
    kind,
    ...placeOf(record, kind === "SchedRW" ? field : undefined),
    list: names(records.list(record, field)),
  });
  const timingJson = ({ latency, microOps, resources }: Timing): object => ({
    latency: latency ?? null,
    microOps: microOps ?? null,
    resources: resources.map(({ units, start, cycles }) => ({ name: names(units).join("|"), cycles, start })),
  });
  const hasTimings = timingsOf(schedule).length > 0;
  const variants = cases.map((each) => ({
    when: whenText(database, each, cases) ?? null,
    ...timingJson(each),
    unsupported: each.unsupportedBy && true,
    forwardingDelay: each.delay || undefined,
    writes: each.writes.map((leaves) =>
      leaves.map(({ def, holder }) => ({ name: records.name(def), ...placeOf(holder, "Latency") })),
    ),
  }));
  const holder = machine.model ?? machine.itineraries;
  const byItinerary = !assignment && itinerary;
  return {
    model: holder ? records.name(holder) : null,
    variants: byItinerary ? [{ when: null, ...timingJson(itinerary) }] : hasTimings ? variants : [],
    reason: hasTimings ? undefined : whyNone(machine, schedule),
    from: byItinerary
      ? { kind: "InstrItinData", ...placeOf(itinerary.data) }
      : assignment && assignmentJson(assignment),
    overridden: overridden.map(assignmentJson),
    itinerary: itinerary && {
      ...timingJson(itinerary),
      stageLatency: itinerary.stageLatency,
      outputCycles: itinerary.outputCycles,
    },
    caveats: caveatsOf(database, instruction, machine, schedule).map(({ message }) => message),
  };
}
