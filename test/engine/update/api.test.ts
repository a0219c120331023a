import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { load } from "../../../engine/index.ts";

const NOTHING = { added: [], removed: [], changed: [], reordered: [], notMade: [] };
const BASE = "class P<int n> { int v = n; }\n";
const names = (changes: readonly { name: string }[]) => changes.map(({ name }) => name);
const open = (main: string, others = {}) =>
  load("main.td", { files: { "main.td": main, ...others }, discovery: false });

test("an update changes the database in place, and gives what changed", async () => {
  const database = await open(`${BASE}def A : P<1>;\ndef B : P<2>;\ndef C { int w = A.v; }\n`);
  const changes = await database.update({ "main.td": `${BASE}\ndef A : P<5>;\ndef C { int w = A.v; }\ndef D;\n` });
  expect(changes).toEqual({
    ...NOTHING,
    added: [{ name: "D", kind: "def" }],
    removed: [{ name: "B", kind: "def" }],
    changed: [
      { name: "A", kind: "def", fields: [{ field: "v", before: "1", after: "5" }] },
      { name: "C", kind: "def", fields: [{ field: "w", before: "1", after: "5" }] },
    ],
  });
  expect(database.defNames()).toEqual(["A", "C", "D"]);
  expect(database.getClass("P").location.line).toBe(1);
  expect(database.explain("A.v").value).toBe("5");
  expect(database.query("v=5").map(({ name }) => name)).toEqual(["A"]);
});

test("renumbering and comments are no change", async () => {
  const rest = "multiclass M { def x : P<0>; def : P<3>; }\ndefm : M;\ndef H { P held = P<9>; }\n";
  const database = await open(BASE + rest);
  expect(await database.update({ "main.td": `// A comment.\n${BASE}${rest}` })).toEqual(NOTHING);
  expect(await database.update({ "main.td": `${BASE}def : P<7>;\n${rest}` })).toEqual({
    ...NOTHING,
    added: [{ name: "anonymous_0", kind: "def", label: "P<7> at main.td:2" }],
  });
  expect(database.defNames()).toEqual(["anonymous_0", "anonymous_2x", "anonymous_1", "anonymous_3", "H"]);
});

test("a name that a number leaked into is not taken for that of the record which had the number before", async () => {
  const rest = "multiclass M { def x : P<0> { string s = NAME; } def y : P<0>; }\ndefm : M;\ndefm : M;\ndefm : M;\n";
  const database = await open(BASE + rest);
  const changes = await database.update({ "main.td": `${BASE}def : P<7>;\n${rest}` });
  expect(changes).toEqual({ ...NOTHING, added: [expect.objectContaining({ label: "P<7> at main.td:2" })] });
});

test.each([
  "def : S<NAME>;",
  'def : S<""> { list<string> l = [NAME]; }',
  'def : S<""> { dag d = !dag(op, [1], [NAME]); }',
  'def x : P<0>; def : S<""> { P p = !cast<P>(NAME # "x"); }',
  "def : S<NAME> { S held = S<s>; }",
])("nor is an anonymous def that holds such a number: %s", async (body) => {
  const rest = `def op; class S<string n> { string s = n; }\nmulticlass M { ${body} }\n${"defm : M;\n".repeat(6)}`;
  for (const count of [1, 2, 3, 4]) {
    const database = await open(BASE + rest);
    const changes = await database.update({ "main.td": `${BASE}${"def : P<7>;\n".repeat(count)}${rest}` });
    const added = Array(count).fill(expect.objectContaining({ label: expect.stringContaining("P<7>") }));
    expect([database.ok, changes]).toEqual([true, { ...NOTHING, added }]);
  }
});

test("nor does a digit after the number confuse that", async () => {
  const rest = 'multiclass M { def "8" : P<0>; }\nmulticlass N { defm : M; }\ndefm X : N;\n';
  const database = await open(BASE + rest);
  const changes = await database.update({ "main.td": `${BASE}def : P<7>;\n${rest}` });
  expect(database.defNames()).toEqual(["anonymous_0", "Xanonymous_18"]);
  expect(changes).toEqual({ ...NOTHING, added: [expect.objectContaining({ name: "anonymous_0" })] });
});

test("a removed record is described as it was", async () => {
  const database = await open(`${BASE}\n\nforeach i = [4] in def : P<i>;\n`);
  const { removed } = await database.update({ "main.td": "class P<int n, int m> { int v = n; }\n" });
  expect(removed).toEqual([{ name: "anonymous_0", kind: "def", label: "P<4> at main.td:4" }]);
});

test("the fewest records that moved are listed, also if they changed on the way", async () => {
  const many = "foreach i = 1...5 in def R#i : P<i>;\n";
  const database = await open(`${BASE}def A : P<1>;\ndef B : P<2>;\n${many}`);
  const moved = await database.update({ "main.td": `${BASE}${many}def A : P<1>;\ndef B : P<2>;\n` });
  expect(names(moved.reordered)).toEqual(["A", "B"]);
  expect(moved.reordered[0].fields).toEqual([{ field: "(follows)", before: "(nothing)", after: "R5" }]);
  const both = await database.update({ "main.td": `${BASE}def B : P<3>;\n${many}def A : P<1>;\n` });
  expect([names(both.reordered), names(both.changed)]).toEqual([["B"], ["B"]]);
});

test("what an error keeps from being made is not removed, and comes back when it is mended", async () => {
  const good = `${BASE}def A : P<1>;\ndef B { P p = A; }\ndef Gone;\n`;
  const database = await open(good);
  const broken = await database.update({ "main.td": `${BASE}def A : Q<1>;\ndef B { P p = A; }\n` });
  expect(database.ok).toBe(false);
  expect(database.diagnostics.map(({ location }) => location.line)).toEqual([2]);
  expect([names(broken.removed), names(broken.notMade), broken.changed]).toEqual([["Gone"], ["A", "B"], []]);
  expect(broken.notMade[1].cause).toBe(database.diagnostics[0].message);
  expect(names((await database.update({ "main.td": good })).added)).toEqual(["A", "B", "Gone"]);
  expect([database.ok, database.diagnostics]).toEqual([true, []]);
});

test("contents stay until they are taken back, and the disk is read again", async () => {
  const folder = mkdtempSync(join(tmpdir(), "tdscope-update-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [main, part] = ["main.td", "part.td"].map((name) => join(folder, name));
  writeFileSync(main, 'include "part.td"\ndef A;\n');
  writeFileSync(part, "def OnDisk;\n");
  const database = await load(main);
  await database.update({ [part]: "def InMemory;\n" });
  writeFileSync(main, 'include "part.td"\ndef B;\n');
  await database.update();
  expect(database.defNames()).toEqual(["InMemory", "B"]);
  await database.update({ [part]: null });
  expect(database.defNames()).toEqual(["OnDisk", "B"]);
});

test("includes come and go, and a new file hides an included one", async () => {
  const files = { "/p/main.td": "def A;\n", "/p/late/x.td": "def Late;\n" };
  const database = await load("/p/main.td", { files, includeDirs: ["/p/early", "/p/late"] });
  await database.update({ "/p/main.td": '#define X\n#ifdef X\ninclude "x.td"\n#endif\ndef A;\n' });
  expect(database.files).toEqual(["/p/main.td", "/p/late/x.td"]);
  const changes = await database.update({ "/p/early/x.td": "def Early;\n" });
  expect([names(changes.added), names(changes.removed)]).toEqual([["Early"], ["Late"]]);
});

test("updates that are not awaited run in order", async () => {
  const database = await open("def A;");
  const all = await Promise.all(
    ["def B;", "def C : Nope;", "def D;"].map((text) => database.update({ "main.td": text })),
  );
  expect(all.map(({ added }) => names(added))).toEqual([["B"], [], ["D"]]);
});

test("a file that goes missing, and IR, are loaded afresh", async () => {
  const database = await open("def A;");
  expect(names((await database.update({ "main.td": null })).notMade)).toEqual(["A"]);
  expect(names((await database.update({ "main.td": "def A;" })).added)).toEqual(["A"]);

  const module = await load("m.ll", { files: { "m.ll": "!n = !{!0}\n!0 = !{i32 1}\n" } });
  const { changed } = await module.update({ "m.ll": "!n = !{!0}\n!0 = !{i32 2}\n" });
  expect(changed[0].fields).toEqual([{ field: "operands", before: "{i32 1}", after: "{i32 2}" }]);
});

test("wrong arguments and a disposed database reject", async () => {
  const database = await open("def A;");
  await expect(database.update({ "main.td": 3 as never })).rejects.toThrow(TypeError);
  expect(database.defNames()).toEqual(["A"]);
  database.dispose();
  await expect(database.update()).rejects.toThrow("disposed");
});
