import type { ComputedField } from "../../../inspect/model.ts";
import type { TableRecord } from "../../records/record.ts";
import { timingsOf, type Schedules } from "./schedules.ts";
import type { Timing } from "./timing.ts";

const NUMBERS = ["latency", "microOps"] as const;

/** `latency@CPU`, `microOps@CPU` and `resources@CPU`. Variants give each distinct value once. */
export function scheduleFields(schedules: Schedules): ComputedField<TableRecord>[] {
  return [...schedules.machines].flatMap(([cpu, machine]): ComputedField<TableRecord>[] => {
    const timings = (def: TableRecord): readonly Timing[] =>
      machine.records.isA(def, "Instruction") ? timingsOf(schedules.of(def, machine)) : [];
    const whyEmpty = machine.describesWrites || machine.itineraries ? undefined : `'${cpu}' has no scheduling model`;
    const numbers = NUMBERS.map((key) => ({
      name: `${key}@${cpu}`,
      type: "int",
      whyEmpty,
      valuesOf: (def: TableRecord) =>
        [...new Set(timings(def).flatMap((timing) => timing[key] ?? []))].sort((left, right) => left - right),
    }));
    const valuesOf = (def: TableRecord): TableRecord[] => [
      ...new Set(timings(def).flatMap(({ resources }) => resources.flatMap(({ units }) => units))),
    ];
    const type = machine.describesWrites ? "list<ProcResourceKind>" : "list<FuncUnit>";
    return [...numbers, { name: `resources@${cpu}`, type, whyEmpty, valuesOf }];
  });
}
