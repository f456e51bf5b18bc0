//! AArch64 asm as people have it: in listings, with macros, and under the wrong target.

use lanestep_core::clang::{Job, Language, Product, suggested_target};
use lanestep_core::{CheckOptions, Document, Verdict};

use crate::{case, holds};

const BUMP: &str = "@total = global [4 x i32] zeroinitializer\ndeclare i32 @scale(i32)
define i32 @bump(i32 %x) {
  %at = getelementptr i8, ptr @total, i64 8\n  %old = load i32, ptr %at\n  %new = add i32 %old, %x
  store i32 %new, ptr %at\n  %bit = and i32 %x, 8\n  %is.clear = icmp eq i32 %bit, 0
  br i1 %is.clear, label %call, label %done
call:\n  %scaled = tail call i32 @scale(i32 %x)\n  ret i32 %scaled
done:\n  ret i32 %new\n}";

const ELF: &str = "p.o: file format elf64-littleaarch64\nDisassembly of section .text:
0000000000000000 <bump>:
   0: 90000009  adrp x9, 0x0 <bump>
       0000000000000000:  R_AARCH64_ADR_PREL_PG_HI21 total+0x8
   4: b9400128  ldr w8, [x9]
       0000000000000004:  R_AARCH64_LDST32_ABS_LO12_NC total+0x8
   8: 0b000108  add w8, w8, w0
   c: b9000128  str w8, [x9]
       000000000000000c:  R_AARCH64_LDST32_ABS_LO12_NC total+0x8
  10: 37180040  tbnz w0, #0x3, 0x18 <bump+0x18>
  14: 14000000  b 0x14 <bump+0x14>
       0000000000000014:  R_AARCH64_JUMP26 scale
  18: 2a0803e0  mov w0, w8
  1c: d65f03c0  ret";

const MACH_O: &str = "p.o: file format mach-o arm64\nDisassembly of section __TEXT,__text:
0000000000000000 <ltmp0>:
   0: 90000009  adrp x9, 0x0 <ltmp0>
       0000000000000000:  ARM64_RELOC_ADDEND 0x8
       0000000000000000:  ARM64_RELOC_PAGE21 _total
   4: b9400128  ldr w8, [x9]
       0000000000000004:  ARM64_RELOC_ADDEND 0x8
       0000000000000004:  ARM64_RELOC_PAGEOFF12 _total
   8: 0b000108  add w8, w8, w0
   c: b9000128  str w8, [x9]
       000000000000000c:  ARM64_RELOC_ADDEND 0x8
       000000000000000c:  ARM64_RELOC_PAGEOFF12 _total
  10: 37180040  tbnz w0, #0x3, 0x18 <ltmp0+0x18>
  14: 14000000  b 0x14 <ltmp0+0x14>
       0000000000000014:  ARM64_RELOC_BRANCH26 _scale
  18: aa0803e0  mov x0, x8
  1c: d65f03c0  ret
0000000000000020 <_sum>:
  20: 1e212800  fadd s0, s0, s1
  24: d65f03c0  ret";

#[test]
fn relocations_of_elf_and_mach_o_are_followed_with_their_addends() {
    holds("aarch64", BUMP, ELF, &[("LO12_NC total+0x8", "LO12_NC total+0x4"), ("#0x3", "#0x2")]);
    holds("apple", BUMP, MACH_O, &[("4:  ARM64_RELOC_ADDEND 0x8", "4:  ARM64_RELOC_ADDEND 0x4"), ("tbnz", "tbz")]);
}

#[test]
fn a_page_that_the_linker_has_yet_to_fill_in_is_refused() {
    let unrelocated = Vec::from_iter(ELF.lines().filter(|line| !line.contains("R_AARCH64"))).join("\n");
    let report = case("aarch64", BUMP, &unrelocated).check(&CheckOptions::default());
    assert_eq!((report.verdict, report.reason.as_str()), (Verdict::Unsupported, "unrelocated reference"));
}

#[test]
fn a_mnemonic_of_hexadecimal_digits_is_no_encoding() {
    let ir = "define float @sum(float %a, float %b) {\n  %r = fadd float %a, %b\n  ret float %r\n}";
    for listing in [
        "0000000000000020 <sum>:\n  20:\tfadd\ts0, s0, s1\n  24:\tret",
        "Dump of assembler code for function sum:
        0x0000aaaaaaaa0750 <+0>: fadd s0, s0, s1\n 0xaaaaaaaa0754 <+4>: ret",
        "a.out`sum:\na.out[0x100003f50] <+0>: 0x1e212800   fadd   s0, s0, s1
        a.out[0x100003f54] <+4>: 0xd65f03c0   ret",
    ] {
        holds("aarch64", ir, listing, &[("fadd", "fabd")]);
        assert!(Document::new(listing).outline().targets[0].label.contains("AArch64"), "{listing}");
    }
}

#[test]
fn lldb_names_a_stub_in_a_comment() {
    let ir = "declare i32 @scale(i32)\ndefine i32 @f(i32 %x) {\n  %zero = icmp eq i32 %x, 0
      br i1 %zero, label %done, label %call\ncall:\n  %r = call i32 @scale(i32 %x)\n  ret i32 %r
done:\n  ret i32 0\n}";
    let listing = "a.out`f:\n->  0x100003f50 <+0>: cbz    w0, 0x100003f58           ; <+8>
    0x100003f54 <+4>: b      0x100003f90               ; symbol stub for: scale\n    0x100003f58 <+8>: ret";
    holds("apple", ir, listing, &[("cbz ", "cbnz")]);
}

#[test]
fn lldb_labels_each_function_with_its_file() {
    let ir = "define i32 @f(i32 %x) {\n  ret i32 %x\n}\ndefine i32 @g() {\n  ret i32 0\n}";
    let listing = "a.o`g:\na.o[0x0] <+0>: mov w0, #0x0\na.o[0x4] <+4>: ret\na.o`f:\na.o[0x8] <+0>: ret";
    holds("apple", ir, listing, &[("[0x8] <+0>: ret", "[0x8] <+0>: neg w0, w0\na.o[0xc] <+4>: ret")]);
}

#[test]
fn a_jump_table_does_not_come_along_with_the_next_function() {
    let ir = "define i32 @g() {\n  ret i32 0\n}\ndefine void @f() {\n  ret void\n}";
    let asm = "f:\n adrp x9, .LJTI0_0\n.LBB0_1:\n ret\n.Lfunc_end0:\n .section .rodata\n.LJTI0_0:
 .byte (.LBB0_1-.LBB0_1)>>2\n .text\ng:\n mov w0, #0\n ret\n.Lfunc_end1:";
    holds("aarch64", ir, asm, &[("#0", "#1")]);
}

#[test]
fn gcc_writes_a_byte_with_its_sign() {
    let ir = "define <16 x i8> @f() {\n  ret <16 x i8> splat (i8 159)\n}";
    holds("aarch64", ir, "movi v0.16b, 0xffffffffffffff9f\nret", &[("9f", "9e")]);
}

#[test]
fn registers_have_aliases_and_the_target_has_macros() {
    let ir = "define <4 x i32> @f(<4 x i32> %v, i32 %n) {
      %r = insertelement <4 x i32> %v, i32 %n, i64 2\n  ret <4 x i32> %r\n}";
    let plain = "lanes .req v0\ncount .req w0\n.set LANE, 2\nmov lanes.s[LANE], count ; put it in place\nret ; done";
    holds("aarch64", ir, plain, &[("w0", "w1"), ("LANE, 2", "LANE, 1")]);
    let guarded = "#if defined(__aarch64__) && __ARM_NEON && !defined(__arm__) && !defined(__APPLE__)
        mov v0.s[2], w0\n#endif\nret";
    holds("aarch64", ir, guarded, &[("!defined(__arm__)", "defined(__arm__)")]);
    assert_eq!(case("apple", ir, guarded).check(&CheckOptions::default()).verdict, Verdict::Mismatch);
}

#[test]
fn asm_of_the_other_arm_comes_with_a_target_that_runs_it() {
    let ir = "define <4 x i32> @f(<4 x i32> %v) {\n  %r = add <4 x i32> %v, %v\n  ret <4 x i32> %r\n}";
    for (target, asm, suggested) in [
        ("neon", "add v0.4s, v0.4s, v0.4s\nret", "aarch64"),
        ("aarch64", "vadd.i32 q0, q0, q0\nbx lr", "neon"),
        ("apple", "vpt.i32 eq, q0, q0\nvaddt.i32 q0, q0, q0\nbx lr", "mve"),
    ] {
        let message = case(target, ir, asm).check(&CheckOptions::default()).message.unwrap();
        assert_eq!(message.suggested_target.as_deref(), Some(suggested), "{message}");
        holds(suggested, ir, asm, &[]);
    }
}

#[test]
fn c_gets_the_arm_that_its_intrinsics_need_and_clang_gets_the_extensions() {
    let flags = |call: &str| {
        let text = format!("#include <arm_neon.h>\nint f(int32x4_t v) {{ return {call}; }}");
        suggested_target(&text, Language::C).unwrap().llc_args.join(" ")
    };
    assert!(flags("vaddvq_s32(v)").contains("aarch64") && flags("vget_high_s32(v)[0]").contains("armv7"));
    let job = Job::new("int x;", Language::C, "-mtriple=aarch64-linux-gnu -mattr=+v8.2a,+fullfp16,-crc").unwrap();
    assert!(job.arguments(Product::Asm).contains(&"-march=armv8.2-a+fp16+nocrc".to_owned()));
}
