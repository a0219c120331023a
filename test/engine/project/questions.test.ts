import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { tree } from "../host/tree.ts";
import { DIALECTS } from "./dialects.ts";

interface Row {
  name: string;
  root: string;
  roots: string[];
  [key: string]: unknown;
}

async function rowsOf(words: string[]): Promise<Row[]> {
  const { code, stdout, stderr } = await runCli(words);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

const brief = ({ name, roots }: Row): string => [name, ...roots.map((root) => basename(root, ".td"))].join(" ");
const query = async (folder: string, text: string, ...flags: string[]): Promise<string[]> =>
  (await rowsOf(["query", folder, "--format", "json", ...flags, "--", text])).map(brief);

describe("query FOLDER", () => {
  test("lists a shared def once, however anonymous defs are numbered, and namesakes apart", async () => {
    const at = tree(DIALECTS);
    expect(await query(at(), "is:Op", "--columns", "Traits")).toEqual([
      "Add Math",
      "Add Pets",
      "Bark Pets",
      "Div Math",
      "Nop Math Pets",
      expect.stringMatching(/^anonymous_\d+ Math Pets$/),
      expect.stringMatching(/^anonymous_\d+ Math Pets$/),
    ]);
    const [root, file] = [at("math/Math.td"), at("math/Math.td")];
    expect(await rowsOf(["query", at(), "Div", "--columns", "Cost", "--format", "json"])).toEqual([
      { name: "Div", Cost: 0, root, roots: [root], file, line: 5 },
    ]);
    expect((await runCli(["query", at(), "Nop"])).stdout).toMatch(/^name +root\nNop +math.Math.td and 1 more\n$/);
  });

  test("lists a def once for each value that it has in some root, also one that is not shown", async () => {
    const root = (width: number): string => `defvar width = ${width};\ninclude "Word.td"\n`;
    const header =
      "class Size<int n> { int N = n; }\ndef Word { Size Of = Size<width>; }\ndef Alias { Size To = Word.Of; }";
    const at = tree({ "A.td": root(32), "B.td": root(64), "C.td": root(32), "Word.td": header });
    expect(await query(at(), "Word")).toEqual(["Word A C", "Word B"]);
  });

  test.each([
    ["is:MathOp or Bark", ["Add Math", "Bark Pets"]],
    ["is:Cheap -is:MathOp", ["Bark Pets"]],
    ["is:Cheap -Arity=2", ["Bark Pets"]],
    ["is:Cheap -has:Arity", ["Bark Pets"]],
    ["/^(Add|Div)$/ -uses:Exact", ["Add Math", "Add Pets"]],
    ["/^(Add|Div)$/ Traits!=[Exact]", ["Add Math", "Add Pets"]],
    ["Add -file:Math.td", ["Add Pets"]],
  ])("%s: what only one root knows matches nothing in the other", async (text, expected) => {
    expect(await query(tree(DIALECTS)(), text)).toEqual(expected);
  });

  test.each([
    [["is:MathOpp"], 1, "there is no class named 'MathOpp'; did you mean 'MathOp'?\n  is:MathOpp\n     ^"],
    [["is:Early or Arty=2"], 1, "no def has a field named 'Arty'; did you mean 'Arity'?"],
    [["Arity=two"], 1, "'Arity' is of type int"],
    [["", "--columns", "Arty"], 1, "no def has a field named 'Arty'"],
    [["is:Op and Bark"], 2, "a space is and"],
    [["Cost=1 (", "--columns", "Cost"], 2, "error"],
    [["", "--root", "Math.td"], 2, "a folder means all"],
  ])("%j is refused, since no root understands it", async (words, code, message) => {
    const result = await runCli(["query", tree(DIALECTS)(), ...words]);
    expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(message) });
  });

  test("sorts, hides and counts over all the roots", async () => {
    const at = tree(DIALECTS);
    const sorted = await query(at(), "is:Op", "--sort", "Cost", "--descending", "--hide-anonymous");
    expect(sorted).toEqual(["Add Math", "Bark Pets", "Add Pets", "Div Math", "Nop Math Pets"]);
    expect(await query(at("math"), "is:Op", "--hide-foreign")).toEqual(["Add Math", "Div Math"]);
    expect(await rowsOf(["query", at(), "", "--values", "Cost", "--format", "json"])).toEqual([
      { count: 5, value: 0 },
      { count: 1, value: 1 },
      { count: 1, value: 3 },
    ]);
  });

  test("reports a root that fails, answers for the others, and exits with 1", async () => {
    const at = tree({ ...DIALECTS, "Broken.td": "def Adder;\ndef X : Missing;\n" });
    const { code, stdout, stderr } = await runCli(["query", at(), "Add", "--format", "json"]);
    expect(code).toBe(1);
    expect(JSON.parse(stdout).map(brief)).toEqual(["Add Math", "Add Pets"]);
    expect(stderr).toContain(`${at("Broken.td")}:2:9: error: the class 'Missing' is not defined`);
    expect(stderr).toContain("1 of 3 roots failed to load");
  });

  test("gives no answer without a root that loads, and never writes over an input", async () => {
    expect(await runCli(["query", tree({ "A.td": "def" })(), ""])).toMatchObject({ code: 1, stdout: "" });
    expect(await runCli(["query", tree({ "a.txt": "" })(), ""])).toMatchObject({ code: 1, stdout: "" });
    const at = tree(DIALECTS);
    expect((await runCli(["query", at(), "", "-o", at("include/Base.td")])).code).toBe(2);
    expect(readFileSync(at("include/Base.td"), "utf8")).toBe(DIALECTS["include/Base.td"]);
  });
});

test("used-by finds the users in every root that has the def", async () => {
  const at = tree(DIALECTS);
  const users = await rowsOf(["used-by", at(), "Pure", "--json"]);
  expect(users.map(brief)).toEqual(["Add Math", "Bark Pets", "Nop Math Pets"]);
  expect(users[0].fields).toEqual(["Traits"]);
  expect((await rowsOf(["used-by", at(), "Exact", "--json"])).map(brief)).toEqual(["Div Math"]);
  expect((await rowsOf(["used-by", at("pets/Pets.td"), "Pure", "--json"])).map(brief)).toEqual([
    "Bark Pets",
    "Nop Pets",
  ]);
  expect(await runCli(["used-by", at(), "Exakt"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("did you mean 'Exact'"),
  });
});

test("heirs lists classes and then defs, with the parent that each derives through", async () => {
  const heirs = await rowsOf(["heirs", tree(DIALECTS)(), "Cheap", "--json"]);
  expect(heirs.map((row) => [row.kind, brief(row), row.through])).toEqual([
    ["class", "MathOp Math", ["Cheap"]],
    ["def", "Add Math", ["MathOp"]],
    ["def", "Bark Pets", ["Cheap"]],
  ]);
});

test("lets --never-wins leaves out a let that wins in any root", async () => {
  const at = tree(DIALECTS);
  const alone = await rowsOf(["lets", at("math"), "--never-wins", "--json"]);
  expect(alone.map(({ field }) => field)).toEqual(["Cost", "Doc"]);
  const lets = await rowsOf(["lets", at(), "--never-wins", "--json"]);
  expect(lets).toMatchObject([
    { file: at("include/Base.td"), line: 10, field: "Doc", wins: 0, loses: 2, verdict: "overridden" },
  ]);
  expect(lets[0].losesTo).toMatchObject([
    { file: at("math/Math.td"), line: 4, defs: 1 },
    { file: at("pets/Pets.td"), line: 4, defs: 1 },
  ]);
  expect(await rowsOf(["lets", at(), "--at", "Base.td:9", "--json"])).toMatchObject([{ wins: 1, loses: 1 }]);
  expect((await runCli(["lets", at(), "--at", "Nowhere.td"])).code).toBe(1);
});
