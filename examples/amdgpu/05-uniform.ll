; Uniform or divergent
; The same IR add is chosen twice over. %base and %stride are the same in every lane, so their sum is
; s_add_u32 and s_addc_u32, done once; adding %index needs the vector pair. The IR pane marks which values are
; which.
; %base = 0xffffff00
; %stride = 0x200
; %index = lane
; target = -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900

define i64 @address(i64 inreg %base, i64 inreg %stride, i64 %index) {
  %row = add i64 %base, %stride
  %cell = add i64 %row, %index
  ret i64 %cell
}
