import { join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { load, TdscopeError } from "../../engine/index.ts";
import { tree } from "./host/tree.ts";

const EXAMPLE = join(import.meta.dirname, "../../assets/example/Finch.td");
const loadText = (text: string, name = "memory.td") => load(name, { files: { [name]: text } });

describe("loading", () => {
  test("from disk, with defines", async () => {
    const [full, tiny] = [await load(EXAMPLE), await load(EXAMPLE, { defines: ["FINCH_TINY"] })];
    expect([full.ok, full.language, full.diagnostics, full.files.length]).toEqual([true, "tablegen", [], 7]);
    // As llvm-tblgen counts them.
    expect([full.defNames().length, tiny.defNames().length]).toEqual([193, 188]);
  });

  test("an unsaved buffer takes the place of its file, and finds its root", async () => {
    const at = tree({ "Root.td": 'class C;\ninclude "Part.td"\n', "Part.td": "def saved : C;" });
    const database = await load(at("Part.td"), { files: { [at("Part.td")]: "def edited : C;" } });
    expect([database.defNames(), database.setup.root]).toEqual([["edited"], at("Root.td")]);
  });

  test("several files from memory alone", async () => {
    const database = await load("virtual/a.td", {
      files: { "virtual/a.td": 'include "b.td"', "virtual/b.td": "def b;" },
    });
    expect(database.defNames()).toEqual(["b"]);
  });

  test("IR", async () => {
    const database = await loadText('!all = !{!0, !1}\n!0 = !{!"a"}\n!1 = !{!"a"}\n', "module.ll");
    expect([database.language, database.defNames()]).toEqual(["metadata", ["!0"]]);
  });

  test("a fault is a located diagnostic, and what was begun by then stays", async () => {
    const database = await loadText("def a;\n/* é */ def b : Oops;");
    expect([database.ok, database.defNames()]).toEqual([false, ["a", "b"]]);
    const location = { file: "memory.td", line: 2, column: 18, character: 16 };
    expect(database.diagnostics).toMatchObject([{ severity: "error", location }]);
    expect((await load("no such file.td")).diagnostics).toMatchObject([{ severity: "error", location: undefined }]);
  });

  test.each([
    ["recursion", "class R<int n> { int v = R<!add(n, 1)>.v; }\ndef d { int v = R<0>.v; }"],
    ["nesting", `def d { int v = ${"!add(1, ".repeat(50_000)}1${")".repeat(50_000)}; }`],
  ])("%s too deep for the caller's stack ends in a diagnostic", async (_, text) => {
    const { diagnostics } = await loadText(text);
    expect(diagnostics).toMatchObject([{ severity: "error", location: { file: "memory.td" } }]);
  });

  test("options of the wrong type are refused", async () => {
    await expect(load(EXAMPLE, { includeDirs: "include" as never })).rejects.toThrow("must be an array");
  });
});

describe("reading", () => {
  test("every kind of value", async () => {
    const database = await loadText(`def op;
      class C<int n = 2> { int twice = !mul(n, 2); }
      def d : C<0x3fffffffffffffff> {
        bits<1> rd; bits<3> Inst = { rd, 1, 0 }; string s = "é"; list<int> l = [1, ?]; dag g = (op op:$x);
      }`);
    const { fields, ...def } = database.getDef("d")!;
    const op = { kind: "record", name: "op" };
    expect(def).toMatchObject({ name: "d", parents: ["C"], superclasses: ["C"], location: { line: 3 } });
    expect(Object.entries(fields).map(([name, { value }]) => [name, value])).toEqual([
      ["twice", 0x7ffffffffffffffen],
      ["rd", { kind: "bits", bits: [null] }],
      ["Inst", { kind: "bits", bits: [0, 1, "rd{0}"] }],
      ["s", "é"],
      ["l", [1n, null]],
      ["g", { kind: "dag", operator: { value: op }, arguments: [{ value: op, name: "x" }] }],
    ]);
    expect(fields.twice).toMatchObject({ type: "int", text: "9223372036854775806", declaredIn: "C" });
    expect(database.getClass("C")).toMatchObject({
      templateArguments: [{ name: "n", type: "int", default: "2" }],
      fields: { twice: { value: { kind: "expression", text: "!mul(C:n, 2)" } } },
    });
    expect(database.getDef("C")).toBeUndefined();
  });

  test("queries and uses", async () => {
    const database = await load(EXAMPLE);
    expect(database.query("is:Instruction Predicates:HasDivide", ["Size", "Sched"])).toEqual([
      { name: "DIV16rr", columns: { Size: 4n, Sched: ["WriteDiv"] } },
      { name: "DIV32rr", columns: { Size: 4n, Sched: ["WriteDiv"] } },
    ]);
    expect(database.usedBy("FeatureDivide")).toEqual([
      { def: "Finch2", field: "Features" },
      { def: "HasDivide", field: "Needs" },
    ]);
    expect(() => database.query("(Size")).toThrow(TdscopeError);
    expect(() => database.usedBy("FeatureDivid")).toThrow("did you mean 'FeatureDivide'");
  });
});

describe("explaining and navigating", () => {
  const TEXT = "class C { int n = 1; }\nlet n = !add(1, 2) in\ndef d : C;\n";

  test("a field's writes and steps", async () => {
    const database = await loadText(TEXT);
    const { steps, ...explanation } = database.explain("d.n");
    expect(explanation).toMatchObject({
      value: "3",
      origin: [{ kind: "def", name: "d", line: 3 }],
      writes: [
        { line: 2, text: "!add(1, 2)", wins: true, bits: null },
        { line: 1, text: "1", wins: false, bits: null },
      ],
    });
    expect(steps.at(-1)!.after).toBe("3");
    expect(database.explainAsText("d.n")).toContain("!add(1, 2)");
    expect(() => database.explain("d.m")).toThrow(TdscopeError);
  });

  test("a node's explanation has the same keys", async () => {
    const database = await loadText("!all = !{!0}\n!0 = !{!1}\n!1 = !{}\n", "module.ll");
    const lists = { origin: expect.any(Array), writes: expect.any(Array), steps: expect.any(Array) };
    expect(database.explain("!0")).toMatchObject({ record: "!0", field: null, ...lists });
  });

  test("definitions and references, however the path is spelled", async () => {
    const database = await loadText(TEXT);
    const place = { file: resolve("memory.td"), line: 3, character: 8 };
    const location = { line: 1, character: 6, endCharacter: 7 };
    expect(database.definitionAt(place)).toMatchObject({ kind: "class", name: "C", location });
    expect(database.referencesAt(place).map(({ line }) => line)).toEqual([1, 3]);
    expect(database.definitionAt({ ...place, character: 0 })).toBeUndefined();
    expect(() => database.definitionAt({ ...place, file: "other.td" })).toThrow(TdscopeError);
  });
});

test("disposed databases give their memory back, even while they and their answers are held", async () => {
  const used = async () => (await setImmediate(), globalThis.gc!(), process.memoryUsage());
  const text = (round: number) =>
    `// ${"x".repeat(500_000)}\ndef a_name_long_enough_to_be_a_slice;\nforeach i = 1...5000 in def r${round}_#i { int n = i; }`;
  const held: unknown[] = [];
  const cycle = async (round: number) => {
    const database = await loadText(text(round));
    held.push(database, database.defNames()[0]);
    database.dispose();
    expect(() => database.defNames()).toThrow("disposed");
  };
  await cycle(0);
  const before = await used();
  for (let round = 1; round <= 20; round++) await cycle(round);
  const after = await used();
  // The texts alone are 10 MB.
  expect(after.heapUsed + after.external - before.heapUsed - before.external).toBeLessThan(5_000_000);
});
