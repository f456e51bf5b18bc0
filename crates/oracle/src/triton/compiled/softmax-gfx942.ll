source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu9.42-amd-amdhsa"
@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16
define amdgpu_kernel void @softmax(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree writeonly captures(none) %1, i32 inreg %2, ptr addrspace(1) inreg nofree readnone captures(none) %3, ptr addrspace(1) inreg nofree readnone captures(none) %4) local_unnamed_addr #0 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %6)
  %8 = and i32 %7, 64
  %9 = and i32 %6, 63
  %10 = or disjoint i32 %8, %9
  %11 = shl nuw nsw i32 %10, 1
  %12 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %13 = mul i32 %2, %12
  %14 = add i32 %11, %13
  %15 = icmp slt i32 %11, %2
  br i1 %15, label %16, label %20
16:
  %17 = sext i32 %14 to i64
  %18 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %17
  %19 = load <2 x float>, ptr addrspace(1) %18, align 8
  br label %20
20:
  %21 = phi <2 x float> [ %19, %16 ], [ splat (float -inf), %5 ]
  %22 = extractelement <2 x float> %21, i64 0
  %23 = extractelement <2 x float> %21, i64 1
  %24 = tail call float @llvm.maxnum.f32(float %22, float %23)
  %25 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %24, i32 280, i32 15, i32 15, i1 true)
  %26 = tail call float @llvm.maxnum.f32(float %24, float %25)
  %27 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %26, i32 276, i32 15, i32 15, i1 true)
  %28 = tail call float @llvm.maxnum.f32(float %26, float %27)
  %29 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %28, i32 274, i32 15, i32 15, i1 true)
  %30 = tail call float @llvm.maxnum.f32(float %28, float %29)
  %31 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %30, i32 273, i32 15, i32 15, i1 true)
  %32 = tail call float @llvm.maxnum.f32(float %30, float %31)
  %33 = tail call float @llvm.amdgcn.update.dpp.f32(float %32, float %32, i32 322, i32 10, i32 15, i1 true)
  %34 = tail call float @llvm.maxnum.f32(float %32, float %33)
  %35 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %34, i32 323, i32 15, i32 15, i1 true)
  %36 = tail call float @llvm.maxnum.f32(float %34, float %35)
  %37 = tail call float @llvm.amdgcn.readlane.f32(float %36, i32 63)
  %38 = lshr exact i32 %8, 4
  %39 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %38
  %40 = insertelement <1 x float> poison, float %37, i64 0
  store <1 x float> %40, ptr addrspace(3) %39, align 4
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %41 = shl nuw nsw i32 %6, 2
  %42 = and i32 %41, 4
  %43 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %42
  %44 = load <1 x float>, ptr addrspace(3) %43, align 4
  %45 = extractelement <1 x float> %44, i64 0
  %46 = bitcast float %45 to i32
  %47 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %46, i32 177, i32 15, i32 15, i1 true)
  %48 = bitcast i32 %47 to float
  %49 = tail call float @llvm.maxnum.f32(float %45, float %48)
  %50 = insertelement <2 x float> poison, float %49, i64 0
  %51 = shufflevector <2 x float> %50, <2 x float> poison, <2 x i32> zeroinitializer
  %52 = fsub <2 x float> %21, %51
  %53 = fmul <2 x float> %52, splat (float f0x3FB8AA3B)
  %54 = tail call <2 x float> @llvm.exp2.v2f32(<2 x float> %53)
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %55 = extractelement <2 x float> %54, i64 0
  %56 = extractelement <2 x float> %54, i64 1
  %57 = fadd float %55, %56
  %58 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %57, i32 280, i32 15, i32 15, i1 true)
  %59 = fadd float %58, %57
  %60 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %59, i32 276, i32 15, i32 15, i1 true)
  %61 = fadd float %60, %59
  %62 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %61, i32 274, i32 15, i32 15, i1 true)
  %63 = fadd float %62, %61
  %64 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %63, i32 273, i32 15, i32 15, i1 true)
  %65 = fadd float %64, %63
  %66 = tail call float @llvm.amdgcn.update.dpp.f32(float %65, float %65, i32 322, i32 10, i32 15, i1 true)
  %67 = fadd float %66, %65
  %68 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %67, i32 323, i32 15, i32 15, i1 true)
  %69 = fadd float %68, %67
  %70 = tail call float @llvm.amdgcn.readlane.f32(float %69, i32 63)
  %71 = insertelement <1 x float> poison, float %70, i64 0
  store <1 x float> %71, ptr addrspace(3) %39, align 4
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %72 = load <1 x float>, ptr addrspace(3) %43, align 4
  %73 = extractelement <1 x float> %72, i64 0
  %74 = bitcast float %73 to i32
  %75 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %74, i32 177, i32 15, i32 15, i1 true)
  br i1 %15, label %76, label %84
76:
  %77 = bitcast i32 %75 to float
  %78 = fadd float %73, %77
  %79 = insertelement <2 x float> poison, float %78, i64 0
  %80 = shufflevector <2 x float> %79, <2 x float> poison, <2 x i32> zeroinitializer
  %81 = fdiv <2 x float> %54, %80
  %82 = sext i32 %14 to i64
  %83 = getelementptr [4 x i8], ptr addrspace(1) %1, i64 %82
  store <2 x float> %81, ptr addrspace(1) %83, align 8
  br label %84
84:
  ret void
}
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1
declare float @llvm.maxnum.f32(float, float) #3
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4
declare void @llvm.amdgcn.s.barrier() #5
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4
declare float @llvm.amdgcn.readlane.f32(float, i32) #6
declare <2 x float> @llvm.exp2.v2f32(<2 x float>) #7
attributes #0 = { mustprogress norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #5 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #6 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #7 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = !{!"amdgpu-synchronize-as", !"local"}
