; target -mtriple=aarch64-linux-gnu
; target -mtriple=aarch64-linux-gnu -O0 -mattr=+outline-atomics -relocation-model=pic
; target -mtriple=aarch64-linux-gnu -code-model=large -mattr=+lse,+lse2,+rcpc
; target -mtriple=aarch64-none-elf -mattr=-fp-armv8,+strict-align
; target -mtriple=aarch64_be-linux-gnu
; target -mtriple=arm64-apple-macos
; target -mtriple=aarch64-windows-msvc

%big = type { i64, i64, i64 }

declare void @takes_narrow([8 x i64], i8, i1, i16 signext, i32, i128)
declare [3 x float] @takes_floats([6 x double], [3 x float], half, <4 x i32>, fp128)
declare void @takes_copy(ptr sret(%big), i32, ptr byval(%big) align 8)
declare [9 x i64] @gives_many(i1)
declare i32 @prints(ptr, ...)
declare preserve_mostcc void @keeps_most(i64)
declare aarch64_vector_pcs void @keeps_vectors()

define i128 @pair_after_word(i32 %a, i128 %b, i192 %c, i128 %d) {
  %narrow = trunc i192 %c to i128
  %sum = add i128 %b, %narrow
  %r = xor i128 %sum, %d
  ret i128 %r
}

define signext i16 @narrow_on_stack([8 x i64] %used, i8 %a, i1 %b, i16 %c, i24 %d, [3 x i8] %e, { i8, i16 } %f) {
  %wide = sext i8 %a to i16
  %picked = select i1 %b, i16 %wide, i16 %c
  %low = trunc i24 %d to i16
  %element = extractvalue [3 x i8] %e, 2
  %grown = zext i8 %element to i16
  %member = extractvalue { i8, i16 } %f, 1
  %x = add i16 %picked, %low
  %y = xor i16 %grown, %member
  %r = sub i16 %x, %y
  ret i16 %r
}

define { float, half, float } @array_spills_whole([6 x double] %used, [3 x float] %a, half %b, float %c) {
  %last = extractvalue [3 x float] %a, 2
  %x = insertvalue { float, half, float } poison, float %last, 0
  %y = insertvalue { float, half, float } %x, half %b, 1
  %r = insertvalue { float, half, float } %y, float %c, 2
  ret { float, half, float } %r
}

define <6 x i32> @odd_vectors(<3 x i8> %a, <2 x i16> %b, <3 x i32> %c, <1 x i16> %d, <8 x i32> %e) {
  %a2 = extractelement <3 x i8> %a, i32 2
  %b1 = extractelement <2 x i16> %b, i32 1
  %c2 = extractelement <3 x i32> %c, i32 2
  %d0 = extractelement <1 x i16> %d, i32 0
  %both = add i16 %b1, %d0
  %first = zext i8 %a2 to i32
  %second = zext i16 %both to i32
  %x = shufflevector <8 x i32> %e, <8 x i32> poison, <6 x i32> <i32 0, i32 0, i32 0, i32 7, i32 4, i32 1>
  %y = insertelement <6 x i32> %x, i32 %first, i32 0
  %z = insertelement <6 x i32> %y, i32 %second, i32 1
  %r = insertelement <6 x i32> %z, i32 %c2, i32 2
  ret <6 x i32> %r
}

define [9 x i64] @result_in_memory(i1 %a, i64 %b) {
  %many = call [9 x i64] @gives_many(i1 %a)
  %r = insertvalue [9 x i64] %many, i64 %b, 4
  ret [9 x i64] %r
}

define float @calls(i64 %a, i8 %b, float %c, <4 x i32> %d, fp128 %e) {
  %is_odd = trunc i64 %a to i1
  %word = trunc i64 %a to i32
  %half = trunc i64 %a to i16
  %wide = sext i64 %a to i128
  call void @takes_narrow([8 x i64] zeroinitializer, i8 %b, i1 %is_odd, i16 signext %half, i32 %word, i128 %wide)
  %three = insertvalue [3 x float] zeroinitializer, float %c, 1
  %back = call [3 x float] @takes_floats([6 x double] zeroinitializer, [3 x float] %three, half 1.0, <4 x i32> %d, fp128 %e)
  %r = extractvalue [3 x float] %back, 2
  ret float %r
}

define void @copies(ptr sret(%big) %out, ptr byval(%big) align 8 %in) {
  call void @takes_copy(ptr sret(%big) %out, i32 1, ptr byval(%big) align 8 %in)
  ret void
}

define i32 @unnamed(ptr %format, i32 %a, double %b, i128 %c) {
  %r = call i32 (ptr, ...) @prints(ptr %format, i32 %a, double %b, i128 %c, [2 x i64] [i64 1, i64 2], i64 3, i32 %a)
  ret i32 %r
}

define <4 x i32> @kept_across(i64 %a, <4 x i32> %b) {
  call aarch64_vector_pcs void @keeps_vectors()
  call preserve_mostcc void @keeps_most(i64 %a)
  ret <4 x i32> %b
}

define preserve_nonecc i64 @keeps_nothing(i64 %a, i64 %b) {
  %r = sub i64 %a, %b
  ret i64 %r
}

define i128 @wide_arithmetic(i128 %a, i128 %b, double %c) {
  %divisor = or i128 %b, 1
  %quotient = udiv i128 %a, %divisor
  %whole = call i128 @llvm.fptosi.sat.i128.f64(double %c)
  %r = xor i128 %quotient, %whole
  ret i128 %r
}

define i32 @atomics(ptr %p, ptr %q, i32 %a) {
  %old = atomicrmw and ptr %p, i32 %a acquire
  %tried = cmpxchg ptr %q, i32 %old, i32 %a seq_cst seq_cst
  store atomic i32 %a, ptr %p seq_cst, align 4
  fence acquire
  %r = load atomic i32, ptr %q seq_cst, align 4
  ret i32 %r
}

; It returns nothing, because llc exchanges the halves of a big-endian exclusive pair, as QEMU confirms.
define void @wide_atomics(ptr %p, ptr %q) {
  %v = load atomic i128, ptr %p seq_cst, align 16
  store atomic i128 %v, ptr %q release, align 16
  ret void
}
