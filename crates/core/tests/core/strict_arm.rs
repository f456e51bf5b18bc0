//! What a real ARM CPU, or its calling convention, would not forgive.

use lanestep_core::Verdict;

use crate::telling::{M0, M4, NEON, Subject};

const MISALIGNED: &str = "misaligned access";
const NOT_THERE: &str = "a load of bytes that may not be there";

#[test]
fn an_access_may_need_no_more_alignment_than_the_ir_gives() {
    let ir = |align: u32| {
        format!("define <2 x i32> @f(ptr %p) {{\n %v = load <2 x i32>, ptr %p, align {align}\n ret <2 x i32> %v\n}}")
    };
    Subject(NEON, &ir(8)).accepts("vld1.32 {d0}, [r0:64] | bx lr");
    Subject(NEON, &ir(4)).accepts("vldr d0, [r0] | bx lr").rejects("vld1.32 {d0}, [r0:64] | bx lr", MISALIGNED);
    Subject(NEON, &ir(2)).accepts("vld1.32 {d0}, [r0] | bx lr").rejects("vldr d0, [r0] | bx lr", MISALIGNED);
    let ir = "define i16 @f(ptr %p) {\n %v = load i16, ptr %p, align 1\n ret i16 %v\n}";
    Subject(M4, ir).accepts("ldrh r0, [r0] | bx lr");
    Subject(M0, ir).rejects("ldrh r0, [r0] | bx lr", MISALIGNED);
    for target in ["-mtriple=armv5te-none-eabi", "-mtriple=armv7a-none-eabi -mattr=+strict-align"] {
        Subject(target, ir).accepts_builtin().rejects("ldrh r0, [r0] | bx lr", MISALIGNED);
    }
}

#[test]
fn a_load_stays_within_what_is_known_to_be_there() {
    let ir = |pointer: &str, align: u32| {
        format!("define i16 @f(ptr {pointer} %p) {{\n %v = load i16, ptr %p, align {align}\n ret i16 %v\n}}")
    };
    let widened = "ldr r0, [r0] | bx lr";
    Subject(NEON, &ir("", 2))
        .rejects(widened, NOT_THERE)
        .rejects("ldr r1, [r0, #64] | ldrh r0, [r0] | bx lr", NOT_THERE);
    Subject(NEON, &ir("", 4)).accepts(widened);
    Subject(NEON, &ir("align 4", 2)).accepts(widened);
    Subject(NEON, &ir("dereferenceable(4)", 2)).accepts(widened);
    let ir = "define i32 @f(ptr %p, i1 zeroext %wanted) {
          br i1 %wanted, label %read, label %skip
        read:
          %v = load i32, ptr %p
          ret i32 %v
        skip:
          ret i32 0
        }";
    Subject(NEON, ir).rejects("ldr r0, [r0] | mul r0, r0, r1 | bx lr", NOT_THERE);
}

#[test]
fn bytes_that_the_ir_leaves_alone_are_not_stored_to() {
    let ir = "define void @f(ptr %p) {\n %v = load i32, ptr %p\n store i16 0, ptr %p, align 4\n ret void\n}";
    let rewritten = "ldr r1, [r0] | bfc r1, #0, #16 | str r1, [r0] | bx lr";
    Subject(NEON, ir).accepts_builtin().rejects(rewritten, "the asm stores where the IR does not");
    let ir = "@unit = constant i8 1\ndefine i8 @f() {\n %v = load i8, ptr @unit\n ret i8 %v\n}";
    Subject(NEON, ir).rejects("ldr r1, =unit | ldrb r0, [r1] | strb r0, [r1] | bx lr", "a store to constant memory");
    let ir = "define void @f(ptr dead_on_return %p) {\n store i8 0, ptr %p\n ret void\n}";
    Subject(NEON, ir).accepts("bx lr").accepts("strb r1, [r0] | bx lr");
}

#[test]
fn nothing_is_kept_below_the_stack_pointer() {
    let below = "data below the stack pointer";
    Subject(NEON, "define i32 @f(i32 %x) {\n ret i32 %x\n}")
        .accepts("str r0, [sp, #-4]! | ldr r0, [sp], #4 | bx lr")
        .rejects("str r0, [sp, #-4] | sub sp, sp, #4 | pop {r0} | bx lr", below)
        .rejects("push {r0} | add sp, sp, #4 | ldr r0, [sp, #-4] | bx lr", below)
        .rejects("push {r0} | add sp, sp, #4 | sub sp, sp, #4 | pop {r0} | bx lr", "the result differs");
}

#[test]
fn the_float_mode_is_restored() {
    let flush = "vmrs r1, fpscr | orr r2, r1, #0x1000000 | vmsr fpscr, r2";
    Subject(NEON, "define i32 @f(i32 %x) {\n ret i32 %x\n}")
        .accepts(&format!("{flush} | vmsr fpscr, r1 | bx lr"))
        .rejects(&format!("{flush} | bx lr"), "float mode not restored");
}

#[test]
fn a_runtime_routine_gets_what_it_needs() {
    let ir = |name: &str, align: u32| {
        let call = format!(
            "call void @llvm.{name}.p0.p0.i32(ptr align {align} %to, ptr align {align} %from, i32 %n, i1 false)"
        );
        format!("define void @f(ptr %to, ptr %from, i32 %n) {{\n {call}\n ret void\n}}")
    };
    Subject(NEON, &ir("memcpy", 4))
        .accepts("b __aeabi_memcpy4")
        .accepts("b memmove")
        .rejects("b __aeabi_memcpy8", MISALIGNED);
    Subject(NEON, &ir("memmove", 1)).accepts_builtin().rejects("b memcpy", "memcpy of overlapping bytes");
}

#[test]
fn the_asm_reads_its_own_data() {
    let ir = "@primes = internal constant [2 x i8] [i8 2, i8 3]
        define i8 @f(i1 zeroext %i) {
          %n = zext i1 %i to i32
          %at = getelementptr i8, ptr @primes, i32 %n
          %v = load i8, ptr %at
          ret i8 %v
        }";
    let with = |data: &str| format!("f: ldr r1, =primes | ldrb r0, [r1, r0] | bx lr | .data | primes: .byte {data}");
    Subject(NEON, ir).accepts(&with("2, 3")).rejects(&with("2, 4"), "the result differs");
}

#[test]
fn asm_that_does_not_end_is_never_a_match() {
    let ir = "define i32 @f(i32 %x) {\n %r = and i32 %x, 1\n ret i32 %r\n}";
    Subject(NEON, ir).rejects("cmp r0, #0 | 1: blt 1b | and r0, r0, #1 | bx lr", "the asm does not end");
    let slow = "mov r1, #0x8000 | 1: subs r1, r1, #1 | bne 1b | and r0, r0, #1 | bx lr";
    let mut options = lanestep_core::CheckOptions::default();
    options.inputs = Some(3);
    let case = Subject(NEON, ir).case(lanestep_core::AsmSource::Text(slow.replace(" | ", "\n").into()));
    assert_eq!(case.check(&options).verdict, Verdict::Match);

    let long = "define i32 @f(i32 %x) {
        entry:
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, 120
          br i1 %more, label %loop, label %done
        done:
          ret i32 %x
        }";
    let report = Subject(NEON, long).report("cmp r0, #1 | 1: beq 1b | bx lr");
    assert_eq!((report.verdict, report.asm_timeouts > 0), (Verdict::Inconclusive, true));
}

/// Runs an instruction with some of the FPSCR's modes on, and puts them back.
fn under_modes(modes: u32, instruction: &str) -> String {
    format!("vmrs r1, fpscr | orr r2, r1, #{modes} | vmsr fpscr, r2 | {instruction} | vmsr fpscr, r1 | bx lr")
}

#[test]
fn flushing_for_one_instruction_is_seen_on_a_subnormal() {
    for (signature, operation, instruction) in [
        ("double @f(double %a, double %b)", "fadd double %a, %b\n ret double", "vadd.f64 d0, d0, d1"),
        ("double @f(float %a)", "fpext float %a to double\n ret double", "vcvt.f64.f32 d0, s0"),
        ("float @f(double %a)", "fptrunc double %a to float\n ret float", "vcvt.f32.f64 s0, d0"),
    ] {
        Subject(NEON, &format!("define {signature} {{\n %r = {operation} %r\n}}"))
            .accepts(&under_modes(0, instruction))
            .rejects(&under_modes(1 << 24, instruction), "the result differs");
    }
}

#[test]
fn the_alternative_half_format_has_no_infinity() {
    for (signature, operation, instruction) in [
        ("float @f(half %a)", "fpext half %a to float\n ret float", "vcvtb.f32.f16 s0, s0"),
        ("half @f(float %a)", "fptrunc float %a to half\n ret half", "vcvtb.f16.f32 s0, s0"),
        (
            "<4 x float> @f(<4 x half> %a)",
            "fpext <4 x half> %a to <4 x float>\n ret <4 x float>",
            "vcvt.f32.f16 q0, d0",
        ),
    ] {
        let ir = format!("define {signature} {{\n %r = {operation} %r\n}}");
        Subject("-mtriple=armv8.2a-none-eabihf -mattr=+neon,+fullfp16", &ir)
            .accepts(&under_modes(0, instruction))
            .rejects(&under_modes(1 << 26, instruction), "the result differs");
    }
}
