import { describe, expect, test } from "vitest";
import { randomGraph } from "../metadata/generate.ts";
import { diff } from "./diff.ts";

const between = (before: string, after: string, options = {}) => diff({ "/m.ll": before }, { "/m.ll": after }, options);
const NODES = '\n!keep = !{!0, !1, !2, !3}\n!0 = !{!"a"}\n!1 = !{!"b"}\n!2 = distinct !{}\n!3 = distinct !{}';
/** In a source, «old|new» is the edit. */
const edited = (source: string, options = {}) =>
  between(
    source.replace(/«([^]*?)\|([^]*?)»/g, "$1") + NODES,
    source.replace(/«([^]*?)\|([^]*?)»/g, "$2") + NODES,
    options,
  );
const body = (code: string) => `define void @f(i32 %x, i32 %y) { ${code}\nret void }`;

describe("each of these is a change", () => {
  test.each([
    ["@g = global i32 0«|, !a !0»", "changed global @g !a: none -> !0"],
    ["@g = global i32 0, !type !0«, !type !1|»", "changed global @g !type (2): !1 -> none"],
    ["declare «!a !0|» void @f()", "changed function @f !a: !0 -> none"],
    ["define void @f() !«a|b» !0 { ret void }", "changed function @f !b: none -> !0 !a: !0 -> none"],
    [body("fence seq_cst, !a !«2|3»"), "changed instruction @f:1 !a: !2 -> !3"],
    [body("%z = «add|sub» i32 %x, 1"), "changed instruction @f:1 code: %z = add i32 %x, 1 -> %z = sub i32 %x, 1"],
    [
      body("call void @g(metadata i32 %«x|y», metadata !0)"),
      "changed instruction @f:1 code: call void @g(metadata i32 %x, metadata !0) -> call void @g(metadata i32 %y, metadata !0)",
    ],
    [
      body('call void @g(metadata !"«a|b»")'),
      'changed instruction @f:1 code: call void @g(metadata !"a") -> call void @g(metadata !"b")',
    ],
    [
      body("#dbg_value(!DIArgList(i32 %«x|y»), !0, !DIExpression(), !1)"),
      "changed debug record @f:1 code: #dbg_value(!DIArgList(i32 %x), !0, !DIExpression(), !1) -> #dbg_value(!DIArgList(i32 %y), !0, !DIExpression(), !1)",
    ],
    ["!n = !{«!2, !3|!3, !2»}", "changed metadata !n operands: {!2, !3} -> {!3, !2}"],
    ["!n = !{!2, «!3|!2»}", "changed metadata !n operands: {!2, !3} -> {!2, !2}"],
    ["«|!n = !{}»", "added metadata !n"],
    ["!n = !{!9}\n!9 = «|distinct» !{i32 1}", "changed def !9 class: MDNode, MDTuple -> MDNode, MDTuple, Distinct"],
    ['!n = !{!9}\n!9 = !{!"\\«FE|FF»"}', 'changed def !9 operands: {!"\\FE"} -> {!"\\FF"}'],
    ['target triple = "«a|b»"', 'changed module target triple code: "a" -> "b"'],
    ["declare void @f() #0\nattributes #0 = { «cold|hot» }", "changed attributes #0 code: { cold } -> { hot }"],
    [
      "«declare void @a() declare void @b()|declare void @b() declare void @a()»",
      "reordered function @b (follows): @a -> (nothing)",
    ],
  ])("%s", async (source, change) => expect(await edited(source)).toEqual([change]));

  test("an attachment that moves between twins", async () => {
    expect(await edited(body("fence seq_cst«, !a !0|»\nfence seq_cst«|, !a !0»"))).toEqual([
      "changed instruction @f:1 !a: !0 -> none",
      "changed instruction @f:2 !a: none -> !0",
    ]);
  });

  test("a dropped attachment, also among changes of value", async () => {
    expect(await edited(body("fence seq_cst«, !a !0|»"), { valuesOnly: true })).toHaveLength(1);
  });

  test("a debug record that passes an instruction", async () => {
    const record = "#dbg_value(i32 %x, !0, !DIExpression(), !1)";
    expect(await edited(body(`«${record}|» fence seq_cst «|${record}»`))).toEqual([
      expect.stringMatching(/^reordered/),
    ]);
  });

  test("a node that two places stop sharing", async () => {
    const module = (second: number, more: string) => `!a = !{!0}\n!b = !{!${second}}\n!0 = distinct !{}\n${more}`;
    expect(await between(module(0, ""), module(1, "!1 = distinct !{}"))).toEqual([
      "added def !1",
      "changed metadata !b operands: {!0} -> {!1}",
    ]);
  });

  test("a number that now means a value which has no definition of its own", async () => {
    const code = (first: number) =>
      body(`%${first} = add i32 1, 1\n add i32 2, 2\n add i32 3, 3\n call void @g(i32 %3)`);
    expect(await between(code(1), code(2))).not.toEqual([]);
  });
});

describe("none of these is a change", () => {
  test.each([
    body("fence seq_cst, «!a !0, !b !1|!b !1, !a !0»"),
    body("fence seq_cst, «!a !1, |»!a !0"),
    body('fence seq_cst, !a «!0|!{!"a"}»'),
    body("«%z = alloca [2 x i8] store i8 0, ptr %z|%z=alloca[2x i8] ; !1 }\n store /* x */ i8\n0 ,ptr %z»"),
    body("%«1|7» = add i32 %x, 1 #dbg_value(!DIArgList(i32 %«1|7»), !0, !DIExpression(), !1) br label %«2|9» «2|9»:"),
    "@a = global ptr blockaddress(@f, %«1|4») define void @f() { br label %«1|4» «1|4»: ret void }",
    "«!n = !{!0, !1}|!n = !{!0} !n = !{!1}»",
    "declare void @f() #«0|4» attributes #«0|4» = { cold }",
    "@«0|3» = global i8 0 @p = global ptr @«0|3» !n = !{!9} !9 = !{ptr @«0|3»}",
  ])("%s", async (source) => expect(await edited(source)).toEqual([]));

  test("renumbering any graph, with its twins, cycles and unreachable nodes", async () => {
    for (let seed = 0; seed < 60; seed++) {
      const module = randomGraph(seed);
      expect(
        await between(
          module,
          module.replace(/!(\d+)/g, (_, number) => `!${(number * 37 + 5) % 101}`),
        ),
      ).toEqual([]);
    }
  });
});

describe("one insertion marks nothing that follows", () => {
  test.each([0, 150, 299])("among twins with numbered results, at %i", async (place) => {
    const code = (hasMore: boolean) => {
      const slot = (at: number) => `%${at + 1 + Number(hasMore && at >= place)}`;
      const range = Array.from({ length: 300 }, (_, at) => at);
      const allocas = Array.from({ length: 300 + Number(hasMore) }, (_, at) => `%${at + 1} = alloca i32`);
      return body([...allocas, ...range.map((at) => `store i32 0, ptr ${slot(at)}`)].join("\n"));
    };
    expect(await between(code(false), code(true))).toEqual([`added instruction @f:${place + 1}`]);
  });

  test("a new function is one change", async () => {
    expect(await edited(`«|${body("fence seq_cst, !a !0")}»`)).toEqual(["added function @f"]);
  });

  test("a change at the end of a long chain is listed there", async () => {
    const chain = (leaf: number) =>
      `!n = !{!0}\n${Array.from({ length: 20_000 }, (_, at) => `!${at} = !{!${at + 1}}\n`).join("")}!20000 = !{i32 ${leaf}}`;
    expect(await between(chain(1), chain(2))).toEqual(["changed def !20000 operands: {i32 1} -> {i32 2}"]);
  });
});
