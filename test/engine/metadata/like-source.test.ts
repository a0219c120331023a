import { expect, test } from "vitest";
import { moduleOf } from "./load.ts";
import { edited, PROGRAM, run } from "./program.ts";

const INT = '!DIBasicType(name: "int", size: 32)';
const CHAR = '!DIBasicType(name: "char", size: 8)';
const derived = (tag: string, base: string, rest = "") =>
  `!DIDerivedType(tag: DW_TAG_${tag}, baseType: ${base}${rest})`;
const pointer = (base: string) => derived("pointer_type", base);
const constant = (base: string) => derived("const_type", base);
const array = (base: string, count: number) =>
  `!DICompositeType(tag: DW_TAG_array_type, baseType: ${base}, elements: !{!DISubrange(count: ${count})})`;
const member = (name: string, base: string, offset: number, size: number, rest = "") =>
  derived("member", base, `, name: "${name}", offset: ${offset}, size: ${size}${rest}`);
const shown = async (text: string, name: string) => (await run("show", text, name)).stdout.replace(/[^\S\n]+/g, " ");

test.each([
  ["const int *const", constant(pointer(constant(INT)))],
  ["void **", pointer(pointer("null"))],
  ["int *[3]", array(pointer(INT), 3)],
  ["int (*)[3]", pointer(array(INT, 3))],
  ["void (*)(char *, ...)", pointer(`!DISubroutineType(types: !{null, ${pointer(CHAR)}, null})`)],
  ["const char &", derived("reference_type", constant(CHAR))],
])("a type is spelled %s", async (spelling, node) => {
  expect(await shown(moduleOf([node]), "!0")).toContain(`\n ${spelling} a.ll:2`);
});

test("a type that holds itself ends", async () => {
  expect(await shown(moduleOf([pointer("!1"), pointer("!0")]), "!0")).toContain("…");
});

test("a struct shows offsets, holes and padding; a union has no holes between its members", async () => {
  const members = [
    member("c", CHAR, 0, 8),
    member("i", INT, 32, 32),
    member("b", INT, 64, 3, ", flags: DIFlagBitField"),
  ];
  const type = (tag: string, size: number, items: string[]) =>
    moduleOf([`!DICompositeType(tag: DW_TAG_${tag}_type, name: "S", size: ${size}, elements: !{${items.join(", ")}})`]);
  expect(await shown(type("structure", 96, members), "!0")).toMatch(
    /12 bytes, 6 bytes and 5 bits unused.*\n 0 char c.*\n 1 hole of 3 bytes\n 4 int i.*\n 8 int b : 3.*\n 8:3 padding of 3 bytes and 5 bits/,
  );
  expect(await shown(type("union", 32, [members[0], member("i", INT, 0, 32)]), "!0")).not.toMatch(/hole|padding/);
});

test("a line has its place in the source, its inlining and its variable", async () => {
  const text = edited(
    PROGRAM,
    "sub i32 %b, 2",
    "sub i32 %b, 2, !dbg !DILocation(line: 8, column: 2, scope: !5, inlinedAt: !10)",
  );
  expect(await shown(text, "@f#5")).toMatch(/at a\.c:8:2 in g.*\n inlined at a\.c:3:5 in f/);
  expect(await shown(text, "@f#3")).toMatch(/int y[^]*at a\.c:3:5 in f/);
});
