; What clang -g -O1 makes of a loop that has two levels of inlined calls:
;   struct point { int x, y; struct point *next; };
;   int total;
;   static int square(int n) { return n * n; }
;   static int norm(const struct point *p) { return square(p->x) + square(p->y); }
;   int measure(struct point *p) {
;     for (; p; p = p->next)
;       total += norm(p);
;     return total;
;   }
; ModuleID = 'inlined.c'
source_filename = "inlined.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@total = dso_local local_unnamed_addr global i32 0, align 4, !dbg !0

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i32 @measure(ptr noundef readonly captures(address_is_null) %0) local_unnamed_addr #0 !dbg !17 {
    #dbg_value(ptr %0, !27, !DIExpression(), !28)
    #dbg_value(ptr %0, !27, !DIExpression(), !28)
  %2 = icmp eq ptr %0, null, !dbg !29
  br i1 %2, label %18, label %3, !dbg !31

3:                                                ; preds = %1
  %4 = load i32, ptr @total, align 4
  br label %5, !dbg !32

5:                                                ; preds = %3, %5
  %6 = phi ptr [ %16, %5 ], [ %0, %3 ]
  %7 = phi i32 [ %14, %5 ], [ %4, %3 ]
    #dbg_value(ptr %6, !27, !DIExpression(), !28)
    #dbg_value(ptr %6, !33, !DIExpression(), !40)
  %8 = load i32, ptr %6, align 8, !dbg !43, !tbaa !44
    #dbg_value(i32 %8, !48, !DIExpression(), !53)
  %9 = mul nsw i32 %8, %8, !dbg !55
  %10 = getelementptr inbounds nuw i8, ptr %6, i64 4, !dbg !56
  %11 = load i32, ptr %10, align 4, !dbg !56, !tbaa !57
    #dbg_value(i32 %11, !48, !DIExpression(), !58)
  %12 = mul nsw i32 %11, %11, !dbg !60
  %13 = add nuw nsw i32 %12, %9, !dbg !61
  %14 = add nsw i32 %13, %7, !dbg !62
  store i32 %14, ptr @total, align 4, !dbg !63, !tbaa !13
  %15 = getelementptr inbounds nuw i8, ptr %6, i64 8, !dbg !64
  %16 = load ptr, ptr %15, align 8, !dbg !65, !tbaa !66
    #dbg_value(ptr %16, !27, !DIExpression(), !28)
  %17 = icmp eq ptr %16, null, !dbg !67
  br i1 %17, label %18, label %5, !dbg !68, !llvm.loop !69

18:                                               ; preds = %5, %1
  %19 = load i32, ptr @total, align 4, !dbg !73, !tbaa !13
  ret i32 %19, !dbg !74
}

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6, !7, !8, !9, !10, !11, !12}
!llvm.errno.tbaa = !{!13}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "total", scope: !2, file: !3, line: 2, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "inlined.c", directory: ".", checksumkind: CSK_MD5, checksum: "05ab0a225ab3a00cb47ee121d84c0c14")
!4 = !{!0}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !{i32 7, !"Dwarf Version", i32 5}
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !{i32 1, !"wchar_size", i32 4}
!9 = !{i32 8, !"PIC Level", i32 2}
!10 = !{i32 7, !"PIE Level", i32 2}
!11 = !{i32 7, !"uwtable", i32 2}
!12 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!13 = !{!14, !14, i64 0}
!14 = !{!"int", !15, i64 0}
!15 = !{!"omnipotent char", !16, i64 0}
!16 = !{!"Simple C/C++ TBAA"}
!17 = distinct !DISubprogram(name: "measure", scope: !3, file: !3, line: 5, type: !18, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !26, keyInstructions: true)
!18 = !DISubroutineType(types: !19)
!19 = !{!5, !20}
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!21 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !3, line: 1, size: 128, elements: !22)
!22 = !{!23, !24, !25}
!23 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !21, file: !3, line: 1, baseType: !5, size: 32)
!24 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !21, file: !3, line: 1, baseType: !5, size: 32, offset: 32)
!25 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !21, file: !3, line: 1, baseType: !20, size: 64, offset: 64)
!26 = !{!27}
!27 = !DILocalVariable(name: "p", arg: 1, scope: !17, file: !3, line: 5, type: !20)
!28 = !DILocation(line: 0, scope: !17)
!29 = !DILocation(line: 6, column: 3, scope: !30, atomGroup: 7, atomRank: 1)
!30 = distinct !DILexicalBlock(scope: !17, file: !3, line: 6, column: 3)
!31 = !DILocation(line: 6, column: 3, scope: !30, atomGroup: 8, atomRank: 1)
!32 = !DILocation(line: 6, column: 3, scope: !30)
!33 = !DILocalVariable(name: "p", arg: 1, scope: !34, file: !3, line: 4, type: !37)
!34 = distinct !DISubprogram(name: "norm", scope: !3, file: !3, line: 4, type: !35, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !39, keyInstructions: true)
!35 = !DISubroutineType(types: !36)
!36 = !{!5, !37}
!37 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !38, size: 64)
!38 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !21)
!39 = !{!33}
!40 = !DILocation(line: 0, scope: !34, inlinedAt: !41)
!41 = distinct !DILocation(line: 7, column: 14, scope: !42)
!42 = distinct !DILexicalBlock(scope: !30, file: !3, line: 6, column: 3)
!43 = !DILocation(line: 4, column: 59, scope: !34, inlinedAt: !41)
!44 = !{!45, !14, i64 0}
!45 = !{!"point", !14, i64 0, !14, i64 4, !46, i64 8}
!46 = !{!"p1 _ZTS5point", !47, i64 0}
!47 = !{!"any pointer", !15, i64 0}
!48 = !DILocalVariable(name: "n", arg: 1, scope: !49, file: !3, line: 3, type: !5)
!49 = distinct !DISubprogram(name: "square", scope: !3, file: !3, line: 3, type: !50, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !52, keyInstructions: true)
!50 = !DISubroutineType(types: !51)
!51 = !{!5, !5}
!52 = !{!48}
!53 = !DILocation(line: 0, scope: !49, inlinedAt: !54)
!54 = distinct !DILocation(line: 4, column: 49, scope: !34, inlinedAt: !41)
!55 = !DILocation(line: 3, column: 37, scope: !49, inlinedAt: !54, atomGroup: 1, atomRank: 2)
!56 = !DILocation(line: 4, column: 74, scope: !34, inlinedAt: !41)
!57 = !{!45, !14, i64 4}
!58 = !DILocation(line: 0, scope: !49, inlinedAt: !59)
!59 = distinct !DILocation(line: 4, column: 64, scope: !34, inlinedAt: !41)
!60 = !DILocation(line: 3, column: 37, scope: !49, inlinedAt: !59, atomGroup: 1, atomRank: 2)
!61 = !DILocation(line: 4, column: 62, scope: !34, inlinedAt: !41, atomGroup: 1, atomRank: 2)
!62 = !DILocation(line: 7, column: 11, scope: !42, atomGroup: 3, atomRank: 2)
!63 = !DILocation(line: 7, column: 11, scope: !42, atomGroup: 3, atomRank: 1)
!64 = !DILocation(line: 6, column: 20, scope: !42)
!65 = !DILocation(line: 6, column: 20, scope: !42, atomGroup: 4, atomRank: 2)
!66 = !{!45, !46, i64 8}
!67 = !DILocation(line: 6, column: 3, scope: !30, atomGroup: 1, atomRank: 1)
!68 = !DILocation(line: 6, column: 3, scope: !30, atomGroup: 2, atomRank: 1)
!69 = distinct !{!69, !32, !70, !71, !72}
!70 = !DILocation(line: 7, column: 20, scope: !30)
!71 = !{!"llvm.loop.mustprogress"}
!72 = !{!"llvm.loop.unroll.disable"}
!73 = !DILocation(line: 8, column: 10, scope: !17, atomGroup: 6, atomRank: 2)
!74 = !DILocation(line: 8, column: 3, scope: !17, atomGroup: 6, atomRank: 1)
