source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu9.42-amd-amdhsa"
@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16
define amdgpu_kernel void @layer_norm(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree readonly captures(none) %2, ptr addrspace(1) inreg nofree writeonly captures(none) %3, i32 inreg %4, ptr addrspace(1) inreg nofree readnone captures(none) %5, ptr addrspace(1) inreg nofree readnone captures(none) %6) local_unnamed_addr #0 {
  %8 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %9 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %8)
  %10 = and i32 %9, 64
  %11 = and i32 %8, 63
  %12 = or disjoint i32 %10, %11
  %13 = shl nuw nsw i32 %12, 1
  %14 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %15 = mul i32 %4, %14
  %16 = add i32 %13, %15
  %17 = icmp slt i32 %13, %4
  br i1 %17, label %18, label %22
18:
  %19 = sext i32 %16 to i64
  %20 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %19
  %21 = load <2 x float>, ptr addrspace(1) %20, align 8
  br label %22
22:
  %23 = phi <2 x float> [ %21, %18 ], [ zeroinitializer, %7 ]
  %24 = extractelement <2 x float> %23, i64 0
  %25 = extractelement <2 x float> %23, i64 1
  %26 = fadd float %24, %25
  %27 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %26, i32 280, i32 15, i32 15, i1 true)
  %28 = fadd float %27, %26
  %29 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %28, i32 276, i32 15, i32 15, i1 true)
  %30 = fadd float %29, %28
  %31 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %30, i32 274, i32 15, i32 15, i1 true)
  %32 = fadd float %31, %30
  %33 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %32, i32 273, i32 15, i32 15, i1 true)
  %34 = fadd float %33, %32
  %35 = tail call float @llvm.amdgcn.update.dpp.f32(float %34, float %34, i32 322, i32 10, i32 15, i1 true)
  %36 = fadd float %35, %34
  %37 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %36, i32 323, i32 15, i32 15, i1 true)
  %38 = fadd float %37, %36
  %39 = tail call float @llvm.amdgcn.readlane.f32(float %38, i32 63)
  %40 = lshr exact i32 %10, 4
  %41 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %40
  %42 = insertelement <1 x float> poison, float %39, i64 0
  store <1 x float> %42, ptr addrspace(3) %41, align 4
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %43 = shl nuw nsw i32 %8, 2
  %44 = and i32 %43, 4
  %45 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %44
  %46 = load <1 x float>, ptr addrspace(3) %45, align 4
  %47 = extractelement <1 x float> %46, i64 0
  %48 = bitcast float %47 to i32
  %49 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %48, i32 177, i32 15, i32 15, i1 true)
  %50 = bitcast i32 %49 to float
  %51 = fadd float %47, %50
  %52 = sitofp i32 %4 to float
  %53 = fdiv float %51, %52
  %54 = insertelement <2 x float> poison, float %53, i64 0
  %55 = shufflevector <2 x float> %54, <2 x float> poison, <2 x i32> zeroinitializer
  %56 = fsub <2 x float> %23, %55
  %57 = extractelement <2 x float> %56, i64 0
  %58 = select i1 %17, float %57, float 0.000000e+00
  %59 = extractelement <2 x float> %56, i64 1
  %60 = select i1 %17, float %59, float 0.000000e+00
  %61 = fmul float %58, %58
  %62 = fmul float %60, %60
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %63 = fadd float %61, %62
  %64 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %63, i32 280, i32 15, i32 15, i1 true)
  %65 = fadd float %64, %63
  %66 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %65, i32 276, i32 15, i32 15, i1 true)
  %67 = fadd float %66, %65
  %68 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %67, i32 274, i32 15, i32 15, i1 true)
  %69 = fadd float %68, %67
  %70 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %69, i32 273, i32 15, i32 15, i1 true)
  %71 = fadd float %70, %69
  %72 = tail call float @llvm.amdgcn.update.dpp.f32(float %71, float %71, i32 322, i32 10, i32 15, i1 true)
  %73 = fadd float %72, %71
  %74 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %73, i32 323, i32 15, i32 15, i1 true)
  %75 = fadd float %74, %73
  %76 = tail call float @llvm.amdgcn.readlane.f32(float %75, i32 63)
  %77 = insertelement <1 x float> poison, float %76, i64 0
  store <1 x float> %77, ptr addrspace(3) %41, align 4
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %78 = load <1 x float>, ptr addrspace(3) %45, align 4
  %79 = extractelement <1 x float> %78, i64 0
  %80 = bitcast float %79 to i32
  %81 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %80, i32 177, i32 15, i32 15, i1 true)
  br i1 %17, label %82, label %101
82:
  %83 = bitcast i32 %81 to float
  %84 = fadd float %79, %83
  %85 = fdiv float %84, %52
  %86 = fadd float %85, f0x3727C5AC
  %87 = tail call float @llvm.amdgcn.sqrt.f32(float %86)
  %88 = fdiv float 1.000000e+00, %87
  %89 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 159744)
  %90 = shl nuw nsw i32 %12, 3
  %91 = tail call <2 x float> @llvm.amdgcn.raw.ptr.buffer.load.v2f32(ptr addrspace(8) %89, i32 %90, i32 0, i32 0)
  %92 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %2, i16 0, i64 2147483646, i32 159744)
  %93 = tail call <2 x float> @llvm.amdgcn.raw.ptr.buffer.load.v2f32(ptr addrspace(8) %92, i32 %90, i32 0, i32 0)
  %94 = insertelement <2 x float> poison, float %88, i64 0
  %95 = shufflevector <2 x float> %94, <2 x float> poison, <2 x i32> zeroinitializer
  %96 = fmul <2 x float> %56, %95
  %97 = fmul <2 x float> %96, %91
  %98 = fadd <2 x float> %97, %93
  %99 = sext i32 %16 to i64
  %100 = getelementptr [4 x i8], ptr addrspace(1) %3, i64 %99
  store <2 x float> %98, ptr addrspace(1) %100, align 8
  br label %101
101:
  ret void
}
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #3
declare void @llvm.amdgcn.s.barrier() #4
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #3
declare float @llvm.amdgcn.sqrt.f32(float) #5
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #5
declare <2 x float> @llvm.amdgcn.raw.ptr.buffer.load.v2f32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #6
declare float @llvm.amdgcn.readlane.f32(float, i32) #7
attributes #0 = { mustprogress norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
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
!2 = !{!"amdgpu-synchronize-as", !"local"}
