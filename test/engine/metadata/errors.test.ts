import { describe, expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { loadMetadata } from "../../../engine/metadata/index.ts";
import { diagnosticsOf, load, open, printed } from "./load.ts";

/** `^` marks the place of the one error. */
function expectError(marked: string, text: string, limits = {}) {
  const before = marked.slice(0, marked.indexOf("^")).split("\n");
  const place = `${before.length}:${before.at(-1)!.length + 1}`;
  expect(diagnosticsOf(load(marked.replace("^", ""), limits))).toEqual([`${place}: error: ${text}`]);
}

test.each([
  ["!r = !{^!7}\n!0 = !{!7}", "'!7' is used but never defined"],
  ["define void @f() {\n  ret void, !dbg ^!3\n}", "'!3' is used but never defined"],
  ["!0 = !{}\n^!0 = !{i8 1}", "'!0' is already defined"],
  ["!0 = !DIBasicType(align: ^x)", "expected an integer, found 'x'"],
  ["!0 = !DIBasicType(align: ^1.5)", "expected an integer, found '1.5'"],
  ["!0 = !DIBasicType(name: ^int)", "expected a string, found 'int'"],
  ["!0 = !DIBasicType(^name)", "expected a field's name and ':', found 'name'"],
  ["!0 = !DIBasicType(align: 1 ^size: 2)", "expected ',' or ')', found 'size'"],
  ["!0 = !DIBasicType(align: ^-1)", "'align' must be from 0 to 4294967295"],
  ["!0 = !DILocation(scope: !{}, column: ^65536)", "'column' must be from 0 to 65535"],
  ["!0 = !DIExpression(^18446744073709551616)", "an element must be from 0 to 18446744073709551615"],
  ["!^4294967295 = !{}", "a node's number must be from 0 to 4294967294"],
  ["!0 = !DINamespace(scope: null, exportSymbols: ^1)", "expected 'true' or 'false', found '1'"],
  ["!0 = !DIBasicType(align: 1, ^align: 1)", "the field 'align' is given twice"],
  ["!0 = !DILocation(line: 1^)", "a DILocation needs the field 'scope'"],
  ["!0 = !DILocation(scope: ^null)", "the field 'scope' cannot be null"],
  ['!0 = !DIGlobalVariable(name: ^"")', "the field 'name' cannot be empty"],
  ["^!0 = !DIAssignID()", "a DIAssignID must be 'distinct'"],
  ["^!0 = !DISubprogram()", "a DISubprogram that is a definition must be 'distinct'"],
  [
    '^!0 = !DIEnumerator(name: "a", value: -1, isUnsigned: true)',
    "an unsigned enumerator cannot have a negative value",
  ],
  ['^!0 = !DIFile(filename: "", directory: "", checksum: "0")', "'checksumkind' and 'checksum' must be given together"],
  [
    "^!0 = distinct !DICompileUnit(file: !{})",
    "a DICompileUnit needs either 'language' or 'sourceLanguageName', and not both",
  ],
  ["!0 = !{^!DIArgList(i8 1)}", "a DIArgList can only be a direct operand of a debug record or a call"],
  ["!0 = !{i32 ^%x}", "a local value can only be a direct operand of a debug record or a call"],
  ["!0 = !{^7}", "expected a node, a string, a typed constant or 'null', found '7'"],
  ["!0 = !{double ^1}", "this is not a constant of type 'double'"],
  ["!0 = !{[2 x i8] ^[i8 1]}", "this is not a constant of type '[2 x i8]'"],
  ["!0 = !{float ^0x3FB999999999999A}", "'float' cannot hold this number exactly"],
  ["!0 = !{half ^65520.0}", "this number is too large or too small for 'half'"],
  ["!0 = !{float ^0x1.0p-150}", "this number is too large or too small for 'float'"],
  ["!0 = !{fp128 ^1.0e99999999999}", "this number is too large or too small for 'fp128'"],
  ["!0 = !{float ^f0x3F80}", "a 'float' has 8 digits after 'f0x'"],
  ["!0 = !{i32 ^+inf}", "this is not a constant of type 'i32'"],
  ["!0 = !{^void undef}", "metadata cannot hold a value of type 'void'"],
  ["%t = type [2 x ^void]", "'void' cannot be an element of this type"],
  ["%t = type ^b0", "a width must be from 1 to 8388608"],
  ["!0 = !DISubrange(count: ^null)", "the field 'count' cannot be null"],
  ["!0 = !DIBasicType(align: ^s0x0)", "'align' is unsigned, so it cannot start with '-' or 's0x'"],
  ["!0 = !DIBasicType(tag: ^DW_LANG_Zig)", "'DW_LANG_Zig' is not a DWARF tag"],
  ["!0 = distinct !DICompileUnit(dialect: ^0)", "'dialect' must be from 1 to 2"],
  [
    "^!0 = distinct !DICompileUnit(file: !{}, language: 1, sourceLanguageVersion: 0)",
    "'sourceLanguageVersion' needs 'sourceLanguageName'",
  ],
  ["declare void @f()\ndeclare void ^@f()", "'@f' is already defined"],
  ["define void @f() { #dbg_value(i8 0, !{}, !{}^) ret void }", "'#dbg_value' takes 4 operands"],
  ["define void @f() { #dbg_label(!{}, !{}^, !{}) ret void }", "'#dbg_label' takes 2 operands"],
  ["define void @f() { #dbg_label(^i8 0, !{}) ret void }", "expected a node, found 'i8'"],
  ["define void @f() { ^#dbg_nonsense(!{}) ret void }", "'dbg_nonsense' is not a kind of debug record"],
  [
    "define void @f() { #dbg_label(!{}, !{}) ^}",
    "expected the instruction that this debug record belongs to, found '}'",
  ],
  [
    "define void @f() { #dbg_label(!{}, !{}) call void @llvm.dbg.value(^metadata !{}) }",
    "a module cannot have both debug records and calls of 'llvm.dbg' intrinsics",
  ],
  ['!0 = !{!^"open}', "this string is never closed"],
  ["!0 = !{^", "expected a node, a string, a typed constant or 'null', found the end of the file"],
  ["define void @f() ^{\n  ret void", "this function is never closed"],
  ["@g = global [1 x i8] ^[i8 1", "this bracket is never closed"],
  ["!0 = !{}\n^\x1b[32m; comment\x1b[0m", "this is a terminal's colour code; save the IR without colours"],
  ["^/* open", "this comment is never closed"],
  ["^class Register;", "expected a definition, a declaration or metadata, found 'class'"],
])("%j", (marked, text) => expectError(marked, text));

test("a misspelt name gets the nearest ones", () => {
  const [warning] = diagnosticsOf(load("!0 = !DIBasicType(tag: DW_TAG_base_typ)"));
  expect(warning).toMatch(/^1:24: warning: LLVM 22 has no DWARF tag 'DW_TAG_base_typ'.*mean 'DW_TAG_base_type'/);
  const [error] = diagnosticsOf(load("!0 = distinct !DICompileUnit(emissionKind: FulDebug)"));
  expect(error).toMatch(/^1:44: error: 'FulDebug' is not an emission kind; did you mean 'FullDebug'/);
});

test("a second definition points to the first", () => {
  const { diagnostics, sources } = load("\n!0 = !{}\n!0 = !{}");
  const [{ position }] = diagnostics.all[0].notes;
  expect(sources.fileAt(position).lineAt(position)).toBe(2);
});

test.each([[[0x42, 0x43, 0xc0, 0xde, 0x35, 0x14, 0, 0]], [[0xde, 0xc0, 0x17, 0x0b, 0, 0, 0, 0]]])(
  "bitcode %j",
  (bytes) => {
    expect(diagnosticsOf(load(Uint8Array.from(bytes)))).toEqual([expect.stringMatching(/^1:1: error: .*run llvm-dis/)]);
  },
);

test("a missing file is an error, and an empty one is not", () => {
  expect(loadMetadata("gone.ll", { reader: new MemoryReader({}) }).diagnostics.all).toMatchObject([
    { code: "missing-file" },
  ]);
  expect(diagnosticsOf(load(""))).toEqual([]);
});

test("a bad node costs one error, and the nodes around it can be browsed", () => {
  const { context, model } = open("!0 = !{!1, !2}\n!1 = !DIBasicType(size: ?,\n  align: 8)\n!2 = !{}\n");
  expect(context.diagnostics.errorCount).toBe(1);
  expect(model.defs.map((def) => model.nameOf(def))).toEqual(["!0", "!2"]);
  expect(model.print(model.valuesOf(model.defs[0])[0])).toBe("{!1, !2}");
});

describe("limits", () => {
  const past = (limit: string) => `this goes past the limit of ${limit}`;

  test.each([
    ["!0 = !{!{!{!^{}}}}", { nestingDepth: 3 }, "3 levels of nesting"],
    ["%t = type [1 x [1 x [1 x^ i8]]]", { nestingDepth: 3 }, "3 levels of nesting"],
    ["!0 = !{null, null, ^null}", { listLength: 2 }, "2 elements in one list"],
    ['!0 = !{!^"abcde"}', { stringBytes: 4 }, "4 bytes in one string"],
    ["!0 = !{i99 ^123456789012}", { bitWidth: 32 }, "32 bits in one value"],
    ["!0 = !{}\n!1 = !{!0}\n^!2 = !{!1}\n!3 = !{!2}", { records: 2 }, "2 records"],
  ])("%j", (marked, limits, limit) => expectError(marked, past(limit), limits));

  test("errors", () => {
    for (const line of ["!N = !{x}\n", "!N = !{!9N}\n"]) {
      const text = [1, 2, 3, 4, 5].map((number) => line.replaceAll("N", String(number))).join("");
      expect(diagnosticsOf(load(text, { errors: 2 })).slice(2)).toEqual([expect.stringContaining(past("2 errors"))]);
    }
  });

  test("aliases that double their type stay small", () => {
    const text = Array.from({ length: 100 }, (_, at) => `%t${at + 1} = type void (%t${at}, %t${at})\n`).join("");
    expect(diagnosticsOf(load(text))).toEqual([]);
  });

  test("file size and memory", () => {
    expect(load("!0 = !{}", { fileBytes: 4 }).diagnostics.all).toMatchObject([{ code: "limit" }]);
    const text = Array.from({ length: 10_000 }, (_, index) => `!${index} = distinct !{}\n`).join("");
    expect(diagnosticsOf(load(text, { memoryBytes: -Infinity }))).toEqual([expect.stringContaining("bytes of memory")]);
  });

  test.each([
    ["nodes", "!0 = ", "!{"],
    ["fields", "!0 = ", "!DINamespace(scope: "],
    ["unknown fields", "!0 = ", "!DINew(a: "],
    ["types", "%t = type ", "{"],
    ["function types", "%t = type ", "void("],
    ["pointers", "%t = type i8", "*"],
    ["constants", "!0 = !{", "{} {"],
    ["expressions", "!0 = !{", "i8 add ("],
  ])("the default stack holds the deepest %s", (_name, start, level) => {
    expect(diagnosticsOf(load(start + level.repeat(50_000))).at(-1)).toContain(past("500 levels of nesting"));
  });
});

describe("other versions", () => {
  const OLDER = `
%struct.S = type { i32*, void (i8*, ...)* }
@p = global i8 addrspace(1)* null, !dbg !8
define void @f(i32* %a) !dbg !1 {
  call void @llvm.dbg.value(metadata i32* %a, i64 0, metadata !3, metadata !4), !dbg !5
  ret void
}
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
!1 = distinct !DISubprogram(name: "f", scope: !6, isLocal: true, isDefinition: true, variables: !2)
!2 = !{!3, i8* bitcast (void (i32*)* @f to i8*)}
!3 = !DILocalVariable(name: "a", scope: !1, flags: DIFlagBlockByrefStruct | DIFlagArtificial)
!4 = !DIExpression()
!5 = !DILocation(line: 1, scope: !1)
!6 = !DINamespace(name: "n", scope: null, line: 3)
!7 = !DINamespace(line: 3, name: "n", scope: null)
!8 = !DIGlobalVariableExpression(var: !7)
`;

  test("older output opens, with one warning for each unknown name", () => {
    const context = load(OLDER);
    expect(diagnosticsOf(context).map((line) => line.replace(/(, so|;).*/, ""))).toEqual([
      "9:86: warning: LLVM 22's DISubprogram has no field 'variables'",
      "11:52: warning: LLVM 22 has no flag 'DIFlagBlockByrefStruct'",
      "14:43: warning: LLVM 22's DINamespace has no field 'line'",
    ]);
    expect(printed(context).split("\n").slice(8, -1)).toEqual([
      '!1 = distinct !DISubprogram(name: "f", scope: !6, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, variables: !2)',
      "!2 = !{!3, ptr bitcast (ptr @f to ptr)}",
      '!3 = !DILocalVariable(name: "a", scope: !1, flags: DIFlagArtificial | DIFlagBlockByrefStruct)',
      "!5 = !DILocation(line: 1, scope: !1)",
      '!6 = !DINamespace(name: "n", scope: null, line: 3)',
      "!8 = !DIGlobalVariableExpression(var: !6)",
    ]);
  });

  test("an unknown kind is kept and uniqued, and the nodes in it are followed", () => {
    const context = load(
      '!r = !{!0, !1, !2}\n!0 = !DIFuture(op(7), b: {!3, x}, a: "s")\n!1 = !DIFuture(op(7), a: "s", b: {!4, x})\n' +
        '!2 = !DIFuture(op(8), a: "s", b: {!4, x})\n!3 = !{}\n!4 = !{}',
    );
    expect(diagnosticsOf(context)).toEqual([expect.stringContaining("2:7: warning: LLVM 22 has no kind 'DIFuture'")]);
    expect(printed(context)).toBe(
      '!r = !{!0, !0, !2}\n!0 = !DIFuture(op(7), a: "s", b: {!3, x})\n!2 = !DIFuture(op(8), a: "s", b: {!3, x})\n!3 = !{}\n',
    );
  });
});
