import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import { setBaseline } from "../../../engine/inspect/compare/index.ts";
import { ask, databaseOf, TARGET } from "../table/databases.ts";
import { diff, snapshotOf } from "./diff.ts";

describe("named records", () => {
  test("a database equals itself", async () => expect(await diff(TARGET, TARGET)).toEqual([]));

  test("are added, removed and changed, down to the field", async () => {
    const before = `def A { int x = 1; int same = 0; int gone = 2; } def B;`;
    const after = `def C; def A { int x = 5; int same = 0; string fresh = "s"; }`;
    expect(await diff(before, after)).toEqual([
      "added def C",
      "removed def B",
      `changed def A x: 1 -> 5 fresh: none -> "s" gone: 2 -> none`,
    ]);
    expect(await diff(before, after, { valuesOnly: true })).toContain("changed def A x: 1 -> 5");
    expect(await diff(before, after, { ignoredFields: ["x", "gone", "fresh"] })).toHaveLength(2);
  });

  test("differ in classes, types and template arguments", async () => {
    const before = `class P; class Q; class T<int n = 1> { int v = n; } def A : P { bit f = 1; }`;
    const after = `class P; class Q; class T<int n = 2> { int v = n; } def A : P, Q { int f = 1; }`;
    expect(await diff(before, after)).toEqual([
      "changed def A class: P -> P, Q f: 1 -> 1",
      "changed class T <n>: 1 -> 2",
    ]);
    expect(await diff(before, after, { valuesOnly: true })).toEqual(["changed class T <n>: 1 -> 2"]);
  });

  test("the list of classes can be ignored like a field, also inside a value", async () => {
    const source = (more: string) => `class P; class Q; class N<int v> : P${more} { int V = v; } def A { N n = N<1>; }`;
    expect(await diff(source(""), source(", Q"))).toHaveLength(3);
    expect(await diff(source(""), source(", Q"), { ignoredFields: ["class"] })).toEqual([]);
  });

  test("a class whose value would print as tens of megabytes is still compared exactly", async () => {
    const doubled = Array.from({ length: 22 }, (_, at) => `defvar v${at + 1} = !add(v${at}, v${at});`).join("");
    const huge = (last: number) => `class C<int n> { defvar v0 = n; ${doubled} int x = !mul(v22, ${last}); }`;
    expect(await diff(huge(2), huge(2))).toEqual([]);
    expect(await diff(huge(2), huge(3))).toEqual([expect.stringMatching(/^changed class C x: !mul/)]);
  });

  test("wider bits with the same number are a change of type alone", async () => {
    const def = (width: number, value: number) => `def A { bits<${width}> b = ${value}; }`;
    expect(await diff(def(2, 1), def(3, 1))).toEqual(["changed def A b: { 0, 1 } -> { 0, 0, 1 }"]);
    expect(await diff(def(2, 1), def(3, 1), { valuesOnly: true })).toEqual([]);
    expect(await diff(def(2, 1), def(3, 2), { valuesOnly: true })).toHaveLength(1);
  });

  test("a class and a def of one name are different records", async () => {
    expect(await diff("class A;", "def A;")).toEqual(["added def A", "removed class A"]);
  });
});

describe("anonymous records", () => {
  const classes = `
    class N<int v> { int V = v; }
    class Box<list<N> items> { list<N> Items = items; }
    class Time<string unit, int latency> { string Unit = unit; int Latency = latency; }
    class Loop { Loop Self = !cast<Loop>(NAME); string Name = NAME; }
    multiclass M<int v> { def _x : N<v>; }
  `;
  const between = (before: string, after: string) => diff(classes + before, classes + after);

  test("in another order are only reordered, and one more is one change", async () => {
    const statements = [
      `def A { Box b = Box<[N<1>, N<2>]>; }`,
      `def B { list<N> l = [N<2>, N<3>, N<2>]; }`,
      `def : Box<[N<4>]>;`,
      `def : Time<"a", 1>;`,
      `def : Time<"a", 1>;`,
      `def : Loop;`,
      `defm : M<7>;`,
      `defm : M<8>;`,
    ];
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(statements, { minLength: statements.length }), async (shuffled) => {
        const changes = await between(statements.join(""), shuffled.join(""));
        expect(changes.filter((change) => !change.startsWith("reordered"))).toEqual([]);
        expect(changes.length > 0).toBe(shuffled.join() !== statements.join());
        expect(await between(shuffled.join(""), `def : N<9>;${shuffled.join("")}`)).toEqual(["added def anonymous_0"]);
      }),
      { seed: 6, numRuns: 20 },
    );
  });

  test("a copy that goes is a removal", async () => {
    expect(await between(`def : N<1>; def : N<1>;`, `def : N<1>;`)).toEqual(["removed def anonymous_1"]);
  });

  test("a change deep inside one changes the def that holds it, though the text is the same", async () => {
    expect(await between(`def A { Box b = Box<[N<1>]>; }`, `def A { Box b = Box<[N<2>]>; }`)).toEqual([
      "changed def A b(anonymous_0.V: 1 -> 2)",
      "changed def anonymous_0 V: 1 -> 2",
    ]);
  });

  test("the order and the repeats of mentions count", async () => {
    const [change, ...others] = await between(
      `def A { list<N> l = [N<1>, N<2>, N<1>]; }`,
      `def A { list<N> l = [N<1>, N<2>, N<2>]; }`,
    );
    expect([change, others]).toEqual(["changed def A l(anonymous_1.V: 1 -> 2)", []]);
  });

  test("one edit of many is paired by the field that it changed", async () => {
    const times = (first: number) =>
      ["a", "b", "c"].map((unit, at) => `def : Time<"${unit}", ${first + at}>;`).join("");
    expect(await between(times(4), times(5))).toEqual([
      "changed def anonymous_0 Latency: 4 -> 5",
      "changed def anonymous_1 Latency: 5 -> 6",
      "changed def anonymous_2 Latency: 6 -> 7",
    ]);
  });

  test("those that differ in more are added and removed", async () => {
    expect(await between(`def : Time<"a", 1>;`, `def : Time<"b", 2>;`)).toEqual([
      "added def anonymous_0",
      "removed def anonymous_0",
    ]);
  });

  test("a new field of their class does not hide which is which", async () => {
    const before = `class P<int v> { int V = v; } def A { P p = P<2>; } def : P<1>;`;
    const after = `class P<int v> { int V = v; bit New = 0; } def A { P p = P<2>; } def : P<1>;`;
    expect(await diff(before, after)).toEqual([
      "changed def A p(anonymous_0.New: none -> 0)",
      "changed def anonymous_0 New: none -> 0",
      "changed def anonymous_1 New: none -> 0",
      "changed class P New: none -> 0",
    ]);
    expect(await diff(before, after, { valuesOnly: true })).toEqual([]);
  });
});

describe("metadata", () => {
  const module = ([a, b, c]: number[], size: number) => ({
    "/m.ll": `
      !named = !{!${a}}
      !${a} = distinct !{!${b}, !"!7"}
      !${b} = distinct !{!${a}, !${c}}
      !${c} = !DIBasicType(name: "int", size: ${size})`,
  });

  test("renumbering a cycle is no change", async () => {
    expect(await diff(module([0, 1, 2], 32), module([9, 4, 1], 32))).toEqual([]);
  });

  test("a change is listed at its node, not at all that lead to it", async () => {
    expect(await diff(module([0, 1, 2], 32), module([9, 4, 1], 64))).toEqual(["changed def !1 size: 32 -> 64"]);
  });
});

describe("the window's questions", async () => {
  const database = await databaseOf(`def A { bits<8> x = 17; int y = 1; } def B { int y = 1; } def New { int z = 0; }`);
  const diff = { against: "edit" as const };
  const listed = (filter = {}) =>
    ask(database, "changes", { diff, filter }).rows.map((row) => `${row.status} ${row.record.name}`);
  setBaseline(database, "edit", await snapshotOf(`def A { bits<8> x = 16; int y = 0; } def B { int y = 0; } def Old;`));

  test("list, filter and count the changes", () => {
    expect(listed()).toEqual(["changed A", "changed B", "added New", "removed Old"]);
    expect(listed({ status: "removed" })).toEqual(["removed Old"]);
    expect(listed({ field: "x" })).toEqual(["changed A"]);
    expect(listed({ text: "ne" })).toEqual(["added New"]);
    expect(ask(database, "changes", { diff, start: 3, count: 9 })).toMatchObject({
      counts: { added: 1, removed: 1, changed: 2 },
      rows: [{ record: { name: "Old" } }],
    });
    expect(ask(database, "changedFields", { diff })).toEqual([
      { field: "y", count: 2 },
      { field: "x", count: 1 },
    ]);
  });

  test("give details, with bits as numbers", () => {
    const details = (status: "added" | "changed", name: string) =>
      ask(database, "changeDetails", { diff, change: { kind: "def", name, status } });
    expect(details("changed", "A")![0]).toEqual({ field: "x", before: "0x10", after: "0x11" });
    expect(details("added", "New")).toEqual([{ field: "z", after: "0" }]);
    expect(details("changed", "New")).toBeNull();
  });

  test("hide anonymous records and those from other folders", async () => {
    const target = await databaseOf(TARGET);
    setBaseline(target, "edit", await snapshotOf(""));
    const shown = (hide: object) => ask(target, "changes", { diff: { ...diff, ...hide } });
    const kept = (hide: object) =>
      shown(hide)
        .rows.map((row) => row.record.name)
        .filter((name) => /^(EVEX|Inst|Xa|anonymous_1)$/.test(name));
    expect(kept({})).toEqual(["EVEX", "Xa", "anonymous_1", "Inst"]);
    expect(kept({ hideForeign: true })).toEqual(["Xa", "anonymous_1"]);
    expect(kept({ hideAnonymous: true })).toEqual(["EVEX", "Xa", "Inst"]);
    expect(shown({ hideAnonymous: true }).hidden).toBe(2);
  });

  test("refuse without a baseline", () => {
    expect(() => ask(database, "changes", { diff: { against: "comparison" } })).toThrow("nothing to compare with");
  });
});

describe("side by side", async () => {
  const database = await databaseOf(`
    class P { int a = 1; int b = 1; } class Q;
    def X : P; def XY : P, Q { let b = 2; int c = 3; } def Z : P;`);
  const keys = (...names: string[]) => names.map((name) => ({ kind: "def" as const, name }));

  test("lines up fields and marks those that differ", () => {
    const { rows, missing } = ask(database, "sideBySide", { records: keys("X", "XY", "Gone", "Z") });
    expect(missing).toEqual(keys("Gone"));
    expect(
      rows.map((row) => [row.field, row.differs, ...row.cells.map((cell) => cell && plainText(cell.text))]),
    ).toEqual([
      ["Other classes", true, "", "Q", ""],
      ["a", false, "1", "1", "1"],
      ["b", true, "1", "2", "1"],
      ["c", true, undefined, "3", undefined],
    ]);
  });

  test("offers the nearest names first", () => {
    expect(ask(database, "recordsToCompare", { typed: "", shown: keys("X") }).map(({ name }) => name)).toEqual([
      "XY",
      "Z",
    ]);
  });
});
