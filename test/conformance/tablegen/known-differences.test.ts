import { expect, test } from "vitest";
import { load, type Options } from "../../engine/tablegen/evaluate.ts";
import { isKnownDifference } from "./known-differences.ts";
import { runProbe } from "./reference.ts";

/** Loading another text, or under other limits, stands for a fault of ours. */
const isExcused = (source: string, loaded = source, options?: Options) =>
  isKnownDifference({ source, context: load(loaded, options), ...runProbe(source) });

test.for([
  "def a { int x = !switch(1, 1: 2, 3); }",
  "def a { list<int> l = []; let append l = [1]; }",
  "class A { bits<2> b; } let b{0} = 1 in def a : A;",
  "class A { bits<70000> b; }",
  "#ifndef A\ndef a;\n#endif",
  "def a;\rdef a;",
])("%j is a known difference", (source) => {
  expect(isExcused(source)).toBe(true);
});

test.for<[string, string, string?, Options?]>([
  ["a limit that the program is within", "def a; def b;", undefined, { limits: { records: 1 } }],
  ["a size that the program does not ask for", "def a { bits<8> b; }", "def a { bits<70000> b; }"],
  [
    "a recursion that ends",
    "class A<int n> { int x = !if(n, A<!sub(n, 1)>.x, 0); } def a : A<9>;",
    undefined,
    { limits: { recursionDepth: 3 } },
  ],
  ["an unknown operator beside a newer one", "defvar v = !nope(!sort(i, [1], i));", "def a;"],
  ["other records before a last #endif", "#ifndef A\ndef a;\n#endif", "#ifndef A\ndef b;\n#endif"],
  ["another line after a lone CR", "def a;\rdef a;", "def a;\r\n\ndef a;"],
])("%s is no excuse", ([, source, loaded, options]) => {
  expect(isExcused(source, loaded, options)).toBe(false);
});
