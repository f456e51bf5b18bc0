//! Jumps that pick between ARM and Thumb state.

use crate::telling::{M0, M4, NEON, Subject};

const WRONG_STATE: &str = "a jump into the wrong instruction set";
const SAME: &str = "define i32 @f(i32 %x) {\n ret i32 %x\n}";

/// Goes on at the next line by `jump`, which finds the address in r1.
fn onwards(jump: &str, low_bit: u32) -> String {
    format!("mov r3, lr | adr r1, 1f | adds r1, #{low_bit} | {jump} | .p2align 2 | 1: bx r3")
}

#[test]
fn thumb_code_is_entered_at_an_odd_address() {
    for (target, jump) in [
        (M0, "bx r1"),
        (M0, "blx r1"),
        (M0, "push {r1} | pop {pc}"),
        (M4, "str r1, [sp, #-4]! | ldr pc, [sp], #4"),
        (M4, "push {r0, r1} | ldm sp!, {r0, pc}"),
    ] {
        Subject(target, SAME).accepts(&onwards(jump, 1)).rejects(&onwards(jump, 0), WRONG_STATE);
    }
    Subject(M0, SAME).accepts(&onwards("mov pc, r1", 0)).accepts(&onwards("mov pc, r1", 1));
}

#[test]
fn arm_code_is_entered_at_an_even_address() {
    for jump in ["bx r1", "blx r1", "push {r1} | pop {pc}", "mov pc, r1"] {
        Subject(NEON, SAME).accepts(&onwards(jump, 0)).rejects(&onwards(jump, 1), WRONG_STATE);
    }
}

#[test]
fn a_return_goes_back_to_the_callers_state() {
    Subject(M4, SAME).rejects("bic lr, lr, #1 | bx lr", WRONG_STATE).accepts("bic lr, lr, #1 | mov pc, lr");
    Subject(NEON, SAME).rejects("orr lr, lr, #1 | bx lr", WRONG_STATE);
    let ir = "declare void @g()\ndefine void @f() {\n call void @g()\n ret void\n}";
    let returning_to = |bit| format!("push {{r4, lr}} | adr r4, 1f | add lr, r4, #{bit} | b g | 1: pop {{r4, pc}}");
    Subject(M4, ir).accepts(&returning_to(1)).rejects(&returning_to(0), WRONG_STATE);
}

#[test]
fn the_linker_sets_the_bit_for_a_function_alone() {
    let calling = |mark| format!("f: | ldr r1, =helper | bx r1 | {mark} | helper: | bx lr");
    Subject(M4, SAME)
        .accepts(&calling(".thumb_func"))
        .accepts(&calling(".type helper, %function"))
        .rejects(&calling("nop"), WRONG_STATE);
}
