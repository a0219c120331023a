import { expect, test } from "vitest";
import { moduleOf } from "./load.ts";
import { json } from "./program.ts";

const struct = (member: number) => `!DICompositeType(tag: DW_TAG_structure_type, name: "S", elements: !{!${member}})`;
const member = (scope: number, rest = "") =>
  `!DIDerivedType(tag: DW_TAG_member, name: "m", scope: !${scope}, baseType: null${rest})`;
const pointer = (base: number) => `!DIDerivedType(tag: DW_TAG_pointer_type, baseType: !${base})`;

test.each([
  ["twins", ["!{}", "!{}"], { reason: "merged" }],
  ["a distinct node", ["!{}", "distinct !{}"], { reason: "distinct", path: [] }],
  ["one that holds itself", ["!{!0}", "!{!1}"], { reason: "distinct", text: expect.stringContaining("holds itself") }],
  ["two kinds", ["!{}", '!DIBasicType(name: "int")'], { reason: "kind" }],
  ["equal cycles", ["!{!2}", "!{!3}", '!{!0, !"a"}', '!{!1, !"a"}'], { reason: "equal-cycles" }],
  [
    "types with members",
    [struct(2), struct(3), member(0), member(1)],
    { reason: "no-identifier", nodes: ["!0", "!1"] },
  ],
  [
    "an operand further down",
    [pointer(2), pointer(3), '!DIBasicType(name: "int", size: 32)', '!DIBasicType(name: "int", size: 64)'],
    { reason: "operand", path: ["baseType", "size"], nodes: ["!2", "!3"] },
  ],
  [
    "an operand inside a cycle",
    [struct(2), struct(3), member(0, ", line: 1"), member(1, ", line: 2")],
    { reason: "operand", path: ["elements", "operands[0]", "line"] },
  ],
  [
    "a distinct node further down",
    ["!{!2}", "!{!3}", "distinct !{}", "distinct !{}"],
    { reason: "distinct", path: ["operands[0]"] },
  ],
])("%s", async (_name, nodes, verdict) => {
  expect(await json("why-not-merged", moduleOf(nodes), "!0", "!1")).toMatchObject(verdict);
});
