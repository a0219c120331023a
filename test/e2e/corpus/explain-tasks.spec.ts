import { corpusPath, expect, test } from "../fixture.ts";
import { Explanation } from "../pages/explanation.ts";

// Questions from real backend work, on LLVM 19. The expected lines were traced by a model reading the source.

const target = (name: string) => [corpusPath("llvm-19/llvm/lib/Target", name, `${name}.td`)];

test("X86: what made a def, why it needs VLX, and how a field is computed", async ({ launch }) => {
  const explanation = await Explanation.of(launch(target("X86")));
  const { workbench, source, writes, inputs, current } = explanation;

  await test.step("what made VADDPSZrmbkz", async () => {
    await workbench.goTo("VADDPSZrmbkz");
    await workbench.link(workbench.pane("Record"), "made by").click();
    await expect(explanation.namePieces).toHaveText([/^VADD .*:5674$/, /^PSZ .*:5598$/, /^rmb .*:5556$/, /^kz .*:55$/]);
    await expect(explanation.origin).toHaveText([
      /^defm VADD X86InstrAVX512.td:5674/,
      /^defm PSZ X86InstrAVX512.td:5598/,
      /^defm rmb X86InstrAVX512.td:5556/,
      /^parent multiclass +X86InstrAVX512.td:96AVX512_maskable_custom</,
      /^def NAME#kz X86InstrAVX512.td:55$/,
    ]);
  });

  await test.step("why VADDPSZ128rr needs VLX", async () => {
    await explanation.open("VADDPSZ128rr.Predicates");
    await expect(writes).toHaveText([
      /^Wins: +\[prd, HasVLX\] X86InstrAVX512.td:5607/,
      /^Loses: .* Target.td:858.*Requires, listed at X86InstrUtils.td:841/,
      /^Loses: .* Target.td:609/,
      /^Loses: .* Target.td:544/,
    ]);
    await expect(source.title).toHaveText("X86InstrAVX512.td:5607");
    await explanation.descend("defm VADD", "prd = HasAVX512");
    await workbench.link(current, "X86InstrAVX512.td:5674").click();
    await expect(source.marked).toHaveText("HasAVX512");
  });

  await test.step("how VADDPSZrmbkz.CD8_Scale comes to 4", async () => {
    await explanation.open("VADDPSZrmbkz.CD8_Scale");
    await expect(writes).toHaveText([/X86InstrFormats.td:276/]);
    await explanation.descend("final pass", "6-0 from", "CD8_EltSize = 4");
    await expect(explanation.steps.filter({ hasText: /^branch/ })).toHaveText([/then/, /else/, /then/]);
    await workbench.link(current, "Explain CD8_EltSize").click();
    await expect(writes.first()).toContainText("!srl(esize, 3) X86InstrUtils.td:62");
    await expect(inputs).toHaveText([/^esize = 32 .*X86InstrAVX512.td:5600$/]);
  });
});

test("AArch64: a let that does nothing, and who sets each bit", async ({ launch }) => {
  const explanation = await Explanation.of(launch(target("AArch64")));
  const { workbench, selectedLet, writes } = explanation;

  await test.step("the let of IsLE", async () => {
    await workbench.tab("Lets").click();
    await workbench.button("Never win").click();
    await workbench.filter("Filter lets").fill("SVEInstrInfo.td:2963");
    await expect(explanation.lets).toHaveText([/^Predicates = \[IsLE\] overridden loses 14 around /]);
    await explanation.lets.click();
    await expect(selectedLet.getByRole("listitem")).toHaveText([/AArch64SVEInstrInfo.td:2386.* 14 defs/]);
    await selectedLet.getByRole("option").first().click();
    await expect(writes.first()).toHaveText(/^Wins: .*AArch64SVEInstrInfo.td:2386/);
    await expect(writes.filter({ hasText: "[IsLE]" })).toHaveText(/^Loses: .*:2963/);
  });

  await test.step("the bits of ADDWri.Inst", async () => {
    await explanation.open("ADDWri.Inst");
    const lines = {
      31: 2914,
      30: 2795,
      29: 2796,
      "28-24": 2797,
      "23-22": 2809,
      "21-10": 2810,
      "9-5": 2798,
      "4-0": 2799,
    };
    await expect(writes.filter({ hasText: /^Wins/ })).toHaveCount(8);
    for (const [bits, line] of Object.entries(lines)) {
      await expect(writes.filter({ hasText: `Wins: ${bits} ` })).toContainText(`AArch64InstrFormats.td:${line}`);
    }
    await expect(workbench.page.getByRole("group", { name: "Encoding of Inst" })).toContainText("value 0x11000000");
  });
});

test("RISCV: how a pseudo's BaseInstr becomes VADD_VV", async ({ launch }) => {
  const explanation = await Explanation.of(launch(target("RISCV")));
  const { steps, source } = explanation;
  await explanation.open("PseudoVADD_VV_M1_MASK.BaseInstr");
  await expect(explanation.writes).toHaveText([/PseudoToVInst<NAME>.*RISCVInstrInfoVPseudos.td:525/]);
  await explanation.descend(
    "defm PseudoVADD",
    /PseudoToVInst<.*>.VInst/,
    "while parsing",
    "!foldl unrolls into 26 rounds",
  );
  await expect(source.title).toHaveText("RISCVInstrInfoVPseudos.td:135");
  await explanation.descend(/^inherit PseudoToVInst<NAME>/, '!subst gives "VADD_VV"');
  await expect(steps.filter({ hasText: /^fold !subst/ })).toHaveText([
    /"VADD_VV_M1_MASK"/,
    /"VADD_VV_M1"/,
    /"VADD_VV"/,
  ]);
  await explanation.step("out");
  await expect(explanation.current).toContainText("23 steps inside it change nothing");
});

test("AMDGPU: where a def's Predicates come from", async ({ launch }) => {
  const explanation = await Explanation.of(launch(target("AMDGPU")));
  const { workbench, writes, inputs } = explanation;
  await explanation.open("DS_ADD_F64_vi.Predicates");
  await expect(workbench.field("Predicates")).toContainText("[HasLdsAtomicAddF64, isGFX8GFX9]");
  await expect(writes).toHaveText([/^Wins: +!foldl.*AMDGPUPredicateControl.td:25/, /Target.td:609/, /Target.td:544/]);
  await expect(inputs).toContainText([
    /SubtargetPredicate = HasLdsAtomicAddF64 .*DSInstructions.td:65/,
    /AssemblerPredicate = isGFX8GFX9 .*DSInstructions.td:1564/,
  ]);
  await workbench.link(inputs, "SubtargetPredicate").click();
  await expect(inputs).toContainText([/DS_ADD_F64.SubtargetPredicate = HasLdsAtomicAddF64 .*DSInstructions.td:478/]);
});
