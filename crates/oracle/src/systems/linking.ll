; target -mtriple=armv7-linux-gnueabihf -mattr=+neon
; target -mtriple=armv7-linux-gnueabihf -mattr=+neon,+read-tp-tpidruro -relocation-model=pic
; target -mtriple=thumbv6m-none-eabi
; target -mtriple=armv7-linux-android -mattr=+neon -emulated-tls
; target -mtriple=thumbv7-apple-ios9 -mattr=+neon
; target -mtriple=thumbv6-apple-darwin -mattr=+vfp2
; target -mtriple=thumbv7k-apple-watchos
; target -mtriple=thumbv7-windows-msvc -mattr=+neon
; target -mtriple=thumbv7-windows-gnu -mattr=+neon
; target -mtriple=aarch64-linux-gnu
; target -mtriple=aarch64_be-linux-gnu -relocation-model=pic -aarch64-elf-ldtls-generation
; target -mtriple=aarch64-linux-android -emulated-tls
; target -mtriple=arm64-apple-macos
; target -mtriple=aarch64-windows-msvc

@own = thread_local global i32 5
@zeroed = thread_local global i32 0
@foreign = external thread_local global [4 x i32]
@nearby = internal thread_local(localexec) global i32 7
@imported = external dllimport global i32
@elsewhere = external global i32
@steps = internal constant [3 x ptr]
  [ptr blockaddress(@threaded, %double), ptr blockaddress(@threaded, %negate), ptr blockaddress(@threaded, %done)]

declare dllimport void @fill(ptr)

define i32 @thread_locals() {
  %a = load i32, ptr @own
  %place = getelementptr [4 x i32], ptr @foreign, i32 0, i32 1
  %b = load i32, ptr %place
  %c = load i32, ptr @nearby
  store i32 %a, ptr @nearby
  store i32 %c, ptr @zeroed
  %r = sub i32 %a, %b
  ret i32 %r
}

define ptr @thread_local_address() {
  %r = call ptr @llvm.threadlocal.address.p0(ptr @own)
  ret ptr %r
}

define i32 @large_guarded_frame() sspreq {
  %buffer = alloca [5000 x i8]
  call void @fill(ptr %buffer)
  %a = load i32, ptr @imported
  %b = load i32, ptr @elsewhere
  %r = xor i32 %a, %b
  ret i32 %r
}

define i32 @narrow_division(i32 %a, i32 %b, i32 %c) {
  %q = sdiv i32 %a, %b
  %m = urem i32 %a, %c
  %r = xor i32 %q, %m
  ret i32 %r
}

define i64 @wide_division(i64 %a, i64 %b, i64 %c) {
  %q = udiv i64 %a, %b
  %m = srem i64 %a, %c
  %r = xor i64 %q, %m
  ret i64 %r
}

define i64 @conversions(i64 %a, i32 %b) {
  %x = sitofp i64 %a to double
  %y = uitofp i32 %b to float
  %wide = fpext float %y to double
  %sum = fadd double %x, %wide
  %differs = fcmp une double %sum, %x
  %chosen = select i1 %differs, double %sum, double %wide
  %r = fptoui double %chosen to i64
  ret i64 %r
}

define float @sine_and_cosine(float %x) {
  %s = call float @llvm.sin.f32(float %x)
  %c = call float @llvm.cos.f32(float %x)
  %r = fdiv float %s, %c
  ret float %r
}

define i32 @threaded(i32 %x, i1 %first) {
entry:
  %index = zext i1 %first to i32
  %slot = getelementptr [3 x ptr], ptr @steps, i32 0, i32 %index
  %target = load ptr, ptr %slot
  indirectbr ptr %target, [label %double, label %negate]
double:
  %twice = shl i32 %x, 1
  %is_small = icmp ult i32 %x, 9
  %next = select i1 %is_small, ptr blockaddress(@threaded, %negate), ptr blockaddress(@threaded, %done)
  indirectbr ptr %next, [label %negate, label %done]
negate:
  %value = phi i32 [ %x, %entry ], [ %twice, %double ]
  %negated = sub i32 0, %value
  br label %done
done:
  %r = phi i32 [ %twice, %double ], [ %negated, %negate ]
  ret i32 %r
}
