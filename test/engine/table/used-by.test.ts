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
  expect(headings.map((heading) => namesIn(target, { query: heading.query }))).toEqual(["ADD8 OR", "anonymous_0"]);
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

test("a metadata node lists only the nodes that name it", async () => {
  expect(usedBy(await databaseOf(MODULE), "!3").slice(1)).toEqual(["  !2"]);
});
