import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import { explainNode, nodeStory } from "../../../engine/metadata/inspect/explain.ts";
import { neighbourhood } from "../../../engine/metadata/inspect/neighbourhood.ts";
import { irTokens, mentionsOf, nodeAt } from "../../../engine/metadata/inspect/source.ts";
import { moduleUses } from "../../../engine/metadata/inspect/uses.ts";
import { listPools, poolEntries } from "../../../engine/inspect/pools/pools.ts";
import { randomGraph } from "./generate.ts";
import { CASES, moduleOf, open } from "./load.ts";

const openCase = (name: string) => open(readFileSync(join(CASES, `${name}.ll`)));
const clang = openCase("clang-inlined-calls");
const places = openCase("every-place-of-use");
const stepsOf = (database: Database, name: string) =>
  nodeStory(database, { name }).steps.map(({ kind, location }) => `${kind} ${location?.line}`);

describe("the model", () => {
  const { model } = clang;

  test("kinds are classes, and so are being distinct and unreachable", () => {
    const classesOf = ({ model }: Database, name: string) =>
      model.superclassesOf(model.findDef(name)!).map((record) => model.nameOf(record));
    expect(classesOf(clang, "!23")).toEqual(["MDNode", "DINode", "DIScope", "DIType", "DIDerivedType"]);
    expect(classesOf(places, "!4")).toEqual(["MDNode", "MDTuple", "Distinct", "Unreachable"]);
  });

  test.each([
    ["!17", 'DISubprogram "measure"'],
    ["!0", 'DIGlobalVariableExpression "total"'],
    ["!20", "DIDerivedType pointer_type"],
    ["!55", "DILocation 3:37"],
    ["!45", 'MDTuple {!"point", !14, i64 0, !14, and 3 more}'],
    ["!75", "DIExpression()"],
  ])("%s is labelled %s", (name, label) => expect(model.labelOf(model.findDef(name)!)).toBe(label));

  test("fields have their names, and equal values are one handle", () => {
    const valueOf = (name: string, field: string) => {
      const def = model.findDef(name)!;
      return model.valuesOf(def)[model.slotOf(def, field)];
    };
    expect(model.shapeOf(valueOf("!23", "tag"))).toEqual({ kind: "int", value: 13n, symbol: "DW_TAG_member" });
    expect(model.shapeOf(valueOf("!23", "scope"))).toEqual({ kind: "record", record: model.findDef("!21") });
    expect(valueOf("!23", "size")).toBe(valueOf("!24", "offset"));
  });

  test("a merged number finds its survivor, which alone is a def", () => {
    expect(places.model.findDef("!1")).toBe(places.model.findDef("!0"));
    expect(places.model.defs.map((def) => places.model.nameOf(def))).not.toContain("!1");
  });

  test("a node of another context is refused", () => {
    expect(() => places.model.nameOf(model.defs[0])).toThrow("another context");
  });
});

describe("stories", () => {
  test("a cascade", () => {
    const database = openCase("forward-references-cascade");
    expect(stepsOf(database, "!1")).toEqual([
      ...["mention 2", "define 4", "wait 4", "take-uses 4"],
      ...["replace 6", "unique 6", "replace 8", "merge 8"],
    ]);
    expect(stepsOf(database, "!0").slice(-2)).toEqual(["resolve 7", "absorb 8"]);
    const [replace, merge] = nodeStory(database, { name: "!1" }).steps.slice(-2);
    expect(replace).toMatchObject({ before: '!{!"outer", !3}', after: '!{!"outer", !2}' });
    expect(plainText(replace.why)).toBe("Operand 1 is replaced: !3 has merged into !2.");
    expect(plainText(merge.why)).toBe("It equals !0, which takes its place.");
  });

  test("a node that holds itself", () => {
    const { steps } = nodeStory(openCase("self-reference-turns-distinct"), { name: "!0" });
    expect(steps.slice(-2)).toMatchObject([
      { kind: "replace", before: '!{<temporary !0>, !"loop"}', after: '!{!0, !"loop"}' },
      { kind: "distinct", after: 'distinct !{!0, !"loop"}' },
    ]);
  });

  test("a cycle names its members, and a node that only waits on it is not one", () => {
    const database = open(moduleOf(["!{!1, null}", "!{!2}", '!{!1, !"x"}']));
    const last = (name: string) => plainText(nodeStory(database, { name }).steps.at(-1)!.why);
    expect(last("!2")).toMatch(/cycle of 2 nodes .*: !1, !2\.$/);
    expect(last("!0")).toMatch(/^Resolved: !1 was the last/);
  });

  test("the ODR rule is named, and the survivor's text wins", () => {
    const { json, text } = explainNode(openCase("odr-members-merge"), "!4.line");
    expect(text).toContain("only these count: tag, name, scope (the ODR rule)");
    expect(json).toMatchObject({
      record: "!4",
      field: "line",
      value: "3",
      origin: [{ kind: "def", name: "!4", file: "test.ll", line: 7 }],
      writes: [
        { line: 6, text: "line: 3", wins: true },
        { line: 7, text: "line: 9", wins: false },
      ],
      steps: [
        { kind: "define", after: "9", steps: [] },
        { kind: "merge", before: "9", after: "3" },
      ],
    });
  });

  test("a long tuple's replacements are inner steps", () => {
    const leaves = Array.from({ length: 40 }, (_, index) => `!{i8 ${index}}`);
    const database = open(moduleOf([`!{${leaves.map((_, index) => `!${index + 1}`)}}`, ...leaves]));
    const replace = nodeStory(database, { name: "!0" }).steps.filter(({ kind }) => kind === "replace");
    expect(replace.map(({ steps }) => steps.length)).toEqual([40]);
    expect(replace[0].steps[39]).toMatchObject({ before: "<temporary !40>", after: "!40" });
  });

  test("an undefined node", () => expect(stepsOf(open("\n!r = !{!5}"), "!5")).toEqual(["mention 2", "undefined 2"]));

  test("in random graphs, steps chain and end in the survivor as it is stored", () => {
    for (let seed = 0; seed < 100; seed++) {
      const module = randomGraph(seed);
      const database = open(module);
      const { model } = database;
      for (const name of module.match(/^!\d+/gm)!) {
        const { steps } = nodeStory(database, { name });
        expect(steps.slice(1).map(({ before }) => before)).toEqual(steps.slice(0, -1).map(({ after }) => after));
        const def = model.findDef(name)!;
        const stored = nodeAt(database, model.positionOf(model.findDef(name)!))?.text;
        if (stored) expect(`= ${steps.at(-1)!.after}`).toBe(stored.slice(stored.indexOf("=")));
        const slot = seed % model.fieldsOf(def).length;
        const { value } = nodeStory(database, { name, field: model.fieldsOf(def)[slot].name });
        expect(value).toBe(model.print(model.valuesOf(def)[slot]));
      }
    }
  });

  test("a location has its scopes, and those of each call that it is inlined at", () => {
    const { frames } = nodeStory(clang, { name: "!55" });
    expect(frames.map(({ position, scopes }) => [position, ...scopes.map(({ name }) => name)].join(" "))).toEqual([
      "inlined.c:3:37 !49 !3",
      "inlined.c:4:49 !34 !3",
      "inlined.c:7:14 !42 !30 !17 !3",
    ]);
  });
});

describe("uses", () => {
  test("by globals, functions, instructions and named metadata", () => {
    const { rows, hasNodeUsers } = moduleUses(places, { name: "!1", start: 0, count: 100 });
    expect(hasNodeUsers).toBe(true);
    expect(rows.map(({ kind, holder, attachment }) => `${kind} ${holder} ${attachment ?? ""}`.trim())).toEqual([
      ...['global @"!1" !note', 'global @"!1" !note', "global @table !note"],
      ...["function @outside !note", "function @work !note"],
      ...["instruction @work !second", "instruction @work !first", "instruction @work", "instruction @work !note"],
      "named metadata !named",
    ]);
  });

  test("the neighbourhood has users, operands, the items of tuples and the function", () => {
    const { edges } = neighbourhood(clang, { name: "!17", isWide: false });
    expect(edges.map(({ from, to, fields }) => `${from} ${fields} ${to}`).sort()).toEqual([
      ...["!17 retainedNodes !26", "!17 scope,file !3", "!17 type !18", "!17 unit !2", "!26  !27"],
      ...["!27 scope !17", "!28 scope !17", "!30 scope !17", "!73 scope !17", "!74 scope !17", "@measure !dbg !17"],
    ]);
  });

  test("a wide fan is cut, and counted", () => {
    const { nodes } = neighbourhood(clang, { name: "!3", isWide: false });
    const users = readFileSync(join(CASES, "clang-inlined-calls.ll"), "utf8").match(/^!.*: !3\b/gm)!.length;
    expect(nodes.filter(({ kind }) => kind === "more")).toMatchObject([{ side: "users", count: users - 6 }]);
  });
});

describe("source", () => {
  test("tokens", () => {
    const line = '!1 = distinct !DIFile(source: "; !2", x: i8 -1, y: !3) @"a b" ; !4';
    expect(irTokens(line).map(({ kind, start, end }) => `${kind} ${line.slice(start, end)}`)).toEqual([
      ...["node !1", "keyword distinct", "kind !DIFile", "field source:", 'string "; !2"', "field x:", "type i8"],
      ...["number -1", "field y:", "node !3", 'name @"a b"', "comment ; !4"],
    ]);
  });

  test("a number leads to its own definition, and to the mentions of its twins", () => {
    const text = '!r = !{!1}\n!0 = !{}\n!1 = !{}\n!2 = !{!0, !"!1", !{!1}}';
    const database = open(text);
    const position = (offset: number) => offset + database.context.sources.files[0].base;
    const found = nodeAt(database, position(text.indexOf("!1") + 1));
    expect(found).toMatchObject({ definition: { start: position(text.indexOf("!1 =")) }, text: "!0 = !{}" });
    expect(nodeAt(database, position(text.indexOf('"!1') + 2))).toBeUndefined();
    const offsets = [text.indexOf("!1"), text.lastIndexOf("!0"), text.lastIndexOf("!1")];
    expect(mentionsOf(database, "!0").map(({ start }) => start)).toEqual(offsets.map(position));
  });
});

describe("pools", () => {
  const entriesOf = (pool: string, filter = "") =>
    finish(poolEntries(places, { pool, filter, start: 0, count: 100 })).rows.map(({ text }) => text);

  test.each([
    ["Attribute groups", 2, 3],
    ["Inline asm", 2, 3],
    ["Block addresses", 1, 2],
    ["DILocation nodes", 1, 3],
    ["DILocalVariable nodes", 1, 2],
  ])("%s: %i entries from %i requests", (name, entries, requests) => {
    expect(listPools(places)).toContainEqual({ name, entries, requests, hits: requests - entries });
  });

  test("name tables start with LLVM's own names", () => {
    expect(entriesOf("Sync scopes")).toEqual(['"singlethread"', '""', '"agent"']);
    expect(entriesOf("Operand bundle tags").slice(11)).toEqual(['"deactivation-symbol"', '"mine"']);
    expect(entriesOf("Metadata kinds").slice(46)).toEqual(["!implicit.ref", "!note", "!first", "!second"]);
  });

  test("entries can be filtered", () => {
    expect(entriesOf("Types", "VOID ptr")).toEqual(["void (ptr)", "void (i32, i32, ptr)"]);
    expect(entriesOf("Inline asm", "i64")).toEqual(['i64 (i32) asm sideeffect "nop ; !1", "=r,r"']);
    expect(entriesOf("Named structs")).toEqual(["%metadata = type { i32, ptr }"]);
  });
});
