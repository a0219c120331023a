; Every place that can mention a node follows it to its survivor, and text that only looks like metadata is left alone.
module asm "!1 = !{}"
%metadata = type { i32, ptr }
$group = comdat any

@"!1" = global [4 x i8] c"!1 }", comdat($group), !note !1, !note !{!"twin"}
@table = constant [1 x ptr] [ptr blockaddress(@work, %asm)],
  align 8, !note !1 #0

declare !note !1 void @outside(ptr)
declare void @llvm.tdscope.take(metadata)

define void @work(i32 %a, i32 %b, ptr %p) #1 prefix { i32 } { i32 1 } !dbg !13 !note !1 {
metadata:
    #dbg_value(i32 %a, !15, !DIExpression(), !17)
    #dbg_value(!DIArgList(i32 %a, i32 %b, i32 7), !14, !18, !16)
    #dbg_value(<2 x i8> <i8 1, i8 2>, !15, !DIExpression(), !DILocation(line: 1, scope: !13))
  %"sum; !1" = add i32 %a, %b, !dbg !17, !first !3, !second !1, !first !4, !first !1 ; !1 in a comment }
  %slot = alloca %metadata /* !1 { */
  call void @llvm.tdscope.take(metadata !1)
  call void @llvm.tdscope.take(metadata !{i32 4})
  call void @llvm.tdscope.take(metadata !5)
  call void @llvm.tdscope.take(metadata !"text")
  call void @llvm.tdscope.take(metadata i64 9)
  call void @outside(ptr blockaddress(@work, %asm)) [ "deopt"(i32 1), "mine"() ]
  fence syncscope("agent") seq_cst
  switch i32 %a, label %asm [
    i32 0, label %asm
  ], !note !1
asm:
  %x = call i32 asm sideeffect "nop ; !1", "=r,r"(i32 %a)
  %y = tail call noundef i32 asm sideeffect "nop ; !1", "=r,r"(i32 noundef %b)
  %z = call i64 asm sideeffect "nop ; !1", "=r,r"(i32 %a)
  ret void
}

attributes #0 = { "a"="b" }
attributes #1 = { nounwind memory(argmem: readwrite) alignstack=8 }
attributes #2 = { alignstack=8 memory(argmem: readwrite) nounwind }

!named = !{!1, !DIExpression(DW_OP_deref)}
!named = !{!2}
!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!12}

!0 = !{!"twin"}
!1 = !{!"twin"}
!2 = !{!{!"inline"}, !{!"inline"}, !1}
!3 = !{!"overridden"}
!4 = distinct !{!"unreachable", !0}
!5 = !{null}
!10 = distinct !DICompileUnit(language: DW_LANG_C11, file: !11)
!11 = !DIFile(filename: "caf\C3\A9.c", directory: "C:\\")
!12 = !{i32 2, !"Debug Info Version", i32 3}
!13 = distinct !DISubprogram(name: "work", unit: !10, file: !11, isOptimized: true)
!14 = !DILocalVariable(name: "v", scope: !13)
!15 = !DILocalVariable(scope: !13, name: "v")
!16 = !DILocation(line: 1, scope: !13)
!17 = !DILocation(line: 1, column: 0, scope: !13)
!18 = !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_LLVM_arg, 2, DW_OP_plus, DW_OP_stack_value)
