import { expect, test } from "vitest";
import { generateProgram } from "../tablegen/generator/index.ts";
import { seeds } from "../tablegen/random.ts";
import { ask, def, open } from "./ask.ts";

const SHARED_LETS = `class Base { int X = 0; int Y = 0; }
let X = 1 in { class Left : Base { let Y = 1; } class Right : Base; def inside : Left; }
class Deep : Left { let Y = 2; }
class Both : Deep, Right;
def left : Left; def deep : Deep { let X = 3; } def both : Both; def other : Right, Deep { let Y = 4; }`;

test("a let's counts are those of each def's own writes, also when it comes by two ways", () => {
  let losses = 0;
  for (const source of [SHARED_LETS, ...seeds(15).map((seed) => generateProgram(seed))]) {
    const database = open(source);
    const { context, model } = database;
    const summaries = ask(database, "letSummaries", {});
    const expected = summaries.map(() => ({ wins: 0, loses: 0 }));
    for (const record of context.defs) {
      const writes = model
        .fieldsOf(record)
        .flatMap(({ name: field }) => ask(database, "fieldWrites", { record: def(model.nameOf(record)), field }));
      for (const id of new Set(writes.flatMap(({ letId }) => letId ?? [])))
        expected[id][writes.some(({ letId, wins }) => letId === id && wins) ? "wins" : "loses"]++;
    }
    expect(summaries).toMatchObject(expected);
    expect(summaries.map(({ id }) => ask(database, "letOutcomes", { id }).summary)).toMatchObject(expected);
    losses += expected.filter(({ loses }) => loses > 0).length;
  }
  expect(losses).toBeGreaterThan(10);
});

test("a let is judged by the arguments that reach it through every class, in each def that is written alike", () => {
  const database = open(`class A<int a, int twice = !mul(a, 2)> { int X; int Y; let X = twice; let Y = a; }
class B<int b> : A<!add(b, 1)> { let X = !add(b, b, 2); }
class C<int c> : B<!mul(c, 3)> { let X = !add(!mul(c, 6), 2); let Y = 4; }
def one : C<1>;
foreach i = [1, 2] in def more#i : C<i>;`);
  const found = ask(database, "neverWinningLets", {});
  expect(found.map(({ text, verdict, loses, beatenBy }) => [text, verdict, loses, beatenBy[0].defs])).toEqual([
    ["twice", "equal", 3, 3],
    // It is 4 until the last def, where it would be 7.
    ["a", "overridden", 3, 3],
    ["!add(b, b, 2)", "equal", 3, 3],
  ]);
});

test("a record with more fields than a layout searches finds each of them", () => {
  const fields = Array.from({ length: 600 }, (_, index) => `int f${index} = ${index};`).join(" ");
  const database = open(
    `class A { ${fields} } def b : A { int own = 1; int f599 = f598; } def c : A { int other = 2; int own = f0; }`,
  );
  const { model } = database;
  const last = (name) =>
    model
      .valuesOf(model.findDef(name))
      .slice(599)
      .map((value) => model.print(value));
  expect([last("b"), last("c")]).toEqual([
    ["598", "1"],
    ["599", "2", "0"],
  ]);
  expect(ask(database, "overrideCounts", { record: def("b") })).toEqual({ f599: 1 });
});
