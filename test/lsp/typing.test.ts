import { expect, test } from "vitest";
import { CPU, start } from "./start.ts";

/** Types the text at the end of a part of the CPU, with the cursor at its `‸`. */
async function typing() {
  const ops = (await start(CPU)).open("Ops.td");
  return (method: string, text: string) => {
    const range = { start: ops.document.positionAt(CPU["Ops.td"].length), end: ops.document.positionAt(Infinity) };
    ops.edit({ range, newText: text.replace("‸", "") });
    const position = ops.document.positionAt(CPU["Ops.td"].length + text.indexOf("‸"));
    return ops.ask(method, undefined, { position });
  };
}

test("completion offers what can stand at the cursor", async () => {
  const ask = await typing();
  const fields = ["Asm", "Bytes", "IsLoad", "Base"];
  const cases: [string, string[]][] = [
    ["def X : ‸", ["Reg", "Inst"]],
    ["def X : Reg<1>, I‸", ["Inst"]],
    ["def X : ‸;\nclass Later;", ["Reg", "Inst"]],
    ["class Fresh;\ndef X : Fr‸", ["Fresh"]],
    ["defm X : ‸", ["Forms"]],
    ['defm X : Forms<"x">, ‸', ["Forms", "Reg", "Inst"]],
    ['def X : Inst<"x"> { let ‸ }', fields],
    ['def X : Inst<"x">, Reg<1> { int Own = 1; let ‸', ["Own", ...fields, "Number"]],
    ['class X<int arg> : Inst<"x"> {\n  let Is‸\n}', ["IsLoad"]],
    ['let ‸ in defm X : Forms<"x">;', fields],
    ['let IsLoad = 1, B‸ in {\n def X : Inst<"">, Reg<1>;\n def Y : Inst<"">;\n}', ["Bytes", "Base"]],
    ['let ‸ in { def X : Inst<"">; def Y : Reg<1>; }', []],
    ["class X<int width, int w2> { int n = w‸", ["width", "w2"]],
    ["multiclass M<int wide> { defvar wv = 1; foreach wi = [1] in def a : Reg<w‸", ["wi", "wv", "wide"]],
    ["class Y<int wide>;\nclass X { int n = wi‸", []],
    ["def X { Inst i = ADD‸", ["ADDrr", "ADDrm"]],
    ["def X { int n = Best.I.Base.‸", ["Number"]],
    ["class X<list<Inst> all> { int n = all[0].‸", fields],
    ['def X { int n = !cast<Reg>("R0").‸', ["Number"]],
    ["foreach r = [R0] in def X { int n = r.N‸", ["Number"]],
    ["def X { int n = !mu‸", ["!mul"]],
    ["class X<list<R‸", ["Reg", "string"]],
    ["def X { In‸", ["Inst", "int", "string"]],
    ["multicl‸", ["multiclass"]],
    ["multiclass M { multicl‸", []],
    ["// ADD‸", []],
    ['def X { string s = "ADD‸', []],
    ["def X { dag d = (R0 $ADD‸", []],
    ["class ‸", []],
  ];
  const found = [];
  for (const [text] of cases) found.push([text, (await ask("completion", text)).items.map(({ label }) => label)]);
  expect(found).toEqual(cases);
});

test("arguments can be named, and the defs of the wanted type come first", async () => {
  const ask = await typing();
  const first = async (text) => (await ask("completion", text)).items[0].textEdit;
  expect(await first('def /* é😀 */ X : Inst<"x", si‸>;')).toEqual({
    newText: "size = ",
    range: { start: { line: 4, character: 28 }, end: { line: 4, character: 30 } },
  });
  expect((await first("class Uses<Inst i>;\ndef X : Uses<‸")).newText).toBe("i = ");
  expect((await ask("completion", "class Uses<Inst i>;\ndef X : Uses<‸")).items[1].label).toBe("ADDrr");
  expect((await first('def X : Inst<"x"> { let Base = ‸')).newText).toBe("R0");
});

test("signature help marks the argument at the cursor", async () => {
  const ask = await typing();
  const active = async (text) => {
    const help = await ask("signatureHelp", text);
    const [{ label, parameters }] = help?.signatures ?? [{}];
    return help && label.slice(...parameters[help.activeParameter].label);
  };
  expect(await active("def X : Inst<‸")).toBe("string name");
  expect(await active('def X : Inst<!subst("a", "b", "c"), !add(1, ‸')).toBe("int size = 4");
  expect(await active("def X : Inst<size = ‸")).toBe("int size = 4");
  expect(await active('def X : Inst<"x", Reg<‸')).toBe("int n");
  expect(await active("defm X : Forms<‸>;")).toBe("string name");
  expect(await active('def X : Inst<"x">‸')).toBeNull();
  expect(await active("class Inst<‸")).toBeNull();
});

async function fixed(files: Record<string, string>, title: string) {
  const file = (await start(files)).open("a.td");
  const diagnostics = await file.diagnostics();
  const context = { diagnostics, only: ["quickfix"] };
  const actions = await file.ask("codeAction", undefined, { range: diagnostics[0].range, context });
  const action = actions.find((each) => each.title === title);
  expect(action?.diagnostics, JSON.stringify(actions)).toEqual([diagnostics[0]]);
  file.edit(action.edit.changes[file.uri][0]);
  expect(await file.problems()).toEqual([]);
  return file.text;
}

test.each([
  ["class Shape;\n/* é */ def a : Shpe;", "Shpe", "Shape"],
  ["multiclass Many { def a; }\ndefm a : Mny;", "Mny", "Many"],
  ["def First;\ndef b { dag d = (Frist); }", "Frist", "First"],
  ["class A { int width = 0; }\ndef a : A { let widht = 1; }", "widht", "width"],
  ["class A { int width = 0; }\nlet widht = 1 in\ndef a : A;", "widht", "width"],
  ["class A<int size> { int n = size; }\ndef a : A<sise = 1>;", "sise", "size"],
  ['def a { string s = !strconcatt("a", "b"); }', "!strconcatt", "!strconcat"],
  ['class A;\ndef First : A;\ndef b {\n  A a = !cast<A>("Frist");\n}', "Frist", "First"],
  ['include "Heder.td"', "Heder.td", "Header.td"],
])("a quick fix mends the name in %j", async (text, wrong, right) => {
  expect(await fixed({ "a.td": text, "Header.td": "" }, `Change '${wrong}' to '${right}'`)).toBe(
    text.replace(wrong, right),
  );
});

test.each([
  ['// Title\n\ninclude "b.td"\n‸\ndef a : H;\n'],
  ["// Title\r\n\r\n‸// About a\r\ndef a : H;\r\n"],
  ["// Title\n#ifndef A\n#define A\n‸def z;\ndef a : H;\n#endif\n"],
  ['#ifdef X\ninclude "b.td"\n#endif\n‸let n = 1 in {\n  def a : H;\n}\n'],
])("a quick fix adds the include to %j", async (text) => {
  const files = { "a.td": text.replace("‸", ""), "b.td": "", "h.td": "class H { int n = 0; }" };
  const line = `include "h.td"${text.includes("\r") ? "\r\n" : "\n"}`;
  expect(await fixed(files, 'Add include "h.td"')).toBe(text.replace("‸", line));
});
