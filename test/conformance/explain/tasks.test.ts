import { execFileSync } from "node:child_process";
import { basename, join, resolve } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";

// Questions from real backend work, on LLVM 19. The expected lines were traced by a model reading the source.

const PROJECT = join(import.meta.dirname, "../../..");
const TARGETS = resolve(process.env.TDSCOPE_CORPUS ?? join(PROJECT, "../shared/corpus"), "llvm-19/llvm/lib/Target");

function tdscope(command: string, target: string, ...words: string[]) {
  const line = [join(PROJECT, "dist/cli.js"), command, join(TARGETS, target, `${target}.td`), ...words, "--json"];
  return JSON.parse(execFileSync(process.execPath, line, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" }));
}

const place = ({ file, line }) => `${basename(file)}:${line}`;
const everyStep = (steps) => steps.flatMap((step) => [step, ...everyStep(step.steps)]);
const inputsOf = ({ inputs }) => inputs.map((input) => `${input.name} = ${input.value} ${place(input)}`);

describe("X86", () => {
  let origin, predicates, scale, elementSize;
  beforeAll(() => {
    const operands = ["VADDPSZrmbkz", "VADDPSZ128rr.Predicates", "VADDPSZrmbkz.CD8_Scale", "VADDPSZrmbkz.CD8_EltSize"];
    [origin, predicates, scale, elementSize] = tdscope("explain", "X86", ...operands);
  }, 300_000);

  test("what made VADDPSZrmbkz", () => {
    expect(origin.origin.map(({ kind, line }) => [kind, line])).toEqual([
      ["defm", 5674],
      ["defm", 5598],
      ["defm", 5556],
      ["multiclass", 96],
      ["def", 55],
    ]);
    expect(origin.namePieces.map((piece) => `${piece.text} ${place(piece)}`)).toEqual([
      "VADD X86InstrAVX512.td:5674",
      "PSZ X86InstrAVX512.td:5598",
      "rmb X86InstrAVX512.td:5556",
      "kz X86InstrAVX512.td:55",
    ]);
  });

  test("why VADDPSZ128rr needs VLX", () => {
    const [winner, ...losers] = predicates.writes;
    expect(predicates.value).toBe("[HasAVX512, HasVLX]");
    expect([place(winner), winner.wins]).toEqual(["X86InstrAVX512.td:5607", true]);
    // Instruction declares the field again, at 609.
    expect(losers.filter(({ wins }) => !wins).map(place)).toEqual(["Target.td:858", "Target.td:609", "Target.td:544"]);
    expect(place(losers[0].through.at(-1))).toBe("X86InstrUtils.td:841");
    expect(inputsOf(predicates)).toEqual(["prd = HasAVX512 X86InstrAVX512.td:5674"]);
  });

  test("how VADDPSZrmbkz.CD8_Scale comes to 4", () => {
    const steps = everyStep(scale.steps);
    expect([scale.value, ...scale.writes.map(place)]).toEqual(["{ 0, 0, 0, 0, 1, 0, 0 }", "X86InstrFormats.td:276"]);
    const branches = steps.filter(({ kind }) => kind === "branch").map(({ title }) => /then|else/.exec(title)![0]);
    expect(branches).toEqual(["then", "else", "then"]);
    expect(inputsOf(scale).at(-1)).toBe("CD8_EltSize = 4 X86InstrUtils.td:62");
    expect(everyStep(elementSize.steps)).toContainEqual(expect.objectContaining({ before: "!srl(32, 3)", after: "4" }));
    expect(inputsOf(elementSize)).toEqual(["esize = 32 X86InstrAVX512.td:5600"]);
  });
});

describe("AArch64", () => {
  test("the let of IsLE does nothing", () => {
    const lets = tdscope("lets", "AArch64", "--never-wins");
    const found = lets.find((each) => place(each) === "AArch64SVEInstrInfo.td:2963");
    expect(found).toMatchObject({ field: "Predicates", wins: 0, loses: 14, verdict: "overridden" });
    expect(found.losesTo.map((rival) => [place(rival), rival.defs])).toEqual([["AArch64SVEInstrInfo.td:2386", 14]]);
  });

  test("who sets each bit of ADDWri.Inst", () => {
    const [{ writes, value }] = tdscope("explain", "AArch64", "ADDWri.Inst");
    const winners = writes.filter(({ wins }) => wins).sort((a, b) => b.winningBits[0] - a.winningBits[0]);
    expect(new Set(winners.map(({ file }) => basename(file)))).toEqual(new Set(["AArch64InstrFormats.td"]));
    expect(winners.map(({ winningBits, line }) => [winningBits[0], winningBits.at(-1), line])).toEqual([
      [31, 31, 2914],
      [30, 30, 2795],
      [29, 29, 2796],
      [28, 24, 2797],
      [23, 22, 2809],
      [21, 10, 2810],
      [9, 5, 2798],
      [4, 0, 2799],
    ]);
    const fixed = value
      .slice(2, -2)
      .split(", ")
      .map((bit) => (bit === "1" ? 1 : 0));
    expect(parseInt(fixed.join(""), 2)).toBe(0x11000000);
  });
});

test("RISCV: how PseudoVADD_VV_M1_MASK.BaseInstr becomes VADD_VV", () => {
  const [{ value, writes, steps }] = tdscope("explain", "RISCV", "PseudoVADD_VV_M1_MASK.BaseInstr");
  expect([value, ...writes.map(place)]).toEqual(["VADD_VV", "RISCVInstrInfoVPseudos.td:525"]);
  const call = everyStep(steps).find(({ title }) => title.startsWith('PseudoToVInst<"PseudoVADD_VV_M1_MASK">.VInst'));
  const inside = everyStep(call.steps);
  const fold = inside.find(({ title }) => title.startsWith("!foldl"));
  expect([place(fold), fold.steps.length]).toEqual(["RISCVInstrInfoVPseudos.td:135", 26]);
  // The list is known when the class is read, so the fold unrolls there, into one !subst for each round.
  const substitutions = call.steps.flatMap((step) => step.steps).filter(({ title }) => title.startsWith("!subst"));
  expect(substitutions).toHaveLength(26);
  expect(substitutions.flatMap(({ title }) => /gives "(.*)"/.exec(title)?.[1] ?? [])).toEqual([
    "VADD_VV_M1_MASK",
    "VADD_VV_M1",
    "VADD_VV",
  ]);
});

test("AMDGPU: where DS_ADD_F64_vi.Predicates comes from", () => {
  const [predicates, copied] = tdscope(
    "explain",
    "AMDGPU",
    "DS_ADD_F64_vi.Predicates",
    "DS_ADD_F64_vi.SubtargetPredicate",
  );
  expect(predicates.value).toBe("[HasLdsAtomicAddF64, isGFX8GFX9]");
  expect(predicates.writes.map((write) => [place(write), write.wins])).toEqual([
    ["AMDGPUPredicateControl.td:25", true],
    ["Target.td:609", false],
    ["Target.td:544", false],
  ]);
  expect(inputsOf(predicates)).toContain("SubtargetPredicate = HasLdsAtomicAddF64 DSInstructions.td:65");
  expect(inputsOf(predicates)).toContain("AssemblerPredicate = isGFX8GFX9 DSInstructions.td:1564");
  expect(inputsOf(copied)).toContain("DS_ADD_F64.SubtargetPredicate = HasLdsAtomicAddF64 DSInstructions.td:478");
});
