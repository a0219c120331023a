import { corpusPath, expect, test } from "../fixture.ts";
import { Workbench } from "../pages/workbench.ts";

// The expected values are llvm-tblgen's, from its JSON.
test("X86 opens with no set-up, and leads from its classes to a def's fields", async ({ launch }) => {
  const window = await Workbench.of(launch([corpusPath("llvm-21/llvm/lib/Target/X86/X86.td")]));
  await expect(window.status).toContainText("75,290 defs");
  await expect(window.button("No problems")).toBeVisible();

  await window.expand(window.class("InstructionEncoding"));
  await window.expand(window.class("Instruction"));
  await window.pick(window.class("X86Inst"));
  await expect(window.class("X86Inst")).toHaveText("X86Inst 22,018");
  await expect(window.title).toHaveText("X86Inst");

  await window.goTo("vaddpsz128rr");
  await expect(window.title).toHaveText("VADDPSZ128rr");
  // Its let beats the declarations in Requires, Instruction and InstructionEncoding.
  await expect(window.field("Predicates")).toHaveText("Predicates [HasAVX512, HasVLX] 3");
  await window.filter("Filter fields").fill("Opcode");
  await expect(window.field("Opcode")).toHaveText("Opcode 0x58 88 0b0101_1000");
  await window.filter("Filter fields").fill("OpEnc");
  await window.link(window.field("OpEnc"), "EncEVEX").click();
  await expect(window.title).toHaveText("EncEVEX");
});

test("AArch64's ADDWri shows who sets each bit", async ({ launch }) => {
  const root = corpusPath("llvm-19/llvm/lib/Target/AArch64/AArch64.td");
  const window = await Workbench.of(launch([root, "--record", "ADDWri.Inst"]));
  const diagram = window.page.getByRole("group", { name: "Encoding of Inst" });
  await expect(diagram).toContainText("value 0x11000000");
  const lines = { 31: 2914, 30: 2795, 29: 2796, "28-24": 2797, "23-22": 2809, "21-10": 2810, "9-5": 2798, "4-0": 2799 };
  for (const [bits, line] of Object.entries(lines)) {
    await diagram.getByRole("button", { name: new RegExp(`^Bits? ${bits}:`) }).click();
    await expect(window.link(diagram, `AArch64InstrFormats.td:${line}`)).toBeVisible();
  }
});
