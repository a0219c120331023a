; The debug information of a small function that walks a chain of links.
;
; Things to try:
;   - !8 and !9 are written alike, so they become one node. Select either and read its story.
;   - The struct !10 refers to itself through !12 and !13. Open its graph.
;   - Select the location !21, and follow its scopes out to the file.

define i32 @weigh(ptr %link) !dbg !4 {
entry:
  br label %loop, !dbg !20

loop:
  %at = phi ptr [ %link, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %slot = getelementptr i8, ptr %at, i64 8, !dbg !21
  %weight = load i32, ptr %slot, !dbg !21
  %total = add i32 %sum, %weight, !dbg !21
  %next = load ptr, ptr %at, !dbg !22
  %more = icmp ne ptr %next, null, !dbg !22
  br i1 %more, label %loop, label %done, !dbg !22, !llvm.loop !24

done:
  ret i32 %total, !dbg !23
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "chain.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}

!4 = distinct !DISubprogram(name: "weigh", scope: !1, file: !1, line: 6, type: !5, scopeLine: 6, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !15)
!5 = !DISubroutineType(types: !6)
!6 = !{!8, !13}
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Link", file: !1, line: 1, size: 128, elements: !11)
!11 = !{!12, !14}
!12 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !10, file: !1, line: 2, baseType: !13, size: 64)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "weight", scope: !10, file: !1, line: 3, baseType: !9, size: 32, offset: 64)

!15 = !{!16, !17}
!16 = !DILocalVariable(name: "link", arg: 1, scope: !4, file: !1, line: 6, type: !13)
!17 = !DILocalVariable(name: "total", scope: !4, file: !1, line: 7, type: !9)
!18 = distinct !DILexicalBlock(scope: !4, file: !1, line: 8, column: 6)

!20 = !DILocation(line: 8, column: 3, scope: !4)
!21 = !DILocation(line: 9, column: 11, scope: !18)
!22 = !DILocation(line: 10, column: 12, scope: !4)
!23 = !DILocation(line: 11, column: 3, scope: !4)
!24 = distinct !{!24, !20, !22}
