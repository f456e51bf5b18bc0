; Walk an array
; ldr with an offset after the brackets loads, then moves the pointer on. Memory shows each element as it is
; read, and the slider goes back through the turns of the loop.
; %values = [3, 14, 15, 9, 26, 5]
; %count = 6

; RUN: llc -mtriple=aarch64-linux-gnu < %s | FileCheck %s

define i32 @largest(ptr %values, i64 %count) {
entry:
  %length = and i64 %count, 15
  %is.empty = icmp eq i64 %length, 0
  br i1 %is.empty, label %done, label %loop

loop:
  %at = phi ptr [ %values, %entry ], [ %next, %loop ]
  %left = phi i64 [ %length, %entry ], [ %fewer, %loop ]
  %so.far = phi i32 [ 0, %entry ], [ %larger, %loop ]
  %value = load i32, ptr %at
  %larger = call i32 @llvm.umax.i32(i32 %so.far, i32 %value)
  %next = getelementptr i32, ptr %at, i64 1
  %fewer = sub i64 %left, 1
  %more = icmp ne i64 %fewer, 0
  br i1 %more, label %loop, label %done

done:
  %largest = phi i32 [ 0, %entry ], [ %larger, %loop ]
  ret i32 %largest
; CHECK-LABEL: largest:
; CHECK:       // %bb.0: // %entry
; CHECK-NEXT:    mov w8, wzr
; CHECK-NEXT:    ands x9, x1, #0xf
; CHECK-NEXT:    b.eq .LBB0_2
; CHECK-NEXT:  .LBB0_1: // %loop
; CHECK-NEXT:    // =>This Inner Loop Header: Depth=1
; CHECK-NEXT:    ldr w10, [x0], #4
; CHECK-NEXT:    cmp w8, w10
; CHECK-NEXT:    csel w8, w8, w10, hi
; CHECK-NEXT:    subs x9, x9, #1
; CHECK-NEXT:    b.ne .LBB0_1
; CHECK-NEXT:  .LBB0_2: // %done
; CHECK-NEXT:    mov w0, w8
; CHECK-NEXT:    ret
}
