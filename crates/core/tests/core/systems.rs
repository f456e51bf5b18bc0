//! Thread-local globals, each system's helpers, `indirectbr`, and ARM's cryptography and matrices.

use lanestep_core::Verdict;

use crate::telling::{NEON, Subject};

const RESULT: &str = "the result differs";
const WINDOWS: &str = "-mtriple=thumbv7-windows-msvc";
const V8_6: &str = "-mtriple=armv8.6a-none-eabihf";

#[test]
fn a_thread_local_global_is_reached_only_by_its_systems_way() {
    let ir = "@x = external thread_local global i32\ndefine ptr @f() {\n ret ptr @x\n}";
    let from_pointer =
        |offset| format!("mrc p15, #0, r0, c13, c0, #3 | ldr r1, 1f | add r0, r1 | bx lr | 1: .long {offset}");
    let dynamic = |slot| format!("ldr r0, 1f | 2: add r0, pc, r0 | b __tls_get_addr | 1: .long {slot}-(2b+8-1b)");
    Subject(NEON, ir)
        .accepts(&from_pointer("x(TPOFF)"))
        .rejects(&from_pointer("x(TLSLDO)"), RESULT)
        .accepts(&dynamic("x(TLSGD)"))
        .rejects(&dynamic("x(TLSLDM)"), RESULT)
        .accepts("ldr r0, =__emutls_v.x | b __emutls_get_address")
        .rejects("ldr r0, =x | bx lr", RESULT);
    Subject("-mtriple=thumbv7-apple-ios", ir)
        .accepts("ldr r0, =_x | ldr r1, [r0] | bx r1")
        .rejects("ldr r0, =_x | bx lr", RESULT);
    let windows = |index| {
        format!(
            "mrc p15, #0, r0, c13, c0, #2 | ldr r0, [r0, #44] | ldr r1, =_tls_index | ldr r1, [r1] | \
        ldr r0, [r0, r1, lsl #2] | ldr r1, 1f | add r0, r1 | bx lr | .p2align 2 | 1: .long {index}"
        )
    };
    Subject(WINDOWS, ir).accepts(&windows("x(SECREL32)")).rejects(&windows("x(TPOFF)"), RESULT);
}

#[test]
fn windows_divides_with_the_divisor_first_and_imports_through_a_pointer() {
    let ir = "define i32 @f(i32 %a, i32 %b) {\n %r = sdiv i32 %b, %a\n ret i32 %r\n}";
    Subject(WINDOWS, ir).accepts("b __rt_sdiv").rejects("b __rt_udiv", RESULT).rejects("b __divsi3", RESULT);
    let ir = "@x = external dllimport global i32\ndefine ptr @f() {\n ret ptr @x\n}";
    Subject(WINDOWS, ir).accepts("ldr r0, =__imp_x | ldr r0, [r0] | bx lr").rejects("ldr r0, =__imp_x | bx lr", RESULT);
}

#[test]
fn the_stack_protector_stops_only_code_that_changed_its_guard() {
    let asm = |body| {
        format!(
            "push {{r4, lr}} | ldr r4, =__stack_chk_guard | ldr r1, [r4] | {body} | ldr r2, [r4] | \
        cmp r1, r2 | blne __stack_chk_fail | pop {{r4, pc}}"
        )
    };
    Subject(NEON, "define i32 @f(i32 %a) sspreq {\n ret i32 %a\n}")
        .accepts(&asm("nop"))
        .rejects(&asm("mov r1, r0"), "the stack protector found its guard changed");
}

#[test]
fn an_indirect_branch_goes_to_the_block_whose_address_it_has() {
    let ir = "@ways = internal constant [2 x ptr] [ptr blockaddress(@f, %even), ptr blockaddress(@f, %odd)]
        define i32 @f(i32 %a) {
          %index = and i32 %a, 1
          %slot = getelementptr ptr, ptr @ways, i32 %index
          %to = load ptr, ptr %slot
          indirectbr ptr %to, [label %even, label %odd]
        even:
          ret i32 10
        odd:
          ret i32 11
        }";
    let code =
        "f: and r0, #1 | ldr r1, =ways | ldr pc, [r1, r0, lsl #2] | 1: mov r0, #10 | bx lr | 2: mov r0, #11 | bx lr";
    let asm = |table| format!("{code} | .section .rodata | ways: .long {table}");
    Subject(NEON, ir).accepts(&asm("1b, 2b")).rejects(&asm("2b, 1b"), RESULT);
    assert_eq!(Subject(NEON, ir).report(code).verdict, Verdict::Unsupported);
    // Which of the asm's labels stands for a block is not known, so an address that escapes cannot be judged.
    let escaping = "define ptr @f() {\n br label %next\nnext:\n ret ptr blockaddress(@f, %next)\n}";
    assert_eq!(Subject(NEON, escaping).report("adr r0, 1f | 1: bx lr").verdict, Verdict::Inconclusive);
}

#[test]
fn cryptography_and_matrices_are_told_from_their_neighbours() {
    let ir = |name: &str, ty: &str, other: &str| {
        let arguments = format!("{ty} %a, {other}");
        format!("define {ty} @f({arguments}) {{\n %r = call {ty} @llvm.arm.neon.{name}({arguments})\n ret {ty} %r\n}}")
    };
    for (name, ty, other, right, wrong) in [
        ("aese", "<16 x i8>", "<16 x i8> %b", "aese.8 q0, q1", "aesd.8 q0, q1"),
        ("sha256h", "<4 x i32>", "<4 x i32> %b, <4 x i32> %c", "sha256h.32 q0, q1, q2", "sha256h2.32 q0, q1, q2"),
        ("sha1c", "<4 x i32>", "i32 %b, <4 x i32> %c", "vmov s8, r0 | sha1c.32 q0, q2, q1", "sha1c.32 q0, q2, q1"),
        ("usmmla", "<4 x i32>", "<16 x i8> %b, <16 x i8> %c", "vusmmla.s8 q0, q1, q2", "vusmmla.s8 q0, q2, q1"),
    ] {
        Subject(V8_6, &ir(name, ty, other))
            .accepts_builtin()
            .accepts(&format!("{right} | bx lr"))
            .rejects(&format!("{wrong} | bx lr"), RESULT);
    }
}
