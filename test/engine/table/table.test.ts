import { describe, expect, test } from "vitest";
import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import { questions } from "../../../engine/inspect/questions.ts";
import { ask, databaseOf, MODULE, namesIn, TARGET } from "./databases.ts";

const target = await databaseOf(TARGET);
const instructions = { query: "is:Inst" };

test("a page has the rows asked for, with a cell for each column", () => {
  const columns = ["class", "Code", "Enc.Value", "Predicates.Name", "rd"];
  const { total, rows } = ask(target, "defPage", { view: instructions, columns, start: 2, count: 5 });
  expect(total).toBe(4);
  expect(rows.map(({ def, cells }) => [def.name, ...cells.map((cell) => cell && plainText(cell))])).toEqual([
    ["OR", "Inst", "{ ??????, rd{1-0} }", "0", undefined, "?"],
    ["VADD", "Inst", "?", "3", '["avx512", "avx"]', undefined],
  ]);
});

test.each([
  [undefined, true, "VADD OR ADD16 ADD8"],
  ["Size", false, "OR ADD8 ADD16 VADD"],
  ["Size", true, "VADD ADD16 ADD8 OR"],
  ["mayLoad", false, "ADD8 VADD ADD16 OR"],
  ["mayLoad", true, "VADD ADD8 ADD16 OR"],
  ["Enc", false, "VADD ADD8 ADD16 OR"],
  ["Predicates.Name", true, "ADD16 VADD ADD8 OR"],
])("sorting by %s, descending %s", (column, descending, names) => {
  expect(namesIn(target, { ...instructions, sort: { column, descending } })).toBe(names);
});

test("the first screen, which is found without sorting everything, joins the rest", async () => {
  const database = await databaseOf(`foreach i = 0...999 in def D#!and(!mul(i, 397), 1023);`);
  const names = (query: string, start: number) =>
    ask(database, "defPage", { view: { query }, start, count: 150 }).rows.map((row) => row.def.name);
  const numbers = Array.from({ length: 1_000 }, (_, i) => (i * 397) & 1023).sort((left, right) => left - right);
  expect([...names("", 0), ...names("", 150)]).toEqual(numbers.slice(0, 300).map((number) => `D${number}`));
});

test("finds a def's row", () => {
  const view = { ...instructions, sort: { column: "Size" } };
  expect(["OR", "VADD", "GR32", "gone"].map((name) => ask(target, "defRowIndex", { view, name }))).toEqual([
    0, 3, -1, -1,
  ]);
});

test("hides anonymous defs, and says how many", () => {
  const view = { query: "uses:GR32", hideAnonymous: true };
  expect(namesIn(target, view)).toBe("ADD8 OR");
  expect(ask(target, "defPage", { view }).hidden).toBe(1);
});

test("hides defs from other folders, but not those that the target made with a foreign multiclass", () => {
  expect(namesIn(target, { query: "is:Encoding or is:Regs", hideForeign: true })).toBe("GR32 GR64 Xa Xb");
});

test("offers the fields of the defs in view as columns", () => {
  const offered = (query: string, typed: string) =>
    ask(target, "completeColumn", { view: { query }, typed }).map(({ text }) => text);
  expect(offered("is:Predicate", "")).toEqual(["Name"]);
  expect(offered("is:Inst", "code")).toEqual(["Code"]);
  expect(offered("is:Inst", "Enc.")).toEqual(["Enc.Value"]);
});

test("says what is wrong with a stored column, and still shows the rows", () => {
  const columns = ["Size", "Sise", "Code{9-"];
  expect(columns.map((column) => ask(target, "columnProblem", { column }))).toEqual([
    null,
    "no def has a field named 'Sise'; did you mean 'Size' or 'Base'?",
    "this '{' is never closed",
  ]);
  expect(ask(target, "defPage", { view: instructions, columns }).total).toBe(4);
});

describe("value counts", () => {
  const counts = (column: string, filter = "") =>
    ask(target, "valueCounts", { view: { query: "is:Inst or evex" }, column, filter }).rows.map(
      ({ term, count }) => `${term} ${count}`,
    );

  test("come commonest first", () => {
    expect(counts("Enc")).toEqual(["Enc=Legacy 3", "-has:Enc 1", "Enc=EVEX 1"]);
    expect(counts("Enc", "leg")).toEqual(["Enc=Legacy 3"]);
    expect(counts("class")).toEqual(["is:Inst 4", "is:Encoding 1"]);
  });

  test.each([
    [TARGET, ["class", "Asm", "Size", "Code", "mayLoad", "Predicates", "Predicates.Name", "Enc", "Ops", "Result"]],
    [MODULE, ["class", "tag", "name", "file", "baseType", "flags"]],
    [
      `def a { string F = "4"; } def b { int F = 4; } def c { bits<3> F = 4; } def d { string F = "a"; }
       def e { string F = "?"; } def f { int F; } def g { code F = [{ "x"\n\\ }]; } def h { list<string> F = ["]", "a b"]; }
       def "i j"; def k { dag F = (a "i j"); } class C; def "l m" : C; def n { C F = !cast<C>("l m"); } def o : C; def p { C F = o; }
       def q { string F = "o"; }`,
      ["F"],
    ],
  ])("each term finds exactly the defs that were counted (%#)", async (files, columns) => {
    const database = await databaseOf(files);
    for (const column of columns) {
      const { rows } = ask(database, "valueCounts", { column });
      expect(rows.length).toBeGreaterThan(1);
      for (const { term, count } of rows)
        expect(ask(database, "defPage", { view: { query: term } }).total, term).toBe(count);
    }
  });
});

describe("export", () => {
  const columns = ["Asm", "Size", "mayLoad", "Predicates", "rd"];

  test("CSV keeps formulas from running, and numbers as numbers", () => {
    expect(ask(target, "exportDefs", { view: { query: "OR or vadd" }, columns, format: "csv" })).toBe(
      `name,Asm,Size,mayLoad,Predicates,rd\nOR,'=1+1,-4,?,[],?\nVADD,vadd,6,1,"[HasAVX512, HasAVX]",\n`,
    );
  });

  test.each(["=a", "+a", "-a", "@a", " =a", "\\t=a"])("CSV guards a name or a value like %j", async (text) => {
    const database = await databaseOf(`def "${text}" { string F = "${text}"; }`);
    const guarded = `'${text.replace("\\t", "\t")}`;
    expect(ask(database, "exportDefs", { columns: ["F"], format: "csv" })).toBe(`name,F\n${guarded},${guarded}\n`);
  });

  test("JSON has typed values", () => {
    expect(JSON.parse(ask(target, "exportDefs", { view: { query: "vadd" }, columns, format: "json" }))).toEqual([
      { name: "VADD", Asm: "vadd", Size: 6, mayLoad: 1, Predicates: ["HasAVX512", "HasAVX"], rd: null },
    ]);
    expect(JSON.parse(ask(target, "exportDefs", { view: { query: "none" }, format: "json" }))).toEqual([]);
  });

  test("JSON keeps all 64 bits, and a field called name", async () => {
    const database = await databaseOf(`def A { int name = 0x7FFFFFFFFFFFFFFF; }`);
    expect(ask(database, "exportDefs", { columns: ["name"], format: "json" })).toContain(
      `{"name": "A", ".name": 9223372036854775807}`,
    );
  });

  test("a text table keeps a def to a line", async () => {
    const database = await databaseOf(`def A { code F = [{a\n\x1b}]; int G = 1; } def Longer { int G = 2; }`);
    expect(ask(database, "exportDefs", { columns: ["F", "G"], format: "table" })).toBe(
      "name    F        G\nA       a\\n\\x1b  1\nLonger           2\n",
    );
  });
});

test("work on a large database pauses, and one that is given up leaves later answers right", async () => {
  const database = await databaseOf(`class R; def Shared : R; foreach i = 1...5000 in def U#i { R F = Shared; }`);
  const view = { query: "uses:Shared", hideAnonymous: false, hideForeign: false, sort: { descending: false } };
  const work = questions.defPage.answer(database, { view, columns: [], cellLength: 1, start: 0, count: 1 });
  const step = work.next();
  expect(step.done).toBe(false);
  expect(step.value).toBeGreaterThan(0);
  expect(step.value).toBeLessThan(1);
  work.return(undefined as never);
  expect(ask(database, "defPage", { view }).total).toBe(5_000);
});
