define i32 @load(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
; run: 0x20000004 ~> 0x07060504
; run: 0x20000002 -> stops: misaligned access
; run: 0 -> stops: access to an invalid address
; target: armeb-none-eabi
; run: 0x20000004 ~> 0x04050607
; target: armv7a-none-eabi

define void @overwritten_store(ptr %p) {
  store i32 u0x04030201, ptr %p
  %q = getelementptr i8, ptr %p, i32 1
  store i8 9, ptr %q
  ret void
}
; run: 0x20000000 -> [0x20000000] = 1, [0x20000001] = 9, [0x20000002] = 1027

define void @free_nan_across_lines(ptr %p, float %a) {
  %n = fsub float %a, %a
  store float %n, ptr %p, align 1
  ret void
}
; run: 0x2000001e, inf -> [0x2000001e] = any NaN

define i32 @alloca(i32 %i) {
  %a = alloca [2 x i32]
  store i16 5, ptr %a
  %p = getelementptr i32, ptr %a, i32 %i
  %r = load i32, ptr %p
  ret i32 %r
}
; run: 0 -> 0x????0005
; run: 1 -> any value
; run: 2 -> stops: access outside an alloca

define i32 @alloca_address(ptr %out, i32 %n) {
  %a = alloca i8, i32 %n, align 16
  store ptr %a, ptr %out
  %i = ptrtoint ptr %a to i32
  %low = and i32 %i, 255
  ret i32 %low
}
; run: 0x20000000, 256 -> 0x000000?0, [0x20000000] = an alloca's address
; run: 0x20000000, 0 -> stops: dynamic alloca count is not between 1 and 256

@table = constant [3 x i16] [i16 10, i16 20, i16 30]
@second = constant ptr getelementptr (i16, ptr @table, i32 1)
define i16 @global(i32 %i) {
  %base = load ptr, ptr @second
  %p = getelementptr i16, ptr %base, i32 %i
  %r = load i16, ptr %p
  ret i16 %r
}
; run: 1 -> 30
; run: 2 -> stops: access outside a global

define void @constant() {
  store i16 0, ptr @table
  ret void
}
; run: -> stops: store to constant memory

define <2 x i8> @masked(ptr %p, <2 x i1> %m) {
  %r = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 1, <2 x i1> %m, <2 x i8> splat (i8 -1))
  call void @llvm.masked.store.v2i8.p0(<2 x i8> <i8 8, i8 9>, ptr align 1 %p, <2 x i1> %m)
  ret <2 x i8> %r
}
; run: 0x20000010, 0, 1 -> -1, 17, [0x20000011] = 9
; run: 0, 0, 0 -> -1, -1

define void @packed_bits(ptr %p) {
  store <8 x i1> <i1 1, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0>, ptr %p
  ret void
}
; run: 0x20000000 -> [0x20000000] = 3
; target: armeb-none-eabi
; run: 0x20000000 -> [0x20000000] = -64
; target: armv7a-none-eabi

define void @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 2, i1 false)
  ret void
}
; run: 0x20000000, 0x20000008 -> [0x20000000] = 8, [0x20000001] = 9
; run: 0x20000000, 0x20000001 -> stops: memcpy of overlapping bytes

declare i32 @outside(i32)
define i32 @clobber(ptr byval(i32) %p, ...) {
  store i32 0, ptr %p
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %skipped = va_arg ptr %list, i32
  %wide = va_arg ptr %list, i64
  %r = trunc i64 %wide to i32
  ret i32 %r
}
define i32 @calls(ptr %p) {
  %a = call i32 (ptr, ...) @clobber(ptr byval(i32) %p, i32 1, i64 42)
  %r = call i32 @outside(i32 %a)
  ret i32 %r
}
; run: 0x20000000 -> 7, call(42)

define void @recurse() {
  call void @recurse()
  ret void
}
; run: -> stops: call depth limit
