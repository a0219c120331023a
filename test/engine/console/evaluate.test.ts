import { describe, expect, test } from "vitest";
import { load, TdscopeError, type Step } from "../../../engine/index.ts";
import { tree } from "../host/tree.ts";
import { runCli } from "../cli/run-cli.ts";

const SOURCE = `class Reg<int n, string alias = "r" # n> { int Num = n; string Alias = alias; }
class Pair<Reg low> { Reg Low = low; int Next = !add(low.Num, 1); }
class Base<int width, int only> { int Size = !mul(width, 8); string Who = NAME; int Only = only; }
class Inst<int width, int code_> : Base<!add(width, 1), !add(code_, 100)> {
  bits<2> rd;
  bits<4> Enc = {1, 0, rd};
  int Unset;
}
class Small<int n> { assert !lt(n, 4), "too large"; dump "made " # n; }
class Forever<int n> { int v = Forever<!add(n, 1)>.v; }
deftype Nibble = bits<4>;
defvar base = 10;
defset list<Reg> All = { def R0 : Reg<0>; def R1 : Reg<1>; }
def P : Pair<Reg<7>>;
multiclass Both<string suffix, int base> { foreach i = [5, 6] in def suffix # i : Inst<2, i> { int Base = base; } }
defm ADD : Both<"rr", 99>;
def Small : Reg<3>;
`;
const open = (text = SOURCE) => load("main.td", { files: { "main.td": text } });
const database = await open();
const textOf = (expression: string, inside?: string) => {
  const { text, diagnostics } = database.evaluate(expression, { in: inside });
  return (
    text ?? diagnostics.map(({ location, message }) => `${location.file}:${location.column}: ${message}`).join("\n")
  );
};
const flat = (steps: readonly Step[]): Step[] => steps.flatMap((step) => [step, ...flat(step.steps)]);

describe("values", () => {
  test.each([
    ["!add(base, R1.Num)", "11"],
    ["All", "[R0, R1]"],
    ["!cast<Nibble>(5);", "{ 0, 1, 0, 1 }"],
    ['!cast<Reg>("R" # 1).Alias', '"r1"'],
    ['[!exists<Reg>("R1"), !exists<Reg>("R2"), !exists<Pair>("R1")]', "[1, 0, 0]"],
    ["!instances<Reg>()", "[R0, R1, Small, anonymous_0]"],
    ['!eq(!cast<Inst>("ADDrr5"), ADDrr5)', "1"],
    ["Reg<7>", "anonymous_0"],
    ["Pair<Reg<8>>.Next", "9"],
    ["(R0 Reg<8>, !size(!instances<Reg>()))", "(R0 anonymous_1, 5)"],
    ['"é" # 1 // a comment', '"é1"'],
    ["ADDrr5.Enc", "{ 1, 0, rd{1}, rd{0} }"],
  ])("%s", (expression, value) => expect(textOf(expression)).toBe(value));

  test.each([
    ["!add(Size, 1)", "ADDrr5", "25"],
    ["!strconcat(NAME, ADDrr5.Who)", "ADDrr5", '"ADDrr5ADDrr5"'],
    ["[i, code_, only]", "ADDrr6", "[6, 6, 106]"],
    ["suffix", "ADDrr6", '"rr"'],
    ["base", "ADDrr6", "10"],
    ["!foreach(i, [1], !add(i, only))", "ADDrr6", "[107]"],
    ["Unset", "ADDrr6", "?"],
    ["Enc{2...0}", "ADDrr6", "{ 0, rd{1}, rd{0} }"],
    ["alias # n", "R1", '"r11"'],
    ["low.Num", "P", "7"],
    ["alias", "anonymous_0", '"r7"'],
    ["!add(Size, 1)", "Inst", "!add(!mul(!add(Inst:width, 1), 8), 1)"],
    ["[only, width]", "Inst", "[!add(Inst:code_, 100), Inst:width]"],
    ["NAME", "Inst", "Inst:NAME"],
    ["n", "Small", "3"],
    ["n", "class:Small", "Small:n"],
  ])("%s inside %s", (expression, inside, value) => expect(textOf(expression, inside)).toBe(value));

  test("an argument with two values is refused, and both are named", () => {
    const [error] = database.evaluate("!add(1, width)", { in: "ADDrr5" }).diagnostics;
    expect([error.code, error.location.column]).toEqual(["ambiguous-name", 9]);
    expect(error.notes.map(({ message }) => message)).toEqual(["it is 2 in Inst", "it is 3 in Base"]);
  });

  test("a new instance comes with its fields, and is gone afterwards", () => {
    const { value, type, instances } = database.evaluate('Pair<Reg<8, alias = "x">>');
    expect([value, type]).toEqual([{ kind: "record", name: "anonymous_2" }, "Pair"]);
    expect(instances.map(({ label }) => label)).toEqual(['Reg<8, "x">', 'Pair<Reg<8, "x">>']);
    expect(instances[1].fields.Next.value).toBe(9n);
    expect(database.getDef("anonymous_1")).toBeUndefined();
    expect(textOf("Reg<9>")).toBe("anonymous_1");
  });

  test("a dump is a note beside the value", () => {
    expect(database.evaluate("Small<1>")).toMatchObject({
      ok: true,
      diagnostics: [{ severity: "note", message: "made 1" }],
    });
  });

  test("the steps of NAME lead to the record", async () => {
    const { stdout } = await runCli(["eval", "-", "NAME", "--in", "P", "--steps"], SOURCE);
    expect(stdout).toContain('NAME = "P", the record at  (<stdin>:14)');
  });

  test("the steps lead from the text to the value", () => {
    const { steps } = database.evaluate("!add(!mul(base, 2), Size, only)", { in: "ADDrr5", steps: true });
    expect([steps[0].before, steps.at(-1).after]).toEqual(["!add(!mul(base, 2), Size, only)", "149"]);
    expect(flat(steps).map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["defvar", "fold", "argument", "field"]),
    );
  });
});

describe("faults", () => {
  test.each([
    ["", 1, "expected a value, but found the end of the expression"],
    ["!add(1, ", 9, "expected a value, but found the end of the expression"],
    ["1 2", 3, "expected the end of the expression"],
    ["!add(1, bass)", 9, "did you mean 'base'"],
    ["R0.Nun", 4, "Nun"],
    ["!add(1, !div(1, 0))", 9, "zero"],
    ['[R0, !cast<Reg>("R9")]', 6, "R9"],
    ["[Small<5>]", 2, "too large"],
    ['"open', 2, "string"],
    ['include "main.td"', 9, "cannot include"],
    ["def x;", 1, "expected a value"],
  ])("%s", (expression, column, words) => {
    const { ok, text, diagnostics } = database.evaluate(expression);
    expect([ok, text]).toEqual([false, undefined]);
    expect(diagnostics[0]).toMatchObject({
      location: { file: "<expression>", column },
      message: expect.stringContaining(words),
    });
  });

  test("in the final pass, the place is still the part that fails", () => {
    expect(textOf("!add(1, !div(1, Num))", "R0")).toMatch(/^<expression>:9: .*zero/);
    expect(textOf("!add(1, Unset)", "ADDrr5")).toMatch(/^<expression>:9: this could not be fully resolved/);
  });

  test.each([
    ["Forever<0>.v", /recurs/],
    ["!range(100000000)", /limit/],
    [
      "!foldl(0, !range(9999), a, b, !foldl(a, !range(!add(b, 9999)), c, d, !size(!range(!add(b, d)))))",
      /in one expression/,
    ],
    [`${"[".repeat(50_000)}1`, /nest/],
  ])("runaway %# ends, and the database goes on", (expression, words) => {
    expect(textOf(expression)).toMatch(words);
    expect(textOf("[Reg<9>, R0]")).toBe("[anonymous_1, R0]");
  });

  test("what a failed statement did not make is said to be that", async () => {
    const broken = await open("class A { int v = 1; }\ndef good : A;\ndef bad : A { let v = nothing; }\n");
    for (const expression of ["bad.v", '!cast<A>("bad")', '!exists<A>("bad")', "!instances<A>()"]) {
      const [error] = broken.evaluate(expression).diagnostics;
      expect([error.code, error.location.column, error.notes[0].location.line], expression).toEqual(["not-made", 1, 3]);
    }
    expect(broken.evaluate("good.v").text).toBe("1");
    expect(broken.evaluate("typo").diagnostics[0].code).not.toBe("not-made");
    expect(() => broken.evaluate("v", { in: "bad" })).toThrow(/an error kept 'bad' from being made/);
  });

  test("an unknown record and another language throw", async () => {
    expect(() => database.evaluate("1", { in: "R7" })).toThrow(TdscopeError);
    const module = await load("a.ll", { files: { "a.ll": "!0 = !{}\n" } });
    expect(() => module.evaluate("1")).toThrow(/has no expressions/);
  });
});

describe("tdscope eval", () => {
  const run = (...words: string[]) => runCli(["eval", "-", ...words], SOURCE);

  test("prints the value as records does, in text and in JSON", async () => {
    expect(await run("Alias", "--in", "R1")).toMatchObject({ code: 0, stdout: '"r1"\n', stderr: "" });
    expect((await run("-9007199254740993", "--json")).stdout).toBe("-9007199254740993\n");
    expect(JSON.parse((await run("[R0]", "--json")).stdout)).toEqual([{ def: "R0", kind: "def", printable: "R0" }]);
  });

  test("prints new instances and steps when asked", async () => {
    expect((await run("Reg<8>", "--fields")).stdout).toBe(
      'anonymous_1\n\n// Reg<8>\ndef anonymous_1 {\t// Reg\n  int Num = 8;\n  string Alias = "r8";\n}\n',
    );
    expect((await run("!add(base, 1)", "--steps")).stdout).toMatch(
      /^11\n\nSteps\n {2}1 defvar: base = 10 .*2 fold: !add gives 11/s,
    );
    expect(JSON.parse((await run("Reg<8>.Num", "--steps", "--fields", "--json")).stdout)).toMatchObject({
      value: 8,
      type: "int",
      instances: { anonymous_1: { "!label": "Reg<8>", Num: 8 } },
      steps: [{ kind: "instance" }, { kind: "field", after: "8" }],
    });
  });

  test("a fault has its place in the expression, and exit code 1", async () => {
    const { code, stdout, stderr } = await run("!add(1, nothing)");
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/^<expression>:1:9: error: .*\n!add\(1, nothing\)\n {8}\^\n$/);
  });

  test("after an error in the file it still answers, with exit code 1", async () => {
    const at = tree({ "a.td": "def a { int v = 1; }\ndef b : Missing;\n" });
    expect(await runCli(["eval", at("a.td"), "a.v"])).toMatchObject({ code: 1, stdout: "1\n" });
  });
});
