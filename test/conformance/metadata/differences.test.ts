import { expect, test } from "vitest";
import { moduleOf, records } from "../../engine/metadata/load.ts";
import { countNodes, roundTrip } from "./reference.ts";

const PTRAUTH = "!DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: null)";
const DISTINCT_LOCATIONS = `
define void @f() !dbg !3 {
  fence seq_cst, !dbg !4
  ret void, !dbg !5
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0)
!4 = distinct !DILocation(line: 1, scope: !3)
!5 = distinct !DILocation(line: 1, scope: !3)
`;

// Each is listed in docs/metadata.md.
test.each([
  ["constant expressions are not folded", moduleOf(["!{i8 add (i8 1, i8 2)}", "!{i8 3}"]), 2, 1],
  ["bitcode forgets that an instruction's location is distinct", DISTINCT_LOCATIONS, 6, 5],
  ["a ptrauth type with key 0 equals its twin", moduleOf([PTRAUTH, PTRAUTH]), 1, 2],
  ["a bound's type counts", moduleOf(["!DISubrangeType(bias: 1)", "!DISubrangeType(bias: i32 1)"]), 2, 1],
  [
    "an enumerator's width does not count",
    moduleOf(["-1", "s0xFF"].map((value) => `!DIEnumerator(name: "a", value: ${value})`)),
    1,
    2,
  ],
])("%s", (_name, module, ours, theirs) => {
  expect(countNodes(records(module))).toBe(ours);
  expect(countNodes(roundTrip(module, ["-disable-verify"]))).toBe(theirs);
});
