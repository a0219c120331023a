import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { uriOf } from "./editor.ts";
import { CPU, placeOf, start, startWith } from "./start.ts";

const some = (diagnostics) => diagnostics.length > 0;
const none = (diagnostics) => diagnostics.length === 0;

test("a file outside any project has all its errors, as it is typed, and is never written", async () => {
  const { file, at, editor } = await startWith("class A { int x = 1; }\n");
  expect(await file.problems()).toEqual([]);
  file.append('def B : Nope;\ndef C : A { let y = 2; }\ndef D : A { let x = "s"; }\ndef E : A;\n');
  expect(
    (await file.diagnostics()).map(({ range, severity }) => [range.start.line, severity, file.textIn(range)]),
  ).toEqual([
    [1, 1, "Nope"],
    [2, 1, "y"],
    [3, 1, "x"],
  ]);
  expect(readFileSync(at("a.td"), "utf8")).toBe("class A { int x = 1; }\n");
  await file.close();
  await editor.publishedFor(file.uri, ({ diagnostics }) => none(diagnostics));
});

test.each([
  ["LF", "\n"],
  ["CR LF", "\r\n"],
  ["CR", "\r"],
])("places count UTF-16 units, with %s and a byte-order mark", async (_, end) => {
  const lines = [
    '\ufeff/* é */ class A { string s = "日本😀"; int n = 1; }',
    'def /* 😀 */ B : A { let s = "ü😀"; let n = twelve; }',
    "",
  ];
  const { open } = await start({ "a.td": "" });
  const file = open("a.td", lines.join(end));
  expect(await file.problems()).toEqual(["twelve: the variable 'twelve' is not defined"]);
  file.replace("twelve", "12");
  const [definition] = await file.ask("definition", "let ‸n");
  expect(definition.range).toEqual({ start: file.positionOf("n = 1;"), end: file.positionOf("n‸ = 1;") });
  expect(await file.hover("‸B :")).toContain('s: "ü😀"');
  expect(await file.problems()).toEqual([]);
});

test("a part finds its root, and an unsaved edit of one file shows in another", async () => {
  const { open, editor, at } = await start(CPU);
  const ops = open("Ops.td");
  expect(await ops.problems()).toEqual([]);
  const formats = open("Formats.td");
  formats.replace("class Reg<int n>", "class Reg<int n, int m>");
  expect(await ops.problems(some)).toEqual([expect.stringMatching(/^Reg: .*'Reg:m'/)]);
  await formats.close();
  await ops.diagnostics(none);

  writeFileSync(at("Formats.td"), CPU["Formats.td"].replace("string name> {", "string name> { oops"));
  await editor.publishedFor(uriOf(at("Formats.td")), ({ diagnostics }) => diagnostics.length === 1);
  expect(await ops.problems(some)).toEqual([
    expect.stringMatching(/^: This and 2 later statements were not made, because of the error at Formats.td:9: /),
  ]);
  writeFileSync(at("Formats.td"), CPU["Formats.td"]);
  await editor.publishedFor(uriOf(at("Formats.td")), ({ diagnostics }) => none(diagnostics));
});

test("an error in a closed file also shows at the include that leads there", async () => {
  const { open } = await start({ ...CPU, "Ops.td": "def X : Missing;\n" });
  const [{ range, message, relatedInformation }] = await open("Cpu.td").diagnostics();
  expect([range.start.line, message]).toEqual([1, "Ops.td:1: the class 'Missing' is not defined"]);
  expect(relatedInformation.map(({ location }) => placeOf(location))).toEqual(["Ops.td:1:8"]);
});

test("a buffer that was never saved can be included, and one without a file is checked too", async () => {
  const { open, editor } = await start(CPU);
  const root = open("Cpu.td");
  root.append('include "New.td"\n');
  await root.diagnostics(some);
  const added = open("New.td", "def R1 : Reg<1>;\n");
  await root.diagnostics(none);
  await added.diagnostics(none);
  expect(await added.lenses()).toEqual(["1: evaluated through Cpu.td"]);
  expect(await editor.open("", "def A : B;", "untitled:Untitled-1").problems()).toEqual([
    "B: the class 'B' is not defined",
  ]);
});

test("a buffer counts under any spelling of its path", async () => {
  const { at, editor, open } = await start({ ...CPU, "sub/keep": "" });
  symlinkSync(at("Ops.td"), at("sub/Link.td"));
  await open("Cpu.td").diagnostics();
  const linked = editor.open(at("sub/Link.td"));
  linked.append("def R1 : Rag<1>;\n");
  expect(await linked.problems()).toEqual([expect.stringMatching(/^Rag: /)]);
  rmSync(at("sub/Link.td"));
});

test("a let that never wins is dimmed, but not one whose defs may be another root's", async () => {
  const base = "class A { int x = 0; }\nclass B : A { let x = 1; }\nclass C : A { let x = 2; }\n";
  const { open } = await start({ "Base.td": base, "Use.td": 'include "Base.td"\ndef D : B { let x = 3; }\n' });
  const library = open("Base.td");
  expect(await library.problems()).toEqual([]);
  const user = open("Use.td");
  expect(await library.problems(some)).toEqual([
    "x = 1: The let of 'x' never wins in Use.td: it is overridden in 1 def",
    "x = 2: The let of 'x' never wins in Use.td: it reaches no def",
  ]);
  expect((await library.diagnostics())[0]).toMatchObject({ severity: 4, tags: [1] });
  user.append("def E : B;\ndef F : C;\n");
  await library.diagnostics(none);
});

test("lint follows the buffer", async () => {
  const target = `class Instruction { string Namespace = "T"; int Size = 1; dag OutOperandList = (outs); dag InOperandList = (ins); string AsmString = ""; }
class Op<bits<8> value> : Instruction { bits<8> Inst = value; }
def A : Op<1>;
def B : Op<2>;
`;
  const { file } = await startWith(`def outs; def ins;\n${target}`);
  expect(await file.problems()).toEqual([]);
  file.replace("Op<2>", "Op<1>");
  expect(await file.diagnostics()).toMatchObject([
    { severity: 1, message: expect.stringMatching(/'A'.*'B'|'B'.*'A'/) },
  ]);
});

test("after edits faster than the answers, each answer is of its own text or is refused", async () => {
  const { file, editor } = await startWith("foreach i = 0...3000 in def D#i { int n = i; }\n");
  const asked = [];
  for (let step = 0; step < 60; step++) {
    file.append(`def E${step} : Missing${step};\n`);
    asked.push(
      file.ask("documentSymbol").then(
        (symbols) => symbols.length,
        ({ code }) => code,
      ),
    );
    if (step % 10 === 0) await asked.at(-1);
  }
  const answers = await Promise.all(asked);
  const contentModified = -32801;
  expect(answers.filter((each, step) => each !== contentModified && each !== step + 2)).toEqual([]);
  expect(answers).toContain(contentModified);
  expect(answers.at(-1)).toBe(61);
  expect(await file.diagnostics()).toHaveLength(60);
  expect(editor.published.filter(({ version, diagnostics }) => diagnostics.length !== version - 1)).toEqual([]);
});

test("a request can be cancelled during a load, and during its own work", async () => {
  const { file } = await startWith("class A { int n = 0; }\nforeach i = 0...60000 in let n = i in def D#i : A;\n");
  const cancelling = async () => {
    const source = new CancellationTokenSource();
    const asked = file.ask("codeLens", undefined, {}, source.token);
    source.cancel();
    await expect(asked).rejects.toMatchObject({ code: -32800 });
  };
  await cancelling();
  await file.ask("documentSymbol");
  await cancelling();
  expect(await file.lenses()).toEqual(["2: made 60001 defs", "2: wins in 60001 defs", "2: made 60001 defs"]);
});

test("IR has its errors and names, and none of TableGen's features", async () => {
  const { editor } = await start({});
  const file = editor.open(join(import.meta.dirname, "../../assets/samples/chain.ll"));
  expect(await file.problems()).toEqual([]);
  expect(await file.ask("documentSymbol")).toBeNull();
  file.append("!900 = !{!901}\n");
  expect(await file.problems()).toEqual([expect.stringContaining("!901")]);
});
