import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { tree } from "../host/tree.ts";
import { edited, json, logOf, PROGRAM, run } from "./program.ts";

const Y = "    #dbg_value(i32 %a, !7, !DIExpression(), !10)\n";
const renumbered = (text: string) => text.replace(/!(\d+)/g, (_, number) => `!${Number(number) + 100}`);

async function lossesOf(after: string) {
  const [first, second] = await json("passes", logOf({ Start: PROGRAM, Pass: renumbered(after) }));
  expect(first).toMatchObject({ pass: "Start", droppedLocations: [], droppedVariables: [] });
  return [
    ...second.droppedLocations.map(({ instruction, how }) => `${instruction}: ${how}`),
    ...second.droppedVariables.map(({ name, how }) => `${name}: ${how}`),
  ];
}

test.each([
  ["new numbers", [], []],
  ["a location removed", ["%a, %a, !dbg !10", "%a, %a"], ["%b = mul i32 %a, %a: removed"]],
  [
    "one removed with a new flag",
    ["mul i32 %a, %a, !dbg !10", "mul nsw i32 %a, %a"],
    ["%b = mul nsw i32 %a, %a: removed"],
  ],
  ["line 0", ["%x, 1, !dbg !9", "%x, 1, !dbg !DILocation(line: 0, scope: !4)"], ["%a = add i32 %x, 1: line 0"]],
  ["deleted code", ["  call void @g(), !dbg !10\n", ""], []],
  ["new code without a location", ["  ret i32", "  %d = xor i32 %c, 1\n  ret i32"], []],
  ["a poison value", ["i32 %a, !7", "i32 poison, !7"], ["y: poison"]],
  ["a record removed", [Y, ""], ["y: removed"]],
  ["poison beside a value", [Y, Y + Y.replace("%a", "poison")], []],
])("%s", async (_name, pairs, expected) => {
  expect(await lossesOf(edited(PROGRAM, ...pairs))).toEqual(expected);
});

test.each([
  ["deleted", ""],
  ["emptied by the inliner", "define i32 @f(i32 %x) {\n  unreachable\n}\n"],
])("a function that is %s loses nothing", async (_name, rest) => {
  expect(await lossesOf(PROGRAM.replace(/define i32[^}]*}\n/, rest))).toEqual([]);
});

test.each([
  ["stays, though the block is dissolved", "!DILocation(line: 4, scope: !4)", [{ name: "y" }]],
  ["goes too", "!10", []],
])("the variable of a block whose code %s", async (_name, location, dropped) => {
  const block = `${PROGRAM}!30 = distinct !DILexicalBlock(scope: !4, line: 3)\n`;
  const at = (place: string) => edited(block, '"y", scope: !4', '"y", scope: !30', "%b, 2", `%b, 2, !dbg ${place}`);
  const log = logOf({ A: at("!DILocation(line: 4, scope: !30)"), B: edited(at(location), Y, "") });
  expect((await json("passes", log))[1].droppedVariables).toMatchObject(dropped);
});

const LOG = logOf({ A: PROGRAM, B: PROGRAM, C: edited(PROGRAM, "i32 %a, !7", "i32 poison, !7"), D: PROGRAM });

test("a variable's story names the pass that lost it, and its line in the log", async () => {
  const { stdout } = await run("passes", LOG, "--variable", "y");
  // A dump and its banner take 34 lines, and the record is on the module's eighth.
  expect(stdout.split("\n")).toEqual([
    "3. C on [module], line 69",
    "    @f: 'y' (a.c:3) is now only poison (line 77)",
    "4. D on [module], line 103",
    "    @f: 'y' (a.c:3) has a value again (line 111)",
    "'y' is dropped 1 time in 4 dumps",
    "",
  ]);
  expect(await run("passes", LOG, "--variable", "z")).toMatchObject({ code: 1, stdout: "" });
});

test("other commands read the dump that --dump names, and say so when they choose", async () => {
  expect((await run("query", LOG, "isPoison=1", "--dump", "3")).stdout).toBe("@f#3\n");
  expect(await run("query", LOG, "isPoison=1")).toMatchObject({ stderr: expect.stringContaining("dump 1 of 4") });
  expect((await run("check", PROGRAM, "--dump", "2")).stderr).toContain("there is no dump 2");
});

test("what cannot be compared is unknown, and not empty", async () => {
  const functions = /define i32[^}]*}\n/.exec(PROGRAM)[0];
  const log = logOf({ A: PROGRAM, B: functions, C: PROGRAM, D: `${PROGRAM}!50 = !{!51}\n` });
  expect(await json("passes", log)).toMatchObject([
    { droppedLocations: [] },
    { droppedLocations: null, remark: "no nodes; 5 instructions, 1 without !dbg; 2 debug records, 0 poison" },
    { droppedVariables: null, remark: "the dump before has no nodes" },
    { droppedVariables: null, remark: expect.stringContaining("'!51' is used but never defined") },
  ]);
  expect(await run("passes", log)).toMatchObject({ code: 1, stderr: expect.stringContaining("-print-module-scope") });
});

test("a plain module is no log, nor is an empty file", async () => {
  expect(await run("passes", PROGRAM)).toMatchObject({ code: 1, stderr: expect.stringContaining("no log of passes") });
  expect((await runCli(["passes", tree({ "a.log": "" })("a.log")])).stderr).toContain("to standard error");
});

test("a variable's page names the passes that changed it", async () => {
  expect((await run("show", LOG, "!7")).stdout).toMatch(/3\. C .*is now only poison[^]*4\. D .*has a value again/);
});

const MIR = "--- |\n  !0 = !{}\n...\n---\nname: f\nbody: |\n  RET 0\n...\n";

test.each([
  ["logs that differ in a later dump", LOG, edited(LOG, "i32 poison", "i32 undef"), "other dumps"],
  [".mir files that differ in machine code", MIR, edited(MIR, "RET 0", "RET 1"), "machine code"],
])("%s are not called equal", async (_name, old, now, part) => {
  const path = tree({ "old.ll": old, "new.ll": now });
  expect((await runCli(["diff", path("old.ll"), path("new.ll")])).stdout).toContain(part);
  expect((await runCli(["diff", path("old.ll"), path("old.ll"), "--exit-code"])).code).toBe(0);
});
