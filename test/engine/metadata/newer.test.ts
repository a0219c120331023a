import { describe, expect, test } from "vitest";
import { Random } from "./generate.ts";
import { diagnosticsOf, load, moduleOf, printed, records, rootsOf } from "./load.ts";

/** Each different constant among them, as it is printed. */
function constants(type: string, literals: readonly string[]) {
  const text = records(moduleOf(literals.map((literal) => `!{${type} ${literal}}`)));
  return [...text.matchAll(/^!\d+ = !\{(.*)\}$/gm)].map(([, constant]) => constant.slice(type.length + 1));
}

describe("floats", () => {
  // The first spelling is LLVM 22's, worked out from the type's layout.
  test.each([
    ["half", "0xH4A00 12.0 0x1.8p3 +0xC.p0 f0x4a00 12.003 0x4028000000000000"],
    ["half", "0xH7BFF 65504.0 65519.9"],
    ["half", "0xH0001 0x1.0p-24 3.0e-8"],
    ["half", "0xH0400 0x1.0p-14 0x0.FFFp-14"],
    ["half", "0xH6800 2048.0 2049.0"],
    ["half", "0xH6802 2052.0 2051.0"],
    ["half", "0xHFE01 -nan(0x1) -nan(0x201)"],
    ["bfloat", "0xR4140 12.0 0x1.8p3 f0x4140"],
    ["bfloat", "0xR7FC0 +qnan +nan(0x0)"],
    ["float", "0x3FB99999A0000000 0.1 1.000000e-01 f0x3DCCCCCD 0x1.99999ap-4"],
    // By way of a double, this would round down.
    ["float", "0x3FF0000020000000 1.00000005960464477539062500001"],
    ["float", "0x7FF0000000000000 +inf f0x7F800000 1.0e999"],
    ["float", "0x7FF0000020000000 +snan(0x1) f0x7F800001"],
    ["float", "0x7FF4000000000000 +snan(0x0)"],
    ["float", "0.000000e+00 0.0 +0.e5 0x0.0p0 f0x00000000 zeroinitializer"],
    ["double", "0x8000000000000000 -0.0 -0x0.p0 f0x8000000000000000"],
    ["double", "0x400921FB54442D18 3.141592653589793 f0x400921FB54442D18 0x1.921fb54442d18p+1"],
    ["double", "0xFFF8000000000001 -nan(0x1)"],
    ["x86_fp80", "0xK4002C000000000000000 12.0 0x1.8p3 f0x4002C000000000000000"],
    ["x86_fp80", "0xK3FFBCCCCCCCCCCCCCCCD 0.1"],
    ["x86_fp80", "0xKFFFF8000000000000000 -inf"],
    ["x86_fp80", "0xK7FFFC000000000000000 +qnan"],
    ["x86_fp80", "0xK00000000000000000001 0x1.0p-16445"],
    ["x86_fp80", "0xK00018000000000000000 0x1.0p-16382 f0x00008000000000000000"],
    ["fp128", "0xL00000000000000004002800000000000 12.0 0x1.8p3 f0x40028000000000000000000000000000"],
    ["fp128", "0xL999999999999999A3FFB999999999999 0.1"],
    ["fp128", "0xL00000000000000057FFF800000000000 +nan(0x5)"],
    ["ppc_fp128", "0xM40280000000000000000000000000000 12.0 0x1.8p3 f0x00000000000000004028000000000000"],
    ["ppc_fp128", "0xM3FB999999999999ABC5999999999999A 0.1"],
    ["ppc_fp128", "0xMBFB999999999999A3C5999999999999A -0.1"],
    ["ppc_fp128", "0xMFFF00000000000000000000000000000 -inf"],
  ])("one %s: %s", (type, spellings) => {
    const literals = spellings.split(" ");
    expect(constants(type, literals)).toEqual([literals[0]]);
  });

  test("signs and payloads tell constants apart", () => {
    const literals = ["0.0", "-0.0", "+inf", "-inf", "+qnan", "-qnan", "+nan(0x1)", "+snan(0x1)"];
    expect(constants("float", literals)).toHaveLength(literals.length);
  });

  test("decimals round as JavaScript's do", () => {
    const random = new Random(22);
    for (let run = 0; run < 500; run++) {
      const decimal = `${1 + random.below(9)}.${random.below(1e9)}${random.below(1e9)}e${random.below(630) - 323}`;
      const [bits] = new BigUint64Array(Float64Array.of(Number(decimal)).buffer);
      expect(constants("double", [decimal, `0x${bits.toString(16)}`]), decimal).toHaveLength(1);
    }
  });
});

test("a length may touch its 'x', and a width its value", () => {
  const nodes = ['!{[2x i8] c"hi", <2x i8> <i8-1, i8-1>, i1true}', '!{[2 x i8] c"hi", <2 x i8> splat (i8 255), i1 1}'];
  expect(rootsOf(records(`@text = constant [2x i8] c"hi"\n${moduleOf(nodes)}`))).toEqual(["!0", "!0"]);
});

test("bytes are a type of their own", () => {
  const code = "define b8 @f(b8 %x) {\n  #dbg_value(b8 %x, !0, !DIExpression(), !0)\n  ret b8 %x\n}\n";
  const nodes = ["b8 255", "b8 -1", "i8 -1", '[2 x b8] c"hi"', "[2 x b8] [b8 104, b8 105]", '[2 x i8] c"hi"'];
  const text = records(code + moduleOf(nodes.map((node) => `!{${node}}`)));
  expect(rootsOf(text)).toEqual(["!0", "!0", "!2", "!3", "!3", "!5"]);
  expect(constants("b32", ["0", "zeroinitializer"])).toEqual(["0"]);
});

test("fields, kinds and names from after LLVM 22 need no warning", () => {
  const module = moduleOf([
    "distinct !DICompileUnit(language: DW_LANG_C23, file: !1, dialect: DW_LLVM_LANG_DIALECT_simt)",
    '!DIFile(filename: "a", directory: "b")',
    '!DIBasicType(name: "int", scope: !1, file: !1, line: 3, size: 32)',
    '!DIProperty(name: "p", file: !1, line: 1, type: !2, backing_storage: !2)',
  ]);
  expect(records(module)).toBe(module);
});

describe("unknown names", () => {
  const method = (flags: string, line: number) =>
    `!DISubprogram(linkageName: "f", scope: !0, line: ${line}, spFlags: ${flags})`;

  test("are kept, count in the key, and get one warning each", () => {
    const context = load(
      moduleOf([
        "!DIBasicType(encoding: DW_ATE_new, flags: DIFlagPublic | DIFlagA | DIFlagB)",
        "!DIBasicType(flags: DIFlagB | 3 | DIFlagA | DIFlagB, encoding: DW_ATE_new)",
        "!DIBasicType(encoding: DW_ATE_other, flags: DIFlagPublic | DIFlagA | DIFlagB)",
        "!DIBasicType(encoding: DW_ATE_new, flags: DIFlagPublic | DIFlagA)",
      ]),
    );
    expect(diagnosticsOf(context).map((line) => /warning: .*? '(\w+)'/.exec(line)?.[1])).toEqual([
      "DW_ATE_new",
      "DIFlagA",
      "DIFlagB",
      "DW_ATE_other",
    ]);
    expect(rootsOf(printed(context))).toEqual(["!0", "!0", "!2", "!3"]);
    expect(printed(context)).toContain("(encoding: DW_ATE_new, flags: DIFlagPublic | DIFlagA | DIFlagB)");
  });

  test("leave the known flags their meaning", () => {
    const type = '!DICompositeType(tag: DW_TAG_class_type, identifier: "C")';
    const declarations = moduleOf([type, method("DISPFlagNew", 1), method("DISPFlagNew", 2)]);
    expect(rootsOf(printed(load(declarations)))).toEqual(["!0", "!1", "!1"]);
    const definition = load(moduleOf([type, method("DISPFlagNew | DISPFlagDefinition", 1)]));
    expect(diagnosticsOf(definition).at(-1)).toContain("must be 'distinct'");
  });

  test("an unknown operation's arguments are not taken for operations", () => {
    const module = moduleOf([
      "!{!DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_new, DW_OP_deref, DW_OP_new, 6, DW_OP_stack_value)}",
    ]);
    expect(printed(load(module))).toBe(module);
  });
});
