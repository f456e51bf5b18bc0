; target -mtriple=aarch64-linux-gnu
; target -mtriple=armv7-linux-gnueabihf -mattr=+neon
; target -mtriple=armebv7-none-eabi -mattr=+neon
; target -mtriple=thumbv6m-none-eabi

define fp128 @arithmetic(fp128 %a, fp128 %b) {
  %s = fadd fp128 %a, %b
  %d = fsub fp128 %a, %b
  %p = fmul fp128 %s, %a
  %r = fdiv fp128 %p, %d
  ret fp128 %r
}

define fp128 @signs(fp128 %a, fp128 %b) {
  %n = fneg fp128 %b
  %r = call fp128 @llvm.copysign.f128(fp128 %a, fp128 %n)
  ret fp128 %r
}

define i1 @compares(fp128 %a, fp128 %b) {
  %l = fcmp ule fp128 %a, %b
  %u = fcmp one fp128 %a, %b
  %r = xor i1 %l, %u
  ret i1 %r
}

define i1 @classes(fp128 %a) {
  %r = call i1 @llvm.is.fpclass.f128(fp128 %a, i32 406)
  ret i1 %r
}

define fp128 @widened(float %a, i64 %b) {
  %x = fpext float %a to fp128
  %y = sitofp i64 %b to fp128
  %r = fadd fp128 %x, %y
  ret fp128 %r
}

define double @narrowed(fp128 %a) {
  %r = fptrunc fp128 %a to double
  ret double %r
}

define i32 @whole(fp128 %a) {
  %r = fptoui fp128 %a to i32
  ret i32 %r
}

define i64 @saturated(fp128 %a) {
  %r = call i64 @llvm.fptosi.sat.i64.f128(fp128 %a)
  ret i64 %r
}

define fp128 @reordered(fp128 %a, <4 x fp128> %b) {
  %r = call reassoc fp128 @llvm.vector.reduce.fmul.v4f128(fp128 %a, <4 x fp128> %b)
  ret fp128 %r
}

define fp128 @greatest(<2 x fp128> %a) {
  %r = call fast fp128 @llvm.vector.reduce.fmax.v2f128(<2 x fp128> %a)
  ret fp128 %r
}
