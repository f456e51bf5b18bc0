; Widen, multiply, narrow
; Scaling pixels needs 16 bits for a moment. vmull reads two 64-bit d registers and fills a 128-bit q
; register; vshrn brings it back. Registers shows how each q is made of two d.
; %pixel = <0, 32, 64, 96, 128, 160, 200, 255>
; %alpha = 128

; RUN: llc -mtriple=armv7a-none-eabihf -mattr=+neon < %s | FileCheck %s

define <8 x i8> @fade(<8 x i8> %pixel, <8 x i8> %alpha) {
  %wide.pixel = zext <8 x i8> %pixel to <8 x i16>
  %wide.alpha = zext <8 x i8> %alpha to <8 x i16>
  %product = mul <8 x i16> %wide.pixel, %wide.alpha
  %high = lshr <8 x i16> %product, splat (i16 8)
  %faded = trunc <8 x i16> %high to <8 x i8>
  ret <8 x i8> %faded
; CHECK-LABEL: fade:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vmull.u8 q8, d0, d1
; CHECK-NEXT:    vshrn.i16 d0, q8, #8
; CHECK-NEXT:    bx lr
}
