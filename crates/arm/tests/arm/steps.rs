//! What a traced step tells the views.

use lanestep_arm_common::trials::sums;
use lanestep_machine::Stop;

use crate::{assemble, start};

fn last_step(flags: &str, asm: &str) -> Vec<String> {
    let program = assemble(flags, asm);
    let mut machine = start(&*program, None, &[]);
    machine.run(program.layout().statements.len() as u64 - 1);
    let (stop, trace) = machine.trace_step();
    assert_eq!(stop, Stop::Finished);
    sums(&trace)
}

#[test]
fn writes_name_the_reads_that_fed_them() {
    for (asm, expected) in [
        ("add r0, r1, #4", &["r0[0] = r1[0] + #4[0]"][..]),
        ("adc r0, r1, r2, lsl #1", &["r0[0] = r1[0] + shifted[0] + C[0]"]),
        ("rev16 r0, r1", &["r0[0] = r1[1]", "r0[1] = r1[0]", "r0[2] = r1[3]", "r0[3] = r1[2]"]),
        ("ldr r0, [sp], #4", &["r0[0] = memory[0], sp[0]", "sp[0] = sp[0]"]),
        ("push {r0, r1}", &["memory[0] = r0[0], sp[0]", "memory[1] = r1[0], sp[0]", "sp[0] = sp[0]"]),
        ("vmla.f32 s0, s1, s2", &["s0[0] = s0[0] + s1[0] * s2[0]"]),
        ("vfms.f32 s0, s1, s2", &["s0[0] = s0[0] - s1[0] * s2[0]"]),
        ("sbc r0, r1, r2", &["r0[0] = r1[0] - r2[0] - (1 - C[0])"]),
        ("umull r0, r1, r2, r3", &["r0[0] = low(r2[0] * r3[0])", "r1[0] = high(r2[0] * r3[0])"]),
        ("vrsra.s64 d0, d1, #3", &["d0[0] = d0[0] + round(d1[0] >> #3[0])"]),
        ("vmov r0, r1, d3", &["r0[0] = d3[0]", "r1[0] = d3[1]"]),
    ] {
        assert_eq!(last_step("armv8a-none-eabi", asm), expected, "{asm}");
    }
}

#[test]
fn tracing_changes_nothing() {
    let asm = "mov r0, #9; vmov.i8 d1, #6; 1: vsra.s8 d0, d1, #1; vrev64.8 d1, d0; subs r0, #1; bne 1b; bx lr";
    let program = assemble("armv7a-none-eabi", asm);
    let (mut free, mut traced) = (start(&*program, None, &[]), start(&*program, None, &[]));
    free.world_mut().diagnose = false;
    free.run(1000);
    while traced.trace_step().0 == Stop::Paused {}
    assert_eq!((free.world().steps, traced.world().steps), (39, 39));
    assert!((0..96).all(|unit| free.unit(0, unit, 0) == traced.unit(0, unit, 0)));
}

#[test]
fn an_instruction_is_described_with_the_registers_it_uses_unnamed() {
    let info = assemble("armv7a-none-eabi", "pushne {r4}").describe(0);
    assert!(info.explanation.ends_with("Runs only if the flags say not equal."));
    assert_eq!(info.units, [4, 13, 16]);
}
