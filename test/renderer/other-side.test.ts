import { expect, test } from "vitest";
import { describeOtherSide } from "../../renderer/panels/changes/other-side.ts";

test.each([
  ["/src/llvm-19/llvm/X86/X86.td", [], "llvm-19/…/X86.td"],
  ["/mnt/old/llvm-19/llvm/X86/X86.td", [], "llvm-19/…/X86.td"],
  ["/src/llvm-21/llvm/ARM/ARM.td", [], "ARM/ARM.td"],
  ["/src/llvm-21/llvm/X86/X86.td", ["A", "B"], "X86.td -DA -DB"],
])("%s %j goes by %s", (root, defines, name) => {
  expect(describeOtherSide({ root, defines }, "/src/llvm-21/llvm/X86/X86.td")).toBe(name);
});
