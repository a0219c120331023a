import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { randomGraph } from "../metadata/generate.ts";
import { CASES } from "../tablegen/cases.ts";
import { generateProgram } from "../tablegen/generator/index.ts";
import { seeds } from "../tablegen/random.ts";
import { expectExactTerms, expectFoundByValue } from "./printed-values.ts";

/** Gives the number of distinct values that were tried. */
async function tryEveryField(path: string, contents: string | Uint8Array) {
  const { database } = await loadDatabase(
    { path },
    { reader: new MemoryReader({ [path]: contents }), discovery: false },
  );
  const { model } = database;
  const tried = new Map<string, Set<object>>();
  for (const def of model.defs) {
    model.fieldsOf(def).forEach(({ name }, slot) => {
      const values = tried.get(name) ?? new Set();
      if (!values.has(model.valuesOf(def)[slot])) expectFoundByValue(database, def, slot);
      tried.set(name, values.add(model.valuesOf(def)[slot]));
    });
  }
  for (const column of tried.keys()) expectExactTerms(database, column);
  return [...tried.values()].reduce((sum, values) => sum + values.size, 0);
}

test.each([
  ["query", ".td", 30],
  ["query", ".ll", 30],
  ["accept", ".td", 300],
  ["metadata", ".ll", 300],
])("printed values find their defs in the cases of %s", async (folder, extension, least) => {
  let count = 0;
  for (const name of readdirSync(join(CASES, folder)).filter((name) => name.endsWith(extension))) {
    count += await tryEveryField(`/${name}`, readFileSync(join(CASES, folder, name)));
  }
  expect(count).toBeGreaterThan(least);
});

test("printed values find their defs in generated programs", async () => {
  let count = 0;
  for (const seed of seeds(40)) count += await tryEveryField("/main.td", Buffer.from(generateProgram(seed), "latin1"));
  expect(count).toBeGreaterThan(500);
});

test("printed values find their nodes in generated graphs", async () => {
  let count = 0;
  for (const seed of seeds(40)) count += await tryEveryField("/main.ll", randomGraph(seed));
  expect(count).toBeGreaterThan(300);
});

test("so do values that print like others", async () => {
  const source = String.raw`
    def op; def "i j"; def "4"; def "true";
    def a { int F = -1; } def b { bits<4> F = 15; } def c { bits<64> F = -1; } def d { string F = "-1"; }
    def e { list<int> F = [1]; } def f { list<string> F = ["1"]; } def g { string F = "[1]"; }
    def h { code F = [{ 1, 0 }]; } def k { list<bits<2>> F = [ {1, 0} ]; } def l { code F = [{ f(a[0]); "}]; }
    def m { string F = "say \"hi there\""; } def n { string F = "a\\nb"; } def o { string F = "\""; }
    def p { list<string> F = ["a\", \"b", "]"]; } def q { dag F = (op:$x "a\"" , $y, [op]:$z); }
    class C; def "r s" : C; def t { C G = !cast<C>("r s"); } def u { list<C> F = [!cast<C>("r s")]; }
    def v { bits<2> rd; bits<6> F = {rd, ?, ?, 1, 0}; } def w { int x; field int F = !add(x, 1); }`;
  // F has 18 values, and there are G, rd and x.
  expect(await tryEveryField("/main.td", source)).toBe(21);
});
