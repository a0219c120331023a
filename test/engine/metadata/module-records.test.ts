import { expect, test } from "vitest";
import { load } from "../../../engine/index.ts";
import { edited, json, logOf, PROGRAM, run } from "./program.ts";

const names = async (text: string, query: string) =>
  (await run("query", text, query)).stdout.split("\n").filter(Boolean);

test.each([
  ["is:Function", ["@f", "@g", "@h"]],
  ["is:Function -has:dbg", ["@h"]],
  ["is:Function dbg.line=7", ["@g"]],
  ["is:Global dbg.var.name=count", ["@count"]],
  ["is:NamedMetadata operands:!1", ["!llvm.dbg.cu"]],
  ["is:Instruction -has:dbg", ["@f#5"]],
  ["is:Instruction dbg=null", ["@f#5"]],
  ["is:Instruction dbg.line=3 opcode!=ret", ["@f#4", "@f#6"]],
  ["callee=@g", ["@f#6"]],
  ["is:Instruction function=@g", ["@g#1"]],
  ["is:DebugRecord variable.name=y", ["@f#3"]],
  ["is:DebugRecord uses:!9", ["@f#1"]],
  ["is:DebugRecord isPoison=1", []],
])("%s", async (query, expected) => {
  expect(await names(PROGRAM, query)).toEqual(expected);
});

test.each(["i32 poison", "!DIArgList(i32 %x, i32 poison)"])("a variable whose value is %s is found", async (value) => {
  const text = edited(PROGRAM, "i32 %a, !7", `${value}, !7`);
  expect(await names(text, "isPoison=1")).toEqual(["@f#3"]);
  expect(await names(text, "is:DebugRecord value:poison")).toEqual(["@f#3"]);
});

test("queries and counts that meant nodes still do", async () => {
  // Fourteen numbered nodes, two inline tuples and the empty expression.
  expect((await run("check", PROGRAM)).stdout).toContain("17 defs");
  expect(await names(PROGRAM, "")).toHaveLength(17);
  expect(await names(PROGRAM, "-is:MDNode")).toEqual([]);
  expect(await names(PROGRAM, "uses:!5")).toEqual(["!11"]);
});

test("the API finds a function, what uses a node, and one dump of a log", async () => {
  const database = await load("/a.ll", { files: { "/a.ll": PROGRAM } });
  expect(database.getDef("@g")).toMatchObject({ name: "@g" });
  expect(JSON.stringify(database.usedBy("!11"))).toContain('"@g#1"');
  const files = { "/a.log": logOf({ A: PROGRAM, B: edited(PROGRAM, "@h", "@later") }) };
  expect((await load("/a.log", { files })).getDef("@later")).toBeUndefined();
  expect((await load("/a.log", { files, dump: 2 })).getDef("@later")).toBeDefined();
});

test("explain follows a field of a line", async () => {
  expect(await json("explain", PROGRAM, "@f#2.dbg")).toMatchObject([{ record: "@f#2", field: "dbg", value: "!9" }]);
});
