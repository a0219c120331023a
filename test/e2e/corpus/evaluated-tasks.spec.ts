import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { corpusPath, expect, test } from "../fixture.ts";
import { Answer } from "../pages/answer.ts";
import { Explanation } from "../pages/explanation.ts";

// Each cause is at most three clicks from its field. The expected lines were traced by a model reading the source.

const target = (name: string) => [corpusPath("llvm-19/llvm/lib/Target", name, `${name}.td`)];

test("AMDGPU: why an instruction has $omod, and where its Predicates come from", async ({ launch }) => {
  const explanation = await Explanation.of(launch(target("AMDGPU")));
  const { workbench, source } = explanation;
  const answer = new Answer(explanation);

  await test.step("$omod, in two clicks", async () => {
    await explanation.open("V_FMA_F32_e64.InOperandList");
    await answer.part("omod0:$omod").click();
    await expect(source.title).toHaveText("SIInstrInfo.td:1760");
    await expect(source.marked).toHaveText("omod0:$omod");
    await expect(answer.reasons).toHaveCount(6);
    await expect(answer.reasons.last()).toContainText("HasOMod is true, from f32.isFP");
    await workbench.link(answer.why, "f32.isFP").click();
    await expect(source.title).toHaveText("ValueTypes.td:42");
  });

  await test.step("each predicate, in one", async () => {
    await explanation.open("DS_ADD_F64_vi.Predicates");
    await expect(answer.evaluated).toContainText(
      /!foldl.*SubtargetPredicate HasLdsAtomicAddF64.*AMDGPUPredicateControl.td:26/,
    );
    await answer.part("HasLdsAtomicAddF64").click();
    await expect(source.title).toHaveText("DSInstructions.td:478");
    await expect(answer.reasons.last()).toHaveText("Predicates ← SubtargetPredicate ← DS_ADD_F64.SubtargetPredicate");
    await answer.part("isGFX8GFX9").click();
    await expect(source.title).toHaveText("DSInstructions.td:1564");
  });
});

test("X86: how CD8_Scale comes to 4, in two clicks", async ({ launch }) => {
  const explanation = await Explanation.of(launch(target("X86")));
  const answer = new Answer(explanation);
  await explanation.open("VADDPSZrmbkz.CD8_Scale");
  await expect(answer.evaluated).toContainText(/X86InstrFormats.td:276.*\{2\} 0,.*hasEVEX_B 1,\s+CD8_EltSize 4,/);
  await expect(answer.evaluated.locator(".untaken")).toContainText(["!shl(CD8_EltSize", "!srl(VectSize"]);
  await answer.open("CD8_EltSize");
  await expect(answer.evaluated).toContainText(/CD8_EltSize = !srl\(esize 32, 3\) 4 .*X86InstrUtils.td:62/);
  await answer.open("esize");
  await expect(answer.evaluated).toContainText(/esize = 32 .*X86InstrAVX512.td:5600/);
});

test("RISCV: how a pseudo's BaseInstr becomes VADD_VV, in two clicks", async ({ launch }) => {
  const explanation = await Explanation.of(launch(target("RISCV")));
  const answer = new Answer(explanation);
  await explanation.open("PseudoVADD_VV_M1_MASK.BaseInstr");
  await expect(answer.evaluated).toContainText(/PseudoToVInst<NAME.*RISCVInstrInfoVPseudos.td:525/);
  await answer.open("VInst");
  await expect(answer.evaluated).toContainText(/!foldl.*RISCVInstrInfoVPseudos.td:135/);
  await answer.open("!foldl");
  await expect(answer.evaluated).toContainText(
    /"VADD_VV_M1_MASK" round 1 of 26.*"VADD_VV_M1" round 10 of 26.*"VADD_VV" round 21 of 26.*23 other rounds change nothing/,
  );
});

test("MLIR: where each trait of an operation comes from, in one click", async ({ launch }) => {
  const includes = execFileSync(process.env.LLVM_CONFIG ?? "llvm-config-22", ["--includedir"], {
    encoding: "utf8",
  }).trim();
  const explanation = await Explanation.of(
    launch([join(includes, "mlir/Dialect/Arith/IR/ArithOps.td"), "-I", includes]),
  );
  const { source } = explanation;
  const answer = new Answer(explanation);
  const markedLine = source.text.locator(".source-marked-line");
  await explanation.open("Arith_AddIOp.traits");
  await answer.part("Commutative").click();
  await expect(source.marked).toHaveText("Commutative");
  await expect(markedLine).toContainText("def Arith_AddIOp");
  await answer.part("SameOperandsAndResultType").click();
  await expect(source.marked).toHaveText("SameOperandsAndResultType");
  await expect(markedLine).toContainText("Arith_Op<mnemonic, traits #");
});
