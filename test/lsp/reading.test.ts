import { expect, test } from "vitest";
import { CPU, placeOf, start, startWith } from "./start.ts";

async function openCpu() {
  const started = await start(CPU);
  return { ...started, ops: started.open("Ops.td"), formats: started.open("Formats.td") };
}

test("definitions, also of generated names and of names in strings", async () => {
  const { ops, formats, open } = await openCpu();
  const definitions = async (file, piece) => (await file.ask("definition", piece)).map(placeOf);
  expect(await definitions(ops, "Reg<0>")).toEqual(["Formats.td:1:6"]);
  expect(await definitions(ops, "Forms")).toEqual(["Formats.td:9:11"]);
  expect(await definitions(ops, "ADDrm")).toEqual(["Ops.td:2:5", "Formats.td:12:6"]);
  expect(await definitions(ops, "SUB‸rr")).toEqual(["Ops.td:3:5", "Formats.td:10:6"]);
  expect(await definitions(formats, "!mul(‸size")).toEqual(["Formats.td:3:28"]);
  expect(await definitions(formats, "let ‸IsLoad")).toEqual(["Formats.td:6:6"]);
  expect(await definitions(open("Cpu.td"), "Ops.td")).toEqual(["Ops.td:1:0"]);
  expect(await definitions(ops, '"a‸dd"')).toEqual([]);
});

test("references, highlights and include links", async () => {
  const { formats, open } = await openCpu();
  const references = async (includeDeclaration) =>
    (await formats.ask("references", "class ‸Reg", { context: { includeDeclaration } })).map(placeOf);
  expect(await references(true)).toEqual(["Formats.td:1:6", "Formats.td:7:2", "Ops.td:1:9"]);
  expect(await references(false)).toEqual(["Formats.td:7:2", "Ops.td:1:9"]);
  expect((await formats.ask("documentHighlight", "class ‸Reg")).map(({ range }) => range.start.line)).toEqual([0, 6]);
  const root = open("Cpu.td");
  const links = (await root.ask("documentLink")).map(({ range, target }) => [root.textIn(range), target]);
  expect(links).toEqual([
    ["Formats.td", formats.uri],
    ["Ops.td", formats.uri.replace("Formats", "Ops")],
  ]);
});

test("lenses say what a statement made, and where a let wins", async () => {
  const { ops, formats } = await openCpu();
  ops.append('let IsLoad = 0, Bytes = 1 in defm MUL : Forms<"mul">;\ndef NOP : Inst<""> { let Bytes = 0; }\n');
  expect(await ops.lenses()).toEqual([
    "1: evaluated through Cpu.td",
    "2: made 2 defs",
    "3: made 2 defs",
    "5: IsLoad wins in 2 defs",
    "5: Bytes wins in 2 defs",
    "5: made 2 defs",
  ]);
  expect((await formats.lenses()).slice(1)).toEqual([
    "9: made 6 defs",
    "10: made 3 defs",
    "11: wins in 2 defs, loses in 1",
    "12: made 3 defs",
  ]);
  formats.replace('name # ".m"', "nome");
  expect(await formats.lenses()).toContain("11: wins in no def that could be made");
});

test("hover gives the values that an expression takes, and keeps a comment as text", async () => {
  const { ops, formats } = await openCpu();
  expect(await formats.hover("!m‸ul")).toContain("8  // 2 defs: ADDrr, SUBrr\n16  // 2 defs: ADDrm, SUBrm");
  expect(await formats.hover("!mul(‸size")).toContain("4  // 2 defs: ADDrr, SUBrr\n8  // 2 defs: ADDrm, SUBrm");
  expect(await formats.hover('name ‸# ".m"')).toContain('"add.m"  // 1 def: ADDrm\n"sub.m"  // 1 def: SUBrm');
  expect(await formats.hover("Forms<string ‸name")).toContain('"add"  // 2 defs: ADDrr, ADDrm\n"sub"  // 2 defs');
  expect(await formats.hover("bit ‸IsLoad")).toContain("0  // 2 defs: ADDrr, SUBrr\n1  // 2 defs: ADDrm, SUBrm");
  expect(await ops.hover("‸Inst I")).toContain(String.raw`An instruction. Its \*name\* is \<b>text\</b>.`);
  expect(await ops.hover("‸ADDrm")).toMatch(/def ADDrm.*Asm: "add.m"/s);
  expect(await ops.hover("SUB‸rr")).toContain("def SUBrr : Inst");
  expect(await formats.hover('"‸.m"')).toBeUndefined();
});

test("hover follows loops and variables, and a value cannot leave its code block", async () => {
  const { file } = await startWith(
    'foreach i = [1, 2] in {\n  defvar twice = !add(i, i);\n  def D#i { int n = twice; string s = "```" # !add(2, 3); }\n}\n',
  );
  expect(await file.hover("foreach ‸i")).toContain("1  // 1 def: D1\n2  // 1 def: D2");
  for (const piece of ["defvar ‸twice", "= ‸twice"])
    expect(await file.hover(piece)).toContain("2  // 1 def: D1\n4  // 1 def: D2");
  expect(await file.hover("!add(2")).toContain("!add(2, 3) = 5");
  expect(await file.hover("string ‸s")).toMatch(/````tablegen\n"```5" {2}\/\/ 2 defs: D1, D2\n````$/);
});

test("symbols of a document and of the workspace", async () => {
  const { formats, ops, editor } = await openCpu();
  const names = (symbols) =>
    symbols.map(({ name, children }) => (children.length > 0 ? { [name]: names(children) } : name));
  expect(names(await formats.ask("documentSymbol"))).toEqual([
    { Reg: ["n", "Number"] },
    { Inst: ["name", "size", "Asm", "Bytes", "IsLoad", "Base"] },
    { Forms: ["name", "rr", "rm"] },
  ]);
  ops.append(
    "defvar v = 1;\ndeftype T = int;\ndefset list<Reg> All = { foreach i = 1...2 in def R#i : Reg<i>; }\ndef : Reg<9>;\ndef Open : Reg<\ndef Last;\n",
  );
  expect(names(await ops.ask("documentSymbol")).slice(4)).toEqual([
    "v",
    "T",
    { All: ["R#i"] },
    "def : Reg",
    "Open",
    "Last",
  ]);
  const found = async (query) =>
    (await editor.request("workspace/symbol", { query })).map(({ name, location }) => `${name} ${placeOf(location)}`);
  expect((await found("SUBrm"))[0]).toBe("SUBrm Ops.td:3:5");
  expect(await found("forms")).toEqual(["Forms Formats.td:9:11"]);
});

test("the type hierarchy goes both ways, for classes, defs and multiclasses", async () => {
  const { file, editor } = await startWith(
    "class A; class B : A; class C : B; def D : B; def E : C;\nmulticlass M { def x; } multiclass N : M;\n",
  );
  const related = async (way, piece) => {
    const [item] = await file.ask("prepareTypeHierarchy", piece);
    return (await editor.request(`typeHierarchy/${way}`, { item })).map(({ name }) => name);
  };
  expect(await related("subtypes", "class ‸B")).toEqual(["C", "D"]);
  expect(await related("supertypes", "class ‸B")).toEqual(["A"]);
  expect(await related("supertypes", "def ‸E")).toEqual(["C"]);
  expect(await related("subtypes", "multiclass ‸M")).toEqual(["N"]);
});

test("folds, the names of arguments, and colours", async () => {
  const { formats, ops } = await openCpu();
  ops.append("// One\n// two\n#ifndef X\ndefvar l = [\n  1,\n  2\n];\n#endif\n");
  const folds = async (file) =>
    (await file.ask("foldingRange")).map(({ startLine, endLine, kind = "" }) =>
      `${startLine + 1}-${endLine + 1} ${kind}`.trim(),
    );
  expect(await folds(formats)).toEqual(["3-7", "9-12", "11-12"]);
  expect(await folds(ops)).toEqual(["5-6 comment", "7-11 region", "8-11"]);
  const range = { start: { line: 11, character: 0 }, end: { line: 11, character: 99 } };
  expect(
    (await formats.ask("inlayHint", undefined, { range })).map(({ label, position }) => [label, position]),
  ).toEqual([
    ["name:", formats.positionOf('name # ".m"')],
    ["size:", formats.positionOf("8>")],
  ]);
  // `def R0 : Reg<0>;` is a keyword, two records and a number.
  const { data } = await ops.ask("semanticTokens/full");
  expect(data.slice(0, 20)).toEqual([0, 0, 3, 0, 0, 0, 4, 2, 4, 0, 0, 5, 3, 4, 0, 0, 4, 1, 2, 0]);
});
