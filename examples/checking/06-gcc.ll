; GCC's asm, clang's IR
; GCC reaches both globals from one address, the section anchor `.LANCHOR0`, and loads them with one `ldrd`. The IR's
; globals are laid out as the asm's are. Swap the two labels at the end, and the store goes to the wrong one.
; target = -mtriple=thumbv7em-none-eabi

@readings = global i32 0
@highest = global i32 0

define void @record(ptr %log, i32 %value) {
entry:
  %before = load i32, ptr @readings
  %count = add i32 %before, 1
  store i32 %count, ptr @readings
  %highest = load i32, ptr @highest
  %is.higher = icmp ugt i32 %value, %highest
  br i1 %is.higher, label %raise, label %write

raise:
  store i32 %value, ptr @highest
  br label %write

write:
  %wide.count = zext i32 %count to i64
  %high = shl i64 %wide.count, 32
  %low = zext i32 %value to i64
  %both = or i64 %high, %low
  store i64 %both, ptr %log, align 8
  ret void
}
