import { memoize } from "../../../context/memoize.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Value } from "../../values/value.ts";
import type { Sets } from "../sets/sets.ts";
import { Branching, ModelFault } from "./branches.ts";
import { machinesOf, type Machine } from "./machine.ts";
import { caseOf, itineraryOf, type Case, type Itinerary, type Timing } from "./timing.ts";

/** A list of writes and reads for an instruction: its own, an `InstRW`'s or an `ItinRW`'s. */
export interface Assignment {
  readonly kind: "SchedRW" | "InstRW" | "ItinRW";
  readonly record: TableRecord;
  readonly field: string;
}

/** An instruction on one machine. */
export interface Schedule {
  /** The one that counts, if the model has any for the instruction. */
  readonly assignment: Assignment | undefined;
  readonly overridden: readonly Assignment[];
  readonly cases: readonly Case[];
  /** Whether a variant has a case that can never hold for this instruction, and so is not among them. */
  readonly omitsCases: boolean;
  readonly fault: ModelFault | undefined;
  readonly itinerary: Itinerary | undefined;
}

interface Outcome extends Pick<Schedule, "cases" | "omitsCases" | "fault"> {
  readonly hasVariants: boolean;
}

export class Schedules {
  readonly machines: ReadonlyMap<string, Machine>;
  /** Thousands of instructions share a few hundred lists. */
  private readonly outcomes = memoize((_: Machine) => new Map<Value | undefined, Outcome>());

  constructor(sets: Sets) {
    this.machines = machinesOf(sets);
  }

  of(instruction: TableRecord, machine: Machine): Schedule {
    const { records } = machine;
    const itineraryClass = records.record(instruction, "Itinerary");
    const data = machine.itineraryFor(itineraryClass);
    const itinerary = data && itineraryOf(records, data, instruction);
    const entries = (kind: "InstRW" | "ItinRW", subject: TableRecord | undefined): Assignment[] =>
      machine.entriesFor(kind, subject).map((record) => ({ kind, record, field: "OperandReadWrites" }));
    const [overrides, byClass] = [entries("InstRW", instruction), entries("ItinRW", itineraryClass)];
    const hasOwn = machine.describesWrites && records.items(instruction, "SchedRW").length > 0;
    const own: Assignment[] = hasOwn ? [{ kind: "SchedRW", record: instruction, field: "SchedRW" }] : [];
    const direct = overrides.length > 0 ? overrides.slice(0, 1) : own;

    const outcomeOf = (assignment: Assignment): Outcome => this.outcomeOf(assignment, instruction, machine);
    const hasWrites = ({ record, field }: Assignment): boolean =>
      records.list(record, field).some((def) => records.isA(def, "SchedWrite"));
    // The backend looks for variants before it reads any list as it stands, and those of an ItinRW first.
    const assignment =
      [...byClass, ...direct].find((each) => outcomeOf(each).hasVariants) ??
      [...direct, ...byClass].find(hasWrites) ??
      overrides.at(0);
    const overridden = assignment ? [...overrides, ...own, ...byClass].filter((each) => each !== assignment) : [];
    const { cases = [], omitsCases = false, fault } = assignment ? outcomeOf(assignment) : {};
    return { assignment, overridden, cases, omitsCases, fault, itinerary };
  }

  private outcomeOf({ record, field }: Assignment, instruction: TableRecord, machine: Machine): Outcome {
    const { records } = machine;
    const key = records.value(record, field);
    let outcome = this.outcomes(machine).get(key);
    if (!outcome) {
      const branching = new Branching(machine, instruction);
      let cases: Case[] = [];
      let fault: ModelFault | undefined;
      try {
        cases = branching.branchesOf(records.list(record, field)).map((branch) => caseOf(records, branch));
      } catch (error) {
        if (!(error instanceof ModelFault)) throw error;
        fault = error;
      }
      outcome = { cases, fault, hasVariants: branching.hasVariants, omitsCases: branching.omitsCases };
      if (!branching.dependsOnOpcode) this.outcomes(machine).set(key, outcome);
    }
    return outcome;
  }
}

/** Those of the cases that are supported or, if the model has no list for the instruction, that of its itinerary. */
export function timingsOf({ assignment, cases, itinerary }: Schedule): readonly Timing[] {
  if (assignment) return cases.filter(({ unsupportedBy }) => !unsupportedBy);
  return itinerary ? [itinerary] : [];
}
