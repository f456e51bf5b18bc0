; A listing from objdump
; The asm is what `objdump -d` printed, pasted as it is. Its branches go by address, and the two `ldr` read the words at
; the end, which are the constants of the hash. Change one of those words, and the verdict changes.
; target = -mtriple=thumbv7em-none-eabi

define i32 @hash(ptr %bytes, i8 zeroext %n) {
entry:
  br label %test

test:
  %at = phi ptr [ %bytes, %entry ], [ %next, %body ]
  %left = phi i8 [ %n, %entry ], [ %fewer, %body ]
  %sum = phi i32 [ -2128831035, %entry ], [ %product, %body ]
  %done = icmp eq i8 %left, 0
  br i1 %done, label %end, label %body

body:
  %byte = load i8, ptr %at
  %wide = zext i8 %byte to i32
  %mixed = xor i32 %sum, %wide
  %product = mul i32 %mixed, 16777619
  %next = getelementptr inbounds i8, ptr %at, i32 1
  %fewer = add i8 %left, -1
  br label %test

end:
  ret i32 %sum
}
