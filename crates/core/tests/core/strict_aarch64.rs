//! What an AArch64 CPU, or its calling convention, would not forgive.

use lanestep_core::view::Status;
use lanestep_core::{AsmSource, Command, Preset, Verdict};

use crate::go;
use crate::telling::Subject;

const LINUX: &str = "aarch64";
const APPLE: &str = "-mtriple=arm64-apple-ios";
const BIG_ENDIAN: &str = "-mtriple=aarch64_be-linux-gnu";
const V8_4: &str = "-mtriple=aarch64-linux-gnu -mattr=+v8.4a";

const RESULT: &str = "the result differs";
const ARGUMENT: &str = "a call's argument differs";
const CHANGED: &str = "callee-saved register changed";
const MISALIGNED: &str = "misaligned access";
const NO_BARRIER: &str = "a barrier is missing";
const DIVISIBLE: &str = "an atomic access is not indivisible";

const IDENTITY: &str = "define i64 @f(i64 %x) {\n ret i64 %x\n}";

/// A function that returns its parameter `%x`.
fn returning(ty: &str, parameters: &str) -> String {
    format!("define {ty} @f({parameters}) {{\n ret {ty} %x\n}}")
}

#[test]
fn callee_saved_registers_come_back() {
    for target in [LINUX, APPLE] {
        let subject = Subject(target, IDENTITY);
        subject.accepts("mov x9, x0 | mov x17, x0 | fmov d16, x0 | mov v8.d[1], x0 | ret");
        for spoiler in ["mov x19, x0", "mov w28, w28", "mov x29, sp", "fmov d8, x0", "fmov s15, s15"] {
            subject.rejects(&format!("{spoiler} | ret"), CHANGED);
        }
        subject.rejects("sub sp, sp, #16 | ret", "stack pointer not restored");
        subject.rejects("mov x1, #0x1000000 | msr fpcr, x1 | ret", "float mode not restored");
    }
    Subject(LINUX, IDENTITY).accepts("mov x18, x0 | ret");
    Subject(APPLE, IDENTITY).rejects("mov x18, x0 | ret", CHANGED);
    let under = |convention| IDENTITY.replace("define", &format!("define {convention}"));
    Subject(LINUX, &under("preserve_mostcc")).rejects("mov x9, x0 | ret", CHANGED);
    Subject(LINUX, &under("aarch64_vector_pcs")).rejects("mov v8.d[1], x0 | ret", CHANGED);
}

#[test]
fn the_return_address_has_64_bits() {
    Subject(LINUX, IDENTITY)
        .accepts("str x30, [sp, #-16]! | ldr x30, [sp], #16 | ret")
        .rejects("str w30, [sp, #-16]! | ldr w30, [sp], #16 | ret", "jump to an address that holds no instruction");
}

#[test]
fn what_is_above_a_narrow_value_is_junk() {
    let widening = |parameter: &str, ty: &str| {
        format!("define i64 @f({parameter} %x) {{\n %r = zext {ty} %x to i64\n ret i64 %r\n}}")
    };
    Subject(LINUX, &widening("i32", "i32")).accepts("mov w0, w0 | ret").rejects("ret", RESULT);
    let said = |asm| Subject(LINUX, &widening("i32", "i32")).report(asm).message.unwrap().text;
    assert_eq!(["ret", "add w0, w0, #1 | ret"].map(|asm| said(asm).contains("may hold anything")), [true, false]);
    Subject(LINUX, &widening("i8", "i8")).accepts("uxtb w0, w0 | ret").rejects("mov w0, w0 | ret", RESULT);
    Subject(APPLE, &widening("i8 zeroext", "i8")).accepts("mov w0, w0 | ret").rejects("ret", RESULT);
    Subject(LINUX, &widening("i1", "i1")).accepts("uxtb w0, w0 | ret").rejects("uxth w0, w0 | ret", RESULT);
    let ir = "define <2 x float> @f(float %x) {
          %r = insertelement <2 x float> zeroinitializer, float %x, i32 0
          ret <2 x float> %r
        }";
    Subject(LINUX, ir).accepts("fmov s0, s0 | ret").rejects("ret", RESULT);
}

#[test]
fn a_narrow_result_is_extended_as_promised() {
    let ir =
        |result: &str, ty: &str| format!("define {result} @f(i32 %x) {{\n %r = trunc i32 %x to {ty}\n ret {ty} %r\n}}");
    Subject(LINUX, &ir("i8", "i8")).accepts("ret");
    Subject(APPLE, &ir("signext i8", "i8")).accepts("sxtb w0, w0 | ret").rejects("ret", "result not sign-extended");
    Subject(LINUX, &ir("i1", "i1")).accepts("and w0, w0, #0xff01ff01 | ret").rejects("ret", "result not zero-extended");
}

#[test]
fn each_system_and_byte_order_has_its_own_places() {
    let on_stack = returning("i8", "[8 x i64] %used, i8 %first, i8 %x");
    let places = [(LINUX, 8), (APPLE, 1), (BIG_ENDIAN, 15)];
    for ((target, right), (_, wrong)) in places.into_iter().zip(places.into_iter().cycle().skip(1)) {
        Subject(target, &on_stack).accepts(&format!("ldrb w0, [sp, #{right}] | ret"));
        let report = Subject(target, &on_stack).report(&format!("ldrb w0, [sp, #{wrong}] | ret"));
        assert_eq!(report.verdict, Verdict::Mismatch, "{target}");
    }
    let (wide, even, odd) =
        (returning("i128", "i32 %a, i128 %x"), "mov x0, x2 | mov x1, x3 | ret", "mov x0, x1 | mov x1, x2 | ret");
    Subject(LINUX, &wide).accepts(even).rejects(odd, RESULT);
    Subject(APPLE, &wide).accepts(odd).rejects(even, RESULT);
    Subject(LINUX, &returning("fp128", "fp128 %a, fp128 %x")).accepts("mov v0.16b, v1.16b | ret").rejects(even, RESULT);
    let first = "define i32 @f(<4 x i32> %v) {\n %r = extractelement <4 x i32> %v, i32 0\n ret i32 %r\n}";
    Subject(BIG_ENDIAN, first).accepts("mov w0, v0.s[3] | ret").rejects("fmov w0, s0 | ret", RESULT);
    let through_memory = "define void @f(ptr sret(i64) %out, i64 %x) {\n store i64 %x, ptr %out\n ret void\n}";
    Subject(LINUX, through_memory).accepts("str x0, [x8] | ret");
}

#[test]
fn the_stack_is_aligned_and_has_a_red_zone_only_on_apples_systems() {
    let below = |depth: u32| format!("stur x0, [sp, #-{depth}] | ldur x0, [sp, #-{depth}] | ret");
    Subject(LINUX, IDENTITY)
        .accepts("str x0, [sp, #-16]! | ldr x0, [sp], #16 | ret")
        .rejects("str x0, [sp, #-8]! | ldr x0, [sp], #8 | ret", MISALIGNED)
        .rejects(&below(8), "data below the stack pointer");
    Subject(APPLE, IDENTITY).accepts(&below(128)).rejects(&below(136), "data below the stack pointer");
}

#[test]
fn a_callee_needs_an_aligned_stack_and_spoils_what_it_may() {
    let ir = "declare void @g()\ndefine i64 @f(i64 %x) {\n call void @g()\n ret i64 %x\n}";
    let around = |before: &str, after: &str| {
        format!("stp x19, x30, [sp, #-16]! | {before} | bl g | {after} | ldp x19, x30, [sp], #16 | ret")
    };
    Subject(APPLE, ir)
        .accepts(&around("mov x19, x0", "mov x0, x19"))
        .rejects(&around("mov x15, x0", "mov x0, x15"), RESULT)
        .rejects(&around("mov v8.d[1], x0", "mov x0, v8.d[1]"), RESULT)
        .rejects(&around("stur x0, [sp, #-8]", "ldur x0, [sp, #-8]"), RESULT)
        .rejects(&around("mov x19, x0 | sub sp, sp, #8", "add sp, sp, #8 | mov x0, x19"), "stack misaligned at a call");
}

#[test]
fn unnamed_arguments_go_on_the_stack_only_on_apples_systems() {
    let ir = "declare void @g(i32, ...)
        define void @f(i32 %a, i64 %b) {
          call void (i32, ...) @g(i32 %a, i64 %b)
          ret void
        }";
    let on_stack = "stp x1, x30, [sp, #-16]! | mov x1, xzr | bl g | ldp x1, x30, [sp], #16 | ret";
    Subject(LINUX, ir).accepts("b g").rejects(on_stack, ARGUMENT);
    Subject(APPLE, ir).accepts(on_stack).rejects("b g", ARGUMENT);
}

#[test]
fn a_list_of_unnamed_arguments_starts_after_the_named_ones() {
    let ir = "define i32 @f(i64 %a, double %b, i64 %c, ...) {
          %list = alloca { ptr, ptr, ptr, i32, i32 }
          call void @llvm.va_start(ptr %list)
          %at = getelementptr i8, ptr %list, i64 24
          %offset = load i32, ptr %at
          ret i32 %offset
        }";
    Subject(LINUX, ir).accepts("mov w0, #-48 | ret").rejects("mov w0, #-40 | ret", RESULT);
}

#[test]
fn an_address_takes_both_its_page_and_its_offset() {
    let ir = "@x = external global [5000 x i8]\ndefine ptr @f() {\n ret ptr getelementptr (i8, ptr @x, i64 4100)\n}";
    Subject(LINUX, ir)
        .accepts("adrp x0, x+4100 | add x0, x0, :lo12:x+4100 | ret")
        .accepts("adrp x0, :got:x | ldr x0, [x0, :got_lo12:x] | add x0, x0, #4096 | add x0, x0, #4 | ret")
        .accepts("movz x0, #:abs_g2:x+4100 | movk x0, #:abs_g1_nc:x+4100 | movk x0, #:abs_g0_nc:x+4100 | ret")
        .rejects("movz x0, #:abs_g1:x+4100 | movk x0, #:abs_g0_nc:x+4100 | ret", RESULT)
        .rejects("adrp x0, x | add x0, x0, :lo12:x+4100 | ret", RESULT)
        .rejects("adrp x0, x+4100 | ret", RESULT);
    Subject(APPLE, ir)
        .accepts("adrp x0, _x@PAGE+4100 ; the page | add x0, x0, _x@PAGEOFF+4100 | ret")
        .rejects("adrp x0, _x@GOTPAGE | add x0, x0, _x@GOTPAGEOFF | ret", RESULT);
    let ir = "@x = external global i8\n@y = external global i8\ndefine ptr @f() {\n ret ptr @x\n}";
    Subject(LINUX, ir)
        .rejects("adrp x0, x | ret", RESULT)
        .rejects("adrp x0, y | add x0, x0, :lo12:x | ret", RESULT)
        .rejects("adrp x0, :got:x | ldr x0, [x0] | ret", RESULT);
    let pooled = |offset: &str| format!("adrp x0, 1f | ldr x0, [x0{offset}] | ret | .data | 1: .xword 7");
    let seven = Subject(LINUX, "define i64 @f() {\n ret i64 7\n}");
    assert_eq!(seven.accepts(&pooled(", :lo12:1f")).report(&pooled("")).verdict, Verdict::Mismatch);
}

#[test]
fn every_address_has_64_bits() {
    let is_wrong = |subject: &Subject, asm: &str| assert_eq!(subject.report(asm).verdict, Verdict::Mismatch, "{asm}");
    for declaration in ["@x = external global i8", "declare void @x()"] {
        Subject(LINUX, &format!("{declaration}\ndefine ptr @f() {{\n ret ptr @x\n}}"))
            .accepts("adrp x0, :got:x | ldr x0, [x0, :got_lo12:x] | ret")
            .rejects("adrp x0, :got:x | ldr w0, [x0, :got_lo12:x] | ret", RESULT)
            .rejects("adrp x0, x | ret", RESULT)
            .rejects("adrp x0, x | add w0, w0, :lo12:x | ret", RESULT);
    }
    let identity = Subject(LINUX, IDENTITY);
    identity.rejects("mov wsp, wsp | ret", "stack pointer not restored");
    let spilled = |copy: &str| format!("str x0, [sp, #-16]! | {copy} | ldr x0, [x1] | add sp, sp, #16 | ret");
    is_wrong(identity.accepts(&spilled("mov x1, sp")), &spilled("mov w1, wsp"));
    let jump = |copy: &str| format!("adr x1, 1f | {copy} | br x1 | 1: ret");
    is_wrong(identity.accepts(&jump("nop")), &jump("mov w1, w1"));
    let pooled = |r: &str| format!("adrp x0, 1f | add {r}, {r}, :lo12:1f | ldr x0, [x0] | ret | .data | 1: .xword 7");
    is_wrong(Subject(LINUX, "define i64 @f() {\n ret i64 7\n}").accepts(&pooled("x0")), &pooled("w0"));
    let escapes = "declare void @g(ptr)\ndefine void @f() {\n %a = alloca i64\n call void @g(ptr %a)\n ret void\n}";
    let passing = |copy: &str| format!("stp xzr, x30, [sp, #-16]! | {copy} | bl g | ldp xzr, x30, [sp], #16 | ret");
    Subject(LINUX, escapes).accepts(&passing("mov x0, sp")).rejects(&passing("mov w0, wsp"), ARGUMENT);
}

#[test]
fn asm_without_its_constant_pool_steps_and_gets_no_verdict() {
    let asm = "adrp x8, .LCPI0_0\nldr x0, [x8, :lo12:.LCPI0_0]\nret";
    let seven = Subject(LINUX, "define i64 @f() {\n ret i64 7\n}");
    let report = seven.report(asm);
    assert_eq!((report.verdict, &*report.reason), (Verdict::Inconclusive, "a constant pool that the asm leaves out"));
    let case = seven.case(AsmSource::Text(asm.into()));
    let end = go(&mut case.debug(&case.start(Preset::Readable)).unwrap(), Command::Run);
    assert_eq!((end.status, end.agrees), (Status::Finished, None));
    assert!(end.results.iter().all(|row| row.differing.is_empty()), "{:?}", end.results);
    seven.accepts(&format!("{asm} | .data | .LCPI0_0: .xword 7"));
    seven.rejects(&format!("{asm} | .data | .LCPI0_0: .xword 8"), RESULT);
}

#[test]
fn a_thread_local_global_is_reached_from_the_thread_pointer() {
    let ir = "@x = external thread_local global i32\ndefine ptr @f() {\n ret ptr @x\n}";
    let by =
        |family| format!("mrs x0, tpidr_el0 | add x0, x0, :{family}_hi12:x | add x0, x0, :{family}_lo12_nc:x | ret");
    Subject(LINUX, ir).accepts(&by("tprel")).rejects(&by("dtprel"), RESULT).rejects("adr x0, x | ret", RESULT);
    let read_only = by("tprel").replace("tpidr_", "tpidrro_");
    Subject(LINUX, ir).rejects(&read_only, RESULT);
    Subject("-mtriple=aarch64-linux-gnu -mattr=+tpidrro-el0", ir).accepts(&read_only).rejects(&by("tprel"), RESULT);
}

#[test]
fn an_atomic_carries_its_order_or_has_a_barrier() {
    let load =
        |order| format!("define i32 @f(ptr %p) {{\n %v = load atomic i32, ptr %p {order}, align 4\n ret i32 %v\n}}");
    let (weak, fenced) = ("ldapr w0, [x0] | ret", "ldr w0, [x0] | dmb ishld | ret");
    Subject(V8_4, &load("acquire")).accepts(weak).accepts(fenced).rejects("ldr w0, [x0] | ret", NO_BARRIER);
    Subject(V8_4, &load("seq_cst"))
        .accepts("ldar w0, [x0] | ret")
        .accepts("ldaxr w0, [x0] | ret")
        .rejects(weak, NO_BARRIER)
        .rejects(fenced, NO_BARRIER);
    Subject(LINUX, "define void @f(ptr %p, i32 %v) {\n store atomic i32 %v, ptr %p release, align 4\n ret void\n}")
        .accepts("stlr w1, [x0] | ret")
        .accepts("dmb ish | str w1, [x0] | ret")
        .rejects("dmb ishst | str w1, [x0] | ret", NO_BARRIER);
    let exclusive = |load, store| format!("1: {load} w2, [x0] | {store} w3, w1, [x0] | cbnz w3, 1b | ret");
    let outlined = |order| format!("mov x2, x0 | mov w0, w1 | mov x1, x2 | b __aarch64_swp4_{order}");
    Subject(V8_4, "define void @f(ptr %p, i32 %v) {\n %old = atomicrmw xchg ptr %p, i32 %v acq_rel\n ret void\n}")
        .accepts("swpal w1, w2, [x0] | ret")
        .accepts(&exclusive("ldaxr", "stlxr"))
        .accepts(&outlined("acq_rel"))
        .rejects("swpa w1, w2, [x0] | ret", NO_BARRIER)
        .rejects("swpal w1, wzr, [x0] | ret", NO_BARRIER)
        .rejects(&exclusive("ldxr", "stlxr"), NO_BARRIER)
        .rejects(&outlined("rel"), NO_BARRIER)
        .rejects("ldar w2, [x0] | stlr w1, [x0] | ret", DIVISIBLE);
}

#[test]
fn a_barrier_for_loads_does_not_order_an_update_that_keeps_nothing() {
    for rest in ["acquire", "monotonic\n fence acquire"] {
        let ir =
            format!("define void @f(ptr %p, i32 %v) {{\n %old = atomicrmw add ptr %p, i32 %v {rest}\n ret void\n}}");
        Subject(V8_4, &ir)
            .accepts("ldadd w1, w2, [x0] | dmb ishld | ret")
            .accepts("stadd w1, [x0] | dmb ish | ret")
            .rejects("ldadd w1, wzr, [x0] | dmb ishld | ret", NO_BARRIER)
            .rejects("stadd w1, [x0] | dmb ishld | ret", NO_BARRIER);
    }
}

#[test]
fn an_update_may_take_a_plain_load_only_for_a_guess() {
    let ir = "define void @f(ptr %p) {\n %old = atomicrmw add ptr %p, i32 1 monotonic\n ret void\n}";
    let storing_back = "ldr w1, [x0] | 1: mov w2, w1 | 2: ldxr w1, [x0] | cmp w1, w2 | cinc w3, w1, eq
        stxr w4, w3, [x0] | cbnz w4, 2b | b.ne 1b | ret";
    let swapping = |again: &str| {
        format!("ldr w1, [x0] | 1: mov w2, w1 | add w3, w1, #1 | cas w1, w3, [x0] | cmp w1, w2 | {again} | ret")
    };
    Subject(V8_4, ir)
        .accepts(&swapping("b.ne 1b"))
        .accepts("mov x1, x0 | mov w0, #1 | b __aarch64_ldadd4_relax")
        .accepts(storing_back)
        .accepts("ldr w1, [x0] | mov w1, #1 | stadd w1, [x0] | ret")
        .rejects("ldr w1, [x0] | add w1, w1, #1 | swp w1, w2, [x0] | ret", DIVISIBLE)
        .rejects("ldr w1, [x0] | add w1, w1, #1 | 1: ldxr w2, [x0] | stxr w3, w1, [x0] | cbnz w3, 1b | ret", DIVISIBLE);
    assert_eq!(Subject(V8_4, ir).report(&swapping("nop")).verdict, Verdict::Mismatch);
    let hoisted =
        "ldr r1, [r0] | add r1, r1, #1 | 1: ldrex r2, [r0] | strex r3, r1, [r0] | cmp r3, #0 | bne 1b | bx lr";
    Subject("neon", ir).rejects(hoisted, DIVISIBLE);
}

#[test]
fn pointers_may_differ_in_their_high_halves_alone() {
    let ir = "declare void @g()
        define void @f(ptr %p, ptr %q) {
          %same = icmp eq ptr %p, %q
          br i1 %same, label %call, label %end
        call:
          call void @g()
          ret void
        end:
          ret void
        }";
    let comparing = |operands: &str| format!("cmp {operands} | b.ne 1f | b g | 1: ret");
    let report = Subject(LINUX, ir).accepts(&comparing("x0, x1")).report(&comparing("w0, w1"));
    assert_eq!(report.verdict, Verdict::Mismatch);
}

#[test]
fn a_pair_is_indivisible_only_with_lse2_or_a_store_that_succeeds() {
    let ir = "define i128 @f(ptr %p) {\n %v = load atomic i128, ptr %p monotonic, align 16\n ret i128 %v\n}";
    Subject(V8_4, ir).accepts("ldp x0, x1, [x0] | ret");
    Subject(LINUX, ir)
        .accepts("mov x2, x0 | 1: ldxp x0, x1, [x2] | stxp w3, x0, x1, [x2] | cbnz w3, 1b | ret")
        .rejects("ldp x0, x1, [x0] | ret", DIVISIBLE)
        .rejects("ldxp x0, x1, [x0] | ret", DIVISIBLE);
}

#[test]
fn inline_asm_runs_with_its_modifiers() {
    let ir = "define i32 @f(i32 %a, <2 x i32> %v) {
          %sum = call i32 asm \"add ${0:w}, ${1:w}, $2\", \"=r,r,I\"(i32 %a, i32 7)
          %r = call i32 asm \"mov ${0:w}, $1.s[1]\\0Aeor ${0:w}, ${0:w}, ${2:w}\", \"=&r,w,r\"(<2 x i32> %v, i32 %sum)
          ret i32 %r
        }";
    let with = |lane: u32| format!("add w0, w0, #7 | mov w1, v0.s[{lane}] | eor w0, w0, w1 | ret");
    Subject(LINUX, ir).accepts(&with(1)).rejects(&with(0), RESULT);
}

#[test]
fn a_fault_stands_for_a_null_check_only_where_llc_is_told_so() {
    let ir = "define i32 @f(ptr %p) {
          %is_null = icmp eq ptr %p, null
          br i1 %is_null, label %none, label %some
        some:
          %v = load i32, ptr %p
          ret i32 %v
        none:
          ret i32 7
        }";
    let asm = |otherwise: u32| format!("ldr w0, [x0] // on-fault: none | ret | none: mov w0, #{otherwise} | ret");
    Subject("-mtriple=aarch64 -enable-implicit-null-checks", ir).accepts(&asm(7)).rejects(&asm(8), RESULT);
    Subject(LINUX, ir).rejects(&asm(7), "access through a null pointer");
}

#[test]
fn only_a_global_that_is_defined_elsewhere_may_be_larger_than_its_type() {
    let ir = |global| {
        let load = "%v = load i8, ptr getelementptr (i8, ptr @x, i64 9)";
        format!("@x = {global}\ndefine i8 @f() {{\n {load}\n ret i8 %v\n}}")
    };
    let asm = |offset: u32| format!("adrp x0, x+{offset} | ldrb w0, [x0, :lo12:x+{offset}] | ret");
    Subject(LINUX, &ir("external global i64")).accepts(&asm(9)).rejects(&asm(1), RESULT);
    assert_eq!(Subject(LINUX, &ir("global i64 0")).report(&asm(9)).verdict, Verdict::Inconclusive);
}
