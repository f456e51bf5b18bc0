; target: armv7a-none-eabi

define i32 @greater_bytes(i32 %a, i32 %b) {
  %difference = call i32 @llvm.arm.usub8(i32 %a, i32 %b)
  %r = call i32 @llvm.arm.sel(i32 %a, i32 %b)
  ret i32 %r
}
; run: 0x01ff0580, 0x02fe057f ~> 0x02ff0580

define i32 @exchange_byte(ptr %p, ptr %q) {
  %old = call i32 @llvm.arm.ldrex.p0(ptr elementtype(i8) %p)
  %failed = call i32 @llvm.arm.strex.p0(i32 263, ptr elementtype(i8) %q)
  %r = add i32 %old, %failed
  ret i32 %r
}
; run: 0x20000010, 0x20000010 -> 16, [0x20000010] = 7
; run: 0x20000010, 0x20000020 -> 17
