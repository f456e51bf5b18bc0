; A loop and a call
; Click beside a line number to set a breakpoint, then Run. Over steps across the call to square, Step goes
; into it, and Memory shows the frame that the caller pushed.
; %count = 5
; target = -mtriple=armv7a-none-eabihf -mattr=+neon

define i32 @sum_of_squares(i32 %count) {
entry:
  %last = and i32 %count, 15
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %squared = call i32 @square(i32 %i)
  %sum = add i32 %total, %squared
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %last
  br i1 %more, label %loop, label %done

done:
  ret i32 %sum
}

define i32 @square(i32 %x) {
  %product = mul i32 %x, %x
  ret i32 %product
}
