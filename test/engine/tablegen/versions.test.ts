import { expect, test } from "vitest";
import { records, report } from "./evaluate.ts";
import { defsIn, SPELLED_OUT } from "./versions.ts";

test.for(SPELLED_OUT)("%s", ([, written, spelledOut, llvmVersion]) => {
  expect(defsIn(records(written, { llvmVersion }))).toBe(defsIn(records(spelledOut)));
});

test("the newer syntax is accepted under any version", () => {
  const source = "def a { list<int> l = [!switch(1, 1: 3, 0)]; let append l = !sort(i, [2, 1], i); }";
  for (const llvmVersion of [14, 22, 23]) expect(records(source, { llvmVersion })).toContain("l = [3, 1, 2];");
});

test("a later arm that fails under 22 points to --llvm 23", () => {
  const source = "class C<int n> { int x = !cond(!eq(n, 0): 0, true: !div(1, n)); } def a : C<0>;";
  expect(report(source)[0]).toBe("1:71: error: division by zero in !div(1, 0)");
  expect(report(source).at(-1)).toContain("--llvm 23");
  expect(report(source.replace("!eq", "!ne")).join()).not.toContain("--llvm");
});

test.for([
  ["!getop((a))", "!getdagop"],
  ["!setop((a), a)", "!setdagop"],
])("from 22 on, the error for %s names %s", ([expression, newName]) => {
  expect(report(`defvar v = ${expression};`)).toEqual([expect.stringMatching(`^1:12: error: .* spelled '${newName}'`)]);
});
