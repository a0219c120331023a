import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { recordsOf, schedulesOf } from "../../../engine/tablegen/inspect/meaning/records.ts";
import { timingsOf } from "../../../engine/tablegen/inspect/schedule/schedules.ts";
import type { Timing } from "../../../engine/tablegen/inspect/schedule/timing.ts";
import { Random, SEED } from "../../engine/tablegen/random.ts";
import { chosenRoots } from "../tablegen/roots.ts";
import { scheduleTables, type TableTiming } from "./schedule-tables.ts";
import { chosenTargets, openRoot } from "./targets.ts";
import { llvm21 } from "./tools.ts";

const INSTRUCTIONS = 300;
const DRAWS = 60_000;

const MACHINES: Record<string, { triple: string; cpus: string[]; draw: (random: Random) => number[] }> = {
  AArch64: { triple: "aarch64", cpus: ["neoverse-v2", "cortex-a55"], draw: (random) => bytes(random, 4) },
  RISCV: {
    triple: "riscv64",
    cpus: ["sifive-p670", "sifive-x280"],
    draw: (random) =>
      random.chance(90) ? bytes(random, 4).map((byte, at) => (at ? byte : byte | 3)) : bytes(random, 2),
  },
  X86: {
    triple: "x86_64",
    cpus: ["skylake-avx512", "znver4"],
    draw(random) {
      const [first, second, third, opcode, operands] = bytes(random, 5);
      const evex = [0x62, (first & 0xf0) | (1 + random.below(3)), second | 0x7c, third | 8];
      const prefix = random.pick([[], [0x48], [0x0f], [0x66, 0x0f], [0x66, 0x0f, 0x38], [0xc5, first | 0xf8], evex]);
      return [...prefix, opcode, operands, ...bytes(random, random.pick([0, 0, 1, 4]))];
    },
  },
};

const bytes = (random: Random, count: number) => random.several(count, count, () => random.below(256));
const run = (tool: "llvm-mc" | "llvm-mca", args: string[], lines: readonly string[]) =>
  spawnSync(llvm21(tool), args, { input: `${lines.join("\n")}\n`, encoding: "utf8", maxBuffer: 1 << 29 });
const listed = (output: string) =>
  [...output.matchAll(/^\t(\w[^\n]*?)\s*(?:#|\/\/) <MCInst #\d+ (\w+)/gm)].map(([, line, name]) => ({ line, name }));

/** A line of assembly for each of many instructions, by the name of the def that the assembler makes of it. */
function sampleLines(target: string, flags: string[]) {
  const random = new Random(SEED);
  const words = Array.from({ length: DRAWS }, () => `[${MACHINES[target].draw(random).join(" ")}]`);
  const drawn = listed(run("llvm-mc", ["--disassemble", "--show-inst", ...flags], words).stdout);
  // In llvm-mca, a vsetvli makes it time the pseudo-instructions in place of what follows.
  const lines = [...new Map(drawn.map(({ name, line }) => [name, line])).values()].filter(
    (line) => !/^vset/.test(line),
  );
  const assembled = listed(run("llvm-mc", ["--show-inst", ...flags], lines).stdout);
  return new Map(assembled.map(({ name, line }) => [name, line]));
}

const targets = chosenTargets();

test.for(targets.filter(({ target }) => target in MACHINES))("$target: latencies are llvm-mca's", (root) => {
  const database = openRoot(root);
  const schedules = schedulesOf(database);
  const { triple, cpus } = MACHINES[root.target];
  for (const cpu of cpus) {
    const samples = sampleLines(root.target, [`-triple=${triple}`, `-mcpu=${cpu}`]);
    if (cpu === "neoverse-v2") samples.set("FMLAv4f32", "fmla v0.4s, v1.4s, v2.4s");
    const flags = ["--instruction-tables", "--json", "--resource-pressure=0", "--skip-unsupported-instructions=any"];
    const { stdout } = run("llvm-mca", [...flags, `-mtriple=${triple}`, `-mcpu=${cpu}`], [...samples.values()]);
    const [region] = (JSON.parse(stdout) as { CodeRegions: Region[] }).CodeRegions;
    const squeezed = (line: string) => line.replace(/\s+(#|\/\/) .*/s, "").replace(/\s/g, "");
    const nameOf = new Map([...samples].map(([name, line]) => [squeezed(line), name]));
    const faults: string[] = [];
    const compared = new Map<string, readonly Timing[]>();
    for (const { Instruction, Latency, NumMicroOpcodes } of region.InstructionInfoView.InstructionList) {
      const name = nameOf.get(squeezed(region.Instructions[Instruction]));
      if (name === undefined) continue;
      const ours = timingsOf(schedules.of(recordsOf(database).model.findDef(name)!, schedules.machines.get(cpu)!));
      compared.set(name, ours);
      if (!ours.some(({ latency, microOps }) => latency === Latency && microOps === NumMicroOpcodes))
        faults.push(`${name} has ${Latency}/${NumMicroOpcodes}, not ${ours.map(summary).join(" or ")}`);
    }
    const varying = [...compared.values()].filter((ours) => new Set(ours.map(summary)).size > 1).length;
    console.log(`${root.target} ${cpu}: ${compared.size} instructions, ${varying} with variants that differ`);
    expect.soft(faults).toEqual([]);
    expect.soft(compared.size).toBeGreaterThanOrEqual(INSTRUCTIONS);
    if (cpu === "neoverse-v2") expect(compared.get("FMLAv4f32")).toMatchObject([{ latency: 4 }]);
  }
});

interface Region {
  Instructions: string[];
  InstructionInfoView: { InstructionList: { Instruction: number; Latency: number; NumMicroOpcodes: number }[] };
}

const summary = ({ latency, microOps }: Timing | TableTiming) => `${latency}/${microOps}`;

test.for(targets)("$target: every instruction on every model is as in the backend's tables", (root) => {
  const { classOf, modelOf, tablesOf } = scheduleTables(root);
  const database = openRoot(root);
  const records = recordsOf(database);
  const schedules = schedulesOf(database);
  const aliases = records.defsOf("ProcessorAlias").map((alias) => records.text(alias, "Name"));
  expect(new Set(schedules.machines.keys())).toEqual(new Set([...modelOf.keys(), ...aliases]));
  expect(classOf.size).toBe(records.defsOf("Instruction").length);

  const isAlike = (ours: Timing, theirs: TableTiming) =>
    summary(ours) === summary(theirs) &&
    (ours.resources.length === 0) === (theirs.resources.size === 0) &&
    ours.resources.every(({ units, start, cycles }) => theirs.resources.get(records.name(units[0]))! >= start + cycles);
  const faults: string[] = [];
  const counts = { timed: 0, narrowed: 0, itineraries: 0 };
  for (const [model, cpu] of new Map([...modelOf].map(([cpu, model]) => [model, cpu]))) {
    const tables = tablesOf(model);
    for (const [name, number] of classOf) {
      const schedule = schedules.of(records.model.findDef(name)!, schedules.machines.get(cpu)!);
      const ours = schedule.cases.filter(({ unsupportedBy, writes }) => !unsupportedBy && writes.length > 0);
      const theirs = tables.timings(number);
      // The backend keeps the cases that can never hold.
      const isNarrowed = theirs.some((timing) => !ours.some((each) => isAlike(each, timing)));
      const isWrong = ours.some((each) => !theirs.some((timing) => isAlike(each, timing)));
      if (isWrong || (isNarrowed && !schedule.omitsCases) || (ours.length === 0 && theirs.length > 0))
        faults.push(
          `${name} on ${cpu} has ${theirs.map(summary).join()}, not ${ours.map(summary).join()} ${schedule.fault?.message ?? ""}`,
        );
      counts.timed += Number(ours.length > 0);
      counts.narrowed += Number(isNarrowed);

      const { microOps = 0, stages = [], cycles = [] } = tables.itinerary(number) ?? {};
      const { resources = [], outputCycles = [] } = schedule.itinerary ?? {};
      let next = 0;
      const starts = stages.map(([length, step]) => [
        (next += step < 0 ? length : step) - (step < 0 ? length : step),
        length,
      ]);
      const [own, expected] = [
        [
          schedule.itinerary ? (schedule.itinerary.microOps ?? -1) : 0,
          resources.map((use) => [use.start, use.cycles]),
          outputCycles,
        ],
        [microOps, starts, cycles.slice(0, outputCycles.length)],
      ].map((parts) => JSON.stringify(parts));
      if (number > 0 && own !== expected) faults.push(`${name} on ${cpu} has the itinerary ${expected}, not ${own}`);
      counts.itineraries += Number(schedule.itinerary !== undefined);
    }
  }
  console.log(`${root.target}: ${JSON.stringify(counts)}, ${faults.length} faults`);
  expect(faults.filter((_, index) => index % Math.ceil(faults.length / 20) === 0)).toEqual([]);
});

// The backends of 21 refuse these files, so there are no tables to compare with.
const olderTargets = chosenRoots().filter(({ name }) => /^llvm-19\/llvm\/lib\/Target\/(\w+)\/\1\.td$/.test(name));

test.for(olderTargets)("$name: every model can be followed for every instruction", (root) => {
  const database = openRoot(root);
  const records = recordsOf(database);
  const schedules = schedulesOf(database);
  const faults = new Set<string>();
  for (const machine of new Set(schedules.machines.values())) {
    const all = records.defsOf("Instruction").map((def) => schedules.of(def, machine));
    for (const { fault } of all) if (fault) faults.add(`${machine.cpus[0]}: ${fault.message}`);
    if (machine.describesWrites) expect(all.filter((each) => timingsOf(each).length > 0).length).toBeGreaterThan(100);
  }
  expect([...faults]).toEqual([]);
  if (!root.name.endsWith("X86.td")) return;
  // WriteFAddZ takes 4 cycles there, and its load 7.
  const schedule = schedules.of(records.model.findDef("VADDPSZrmbkz")!, schedules.machines.get("skylake-avx512")!);
  expect(timingsOf(schedule)).toMatchObject([{ latency: 11, microOps: 2 }]);
});
