import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diff, diffOf, report } from "./diff.ts";

/** Takes an anonymous number, and makes no record. */
const RENUMBER = "foreach i = []<int> in def;";

describe("each of these is a change", () => {
  // In a source, «old|new» is the edit.
  test.each([
    ["class C<«int a, int b|int b, int a»>;", "class C (order): <a>, <b> -> <b>, <a>"],
    ["def A { «int x; int y;|int y; int x;» }", "def A (order): x, y -> y, x"],
    ["class R; class Q; def A : «R, Q|Q, R»;", "def A class: R, Q -> Q, R"],
    ["class R; class Q : R; def A : «Q|R, Q»;", "def A class: R, Q -> R, R, Q"],
    ['def A { string s = «"x"|[{x}]»; }', 'def A s: "x" -> [{x}]'],
    ["def A { «|field» int x = 1; }", "def A x: 1 -> 1"],
    ['def A { string s = !substr("«é|è»", 1); }', 'def A s: "\\xa9" -> "\\xa8"'],
    ['def A { list<string> l = [«"a", "b"|"a\\", \\"b"»]; }', 'def A l: ["a", "b"] -> ["a\\", \\"b"]'],
    ['def o; class C; def "1" : C; def A { dag d = (o «1|!cast<C>("1")»); }', "def A d: (o 1) -> (o \\1)"],
    ['def : P<1>; def A { string s = "anonymous_«0|1»"; } def : P<2>;', 'def A s: "anonymous_0" -> "anonymous_1"'],
    ["def A { string s = !cast<string>(P<«1|2»>); } defvar both = [P<1>, P<2>];", "def A s(anonymous_0.v: 1 -> 2)"],
    ["«defset list<P> S = { def A : P<1>; }|def A : P<1>; defset list<P> S = {}»", "defset S members: [A] -> []"],
    ['class C<int n> { assert !lt(n, «4|8»), "big"; }', 'class C (asserts): !lt(C:n, 4), "big" -> !lt(C:n, 8), "big"'],
    ['class C { «|dump "hello";» }', 'class C (dumps): none -> "hello"'],
    ['assert !lt(1, «2|3»), "no";', 'assert #1 statement: assert !lt (1, 2), "no"; -> assert !lt (1, 3), "no";'],
    ['def A { assert «1|2», "no"; }', 'assert #1 statement: assert 1, "no"; -> assert 2, "no";'],
    ["multiclass M { def x : P<«1|2»>; }", "multiclass M (body): { def x : P<1>; } -> { def x : P<2>; }"],
    ["multiclass M<int n = «1|2»> { def x : P<n>; }", "multiclass M <n>: 1 -> 2"],
    ["let v = «1|2» in multiclass M { def x : P<0>; }", "multiclass M (outer lets): v = 1 -> v = 2"],
    ["defvar n = «1|2»; multiclass M { def x : P<n>; }", "multiclass M (outer names): n = 1 -> n = 2"],
    ["let v = 0 in { defvar n = «1|2»; multiclass M { def x : P<n>; } }", "multiclass M (outer names): n = 1 -> n = 2"],
    ["deftype T = «int|bit»; multiclass M { def x { T t; } }", "multiclass M (outer names): T = int -> T = bit"],
    [
      "\n«|#define X»\nmulticlass M {\n#ifdef X // why\ndef x;\n#else\ndef y;\n#endif\n}",
      "multiclass M (body): { def y; } -> { def x; }",
    ],
  ])("%s", async (source, change) => {
    const side = (group: string) => `class P<int n> { int v = n; } ${source.replace(/«([^]*?)\|([^]*?)»/g, group)}`;
    expect(await diff(side("$1"), side("$2"))).toEqual([`changed ${change}`]);
  });

  test("an edit of a file that a multiclass includes", async () => {
    const files = (name: string) => ({
      "/target/a.td": 'multiclass M { include "b.td" }',
      "/target/b.td": `def ${name};`,
    });
    expect(await diff(files("x"), files("y"))).toEqual(["changed multiclass M (body): { def x; } -> { def y; }"]);
  });

  test("a field in place of the def of that name", async () => {
    const source = (value: string) => `class R; def r : R; def o; class C { R r; dag d = (o ${value}); }`;
    expect(await diff(source("r"), source('!cast<R>("r")'))).toEqual(["changed class C d: (o r) -> (o r)"]);
  });

  test("a literal that keeps step with the renumbering", async () => {
    const source = (number: number) => `def { string s = "anonymous_${number}"; }`;
    expect(await diff(source(0), RENUMBER + source(1))).toEqual([
      'changed def anonymous_1 s: "anonymous_0" -> "anonymous_1"',
    ]);
  });

  test("a change deeper than any limit", async () => {
    const chain = (leaf: number) =>
      `class L; class E<int n> : L { int v = n; } class N<L l> : L { L next = l; } def A { L l = ${"N<".repeat(40)}E<${leaf}>${">".repeat(40)}; }`;
    expect((await diffOf(chain(1), chain(2))).changes.map(({ record }) => record.name)).toEqual(["A", "anonymous_0"]);
  });
});

describe("none of these is a change", () => {
  const classes = `
    class Named { string Name = NAME; }
    class P<int n> { int v = n; }
    multiclass M { def "8" : Named; def _x : Named { Named Other = !cast<Named>(NAME # "8"); } def : Named; }
    multiclass Outer { defm : M; }`;

  test.each([
    "def : Named;",
    "defm : M; defm : M;",
    "defm A : Outer; defm : Outer;",
    "foreach i = 0...11 in def : Named;",
    'def A { string s = !repr(P<1>); string t = !cast<string>(P<2>) # "_end"; }',
    'def : Named; def my_anonymous_0 { string s = "anonymous_0"; } def { string s = "anonymous_1"; } defm : M;',
    "defset list<Named> S = { def : Named; defm : M; }",
    'class C { P p = P<1>; assert !eq(P<2>.v, 2), ""; }',
  ])("renumbering %s", async (source) => {
    expect(await diff(classes + source, RENUMBER.repeat(9) + classes + source)).toEqual([]);
  });

  test("comments, white space, the order of classes and a new variable", async () => {
    const before = 'class A; class B; multiclass M<int n> { def x : A { int v = n; } } assert 1, "";';
    const after =
      'class B; class A; defvar w = 1; multiclass M < int n >{ // why\n def x:A{int v=/* so */n;}} assert 1,"";';
    expect(await diff(before, after)).toEqual([]);
  });
});

describe("order", () => {
  const defs = (numbers: number[], name: (number: number) => string = () => "") =>
    `class P<int n> { int v = n; } ${numbers.map((number) => `def ${name(number)} : P<${number}>;`).join("")}`;

  test("the one that moved is listed, and not those that it passed", async () => {
    const named = (number: number) => `D${number}`;
    expect(await report(defs([1, 2, 3, 4], named), defs([2, 3, 4, 1], named))).toEqual([
      "^ def D1",
      "    (follows): (nothing) -> D4",
      "0 added, 0 removed, 0 changed, 1 reordered",
    ]);
  });

  test("the fewest are listed, also among twins", async () => {
    const common = (left: number[], right: number[]): number =>
      left.reduce(
        (row, item) =>
          right.reduce(
            (next, other, at) => [...next, item === other ? row[at] + 1 : Math.max(row[at + 1], next[at])],
            [0],
          ),
        Array(right.length + 1).fill(0),
      )[right.length];
    const lists = fc
      .array(fc.nat(5), { maxLength: 12 })
      .chain((numbers) => fc.tuple(fc.constant(numbers), fc.shuffledSubarray(numbers, { minLength: numbers.length })));
    await fc.assert(
      fc.asyncProperty(lists, async ([before, after]) => {
        const { changes } = await diffOf(defs(before), defs(after));
        expect(changes.map(({ status }) => status)).toEqual(
          Array(before.length - common(before, after)).fill("reordered"),
        );
      }),
      { seed: 12, numRuns: 200 },
    );
  });

  test("a twin that goes moves no other", async () => {
    expect(await diff(defs([1, 2, 1]), defs([2, 1]))).toEqual(["removed def anonymous_0"]);
  });

  test("an earlier first use of Class<args> moves nothing", async () => {
    const source = (first: string) => `${defs([])} ${first} def A { P p = P<1>; } def B { P p = P<2>; }`;
    expect(await diff(source(""), source("def New { P p = P<2>; }"))).toEqual(["added def New"]);
  });

  test("a new first def of an anonymous defm marks none of the others", async () => {
    const source = (first: string) =>
      `${defs([])} multiclass M<int n> { ${first} def _b : P<n>; } defm : M<1>; defm : M<2>;`;
    const changes = await diff(source(""), source("def _a : P<n>;"));
    expect(changes.filter((change) => !change.includes("multiclass"))).toEqual([
      "added def anonymous_0_a",
      "added def anonymous_1_a",
    ]);
  });
});

test("what the options leave out is counted", async () => {
  const [before, after] = ["def A { int x = 1; }", "def A { int x = 1; int y = 2; }"];
  for (const options of [{ valuesOnly: true }, { ignoredFields: ["y"] }])
    expect(await report(before, after, options)).toEqual([
      "0 added, 0 removed, 0 changed; 1 more left out by the flags",
    ]);
  expect(await report(before, before, { valuesOnly: true })).toEqual(["0 added, 0 removed, 0 changed"]);
});
