import type { ValueText } from "../../../../inspect/browse/value-text.ts";
import type { Database } from "../../../../inspect/database.ts";
import { clipped, counted } from "../../../../inspect/report/layout.ts";
import type { TableRecord } from "../../../records/record.ts";
import type { Machine } from "../../schedule/machine.ts";
import { testOf } from "../../schedule/predicates.ts";
import type { Schedule } from "../../schedule/schedules.ts";
import type { Case, ResourceUse, Timing } from "../../schedule/timing.ts";
import { mention, separated } from "../facts.ts";
import { recordsOf, setsOf } from "../records.ts";

const LONGEST_CONDITION = 300;

/** Several timings give both of two numbers, or the range of more. */
export function numbersText(timings: readonly Timing[]): string {
  const distinct = (key: "latency" | "microOps"): string => {
    const numbers = [...new Set(timings.map((timing) => timing[key]))].sort((left = 0, right = 0) => left - right);
    const texts = numbers.map((number) => number ?? "?");
    return texts.length > 2 ? `${texts[0]} to ${texts.at(-1)}` : texts.join(" or ");
  };
  const microOps = distinct("microOps");
  return `latency ${distinct("latency")}, ${microOps} ${microOps === "1" ? "µop" : "µops"}`;
}

export function resourcesText(database: Database, resources: readonly ResourceUse[]): ValueText {
  const texts = resources.map(({ units, start, cycles }) => [
    ...separated(
      units.map((unit) => [mention(database, unit)]),
      "|",
    ),
    ...(cycles === 1 ? [] : [` ×${cycles}`]),
    ...(start === 0 ? [] : [` from cycle ${start}`]),
  ]);
  return separated(texts, ", ");
}

/** Nothing for a case that always holds. */
export function whenText(database: Database, { conditions }: Case, cases: readonly Case[]): string | undefined {
  if (conditions.length === 0) return cases.length > 1 ? "otherwise" : undefined;
  return conditions.map((choice) => predicateText(database, choice)).join(" and ");
}

/** The predicate of a `SchedVar` or, if that has no name, the test that it wraps. */
export function predicateOf(database: Database, choice: TableRecord): TableRecord {
  const records = recordsOf(database);
  const predicate = records.record(choice, "Predicate") ?? choice;
  return records.model.isAnonymous(predicate) ? testOf(records, predicate) : predicate;
}

/** Its name or, if it has none, what was written. */
function predicateText(database: Database, choice: TableRecord): string {
  const records = recordsOf(database);
  const { model } = records;
  const test = predicateOf(database, choice);
  if (!model.isAnonymous(test)) return records.name(test);
  const code = records.text(test, "Predicate")?.trim();
  return clipped(code ?? model.labeller.classAndArguments(test, LONGEST_CONDITION), LONGEST_CONDITION);
}

/** Why a schedule has no timing. */
export function whyNone(machine: Machine, { assignment, cases, fault }: Schedule): string {
  if (fault) return `not known: ${fault.message}`;
  if (assignment) return cases.length > 0 ? "unsupported" : "no case of its variants can hold";
  if (machine.describesWrites) return "the model has nothing for this instruction";
  return machine.itineraries ? "the itineraries have nothing for this instruction" : "no scheduling model";
}

export interface Caveat {
  readonly message: string;
  readonly record: TableRecord;
  readonly field: string;
}

/** What makes the numbers doubtful. */
export function caveatsOf(
  database: Database,
  instruction: TableRecord,
  machine: Machine,
  schedule: Schedule,
): Caveat[] {
  const records = recordsOf(database);
  const { model } = machine;
  if (!model) return [];
  const caveats: Caveat[] = [];
  const needed = records.list(instruction, "Predicates");
  const lacking = records.list(model, "UnsupportedFeatures").filter((predicate) => needed.includes(predicate));
  if (lacking.length > 0) {
    const message = `the model does not support ${lacking.map((predicate) => records.name(predicate)).join(", ")}`;
    caveats.push({ message, record: model, field: "UnsupportedFeatures" });
  }
  const overrides = machine.entriesFor("InstRW", instruction);
  // The backend emits its numbers all the same.
  if (overrides.length > 0 && records.number(overrides[0], "Unsupported") === 1) {
    caveats.push({ message: "its InstRW calls it unsupported", record: overrides[0], field: "Unsupported" });
  }
  if (overrides.length > 1 && records.number(model, "FullInstRWOverlapCheck") !== 0) {
    const message = `${counted(overrides.length, "InstRW")} match it, which the backend refuses`;
    caveats.push({ message, record: overrides[1], field: "Instrs" });
  }
  const broken = machine.defsOf("InstRW").flatMap((override) => setsOf(database).expand(override).faults);
  const fault = broken.find(({ kind }) => kind === "invalid");
  if (fault && schedule.assignment?.kind !== "InstRW") {
    caveats.push({ ...fault, message: `an InstRW that may be meant for it has a fault: ${fault.message}` });
  }
  return caveats;
}
