; target -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250
; target -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1251 -mattr=+real-true16

@total = addrspace(1) global i32 0

declare void @report(i32)

define amdgpu_kernel void @by_ids(ptr addrspace(1) noalias %out, ptr addrspace(4) noalias %in, i32 %n) {
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %index = zext i32 %n to i64
  %from = getelementptr i64, ptr addrspace(4) %in, i64 %index
  %loaded = load i64, ptr addrspace(4) %from
  %sum = add i64 %loaded, 12345678987654321
  %ids = xor i32 %x, %y
  %wide = zext i32 %ids to i64
  %value = xor i64 %sum, %wide
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %item
  store i64 %value, ptr addrspace(1) %to
  ret void
}

define i32 @signed_index(ptr inreg %base, i8 signext %index) {
  %wide = sext i8 %index to i64
  %from = getelementptr inbounds i32, ptr %base, i64 %wide
  %r = load i32, ptr %from
  ret i32 %r
}

define void @calls() {
  %value = load i32, ptr addrspace(1) @total
  call void @report(i32 %value)
  ret void
}

define i32 @orders(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("agent") seq_cst
  %r = load atomic i32, ptr addrspace(1) %p syncscope("workgroup") acquire, align 4
  store atomic i32 %old, ptr addrspace(1) %p syncscope("cluster") release, align 4
  ret i32 %r
}

define i64 @wide(i64 %a, i64 %b) {
  %sum = add i64 %a, 4294967280
  %product = mul i64 %sum, %b
  %less = call i64 @llvm.umin.i64(i64 %product, i64 %a)
  %r = call i64 @llvm.smax.i64(i64 %less, i64 -100)
  ret i64 %r
}

define double @doubles(double %a, double %b) {
  %p = fmul double %a, 0.1
  %r = call double @llvm.fma.f64(double %p, double %b, double 0.3)
  ret double %r
}

define i32 @clamped_sum(i32 %a, i32 %b, i32 %c) {
  %sum = call i32 @llvm.sadd.sat.i32(i32 %a, i32 %b)
  %r = call i32 @llvm.smax.i32(i32 %sum, i32 %c)
  ret i32 %r
}

define <2 x i16> @packed_least(<2 x i16> %a, <2 x i16> %b, <2 x i16> %c) {
  %sum = call <2 x i16> @llvm.uadd.sat.v2i16(<2 x i16> %a, <2 x i16> %b)
  %less = call <2 x i16> @llvm.umin.v2i16(<2 x i16> %sum, <2 x i16> %c)
  %more = call <2 x i16> @llvm.smax.v2i16(<2 x i16> %less, <2 x i16> %a)
  %r = call <2 x i16> @llvm.smax.v2i16(<2 x i16> %more, <2 x i16> %b)
  ret <2 x i16> %r
}

define <2 x bfloat> @bfloats(<2 x bfloat> %a, <2 x bfloat> %b) {
  %sum = fadd <2 x bfloat> %a, %b
  %product = fmul <2 x bfloat> %sum, %a
  %r = call <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat> %product, <2 x bfloat> %b, <2 x bfloat> %a)
  ret <2 x bfloat> %r
}

define float @mixed(bfloat %a, bfloat %b, float %c) {
  %x = fpext bfloat %a to float
  %y = fpext bfloat %b to float
  %r = call float @llvm.fma.f32(float %x, float %y, float %c)
  ret float %r
}

define <2 x float> @pairs(<2 x float> %a, <2 x float> inreg %b) {
  %sum = fadd <2 x float> %a, %b
  %r = fmul <2 x float> %sum, splat (float 3.0)
  ret <2 x float> %r
}
