; A little of everything in the language.
source_filename = "language.c"
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "amdgpu9.0a-amd-amdhsa"
module asm ".text"

$group = comdat any
%list = type { %list*, void (%cell)*, i32 }
%cell = type <{ %list, [2 x i8] }>
%unknown = type opaque

@text = private unnamed_addr constant [4 x i8] c"a\0A\\\00", section ".rodata", align 1
@table = internal addrspace(3) global { i32, ptr } { i32 -1, ptr getelementptr inbounds nuw (i8, ptr @text, i32 1) }, comdat($group), !dbg !4
@"with space" = extern_weak thread_local(localexec) global i32, align 4 #0
@0 = global i32 sub (i32 ptrtoint (ptr @text to i32), i32 4)
@other = alias i8, ptr @text
@place = global ptr blockaddress(@control, %done)

declare !dbg !4 noundef range(i32 0, 8) i32 @callee(ptr captures(none) align 4, ...) memory(argmem: read)
declare void @llvm.dbg.value(metadata, metadata, metadata)

define dso_local fastcc i32 @control(i32, ptr %p) unnamed_addr #0 section "s" align 4 personality ptr @callee !dbg !4 {
    #dbg_value(i32 %0, !4, !DIExpression(DW_OP_plus_uconst, 4), !4)
  call void @llvm.dbg.value(metadata !DIArgList(i32 %0), metadata !4, metadata !DIExpression())
  switch i32 %0, label %2 [ i32 1, label %done
                            i32 2, label %done ]
2:
  invoke i32 (ptr, ...) @callee(ptr null, double 1.0) [ "deopt"(i32 1) ]
          to label %4 unwind label %"the pad"
4: /* a block comment */
  callbr void asm sideeffect "", "!i"() to label %5 [label %done]
  indirectbr ptr %p, [label %done]
"the pad":
  %pad = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %pad
done:
  %r = phi i32 [ 0, %1 ], [ 0, %1 ], [ %3, %4 ], [ poison, %5 ], !annotation !{!"x"}
  ret i32 %r
}

define <2 x half> @data(<2 x half> nofpclass(nan pinf) %v, <2 x ptr> %ps, %cell* byval %c) {
  %slot = alloca i32, i8 4, align 16, addrspace(5)
  %x = load atomic volatile i32, ptr addrspace(5) %slot syncscope("agent") acquire, align 4, !range !1, !noundef !{}
  %old = atomicrmw volatile uinc_wrap ptr addrspace(5) %slot, i32 %x monotonic, !amdgpu.no.remote.memory !{}
  %pair = cmpxchg weak ptr @other, i32 %x, i32 %old acq_rel monotonic, align 4
  fence syncscope("workgroup") release
  %ok = extractvalue { i32, i1 } %pair, 1
  %again = insertvalue { i32, i1 } %pair, i1 true, 1
  %fields = getelementptr %cell, <2 x ptr> %ps, i32 0, <2 x i32> splat (i32 1), i64 1
  %less = icmp samesign ult i32 %x, u0x10
  %sum = fdiv nnan arcp <2 x half> %v, splat (half f0x3C00), !fpmath !2
  %frozen = freeze <2 x half> %sum
  %pick = select fast i1 %ok, <2 x half> %frozen, <2 x half> zeroinitializer
  %swap = shufflevector <2 x half> %pick, <2 x half> undef, <2 x i32> <i32 1, i32 poison>
  ret <2 x half> %swap
  uselistorder i32 %x, { 1, 0, 2 }
}

attributes #0 = { nounwind alignstack=8 "target-cpu"="gfx90a" "flag" }
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!1 = !{i32 0, i32 10}
!2 = !{float 2.5}
!4 = distinct !DISubprogram(name: "f", flags: DIFlagA | DIFlagB, retainedNodes: !{})
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
