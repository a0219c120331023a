import { expect, test } from "vitest";
import { open } from "./open.ts";

test("each let is placed by the statement that it is in, or around", () => {
  const { ask } = open(`
class Base { int N = 0; bits<2> B = 0; }
class Inst<int n> : Base { let N = n; }
def ADD : Inst<1> { let B{0} = 1; }
def : Inst<2> { let N = 3; }
multiclass Two { def _a # "x" : Base { let N = 4; } }
let B = {0, 1} in // def Not
  foreach i = {0-1} in defm D#i : Two;
let N = 5 in { let B = 1 in class Late : Base; }
let N = 6 in {}
def Last : Base;
`);
  expect(ask("letScopes", { ids: [0, 1, 2, 3, 4, 5, 6, 7] })).toEqual([
    "in class Inst",
    "in def ADD",
    "in def : Inst",
    'in def _a#"x"',
    "around defm D#i",
    "around class Late",
    "around class Late",
    "",
  ]);
  expect(() => ask("letScopes", { ids: [99] })).toThrow("no let with the id 99");
});
