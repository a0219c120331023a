import { expect, test } from "vitest";
import { BREAKAGES, edited, json, logOf, PROGRAM, run } from "./program.ts";

test("a valid module has no findings", async () => {
  expect(await json("lint", PROGRAM)).toEqual([]);
});

test.each(BREAKAGES)("%s, on line %i", async (rule, line, ...pairs) => {
  const text = edited(PROGRAM, ...pairs);
  expect(await json("lint", text)).toMatchObject([{ rule, line, severity: "error" }]);
  expect((await run("lint", text)).code).toBe(1);
});

test("a location that is inlined belongs to its outermost function", async () => {
  const inlinedAt = (call: string) =>
    edited(PROGRAM, "sub i32 %b, 2", `sub i32 %b, 2, !dbg !DILocation(line: 8, scope: !5, inlinedAt: ${call})`);
  expect(await json("lint", inlinedAt("!10"))).toEqual([]);
  expect(await json("lint", inlinedAt("!11"))).toMatchObject([{ rule: "location-scope", line: 10 }]);
});

test("debug information without its version is a warning", async () => {
  const text = edited(PROGRAM, "!llvm.module.flags = !{!0}\n", "");
  expect(await json("lint", text)).toMatchObject([{ rule: "debug-info-version", severity: "warning" }]);
});

test("a dump without nodes is not called clean", async () => {
  const { stdout, stderr } = await run("lint", logOf({ A: "define void @g() !dbg !5 {\n  ret void, !dbg !11\n}\n" }));
  expect(stdout + stderr).toContain("this dump has no nodes");
});
