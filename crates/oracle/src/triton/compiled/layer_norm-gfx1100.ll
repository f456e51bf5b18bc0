source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu11.00-amd-amdhsa"
@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16
define amdgpu_kernel void @layer_norm(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree readonly captures(none) %2, ptr addrspace(1) inreg nofree writeonly captures(none) %3, i32 inreg %4, ptr addrspace(1) inreg nofree readnone captures(none) %5, ptr addrspace(1) inreg nofree readnone captures(none) %6) local_unnamed_addr #0 {
  %8 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %9 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %8)
  %10 = and i32 %9, 32
  %11 = and i32 %8, 31
  %12 = or disjoint i32 %10, %11
  %13 = shl nuw nsw i32 %12, 2
  %14 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %15 = mul i32 %4, %14
  %16 = add i32 %13, %15
  %17 = icmp slt i32 %13, %4
  br i1 %17, label %18, label %22
18:
  %19 = sext i32 %16 to i64
  %20 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %19
  %21 = load <4 x float>, ptr addrspace(1) %20, align 16
  br label %22
22:
  %23 = phi <4 x float> [ %21, %18 ], [ zeroinitializer, %7 ]
  %24 = extractelement <4 x float> %23, i64 0
  %25 = extractelement <4 x float> %23, i64 1
  %26 = extractelement <4 x float> %23, i64 2
  %27 = extractelement <4 x float> %23, i64 3
  %28 = fadd float %24, %25
  %29 = fadd float %26, %27
  %30 = fadd float %28, %29
  %31 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %30, i32 280, i32 15, i32 15, i1 true)
  %32 = fadd float %31, %30
  %33 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %32, i32 276, i32 15, i32 15, i1 true)
  %34 = fadd float %33, %32
  %35 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %34, i32 274, i32 15, i32 15, i1 true)
  %36 = fadd float %35, %34
  %37 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %36, i32 273, i32 15, i32 15, i1 true)
  %38 = fadd float %37, %36
  %39 = bitcast float %38 to i32
  %40 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %39, i32 -1, i32 -1, i1 true, i1 false)
  %41 = bitcast i32 %40 to float
  %42 = fadd float %38, %41
  %43 = tail call float @llvm.amdgcn.readlane.f32(float %42, i32 31)
  %44 = lshr exact i32 %10, 3
  %45 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %44
  %46 = insertelement <1 x float> poison, float %43, i64 0
  store <1 x float> %46, ptr addrspace(3) %45, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %47 = shl nuw nsw i32 %8, 2
  %48 = and i32 %47, 4
  %49 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %48
  %50 = load <1 x float>, ptr addrspace(3) %49, align 4
  %51 = extractelement <1 x float> %50, i64 0
  %52 = bitcast float %51 to i32
  %53 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %52, i32 353, i32 15, i32 15, i1 true)
  %54 = bitcast i32 %53 to float
  %55 = fadd float %51, %54
  %56 = sitofp i32 %4 to float
  %57 = fdiv float %55, %56
  %58 = fsub float %24, %57
  %59 = fsub float %25, %57
  %60 = fsub float %26, %57
  %61 = fsub float %27, %57
  %62 = select i1 %17, float %58, float 0.000000e+00
  %63 = select i1 %17, float %59, float 0.000000e+00
  %64 = select i1 %17, float %60, float 0.000000e+00
  %65 = select i1 %17, float %61, float 0.000000e+00
  %66 = fmul float %62, %62
  %67 = fmul float %63, %63
  %68 = fmul float %64, %64
  %69 = fmul float %65, %65
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %70 = fadd float %66, %67
  %71 = fadd float %68, %69
  %72 = fadd float %70, %71
  %73 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %72, i32 280, i32 15, i32 15, i1 true)
  %74 = fadd float %73, %72
  %75 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %74, i32 276, i32 15, i32 15, i1 true)
  %76 = fadd float %75, %74
  %77 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %76, i32 274, i32 15, i32 15, i1 true)
  %78 = fadd float %77, %76
  %79 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %78, i32 273, i32 15, i32 15, i1 true)
  %80 = fadd float %79, %78
  %81 = bitcast float %80 to i32
  %82 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %81, i32 -1, i32 -1, i1 true, i1 false)
  %83 = bitcast i32 %82 to float
  %84 = fadd float %80, %83
  %85 = tail call float @llvm.amdgcn.readlane.f32(float %84, i32 31)
  %86 = insertelement <1 x float> poison, float %85, i64 0
  store <1 x float> %86, ptr addrspace(3) %45, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %87 = load <1 x float>, ptr addrspace(3) %49, align 4
  %88 = extractelement <1 x float> %87, i64 0
  %89 = bitcast float %88 to i32
  %90 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %89, i32 353, i32 15, i32 15, i1 true)
  br i1 %17, label %91, label %129
91:
  %92 = bitcast i32 %90 to float
  %93 = fadd float %88, %92
  %94 = fdiv float %93, %56
  %95 = fadd float %94, f0x3727C5AC
  %96 = tail call float @llvm.amdgcn.sqrt.f32(float %95)
  %97 = fdiv float 1.000000e+00, %96
  %98 = fmul float %58, %97
  %99 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 822243328)
  %100 = shl nuw nsw i32 %12, 4
  %101 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %99, i32 %100, i32 0, i32 0)
  %102 = extractelement <4 x float> %101, i64 0
  %103 = fmul float %98, %102
  %104 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %2, i16 0, i64 2147483646, i32 822243328)
  %105 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %104, i32 %100, i32 0, i32 0)
  %106 = extractelement <4 x float> %105, i64 0
  %107 = fadd float %103, %106
  %108 = insertelement <4 x float> poison, float %107, i64 0
  %109 = fmul float %59, %97
  %110 = extractelement <4 x float> %101, i64 1
  %111 = fmul float %109, %110
  %112 = extractelement <4 x float> %105, i64 1
  %113 = fadd float %111, %112
  %114 = insertelement <4 x float> %108, float %113, i64 1
  %115 = fmul float %60, %97
  %116 = extractelement <4 x float> %101, i64 2
  %117 = fmul float %115, %116
  %118 = extractelement <4 x float> %105, i64 2
  %119 = fadd float %117, %118
  %120 = insertelement <4 x float> %114, float %119, i64 2
  %121 = fmul float %61, %97
  %122 = extractelement <4 x float> %101, i64 3
  %123 = fmul float %121, %122
  %124 = extractelement <4 x float> %105, i64 3
  %125 = fadd float %123, %124
  %126 = insertelement <4 x float> %120, float %125, i64 3
  %127 = sext i32 %16 to i64
  %128 = getelementptr [4 x i8], ptr addrspace(1) %3, i64 %127
  store <4 x float> %126, ptr addrspace(1) %128, align 16
  br label %129
129:
  ret void
}
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #3
declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1 immarg, i1 immarg) #3
declare void @llvm.amdgcn.s.barrier() #4
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #3
declare float @llvm.amdgcn.sqrt.f32(float) #5
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #5
declare <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #6
declare float @llvm.amdgcn.readlane.f32(float, i32) #7
attributes #0 = { mustprogress norecurse nounwind willreturn "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #5 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #7 = { convergent nocallback nofree nounwind willreturn memory(none) }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
