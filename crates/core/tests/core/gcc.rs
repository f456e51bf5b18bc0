//! Asm in GCC's manner beside clang's IR. Each right text has wrong ones, which differ from it in one place.

use lanestep_core::CheckOptions;

use crate::{case, holds};

const COUNTING: &str = "@f.calls = internal global i32 5\n@total = global i32 0\n@other = global i32 0
define i32 @f(i32 %x) {
  %calls = load i32, ptr @f.calls
  %more = add i32 %calls, 1
  store i32 %more, ptr @f.calls
  store i32 %x, ptr @total
  ret i32 %more
}";

#[test]
fn globals_are_reached_from_a_section_anchor() {
    let asm = "f:\n ldr r3, .L3\n str r0, [r3, #8]\n ldr r0, [r3]\n adds r0, r0, #1\n str r0, [r3]\n bx lr\n .align 2
.L3:\n .word .LANCHOR0\n .size f, .-f\n .data\n .align 2\n .set .LANCHOR0,. + 0
calls.0:\n .word 5\nother:\n .word 0\ntotal:\n .word 0";
    let faults = [
        ("[r3, #8]", "[r3, #4]"),
        (". + 0", ". + 4"),
        (".word 5", ".word 6"),
        ("ldr r0, [r3]", "movs r0, #5"),
        ("other:\n .word 0\ntotal:", "total:\n .word 0\nother:"),
        (" bx lr", " ldr r2, [r3, #4]\n str r2, [r3, #4]\n bx lr"),
        (" bx lr", " ldr r2, [r3, #64]\n bx lr"),
    ];
    holds("thumb", COUNTING, asm, &faults);
    // As Compiler Explorer's filters leave it.
    let is_kept = |line: &&str| ![".align", ".size", ".data"].iter().any(|directive| line.contains(directive));
    holds("thumb", COUNTING, &asm.lines().filter(is_kept).collect::<Vec<_>>().join("\n"), &faults);
    let shared = asm.replace("0\ntotal:", "0").replace("calls.0:", "total:\ncalls.0:").replace("#8", "#0");
    assert_eq!(
        case("thumb", COUNTING, &shared).check(&CheckOptions::default()).reason,
        "two globals overlap in the asm"
    );
}

#[test]
fn the_ir_reads_its_initializers_in_whatever_order_the_asm_has_them() {
    let ir = "@a = internal constant i32 3\n@b = internal constant i32 13
define i32 @f() {\n %v = load i32, ptr @a\n ret i32 %v\n}";
    let asm = "f:\n ldr r3, =.LANCHOR0\n ldr r0, [r3, #4]\n bx lr
 .section .rodata\n .set .LANCHOR0,. + 0\nb:\n .word 13\na:\n .word 3";
    holds("neon", ir, asm, &[("ldr r0, [r3, #4]", "mov r0, #0"), ("[r3, #4]", "[r3]")]);
}

#[test]
fn llcs_merged_globals_are_a_block_too() {
    let asm = "f:\n movw r3, :lower16:.L_MergedGlobals\n movt r3, :upper16:.L_MergedGlobals\n str r0, [r3, #4]
 ldr r0, [r3]\n add r0, r0, #1\n str r0, [r3]\n bx lr\n.Lfunc_end0:\n .data\n .p2align 2
.L_MergedGlobals:\n .long 5\n .long 0\n .long 0\nf.calls = .L_MergedGlobals\ntotal = .L_MergedGlobals+4\n\
other = .L_MergedGlobals+8";
    holds("neon", COUNTING, asm, &[("[r3, #4]", "[r3, #8]"), (".long 5", ".long 4")]);
}

#[test]
fn statics_of_one_name_pair_up_by_their_order() {
    let ir = "@f.n = internal global i32 0\n@g.n = internal global i32 0\ndefine void @f(i32 %x) {\n \
        store i32 %x, ptr @f.n\n ret void\n}";
    let asm = "f:\n ldr r3, =n.1\n str r0, [r3]\n bx lr\n .bss\nn.1:\n .space 4\nn.0:\n .space 4";
    holds("neon", ir, asm, &[("=n.1", "=n.0")]);
}

#[test]
fn a_string_is_known_by_its_bytes() {
    let ir = "@.str = private unnamed_addr constant [3 x i8] c\"hi\\00\"\ndeclare void @show(ptr)
define void @f() {\n tail call void @show(ptr @.str)\n ret void\n}";
    let asm = " .section .rodata.str1.4\n.LC0:\n .ascii \"ho\\000\"\n.LC1:\n .ascii \"hi\\000\"\n .text\nf:\n \
        ldr r0, =.LC1\n b show(PLT)";
    holds("neon", ir, asm, &[("=.LC1", "=.LC0"), ("\"hi\\000\"", "\"hi!\\000\"")]);
}

#[test]
fn an_external_global_is_reached_through_the_got() {
    let ir =
        "@g = external global i32\n@h = external global i32\ndefine i32 @f() {\n %v = load i32, ptr @g\n ret i32 %v\n}";
    let asm = "f:\n ldr r3, .L2\n ldr r2, .L2+4\n.LPIC0:\n add r3, pc, r3\n ldr r3, [r3, r2]\n ldr r0, [r3]\n bx lr
.L2:\n .word _GLOBAL_OFFSET_TABLE_-(.LPIC0+8)\n .word g(GOT)";
    holds("neon", ir, asm, &[("g(GOT)", "h(GOT)"), ("+8", "+4")]);
}

#[test]
fn a_pair_may_be_named_by_its_first_register() {
    let ir = "define i64 @f(ptr %p, i64 %v) {\n store i64 %v, ptr %p, align 8\n %q = getelementptr i64, ptr %p, i32 1
 %r = load i64, ptr %q, align 8\n ret i64 %r\n}";
    for target in ["thumb", "neon"] {
        holds(target, ir, "strd r2, [r0], #8\nldrd r0, [r0]\nbx lr", &[("ldrd r0", "ldrd r2")]);
    }
}

#[test]
fn clones_and_outlined_functions_run() {
    let ir = "define i32 @f(i32 %x) {\n %y = call i32 @scale(i32 %x, i32 3)\n ret i32 %y\n}
define internal i32 @scale(i32 %x, i32 %by) {\n %y = mul i32 %x, %by\n ret i32 %y\n}";
    for (name, end) in
        [("scale.constprop.0", " .size f, .-f"), ("scale.part.0", ""), ("OUTLINED_FUNCTION_0", ".Lfunc_end0:")]
    {
        let asm = format!("f:\n b {name}\n{end}\n{name}:\n add r0, r0, r0, lsl #1\n bx lr");
        holds("neon", ir, &asm, &[("lsl #1", "lsl #2")]);
    }
}

#[test]
fn thumb_1_switches_through_a_routine() {
    let ir = "define i32 @f(i1 zeroext %which) {\n %y = select i1 %which, i32 7, i32 9\n ret i32 %y\n}";
    for (routine, table) in [
        ("uqi", ".L4:\n .byte (.L5-.L4)/2\n .byte (.L6-.L4)/2"),
        ("shi", ".L4:\n .2byte (.L5-.L4)/2\n .2byte (.L6-.L4)/2"),
        ("si", " .p2align 2\n.L4:\n .word .L5-.L4\n .word .L6-.L4"),
    ] {
        let asm = format!(
            "f:\n push {{lr}}\n bl __gnu_thumb1_case_{routine}\n{table}\n.L5:\n movs r0, #9\n pop {{pc}}\n.L6:\n \
             movs r0, #7\n pop {{pc}}"
        );
        holds("thumbv6m-none-eabi", ir, &asm, &[(".L6-.L4", ".L5-.L4")]);
    }
}

#[test]
fn clangs_features_for_armv7_leave_neon_on() {
    let ir = "target triple = \"armv7-none-eabihf\"\ndefine <4 x i32> @f(<4 x i32> %x) #0 {\n \
        %y = add <4 x i32> %x, %x\n ret <4 x i32> %y\n}
attributes #0 = { \"target-features\"=\"+neon,+vfp3,-fp-armv8,-fp16,-vfp4,-vfp4d16\" }";
    holds("armv7-none-eabihf", ir, "vadd.i32 q0, q0, q0\nbx lr", &[]);
}

#[test]
fn a_thread_local_anchor_is_within_reach_on_aarch64() {
    let ir = "@t = thread_local global i32 3\ndefine i32 @f() {\n %v = load i32, ptr @t\n ret i32 %v\n}";
    let asm = "f:\n mrs x0, tpidr_el0\n add x0, x0, #:tprel_hi12:.LANCHOR0, lsl #12
 add x0, x0, #:tprel_lo12_nc:.LANCHOR0\n ldr w0, [x0]\n ret\n .size f, .-f
 .section .tdata,\"awT\",@progbits\n .set .LANCHOR0,. + 0\nt:\n .word 3";
    holds("aarch64", ir, asm, &[("[x0]", "[x0, #4]"), ("mrs x0, tpidr_el0", "mov x0, #0")]);
}
