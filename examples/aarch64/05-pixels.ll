; Split pixels as they load
; Memory holds red, green and blue in turn. ld3 deals the bytes out to three registers, one for each colour, so
; that eight pixels turn grey at once.
; %pixels = [255, 0, 0, 0, 255, 0, 0, 0, 255, 10, 20, 30, 40, 50, 60, 70, 80, 90, 200, 200, 200, 255, 255, 255]

; RUN: llc -mtriple=aarch64-linux-gnu < %s | FileCheck %s

define <8 x i8> @grey(ptr %pixels) {
  %colours = call { <8 x i8>, <8 x i8>, <8 x i8> } @llvm.aarch64.neon.ld3.v8i8.p0(ptr %pixels)
  %red = extractvalue { <8 x i8>, <8 x i8>, <8 x i8> } %colours, 0
  %green = extractvalue { <8 x i8>, <8 x i8>, <8 x i8> } %colours, 1
  %blue = extractvalue { <8 x i8>, <8 x i8>, <8 x i8> } %colours, 2
  %purple = call <8 x i8> @llvm.aarch64.neon.uhadd.v8i8(<8 x i8> %red, <8 x i8> %blue)
  %grey = call <8 x i8> @llvm.aarch64.neon.uhadd.v8i8(<8 x i8> %purple, <8 x i8> %green)
  ret <8 x i8> %grey
; CHECK-LABEL: grey:
; CHECK:       // %bb.0:
; CHECK-NEXT:    ld3 { v0.8b, v1.8b, v2.8b }, [x0]
; CHECK-NEXT:    uhadd v3.8b, v0.8b, v2.8b
; CHECK-NEXT:    uhadd v0.8b, v3.8b, v1.8b
; CHECK-NEXT:    ret
}
