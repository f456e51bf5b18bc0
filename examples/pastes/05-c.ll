; C, through clang
; The source is C, and Show the IR has what clang made of it. An edit needs clang again, from a compiler service.
; target = -mtriple=armv7a-none-eabihf -mattr=+neon
; %a = <32767, -32768, 7, -7>
; %b = <32767, -32768, 2, 2>

define dso_local noundef <4 x i16> @midpoint(<4 x i16> noundef %a, <4 x i16> noundef %b) local_unnamed_addr {
entry:
  %and = and <4 x i16> %b, %a
  %xor = xor <4 x i16> %b, %a
  %shr = ashr <4 x i16> %xor, splat (i16 1)
  %add = add <4 x i16> %shr, %and
  ret <4 x i16> %add
}
