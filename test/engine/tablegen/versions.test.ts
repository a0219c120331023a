import { expect, test } from "vitest";
import { records, report } from "./evaluate.ts";
import { defsIn, SPELLED_OUT } from "./versions.ts";

test.for(SPELLED_OUT)("%s", ([, written, spelledOut, llvmVersion]) => {
  expect(defsIn(records(written, { llvmVersion }))).toBe(defsIn(records(spelledOut)));
});

test("the newer syntax is accepted under any version", () => {
  const source = "def a { list<int> l = [!switch(1, 1: 3, 0)]; let append l = !sort(i, [2, 1], i); }";
  for (const llvmVersion of [14, 22, 23, 24]) expect(records(source, { llvmVersion })).toContain("l = [3, 1, 2];");
});

test("from 23 on, an outer let takes its bits only in braces", () => {
  const program = (range: string) => `class A { bits<4> B = 0; }\nlet B${range} = 3 in def a : A;`;
  expect(records(program("<1...0>"), { llvmVersion: 22 })).toContain("B = { 0, 0, 1, 1 };");
  for (const llvmVersion of [23, 24]) {
    expect(records(program("{1...0}"), { llvmVersion })).toContain("B = { 0, 0, 1, 1 };");
    expect(report(program("<1...0>"), { llvmVersion })).toEqual([expect.stringMatching(/^2:6: error: .* --llvm 22/)]);
  }
});

test.for([
  ["int I = 1; let append I = 2;", "cannot append to the field 'I'"],
  ["int I; let append I = 1; let prepend I = 2;", "cannot prepend to the field 'I'"],
  // It holds { ?, ? }, not ?.
  ["bits<2> B; let append B = 1;", "cannot append to the field 'B'"],
  ["int I; let append I = I;", "cannot be set to itself"],
  ['int I; let append I = "s";', "cannot hold"],
  ["int I = !switch(1, 2);", "at least one case"],
  ["int I = !switch(1, 1: 2);", "must end with a default"],
  ["list<list<int>> L = !sort(l, [[1]], l);", "a key that is a number or a string"],
])("%s is refused", ([body, text]) => {
  expect(report(`def a { ${body} }`)[0]).toContain(text);
});

test.for([22, 23])("a later arm that fails under %i points to --llvm 24", (llvmVersion) => {
  const source = "class C<int n> { int x = !cond(!eq(n, 0): 0, true: !div(1, n)); } def a : C<0>;";
  expect(report(source, { llvmVersion })[0]).toBe("1:71: error: division by zero in !div(1, 0)");
  expect(report(source, { llvmVersion }).at(-1)).toContain("--llvm 24");
  expect(records(source, { llvmVersion: 24 })).toContain("int x = 0;");
  expect(report(source.replace("!eq", "!ne")).join()).not.toContain("--llvm");
});

test.for([
  ["!getop((a))", "!getdagop"],
  ["!setop((a), a)", "!setdagop"],
])("from 22 on, the error for %s names %s", ([expression, newName]) => {
  expect(report(`defvar v = ${expression};`)).toEqual([expect.stringMatching(`^1:12: error: .* spelled '${newName}'`)]);
});
