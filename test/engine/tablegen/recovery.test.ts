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

test("a let that is never closed is one error, which says so", () => {
  const { diagnostics, defs } = load(`${BASE}\nlet v = 1 in {\ndef a : C;\ndef b;\ndef c;\n`);
  expect(defs.map(nameOf)).toEqual(["a", "c"]);
  expect(diagnostics.all.map(({ code, notes }) => [code, notes.at(-1).text])).toEqual([
    ["unknown-field", "this '{' is never closed"],
  ]);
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
