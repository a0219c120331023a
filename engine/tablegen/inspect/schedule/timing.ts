import type { TableRecord } from "../../records/record.ts";
import { Kind, type Value } from "../../values/value.ts";
import type { Records } from "../records.ts";
import { ModelFault, type Branch, type Leaf } from "./branches.ts";

export interface ResourceUse {
  /** A resource or a group of a model; or the units of an itinerary's stage, any one of which will do. */
  readonly units: readonly TableRecord[];
  /** The cycle in which it is taken, and for how many it is held. */
  readonly start: number;
  readonly cycles: number;
}

export interface Timing {
  /** Nothing where the records leave it to C++ code, or the case is unsupported. So too for `microOps`. */
  readonly latency: number | undefined;
  readonly microOps: number | undefined;
  readonly resources: readonly ResourceUse[];
}

/** The timing under one choice of each variant. */
export interface Case extends Timing {
  readonly conditions: Branch["conditions"];
  readonly writes: Branch["operands"];
  readonly reads: readonly Leaf[];
  /** The part of the latency that comes from a read with a negative advance. */
  readonly delay: number;
  /** The def that says so. */
  readonly unsupportedBy: TableRecord | undefined;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);
const highest = (numbers: readonly number[]): number => numbers.reduce((most, each) => Math.max(most, each), 0);

/** A sequence's latencies add up, and the slowest operand counts. Throws a `ModelFault`. */
export function caseOf(records: Records, { conditions, operands }: Branch): Case {
  const isRead = ({ def }: Leaf): boolean => records.isA(def, "SchedRead");
  const writes = operands.filter((leaves) => leaves.length > 0 && !leaves.some(isRead));
  const reads = operands.flat().filter(isRead);
  const unsupportedBy = operands.flat().find(({ holder }) => records.number(holder, "Unsupported") === 1)?.holder;
  const parts = { conditions, writes, reads, unsupportedBy };
  if (unsupportedBy) return { ...parts, latency: undefined, microOps: undefined, resources: [], delay: 0 };

  const timings = writes.map((leaves) => leaves.map(({ holder }) => timingOfWrite(records, holder)));
  const latencies = timings.map((sequence) => sum(sequence.map(({ latency }) => latency)));
  // As in llvm-mca, a read that is needed early whatever wrote it makes the instruction that much slower.
  const general = reads.filter(({ holder }) => records.items(holder, "ValidWrites").length === 0);
  const delay = highest(general.map(({ holder }) => -(records.number(holder, "Cycles") ?? 0)));
  const resources = new Map<TableRecord, ResourceUse>();
  for (const use of timings.flat().flatMap((timing) => timing.resources)) {
    const earlier = resources.get(use.units[0]);
    resources.set(use.units[0], earlier ? { ...earlier, cycles: earlier.cycles + use.start + use.cycles } : use);
  }
  return {
    ...parts,
    latency: latencies.some((latency) => latency < 0) ? undefined : highest(latencies) + delay,
    microOps: sum(timings.flat().map(({ microOps }) => microOps)),
    resources: [...resources.values()],
    delay,
  };
}

/** Of a `WriteRes` or a `SchedWriteRes`. Throws a `ModelFault`. */
export function timingOfWrite(records: Records, holder: TableRecord): Timing & { latency: number; microOps: number } {
  const numberIn = (field: string): number => {
    const number = records.number(holder, field);
    if (number === undefined) throw new ModelFault(`${records.name(holder)} has no number in ${field}`, holder);
    return number;
  };
  const units = records.list(holder, "ProcResources");
  // They had other names until LLVM 18.
  const [ends, starts] = [
    ["ReleaseAtCycles", "ResourceCycles"],
    ["AcquireAtCycles", "StartAtCycles"],
  ].map((fields) => {
    const cycles = fields.flatMap((field) => numbersIn(records, holder, field));
    if (cycles.length === 0 || cycles.length === units.length) return cycles;
    throw new ModelFault(`there are ${cycles.length} ${fields[0]} for ${units.length} ProcResources`, holder);
  });
  const resources = units.map((unit, index) => {
    const start = starts.at(index) ?? 0;
    return { units: [unit], start, cycles: (ends.at(index) ?? 1) - start };
  });
  return { latency: numberIn("Latency"), microOps: numberIn("NumMicroOps"), resources };
}

export interface Itinerary extends Timing {
  readonly data: TableRecord;
  /** When the last stage ends. */
  readonly stageLatency: number;
  /** When each output is ready, as far as `OperandCycles` goes. */
  readonly outputCycles: readonly number[];
}

/** The latency is that of the last output or, if none has a cycle, that of the stages. */
export function itineraryOf(records: Records, data: TableRecord, instruction: TableRecord): Itinerary {
  let next = 0;
  const resources = records.list(data, "Stages").map((stage): ResourceUse => {
    const [start, cycles, step] = [next, records.number(stage, "Cycles") ?? 0, records.number(stage, "TimeInc") ?? -1];
    next += step < 0 ? cycles : step;
    return { units: records.list(stage, "Units"), start, cycles };
  });
  const stageLatency = highest(resources.map(({ start, cycles }) => start + cycles));
  const outputCycles = numbersIn(records, data, "OperandCycles").slice(0, countOutputs(records, instruction));
  const microOps = records.number(data, "NumMicroOps") ?? -1;
  const latency = outputCycles.length > 0 ? highest(outputCycles) : stageLatency;
  return { data, latency, microOps: microOps < 0 ? undefined : microOps, resources, stageLatency, outputCycles };
}

/** An operand with parts has a cycle for each. */
function countOutputs(records: Records, instruction: TableRecord): number {
  const argumentsIn = (def: TableRecord, field: string): readonly Value[] => {
    const dag = records.value(def, field);
    return dag?.kind === Kind.Dag ? dag.operands.slice(1) : [];
  };
  const counts = argumentsIn(instruction, "OutOperandList").map((operand) => {
    const type = operand.kind === Kind.Dag ? operand.operands[0] : operand;
    if (type.kind !== Kind.Def) return 1;
    return records.name(type.data) === "variable_ops" ? 0 : argumentsIn(type.data, "MIOperandInfo").length || 1;
  });
  return sum(counts);
}

function numbersIn(records: Records, def: TableRecord, field: string): number[] {
  return records.items(def, field).flatMap((item) => (item.kind === Kind.Int ? Number(item.data) : []));
}
