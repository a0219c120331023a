import { describe, expect, test } from "vitest";
import { causesOf, sidesOf } from "./causes.ts";

/** With a second edit, so that none is blamed for being the only one. */
const DECOY = `
  - def Decoy { int n = 2; }
  + def Decoy { int n = !add(1, 1); }
  def Separator;`;

async function causes(patch: string) {
  const found = await causesOf(...sidesOf(DECOY + patch));
  expect(found.idle[0]).toBe("main.td:2");
  expect([...found.needed, ...found.unknown], JSON.stringify(found.causes)).toEqual([]);
  return found.causes;
}

const both = (old: string, current: string) => [`+ ${current}`, `- ${old}`];

describe("a field's cause", () => {
  test("is the argument that reached it, and not its neighbour", async () => {
    expect(
      await causes(`
        class C<int a, int b> { int A = a; int B = b; }
        multiclass M<int a, int b> { def x : C<a, b>; }
        defm D : M<
        - 1,
        + 2,
        - 3>;
        + 4>;`),
    ).toEqual({ "Dx.A": both("1,", "2,"), "Dx.B": both("3>;", "4>;") });
  });

  test("is found through a defvar, another def, an instance and a field of its own", async () => {
    const found = await causes(`
      - defvar Base = 1;
      + defvar Base = 2;
      def Table { int Size = !mul(Base, 10); }
      class Twice<int n> { int Ret = !add(n, n); }
      class C<int n> { int Own = Twice<n>.Ret; int Copy = Own; }
      def D : C<Table.Size>;`);
    expect(Object.keys(found)).toEqual(expect.arrayContaining(["Table.Size", "D.Own", "D.Copy"]));
    for (const each of Object.values(found)) expect(each).toEqual(both("defvar Base = 1;", "defvar Base = 2;"));
  });

  test("is no write that is overridden, branch that is not taken, or input that comes to the same", async () => {
    const found = await causes(`
      - defvar Unused = 1;
      + defvar Unused = 2;
      class C<bit c, int dead, int same, int live> { int V = !if(c,
      - !add(dead, Unused, 5),
      + !add(dead, Unused, 6),
      !add(same, live)); }
      def D : C<0,
      - 7,
      + 8,
      // between
      - 4,
      + !add(2, 2),
      // between
      - 1>;
      + 2>;
      - class Default { int W = 1; }
      + class Default { int W = 2; }
      def E : Default {
      - let W = 3; }
      + let W = 4; }`);
    expect(found["D.V"]).toEqual(both("1>;", "2>;"));
    expect(found["E.W"]).toEqual(both("let W = 3; }", "let W = 4; }"));
  });

  test.each([
    ["a let that is added", "def D : C<1> {\n+ let V = 5;\n}", ["+ let V = 5;"]],
    ["a let that is removed", "def D : C<1> {\n- let V = 5;\n}", ["- let V = 5;"]],
    ["an argument that is left out", "def D : C\n- <1>\n;", ["- <1>"]],
    ["a later parent", "class P { int V = 9; }\ndef D : C<1>\n+ , P\n;", ["+ , P"]],
    ["a comment around a let", "def D : C<1> {\n+ /*\nlet V = 5;\n+ */\n}", ["- let V = 5;"]],
    ["a loop's list", "foreach i =\n- [1]\n+ [2]\nin def D : C<i>;", both("[1]", "[2]")],
    ["a macro", "+ #define X\ndef D : C<1> {\n#ifdef X\nlet V = 5;\n#endif\n}", ["+ let V = 5;", "+ #define X"]],
  ])("can be %s", async (_, patch, expected) => {
    expect(await causes(`\nclass C<int v = 0> { int V = v; }\n${patch}`)).toMatchObject({ "D.V": expected });
  });

  test("can be a parameter that shifts the others", async () => {
    const found = await causes(`
      class C<
      + int first,
      int v = 0> { int V = v; }
      def D : C<1>;`);
    expect(found).toEqual({ "C.<first>": ["+ int first,"], "D.V": ["+ int first,"] });
  });

  test("can lie in an anonymous record that it holds", async () => {
    const found = await causes(`
      class Inner<int n> {
      - int N = n;
      + int N = !add(n, 1);
      }
      def D { Inner I = Inner<1>; }`);
    expect(found["D.I"]).toEqual(["+ int N = !add(n, 1);"]);
  });

  test("is the one line of a code block that changed", async () => {
    const found = await causes(`
      def D { code Body = [{
      first();
      - // old
      + // new
      last(); }]; }`);
    expect(found).toEqual({ "D.Body": both("// old", "// new") });
  });
});

describe("a let that nobody touched", () => {
  const HEAD = `
    class I<int n> { int N = n; bit Flag = 0; }
    multiclass M<int n> { def r : I<n>; }`;

  test("no longer applies to a defm that moved out", async () => {
    const found = await causes(`${HEAD}
      let Flag = 1 in {
      - defm A : M<1>;
      defm B : M<2>;
      defm C : M<3>;
      }
      + defm A : M<1>;`);
    const moved = both("defm A : M<1>;", "defm A : M<1>;");
    expect(found).toEqual({ "Ar.Flag": ["let Flag = 1 no longer applies", ...moved], "reordered Ar": moved });
  });

  test("no longer applies when its brace moved up", async () => {
    const found = await causes(`${HEAD}
      let Flag = 1 in {
      defm A : M<1>;
      + }
      defm B : M<2>;
      defm C : M<3>;
      - }`);
    const expected = ["let Flag = 1 no longer applies", ...both("}", "}")];
    expect(found).toEqual({ "Br.Flag": expected, "Cr.Flag": expected });
  });

  test("now applies to what was put under it, and the def that it left says so too", async () => {
    const found = await causes(`${HEAD}
      let Flag = 1 in
      + def New : I<0>;
      def Old : I<1>;`);
    expect(found).toEqual({
      "added New": ["+ def New : I<0>;"],
      "Old.Flag": ["let Flag = 1 no longer applies", "+ def New : I<0>;"],
    });
  });

  test("is not blamed, nor is the move, for what another edit did to the moved def", async () => {
    const found = await causes(`
      - class I { int N = 1; bit Flag = 0; }
      + class I { int N = 2; bit Flag = 0; }
      def First;
      - def A : I;
      let Flag = 1 in {
      def Second : I;
      + def A : I;
      }`);
    expect(found["A.N"]).toEqual(both("class I { int N = 1; bit Flag = 0; }", "class I { int N = 2; bit Flag = 0; }"));
    expect(found["A.Flag"]).toEqual(["let Flag = 1 now applies", ...both("def A : I;", "def A : I;")]);
  });
});

test("a record comes and goes with its statement, its loop or its condition", async () => {
  expect(
    await causes(`
      multiclass M<bit wide> {
      def a;
      + def b;
      if wide then def w;
      }
      - defm X : M<1>;
      + defm X : M<0>;
      // between
      - defvar Last = 1;
      + defvar Last = 2;
      foreach i = 1...Last in def R#i;`),
  ).toEqual({
    "added Xb": ["+ def b;"],
    "removed Xw": ["- defm X : M<1>;"],
    "added R2": ["+ defvar Last = 2;"],
    "M.(body)": ["+ def b;"],
  });
});

test("classes, defsets and asserts have causes too", async () => {
  expect(
    await causes(`
      class A; class B;
      class C : A
      + , B
      ;
      defset list<A> All = {
      def One : C;
      + def Two : A;
      }
      + assert 1, "fine";`),
  ).toEqual({
    "C.class": ["+ , B"],
    "One.class": ["+ , B"],
    "added Two": ["+ def Two : A;"],
    "All.members": ["+ def Two : A;"],
    "added #1": ['+ assert 1, "fine";'],
  });
});

test("a new file is tied to its include, and a renamed one or other line ends are no edit", async () => {
  const kept = "class C {\n  int V = 1;\n}\n";
  const { causes, idle } = await causesOf(
    { "/target/main.td": 'include "a.td"\ndef D : C;\n', "/target/a.td": kept },
    {
      "/target/main.td": 'include "b.td"\r\ndef D : C;\r\ninclude "né.td"\r\n',
      "/target/b.td": kept.replaceAll("\n", "\r\n"),
      "/target/né.td": "def E;",
    },
  );
  expect(causes).toEqual({ "added E": ["+ def E;", '+ include "né.td"'] });
  expect(idle).toEqual(["main.td:1"]);
});

test("a record can be added by text that only the old side has", async () => {
  const found = await causes(`
    def Table { int Count = 2;
    - let Count = 1;
    }
    foreach i = !range(Table.Count) in def R#i;
    if !empty([
    - 1
    ]<int>) then def Empty;`);
  expect(found).toEqual({
    "Table.Count": ["- let Count = 1;"],
    "added R1": ["- let Count = 1;"],
    "added Empty": ["- 1"],
  });
});

test("an instance that no value keeps is tied to its argument", async () => {
  const found = await causes(`
    class Pair<int a, int b> { int A = a; int B = b; }
    class C<int n> { int V = !mul(0, Pair<n, n>.A); }
    - def D : C<1>;
    + def D : C<2>;`);
  expect(found).toEqual({ "added anonymous_0": ["+ def D : C<2>;"], "removed anonymous_0": ["- def D : C<1>;"] });
});

test("both lets count if both had to go, but not one that lies under the new winner", async () => {
  const found = await causes(`
    class C {
    - int V = 0;
    + int V = 7;
    let V = 1;
    - let V = 2;
    }
    def D : C {
    - let V = 3;
    }`);
  expect(found["D.V"].sort()).toEqual(["- let V = 2;", "- let V = 3;"]);
});

test("of anonymous twins, the one whose statement went is the cause", async () => {
  const found = await causes("\nclass C;\nmulticlass M { def : C; }\n- defm A : M;\ndefm B : M;\ndefm E : M;");
  expect(Object.values(found)).toEqual([["- defm A : M;"]]);
});
