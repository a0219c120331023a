; Each line of two is a pair of equal constants, and no other two are equal.
%packed = type <{ i8, i32 }>
@g = global i8 0
@"h i" = global i8 0
@0 = global i8 0
declare void @f()
!roots = !{!0}
!0 = !{
  !{i1 true}, !{i1 1},
  !{i8 300}, !{i8 u0x2C},
  !{i128 -1}, !{i128 340282366920938463463374607431768211455},
  !{i128 18446744073709551615},
  !{i32 0}, !{i32 zeroinitializer},
  !{half 1.0}, !{half 0xH3C00},
  !{half 5.9604644775390625e-8}, !{half 0xH0001},
  !{bfloat -2.0}, !{bfloat 0xRC000},
  !{float 0.5}, !{float 0x3FE0000000000000},
  !{float 0x7FF4000000000000},
  !{float 0x7FFC000000000000},
  !{float 0x36A0000000000000},
  !{double 0.1}, !{double 0x3FB999999999999A},
  !{double 0.0}, !{double zeroinitializer},
  !{double -0.0},
  !{x86_fp80 0xK3FFF8000000000000000},
  !{fp128 0xL00000000000000000000000000000000}, !{fp128 zeroinitializer},
  !{ppc_fp128 0xM3FF00000000000000000000000000000},
  !{ptr null}, !{ptr addrspace(0) zeroinitializer},
  !{ptr addrspace(3) null},
  !{ptr @g}, !{ptr @"g"},
  !{ptr @"h i"}, !{ptr @"h\20i"},
  !{ptr @0},
  !{[2 x i8] c"a\FF"}, !{[2 x i8] [i8 97, i8 -1]},
  !{[2 x i8] c"\00\00"}, !{[2 x i8] zeroinitializer},
  !{[2 x i8] [i8 undef, i8 undef]}, !{[2 x i8] undef},
  !{[2 x i8] [i8 poison, i8 poison]}, !{[2 x i8] poison},
  !{[2 x i8] [i8 undef, i8 poison]},
  !{[0 x i8] []}, !{[0 x i8] poison},
  !{<2 x i32> <i32 1, i32 1>}, !{<2 x i32> splat (i32 1)},
  !{<2 x i32> <i32 1, i32 2>},
  !{<vscale x 2 x i32> splat (i32 0)}, !{<vscale x 2 x i32> zeroinitializer},
  !{{} {}}, !{{} zeroinitializer},
  !{{ [1 x ptr], float } { [1 x ptr] [ptr null], float 0.0 }}, !{{ [1 x ptr], float } zeroinitializer},
  !{%packed <{ i8 1, i32 2 }>},
  !{<{ i8, i32 }> <{ i8 1, i32 2 }>},
  !{{ i8, i32 } { i8 1, i32 2 }},
  !{target("spirv.Event") zeroinitializer},
  !{i64 ptrtoint (ptr @g to i64)}, !{i64 ptrtoint(ptr @"g" to i64)},
  !{ptr getelementptr inbounds nuw (i8, ptr @g, i8 255)}, !{ptr getelementptr inbounds nuw (i8, ptr @g, i8 -1)},
  !{ptr getelementptr inrange(-8, 8) (i8, ptr @g, i64 8)},
  !{ptr ptrauth (ptr @g, i32 1)},
  !{ptr dso_local_equivalent @f},
  !{ptr no_cfi @f}
}
