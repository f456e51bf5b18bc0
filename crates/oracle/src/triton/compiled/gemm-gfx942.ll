source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu9.42-amd-amdhsa"
@global_smem = external addrspace(3) global [0 x i8], align 16
define amdgpu_kernel void @gemm(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree writeonly captures(none) %2, i32 inreg %3, ptr addrspace(1) inreg nofree readnone captures(none) %4, ptr addrspace(1) inreg nofree readnone captures(none) %5) local_unnamed_addr #0 {
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %8 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %7)
  %9 = lshr i32 %8, 6
  %10 = and i32 %9, 1
  %11 = and i32 %7, 63
  %12 = shl nuw nsw i32 %10, 6
  %13 = or disjoint i32 %12, %11
  %14 = lshr i32 %13, 2
  %15 = mul i32 %14, %3
  %16 = sext i32 %15 to i64
  %17 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %16
  %18 = shl nuw nsw i32 %7, 3
  %19 = and i32 %18, 24
  %20 = icmp sgt i32 %3, 0
  br i1 %20, label %21, label %25
21:
  %22 = zext nneg i32 %19 to i64
  %23 = getelementptr [2 x i8], ptr addrspace(1) %17, i64 %22
  %24 = load <8 x half>, ptr addrspace(1) %23, align 16
  br label %25
25:
  %26 = phi <8 x half> [ %24, %21 ], [ zeroinitializer, %6 ]
  br i1 %20, label %27, label %34
27:
  %28 = shl nuw nsw i32 %14, 5
  %29 = zext nneg i32 %28 to i64
  %30 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %29
  %31 = zext nneg i32 %19 to i64
  %32 = getelementptr [2 x i8], ptr addrspace(1) %30, i64 %31
  %33 = load <8 x half>, ptr addrspace(1) %32, align 16
  br label %34
34:
  %35 = phi <8 x half> [ %33, %27 ], [ zeroinitializer, %25 ]
  %36 = shl nuw nsw i32 %13, 4
  %37 = and i32 %7, 56
  %38 = xor i32 %36, %37
  %39 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %38
  %40 = shufflevector <8 x half> %26, <8 x half> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x half> %40, ptr addrspace(3) %39, align 8
  %41 = xor i32 %38, 8
  %42 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %41
  %43 = shufflevector <8 x half> %26, <8 x half> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  store <4 x half> %43, ptr addrspace(3) %42, align 8
  %44 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %36
  store <8 x half> %35, ptr addrspace(3) %44, align 16
  %45 = add i32 %3, -32
  %46 = icmp sgt i32 %45, 0
  br i1 %46, label %.lr.ph, label %.._crit_edge_crit_edge
.._crit_edge_crit_edge:
  %.pre = and i32 %7, 31
  %.pre11 = and i32 %7, 32
  br label %._crit_edge
.lr.ph:
  %47 = zext nneg i32 %19 to i64
  %invariant.gep = getelementptr [2 x i8], ptr addrspace(1) %17, i64 %47
  %48 = and i32 %7, 31
  %49 = shl nuw nsw i32 %48, 6
  %50 = shl nuw nsw i32 %7, 2
  %51 = and i32 %50, 56
  %52 = and i32 %7, 32
  %53 = lshr exact i32 %52, 2
  %54 = xor i32 %51, %53
  %55 = or disjoint i32 %54, %49
  %56 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %55
  %57 = xor i32 %55, 16
  %58 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %57
  %59 = xor i32 %55, 32
  %60 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %59
  %61 = xor i32 %55, 48
  %62 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %61
  %invariant.gep7 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %47
  %63 = shl nuw nsw i32 %48, 1
  %64 = shl nuw nsw i32 %52, 3
  %gep.peel = getelementptr i8, ptr addrspace(1) %invariant.gep, i64 64
  %65 = load <8 x half>, ptr addrspace(1) %gep.peel, align 16
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %66 = load <4 x half>, ptr addrspace(3) %56, align 8
  %67 = load <4 x half>, ptr addrspace(3) %58, align 8
  %68 = load <4 x half>, ptr addrspace(3) %60, align 8
  %69 = load <4 x half>, ptr addrspace(3) %62, align 8
  %70 = shl nuw nsw i32 %14, 5
  %71 = zext nneg i32 %70 to i64
  %72 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep7, i64 %71
  %gep8.peel = getelementptr i8, ptr addrspace(1) %72, i64 2048
  %73 = load <8 x half>, ptr addrspace(1) %gep8.peel, align 16
  %74 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %64
  %75 = getelementptr inbounds nuw i8, ptr addrspace(3) %74, i32 %63
  %76 = load <1 x half>, ptr addrspace(3) %75, align 2
  %77 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 64
  %78 = load <1 x half>, ptr addrspace(3) %77, align 2
  %79 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 128
  %80 = load <1 x half>, ptr addrspace(3) %79, align 2
  %81 = shufflevector <1 x half> %80, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %82 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 192
  %83 = load <1 x half>, ptr addrspace(3) %82, align 2
  %84 = shufflevector <1 x half> %83, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %85 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 512
  %86 = load <1 x half>, ptr addrspace(3) %85, align 2
  %87 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 576
  %88 = load <1 x half>, ptr addrspace(3) %87, align 2
  %89 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 640
  %90 = load <1 x half>, ptr addrspace(3) %89, align 2
  %91 = shufflevector <1 x half> %90, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %92 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 704
  %93 = load <1 x half>, ptr addrspace(3) %92, align 2
  %94 = shufflevector <1 x half> %93, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %95 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 1024
  %96 = load <1 x half>, ptr addrspace(3) %95, align 2
  %97 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 1088
  %98 = load <1 x half>, ptr addrspace(3) %97, align 2
  %99 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 1152
  %100 = load <1 x half>, ptr addrspace(3) %99, align 2
  %101 = shufflevector <1 x half> %100, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %102 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 1216
  %103 = load <1 x half>, ptr addrspace(3) %102, align 2
  %104 = shufflevector <1 x half> %103, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %105 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 1536
  %106 = load <1 x half>, ptr addrspace(3) %105, align 2
  %107 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 1600
  %108 = load <1 x half>, ptr addrspace(3) %107, align 2
  %109 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 1664
  %110 = load <1 x half>, ptr addrspace(3) %109, align 2
  %111 = shufflevector <1 x half> %110, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %112 = getelementptr inbounds nuw i8, ptr addrspace(3) %75, i32 1728
  %113 = load <1 x half>, ptr addrspace(3) %112, align 2
  %114 = shufflevector <1 x half> %113, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %115 = shufflevector <1 x half> %76, <1 x half> %78, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %116 = shufflevector <4 x half> %115, <4 x half> %81, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %117 = shufflevector <4 x half> %116, <4 x half> %84, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %118 = shufflevector <1 x half> %86, <1 x half> %88, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %119 = shufflevector <4 x half> %118, <4 x half> %91, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %120 = shufflevector <4 x half> %119, <4 x half> %94, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %121 = shufflevector <1 x half> %96, <1 x half> %98, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %122 = shufflevector <4 x half> %121, <4 x half> %101, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %123 = shufflevector <4 x half> %122, <4 x half> %104, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %124 = shufflevector <1 x half> %106, <1 x half> %108, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %125 = shufflevector <4 x half> %124, <4 x half> %111, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %126 = shufflevector <4 x half> %125, <4 x half> %114, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %127 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %117, <4 x half> %66, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %128 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %120, <4 x half> %67, <16 x float> %127, i32 0, i32 0, i32 0)
  %129 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %123, <4 x half> %68, <16 x float> %128, i32 0, i32 0, i32 0)
  %130 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %126, <4 x half> %69, <16 x float> %129, i32 0, i32 0, i32 0)
  %131 = extractelement <16 x float> %130, i64 0
  %132 = extractelement <16 x float> %130, i64 1
  %133 = extractelement <16 x float> %130, i64 2
  %134 = extractelement <16 x float> %130, i64 3
  %135 = extractelement <16 x float> %130, i64 4
  %136 = extractelement <16 x float> %130, i64 5
  %137 = extractelement <16 x float> %130, i64 6
  %138 = extractelement <16 x float> %130, i64 7
  %139 = extractelement <16 x float> %130, i64 8
  %140 = extractelement <16 x float> %130, i64 9
  %141 = extractelement <16 x float> %130, i64 10
  %142 = extractelement <16 x float> %130, i64 11
  %143 = extractelement <16 x float> %130, i64 12
  %144 = extractelement <16 x float> %130, i64 13
  %145 = extractelement <16 x float> %130, i64 14
  %146 = extractelement <16 x float> %130, i64 15
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %147 = shufflevector <8 x half> %65, <8 x half> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x half> %147, ptr addrspace(3) %39, align 8
  %148 = shufflevector <8 x half> %65, <8 x half> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  store <4 x half> %148, ptr addrspace(3) %42, align 8
  store <8 x half> %73, ptr addrspace(3) %44, align 16
  %149 = icmp samesign ugt i32 %45, 32
  br i1 %149, label %.peel.next, label %._crit_edge
.peel.next:
  %150 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %64
  %151 = getelementptr inbounds nuw i8, ptr addrspace(3) %150, i32 %63
  %152 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 64
  %153 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 128
  %154 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 192
  %155 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 512
  %156 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 576
  %157 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 640
  %158 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 704
  %159 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 1024
  %160 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 1088
  %161 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 1152
  %162 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 1216
  %163 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 1536
  %164 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 1600
  %165 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 1664
  %166 = getelementptr inbounds nuw i8, ptr addrspace(3) %151, i32 1728
  br label %167
167:
  %168 = phi float [ %131, %.peel.next ], [ %252, %167 ]
  %169 = phi float [ %132, %.peel.next ], [ %253, %167 ]
  %170 = phi float [ %133, %.peel.next ], [ %254, %167 ]
  %171 = phi float [ %134, %.peel.next ], [ %255, %167 ]
  %172 = phi float [ %135, %.peel.next ], [ %256, %167 ]
  %173 = phi float [ %136, %.peel.next ], [ %257, %167 ]
  %174 = phi float [ %137, %.peel.next ], [ %258, %167 ]
  %175 = phi float [ %138, %.peel.next ], [ %259, %167 ]
  %176 = phi float [ %139, %.peel.next ], [ %260, %167 ]
  %177 = phi float [ %140, %.peel.next ], [ %261, %167 ]
  %178 = phi float [ %141, %.peel.next ], [ %262, %167 ]
  %179 = phi float [ %142, %.peel.next ], [ %263, %167 ]
  %180 = phi float [ %143, %.peel.next ], [ %264, %167 ]
  %181 = phi float [ %144, %.peel.next ], [ %265, %167 ]
  %182 = phi float [ %145, %.peel.next ], [ %266, %167 ]
  %183 = phi float [ %146, %.peel.next ], [ %267, %167 ]
  %184 = phi i32 [ 32, %.peel.next ], [ %185, %167 ]
  %185 = add i32 %184, 32
  %186 = sext i32 %185 to i64
  %gep = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep, i64 %186
  %187 = load <8 x half>, ptr addrspace(1) %gep, align 16
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %188 = load <4 x half>, ptr addrspace(3) %56, align 8
  %189 = load <4 x half>, ptr addrspace(3) %58, align 8
  %190 = load <4 x half>, ptr addrspace(3) %60, align 8
  %191 = load <4 x half>, ptr addrspace(3) %62, align 8
  %192 = or disjoint i32 %185, %14
  %193 = shl i32 %192, 5
  %194 = sext i32 %193 to i64
  %gep8 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep7, i64 %194
  %195 = load <8 x half>, ptr addrspace(1) %gep8, align 16
  %196 = load <1 x half>, ptr addrspace(3) %151, align 2
  %197 = load <1 x half>, ptr addrspace(3) %152, align 2
  %198 = load <1 x half>, ptr addrspace(3) %153, align 2
  %199 = shufflevector <1 x half> %198, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %200 = load <1 x half>, ptr addrspace(3) %154, align 2
  %201 = shufflevector <1 x half> %200, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %202 = load <1 x half>, ptr addrspace(3) %155, align 2
  %203 = load <1 x half>, ptr addrspace(3) %156, align 2
  %204 = load <1 x half>, ptr addrspace(3) %157, align 2
  %205 = shufflevector <1 x half> %204, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %206 = load <1 x half>, ptr addrspace(3) %158, align 2
  %207 = shufflevector <1 x half> %206, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %208 = load <1 x half>, ptr addrspace(3) %159, align 2
  %209 = load <1 x half>, ptr addrspace(3) %160, align 2
  %210 = load <1 x half>, ptr addrspace(3) %161, align 2
  %211 = shufflevector <1 x half> %210, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %212 = load <1 x half>, ptr addrspace(3) %162, align 2
  %213 = shufflevector <1 x half> %212, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %214 = load <1 x half>, ptr addrspace(3) %163, align 2
  %215 = load <1 x half>, ptr addrspace(3) %164, align 2
  %216 = load <1 x half>, ptr addrspace(3) %165, align 2
  %217 = shufflevector <1 x half> %216, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %218 = load <1 x half>, ptr addrspace(3) %166, align 2
  %219 = shufflevector <1 x half> %218, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %220 = shufflevector <1 x half> %196, <1 x half> %197, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %221 = shufflevector <4 x half> %220, <4 x half> %199, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %222 = shufflevector <4 x half> %221, <4 x half> %201, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %223 = shufflevector <1 x half> %202, <1 x half> %203, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %224 = shufflevector <4 x half> %223, <4 x half> %205, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %225 = shufflevector <4 x half> %224, <4 x half> %207, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %226 = shufflevector <1 x half> %208, <1 x half> %209, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %227 = shufflevector <4 x half> %226, <4 x half> %211, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %228 = shufflevector <4 x half> %227, <4 x half> %213, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %229 = shufflevector <1 x half> %214, <1 x half> %215, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %230 = shufflevector <4 x half> %229, <4 x half> %217, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %231 = shufflevector <4 x half> %230, <4 x half> %219, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %232 = insertelement <16 x float> <float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float undef, float undef, float undef, float undef, float undef, float undef>, float %168, i64 0
  %233 = insertelement <16 x float> %232, float %169, i64 1
  %234 = insertelement <16 x float> %233, float %170, i64 2
  %235 = insertelement <16 x float> %234, float %171, i64 3
  %236 = insertelement <16 x float> %235, float %172, i64 4
  %237 = insertelement <16 x float> %236, float %173, i64 5
  %238 = insertelement <16 x float> %237, float %174, i64 6
  %239 = insertelement <16 x float> %238, float %175, i64 7
  %240 = insertelement <16 x float> %239, float %176, i64 8
  %241 = insertelement <16 x float> %240, float %177, i64 9
  %242 = insertelement <16 x float> %241, float %178, i64 10
  %243 = insertelement <16 x float> %242, float %179, i64 11
  %244 = insertelement <16 x float> %243, float %180, i64 12
  %245 = insertelement <16 x float> %244, float %181, i64 13
  %246 = insertelement <16 x float> %245, float %182, i64 14
  %247 = insertelement <16 x float> %246, float %183, i64 15
  %248 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %222, <4 x half> %188, <16 x float> %247, i32 0, i32 0, i32 0)
  %249 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %225, <4 x half> %189, <16 x float> %248, i32 0, i32 0, i32 0)
  %250 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %228, <4 x half> %190, <16 x float> %249, i32 0, i32 0, i32 0)
  %251 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %231, <4 x half> %191, <16 x float> %250, i32 0, i32 0, i32 0)
  %252 = extractelement <16 x float> %251, i64 0
  %253 = extractelement <16 x float> %251, i64 1
  %254 = extractelement <16 x float> %251, i64 2
  %255 = extractelement <16 x float> %251, i64 3
  %256 = extractelement <16 x float> %251, i64 4
  %257 = extractelement <16 x float> %251, i64 5
  %258 = extractelement <16 x float> %251, i64 6
  %259 = extractelement <16 x float> %251, i64 7
  %260 = extractelement <16 x float> %251, i64 8
  %261 = extractelement <16 x float> %251, i64 9
  %262 = extractelement <16 x float> %251, i64 10
  %263 = extractelement <16 x float> %251, i64 11
  %264 = extractelement <16 x float> %251, i64 12
  %265 = extractelement <16 x float> %251, i64 13
  %266 = extractelement <16 x float> %251, i64 14
  %267 = extractelement <16 x float> %251, i64 15
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %268 = shufflevector <8 x half> %187, <8 x half> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x half> %268, ptr addrspace(3) %39, align 8
  %269 = shufflevector <8 x half> %187, <8 x half> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  store <4 x half> %269, ptr addrspace(3) %42, align 8
  store <8 x half> %195, ptr addrspace(3) %44, align 16
  %270 = icmp slt i32 %185, %45
  br i1 %270, label %167, label %._crit_edge, !llvm.loop !3
._crit_edge:
  %.pre-phi12 = phi i32 [ %.pre11, %.._crit_edge_crit_edge ], [ %52, %.lr.ph ], [ %52, %167 ]
  %.pre-phi = phi i32 [ %.pre, %.._crit_edge_crit_edge ], [ %48, %.lr.ph ], [ %48, %167 ]
  %271 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %131, %.lr.ph ], [ %252, %167 ]
  %272 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %132, %.lr.ph ], [ %253, %167 ]
  %273 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %133, %.lr.ph ], [ %254, %167 ]
  %274 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %134, %.lr.ph ], [ %255, %167 ]
  %275 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %135, %.lr.ph ], [ %256, %167 ]
  %276 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %136, %.lr.ph ], [ %257, %167 ]
  %277 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %137, %.lr.ph ], [ %258, %167 ]
  %278 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %138, %.lr.ph ], [ %259, %167 ]
  %279 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %139, %.lr.ph ], [ %260, %167 ]
  %280 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %140, %.lr.ph ], [ %261, %167 ]
  %281 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %141, %.lr.ph ], [ %262, %167 ]
  %282 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %142, %.lr.ph ], [ %263, %167 ]
  %283 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %143, %.lr.ph ], [ %264, %167 ]
  %284 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %144, %.lr.ph ], [ %265, %167 ]
  %285 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %145, %.lr.ph ], [ %266, %167 ]
  %286 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %146, %.lr.ph ], [ %267, %167 ]
  %287 = add i32 %3, 31
  %288 = icmp sgt i32 %287, 31
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  br i1 %288, label %289, label %398
289:
  %290 = shl nuw nsw i32 %.pre-phi12, 3
  %291 = shl nuw nsw i32 %.pre-phi, 1
  %292 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %290
  %293 = getelementptr inbounds nuw i8, ptr addrspace(3) %292, i32 %291
  %294 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 1728
  %295 = load <1 x half>, ptr addrspace(3) %294, align 2
  %296 = shufflevector <1 x half> %295, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %297 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 1664
  %298 = load <1 x half>, ptr addrspace(3) %297, align 2
  %299 = shufflevector <1 x half> %298, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %300 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 1600
  %301 = load <1 x half>, ptr addrspace(3) %300, align 2
  %302 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 1536
  %303 = load <1 x half>, ptr addrspace(3) %302, align 2
  %304 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 1216
  %305 = load <1 x half>, ptr addrspace(3) %304, align 2
  %306 = shufflevector <1 x half> %305, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %307 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 1152
  %308 = load <1 x half>, ptr addrspace(3) %307, align 2
  %309 = shufflevector <1 x half> %308, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %310 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 1088
  %311 = load <1 x half>, ptr addrspace(3) %310, align 2
  %312 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 1024
  %313 = load <1 x half>, ptr addrspace(3) %312, align 2
  %314 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 704
  %315 = load <1 x half>, ptr addrspace(3) %314, align 2
  %316 = shufflevector <1 x half> %315, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %317 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 640
  %318 = load <1 x half>, ptr addrspace(3) %317, align 2
  %319 = shufflevector <1 x half> %318, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %320 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 576
  %321 = load <1 x half>, ptr addrspace(3) %320, align 2
  %322 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 512
  %323 = load <1 x half>, ptr addrspace(3) %322, align 2
  %324 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 192
  %325 = load <1 x half>, ptr addrspace(3) %324, align 2
  %326 = shufflevector <1 x half> %325, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %327 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 128
  %328 = load <1 x half>, ptr addrspace(3) %327, align 2
  %329 = shufflevector <1 x half> %328, <1 x half> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %330 = getelementptr inbounds nuw i8, ptr addrspace(3) %293, i32 64
  %331 = load <1 x half>, ptr addrspace(3) %330, align 2
  %332 = load <1 x half>, ptr addrspace(3) %293, align 2
  %333 = shl nuw nsw i32 %.pre-phi, 6
  %334 = shl nuw nsw i32 %7, 2
  %335 = and i32 %334, 56
  %336 = lshr exact i32 %.pre-phi12, 2
  %337 = xor i32 %335, %336
  %338 = or disjoint i32 %337, %333
  %339 = xor i32 %338, 48
  %340 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %339
  %341 = load <4 x half>, ptr addrspace(3) %340, align 8
  %342 = xor i32 %338, 32
  %343 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %342
  %344 = load <4 x half>, ptr addrspace(3) %343, align 8
  %345 = xor i32 %338, 16
  %346 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %345
  %347 = load <4 x half>, ptr addrspace(3) %346, align 8
  %348 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %338
  %349 = load <4 x half>, ptr addrspace(3) %348, align 8
  %350 = shufflevector <1 x half> %332, <1 x half> %331, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %351 = shufflevector <4 x half> %350, <4 x half> %329, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %352 = shufflevector <4 x half> %351, <4 x half> %326, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %353 = shufflevector <1 x half> %323, <1 x half> %321, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %354 = shufflevector <4 x half> %353, <4 x half> %319, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %355 = shufflevector <4 x half> %354, <4 x half> %316, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %356 = shufflevector <1 x half> %313, <1 x half> %311, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %357 = shufflevector <4 x half> %356, <4 x half> %309, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %358 = shufflevector <4 x half> %357, <4 x half> %306, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %359 = shufflevector <1 x half> %303, <1 x half> %301, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %360 = shufflevector <4 x half> %359, <4 x half> %299, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %361 = shufflevector <4 x half> %360, <4 x half> %296, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %362 = insertelement <16 x float> <float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float undef, float undef, float undef, float undef, float undef, float undef>, float %271, i64 0
  %363 = insertelement <16 x float> %362, float %272, i64 1
  %364 = insertelement <16 x float> %363, float %273, i64 2
  %365 = insertelement <16 x float> %364, float %274, i64 3
  %366 = insertelement <16 x float> %365, float %275, i64 4
  %367 = insertelement <16 x float> %366, float %276, i64 5
  %368 = insertelement <16 x float> %367, float %277, i64 6
  %369 = insertelement <16 x float> %368, float %278, i64 7
  %370 = insertelement <16 x float> %369, float %279, i64 8
  %371 = insertelement <16 x float> %370, float %280, i64 9
  %372 = insertelement <16 x float> %371, float %281, i64 10
  %373 = insertelement <16 x float> %372, float %282, i64 11
  %374 = insertelement <16 x float> %373, float %283, i64 12
  %375 = insertelement <16 x float> %374, float %284, i64 13
  %376 = insertelement <16 x float> %375, float %285, i64 14
  %377 = insertelement <16 x float> %376, float %286, i64 15
  %378 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %352, <4 x half> %349, <16 x float> %377, i32 0, i32 0, i32 0)
  %379 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %355, <4 x half> %347, <16 x float> %378, i32 0, i32 0, i32 0)
  %380 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %358, <4 x half> %344, <16 x float> %379, i32 0, i32 0, i32 0)
  %381 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %361, <4 x half> %341, <16 x float> %380, i32 0, i32 0, i32 0)
  %382 = extractelement <16 x float> %381, i64 0
  %383 = extractelement <16 x float> %381, i64 1
  %384 = extractelement <16 x float> %381, i64 2
  %385 = extractelement <16 x float> %381, i64 3
  %386 = extractelement <16 x float> %381, i64 4
  %387 = extractelement <16 x float> %381, i64 5
  %388 = extractelement <16 x float> %381, i64 6
  %389 = extractelement <16 x float> %381, i64 7
  %390 = extractelement <16 x float> %381, i64 8
  %391 = extractelement <16 x float> %381, i64 9
  %392 = extractelement <16 x float> %381, i64 10
  %393 = extractelement <16 x float> %381, i64 11
  %394 = extractelement <16 x float> %381, i64 12
  %395 = extractelement <16 x float> %381, i64 13
  %396 = extractelement <16 x float> %381, i64 14
  %397 = extractelement <16 x float> %381, i64 15
  br label %398
398:
  %399 = phi float [ %386, %289 ], [ %275, %._crit_edge ]
  %400 = phi float [ %382, %289 ], [ %271, %._crit_edge ]
  %401 = phi float [ %383, %289 ], [ %272, %._crit_edge ]
  %402 = phi float [ %384, %289 ], [ %273, %._crit_edge ]
  %403 = phi float [ %385, %289 ], [ %274, %._crit_edge ]
  %404 = phi float [ %387, %289 ], [ %276, %._crit_edge ]
  %405 = phi float [ %388, %289 ], [ %277, %._crit_edge ]
  %406 = phi float [ %389, %289 ], [ %278, %._crit_edge ]
  %407 = phi float [ %390, %289 ], [ %279, %._crit_edge ]
  %408 = phi float [ %391, %289 ], [ %280, %._crit_edge ]
  %409 = phi float [ %392, %289 ], [ %281, %._crit_edge ]
  %410 = phi float [ %393, %289 ], [ %282, %._crit_edge ]
  %411 = phi float [ %394, %289 ], [ %283, %._crit_edge ]
  %412 = phi float [ %395, %289 ], [ %284, %._crit_edge ]
  %413 = phi float [ %396, %289 ], [ %285, %._crit_edge ]
  %414 = phi float [ %397, %289 ], [ %286, %._crit_edge ]
  %415 = icmp eq i32 %10, 0
  br i1 %415, label %.critedge, label %.critedge4
.critedge:
  %416 = fptrunc float %414 to half
  %417 = fptrunc float %413 to half
  %418 = fptrunc float %412 to half
  %419 = fptrunc float %411 to half
  %420 = fptrunc float %410 to half
  %421 = fptrunc float %409 to half
  %422 = fptrunc float %408 to half
  %423 = fptrunc float %407 to half
  %424 = shl nuw nsw i32 %.pre-phi, 5
  %425 = zext nneg i32 %424 to i64
  %426 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %425
  %427 = lshr exact i32 %.pre-phi12, 3
  %428 = zext nneg i32 %427 to i64
  %429 = getelementptr [2 x i8], ptr addrspace(1) %426, i64 %428
  %430 = getelementptr i8, ptr addrspace(1) %429, i64 48
  %431 = getelementptr i8, ptr addrspace(1) %429, i64 32
  %432 = fptrunc float %400 to half
  %433 = insertelement <4 x half> poison, half %432, i64 0
  %434 = fptrunc float %401 to half
  %435 = insertelement <4 x half> %433, half %434, i64 1
  %436 = fptrunc float %402 to half
  %437 = insertelement <4 x half> %435, half %436, i64 2
  %438 = fptrunc float %403 to half
  %439 = insertelement <4 x half> %437, half %438, i64 3
  %440 = fptrunc float %406 to half
  %441 = fptrunc float %405 to half
  %442 = fptrunc float %404 to half
  %443 = fptrunc float %399 to half
  %444 = getelementptr i8, ptr addrspace(1) %429, i64 16
  store <4 x half> %439, ptr addrspace(1) %429, align 8
  %445 = insertelement <4 x half> poison, half %443, i64 0
  %446 = insertelement <4 x half> %445, half %442, i64 1
  %447 = insertelement <4 x half> %446, half %441, i64 2
  %448 = insertelement <4 x half> %447, half %440, i64 3
  store <4 x half> %448, ptr addrspace(1) %444, align 8
  %449 = insertelement <4 x half> poison, half %423, i64 0
  %450 = insertelement <4 x half> %449, half %422, i64 1
  %451 = insertelement <4 x half> %450, half %421, i64 2
  %452 = insertelement <4 x half> %451, half %420, i64 3
  store <4 x half> %452, ptr addrspace(1) %431, align 8
  %453 = insertelement <4 x half> poison, half %419, i64 0
  %454 = insertelement <4 x half> %453, half %418, i64 1
  %455 = insertelement <4 x half> %454, half %417, i64 2
  %456 = insertelement <4 x half> %455, half %416, i64 3
  store <4 x half> %456, ptr addrspace(1) %430, align 8
  br label %.critedge4
.critedge4:
  ret void
}
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2
declare void @llvm.amdgcn.s.barrier() #3
declare <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half>, <4 x half>, <16 x float>, i32 immarg, i32 immarg, i32 immarg) #4
attributes #0 = { norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #4 = { convergent mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = !{!"amdgpu-synchronize-as", !"local"}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.peeled.count", i32 1}
