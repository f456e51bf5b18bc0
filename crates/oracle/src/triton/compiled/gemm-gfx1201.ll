source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu12.01-amd-amdhsa"
@global_smem = external addrspace(3) global [0 x i8], align 16
define amdgpu_kernel void @gemm(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree writeonly captures(none) %2, i32 inreg %3, ptr addrspace(1) inreg nofree readnone captures(none) %4, ptr addrspace(1) inreg nofree readnone captures(none) %5) local_unnamed_addr #0 {
  %7 = tail call i32 @llvm.amdgcn.wave.id()
  %8 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %9 = and i32 %8, 31
  %10 = shl i32 %7, 5
  %11 = or disjoint i32 %9, %10
  %12 = and i32 %11, 60
  %13 = lshr exact i32 %12, 1
  %14 = or disjoint i32 %13, 1
  %15 = lshr exact i32 %12, 2
  %16 = or disjoint i32 %15, 16
  %17 = mul i32 %3, %15
  %18 = mul i32 %16, %3
  %19 = sext i32 %17 to i64
  %20 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %19
  %21 = sext i32 %18 to i64
  %22 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %21
  %23 = and i32 %8, 3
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
  %53 = shl i32 %11, 4
  %54 = and i32 %53, 1008
  %55 = shl nuw nsw i32 %8, 1
  %56 = and i32 %55, 48
  %57 = xor i32 %54, %56
  %58 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %57
  store <8 x half> %32, ptr addrspace(3) %58, align 16
  %59 = getelementptr inbounds nuw i8, ptr addrspace(3) %58, i32 1024
  store <8 x half> %36, ptr addrspace(3) %59, align 16
  %60 = shl nuw nsw i32 %23, 9
  %61 = shl nuw nsw i32 %23, 4
  %62 = xor i32 %12, %61
  %63 = or disjoint i32 %62, %60
  %64 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %63
  %65 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 0, i32 8>
  store <2 x half> %65, ptr addrspace(3) %64, align 4
  %66 = getelementptr inbounds nuw i8, ptr addrspace(3) %64, i32 64
  %67 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 1, i32 9>
  store <2 x half> %67, ptr addrspace(3) %66, align 4
  %68 = xor i32 %63, 144
  %69 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %68
  %70 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 2, i32 10>
  store <2 x half> %70, ptr addrspace(3) %69, align 4
  %71 = getelementptr inbounds nuw i8, ptr addrspace(3) %69, i32 64
  %72 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 3, i32 11>
  store <2 x half> %72, ptr addrspace(3) %71, align 4
  %73 = xor i32 %63, 288
  %74 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %73
  %75 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 4, i32 12>
  store <2 x half> %75, ptr addrspace(3) %74, align 4
  %76 = getelementptr inbounds nuw i8, ptr addrspace(3) %74, i32 64
  %77 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 5, i32 13>
  store <2 x half> %77, ptr addrspace(3) %76, align 4
  %78 = xor i32 %63, 432
  %79 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %78
  %80 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 6, i32 14>
  store <2 x half> %80, ptr addrspace(3) %79, align 4
  %81 = getelementptr inbounds nuw i8, ptr addrspace(3) %79, i32 64
  %82 = shufflevector <8 x half> %48, <8 x half> %52, <2 x i32> <i32 7, i32 15>
  store <2 x half> %82, ptr addrspace(3) %81, align 4
  %83 = add i32 %3, -32
  %invariant.gep = getelementptr [2 x i8], ptr addrspace(1) %20, i64 %26
  %invariant.gep4 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %26
  %84 = icmp sgt i32 %83, 0
  br i1 %84, label %.lr.ph, label %._crit_edge
.lr.ph:
  %85 = shl nuw nsw i32 %8, 6
  %86 = and i32 %85, 960
  %87 = shl nuw nsw i32 %8, 3
  %88 = and i32 %87, 48
  %89 = and i32 %8, 16
  %90 = or disjoint i32 %86, %88
  %91 = xor i32 %90, %89
  %92 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %91
  %93 = getelementptr inbounds nuw i8, ptr addrspace(3) %92, i32 1024
  %94 = xor i32 %91, 32
  %95 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %94
  %96 = getelementptr inbounds nuw i8, ptr addrspace(3) %95, i32 1024
  %97 = and i32 %85, 448
  %98 = and i32 %8, 8
  %99 = icmp eq i32 %98, 0
  %100 = select i1 %99, i32 0, i32 528
  %101 = and i32 %7, 1
  %102 = icmp eq i32 %101, 0
  %103 = select i1 %102, i32 0, i32 1056
  %104 = or disjoint i32 %103, %89
  %105 = xor i32 %100, %104
  %106 = xor i32 %105, %88
  %107 = or disjoint i32 %106, %97
  %108 = xor i32 %107, 32
  %gep.peel = getelementptr i8, ptr addrspace(1) %invariant.gep, i64 64
  %gep3.peel = getelementptr i8, ptr addrspace(1) %27, i64 64
  %109 = load <8 x half>, ptr addrspace(1) %gep.peel, align 16
  %110 = load <8 x half>, ptr addrspace(1) %gep3.peel, align 16
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %111 = load <8 x half>, ptr addrspace(3) %92, align 16
  %112 = load <8 x half>, ptr addrspace(3) %93, align 16
  %113 = load <8 x half>, ptr addrspace(3) %95, align 16
  %114 = load <8 x half>, ptr addrspace(3) %96, align 16
  %115 = shl nuw nsw i32 %12, 4
  %116 = shl nuw nsw i32 %12, 4
  %117 = zext nneg i32 %115 to i64
  %118 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep4, i64 %117
  %gep5.peel = getelementptr i8, ptr addrspace(1) %118, i64 2048
  %119 = zext nneg i32 %116 to i64
  %120 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep4, i64 %119
  %gep7.peel = getelementptr i8, ptr addrspace(1) %120, i64 2112
  %121 = load <8 x half>, ptr addrspace(1) %gep5.peel, align 16
  %122 = load <8 x half>, ptr addrspace(1) %gep7.peel, align 16
  %123 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %107
  %124 = load <8 x half>, ptr addrspace(3) %123, align 16
  %125 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %108
  %126 = load <8 x half>, ptr addrspace(3) %125, align 16
  %127 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %124, <8 x half> %111, <8 x float> zeroinitializer)
  %128 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %126, <8 x half> %113, <8 x float> %127)
  %129 = extractelement <8 x float> %128, i64 0
  %130 = extractelement <8 x float> %128, i64 1
  %131 = extractelement <8 x float> %128, i64 2
  %132 = extractelement <8 x float> %128, i64 3
  %133 = extractelement <8 x float> %128, i64 4
  %134 = extractelement <8 x float> %128, i64 5
  %135 = extractelement <8 x float> %128, i64 6
  %136 = extractelement <8 x float> %128, i64 7
  %137 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %124, <8 x half> %112, <8 x float> zeroinitializer)
  %138 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %126, <8 x half> %114, <8 x float> %137)
  %139 = extractelement <8 x float> %138, i64 0
  %140 = extractelement <8 x float> %138, i64 1
  %141 = extractelement <8 x float> %138, i64 2
  %142 = extractelement <8 x float> %138, i64 3
  %143 = extractelement <8 x float> %138, i64 4
  %144 = extractelement <8 x float> %138, i64 5
  %145 = extractelement <8 x float> %138, i64 6
  %146 = extractelement <8 x float> %138, i64 7
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  store <8 x half> %109, ptr addrspace(3) %58, align 16
  store <8 x half> %110, ptr addrspace(3) %59, align 16
  %147 = shufflevector <8 x half> %121, <8 x half> %122, <2 x i32> <i32 0, i32 8>
  store <2 x half> %147, ptr addrspace(3) %64, align 4
  %148 = shufflevector <8 x half> %121, <8 x half> %122, <2 x i32> <i32 1, i32 9>
  store <2 x half> %148, ptr addrspace(3) %66, align 4
  %149 = shufflevector <8 x half> %121, <8 x half> %122, <2 x i32> <i32 2, i32 10>
  store <2 x half> %149, ptr addrspace(3) %69, align 4
  %150 = shufflevector <8 x half> %121, <8 x half> %122, <2 x i32> <i32 3, i32 11>
  store <2 x half> %150, ptr addrspace(3) %71, align 4
  %151 = shufflevector <8 x half> %121, <8 x half> %122, <2 x i32> <i32 4, i32 12>
  store <2 x half> %151, ptr addrspace(3) %74, align 4
  %152 = shufflevector <8 x half> %121, <8 x half> %122, <2 x i32> <i32 5, i32 13>
  store <2 x half> %152, ptr addrspace(3) %76, align 4
  %153 = shufflevector <8 x half> %121, <8 x half> %122, <2 x i32> <i32 6, i32 14>
  store <2 x half> %153, ptr addrspace(3) %79, align 4
  %154 = shufflevector <8 x half> %121, <8 x half> %122, <2 x i32> <i32 7, i32 15>
  store <2 x half> %154, ptr addrspace(3) %81, align 4
  %155 = icmp samesign ugt i32 %83, 32
  br i1 %155, label %.peel.next, label %._crit_edge
.peel.next:
  %156 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %107
  %157 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %108
  br label %158
158:
  %159 = phi float [ %129, %.peel.next ], [ %204, %158 ]
  %160 = phi float [ %130, %.peel.next ], [ %205, %158 ]
  %161 = phi float [ %131, %.peel.next ], [ %206, %158 ]
  %162 = phi float [ %132, %.peel.next ], [ %207, %158 ]
  %163 = phi float [ %133, %.peel.next ], [ %208, %158 ]
  %164 = phi float [ %134, %.peel.next ], [ %209, %158 ]
  %165 = phi float [ %135, %.peel.next ], [ %210, %158 ]
  %166 = phi float [ %136, %.peel.next ], [ %211, %158 ]
  %167 = phi float [ %139, %.peel.next ], [ %222, %158 ]
  %168 = phi float [ %140, %.peel.next ], [ %223, %158 ]
  %169 = phi float [ %141, %.peel.next ], [ %224, %158 ]
  %170 = phi float [ %142, %.peel.next ], [ %225, %158 ]
  %171 = phi float [ %143, %.peel.next ], [ %226, %158 ]
  %172 = phi float [ %144, %.peel.next ], [ %227, %158 ]
  %173 = phi float [ %145, %.peel.next ], [ %228, %158 ]
  %174 = phi float [ %146, %.peel.next ], [ %229, %158 ]
  %175 = phi i32 [ 32, %.peel.next ], [ %176, %158 ]
  %176 = add i32 %175, 32
  %177 = sext i32 %176 to i64
  %gep = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep, i64 %177
  %gep3 = getelementptr [2 x i8], ptr addrspace(1) %27, i64 %177
  %178 = load <8 x half>, ptr addrspace(1) %gep, align 16
  %179 = load <8 x half>, ptr addrspace(1) %gep3, align 16
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %180 = load <8 x half>, ptr addrspace(3) %92, align 16
  %181 = load <8 x half>, ptr addrspace(3) %93, align 16
  %182 = load <8 x half>, ptr addrspace(3) %95, align 16
  %183 = load <8 x half>, ptr addrspace(3) %96, align 16
  %184 = or disjoint i32 %176, %13
  %185 = or disjoint i32 %176, %14
  %186 = shl i32 %184, 5
  %187 = shl i32 %185, 5
  %188 = sext i32 %186 to i64
  %189 = sext i32 %187 to i64
  %gep5 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep4, i64 %188
  %gep7 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep4, i64 %189
  %190 = load <8 x half>, ptr addrspace(1) %gep5, align 16
  %191 = load <8 x half>, ptr addrspace(1) %gep7, align 16
  %192 = load <8 x half>, ptr addrspace(3) %156, align 16
  %193 = load <8 x half>, ptr addrspace(3) %157, align 16
  %194 = insertelement <8 x float> poison, float %159, i64 0
  %195 = insertelement <8 x float> %194, float %160, i64 1
  %196 = insertelement <8 x float> %195, float %161, i64 2
  %197 = insertelement <8 x float> %196, float %162, i64 3
  %198 = insertelement <8 x float> %197, float %163, i64 4
  %199 = insertelement <8 x float> %198, float %164, i64 5
  %200 = insertelement <8 x float> %199, float %165, i64 6
  %201 = insertelement <8 x float> %200, float %166, i64 7
  %202 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %192, <8 x half> %180, <8 x float> %201)
  %203 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %193, <8 x half> %182, <8 x float> %202)
  %204 = extractelement <8 x float> %203, i64 0
  %205 = extractelement <8 x float> %203, i64 1
  %206 = extractelement <8 x float> %203, i64 2
  %207 = extractelement <8 x float> %203, i64 3
  %208 = extractelement <8 x float> %203, i64 4
  %209 = extractelement <8 x float> %203, i64 5
  %210 = extractelement <8 x float> %203, i64 6
  %211 = extractelement <8 x float> %203, i64 7
  %212 = insertelement <8 x float> poison, float %167, i64 0
  %213 = insertelement <8 x float> %212, float %168, i64 1
  %214 = insertelement <8 x float> %213, float %169, i64 2
  %215 = insertelement <8 x float> %214, float %170, i64 3
  %216 = insertelement <8 x float> %215, float %171, i64 4
  %217 = insertelement <8 x float> %216, float %172, i64 5
  %218 = insertelement <8 x float> %217, float %173, i64 6
  %219 = insertelement <8 x float> %218, float %174, i64 7
  %220 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %192, <8 x half> %181, <8 x float> %219)
  %221 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %193, <8 x half> %183, <8 x float> %220)
  %222 = extractelement <8 x float> %221, i64 0
  %223 = extractelement <8 x float> %221, i64 1
  %224 = extractelement <8 x float> %221, i64 2
  %225 = extractelement <8 x float> %221, i64 3
  %226 = extractelement <8 x float> %221, i64 4
  %227 = extractelement <8 x float> %221, i64 5
  %228 = extractelement <8 x float> %221, i64 6
  %229 = extractelement <8 x float> %221, i64 7
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  store <8 x half> %178, ptr addrspace(3) %58, align 16
  store <8 x half> %179, ptr addrspace(3) %59, align 16
  %230 = shufflevector <8 x half> %190, <8 x half> %191, <2 x i32> <i32 0, i32 8>
  store <2 x half> %230, ptr addrspace(3) %64, align 4
  %231 = shufflevector <8 x half> %190, <8 x half> %191, <2 x i32> <i32 1, i32 9>
  store <2 x half> %231, ptr addrspace(3) %66, align 4
  %232 = shufflevector <8 x half> %190, <8 x half> %191, <2 x i32> <i32 2, i32 10>
  store <2 x half> %232, ptr addrspace(3) %69, align 4
  %233 = shufflevector <8 x half> %190, <8 x half> %191, <2 x i32> <i32 3, i32 11>
  store <2 x half> %233, ptr addrspace(3) %71, align 4
  %234 = shufflevector <8 x half> %190, <8 x half> %191, <2 x i32> <i32 4, i32 12>
  store <2 x half> %234, ptr addrspace(3) %74, align 4
  %235 = shufflevector <8 x half> %190, <8 x half> %191, <2 x i32> <i32 5, i32 13>
  store <2 x half> %235, ptr addrspace(3) %76, align 4
  %236 = shufflevector <8 x half> %190, <8 x half> %191, <2 x i32> <i32 6, i32 14>
  store <2 x half> %236, ptr addrspace(3) %79, align 4
  %237 = shufflevector <8 x half> %190, <8 x half> %191, <2 x i32> <i32 7, i32 15>
  store <2 x half> %237, ptr addrspace(3) %81, align 4
  %238 = icmp slt i32 %176, %83
  br i1 %238, label %158, label %._crit_edge, !llvm.loop !2
._crit_edge:
  %239 = phi float [ 0.000000e+00, %51 ], [ %129, %.lr.ph ], [ %204, %158 ]
  %240 = phi float [ 0.000000e+00, %51 ], [ %130, %.lr.ph ], [ %205, %158 ]
  %241 = phi float [ 0.000000e+00, %51 ], [ %131, %.lr.ph ], [ %206, %158 ]
  %242 = phi float [ 0.000000e+00, %51 ], [ %132, %.lr.ph ], [ %207, %158 ]
  %243 = phi float [ 0.000000e+00, %51 ], [ %133, %.lr.ph ], [ %208, %158 ]
  %244 = phi float [ 0.000000e+00, %51 ], [ %134, %.lr.ph ], [ %209, %158 ]
  %245 = phi float [ 0.000000e+00, %51 ], [ %135, %.lr.ph ], [ %210, %158 ]
  %246 = phi float [ 0.000000e+00, %51 ], [ %136, %.lr.ph ], [ %211, %158 ]
  %247 = phi float [ 0.000000e+00, %51 ], [ %139, %.lr.ph ], [ %222, %158 ]
  %248 = phi float [ 0.000000e+00, %51 ], [ %140, %.lr.ph ], [ %223, %158 ]
  %249 = phi float [ 0.000000e+00, %51 ], [ %141, %.lr.ph ], [ %224, %158 ]
  %250 = phi float [ 0.000000e+00, %51 ], [ %142, %.lr.ph ], [ %225, %158 ]
  %251 = phi float [ 0.000000e+00, %51 ], [ %143, %.lr.ph ], [ %226, %158 ]
  %252 = phi float [ 0.000000e+00, %51 ], [ %144, %.lr.ph ], [ %227, %158 ]
  %253 = phi float [ 0.000000e+00, %51 ], [ %145, %.lr.ph ], [ %228, %158 ]
  %254 = phi float [ 0.000000e+00, %51 ], [ %146, %.lr.ph ], [ %229, %158 ]
  %255 = add i32 %3, 31
  %256 = icmp sgt i32 %255, 31
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %257 = and i32 %8, 15
  br i1 %256, label %258, label %._crit_edge._crit_edge
258:
  %259 = shl nuw nsw i32 %8, 6
  %260 = and i32 %259, 448
  %261 = and i32 %8, 8
  %262 = icmp eq i32 %261, 0
  %263 = select i1 %262, i32 0, i32 528
  %264 = and i32 %8, 16
  %265 = and i32 %7, 1
  %266 = icmp eq i32 %265, 0
  %267 = select i1 %266, i32 0, i32 1056
  %268 = or disjoint i32 %267, %264
  %269 = shl nuw nsw i32 %8, 3
  %270 = and i32 %269, 48
  %271 = xor i32 %263, %268
  %272 = xor i32 %271, %270
  %273 = or disjoint i32 %272, %260
  %274 = xor i32 %273, 32
  %275 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %274
  %276 = load <8 x half>, ptr addrspace(3) %275, align 16
  %277 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %273
  %278 = load <8 x half>, ptr addrspace(3) %277, align 16
  %279 = shl nuw nsw i32 %257, 6
  %280 = or disjoint i32 %279, %270
  %281 = xor i32 %280, %264
  %282 = xor i32 %281, 32
  %283 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %282
  %284 = getelementptr inbounds nuw i8, ptr addrspace(3) %283, i32 1024
  %285 = load <8 x half>, ptr addrspace(3) %284, align 16
  %286 = load <8 x half>, ptr addrspace(3) %283, align 16
  %287 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %281
  %288 = getelementptr inbounds nuw i8, ptr addrspace(3) %287, i32 1024
  %289 = load <8 x half>, ptr addrspace(3) %288, align 16
  %290 = load <8 x half>, ptr addrspace(3) %287, align 16
  %291 = insertelement <8 x float> poison, float %239, i64 0
  %292 = insertelement <8 x float> %291, float %240, i64 1
  %293 = insertelement <8 x float> %292, float %241, i64 2
  %294 = insertelement <8 x float> %293, float %242, i64 3
  %295 = insertelement <8 x float> %294, float %243, i64 4
  %296 = insertelement <8 x float> %295, float %244, i64 5
  %297 = insertelement <8 x float> %296, float %245, i64 6
  %298 = insertelement <8 x float> %297, float %246, i64 7
  %299 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %278, <8 x half> %290, <8 x float> %298)
  %300 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %276, <8 x half> %286, <8 x float> %299)
  %301 = extractelement <8 x float> %300, i64 0
  %302 = extractelement <8 x float> %300, i64 1
  %303 = extractelement <8 x float> %300, i64 2
  %304 = extractelement <8 x float> %300, i64 3
  %305 = extractelement <8 x float> %300, i64 4
  %306 = extractelement <8 x float> %300, i64 5
  %307 = extractelement <8 x float> %300, i64 6
  %308 = extractelement <8 x float> %300, i64 7
  %309 = insertelement <8 x float> poison, float %247, i64 0
  %310 = insertelement <8 x float> %309, float %248, i64 1
  %311 = insertelement <8 x float> %310, float %249, i64 2
  %312 = insertelement <8 x float> %311, float %250, i64 3
  %313 = insertelement <8 x float> %312, float %251, i64 4
  %314 = insertelement <8 x float> %313, float %252, i64 5
  %315 = insertelement <8 x float> %314, float %253, i64 6
  %316 = insertelement <8 x float> %315, float %254, i64 7
  %317 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %278, <8 x half> %289, <8 x float> %316)
  %318 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %276, <8 x half> %285, <8 x float> %317)
  %319 = extractelement <8 x float> %318, i64 0
  %320 = extractelement <8 x float> %318, i64 1
  %321 = extractelement <8 x float> %318, i64 2
  %322 = extractelement <8 x float> %318, i64 3
  %323 = extractelement <8 x float> %318, i64 4
  %324 = extractelement <8 x float> %318, i64 5
  %325 = extractelement <8 x float> %318, i64 6
  %326 = extractelement <8 x float> %318, i64 7
  br label %._crit_edge._crit_edge
._crit_edge._crit_edge:
  %327 = phi float [ %326, %258 ], [ %254, %._crit_edge ]
  %328 = phi float [ %325, %258 ], [ %253, %._crit_edge ]
  %329 = phi float [ %324, %258 ], [ %252, %._crit_edge ]
  %330 = phi float [ %323, %258 ], [ %251, %._crit_edge ]
  %331 = phi float [ %322, %258 ], [ %250, %._crit_edge ]
  %332 = phi float [ %321, %258 ], [ %249, %._crit_edge ]
  %333 = phi float [ %320, %258 ], [ %248, %._crit_edge ]
  %334 = phi float [ %319, %258 ], [ %247, %._crit_edge ]
  %335 = phi float [ %308, %258 ], [ %246, %._crit_edge ]
  %336 = phi float [ %307, %258 ], [ %245, %._crit_edge ]
  %337 = phi float [ %306, %258 ], [ %244, %._crit_edge ]
  %338 = phi float [ %305, %258 ], [ %243, %._crit_edge ]
  %339 = phi float [ %304, %258 ], [ %242, %._crit_edge ]
  %340 = phi float [ %303, %258 ], [ %241, %._crit_edge ]
  %341 = phi float [ %302, %258 ], [ %240, %._crit_edge ]
  %342 = phi float [ %301, %258 ], [ %239, %._crit_edge ]
  %343 = shl nuw nsw i32 %257, 5
  %344 = zext nneg i32 %343 to i64
  %345 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %344
  %346 = getelementptr i8, ptr addrspace(1) %345, i64 1024
  %347 = lshr i32 %11, 1
  %348 = and i32 %347, 24
  %349 = zext nneg i32 %348 to i64
  %350 = getelementptr [2 x i8], ptr addrspace(1) %345, i64 %349
  %351 = getelementptr [2 x i8], ptr addrspace(1) %346, i64 %349
  %352 = fptrunc float %342 to half
  %353 = fptrunc float %341 to half
  %354 = fptrunc float %340 to half
  %355 = fptrunc float %339 to half
  %356 = fptrunc float %338 to half
  %357 = fptrunc float %337 to half
  %358 = fptrunc float %336 to half
  %359 = fptrunc float %335 to half
  %360 = fptrunc float %334 to half
  %361 = fptrunc float %333 to half
  %362 = fptrunc float %332 to half
  %363 = fptrunc float %331 to half
  %364 = fptrunc float %330 to half
  %365 = fptrunc float %329 to half
  %366 = fptrunc float %328 to half
  %367 = fptrunc float %327 to half
  %368 = insertelement <8 x half> poison, half %352, i64 0
  %369 = insertelement <8 x half> %368, half %353, i64 1
  %370 = insertelement <8 x half> %369, half %354, i64 2
  %371 = insertelement <8 x half> %370, half %355, i64 3
  %372 = insertelement <8 x half> %371, half %356, i64 4
  %373 = insertelement <8 x half> %372, half %357, i64 5
  %374 = insertelement <8 x half> %373, half %358, i64 6
  %375 = insertelement <8 x half> %374, half %359, i64 7
  store <8 x half> %375, ptr addrspace(1) %350, align 16
  %376 = insertelement <8 x half> poison, half %360, i64 0
  %377 = insertelement <8 x half> %376, half %361, i64 1
  %378 = insertelement <8 x half> %377, half %362, i64 2
  %379 = insertelement <8 x half> %378, half %363, i64 3
  %380 = insertelement <8 x half> %379, half %364, i64 4
  %381 = insertelement <8 x half> %380, half %365, i64 5
  %382 = insertelement <8 x half> %381, half %366, i64 6
  %383 = insertelement <8 x half> %382, half %367, i64 7
  store <8 x half> %383, ptr addrspace(1) %351, align 16
  ret void
}
declare noundef i32 @llvm.amdgcn.wave.id() #1
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1
declare void @llvm.amdgcn.s.barrier.signal(i32 immarg) #2
declare void @llvm.amdgcn.s.barrier.wait(i16 immarg) #2
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half>, <8 x half>, <8 x float>) #3
attributes #0 = { norecurse nounwind "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #3 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.peeled.count", i32 1}
