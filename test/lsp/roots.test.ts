import { expect, test } from "vitest";
import { Editor, SERVER } from "./editor.ts";
import { CPU, start } from "./start.ts";

const TWO_ROOTS = {
  "Part.td": "defm X : Many;\n",
  "One.td": 'multiclass Many { def a; def b; }\ninclude "Part.td"\n',
  "Two.td": 'multiclass Many { def a; def b; def c; }\ninclude "Part.td"\n',
};

test("the user can pick another root, by name or from a list, or the file alone", async () => {
  const { open, editor, at } = await start(TWO_ROOTS);
  const part = open("Part.td");
  expect(await part.lenses()).toEqual(["1: made 2 defs", "1: evaluated through One.td"]);
  expect(await part.command("tdscope.listRoots")).toEqual([
    { path: at("One.td"), title: "One.td", isCurrent: true },
    { path: at("Two.td"), title: "Two.td", isCurrent: false },
    { path: at("Part.td"), title: "Part.td alone", isCurrent: false },
  ]);
  await part.command("tdscope.pickRoot", "Two.td");
  expect(await part.lenses()).toEqual(["1: made 3 defs", "1: evaluated through Two.td"]);
  editor.connection.onRequest("window/showMessageRequest", ({ actions }) => actions.at(-1));
  expect(await part.command("tdscope.pickRoot")).toBe(at("Part.td"));
  expect(await part.problems((all) => all.length > 0)).toEqual([
    expect.stringMatching(/^Many: the multiclass 'Many' is not/),
  ]);
  await expect(part.command("tdscope.pickRoot", "Gone.td")).rejects.toThrow("There is no file");
  await part.command("tdscope.pickRoot", "One.td");
  await part.diagnostics((all) => all.length === 0);
});

test("a root that does not include the file says so", async () => {
  const { open } = await start({ ...TWO_ROOTS, "Other.td": "def o;" });
  const part = open("Part.td");
  await part.command("tdscope.pickRoot", "Other.td");
  expect(await part.problems((all) => all.length > 0)).toEqual([": Not checked: Other.td does not get to this file"]);
});

test("flags and settings reach the load", async () => {
  const files = {
    ...TWO_ROOTS,
    "a/a.td": '#ifdef X\n#ifdef Y\ninclude "h.td"\n#endif\n#endif\ndef a : H;',
    "b/c/h.td": "class H;",
    "d/c/h.td": "",
  };
  const { open, editor } = await start(files, {
    flags: ["--stdio", "-DX", "--root", "@Two.td", "-I", "@b/c"],
    options: { defines: ["Y"] },
  });
  expect((await editor.request("workspace/symbol", { query: "Xc" })).map(({ name }) => name)).toEqual(["Xc"]);
  expect(await open("Part.td").lenses()).toContain("1: evaluated through Two.td");
  expect(await open("a/a.td").problems()).toEqual([]);
});

test("a wrong setting is named", async () => {
  const editor = new Editor(SERVER);
  await expect(editor.initialize({ defines: ["A=1"] })).rejects.toThrow("'defines.0': that is not a macro name");
  editor.child.stdin.end();
  await editor.ended;
});

test("the files of one root share one load, and a slip in an include does not start others", async () => {
  const { open, editor } = await start(CPU, { capabilities: { window: { workDoneProgress: true } } });
  let loads = 0;
  editor.connection.onRequest("window/workDoneProgress/create", () => void loads++);
  const [ops, formats, root] = ["Ops.td", "Formats.td", "Cpu.td"].map((name) => open(name));
  await Promise.all([ops, formats, root].map((file) => file.diagnostics()));
  root.replace('"Ops.td"', '"Op.td"');
  expect(await ops.problems((all) => all.length > 0)).toEqual([": Not checked: Cpu.td does not get to this file"]);
  root.replace('"Op.td"', '"Ops.td"');
  await ops.diagnostics((all) => all.length === 0);
  expect(loads).toBe(1);

  root.replace('include "Ops.td"', "");
  const [first] = await ops.problems((all) => all[0]?.severity === 1);
  expect(first).toMatch(/^Reg: the class 'Reg' is not defined\n.*add include "Formats.td"/);
});

test("roots that do not fit the budget together take turns, by the user's last use", async () => {
  const large = (name: string) =>
    `foreach i = 0...120000 in def ${name}#i { list<int> l = [i, i]; string s = "${name}"#i; }\n`;
  const { open } = await start({ "a.td": large("A"), "b.td": large("B") }, { options: { memoryMegabytes: 200 } });
  const isResting = (all) => all[0]?.message.includes("closed to save memory");
  const first = open("a.td");
  expect(await first.problems()).toEqual([]);
  const second = open("b.td");
  await first.diagnostics(isResting);
  expect(await second.problems()).toEqual([]);
  expect(await first.ask("codeLens")).toBeNull();
  first.append("def A7;\n");
  expect(await first.problems((all) => !isResting(all))).toEqual([expect.stringContaining("already a def named 'A7'")]);
  await second.diagnostics(isResting);
});

test("where no window can open, Explain gives a link; and it refuses a line that is not saved", async () => {
  const env = { DISPLAY: "", WAYLAND_DISPLAY: "" };
  const { open, editor } = await start(CPU, { env });
  const ops = open("Ops.td");
  ops.replace("defm SUB", "\ndefm SUB");
  await ops.command("tdscope.explain", 3);
  if (process.platform === "linux") await ops.command("tdscope.explain", 1);
  const link = expect.stringMatching(/ tdscope:\/\/open\/Cpu.td\?source=Ops.td:2$/);
  expect(editor.messages).toEqual([
    "Save Ops.td first: the window shows the files on disk.",
    ...(process.platform === "linux" ? [link] : []),
  ]);
});
