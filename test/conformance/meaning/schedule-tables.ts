// Reads the tables that llvm-tblgen generates for a target's schedules.
import { append } from "../../../engine/inspect/query/caches.ts";
import type { Root } from "../tablegen/roots.ts";
import { tblgenArguments } from "./targets.ts";
import { llvm21, outputOf } from "./tools.ts";

const UNSUPPORTED = 8191;
const VARIANT = 8190;

export interface TableTiming {
  /** A negative one in the table says that it is not known. */
  readonly latency: number | undefined;
  readonly microOps: number;
  /** When each is released, by name. The backend adds the groups and the super-resources of those that were written. */
  readonly resources: ReadonlyMap<string, number>;
}

export function scheduleTables(root: Root) {
  const generate = (backend: string) =>
    outputOf(llvm21("llvm-tblgen"), [backend, ...tblgenArguments(root)], { cwd: root.tree });
  const descriptions = generate("-gen-instr-info").matchAll(
    /\{ \d+,\t\d+,\t\d+,\t\d+,\t(\d+),.*\/\/ Inst #\d+ = (\S+)/g,
  );
  const classOf = new Map([...descriptions].map(([, number, name]) => [name, Number(number)]));
  const text = generate("-gen-subtarget");

  const arrays = new Map([...text.matchAll(/(\w+)(?:\[\])? = \{\n(.*?)\n\};/gs)].map(([, name, body]) => [name, body]));
  const ending = (end: string) => [...arrays].find(([name]) => name.endsWith(end))?.[1] ?? "";
  const numbers = (row: string) => (row.match(/-?\d+/g) ?? []).map(Number);
  const rowsOf = (body: string) =>
    [...body.matchAll(/^ *\{(?:DBGFIELD\((?:\/\*.*?\*\/ *)?\d+\))?([^}]*)\}/gm)].map(([, row]) => numbers(row));
  const [uses, latencies, advances] = ["WriteProcRes", "WriteLatency", "ReadAdvance"].map((name) =>
    rowsOf(ending(`${name}Table`)),
  );
  const stages = [...ending("Stages").matchAll(/\{ (\d+), [^,]+, (-?\d+),/g)].map((row) => [+row[1], +row[2]]);
  const operandCycles = numbers(ending("OperandCycles").replace(/\/\/.*/g, ""));

  // By "class model", the classes that a variant may resolve to.
  const transitions = new Map<string, number[]>();
  let [from, model] = ["", ""];
  for (const line of (/::resolveSchedClass\(.*?\n\}/s.exec(text)?.[0] ?? "").split("\n")) {
    from = /^ {2}case (\d+):/.exec(line)?.[1] ?? from;
    model = /getProcessorID\(\) == \d+\) \{ \/\/ (\w+)/.exec(line)?.[1] ?? model;
    const to = /^ +return (\d+); \/\//.exec(line)?.[1];
    if (to) append(transitions, `${from} ${model}`, Number(to));
  }

  const modelOf = new Map(
    [...ending("SubTypeKV").matchAll(/\{ "(.*?)",.*&(\w+) \}/g)].map(([, cpu, name]) => [cpu, name]),
  );
  const tablesOf = (name: string) => {
    const classes = rowsOf(arrays.get(`${name}SchedClasses`) ?? "");
    const units = [...(arrays.get(`${name}ProcResources`) ?? "").matchAll(/\{"(\w+)"/g)].map(([, unit]) => unit);
    const itineraries = rowsOf(arrays.get(/(\w+),\n.*$/.exec(arrays.get(name) ?? "")?.[1] ?? "") ?? "");
    /** Without those that are unsupported. */
    const timings = (number: number): TableTiming[] => {
      if (!classes[number] || classes[number][0] === UNSUPPORTED) return [];
      const [microOps, use, useCount, latency, latencyCount, advance, advanceCount] = classes[number];
      if (microOps === VARIANT) return (transitions.get(`${number} ${name}`) ?? []).flatMap(timings);
      if (latencyCount === 0) return [];
      const early = advances.slice(advance, advance + advanceCount).filter(([, writer]) => writer === 0);
      const cycles = latencies.slice(latency, latency + latencyCount).map(([each]) => each);
      return [
        {
          latency: cycles.some((each) => each < 0)
            ? undefined
            : Math.max(...cycles) + Math.max(0, ...early.map(([, , by]) => -by)),
          microOps,
          resources: new Map(uses.slice(use, use + useCount).map(([unit, end]) => [units[unit], end])),
        },
      ];
    };
    const itinerary = (number: number) => {
      if (!itineraries[number]) return undefined;
      const [microOps, firstStage, endStage, firstCycle, endCycle] = itineraries[number];
      return {
        microOps,
        stages: stages.slice(firstStage, endStage),
        cycles: operandCycles.slice(firstCycle, endCycle),
      };
    };
    return { timings, itinerary };
  };
  return { classOf, modelOf, tablesOf };
}
