; Written by `cargo xtask oracle lli --record`.
; target: amdgcn
define i64 @f0(i33 %a0, <4 x i64> %a1) {
entry:
  %v1 = call i33 @llvm.umin.i33(i33 %a0, i33 %a0)
  %v2 = shufflevector <4 x i64> %a1, <4 x i64> <i64 3319834169, i64 -9223372036854775808, i64 5297138854742869265, i64 -8270395468247829495>, <8 x i32> <i32 7, i32 1, i32 6, i32 7, i32 1, i32 7, i32 5, i32 6>
  br label %loop3
loop3:
  %v8 = phi i32 [ 7, %entry ], [ %left6, %latch4 ]
  %v9 = phi <8 x i64> [ %v2, %entry ], [ %carried7, %latch4 ]
  %v10 = icmp ule i32 0, -262424504
  %v11 = select i1 %v10, i33 %v1, i33 2
  %v12 = call i33 @llvm.ctpop.i33(i33 %a0)
  %v13 = insertelement <8 x i33> <i33 564961, i33 7, i33 -4294967296, i33 -1398240899, i33 1940958928, i33 63, i33 -4294967296, i33 -1224674976>, i33 %v12, i32 2
  %v14 = sext <8 x i33> %v13 to <8 x i64>
  br label %latch4
latch4:
  %carried7 = add <8 x i64> %v9, %v14
  %left6 = sub i32 %v8, 1
  %again15 = icmp ne i32 %v8, 0
  br i1 %again15, label %loop3, label %exit5
exit5:
  %v16 = shufflevector <8 x i64> %v2, <8 x i64> %carried7, <1 x i32> <i32 10>
  %v17 = zext <1 x i64> %v16 to <1 x i65>
  %v18 = call <8 x i64> @llvm.ssub.sat.v8i64(<8 x i64> %v2, <8 x i64> <i64 -9223372036854775808, i64 -9223372036854775808, i64 35184372088832, i64 -9223372036854775807, i64 58635467, i64 1287816816875185036, i64 9223372036854775807, i64 262144>)
  %v19 = xor i33 %v12, %v11
  %v20 = and <8 x i64> %carried7, <i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63>
  %v21 = ashr <8 x i64> %v18, %v20
  %v22 = insertelement <8 x i33> <i33 -1038711274, i33 438, i33 -4294967296, i33 -1534748026, i33 1048575, i33 -534971894, i33 5, i33 1048576>, i33 %v11, i32 3
  %v23 = sext <8 x i33> %v22 to <8 x i64>
  %v24 = or <8 x i64> %carried7, %v23
  %v25 = and i32 -2147483648, 7
  %v26 = extractelement <8 x i64> %v21, i32 %v25
  %v27 = insertelement <8 x i64> %v21, i64 %v26, i32 0
  %v28 = alloca [4 x <8 x i64>], addrspace(0)
  %v29 = getelementptr <8 x i64>, ptr addrspace(0) %v28, i32 0
  store <8 x i64> %v18, ptr addrspace(0) %v29
  %v30 = getelementptr <8 x i64>, ptr addrspace(0) %v28, i32 1
  store <8 x i64> %carried7, ptr addrspace(0) %v30
  %v31 = getelementptr <8 x i64>, ptr addrspace(0) %v28, i32 2
  store <8 x i64> <i64 9223372036854775807, i64 36028797018963968, i64 -6595181239076266379, i64 0, i64 6393879032313649222, i64 5619533102, i64 378099729121, i64 -9223372036854775808>, ptr addrspace(0) %v31
  %v32 = getelementptr <8 x i64>, ptr addrspace(0) %v28, i32 3
  store <8 x i64> %v27, ptr addrspace(0) %v32
  %v33 = getelementptr <8 x i64>, ptr addrspace(0) %v28, i32 1
  %v34 = getelementptr <8 x i64>, ptr addrspace(0) %v28, i32 2
  store <8 x i64> %v18, ptr addrspace(0) %v33
  %v35 = load <8 x i64>, ptr addrspace(0) %v34
  %v36 = and i32 %v8, 7
  %v37 = extractelement <8 x i64> %v35, i32 %v36
  %v38 = trunc i64 %v37 to i32
  %v39 = and i32 %v38, 7
  %v40 = extractelement <8 x i64> %v24, i32 %v39
  %v41 = trunc i64 %v40 to i32
  %v42 = add i32 %v41, 1
  %v43 = icmp ugt i32 %v42, 1
  %v44 = select i1 %v43, i32 %v41, i32 3
  %v45 = sdiv i32 %v8, %v44
  %v46 = and i32 2147483647, 7
  %v47 = extractelement <8 x i64> %v27, i32 %v46
  %v48 = zext i32 %v45 to i64
  %v49 = xor i64 %v47, %v48
  %v50 = extractelement <8 x i64> %v35, i32 0
  %v51 = xor i64 %v49, %v50
  %v52 = and i32 -2147483648, 7
  %v53 = extractelement <8 x i64> %v27, i32 %v52
  %v54 = xor i64 %v51, %v53
  ret i64 %v54
}
; run: 0xb4468e19, 0x62c86, 0x48ec, 0x1381e943dc3da2b2, 0x1 ~> 0x7fffdda2b7b29b19
; run: 0xbb2b7c9b, 0x28edfcfa7a6f82b0, 0x9bced7a8d0e26eb8, 0x4, 0xcfe56c449fc ~> 0x7fffdda2b7b29b19
; run: 0x8, 0x7696103c9313673c, 0xfffffff, 0x20459618fbb8043a, 0x10000000000000 ~> 0x7fffdda2b7b29b19
; run: 0x206123d1, 0x72d9cf6299f9a89c, 0x9, 0x6132515355aa7b, 0x10000 ~> 0x7fffdda2b7b29b19
; run: 0x7979c5b4, 0x225d401, 0x5c6d4cb09d21, 0xccf0e3f9fdb9e7e0, 0x6 ~> 0x7fffdda2b7b29b19
; run: 0x6, 0x13e, 0x4000000000000, 0x20000, 0x40000000000000 ~> 0x7fffdda2b7b29b19
define <1 x i64> @f1(<4 x i65> %a0, <4 x i3> %a1, <3 x float> %a2) {
entry:
  %v1 = call <3 x float> @llvm.roundeven.v3f32(<3 x float> %a2)
  %v2 = alloca [4 x <3 x float>], addrspace(0)
  %v3 = getelementptr <3 x float>, ptr addrspace(0) %v2, i32 0
  store <3 x float> %v1, ptr addrspace(0) %v3
  %v4 = getelementptr <3 x float>, ptr addrspace(0) %v2, i32 1
  store <3 x float> %a2, ptr addrspace(0) %v4
  %v5 = getelementptr <3 x float>, ptr addrspace(0) %v2, i32 2
  store <3 x float> %v1, ptr addrspace(0) %v5
  %v6 = getelementptr <3 x float>, ptr addrspace(0) %v2, i32 3
  store <3 x float> %a2, ptr addrspace(0) %v6
  %v7 = extractelement <3 x float> %a2, i32 0
  %v8 = call i32 @llvm.fptosi.sat.i32.f32(float %v7)
  %v9 = and i32 %v8, 3
  %v10 = getelementptr <3 x float>, ptr addrspace(0) %v2, i32 %v9
  %v11 = getelementptr <3 x float>, ptr addrspace(0) %v2, i32 1
  store <3 x float> %v1, ptr addrspace(0) %v10
  %v12 = load <3 x float>, ptr addrspace(0) %v11
  %v13 = shufflevector <3 x float> %v1, <3 x float> %v12, <1 x i32> <i32 3>
  %v14 = call <1 x i64> @llvm.fptoui.sat.v1i64.v1f32(<1 x float> %v13)
  %v15 = xor <1 x i64> %v14, %v14
  %v16 = call <4 x i65> @llvm.abs.v4i65(<4 x i65> %a0, i1 0)
  %v17 = call <4 x i65> @llvm.ssub.sat.v4i65(<4 x i65> %v16, <4 x i65> %v16)
  %v18 = and <4 x i65> %v17, %v17
  %v19 = shufflevector <1 x i64> %v15, <1 x i64> %v14, <4 x i32> <i32 0, i32 1, i32 1, i32 1>
  %v20 = sitofp <4 x i64> %v19 to <4 x float>
  %v21 = fcmp one <4 x float> %v20, <float 0xB8A716CD40000000, float 0x40054652E0000000, float 0x3FCAF9C7C0000000, float 0xC0552C2DC0000000>
  %v22 = select <4 x i1> %v21, <4 x i65> %v17, <4 x i65> %v17
  %v23 = extractelement <3 x float> %a2, i32 2
  %v24 = call i32 @llvm.fptosi.sat.i32.f32(float %v23)
  %v25 = and i32 %v24, 7
  br label %loop26
loop26:
  %v31 = phi i32 [ %v25, %entry ], [ %left29, %latch27 ]
  %v32 = phi <1 x i64> [ %v14, %entry ], [ %carried30, %latch27 ]
  %v33 = and <4 x i65> <i65 7053513591349800598, i65 -6136630086937230519, i65 10522701333579013119, i65 274877906943>, <i65 63, i65 63, i65 63, i65 63>
  %v34 = shl <4 x i65> %v22, %v33
  %v35 = call <4 x i65> @llvm.umin.v4i65(<4 x i65> %v22, <4 x i65> %v34)
  %v36 = shufflevector <4 x i65> %v35, <4 x i65> %v34, <1 x i32> <i32 5>
  %v37 = trunc <1 x i65> %v36 to <1 x i64>
  br label %latch27
latch27:
  %carried30 = add <1 x i64> %v32, %v37
  %left29 = sub i32 %v31, 1
  %again38 = icmp ne i32 %v31, 0
  br i1 %again38, label %loop26, label %exit28
exit28:
  %v39 = add <1 x i64> %v15, <i64 4>
  %v40 = shufflevector <3 x float> %v12, <3 x float> %v1, <1 x i32> <i32 1>
  %v41 = call <1 x i65> @llvm.fptosi.sat.v1i65.v1f32(<1 x float> %v40)
  %v42 = zext <1 x i64> %v15 to <1 x i65>
  %v43 = icmp sgt <1 x i65> %v41, %v42
  %v44 = shufflevector <4 x i65> %v35, <4 x i65> %v34, <1 x i32> <i32 3>
  %v45 = trunc <1 x i65> %v44 to <1 x i64>
  %v46 = select <1 x i1> %v43, <1 x i64> %carried30, <1 x i64> %v45
  %v47 = shufflevector <1 x i64> %v46, <1 x i64> %v39, <1 x i32> <i32 1>
  %v48 = xor <1 x i64> %v47, %v46
  %v49 = xor <1 x i64> %v48, %v39
  %v50 = xor <1 x i64> %v49, %carried30
  ret <1 x i64> %v50
}
; run: 0xfb4d82810d, 0x5, 0x10000000000000001, 0x9, 0x3, 0x6, 0x1, 0x3, 0x801614f9, 0x4362843a, 0xc02121c8 ~> 0x0
; run: 0x80000001, 0xffffffffffffffff, 0xffffffffffffffff, 0x1563c17c970fdbfe6, 0x1, 0x6, 0x5, 0x3, 0x6f9637b4, 0x80000000, 0xbe823351 ~> 0xffffffffffffffff
; run: 0xeacc441546c95870, 0x1ffffffffffffffff, 0x5, 0x5, 0x6, 0x6, 0x0, 0x4, 0xc0f06009, 0xf3b6047e, 0xc2dbc113 ~> 0x0
; run: 0xbe1a2e6ced9, 0x100001, 0x1449852d74ed5ea2c, 0x1fffffffff, 0x5, 0x0, 0x5, 0x4, 0xc47296ba, 0x966bd559, 0xb1a2aa86 ~> 0x0
; run: 0x1fffffffffffff, 0x1d1bf78ca760cc6b4, 0x10000000000000001, 0x1ba77f809fe996c92, 0x7, 0x2, 0x5, 0x3, 0x42ee15bc, 0x8f81f037, 0x2d5bc3d9 ~> 0x77
; run: 0x2dd9ce4e03cb9922, 0x10a3a89f74f1b78cc, 0x2, 0x7fffffffffff, 0x5, 0x4, 0x1, 0x3, 0x3fa00000, 0xc0328c39, 0x3e407426 ~> 0x1
define i32 @f2(<8 x i8> %a0, <1 x half> %a1, i32 %a2, <3 x i33> %a3) {
entry:
  %v1 = call <3 x i33> @llvm.cttz.v3i33(<3 x i33> %a3, i1 0)
  %v2 = zext i32 %a2 to i33
  %v3 = insertelement <3 x i33> %a3, i33 %v2, i32 2
  %v4 = call i32 @llvm.abs.i32(i32 %a2, i1 0)
  %v5 = and i32 %a2, 7
  br label %loop6
loop6:
  %v11 = phi i32 [ %v5, %entry ], [ %left9, %latch7 ]
  %v12 = phi <8 x i8> [ %a0, %entry ], [ %carried10, %latch7 ]
  %v13 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %a2, i32 %v11)
  %v14 = extractvalue { i32, i1 } %v13, 0
  %v15 = extractvalue { i32, i1 } %v13, 1
  %v16 = select i1 %v15, i32 %v11, i32 %v14
  %v17 = icmp ule i32 %v4, %a2
  br i1 %v17, label %then18, label %else19
then18:
  %v21 = shufflevector <1 x half> %a1, <1 x half> <half 0xHBDEB>, <3 x i32> <i32 1, i32 0, i32 1>
  %v22 = call <3 x i33> @llvm.fptoui.sat.v3i33.v3f16(<3 x half> %v21)
  %v23 = call <3 x i33> @llvm.ssub.sat.v3i33(<3 x i33> %v3, <3 x i33> %v22)
  %v24 = insertelement <3 x i32> <i32 -1362281301, i32 4, i32 93444728>, i32 %v16, i32 2
  %v25 = insertelement <3 x i32> <i32 4194305, i32 -954809195, i32 1614010725>, i32 %v16, i32 0
  %v26 = icmp eq <3 x i32> %v24, %v25
  %v27 = select <3 x i1> %v26, <3 x i33> %v23, <3 x i33> <i33 4096, i33 2123696497, i33 2018>
  br label %join20
else19:
  %v28 = call i32 @llvm.bitreverse.i32(i32 %v16)
  %v29 = icmp ult i32 %v11, %v28
  %v30 = select i1 %v29, i32 %v4, i32 %a2
  %v31 = insertelement <3 x i32> <i32 278498458, i32 2147483647, i32 993530811>, i32 %v30, i32 0
  %v32 = sext <3 x i32> %v31 to <3 x i33>
  br label %join20
join20:
  %v33 = phi <3 x i33> [ %v27, %then18 ], [ %v32, %else19 ]
  %v34 = shufflevector <3 x i33> %v33, <3 x i33> %v3, <8 x i32> <i32 0, i32 1, i32 4, i32 3, i32 2, i32 1, i32 0, i32 3>
  %v35 = trunc <8 x i33> %v34 to <8 x i8>
  br label %latch7
latch7:
  %carried10 = add <8 x i8> %v12, %v35
  %left9 = sub i32 %v11, 1
  %again36 = icmp ne i32 %v11, 0
  br i1 %again36, label %loop6, label %exit8
exit8:
  %v37 = sub <8 x i8> %v12, %carried10
  %v38 = and <8 x i8> <i8 -127, i8 54, i8 79, i8 9, i8 33, i8 103, i8 120, i8 1>, <i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7>
  %v39 = shl <8 x i8> %carried10, %v38
  %v40 = and i32 %v16, 7
  %v41 = extractelement <8 x i8> %v39, i32 %v40
  %v42 = zext i8 %v41 to i32
  %v43 = or i32 %v11, %v42
  %v44 = call <8 x i8> @llvm.umax.v8i8(<8 x i8> %carried10, <8 x i8> %carried10)
  %v45 = alloca [4 x i32], addrspace(0)
  %v46 = getelementptr i32, ptr addrspace(0) %v45, i32 0
  store i32 %v16, ptr addrspace(0) %v46
  %v47 = getelementptr i32, ptr addrspace(0) %v45, i32 1
  store i32 7, ptr addrspace(0) %v47
  %v48 = getelementptr i32, ptr addrspace(0) %v45, i32 2
  store i32 %v16, ptr addrspace(0) %v48
  %v49 = getelementptr i32, ptr addrspace(0) %v45, i32 3
  store i32 %v43, ptr addrspace(0) %v49
  %v50 = and i32 1733862215, 3
  %v51 = getelementptr i32, ptr addrspace(0) %v45, i32 %v50
  %v52 = getelementptr i32, ptr addrspace(0) %v45, i32 0
  store i32 %v11, ptr addrspace(0) %v51
  %v53 = load i32, ptr addrspace(0) %v52
  %v54 = call <8 x i8> @llvm.usub.sat.v8i8(<8 x i8> %v37, <8 x i8> %a0)
  %v55 = extractelement <8 x i8> %v12, i32 1
  %v56 = zext i8 %v55 to i32
  %v57 = call i32 @llvm.fshr.i32(i32 %v53, i32 %v53, i32 %v16)
  %v58 = xor i32 %v57, %v56
  %v59 = and i32 %a2, 7
  %v60 = extractelement <8 x i8> %v54, i32 %v59
  %v61 = zext i8 %v60 to i32
  %v62 = xor i32 %v58, %v61
  %v63 = xor i32 %v62, %v53
  ret i32 %v63
}
; run: 0xfd, 0x1, 0x3f, 0x4, 0x81, 0x8c, 0xc4, 0x5, 0xf630, 0x11, 0x8000001, 0x1b2eda944, 0x9 ~> 0xfc
; run: 0xc0, 0x5, 0x21, 0x9e, 0x80, 0x7, 0x31, 0x0, 0x5a07, 0x4, 0x1a, 0x7, 0x13b47787b ~> 0xc9
; run: 0x81, 0x0, 0x11, 0xfd, 0x21, 0x81, 0xa, 0x1, 0x82a5, 0x7fffffff, 0x1ace06244, 0x9, 0x5c ~> 0xac
; run: 0x7f, 0x9, 0xb, 0xf, 0x8, 0xbb, 0x4, 0xff, 0x3800, 0x874cffbf, 0x1fc775d, 0x1ec320cdc, 0x18068aba8 ~> 0x20
; run: 0xe2, 0x3, 0x11, 0x1f, 0x0, 0xda, 0xfb, 0x80, 0xfc00, 0x80000000, 0x3, 0x100000, 0x1288b193f ~> 0x3
; run: 0x81, 0xf8, 0x20, 0x80, 0x7f, 0x6, 0x0, 0x3, 0x4a7f, 0x4e8b4e0f, 0x1, 0x801, 0x8c6f8eb5 ~> 0xf3
define i13 @f3(<2 x half> %a0, i13 %a1) {
entry:
  %v1 = sitofp i13 %a1 to float
  %v2 = alloca [4 x i13], addrspace(0)
  %v3 = getelementptr i13, ptr addrspace(0) %v2, i32 0
  store i13 %a1, ptr addrspace(0) %v3
  %v4 = getelementptr i13, ptr addrspace(0) %v2, i32 1
  store i13 %a1, ptr addrspace(0) %v4
  %v5 = getelementptr i13, ptr addrspace(0) %v2, i32 2
  store i13 %a1, ptr addrspace(0) %v5
  %v6 = call i13 @llvm.fptoui.sat.i13.f32(float %v1)
  %v7 = getelementptr i13, ptr addrspace(0) %v2, i32 3
  store i13 %v6, ptr addrspace(0) %v7
  %v8 = getelementptr i13, ptr addrspace(0) %v2, i32 1
  %v9 = zext i13 %a1 to i32
  %v10 = and i32 %v9, 3
  %v11 = getelementptr i13, ptr addrspace(0) %v2, i32 %v10
  store i13 %a1, ptr addrspace(0) %v8
  %v12 = load i13, ptr addrspace(0) %v11
  %v13 = fadd <2 x half> %a0, <half 0xH3F00, half 0xH2D28>
  %v14 = uitofp i13 %a1 to half
  switch i32 0, label %other15 [ i32 0, label %case16 i32 2, label %case17 ]
other15:
  %v19 = icmp uge i13 1, -3
  br i1 %v19, label %then20, label %else21
then20:
  %v23 = fcmp one half 0xH3900, 0xH0000
  %v24 = select i1 %v23, half 0xH3900, half 0xH4000
  %v25 = call half @llvm.copysign.f16(half %v14, half %v24)
  %v26 = call i13 @llvm.fptosi.sat.i13.f32(float %v1)
  %v27 = and i13 %v26, 7
  %v28 = lshr i13 %v12, %v27
  %v29 = sitofp i13 %v28 to float
  br label %join22
else21:
  %v30 = uitofp i13 %a1 to half
  %v31 = fmul half %v14, %v30
  %v32 = call float @llvm.trunc.f32(float %v1)
  br label %join22
join22:
  %v33 = phi float [ %v29, %then20 ], [ %v32, %else21 ]
  %v34 = call <2 x half> @llvm.rint.v2f16(<2 x half> %v13)
  %v35 = extractelement <2 x half> %v34, i32 1
  %v36 = call i13 @llvm.fptosi.sat.i13.f16(half %v35)
  br label %join18
case16:
  %v37 = extractelement <2 x half> %a0, i32 1
  %v38 = call i13 @llvm.fptosi.sat.i13.f16(half %v37)
  %v39 = or i13 %v12, %v38
  %v40 = call i13 @llvm.fshr.i13(i13 %a1, i13 %v39, i13 %v12)
  br label %join18
case17:
  %v41 = insertelement <8 x i13> <i13 7, i13 2, i13 1, i13 2047, i13 8, i13 -1407, i13 -2433, i13 1416>, i13 %v12, i32 1
  %v42 = zext <8 x i13> %v41 to <8 x i128>
  %v43 = zext i13 %a1 to i32
  %v44 = and i32 %v43, 7
  %v45 = extractelement <8 x i128> %v42, i32 %v44
  %v46 = trunc i128 %v45 to i32
  %v47 = trunc i32 %v46 to i13
  br label %join18
join18:
  %v48 = phi i13 [ %v36, %join22 ], [ %v40, %case16 ], [ %v47, %case17 ]
  %v49 = shufflevector <2 x half> %v13, <2 x half> %a0, <8 x i32> <i32 3, i32 2, i32 2, i32 0, i32 2, i32 2, i32 0, i32 3>
  switch i32 2, label %other50 [ i32 0, label %case51 i32 2, label %case52 ]
other50:
  %v54 = fsub <2 x half> %v13, <half 0xH0306, half 0xHCA6B>
  %v55 = alloca [4 x <2 x half>], addrspace(0)
  %v56 = getelementptr <2 x half>, ptr addrspace(0) %v55, i32 0
  store <2 x half> <half 0xH2F46, half 0xHBED9>, ptr addrspace(0) %v56
  %v57 = getelementptr <2 x half>, ptr addrspace(0) %v55, i32 1
  store <2 x half> %v54, ptr addrspace(0) %v57
  %v58 = getelementptr <2 x half>, ptr addrspace(0) %v55, i32 2
  store <2 x half> %v13, ptr addrspace(0) %v58
  %v59 = getelementptr <2 x half>, ptr addrspace(0) %v55, i32 3
  store <2 x half> %v54, ptr addrspace(0) %v59
  %v60 = getelementptr <2 x half>, ptr addrspace(0) %v55, i32 2
  %v61 = zext i13 %v48 to i32
  %v62 = and i32 %v61, 3
  %v63 = getelementptr <2 x half>, ptr addrspace(0) %v55, i32 %v62
  store <2 x half> %v54, ptr addrspace(0) %v60
  %v64 = load <2 x half>, ptr addrspace(0) %v63
  %v65 = fcmp ord <2 x half> %v64, %v64
  %v66 = select <2 x i1> %v65, <2 x half> %v64, <2 x half> <half 0xH0001, half 0xH0001>
  %v67 = bitcast <2 x half> %v66 to i32
  %v68 = and i32 %v67, 1
  %v69 = extractelement <2 x half> %v64, i32 %v68
  br label %join53
case51:
  %v70 = fcmp olt half %v14, %v14
  %v71 = fcmp ord <2 x half> %v13, %v13
  %v72 = select <2 x i1> %v71, <2 x half> %v13, <2 x half> <half 0xH0001, half 0xH0001>
  %v73 = bitcast <2 x half> %v72 to i32
  %v74 = and i32 %v73, 1
  %v75 = extractelement <2 x half> %v13, i32 %v74
  %v76 = select i1 %v70, half %v14, half %v75
  %v77 = call <8 x half> @llvm.round.v8f16(<8 x half> %v49)
  %v78 = and i32 -2147483647, 7
  %v79 = extractelement <8 x half> %v77, i32 %v78
  %v80 = call i32 @llvm.fptosi.sat.i32.f16(half %v79)
  %v81 = and i32 %v80, 7
  %v82 = extractelement <8 x half> %v77, i32 %v81
  %v83 = call i32 @llvm.fptoui.sat.i32.f16(half %v82)
  %v84 = and i32 %v83, 7
  %v85 = extractelement <8 x half> %v49, i32 %v84
  %v86 = call i32 @llvm.fptosi.sat.i32.f16(half %v85)
  %v87 = and i32 %v86, 7
  %v88 = extractelement <8 x half> %v77, i32 %v87
  br label %join53
case52:
  %v89 = add i13 %v12, 1
  %v90 = icmp ugt i13 %v89, 1
  %v91 = select i1 %v90, i13 %v12, i13 3
  %v92 = udiv i13 %v12, %v91
  br label %loop93
loop93:
  %v98 = phi i32 [ 1, %case52 ], [ %left96, %latch94 ]
  %v99 = phi half [ %v14, %case52 ], [ %carried97, %latch94 ]
  %v100 = fadd half %v99, 0xH3B00
  %v101 = shufflevector <8 x half> %v49, <8 x half> <half 0xH3EDE, half 0xHBF7D, half 0xH5288, half 0xH586E, half 0xH7C00, half 0xH4480, half 0xH02DC, half 0xH01F0>, <3 x i32> <i32 8, i32 4, i32 10>
  %v102 = zext i13 %v92 to i32
  %v103 = and i32 %v102, 1
  %v104 = extractelement <3 x half> %v101, i32 %v103
  br label %latch94
latch94:
  %carried97 = fadd half %v99, %v104
  %left96 = sub i32 %v98, 1
  %again105 = icmp ne i32 %v98, 0
  br i1 %again105, label %loop93, label %exit95
exit95:
  br label %join53
join53:
  %v106 = phi half [ %v69, %other50 ], [ %v88, %case51 ], [ %carried97, %exit95 ]
  %v107 = xor i13 %v48, %a1
  %v108 = extractelement <8 x half> %v49, i32 2
  %v109 = sext i13 %v107 to i32
  %v110 = and i32 %v109, 3
  switch i32 %v110, label %other111 [ i32 0, label %case112 i32 2, label %case113 ]
other111:
  %v115 = insertelement <8 x float> <float 0xC074E7CF00000000, float 0x4019FD4BA0000000, float 0x7FF0000000000000, float 0xFFF0000000000000, float 0x400C000000000000, float 0xBFC31424A0000000, float 0x44F3FC2EE0000000, float 0x3FE2000000000000>, float %v1, i32 5
  %v116 = fptrunc <8 x float> %v115 to <8 x half>
  %v117 = fcmp ogt <8 x half> %v49, %v116
  %v118 = insertelement <8 x float> <float 0x4058F27820000000, float 0x4087C1D420000000, float 0x3DE8215880000000, float 0x37F65C6080000000, float 0xC06D788FC0000000, float 0x4011A15DE0000000, float 0xC012000000000000, float 0xC03F25F820000000>, float %v1, i32 5
  %v119 = fptrunc <8 x float> %v118 to <8 x half>
  %v120 = select <8 x i1> %v117, <8 x half> %v49, <8 x half> %v119
  %v121 = call <8 x half> @llvm.floor.v8f16(<8 x half> %v49)
  %v122 = and i32 30, 7
  %v123 = extractelement <8 x half> %v121, i32 %v122
  %v124 = call i13 @llvm.fptoui.sat.i13.f16(half %v123)
  br label %join114
case112:
  %v125 = icmp uge i13 1147, %v48
  %v126 = select i1 %v125, half %v108, half %v106
  %v127 = fdiv half %v126, %v108
  %v128 = call i13 @llvm.fptoui.sat.i13.f16(half %v127)
  br label %join114
case113:
  %v129 = alloca [4 x half], addrspace(0)
  %v130 = getelementptr half, ptr addrspace(0) %v129, i32 0
  store half %v106, ptr addrspace(0) %v130
  %v131 = getelementptr half, ptr addrspace(0) %v129, i32 1
  store half %v14, ptr addrspace(0) %v131
  %v132 = getelementptr half, ptr addrspace(0) %v129, i32 2
  store half 0xH4400, ptr addrspace(0) %v132
  %v133 = getelementptr half, ptr addrspace(0) %v129, i32 3
  store half 0xH3DFA, ptr addrspace(0) %v133
  %v134 = and i32 -1, 3
  %v135 = getelementptr half, ptr addrspace(0) %v129, i32 %v134
  %v136 = zext i13 %v107 to i32
  %v137 = and i32 %v136, 3
  %v138 = getelementptr half, ptr addrspace(0) %v129, i32 %v137
  store half %v106, ptr addrspace(0) %v135
  %v139 = load half, ptr addrspace(0) %v138
  %v140 = call i13 @llvm.umin.i13(i13 %v48, i13 %v48)
  br label %join114
join114:
  %v141 = phi i13 [ %v124, %other111 ], [ %v128, %case112 ], [ %v140, %case113 ]
  %v142 = alloca [4 x <8 x half>], addrspace(0)
  %v143 = getelementptr <8 x half>, ptr addrspace(0) %v142, i32 0
  store <8 x half> %v49, ptr addrspace(0) %v143
  %v144 = getelementptr <8 x half>, ptr addrspace(0) %v142, i32 1
  store <8 x half> %v49, ptr addrspace(0) %v144
  %v145 = getelementptr <8 x half>, ptr addrspace(0) %v142, i32 2
  store <8 x half> <half 0xHC9CC, half 0xHB689, half 0xH8000, half 0xH5368, half 0xHBD00, half 0xH3800, half 0xH6FFC, half 0xHBD66>, ptr addrspace(0) %v145
  %v146 = getelementptr <8 x half>, ptr addrspace(0) %v142, i32 3
  store <8 x half> <half 0xHB6DE, half 0xH8000, half 0xH3A00, half 0xH4100, half 0xHC780, half 0xH3599, half 0xHC680, half 0xH5702>, ptr addrspace(0) %v146
  %v147 = getelementptr <8 x half>, ptr addrspace(0) %v142, i32 0
  %v148 = getelementptr <8 x half>, ptr addrspace(0) %v142, i32 0
  store <8 x half> %v49, ptr addrspace(0) %v147
  %v149 = load <8 x half>, ptr addrspace(0) %v148
  %v150 = mul i13 %v141, %v12
  %v151 = extractelement <8 x half> %v149, i32 5
  %v152 = call i13 @llvm.fptosi.sat.i13.f16(half %v151)
  %v153 = xor i13 %v150, %v152
  %v154 = xor i13 %v153, %v141
  %v155 = call i13 @llvm.fptoui.sat.i13.f16(half %v108)
  %v156 = xor i13 %v154, %v155
  ret i13 %v156
}
; run: 0xc500, 0xbd80, 0x566 ~> 0x1ffb
; run: 0xfe00, 0x4500, 0xa08 ~> 0x0
; run: 0xb9a7, 0xf7a, 0x15fa ~> 0x15fb
; run: 0x592b, 0x444b, 0x9 ~> 0x578
; run: 0xbe00, 0xd2d1, 0x10 ~> 0x1fff
; run: 0x483d, 0x38af, 0x1001 ~> 0x0
define i16 @f4(<2 x i24> %a0, <4 x float> %a1, i16 %a2) {
entry:
  %v1 = add i16 5, 1
  %v2 = icmp ugt i16 %v1, 1
  %v3 = select i1 %v2, i16 5, i16 3
  %v4 = sdiv i16 %a2, %v3
  %v5 = call i16 @llvm.umin.i16(i16 %a2, i16 %v4)
  %v6 = or i16 %v4, %v5
  %v7 = call i16 @llvm.smin.i16(i16 %v6, i16 %v6)
  %v8 = call i16 @llvm.ctlz.i16(i16 %a2, i1 0)
  %v9 = call i16 @llvm.ctlz.i16(i16 %a2, i1 0)
  %v10 = and i32 1878016106, 3
  switch i32 %v10, label %other11 [ i32 0, label %case12 i32 2, label %case13 ]
other11:
  %v15 = insertelement <4 x i16> <i16 -32767, i16 -4429, i16 31502, i16 4>, i16 %v8, i32 3
  %v16 = sitofp <4 x i16> %v15 to <4 x float>
  %v17 = fadd <4 x float> %a1, %v16
  %v18 = sext i16 %v7 to i32
  %v19 = and i32 %v18, 7
  br label %loop20
loop20:
  %v25 = phi i32 [ %v19, %other11 ], [ %left23, %latch21 ]
  %v26 = phi i16 [ %v6, %other11 ], [ %carried24, %latch21 ]
  %v27 = and i16 %v4, 15
  %v28 = ashr i16 %v8, %v27
  %v29 = and i16 %v5, 15
  %v30 = ashr i16 %v28, %v29
  br label %latch21
latch21:
  %carried24 = add i16 %v26, %v30
  %left23 = sub i32 %v25, 1
  %again31 = icmp ne i32 %v25, 0
  br i1 %again31, label %loop20, label %exit22
exit22:
  br label %join14
case12:
  switch i32 0, label %other32 [ i32 0, label %case33 i32 2, label %case34 ]
other32:
  %v36 = sub i16 %v8, %v7
  %v37 = call { i16, i1 } @llvm.umul.with.overflow.i16(i16 %v7, i16 %v5)
  %v38 = extractvalue { i16, i1 } %v37, 0
  %v39 = extractvalue { i16, i1 } %v37, 1
  %v40 = select i1 %v39, i16 %v5, i16 %v38
  br label %join35
case33:
  %v41 = call i16 @llvm.uadd.sat.i16(i16 %v8, i16 %v9)
  %v42 = add i16 %a2, %v9
  br label %join35
case34:
  %v43 = and i16 %v4, %v7
  %v44 = insertelement <4 x i16> <i16 1024, i16 -5905, i16 3, i16 4097>, i16 %v8, i32 2
  %v45 = uitofp <4 x i16> %v44 to <4 x float>
  %v46 = fsub <4 x float> %a1, %v45
  %v47 = and i32 -2147483648, 3
  %v48 = extractelement <4 x float> %v46, i32 %v47
  %v49 = call i32 @llvm.fptoui.sat.i32.f32(float %v48)
  %v50 = and i32 %v49, 3
  %v51 = extractelement <4 x float> %v46, i32 %v50
  %v52 = call i16 @llvm.fptoui.sat.i16.f32(float %v51)
  br label %join35
join35:
  %v53 = phi i16 [ %v40, %other32 ], [ %v42, %case33 ], [ %v52, %case34 ]
  %v54 = and i16 %v4, 15
  %v55 = ashr i16 %v9, %v54
  br label %join14
case13:
  %v56 = add i16 %v9, 1
  %v57 = icmp ugt i16 %v56, 1
  %v58 = select i1 %v57, i16 %v9, i16 3
  %v59 = srem i16 %v5, %v58
  %v60 = sext i16 %v9 to i32
  %v61 = and i32 %v60, 7
  br label %loop62
loop62:
  %v67 = phi i32 [ %v61, %case13 ], [ %left65, %latch63 ]
  %v68 = phi i16 [ %v9, %case13 ], [ %carried66, %latch63 ]
  %v69 = trunc i16 %v59 to i1
  %v70 = call i16 @llvm.sadd.sat.i16(i16 %v7, i16 -32767)
  br label %latch63
latch63:
  %carried66 = add i16 %v68, %v70
  %left65 = sub i32 %v67, 1
  %again71 = icmp ne i32 %v67, 0
  br i1 %again71, label %loop62, label %exit64
exit64:
  br label %join14
join14:
  %v72 = phi i16 [ %carried24, %exit22 ], [ %v55, %join35 ], [ %carried66, %exit64 ]
  %v73 = call i16 @llvm.bswap.i16(i16 %a2)
  %v74 = call i16 @llvm.bswap.i16(i16 %v9)
  %v75 = call { i16, i1 } @llvm.smul.with.overflow.i16(i16 %v72, i16 %v74)
  %v76 = extractvalue { i16, i1 } %v75, 0
  %v77 = extractvalue { i16, i1 } %v75, 1
  %v78 = select i1 %v77, i16 %v74, i16 %v76
  %v79 = alloca [4 x i16], addrspace(0)
  %v80 = getelementptr i16, ptr addrspace(0) %v79, i32 0
  store i16 %v74, ptr addrspace(0) %v80
  %v81 = getelementptr i16, ptr addrspace(0) %v79, i32 1
  store i16 %v9, ptr addrspace(0) %v81
  %v82 = getelementptr i16, ptr addrspace(0) %v79, i32 2
  store i16 %v72, ptr addrspace(0) %v82
  %v83 = getelementptr i16, ptr addrspace(0) %v79, i32 3
  store i16 %v7, ptr addrspace(0) %v83
  %v84 = getelementptr i16, ptr addrspace(0) %v79, i32 0
  %v85 = zext i16 %v8 to i32
  %v86 = and i32 %v85, 3
  %v87 = getelementptr i16, ptr addrspace(0) %v79, i32 %v86
  store i16 %v4, ptr addrspace(0) %v84
  %v88 = load i16, ptr addrspace(0) %v87
  %v89 = add i16 %a2, %v78
  %v90 = xor i16 %v89, %v88
  %v91 = xor i16 %v90, %v78
  %v92 = xor i16 %v91, %v74
  ret i16 %v92
}
; run: 0x200001, 0x41, 0xbff00000, 0x8b8c459d, 0x3f790c67, 0x41dac197, 0x3b95 ~> 0x9e56
; run: 0x6eb1cb, 0x3, 0x40c3f621, 0xff800000, 0x40e00000, 0xc288f934, 0x2f72 ~> 0xad0e
; run: 0x7fffff, 0x200000, 0x7f800000, 0x41559a21, 0x40e00000, 0x3fb00000, 0x5 ~> 0xd08
; run: 0x1bb50e, 0x401, 0xc1f61ed9, 0xbf600000, 0x7f800000, 0x7f800000, 0xf ~> 0xc0c
; run: 0xb88637, 0xffffff, 0x43ca5691, 0xbebc13de, 0x0, 0xa1151516, 0xc332 ~> 0x30e5
; run: 0x5, 0x2, 0xc2e1f631, 0x3e63ea00, 0x417e2b72, 0xc35ecf65, 0x6d21 ~> 0x6e20
define <1 x double> @f5(<1 x double> %a0, <4 x i32> %a1, <4 x i8> %a2, <4 x i3> %a3) {
entry:
  %v1 = shufflevector <4 x i32> %a1, <4 x i32> <i32 2147483647, i32 -2147483647, i32 -2147483648, i32 2081300540>, <1 x i32> <i32 6>
  %v2 = sitofp <1 x i32> %v1 to <1 x double>
  %v3 = call <1 x double> @llvm.fma.v1f64(<1 x double> %a0, <1 x double> <double 0xBFEC000000000000>, <1 x double> %v2)
  %v4 = call <4 x i3> @llvm.umin.v4i3(<4 x i3> %a3, <4 x i3> %a3)
  %v5 = shufflevector <4 x i3> %a3, <4 x i3> %v4, <4 x i32> <i32 2, i32 7, i32 5, i32 3>
  %v6 = alloca [4 x <4 x i8>], addrspace(0)
  %v7 = getelementptr <4 x i8>, ptr addrspace(0) %v6, i32 0
  store <4 x i8> %a2, ptr addrspace(0) %v7
  %v8 = getelementptr <4 x i8>, ptr addrspace(0) %v6, i32 1
  store <4 x i8> %a2, ptr addrspace(0) %v8
  %v9 = shufflevector <1 x double> %v3, <1 x double> %a0, <4 x i32> <i32 0, i32 1, i32 0, i32 1>
  %v10 = call <4 x i8> @llvm.fptoui.sat.v4i8.v4f64(<4 x double> %v9)
  %v11 = getelementptr <4 x i8>, ptr addrspace(0) %v6, i32 2
  store <4 x i8> %v10, ptr addrspace(0) %v11
  %v12 = sext <4 x i3> %a3 to <4 x i8>
  %v13 = getelementptr <4 x i8>, ptr addrspace(0) %v6, i32 3
  store <4 x i8> %v12, ptr addrspace(0) %v13
  %v14 = and i32 4, 3
  %v15 = getelementptr <4 x i8>, ptr addrspace(0) %v6, i32 %v14
  %v16 = getelementptr <4 x i8>, ptr addrspace(0) %v6, i32 0
  store <4 x i8> %a2, ptr addrspace(0) %v15
  %v17 = load <4 x i8>, ptr addrspace(0) %v16
  %v18 = call <4 x i8> @llvm.fshr.v4i8(<4 x i8> %v17, <4 x i8> %v17, <4 x i8> <i8 2, i8 1, i8 -127, i8 -46>)
  %v19 = alloca [4 x <4 x i3>], addrspace(0)
  %v20 = getelementptr <4 x i3>, ptr addrspace(0) %v19, i32 0
  store <4 x i3> %v4, ptr addrspace(0) %v20
  %v21 = getelementptr <4 x i3>, ptr addrspace(0) %v19, i32 1
  store <4 x i3> %a3, ptr addrspace(0) %v21
  %v22 = getelementptr <4 x i3>, ptr addrspace(0) %v19, i32 2
  store <4 x i3> <i3 -3, i3 -3, i3 3, i3 -3>, ptr addrspace(0) %v22
  %v23 = getelementptr <4 x i3>, ptr addrspace(0) %v19, i32 3
  store <4 x i3> %v4, ptr addrspace(0) %v23
  %v24 = extractelement <4 x i3> %v4, i32 1
  %v25 = sext i3 %v24 to i32
  %v26 = and i32 %v25, 3
  %v27 = getelementptr <4 x i3>, ptr addrspace(0) %v19, i32 %v26
  %v28 = getelementptr <4 x i3>, ptr addrspace(0) %v19, i32 1
  store <4 x i3> %v4, ptr addrspace(0) %v27
  %v29 = load <4 x i3>, ptr addrspace(0) %v28
  %v30 = call { <4 x i8>, <4 x i1> } @llvm.sadd.with.overflow.v4i8(<4 x i8> %v17, <4 x i8> %v18)
  %v31 = extractvalue { <4 x i8>, <4 x i1> } %v30, 0
  %v32 = extractvalue { <4 x i8>, <4 x i1> } %v30, 1
  %v33 = select <4 x i1> %v32, <4 x i8> %v18, <4 x i8> %v31
  %v34 = call <4 x i8> @llvm.fshr.v4i8(<4 x i8> %v33, <4 x i8> %v17, <4 x i8> %v33)
  %v35 = shufflevector <4 x i3> %v29, <4 x i3> %v5, <3 x i32> <i32 5, i32 1, i32 6>
  %v36 = shufflevector <4 x i8> %v17, <4 x i8> %v34, <3 x i32> <i32 6, i32 0, i32 3>
  %v37 = trunc <3 x i8> %v36 to <3 x i3>
  %v38 = add <3 x i3> %v35, %v37
  %v39 = call <1 x double> @llvm.fma.v1f64(<1 x double> %v3, <1 x double> <double 0x3FB48AC5458C4ACE>, <1 x double> %v3)
  %v40 = call <1 x i8> @llvm.fptosi.sat.v1i8.v1f64(<1 x double> %v39)
  %v41 = icmp sle <1 x i8> <i8 4>, %v40
  %v42 = shufflevector <4 x i8> %v33, <4 x i8> %v34, <1 x i32> <i32 5>
  %v43 = uitofp <1 x i8> %v42 to <1 x double>
  %v44 = select <1 x i1> %v41, <1 x double> %v39, <1 x double> %v43
  ret <1 x double> %v44
}
; run: 0x407c56cdb095b35e, 0x5a4afcc7, 0xfffff, 0xd25c84a6, 0x4, 0x3, 0x1c, 0x6, 0x7d, 0x7, 0x3, 0x5, 0x5 ~> 0x4060e00000000000
; run: 0xfd0a327332e9bd64, 0x80000001, 0x7, 0x7fffffff, 0x80000000, 0x8, 0xbf, 0x29, 0x4, 0x0, 0x1, 0x4, 0x2 ~> 0x7d08c304a2504b13
; run: 0x401e000000000000, 0x800001, 0x3fffff, 0x80001, 0x4f7ff892, 0x8, 0x3, 0x81, 0x90, 0x0, 0x3, 0x0, 0x3 ~> 0x4050000000000000
; run: 0x8000000000000000, 0xd6e2124c, 0x3, 0x0, 0xdf6faacf, 0x80, 0x7, 0x10, 0x7, 0x4, 0x1, 0x5, 0x4 ~> 0x4060200000000000
; run: 0xbfea000000000000, 0x80000000, 0xe2, 0x80001, 0xd68844d, 0x62, 0xd3, 0xff, 0xc8, 0x4, 0x2, 0x2, 0x5 ~> 0x4069a00000000000
; run: 0x3ffe000000000000, 0x3c96d5c7, 0xe4f, 0xfffffffd, 0xe, 0x0, 0xaa, 0x4c, 0x9, 0x6, 0x4, 0x7, 0x0 ~> 0x406fe00000000000
define i3 @f6(<2 x i32> %a0, i3 %a1) {
entry:
  %v1 = mul i3 %a1, 0
  %v2 = call i3 @llvm.fshl.i3(i3 %a1, i3 -3, i3 %a1)
  %v3 = or i3 %v2, %v2
  %v4 = xor i3 %a1, %v3
  %v5 = call i3 @llvm.fshl.i3(i3 %v4, i3 -3, i3 %a1)
  %v6 = call { i3, i1 } @llvm.sadd.with.overflow.i3(i3 %v1, i3 %v5)
  %v7 = extractvalue { i3, i1 } %v6, 0
  %v8 = extractvalue { i3, i1 } %v6, 1
  %v9 = select i1 %v8, i3 %v5, i3 %v7
  %v10 = call { i3, i1 } @llvm.umul.with.overflow.i3(i3 %v5, i3 %a1)
  %v11 = extractvalue { i3, i1 } %v10, 0
  %v12 = extractvalue { i3, i1 } %v10, 1
  %v13 = select i1 %v12, i3 %a1, i3 %v11
  %v14 = insertelement <2 x i3> <i3 2, i3 3>, i3 %v9, i32 1
  %v15 = sitofp <2 x i3> %v14 to <2 x float>
  %v16 = shufflevector <2 x float> %v15, <2 x float> <float 0xBFBA349A40000000, float 0x4006000000000000>, <2 x i32> <i32 3, i32 0>
  %v17 = mul i3 %a1, %v9
  %v18 = add i3 0, 1
  %v19 = icmp ugt i3 %v18, 1
  %v20 = select i1 %v19, i3 0, i3 3
  %v21 = sdiv i3 %v5, %v20
  %v22 = call i3 @llvm.uadd.sat.i3(i3 %v3, i3 2)
  %v23 = xor i3 %v22, %v21
  %v24 = xor i3 %v23, %v17
  %v25 = extractelement <2 x float> %v16, i32 1
  %v26 = call i3 @llvm.fptoui.sat.i3.f32(float %v25)
  %v27 = xor i3 %v24, %v26
  ret i3 %v27
}
; run: 0x38bde9bf, 0x26a1608d, 0x3 ~> 0x7
; run: 0x52a333de, 0x7f, 0x4 ~> 0x4
; run: 0x8576d, 0xaeb45ba7, 0x6 ~> 0x5
; run: 0xac969dfb, 0x2dbac2e9, 0x0 ~> 0x0
; run: 0x7fffffff, 0x3, 0x0 ~> 0x0
; run: 0x10000, 0xe0d774, 0x0 ~> 0x0
define i32 @f7(<4 x i3> %a0, i33 %a1, float %a2) {
entry:
  %v1 = call float @llvm.ceil.f32(float %a2)
  br label %loop2
loop2:
  %v7 = phi i32 [ 0, %entry ], [ %left5, %latch3 ]
  %v8 = phi float [ %v1, %entry ], [ %carried6, %latch3 ]
  %v9 = and i32 %v7, 7
  br label %loop10
loop10:
  %v15 = phi i32 [ %v9, %loop2 ], [ %left13, %latch11 ]
  %v16 = phi float [ %a2, %loop2 ], [ %carried14, %latch11 ]
  %v17 = fcmp ord float %v8, %v8
  %v18 = select i1 %v17, float %v8, float 0x36A0000000000000
  %v19 = bitcast float %v18 to i32
  %v20 = call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %v15, i32 %v19)
  %v21 = extractvalue { i32, i1 } %v20, 0
  %v22 = extractvalue { i32, i1 } %v20, 1
  %v23 = select i1 %v22, i32 %v19, i32 %v21
  %v24 = insertelement <4 x i32> <i32 2814, i32 -2147483648, i32 2, i32 -2147483647>, i32 %v23, i32 3
  %v25 = trunc <4 x i32> %v24 to <4 x i3>
  %v26 = fcmp ord float %v1, %v1
  %v27 = select i1 %v26, float %v1, float 0x36A0000000000000
  %v28 = bitcast float %v27 to i32
  %v29 = and i32 %v28, 3
  %v30 = extractelement <4 x i3> %a0, i32 %v29
  %v31 = uitofp i3 %v30 to float
  br label %latch11
latch11:
  %carried14 = fadd float %v16, %v31
  %left13 = sub i32 %v15, 1
  %again32 = icmp ne i32 %v15, 0
  br i1 %again32, label %loop10, label %exit12
exit12:
  %v33 = fcmp one float %v8, 0x0000000000000000
  %v34 = select i1 %v33, float %v8, float 0x4000000000000000
  %v35 = call float @llvm.copysign.f32(float %v1, float %v34)
  br label %latch3
latch3:
  %carried6 = fadd float %v8, %v35
  %left5 = sub i32 %v7, 1
  %again36 = icmp ne i32 %v7, 0
  br i1 %again36, label %loop2, label %exit4
exit4:
  %v37 = and i32 %v15, 3
  switch i32 %v37, label %other38 [ i32 0, label %case39 i32 2, label %case40 ]
other38:
  %v42 = or i32 %v7, %v23
  %v43 = call i32 @llvm.umax.i32(i32 %v42, i32 %v23)
  %v44 = uitofp i32 %v43 to float
  br label %join41
case39:
  %v45 = fdiv float %carried6, 0xFFF8000000000000
  %v46 = insertelement <4 x float> <float 0xC0373AFD60000000, float 0x37763E8000000000, float 0xBFD2CCC280000000, float 0x4019A36CA0000000>, float %v45, i32 1
  %v47 = call <4 x i3> @llvm.fptoui.sat.v4i3.v4f32(<4 x float> %v46)
  %v48 = or <4 x i3> %a0, %v47
  %v49 = extractelement <4 x i3> %v48, i32 0
  %v50 = sext i3 %v49 to i32
  %v51 = and i32 %v50, 3
  %v52 = extractelement <4 x i3> %v48, i32 %v51
  %v53 = uitofp i3 %v52 to float
  br label %join41
case40:
  %v54 = call float @llvm.fabs.f32(float %v16)
  %v55 = fneg float %v1
  br label %join41
join41:
  %v56 = phi float [ %v44, %other38 ], [ %v53, %case39 ], [ %v55, %case40 ]
  %v57 = call float @llvm.trunc.f32(float %v16)
  %v58 = insertelement <8 x float> <float 0xBFDB5CBA40000000, float 0xBFF0000000000000, float 0x0000000000000000, float 0x403BB10200000000, float 0xC014000000000000, float 0x4000000000000000, float 0xC07FE5F900000000, float 0x4002000000000000>, float %carried14, i32 7
  %v59 = call <8 x i8> @llvm.fptoui.sat.v8i8.v8f32(<8 x float> %v58)
  %v60 = call { <8 x i8>, <8 x i1> } @llvm.sadd.with.overflow.v8i8(<8 x i8> %v59, <8 x i8> <i8 5, i8 127, i8 -23, i8 127, i8 0, i8 3, i8 17, i8 -127>)
  %v61 = extractvalue { <8 x i8>, <8 x i1> } %v60, 0
  %v62 = extractvalue { <8 x i8>, <8 x i1> } %v60, 1
  %v63 = select <8 x i1> %v62, <8 x i8> <i8 5, i8 127, i8 -23, i8 127, i8 0, i8 3, i8 17, i8 -127>, <8 x i8> %v61
  %v64 = fcmp ord float %v56, %v56
  %v65 = select i1 %v64, float %v56, float 0x36A0000000000000
  %v66 = bitcast float %v65 to i32
  %v67 = and i32 %v66, 7
  br label %loop68
loop68:
  %v73 = phi i32 [ %v67, %join41 ], [ %left71, %latch69 ]
  %v74 = phi <4 x i3> [ %a0, %join41 ], [ %carried72, %latch69 ]
  %v75 = and i32 %v7, 3
  %v76 = extractelement <4 x i3> %a0, i32 %v75
  %v77 = sext i3 %v76 to i32
  %v78 = call i32 @llvm.fshl.i32(i32 %v73, i32 %v73, i32 %v77)
  %v79 = and <4 x i3> %a0, %v74
  br label %latch69
latch69:
  %carried72 = add <4 x i3> %v74, %v79
  %left71 = sub i32 %v73, 1
  %again80 = icmp ne i32 %v73, 0
  br i1 %again80, label %loop68, label %exit70
exit70:
  %v81 = icmp sgt <4 x i3> %v74, %v79
  %v82 = select <4 x i1> %v81, <4 x i3> %carried72, <4 x i3> %v74
  %v83 = call { <8 x i8>, <8 x i1> } @llvm.sadd.with.overflow.v8i8(<8 x i8> %v59, <8 x i8> %v59)
  %v84 = extractvalue { <8 x i8>, <8 x i1> } %v83, 0
  %v85 = extractvalue { <8 x i8>, <8 x i1> } %v83, 1
  %v86 = select <8 x i1> %v85, <8 x i8> %v59, <8 x i8> %v84
  %v87 = add <4 x i3> %v79, <i3 1, i3 1, i3 1, i3 1>
  %v88 = icmp ugt <4 x i3> %v87, <i3 1, i3 1, i3 1, i3 1>
  %v89 = select <4 x i1> %v88, <4 x i3> %v79, <4 x i3> <i3 3, i3 3, i3 3, i3 3>
  %v90 = udiv <4 x i3> %v74, %v89
  %v91 = and <4 x i3> %carried72, <i3 1, i3 1, i3 1, i3 1>
  %v92 = shl <4 x i3> %v90, %v91
  %v93 = and i32 %v78, 31
  %v94 = shl i32 %v15, %v93
  %v95 = extractelement <4 x i3> %v92, i32 1
  %v96 = sext i3 %v95 to i32
  %v97 = xor i32 %v94, %v96
  %v98 = trunc i33 %a1 to i32
  %v99 = and i32 %v98, 3
  %v100 = extractelement <4 x i3> %v90, i32 %v99
  %v101 = sext i3 %v100 to i32
  %v102 = xor i32 %v97, %v101
  %v103 = fcmp ord float %a2, %a2
  %v104 = select i1 %v103, float %a2, float 0x36A0000000000000
  %v105 = bitcast float %v104 to i32
  %v106 = and i32 %v105, 7
  %v107 = extractelement <8 x i8> %v86, i32 %v106
  %v108 = sext i8 %v107 to i32
  %v109 = xor i32 %v102, %v108
  ret i32 %v109
}
; run: 0x0, 0x0, 0x0, 0x6, 0x41, 0x80000000 ~> 0x0
; run: 0x1, 0x1, 0x2, 0x1, 0x5bd645d7, 0xc0c00000 ~> 0x0
; run: 0x3, 0x1, 0x5, 0x1, 0x10569a1d5, 0xc1b15c63 ~> 0x36
; run: 0x3, 0x5, 0x3, 0x1, 0x10000, 0x40000000 ~> 0x0
; run: 0x1, 0x2, 0x6, 0x0, 0x0, 0xc0b00000 ~> 0x0
; run: 0x2, 0x3, 0x5, 0x5, 0xffffffff, 0x1c2bb8 ~> 0x0
define <8 x i16> @f8(<3 x i65> %a0, i13 %a1, i8 %a2, <1 x i16> %a3) {
entry:
  %v1 = call <1 x i16> @llvm.sadd.sat.v1i16(<1 x i16> %a3, <1 x i16> <i16 -32767>)
  %v2 = shufflevector <1 x i16> %a3, <1 x i16> %v1, <4 x i32> <i32 1, i32 0, i32 0, i32 1>
  %v3 = extractelement <4 x i16> %v2, i32 1
  %v4 = trunc i16 %v3 to i8
  %v5 = and i8 %v4, 7
  %v6 = ashr i8 %a2, %v5
  %v7 = call i8 @llvm.fshl.i8(i8 %v6, i8 1, i8 %v6)
  %v8 = zext i8 %v6 to i32
  %v9 = and i32 %v8, 0
  %v10 = extractelement <1 x i16> %a3, i32 %v9
  %v11 = and i32 1042054274, 3
  switch i32 %v11, label %other12 [ i32 0, label %case13 i32 2, label %case14 ]
other12:
  %v16 = insertelement <3 x i13> <i13 2936, i13 8, i13 6>, i13 %a1, i32 2
  %v17 = sext <3 x i13> %v16 to <3 x i16>
  %v18 = extractelement <3 x i16> %v17, i32 0
  %v19 = icmp uge i16 %v18, -19913
  %v20 = select i1 %v19, i8 %v7, i8 %v6
  br label %join15
case13:
  %v21 = or <1 x i16> %a3, <i16 32767>
  %v22 = bitcast <1 x i16> %v1 to i16
  %v23 = bitcast <1 x i16> %v21 to i16
  %v24 = icmp ult i16 %v22, %v23
  %v25 = sext i8 %v7 to i16
  %v26 = select i1 %v24, i16 %v10, i16 %v25
  %v27 = trunc i16 %v26 to i8
  br label %join15
case14:
  %v28 = xor i16 %v10, %v10
  %v29 = icmp ne i8 %v6, 5
  %v30 = select i1 %v29, i16 %v28, i16 %v28
  %v31 = trunc i16 %v30 to i8
  br label %join15
join15:
  %v32 = phi i8 [ %v20, %other12 ], [ %v27, %case13 ], [ %v31, %case14 ]
  %v33 = call i8 @llvm.ctpop.i8(i8 %v6)
  %v34 = shufflevector <4 x i16> %v2, <4 x i16> <i16 2680, i16 6077, i16 -13038, i16 3>, <8 x i32> <i32 3, i32 4, i32 5, i32 4, i32 1, i32 3, i32 7, i32 3>
  %v35 = alloca [4 x i13], addrspace(0)
  %v36 = and i32 -2147483647, 3
  %v37 = extractelement <4 x i16> %v2, i32 %v36
  %v38 = trunc i16 %v37 to i13
  %v39 = getelementptr i13, ptr addrspace(0) %v35, i32 0
  store i13 %v38, ptr addrspace(0) %v39
  %v40 = sext i8 %a2 to i13
  %v41 = getelementptr i13, ptr addrspace(0) %v35, i32 1
  store i13 %v40, ptr addrspace(0) %v41
  %v42 = and i32 7, 0
  %v43 = extractelement <1 x i16> %v1, i32 %v42
  %v44 = trunc i16 %v43 to i13
  %v45 = getelementptr i13, ptr addrspace(0) %v35, i32 2
  store i13 %v44, ptr addrspace(0) %v45
  %v46 = extractelement <8 x i16> %v34, i32 1
  %v47 = sext i16 %v46 to i32
  %v48 = and i32 %v47, 7
  %v49 = extractelement <8 x i16> %v34, i32 %v48
  %v50 = trunc i16 %v49 to i13
  %v51 = getelementptr i13, ptr addrspace(0) %v35, i32 3
  store i13 %v50, ptr addrspace(0) %v51
  %v52 = sext i8 %a2 to i32
  %v53 = and i32 %v52, 3
  %v54 = getelementptr i13, ptr addrspace(0) %v35, i32 %v53
  %v55 = sext i8 %v6 to i32
  %v56 = and i32 %v55, 3
  %v57 = extractelement <4 x i16> %v2, i32 %v56
  %v58 = sext i16 %v57 to i32
  %v59 = and i32 %v58, 3
  %v60 = getelementptr i13, ptr addrspace(0) %v35, i32 %v59
  store i13 %a1, ptr addrspace(0) %v54
  %v61 = load i13, ptr addrspace(0) %v60
  %v62 = call <8 x i16> @llvm.fshl.v8i16(<8 x i16> %v34, <8 x i16> <i16 26020, i16 -3333, i16 3633, i16 -11448, i16 -32767, i16 -32767, i16 -13580, i16 179>, <8 x i16> <i16 -32768, i16 1, i16 4, i16 17383, i16 32767, i16 -1834, i16 21239, i16 129>)
  %v63 = icmp ule i16 %v10, %v10
  br i1 %v63, label %then64, label %else65
then64:
  %v67 = add i13 %v61, 1
  %v68 = icmp ugt i13 %v67, 1
  %v69 = select i1 %v68, i13 %v61, i13 3
  %v70 = urem i13 %v61, %v69
  %v71 = call <8 x i16> @llvm.bswap.v8i16(<8 x i16> %v34)
  %v72 = extractelement <8 x i16> %v71, i32 0
  %v73 = trunc i16 %v72 to i8
  br label %join66
else65:
  %v74 = sext i16 %v10 to i32
  %v75 = and i32 %v74, 7
  br label %loop76
loop76:
  %v81 = phi i32 [ %v75, %else65 ], [ %left79, %latch77 ]
  %v82 = phi <4 x i16> [ %v2, %else65 ], [ %carried80, %latch77 ]
  %v83 = call i16 @llvm.vector.reduce.and.v4i16(<4 x i16> %v82)
  %v84 = call i8 @llvm.fshl.i8(i8 %v32, i8 %v7, i8 %v32)
  %v85 = insertelement <4 x i8> <i8 -109, i8 -100, i8 75, i8 127>, i8 %v84, i32 2
  %v86 = sext <4 x i8> %v85 to <4 x i16>
  br label %latch77
latch77:
  %carried80 = add <4 x i16> %v82, %v86
  %left79 = sub i32 %v81, 1
  %again87 = icmp ne i32 %v81, 0
  br i1 %again87, label %loop76, label %exit78
exit78:
  %v88 = call { <4 x i16>, <4 x i1> } @llvm.smul.with.overflow.v4i16(<4 x i16> %v82, <4 x i16> <i16 17, i16 3521, i16 33, i16 -6951>)
  %v89 = extractvalue { <4 x i16>, <4 x i1> } %v88, 0
  %v90 = extractvalue { <4 x i16>, <4 x i1> } %v88, 1
  %v91 = select <4 x i1> %v90, <4 x i16> <i16 17, i16 3521, i16 33, i16 -6951>, <4 x i16> %v89
  %v92 = extractelement <8 x i16> %v62, i32 6
  %v93 = zext i16 %v92 to i32
  %v94 = and i32 %v93, 3
  %v95 = extractelement <4 x i16> %v91, i32 %v94
  %v96 = trunc i16 %v95 to i8
  br label %join66
join66:
  %v97 = phi i8 [ %v73, %then64 ], [ %v96, %exit78 ]
  %v98 = zext i8 %v6 to i16
  %v99 = icmp sge i16 %v98, %v10
  br i1 %v99, label %then100, label %else101
then100:
  %v103 = and i8 %v7, 7
  %v104 = ashr i8 %v6, %v103
  %v105 = and i8 %v104, 7
  %v106 = shl i8 %v104, %v105
  %v107 = insertelement <8 x i8> <i8 127, i8 -13, i8 0, i8 -127, i8 32, i8 3, i8 -107, i8 106>, i8 %v106, i32 4
  %v108 = zext <8 x i8> %v107 to <8 x i16>
  br label %join102
else101:
  %v109 = call i8 @llvm.uadd.sat.i8(i8 %a2, i8 %v33)
  %v110 = insertelement <8 x i8> <i8 14, i8 110, i8 -127, i8 77, i8 -73, i8 -128, i8 -53, i8 -26>, i8 %v109, i32 1
  %v111 = zext <8 x i8> %v110 to <8 x i16>
  %v112 = call <8 x i16> @llvm.bitreverse.v8i16(<8 x i16> %v62)
  br label %join102
join102:
  %v113 = phi <8 x i16> [ %v108, %then100 ], [ %v112, %else101 ]
  %v114 = insertelement <8 x i8> <i8 5, i8 76, i8 84, i8 -126, i8 76, i8 -11, i8 7, i8 -40>, i8 %v97, i32 6
  %v115 = zext <8 x i8> %v114 to <8 x i16>
  %v116 = xor <8 x i16> %v113, %v115
  %v117 = xor <8 x i16> %v116, %v62
  %v118 = insertelement <8 x i13> <i13 2079, i13 9, i13 71, i13 1011, i13 944, i13 3712, i13 1, i13 257>, i13 %v61, i32 3
  %v119 = zext <8 x i13> %v118 to <8 x i16>
  %v120 = xor <8 x i16> %v117, %v119
  ret <8 x i16> %v120
}
; run: 0xffffffffffffffff, 0x391500caf2, 0x1f, 0x22, 0x4, 0xf068 ~> 0x8865, 0x1447, 0x7bc3, 0x3c48, 0x43bc, 0xe56, 0x1f1, 0x1b3
; run: 0x20000000001, 0xfe84c8f21dea, 0x10000000000000001, 0x1ed1, 0x4, 0xffff ~> 0x8865, 0x1447, 0x7bc3, 0x22bb, 0xc3fc, 0xe56, 0x1f1, 0x1b3
; run: 0x7261978dfc2ab4ad, 0x4a40d09a43a686bf, 0x7568bf4619ebfc1c, 0x812, 0x88, 0x8001 ~> 0x8865, 0x1447, 0x7bc3, 0x3478, 0xc3bc, 0xe56, 0x1f1, 0x1b3
; run: 0x210877, 0x10000000000000001, 0x4416119a06b63a94, 0x800, 0x69, 0x9f68 ~> 0x8865, 0x1447, 0x7bc3, 0x2302, 0x4394, 0xe56, 0x1f1, 0x1b3
; run: 0x10000000000000000, 0x1cdeea660c0cb0fb6, 0x3fffffffff, 0x1ffd, 0x11, 0x1657 ~> 0x842b, 0x9b9c, 0x701d, 0xbc80, 0xc3ff, 0x9c3c, 0xa6f2, 0x205d
; run: 0xbb2d03d73df23b29, 0x100000001, 0x2807433faba53, 0x180b, 0x81, 0x664 ~> 0x281e, 0x9b9c, 0x701d, 0xb2dc, 0x43fe, 0x918c, 0xa6e2, 0x5e23
define <3 x i3> @f9(half %a0, <4 x i3> %a1) {
entry:
  %v1 = call i3 @llvm.vector.reduce.smax.v4i3(<4 x i3> %a1)
  %v2 = alloca [4 x <4 x i3>], addrspace(0)
  %v3 = getelementptr <4 x i3>, ptr addrspace(0) %v2, i32 0
  store <4 x i3> <i3 0, i3 -4, i3 -1, i3 2>, ptr addrspace(0) %v3
  %v4 = getelementptr <4 x i3>, ptr addrspace(0) %v2, i32 1
  store <4 x i3> %a1, ptr addrspace(0) %v4
  %v5 = getelementptr <4 x i3>, ptr addrspace(0) %v2, i32 2
  store <4 x i3> %a1, ptr addrspace(0) %v5
  %v6 = getelementptr <4 x i3>, ptr addrspace(0) %v2, i32 3
  store <4 x i3> <i3 2, i3 -4, i3 2, i3 3>, ptr addrspace(0) %v6
  %v7 = getelementptr <4 x i3>, ptr addrspace(0) %v2, i32 0
  %v8 = getelementptr <4 x i3>, ptr addrspace(0) %v2, i32 3
  store <4 x i3> %a1, ptr addrspace(0) %v7
  %v9 = load <4 x i3>, ptr addrspace(0) %v8
  %v10 = or <4 x i3> %v9, %v9
  %v11 = shufflevector <4 x i3> %v10, <4 x i3> %v9, <3 x i32> <i32 7, i32 4, i32 3>
  %v12 = extractelement <4 x i3> %v10, i32 2
  %v13 = alloca [4 x <3 x i3>], addrspace(0)
  %v14 = getelementptr <3 x i3>, ptr addrspace(0) %v13, i32 0
  store <3 x i3> %v11, ptr addrspace(0) %v14
  %v15 = getelementptr <3 x i3>, ptr addrspace(0) %v13, i32 1
  store <3 x i3> <i3 -4, i3 2, i3 -2>, ptr addrspace(0) %v15
  %v16 = getelementptr <3 x i3>, ptr addrspace(0) %v13, i32 2
  store <3 x i3> %v11, ptr addrspace(0) %v16
  %v17 = getelementptr <3 x i3>, ptr addrspace(0) %v13, i32 3
  store <3 x i3> %v11, ptr addrspace(0) %v17
  %v18 = getelementptr <3 x i3>, ptr addrspace(0) %v13, i32 2
  %v19 = extractelement <3 x i3> %v11, i32 0
  %v20 = zext i3 %v19 to i32
  %v21 = and i32 %v20, 3
  %v22 = getelementptr <3 x i3>, ptr addrspace(0) %v13, i32 %v21
  store <3 x i3> %v11, ptr addrspace(0) %v18
  %v23 = load <3 x i3>, ptr addrspace(0) %v22
  %v24 = call { i3, i1 } @llvm.sadd.with.overflow.i3(i3 %v1, i3 -1)
  %v25 = extractvalue { i3, i1 } %v24, 0
  %v26 = extractvalue { i3, i1 } %v24, 1
  %v27 = select i1 %v26, i3 -1, i3 %v25
  switch i32 2, label %other28 [ i32 0, label %case29 i32 2, label %case30 ]
other28:
  %v32 = call { <4 x i3>, <4 x i1> } @llvm.sadd.with.overflow.v4i3(<4 x i3> %v10, <4 x i3> %v9)
  %v33 = extractvalue { <4 x i3>, <4 x i1> } %v32, 0
  %v34 = extractvalue { <4 x i3>, <4 x i1> } %v32, 1
  %v35 = select <4 x i1> %v34, <4 x i3> %v9, <4 x i3> %v33
  %v36 = call <4 x i3> @llvm.fshr.v4i3(<4 x i3> %v35, <4 x i3> %v35, <4 x i3> %v10)
  %v37 = and i32 2461546, 3
  %v38 = extractelement <4 x i3> %v10, i32 %v37
  %v39 = sext i3 %v38 to i32
  %v40 = and i32 %v39, 3
  %v41 = extractelement <4 x i3> %v36, i32 %v40
  br label %join31
case29:
  %v42 = alloca [4 x i3], addrspace(0)
  %v43 = getelementptr i3, ptr addrspace(0) %v42, i32 0
  store i3 %v1, ptr addrspace(0) %v43
  %v44 = getelementptr i3, ptr addrspace(0) %v42, i32 1
  store i3 -2, ptr addrspace(0) %v44
  %v45 = getelementptr i3, ptr addrspace(0) %v42, i32 2
  store i3 %v12, ptr addrspace(0) %v45
  %v46 = getelementptr i3, ptr addrspace(0) %v42, i32 3
  store i3 %v12, ptr addrspace(0) %v46
  %v47 = getelementptr i3, ptr addrspace(0) %v42, i32 2
  %v48 = getelementptr i3, ptr addrspace(0) %v42, i32 3
  store i3 %v12, ptr addrspace(0) %v47
  %v49 = load i3, ptr addrspace(0) %v48
  switch i32 1, label %other50 [ i32 0, label %case51 i32 2, label %case52 ]
other50:
  %v54 = icmp ne <3 x i3> %v23, %v23
  %v55 = shufflevector <4 x i3> %v10, <4 x i3> %v9, <3 x i32> <i32 0, i32 0, i32 2>
  %v56 = select <3 x i1> %v54, <3 x i3> %v11, <3 x i3> %v55
  %v57 = call i3 @llvm.fshr.i3(i3 %v12, i3 %v27, i3 %v12)
  br label %join53
case51:
  %v58 = call i3 @llvm.smin.i3(i3 %v27, i3 %v27)
  %v59 = insertelement <4 x i3> <i3 -2, i3 3, i3 2, i3 -3>, i3 %v1, i32 2
  %v60 = and <4 x i3> %v59, <i3 1, i3 1, i3 1, i3 1>
  %v61 = shl <4 x i3> %a1, %v60
  %v62 = extractelement <3 x i3> %v23, i32 2
  %v63 = zext i3 %v62 to i32
  %v64 = and i32 %v63, 3
  %v65 = extractelement <4 x i3> %v61, i32 %v64
  br label %join53
case52:
  %v66 = alloca [4 x <3 x i3>], addrspace(0)
  %v67 = getelementptr <3 x i3>, ptr addrspace(0) %v66, i32 0
  store <3 x i3> %v23, ptr addrspace(0) %v67
  %v68 = insertelement <3 x i3> <i3 -3, i3 3, i3 0>, i3 %v27, i32 2
  %v69 = getelementptr <3 x i3>, ptr addrspace(0) %v66, i32 1
  store <3 x i3> %v68, ptr addrspace(0) %v69
  %v70 = getelementptr <3 x i3>, ptr addrspace(0) %v66, i32 2
  store <3 x i3> %v23, ptr addrspace(0) %v70
  %v71 = getelementptr <3 x i3>, ptr addrspace(0) %v66, i32 3
  store <3 x i3> <i3 1, i3 -4, i3 1>, ptr addrspace(0) %v71
  %v72 = and i32 5, 3
  %v73 = getelementptr <3 x i3>, ptr addrspace(0) %v66, i32 %v72
  %v74 = zext i3 %v27 to i32
  %v75 = and i32 %v74, 3
  %v76 = getelementptr <3 x i3>, ptr addrspace(0) %v66, i32 %v75
  store <3 x i3> %v11, ptr addrspace(0) %v73
  %v77 = load <3 x i3>, ptr addrspace(0) %v76
  %v78 = add <4 x i3> %v10, <i3 1, i3 1, i3 1, i3 1>
  %v79 = icmp ugt <4 x i3> %v78, <i3 1, i3 1, i3 1, i3 1>
  %v80 = select <4 x i1> %v79, <4 x i3> %v10, <4 x i3> <i3 3, i3 3, i3 3, i3 3>
  %v81 = srem <4 x i3> %v9, %v80
  %v82 = extractelement <4 x i3> %v81, i32 3
  br label %join53
join53:
  %v83 = phi i3 [ %v57, %other50 ], [ %v65, %case51 ], [ %v82, %case52 ]
  br label %join31
case30:
  %v84 = extractelement <3 x i3> %v23, i32 1
  %v85 = sext i3 %v84 to i32
  %v86 = and i32 %v85, 1
  %v87 = extractelement <3 x i3> %v23, i32 %v86
  br label %loop88
loop88:
  %v93 = phi i32 [ 3, %case30 ], [ %left91, %latch89 ]
  %v94 = phi i3 [ %v12, %case30 ], [ %carried92, %latch89 ]
  %v95 = call i3 @llvm.fshl.i3(i3 %v94, i3 %v87, i3 %v12)
  %v96 = alloca [4 x i32], addrspace(0)
  %v97 = getelementptr i32, ptr addrspace(0) %v96, i32 0
  store i32 %v93, ptr addrspace(0) %v97
  %v98 = and i32 %v93, 1
  %v99 = extractelement <3 x i3> %v23, i32 %v98
  %v100 = zext i3 %v99 to i32
  %v101 = getelementptr i32, ptr addrspace(0) %v96, i32 1
  store i32 %v100, ptr addrspace(0) %v101
  %v102 = getelementptr i32, ptr addrspace(0) %v96, i32 2
  store i32 %v93, ptr addrspace(0) %v102
  %v103 = getelementptr i32, ptr addrspace(0) %v96, i32 3
  store i32 %v93, ptr addrspace(0) %v103
  %v104 = getelementptr i32, ptr addrspace(0) %v96, i32 1
  %v105 = getelementptr i32, ptr addrspace(0) %v96, i32 1
  store i32 %v93, ptr addrspace(0) %v104
  %v106 = load i32, ptr addrspace(0) %v105
  %v107 = trunc i32 %v106 to i3
  br label %latch89
latch89:
  %carried92 = add i3 %v94, %v107
  %left91 = sub i32 %v93, 1
  %again108 = icmp ne i32 %v93, 0
  br i1 %again108, label %loop88, label %exit90
exit90:
  br label %join31
join31:
  %v109 = phi i3 [ %v41, %other28 ], [ %v83, %join53 ], [ %carried92, %exit90 ]
  %v110 = icmp ugt i3 %v27, 2
  %v111 = select i1 %v110, i3 %v109, i3 %v27
  %v112 = or <3 x i3> %v23, %v23
  %v113 = insertelement <3 x i3> <i3 -3, i3 3, i3 -3>, i3 %v111, i32 2
  %v114 = and <3 x i3> %v113, <i3 1, i3 1, i3 1>
  %v115 = lshr <3 x i3> %v11, %v114
  %v116 = xor <3 x i3> %v112, %v112
  %v117 = xor <3 x i3> %v116, %v115
  %v118 = xor <3 x i3> %v117, %v112
  %v119 = insertelement <3 x i3> <i3 -3, i3 1, i3 1>, i3 %v111, i32 2
  %v120 = xor <3 x i3> %v118, %v119
  ret <3 x i3> %v120
}
; run: 0xde56, 0x1, 0x6, 0x7, 0x0 ~> 0x7, 0x2, 0x0
; run: 0x5707, 0x4, 0x3, 0x0, 0x5 ~> 0x7, 0x2, 0x2
; run: 0xc581, 0x3, 0x7, 0x0, 0x4 ~> 0x7, 0x2, 0x2
; run: 0xbc80, 0x0, 0x5, 0x4, 0x7 ~> 0x7, 0x2, 0x0
; run: 0x8000, 0x3, 0x2, 0x5, 0x3 ~> 0x7, 0x2, 0x2
; run: 0x2eb8, 0x3, 0x7, 0x4, 0x5 ~> 0x7, 0x2, 0x2
define i32 @f10(i16 %a0, i33 %a1, double %a2) {
entry:
  %v1 = zext i16 %a0 to i33
  %v2 = call i33 @llvm.fshr.i33(i33 %a1, i33 %a1, i33 %v1)
  %v3 = and i33 %v2, 31
  %v4 = shl i33 %a1, %v3
  %v5 = icmp ugt i33 %v4, %v2
  br i1 %v5, label %then6, label %else7
then6:
  %v9 = call i33 @llvm.ctlz.i33(i33 %v4, i1 0)
  %v10 = icmp uge i33 %v4, %v4
  %v11 = uitofp i33 %a1 to double
  %v12 = select i1 %v10, double %a2, double %v11
  %v13 = call i33 @llvm.fptoui.sat.i33.f64(double %v12)
  br label %join8
else7:
  %v14 = sitofp i33 %a1 to double
  %v15 = fcmp oge double %a2, %v14
  br i1 %v15, label %then16, label %else17
then16:
  %v19 = fcmp oge double %a2, %a2
  %v20 = select i1 %v19, i33 %v4, i33 3
  %v21 = alloca [4 x i33], addrspace(0)
  %v22 = getelementptr i33, ptr addrspace(0) %v21, i32 0
  store i33 %a1, ptr addrspace(0) %v22
  %v23 = getelementptr i33, ptr addrspace(0) %v21, i32 1
  store i33 2097152, ptr addrspace(0) %v23
  %v24 = getelementptr i33, ptr addrspace(0) %v21, i32 2
  store i33 -1631680809, ptr addrspace(0) %v24
  %v25 = getelementptr i33, ptr addrspace(0) %v21, i32 3
  store i33 %v20, ptr addrspace(0) %v25
  %v26 = getelementptr i33, ptr addrspace(0) %v21, i32 3
  %v27 = zext i16 %a0 to i32
  %v28 = and i32 %v27, 3
  %v29 = getelementptr i33, ptr addrspace(0) %v21, i32 %v28
  store i33 %v20, ptr addrspace(0) %v26
  %v30 = load i33, ptr addrspace(0) %v29
  br label %join18
else17:
  %v31 = and i33 %v4, %v2
  %v32 = and i33 %v31, 31
  %v33 = ashr i33 %v2, %v32
  br label %join18
join18:
  %v34 = phi i33 [ %v30, %then16 ], [ %v33, %else17 ]
  %v35 = call { i33, i1 } @llvm.ssub.with.overflow.i33(i33 %v34, i33 %a1)
  %v36 = extractvalue { i33, i1 } %v35, 0
  %v37 = extractvalue { i33, i1 } %v35, 1
  %v38 = select i1 %v37, i33 %a1, i33 %v36
  br label %join8
join8:
  %v39 = phi i33 [ %v13, %then6 ], [ %v38, %join18 ]
  %v40 = icmp sgt i33 %a1, 2218426985
  br i1 %v40, label %then41, label %else42
then41:
  %v44 = fadd double %a2, %a2
  %v45 = fadd double %v44, 0xBFDB3EEA9DE8883B
  %v46 = call i33 @llvm.fptosi.sat.i33.f64(double %v45)
  br label %join43
else42:
  %v47 = call { i33, i1 } @llvm.ssub.with.overflow.i33(i33 %v39, i33 -3)
  %v48 = extractvalue { i33, i1 } %v47, 0
  %v49 = extractvalue { i33, i1 } %v47, 1
  %v50 = select i1 %v49, i33 -3, i33 %v48
  %v51 = call { i33, i1 } @llvm.smul.with.overflow.i33(i33 %v50, i33 3683552757)
  %v52 = extractvalue { i33, i1 } %v51, 0
  %v53 = extractvalue { i33, i1 } %v51, 1
  %v54 = select i1 %v53, i33 3683552757, i33 %v52
  br label %join43
join43:
  %v55 = phi i33 [ %v46, %then41 ], [ %v54, %else42 ]
  %v56 = icmp sle i33 %v39, %v55
  br i1 %v56, label %then57, label %else58
then57:
  %v60 = trunc i33 %v4 to i32
  %v61 = and i32 %v60, 3
  switch i32 %v61, label %other62 [ i32 0, label %case63 i32 2, label %case64 ]
other62:
  %v66 = and i33 %v4, 31
  %v67 = ashr i33 %v2, %v66
  %v68 = call { i33, i1 } @llvm.smul.with.overflow.i33(i33 %v67, i33 %v4)
  %v69 = extractvalue { i33, i1 } %v68, 0
  %v70 = extractvalue { i33, i1 } %v68, 1
  %v71 = select i1 %v70, i33 %v4, i33 %v69
  br label %join65
case63:
  %v72 = alloca [4 x i33], addrspace(0)
  %v73 = getelementptr i33, ptr addrspace(0) %v72, i32 0
  store i33 %v2, ptr addrspace(0) %v73
  %v74 = getelementptr i33, ptr addrspace(0) %v72, i32 1
  store i33 %v4, ptr addrspace(0) %v74
  %v75 = getelementptr i33, ptr addrspace(0) %v72, i32 2
  store i33 %v55, ptr addrspace(0) %v75
  %v76 = getelementptr i33, ptr addrspace(0) %v72, i32 3
  store i33 4294967295, ptr addrspace(0) %v76
  %v77 = trunc i33 %v55 to i32
  %v78 = and i32 %v77, 3
  %v79 = getelementptr i33, ptr addrspace(0) %v72, i32 %v78
  %v80 = getelementptr i33, ptr addrspace(0) %v72, i32 2
  store i33 %v39, ptr addrspace(0) %v79
  %v81 = load i33, ptr addrspace(0) %v80
  %v82 = insertelement <4 x i33> <i33 -270697941, i33 -4294967295, i33 124497191, i33 65770942>, i33 %v4, i32 0
  %v83 = trunc <4 x i33> %v82 to <4 x i3>
  %v84 = extractelement <4 x i3> %v83, i32 2
  %v85 = sext i3 %v84 to i33
  br label %join65
case64:
  %v86 = call double @llvm.round.f64(double %a2)
  %v87 = icmp ne i33 3781151476, %v39
  %v88 = select i1 %v87, double %v86, double %a2
  %v89 = call i33 @llvm.fptosi.sat.i33.f64(double %v88)
  br label %join65
join65:
  %v90 = phi i33 [ %v71, %other62 ], [ %v85, %case63 ], [ %v89, %case64 ]
  %v91 = call i33 @llvm.fshl.i33(i33 %v39, i33 4294967295, i33 3496047273)
  br label %join59
else58:
  %v92 = and i33 %v39, 31
  %v93 = ashr i33 %v2, %v92
  %v94 = call i33 @llvm.fshr.i33(i33 %v93, i33 -3, i33 -4294967296)
  br label %join59
join59:
  %v95 = phi i33 [ %v91, %join65 ], [ %v94, %else58 ]
  br label %loop96
loop96:
  %v101 = phi i32 [ 3, %join59 ], [ %left99, %latch97 ]
  %v102 = phi i33 [ %v95, %join59 ], [ %carried100, %latch97 ]
  %v103 = call i33 @llvm.smin.i33(i33 %v39, i33 %a1)
  %v104 = sub i33 %v39, %v2
  br label %latch97
latch97:
  %carried100 = add i33 %v102, %v104
  %left99 = sub i32 %v101, 1
  %again105 = icmp ne i32 %v101, 0
  br i1 %again105, label %loop96, label %exit98
exit98:
  %v106 = and i33 %carried100, %carried100
  %v107 = sub i33 %v39, %v103
  %v108 = insertelement <8 x i33> <i33 253054717, i33 -4294967295, i33 7, i33 -4294967296, i33 2, i33 704255982, i33 3406522, i33 1025>, i33 %v107, i32 7
  %v109 = sitofp <8 x i33> %v108 to <8 x float>
  %v110 = and i32 %v101, 31
  %v111 = ashr i32 %v101, %v110
  %v112 = call i33 @llvm.uadd.sat.i33(i33 %v104, i33 %v4)
  %v113 = or i32 %v111, 5
  %v114 = trunc i33 %v112 to i32
  %v115 = xor i32 %v113, %v114
  %v116 = xor i32 %v115, %v111
  %v117 = call i32 @llvm.fptosi.sat.i32.f64(double %a2)
  %v118 = and i32 %v117, 7
  %v119 = extractelement <8 x float> %v109, i32 %v118
  %v120 = call i32 @llvm.fptoui.sat.i32.f32(float %v119)
  %v121 = xor i32 %v116, %v120
  ret i32 %v121
}
; run: 0x21, 0x9b1711d8, 0xc04d83d466cf1086 ~> 0xd605e7fa
; run: 0xe0c2, 0x114d05aef, 0x3ff221299a68f68e ~> 0xfffffffa
; run: 0xe379, 0x1021011dd, 0x45f992957c2a9cd0 ~> 0xfffffffa
; run: 0x487, 0x1d362383d, 0xbfe2000000000000 ~> 0xaa9e6715
; run: 0x8001, 0x161d92144, 0xbfec000000000000 ~> 0x56ea9ebd
; run: 0xb9f6, 0x3, 0xbfdef934a52d9119 ~> 0xf0eab0fa
define float @f11(double %a0, <8 x i128> %a1, float %a2) {
entry:
  %v1 = fadd float %a2, %a2
  %v2 = insertelement <8 x float> <float 0x8000000000000000, float 0xC6D0403CA0000000, float 0x3FF8000000000000, float 0xBFC29086A0000000, float 0x3FEF36CD80000000, float 0xC4D6C45120000000, float 0x400C000000000000, float 0x3FE45E1D60000000>, float %v1, i32 6
  %v3 = call <8 x i128> @llvm.fptosi.sat.v8i128.v8f32(<8 x float> %v2)
  %v4 = call <8 x i128> @llvm.ssub.sat.v8i128(<8 x i128> %a1, <8 x i128> %v3)
  %v5 = fcmp oge float %v1, %v1
  br i1 %v5, label %then6, label %else7
then6:
  %v9 = and <8 x i128> <i128 138117789993021354008826079397378043406, i128 4790289332083934461697422942541, i128 -170141183460469231731687303715884105728, i128 -2, i128 -162391873204225692773431690172139416465, i128 32768, i128 41538374868278621028243970633760768, i128 -128999891135303433655383298334631025512>, <i128 127, i128 127, i128 127, i128 127, i128 127, i128 127, i128 127, i128 127>
  %v10 = lshr <8 x i128> %v4, %v9
  %v11 = and <8 x i128> %a1, <i128 127, i128 127, i128 127, i128 127, i128 127, i128 127, i128 127, i128 127>
  %v12 = shl <8 x i128> %v10, %v11
  %v13 = extractelement <8 x i128> %v12, i32 0
  %v14 = uitofp i128 %v13 to float
  br label %join8
else7:
  %v15 = add <8 x i128> <i128 -170141183460469231731687303715884105728, i128 10031434245555677964752815760176433981, i128 -170141183460469231731687303715884105727, i128 -170141183460469231731687303715884105728, i128 39170271366183283241069035969494717273, i128 170141183460469231731687303715884105727, i128 403559023977065107034843534, i128 10633823966279326983230456482242756607>, <i128 1, i128 1, i128 1, i128 1, i128 1, i128 1, i128 1, i128 1>
  %v16 = icmp ugt <8 x i128> %v15, <i128 1, i128 1, i128 1, i128 1, i128 1, i128 1, i128 1, i128 1>
  %v17 = select <8 x i1> %v16, <8 x i128> <i128 -170141183460469231731687303715884105728, i128 10031434245555677964752815760176433981, i128 -170141183460469231731687303715884105727, i128 -170141183460469231731687303715884105728, i128 39170271366183283241069035969494717273, i128 170141183460469231731687303715884105727, i128 403559023977065107034843534, i128 10633823966279326983230456482242756607>, <8 x i128> <i128 3, i128 3, i128 3, i128 3, i128 3, i128 3, i128 3, i128 3>
  %v18 = urem <8 x i128> %v4, %v17
  %v19 = and i32 -2147483647, 7
  %v20 = extractelement <8 x i128> %v18, i32 %v19
  %v21 = icmp slt i128 %v20, 76469169562026060216548931663446859639
  br i1 %v21, label %then22, label %else23
then22:
  %v25 = shufflevector <8 x i128> %v4, <8 x i128> %v18, <4 x i32> <i32 9, i32 15, i32 5, i32 11>
  %v26 = call i128 @llvm.vector.reduce.smax.v8i128(<8 x i128> %a1)
  %v27 = insertelement <8 x i128> <i128 -162037816313324220427474125717797161651, i128 -130863046904989559411946671742101390537, i128 31803522402, i128 20282409603651670423947251286015, i128 324518553658426726783156020576255, i128 -1, i128 79228162514264337593543950335, i128 18446744073709551615>, i128 %v26, i32 4
  br label %join24
else23:
  %v28 = call float @llvm.roundeven.f32(float %v1)
  %v29 = fcmp one float %a2, 0x0000000000000000
  %v30 = select i1 %v29, float %a2, float 0x4000000000000000
  %v31 = call float @llvm.maxnum.f32(float %v28, float %v30)
  %v32 = insertelement <8 x float> <float 0x400C000000000000, float 0x3FE8000000000000, float 0xC0D2EC5180000000, float 0xBFF2000000000000, float 0xC01881E1C0000000, float 0x413C468C60000000, float 0x7FF8000000000000, float 0xBFF4000000000000>, float %v31, i32 2
  %v33 = call <8 x i128> @llvm.fptoui.sat.v8i128.v8f32(<8 x float> %v32)
  br label %join24
join24:
  %v34 = phi <8 x i128> [ %v27, %then22 ], [ %v33, %else23 ]
  %v35 = fcmp ord float %v1, %v1
  %v36 = select i1 %v35, float %v1, float 0x36A0000000000000
  %v37 = bitcast float %v36 to i32
  %v38 = and i32 %v37, 7
  %v39 = extractelement <8 x i128> %v34, i32 %v38
  %v40 = uitofp i128 %v39 to float
  br label %join8
join8:
  %v41 = phi float [ %v14, %then6 ], [ %v40, %join24 ]
  %v42 = call i128 @llvm.vector.reduce.and.v8i128(<8 x i128> %v4)
  %v43 = alloca [4 x <8 x i128>], addrspace(0)
  %v44 = getelementptr <8 x i128>, ptr addrspace(0) %v43, i32 0
  store <8 x i128> %v4, ptr addrspace(0) %v44
  %v45 = getelementptr <8 x i128>, ptr addrspace(0) %v43, i32 1
  store <8 x i128> %v4, ptr addrspace(0) %v45
  %v46 = getelementptr <8 x i128>, ptr addrspace(0) %v43, i32 2
  store <8 x i128> %v4, ptr addrspace(0) %v46
  %v47 = getelementptr <8 x i128>, ptr addrspace(0) %v43, i32 3
  store <8 x i128> <i128 170141183460469231731687303715884105727, i128 51078624, i128 1571628022814271239764614226456, i128 86137852813615906465, i128 170141183460469231731687303715884105727, i128 1, i128 -20057177154534024460909694923139507300, i128 35533120129577380318067086240367093884>, ptr addrspace(0) %v47
  %v48 = getelementptr <8 x i128>, ptr addrspace(0) %v43, i32 0
  %v49 = getelementptr <8 x i128>, ptr addrspace(0) %v43, i32 0
  store <8 x i128> %v4, ptr addrspace(0) %v48
  %v50 = load <8 x i128>, ptr addrspace(0) %v49
  %v51 = call i1 @llvm.fptoui.sat.i1.f32(float %v1)
  %v52 = extractelement <8 x i128> %v50, i32 0
  %v53 = uitofp i128 %v52 to float
  %v54 = fsub float %v41, %v53
  %v55 = fcmp ord float %a2, %a2
  %v56 = select i1 %v55, float %a2, float 0x36A0000000000000
  %v57 = bitcast float %v56 to i32
  %v58 = and i32 %v57, 7
  %v59 = extractelement <8 x i128> %v50, i32 %v58
  %v60 = and i32 -1576435815, 7
  %v61 = extractelement <8 x i128> %a1, i32 %v60
  %v62 = uitofp i128 %v61 to float
  %v63 = call float @llvm.fma.f32(float %a2, float %v54, float %v62)
  %v64 = call i1 @llvm.fptosi.sat.i1.f32(float %v41)
  %v65 = call i1 @llvm.sadd.sat.i1(i1 %v51, i1 %v64)
  %v66 = fcmp oeq float %v63, 0x3FE47BB060000000
  br i1 %v66, label %then67, label %else68
then67:
  %v70 = fadd float %v41, %v63
  %v71 = fmul float %v70, 0xC0388769E0000000
  br label %join69
else68:
  %v72 = call { <8 x i128>, <8 x i1> } @llvm.umul.with.overflow.v8i128(<8 x i128> %v50, <8 x i128> <i128 -170141183460469231731687303715884105728, i128 54913626168320300975535017909703323642, i128 -170141183460469231731687303715884105728, i128 -170141183460469231731687303715884105727, i128 6, i128 -84658941564524975818376593574815401841, i128 -170141183460469231731687303715884105728, i128 -19350514913584963446630841888975917080>)
  %v73 = extractvalue { <8 x i128>, <8 x i1> } %v72, 0
  %v74 = extractvalue { <8 x i128>, <8 x i1> } %v72, 1
  %v75 = select <8 x i1> %v74, <8 x i128> <i128 -170141183460469231731687303715884105728, i128 54913626168320300975535017909703323642, i128 -170141183460469231731687303715884105728, i128 -170141183460469231731687303715884105727, i128 6, i128 -84658941564524975818376593574815401841, i128 -170141183460469231731687303715884105728, i128 -19350514913584963446630841888975917080>, <8 x i128> %v73
  %v76 = fcmp ord float %v54, %v54
  %v77 = select i1 %v76, float %v54, float 0x36A0000000000000
  %v78 = bitcast float %v77 to i32
  %v79 = and i32 %v78, 7
  br label %loop80
loop80:
  %v85 = phi i32 [ %v79, %else68 ], [ %left83, %latch81 ]
  %v86 = phi float [ %v41, %else68 ], [ %carried84, %latch81 ]
  %v87 = call float @llvm.fabs.f32(float %v86)
  %v88 = fcmp olt float 0x3FEC000000000000, 0x3FF5357720000000
  %v89 = select i1 %v88, float %v87, float %v87
  br label %latch81
latch81:
  %carried84 = fadd float %v86, %v89
  %left83 = sub i32 %v85, 1
  %again90 = icmp ne i32 %v85, 0
  br i1 %again90, label %loop80, label %exit82
exit82:
  br label %join69
join69:
  %v91 = phi float [ %v71, %then67 ], [ %carried84, %exit82 ]
  %v92 = extractelement <8 x i128> %v50, i32 6
  %v93 = icmp uge i128 %v59, %v92
  %v94 = select i1 %v93, float %v91, float %v63
  ret float %v94
}
; run: 0xfff8000000000000, 0xffffffffffffffffffffffffffff, 0x80000000000000000000000000000001, 0x7, 0x2000000000000000000, 0xfffffffffffffffffffffffffffffffd, 0x4355a87c05e68b73807c31, 0x7fffffffffffffffffffffffffffffff, 0x6c28b3b227d9e3711f3627fea55c, 0xbfe00000 ~> 0xfebffc80
; run: 0x4010000000000000, 0x46a22e3ac620eb14996f80c35e655b2d, 0x99a4302dccef495cce1a43670487c49a, 0x7fffffffffffffffffffffffffffffff, 0x80000000000000000000000000000000, 0x4, 0xfffffffffffffffffffffffffffffffe, 0x49be350262d08e46fa5374da92681e32, 0xcf86e73d0a6ce36c12bc54c69a94d539, 0xa5b50641 ~> 0x7f800000
; run: 0x3ff6000000000000, 0x80000000000000000000000000000000, 0x5, 0x80000000000000000000000000000000, 0x7, 0x5, 0x823e450ce4a6970f9fa7ea5718ea7ac4, 0xc2cfd053fa5b81e6b98f5baed0800fc4, 0x1ffff, 0x80140cfd ~> 0x40aa0656
; run: 0x273b63163d89ad92, 0x0, 0x80000000000000000000000000000001, 0x1e95186561f6922532f7e45d00e74eb8, 0x5ac2067849f, 0x96120e6d0e8ef6c, 0xff, 0x48e021c5cc6a559149958d53e5000de3, 0x4000000000000, 0x3f500000 ~> 0x7f000000
; run: 0xc010000000000000, 0x5a49c403c, 0x100000000000000000000000001, 0x12f72060a95cc8c7966f2b4ee, 0x1a263b1e83ef05c17af78c8c2e2e966f, 0xae62fc78eb7cd1405283fd3ec6f84e5b, 0x4bac0bd38c1, 0x2000000000001, 0x80000000000000000000000000000001, 0xbe0b41ed ~> 0x68349388
; run: 0xc0c88e8250e208, 0x5ae21c9e3fa9056a3de009c94691e390, 0x34c40f39de767c1a876845efcef348cc, 0x80000000000000000000000000000000, 0x7ffffffffffffffff, 0xf6c9a360e5d49f0f7ea81084cd7c5233, 0xfffffffffffffffffffffffffffffffd, 0x36b6851b57f975ebdad18689415fba17, 0x18ced7b58be3, 0x3e88a9c6 ~> 0x7f5710e5
define i13 @f12(i32 %a0, <4 x i13> %a1) {
entry:
  %v1 = shufflevector <4 x i13> %a1, <4 x i13> <i13 5, i13 1, i13 -4096, i13 1142>, <2 x i32> <i32 0, i32 6>
  %v2 = and i32 5, 1
  %v3 = extractelement <2 x i13> %v1, i32 %v2
  %v4 = zext i13 %v3 to i32
  %v5 = and i32 %v4, 3
  %v6 = extractelement <4 x i13> %a1, i32 %v5
  %v7 = trunc i32 %a0 to i13
  %v8 = icmp ult i13 %v6, %v7
  br i1 %v8, label %then9, label %else10
then9:
  %v12 = shufflevector <2 x i13> %v1, <2 x i13> <i13 -4095, i13 757>, <4 x i32> <i32 2, i32 1, i32 0, i32 2>
  %v13 = call <4 x i13> @llvm.fshr.v4i13(<4 x i13> %a1, <4 x i13> %v12, <4 x i13> %a1)
  %v14 = extractelement <4 x i13> %v13, i32 0
  %v15 = sext i13 %v14 to i32
  %v16 = and i32 %v15, 3
  %v17 = extractelement <4 x i13> %v13, i32 %v16
  %v18 = extractelement <2 x i13> %v1, i32 0
  %v19 = icmp sgt i13 %v17, %v18
  br i1 %v19, label %then20, label %else21
then20:
  %v23 = alloca [4 x <4 x i13>], addrspace(0)
  %v24 = getelementptr <4 x i13>, ptr addrspace(0) %v23, i32 0
  store <4 x i13> <i13 106, i13 -762, i13 -3831, i13 9>, ptr addrspace(0) %v24
  %v25 = shufflevector <2 x i13> %v1, <2 x i13> <i13 2574, i13 102>, <4 x i32> <i32 2, i32 3, i32 0, i32 3>
  %v26 = getelementptr <4 x i13>, ptr addrspace(0) %v23, i32 1
  store <4 x i13> %v25, ptr addrspace(0) %v26
  %v27 = getelementptr <4 x i13>, ptr addrspace(0) %v23, i32 2
  store <4 x i13> <i13 -1111, i13 33, i13 62, i13 1113>, ptr addrspace(0) %v27
  %v28 = getelementptr <4 x i13>, ptr addrspace(0) %v23, i32 3
  store <4 x i13> %v13, ptr addrspace(0) %v28
  %v29 = getelementptr <4 x i13>, ptr addrspace(0) %v23, i32 0
  %v30 = getelementptr <4 x i13>, ptr addrspace(0) %v23, i32 2
  store <4 x i13> %v13, ptr addrspace(0) %v29
  %v31 = load <4 x i13>, ptr addrspace(0) %v30
  %v32 = and i32 %a0, 3
  %v33 = extractelement <4 x i13> %v31, i32 %v32
  %v34 = zext i13 %v33 to i32
  %v35 = and i32 %v34, 3
  %v36 = extractelement <4 x i13> %v13, i32 %v35
  %v37 = insertelement <4 x i13> %v31, i13 %v36, i32 3
  br label %join22
else21:
  %v38 = icmp ne <4 x i13> %v13, %v13
  %v39 = select <4 x i1> %v38, <4 x i13> %v13, <4 x i13> %v13
  %v40 = call <4 x i13> @llvm.usub.sat.v4i13(<4 x i13> %v39, <4 x i13> %v13)
  br label %join22
join22:
  %v41 = phi <4 x i13> [ %v37, %then20 ], [ %v40, %else21 ]
  %v42 = shufflevector <4 x i13> %v41, <4 x i13> %v13, <2 x i32> <i32 5, i32 7>
  br label %join11
else10:
  %v43 = alloca [4 x <2 x i13>], addrspace(0)
  %v44 = getelementptr <2 x i13>, ptr addrspace(0) %v43, i32 0
  store <2 x i13> <i13 -3010, i13 2712>, ptr addrspace(0) %v44
  %v45 = getelementptr <2 x i13>, ptr addrspace(0) %v43, i32 1
  store <2 x i13> %v1, ptr addrspace(0) %v45
  %v46 = getelementptr <2 x i13>, ptr addrspace(0) %v43, i32 2
  store <2 x i13> %v1, ptr addrspace(0) %v46
  %v47 = getelementptr <2 x i13>, ptr addrspace(0) %v43, i32 3
  store <2 x i13> <i13 4095, i13 2>, ptr addrspace(0) %v47
  %v48 = and i32 %a0, 3
  %v49 = getelementptr <2 x i13>, ptr addrspace(0) %v43, i32 %v48
  %v50 = extractelement <2 x i13> %v1, i32 1
  %v51 = sext i13 %v50 to i32
  %v52 = and i32 %v51, 3
  %v53 = getelementptr <2 x i13>, ptr addrspace(0) %v43, i32 %v52
  store <2 x i13> %v1, ptr addrspace(0) %v49
  %v54 = load <2 x i13>, ptr addrspace(0) %v53
  %v55 = call i13 @llvm.vector.reduce.mul.v2i13(<2 x i13> %v1)
  %v56 = insertelement <2 x i13> <i13 4, i13 433>, i13 %v55, i32 1
  br label %join11
join11:
  %v57 = phi <2 x i13> [ %v42, %join22 ], [ %v56, %else10 ]
  %v58 = and i32 2147483647, 1
  %v59 = extractelement <2 x i13> %v57, i32 %v58
  %v60 = xor i13 %v59, %v59
  %v61 = call i13 @llvm.bitreverse.i13(i13 %v59)
  %v62 = and i13 %v60, 7
  %v63 = lshr i13 %v59, %v62
  br label %loop64
loop64:
  %v69 = phi i32 [ 1, %join11 ], [ %left67, %latch65 ]
  %v70 = phi i13 [ %v63, %join11 ], [ %carried68, %latch65 ]
  %v71 = and i32 %v69, 7
  br label %loop72
loop72:
  %v77 = phi i32 [ %v71, %loop64 ], [ %left75, %latch73 ]
  %v78 = phi i13 [ %v59, %loop64 ], [ %carried76, %latch73 ]
  %v79 = call i13 @llvm.smin.i13(i13 %v70, i13 %v60)
  %v80 = add i13 14, 1
  %v81 = icmp ugt i13 %v80, 1
  %v82 = select i1 %v81, i13 14, i13 3
  %v83 = urem i13 %v60, %v82
  br label %latch73
latch73:
  %carried76 = add i13 %v78, %v83
  %left75 = sub i32 %v77, 1
  %again84 = icmp ne i32 %v77, 0
  br i1 %again84, label %loop72, label %exit74
exit74:
  %v85 = and i13 -2, 7
  %v86 = ashr i13 %v83, %v85
  br label %latch65
latch65:
  %carried68 = add i13 %v70, %v86
  %left67 = sub i32 %v69, 1
  %again87 = icmp ne i32 %v69, 0
  br i1 %again87, label %loop64, label %exit66
exit66:
  %v88 = zext i13 %v63 to i32
  %v89 = icmp sge i32 %v88, %v77
  %v90 = select i1 %v89, i13 %v78, i13 %carried76
  %v91 = call i13 @llvm.fshr.i13(i13 %v63, i13 2300, i13 %v63)
  %v92 = icmp sgt i13 %v90, 2764
  %v93 = select i1 %v92, i13 %v78, i13 513
  %v94 = sub i13 %carried68, %carried76
  %v95 = call i13 @llvm.uadd.sat.i13(i13 %v79, i13 %v93)
  %v96 = xor i13 %v95, %v94
  %v97 = xor i13 %v96, %v93
  %v98 = xor i13 %v97, %v91
  ret i13 %v98
}
; run: 0x2, 0x201, 0x100, 0x26, 0x4 ~> 0x147e
; run: 0x30e9df27, 0x801, 0x7f, 0x3f, 0x1001 ~> 0x8f
; run: 0x1f3, 0x0, 0xa09, 0x1001, 0x1000 ~> 0x11
; run: 0x4, 0x689, 0x6, 0x1920, 0x1ecb ~> 0x147e
; run: 0x101, 0x401, 0x7f, 0xfff, 0xfff ~> 0x147e
; run: 0x7fffffff, 0x7, 0xfff, 0x1ffe, 0xc ~> 0x32
define i8 @f13(i3 %a0, i8 %a1) {
entry:
  %v1 = alloca [4 x i8], addrspace(0)
  %v2 = getelementptr i8, ptr addrspace(0) %v1, i32 0
  store i8 %a1, ptr addrspace(0) %v2
  %v3 = getelementptr i8, ptr addrspace(0) %v1, i32 1
  store i8 110, ptr addrspace(0) %v3
  %v4 = getelementptr i8, ptr addrspace(0) %v1, i32 2
  store i8 %a1, ptr addrspace(0) %v4
  %v5 = getelementptr i8, ptr addrspace(0) %v1, i32 3
  store i8 %a1, ptr addrspace(0) %v5
  %v6 = and i32 -2040668647, 3
  %v7 = getelementptr i8, ptr addrspace(0) %v1, i32 %v6
  %v8 = sext i3 %a0 to i32
  %v9 = and i32 %v8, 3
  %v10 = getelementptr i8, ptr addrspace(0) %v1, i32 %v9
  store i8 %a1, ptr addrspace(0) %v7
  %v11 = load i8, ptr addrspace(0) %v10
  %v12 = or i8 %a1, %v11
  %v13 = zext i8 %a1 to i32
  %v14 = and i32 %v13, 3
  switch i32 %v14, label %other15 [ i32 0, label %case16 i32 2, label %case17 ]
other15:
  %v19 = call i8 @llvm.umax.i8(i8 %v11, i8 98)
  %v20 = icmp ult i8 %a1, %v12
  br i1 %v20, label %then21, label %else22
then21:
  %v24 = icmp slt i8 %v19, %a1
  %v25 = select i1 %v24, i8 %v11, i8 %v11
  %v26 = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 %v25, i8 %v19)
  %v27 = extractvalue { i8, i1 } %v26, 0
  %v28 = extractvalue { i8, i1 } %v26, 1
  %v29 = select i1 %v28, i8 %v19, i8 %v27
  br label %join23
else22:
  %v30 = call i8 @llvm.usub.sat.i8(i8 %v12, i8 %v19)
  %v31 = alloca [4 x i8], addrspace(0)
  %v32 = getelementptr i8, ptr addrspace(0) %v31, i32 0
  store i8 %v12, ptr addrspace(0) %v32
  %v33 = getelementptr i8, ptr addrspace(0) %v31, i32 1
  store i8 %v30, ptr addrspace(0) %v33
  %v34 = getelementptr i8, ptr addrspace(0) %v31, i32 2
  store i8 %v30, ptr addrspace(0) %v34
  %v35 = getelementptr i8, ptr addrspace(0) %v31, i32 3
  store i8 127, ptr addrspace(0) %v35
  %v36 = getelementptr i8, ptr addrspace(0) %v31, i32 0
  %v37 = zext i8 %v11 to i32
  %v38 = and i32 %v37, 3
  %v39 = getelementptr i8, ptr addrspace(0) %v31, i32 %v38
  store i8 %v30, ptr addrspace(0) %v36
  %v40 = load i8, ptr addrspace(0) %v39
  br label %join23
join23:
  %v41 = phi i8 [ %v29, %then21 ], [ %v40, %else22 ]
  br label %join18
case16:
  %v42 = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %v12, i8 %v11)
  %v43 = extractvalue { i8, i1 } %v42, 0
  %v44 = extractvalue { i8, i1 } %v42, 1
  %v45 = select i1 %v44, i8 %v11, i8 %v43
  %v46 = alloca [4 x i8], addrspace(0)
  %v47 = getelementptr i8, ptr addrspace(0) %v46, i32 0
  store i8 0, ptr addrspace(0) %v47
  %v48 = getelementptr i8, ptr addrspace(0) %v46, i32 1
  store i8 %v11, ptr addrspace(0) %v48
  %v49 = getelementptr i8, ptr addrspace(0) %v46, i32 2
  store i8 %v45, ptr addrspace(0) %v49
  %v50 = getelementptr i8, ptr addrspace(0) %v46, i32 3
  store i8 9, ptr addrspace(0) %v50
  %v51 = zext i8 %v12 to i32
  %v52 = and i32 %v51, 3
  %v53 = getelementptr i8, ptr addrspace(0) %v46, i32 %v52
  %v54 = getelementptr i8, ptr addrspace(0) %v46, i32 1
  store i8 %v45, ptr addrspace(0) %v53
  %v55 = load i8, ptr addrspace(0) %v54
  br label %join18
case17:
  %v56 = add i8 %a1, %v11
  %v57 = call i8 @llvm.fshr.i8(i8 %v56, i8 %a1, i8 %v12)
  br label %join18
join18:
  %v58 = phi i8 [ %v41, %join23 ], [ %v55, %case16 ], [ %v57, %case17 ]
  %v59 = call i8 @llvm.ssub.sat.i8(i8 %v12, i8 %v11)
  %v60 = zext i8 %v59 to i64
  %v61 = call i8 @llvm.bitreverse.i8(i8 %v58)
  %v62 = alloca [4 x i8], addrspace(0)
  %v63 = getelementptr i8, ptr addrspace(0) %v62, i32 0
  store i8 -3, ptr addrspace(0) %v63
  %v64 = getelementptr i8, ptr addrspace(0) %v62, i32 1
  store i8 %v61, ptr addrspace(0) %v64
  %v65 = getelementptr i8, ptr addrspace(0) %v62, i32 2
  store i8 %v58, ptr addrspace(0) %v65
  %v66 = getelementptr i8, ptr addrspace(0) %v62, i32 3
  store i8 %v59, ptr addrspace(0) %v66
  %v67 = getelementptr i8, ptr addrspace(0) %v62, i32 0
  %v68 = trunc i64 %v60 to i32
  %v69 = and i32 %v68, 3
  %v70 = getelementptr i8, ptr addrspace(0) %v62, i32 %v69
  store i8 %v11, ptr addrspace(0) %v67
  %v71 = load i8, ptr addrspace(0) %v70
  %v72 = call i8 @llvm.uadd.sat.i8(i8 %v71, i8 12)
  %v73 = or i8 %v11, -128
  %v74 = icmp sge i8 %v61, 17
  %v75 = select i1 %v74, i8 %v72, i8 %v73
  %v76 = sub i8 %v59, %v75
  %v77 = icmp sgt i8 %v71, %v75
  %v78 = select i1 %v77, i8 %v76, i8 %v73
  %v79 = xor i8 %v78, %v76
  %v80 = xor i8 %v79, %v75
  %v81 = xor i8 %v80, %v73
  ret i8 %v81
}
; run: 0x3, 0x21 ~> 0x0
; run: 0x1, 0x7 ~> 0x0
; run: 0x0, 0x7f ~> 0x0
; run: 0x2, 0x7f ~> 0x0
; run: 0x5, 0x1e ~> 0x0
; run: 0x4, 0x24 ~> 0xe0
define <3 x i3> @f14(<3 x i64> %a0, half %a1, i32 %a2, <3 x i3> %a3) {
entry:
  %v1 = sitofp <3 x i64> %a0 to <3 x half>
  %v2 = fcmp uge <3 x half> <half 0xH4D8A, half 0xH0000, half 0xH3880>, %v1
  %v3 = select <3 x i1> %v2, <3 x i3> %a3, <3 x i3> <i3 -1, i3 -4, i3 3>
  %v4 = call <3 x i3> @llvm.smin.v3i3(<3 x i3> %v3, <3 x i3> <i3 3, i3 0, i3 0>)
  %v5 = and <3 x i3> %v4, %a3
  br label %loop6
loop6:
  %v11 = phi i32 [ 2, %entry ], [ %left9, %latch7 ]
  %v12 = phi <3 x i3> [ %a3, %entry ], [ %carried10, %latch7 ]
  %v13 = add <3 x i3> %v5, <i3 3, i3 1, i3 -2>
  %v14 = extractelement <3 x i3> %a3, i32 1
  %v15 = zext i3 %v14 to i32
  %v16 = and i32 %v15, 7
  br label %loop17
loop17:
  %v22 = phi i32 [ %v16, %loop6 ], [ %left20, %latch18 ]
  %v23 = phi <3 x i3> [ %v12, %loop6 ], [ %carried21, %latch18 ]
  %v24 = call i32 @llvm.bitreverse.i32(i32 %v22)
  %v25 = xor <3 x i3> %v23, %v23
  br label %latch18
latch18:
  %carried21 = add <3 x i3> %v23, %v25
  %left20 = sub i32 %v22, 1
  %again26 = icmp ne i32 %v22, 0
  br i1 %again26, label %loop17, label %exit19
exit19:
  br label %latch7
latch7:
  %carried10 = add <3 x i3> %v12, %carried21
  %left9 = sub i32 %v11, 1
  %again27 = icmp ne i32 %v11, 0
  br i1 %again27, label %loop6, label %exit8
exit8:
  %v28 = and i32 -1, 31
  %v29 = ashr i32 %v24, %v28
  %v30 = insertelement <3 x i32> <i32 1228928941, i32 -1132104986, i32 1106518649>, i32 %v29, i32 0
  %v31 = trunc <3 x i32> %v30 to <3 x i3>
  %v32 = xor <3 x i3> %v3, %v31
  %v33 = icmp ne i32 %v24, %v22
  br i1 %v33, label %then34, label %else35
then34:
  %v37 = trunc i32 %v24 to i3
  %v38 = trunc i32 %v24 to i3
  %v39 = icmp ugt i3 %v37, %v38
  %v40 = select i1 %v39, i32 %a2, i32 %v29
  %v41 = extractelement <3 x i3> %carried21, i32 0
  %v42 = zext i3 %v41 to i32
  %v43 = or i32 %v24, %v42
  %v44 = insertelement <3 x i32> <i32 5, i32 -2147483647, i32 0>, i32 %v43, i32 2
  %v45 = trunc <3 x i32> %v44 to <3 x i3>
  br label %join36
else35:
  %v46 = call i32 @llvm.sadd.sat.i32(i32 %v29, i32 %v24)
  %v47 = call i32 @llvm.bitreverse.i32(i32 %v46)
  %v48 = insertelement <3 x i32> <i32 1767855467, i32 2147483647, i32 -2147483647>, i32 %v47, i32 0
  %v49 = trunc <3 x i32> %v48 to <3 x i3>
  br label %join36
join36:
  %v50 = phi <3 x i3> [ %v45, %then34 ], [ %v49, %else35 ]
  %v51 = extractelement <3 x i3> %v4, i32 2
  %v52 = and i32 %v11, %a2
  %v53 = icmp ne <3 x i3> %v12, %v32
  %v54 = select <3 x i1> %v53, <3 x i3> %v32, <3 x i3> %a3
  %v55 = shufflevector <3 x i3> %carried10, <3 x i3> %v54, <1 x i32> <i32 3>
  %v56 = zext <1 x i3> %v55 to <1 x i16>
  %v57 = call <3 x i3> @llvm.fshr.v3i3(<3 x i3> %v54, <3 x i3> %v12, <3 x i3> %v54)
  %v58 = shufflevector <1 x i16> %v56, <1 x i16> <i16 2>, <3 x i32> <i32 0, i32 1, i32 1>
  %v59 = trunc <3 x i16> %v58 to <3 x i3>
  %v60 = xor <3 x i3> %v57, %v59
  %v61 = xor <3 x i3> %v60, %v54
  %v62 = insertelement <3 x i32> <i32 417147795, i32 -977696867, i32 262144>, i32 %v52, i32 1
  %v63 = trunc <3 x i32> %v62 to <3 x i3>
  %v64 = xor <3 x i3> %v61, %v63
  ret <3 x i3> %v64
}
; run: 0x1000, 0x7fffffffffffffff, 0x800000000, 0x3e00, 0xfadac6d1, 0x5, 0x0, 0x2 ~> 0x5, 0x4, 0x4
; run: 0x6381fe8b7ba547e7, 0xb63e9e3883161ce5, 0x6, 0x3b80, 0x4b4fe81c, 0x3, 0x5, 0x1 ~> 0x5, 0x5, 0x5
; run: 0x9071e29c5a9c108d, 0x8000000000000001, 0xfffffffffffffffd, 0x2d2e, 0x8aa5c3bb, 0x0, 0x2, 0x5 ~> 0x3, 0x6, 0x4
; run: 0xfb081a33ac967aa9, 0x8000000000000000, 0x6, 0xded6, 0xffffffff, 0x7, 0x3, 0x5 ~> 0x5, 0x4, 0x5
; run: 0x8000000000000, 0x471, 0x3d4, 0x3173, 0x1d095b7d, 0x6, 0x4, 0x3 ~> 0x7, 0x4, 0x5
; run: 0x88c8b8951358fbea, 0xa786bc950b5e4f5c, 0x29d270734, 0xc7bb, 0x80000000, 0x3, 0x4, 0x7 ~> 0x7, 0x4, 0x5
define <4 x float> @f15(<8 x i13> %a0, i13 %a1, <4 x float> %a2, <1 x i3> %a3) {
entry:
  switch i32 0, label %other1 [ i32 0, label %case2 i32 2, label %case3 ]
other1:
  switch i32 2, label %other5 [ i32 0, label %case6 i32 2, label %case7 ]
other5:
  %v9 = shufflevector <1 x i3> %a3, <1 x i3> <i3 -1>, <4 x i32> <i32 1, i32 0, i32 1, i32 1>
  %v10 = sitofp <4 x i3> %v9 to <4 x float>
  %v11 = alloca [4 x <1 x i3>], addrspace(0)
  %v12 = getelementptr <1 x i3>, ptr addrspace(0) %v11, i32 0
  store <1 x i3> %a3, ptr addrspace(0) %v12
  %v13 = getelementptr <1 x i3>, ptr addrspace(0) %v11, i32 1
  store <1 x i3> <i3 1>, ptr addrspace(0) %v13
  %v14 = getelementptr <1 x i3>, ptr addrspace(0) %v11, i32 2
  store <1 x i3> %a3, ptr addrspace(0) %v14
  %v15 = getelementptr <1 x i3>, ptr addrspace(0) %v11, i32 3
  store <1 x i3> %a3, ptr addrspace(0) %v15
  %v16 = getelementptr <1 x i3>, ptr addrspace(0) %v11, i32 3
  %v17 = getelementptr <1 x i3>, ptr addrspace(0) %v11, i32 3
  store <1 x i3> %a3, ptr addrspace(0) %v16
  %v18 = load <1 x i3>, ptr addrspace(0) %v17
  br label %join8
case6:
  %v19 = fcmp one <4 x float> <float 0xBFE74E50C0000000, float 0x4018000000000000, float 0xC00C000000000000, float 0x0000000000000000>, <float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000>
  %v20 = select <4 x i1> %v19, <4 x float> <float 0xBFE74E50C0000000, float 0x4018000000000000, float 0xC00C000000000000, float 0x0000000000000000>, <4 x float> <float 0x4000000000000000, float 0x4000000000000000, float 0x4000000000000000, float 0x4000000000000000>
  %v21 = call <4 x float> @llvm.minnum.v4f32(<4 x float> %a2, <4 x float> %v20)
  %v22 = and i32 2, 3
  %v23 = extractelement <4 x float> %a2, i32 %v22
  %v24 = call i16 @llvm.fptoui.sat.i16.f32(float %v23)
  %v25 = insertelement <1 x i16> <i16 5146>, i16 %v24, i32 0
  %v26 = trunc <1 x i16> %v25 to <1 x i3>
  br label %join8
case7:
  %v27 = alloca [4 x <1 x i3>], addrspace(0)
  %v28 = getelementptr <1 x i3>, ptr addrspace(0) %v27, i32 0
  store <1 x i3> %a3, ptr addrspace(0) %v28
  %v29 = getelementptr <1 x i3>, ptr addrspace(0) %v27, i32 1
  store <1 x i3> <i3 -4>, ptr addrspace(0) %v29
  %v30 = getelementptr <1 x i3>, ptr addrspace(0) %v27, i32 2
  store <1 x i3> %a3, ptr addrspace(0) %v30
  %v31 = shufflevector <8 x i13> %a0, <8 x i13> <i13 2, i13 -4095, i13 0, i13 7, i13 64, i13 7, i13 -3685, i13 -4096>, <1 x i32> <i32 1>
  %v32 = trunc <1 x i13> %v31 to <1 x i3>
  %v33 = getelementptr <1 x i3>, ptr addrspace(0) %v27, i32 3
  store <1 x i3> %v32, ptr addrspace(0) %v33
  %v34 = getelementptr <1 x i3>, ptr addrspace(0) %v27, i32 1
  %v35 = extractelement <4 x float> %a2, i32 2
  %v36 = call i32 @llvm.fptoui.sat.i32.f32(float %v35)
  %v37 = and i32 %v36, 3
  %v38 = getelementptr <1 x i3>, ptr addrspace(0) %v27, i32 %v37
  store <1 x i3> %a3, ptr addrspace(0) %v34
  %v39 = load <1 x i3>, ptr addrspace(0) %v38
  %v40 = call { <1 x i3>, <1 x i1> } @llvm.umul.with.overflow.v1i3(<1 x i3> %a3, <1 x i3> %v39)
  %v41 = extractvalue { <1 x i3>, <1 x i1> } %v40, 0
  %v42 = extractvalue { <1 x i3>, <1 x i1> } %v40, 1
  %v43 = select <1 x i1> %v42, <1 x i3> %v39, <1 x i3> %v41
  br label %join8
join8:
  %v44 = phi <1 x i3> [ %v18, %other5 ], [ %v26, %case6 ], [ %v43, %case7 ]
  %v45 = and i13 %a1, 7
  %v46 = shl i13 %a1, %v45
  %v47 = insertelement <4 x i13> <i13 31, i13 3, i13 -1551, i13 77>, i13 %v46, i32 2
  %v48 = sitofp <4 x i13> %v47 to <4 x float>
  br label %join4
case2:
  %v49 = bitcast <1 x i3> %a3 to i3
  %v50 = bitcast <1 x i3> %a3 to i3
  %v51 = icmp ne i3 %v49, %v50
  br i1 %v51, label %then52, label %else53
then52:
  %v55 = fmul <4 x float> %a2, %a2
  %v56 = shufflevector <4 x float> %a2, <4 x float> %v55, <1 x i32> <i32 6>
  %v57 = call <1 x i24> @llvm.fptoui.sat.v1i24.v1f32(<1 x float> %v56)
  %v58 = and i32 16777217, 3
  %v59 = extractelement <4 x float> %a2, i32 %v58
  %v60 = call i32 @llvm.fptoui.sat.i32.f32(float %v59)
  %v61 = and i32 %v60, 0
  %v62 = extractelement <1 x i24> %v57, i32 %v61
  %v63 = trunc i24 %v62 to i13
  br label %join54
else53:
  %v64 = icmp sle i3 -4, 0
  %v65 = select i1 %v64, i13 %a1, i13 %a1
  %v66 = add i13 -2077, 1
  %v67 = icmp ugt i13 %v66, 1
  %v68 = select i1 %v67, i13 -2077, i13 3
  %v69 = udiv i13 %a1, %v68
  br label %join54
join54:
  %v70 = phi i13 [ %v63, %then52 ], [ %v69, %else53 ]
  %v71 = fneg <4 x float> %a2
  br label %join4
case3:
  %v72 = call <4 x i3> @llvm.fptoui.sat.v4i3.v4f32(<4 x float> %a2)
  %v73 = icmp slt <4 x i3> <i3 3, i3 -4, i3 -3, i3 1>, %v72
  %v74 = select <4 x i1> %v73, <4 x float> %a2, <4 x float> <float 0xB7D5643400000000, float 0xBE452FC7C0000000, float 0x3FBA359060000000, float 0x3FCD78DBC0000000>
  %v75 = extractelement <4 x float> %a2, i32 1
  %v76 = call i32 @llvm.fptosi.sat.i32.f32(float %v75)
  %v77 = and i32 %v76, 3
  %v78 = extractelement <4 x float> %v74, i32 %v77
  %v79 = extractelement <4 x float> %v74, i32 0
  %v80 = fcmp ole float %v78, %v79
  br i1 %v80, label %then81, label %else82
then81:
  %v84 = call { <1 x i3>, <1 x i1> } @llvm.sadd.with.overflow.v1i3(<1 x i3> %a3, <1 x i3> %a3)
  %v85 = extractvalue { <1 x i3>, <1 x i1> } %v84, 0
  %v86 = extractvalue { <1 x i3>, <1 x i1> } %v84, 1
  %v87 = select <1 x i1> %v86, <1 x i3> %a3, <1 x i3> %v85
  %v88 = shufflevector <1 x i3> %a3, <1 x i3> %v87, <4 x i32> <i32 1, i32 0, i32 0, i32 0>
  %v89 = uitofp <4 x i3> %v88 to <4 x float>
  br label %join83
else82:
  %v90 = fcmp one <4 x float> <float 0xB7E8048400000000, float 0xC3B8592520000000, float 0x0000000000000000, float 0xFFF0000000000000>, <float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000>
  %v91 = select <4 x i1> %v90, <4 x float> <float 0xB7E8048400000000, float 0xC3B8592520000000, float 0x0000000000000000, float 0xFFF0000000000000>, <4 x float> <float 0x4000000000000000, float 0x4000000000000000, float 0x4000000000000000, float 0x4000000000000000>
  %v92 = call <4 x float> @llvm.maxnum.v4f32(<4 x float> %v74, <4 x float> %v91)
  %v93 = extractelement <4 x float> %v92, i32 3
  %v94 = call i32 @llvm.fptosi.sat.i32.f32(float %v93)
  %v95 = and i32 %v94, 0
  %v96 = extractelement <1 x i3> %a3, i32 %v95
  %v97 = sext i3 %v96 to i32
  %v98 = and i32 %v97, 3
  %v99 = extractelement <4 x float> %v74, i32 %v98
  %v100 = call i13 @llvm.fptosi.sat.i13.f32(float %v99)
  %v101 = insertelement <4 x i13> <i13 9, i13 -2826, i13 1, i13 434>, i13 %v100, i32 1
  %v102 = sitofp <4 x i13> %v101 to <4 x float>
  br label %join83
join83:
  %v103 = phi <4 x float> [ %v89, %then81 ], [ %v102, %else82 ]
  br label %join4
join4:
  %v104 = phi <4 x float> [ %v48, %join8 ], [ %v71, %join54 ], [ %v103, %join83 ]
  %v105 = extractelement <1 x i3> %a3, i32 0
  %v106 = sext i3 %v105 to i32
  %v107 = and i32 %v106, 3
  %v108 = extractelement <4 x float> %v104, i32 %v107
  %v109 = call i32 @llvm.fptoui.sat.i32.f32(float %v108)
  %v110 = and i32 %v109, 3
  switch i32 %v110, label %other111 [ i32 0, label %case112 i32 2, label %case113 ]
other111:
  %v115 = extractelement <4 x float> %v104, i32 3
  %v116 = call i32 @llvm.fptosi.sat.i32.f32(float %v115)
  %v117 = and i32 %v116, 7
  %v118 = extractelement <8 x i13> %a0, i32 %v117
  %v119 = icmp ugt i13 %v118, %v118
  br i1 %v119, label %then120, label %else121
then120:
  %v123 = extractelement <1 x i3> %a3, i32 0
  %v124 = uitofp i3 %v123 to float
  %v125 = extractelement <1 x i3> %a3, i32 0
  %v126 = uitofp i3 %v125 to float
  %v127 = fcmp ole float %v124, %v126
  %v128 = select i1 %v127, i13 %v118, i13 -4095
  %v129 = uitofp i13 %v118 to float
  %v130 = insertelement <4 x float> %a2, float %v129, i32 0
  br label %join122
else121:
  %v131 = shufflevector <4 x float> %v104, <4 x float> %a2, <1 x i32> <i32 0>
  %v132 = alloca [4 x i13], addrspace(0)
  %v133 = getelementptr i13, ptr addrspace(0) %v132, i32 0
  store i13 %v118, ptr addrspace(0) %v133
  %v134 = getelementptr i13, ptr addrspace(0) %v132, i32 1
  store i13 %v118, ptr addrspace(0) %v134
  %v135 = getelementptr i13, ptr addrspace(0) %v132, i32 2
  store i13 %v118, ptr addrspace(0) %v135
  %v136 = getelementptr i13, ptr addrspace(0) %v132, i32 3
  store i13 %v118, ptr addrspace(0) %v136
  %v137 = getelementptr i13, ptr addrspace(0) %v132, i32 3
  %v138 = getelementptr i13, ptr addrspace(0) %v132, i32 2
  store i13 %v118, ptr addrspace(0) %v137
  %v139 = load i13, ptr addrspace(0) %v138
  %v140 = insertelement <4 x i13> <i13 1, i13 651, i13 -1183, i13 8>, i13 %v139, i32 3
  %v141 = uitofp <4 x i13> %v140 to <4 x float>
  br label %join122
join122:
  %v142 = phi <4 x float> [ %v130, %then120 ], [ %v141, %else121 ]
  %v143 = shufflevector <4 x float> %v142, <4 x float> %v104, <8 x i32> <i32 4, i32 0, i32 2, i32 0, i32 2, i32 6, i32 4, i32 0>
  %v144 = call <8 x i13> @llvm.fptoui.sat.v8i13.v8f32(<8 x float> %v143)
  br label %join114
case112:
  %v145 = extractelement <1 x i3> %a3, i32 0
  %v146 = call i3 @llvm.fshr.i3(i3 %v145, i3 %v145, i3 %v145)
  %v147 = insertelement <8 x i3> <i3 -4, i3 1, i3 2, i3 2, i3 0, i3 -4, i3 2, i3 -3>, i3 %v146, i32 6
  %v148 = zext <8 x i3> %v147 to <8 x i13>
  br label %join114
case113:
  %v149 = extractelement <4 x float> %v104, i32 3
  %v150 = call i32 @llvm.fptoui.sat.i32.f32(float %v149)
  %v151 = and i32 %v150, 3
  switch i32 %v151, label %other152 [ i32 0, label %case153 i32 2, label %case154 ]
other152:
  %v156 = and i13 -258, 7
  %v157 = shl i13 %a1, %v156
  %v158 = extractelement <4 x float> %a2, i32 0
  %v159 = call i13 @llvm.fptoui.sat.i13.f32(float %v158)
  %v160 = and i13 %v157, %v159
  %v161 = insertelement <4 x i13> <i13 1010, i13 1464, i13 1, i13 -4096>, i13 %v160, i32 1
  %v162 = sitofp <4 x i13> %v161 to <4 x float>
  br label %join155
case153:
  %v163 = call <1 x i3> @llvm.umin.v1i3(<1 x i3> %a3, <1 x i3> %a3)
  %v164 = and i32 9, 0
  %v165 = extractelement <1 x i3> %a3, i32 %v164
  %v166 = sext i3 %v165 to i32
  %v167 = and i32 %v166, 0
  %v168 = extractelement <1 x i3> %v163, i32 %v167
  %v169 = zext i3 %v168 to i13
  %v170 = and i13 %a1, %v169
  %v171 = insertelement <4 x i13> <i13 1, i13 -2298, i13 50, i13 4095>, i13 %v170, i32 1
  %v172 = sitofp <4 x i13> %v171 to <4 x float>
  br label %join155
case154:
  %v173 = insertelement <1 x i13> <i13 1906>, i13 %a1, i32 0
  %v174 = trunc <1 x i13> %v173 to <1 x i3>
  %v175 = add <1 x i3> %v174, <i3 1>
  %v176 = icmp ugt <1 x i3> %v175, <i3 1>
  %v177 = select <1 x i1> %v176, <1 x i3> %v174, <1 x i3> <i3 3>
  %v178 = srem <1 x i3> %a3, %v177
  %v179 = and i32 -393299710, 0
  %v180 = extractelement <1 x i3> %a3, i32 %v179
  %v181 = uitofp i3 %v180 to float
  %v182 = insertelement <4 x float> <float 0xBFB25D6BA0000000, float 0x400C6C5CA0000000, float 0xB7EF38C200000000, float 0x7FF0000000000000>, float %v181, i32 0
  br label %join155
join155:
  %v183 = phi <4 x float> [ %v162, %other152 ], [ %v172, %case153 ], [ %v182, %case154 ]
  %v184 = fmul <4 x float> %v183, %v104
  %v185 = shufflevector <4 x float> %v184, <4 x float> %v183, <8 x i32> <i32 6, i32 5, i32 0, i32 4, i32 3, i32 5, i32 6, i32 0>
  %v186 = call <8 x i13> @llvm.fptosi.sat.v8i13.v8f32(<8 x float> %v185)
  br label %join114
join114:
  %v187 = phi <8 x i13> [ %v144, %join122 ], [ %v148, %case112 ], [ %v186, %join155 ]
  %v188 = call <4 x float> @llvm.fabs.v4f32(<4 x float> %a2)
  %v189 = call <4 x float> @llvm.fma.v4f32(<4 x float> %v104, <4 x float> <float 0x4006000000000000, float 0x4008000000000000, float 0x7FF8000000000000, float 0x7FF8000000000000>, <4 x float> %v188)
  %v190 = fneg <4 x float> %v188
  %v191 = fdiv <4 x float> %v190, %v190
  %v192 = fcmp ult <4 x float> %v191, %v189
  %v193 = select <4 x i1> %v192, <4 x float> %v188, <4 x float> %v191
  br label %loop194
loop194:
  %v199 = phi i32 [ 0, %join114 ], [ %left197, %latch195 ]
  %v200 = phi <4 x float> [ %v191, %join114 ], [ %carried198, %latch195 ]
  %v201 = fneg <4 x float> %v200
  %v202 = fmul <4 x float> %v200, %v201
  br label %latch195
latch195:
  %carried198 = fadd <4 x float> %v200, %v202
  %left197 = sub i32 %v199, 1
  %again203 = icmp ne i32 %v199, 0
  br i1 %again203, label %loop194, label %exit196
exit196:
  %v204 = shufflevector <4 x float> %v104, <4 x float> %carried198, <8 x i32> <i32 3, i32 7, i32 2, i32 0, i32 3, i32 4, i32 4, i32 1>
  %v205 = call <8 x i3> @llvm.fptoui.sat.v8i3.v8f32(<8 x float> %v204)
  %v206 = extractelement <4 x float> %v201, i32 1
  %v207 = call i64 @llvm.fptosi.sat.i64.f32(float %v206)
  %v208 = fsub <4 x float> %v200, %v201
  %v209 = call <4 x float> @llvm.fabs.v4f32(<4 x float> %v200)
  ret <4 x float> %v209
}
; run: 0xfff, 0x3, 0x1000, 0x1bb6, 0x1736, 0x56, 0x1001, 0x1000, 0x9, 0xbfecb7d8, 0xbfd00000, 0xc2b4f8d8, 0xc27d773b, 0x1 ~> 0x3f800000, 0x3f800000, 0x3f800000, 0x3f800000
; run: 0x1262, 0x1a6e, 0x1000, 0x1001, 0x1750, 0x19, 0x3, 0x3ff, 0x8, 0xbf3dd370, 0xbfc00000, 0xffc00000, 0xc076c9ca, 0x4 ~> 0x3f800000, 0x3f800000, 0x7fc00000, 0x3f800000
; run: 0x0, 0x7, 0x1365, 0x1001, 0xb5e, 0x128e, 0x11cf, 0x6, 0x1, 0x40000000, 0xc434829e, 0x193652, 0xcc38bc74, 0x2 ~> 0x3f800000, 0x3f800000, 0x3f800000, 0x3f800000
; run: 0x9, 0x1ffe, 0x1, 0x2, 0x40c, 0x1ffe, 0x1001, 0x19c, 0x51, 0x3f1da132, 0xffc00000, 0x3fa00000, 0x3f2bde, 0x1 ~> 0x3f800000, 0x7fc00000, 0x3f800000, 0x3f800000
; run: 0x26a, 0x24f, 0x83, 0x5, 0x511, 0x1, 0x1000, 0xfff, 0x1964, 0x43189576, 0x40700000, 0x0, 0x3f800000, 0x0 ~> 0x3f800000, 0x3f800000, 0x7fc00000, 0x3f800000
; run: 0x3ff, 0x1f, 0x1722, 0x1ffd, 0xfff, 0x1fff, 0x7, 0xfff, 0x1b26, 0xbf500000, 0xbe0fffb8, 0x400af009, 0x40a00000, 0x1 ~> 0x3f800000, 0x3f800000, 0x3f800000, 0x3f800000
define <1 x half> @f16(<1 x half> %a0, float %a1) {
entry:
  %v1 = fcmp ord float %a1, %a1
  %v2 = select i1 %v1, float %a1, float 0x36A0000000000000
  %v3 = bitcast float %v2 to i32
  %v4 = and i32 %v3, 0
  %v5 = extractelement <1 x half> %a0, i32 %v4
  %v6 = call i32 @llvm.fptosi.sat.i32.f16(half %v5)
  %v7 = and i32 %v6, 7
  br label %loop8
loop8:
  %v13 = phi i32 [ %v7, %entry ], [ %left11, %latch9 ]
  %v14 = phi <1 x half> [ %a0, %entry ], [ %carried12, %latch9 ]
  %v15 = alloca [4 x <1 x half>], addrspace(0)
  %v16 = getelementptr <1 x half>, ptr addrspace(0) %v15, i32 0
  store <1 x half> %v14, ptr addrspace(0) %v16
  %v17 = getelementptr <1 x half>, ptr addrspace(0) %v15, i32 1
  store <1 x half> %a0, ptr addrspace(0) %v17
  %v18 = getelementptr <1 x half>, ptr addrspace(0) %v15, i32 2
  store <1 x half> <half 0xH5EFE>, ptr addrspace(0) %v18
  %v19 = getelementptr <1 x half>, ptr addrspace(0) %v15, i32 3
  store <1 x half> %v14, ptr addrspace(0) %v19
  %v20 = getelementptr <1 x half>, ptr addrspace(0) %v15, i32 2
  %v21 = getelementptr <1 x half>, ptr addrspace(0) %v15, i32 1
  store <1 x half> %v14, ptr addrspace(0) %v20
  %v22 = load <1 x half>, ptr addrspace(0) %v21
  %v23 = insertelement <4 x i32> <i32 1, i32 1471143659, i32 1, i32 9>, i32 %v13, i32 0
  %v24 = trunc <4 x i32> %v23 to <4 x i24>
  %v25 = shufflevector <4 x i24> %v24, <4 x i24> <i24 16383, i24 -8388608, i24 0, i24 -2>, <1 x i32> <i32 3>
  %v26 = uitofp <1 x i24> %v25 to <1 x half>
  br label %latch9
latch9:
  %carried12 = fadd <1 x half> %v14, %v26
  %left11 = sub i32 %v13, 1
  %again27 = icmp ne i32 %v13, 0
  br i1 %again27, label %loop8, label %exit10
exit10:
  %v28 = fcmp one <1 x half> %carried12, <half 0xH0000>
  %v29 = select <1 x i1> %v28, <1 x half> %carried12, <1 x half> <half 0xH4000>
  %v30 = call <1 x half> @llvm.minnum.v1f16(<1 x half> %carried12, <1 x half> %v29)
  %v31 = fcmp one <1 x half> %v30, <half 0xH0000>
  %v32 = select <1 x i1> %v31, <1 x half> %v30, <1 x half> <half 0xH4000>
  %v33 = call <1 x half> @llvm.minnum.v1f16(<1 x half> %carried12, <1 x half> %v32)
  %v34 = shufflevector <4 x i24> %v24, <4 x i24> <i24 -7629325, i24 -8388608, i24 24322, i24 -972287>, <4 x i32> <i32 6, i32 1, i32 5, i32 4>
  %v35 = alloca [4 x <4 x i24>], addrspace(0)
  %v36 = getelementptr <4 x i24>, ptr addrspace(0) %v35, i32 0
  store <4 x i24> %v34, ptr addrspace(0) %v36
  %v37 = getelementptr <4 x i24>, ptr addrspace(0) %v35, i32 1
  store <4 x i24> %v34, ptr addrspace(0) %v37
  %v38 = shufflevector <1 x half> %v33, <1 x half> %v30, <4 x i32> <i32 1, i32 0, i32 1, i32 1>
  %v39 = call <4 x i24> @llvm.fptoui.sat.v4i24.v4f16(<4 x half> %v38)
  %v40 = getelementptr <4 x i24>, ptr addrspace(0) %v35, i32 2
  store <4 x i24> %v39, ptr addrspace(0) %v40
  %v41 = getelementptr <4 x i24>, ptr addrspace(0) %v35, i32 3
  store <4 x i24> <i24 1024, i24 -4518775, i24 -4231517, i24 -784088>, ptr addrspace(0) %v41
  %v42 = extractelement <1 x half> %v33, i32 0
  %v43 = call i32 @llvm.fptoui.sat.i32.f16(half %v42)
  %v44 = and i32 %v43, 3
  %v45 = getelementptr <4 x i24>, ptr addrspace(0) %v35, i32 %v44
  %v46 = getelementptr <4 x i24>, ptr addrspace(0) %v35, i32 2
  store <4 x i24> %v34, ptr addrspace(0) %v45
  %v47 = load <4 x i24>, ptr addrspace(0) %v46
  %v48 = extractelement <1 x half> %v22, i32 0
  %v49 = call i32 @llvm.fptoui.sat.i32.f16(half %v48)
  %v50 = and i32 %v49, 3
  %v51 = extractelement <4 x i24> %v47, i32 %v50
  %v52 = zext i24 %v51 to i32
  %v53 = and i32 %v52, 3
  %v54 = extractelement <4 x i24> %v47, i32 %v53
  %v55 = extractelement <1 x half> %v22, i32 0
  %v56 = call i24 @llvm.fptosi.sat.i24.f16(half %v55)
  %v57 = icmp uge i24 %v54, %v56
  br i1 %v57, label %then58, label %else59
then58:
  %v61 = alloca [4 x <1 x half>], addrspace(0)
  %v62 = getelementptr <1 x half>, ptr addrspace(0) %v61, i32 0
  store <1 x half> %v33, ptr addrspace(0) %v62
  %v63 = getelementptr <1 x half>, ptr addrspace(0) %v61, i32 1
  store <1 x half> %v14, ptr addrspace(0) %v63
  %v64 = getelementptr <1 x half>, ptr addrspace(0) %v61, i32 2
  store <1 x half> %v14, ptr addrspace(0) %v64
  %v65 = getelementptr <1 x half>, ptr addrspace(0) %v61, i32 3
  store <1 x half> <half 0xHBB3F>, ptr addrspace(0) %v65
  %v66 = getelementptr <1 x half>, ptr addrspace(0) %v61, i32 1
  %v67 = getelementptr <1 x half>, ptr addrspace(0) %v61, i32 3
  store <1 x half> %v33, ptr addrspace(0) %v66
  %v68 = load <1 x half>, ptr addrspace(0) %v67
  %v69 = alloca [4 x <1 x half>], addrspace(0)
  %v70 = getelementptr <1 x half>, ptr addrspace(0) %v69, i32 0
  store <1 x half> %carried12, ptr addrspace(0) %v70
  %v71 = getelementptr <1 x half>, ptr addrspace(0) %v69, i32 1
  store <1 x half> %carried12, ptr addrspace(0) %v71
  %v72 = getelementptr <1 x half>, ptr addrspace(0) %v69, i32 2
  store <1 x half> %carried12, ptr addrspace(0) %v72
  %v73 = getelementptr <1 x half>, ptr addrspace(0) %v69, i32 3
  store <1 x half> <half 0xHB0C8>, ptr addrspace(0) %v73
  %v74 = and i32 6, 3
  %v75 = getelementptr <1 x half>, ptr addrspace(0) %v69, i32 %v74
  %v76 = and i32 %v13, 3
  %v77 = getelementptr <1 x half>, ptr addrspace(0) %v69, i32 %v76
  store <1 x half> %v68, ptr addrspace(0) %v75
  %v78 = load <1 x half>, ptr addrspace(0) %v77
  br label %join60
else59:
  %v79 = extractelement <1 x half> %v30, i32 0
  %v80 = call i8 @llvm.fptoui.sat.i8.f16(half %v79)
  %v81 = extractelement <4 x i24> %v47, i32 2
  %v82 = zext i24 %v81 to i32
  %v83 = and i32 %v82, 0
  %v84 = extractelement <1 x half> %v14, i32 %v83
  %v85 = call i32 @llvm.fptosi.sat.i32.f16(half %v84)
  %v86 = and i32 %v85, 3
  %v87 = extractelement <4 x i24> %v34, i32 %v86
  %v88 = insertelement <1 x i24> <i24 32558>, i24 %v87, i32 0
  %v89 = uitofp <1 x i24> %v88 to <1 x half>
  br label %join60
join60:
  %v90 = phi <1 x half> [ %v78, %then58 ], [ %v89, %else59 ]
  %v91 = extractelement <4 x i24> %v47, i32 0
  %v92 = and i32 256, 0
  %v93 = extractelement <1 x half> %v33, i32 %v92
  %v94 = call i32 @llvm.fptosi.sat.i32.f16(half %v93)
  %v95 = and i32 %v94, 3
  %v96 = insertelement <4 x i24> %v34, i24 %v91, i32 %v95
  %v97 = call <4 x i24> @llvm.smax.v4i24(<4 x i24> %v96, <4 x i24> %v96)
  %v98 = fmul <1 x half> %v33, %v90
  %v99 = call <1 x half> @llvm.fabs.v1f16(<1 x half> %carried12)
  %v100 = fmul <1 x half> %v98, %v99
  %v101 = fneg <1 x half> %v100
  ret <1 x half> %v101
}
; run: 0x7c00, 0xc0f00000 ~> 0xfc00
; run: 0xc080, 0x0 ~> 0xfc00
; run: 0xc380, 0x14bcf1 ~> 0xfc00
; run: 0x60fe, 0x40400000 ~> 0xfc00
; run: 0x445e, 0xbf343539 ~> 0xfc00
; run: 0x4200, 0xc37f28c6 ~> 0xfb3e
define <4 x i3> @f17(<8 x i24> %a0, <8 x i32> %a1, i8 %a2) {
entry:
  %v1 = extractelement <8 x i32> %a1, i32 7
  %v2 = and i32 1317486583, 7
  %v3 = extractelement <8 x i32> %a1, i32 %v2
  %v4 = and i32 %v3, 7
  %v5 = extractelement <8 x i32> %a1, i32 %v4
  %v6 = and i32 %v5, 7
  %v7 = insertelement <8 x i32> %a1, i32 %v1, i32 %v6
  %v8 = xor <8 x i32> %v7, %a1
  %v9 = icmp ult <8 x i32> <i32 -100078654, i32 1676592598, i32 1073741824, i32 6, i32 -326181068, i32 31, i32 -2147483648, i32 -2147483648>, %v7
  %v10 = select <8 x i1> %v9, <8 x i32> %v8, <8 x i32> %v7
  %v11 = icmp ne <8 x i32> %v7, %v8
  %v12 = select <8 x i1> %v11, <8 x i32> %v10, <8 x i32> %a1
  %v13 = icmp ne <8 x i32> %v8, %v7
  %v14 = select <8 x i1> %v13, <8 x i32> %v12, <8 x i32> <i32 8784759, i32 -2147483648, i32 2, i32 -1576400148, i32 -582041624, i32 5, i32 6, i32 4040983>
  %v15 = add i8 %a2, %a2
  %v16 = xor <8 x i32> %v14, %v10
  switch i32 0, label %other17 [ i32 0, label %case18 i32 2, label %case19 ]
other17:
  %v21 = extractelement <8 x i32> %v16, i32 0
  %v22 = and i32 %v21, 7
  %v23 = extractelement <8 x i32> %v7, i32 %v22
  %v24 = and i32 %v23, 7
  br label %loop25
loop25:
  %v30 = phi i32 [ %v24, %other17 ], [ %left28, %latch26 ]
  %v31 = phi <8 x i32> [ %v16, %other17 ], [ %carried29, %latch26 ]
  %v32 = call i32 @llvm.ssub.sat.i32(i32 %v30, i32 %v30)
  %v33 = extractelement <8 x i24> %a0, i32 7
  %v34 = trunc i24 %v33 to i8
  %v35 = add i8 %v34, 1
  %v36 = icmp ugt i8 %v35, 1
  %v37 = select i1 %v36, i8 %v34, i8 3
  %v38 = urem i8 %v15, %v37
  %v39 = insertelement <8 x i8> <i8 127, i8 -120, i8 127, i8 -116, i8 0, i8 1, i8 -112, i8 -2>, i8 %v38, i32 3
  %v40 = sext <8 x i8> %v39 to <8 x i32>
  br label %latch26
latch26:
  %carried29 = add <8 x i32> %v31, %v40
  %left28 = sub i32 %v30, 1
  %again41 = icmp ne i32 %v30, 0
  br i1 %again41, label %loop25, label %exit27
exit27:
  %v42 = extractelement <8 x i32> %v31, i32 7
  %v43 = or i32 %v30, %v42
  %v44 = insertelement <8 x i32> <i32 -387900866, i32 1, i32 2147483647, i32 9, i32 2097153, i32 1360357149, i32 -2147483648, i32 -1841516028>, i32 %v43, i32 2
  br label %join20
case18:
  %v45 = alloca [4 x <8 x i32>], addrspace(0)
  %v46 = getelementptr <8 x i32>, ptr addrspace(0) %v45, i32 0
  store <8 x i32> %v14, ptr addrspace(0) %v46
  %v47 = getelementptr <8 x i32>, ptr addrspace(0) %v45, i32 1
  store <8 x i32> %v12, ptr addrspace(0) %v47
  %v48 = getelementptr <8 x i32>, ptr addrspace(0) %v45, i32 2
  store <8 x i32> %v8, ptr addrspace(0) %v48
  %v49 = getelementptr <8 x i32>, ptr addrspace(0) %v45, i32 3
  store <8 x i32> %v14, ptr addrspace(0) %v49
  %v50 = extractelement <8 x i32> %v10, i32 0
  %v51 = and i32 %v50, 3
  %v52 = getelementptr <8 x i32>, ptr addrspace(0) %v45, i32 %v51
  %v53 = extractelement <8 x i24> %a0, i32 4
  %v54 = sext i24 %v53 to i32
  %v55 = and i32 %v54, 7
  %v56 = extractelement <8 x i32> %v16, i32 %v55
  %v57 = and i32 %v56, 3
  %v58 = getelementptr <8 x i32>, ptr addrspace(0) %v45, i32 %v57
  store <8 x i32> %v7, ptr addrspace(0) %v52
  %v59 = load <8 x i32>, ptr addrspace(0) %v58
  %v60 = extractelement <8 x i32> %v16, i32 2
  %v61 = and i32 %v60, 7
  %v62 = extractelement <8 x i32> %v16, i32 %v61
  %v63 = and i32 %v62, 7
  %v64 = extractelement <8 x i32> %v10, i32 %v63
  %v65 = and i32 %v64, 7
  %v66 = extractelement <8 x i32> %v10, i32 %v65
  %v67 = and i32 %v66, 3
  switch i32 %v67, label %other68 [ i32 0, label %case69 i32 2, label %case70 ]
other68:
  %v72 = and i32 168935, 7
  %v73 = extractelement <8 x i32> %v7, i32 %v72
  %v74 = sext i32 %v73 to i33
  %v75 = trunc i33 %v74 to i32
  %v76 = and i32 %v75, 7
  %v77 = extractelement <8 x i32> %v16, i32 %v76
  %v78 = sext i32 %v77 to i33
  %v79 = insertelement <8 x i33> <i33 4186182723, i33 -1, i33 -2, i33 8, i33 1328114627, i33 -2280180971, i33 -4294967295, i33 368074>, i33 %v78, i32 3
  %v80 = trunc <8 x i33> %v79 to <8 x i32>
  br label %join71
case69:
  %v81 = xor i8 %v15, 11
  %v82 = call <8 x i32> @llvm.ctlz.v8i32(<8 x i32> %v16, i1 0)
  br label %join71
case70:
  %v83 = call <8 x i32> @llvm.fshl.v8i32(<8 x i32> %v10, <8 x i32> %v12, <8 x i32> %v59)
  %v84 = and <8 x i32> %v7, <i32 31, i32 31, i32 31, i32 31, i32 31, i32 31, i32 31, i32 31>
  %v85 = lshr <8 x i32> %v8, %v84
  br label %join71
join71:
  %v86 = phi <8 x i32> [ %v80, %other68 ], [ %v82, %case69 ], [ %v85, %case70 ]
  br label %join20
case19:
  %v87 = and i8 %v15, 7
  %v88 = ashr i8 %v15, %v87
  %v89 = and <8 x i32> %v7, <i32 31, i32 31, i32 31, i32 31, i32 31, i32 31, i32 31, i32 31>
  %v90 = shl <8 x i32> %v10, %v89
  br label %join20
join20:
  %v91 = phi <8 x i32> [ %v44, %exit27 ], [ %v86, %join71 ], [ %v90, %case19 ]
  %v92 = and i32 128002421, 7
  %v93 = extractelement <8 x i32> %v91, i32 %v92
  %v94 = and i32 %v93, 7
  %v95 = extractelement <8 x i32> %v16, i32 %v94
  %v96 = and i32 %v95, 7
  br label %loop97
loop97:
  %v102 = phi i32 [ %v96, %join20 ], [ %left100, %latch98 ]
  %v103 = phi i8 [ %a2, %join20 ], [ %carried101, %latch98 ]
  %v104 = xor <8 x i32> %v7, %v12
  %v105 = insertelement <4 x i8> <i8 -91, i8 -9, i8 -127, i8 24>, i8 %v15, i32 0
  %v106 = trunc <4 x i8> %v105 to <4 x i3>
  %v107 = and i32 %v95, 3
  %v108 = extractelement <4 x i3> %v106, i32 %v107
  %v109 = sext i3 %v108 to i32
  %v110 = and i32 %v109, 3
  %v111 = extractelement <4 x i3> %v106, i32 %v110
  %v112 = sext i3 %v111 to i8
  br label %latch98
latch98:
  %carried101 = add i8 %v103, %v112
  %left100 = sub i32 %v102, 1
  %again113 = icmp ne i32 %v102, 0
  br i1 %again113, label %loop97, label %exit99
exit99:
  %v114 = call i8 @llvm.smax.i8(i8 %v103, i8 %v15)
  %v115 = and <4 x i3> %v106, %v106
  %v116 = insertelement <4 x i8> <i8 0, i8 -128, i8 -125, i8 20>, i8 %v114, i32 3
  %v117 = trunc <4 x i8> %v116 to <4 x i3>
  %v118 = xor <4 x i3> %v115, %v117
  %v119 = insertelement <4 x i8> <i8 71, i8 35, i8 -127, i8 -67>, i8 %carried101, i32 1
  %v120 = trunc <4 x i8> %v119 to <4 x i3>
  %v121 = xor <4 x i3> %v118, %v120
  %v122 = xor <4 x i3> %v121, %v106
  ret <4 x i3> %v122
}
; run: 0x80, 0x24, 0x10000, 0x15e, 0x8, 0x1f0, 0x8, 0x5, 0xbfeb, 0x6, 0x7fff, 0x83da2709, 0xf2d8405e, 0xd7f1ecc7, 0x3a203e27, 0x80000000, 0x12 ~> 0x7, 0x6, 0x2, 0x1
; run: 0x7fffff, 0xfffffe, 0x9, 0x9e9fb4, 0x1001, 0x400000, 0x51da55, 0xbc8350, 0x5, 0x20000001, 0x633921bf, 0x2, 0x7fffff, 0x80000001, 0x80000000, 0x36c5ff17, 0x7f ~> 0x7, 0x0, 0x2, 0x2
; run: 0x0, 0x19, 0xdc1382, 0xef, 0x116f5, 0x6c0d1d, 0x1e5530, 0x7fffff, 0x800, 0x9d32c3a3, 0x100, 0x8001, 0x801, 0x1, 0xed7a625f, 0xcaf1846f, 0x80 ~> 0x7, 0x0, 0x2, 0x5
; run: 0x13, 0xfffffe, 0xeca79, 0x800001, 0x80001, 0xf8104c, 0x1, 0xcf4af, 0x2, 0xa5d55116, 0xefa54432, 0x30313df3, 0x6, 0x386, 0x6a429c2f, 0xfffffffd, 0x56 ~> 0x7, 0x2, 0x2, 0x3
; run: 0x7fffff, 0x7fffff, 0x770, 0x29b1a2, 0x2f56, 0xeefa89, 0xc6c028, 0xfffffe, 0x6c228a0f, 0x80000001, 0x72642906, 0x2001, 0x254, 0x7, 0x8, 0x40000, 0x81 ~> 0x7, 0x2, 0x2, 0x7
; run: 0x9a4327, 0xdc7720, 0x22f22b, 0x0, 0x448736, 0x1000, 0x8, 0x800001, 0x4, 0x405fcf35, 0xbad6005e, 0x7fffffff, 0x1ebb18, 0xaaf0e536, 0x5, 0x0, 0x11 ~> 0x7, 0x2, 0x2, 0x7
define half @f18(<1 x float> %a0, <3 x i1> %a1, float %a2, half %a3) {
entry:
  %v1 = call half @llvm.rint.f16(half %a3)
  %v2 = fmul half %a3, 0xHBF00
  %v3 = fmul half %v2, %a3
  %v4 = call i32 @llvm.fptoui.sat.i32.f16(half %v1)
  %v5 = and i32 %v4, 3
  switch i32 %v5, label %other6 [ i32 0, label %case7 i32 2, label %case8 ]
other6:
  %v10 = fneg half %v1
  %v11 = alloca [4 x half], addrspace(0)
  %v12 = getelementptr half, ptr addrspace(0) %v11, i32 0
  store half %a3, ptr addrspace(0) %v12
  %v13 = getelementptr half, ptr addrspace(0) %v11, i32 1
  store half %a3, ptr addrspace(0) %v13
  %v14 = getelementptr half, ptr addrspace(0) %v11, i32 2
  store half %v3, ptr addrspace(0) %v14
  %v15 = getelementptr half, ptr addrspace(0) %v11, i32 3
  store half %v10, ptr addrspace(0) %v15
  %v16 = call i32 @llvm.fptosi.sat.i32.f16(half %v2)
  %v17 = and i32 %v16, 3
  %v18 = getelementptr half, ptr addrspace(0) %v11, i32 %v17
  %v19 = getelementptr half, ptr addrspace(0) %v11, i32 3
  store half %v2, ptr addrspace(0) %v18
  %v20 = load half, ptr addrspace(0) %v19
  br label %join9
case7:
  %v21 = fmul half %v1, 0xH03E3
  switch i32 3, label %other22 [ i32 0, label %case23 i32 2, label %case24 ]
other22:
  %v26 = fcmp one half %v2, 0xH0000
  %v27 = select i1 %v26, half %v2, half 0xH4000
  %v28 = call half @llvm.maxnum.f16(half %v1, half %v27)
  %v29 = fcmp one half %v28, 0xH0000
  %v30 = select i1 %v29, half %v28, half 0xH4000
  %v31 = call half @llvm.maxnum.f16(half %v21, half %v30)
  br label %join25
case23:
  %v32 = call half @llvm.floor.f16(half %v3)
  %v33 = fcmp one half %v32, 0xH0000
  %v34 = select i1 %v33, half %v32, half 0xH4000
  %v35 = call half @llvm.maxnum.f16(half %v2, half %v34)
  br label %join25
case24:
  %v36 = fcmp ult half %v21, %a3
  %v37 = select i1 %v36, half %v21, half %v3
  %v38 = call half @llvm.roundeven.f16(half %v2)
  br label %join25
join25:
  %v39 = phi half [ %v31, %other22 ], [ %v35, %case23 ], [ %v38, %case24 ]
  br label %join9
case8:
  %v40 = fadd half %v2, %v2
  %v41 = fcmp one half %v1, 0xH0000
  %v42 = select i1 %v41, half %v1, half 0xH4000
  %v43 = call half @llvm.minnum.f16(half %v3, half %v42)
  br label %join9
join9:
  %v44 = phi half [ %v20, %other6 ], [ %v39, %join25 ], [ %v43, %case8 ]
  %v45 = fcmp one half %v44, 0xH0000
  %v46 = select i1 %v45, half %v44, half 0xH4000
  %v47 = call half @llvm.minnum.f16(half %v3, half %v46)
  %v48 = call float @llvm.rint.f32(float %a2)
  br label %loop49
loop49:
  %v54 = phi i32 [ 4, %join9 ], [ %left52, %latch50 ]
  %v55 = phi half [ %v44, %join9 ], [ %carried53, %latch50 ]
  %v56 = fcmp ord float %v48, %v48
  %v57 = select i1 %v56, float %v48, float 0x36A0000000000000
  %v58 = bitcast float %v57 to i32
  %v59 = and i32 %v58, 3
  switch i32 %v59, label %other60 [ i32 0, label %case61 i32 2, label %case62 ]
other60:
  %v64 = alloca [4 x half], addrspace(0)
  %v65 = getelementptr half, ptr addrspace(0) %v64, i32 0
  store half 0xH8000, ptr addrspace(0) %v65
  %v66 = getelementptr half, ptr addrspace(0) %v64, i32 1
  store half %v3, ptr addrspace(0) %v66
  %v67 = getelementptr half, ptr addrspace(0) %v64, i32 2
  store half %v44, ptr addrspace(0) %v67
  %v68 = getelementptr half, ptr addrspace(0) %v64, i32 3
  store half 0xH01D3, ptr addrspace(0) %v68
  %v69 = call i32 @llvm.fptoui.sat.i32.f16(half %v55)
  %v70 = and i32 %v69, 3
  %v71 = getelementptr half, ptr addrspace(0) %v64, i32 %v70
  %v72 = and i32 2147483647, 3
  %v73 = getelementptr half, ptr addrspace(0) %v64, i32 %v72
  store half %v2, ptr addrspace(0) %v71
  %v74 = load half, ptr addrspace(0) %v73
  %v75 = and i32 %v54, 127
  %v76 = sitofp i32 %v75 to half
  br label %join63
case61:
  %v77 = fcmp oge half %v47, %v44
  %v78 = select i1 %v77, half %v1, half %v55
  %v79 = alloca [4 x half], addrspace(0)
  %v80 = getelementptr half, ptr addrspace(0) %v79, i32 0
  store half 0xHD327, ptr addrspace(0) %v80
  %v81 = getelementptr half, ptr addrspace(0) %v79, i32 1
  store half 0xH02CA, ptr addrspace(0) %v81
  %v82 = getelementptr half, ptr addrspace(0) %v79, i32 2
  store half %v3, ptr addrspace(0) %v82
  %v83 = getelementptr half, ptr addrspace(0) %v79, i32 3
  store half %v55, ptr addrspace(0) %v83
  %v84 = getelementptr half, ptr addrspace(0) %v79, i32 3
  %v85 = and i32 %v54, 3
  %v86 = getelementptr half, ptr addrspace(0) %v79, i32 %v85
  store half %v2, ptr addrspace(0) %v84
  %v87 = load half, ptr addrspace(0) %v86
  br label %join63
case62:
  %v88 = call half @llvm.ceil.f16(half %v55)
  %v89 = alloca [4 x half], addrspace(0)
  %v90 = getelementptr half, ptr addrspace(0) %v89, i32 0
  store half %v88, ptr addrspace(0) %v90
  %v91 = getelementptr half, ptr addrspace(0) %v89, i32 1
  store half %v88, ptr addrspace(0) %v91
  %v92 = getelementptr half, ptr addrspace(0) %v89, i32 2
  store half %v88, ptr addrspace(0) %v92
  %v93 = getelementptr half, ptr addrspace(0) %v89, i32 3
  store half 0xH4580, ptr addrspace(0) %v93
  %v94 = call i32 @llvm.fptosi.sat.i32.f16(half %v44)
  %v95 = and i32 %v94, 3
  %v96 = getelementptr half, ptr addrspace(0) %v89, i32 %v95
  %v97 = and i32 %v54, 3
  %v98 = getelementptr half, ptr addrspace(0) %v89, i32 %v97
  store half %v1, ptr addrspace(0) %v96
  %v99 = load half, ptr addrspace(0) %v98
  br label %join63
join63:
  %v100 = phi half [ %v76, %other60 ], [ %v87, %case61 ], [ %v99, %case62 ]
  %v101 = insertelement <3 x half> <half 0xHB6FA, half 0xHD272, half 0xHB17B>, half %v100, i32 2
  %v102 = call <3 x i32> @llvm.fptosi.sat.v3i32.v3f16(<3 x half> %v101)
  %v103 = insertelement <3 x i32> <i32 -2147483648, i32 2083132382, i32 -2147483648>, i32 %v54, i32 2
  %v104 = icmp sge <3 x i32> %v102, %v103
  %v105 = insertelement <3 x float> <float 0xC00E000000000000, float 0xBFF4000000000000, float 0x405EDED760000000>, float %v48, i32 1
  %v106 = call <3 x i1> @llvm.fptosi.sat.v3i1.v3f32(<3 x float> %v105)
  %v107 = select <3 x i1> %v104, <3 x i1> %a1, <3 x i1> %v106
  %v108 = extractelement <3 x i1> %v107, i32 1
  %v109 = zext i1 %v108 to i32
  %v110 = and i32 %v109, 1
  %v111 = extractelement <3 x i1> %v107, i32 %v110
  %v112 = uitofp i1 %v111 to half
  br label %latch50
latch50:
  %carried53 = fadd half %v55, %v112
  %left52 = sub i32 %v54, 1
  %again113 = icmp ne i32 %v54, 0
  br i1 %again113, label %loop49, label %exit51
exit51:
  %v114 = insertelement <2 x i32> <i32 131071, i32 58504316>, i32 %v54, i32 1
  %v115 = call half @llvm.ceil.f16(half %v100)
  %v116 = insertelement <2 x half> <half 0xH7C00, half 0xHBF00>, half %v100, i32 1
  %v117 = call <2 x i32> @llvm.fptoui.sat.v2i32.v2f16(<2 x half> %v116)
  %v118 = call <2 x i32> @llvm.smax.v2i32(<2 x i32> %v114, <2 x i32> %v117)
  %v119 = or <2 x i32> %v118, %v114
  %v120 = fmul half %carried53, %v2
  ret half %v120
}
; run: 0x3fa00000, 0x1, 0x0, 0x0, 0x0, 0x0 ~> 0x8000
; run: 0xc0800000, 0x0, 0x0, 0x0, 0xc224d4e1, 0xce71 ~> 0x6869
; run: 0xbfa00000, 0x1, 0x1, 0x1, 0x6f0d4634, 0xfe00 ~> 0xfe00
; run: 0x80000000, 0x1, 0x0, 0x1, 0x7fc00000, 0x9fdd ~> 0x2c50
; run: 0xc424357b, 0x0, 0x1, 0x0, 0xa0271eb6, 0x4998 ~> 0x5abb
; run: 0x41ce54bc, 0x1, 0x1, 0x0, 0x418352b7, 0xd388 ~> 0x71b0
define i32 @f19(i32 %a0, i32 %a1) {
entry:
  %v1 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a1, i32 %a1)
  %v2 = extractvalue { i32, i1 } %v1, 0
  %v3 = extractvalue { i32, i1 } %v1, 1
  %v4 = select i1 %v3, i32 %a1, i32 %v2
  %v5 = icmp ugt i32 %v4, %a0
  br i1 %v5, label %then6, label %else7
then6:
  %v9 = call i32 @llvm.fshr.i32(i32 %v4, i32 -2147483647, i32 %v4)
  switch i32 2, label %other10 [ i32 0, label %case11 i32 2, label %case12 ]
other10:
  %v14 = icmp ult i32 -1794280439, %v9
  %v15 = select i1 %v14, i32 %v4, i32 %a0
  %v16 = call i32 @llvm.fshl.i32(i32 %v15, i32 %v15, i32 %v15)
  br label %join13
case11:
  %v17 = and i32 1020183293, 31
  %v18 = shl i32 %v9, %v17
  %v19 = call i32 @llvm.sadd.sat.i32(i32 %a0, i32 %v18)
  br label %join13
case12:
  %v20 = call i32 @llvm.fshr.i32(i32 %v9, i32 %v9, i32 %v9)
  %v21 = sub i32 %v20, %v9
  br label %join13
join13:
  %v22 = phi i32 [ %v16, %other10 ], [ %v19, %case11 ], [ %v21, %case12 ]
  br label %join8
else7:
  %v23 = xor i32 %v4, %v4
  %v24 = call i32 @llvm.umax.i32(i32 %v23, i32 %a0)
  br label %join8
join8:
  %v25 = phi i32 [ %v22, %join13 ], [ %v24, %else7 ]
  %v26 = and i32 %v25, 31
  %v27 = shl i32 %a1, %v26
  %v28 = call i32 @llvm.fshl.i32(i32 %v25, i32 %v25, i32 %v27)
  %v29 = and i32 %v4, 3
  switch i32 %v29, label %other30 [ i32 0, label %case31 i32 2, label %case32 ]
other30:
  %v34 = icmp sle i32 %v28, %v27
  %v35 = select i1 %v34, i32 %a0, i32 %v28
  %v36 = sub i32 %v35, %v25
  br label %join33
case31:
  switch i32 2, label %other37 [ i32 0, label %case38 i32 2, label %case39 ]
other37:
  %v41 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %v28, i32 8388608)
  %v42 = extractvalue { i32, i1 } %v41, 0
  %v43 = extractvalue { i32, i1 } %v41, 1
  %v44 = select i1 %v43, i32 8388608, i32 %v42
  %v45 = alloca [4 x i32], addrspace(0)
  %v46 = getelementptr i32, ptr addrspace(0) %v45, i32 0
  store i32 %v44, ptr addrspace(0) %v46
  %v47 = getelementptr i32, ptr addrspace(0) %v45, i32 1
  store i32 %v27, ptr addrspace(0) %v47
  %v48 = getelementptr i32, ptr addrspace(0) %v45, i32 2
  store i32 67108865, ptr addrspace(0) %v48
  %v49 = getelementptr i32, ptr addrspace(0) %v45, i32 3
  store i32 %a1, ptr addrspace(0) %v49
  %v50 = getelementptr i32, ptr addrspace(0) %v45, i32 3
  %v51 = getelementptr i32, ptr addrspace(0) %v45, i32 1
  store i32 %v44, ptr addrspace(0) %v50
  %v52 = load i32, ptr addrspace(0) %v51
  br label %join40
case38:
  %v53 = icmp ne i32 %a0, 6393
  %v54 = select i1 %v53, i32 %a0, i32 -2147483647
  %v55 = icmp ule i32 %v28, %a1
  %v56 = select i1 %v55, i32 %a1, i32 %v54
  br label %join40
case39:
  %v57 = or i32 %v27, %a1
  %v58 = add i32 8388608, 1
  %v59 = icmp ugt i32 %v58, 1
  %v60 = select i1 %v59, i32 8388608, i32 3
  %v61 = udiv i32 %v27, %v60
  br label %join40
join40:
  %v62 = phi i32 [ %v52, %other37 ], [ %v56, %case38 ], [ %v61, %case39 ]
  %v63 = call i32 @llvm.smin.i32(i32 %v28, i32 %v62)
  br label %join33
case32:
  %v64 = and i32 %v4, 31
  %v65 = shl i32 %a1, %v64
  %v66 = icmp ule i32 %v25, %v65
  br i1 %v66, label %then67, label %else68
then67:
  %v70 = call i32 @llvm.umin.i32(i32 %v65, i32 %v27)
  %v71 = add i32 %a1, 1
  %v72 = icmp ugt i32 %v71, 1
  %v73 = select i1 %v72, i32 %a1, i32 3
  %v74 = urem i32 %v28, %v73
  br label %join69
else68:
  %v75 = and i32 %v27, %v4
  %v76 = insertelement <8 x i32> <i32 3440166, i32 3, i32 -676228683, i32 -1702390029, i32 1465271232, i32 -160594561, i32 4096, i32 268435457>, i32 %v28, i32 2
  %v77 = zext <8 x i32> %v76 to <8 x i128>
  %v78 = extractelement <8 x i128> %v77, i32 5
  %v79 = trunc i128 %v78 to i32
  br label %join69
join69:
  %v80 = phi i32 [ %v74, %then67 ], [ %v79, %else68 ]
  br label %join33
join33:
  %v81 = phi i32 [ %v36, %other30 ], [ %v63, %join40 ], [ %v80, %join69 ]
  br label %loop82
loop82:
  %v87 = phi i32 [ 1, %join33 ], [ %left85, %latch83 ]
  %v88 = phi i32 [ %v81, %join33 ], [ %carried86, %latch83 ]
  %v89 = sub i32 %v88, 0
  %v90 = or i32 %v88, %v89
  br label %latch83
latch83:
  %carried86 = add i32 %v88, %v90
  %left85 = sub i32 %v87, 1
  %again91 = icmp ne i32 %v87, 0
  br i1 %again91, label %loop82, label %exit84
exit84:
  %v92 = and i32 %v25, %carried86
  %v93 = and i32 %v89, 31
  %v94 = lshr i32 %v28, %v93
  %v95 = and i32 -1070735330, 31
  %v96 = ashr i32 %v4, %v95
  %v97 = call i32 @llvm.umax.i32(i32 %v88, i32 %a1)
  %v98 = icmp uge i32 %v96, %v88
  br i1 %v98, label %then99, label %else100
then99:
  %v102 = call i32 @llvm.sadd.sat.i32(i32 %v90, i32 %v97)
  %v103 = trunc i32 %v90 to i3
  %v104 = sext i3 %v103 to i32
  br label %join101
else100:
  %v105 = call i32 @llvm.umax.i32(i32 %v28, i32 %carried86)
  %v106 = and i32 %v87, %v92
  br label %join101
join101:
  %v107 = phi i32 [ %v104, %then99 ], [ %v106, %else100 ]
  %v108 = and i32 %v96, 31
  %v109 = lshr i32 %v87, %v108
  %v110 = xor i32 %v109, %v107
  %v111 = xor i32 %v110, %v97
  %v112 = xor i32 %v111, %v96
  ret i32 %v112
}
; run: 0x7fffffff, 0x3fa0ade9 ~> 0x3fa0ade8
; run: 0x1f7acec7, 0x1f ~> 0x1f
; run: 0x80000000, 0xabb7c1cb ~> 0x54483e35
; run: 0x20001, 0x80001 ~> 0x80001
; run: 0xffffffff, 0xaf0c5325 ~> 0x50f3acdb
; run: 0xb9b194bf, 0x7 ~> 0xecdb0afe
define i32 @f20(double %a0, <2 x double> %a1, i13 %a2, <8 x i64> %a3) {
entry:
  br label %loop1
loop1:
  %v6 = phi i32 [ 7, %entry ], [ %left4, %latch2 ]
  %v7 = phi <8 x i64> [ %a3, %entry ], [ %carried5, %latch2 ]
  %v8 = or i32 %v6, -2147483647
  %v9 = and <8 x i64> %a3, <i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63>
  %v10 = lshr <8 x i64> %v7, %v9
  br label %latch2
latch2:
  %carried5 = add <8 x i64> %v7, %v10
  %left4 = sub i32 %v6, 1
  %again11 = icmp ne i32 %v6, 0
  br i1 %again11, label %loop1, label %exit3
exit3:
  %v12 = add i32 %v8, -1874890852
  %v13 = and i32 -3, 31
  %v14 = shl i32 %v12, %v13
  %v15 = alloca [4 x i32], addrspace(0)
  %v16 = getelementptr i32, ptr addrspace(0) %v15, i32 0
  store i32 1950872425, ptr addrspace(0) %v16
  %v17 = getelementptr i32, ptr addrspace(0) %v15, i32 1
  store i32 %v14, ptr addrspace(0) %v17
  %v18 = getelementptr i32, ptr addrspace(0) %v15, i32 2
  store i32 %v8, ptr addrspace(0) %v18
  %v19 = getelementptr i32, ptr addrspace(0) %v15, i32 3
  store i32 %v14, ptr addrspace(0) %v19
  %v20 = getelementptr i32, ptr addrspace(0) %v15, i32 3
  %v21 = getelementptr i32, ptr addrspace(0) %v15, i32 1
  store i32 %v14, ptr addrspace(0) %v20
  %v22 = load i32, ptr addrspace(0) %v21
  %v23 = uitofp i32 %v6 to double
  %v24 = uitofp i32 %v14 to double
  %v25 = fcmp une double %v23, %v24
  %v26 = select i1 %v25, i32 %v14, i32 %v12
  %v27 = call i32 @llvm.umin.i32(i32 %v26, i32 -612994304)
  %v28 = and i32 %v14, 7
  br label %loop29
loop29:
  %v34 = phi i32 [ %v28, %exit3 ], [ %left32, %latch30 ]
  %v35 = phi i32 [ %v12, %exit3 ], [ %carried33, %latch30 ]
  %v36 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %v26, i32 59)
  %v37 = extractvalue { i32, i1 } %v36, 0
  %v38 = extractvalue { i32, i1 } %v36, 1
  %v39 = select i1 %v38, i32 59, i32 %v37
  %v40 = and i32 %v26, 31
  %v41 = ashr i32 %v12, %v40
  br label %latch30
latch30:
  %carried33 = add i32 %v35, %v41
  %left32 = sub i32 %v34, 1
  %again42 = icmp ne i32 %v34, 0
  br i1 %again42, label %loop29, label %exit31
exit31:
  %v43 = add i32 %v39, %v14
  switch i32 2, label %other44 [ i32 0, label %case45 i32 2, label %case46 ]
other44:
  %v48 = and i32 %v12, %v41
  br label %loop49
loop49:
  %v54 = phi i32 [ 7, %other44 ], [ %left52, %latch50 ]
  %v55 = phi i32 [ %v48, %other44 ], [ %carried53, %latch50 ]
  %v56 = insertelement <8 x i32> <i32 -2147483648, i32 -1428799024, i32 359592075, i32 -1305239282, i32 9, i32 -202423260, i32 -1822352011, i32 33>, i32 %v27, i32 5
  %v57 = zext <8 x i32> %v56 to <8 x i64>
  %v58 = call <8 x i64> @llvm.sadd.sat.v8i64(<8 x i64> %v10, <8 x i64> %v57)
  %v59 = insertelement <8 x i32> <i32 -2147483648, i32 -403490419, i32 639894426, i32 -2147483648, i32 67108865, i32 -334108394, i32 5, i32 476221545>, i32 %v8, i32 2
  %v60 = sext <8 x i32> %v59 to <8 x i64>
  %v61 = and <8 x i64> %v60, <i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63>
  %v62 = shl <8 x i64> %v10, %v61
  %v63 = and i32 %v12, 7
  %v64 = extractelement <8 x i64> %v62, i32 %v63
  %v65 = trunc i64 %v64 to i32
  br label %latch50
latch50:
  %carried53 = add i32 %v55, %v65
  %left52 = sub i32 %v54, 1
  %again66 = icmp ne i32 %v54, 0
  br i1 %again66, label %loop49, label %exit51
exit51:
  br label %join47
case45:
  %v67 = add i32 84943600, 1
  %v68 = icmp ugt i32 %v67, 1
  %v69 = select i1 %v68, i32 84943600, i32 3
  %v70 = urem i32 %v35, %v69
  %v71 = sext i32 %v41 to i33
  %v72 = trunc i33 %v71 to i32
  br label %join47
case46:
  %v73 = icmp sle i32 %v35, %v22
  br i1 %v73, label %then74, label %else75
then74:
  %v77 = xor i32 %carried33, %v39
  %v78 = sub i32 %v77, %v41
  %v79 = insertelement <8 x i32> <i32 -1, i32 2438, i32 -292325974, i32 -1, i32 1200514829, i32 2147483647, i32 -2147483647, i32 1212996410>, i32 %v78, i32 3
  %v80 = sext <8 x i32> %v79 to <8 x i64>
  br label %join76
else75:
  %v81 = call i32 @llvm.ssub.sat.i32(i32 %v43, i32 %v12)
  %v82 = sext i32 %carried33 to i64
  %v83 = icmp ne i64 -9223372036854775807, %v82
  %v84 = select i1 %v83, i32 %v8, i32 1
  %v85 = insertelement <8 x i32> <i32 1073741823, i32 1946825718, i32 -2102856762, i32 4095, i32 -2147483647, i32 131073, i32 3, i32 1908484722>, i32 %v84, i32 2
  %v86 = zext <8 x i32> %v85 to <8 x i64>
  br label %join76
join76:
  %v87 = phi <8 x i64> [ %v80, %then74 ], [ %v86, %else75 ]
  %v88 = insertelement <8 x i32> <i32 17, i32 1779, i32 931, i32 -1309806239, i32 210882432, i32 4, i32 -2147483647, i32 -2147483647>, i32 %v14, i32 7
  %v89 = zext <8 x i32> %v88 to <8 x i128>
  %v90 = and i32 %carried33, 7
  %v91 = extractelement <8 x i128> %v89, i32 %v90
  %v92 = trunc i128 %v91 to i32
  br label %join47
join47:
  %v93 = phi i32 [ %carried53, %exit51 ], [ %v72, %case45 ], [ %v92, %join76 ]
  %v94 = and i32 %carried33, 3
  switch i32 %v94, label %other95 [ i32 0, label %case96 i32 2, label %case97 ]
other95:
  %v99 = call i32 @llvm.usub.sat.i32(i32 %v26, i32 -1616035231)
  %v100 = add i32 %v26, 1
  %v101 = icmp ugt i32 %v100, 1
  %v102 = select i1 %v101, i32 %v26, i32 3
  %v103 = srem i32 %v43, %v102
  br label %join98
case96:
  %v104 = call i32 @llvm.usub.sat.i32(i32 %v34, i32 %carried33)
  %v105 = xor i32 %v12, %v8
  br label %join98
case97:
  %v106 = icmp sgt i32 1024, -1566468570
  %v107 = select i1 %v106, i32 %carried33, i32 %v93
  %v108 = insertelement <8 x i32> <i32 -1999724568, i32 79810, i32 -542629495, i32 -2147483648, i32 180503272, i32 4, i32 65537, i32 114737>, i32 %v39, i32 5
  %v109 = sext <8 x i32> %v108 to <8 x i128>
  %v110 = and i32 %v93, 7
  %v111 = extractelement <8 x i128> %v109, i32 %v110
  %v112 = trunc i128 %v111 to i32
  br label %join98
join98:
  %v113 = phi i32 [ %v103, %other95 ], [ %v105, %case96 ], [ %v112, %case97 ]
  %v114 = alloca [4 x i32], addrspace(0)
  %v115 = getelementptr i32, ptr addrspace(0) %v114, i32 0
  store i32 131072, ptr addrspace(0) %v115
  %v116 = getelementptr i32, ptr addrspace(0) %v114, i32 1
  store i32 %v14, ptr addrspace(0) %v116
  %v117 = getelementptr i32, ptr addrspace(0) %v114, i32 2
  store i32 %v41, ptr addrspace(0) %v117
  %v118 = getelementptr i32, ptr addrspace(0) %v114, i32 3
  store i32 %v113, ptr addrspace(0) %v118
  %v119 = and i32 %v39, 3
  %v120 = getelementptr i32, ptr addrspace(0) %v114, i32 %v119
  %v121 = and i32 %v22, 3
  %v122 = getelementptr i32, ptr addrspace(0) %v114, i32 %v121
  store i32 %v34, ptr addrspace(0) %v120
  %v123 = load i32, ptr addrspace(0) %v122
  %v124 = icmp uge i32 %v93, %v113
  %v125 = select i1 %v124, i32 %v22, i32 %v34
  %v126 = xor i32 %v125, %v123
  %v127 = xor i32 %v126, %v113
  %v128 = xor i32 %v127, %v93
  ret i32 %v128
}
; run: 0xbff8000000000000, 0xd7fac93ca3b85fad, 0x8268d39c76d4e4d9, 0x20, 0x33c11d58e05f, 0xab5ef387349de5d, 0xc95924211d344f53, 0x100000000, 0x7, 0x9, 0x7fffffffffffffff, 0xf8d628879a82dc42 ~> 0x800203a3
; run: 0x400c000000000000, 0x3fd2ef6fa55dd318, 0xbff8000000000000, 0x1001, 0x6c68, 0xc32c0d8f155a836c, 0x401, 0x100001, 0xf679ab23154d878b, 0x1fff, 0x8000000000000001, 0x5eec96bbccc092c2 ~> 0x800203a3
; run: 0xc006000000000000, 0x3fe0000000000000, 0xc03b30e9b0b1de91, 0x140d, 0x2000000000000001, 0xbdd0bb832d5c5a6a, 0xbce4ff45c760229c, 0x7be51c3ee7ed8903, 0x327a0227aef1f1ff, 0x100000000001, 0x3, 0x36da31c73e7d42c6 ~> 0x800203a3
; run: 0xc004000000000000, 0xfa99afcc5b20e5c4, 0xc006000000000000, 0x11dd, 0x8000000000000000, 0xa6bca3044502cf04, 0x1fffff, 0x550f5e05bee8e321, 0x7fffffffffffffff, 0x2000000000000, 0x7fffffffffffffff, 0x56fd68 ~> 0x800203a3
; run: 0x8000000000000000, 0x3ff9c9818576260d, 0x0, 0x1bc6, 0x8000000000000001, 0x6a077290fb87ec37, 0x1, 0x411a6, 0x7fffffffffffffff, 0x1c15cfd7768eaba7, 0x8ef28dbf64ea6f1d, 0x8000000000000001 ~> 0x800203a3
; run: 0x408b61d72e240d94, 0xc018000000000000, 0xc02fee6e6aab5df9, 0x200, 0x30206992b7ad0b, 0x7fffffffffffffff, 0x1000000001, 0xe9d1204a65e80423, 0x99aa4844d524985f, 0x2, 0x3, 0x8000000000000000 ~> 0x800203a3
define i32 @f21(i65 %a0, <4 x float> %a1, <3 x i128> %a2, i64 %a3) {
entry:
  %v1 = and <3 x i128> %a2, <i128 127, i128 127, i128 127>
  %v2 = ashr <3 x i128> %a2, %v1
  %v3 = call i64 @llvm.bitreverse.i64(i64 %a3)
  %v4 = call { <3 x i128>, <3 x i1> } @llvm.ssub.with.overflow.v3i128(<3 x i128> %v2, <3 x i128> %v2)
  %v5 = extractvalue { <3 x i128>, <3 x i1> } %v4, 0
  %v6 = extractvalue { <3 x i128>, <3 x i1> } %v4, 1
  %v7 = select <3 x i1> %v6, <3 x i128> %v2, <3 x i128> %v5
  %v8 = trunc i64 %a3 to i32
  %v9 = and i32 %v8, 1
  %v10 = extractelement <3 x i128> %v7, i32 %v9
  %v11 = trunc i128 %v10 to i32
  %v12 = and i32 %v11, 3
  switch i32 %v12, label %other13 [ i32 0, label %case14 i32 2, label %case15 ]
other13:
  switch i32 2, label %other17 [ i32 0, label %case18 i32 2, label %case19 ]
other17:
  %v21 = extractelement <3 x i128> %v7, i32 2
  %v22 = trunc i128 %v21 to i64
  %v23 = add i64 %v22, 1
  %v24 = icmp ugt i64 %v23, 1
  %v25 = select i1 %v24, i64 %v22, i64 3
  %v26 = urem i64 %v3, %v25
  %v27 = mul i64 %a3, %v26
  %v28 = insertelement <3 x i64> <i64 254281, i64 -5716069147909458914, i64 -9223372036854775808>, i64 %v27, i32 1
  %v29 = zext <3 x i64> %v28 to <3 x i128>
  br label %join20
case18:
  %v30 = sub <3 x i128> %v2, <i128 67572302442, i128 166375016284046788177594287612051098887, i128 -2>
  %v31 = icmp slt <3 x i128> <i128 1, i128 2, i128 6>, %v30
  %v32 = select <3 x i1> %v31, <3 x i128> %v2, <3 x i128> %v7
  br label %join20
case19:
  %v33 = icmp eq <3 x i128> %v7, <i128 4951760157141521099596496895, i128 170141183460469231731687303715884105727, i128 1>
  %v34 = select <3 x i1> %v33, <3 x i128> %a2, <3 x i128> %a2
  %v35 = add <3 x i128> %v7, <i128 1, i128 1, i128 1>
  %v36 = icmp ugt <3 x i128> %v35, <i128 1, i128 1, i128 1>
  %v37 = select <3 x i1> %v36, <3 x i128> %v7, <3 x i128> <i128 3, i128 3, i128 3>
  %v38 = udiv <3 x i128> %a2, %v37
  br label %join20
join20:
  %v39 = phi <3 x i128> [ %v29, %other17 ], [ %v32, %case18 ], [ %v38, %case19 ]
  %v40 = or <3 x i128> %v39, %v7
  br label %join16
case14:
  %v41 = and i64 %v3, 63
  %v42 = shl i64 %v3, %v41
  %v43 = and <3 x i128> %a2, <i128 127, i128 127, i128 127>
  %v44 = shl <3 x i128> %a2, %v43
  br label %join16
case15:
  %v45 = alloca [4 x <4 x float>], addrspace(0)
  %v46 = getelementptr <4 x float>, ptr addrspace(0) %v45, i32 0
  store <4 x float> <float 0x0000000000000000, float 0x3FE081C920000000, float 0xC04385A280000000, float 0x3FB282F920000000>, ptr addrspace(0) %v46
  %v47 = shufflevector <3 x i128> %v2, <3 x i128> %v7, <4 x i32> <i32 2, i32 4, i32 4, i32 1>
  %v48 = uitofp <4 x i128> %v47 to <4 x float>
  %v49 = getelementptr <4 x float>, ptr addrspace(0) %v45, i32 1
  store <4 x float> %v48, ptr addrspace(0) %v49
  %v50 = shufflevector <3 x i128> %v7, <3 x i128> %v2, <4 x i32> <i32 2, i32 3, i32 3, i32 2>
  %v51 = uitofp <4 x i128> %v50 to <4 x float>
  %v52 = getelementptr <4 x float>, ptr addrspace(0) %v45, i32 2
  store <4 x float> %v51, ptr addrspace(0) %v52
  %v53 = getelementptr <4 x float>, ptr addrspace(0) %v45, i32 3
  store <4 x float> <float 0x4006000000000000, float 0xBFEA000000000000, float 0x400A000000000000, float 0x4063616EE0000000>, ptr addrspace(0) %v53
  %v54 = getelementptr <4 x float>, ptr addrspace(0) %v45, i32 1
  %v55 = trunc i64 %v3 to i32
  %v56 = and i32 %v55, 3
  %v57 = getelementptr <4 x float>, ptr addrspace(0) %v45, i32 %v56
  store <4 x float> %a1, ptr addrspace(0) %v54
  %v58 = load <4 x float>, ptr addrspace(0) %v57
  %v59 = shufflevector <3 x i128> %a2, <3 x i128> %v7, <4 x i32> <i32 0, i32 4, i32 1, i32 3>
  %v60 = uitofp <4 x i128> %v59 to <4 x float>
  %v61 = fadd <4 x float> %v58, %v60
  %v62 = shufflevector <4 x float> %v61, <4 x float> %v58, <3 x i32> <i32 1, i32 3, i32 2>
  %v63 = call <3 x i128> @llvm.fptosi.sat.v3i128.v3f32(<3 x float> %v62)
  br label %join16
join16:
  %v64 = phi <3 x i128> [ %v40, %join20 ], [ %v44, %case14 ], [ %v63, %case15 ]
  br label %loop65
loop65:
  %v70 = phi i32 [ 0, %join16 ], [ %left68, %latch66 ]
  %v71 = phi <3 x i128> [ %v7, %join16 ], [ %carried69, %latch66 ]
  %v72 = extractelement <3 x i128> %v71, i32 2
  %v73 = and i32 %v70, 1
  %v74 = insertelement <3 x i128> %v71, i128 %v72, i32 %v73
  %v75 = shufflevector <3 x i128> %v64, <3 x i128> %v74, <3 x i32> <i32 1, i32 5, i32 0>
  br label %latch66
latch66:
  %carried69 = add <3 x i128> %v71, %v75
  %left68 = sub i32 %v70, 1
  %again76 = icmp ne i32 %v70, 0
  br i1 %again76, label %loop65, label %exit67
exit67:
  %v77 = call i128 @llvm.vector.reduce.xor.v3i128(<3 x i128> %carried69)
  %v78 = call <3 x i128> @llvm.ctlz.v3i128(<3 x i128> %v7, i1 0)
  %v79 = call { <3 x i128>, <3 x i1> } @llvm.usub.with.overflow.v3i128(<3 x i128> %v75, <3 x i128> %v74)
  %v80 = extractvalue { <3 x i128>, <3 x i1> } %v79, 0
  %v81 = extractvalue { <3 x i128>, <3 x i1> } %v79, 1
  %v82 = select <3 x i1> %v81, <3 x i128> %v74, <3 x i128> %v80
  %v83 = shufflevector <3 x i128> %v78, <3 x i128> %v82, <1 x i32> <i32 1>
  %v84 = trunc <1 x i128> %v83 to <1 x i64>
  %v85 = and <3 x i128> %v64, <i128 127, i128 127, i128 127>
  %v86 = shl <3 x i128> %v64, %v85
  %v87 = call <3 x i128> @llvm.sadd.sat.v3i128(<3 x i128> %v78, <3 x i128> %v74)
  %v88 = trunc i128 %v77 to i32
  %v89 = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %v70, i32 %v88)
  %v90 = extractvalue { i32, i1 } %v89, 0
  %v91 = extractvalue { i32, i1 } %v89, 1
  %v92 = select i1 %v91, i32 %v88, i32 %v90
  %v93 = extractelement <3 x i128> %a2, i32 0
  %v94 = trunc i128 %v93 to i32
  %v95 = and i32 %v94, 1
  %v96 = extractelement <3 x i128> %a2, i32 %v95
  %v97 = trunc i128 %v96 to i32
  %v98 = and i32 %v97, 1
  %v99 = extractelement <3 x i128> %v87, i32 %v98
  %v100 = trunc i128 %v99 to i32
  %v101 = xor i32 %v92, %v100
  %v102 = extractelement <3 x i128> %v86, i32 2
  %v103 = trunc i128 %v102 to i32
  %v104 = xor i32 %v101, %v103
  %v105 = extractelement <3 x i128> %a2, i32 0
  %v106 = trunc i128 %v105 to i32
  %v107 = and i32 %v106, 1
  %v108 = extractelement <3 x i128> %a2, i32 %v107
  %v109 = trunc i128 %v108 to i32
  %v110 = and i32 %v109, 0
  %v111 = extractelement <1 x i64> %v84, i32 %v110
  %v112 = trunc i64 %v111 to i32
  %v113 = xor i32 %v104, %v112
  ret i32 %v113
}
; run: 0x10000000000000000, 0x7fc00000, 0xedc62dd0, 0xbfd00000, 0x40600000, 0x4cab4cb0742765b334e89370b785d436, 0x0, 0xa4, 0x2 ~> 0x0
; run: 0x8000, 0xc0400000, 0xc02eafc6, 0x40a00000, 0xc092840f, 0x15b528b, 0xfffffffffffffffffffffffffffffffe, 0x3, 0xb45d88520c67d700 ~> 0x18000000
; run: 0x10000000000000001, 0x42269a73, 0x7fc00000, 0xc3be4fa6, 0x0, 0x5, 0x2447bbff3e7955e835d6d397938ebb5e, 0x40000001, 0x43 ~> 0x8
; run: 0x1d4af5393a10517b2, 0xc42251c2, 0xbf9a9653, 0x5d0924, 0x40d00000, 0xa28d88853a291583ab4000256bfd1dc3, 0x7fffffffffffffffffffffffffffffff, 0x400000000000000000000, 0x9 ~> 0x0
; run: 0x1acf7cae9aa39e4d5, 0xc0000000, 0x41f75ba1, 0x83b2b324, 0xc0d00000, 0xd02fb31ddebea5d4c6524eacd4c84b81, 0x3, 0x575e6bf2ffa9a44cdf375a611d77455b, 0xfffffffffffff ~> 0x0
; run: 0x1fffffffffffffffd, 0x3de21cb4, 0x42b288a7, 0x77b687, 0xc21d0c20, 0x81dd0c72fbde4fce9ad1567929bb9b9a, 0x2e05, 0x7f, 0x4 ~> 0x0
define i24 @f22(i8 %a0, <2 x i3> %a1, i24 %a2) {
entry:
  %v1 = or i24 %a2, %a2
  %v2 = call <2 x i3> @llvm.ctpop.v2i3(<2 x i3> %a1)
  %v3 = alloca [4 x <2 x i3>], addrspace(0)
  %v4 = getelementptr <2 x i3>, ptr addrspace(0) %v3, i32 0
  store <2 x i3> %v2, ptr addrspace(0) %v4
  %v5 = getelementptr <2 x i3>, ptr addrspace(0) %v3, i32 1
  store <2 x i3> <i3 0, i3 -4>, ptr addrspace(0) %v5
  %v6 = getelementptr <2 x i3>, ptr addrspace(0) %v3, i32 2
  store <2 x i3> %a1, ptr addrspace(0) %v6
  %v7 = getelementptr <2 x i3>, ptr addrspace(0) %v3, i32 3
  store <2 x i3> %a1, ptr addrspace(0) %v7
  %v8 = extractelement <2 x i3> %v2, i32 0
  %v9 = zext i3 %v8 to i32
  %v10 = and i32 %v9, 3
  %v11 = getelementptr <2 x i3>, ptr addrspace(0) %v3, i32 %v10
  %v12 = getelementptr <2 x i3>, ptr addrspace(0) %v3, i32 3
  store <2 x i3> %a1, ptr addrspace(0) %v11
  %v13 = load <2 x i3>, ptr addrspace(0) %v12
  %v14 = add i24 %a2, %a2
  %v15 = call <2 x i3> @llvm.usub.sat.v2i3(<2 x i3> %v13, <2 x i3> %a1)
  %v16 = alloca [4 x i24], addrspace(0)
  %v17 = getelementptr i24, ptr addrspace(0) %v16, i32 0
  store i24 %v14, ptr addrspace(0) %v17
  %v18 = getelementptr i24, ptr addrspace(0) %v16, i32 1
  store i24 %v14, ptr addrspace(0) %v18
  %v19 = extractelement <2 x i3> %v13, i32 1
  %v20 = sext i3 %v19 to i24
  %v21 = getelementptr i24, ptr addrspace(0) %v16, i32 2
  store i24 %v20, ptr addrspace(0) %v21
  %v22 = getelementptr i24, ptr addrspace(0) %v16, i32 3
  store i24 %v1, ptr addrspace(0) %v22
  %v23 = extractelement <2 x i3> %v2, i32 1
  %v24 = sext i3 %v23 to i32
  %v25 = and i32 %v24, 3
  %v26 = getelementptr i24, ptr addrspace(0) %v16, i32 %v25
  %v27 = getelementptr i24, ptr addrspace(0) %v16, i32 1
  store i24 %v14, ptr addrspace(0) %v26
  %v28 = load i24, ptr addrspace(0) %v27
  %v29 = add i24 %v14, 1
  %v30 = icmp ugt i24 %v29, 1
  %v31 = select i1 %v30, i24 %v14, i24 3
  %v32 = srem i24 %v1, %v31
  %v33 = and <2 x i3> %v13, <i3 1, i3 1>
  %v34 = ashr <2 x i3> %v13, %v33
  switch i32 3, label %other35 [ i32 0, label %case36 i32 2, label %case37 ]
other35:
  %v39 = and <2 x i3> %v34, <i3 1, i3 1>
  %v40 = lshr <2 x i3> %v13, %v39
  %v41 = call <2 x i3> @llvm.ctpop.v2i3(<2 x i3> %v34)
  %v42 = zext i24 %v32 to i32
  %v43 = and i32 %v42, 1
  %v44 = extractelement <2 x i3> %v34, i32 %v43
  %v45 = sext i3 %v44 to i32
  %v46 = and i32 %v45, 1
  %v47 = extractelement <2 x i3> %v41, i32 %v46
  %v48 = zext i3 %v47 to i24
  br label %join38
case36:
  %v49 = insertelement <1 x i24> <i24 14>, i24 %v32, i32 0
  %v50 = sext <1 x i24> %v49 to <1 x i128>
  br label %loop51
loop51:
  %v56 = phi i32 [ 4, %case36 ], [ %left54, %latch52 ]
  %v57 = phi i24 [ %v14, %case36 ], [ %carried55, %latch52 ]
  %v58 = and i24 %v28, 15
  %v59 = ashr i24 %v57, %v58
  %v60 = insertelement <8 x i32> <i32 1, i32 1048576, i32 -2147483647, i32 116863, i32 4835, i32 -1444929691, i32 2147483647, i32 320>, i32 %v56, i32 0
  %v61 = uitofp <8 x i32> %v60 to <8 x half>
  %v62 = extractelement <8 x half> %v61, i32 2
  %v63 = call i32 @llvm.fptoui.sat.i32.f16(half %v62)
  %v64 = and i32 %v63, 7
  %v65 = extractelement <8 x half> %v61, i32 %v64
  %v66 = call i24 @llvm.fptosi.sat.i24.f16(half %v65)
  br label %latch52
latch52:
  %carried55 = add i24 %v57, %v66
  %left54 = sub i32 %v56, 1
  %again67 = icmp ne i32 %v56, 0
  br i1 %again67, label %loop51, label %exit53
exit53:
  br label %join38
case37:
  %v68 = trunc i24 %v28 to i3
  %v69 = extractelement <2 x i3> %v34, i32 0
  %v70 = icmp slt i3 %v68, %v69
  br i1 %v70, label %then71, label %else72
then71:
  %v74 = call <2 x i3> @llvm.smin.v2i3(<2 x i3> %v34, <2 x i3> %v13)
  %v75 = extractelement <2 x i3> %v34, i32 1
  %v76 = extractelement <2 x i3> %v34, i32 0
  %v77 = icmp ugt i3 %v75, %v76
  %v78 = select i1 %v77, i24 %v32, i24 -8388607
  %v79 = insertelement <2 x i24> <i24 6, i24 -1910962>, i24 %v78, i32 0
  %v80 = trunc <2 x i24> %v79 to <2 x i3>
  br label %join73
else72:
  %v81 = call i3 @llvm.vector.reduce.and.v2i3(<2 x i3> %v15)
  %v82 = shufflevector <2 x i3> %v34, <2 x i3> %v15, <2 x i32> <i32 0, i32 3>
  br label %join73
join73:
  %v83 = phi <2 x i3> [ %v80, %then71 ], [ %v82, %else72 ]
  %v84 = xor i24 %v32, -1611483
  br label %join38
join38:
  %v85 = phi i24 [ %v48, %other35 ], [ %carried55, %exit53 ], [ %v84, %join73 ]
  switch i32 0, label %other86 [ i32 0, label %case87 i32 2, label %case88 ]
other86:
  %v90 = alloca [4 x <2 x i3>], addrspace(0)
  %v91 = getelementptr <2 x i3>, ptr addrspace(0) %v90, i32 0
  store <2 x i3> %v13, ptr addrspace(0) %v91
  %v92 = getelementptr <2 x i3>, ptr addrspace(0) %v90, i32 1
  store <2 x i3> %v34, ptr addrspace(0) %v92
  %v93 = getelementptr <2 x i3>, ptr addrspace(0) %v90, i32 2
  store <2 x i3> %v34, ptr addrspace(0) %v93
  %v94 = getelementptr <2 x i3>, ptr addrspace(0) %v90, i32 3
  store <2 x i3> %v15, ptr addrspace(0) %v94
  %v95 = getelementptr <2 x i3>, ptr addrspace(0) %v90, i32 1
  %v96 = getelementptr <2 x i3>, ptr addrspace(0) %v90, i32 2
  store <2 x i3> %v15, ptr addrspace(0) %v95
  %v97 = load <2 x i3>, ptr addrspace(0) %v96
  %v98 = extractelement <2 x i3> %v97, i32 1
  %v99 = zext i3 %v98 to i24
  br label %join89
case87:
  %v100 = icmp sle <2 x i3> %v2, %v34
  %v101 = select <2 x i1> %v100, <2 x i3> %v15, <2 x i3> <i3 -4, i3 3>
  %v102 = and <2 x i3> %v13, <i3 1, i3 1>
  %v103 = lshr <2 x i3> %v34, %v102
  %v104 = extractelement <2 x i3> %v103, i32 0
  %v105 = sext i3 %v104 to i24
  br label %join89
case88:
  %v106 = call i24 @llvm.smax.i24(i24 %v85, i24 9)
  %v107 = call i24 @llvm.umax.i24(i24 %v106, i24 %v85)
  br label %join89
join89:
  %v108 = phi i24 [ %v99, %other86 ], [ %v105, %case87 ], [ %v107, %case88 ]
  %v109 = alloca [4 x i24], addrspace(0)
  %v110 = getelementptr i24, ptr addrspace(0) %v109, i32 0
  store i24 %v14, ptr addrspace(0) %v110
  %v111 = getelementptr i24, ptr addrspace(0) %v109, i32 1
  store i24 %v32, ptr addrspace(0) %v111
  %v112 = getelementptr i24, ptr addrspace(0) %v109, i32 2
  store i24 %v1, ptr addrspace(0) %v112
  %v113 = getelementptr i24, ptr addrspace(0) %v109, i32 3
  store i24 %v28, ptr addrspace(0) %v113
  %v114 = getelementptr i24, ptr addrspace(0) %v109, i32 0
  %v115 = extractelement <2 x i3> %v34, i32 0
  %v116 = sext i3 %v115 to i32
  %v117 = and i32 %v116, 3
  %v118 = getelementptr i24, ptr addrspace(0) %v109, i32 %v117
  store i24 %v28, ptr addrspace(0) %v114
  %v119 = load i24, ptr addrspace(0) %v118
  %v120 = call i24 @llvm.ssub.sat.i24(i24 %v32, i24 %v119)
  %v121 = xor i24 %v120, %v119
  %v122 = xor i24 %v121, %v108
  %v123 = xor i24 %v122, %v85
  ret i24 %v123
}
; run: 0x20, 0x0, 0x6, 0xef3a8f ~> 0xceb06f
; run: 0x0, 0x4, 0x0, 0x7fffff ~> 0x0
; run: 0x5, 0x3, 0x5, 0x99e4 ~> 0x99e6
; run: 0x9, 0x4, 0x4, 0xef9782 ~> 0x30b887
; run: 0xf, 0x0, 0x1, 0x4001 ~> 0xff3ffd
; run: 0x9c, 0x0, 0x0, 0x6f2ace ~> 0xf5839a
define i8 @f23(half %a0, <4 x i8> %a1, <8 x i8> %a2, half %a3) {
entry:
  %v1 = call <8 x i8> @llvm.ctpop.v8i8(<8 x i8> %a2)
  %v2 = call i8 @llvm.vector.reduce.smax.v8i8(<8 x i8> %v1)
  %v3 = call <8 x i8> @llvm.ssub.sat.v8i8(<8 x i8> %v1, <8 x i8> %a2)
  %v4 = and i8 8, 7
  %v5 = ashr i8 %v2, %v4
  %v6 = insertelement <4 x i8> %a1, i8 17, i32 0
  %v7 = and <8 x i8> <i8 3, i8 2, i8 8, i8 9, i8 8, i8 -3, i8 -128, i8 117>, <i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7>
  %v8 = ashr <8 x i8> %v3, %v7
  %v9 = and <8 x i8> %v3, %a2
  %v10 = call i8 @llvm.cttz.i8(i8 %v5, i1 0)
  %v11 = and <8 x i8> %v1, <i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7>
  %v12 = ashr <8 x i8> %v3, %v11
  %v13 = sext i8 %v2 to i32
  %v14 = and i32 %v13, 7
  %v15 = extractelement <8 x i8> %v9, i32 %v14
  %v16 = zext i8 %v15 to i32
  %v17 = and i32 %v16, 7
  %v18 = extractelement <8 x i8> %v1, i32 %v17
  %v19 = mul <8 x i8> %v12, %v3
  %v20 = and i8 -2, 7
  %v21 = ashr i8 %v18, %v20
  %v22 = extractelement <8 x i8> %v19, i32 2
  %v23 = xor i8 %v21, %v22
  %v24 = xor i8 %v23, %v18
  %v25 = call i32 @llvm.fptosi.sat.i32.f16(half %a3)
  %v26 = and i32 %v25, 7
  %v27 = extractelement <8 x i8> %v12, i32 %v26
  %v28 = xor i8 %v24, %v27
  ret i8 %v28
}
; run: 0x1ba4, 0x8, 0xcf, 0x7f, 0x39, 0xff, 0x5, 0xfe, 0xfe, 0xc7, 0x2, 0x44, 0x6d, 0x3ede ~> 0xfd
; run: 0x550b, 0x4, 0xc8, 0x2, 0x5c, 0xa3, 0x81, 0x81, 0xe, 0xc6, 0xff, 0x20, 0xfd, 0x5862 ~> 0x60
; run: 0x4493, 0x7f, 0xc, 0x81, 0x80, 0xe0, 0xf4, 0x1, 0x81, 0x80, 0x7d, 0x2, 0x8, 0x2ea3 ~> 0x5
; run: 0xcd6e, 0xf6, 0xef, 0xf, 0x3, 0x1, 0x80, 0x5, 0x25, 0x44, 0x81, 0x7, 0x5, 0xcc93 ~> 0xfe
; run: 0xdf94, 0x98, 0x1, 0x41, 0x2, 0x0, 0x2d, 0x81, 0x1, 0xac, 0x11, 0x6, 0x80, 0x5b40 ~> 0x61
; run: 0x4a4d, 0x77, 0x80, 0x7f, 0xd7, 0x7, 0x8, 0x8, 0x7f, 0x48, 0x80, 0xea, 0x1f, 0x3d80 ~> 0xe5
define <8 x i32> @f24(i16 %a0, <3 x i65> %a1) {
entry:
  %v1 = call i16 @llvm.fshr.i16(i16 %a0, i16 %a0, i16 %a0)
  %v2 = zext i16 %v1 to i32
  %v3 = and i32 %v2, 3
  switch i32 %v3, label %other4 [ i32 0, label %case5 i32 2, label %case6 ]
other4:
  %v8 = call { i16, i1 } @llvm.sadd.with.overflow.i16(i16 %v1, i16 %v1)
  %v9 = extractvalue { i16, i1 } %v8, 0
  %v10 = extractvalue { i16, i1 } %v8, 1
  %v11 = select i1 %v10, i16 %v1, i16 %v9
  %v12 = sext i16 %v11 to i32
  %v13 = and i32 %v12, 3
  switch i32 %v13, label %other14 [ i32 0, label %case15 i32 2, label %case16 ]
other14:
  %v18 = call i16 @llvm.fshl.i16(i16 %v11, i16 %a0, i16 %v11)
  %v19 = and i16 %v11, 15
  %v20 = lshr i16 %v11, %v19
  br label %join17
case15:
  %v21 = icmp sgt i16 %v11, %v11
  %v22 = select i1 %v21, i16 %v1, i16 %v1
  %v23 = insertelement <3 x i16> <i16 32767, i16 -32768, i16 461>, i16 %v1, i32 2
  %v24 = sext <3 x i16> %v23 to <3 x i65>
  %v25 = and <3 x i65> %v24, <i65 63, i65 63, i65 63>
  %v26 = shl <3 x i65> %a1, %v25
  %v27 = extractelement <3 x i65> %v26, i32 1
  %v28 = trunc i65 %v27 to i16
  br label %join17
case16:
  %v29 = and i16 %v1, 15
  %v30 = ashr i16 %v11, %v29
  %v31 = call i16 @llvm.smax.i16(i16 %v11, i16 %v30)
  br label %join17
join17:
  %v32 = phi i16 [ %v20, %other14 ], [ %v28, %case15 ], [ %v31, %case16 ]
  br label %join7
case5:
  %v33 = or i16 %v1, %v1
  %v34 = trunc i16 %v33 to i8
  %v35 = sext i8 %v34 to i16
  br label %join7
case6:
  %v36 = call i16 @llvm.uadd.sat.i16(i16 %v1, i16 %v1)
  %v37 = insertelement <3 x i16> <i16 2047, i16 -12366, i16 -18381>, i16 %v36, i32 2
  %v38 = sext <3 x i16> %v37 to <3 x i65>
  %v39 = mul <3 x i65> %a1, %v38
  %v40 = extractelement <3 x i65> %v39, i32 0
  %v41 = trunc i65 %v40 to i16
  br label %join7
join7:
  %v42 = phi i16 [ %v32, %join17 ], [ %v35, %case5 ], [ %v41, %case6 ]
  %v43 = icmp ne i16 %v1, %v42
  br i1 %v43, label %then44, label %else45
then44:
  %v47 = sext i16 %v42 to i65
  %v48 = sext i16 %v1 to i32
  %v49 = and i32 %v48, 1
  %v50 = extractelement <3 x i65> %a1, i32 %v49
  %v51 = trunc i65 %v50 to i32
  %v52 = and i32 %v51, 1
  %v53 = insertelement <3 x i65> %a1, i65 %v47, i32 %v52
  %v54 = call <3 x i65> @llvm.umin.v3i65(<3 x i65> %v53, <3 x i65> %a1)
  %v55 = sext i16 %v42 to i32
  %v56 = and i32 %v55, 1
  %v57 = extractelement <3 x i65> %v53, i32 %v56
  %v58 = trunc i65 %v57 to i32
  %v59 = and i32 %v58, 1
  %v60 = extractelement <3 x i65> %v54, i32 %v59
  %v61 = trunc i65 %v60 to i16
  br label %join46
else45:
  %v62 = icmp slt i16 %a0, %v42
  %v63 = select i1 %v62, i16 %v42, i16 %v1
  %v64 = or i16 %v63, %v63
  br label %join46
join46:
  %v65 = phi i16 [ %v61, %then44 ], [ %v64, %else45 ]
  %v66 = call i16 @llvm.ctpop.i16(i16 %v65)
  %v67 = add i16 %v65, 1
  %v68 = icmp ugt i16 %v67, 1
  %v69 = select i1 %v68, i16 %v65, i16 3
  %v70 = udiv i16 %v66, %v69
  %v71 = sub i16 %v70, %v66
  %v72 = insertelement <8 x i16> <i16 1, i16 -1, i16 -22675, i16 -28054, i16 2, i16 3, i16 4994, i16 -32768>, i16 %v71, i32 7
  %v73 = sext <8 x i16> %v72 to <8 x i32>
  %v74 = alloca [4 x i16], addrspace(0)
  %v75 = getelementptr i16, ptr addrspace(0) %v74, i32 0
  store i16 %v70, ptr addrspace(0) %v75
  %v76 = getelementptr i16, ptr addrspace(0) %v74, i32 1
  store i16 %v66, ptr addrspace(0) %v76
  %v77 = getelementptr i16, ptr addrspace(0) %v74, i32 2
  store i16 %v42, ptr addrspace(0) %v77
  %v78 = getelementptr i16, ptr addrspace(0) %v74, i32 3
  store i16 4096, ptr addrspace(0) %v78
  %v79 = getelementptr i16, ptr addrspace(0) %v74, i32 1
  %v80 = extractelement <8 x i32> %v73, i32 7
  %v81 = and i32 %v80, 3
  %v82 = getelementptr i16, ptr addrspace(0) %v74, i32 %v81
  store i16 %v42, ptr addrspace(0) %v79
  %v83 = load i16, ptr addrspace(0) %v82
  %v84 = xor i16 %v83, %v83
  %v85 = and i16 %v71, 15
  %v86 = lshr i16 %v1, %v85
  %v87 = and i16 %v83, 15
  %v88 = lshr i16 %v86, %v87
  %v89 = insertelement <8 x i16> <i16 30252, i16 32767, i16 -32767, i16 -19188, i16 6109, i16 5, i16 7, i16 2049>, i16 %v88, i32 6
  %v90 = sext <8 x i16> %v89 to <8 x i32>
  %v91 = call <8 x i32> @llvm.fshl.v8i32(<8 x i32> %v73, <8 x i32> %v90, <8 x i32> %v73)
  %v92 = insertelement <8 x i16> <i16 0, i16 0, i16 32767, i16 -2, i16 -1, i16 9190, i16 -22453, i16 -4868>, i16 %v88, i32 7
  %v93 = zext <8 x i16> %v92 to <8 x i32>
  %v94 = xor <8 x i32> %v91, %v93
  %v95 = insertelement <8 x i16> <i16 -32767, i16 7628, i16 0, i16 4, i16 1, i16 8193, i16 15068, i16 -32767>, i16 %v86, i32 2
  %v96 = zext <8 x i16> %v95 to <8 x i32>
  %v97 = xor <8 x i32> %v94, %v96
  %v98 = insertelement <8 x i16> <i16 -4853, i16 -32768, i16 5, i16 10695, i16 26, i16 6567, i16 -32768, i16 2>, i16 %v84, i32 1
  %v99 = zext <8 x i16> %v98 to <8 x i32>
  %v100 = xor <8 x i32> %v97, %v99
  ret <8 x i32> %v100
}
; run: 0x1bf, 0xabe6a7a86c, 0xffffffffffffffff, 0x135551ee663effc3b ~> 0x6d08, 0x80002233, 0xf4edc004, 0xfe497dc2, 0xffec, 0x1a58, 0x5c9f, 0xf2008013
; run: 0x4, 0x10000000000000000, 0x7fffffffffffff, 0x9 ~> 0x6d08, 0x80002233, 0xf4ed8005, 0xfe497dc2, 0xffec, 0x1a58, 0x5c9f, 0xc003
; run: 0x1783, 0x80000001, 0x143f0b7685935b12f, 0x1ffffffffffffffff ~> 0x6d08, 0x80002233, 0xf4edc0c0, 0xfe497dc2, 0xffec, 0x1a58, 0x5c9f, 0xfb8080c2
; run: 0x7408, 0x9, 0xb945fd0062de8e77, 0x2ba239ac6 ~> 0x6d08, 0x80002233, 0xf4edc005, 0xfe497dc2, 0xffec, 0x1a58, 0x5c9f, 0xc0008083
; run: 0x8000, 0x5b5e97cce7dc851f, 0x10187, 0x10000000000000001 ~> 0x6d08, 0x80002233, 0xf4ed4005, 0xfe497dc2, 0xffec, 0x1a58, 0x5c9c, 0x3
; run: 0x3, 0x1fffffffffffffffe, 0xfffffffff, 0xffffffffffffffff ~> 0x6d08, 0x80002233, 0xf4eda005, 0xfe497dc2, 0xffec, 0x1a58, 0x5c9f, 0xe003
define i24 @f25(i32 %a0, <8 x i24> %a1) {
entry:
  %v1 = mul <8 x i24> %a1, %a1
  %v2 = call i24 @llvm.vector.reduce.umin.v8i24(<8 x i24> %v1)
  %v3 = call <8 x i24> @llvm.umax.v8i24(<8 x i24> %a1, <8 x i24> %v1)
  %v4 = zext i24 %v2 to i32
  %v5 = and i32 %v4, 7
  %v6 = extractelement <8 x i24> %v1, i32 %v5
  %v7 = sext i24 %v6 to i32
  %v8 = and i32 %v7, 7
  %v9 = extractelement <8 x i24> %v3, i32 %v8
  %v10 = sext i24 %v9 to i32
  %v11 = and i32 %v10, 7
  br label %loop12
loop12:
  %v17 = phi i32 [ %v11, %entry ], [ %left15, %latch13 ]
  %v18 = phi <8 x i24> [ %v3, %entry ], [ %carried16, %latch13 ]
  %v19 = alloca [4 x <8 x i24>], addrspace(0)
  %v20 = getelementptr <8 x i24>, ptr addrspace(0) %v19, i32 0
  store <8 x i24> %v18, ptr addrspace(0) %v20
  %v21 = getelementptr <8 x i24>, ptr addrspace(0) %v19, i32 1
  store <8 x i24> %a1, ptr addrspace(0) %v21
  %v22 = getelementptr <8 x i24>, ptr addrspace(0) %v19, i32 2
  store <8 x i24> <i24 -681856, i24 -5636489, i24 2100, i24 3030193, i24 -3, i24 -8388608, i24 255, i24 1>, ptr addrspace(0) %v22
  %v23 = getelementptr <8 x i24>, ptr addrspace(0) %v19, i32 3
  store <8 x i24> <i24 947397, i24 2, i24 7512274, i24 9, i24 35, i24 -3094538, i24 -8388607, i24 1960388>, ptr addrspace(0) %v23
  %v24 = and i32 %v17, 3
  %v25 = getelementptr <8 x i24>, ptr addrspace(0) %v19, i32 %v24
  %v26 = and i32 %v17, 3
  %v27 = getelementptr <8 x i24>, ptr addrspace(0) %v19, i32 %v26
  store <8 x i24> %v3, ptr addrspace(0) %v25
  %v28 = load <8 x i24>, ptr addrspace(0) %v27
  %v29 = and <8 x i24> <i24 4128142, i24 -4142333, i24 4, i24 6346242, i24 35066, i24 -1, i24 -8388607, i24 4>, <i24 15, i24 15, i24 15, i24 15, i24 15, i24 15, i24 15, i24 15>
  %v30 = ashr <8 x i24> %v28, %v29
  br label %latch13
latch13:
  %carried16 = add <8 x i24> %v18, %v30
  %left15 = sub i32 %v17, 1
  %again31 = icmp ne i32 %v17, 0
  br i1 %again31, label %loop12, label %exit14
exit14:
  %v32 = and <8 x i24> %v3, <i24 15, i24 15, i24 15, i24 15, i24 15, i24 15, i24 15, i24 15>
  %v33 = shl <8 x i24> %v18, %v32
  %v34 = and i32 %v17, 7
  %v35 = extractelement <8 x i24> %v33, i32 %v34
  %v36 = sext i24 %v35 to i32
  %v37 = and i32 %v36, 3
  switch i32 %v37, label %other38 [ i32 0, label %case39 i32 2, label %case40 ]
other38:
  %v42 = alloca [4 x <8 x i24>], addrspace(0)
  %v43 = getelementptr <8 x i24>, ptr addrspace(0) %v42, i32 0
  store <8 x i24> %carried16, ptr addrspace(0) %v43
  %v44 = getelementptr <8 x i24>, ptr addrspace(0) %v42, i32 1
  store <8 x i24> %v3, ptr addrspace(0) %v44
  %v45 = getelementptr <8 x i24>, ptr addrspace(0) %v42, i32 2
  store <8 x i24> %v30, ptr addrspace(0) %v45
  %v46 = getelementptr <8 x i24>, ptr addrspace(0) %v42, i32 3
  store <8 x i24> %v28, ptr addrspace(0) %v46
  %v47 = and i32 -2147483647, 3
  %v48 = getelementptr <8 x i24>, ptr addrspace(0) %v42, i32 %v47
  %v49 = and i32 %v17, 3
  %v50 = getelementptr <8 x i24>, ptr addrspace(0) %v42, i32 %v49
  store <8 x i24> %v33, ptr addrspace(0) %v48
  %v51 = load <8 x i24>, ptr addrspace(0) %v50
  %v52 = call i24 @llvm.vector.reduce.smin.v8i24(<8 x i24> %v28)
  %v53 = zext i24 %v52 to i32
  br label %join41
case39:
  %v54 = trunc i32 %v17 to i24
  %v55 = extractelement <8 x i24> %carried16, i32 6
  %v56 = sext i24 %v55 to i32
  %v57 = and i32 %v56, 7
  %v58 = insertelement <8 x i24> %carried16, i24 %v54, i32 %v57
  %v59 = and i32 %v17, 7
  %v60 = extractelement <8 x i24> %v58, i32 %v59
  %v61 = sext i24 %v60 to i32
  br label %join41
case40:
  %v62 = call <8 x i24> @llvm.umin.v8i24(<8 x i24> %v1, <8 x i24> %carried16)
  %v63 = extractelement <8 x i24> %v62, i32 4
  %v64 = call { i24, i1 } @llvm.ssub.with.overflow.i24(i24 %v2, i24 %v63)
  %v65 = extractvalue { i24, i1 } %v64, 0
  %v66 = extractvalue { i24, i1 } %v64, 1
  %v67 = select i1 %v66, i24 %v63, i24 %v65
  %v68 = sext i24 %v67 to i32
  br label %join41
join41:
  %v69 = phi i32 [ %v53, %other38 ], [ %v61, %case39 ], [ %v68, %case40 ]
  %v70 = and i32 %v69, 7
  %v71 = extractelement <8 x i24> %v18, i32 %v70
  %v72 = zext i24 %v71 to i32
  %v73 = icmp ne i32 %v17, %v72
  br i1 %v73, label %then74, label %else75
then74:
  %v77 = alloca [4 x <8 x i24>], addrspace(0)
  %v78 = getelementptr <8 x i24>, ptr addrspace(0) %v77, i32 0
  store <8 x i24> %v28, ptr addrspace(0) %v78
  %v79 = getelementptr <8 x i24>, ptr addrspace(0) %v77, i32 1
  store <8 x i24> %v3, ptr addrspace(0) %v79
  %v80 = getelementptr <8 x i24>, ptr addrspace(0) %v77, i32 2
  store <8 x i24> <i24 -8388608, i24 8388607, i24 4, i24 1023, i24 2609570, i24 2, i24 1, i24 -6222055>, ptr addrspace(0) %v80
  %v81 = getelementptr <8 x i24>, ptr addrspace(0) %v77, i32 3
  store <8 x i24> %v28, ptr addrspace(0) %v81
  %v82 = getelementptr <8 x i24>, ptr addrspace(0) %v77, i32 1
  %v83 = getelementptr <8 x i24>, ptr addrspace(0) %v77, i32 1
  store <8 x i24> %v28, ptr addrspace(0) %v82
  %v84 = load <8 x i24>, ptr addrspace(0) %v83
  %v85 = extractelement <8 x i24> %v3, i32 6
  %v86 = call i24 @llvm.fshl.i24(i24 %v2, i24 %v85, i24 %v2)
  %v87 = zext i24 %v86 to i32
  br label %join76
else75:
  %v88 = trunc <8 x i24> %carried16 to <8 x i3>
  %v89 = add <8 x i24> %v33, <i24 1, i24 1, i24 1, i24 1, i24 1, i24 1, i24 1, i24 1>
  %v90 = icmp ugt <8 x i24> %v89, <i24 1, i24 1, i24 1, i24 1, i24 1, i24 1, i24 1, i24 1>
  %v91 = select <8 x i1> %v90, <8 x i24> %v33, <8 x i24> <i24 3, i24 3, i24 3, i24 3, i24 3, i24 3, i24 3, i24 3>
  %v92 = srem <8 x i24> %v33, %v91
  %v93 = extractelement <8 x i24> %v92, i32 3
  %v94 = sext i24 %v93 to i32
  br label %join76
join76:
  %v95 = phi i32 [ %v87, %then74 ], [ %v94, %else75 ]
  %v96 = extractelement <8 x i24> %v30, i32 3
  %v97 = trunc i32 %v69 to i24
  %v98 = sub i24 %v96, %v97
  %v99 = alloca [4 x i24], addrspace(0)
  %v100 = getelementptr i24, ptr addrspace(0) %v99, i32 0
  store i24 %v96, ptr addrspace(0) %v100
  %v101 = getelementptr i24, ptr addrspace(0) %v99, i32 1
  store i24 %v98, ptr addrspace(0) %v101
  %v102 = getelementptr i24, ptr addrspace(0) %v99, i32 2
  store i24 %v98, ptr addrspace(0) %v102
  %v103 = getelementptr i24, ptr addrspace(0) %v99, i32 3
  store i24 %v2, ptr addrspace(0) %v103
  %v104 = getelementptr i24, ptr addrspace(0) %v99, i32 0
  %v105 = getelementptr i24, ptr addrspace(0) %v99, i32 0
  store i24 %v96, ptr addrspace(0) %v104
  %v106 = load i24, ptr addrspace(0) %v105
  switch i32 1, label %other107 [ i32 0, label %case108 i32 2, label %case109 ]
other107:
  %v111 = and i32 %v69, 3
  switch i32 %v111, label %other112 [ i32 0, label %case113 i32 2, label %case114 ]
other112:
  %v116 = or i24 %v106, -8388608
  %v117 = icmp ule <8 x i24> %a1, %v18
  %v118 = insertelement <8 x i24> <i24 127, i24 0, i24 4, i24 -1045817, i24 3491685, i24 8, i24 4573716, i24 696156>, i24 %v116, i32 6
  %v119 = select <8 x i1> %v117, <8 x i24> %a1, <8 x i24> %v118
  br label %join115
case113:
  %v120 = and i32 %v69, -2147483648
  %v121 = insertelement <8 x i32> <i32 60, i32 -594414179, i32 -2147483648, i32 2063995010, i32 2147483647, i32 -2147483647, i32 33554433, i32 28113057>, i32 %a0, i32 7
  %v122 = trunc <8 x i32> %v121 to <8 x i24>
  %v123 = add <8 x i24> %v122, <i24 1, i24 1, i24 1, i24 1, i24 1, i24 1, i24 1, i24 1>
  %v124 = icmp ugt <8 x i24> %v123, <i24 1, i24 1, i24 1, i24 1, i24 1, i24 1, i24 1, i24 1>
  %v125 = select <8 x i1> %v124, <8 x i24> %v122, <8 x i24> <i24 3, i24 3, i24 3, i24 3, i24 3, i24 3, i24 3, i24 3>
  %v126 = sdiv <8 x i24> %v28, %v125
  br label %join115
case114:
  %v127 = and i32 %v69, 7
  %v128 = insertelement <8 x i24> %v18, i24 %v98, i32 %v127
  %v129 = shufflevector <8 x i24> %v128, <8 x i24> %v33, <3 x i32> <i32 8, i32 15, i32 6>
  %v130 = shufflevector <3 x i24> %v129, <3 x i24> <i24 522570, i24 8388607, i24 2>, <8 x i32> <i32 2, i32 3, i32 0, i32 3, i32 3, i32 0, i32 3, i32 3>
  br label %join115
join115:
  %v131 = phi <8 x i24> [ %v119, %other112 ], [ %v126, %case113 ], [ %v130, %case114 ]
  %v132 = insertelement <8 x i24> <i24 5, i24 -8388608, i24 -3613330, i24 129, i24 6, i24 -2231285, i24 566060, i24 7947731>, i24 %v106, i32 5
  %v133 = add <8 x i24> %v131, %v132
  %v134 = extractelement <8 x i24> %v133, i32 1
  br label %join110
case108:
  %v135 = and i32 %v69, 7
  %v136 = insertelement <8 x i24> %v1, i24 %v106, i32 %v135
  %v137 = and i32 %v95, 3
  switch i32 %v137, label %other138 [ i32 0, label %case139 i32 2, label %case140 ]
other138:
  %v142 = sub i32 %v17, %a0
  %v143 = and i24 %v96, 15
  %v144 = shl i24 %v96, %v143
  br label %join141
case139:
  %v145 = call { <8 x i24>, <8 x i1> } @llvm.uadd.with.overflow.v8i24(<8 x i24> %v1, <8 x i24> %v136)
  %v146 = extractvalue { <8 x i24>, <8 x i1> } %v145, 0
  %v147 = extractvalue { <8 x i24>, <8 x i1> } %v145, 1
  %v148 = select <8 x i1> %v147, <8 x i24> %v136, <8 x i24> %v146
  %v149 = alloca [4 x <8 x i24>], addrspace(0)
  %v150 = getelementptr <8 x i24>, ptr addrspace(0) %v149, i32 0
  store <8 x i24> %v148, ptr addrspace(0) %v150
  %v151 = getelementptr <8 x i24>, ptr addrspace(0) %v149, i32 1
  store <8 x i24> <i24 -5959877, i24 -8388607, i24 128, i24 -8388608, i24 2871699, i24 15, i24 8388607, i24 0>, ptr addrspace(0) %v151
  %v152 = getelementptr <8 x i24>, ptr addrspace(0) %v149, i32 2
  store <8 x i24> %v148, ptr addrspace(0) %v152
  %v153 = getelementptr <8 x i24>, ptr addrspace(0) %v149, i32 3
  store <8 x i24> %v136, ptr addrspace(0) %v153
  %v154 = getelementptr <8 x i24>, ptr addrspace(0) %v149, i32 0
  %v155 = getelementptr <8 x i24>, ptr addrspace(0) %v149, i32 1
  store <8 x i24> %v136, ptr addrspace(0) %v154
  %v156 = load <8 x i24>, ptr addrspace(0) %v155
  %v157 = extractelement <8 x i24> %v148, i32 3
  %v158 = zext i24 %v157 to i32
  %v159 = and i32 %v158, 7
  %v160 = extractelement <8 x i24> %v156, i32 %v159
  br label %join141
case140:
  %v161 = insertelement <8 x i24> %carried16, i24 %v96, i32 2
  %v162 = call { i24, i1 } @llvm.smul.with.overflow.i24(i24 %v98, i24 %v98)
  %v163 = extractvalue { i24, i1 } %v162, 0
  %v164 = extractvalue { i24, i1 } %v162, 1
  %v165 = select i1 %v164, i24 %v98, i24 %v163
  br label %join141
join141:
  %v166 = phi i24 [ %v144, %other138 ], [ %v160, %case139 ], [ %v165, %case140 ]
  br label %join110
case109:
  %v167 = and <8 x i24> %carried16, <i24 15, i24 15, i24 15, i24 15, i24 15, i24 15, i24 15, i24 15>
  %v168 = shl <8 x i24> %v28, %v167
  %v169 = alloca [4 x <8 x i24>], addrspace(0)
  %v170 = getelementptr <8 x i24>, ptr addrspace(0) %v169, i32 0
  store <8 x i24> %v168, ptr addrspace(0) %v170
  %v171 = insertelement <8 x i24> <i24 4343634, i24 -5462421, i24 262, i24 5270666, i24 9, i24 -8388607, i24 -5589899, i24 -1359984>, i24 %v98, i32 2
  %v172 = getelementptr <8 x i24>, ptr addrspace(0) %v169, i32 1
  store <8 x i24> %v171, ptr addrspace(0) %v172
  %v173 = getelementptr <8 x i24>, ptr addrspace(0) %v169, i32 2
  store <8 x i24> <i24 -8388608, i24 8330594, i24 -8388608, i24 140160, i24 -6404359, i24 14, i24 4057, i24 64688>, ptr addrspace(0) %v173
  %v174 = getelementptr <8 x i24>, ptr addrspace(0) %v169, i32 3
  store <8 x i24> %v28, ptr addrspace(0) %v174
  %v175 = getelementptr <8 x i24>, ptr addrspace(0) %v169, i32 1
  %v176 = getelementptr <8 x i24>, ptr addrspace(0) %v169, i32 1
  store <8 x i24> %v1, ptr addrspace(0) %v175
  %v177 = load <8 x i24>, ptr addrspace(0) %v176
  %v178 = zext i24 %v98 to i32
  %v179 = and i32 %v178, 7
  %v180 = extractelement <8 x i24> %v177, i32 %v179
  br label %join110
join110:
  %v181 = phi i24 [ %v134, %join115 ], [ %v166, %join141 ], [ %v180, %case109 ]
  %v182 = extractelement <8 x i24> %v33, i32 7
  %v183 = call i24 @llvm.usub.sat.i24(i24 %v98, i24 %v182)
  %v184 = xor i24 %v183, %v181
  %v185 = xor i24 %v184, %v106
  %v186 = xor i24 %v185, %v98
  ret i24 %v186
}
; run: 0x80000000, 0x13e040, 0x50212c, 0x10001, 0xcc9412, 0xb0a764, 0x800001, 0x0, 0x63a0f5 ~> 0x1e3304
; run: 0x80000001, 0x0, 0x7fffff, 0x4, 0x800000, 0x942acc, 0x5948d1, 0x800001, 0x800000 ~> 0x1fffff
; run: 0x6, 0xa073cb, 0x2220ef, 0x3ffff, 0x7e8eff, 0xc9b54c, 0x800001, 0x56d871, 0x33fbd9 ~> 0x25fdc
; run: 0x1ffff, 0x7fffff, 0x1d94, 0xf4da7b, 0x10cf7, 0xbc4e92, 0x80, 0xfd646, 0x1b3ce2 ~> 0xed9d
; run: 0x10, 0x3, 0x31f488, 0x1, 0x11, 0xfff, 0x800000, 0xb222f3, 0x71ce80 ~> 0xb1f4ff
; run: 0x7f, 0xf096, 0x2c97b0, 0xfffffd, 0x20f440, 0xb15850, 0x278, 0x0, 0x567ef ~> 0x800000
define <4 x i16> @f26(double %a0, <4 x half> %a1, i65 %a2, <2 x float> %a3) {
entry:
  %v1 = fadd <2 x float> %a3, %a3
  %v2 = extractelement <4 x half> %a1, i32 3
  %v3 = trunc i65 %a2 to i32
  %v4 = call i32 @llvm.fptoui.sat.i32.f16(half %v2)
  %v5 = add i32 %v4, 1
  %v6 = icmp ugt i32 %v5, 1
  %v7 = select i1 %v6, i32 %v4, i32 3
  %v8 = sdiv i32 %v3, %v7
  %v9 = trunc i32 %v8 to i3
  %v10 = and i3 %v9, 3
  %v11 = alloca [4 x i32], addrspace(0)
  %v12 = getelementptr i32, ptr addrspace(0) %v11, i32 0
  store i32 %v8, ptr addrspace(0) %v12
  %v13 = getelementptr i32, ptr addrspace(0) %v11, i32 1
  store i32 %v8, ptr addrspace(0) %v13
  %v14 = zext i3 %v10 to i32
  %v15 = getelementptr i32, ptr addrspace(0) %v11, i32 2
  store i32 %v14, ptr addrspace(0) %v15
  %v16 = getelementptr i32, ptr addrspace(0) %v11, i32 3
  store i32 -892998259, ptr addrspace(0) %v16
  %v17 = getelementptr i32, ptr addrspace(0) %v11, i32 1
  %v18 = and i32 4194303, 3
  %v19 = getelementptr i32, ptr addrspace(0) %v11, i32 %v18
  store i32 %v8, ptr addrspace(0) %v17
  %v20 = load i32, ptr addrspace(0) %v19
  br label %loop21
loop21:
  %v26 = phi i32 [ 4, %entry ], [ %left24, %latch22 ]
  %v27 = phi i3 [ %v9, %entry ], [ %carried25, %latch22 ]
  %v28 = insertelement <8 x i3> <i3 0, i3 -3, i3 3, i3 1, i3 -2, i3 3, i3 0, i3 3>, i3 %v9, i32 0
  %v29 = sext <8 x i3> %v28 to <8 x i16>
  %v30 = alloca [4 x half], addrspace(0)
  %v31 = sitofp i3 %v27 to half
  %v32 = getelementptr half, ptr addrspace(0) %v30, i32 0
  store half %v31, ptr addrspace(0) %v32
  %v33 = getelementptr half, ptr addrspace(0) %v30, i32 1
  store half 0xH8000, ptr addrspace(0) %v33
  %v34 = getelementptr half, ptr addrspace(0) %v30, i32 2
  store half %v2, ptr addrspace(0) %v34
  %v35 = getelementptr half, ptr addrspace(0) %v30, i32 3
  store half 0xHAF41, ptr addrspace(0) %v35
  %v36 = and i32 %v8, 3
  %v37 = getelementptr half, ptr addrspace(0) %v30, i32 %v36
  %v38 = sext i3 %v27 to i32
  %v39 = and i32 %v38, 3
  %v40 = getelementptr half, ptr addrspace(0) %v30, i32 %v39
  store half %v2, ptr addrspace(0) %v37
  %v41 = load half, ptr addrspace(0) %v40
  %v42 = call i3 @llvm.fptosi.sat.i3.f16(half %v41)
  br label %latch22
latch22:
  %carried25 = add i3 %v27, %v42
  %left24 = sub i32 %v26, 1
  %again43 = icmp ne i32 %v26, 0
  br i1 %again43, label %loop21, label %exit23
exit23:
  %v44 = insertelement <4 x i32> <i32 -3, i32 1025, i32 661722634, i32 245390>, i32 %v26, i32 2
  %v45 = trunc <4 x i32> %v44 to <4 x i16>
  %v46 = fneg half %v41
  %v47 = and i32 %v26, 1
  %v48 = extractelement <2 x float> %v1, i32 %v47
  %v49 = call i32 @llvm.fptoui.sat.i32.f32(float %v48)
  %v50 = and i32 %v49, 3
  switch i32 %v50, label %other51 [ i32 0, label %case52 i32 2, label %case53 ]
other51:
  switch i32 1, label %other55 [ i32 0, label %case56 i32 2, label %case57 ]
other55:
  %v59 = insertelement <4 x i65> <i65 17179869185, i65 986182705164793538, i65 36028797018963967, i65 9>, i65 %a2, i32 1
  %v60 = trunc <4 x i65> %v59 to <4 x i16>
  %v61 = icmp sgt <4 x i16> %v45, %v60
  %v62 = select <4 x i1> %v61, <4 x half> %a1, <4 x half> <half 0xH8000, half 0xHC474, half 0xHC0A5, half 0xHFC00>
  %v63 = insertelement <2 x half> <half 0xHBD00, half 0xHBE00>, half %v46, i32 1
  %v64 = fpext <2 x half> %v63 to <2 x float>
  %v65 = fcmp one <2 x float> %v64, <float 0x0000000000000000, float 0x0000000000000000>
  %v66 = select <2 x i1> %v65, <2 x float> %v64, <2 x float> <float 0x4000000000000000, float 0x4000000000000000>
  %v67 = call <2 x float> @llvm.copysign.v2f32(<2 x float> %v1, <2 x float> %v66)
  %v68 = fcmp ord <2 x float> %v67, %v67
  %v69 = select <2 x i1> %v68, <2 x float> %v67, <2 x float> <float 0x36A0000000000000, float 0x36A0000000000000>
  %v70 = bitcast <2 x float> %v69 to <4 x i16>
  br label %join58
case56:
  %v71 = call i3 @llvm.ssub.sat.i3(i3 %carried25, i3 -1)
  %v72 = insertelement <4 x i3> <i3 0, i3 3, i3 -3, i3 -2>, i3 %v27, i32 1
  %v73 = sext <4 x i3> %v72 to <4 x i16>
  %v74 = add <4 x i16> %v73, <i16 1, i16 1, i16 1, i16 1>
  %v75 = icmp ugt <4 x i16> %v74, <i16 1, i16 1, i16 1, i16 1>
  %v76 = select <4 x i1> %v75, <4 x i16> %v73, <4 x i16> <i16 3, i16 3, i16 3, i16 3>
  %v77 = srem <4 x i16> %v45, %v76
  br label %join58
case57:
  %v78 = fpext half %v41 to float
  %v79 = add i3 %carried25, 1
  %v80 = icmp ugt i3 %v79, 1
  %v81 = select i1 %v80, i3 %carried25, i3 3
  %v82 = udiv i3 %v9, %v81
  %v83 = insertelement <4 x i3> <i3 0, i3 -1, i3 1, i3 -1>, i3 %v82, i32 0
  %v84 = sext <4 x i3> %v83 to <4 x i16>
  br label %join58
join58:
  %v85 = phi <4 x i16> [ %v70, %other55 ], [ %v77, %case56 ], [ %v84, %case57 ]
  %v86 = extractelement <4 x i16> %v45, i32 1
  %v87 = sext i16 %v86 to i32
  %v88 = icmp ule i32 %v3, %v87
  br i1 %v88, label %then89, label %else90
then89:
  %v92 = call half @llvm.rint.f16(half %v46)
  %v93 = fneg <2 x float> %v1
  %v94 = extractelement <2 x float> %v93, i32 0
  %v95 = call i32 @llvm.fptoui.sat.i32.f32(float %v94)
  %v96 = and i32 %v95, 1
  %v97 = extractelement <2 x float> %v93, i32 %v96
  %v98 = fptrunc float %v97 to half
  br label %join91
else90:
  %v99 = insertelement <3 x i65> <i65 18446744073709551615, i65 276224498, i65 4611686018427387905>, i65 %a2, i32 0
  %v100 = sitofp <3 x i65> %v99 to <3 x double>
  %v101 = mul i3 %v27, 3
  %v102 = uitofp i3 %v101 to half
  br label %join91
join91:
  %v103 = phi half [ %v98, %then89 ], [ %v102, %else90 ]
  %v104 = insertelement <4 x half> <half 0xH3A80, half 0xH8000, half 0xHFC00, half 0xH7E00>, half %v103, i32 2
  %v105 = call <4 x i16> @llvm.fptoui.sat.v4i16.v4f16(<4 x half> %v104)
  br label %join54
case52:
  %v106 = and i32 134217727, 3
  switch i32 %v106, label %other107 [ i32 0, label %case108 i32 2, label %case109 ]
other107:
  %v111 = mul i3 %v9, -3
  %v112 = xor i3 %v111, %v111
  %v113 = sext i3 %v112 to i32
  br label %join110
case108:
  %v114 = call half @llvm.ceil.f16(half %v46)
  %v115 = fadd half %v114, 0xHCFC5
  %v116 = call i32 @llvm.fptosi.sat.i32.f16(half %v115)
  br label %join110
case109:
  %v117 = and i3 %carried25, %v9
  %v118 = fcmp ord half %v2, %v2
  %v119 = select i1 %v118, half %v2, half 0xH0001
  %v120 = bitcast half %v119 to i16
  %v121 = sext i3 %v117 to i16
  %v122 = icmp sge i16 %v120, %v121
  %v123 = select i1 %v122, i3 %v10, i3 %v27
  %v124 = zext i3 %v123 to i32
  br label %join110
join110:
  %v125 = phi i32 [ %v113, %other107 ], [ %v116, %case108 ], [ %v124, %case109 ]
  %v126 = trunc i32 %v26 to i16
  %v127 = trunc i32 %v20 to i16
  %v128 = icmp slt i16 %v126, %v127
  %v129 = select i1 %v128, i3 %carried25, i3 %carried25
  %v130 = insertelement <4 x i3> <i3 0, i3 -3, i3 -1, i3 -3>, i3 %v129, i32 0
  %v131 = zext <4 x i3> %v130 to <4 x i16>
  br label %join54
case53:
  %v132 = add i3 %v27, 1
  %v133 = icmp ugt i3 %v132, 1
  %v134 = select i1 %v133, i3 %v27, i3 3
  %v135 = sdiv i3 %carried25, %v134
  %v136 = and i3 %carried25, %v135
  %v137 = insertelement <4 x i3> <i3 -3, i3 -4, i3 1, i3 -4>, i3 %v136, i32 1
  %v138 = sext <4 x i3> %v137 to <4 x i16>
  br label %join54
join54:
  %v139 = phi <4 x i16> [ %v105, %join91 ], [ %v131, %join110 ], [ %v138, %case53 ]
  %v140 = icmp ule i3 %v10, -2
  br i1 %v140, label %then141, label %else142
then141:
  %v144 = uitofp i32 %v20 to float
  %v145 = call half @llvm.fabs.f16(half %v41)
  %v146 = insertelement <4 x half> <half 0xHC4C9, half 0xH162B, half 0xH8000, half 0xHD931>, half %v145, i32 2
  %v147 = call <4 x i16> @llvm.fptoui.sat.v4i16.v4f16(<4 x half> %v146)
  br label %join143
else142:
  %v148 = call half @llvm.roundeven.f16(half %v46)
  %v149 = alloca [4 x i3], addrspace(0)
  %v150 = getelementptr i3, ptr addrspace(0) %v149, i32 0
  store i3 %v10, ptr addrspace(0) %v150
  %v151 = trunc i32 %v8 to i3
  %v152 = getelementptr i3, ptr addrspace(0) %v149, i32 1
  store i3 %v151, ptr addrspace(0) %v152
  %v153 = call i3 @llvm.fptosi.sat.i3.f16(half %v46)
  %v154 = getelementptr i3, ptr addrspace(0) %v149, i32 2
  store i3 %v153, ptr addrspace(0) %v154
  %v155 = getelementptr i3, ptr addrspace(0) %v149, i32 3
  store i3 3, ptr addrspace(0) %v155
  %v156 = getelementptr i3, ptr addrspace(0) %v149, i32 2
  %v157 = getelementptr i3, ptr addrspace(0) %v149, i32 0
  store i3 %v27, ptr addrspace(0) %v156
  %v158 = load i3, ptr addrspace(0) %v157
  %v159 = insertelement <4 x i3> <i3 -3, i3 3, i3 -3, i3 -4>, i3 %v158, i32 0
  %v160 = sext <4 x i3> %v159 to <4 x i16>
  br label %join143
join143:
  %v161 = phi <4 x i16> [ %v147, %then141 ], [ %v160, %else142 ]
  %v162 = xor <4 x i16> %v161, %v139
  %v163 = insertelement <4 x half> <half 0xH3B00, half 0xH0000, half 0xHBF80, half 0xH4949>, half %v46, i32 0
  %v164 = call <4 x i16> @llvm.fptoui.sat.v4i16.v4f16(<4 x half> %v163)
  %v165 = xor <4 x i16> %v162, %v164
  %v166 = xor <4 x i16> %v165, %v45
  ret <4 x i16> %v166
}
; run: 0x0, 0x3d5, 0x9153, 0xc700, 0x4841, 0xc1786b9477df4224, 0x48be8177, 0x80000000 ~> 0xfffd, 0x401, 0x5, 0xbe84
; run: 0x800d1a0e1ebf9106, 0xca11, 0x254b, 0x0, 0x3d72, 0x1d280bbaf6d, 0x7fc00000, 0xc150bfd5 ~> 0xfffa, 0x404, 0x7, 0xbe81
; run: 0x3fcc76e1c2b0b2f5, 0x533f, 0xbb80, 0x3c66, 0xe004, 0x3ffffffffffff, 0x410c3e7c, 0x418f94e5 ~> 0xfdff, 0x401, 0x202, 0xbe84
; run: 0x8000000000000000, 0xdf7c, 0x42f, 0x7e00, 0x0, 0x14a628f6e75152cad, 0xc2967bff, 0xbfe00000 ~> 0xfff9, 0x404, 0x7, 0xbe81
; run: 0xca86e47b7a8258e3, 0xc380, 0xb800, 0xc4d2, 0x6da0, 0x1ab36f093776e8dc9, 0x0, 0xbf665fe0 ~> 0xfffc, 0x404, 0x7, 0xbe81
; run: 0x800329da48373c61, 0xc4cf, 0xc460, 0x3d00, 0xbf00, 0xffffffffffffffff, 0x41eaa6df, 0x40d00000 ~> 0x0, 0x401, 0x1, 0x4178
define <1 x i64> @f27(<1 x i64> %a0, i8 %a1) {
entry:
  %v1 = shufflevector <1 x i64> %a0, <1 x i64> <i64 -9223372036854775808>, <3 x i32> <i32 0, i32 0, i32 1>
  %v2 = or <3 x i64> %v1, %v1
  %v3 = and i32 -2, 1
  %v4 = extractelement <3 x i64> %v2, i32 %v3
  %v5 = and i32 216894178, 1
  %v6 = extractelement <3 x i64> %v1, i32 %v5
  %v7 = icmp eq i64 %v4, %v6
  br i1 %v7, label %then8, label %else9
then8:
  %v11 = extractelement <3 x i64> %v1, i32 2
  %v12 = trunc i64 %v11 to i32
  %v13 = and i32 %v12, 1
  %v14 = extractelement <3 x i64> %v1, i32 %v13
  %v15 = sitofp i64 %v14 to float
  %v16 = and <3 x i64> %v1, <i64 63, i64 63, i64 63>
  %v17 = ashr <3 x i64> %v1, %v16
  br label %join10
else9:
  %v18 = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %a1, i8 15)
  %v19 = extractvalue { i8, i1 } %v18, 0
  %v20 = extractvalue { i8, i1 } %v18, 1
  %v21 = select i1 %v20, i8 15, i8 %v19
  %v22 = call i8 @llvm.umin.i8(i8 %v21, i8 %v21)
  %v23 = insertelement <3 x i8> <i8 1, i8 61, i8 65>, i8 %v22, i32 0
  %v24 = zext <3 x i8> %v23 to <3 x i64>
  br label %join10
join10:
  %v25 = phi <3 x i64> [ %v17, %then8 ], [ %v24, %else9 ]
  %v26 = and i32 -3, 7
  br label %loop27
loop27:
  %v32 = phi i32 [ %v26, %join10 ], [ %left30, %latch28 ]
  %v33 = phi <3 x i64> [ %v1, %join10 ], [ %carried31, %latch28 ]
  %v34 = alloca [4 x <3 x i64>], addrspace(0)
  %v35 = getelementptr <3 x i64>, ptr addrspace(0) %v34, i32 0
  store <3 x i64> %v1, ptr addrspace(0) %v35
  %v36 = getelementptr <3 x i64>, ptr addrspace(0) %v34, i32 1
  store <3 x i64> %v33, ptr addrspace(0) %v36
  %v37 = getelementptr <3 x i64>, ptr addrspace(0) %v34, i32 2
  store <3 x i64> %v33, ptr addrspace(0) %v37
  %v38 = getelementptr <3 x i64>, ptr addrspace(0) %v34, i32 3
  store <3 x i64> %v33, ptr addrspace(0) %v38
  %v39 = and i32 %v32, 3
  %v40 = getelementptr <3 x i64>, ptr addrspace(0) %v34, i32 %v39
  %v41 = and i32 %v32, 3
  %v42 = getelementptr <3 x i64>, ptr addrspace(0) %v34, i32 %v41
  store <3 x i64> %v25, ptr addrspace(0) %v40
  %v43 = load <3 x i64>, ptr addrspace(0) %v42
  %v44 = add i32 %v32, -1907546037
  %v45 = insertelement <3 x i32> <i32 2147483647, i32 67108863, i32 536870913>, i32 %v44, i32 1
  %v46 = sext <3 x i32> %v45 to <3 x i64>
  br label %latch28
latch28:
  %carried31 = add <3 x i64> %v33, %v46
  %left30 = sub i32 %v32, 1
  %again47 = icmp ne i32 %v32, 0
  br i1 %again47, label %loop27, label %exit29
exit29:
  %v48 = alloca [4 x i32], addrspace(0)
  %v49 = getelementptr i32, ptr addrspace(0) %v48, i32 0
  store i32 %v44, ptr addrspace(0) %v49
  %v50 = extractelement <3 x i64> %carried31, i32 1
  %v51 = trunc i64 %v50 to i32
  %v52 = getelementptr i32, ptr addrspace(0) %v48, i32 1
  store i32 %v51, ptr addrspace(0) %v52
  %v53 = getelementptr i32, ptr addrspace(0) %v48, i32 2
  store i32 %v44, ptr addrspace(0) %v53
  %v54 = getelementptr i32, ptr addrspace(0) %v48, i32 3
  store i32 %v32, ptr addrspace(0) %v54
  %v55 = and i32 %v44, 3
  %v56 = getelementptr i32, ptr addrspace(0) %v48, i32 %v55
  %v57 = and i32 %v44, 1
  %v58 = extractelement <3 x i64> %v43, i32 %v57
  %v59 = trunc i64 %v58 to i32
  %v60 = and i32 %v59, 3
  %v61 = getelementptr i32, ptr addrspace(0) %v48, i32 %v60
  store i32 %v44, ptr addrspace(0) %v56
  %v62 = load i32, ptr addrspace(0) %v61
  %v63 = call { <3 x i64>, <3 x i1> } @llvm.smul.with.overflow.v3i64(<3 x i64> %carried31, <3 x i64> %carried31)
  %v64 = extractvalue { <3 x i64>, <3 x i1> } %v63, 0
  %v65 = extractvalue { <3 x i64>, <3 x i1> } %v63, 1
  %v66 = select <3 x i1> %v65, <3 x i64> %carried31, <3 x i64> %v64
  %v67 = and i32 %v62, 1
  %v68 = extractelement <3 x i64> %v43, i32 %v67
  %v69 = trunc i64 %v68 to i32
  %v70 = and i32 %v69, 3
  switch i32 %v70, label %other71 [ i32 0, label %case72 i32 2, label %case73 ]
other71:
  %v75 = shufflevector <3 x i64> %v25, <3 x i64> %v66, <2 x i32> <i32 5, i32 0>
  %v76 = sitofp <2 x i64> %v75 to <2 x half>
  switch i32 2, label %other77 [ i32 0, label %case78 i32 2, label %case79 ]
other77:
  %v81 = and <3 x i64> %v66, <i64 63, i64 63, i64 63>
  %v82 = ashr <3 x i64> %v43, %v81
  %v83 = add <3 x i64> %v33, %v82
  %v84 = and i32 %v44, 1
  %v85 = extractelement <3 x i64> %v83, i32 %v84
  %v86 = trunc i64 %v85 to i32
  br label %join80
case78:
  %v87 = call i32 @llvm.ctlz.i32(i32 %v32, i1 0)
  %v88 = shufflevector <2 x half> %v76, <2 x half> <half 0xH3B0D, half 0xH813C>, <3 x i32> <i32 2, i32 1, i32 1>
  %v89 = call <3 x i64> @llvm.fptoui.sat.v3i64.v3f16(<3 x half> %v88)
  %v90 = icmp sge <3 x i64> <i64 -9223372036854775807, i64 22369897274, i64 9>, %v89
  %v91 = select <3 x i1> %v90, <3 x i64> %v25, <3 x i64> %v43
  %v92 = extractelement <3 x i64> %v91, i32 2
  %v93 = trunc i64 %v92 to i32
  br label %join80
case79:
  %v94 = fcmp ord <2 x half> %v76, %v76
  %v95 = select <2 x i1> %v94, <2 x half> %v76, <2 x half> <half 0xH0001, half 0xH0001>
  %v96 = bitcast <2 x half> %v95 to i32
  %v97 = add i32 %v32, %v96
  %v98 = add i32 %v32, %v97
  br label %join80
join80:
  %v99 = phi i32 [ %v86, %other77 ], [ %v93, %case78 ], [ %v98, %case79 ]
  %v100 = insertelement <3 x i32> <i32 -1407045467, i32 2, i32 2147483647>, i32 %v99, i32 2
  %v101 = sext <3 x i32> %v100 to <3 x i64>
  br label %join74
case72:
  %v102 = call <3 x i64> @llvm.ctpop.v3i64(<3 x i64> %carried31)
  %v103 = call <3 x i64> @llvm.smin.v3i64(<3 x i64> %v43, <3 x i64> %v66)
  br label %join74
case73:
  %v104 = and i32 %v32, 1
  %v105 = extractelement <3 x i64> %v43, i32 %v104
  %v106 = and i32 %v44, 1
  %v107 = extractelement <3 x i64> %v2, i32 %v106
  %v108 = icmp ule i64 %v105, %v107
  br i1 %v108, label %then109, label %else110
then109:
  %v112 = call i32 @llvm.usub.sat.i32(i32 %v62, i32 10561174)
  %v113 = extractelement <3 x i64> %v66, i32 0
  %v114 = trunc i64 %v113 to i32
  %v115 = and i32 %v114, 1
  %v116 = extractelement <3 x i64> %v66, i32 %v115
  %v117 = trunc i64 %v116 to i32
  %v118 = mul i32 %v112, %v117
  %v119 = insertelement <3 x i32> <i32 247971761, i32 7, i32 207388200>, i32 %v118, i32 1
  %v120 = zext <3 x i32> %v119 to <3 x i64>
  br label %join111
else110:
  %v121 = add <3 x i64> %carried31, <i64 1, i64 1, i64 1>
  %v122 = icmp ugt <3 x i64> %v121, <i64 1, i64 1, i64 1>
  %v123 = select <3 x i1> %v122, <3 x i64> %carried31, <3 x i64> <i64 3, i64 3, i64 3>
  %v124 = sdiv <3 x i64> %v33, %v123
  %v125 = and <3 x i64> %v33, <i64 63, i64 63, i64 63>
  %v126 = lshr <3 x i64> %v66, %v125
  br label %join111
join111:
  %v127 = phi <3 x i64> [ %v120, %then109 ], [ %v126, %else110 ]
  %v128 = trunc <3 x i64> %carried31 to <3 x i32>
  %v129 = icmp sle <3 x i32> %v128, <i32 -1, i32 -50350980, i32 1938925775>
  %v130 = select <3 x i1> %v129, <3 x i64> %v66, <3 x i64> %v33
  br label %join74
join74:
  %v131 = phi <3 x i64> [ %v101, %join80 ], [ %v103, %case72 ], [ %v130, %join111 ]
  %v132 = mul <3 x i64> %v25, <i64 -9223372036854775807, i64 -5081124287636331803, i64 5416136607128>
  %v133 = sub <3 x i64> %carried31, <i64 9223372036854775807, i64 9223372036854775807, i64 8>
  %v134 = and i32 %v44, 1
  %v135 = extractelement <3 x i64> %v133, i32 %v134
  %v136 = and i32 %v32, 1
  %v137 = extractelement <3 x i64> %v133, i32 %v136
  %v138 = trunc i64 %v137 to i32
  %v139 = icmp slt i32 %v138, %v32
  br i1 %v139, label %then140, label %else141
then140:
  %v143 = shufflevector <3 x i64> %v25, <3 x i64> %v133, <1 x i32> <i32 0>
  %v144 = trunc <1 x i64> %v143 to <1 x i32>
  %v145 = sext i32 %v62 to i64
  %v146 = icmp ule i64 %v135, %v145
  %v147 = select i1 %v146, i32 %v32, i32 %v62
  %v148 = zext i32 %v147 to i64
  br label %join142
else141:
  %v149 = shufflevector <3 x i64> %v66, <3 x i64> %v133, <1 x i32> <i32 1>
  %v150 = add <3 x i64> %v2, <i64 1, i64 1, i64 1>
  %v151 = icmp ugt <3 x i64> %v150, <i64 1, i64 1, i64 1>
  %v152 = select <3 x i1> %v151, <3 x i64> %v2, <3 x i64> <i64 3, i64 3, i64 3>
  %v153 = udiv <3 x i64> %v66, %v152
  %v154 = and i32 %v62, 1
  %v155 = extractelement <3 x i64> %v133, i32 %v154
  %v156 = trunc i64 %v155 to i32
  %v157 = and i32 %v156, 1
  %v158 = extractelement <3 x i64> %v153, i32 %v157
  br label %join142
join142:
  %v159 = phi i64 [ %v148, %then140 ], [ %v158, %else141 ]
  %v160 = shufflevector <3 x i64> %v132, <3 x i64> %v133, <1 x i32> <i32 2>
  %v161 = icmp sgt <1 x i64> <i64 -9223372036854775808>, %v160
  %v162 = select <1 x i1> %v161, <1 x i64> %a0, <1 x i64> <i64 5071377991760280276>
  %v163 = bitcast i64 %v159 to <1 x i64>
  %v164 = xor <1 x i64> %v162, %v163
  %v165 = bitcast i64 %v135 to <1 x i64>
  %v166 = xor <1 x i64> %v164, %v165
  %v167 = shufflevector <3 x i64> %v133, <3 x i64> <i64 1507110190, i64 70368744177663, i64 1993744384872271328>, <1 x i32> <i32 3>
  %v168 = xor <1 x i64> %v166, %v167
  ret <1 x i64> %v168
}
; run: 0x3abc08d9b7ad93d, 0xe5 ~> 0xc5cae7e0a0079cf5
; run: 0x8000000000000000, 0x0 ~> 0xb99ed8970480a628
; run: 0x8000000000000001, 0x11 ~> 0xb99ed8970480a629
; run: 0x0, 0xb4 ~> 0x399ed8970480a628
; run: 0x9, 0x81 ~> 0x25ef1f8b217a2a87
; run: 0x7fffffffffffffff, 0x47 ~> 0xb99ed8970480a62b
define <3 x half> @f28(<3 x i8> %a0, float %a1, float %a2, <3 x half> %a3) {
entry:
  %v1 = call <3 x half> @llvm.fabs.v3f16(<3 x half> %a3)
  %v2 = fmul <3 x half> %v1, %a3
  %v3 = fcmp ord float %a2, %a2
  %v4 = select i1 %v3, float %a2, float 0x36A0000000000000
  %v5 = bitcast float %v4 to i32
  %v6 = and i32 %v5, 1
  %v7 = extractelement <3 x half> %v1, i32 %v6
  %v8 = call i32 @llvm.fptosi.sat.i32.f16(half %v7)
  %v9 = and i32 %v8, 3
  switch i32 %v9, label %other10 [ i32 0, label %case11 i32 2, label %case12 ]
other10:
  %v14 = fadd <3 x half> %a3, <half 0xH3B00, half 0xHFC00, half 0xH8395>
  %v15 = extractelement <3 x half> %v14, i32 1
  %v16 = call i32 @llvm.fptosi.sat.i32.f16(half %v15)
  %v17 = and i32 %v16, 1
  %v18 = extractelement <3 x half> %v14, i32 %v17
  %v19 = call i32 @llvm.fptosi.sat.i32.f16(half %v18)
  %v20 = and i32 %v19, 1
  %v21 = extractelement <3 x half> %v14, i32 %v20
  %v22 = call i32 @llvm.fptosi.sat.i32.f16(half %v21)
  %v23 = and i32 %v22, 1
  %v24 = extractelement <3 x half> %v14, i32 %v23
  %v25 = extractelement <3 x half> %v14, i32 2
  %v26 = fcmp oge half %v24, %v25
  %v27 = select i1 %v26, float %a2, float %a1
  %v28 = insertelement <3 x float> <float 0xC0209F4940000000, float 0x4073A31680000000, float 0xBFE4000000000000>, float %v27, i32 2
  %v29 = fptrunc <3 x float> %v28 to <3 x half>
  br label %join13
case11:
  %v30 = fmul float %a1, %a2
  %v31 = fcmp ord float %v30, %v30
  %v32 = select i1 %v31, float %v30, float 0x36A0000000000000
  %v33 = bitcast float %v32 to i32
  %v34 = and i32 %v33, 7
  br label %loop35
loop35:
  %v40 = phi i32 [ %v34, %case11 ], [ %left38, %latch36 ]
  %v41 = phi <3 x half> [ %v1, %case11 ], [ %carried39, %latch36 ]
  %v42 = fcmp one float %v30, 0x0000000000000000
  %v43 = select i1 %v42, float %v30, float 0x4000000000000000
  %v44 = call float @llvm.copysign.f32(float %a2, float %v43)
  %v45 = fsub float %a2, %a1
  %v46 = insertelement <3 x float> <float 0x3FE6000000000000, float 0x3FBA10FE20000000, float 0xBFF4E11C40000000>, float %v45, i32 2
  %v47 = fptrunc <3 x float> %v46 to <3 x half>
  br label %latch36
latch36:
  %carried39 = fadd <3 x half> %v41, %v47
  %left38 = sub i32 %v40, 1
  %again48 = icmp ne i32 %v40, 0
  br i1 %again48, label %loop35, label %exit37
exit37:
  br label %join13
case12:
  %v49 = fcmp ord half 0xH3BD6, 0xH5DE4
  br i1 %v49, label %then50, label %else51
then50:
  %v53 = fcmp ord float %a2, %a2
  %v54 = select i1 %v53, float %a2, float 0x36A0000000000000
  %v55 = bitcast float %v54 to i32
  %v56 = and i32 %v55, 1
  %v57 = extractelement <3 x half> %v1, i32 %v56
  %v58 = and i32 127, 1
  %v59 = extractelement <3 x half> %a3, i32 %v58
  %v60 = fcmp uno half %v57, %v59
  %v61 = select i1 %v60, float %a1, float 0xBFF2000000000000
  %v62 = shufflevector <3 x half> %v1, <3 x half> %v2, <8 x i32> <i32 1, i32 0, i32 3, i32 5, i32 1, i32 0, i32 1, i32 2>
  %v63 = shufflevector <8 x half> %v62, <8 x half> <half 0xHC07B, half 0xH4001, half 0xH3C00, half 0xHBA80, half 0xHBFE2, half 0xHC400, half 0xHC500, half 0xHDF71>, <3 x i32> <i32 5, i32 10, i32 13>
  br label %join52
else51:
  %v64 = fcmp one float 0x40674BFD40000000, 0x0000000000000000
  %v65 = select i1 %v64, float 0x40674BFD40000000, float 0x4000000000000000
  %v66 = call float @llvm.maxnum.f32(float %a2, float %v65)
  %v67 = call float @llvm.rint.f32(float %v66)
  %v68 = insertelement <3 x float> <float 0x4006000000000000, float 0x40637BA680000000, float 0xC006000000000000>, float %v67, i32 2
  %v69 = fptrunc <3 x float> %v68 to <3 x half>
  br label %join52
join52:
  %v70 = phi <3 x half> [ %v63, %then50 ], [ %v69, %else51 ]
  %v71 = fneg <3 x half> %v70
  br label %join13
join13:
  %v72 = phi <3 x half> [ %v29, %other10 ], [ %carried39, %exit37 ], [ %v71, %join52 ]
  %v73 = fcmp one <3 x half> %v72, <half 0xH0000, half 0xH0000, half 0xH0000>
  %v74 = select <3 x i1> %v73, <3 x half> %v72, <3 x half> <half 0xH4000, half 0xH4000, half 0xH4000>
  %v75 = call <3 x half> @llvm.copysign.v3f16(<3 x half> %v72, <3 x half> %v74)
  %v76 = fsub <3 x half> %v75, %v75
  %v77 = fcmp one <3 x half> %v76, <half 0xH0000, half 0xH0000, half 0xH0000>
  %v78 = select <3 x i1> %v77, <3 x half> %v76, <3 x half> <half 0xH4000, half 0xH4000, half 0xH4000>
  %v79 = call <3 x half> @llvm.copysign.v3f16(<3 x half> %v75, <3 x half> %v78)
  %v80 = fadd <3 x half> %v75, %a3
  %v81 = extractelement <3 x half> %v79, i32 2
  %v82 = extractelement <3 x half> %a3, i32 1
  %v83 = call i32 @llvm.fptoui.sat.i32.f16(half %v82)
  %v84 = and i32 %v83, 1
  %v85 = extractelement <3 x half> %a3, i32 %v84
  %v86 = fcmp oeq half %v81, %v85
  br i1 %v86, label %then87, label %else88
then87:
  %v90 = fcmp ueq <3 x half> %v2, <half 0xHBA62, half 0xH0000, half 0xHC000>
  %v91 = select <3 x i1> %v90, <3 x half> %v72, <3 x half> %v79
  %v92 = fneg <3 x half> %v1
  %v93 = extractelement <3 x half> %v92, i32 0
  %v94 = fpext half %v93 to float
  br label %join89
else88:
  %v95 = fsub <3 x half> %v79, %v2
  %v96 = call <3 x half> @llvm.ceil.v3f16(<3 x half> %v72)
  %v97 = extractelement <3 x half> %v75, i32 1
  %v98 = call i32 @llvm.fptoui.sat.i32.f16(half %v97)
  %v99 = and i32 %v98, 1
  %v100 = extractelement <3 x half> %v96, i32 %v99
  %v101 = fpext half %v100 to float
  br label %join89
join89:
  %v102 = phi float [ %v94, %then87 ], [ %v101, %else88 ]
  %v103 = extractelement <3 x half> %v1, i32 0
  %v104 = call i32 @llvm.fptosi.sat.i32.f16(half %v103)
  %v105 = and i32 %v104, 1
  %v106 = extractelement <3 x half> %v80, i32 %v105
  %v107 = call i65 @llvm.fptosi.sat.i65.f16(half %v106)
  %v108 = fcmp oge half 0xH3B80, 0xH3370
  br i1 %v108, label %then109, label %else110
then109:
  %v112 = extractelement <3 x half> %v80, i32 0
  %v113 = call i65 @llvm.fptosi.sat.i65.f16(half %v112)
  %v114 = add i65 %v113, 1
  %v115 = icmp ugt i65 %v114, 1
  %v116 = select i1 %v115, i65 %v113, i65 3
  %v117 = urem i65 %v107, %v116
  %v118 = alloca [4 x i65], addrspace(0)
  %v119 = call i65 @llvm.fptosi.sat.i65.f32(float %v102)
  %v120 = getelementptr i65, ptr addrspace(0) %v118, i32 0
  store i65 %v119, ptr addrspace(0) %v120
  %v121 = getelementptr i65, ptr addrspace(0) %v118, i32 1
  store i65 %v117, ptr addrspace(0) %v121
  %v122 = getelementptr i65, ptr addrspace(0) %v118, i32 2
  store i65 %v107, ptr addrspace(0) %v122
  %v123 = getelementptr i65, ptr addrspace(0) %v118, i32 3
  store i65 %v107, ptr addrspace(0) %v123
  %v124 = extractelement <3 x half> %v72, i32 2
  %v125 = call i32 @llvm.fptosi.sat.i32.f16(half %v124)
  %v126 = and i32 %v125, 3
  %v127 = getelementptr i65, ptr addrspace(0) %v118, i32 %v126
  %v128 = fcmp ord float %v102, %v102
  %v129 = select i1 %v128, float %v102, float 0x36A0000000000000
  %v130 = bitcast float %v129 to i32
  %v131 = and i32 %v130, 3
  %v132 = getelementptr i65, ptr addrspace(0) %v118, i32 %v131
  store i65 %v107, ptr addrspace(0) %v127
  %v133 = load i65, ptr addrspace(0) %v132
  %v134 = insertelement <3 x i65> <i65 12501330883136515441, i65 -18446744073709551615, i65 -5135378041920728022>, i65 %v133, i32 0
  %v135 = uitofp <3 x i65> %v134 to <3 x half>
  br label %join111
else110:
  %v136 = extractelement <3 x half> %v75, i32 1
  %v137 = call i65 @llvm.fptoui.sat.i65.f16(half %v136)
  %v138 = call i65 @llvm.fshl.i65(i65 %v107, i65 %v107, i65 %v137)
  %v139 = fdiv <3 x half> %v80, %v2
  br label %join111
join111:
  %v140 = phi <3 x half> [ %v135, %then109 ], [ %v139, %else110 ]
  %v141 = fsub <3 x half> %v79, %v75
  %v142 = fneg <3 x half> %v80
  ret <3 x half> %v142
}
; run: 0xfd, 0x2, 0x7a, 0x719ec362, 0x0, 0xdde3, 0xfe00, 0x5af0 ~> 0xba00, 0xfe00, 0x7c00
; run: 0x61, 0x6b, 0xd0, 0x40c00000, 0x40e96041, 0x3b47, 0x55ef, 0x4d8b ~> 0x8000, 0xd5df, 0xce8b
; run: 0xba, 0x81, 0xe7, 0x40900000, 0x4478d75d, 0x83b9, 0xc580, 0xfc00 ~> 0x4828, 0xdcd3, 0x7c00
; run: 0x9, 0x80, 0xfd, 0x7f800000, 0x3f800000, 0xf916, 0x4400, 0xb805 ~> 0x8000, 0xc80d, 0x7c00
; run: 0x4, 0x71, 0x31, 0x422de47d, 0x4204b777, 0x4400, 0x6258, 0x0 ~> 0xcac0, 0xe658, 0x5527
; run: 0x5b, 0x1, 0x0, 0xbf500000, 0x40f00000, 0x3a21, 0xb20a, 0x8357 ~> 0xc070, 0xae84, 0xc828
define i128 @f29(<1 x half> %a0, <1 x i24> %a1, i128 %a2, i8 %a3) {
entry:
  %v1 = mul i128 %a2, %a2
  %v2 = and i128 %v1, 127
  %v3 = shl i128 %v1, %v2
  %v4 = add i128 %v3, 1
  %v5 = icmp ugt i128 %v4, 1
  %v6 = select i1 %v5, i128 %v3, i128 3
  %v7 = sdiv i128 %v1, %v6
  %v8 = add i128 %v3, 0
  %v9 = call i128 @llvm.abs.i128(i128 %v1, i1 0)
  br label %loop10
loop10:
  %v15 = phi i32 [ 3, %entry ], [ %left13, %latch11 ]
  %v16 = phi i128 [ %v3, %entry ], [ %carried14, %latch11 ]
  %v17 = call i128 @llvm.fshl.i128(i128 %v16, i128 %v9, i128 153449969257668547706364569070734877764)
  %v18 = xor i128 %v17, %v17
  br label %latch11
latch11:
  %carried14 = add i128 %v16, %v18
  %left13 = sub i32 %v15, 1
  %again19 = icmp ne i32 %v15, 0
  br i1 %again19, label %loop10, label %exit12
exit12:
  %v20 = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %v17, i128 %v9)
  %v21 = extractvalue { i128, i1 } %v20, 0
  %v22 = extractvalue { i128, i1 } %v20, 1
  %v23 = select i1 %v22, i128 %v9, i128 %v21
  %v24 = call i128 @llvm.fshr.i128(i128 %v23, i128 -1, i128 %a2)
  %v25 = insertelement <2 x i128> <i128 8589934592, i128 65537>, i128 %carried14, i32 1
  %v26 = trunc <2 x i128> %v25 to <2 x i65>
  %v27 = insertelement <2 x i128> <i128 4, i128 1298074214633706907132624082305025>, i128 %v17, i32 0
  %v28 = trunc <2 x i128> %v27 to <2 x i65>
  %v29 = and <2 x i65> %v28, <i65 63, i65 63>
  %v30 = lshr <2 x i65> %v26, %v29
  br label %loop31
loop31:
  %v36 = phi i32 [ 5, %exit12 ], [ %left34, %latch32 ]
  %v37 = phi i128 [ %v18, %exit12 ], [ %carried35, %latch32 ]
  %v38 = icmp ugt <2 x i65> <i65 18446744073709551615, i65 -8496921510414370434>, <i65 7155575631379799709, i65 1956024570236877906>
  %v39 = select <2 x i1> %v38, <2 x i65> %v30, <2 x i65> <i65 5, i65 8796093022207>
  switch i32 3, label %other40 [ i32 0, label %case41 i32 2, label %case42 ]
other40:
  %v44 = insertelement <3 x i32> <i32 1, i32 8192, i32 -876057289>, i32 %v36, i32 2
  %v45 = or i32 %v36, -2147483648
  %v46 = zext i32 %v45 to i128
  br label %join43
case41:
  %v47 = call i128 @llvm.bitreverse.i128(i128 %v18)
  %v48 = insertelement <2 x i128> <i128 25880129544995578530306384301722250103, i128 9>, i128 %v47, i32 0
  %v49 = trunc <2 x i128> %v48 to <2 x i65>
  %v50 = call <2 x i65> @llvm.fshl.v2i65(<2 x i65> %v39, <2 x i65> %v26, <2 x i65> %v49)
  %v51 = extractelement <2 x i65> %v50, i32 0
  %v52 = zext i65 %v51 to i128
  br label %join43
case42:
  %v53 = and i128 %v1, 127
  %v54 = shl i128 %v23, %v53
  %v55 = call i128 @llvm.usub.sat.i128(i128 %v54, i128 %v7)
  br label %join43
join43:
  %v56 = phi i128 [ %v46, %other40 ], [ %v52, %case41 ], [ %v55, %case42 ]
  br label %latch32
latch32:
  %carried35 = add i128 %v37, %v56
  %left34 = sub i32 %v36, 1
  %again57 = icmp ne i32 %v36, 0
  br i1 %again57, label %loop31, label %exit33
exit33:
  %v58 = and i128 %v23, 127
  %v59 = lshr i128 %v37, %v58
  %v60 = xor i128 %v59, %carried35
  %v61 = xor i128 %v60, %v56
  %v62 = and i32 -450915662, 1
  %v63 = extractelement <2 x i65> %v39, i32 %v62
  %v64 = sext i65 %v63 to i128
  %v65 = xor i128 %v61, %v64
  ret i128 %v65
}
; run: 0xd731, 0x1359ec, 0x20000000000, 0x55 ~> 0x300000000
; run: 0x4680, 0x13d, 0x8000000000000, 0x5 ~> 0x300000000
; run: 0xbaff, 0x7fffff, 0x3ffffffffffffffffffffffffff, 0x4 ~> 0x38000000f
; run: 0xba5d, 0xa934ba, 0x6, 0x7f ~> 0x300000000
; run: 0xfe00, 0x7fffff, 0x7fffffffffffffffffffffffffffffff, 0x6d ~> 0x300000000
; run: 0x4580, 0xb9ff89, 0x6e54fd74b1cafa72ab7bb68a90c9b, 0x81 ~> 0x28000000f
define <8 x i16> @f30(<4 x i16> %a0, i1 %a1) {
entry:
  %v1 = call <4 x i16> @llvm.smax.v4i16(<4 x i16> %a0, <4 x i16> %a0)
  %v2 = call { i1, i1 } @llvm.smul.with.overflow.i1(i1 %a1, i1 %a1)
  %v3 = extractvalue { i1, i1 } %v2, 0
  %v4 = extractvalue { i1, i1 } %v2, 1
  %v5 = select i1 %v4, i1 %a1, i1 %v3
  %v6 = mul i1 %v5, -1
  %v7 = call <4 x i16> @llvm.umax.v4i16(<4 x i16> %v1, <4 x i16> %v1)
  %v8 = call <4 x i16> @llvm.bswap.v4i16(<4 x i16> %v7)
  %v9 = icmp eq <4 x i16> %v8, %v8
  %v10 = select <4 x i1> %v9, <4 x i16> %v1, <4 x i16> %v8
  %v11 = shufflevector <4 x i16> %v8, <4 x i16> %v10, <8 x i32> <i32 3, i32 7, i32 4, i32 1, i32 5, i32 4, i32 3, i32 4>
  %v12 = call <8 x i16> @llvm.umin.v8i16(<8 x i16> %v11, <8 x i16> <i16 6, i16 16384, i16 25496, i16 7, i16 32767, i16 30061, i16 513, i16 -12043>)
  %v13 = zext i1 %v6 to i16
  %v14 = insertelement <4 x i16> %v10, i16 %v13, i32 2
  %v15 = call { <8 x i16>, <8 x i1> } @llvm.usub.with.overflow.v8i16(<8 x i16> %v11, <8 x i16> %v12)
  %v16 = extractvalue { <8 x i16>, <8 x i1> } %v15, 0
  %v17 = extractvalue { <8 x i16>, <8 x i1> } %v15, 1
  %v18 = select <8 x i1> %v17, <8 x i16> %v12, <8 x i16> %v16
  %v19 = call <4 x i16> @llvm.cttz.v4i16(<4 x i16> %v14, i1 0)
  %v20 = or <8 x i16> %v11, %v18
  %v21 = shufflevector <4 x i16> %v19, <4 x i16> %a0, <8 x i32> <i32 6, i32 1, i32 7, i32 7, i32 3, i32 1, i32 0, i32 6>
  %v22 = xor <8 x i16> %v20, %v21
  %v23 = xor <8 x i16> %v22, %v18
  %v24 = shufflevector <4 x i16> %v14, <4 x i16> %a0, <8 x i32> <i32 3, i32 1, i32 7, i32 2, i32 5, i32 3, i32 4, i32 4>
  %v25 = xor <8 x i16> %v23, %v24
  ret <8 x i16> %v25
}
; run: 0xa202, 0xfffe, 0x7, 0xfdb, 0x0 ~> 0xfda, 0xf024, 0x8000, 0xfdc, 0x7ffe, 0x8dd8, 0xa002, 0x7
; run: 0xc53, 0x368, 0x5ee9, 0x5485, 0x0 ~> 0xa7c, 0x436b, 0xc53, 0x5c86, 0x0, 0x58d5, 0x857, 0x5ee9
; run: 0x0, 0xbd5c, 0xe242, 0xffff, 0x0 ~> 0x1dbb, 0xfd5e, 0x0, 0xfff6, 0x3d5c, 0xfffd, 0x211, 0xe242
; run: 0x7fff, 0x3, 0x23, 0xee57, 0x0 ~> 0xee72, 0x4003, 0x6398, 0xef57, 0x0, 0x9b3a, 0x7dfd, 0x23
; run: 0x5fc3, 0x1, 0x5, 0x8000, 0x0 ~> 0x8085, 0x8001, 0x5fc3, 0x8100, 0xf, 0xdfc3, 0x5f43, 0x5
; run: 0x8333, 0x401, 0x29c6, 0x464e, 0x1 ~> 0x6f8e, 0x4401, 0x8020, 0x474f, 0x1, 0xc47f, 0x8131, 0x29c6
define i128 @f31(float %a0, double %a1, i1 %a2) {
entry:
  %v1 = xor i1 %a2, %a2
  %v2 = xor i1 %v1, %a2
  %v3 = zext i1 %v2 to i128
  %v4 = sub i128 %v3, %v3
  %v5 = icmp ne i128 14233, %v4
  br i1 %v5, label %then6, label %else7
then6:
  %v9 = alloca [4 x i128], addrspace(0)
  %v10 = getelementptr i128, ptr addrspace(0) %v9, i32 0
  store i128 %v4, ptr addrspace(0) %v10
  %v11 = zext i1 %a2 to i128
  %v12 = getelementptr i128, ptr addrspace(0) %v9, i32 1
  store i128 %v11, ptr addrspace(0) %v12
  %v13 = getelementptr i128, ptr addrspace(0) %v9, i32 2
  store i128 0, ptr addrspace(0) %v13
  %v14 = getelementptr i128, ptr addrspace(0) %v9, i32 3
  store i128 %v3, ptr addrspace(0) %v14
  %v15 = and i32 2, 3
  %v16 = getelementptr i128, ptr addrspace(0) %v9, i32 %v15
  %v17 = getelementptr i128, ptr addrspace(0) %v9, i32 2
  store i128 %v4, ptr addrspace(0) %v16
  %v18 = load i128, ptr addrspace(0) %v17
  %v19 = uitofp i1 %v2 to float
  %v20 = fdiv float %a0, %v19
  %v21 = call i128 @llvm.fptosi.sat.i128.f32(float %v20)
  br label %join8
else7:
  %v22 = icmp ult i1 -1, %v1
  %v23 = select i1 %v22, i128 %v4, i128 %v4
  %v24 = call i128 @llvm.bitreverse.i128(i128 %v23)
  br label %join8
join8:
  %v25 = phi i128 [ %v21, %then6 ], [ %v24, %else7 ]
  switch i32 3, label %other26 [ i32 0, label %case27 i32 2, label %case28 ]
other26:
  %v30 = call i128 @llvm.umax.i128(i128 %v4, i128 %v3)
  %v31 = add i128 %v25, 1
  %v32 = icmp ugt i128 %v31, 1
  %v33 = select i1 %v32, i128 %v25, i128 3
  %v34 = urem i128 %v25, %v33
  br label %join29
case27:
  %v35 = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %v25, i128 %v25)
  %v36 = extractvalue { i128, i1 } %v35, 0
  %v37 = extractvalue { i128, i1 } %v35, 1
  %v38 = select i1 %v37, i128 %v25, i128 %v36
  %v39 = trunc i128 %v3 to i1
  %v40 = trunc i128 %v4 to i1
  %v41 = icmp uge i1 %v39, %v40
  %v42 = select i1 %v41, i128 %v25, i128 %v25
  br label %join29
case28:
  %v43 = insertelement <4 x i128> <i128 5, i128 38131198477545, i128 6, i128 -16249460277673034265613563932453179999>, i128 %v25, i32 2
  %v44 = trunc <4 x i128> %v43 to <4 x i8>
  %v45 = trunc i128 %v3 to i8
  %v46 = icmp ule i8 %v45, 5
  %v47 = select i1 %v46, i128 %v4, i128 2
  br label %join29
join29:
  %v48 = phi i128 [ %v34, %other26 ], [ %v42, %case27 ], [ %v47, %case28 ]
  %v49 = call { i128, i1 } @llvm.sadd.with.overflow.i128(i128 %v48, i128 %v3)
  %v50 = extractvalue { i128, i1 } %v49, 0
  %v51 = extractvalue { i128, i1 } %v49, 1
  %v52 = select i1 %v51, i128 %v3, i128 %v50
  %v53 = call { i128, i1 } @llvm.uadd.with.overflow.i128(i128 %v52, i128 %v3)
  %v54 = extractvalue { i128, i1 } %v53, 0
  %v55 = extractvalue { i128, i1 } %v53, 1
  %v56 = select i1 %v55, i128 %v3, i128 %v54
  %v57 = icmp ult i128 2009, %v3
  br i1 %v57, label %then58, label %else59
then58:
  %v61 = call { i128, i1 } @llvm.ssub.with.overflow.i128(i128 %v48, i128 %v25)
  %v62 = extractvalue { i128, i1 } %v61, 0
  %v63 = extractvalue { i128, i1 } %v61, 1
  %v64 = select i1 %v63, i128 %v25, i128 %v62
  %v65 = trunc i128 %v56 to i32
  %v66 = and i32 %v65, 7
  br label %loop67
loop67:
  %v72 = phi i32 [ %v66, %then58 ], [ %left70, %latch68 ]
  %v73 = phi i128 [ %v52, %then58 ], [ %carried71, %latch68 ]
  %v74 = and i128 %v52, 127
  %v75 = ashr i128 %v52, %v74
  %v76 = and i128 %v73, 127
  %v77 = lshr i128 %v75, %v76
  br label %latch68
latch68:
  %carried71 = add i128 %v73, %v77
  %left70 = sub i32 %v72, 1
  %again78 = icmp ne i32 %v72, 0
  br i1 %again78, label %loop67, label %exit69
exit69:
  %v79 = trunc i128 %carried71 to i1
  br label %join60
else59:
  %v80 = and i128 %v25, 127
  %v81 = lshr i128 %v48, %v80
  %v82 = and i128 %v52, %v4
  %v83 = trunc i128 %v82 to i1
  br label %join60
join60:
  %v84 = phi i1 [ %v79, %exit69 ], [ %v83, %else59 ]
  %v85 = call { i128, i1 } @llvm.ssub.with.overflow.i128(i128 %v4, i128 %v52)
  %v86 = extractvalue { i128, i1 } %v85, 0
  %v87 = extractvalue { i128, i1 } %v85, 1
  %v88 = select i1 %v87, i128 %v52, i128 %v86
  br label %loop89
loop89:
  %v94 = phi i32 [ 0, %join60 ], [ %left92, %latch90 ]
  %v95 = phi i128 [ %v25, %join60 ], [ %carried93, %latch90 ]
  %v96 = icmp sgt i128 %v52, %v56
  %v97 = select i1 %v96, i128 %v4, i128 %v52
  %v98 = and i128 %v56, 127
  %v99 = lshr i128 %v52, %v98
  br label %latch90
latch90:
  %carried93 = add i128 %v95, %v99
  %left92 = sub i32 %v94, 1
  %again100 = icmp ne i32 %v94, 0
  br i1 %again100, label %loop89, label %exit91
exit91:
  %v101 = and i32 %v94, 7
  br label %loop102
loop102:
  %v107 = phi i32 [ %v101, %exit91 ], [ %left105, %latch103 ]
  %v108 = phi i128 [ %v97, %exit91 ], [ %carried106, %latch103 ]
  %v109 = sub i128 %v108, -170141183460469231731687303715884105727
  %v110 = call i128 @llvm.fshr.i128(i128 %v97, i128 576460752303423487, i128 %v97)
  br label %latch103
latch103:
  %carried106 = add i128 %v108, %v110
  %left105 = sub i32 %v107, 1
  %again111 = icmp ne i32 %v107, 0
  br i1 %again111, label %loop102, label %exit104
exit104:
  %v112 = xor i128 %carried106, %v110
  %v113 = xor i128 %v112, %v109
  %v114 = xor i128 %v113, %v108
  ret i128 %v114
}
; run: 0x0, 0xc01340f998022e57, 0x0 ~> 0x7fffffffffffffffffffffffffffffff
; run: 0xbe503ace, 0x40841ed1c86d5c9e, 0x1 ~> 0x800000000000000007fffffffffffffe
; run: 0xc302d360, 0x800816c2bc4f4348, 0x0 ~> 0x7fffffffffffffffffffffffffffffff
; run: 0x40300000, 0xc0812fa4226ed912, 0x1 ~> 0x800000000000000007fffffffffffffe
; run: 0x406bfb61, 0xbfd0ab01d4dc3dc3, 0x0 ~> 0x7fffffffffffffffffffffffffffffff
; run: 0xc2d8900b, 0x408a21b348f69f8a, 0x0 ~> 0x7fffffffffffffffffffffffffffffff
define i33 @f32(i32 %a0, i32 %a1, <2 x i33> %a2, i128 %a3) {
entry:
  %v1 = call i33 @llvm.vector.reduce.umax.v2i33(<2 x i33> %a2)
  %v2 = and i33 %v1, 31
  %v3 = ashr i33 %v1, %v2
  %v4 = or i33 %v1, %v1
  %v5 = icmp sge i33 %v3, %v4
  %v6 = select i1 %v5, i33 %v4, i33 %v1
  %v7 = icmp eq i33 %v6, %v4
  br i1 %v7, label %then8, label %else9
then8:
  %v11 = and <2 x i33> %a2, <i33 16, i33 4294967295>
  %v12 = extractelement <2 x i33> %v11, i32 1
  br label %join10
else9:
  %v13 = add i33 %v4, 1
  %v14 = icmp ugt i33 %v13, 1
  %v15 = select i1 %v14, i33 %v4, i33 3
  %v16 = udiv i33 %v4, %v15
  %v17 = and i33 %v16, 31
  %v18 = ashr i33 %v6, %v17
  br label %join10
join10:
  %v19 = phi i33 [ %v12, %then8 ], [ %v18, %else9 ]
  %v20 = and i33 %v4, 31
  %v21 = lshr i33 %v6, %v20
  %v22 = and i33 %v3, 31
  %v23 = shl i33 %v19, %v22
  %v24 = add i33 %v23, 1
  %v25 = icmp ugt i33 %v24, 1
  %v26 = select i1 %v25, i33 %v23, i33 3
  %v27 = sdiv i33 %v23, %v26
  %v28 = icmp ne i33 %v3, %v6
  %v29 = select i1 %v28, i33 %v27, i33 %v1
  %v30 = icmp sge i33 2532654282, %v6
  %v31 = select i1 %v30, i33 %v19, i33 %v3
  %v32 = xor i33 %v27, %v21
  %v33 = xor i33 %v32, %v31
  %v34 = xor i33 %v33, %v29
  %v35 = xor i33 %v34, %v6
  ret i33 %v35
}
; run: 0x80000001, 0x80000001, 0x100000001, 0x29fb, 0x679505f725a07c9d726d38636b301bfb ~> 0x1800029fa
; run: 0x5db03859, 0xb52, 0x7, 0x9ffb3f9a, 0x10000000 ~> 0x9ffb3f9a
; run: 0xbfe5c6ca, 0x0, 0x7, 0x80000001, 0x94839eb29ba79cc5ac2cb815ee8f5893 ~> 0x40000000
; run: 0x80000001, 0x8b8, 0x0, 0x10, 0x7fffffffffffffffffffffffffffffff ~> 0x0
; run: 0x7fffffff, 0xbb4e0fab, 0xc46d2dbe, 0x3ffffff, 0x800000000000000 ~> 0xc46d2dbe
; run: 0x9, 0x3, 0x239f27a1, 0x100000000, 0x8 ~> 0x100000000
define i3 @f33(i33 %a0, i3 %a1) {
entry:
  %v1 = call i3 @llvm.fshr.i3(i3 %a1, i3 %a1, i3 %a1)
  %v2 = icmp sle i3 %a1, %v1
  br i1 %v2, label %then3, label %else4
then3:
  br label %loop6
loop6:
  %v11 = phi i32 [ 1, %then3 ], [ %left9, %latch7 ]
  %v12 = phi i3 [ %v1, %then3 ], [ %carried10, %latch7 ]
  %v13 = call i32 @llvm.smin.i32(i32 %v11, i32 6)
  %v14 = call i32 @llvm.fshr.i32(i32 %v11, i32 %v13, i32 %v13)
  %v15 = trunc i32 %v14 to i3
  br label %latch7
latch7:
  %carried10 = add i3 %v12, %v15
  %left9 = sub i32 %v11, 1
  %again16 = icmp ne i32 %v11, 0
  br i1 %again16, label %loop6, label %exit8
exit8:
  %v17 = icmp eq i3 -3, %carried10
  br i1 %v17, label %then18, label %else19
then18:
  %v21 = uitofp i3 %v12 to half
  %v22 = add i3 %v12, %a1
  br label %join20
else19:
  %v23 = icmp uge i32 5, %v11
  %v24 = select i1 %v23, i32 %v14, i32 %v11
  %v25 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %v24, i32 %v24)
  %v26 = extractvalue { i32, i1 } %v25, 0
  %v27 = extractvalue { i32, i1 } %v25, 1
  %v28 = select i1 %v27, i32 %v24, i32 %v26
  %v29 = trunc i32 %v28 to i3
  br label %join20
join20:
  %v30 = phi i3 [ %v22, %then18 ], [ %v29, %else19 ]
  %v31 = sext i3 %v30 to i33
  br label %join5
else4:
  %v32 = alloca [4 x i3], addrspace(0)
  %v33 = getelementptr i3, ptr addrspace(0) %v32, i32 0
  store i3 -4, ptr addrspace(0) %v33
  %v34 = getelementptr i3, ptr addrspace(0) %v32, i32 1
  store i3 %v1, ptr addrspace(0) %v34
  %v35 = getelementptr i3, ptr addrspace(0) %v32, i32 2
  store i3 %a1, ptr addrspace(0) %v35
  %v36 = getelementptr i3, ptr addrspace(0) %v32, i32 3
  store i3 %v1, ptr addrspace(0) %v36
  %v37 = getelementptr i3, ptr addrspace(0) %v32, i32 2
  %v38 = sext i3 %v1 to i32
  %v39 = and i32 %v38, 3
  %v40 = getelementptr i3, ptr addrspace(0) %v32, i32 %v39
  store i3 %v1, ptr addrspace(0) %v37
  %v41 = load i3, ptr addrspace(0) %v40
  %v42 = call { i3, i1 } @llvm.umul.with.overflow.i3(i3 %v41, i3 %v1)
  %v43 = extractvalue { i3, i1 } %v42, 0
  %v44 = extractvalue { i3, i1 } %v42, 1
  %v45 = select i1 %v44, i3 %v1, i3 %v43
  %v46 = sext i3 %v45 to i33
  br label %join5
join5:
  %v47 = phi i33 [ %v31, %join20 ], [ %v46, %else4 ]
  %v48 = icmp uge i33 %v47, 3
  %v49 = select i1 %v48, i3 %a1, i3 %v1
  %v50 = call { i3, i1 } @llvm.umul.with.overflow.i3(i3 %a1, i3 -4)
  %v51 = extractvalue { i3, i1 } %v50, 0
  %v52 = extractvalue { i3, i1 } %v50, 1
  %v53 = select i1 %v52, i3 -4, i3 %v51
  %v54 = alloca [4 x i3], addrspace(0)
  %v55 = getelementptr i3, ptr addrspace(0) %v54, i32 0
  store i3 %v1, ptr addrspace(0) %v55
  %v56 = getelementptr i3, ptr addrspace(0) %v54, i32 1
  store i3 %v53, ptr addrspace(0) %v56
  %v57 = getelementptr i3, ptr addrspace(0) %v54, i32 2
  store i3 %v49, ptr addrspace(0) %v57
  %v58 = getelementptr i3, ptr addrspace(0) %v54, i32 3
  store i3 %v49, ptr addrspace(0) %v58
  %v59 = zext i3 %a1 to i32
  %v60 = and i32 %v59, 3
  %v61 = getelementptr i3, ptr addrspace(0) %v54, i32 %v60
  %v62 = zext i3 %v53 to i32
  %v63 = and i32 %v62, 3
  %v64 = getelementptr i3, ptr addrspace(0) %v54, i32 %v63
  store i3 %a1, ptr addrspace(0) %v61
  %v65 = load i3, ptr addrspace(0) %v64
  %v66 = and i3 %v49, 1
  %v67 = shl i3 %v65, %v66
  %v68 = and i3 %v65, 1
  %v69 = ashr i3 %v65, %v68
  %v70 = and i3 %v65, %v69
  %v71 = alloca [4 x i3], addrspace(0)
  %v72 = getelementptr i3, ptr addrspace(0) %v71, i32 0
  store i3 %v70, ptr addrspace(0) %v72
  %v73 = getelementptr i3, ptr addrspace(0) %v71, i32 1
  store i3 %v53, ptr addrspace(0) %v73
  %v74 = getelementptr i3, ptr addrspace(0) %v71, i32 2
  store i3 %v70, ptr addrspace(0) %v74
  %v75 = getelementptr i3, ptr addrspace(0) %v71, i32 3
  store i3 -4, ptr addrspace(0) %v75
  %v76 = zext i3 %v70 to i32
  %v77 = and i32 %v76, 3
  %v78 = getelementptr i3, ptr addrspace(0) %v71, i32 %v77
  %v79 = zext i3 %v49 to i32
  %v80 = and i32 %v79, 3
  %v81 = getelementptr i3, ptr addrspace(0) %v71, i32 %v80
  store i3 %v53, ptr addrspace(0) %v78
  %v82 = load i3, ptr addrspace(0) %v81
  %v83 = call { i3, i1 } @llvm.uadd.with.overflow.i3(i3 %v65, i3 %v53)
  %v84 = extractvalue { i3, i1 } %v83, 0
  %v85 = extractvalue { i3, i1 } %v83, 1
  %v86 = select i1 %v85, i3 %v53, i3 %v84
  %v87 = and i3 %v86, %v65
  %v88 = xor i3 %v82, %v82
  %v89 = xor i3 %v88, %v87
  %v90 = xor i3 %v89, %v86
  %v91 = xor i3 %v90, %v82
  ret i3 %v91
}
; run: 0x33f8af73, 0x2 ~> 0x4
; run: 0x8000000, 0x4 ~> 0x4
; run: 0x1e04fdea8, 0x4 ~> 0x4
; run: 0x3ffff, 0x5 ~> 0x0
; run: 0x1d, 0x4 ~> 0x4
; run: 0x319715, 0x3 ~> 0x0
define i33 @f34(i3 %a0, i64 %a1, i65 %a2) {
entry:
  %v1 = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %a1, i64 %a1)
  %v2 = extractvalue { i64, i1 } %v1, 0
  %v3 = extractvalue { i64, i1 } %v1, 1
  %v4 = select i1 %v3, i64 %a1, i64 %v2
  %v5 = trunc i64 %v4 to i32
  %v6 = and i32 %v5, 7
  br label %loop7
loop7:
  %v12 = phi i32 [ %v6, %entry ], [ %left10, %latch8 ]
  %v13 = phi i64 [ %a1, %entry ], [ %carried11, %latch8 ]
  %v14 = call i64 @llvm.bitreverse.i64(i64 %v4)
  br label %loop15
loop15:
  %v20 = phi i32 [ 0, %loop7 ], [ %left18, %latch16 ]
  %v21 = phi i64 [ %v14, %loop7 ], [ %carried19, %latch16 ]
  %v22 = icmp ugt i64 %v13, -8017003699409942730
  %v23 = select i1 %v22, i64 %v4, i64 %v14
  %v24 = and i64 %v13, %v21
  br label %latch16
latch16:
  %carried19 = add i64 %v21, %v24
  %left18 = sub i32 %v20, 1
  %again25 = icmp ne i32 %v20, 0
  br i1 %again25, label %loop15, label %exit17
exit17:
  br label %latch8
latch8:
  %carried11 = add i64 %v13, %carried19
  %left10 = sub i32 %v12, 1
  %again26 = icmp ne i32 %v12, 0
  br i1 %again26, label %loop7, label %exit9
exit9:
  %v27 = xor i64 %v4, %carried11
  %v28 = icmp ugt i64 %v27, %carried19
  %v29 = select i1 %v28, i64 %v27, i64 %v24
  %v30 = icmp sle i64 %v27, 456
  %v31 = select i1 %v30, i64 %v4, i64 %v23
  %v32 = insertelement <3 x i64> <i64 32498444378155869, i64 -9223372036854775808, i64 -5894705798634758326>, i64 %carried11, i32 1
  %v33 = trunc <3 x i64> %v32 to <3 x i32>
  %v34 = and i64 %carried11, %v21
  %v35 = icmp ult i64 %v24, %v23
  %v36 = select i1 %v35, i32 %v20, i32 7
  %v37 = and i32 %v36, 31
  %v38 = shl i32 %v36, %v37
  %v39 = trunc i64 %v29 to i33
  %v40 = shufflevector <3 x i32> %v33, <3 x i32> <i32 2097153, i32 216597454, i32 1015207>, <4 x i32> <i32 4, i32 4, i32 0, i32 2>
  %v41 = call i33 @llvm.sadd.sat.i33(i33 %v39, i33 %v39)
  %v42 = extractelement <4 x i32> %v40, i32 1
  %v43 = zext i32 %v42 to i33
  %v44 = xor i33 %v41, %v43
  %v45 = xor i33 %v44, %v39
  %v46 = sext i32 %v38 to i33
  %v47 = xor i33 %v45, %v46
  ret i33 %v47
}
; run: 0x1, 0xd8f3ad0c67fea46c, 0x1fffffffffffffffe ~> 0xc1239929
; run: 0x0, 0x2be0102b3a8e85aa, 0x1ffffffffffffffff ~> 0x1726d0e5
; run: 0x2, 0x490231c102b85dd, 0x15344abf5279d626f ~> 0x15a518ae
; run: 0x3, 0x800000000000001, 0x2 ~> 0xce9001e
; run: 0x4, 0x1000000001, 0x10000000000000001 ~> 0x24e9004e
; run: 0x3, 0xf585f49fc49dc946, 0x10000000000000000 ~> 0x2ecece86
define i32 @f35(<8 x i128> %a0, i64 %a1, i32 %a2, <4 x i32> %a3) {
entry:
  %v1 = call i32 @llvm.fshr.i32(i32 %a2, i32 2147483647, i32 %a2)
  %v2 = insertelement <1 x i32> <i32 2047>, i32 %v1, i32 0
  %v3 = zext <1 x i32> %v2 to <1 x i33>
  %v4 = extractelement <4 x i32> %a3, i32 1
  %v5 = or i32 %v1, %a2
  %v6 = shufflevector <4 x i32> %a3, <4 x i32> <i32 1304529, i32 -355822968, i32 2114885125, i32 -184575840>, <1 x i32> <i32 4>
  %v7 = trunc <1 x i32> %v6 to <1 x i24>
  %v8 = extractelement <1 x i33> %v3, i32 0
  %v9 = add i64 -5805266650174218139, 1
  %v10 = icmp ugt i64 %v9, 1
  %v11 = select i1 %v10, i64 -5805266650174218139, i64 3
  %v12 = srem i64 %a1, %v11
  %v13 = icmp slt i32 6, %v5
  %v14 = select i1 %v13, i32 %v1, i32 %v5
  %v15 = alloca [4 x <1 x i24>], addrspace(0)
  %v16 = getelementptr <1 x i24>, ptr addrspace(0) %v15, i32 0
  store <1 x i24> <i24 5>, ptr addrspace(0) %v16
  %v17 = insertelement <1 x i64> <i64 -9223372036854775807>, i64 %v12, i32 0
  %v18 = trunc <1 x i64> %v17 to <1 x i24>
  %v19 = getelementptr <1 x i24>, ptr addrspace(0) %v15, i32 1
  store <1 x i24> %v18, ptr addrspace(0) %v19
  %v20 = getelementptr <1 x i24>, ptr addrspace(0) %v15, i32 2
  store <1 x i24> %v7, ptr addrspace(0) %v20
  %v21 = getelementptr <1 x i24>, ptr addrspace(0) %v15, i32 3
  store <1 x i24> %v7, ptr addrspace(0) %v21
  %v22 = and i32 %v14, 3
  %v23 = getelementptr <1 x i24>, ptr addrspace(0) %v15, i32 %v22
  %v24 = getelementptr <1 x i24>, ptr addrspace(0) %v15, i32 0
  store <1 x i24> %v7, ptr addrspace(0) %v23
  %v25 = load <1 x i24>, ptr addrspace(0) %v24
  %v26 = sext i32 %a2 to i33
  %v27 = add i33 %v8, %v26
  %v28 = and i32 -2147483648, 3
  switch i32 %v28, label %other29 [ i32 0, label %case30 i32 2, label %case31 ]
other29:
  %v33 = add i32 %v5, 1
  %v34 = icmp ugt i32 %v33, 1
  %v35 = select i1 %v34, i32 %v5, i32 3
  %v36 = udiv i32 %v5, %v35
  br label %loop37
loop37:
  %v42 = phi i32 [ 6, %other29 ], [ %left40, %latch38 ]
  %v43 = phi <1 x i24> [ %v25, %other29 ], [ %carried41, %latch38 ]
  %v44 = call i24 @llvm.vector.reduce.smax.v1i24(<1 x i24> %v43)
  %v45 = and i32 %v42, 31
  %v46 = ashr i32 %v36, %v45
  %v47 = insertelement <1 x i32> <i32 2112662271>, i32 %v46, i32 0
  %v48 = trunc <1 x i32> %v47 to <1 x i24>
  br label %latch38
latch38:
  %carried41 = add <1 x i24> %v43, %v48
  %left40 = sub i32 %v42, 1
  %again49 = icmp ne i32 %v42, 0
  br i1 %again49, label %loop37, label %exit39
exit39:
  %v50 = shufflevector <1 x i24> %carried41, <1 x i24> %v43, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %v51 = sext <4 x i24> %v50 to <4 x i32>
  br label %join32
case30:
  %v52 = and i32 %v1, %v14
  %v53 = extractelement <1 x i24> %v7, i32 0
  %v54 = sext i24 %v53 to i64
  %v55 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %a1, i64 %v54)
  %v56 = extractvalue { i64, i1 } %v55, 0
  %v57 = extractvalue { i64, i1 } %v55, 1
  %v58 = select i1 %v57, i64 %v54, i64 %v56
  %v59 = insertelement <4 x i64> <i64 -1, i64 9223372036854775807, i64 281474976710656, i64 -3360767851416070184>, i64 %v58, i32 0
  %v60 = trunc <4 x i64> %v59 to <4 x i32>
  br label %join32
case31:
  %v61 = add i32 %v14, 1
  %v62 = icmp ugt i32 %v61, 1
  %v63 = select i1 %v62, i32 %v14, i32 3
  %v64 = udiv i32 %v14, %v63
  %v65 = icmp ule i32 33554433, %v5
  br i1 %v65, label %then66, label %else67
then66:
  %v69 = call <1 x i24> @llvm.ssub.sat.v1i24(<1 x i24> %v7, <1 x i24> <i24 2725516>)
  %v70 = call i32 @llvm.bitreverse.i32(i32 %v4)
  br label %join68
else67:
  %v71 = and <1 x i24> %v7, %v7
  %v72 = mul i64 %v12, %v12
  %v73 = trunc i64 %v72 to i32
  br label %join68
join68:
  %v74 = phi i32 [ %v70, %then66 ], [ %v73, %else67 ]
  %v75 = insertelement <4 x i32> <i32 130288112, i32 -800722446, i32 1968555886, i32 4>, i32 %v74, i32 1
  br label %join32
join32:
  %v76 = phi <4 x i32> [ %v51, %exit39 ], [ %v60, %case30 ], [ %v75, %join68 ]
  %v77 = extractelement <1 x i24> %v25, i32 0
  %v78 = sext i24 %v77 to i32
  %v79 = add i32 %v5, %v78
  %v80 = extractelement <4 x i32> %v76, i32 3
  %v81 = xor i32 %v79, %v80
  %v82 = trunc i33 %v27 to i32
  %v83 = xor i32 %v81, %v82
  %v84 = and i32 %a2, 0
  %v85 = extractelement <1 x i24> %v25, i32 %v84
  %v86 = zext i24 %v85 to i32
  %v87 = xor i32 %v83, %v86
  ret i32 %v87
}
; run: 0x7, 0x7fffffffffffffffffffffffffffffff, 0xd093999c6cde283b42f83841e7283332, 0x1ffffffffffffffffffffffffffffff, 0xfffffffffffffffffffffffffffffffd, 0x893526ba8b98cc5b3543cb788f68eb41, 0x80000000000000000000000000000001, 0x49d2ac7edeba83a5bf3b4c2212fb8145, 0x40bb7806923b08f2, 0x15f8e762, 0x7, 0x40000001, 0xe9bb431a, 0x3af28ee8 ~> 0xee3230b8
; run: 0x5cd34efcc713dceca3d992b54cdcf465, 0x70e147995ba87aae91a653b88958ee32, 0x9997120daf30dce27bfa79a7fe3e7391, 0x7fffffffffffffffffffffffff, 0xc1066e2c63a9358d1811e88d9b4bf61e, 0xdf003b016eb344f9b9994e3c671977b3, 0xcc57d1204e7e75bdf4a034e2801636a8, 0xc1e64b1a43699d29ddeebee285840f60, 0xf99be9aca6944382, 0x1, 0x80000000, 0x3020, 0x2a10bd2e, 0x1000 ~> 0xfbcad7d9
; run: 0x3ffffffff, 0xf17ce0eae85b6cf284e0b7ea69a51c18, 0xad8b70a8d898c0ad5da48b879da483db, 0x46033fea0d33ad8b4d07e0e0dd28b024, 0x39314cee7140f40d12, 0x4c79c1368ec14c2c8fe6c6fb01cd9129, 0x7fffffffffffffffffffffffffffffff, 0x1000000000000, 0x62bda7bfdcfa282f, 0x304ecc68, 0x800001, 0x81d762a8, 0x1b, 0x84f1c506 ~> 0x1b841bbe
; run: 0x48e80ec7ebb8641bb4c9, 0x1c31ef808311f9a75e5a0677e36, 0x128b068ca9228eaf493a6d5cbbe43c4b, 0x80000000000000000000000000000001, 0x8a1ca6deee340979e405fa4f2d25faa9, 0x4000000000000000000000000001, 0x45f0fb6d4f676091cd97bf39c29e1846, 0x0, 0x7fffffffffffffff, 0xf0cb6b74, 0x7fffffff, 0x9a62c900, 0x3f0b6188, 0x0 ~> 0xaab714aa
; run: 0x9e25b9a7fc566ff81bc256d6d952e985, 0x9, 0x1000, 0x40000000001, 0xe1001ad97390e1e0f7e0a4, 0x4c46f92fdf0634f7cd1afb39c, 0x2981d93f9ff36b6b9774e, 0x0, 0x0, 0x1, 0x80000001, 0x1ff, 0x7fffffff, 0x6785149e ~> 0xfbcad7d9
; run: 0x7fffffffffffffffffffffffffffffff, 0x7580ca0291e236817b1c32342784ded3, 0x3f8d16f84ac97089fdd, 0xfffffffffffffffffffffffffffffffe, 0xf6ba6ea4818900d564cc, 0x200000000000000000, 0x9ce263590d0b1799ddd553208d9e3083, 0x3f74efc4c876fc4df97396ec60a918fe, 0x9, 0xb4861b, 0x8000001, 0x5cf92249, 0x80000000, 0x800 ~> 0xfa3b59d3
define i13 @f36(i13 %a0, <2 x i13> %a1, <4 x i3> %a2) {
entry:
  %v1 = alloca [4 x i13], addrspace(0)
  %v2 = getelementptr i13, ptr addrspace(0) %v1, i32 0
  store i13 %a0, ptr addrspace(0) %v2
  %v3 = getelementptr i13, ptr addrspace(0) %v1, i32 1
  store i13 %a0, ptr addrspace(0) %v3
  %v4 = getelementptr i13, ptr addrspace(0) %v1, i32 2
  store i13 %a0, ptr addrspace(0) %v4
  %v5 = extractelement <2 x i13> %a1, i32 0
  %v6 = zext i13 %v5 to i32
  %v7 = and i32 %v6, 3
  %v8 = extractelement <4 x i3> %a2, i32 %v7
  %v9 = sext i3 %v8 to i13
  %v10 = getelementptr i13, ptr addrspace(0) %v1, i32 3
  store i13 %v9, ptr addrspace(0) %v10
  %v11 = extractelement <4 x i3> %a2, i32 2
  %v12 = sext i3 %v11 to i32
  %v13 = and i32 %v12, 1
  %v14 = extractelement <2 x i13> %a1, i32 %v13
  %v15 = zext i13 %v14 to i32
  %v16 = and i32 %v15, 3
  %v17 = getelementptr i13, ptr addrspace(0) %v1, i32 %v16
  %v18 = and i32 -596824561, 3
  %v19 = extractelement <4 x i3> %a2, i32 %v18
  %v20 = zext i3 %v19 to i32
  %v21 = and i32 %v20, 3
  %v22 = getelementptr i13, ptr addrspace(0) %v1, i32 %v21
  store i13 %a0, ptr addrspace(0) %v17
  %v23 = load i13, ptr addrspace(0) %v22
  %v24 = call i13 @llvm.fshr.i13(i13 %v23, i13 %v23, i13 %v23)
  %v25 = insertelement <4 x i13> <i13 4095, i13 65, i13 17, i13 4095>, i13 %v23, i32 1
  %v26 = trunc <4 x i13> %v25 to <4 x i3>
  %v27 = mul <4 x i3> %a2, %v26
  %v28 = add i13 %v23, 1
  %v29 = icmp ugt i13 %v28, 1
  %v30 = select i1 %v29, i13 %v23, i13 3
  %v31 = srem i13 %v24, %v30
  %v32 = sitofp i13 %v31 to double
  %v33 = call i13 @llvm.ctpop.i13(i13 %v31)
  switch i32 2, label %other34 [ i32 0, label %case35 i32 2, label %case36 ]
other34:
  %v38 = sub i13 %v31, %v33
  switch i32 0, label %other39 [ i32 0, label %case40 i32 2, label %case41 ]
other39:
  %v43 = alloca [4 x i13], addrspace(0)
  %v44 = getelementptr i13, ptr addrspace(0) %v43, i32 0
  store i13 %v24, ptr addrspace(0) %v44
  %v45 = getelementptr i13, ptr addrspace(0) %v43, i32 1
  store i13 %v24, ptr addrspace(0) %v45
  %v46 = getelementptr i13, ptr addrspace(0) %v43, i32 2
  store i13 %v31, ptr addrspace(0) %v46
  %v47 = getelementptr i13, ptr addrspace(0) %v43, i32 3
  store i13 %v24, ptr addrspace(0) %v47
  %v48 = getelementptr i13, ptr addrspace(0) %v43, i32 3
  %v49 = sext i13 %v38 to i32
  %v50 = and i32 %v49, 3
  %v51 = getelementptr i13, ptr addrspace(0) %v43, i32 %v50
  store i13 %v33, ptr addrspace(0) %v48
  %v52 = load i13, ptr addrspace(0) %v51
  %v53 = fneg double %v32
  %v54 = insertelement <2 x double> <double 0x40361EDD4A1C1279, double 0xC02E9405630F3F2F>, double %v53, i32 1
  %v55 = call <2 x i13> @llvm.fptosi.sat.v2i13.v2f64(<2 x double> %v54)
  br label %join42
case40:
  %v56 = and i13 647, 7
  %v57 = shl i13 %v24, %v56
  %v58 = uitofp i13 %v57 to float
  %v59 = insertelement <2 x float> <float 0x3FDEED28A0000000, float 0x3FC65FA020000000>, float %v58, i32 0
  %v60 = call <2 x i13> @llvm.fptosi.sat.v2i13.v2f32(<2 x float> %v59)
  br label %join42
case41:
  %v61 = fadd double %v32, 0x4018000000000000
  %v62 = insertelement <4 x i13> <i13 0, i13 4, i13 7, i13 64>, i13 %v33, i32 3
  %v63 = trunc <4 x i13> %v62 to <4 x i3>
  %v64 = mul <4 x i3> %v27, %v63
  %v65 = shufflevector <4 x i3> %v64, <4 x i3> %v27, <2 x i32> <i32 3, i32 7>
  %v66 = sext <2 x i3> %v65 to <2 x i13>
  br label %join42
join42:
  %v67 = phi <2 x i13> [ %v55, %other39 ], [ %v60, %case40 ], [ %v66, %case41 ]
  %v68 = extractelement <2 x i13> %v67, i32 0
  %v69 = zext i13 %v68 to i32
  %v70 = and i32 %v69, 1
  %v71 = extractelement <2 x i13> %v67, i32 %v70
  br label %join37
case35:
  %v72 = zext i13 %v33 to i64
  %v73 = and i13 %v33, 0
  br label %join37
case36:
  switch i32 0, label %other74 [ i32 0, label %case75 i32 2, label %case76 ]
other74:
  %v78 = call i3 @llvm.fptoui.sat.i3.f64(double %v32)
  %v79 = and <4 x i3> %v27, <i3 1, i3 1, i3 1, i3 1>
  %v80 = lshr <4 x i3> %a2, %v79
  %v81 = sext i13 %v24 to i32
  %v82 = and i32 %v81, 3
  %v83 = extractelement <4 x i3> %v80, i32 %v82
  %v84 = sext i3 %v83 to i13
  br label %join77
case75:
  %v85 = and i13 %v24, 7
  %v86 = lshr i13 %v23, %v85
  %v87 = icmp ne i13 %v86, %v33
  %v88 = select i1 %v87, double %v32, double %v32
  %v89 = call i13 @llvm.fptoui.sat.i13.f64(double %v88)
  br label %join77
case76:
  %v90 = alloca [4 x <4 x i3>], addrspace(0)
  %v91 = getelementptr <4 x i3>, ptr addrspace(0) %v90, i32 0
  store <4 x i3> %a2, ptr addrspace(0) %v91
  %v92 = getelementptr <4 x i3>, ptr addrspace(0) %v90, i32 1
  store <4 x i3> <i3 -4, i3 0, i3 3, i3 2>, ptr addrspace(0) %v92
  %v93 = getelementptr <4 x i3>, ptr addrspace(0) %v90, i32 2
  store <4 x i3> <i3 -4, i3 -3, i3 -4, i3 -4>, ptr addrspace(0) %v93
  %v94 = getelementptr <4 x i3>, ptr addrspace(0) %v90, i32 3
  store <4 x i3> %v27, ptr addrspace(0) %v94
  %v95 = getelementptr <4 x i3>, ptr addrspace(0) %v90, i32 1
  %v96 = getelementptr <4 x i3>, ptr addrspace(0) %v90, i32 2
  store <4 x i3> %v27, ptr addrspace(0) %v95
  %v97 = load <4 x i3>, ptr addrspace(0) %v96
  %v98 = call <4 x i3> @llvm.smax.v4i3(<4 x i3> %v27, <4 x i3> <i3 -4, i3 3, i3 -3, i3 0>)
  %v99 = extractelement <4 x i3> %v98, i32 0
  %v100 = zext i3 %v99 to i13
  br label %join77
join77:
  %v101 = phi i13 [ %v84, %other74 ], [ %v89, %case75 ], [ %v100, %case76 ]
  %v102 = icmp ne i13 %v31, 2
  %v103 = select i1 %v102, i13 %v33, i13 867
  br label %join37
join37:
  %v104 = phi i13 [ %v71, %join42 ], [ %v73, %case35 ], [ %v103, %join77 ]
  %v105 = fneg double %v32
  %v106 = sext i13 %v104 to i32
  %v107 = fmul double %v105, %v105
  %v108 = call double @llvm.ceil.f64(double %v32)
  %v109 = add i13 %v104, %v31
  %v110 = call i13 @llvm.fptosi.sat.i13.f64(double %v108)
  %v111 = xor i13 %v109, %v110
  %v112 = call i13 @llvm.fptosi.sat.i13.f64(double %v107)
  %v113 = xor i13 %v111, %v112
  %v114 = trunc i32 %v106 to i13
  %v115 = xor i13 %v113, %v114
  ret i13 %v115
}
; run: 0x20, 0x475, 0x232, 0x0, 0x4, 0x3, 0x2 ~> 0x0
; run: 0xea0, 0x3, 0x1ff, 0x4, 0x2, 0x3, 0x6 ~> 0x0
; run: 0x3e7, 0x7, 0x1001, 0x1, 0x3, 0x7, 0x1 ~> 0x0
; run: 0x8, 0x1a86, 0x1835, 0x0, 0x2, 0x2, 0x2 ~> 0x0
; run: 0x1fe6, 0x14a3, 0xfff, 0x4, 0x6, 0x7, 0x3 ~> 0x1fff
; run: 0x469, 0x9, 0x8ab, 0x3, 0x1, 0x5, 0x3 ~> 0xfc1
define <2 x i65> @f37(<4 x float> %a0, <2 x half> %a1, <2 x i65> %a2, i32 %a3) {
entry:
  %v1 = alloca [4 x <2 x i65>], addrspace(0)
  %v2 = getelementptr <2 x i65>, ptr addrspace(0) %v1, i32 0
  store <2 x i65> %a2, ptr addrspace(0) %v2
  %v3 = getelementptr <2 x i65>, ptr addrspace(0) %v1, i32 1
  store <2 x i65> %a2, ptr addrspace(0) %v3
  %v4 = insertelement <2 x i32> <i32 -1860558200, i32 -2147483647>, i32 %a3, i32 0
  %v5 = sext <2 x i32> %v4 to <2 x i65>
  %v6 = getelementptr <2 x i65>, ptr addrspace(0) %v1, i32 2
  store <2 x i65> %v5, ptr addrspace(0) %v6
  %v7 = insertelement <2 x i32> <i32 8, i32 -1811417377>, i32 %a3, i32 1
  %v8 = zext <2 x i32> %v7 to <2 x i65>
  %v9 = getelementptr <2 x i65>, ptr addrspace(0) %v1, i32 3
  store <2 x i65> %v8, ptr addrspace(0) %v9
  %v10 = and i32 %a3, 3
  %v11 = getelementptr <2 x i65>, ptr addrspace(0) %v1, i32 %v10
  %v12 = getelementptr <2 x i65>, ptr addrspace(0) %v1, i32 1
  store <2 x i65> %a2, ptr addrspace(0) %v11
  %v13 = load <2 x i65>, ptr addrspace(0) %v12
  %v14 = alloca [4 x i32], addrspace(0)
  %v15 = getelementptr i32, ptr addrspace(0) %v14, i32 0
  store i32 %a3, ptr addrspace(0) %v15
  %v16 = getelementptr i32, ptr addrspace(0) %v14, i32 1
  store i32 %a3, ptr addrspace(0) %v16
  %v17 = getelementptr i32, ptr addrspace(0) %v14, i32 2
  store i32 -563660060, ptr addrspace(0) %v17
  %v18 = extractelement <2 x i65> %v13, i32 0
  %v19 = trunc i65 %v18 to i32
  %v20 = getelementptr i32, ptr addrspace(0) %v14, i32 3
  store i32 %v19, ptr addrspace(0) %v20
  %v21 = extractelement <2 x i65> %v13, i32 1
  %v22 = trunc i65 %v21 to i32
  %v23 = and i32 %v22, 3
  %v24 = getelementptr i32, ptr addrspace(0) %v14, i32 %v23
  %v25 = getelementptr i32, ptr addrspace(0) %v14, i32 1
  store i32 %a3, ptr addrspace(0) %v24
  %v26 = load i32, ptr addrspace(0) %v25
  %v27 = insertelement <2 x i32> <i32 -1, i32 -8175749>, i32 %v26, i32 1
  %v28 = insertelement <2 x i32> <i32 -2099153447, i32 6>, i32 %a3, i32 0
  %v29 = icmp sge <2 x i32> %v27, %v28
  %v30 = insertelement <2 x i32> <i32 -1446184308, i32 884954994>, i32 %a3, i32 0
  %v31 = uitofp <2 x i32> %v30 to <2 x half>
  %v32 = select <2 x i1> %v29, <2 x half> %a1, <2 x half> %v31
  %v33 = add <2 x i65> %v13, <i65 1, i65 1>
  %v34 = icmp ugt <2 x i65> %v33, <i65 1, i65 1>
  %v35 = select <2 x i1> %v34, <2 x i65> %v13, <2 x i65> <i65 3, i65 3>
  %v36 = udiv <2 x i65> %v13, %v35
  %v37 = extractelement <2 x i65> %v36, i32 0
  %v38 = trunc i65 %v37 to i32
  %v39 = and i32 %v38, 1
  %v40 = extractelement <2 x i65> %v36, i32 %v39
  %v41 = trunc i65 %v40 to i32
  %v42 = and i32 %v41, 3
  switch i32 %v42, label %other43 [ i32 0, label %case44 i32 2, label %case45 ]
other43:
  %v47 = and i32 %v26, 7
  br label %loop48
loop48:
  %v53 = phi i32 [ %v47, %other43 ], [ %left51, %latch49 ]
  %v54 = phi i32 [ %v26, %other43 ], [ %carried52, %latch49 ]
  %v55 = shufflevector <2 x half> %v32, <2 x half> %a1, <1 x i32> <i32 0>
  %v56 = fadd <1 x half> %v55, %v55
  %v57 = extractelement <1 x half> %v56, i32 0
  %v58 = call i32 @llvm.fptoui.sat.i32.f16(half %v57)
  br label %latch49
latch49:
  %carried52 = add i32 %v54, %v58
  %left51 = sub i32 %v53, 1
  %again59 = icmp ne i32 %v53, 0
  br i1 %again59, label %loop48, label %exit50
exit50:
  %v60 = fcmp one <2 x half> %v32, <half 0xH0000, half 0xH0000>
  %v61 = select <2 x i1> %v60, <2 x half> %v32, <2 x half> <half 0xH4000, half 0xH4000>
  %v62 = call <2 x half> @llvm.copysign.v2f16(<2 x half> %v32, <2 x half> %v61)
  %v63 = call <2 x i65> @llvm.fptoui.sat.v2i65.v2f16(<2 x half> %v62)
  br label %join46
case44:
  %v64 = call { <2 x i65>, <2 x i1> } @llvm.smul.with.overflow.v2i65(<2 x i65> %v13, <2 x i65> %v36)
  %v65 = extractvalue { <2 x i65>, <2 x i1> } %v64, 0
  %v66 = extractvalue { <2 x i65>, <2 x i1> } %v64, 1
  %v67 = select <2 x i1> %v66, <2 x i65> %v36, <2 x i65> %v65
  %v68 = fcmp one <2 x half> %v32, <half 0xH0000, half 0xH0000>
  %v69 = select <2 x i1> %v68, <2 x half> %v32, <2 x half> <half 0xH4000, half 0xH4000>
  %v70 = call <2 x half> @llvm.maxnum.v2f16(<2 x half> %a1, <2 x half> %v69)
  %v71 = call <2 x i65> @llvm.fptosi.sat.v2i65.v2f16(<2 x half> %v70)
  br label %join46
case45:
  %v72 = extractelement <2 x i65> %v13, i32 0
  %v73 = and i32 %a3, 1
  %v74 = extractelement <2 x i65> %v36, i32 %v73
  %v75 = uitofp i65 %v74 to half
  %v76 = sitofp i65 %v72 to half
  %v77 = fcmp ueq half %v75, %v76
  %v78 = select i1 %v77, i65 %v72, i65 %v72
  %v79 = insertelement <2 x i65> <i65 16502232793824733524, i65 18446744073709551615>, i65 %v78, i32 0
  br label %join46
join46:
  %v80 = phi <2 x i65> [ %v63, %exit50 ], [ %v71, %case44 ], [ %v79, %case45 ]
  %v81 = uitofp i32 %v26 to half
  %v82 = extractelement <2 x i65> %v80, i32 0
  %v83 = trunc i65 %v82 to i32
  %v84 = and i32 %v83, 1
  %v85 = extractelement <2 x half> %v32, i32 %v84
  %v86 = fcmp ugt half %v81, %v85
  br i1 %v86, label %then87, label %else88
then87:
  %v90 = sub <2 x i65> %v80, %v36
  %v91 = call <2 x half> @llvm.round.v2f16(<2 x half> %v32)
  %v92 = fcmp ord <2 x half> %v91, %v91
  %v93 = select <2 x i1> %v92, <2 x half> %v91, <2 x half> <half 0xH0001, half 0xH0001>
  %v94 = bitcast <2 x half> %v93 to i32
  br label %join89
else88:
  %v95 = sitofp <2 x i65> %v80 to <2 x half>
  %v96 = fsub <2 x half> %v32, %v95
  %v97 = and i32 %v26, 1
  %v98 = extractelement <2 x i65> %v80, i32 %v97
  %v99 = trunc i65 %v98 to i8
  %v100 = sext i8 %v99 to i32
  br label %join89
join89:
  %v101 = phi i32 [ %v94, %then87 ], [ %v100, %else88 ]
  %v102 = call <2 x half> @llvm.rint.v2f16(<2 x half> %v32)
  %v103 = call i32 @llvm.abs.i32(i32 %v101, i1 0)
  %v104 = shufflevector <2 x i65> %v80, <2 x i65> %v36, <2 x i32> <i32 0, i32 1>
  %v105 = and i32 %v101, 3
  switch i32 %v105, label %other106 [ i32 0, label %case107 i32 2, label %case108 ]
other106:
  %v110 = zext i32 %v26 to i65
  %v111 = insertelement <2 x i65> %v80, i65 %v110, i32 0
  %v112 = and i32 %v103, 1
  %v113 = extractelement <2 x i65> %v36, i32 %v112
  %v114 = trunc i65 %v113 to i32
  br label %join109
case107:
  %v115 = mul i32 %v103, %v101
  %v116 = mul i32 %v101, 3108
  br label %join109
case108:
  %v117 = and i32 %v103, 3
  switch i32 %v117, label %other118 [ i32 0, label %case119 i32 2, label %case120 ]
other118:
  %v122 = call <2 x half> @llvm.rint.v2f16(<2 x half> %v102)
  %v123 = and i32 %v101, 1
  %v124 = extractelement <2 x half> %v32, i32 %v123
  %v125 = call i65 @llvm.fptosi.sat.i65.f16(half %v124)
  %v126 = and i32 421930727, 1
  %v127 = insertelement <2 x i65> %v13, i65 %v125, i32 %v126
  br label %join121
case119:
  %v128 = add <2 x i65> %v104, <i65 1, i65 1>
  %v129 = icmp ugt <2 x i65> %v128, <i65 1, i65 1>
  %v130 = select <2 x i1> %v129, <2 x i65> %v104, <2 x i65> <i65 3, i65 3>
  %v131 = srem <2 x i65> %v36, %v130
  %v132 = icmp ugt <2 x i65> %v36, %v131
  %v133 = select <2 x i1> %v132, <2 x half> %a1, <2 x half> %v102
  %v134 = call <2 x i65> @llvm.fptosi.sat.v2i65.v2f16(<2 x half> %v133)
  br label %join121
case120:
  %v135 = xor <2 x i65> %v80, %v104
  %v136 = fadd <2 x half> %a1, %v32
  %v137 = call <2 x i65> @llvm.fptosi.sat.v2i65.v2f16(<2 x half> %v136)
  br label %join121
join121:
  %v138 = phi <2 x i65> [ %v127, %other118 ], [ %v134, %case119 ], [ %v137, %case120 ]
  %v139 = call <2 x i65> @llvm.ctlz.v2i65(<2 x i65> %v138, i1 0)
  %v140 = extractelement <2 x i65> %v36, i32 0
  %v141 = trunc i65 %v140 to i32
  %v142 = and i32 %v141, 1
  %v143 = extractelement <2 x i65> %v139, i32 %v142
  %v144 = trunc i65 %v143 to i32
  br label %join109
join109:
  %v145 = phi i32 [ %v114, %other106 ], [ %v116, %case107 ], [ %v144, %join121 ]
  %v146 = sub <2 x i65> %v80, %v36
  %v147 = sext i32 %v145 to i65
  %v148 = insertelement <2 x i65> %v13, i65 %v147, i32 1
  %v149 = xor <2 x i65> %v148, %v146
  %v150 = insertelement <2 x i32> <i32 -2147483647, i32 -357351274>, i32 %v145, i32 0
  %v151 = sext <2 x i32> %v150 to <2 x i65>
  %v152 = xor <2 x i65> %v149, %v151
  %v153 = xor <2 x i65> %v152, %v104
  ret <2 x i65> %v153
}
; run: 0xc173845d, 0xc47e8218, 0x3f800000, 0x3e367a99, 0xaecd, 0xd7c3, 0xffffffffffffffff, 0x167dc214f5e1da14a, 0xc99068cf ~> 0x10000000076120000, 0x1ffffffff9ca14097
; run: 0x40300000, 0xbf739369, 0xc0a00000, 0xbfc34141, 0x3da5, 0x8e9, 0x12294ef5d6c973342, 0xc049e3be5fcc0a50, 0x201 ~> 0x12294ef5d6c973302, 0x154cbf28
; run: 0xc0c00000, 0xbf400000, 0xbff00000, 0x3e3cfecb, 0x45ab, 0xb900, 0x7, 0x2, 0x1 ~> 0x7, 0x1ffffffffeab34096
; run: 0x3fc7b4c9, 0x3edf4fde, 0xbedd0537, 0x1289c9c7, 0xcd6f, 0x4580, 0x1fffffffffffff, 0x1833459301998902e, 0x7fffffff ~> 0x1ffe00000221e8ffe, 0x37523097
; run: 0xc0905174, 0x8042869e, 0x3f379f39, 0x41ab7f46, 0xbc80, 0x3eed, 0x171e2208bf238c70a, 0x7980fa42fb463d, 0x80000001 ~> 0x8e1ddf74752d48f5, 0x1ffffffff92593097
; run: 0xf4ba7a2a, 0x357142df, 0x3f900000, 0xe584af96, 0xb900, 0x3a00, 0x19fd6659d7ab73dce, 0x105995e8a6f885e, 0xffffffff ~> 0x60299a62fda2b231, 0x1ffffffff92593097
define i32 @f38(i32 %a0, i65 %a1) {
entry:
  switch i32 2, label %other1 [ i32 0, label %case2 i32 2, label %case3 ]
other1:
  %v5 = trunc i65 %a1 to i32
  %v6 = call i32 @llvm.fshl.i32(i32 %a0, i32 %v5, i32 989377495)
  %v7 = add i65 %a1, %a1
  br label %join4
case2:
  %v8 = add i65 13600881437485854777, 1
  %v9 = icmp ugt i65 %v8, 1
  %v10 = select i1 %v9, i65 13600881437485854777, i65 3
  %v11 = sdiv i65 %a1, %v10
  %v12 = icmp sge i65 33, %v11
  br i1 %v12, label %then13, label %else14
then13:
  %v16 = alloca [4 x i65], addrspace(0)
  %v17 = getelementptr i65, ptr addrspace(0) %v16, i32 0
  store i65 %a1, ptr addrspace(0) %v17
  %v18 = getelementptr i65, ptr addrspace(0) %v16, i32 1
  store i65 1125899906842623, ptr addrspace(0) %v18
  %v19 = getelementptr i65, ptr addrspace(0) %v16, i32 2
  store i65 %v11, ptr addrspace(0) %v19
  %v20 = getelementptr i65, ptr addrspace(0) %v16, i32 3
  store i65 %v11, ptr addrspace(0) %v20
  %v21 = getelementptr i65, ptr addrspace(0) %v16, i32 3
  %v22 = and i32 33554433, 3
  %v23 = getelementptr i65, ptr addrspace(0) %v16, i32 %v22
  store i65 %a1, ptr addrspace(0) %v21
  %v24 = load i65, ptr addrspace(0) %v23
  %v25 = call { i65, i1 } @llvm.umul.with.overflow.i65(i65 %v11, i65 %v24)
  %v26 = extractvalue { i65, i1 } %v25, 0
  %v27 = extractvalue { i65, i1 } %v25, 1
  %v28 = select i1 %v27, i65 %v24, i65 %v26
  %v29 = trunc i65 %v28 to i32
  br label %join15
else14:
  %v30 = and i65 %v11, 63
  %v31 = ashr i65 %a1, %v30
  %v32 = call i65 @llvm.cttz.i65(i65 %v11, i1 0)
  %v33 = trunc i65 %v32 to i32
  br label %join15
join15:
  %v34 = phi i32 [ %v29, %then13 ], [ %v33, %else14 ]
  %v35 = zext i32 %v34 to i65
  br label %join4
case3:
  %v36 = icmp slt i65 %a1, %a1
  %v37 = select i1 %v36, i65 %a1, i65 68719476736
  %v38 = add i65 %a1, %v37
  br label %join4
join4:
  %v39 = phi i65 [ %v7, %other1 ], [ %v35, %join15 ], [ %v38, %case3 ]
  %v40 = call i65 @llvm.cttz.i65(i65 %v39, i1 0)
  %v41 = call i65 @llvm.smin.i65(i65 %v40, i65 %v40)
  %v42 = and i65 %a1, %a1
  %v43 = icmp ule i65 %v41, %v42
  br i1 %v43, label %then44, label %else45
then44:
  %v47 = call i65 @llvm.fshl.i65(i65 %v42, i65 %v42, i65 %v40)
  %v48 = trunc i65 %v40 to i24
  %v49 = zext i24 %v48 to i65
  br label %join46
else45:
  %v50 = icmp sge i65 17324363152835754312, %v39
  %v51 = select i1 %v50, i65 %v41, i65 %v41
  %v52 = icmp slt i65 %v51, 6
  br i1 %v52, label %then53, label %else54
then53:
  %v56 = alloca [4 x i65], addrspace(0)
  %v57 = getelementptr i65, ptr addrspace(0) %v56, i32 0
  store i65 134217728, ptr addrspace(0) %v57
  %v58 = getelementptr i65, ptr addrspace(0) %v56, i32 1
  store i65 %v42, ptr addrspace(0) %v58
  %v59 = getelementptr i65, ptr addrspace(0) %v56, i32 2
  store i65 %v51, ptr addrspace(0) %v59
  %v60 = getelementptr i65, ptr addrspace(0) %v56, i32 3
  store i65 %v42, ptr addrspace(0) %v60
  %v61 = trunc i65 %v51 to i32
  %v62 = and i32 %v61, 3
  %v63 = getelementptr i65, ptr addrspace(0) %v56, i32 %v62
  %v64 = and i32 1259455409, 3
  %v65 = getelementptr i65, ptr addrspace(0) %v56, i32 %v64
  store i65 %v42, ptr addrspace(0) %v63
  %v66 = load i65, ptr addrspace(0) %v65
  %v67 = and i65 %v39, 63
  %v68 = ashr i65 %a1, %v67
  br label %join55
else54:
  %v69 = icmp ult i65 %v42, %v39
  %v70 = select i1 %v69, i65 %v39, i65 %v51
  %v71 = call { i65, i1 } @llvm.umul.with.overflow.i65(i65 %v70, i65 7452982336171793915)
  %v72 = extractvalue { i65, i1 } %v71, 0
  %v73 = extractvalue { i65, i1 } %v71, 1
  %v74 = select i1 %v73, i65 7452982336171793915, i65 %v72
  br label %join55
join55:
  %v75 = phi i65 [ %v68, %then53 ], [ %v74, %else54 ]
  br label %join46
join46:
  %v76 = phi i65 [ %v49, %then44 ], [ %v75, %join55 ]
  %v77 = and i32 1555595670, 7
  br label %loop78
loop78:
  %v83 = phi i32 [ %v77, %join46 ], [ %left81, %latch79 ]
  %v84 = phi i65 [ %v76, %join46 ], [ %carried82, %latch79 ]
  br label %loop85
loop85:
  %v90 = phi i32 [ 5, %loop78 ], [ %left88, %latch86 ]
  %v91 = phi i32 [ %v83, %loop78 ], [ %carried89, %latch86 ]
  %v92 = alloca [4 x i32], addrspace(0)
  %v93 = getelementptr i32, ptr addrspace(0) %v92, i32 0
  store i32 %a0, ptr addrspace(0) %v93
  %v94 = trunc i65 %v76 to i32
  %v95 = getelementptr i32, ptr addrspace(0) %v92, i32 1
  store i32 %v94, ptr addrspace(0) %v95
  %v96 = getelementptr i32, ptr addrspace(0) %v92, i32 2
  store i32 %v90, ptr addrspace(0) %v96
  %v97 = getelementptr i32, ptr addrspace(0) %v92, i32 3
  store i32 %v90, ptr addrspace(0) %v97
  %v98 = getelementptr i32, ptr addrspace(0) %v92, i32 0
  %v99 = and i32 103, 3
  %v100 = getelementptr i32, ptr addrspace(0) %v92, i32 %v99
  store i32 %v90, ptr addrspace(0) %v98
  %v101 = load i32, ptr addrspace(0) %v100
  %v102 = call { i65, i1 } @llvm.umul.with.overflow.i65(i65 %v40, i65 %v76)
  %v103 = extractvalue { i65, i1 } %v102, 0
  %v104 = extractvalue { i65, i1 } %v102, 1
  %v105 = select i1 %v104, i65 %v76, i65 %v103
  %v106 = trunc i65 %v105 to i32
  br label %latch86
latch86:
  %carried89 = add i32 %v91, %v106
  %left88 = sub i32 %v90, 1
  %again107 = icmp ne i32 %v90, 0
  br i1 %again107, label %loop85, label %exit87
exit87:
  %v108 = add i32 %carried89, 1
  %v109 = icmp ugt i32 %v108, 1
  %v110 = select i1 %v109, i32 %carried89, i32 3
  %v111 = urem i32 %carried89, %v110
  %v112 = zext i32 %v111 to i65
  br label %latch79
latch79:
  %carried82 = add i65 %v84, %v112
  %left81 = sub i32 %v83, 1
  %again113 = icmp ne i32 %v83, 0
  br i1 %again113, label %loop78, label %exit80
exit80:
  %v114 = alloca [4 x i65], addrspace(0)
  %v115 = getelementptr i65, ptr addrspace(0) %v114, i32 0
  store i65 %v40, ptr addrspace(0) %v115
  %v116 = getelementptr i65, ptr addrspace(0) %v114, i32 1
  store i65 %v41, ptr addrspace(0) %v116
  %v117 = getelementptr i65, ptr addrspace(0) %v114, i32 2
  store i65 %v105, ptr addrspace(0) %v117
  %v118 = getelementptr i65, ptr addrspace(0) %v114, i32 3
  store i65 %carried82, ptr addrspace(0) %v118
  %v119 = getelementptr i65, ptr addrspace(0) %v114, i32 0
  %v120 = getelementptr i65, ptr addrspace(0) %v114, i32 3
  store i65 %v41, ptr addrspace(0) %v119
  %v121 = load i65, ptr addrspace(0) %v120
  %v122 = icmp ugt i32 %v101, %v83
  br i1 %v122, label %then123, label %else124
then123:
  %v126 = call i32 @llvm.uadd.sat.i32(i32 %v111, i32 %v91)
  %v127 = and i32 %v90, 3
  switch i32 %v127, label %other128 [ i32 0, label %case129 i32 2, label %case130 ]
other128:
  %v132 = call i32 @llvm.fshl.i32(i32 %v83, i32 %carried89, i32 %v126)
  %v133 = call i32 @llvm.abs.i32(i32 %v132, i1 0)
  br label %join131
case129:
  %v134 = icmp uge i65 %v105, %v76
  %v135 = select i1 %v134, i32 %v126, i32 %v126
  %v136 = icmp eq i32 %v90, %v101
  %v137 = select i1 %v136, i32 %v126, i32 %v90
  br label %join131
case130:
  %v138 = alloca [4 x i65], addrspace(0)
  %v139 = getelementptr i65, ptr addrspace(0) %v138, i32 0
  store i65 %v121, ptr addrspace(0) %v139
  %v140 = getelementptr i65, ptr addrspace(0) %v138, i32 1
  store i65 47, ptr addrspace(0) %v140
  %v141 = getelementptr i65, ptr addrspace(0) %v138, i32 2
  store i65 %v105, ptr addrspace(0) %v141
  %v142 = getelementptr i65, ptr addrspace(0) %v138, i32 3
  store i65 %v121, ptr addrspace(0) %v142
  %v143 = getelementptr i65, ptr addrspace(0) %v138, i32 3
  %v144 = and i32 %v91, 3
  %v145 = getelementptr i65, ptr addrspace(0) %v138, i32 %v144
  store i65 %v39, ptr addrspace(0) %v143
  %v146 = load i65, ptr addrspace(0) %v145
  %v147 = call i32 @llvm.fshr.i32(i32 %a0, i32 %v111, i32 %v101)
  br label %join131
join131:
  %v148 = phi i32 [ %v133, %other128 ], [ %v137, %case129 ], [ %v147, %case130 ]
  %v149 = sext i32 %v148 to i65
  br label %join125
else124:
  br label %loop150
loop150:
  %v155 = phi i32 [ 4, %else124 ], [ %left153, %latch151 ]
  %v156 = phi i65 [ %v84, %else124 ], [ %carried154, %latch151 ]
  %v157 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %v83, i32 %v90)
  %v158 = extractvalue { i32, i1 } %v157, 0
  %v159 = extractvalue { i32, i1 } %v157, 1
  %v160 = select i1 %v159, i32 %v90, i32 %v158
  %v161 = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %v101, i32 -2147483648)
  %v162 = extractvalue { i32, i1 } %v161, 0
  %v163 = extractvalue { i32, i1 } %v161, 1
  %v164 = select i1 %v163, i32 -2147483648, i32 %v162
  %v165 = sext i32 %v164 to i65
  br label %latch151
latch151:
  %carried154 = add i65 %v156, %v165
  %left153 = sub i32 %v155, 1
  %again166 = icmp ne i32 %v155, 0
  br i1 %again166, label %loop150, label %exit152
exit152:
  %v167 = call i32 @llvm.bswap.i32(i32 %v155)
  %v168 = zext i32 %v167 to i65
  br label %join125
join125:
  %v169 = phi i65 [ %v149, %join131 ], [ %v168, %exit152 ]
  %v170 = icmp sle i32 %carried89, %v111
  br i1 %v170, label %then171, label %else172
then171:
  %v174 = alloca [4 x i65], addrspace(0)
  %v175 = getelementptr i65, ptr addrspace(0) %v174, i32 0
  store i65 14215907331064199460, ptr addrspace(0) %v175
  %v176 = getelementptr i65, ptr addrspace(0) %v174, i32 1
  store i65 5, ptr addrspace(0) %v176
  %v177 = getelementptr i65, ptr addrspace(0) %v174, i32 2
  store i65 %v121, ptr addrspace(0) %v177
  %v178 = sext i32 %v101 to i65
  %v179 = getelementptr i65, ptr addrspace(0) %v174, i32 3
  store i65 %v178, ptr addrspace(0) %v179
  %v180 = and i32 %v111, 3
  %v181 = getelementptr i65, ptr addrspace(0) %v174, i32 %v180
  %v182 = getelementptr i65, ptr addrspace(0) %v174, i32 0
  store i65 %v169, ptr addrspace(0) %v181
  %v183 = load i65, ptr addrspace(0) %v182
  br label %join173
else172:
  %v184 = and i65 %v169, 63
  %v185 = ashr i65 %v39, %v184
  %v186 = mul i65 %v185, %v185
  br label %join173
join173:
  %v187 = phi i65 [ %v169, %then171 ], [ %v186, %else172 ]
  %v188 = and i32 %v91, 3
  switch i32 %v188, label %other189 [ i32 0, label %case190 i32 2, label %case191 ]
other189:
  %v193 = add i32 %v101, 1
  %v194 = icmp ugt i32 %v193, 1
  %v195 = select i1 %v194, i32 %v101, i32 3
  %v196 = sdiv i32 %v101, %v195
  %v197 = and i32 %v196, 31
  %v198 = shl i32 %v90, %v197
  br label %join192
case190:
  %v199 = xor i65 %v84, 8
  %v200 = call i32 @llvm.ctpop.i32(i32 %v83)
  br label %join192
case191:
  %v201 = and i32 %v101, 3
  switch i32 %v201, label %other202 [ i32 0, label %case203 i32 2, label %case204 ]
other202:
  %v206 = mul i32 %v111, %v91
  %v207 = alloca [4 x i65], addrspace(0)
  %v208 = sext i32 %v111 to i65
  %v209 = getelementptr i65, ptr addrspace(0) %v207, i32 0
  store i65 %v208, ptr addrspace(0) %v209
  %v210 = getelementptr i65, ptr addrspace(0) %v207, i32 1
  store i65 %v187, ptr addrspace(0) %v210
  %v211 = getelementptr i65, ptr addrspace(0) %v207, i32 2
  store i65 -10998171705999596337, ptr addrspace(0) %v211
  %v212 = getelementptr i65, ptr addrspace(0) %v207, i32 3
  store i65 %v187, ptr addrspace(0) %v212
  %v213 = getelementptr i65, ptr addrspace(0) %v207, i32 1
  %v214 = trunc i65 %v169 to i32
  %v215 = and i32 %v214, 3
  %v216 = getelementptr i65, ptr addrspace(0) %v207, i32 %v215
  store i65 %v40, ptr addrspace(0) %v213
  %v217 = load i65, ptr addrspace(0) %v216
  %v218 = trunc i65 %v217 to i32
  br label %join205
case203:
  %v219 = call i65 @llvm.uadd.sat.i65(i65 %v169, i65 %carried82)
  %v220 = icmp ule i32 %v90, %v111
  %v221 = select i1 %v220, i32 %v90, i32 0
  br label %join205
case204:
  %v222 = call i32 @llvm.usub.sat.i32(i32 %v111, i32 2147483647)
  %v223 = and i65 %carried82, 63
  %v224 = ashr i65 %carried82, %v223
  %v225 = trunc i65 %v224 to i32
  br label %join205
join205:
  %v226 = phi i32 [ %v218, %other202 ], [ %v221, %case203 ], [ %v225, %case204 ]
  %v227 = trunc i65 %v84 to i32
  %v228 = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %v101, i32 %v227)
  %v229 = extractvalue { i32, i1 } %v228, 0
  %v230 = extractvalue { i32, i1 } %v228, 1
  %v231 = select i1 %v230, i32 %v227, i32 %v229
  br label %join192
join192:
  %v232 = phi i32 [ %v198, %other189 ], [ %v200, %case190 ], [ %v231, %join205 ]
  %v233 = icmp ne i65 %v187, %v105
  %v234 = select i1 %v233, i32 %v101, i32 %v90
  %v235 = and i32 %v232, 31
  %v236 = shl i32 %v101, %v235
  %v237 = xor i32 %v236, %v234
  %v238 = xor i32 %v237, %v232
  %v239 = trunc i65 %v187 to i32
  %v240 = xor i32 %v238, %v239
  ret i32 %v240
}
; run: 0xfffffffd, 0x2 ~> 0x4
; run: 0x80000000, 0x200000 ~> 0x0
; run: 0x9, 0x2afc ~> 0x737a810
; run: 0xfffffffd, 0x6097e ~> 0x72421a04
; run: 0xf6063a2, 0x8cbd5cb3667cbb31 ~> 0x0
; run: 0xc791252c, 0xa1a0fbc2b01ae559 ~> 0x0
define float @f39(<2 x i1> %a0, float %a1, <2 x i1> %a2) {
entry:
  %v1 = call <2 x i1> @llvm.fshl.v2i1(<2 x i1> %a2, <2 x i1> %a0, <2 x i1> %a2)
  %v2 = fmul float %a1, 0xC03BF39560000000
  %v3 = call <2 x i1> @llvm.fshr.v2i1(<2 x i1> %v1, <2 x i1> %v1, <2 x i1> %a2)
  %v4 = call i1 @llvm.vector.reduce.mul.v2i1(<2 x i1> %v1)
  %v5 = add <2 x i1> %v3, %v3
  %v6 = extractelement <2 x i1> %v1, i32 1
  %v7 = zext i1 %v6 to i32
  %v8 = and i32 %v7, 7
  br label %loop9
loop9:
  %v14 = phi i32 [ %v8, %entry ], [ %left12, %latch10 ]
  %v15 = phi <2 x i1> [ %a2, %entry ], [ %carried13, %latch10 ]
  %v16 = icmp uge i1 %v4, %v4
  br i1 %v16, label %then17, label %else18
then17:
  %v20 = and i32 %v14, 1
  %v21 = extractelement <2 x i1> %v5, i32 %v20
  %v22 = sext i1 %v21 to i32
  %v23 = and i32 %v22, 1
  %v24 = extractelement <2 x i1> %v5, i32 %v23
  %v25 = sitofp i1 %v24 to float
  br label %join19
else18:
  %v26 = add <2 x i1> %a2, <i1 -1, i1 0>
  %v27 = call { <2 x i1>, <2 x i1> } @llvm.uadd.with.overflow.v2i1(<2 x i1> %v1, <2 x i1> %a2)
  %v28 = extractvalue { <2 x i1>, <2 x i1> } %v27, 0
  %v29 = extractvalue { <2 x i1>, <2 x i1> } %v27, 1
  %v30 = select <2 x i1> %v29, <2 x i1> %a2, <2 x i1> %v28
  %v31 = extractelement <2 x i1> %v15, i32 1
  %v32 = zext i1 %v31 to i32
  %v33 = and i32 %v32, 1
  %v34 = extractelement <2 x i1> %v26, i32 %v33
  %v35 = zext i1 %v34 to i32
  %v36 = and i32 %v35, 1
  %v37 = extractelement <2 x i1> %v30, i32 %v36
  %v38 = sitofp i1 %v37 to float
  br label %join19
join19:
  %v39 = phi float [ %v25, %then17 ], [ %v38, %else18 ]
  %v40 = or <2 x i1> %v3, %v3
  br label %latch10
latch10:
  %carried13 = add <2 x i1> %v15, %v40
  %left12 = sub i32 %v14, 1
  %again41 = icmp ne i32 %v14, 0
  br i1 %again41, label %loop9, label %exit11
exit11:
  %v42 = fmul float %v39, %v39
  %v43 = extractelement <2 x i1> %v1, i32 1
  %v44 = bitcast i32 %v14 to <4 x i8>
  %v45 = alloca [4 x float], addrspace(0)
  %v46 = getelementptr float, ptr addrspace(0) %v45, i32 0
  store float %v42, ptr addrspace(0) %v46
  %v47 = getelementptr float, ptr addrspace(0) %v45, i32 1
  store float %v42, ptr addrspace(0) %v47
  %v48 = getelementptr float, ptr addrspace(0) %v45, i32 2
  store float %a1, ptr addrspace(0) %v48
  %v49 = sitofp i1 %v4 to float
  %v50 = getelementptr float, ptr addrspace(0) %v45, i32 3
  store float %v49, ptr addrspace(0) %v50
  %v51 = getelementptr float, ptr addrspace(0) %v45, i32 1
  %v52 = fcmp ord float %v39, %v39
  %v53 = select i1 %v52, float %v39, float 0x36A0000000000000
  %v54 = bitcast float %v53 to i32
  %v55 = and i32 %v54, 3
  %v56 = getelementptr float, ptr addrspace(0) %v45, i32 %v55
  store float %v42, ptr addrspace(0) %v51
  %v57 = load float, ptr addrspace(0) %v56
  %v58 = call <2 x i1> @llvm.sadd.sat.v2i1(<2 x i1> %v5, <2 x i1> %carried13)
  %v59 = sitofp i1 %v4 to float
  %v60 = fcmp one float %v59, 0x0000000000000000
  %v61 = select i1 %v60, float %v59, float 0x4000000000000000
  %v62 = call float @llvm.maxnum.f32(float %v57, float %v61)
  ret float %v62
}
; run: 0x1, 0x0, 0x8001f625, 0x0, 0x0 ~> 0x40000000
; run: 0x0, 0x1, 0x40800000, 0x0, 0x0 ~> 0x40000000
; run: 0x1, 0x1, 0x14f02360, 0x0, 0x1 ~> 0x40000000
; run: 0x0, 0x1, 0xc0f00000, 0x0, 0x0 ~> 0x40000000
; run: 0x0, 0x1, 0xc0700000, 0x1, 0x0 ~> 0x40000000
; run: 0x1, 0x1, 0x802d4ad7, 0x0, 0x0 ~> 0x40000000
