import { expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { load } from "../../../engine/index.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { runCli } from "../cli/run-cli.ts";
import { ask } from "../table/databases.ts";

const SOURCE = `class Inst { int Size = 4; }
class Wide : Inst { let Sise = 8; }
multiclass Pair { def rr : Wide; def ri : Wide; }
defm ADD : Pair;
def NOP : Inst;
def BAD : Inst { let Size = "two"; }
def USER { Inst First = NOP; Inst Second = ADDrr; }
foreach i = 0...3 in def R#i : Wide;
let Size = 2 in def : Wide;
`;
const files = { "/t/cpu.td": SOURCE };
const { database } = await loadDatabase({ path: "/t/cpu.td" }, { reader: new MemoryReader(files), discovery: false });

function pageOf(query: string) {
  const view = { query, hideAnonymous: false, hideForeign: false, sort: { descending: false } };
  return ask(database, "defPage", { view, columns: [], cellLength: 40, start: 0, count: 10 });
}

test("each error lists what it kept from being made", () => {
  const { rows, notMade } = ask(database, "problems", { start: 0, end: 10 });
  expect(notMade).toBe(7);
  expect(rows.map(({ record, notMade }) => [record.name, notMade.total])).toEqual([
    ["Wide", 6],
    ["BAD", 1],
  ]);
  expect(
    ask(database, "notMadeByProblem", { row: 0, count: 10 }).map(({ title, location }) => `${location.line} ${title}`),
  ).toEqual(["2 class Wide", "3 multiclass Pair", "4 defm ADD", "7 def USER", "8 foreach i", "9 def : Wide"]);
});

test("the def that failed is marked and not counted, and a skipped one is no record", () => {
  for (const query of ["", "is:Inst"]) {
    const { rows, notMade } = pageOf(query);
    expect([notMade, rows.map(({ def }) => [def.name, def.notMade])]).toEqual([
      1,
      [
        ["BAD", true],
        ["NOP", undefined],
      ],
    ]);
  }
  expect(
    ask(database, "classTree", { expanded: ["Inst"] }).map(({ name, defs, notMade }) => [name, defs, notMade]),
  ).toEqual([
    ["Inst", 1, undefined],
    ["Wide", 0, true],
  ]);
});

test("a name that was not made is told from one that never was", () => {
  const summaryOf = (name: string) => () => ask(database, "recordSummary", { kind: "def", name });
  expect(summaryOf("ADDri")).toThrow("'ADDri' was not made, because of the error at cpu.td:2");
  expect(summaryOf("R2")).toThrow("'R2' may be something that was not made, because of the error at cpu.td:2");
  expect(summaryOf("ADDrm")).toThrow("there is no def named 'ADDrm'");
  expect(pageOf("uses:USER").error.message).toContain("'USER' was not made");
  expect(pageOf("ADDrr").hint.message).toContain("'ADDrr' was not made");
  expect(pageOf("is:Wide").hint.message).toContain("'Wide' was not made");
  expect(ask(database, "search", { text: "ADDrr" }).notMade).toEqual({ kind: "def", name: "ADDrr" });
});

test("the source says which statements were skipped, and calls no let useless", () => {
  const notes = ask(database, "sourceNotes", { file: "/t/cpu.td", line: 1, count: 10 });
  const lines = (kind: string) => notes.filter((note) => note.kind === kind).map(({ location }) => location.line);
  expect([lines("problem"), lines("notMade"), lines("let")]).toEqual([[2, 6], [3, 4, 7, 8, 9], []]);
});

test("the API marks what failed, and says why a name is missing", async () => {
  const api = await load("/t/cpu.td", { files, discovery: false });
  const at = (line: number) => ({ location: { line } });
  expect(api.defNames()).toEqual(["NOP", "BAD"]);
  expect([api.getDef("BAD").notMade, api.getClass("Wide").notMade]).toMatchObject([at(6), at(2)]);
  expect(api.getDef("NOP")).not.toHaveProperty("notMade");
  expect(api.query("is:Inst").map(({ notMade }) => notMade?.location.line)).toEqual([6, undefined]);
  expect([api.getDef("ADDrr"), api.whyNotMade("NOP"), api.whyNotMade("SUB")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(["ADDrr", "BAD", "Wide"].map((name) => api.whyNotMade(name))).toMatchObject([at(2), at(6), at(2)]);
  expect(api.diagnostics[1].notMade).toMatchObject([{ title: "def BAD", ...at(6) }]);
  expect(api.explain("BAD.Size").notMade).toMatchObject({ line: 6 });
  expect(api.explainAsText("BAD.Size")).toContain("Not made, because of this error");
  expect(() => api.explain("ADDrr.Size")).toThrow("'ADDrr' was not made, because of the error at cpu.td:2");
});

test("check lists all errors and sums up, and no command prints an answer but explain", async () => {
  const run = (...words: string[]) => runCli(words, SOURCE);
  const { code, stdout, stderr } = await run("check", "-");
  expect([code, stdout, stderr.match(/: error: /g).length]).toEqual([1, "", 2]);
  expect(stderr).toContain("note: not made, because of <stdin>:6: def BAD\n");
  expect(stderr).toContain("note: 2 errors, 7 statements not made, 1 def, 1 class, 1 file, 0 warnings\n");
  for (const words of [
    ["records", "-"],
    ["query", "-", "NOP"],
    ["lets", "-"],
  ])
    expect(await run(...words)).toMatchObject({ code: 1, stdout: "" });
  const explained = await run("explain", "-", "NOP", "ADDrr");
  expect(explained).toMatchObject({ code: 1, stdout: expect.stringContaining("def NOP") });
  expect(explained.stderr).toContain("error: 'ADDrr' was not made, because of");
});
