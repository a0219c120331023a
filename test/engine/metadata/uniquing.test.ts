import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DISTINCT, UNIQUED } from "../../../engine/metadata/graph/nodes.ts";
import { nodeOf, nodeOperand } from "../../../engine/metadata/operand.ts";
import { fieldPairs, randomGraph, withClones } from "./generate.ts";
import { CASES, load, moduleOf, records, rootsOf } from "./load.ts";

const read = (name: string) => readFileSync(join(CASES, `${name}.ll`), "utf8");
const definitionsOf = (text: string) => text.split("\n").filter((line) => /^!\d/.test(line));
const survivors = (...nodes: string[]) => rootsOf(records(moduleOf(nodes))).join(" ");

describe("the cases", () => {
  test.each([
    ["constants-are-uniqued", "!0 !0 !2 !2 !4 !5 !6 !6 !8 !9", 7],
    ["default-fields-and-order", "!0 !0 !2 !3", 3],
    ["equal-tuples-merge", "!0 !0 !2 !3 !4 !0", 4],
    ["forward-references-cascade", "!0 !0", 3],
    ["odr-members-merge", "!3 !3 !5 !6", 6],
    ["self-reference-turns-distinct", "!0 !1", 2],
  ])("%s", (name, roots, count) => {
    const text = records(read(name));
    expect(rootsOf(text).join(" ")).toBe(roots);
    expect(definitionsOf(text)).toHaveLength(count);
  });

  test("constants are equal exactly where the case puts them on one line", () => {
    const source = read("constants-of-every-form");
    const lines = source.split("\n").filter((line) => line.startsWith("  !{"));
    const wanted = lines.flatMap((line, index) => line.split("}, !{").map(() => index));
    const items = /^!0 = !\{(.*)\}$/m.exec(records(source))![1].split(", ");
    expect(items.map((item) => [...new Set(items)].indexOf(item))).toEqual(wanted);
  });

  test("every place of use follows its node, and text that looks like metadata stays", () => {
    const text = records(read("every-place-of-use"));
    for (const line of [
      'module asm "!1 = !{}"',
      '@"!1" = global [4 x i8] c"!1 }", comdat($group), !note !0, !note !0',
      "declare !note !0 void @outside(ptr)",
      "    #dbg_value(<2 x i8> <i8 1, i8 2>, !14, !DIExpression(), !16)",
      '  %"sum; !1" = add i32 %a, %b, !dbg !16, !first !0, !second !0, !first !0, !first !0 ; !1 in a comment }',
      "  call void @llvm.tdscope.take(metadata !0)",
      "  call void @llvm.tdscope.take(metadata i32 4)",
      "  ], !note !0",
      "!named = !{!0, !DIExpression(DW_OP_deref)}",
    ]) {
      expect(text.split("\n")).toContain(line);
    }
    expect(text).not.toMatch(/^!\d.*(overridden|unreachable)/m);
    expect(definitionsOf(text)).toHaveLength(10);
  });
});

describe("keys", () => {
  const UNKEYED = ["DIFixedPointType.tag", "DIFixedPointType.encoding", "DICompositeType.enumKind"];

  test.each(fieldPairs().map((entry) => [`${entry.kind.name}.${entry.field.name}`, entry] as const))(
    "a pair that differs only in %s",
    (name, { pair: [first, second] }) => {
      const twin = first.startsWith("distinct") ? "!2" : "!0";
      expect(survivors(first, second, first)).toBe(`!0 ${UNKEYED.includes(name) ? "!0" : "!1"} ${twin}`);
    },
  );

  test.each([
    ['!DIBasicType(name: "")', "!DIBasicType()"],
    ["!DIBasicType(size: 8)", "!DIBasicType(size: i64 8)"],
    ["!DIBasicType(flags: 3)", "!DIBasicType(flags: DIFlagProtected | DIFlagPrivate)"],
    ["!DISubrange(count: 5)", "!DISubrange(count: i32 5)"],
    ["!DIGenericSubrange(count: -1)", "!DIGenericSubrange(count: !DIExpression(DW_OP_consts, 18446744073709551615))"],
    ["!DISubprogram(isDefinition: false, isLocal: true, virtuality: 1)", "!DISubprogram(spFlags: 5)"],
    [
      "!DIDerivedType(tag: 15, baseType: null, dwarfAddressSpace: 4294967295)",
      "!DIDerivedType(tag: 15, baseType: null)",
    ],
    ["!GenericDINode(tag: 1, operands: {})", "!GenericDINode(tag: DW_TAG_array_type)"],
    ['!DIEnumerator(name: "a", value: u0x10000000000000000)', '!DIEnumerator(name: "a", value: 18446744073709551616)'],
  ])("%s equals %s", (first, second) => expect(survivors(first, second)).toBe("!0 !0"));

  test.each([
    ["!DIBasicType(size: 0)", "!DIBasicType()"],
    ['!DIFile(filename: "", directory: "", source: "")', '!DIFile(filename: "", directory: "")'],
    ["!DIDerivedType(tag: 15, baseType: null, dwarfAddressSpace: 0)", "!DIDerivedType(tag: 15, baseType: null)"],
    ['!DIEnumerator(name: "a", value: 9007199254740993)', '!DIEnumerator(name: "a", value: 9007199254740992)'],
    ["!DISubrange(count: 1)", "!DIGenericSubrange(count: 1)"],
  ])("%s differs from %s", (first, second) => expect(survivors(first, second)).toBe("!0 !1"));
});

describe("the ODR rule", () => {
  const type = '!DICompositeType(tag: DW_TAG_class_type, identifier: "T")';
  const method = (more: string) => `!DISubprogram(linkageName: "f", scope: !0, spFlags: 0, ${more})`;

  test("declarations of a method are equal by linkage name, scope and template parameters", () => {
    expect(survivors(type, method("line: 1"), method("line: 2"), method("templateParams: !{}"))).toBe("!0 !1 !1 !3");
  });

  test("it leaves out static members, and members without a name", () => {
    const member = (fields: string) => `!DIDerivedType(${fields}, scope: !0, baseType: null)`;
    const nodes = ['tag: DW_TAG_variable, name: "s"', "tag: DW_TAG_member"].flatMap((fields) =>
      [1, 2].map((line) => member(`${fields}, line: ${line}`)),
    );
    expect(survivors(type, ...nodes)).toBe("!0 !1 !2 !3 !4");
  });

  test("it starts to apply when a forward scope is defined, and the older member survives", () => {
    const text = records(`!roots = !{!2, !1}\n!1 = ${method("line: 1")}\n!2 = ${method("line: 2")}\n!0 = ${type}`);
    expect(rootsOf(text)).toEqual(["!1", "!1"]);
  });

  test("members merge when their types do", () => {
    const waiting = (elements: string) => type.replace(")", `, elements: ${elements})`);
    const other = method("line: 2").replace("!0", "!1");
    expect(survivors(waiting("!4"), waiting("!5"), method("line: 1"), other, "!{}", "!{}")).toBe("!0 !0 !2 !2 !4 !4");
  });
});

describe("resolution", () => {
  test("equal cycles stay apart, and are resolved at the end", () => {
    const module = moduleOf(["!{!1}", '!{!0, !"x"}', "!{!3}", '!{!2, !"x"}', "!{!2, !0}"]);
    expect(rootsOf(records(module))).toEqual(["!0", "!1", "!2", "!3", "!4"]);
    const { graph, survey } = load(module);
    for (const node of survey.live) {
      expect([graph.nodes.state[node], graph.nodes.unresolved[node], graph.nodes.usesOf(node)]).toEqual([
        UNIQUED,
        0,
        [],
      ]);
    }
  });

  test("a node counts its unresolved operands, and tracks uses only until none is left", () => {
    const { graph, survey } = load("!r = !{!0, !1}\n!0 = !{!1, !8, !9, !9}\n!1 = !{!2}\n!2 = !{}\n!3 = !{!0}");
    const standing = (name: string) => {
      const node = survey.find(name);
      return { waitsOn: graph.nodes.unresolved[node], uses: graph.nodes.usesOf(node).length };
    };
    expect(standing("!0")).toEqual({ waitsOn: 3, uses: 2 });
    expect(standing("!1")).toEqual({ waitsOn: 0, uses: 0 });
  });

  test("a resolved node that collides becomes distinct, and its users keep it", () => {
    const { graph, survey } = load(moduleOf(['!{!"a"}', '!{!"b"}', "!{!0}", "!{!1}", "!{!3}"]));
    const [a, , first, second, user] = survey.live;
    graph.replaceOperand(second, 0, nodeOperand(a));
    expect([graph.nodes.state[first], graph.nodes.state[second]]).toEqual([UNIQUED, DISTINCT]);
    expect(nodeOf(graph.nodes.operandsOf(user)[0])).toBe(second);
  });

  test("an unresolved node that collides is replaced by its twin", () => {
    const { graph, survey } = load('!0 = !{!9, !"a"}\n!1 = !{!9, !"b"}\n!2 = !{!1}');
    const [first, second, user] = survey.live;
    graph.replaceOperand(second, 1, graph.nodes.operandsOf(first)[1]);
    expect(nodeOf(graph.nodes.operandsOf(user)[0])).toBe(first);
  });

  test("a replacement that merges while it takes over uses passes the rest on", () => {
    const text = records("!0 = !{!1}\n!1 = !{!4}\n!2 = !{!0}\n!3 = !{!2}\n!roots = !{!4, !0}\n!4 = !{!1}");
    expect(rootsOf(text)).toEqual(["!3", "!3"]);
    expect(definitionsOf(text)).toEqual(["!2 = !{!3}", "!3 = !{!2}"]);
  });

  const LENGTH = 100_000;
  const chain = (first: number, last: string) =>
    Array.from(
      { length: LENGTH },
      (_, at) => `!${first + at} = !{${at + 1 < LENGTH ? `!${first + at + 1}` : last}}\n`,
    ).join("");

  test("a cascade of 100,000 merges needs no stack", () => {
    const text = records(`!roots = !{!0, !${LENGTH}}\n${chain(0, "")}${chain(LENGTH, "")}`);
    expect(rootsOf(text)).toEqual(["!0", "!0"]);
    expect(definitionsOf(text)).toHaveLength(LENGTH);
  });

  test("nor does a cycle of 100,000 nodes", () => {
    const { graph, survey } = load(chain(0, '!0, !"end"'));
    expect(survey.live.filter((node) => graph.nodes.unresolved[node] === 0)).toHaveLength(LENGTH);
  });
});

describe("printing", () => {
  test("what is printed prints the same again", () => {
    for (let seed = 0; seed < 200; seed++) {
      const once = records(randomGraph(seed));
      expect(records(once).split("\n").sort(), `seed ${seed}`).toEqual(once.split("\n").sort());
    }
  });

  test("clones of Clang's nodes merge back, in any order", () => {
    const module = read("clang-inlined-calls");
    for (let seed = 0; seed < 20; seed++) expect(definitionsOf(records(withClones(module, seed)))).toHaveLength(75);
  });

  test("numbers may be sparse and as high as LLVM's", () => {
    const text = records("!roots = !{!4294967294, !0}\n!4294967294 = !{!{}}\n!0 = !{null}");
    expect(definitionsOf(text)).toEqual(["!1 = !{}", "!4294967294 = !{!1}", "!0 = !{null}"]);
  });

  test("a comment ends at a lone carriage return, and not at a zero byte", () => {
    const text = "; first \0 !9\r!roots = !{!0, !1}\r!0 = !{} ; second\r!1 = !{}\r@g = global i8 0, !a !1\n";
    expect(records(text)).toBe("; first \0 !9\r!roots = !{!0, !0}\r ; second\r\r@g = global i8 0, !a !0\n!0 = !{}\n");
  });

  test("CR LF, blanks and comments may stand between any two tokens", () => {
    const text = records(
      '!roots = ! { ! 0 }\r\n!0 = distinct ; why\r\n !DIFile ( directory: /* ; */ "d" ,\r\n\tfilename:"f" )\r\n',
    );
    expect(definitionsOf(text)).toEqual(['!0 = distinct !DIFile(filename: "f", directory: "d")']);
  });
});
