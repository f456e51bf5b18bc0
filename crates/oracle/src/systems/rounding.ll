; target -mtriple=aarch64-linux-gnu
; target -mtriple=armv8-linux-gnueabihf -mattr=+neon
; target -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; target -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100

define void @set(i32 inreg %mode) {
  call void @llvm.set.rounding(i32 %mode)
  ret void
}

define i32 @read_back(i32 inreg %mode) {
  call void @llvm.set.rounding(i32 %mode)
  %r = call i32 @llvm.get.rounding()
  ret i32 %r
}

define float @sum(i32 inreg %mode, float %a, float %b) strictfp {
  call void @llvm.set.rounding(i32 %mode) strictfp
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b,
    metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 1) strictfp
  ret float %r
}

define double @product(i32 inreg %mode, double %a, double %b) strictfp {
  call void @llvm.set.rounding(i32 %mode) strictfp
  %r = call double @llvm.experimental.constrained.fmul.f64(double %a, double %b,
    metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret double %r
}
