; target -mtriple=armv7-linux-gnueabihf -mattr=+neon
; target -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp

declare void @callee()

define void @flush() {
  %old = call i32 @llvm.arm.get.fpscr()
  %new = or i32 %old, 16777216
  call void @llvm.arm.set.fpscr(i32 %new)
  ret void
}

define i32 @exchange(i32 %a) {
  %r = call i32 @llvm.get.fpenv.i32()
  call void @llvm.set.fpenv.i32(i32 %a)
  ret i32 %r
}

define void @around_a_call(i32 %a) {
  %old = call i32 @llvm.get.fpmode.i32()
  call void @llvm.set.fpmode.i32(i32 %a)
  call void @callee()
  call void @llvm.set.fpmode.i32(i32 %old)
  ret void
}

define i32 @reset() {
  call void @llvm.set.rounding(i32 3)
  call void @llvm.reset.fpmode()
  %r = call i32 @llvm.get.rounding()
  ret i32 %r
}
