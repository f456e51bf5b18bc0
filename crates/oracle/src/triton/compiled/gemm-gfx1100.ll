source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu11.00-amd-amdhsa"
@global_smem = external addrspace(3) global [0 x i8], align 16
define amdgpu_kernel void @gemm(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree writeonly captures(none) %2, i32 inreg %3, ptr addrspace(1) inreg nofree readnone captures(none) %4, ptr addrspace(1) inreg nofree readnone captures(none) %5) local_unnamed_addr #0 {
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %8 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %7)
  %9 = and i32 %8, 32
  %10 = and i32 %7, 31
  %11 = or disjoint i32 %9, %10
  %12 = and i32 %11, 60
  %13 = lshr exact i32 %12, 1
  %14 = or disjoint i32 %13, 1
  %15 = lshr i32 %11, 2
  %16 = or disjoint i32 %15, 16
  %17 = mul i32 %15, %3
  %18 = mul i32 %16, %3
  %19 = sext i32 %17 to i64
  %20 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %19
  %21 = sext i32 %18 to i64
  %22 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %21
  %23 = and i32 %7, 3
  %24 = shl nuw nsw i32 %23, 3
  %25 = icmp sgt i32 %3, 0
  %26 = zext nneg i32 %24 to i64
  %27 = getelementptr [2 x i8], ptr addrspace(1) %22, i64 %26
  br i1 %25, label %28, label %31
28:
  %29 = getelementptr [2 x i8], ptr addrspace(1) %20, i64 %26
  %30 = load <8 x half>, ptr addrspace(1) %29, align 16
  br label %31
31:
  %32 = phi <8 x half> [ %30, %28 ], [ zeroinitializer, %6 ]
  br i1 %25, label %33, label %35
33:
  %34 = load <8 x half>, ptr addrspace(1) %27, align 16
  br label %35
35:
  %36 = phi <8 x half> [ %34, %33 ], [ zeroinitializer, %31 ]
  %37 = shl nuw nsw i32 %14, 5
  %38 = zext nneg i32 %37 to i64
  %39 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %38
  %40 = getelementptr [2 x i8], ptr addrspace(1) %39, i64 %26
  br i1 %25, label %41, label %47
41:
  %42 = shl nuw nsw i32 %12, 4
  %43 = zext nneg i32 %42 to i64
  %44 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %43
  %45 = getelementptr [2 x i8], ptr addrspace(1) %44, i64 %26
  %46 = load <8 x half>, ptr addrspace(1) %45, align 16
  br label %47
47:
  %48 = phi <8 x half> [ %46, %41 ], [ zeroinitializer, %35 ]
  br i1 %25, label %49, label %51
49:
  %50 = load <8 x half>, ptr addrspace(1) %40, align 16
  br label %51
51:
  %52 = phi <8 x half> [ %50, %49 ], [ zeroinitializer, %47 ]
  %53 = shl nuw nsw i32 %11, 4
  %54 = shl nuw nsw i32 %7, 1
  %55 = and i32 %54, 48
  %56 = xor i32 %53, %55
  %57 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %56
  store <8 x half> %32, ptr addrspace(3) %57, align 16
  %58 = getelementptr inbounds nuw i8, ptr addrspace(3) %57, i32 1024
  store <8 x half> %36, ptr addrspace(3) %58, align 16
  %59 = shl nuw nsw i32 %23, 9
  %60 = shl nuw nsw i32 %23, 4
  %61 = xor i32 %12, %60
  %62 = or disjoint i32 %61, %59
  %63 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %62
  %64 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 0, i32 8>
  store <2 x half> %64, ptr addrspace(3) %63, align 4
  %65 = getelementptr inbounds nuw i8, ptr addrspace(3) %63, i32 64
  %66 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 1, i32 9>
  store <2 x half> %66, ptr addrspace(3) %65, align 4
  %67 = xor i32 %62, 144
  %68 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %67
  %69 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 2, i32 10>
  store <2 x half> %69, ptr addrspace(3) %68, align 4
  %70 = getelementptr inbounds nuw i8, ptr addrspace(3) %68, i32 64
  %71 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 3, i32 11>
  store <2 x half> %71, ptr addrspace(3) %70, align 4
  %72 = xor i32 %62, 288
  %73 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %72
  %74 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 4, i32 12>
  store <2 x half> %74, ptr addrspace(3) %73, align 4
  %75 = getelementptr inbounds nuw i8, ptr addrspace(3) %73, i32 64
  %76 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 5, i32 13>
  store <2 x half> %76, ptr addrspace(3) %75, align 4
  %77 = xor i32 %62, 432
  %78 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %77
  %79 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 6, i32 14>
  store <2 x half> %79, ptr addrspace(3) %78, align 4
  %80 = getelementptr inbounds nuw i8, ptr addrspace(3) %78, i32 64
  %81 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 7, i32 15>
  store <2 x half> %81, ptr addrspace(3) %80, align 4
  %82 = add i32 %3, -32
  %invariant.gep = getelementptr [2 x i8], ptr addrspace(1) %20, i64 %26
  %invariant.gep4 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %26
  %83 = icmp sgt i32 %82, 0
  br i1 %83, label %.lr.ph, label %._crit_edge
.lr.ph:
  %84 = shl nuw nsw i32 %7, 6
  %85 = and i32 %84, 960
  %86 = shl nuw nsw i32 %7, 3
  %87 = and i32 %86, 48
  %88 = or disjoint i32 %85, %87
  %89 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %88
  %90 = getelementptr inbounds nuw i8, ptr addrspace(3) %89, i32 1024
  %91 = xor i32 %88, 16
  %92 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %91
  %93 = getelementptr inbounds nuw i8, ptr addrspace(3) %92, i32 1024
  %94 = xor i32 %88, 32
  %95 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %94
  %96 = getelementptr inbounds nuw i8, ptr addrspace(3) %95, i32 1024
  %97 = xor i32 %88, 48
  %98 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %97
  %99 = getelementptr inbounds nuw i8, ptr addrspace(3) %98, i32 1024
  %100 = and i32 %84, 448
  %101 = and i32 %7, 8
  %102 = icmp eq i32 %101, 0
  %103 = select i1 %102, i32 0, i32 528
  %104 = icmp eq i32 %9, 0
  %105 = select i1 %104, i32 0, i32 1056
  %106 = or disjoint i32 %105, %103
  %107 = xor i32 %106, %87
  %108 = or disjoint i32 %107, %100
  %109 = xor i32 %108, 16
  %110 = xor i32 %108, 32
  %111 = xor i32 %108, 48
  %gep.peel = getelementptr i8, ptr addrspace(1) %invariant.gep, i64 64
  %gep3.peel = getelementptr i8, ptr addrspace(1) %27, i64 64
  %112 = load <8 x half>, ptr addrspace(1) %gep.peel, align 16
  %113 = load <8 x half>, ptr addrspace(1) %gep3.peel, align 16
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %114 = load <8 x half>, ptr addrspace(3) %89, align 16
  %115 = load <8 x half>, ptr addrspace(3) %90, align 16
  %116 = load <8 x half>, ptr addrspace(3) %92, align 16
  %117 = load <8 x half>, ptr addrspace(3) %93, align 16
  %118 = load <8 x half>, ptr addrspace(3) %95, align 16
  %119 = load <8 x half>, ptr addrspace(3) %96, align 16
  %120 = load <8 x half>, ptr addrspace(3) %98, align 16
  %121 = load <8 x half>, ptr addrspace(3) %99, align 16
  %122 = shl nuw nsw i32 %12, 4
  %123 = shl nuw nsw i32 %12, 4
  %124 = zext nneg i32 %122 to i64
  %125 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep4, i64 %124
  %gep5.peel = getelementptr i8, ptr addrspace(1) %125, i64 2048
  %126 = zext nneg i32 %123 to i64
  %127 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep4, i64 %126
  %gep7.peel = getelementptr i8, ptr addrspace(1) %127, i64 2112
  %128 = load <8 x half>, ptr addrspace(1) %gep5.peel, align 16
  %129 = load <8 x half>, ptr addrspace(1) %gep7.peel, align 16
  %130 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %108
  %131 = load <8 x half>, ptr addrspace(3) %130, align 16
  %132 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %109
  %133 = load <8 x half>, ptr addrspace(3) %132, align 16
  %134 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %110
  %135 = load <8 x half>, ptr addrspace(3) %134, align 16
  %136 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %111
  %137 = load <8 x half>, ptr addrspace(3) %136, align 16
  %138 = shufflevector <8 x half> %114, <8 x half> %116, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %139 = shufflevector <8 x half> %131, <8 x half> %133, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %140 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %139, <16 x half> %138, <8 x float> zeroinitializer)
  %141 = shufflevector <8 x half> %118, <8 x half> %120, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %142 = shufflevector <8 x half> %135, <8 x half> %137, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %143 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %142, <16 x half> %141, <8 x float> %140)
  %144 = extractelement <8 x float> %143, i64 0
  %145 = extractelement <8 x float> %143, i64 1
  %146 = extractelement <8 x float> %143, i64 2
  %147 = extractelement <8 x float> %143, i64 3
  %148 = extractelement <8 x float> %143, i64 4
  %149 = extractelement <8 x float> %143, i64 5
  %150 = extractelement <8 x float> %143, i64 6
  %151 = extractelement <8 x float> %143, i64 7
  %152 = shufflevector <8 x half> %115, <8 x half> %117, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %153 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %139, <16 x half> %152, <8 x float> zeroinitializer)
  %154 = shufflevector <8 x half> %119, <8 x half> %121, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %155 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %142, <16 x half> %154, <8 x float> %153)
  %156 = extractelement <8 x float> %155, i64 0
  %157 = extractelement <8 x float> %155, i64 1
  %158 = extractelement <8 x float> %155, i64 2
  %159 = extractelement <8 x float> %155, i64 3
  %160 = extractelement <8 x float> %155, i64 4
  %161 = extractelement <8 x float> %155, i64 5
  %162 = extractelement <8 x float> %155, i64 6
  %163 = extractelement <8 x float> %155, i64 7
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <8 x half> %112, ptr addrspace(3) %57, align 16
  store <8 x half> %113, ptr addrspace(3) %58, align 16
  %164 = shufflevector <8 x half> %128, <8 x half> %129, <2 x i32> <i32 0, i32 8>
  store <2 x half> %164, ptr addrspace(3) %63, align 4
  %165 = shufflevector <8 x half> %128, <8 x half> %129, <2 x i32> <i32 1, i32 9>
  store <2 x half> %165, ptr addrspace(3) %65, align 4
  %166 = shufflevector <8 x half> %128, <8 x half> %129, <2 x i32> <i32 2, i32 10>
  store <2 x half> %166, ptr addrspace(3) %68, align 4
  %167 = shufflevector <8 x half> %128, <8 x half> %129, <2 x i32> <i32 3, i32 11>
  store <2 x half> %167, ptr addrspace(3) %70, align 4
  %168 = shufflevector <8 x half> %128, <8 x half> %129, <2 x i32> <i32 4, i32 12>
  store <2 x half> %168, ptr addrspace(3) %73, align 4
  %169 = shufflevector <8 x half> %128, <8 x half> %129, <2 x i32> <i32 5, i32 13>
  store <2 x half> %169, ptr addrspace(3) %75, align 4
  %170 = shufflevector <8 x half> %128, <8 x half> %129, <2 x i32> <i32 6, i32 14>
  store <2 x half> %170, ptr addrspace(3) %78, align 4
  %171 = shufflevector <8 x half> %128, <8 x half> %129, <2 x i32> <i32 7, i32 15>
  store <2 x half> %171, ptr addrspace(3) %80, align 4
  %172 = icmp samesign ugt i32 %82, 32
  br i1 %172, label %.peel.next, label %._crit_edge
.peel.next:
  %173 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %108
  %174 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %109
  %175 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %110
  %176 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %111
  br label %177
177:
  %178 = phi float [ %144, %.peel.next ], [ %233, %177 ]
  %179 = phi float [ %145, %.peel.next ], [ %234, %177 ]
  %180 = phi float [ %146, %.peel.next ], [ %235, %177 ]
  %181 = phi float [ %147, %.peel.next ], [ %236, %177 ]
  %182 = phi float [ %148, %.peel.next ], [ %237, %177 ]
  %183 = phi float [ %149, %.peel.next ], [ %238, %177 ]
  %184 = phi float [ %150, %.peel.next ], [ %239, %177 ]
  %185 = phi float [ %151, %.peel.next ], [ %240, %177 ]
  %186 = phi float [ %156, %.peel.next ], [ %253, %177 ]
  %187 = phi float [ %157, %.peel.next ], [ %254, %177 ]
  %188 = phi float [ %158, %.peel.next ], [ %255, %177 ]
  %189 = phi float [ %159, %.peel.next ], [ %256, %177 ]
  %190 = phi float [ %160, %.peel.next ], [ %257, %177 ]
  %191 = phi float [ %161, %.peel.next ], [ %258, %177 ]
  %192 = phi float [ %162, %.peel.next ], [ %259, %177 ]
  %193 = phi float [ %163, %.peel.next ], [ %260, %177 ]
  %194 = phi i32 [ 32, %.peel.next ], [ %195, %177 ]
  %195 = add i32 %194, 32
  %196 = sext i32 %195 to i64
  %gep = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep, i64 %196
  %gep3 = getelementptr [2 x i8], ptr addrspace(1) %27, i64 %196
  %197 = load <8 x half>, ptr addrspace(1) %gep, align 16
  %198 = load <8 x half>, ptr addrspace(1) %gep3, align 16
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %199 = load <8 x half>, ptr addrspace(3) %89, align 16
  %200 = load <8 x half>, ptr addrspace(3) %90, align 16
  %201 = load <8 x half>, ptr addrspace(3) %92, align 16
  %202 = load <8 x half>, ptr addrspace(3) %93, align 16
  %203 = load <8 x half>, ptr addrspace(3) %95, align 16
  %204 = load <8 x half>, ptr addrspace(3) %96, align 16
  %205 = load <8 x half>, ptr addrspace(3) %98, align 16
  %206 = load <8 x half>, ptr addrspace(3) %99, align 16
  %207 = or disjoint i32 %195, %13
  %208 = or disjoint i32 %195, %14
  %209 = shl i32 %207, 5
  %210 = shl i32 %208, 5
  %211 = sext i32 %209 to i64
  %212 = sext i32 %210 to i64
  %gep5 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep4, i64 %211
  %gep7 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep4, i64 %212
  %213 = load <8 x half>, ptr addrspace(1) %gep5, align 16
  %214 = load <8 x half>, ptr addrspace(1) %gep7, align 16
  %215 = load <8 x half>, ptr addrspace(3) %173, align 16
  %216 = load <8 x half>, ptr addrspace(3) %174, align 16
  %217 = load <8 x half>, ptr addrspace(3) %175, align 16
  %218 = load <8 x half>, ptr addrspace(3) %176, align 16
  %219 = insertelement <8 x float> poison, float %178, i64 0
  %220 = insertelement <8 x float> %219, float %179, i64 1
  %221 = insertelement <8 x float> %220, float %180, i64 2
  %222 = insertelement <8 x float> %221, float %181, i64 3
  %223 = insertelement <8 x float> %222, float %182, i64 4
  %224 = insertelement <8 x float> %223, float %183, i64 5
  %225 = insertelement <8 x float> %224, float %184, i64 6
  %226 = insertelement <8 x float> %225, float %185, i64 7
  %227 = shufflevector <8 x half> %199, <8 x half> %201, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %228 = shufflevector <8 x half> %215, <8 x half> %216, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %229 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %228, <16 x half> %227, <8 x float> %226)
  %230 = shufflevector <8 x half> %203, <8 x half> %205, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %231 = shufflevector <8 x half> %217, <8 x half> %218, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %232 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %231, <16 x half> %230, <8 x float> %229)
  %233 = extractelement <8 x float> %232, i64 0
  %234 = extractelement <8 x float> %232, i64 1
  %235 = extractelement <8 x float> %232, i64 2
  %236 = extractelement <8 x float> %232, i64 3
  %237 = extractelement <8 x float> %232, i64 4
  %238 = extractelement <8 x float> %232, i64 5
  %239 = extractelement <8 x float> %232, i64 6
  %240 = extractelement <8 x float> %232, i64 7
  %241 = insertelement <8 x float> poison, float %186, i64 0
  %242 = insertelement <8 x float> %241, float %187, i64 1
  %243 = insertelement <8 x float> %242, float %188, i64 2
  %244 = insertelement <8 x float> %243, float %189, i64 3
  %245 = insertelement <8 x float> %244, float %190, i64 4
  %246 = insertelement <8 x float> %245, float %191, i64 5
  %247 = insertelement <8 x float> %246, float %192, i64 6
  %248 = insertelement <8 x float> %247, float %193, i64 7
  %249 = shufflevector <8 x half> %200, <8 x half> %202, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %250 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %228, <16 x half> %249, <8 x float> %248)
  %251 = shufflevector <8 x half> %204, <8 x half> %206, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %252 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %231, <16 x half> %251, <8 x float> %250)
  %253 = extractelement <8 x float> %252, i64 0
  %254 = extractelement <8 x float> %252, i64 1
  %255 = extractelement <8 x float> %252, i64 2
  %256 = extractelement <8 x float> %252, i64 3
  %257 = extractelement <8 x float> %252, i64 4
  %258 = extractelement <8 x float> %252, i64 5
  %259 = extractelement <8 x float> %252, i64 6
  %260 = extractelement <8 x float> %252, i64 7
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <8 x half> %197, ptr addrspace(3) %57, align 16
  store <8 x half> %198, ptr addrspace(3) %58, align 16
  %261 = shufflevector <8 x half> %213, <8 x half> %214, <2 x i32> <i32 0, i32 8>
  store <2 x half> %261, ptr addrspace(3) %63, align 4
  %262 = shufflevector <8 x half> %213, <8 x half> %214, <2 x i32> <i32 1, i32 9>
  store <2 x half> %262, ptr addrspace(3) %65, align 4
  %263 = shufflevector <8 x half> %213, <8 x half> %214, <2 x i32> <i32 2, i32 10>
  store <2 x half> %263, ptr addrspace(3) %68, align 4
  %264 = shufflevector <8 x half> %213, <8 x half> %214, <2 x i32> <i32 3, i32 11>
  store <2 x half> %264, ptr addrspace(3) %70, align 4
  %265 = shufflevector <8 x half> %213, <8 x half> %214, <2 x i32> <i32 4, i32 12>
  store <2 x half> %265, ptr addrspace(3) %73, align 4
  %266 = shufflevector <8 x half> %213, <8 x half> %214, <2 x i32> <i32 5, i32 13>
  store <2 x half> %266, ptr addrspace(3) %75, align 4
  %267 = shufflevector <8 x half> %213, <8 x half> %214, <2 x i32> <i32 6, i32 14>
  store <2 x half> %267, ptr addrspace(3) %78, align 4
  %268 = shufflevector <8 x half> %213, <8 x half> %214, <2 x i32> <i32 7, i32 15>
  store <2 x half> %268, ptr addrspace(3) %80, align 4
  %269 = icmp slt i32 %195, %82
  br i1 %269, label %177, label %._crit_edge, !llvm.loop !2
._crit_edge:
  %270 = phi float [ 0.000000e+00, %51 ], [ %144, %.lr.ph ], [ %233, %177 ]
  %271 = phi float [ 0.000000e+00, %51 ], [ %145, %.lr.ph ], [ %234, %177 ]
  %272 = phi float [ 0.000000e+00, %51 ], [ %146, %.lr.ph ], [ %235, %177 ]
  %273 = phi float [ 0.000000e+00, %51 ], [ %147, %.lr.ph ], [ %236, %177 ]
  %274 = phi float [ 0.000000e+00, %51 ], [ %148, %.lr.ph ], [ %237, %177 ]
  %275 = phi float [ 0.000000e+00, %51 ], [ %149, %.lr.ph ], [ %238, %177 ]
  %276 = phi float [ 0.000000e+00, %51 ], [ %150, %.lr.ph ], [ %239, %177 ]
  %277 = phi float [ 0.000000e+00, %51 ], [ %151, %.lr.ph ], [ %240, %177 ]
  %278 = phi float [ 0.000000e+00, %51 ], [ %156, %.lr.ph ], [ %253, %177 ]
  %279 = phi float [ 0.000000e+00, %51 ], [ %157, %.lr.ph ], [ %254, %177 ]
  %280 = phi float [ 0.000000e+00, %51 ], [ %158, %.lr.ph ], [ %255, %177 ]
  %281 = phi float [ 0.000000e+00, %51 ], [ %159, %.lr.ph ], [ %256, %177 ]
  %282 = phi float [ 0.000000e+00, %51 ], [ %160, %.lr.ph ], [ %257, %177 ]
  %283 = phi float [ 0.000000e+00, %51 ], [ %161, %.lr.ph ], [ %258, %177 ]
  %284 = phi float [ 0.000000e+00, %51 ], [ %162, %.lr.ph ], [ %259, %177 ]
  %285 = phi float [ 0.000000e+00, %51 ], [ %163, %.lr.ph ], [ %260, %177 ]
  %286 = add i32 %3, 31
  %287 = icmp sgt i32 %286, 31
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %288 = and i32 %7, 15
  br i1 %287, label %289, label %._crit_edge._crit_edge
289:
  %290 = shl nuw nsw i32 %7, 6
  %291 = and i32 %290, 448
  %292 = and i32 %7, 8
  %293 = icmp eq i32 %292, 0
  %294 = select i1 %293, i32 0, i32 528
  %295 = icmp eq i32 %9, 0
  %296 = select i1 %295, i32 0, i32 1056
  %297 = or disjoint i32 %296, %294
  %298 = shl nuw nsw i32 %7, 3
  %299 = and i32 %298, 48
  %300 = xor i32 %297, %299
  %301 = or disjoint i32 %300, %291
  %302 = xor i32 %301, 48
  %303 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %302
  %304 = load <8 x half>, ptr addrspace(3) %303, align 16
  %305 = xor i32 %301, 32
  %306 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %305
  %307 = load <8 x half>, ptr addrspace(3) %306, align 16
  %308 = xor i32 %301, 16
  %309 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %308
  %310 = load <8 x half>, ptr addrspace(3) %309, align 16
  %311 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %301
  %312 = load <8 x half>, ptr addrspace(3) %311, align 16
  %313 = shl nuw nsw i32 %288, 6
  %314 = or disjoint i32 %313, %299
  %315 = xor i32 %314, 48
  %316 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %315
  %317 = getelementptr inbounds nuw i8, ptr addrspace(3) %316, i32 1024
  %318 = load <8 x half>, ptr addrspace(3) %317, align 16
  %319 = load <8 x half>, ptr addrspace(3) %316, align 16
  %320 = xor i32 %314, 32
  %321 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %320
  %322 = getelementptr inbounds nuw i8, ptr addrspace(3) %321, i32 1024
  %323 = load <8 x half>, ptr addrspace(3) %322, align 16
  %324 = load <8 x half>, ptr addrspace(3) %321, align 16
  %325 = xor i32 %314, 16
  %326 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %325
  %327 = getelementptr inbounds nuw i8, ptr addrspace(3) %326, i32 1024
  %328 = load <8 x half>, ptr addrspace(3) %327, align 16
  %329 = load <8 x half>, ptr addrspace(3) %326, align 16
  %330 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %314
  %331 = getelementptr inbounds nuw i8, ptr addrspace(3) %330, i32 1024
  %332 = load <8 x half>, ptr addrspace(3) %331, align 16
  %333 = load <8 x half>, ptr addrspace(3) %330, align 16
  %334 = insertelement <8 x float> poison, float %270, i64 0
  %335 = insertelement <8 x float> %334, float %271, i64 1
  %336 = insertelement <8 x float> %335, float %272, i64 2
  %337 = insertelement <8 x float> %336, float %273, i64 3
  %338 = insertelement <8 x float> %337, float %274, i64 4
  %339 = insertelement <8 x float> %338, float %275, i64 5
  %340 = insertelement <8 x float> %339, float %276, i64 6
  %341 = insertelement <8 x float> %340, float %277, i64 7
  %342 = shufflevector <8 x half> %333, <8 x half> %329, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %343 = shufflevector <8 x half> %312, <8 x half> %310, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %344 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %343, <16 x half> %342, <8 x float> %341)
  %345 = shufflevector <8 x half> %324, <8 x half> %319, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %346 = shufflevector <8 x half> %307, <8 x half> %304, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %347 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %346, <16 x half> %345, <8 x float> %344)
  %348 = extractelement <8 x float> %347, i64 0
  %349 = extractelement <8 x float> %347, i64 1
  %350 = extractelement <8 x float> %347, i64 2
  %351 = extractelement <8 x float> %347, i64 3
  %352 = extractelement <8 x float> %347, i64 4
  %353 = extractelement <8 x float> %347, i64 5
  %354 = extractelement <8 x float> %347, i64 6
  %355 = extractelement <8 x float> %347, i64 7
  %356 = insertelement <8 x float> poison, float %278, i64 0
  %357 = insertelement <8 x float> %356, float %279, i64 1
  %358 = insertelement <8 x float> %357, float %280, i64 2
  %359 = insertelement <8 x float> %358, float %281, i64 3
  %360 = insertelement <8 x float> %359, float %282, i64 4
  %361 = insertelement <8 x float> %360, float %283, i64 5
  %362 = insertelement <8 x float> %361, float %284, i64 6
  %363 = insertelement <8 x float> %362, float %285, i64 7
  %364 = shufflevector <8 x half> %332, <8 x half> %328, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %365 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %343, <16 x half> %364, <8 x float> %363)
  %366 = shufflevector <8 x half> %323, <8 x half> %318, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %367 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %346, <16 x half> %366, <8 x float> %365)
  %368 = extractelement <8 x float> %367, i64 0
  %369 = extractelement <8 x float> %367, i64 1
  %370 = extractelement <8 x float> %367, i64 2
  %371 = extractelement <8 x float> %367, i64 3
  %372 = extractelement <8 x float> %367, i64 4
  %373 = extractelement <8 x float> %367, i64 5
  %374 = extractelement <8 x float> %367, i64 6
  %375 = extractelement <8 x float> %367, i64 7
  br label %._crit_edge._crit_edge
._crit_edge._crit_edge:
  %376 = phi float [ %375, %289 ], [ %285, %._crit_edge ]
  %377 = phi float [ %374, %289 ], [ %284, %._crit_edge ]
  %378 = phi float [ %373, %289 ], [ %283, %._crit_edge ]
  %379 = phi float [ %372, %289 ], [ %282, %._crit_edge ]
  %380 = phi float [ %371, %289 ], [ %281, %._crit_edge ]
  %381 = phi float [ %370, %289 ], [ %280, %._crit_edge ]
  %382 = phi float [ %369, %289 ], [ %279, %._crit_edge ]
  %383 = phi float [ %368, %289 ], [ %278, %._crit_edge ]
  %384 = phi float [ %355, %289 ], [ %277, %._crit_edge ]
  %385 = phi float [ %354, %289 ], [ %276, %._crit_edge ]
  %386 = phi float [ %353, %289 ], [ %275, %._crit_edge ]
  %387 = phi float [ %352, %289 ], [ %274, %._crit_edge ]
  %388 = phi float [ %351, %289 ], [ %273, %._crit_edge ]
  %389 = phi float [ %350, %289 ], [ %272, %._crit_edge ]
  %390 = phi float [ %349, %289 ], [ %271, %._crit_edge ]
  %391 = phi float [ %348, %289 ], [ %270, %._crit_edge ]
  %392 = shl nuw nsw i32 %288, 5
  %393 = zext nneg i32 %392 to i64
  %394 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %393
  %395 = getelementptr i8, ptr addrspace(1) %394, i64 1024
  %396 = lshr i32 %7, 4
  %397 = and i32 %396, 1
  %398 = lshr exact i32 %9, 1
  %399 = or disjoint i32 %398, %397
  %400 = or disjoint i32 %399, 2
  %401 = or disjoint i32 %399, 4
  %402 = or disjoint i32 %399, 6
  %403 = or disjoint i32 %399, 8
  %404 = or disjoint i32 %399, 10
  %405 = or disjoint i32 %399, 12
  %406 = or disjoint i32 %399, 14
  %407 = zext nneg i32 %399 to i64
  %408 = getelementptr [2 x i8], ptr addrspace(1) %394, i64 %407
  %409 = zext nneg i32 %400 to i64
  %410 = getelementptr [2 x i8], ptr addrspace(1) %394, i64 %409
  %411 = zext nneg i32 %401 to i64
  %412 = getelementptr [2 x i8], ptr addrspace(1) %394, i64 %411
  %413 = zext nneg i32 %402 to i64
  %414 = getelementptr [2 x i8], ptr addrspace(1) %394, i64 %413
  %415 = zext nneg i32 %403 to i64
  %416 = getelementptr [2 x i8], ptr addrspace(1) %394, i64 %415
  %417 = zext nneg i32 %404 to i64
  %418 = getelementptr [2 x i8], ptr addrspace(1) %394, i64 %417
  %419 = zext nneg i32 %405 to i64
  %420 = getelementptr [2 x i8], ptr addrspace(1) %394, i64 %419
  %421 = zext nneg i32 %406 to i64
  %422 = getelementptr [2 x i8], ptr addrspace(1) %394, i64 %421
  %423 = getelementptr [2 x i8], ptr addrspace(1) %395, i64 %407
  %424 = getelementptr [2 x i8], ptr addrspace(1) %395, i64 %409
  %425 = getelementptr [2 x i8], ptr addrspace(1) %395, i64 %411
  %426 = getelementptr [2 x i8], ptr addrspace(1) %395, i64 %413
  %427 = getelementptr [2 x i8], ptr addrspace(1) %395, i64 %415
  %428 = getelementptr [2 x i8], ptr addrspace(1) %395, i64 %417
  %429 = getelementptr [2 x i8], ptr addrspace(1) %395, i64 %419
  %430 = getelementptr [2 x i8], ptr addrspace(1) %395, i64 %421
  %431 = fptrunc float %391 to half
  %432 = fptrunc float %390 to half
  %433 = fptrunc float %389 to half
  %434 = fptrunc float %388 to half
  %435 = fptrunc float %387 to half
  %436 = fptrunc float %386 to half
  %437 = fptrunc float %385 to half
  %438 = fptrunc float %384 to half
  %439 = fptrunc float %383 to half
  %440 = fptrunc float %382 to half
  %441 = fptrunc float %381 to half
  %442 = fptrunc float %380 to half
  %443 = fptrunc float %379 to half
  %444 = fptrunc float %378 to half
  %445 = fptrunc float %377 to half
  %446 = fptrunc float %376 to half
  %447 = insertelement <1 x half> poison, half %431, i64 0
  store <1 x half> %447, ptr addrspace(1) %408, align 2
  %448 = insertelement <1 x half> poison, half %432, i64 0
  store <1 x half> %448, ptr addrspace(1) %410, align 2
  %449 = insertelement <1 x half> poison, half %433, i64 0
  store <1 x half> %449, ptr addrspace(1) %412, align 2
  %450 = insertelement <1 x half> poison, half %434, i64 0
  store <1 x half> %450, ptr addrspace(1) %414, align 2
  %451 = insertelement <1 x half> poison, half %435, i64 0
  store <1 x half> %451, ptr addrspace(1) %416, align 2
  %452 = insertelement <1 x half> poison, half %436, i64 0
  store <1 x half> %452, ptr addrspace(1) %418, align 2
  %453 = insertelement <1 x half> poison, half %437, i64 0
  store <1 x half> %453, ptr addrspace(1) %420, align 2
  %454 = insertelement <1 x half> poison, half %438, i64 0
  store <1 x half> %454, ptr addrspace(1) %422, align 2
  %455 = insertelement <1 x half> poison, half %439, i64 0
  store <1 x half> %455, ptr addrspace(1) %423, align 2
  %456 = insertelement <1 x half> poison, half %440, i64 0
  store <1 x half> %456, ptr addrspace(1) %424, align 2
  %457 = insertelement <1 x half> poison, half %441, i64 0
  store <1 x half> %457, ptr addrspace(1) %425, align 2
  %458 = insertelement <1 x half> poison, half %442, i64 0
  store <1 x half> %458, ptr addrspace(1) %426, align 2
  %459 = insertelement <1 x half> poison, half %443, i64 0
  store <1 x half> %459, ptr addrspace(1) %427, align 2
  %460 = insertelement <1 x half> poison, half %444, i64 0
  store <1 x half> %460, ptr addrspace(1) %428, align 2
  %461 = insertelement <1 x half> poison, half %445, i64 0
  store <1 x half> %461, ptr addrspace(1) %429, align 2
  %462 = insertelement <1 x half> poison, half %446, i64 0
  store <1 x half> %462, ptr addrspace(1) %430, align 2
  ret void
}
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2
declare void @llvm.amdgcn.s.barrier() #3
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half>, <16 x half>, <8 x float>) #2
attributes #0 = { norecurse nounwind "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.peeled.count", i32 1}
