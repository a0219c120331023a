import { runCli } from "../cli/run-cli.ts";
import { tree } from "../host/tree.ts";

/** A valid module: `@f` calls `@g`, has the variables `x` and `y`, and one instruction without a location. */
export const PROGRAM = `; ModuleID = 'a.c'
source_filename = "a.c"
@count = global i32 0, !dbg !20
define i32 @f(i32 %x) !dbg !4 {
entry:
    #dbg_value(i32 %x, !6, !DIExpression(), !9)
  %a = add i32 %x, 1, !dbg !9
    #dbg_value(i32 %a, !7, !DIExpression(), !10)
  %b = mul i32 %a, %a, !dbg !10
  %c = sub i32 %b, 2
  call void @g(), !dbg !10
  ret i32 %c, !dbg !10
}
define void @g() !dbg !5 {
  ret void, !dbg !11
}
declare void @h()
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug, globals: !{!20})
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", file: !2, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !1)
!5 = distinct !DISubprogram(name: "g", file: !2, line: 7, type: !3, spFlags: DISPFlagDefinition, unit: !1)
!6 = !DILocalVariable(name: "x", arg: 1, scope: !4, file: !2, line: 1, type: !8)
!7 = !DILocalVariable(name: "y", scope: !4, file: !2, line: 3, type: !8)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocation(line: 2, column: 3, scope: !4)
!10 = !DILocation(line: 3, column: 5, scope: !4)
!11 = !DILocation(line: 8, column: 1, scope: !5)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "count", scope: !1, file: !2, line: 9, type: !8, isDefinition: true)
`;

/** Takes pairs of old and new text. */
export function edited(text: string, ...pairs: string[]) {
  for (let at = 0; at < pairs.length; at += 2) {
    if (!text.includes(pairs[at])) throw new Error(`There is no ${pairs[at]} to replace.`);
    text = text.replace(pairs[at], () => pairs[at + 1]);
  }
  return text;
}

/** Each breaks one rule of LLVM's verifier, at the line given. */
export const BREAKAGES: [rule: string, line: number, ...pairs: string[]][] = [
  ["location-scope", 15, "ret void, !dbg !11", "ret void, !dbg !9"],
  ["variable-scope", 8, '"y", scope: !4', '"y", scope: !5'],
  ["shared-subprogram", 14, "@g() !dbg !5", "@g() !dbg !4", "ret void, !dbg !11", "ret void"],
  ["call-location", 11, "call void @g(), !dbg !10", "call void @g()"],
  ["fragment", 8, "!7, !DIExpression()", "!7, !DIExpression(DW_OP_LLVM_fragment, 24, 16)"],
  ["fragment", 8, "!7, !DIExpression()", "!7, !DIExpression(DW_OP_LLVM_fragment, 0, 32)"],
  ["operand-kind", 27, "line: 3, type: !8", "line: 3, type: !2"],
  ["operand-kind", 6, "%x, !6, !DIExpression()", "%x, !8, !DIExpression()"],
  ["operand-kind", 3, "i32 0, !dbg !20", "i32 0, !dbg !21"],
  [
    "subprogram",
    25,
    "line: 7, type: !3, spFlags: DISPFlagDefinition, unit: !1",
    "line: 7, type: !3, spFlags: DISPFlagDefinition",
  ],
  ["unlisted-unit", 21, "!llvm.dbg.cu = !{!1}", "!llvm.dbg.cu = !{}"],
];

export function logOf(dumps: Record<string, string>) {
  return Object.entries(dumps)
    .map(([pass, text]) => `; *** IR Dump After ${pass} on [module] ***\n${text}`)
    .join("");
}

export function run(command: string, text: string, ...rest: string[]) {
  return runCli([command, tree({ "a.ll": text })("a.ll"), ...rest]);
}

export async function json(command: string, text: string, ...rest: string[]) {
  return JSON.parse((await run(command, text, ...rest, "--json")).stdout);
}
