import { expect, test } from "vitest";
import type { Database } from "../../../engine/inspect/database.ts";
import { ask, databaseOf, MODULE, namesIn, TARGET } from "./databases.ts";

const target = await databaseOf(TARGET);

function usedBy(database: Database, name: string, more = {}) {
  return ask(database, "usedBy", { record: { kind: "def", name }, ...more }).rows.map((row) =>
    row.kind === "heading"
      ? `${row.key} (${row.count})`
      : `  ${row.user.name}${row.through ? ` via ${row.through.name}` : ""}`,
  );
}

test("groups by class and field, through dags and anonymous records", () => {
  expect(usedBy(target, "GR32")).toEqual([
    "Inst.Ops (2)",
    "  ADD8",
    "  OR via anonymous_0",
    "Memory.Base (1)",
    "  anonymous_0",
  ]);
});

test("finds uses in lists, and as a dag's operator, once for each def", () => {
  expect(usedBy(target, "HasAVX")).toEqual(["Inst.Predicates (2)", "  ADD16", "  VADD"]);
  expect(usedBy(target, "outs", { filter: "add16" })).toEqual(["Inst.Ops (1)", "  ADD16"]);
});

test("a def that nothing uses has no rows, and an unknown one is an error", () => {
  expect(ask(target, "usedBy", { record: { kind: "def", name: "Xa" } })).toMatchObject({ userCount: 0, rows: [] });
  expect(() => usedBy(target, "GR3")).toThrow(/did you mean 'GR32'/);
});

test("each group's query finds its defs", () => {
  const { rows, query } = ask(target, "usedBy", { record: { kind: "def", name: "GR32" } });
  const headings = rows.filter((row) => row.kind === "heading");
  expect(headings.map((heading) => namesIn(target, { query: heading.query! }))).toEqual(["ADD8 OR", "anonymous_0"]);
  expect(namesIn(target, { query })).toBe("ADD8 OR anonymous_0");
});

test("a long group starts closed, opens when toggled, and pages", async () => {
  const database = await databaseOf(`
    class R; def T : R; class A { R F = T; } class B { R G = T; }
    foreach i = 1...30 in def a#i : A;
    def b : B;`);
  expect(usedBy(database, "T")).toEqual(["A.F (30)", "B.G (1)", "  b"]);
  expect(usedBy(database, "T", { toggled: ["A.F"], start: 29, count: 3 })).toEqual(["  a29", "  a30", "B.G (1)"]);
  expect(usedBy(database, "T", { filter: "a.f a3" })).toEqual(["A.F (2)", "  a3", "  a30"]);
});

test("an anonymous record that names itself is no trap", async () => {
  const database = await databaseOf(
    `class R; def T : R; class Loop : R { R Self = !cast<R>(NAME); R F = T; } def : Loop;`,
  );
  expect(ask(database, "usedBy", { record: { kind: "def", name: "T" } }).userCount).toBe(1);
  expect(namesIn(database, { query: "Self:T" })).toBe("anonymous_0");
});

test.each([
  [
    "an instance",
    "def user { list<R> F = [Takes<T>]; }",
    ["Takes<r> (1)", "  anonymous_0"],
    ["  user via anonymous_0"],
  ],
  [
    "an instance's parent",
    "class K : Takes<T>; def user { R F = K<>; }",
    ["Takes<r> (1)", "  anonymous_0"],
    ["  user via anonymous_0"],
  ],
  ["a named def's parent", "def user : Takes<T>;", ["Takes<r> (1)", "  user"], []],
  ["a default", "class K<R r = T>; def user : K; def other : K<U>;", ["K<r> (1)", "  user"], []],
  [
    "a condition",
    "class K<bit b> : Takes<!if(b, T, U)>; def user : K<1>; def other : K<0>;",
    ["Takes<r> (1)", "  user"],
    [],
  ],
  ["a loop", "foreach r = [T, U] in def user#r : Takes<r>;", ["Takes<r> (1)", "  userT"], []],
  ["a multiclass", "multiclass M<R r> { def a { int N = r.Size; } } defm user : M<T>;", ["M<r> (1)", "  usera"], []],
  ["a dag", "class D<dag d>; class K<int n> : D<(U T, n)>; def user : K<1>;", ["D<d> (1)", "  user"], []],
])("counts an argument that no field keeps: %s", async (_, source, asArgument, through) => {
  const database = await databaseOf(`class R { int Size = 1; } def T : R; def U : R; class Takes<R r> : R; ${source}`);
  expect(usedBy(database, "T")).toEqual([...(through.length > 0 ? [".F (1)", ...through] : []), ...asArgument]);
  const users = [...asArgument.slice(1), ...through].map((row) => row.trim().split(" ")[0]);
  expect(namesIn(database, { query: "uses:T" })).toBe(users.join(" "));
  if (through.length > 0) expect(namesIn(database, { query: "F:T" })).toBe("user");
});

test("a metadata node lists only the nodes that name it", async () => {
  expect(usedBy(await databaseOf(MODULE), "!3").slice(1)).toEqual(["  !2"]);
});
