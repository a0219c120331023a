import { expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { diagnosticsOf, load } from "./load.ts";

const banner = (subject: string, mark = "; ") => `${mark}*** IR Dump After SROAPass on ${subject} ***\n`;
const code = (name: string) => `define void @${name}() {\n  ret void, !a !0\n}\n`;
const HEADER = "; ModuleID = 'a.c'\nsource_filename = \"a.c\"\n";
const module = (name = "f") => `${HEADER}${code(name)}!0 = !{!"${name}"}\n`;
const MACHINE_FUNCTION = "---\nname: f\nbody: |\n  bb.0:\n    RET 0\n...\n";
const LOG = "a log with several modules";
const SEVERAL = "holds several modules";

/** `^` marks the place of the one error. */
const REFUSED = [
  ["whole dumps", `${banner("f")}${module()}^${banner("f")}${module()}`, LOG],
  ["bare banners", `${banner("f", "")}${module()}^${banner("f", "")}${module()}`, LOG],
  ["a module, then its function", `${banner("[module]")}${module()}^${banner("f")}${code("f")}`, LOG],
  ["a module, then a new function", `${banner("[module]")}${module()}^${banner("g")}${code("g")}`, LOG],
  ["a function, then a module without it", `${banner("g")}${code("g")}^${banner("[module]")}${module()}`, LOG],
  ["two functions", `${banner("f")}${code("f")}^${banner("g")}${code("g")}`, LOG],
  ["a diff", `*** IR Dump At Start ***\n${module()}^${banner("f", "")}-  ret void\n+  unreachable\n`, LOG],
  ["other output first", `a.c:1:1: warning: unused\n${banner("f")}${module()}^${banner("f")}${module()}`, LOG],
  ["one function", `^${banner("f")}${code("f")}`, "part of a module"],
  ["one loop", `^${banner("loop")}\n; Preheader:\nentry:\n  br label %loop\n`, "part of a module"],
  ["two modules", `${module()}^${module("g")}`, SEVERAL],
  ["the first without nodes", `${HEADER}${code("f")}^${module("g")}`, SEVERAL],
  ["without comments", `source_filename = "a"\n${code("f")}!0 = !{}\n^source_filename = "b"\n${code("g")}`, SEVERAL],
  ["without headers", `${code("f")}!0 = !{}\n${code("g")}^!0 = !{null}\n`, "seems to hold several modules"],
  ["MIR", `# RUN: llc\n^--- |\n  ; ModuleID = 'a.c'\n  !0 = !{}\n...\n${MACHINE_FUNCTION}`, ".mir file"],
  ["MIR without a module", `# RUN: llc\n^${MACHINE_FUNCTION}`, ".mir file"],
  ["machine code", `${banner("f", "# ")}^# Machine code for function f: IsSSA\nbb.0:\n`, "machine IR"],
];

test.each(REFUSED)("%s: named, with no node kept", async (_name, marked, words) => {
  const line = marked.slice(0, marked.indexOf("^")).split("\n").length;
  for (const [path, lineEnd] of [
    ["a.ll", "\n"],
    ["a.mir", "\n"],
    ["a.log", "\r\n"],
    ["a", "\n"],
  ]) {
    const reader = new MemoryReader({ [`/${path}`]: marked.replace("^", "").replaceAll("\n", lineEnd) });
    const { database } = await loadDatabase({ path: `/${path}` }, { reader });
    expect(diagnosticsOf(database.context)).toEqual([expect.stringMatching(`^${line}:1: error: .*${words}`)]);
    expect(database.model.defs).toEqual([]);
  }
});

const LOOK_ALIKES = `${banner("f")}${HEADER}${code("f")}${banner("g")}; ModuleID = 'b'\n${code("g")}${banner("h")}!0 = !{}\n`;

test.each([
  ["a dump", banner("f") + module()],
  ["a dump with a bare banner", banner("f", "") + module()],
  [
    "a dump, and passes that changed nothing",
    `*** IR Dump At Start ***\n${module()}declare void @g()\n*** IR Dump After A on f omitted because no change ***\n*** IR Pass B<F> on f ignored ***\n`,
  ],
  ["comments that look like banners", LOOK_ALIKES],
  ["a header that comes late", `${code("f")}target triple = "x86_64"\n!0 = !{}\n`],
  ["a string with lines of a log", `!0 = !{!"\n${banner("f", "")}--- |\n"}\n`],
])("%s is one module", (_name, text) => {
  const context = load(text);
  expect(diagnosticsOf(context)).toEqual([]);
  expect(context.nodeCount).toBe(1);
});

test("an ordinary error keeps its own message among such comments", () => {
  expect(diagnosticsOf(load(`${LOOK_ALIKES}!1 = !{!2}\n!1 = !{}\n`))).toEqual([
    expect.stringContaining("'!1' is already defined"),
    expect.stringContaining("'!2' is used but never defined"),
  ]);
});
