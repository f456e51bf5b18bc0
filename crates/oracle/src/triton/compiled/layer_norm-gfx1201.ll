source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu12.01-amd-amdhsa"
@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16
define amdgpu_kernel void @layer_norm(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree readonly captures(none) %2, ptr addrspace(1) inreg nofree writeonly captures(none) %3, i32 inreg %4, ptr addrspace(1) inreg nofree readnone captures(none) %5, ptr addrspace(1) inreg nofree readnone captures(none) %6) local_unnamed_addr #0 {
  %8 = tail call i32 @llvm.amdgcn.wave.id()
  %9 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %10 = and i32 %9, 31
  %11 = shl i32 %8, 5
  %12 = or disjoint i32 %10, %11
  %13 = shl i32 %12, 2
  %14 = and i32 %13, 252
  %15 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %16 = mul i32 %4, %15
  %17 = add i32 %16, %14
  %18 = icmp slt i32 %14, %4
  br i1 %18, label %19, label %23
19:
  %20 = sext i32 %17 to i64
  %21 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %20
  %22 = load <4 x float>, ptr addrspace(1) %21, align 16
  br label %23
23:
  %24 = phi <4 x float> [ %22, %19 ], [ zeroinitializer, %7 ]
  %25 = extractelement <4 x float> %24, i64 0
  %26 = extractelement <4 x float> %24, i64 1
  %27 = extractelement <4 x float> %24, i64 2
  %28 = extractelement <4 x float> %24, i64 3
  %29 = fadd float %25, %26
  %30 = fadd float %27, %28
  %31 = fadd float %29, %30
  %32 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %31, i32 280, i32 15, i32 15, i1 true)
  %33 = fadd float %32, %31
  %34 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %33, i32 276, i32 15, i32 15, i1 true)
  %35 = fadd float %34, %33
  %36 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %35, i32 274, i32 15, i32 15, i1 true)
  %37 = fadd float %36, %35
  %38 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %37, i32 273, i32 15, i32 15, i1 true)
  %39 = fadd float %38, %37
  %40 = bitcast float %39 to i32
  %41 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %40, i32 -1, i32 -1, i1 true, i1 false)
  %42 = bitcast i32 %41 to float
  %43 = fadd float %39, %42
  %44 = tail call float @llvm.amdgcn.readlane.f32(float %43, i32 31)
  %45 = lshr exact i32 %11, 3
  %46 = and i32 %45, 4
  %47 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %46
  %48 = insertelement <1 x float> poison, float %44, i64 0
  store <1 x float> %48, ptr addrspace(3) %47, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %49 = shl nuw nsw i32 %9, 2
  %50 = and i32 %49, 4
  %51 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %50
  %52 = load <1 x float>, ptr addrspace(3) %51, align 4
  %53 = extractelement <1 x float> %52, i64 0
  %54 = bitcast float %53 to i32
  %55 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %54, i32 353, i32 15, i32 15, i1 true)
  %56 = bitcast i32 %55 to float
  %57 = fadd float %53, %56
  %58 = sitofp i32 %4 to float
  %59 = fdiv float %57, %58
  %60 = fsub float %25, %59
  %61 = fsub float %26, %59
  %62 = fsub float %27, %59
  %63 = fsub float %28, %59
  %64 = select i1 %18, float %60, float 0.000000e+00
  %65 = select i1 %18, float %61, float 0.000000e+00
  %66 = select i1 %18, float %62, float 0.000000e+00
  %67 = select i1 %18, float %63, float 0.000000e+00
  %68 = fmul float %64, %64
  %69 = fmul float %65, %65
  %70 = fmul float %66, %66
  %71 = fmul float %67, %67
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %72 = fadd float %68, %69
  %73 = fadd float %70, %71
  %74 = fadd float %72, %73
  %75 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %74, i32 280, i32 15, i32 15, i1 true)
  %76 = fadd float %75, %74
  %77 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %76, i32 276, i32 15, i32 15, i1 true)
  %78 = fadd float %77, %76
  %79 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %78, i32 274, i32 15, i32 15, i1 true)
  %80 = fadd float %79, %78
  %81 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %80, i32 273, i32 15, i32 15, i1 true)
  %82 = fadd float %81, %80
  %83 = bitcast float %82 to i32
  %84 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %83, i32 -1, i32 -1, i1 true, i1 false)
  %85 = bitcast i32 %84 to float
  %86 = fadd float %82, %85
  %87 = tail call float @llvm.amdgcn.readlane.f32(float %86, i32 31)
  %88 = insertelement <1 x float> poison, float %87, i64 0
  store <1 x float> %88, ptr addrspace(3) %47, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %89 = load <1 x float>, ptr addrspace(3) %51, align 4
  %90 = extractelement <1 x float> %89, i64 0
  %91 = bitcast float %90 to i32
  %92 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %91, i32 353, i32 15, i32 15, i1 true)
  br i1 %18, label %93, label %131
93:
  %94 = bitcast i32 %92 to float
  %95 = fadd float %90, %94
  %96 = fdiv float %95, %58
  %97 = fadd float %96, f0x3727C5AC
  %98 = tail call float @llvm.amdgcn.sqrt.f32(float %97)
  %99 = fdiv float 1.000000e+00, %98
  %100 = fmul float %60, %99
  %101 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 822243328)
  %102 = shl nuw nsw i32 %14, 2
  %103 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %101, i32 %102, i32 0, i32 0)
  %104 = extractelement <4 x float> %103, i64 0
  %105 = fmul float %100, %104
  %106 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %2, i16 0, i64 2147483646, i32 822243328)
  %107 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %106, i32 %102, i32 0, i32 0)
  %108 = extractelement <4 x float> %107, i64 0
  %109 = fadd float %105, %108
  %110 = insertelement <4 x float> poison, float %109, i64 0
  %111 = fmul float %61, %99
  %112 = extractelement <4 x float> %103, i64 1
  %113 = fmul float %111, %112
  %114 = extractelement <4 x float> %107, i64 1
  %115 = fadd float %113, %114
  %116 = insertelement <4 x float> %110, float %115, i64 1
  %117 = fmul float %62, %99
  %118 = extractelement <4 x float> %103, i64 2
  %119 = fmul float %117, %118
  %120 = extractelement <4 x float> %107, i64 2
  %121 = fadd float %119, %120
  %122 = insertelement <4 x float> %116, float %121, i64 2
  %123 = fmul float %63, %99
  %124 = extractelement <4 x float> %103, i64 3
  %125 = fmul float %123, %124
  %126 = extractelement <4 x float> %107, i64 3
  %127 = fadd float %125, %126
  %128 = insertelement <4 x float> %122, float %127, i64 3
  %129 = sext i32 %17 to i64
  %130 = getelementptr [4 x i8], ptr addrspace(1) %3, i64 %129
  store <4 x float> %128, ptr addrspace(1) %130, align 16
  br label %131
131:
  ret void
}
declare noundef i32 @llvm.amdgcn.wave.id() #1
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #2
declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1 immarg, i1 immarg) #2
declare void @llvm.amdgcn.s.barrier.signal(i32 immarg) #3
declare void @llvm.amdgcn.s.barrier.wait(i16 immarg) #3
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #2
declare float @llvm.amdgcn.sqrt.f32(float) #4
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #4
declare <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #5
declare float @llvm.amdgcn.readlane.f32(float, i32) #6
attributes #0 = { mustprogress norecurse nounwind willreturn "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #6 = { convergent nocallback nofree nounwind willreturn memory(none) }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
