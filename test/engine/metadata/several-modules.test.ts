import { expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { diagnosticsOf, load } from "./load.ts";

const banner = (subject: string, mark = "; ") => `${mark}*** IR Dump After SROAPass on ${subject} ***\n`;
const code = (name: string) => `define void @${name}() {\n  ret void, !a !0\n}\n`;
const HEADER = "; ModuleID = 'a.c'\nsource_filename = \"a.c\"\n";
const module = (name = "f") => `${HEADER}${code(name)}!0 = !{!"${name}"}\n`;
const MACHINE_FUNCTION = "---\nname: f\nbody: |\n  bb.0:\n    RET 0\n...\n";
const SEVERAL = "holds several modules";
const SAVED_AS = [
  ["a.ll", "\n"],
  ["a.mir", "\n"],
  ["a.log", "\r\n"],
  ["a", "\n"],
];

async function opened(text: string, [path, lineEnd]: string[], dump?: number) {
  const reader = new MemoryReader({ [`/${path}`]: text.replaceAll("\n", lineEnd) });
  const { database } = await loadDatabase({ path: `/${path}`, dump }, { reader });
  const { model } = database;
  return { model, diagnostics: diagnosticsOf(database.context), first: model.findDef("!0") };
}

test.each([
  ["whole dumps", `${banner("f")}${module()}${banner("g")}${module("g")}`, 1],
  ["bare banners", `${banner("f", "")}${module()}${banner("g", "")}${module("g")}`, 1],
  ["a module, then its function", `${banner("[module]")}${module()}${banner("f")}${code("f")}`, 1],
  ["a module, then a new function", `${banner("[module]")}${module()}${banner("g")}${code("g")}`, 1],
  ["a function, then a module without it", `${banner("g")}${code("g")}${banner("[module]")}${module()}`, 2],
  ["a diff", `*** IR Dump At Start ***\n${module()}${banner("f", "")}-  ret void\n+  unreachable\n`, 1],
  ["other output", `a.c:1:1: warning: a\n${banner("f")}${module()}remark: b\n${banner("g")}${module("g")}`, 1],
])("a log of %s opens at its first whole dump", async (_name, text, number) => {
  for (const how of SAVED_AS) {
    const { model, diagnostics, first } = await opened(text, how);
    expect(diagnostics).toEqual([]);
    expect(model.dump).toMatchObject({ number, count: 2 });
    expect(model.valuesOf(first).map((value) => model.print(value))).toEqual([expect.stringContaining('"f"')]);
  }
});

test("each dump has its own numbers, and the lines of the log", async () => {
  const text = `${banner("f")}${module()}${banner("g")}${module("g")}!1 = !{!7}\n`;
  expect((await opened(text, SAVED_AS[0])).diagnostics).toEqual([]);
  const { model, diagnostics, first } = await opened(text, SAVED_AS[0], 2);
  expect(model.print(model.valuesOf(first)[0])).toContain('"g"');
  expect(diagnostics).toEqual([expect.stringMatching(/^15:8: error: '!7' is used but never defined/)]);
  expect((await opened(text, SAVED_AS[0], 3)).diagnostics).toEqual([expect.stringContaining("the log has 2")]);
});

test.each([
  ["two functions", `${banner("f")}${code("f")}${banner("g")}${code("g")}`],
  ["one function", `${banner("f")}${code("f")}`],
])("a log of %s has its code, and names the flag that gives the nodes", async (_name, text) => {
  for (const how of SAVED_AS) {
    const { model, diagnostics } = await opened(text, how);
    expect(diagnostics).toEqual([expect.stringMatching(/^1:1: warning: .*-print-module-scope/)]);
    expect(model.labelOf(model.findDef("@f#1"))).toBe("ret void");
  }
});

test("a .mir file gives the module in it, at its own lines", async () => {
  const text = `# RUN: llc\n--- |\n  ; ModuleID = 'a.c'\n  !0 = !{}\n  !1 = !{!2}\n...\n${MACHINE_FUNCTION}`;
  for (const how of SAVED_AS) {
    const { diagnostics, first } = await opened(text, how);
    expect(diagnostics).toEqual([expect.stringMatching(/^5:10: error: '!2' is used but never defined/)]);
    expect(first).toBeDefined();
  }
});

/** `^` marks the place of the one error. */
const REFUSED = [
  ["one loop", `^${banner("loop")}\n; Preheader:\nentry:\n  br label %loop\n`, "blocks of a loop"],
  ["two modules", `${module()}^${module("g")}`, SEVERAL],
  ["the first without nodes", `${HEADER}${code("f")}^${module("g")}`, SEVERAL],
  ["without comments", `source_filename = "a"\n${code("f")}!0 = !{}\n^source_filename = "b"\n${code("g")}`, SEVERAL],
  ["without headers", `${code("f")}!0 = !{}\n${code("g")}^!0 = !{null}\n`, "seems to hold several modules"],
  ["MIR without a module", `# RUN: llc\n^${MACHINE_FUNCTION}`, ".mir file"],
  ["machine code", `^${banner("f", "# ")}# Machine code for function f: IsSSA\nbb.0:\n`, "machine IR"],
];

test.each(REFUSED)("%s: named, with no node kept", async (_name, marked, words) => {
  const line = marked.slice(0, marked.indexOf("^")).split("\n").length;
  for (const how of SAVED_AS) {
    const { model, diagnostics } = await opened(marked.replace("^", ""), how);
    expect(diagnostics).toEqual([expect.stringMatching(`^${line}:1: error: .*${words}`)]);
    expect(model.defs).toEqual([]);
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
