; A table look-up, on a Mac
; Apple's assembler puts the lanes on the mnemonic, and reaches a global by its page and its place there. tbl
; then uses each lane as an index into sixteen bytes, here the digits' character codes.
; %bytes = <0, 9, 10, 15, 16, 42, 171, 255>

; RUN: llc -mtriple=arm64-apple-macos < %s | FileCheck %s

@digits = constant [16 x i8] c"0123456789abcdef", align 16

define <8 x i8> @high_digits(<8 x i8> %bytes) {
  %table = load <16 x i8>, ptr @digits
  %nibbles = lshr <8 x i8> %bytes, splat (i8 4)
  %text = call <8 x i8> @llvm.aarch64.neon.tbl1.v8i8(<16 x i8> %table, <8 x i8> %nibbles)
  ret <8 x i8> %text
; CHECK-LABEL: high_digits:
; CHECK:       ; %bb.0:
; CHECK-NEXT:  Lloh0:
; CHECK-NEXT:    adrp x8, _digits@PAGE
; CHECK-NEXT:    ushr.8b v0, v0, #4
; CHECK-NEXT:  Lloh1:
; CHECK-NEXT:    ldr q1, [x8, _digits@PAGEOFF]
; CHECK-NEXT:    tbl.8b v0, { v1 }, v0
; CHECK-NEXT:    ret
}
