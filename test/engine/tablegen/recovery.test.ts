import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nameOf } from "../../../engine/tablegen/print/values.ts";
import { readBytes } from "./cases.ts";
import { load, placeOf, type Options } from "./evaluate.ts";

/** The lines that have an error, and the defs that were made. */
function outcome(lines: string[], options?: Options) {
  const context = load(`${lines.join("\n")}\n`, options);
  const errors = context.diagnostics.all.filter(({ severity }) => severity === "error");
  const places = errors.map(({ position }) => placeOf(context, position).replace(/:\d+$/, ""));
  return { errors: [...new Set(places)].join(" "), defs: context.defs.map(nameOf).join(" ") };
}

const BASE = "class C { int v = 0; }";

test("each independent error is reported, and none that follows from another", () => {
  const lines = [
    "class Inst<string asm, int size> { string Asm = asm; int Size = size; }",
    'def ADD : Inst<"add", 4>;',
    'def SUB : Isnt<"sub", 4>;',
    'def MUL : Inst<4, "mul">;',
    'def DIV : Inst<"div", 4> { let Size = 8 }',
    "def NEG { Inst Base = SUB; }",
    'def AND : Inst<"and", 4>;',
  ];
  expect(outcome(lines)).toEqual({ errors: "3 4 5", defs: "ADD AND" });
});

describe("what needs something that was not made is skipped", () => {
  test.for([
    ["a class", "class D : Nope;", "def x : D;", "def y { list<D> all = []; }", "def z { C c = D<>; }"],
    ["a half-made class", "class D { int a = 1; int b = nope; }", "def x : D { let b = 1; }"],
    ["a declared class", "class D; let v = nope in class D<int n> : C { let v = n; }", "def x : D<1>;"],
    ["a multiclass", "multiclass M { def a : Nope; }", "defm x : M;", 'def y { C c = !cast<C>("xa"); }'],
    ["a defm", "defm x : Nope;", "def y { C c = x_rr; }", 'foreach i = [!cast<C>("x_ri").v] in def z#i;'],
    ["a loop", "foreach i = nope in def R#i : C;", "def y { C c = R7; }"],
    ["a variable", "defvar n = nope;", "def y { int i = n; }"],
    ["a type", "deftype T = Nope;", "def y { T t; }"],
    ["a defset's member", "defset list<C> all = { def x : Nope; }", "def y { int n = !size(all); }"],
    ["the head of a let", "let v = nope in { def x : C; class D : C; }", "def y : D;", "def z { C c = x; }"],
    ["a misspelt keyword", "dfe x : C;", "def y { C c = x; }"],
    ["a def that may exist", "def x : Nope;", 'def y { int is = !exists<C>("x"); }'],
    ["a def that may be listed", "def x : Nope;", "def y { list<C> all = !instances<C>(); }"],
    ["a missing include", 'include "nowhere.td"', "def x : FromThere;", "def y { int i = alsoFromThere; }"],
  ])("%s", ([, broken, ...users]) => {
    expect(outcome([BASE, broken, ...users, "def last : C;"])).toEqual({ errors: "2", defs: "last" });
  });

  test("a field that is stuck", () => {
    const lines = ["def x { int a; int b = a; }", "def y { int c = x.b; }", "def z { int d; int e = d; }"];
    expect(outcome(lines).errors).toBe("1 3");
  });

  test("a local variable, which hides an outer one even so", () => {
    const lines = [BASE, "defvar n = 1;", "let v = 1 in { defvar n = nope;", "def x : C { let v = n; } }"];
    expect(outcome([...lines, "def y : C { let v = n; }"])).toEqual({ errors: "3", defs: "y" });
  });

  test("but a name that the failed statement could not have made is an error of its own", () => {
    const lines = ["defm x : Nope;", "def y { int i = other; }", 'def z { int is = !exists<Nope2>("a"); }'];
    expect(outcome([BASE, ...lines, 'def w { int is = !exists<C>("a"); }'])).toEqual({ errors: "2 3 4", defs: "w" });
  });
});

test("the statements of a let or a defset fail alone, and the rest keep the let", () => {
  const source = `${BASE} let v = 5 in { def a : Nope; def b : C; } defset list<C> s = { def c : C { x } def d : C; }`;
  const { defs, diagnostics } = load(source);
  expect([diagnostics.errorCount, defs.map((def) => [nameOf(def), def.values[0].data])]).toEqual([
    2,
    [
      ["b", 5],
      ["d", 0],
    ],
  ]);
});

test("a statement is not lost to a fault in the text after it", () => {
  expect(outcome(["def a;", '"open', "def b;", "@", "def c;"])).toEqual({ errors: "2 4", defs: "a b c" });
});

test("a def is not made without the let that lacks its 'in'", () => {
  expect(outcome([BASE, "let v = 1", "def a : C;", "def b : C;"])).toEqual({ errors: "3", defs: "b" });
});

test("an error under #ifdef leaves the other branch off", () => {
  const lines = ["#ifndef X", "def a : Nope {", "#ifdef Y", "int y;", "#endif", "}", "#else", "def off;", "#endif"];
  expect(outcome([...lines, "#define Z 1", "def b;"])).toEqual({ errors: "2 10", defs: "b" });
});

test("a file that is included twice is one error", () => {
  const files = { "base.td": "class A { int a; }\nclass B { int b; }\ndef c;\ndef d;\n" };
  const lines = ['include "base.td"', 'include "base.td"', "def e : B;"];
  expect(outcome(lines, { files })).toEqual({ errors: "base.td:1", defs: "c d e" });
});

test("a fault in a guarded file is one error, however often that is included", () => {
  const files = { "base.td": "#ifndef BASE\n#define BASE\nclass A;\n" };
  const { diagnostics } = load('include "base.td"\ninclude "base.td"\ndef a : A;', { files });
  expect(diagnostics.all.map(({ code }) => code)).toEqual(["missing-endif"]);
});

test("a let that is never closed is one error, which says so", () => {
  const { diagnostics, defs } = load(`${BASE}\nlet v = 1 in {\ndef a : C;\ndef b;\ndef c;\n`);
  expect(defs.map(nameOf)).toEqual(["a", "c"]);
  expect(diagnostics.all.map(({ code, notes }) => [code, notes.at(-1).text])).toEqual([
    ["unknown-field", "this '{' is never closed"],
  ]);
});

test("several wrong arguments, or stuck fields, of one def are one error", () => {
  expect(load('class A<int i, string s> { int n = i; string t = s; } def x : A<"s", 1>;').diagnostics.errorCount).toBe(
    1,
  );
  expect(load("def x { int a; int b = a; int c = !add(b, 1); }").diagnostics.errorCount).toBe(1);
  const inLoop = load("foreach i = 0...5 in def x#i { int a; int b = a; }");
  expect([inLoop.diagnostics.errorCount, inLoop.failures.unresolved.size]).toEqual([1, 6]);
});

test.for([
  ["class", "def d# : Gone;"],
  ["field", "def d# : C { let gone = 1; }"],
  ["template argument", "def d# : C<1>;"],
  ["value of a field", "def d# : C { int w; int x = w; }"],
])("a %s that thousands miss is listed twenty times, and the load goes on", ([, user]) => {
  const users = Array.from({ length: 1500 }, (_, index) => user.replace("#", `${index}`));
  const { diagnostics, defs } = load([BASE, ...users, "def other : Nope;", "def last;"].join("\n"));
  expect([diagnostics.errorCount, nameOf(defs.at(-1))]).toEqual([21, "last"]);
  expect(diagnostics.all[19].notes.at(-1).text).toMatch(/^more statements fail/);
});

describe("a skipped defm hides no error but for the names that its multiclass makes", () => {
  const multiclasses = [
    "multiclass Inner<string s> { def _#s : C; def V#NAME : C; foreach i = 0...1 in def _at#i#x : C; }",
    'multiclass Outer<int n> { def rr : C; defm w : Inner<"a">; }',
  ];
  const errorsWith = (name: string) =>
    outcome([BASE, ...multiclasses, "defm A : Outer<nope>;", `def y { C c = ${name}; }`]).errors;

  test.for(["Arr", "Aw_a", "VAw", "Aw_at1x"])("%s is one", (name) => expect(errorsWith(name)).toBe("4"));
  test.for(["A", "Ari", "BArr", "UNKNOWN_NAME"])("%s is none", (name) => expect(errorsWith(name)).toBe("4 5"));
});

test("a failed def hides no missing class of its name", () => {
  expect(outcome(["def X : Nope;", "def y : X;"]).errors).toBe("1 2");
});

test.for([
  ["defm", "multiclass M { def rr : C; } dfem X : M;", "def y { C c = Xrr; }"],
  ["class", "clas D : C;", "def y : D;"],
  ["foreach", "foreech i = 0...3 in def R#i : C;", "def y { C c = R2; }"],
  ["include", 'inclde "more.td"', "def y : FromThere;"],
])("a misspelt %s is one error", ([, broken, user]) => {
  expect(outcome([BASE, broken, user, "def last : C;"])).toEqual({ errors: "2", defs: "last" });
});

test("a code block that runs on to the end of the next is one error, which says so", () => {
  const lines = ["class P<code c> { code C = c; }", "def a : P<[{ one >;", "def b : P<[{ two }]>;"];
  const { diagnostics } = load([...lines, "def c { P p = b; }", "def d { P p = b; }"].join("\n"));
  expect(diagnostics.all.map(({ notes }) => notes.at(-1).text)).toEqual(["this code block seems to lack its '}]'"]);
});

test("a loop that lacks its '{' is one error", () => {
  const loop = [
    "foreach i = 0...3 in",
    "  def A#i : C;",
    "  def B#i : C { let v = i; }",
    "  def D#i : C { let v = i; }",
    "}",
  ];
  const lines = [BASE, ...loop, "def y { C c = D2; }", "def last : C;"];
  expect(outcome(lines)).toEqual({ errors: "4", defs: "A0 A1 A2 A3 last" });
});

test("a missing brace and an extra one do not hide what lies between them", () => {
  const lines = [BASE, "def a : C {", "def b : Nope;", "def c : C;", "def d : C { }", "}", "def e : C;"];
  expect(outcome(lines)).toEqual({ errors: "3 6", defs: "c d e" });
  expect(outcome(lines.toSpliced(2, 0, "def first : C;")).errors).toBe("3 4 7");
});

test.for(["multiclass M {", "let v = 1 in {", "foreach i = [1] in {"])(
  "'%s' that is never closed, and a slip after it, are an error each",
  (head) => {
    const { errors } = outcome([
      BASE,
      head,
      "  def a : C;",
      "def b : C { let v = ; }",
      "def c : C;",
      "class D;",
      "def d;",
    ]);
    expect(errors.split(" ")).toEqual(["4", expect.stringMatching(/^2/)]);
  },
);

test("what a statement read beyond its end is logged once", () => {
  const { lets, symbols } = load(`${BASE}\nmulticlass M {\n  def a : C;\ndef b : C { let v = 1; }\nclass D;`);
  const positions = symbols.between(1, Infinity).map(({ position }) => position);
  expect([lets.length, positions.length]).toEqual([1, new Set(positions).size]);
});

test("extra braces are an error each", () => {
  const lines = [BASE, "def a : C { }}", "let v = 1 in {{", "def b : C;", "}", "def c;"];
  expect(outcome(lines.toSpliced(2, 3, "def b : C { }}"))).toEqual({ errors: "2 3", defs: "a b c" });
  expect(outcome(lines.toSpliced(1, 1))).toEqual({ errors: "2", defs: "b c" });
});

test("a body that is never closed leaves the #endif after it alone", () => {
  expect(outcome(["#ifndef G", BASE, "def a : C {", "  oops;", "#endif"]).errors).toBe("4");
});

test("the defs of a defm that lacks a comma do not pass for whole ones", () => {
  const context = load(`${BASE} multiclass M { def rr; } defm X : M C;`);
  expect(context.defs.map((def) => [nameOf(def), context.stopIn(def)?.code])).toEqual([["Xrr", "expected"]]);
});

describe("one slip anywhere in the example gives one error", () => {
  const folder = join(import.meta.dirname, "../../../assets/example");
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readBytes(join(folder, name))]));

  test.for([
    ["a missing }", /\}(?!\])(?=\s*$)/gm, ""],
    ["a missing {", /\{$/gm, ""],
    ["a missing quote", /"(?=[^"\n]*$)/gm, ""],
    ["a missing ;", /;$/gm, ""],
    ["an open comment", /^(?=def|class|multiclass|let)/gm, "/* "],
  ] as const)("%s", ([, pattern, replacement]) => {
    const counts = Object.entries(files).flatMap(([name, text]) =>
      [...text.matchAll(pattern)].flatMap(({ index, 0: found }) => {
        if (/(\/\/|\[\{).*$/.test(text.slice(0, index))) return [];
        const edited = { ...files, [name]: text.slice(0, index) + replacement + text.slice(index + found.length) };
        const { diagnostics } = load(edited["Finch.td"], { path: "Finch.td", files: edited });
        return [[`${name}:${text.slice(0, index).split("\n").length}`, diagnostics.errorCount] as const];
      }),
    );
    expect(counts.length).toBeGreaterThan(20);
    expect(counts.filter(([, count]) => count !== 1)).toEqual([]);
  });
});
