//! Whole programs: hand-written syntax, tables, calls, the runtime library and limits.

use lanestep_machine::Stop;

use crate::{assemble, run, start};

const A32: &str = "armv7a-none-eabi";
const T32: &str = "thumbv7m-none-eabi";

/// The target, the asm, and what r0 and up end as.
const CASES: &[(&str, &str, &[u32])] = &[
    (A32, "MOV R0, #3 @ three\r\n\tADDS a2, A1, R0, LSL #2 // fifteen\r\nCPY ip, r1\nMOV r2, IP", &[3, 15, 15]),
    (A32, "mov r0, #0; mov r1, #4; 1: add r0, r1; subs r1, #1; bne 1b; b 1f; mov r0, #0; 1:", &[10, 0]),
    (A32, "ldr r0, =0xdeadbeef; ldr r1, =word; ldr r1, [r1]; bx lr; word: .word 7", &[0xdead_beef, 7]),
    (A32, ".equ SIZE, 3; mov r0, #(SIZE << 4); mov r1, #-1; cmp r0, #48; addeqs r2, r0, r0", &[48, u32::MAX, 96]),
    (A32, "ldr r0, 1f; 2: add r0, pc, r0; ldr r0, [r0]; bx lr; 1: .long 3f-(2b+8); 3: .long 9", &[9]),
    (
        A32,
        "mov r0, #1; adr r1, 1f; ldr pc, [r1, r0, lsl #2]; 1: .long 2f, 3f; 2: mov r0, #20; bx lr; 3: mov r0, #30",
        &[30],
    ),
    (
        T32,
        "movs r0, #1; 1: tbb [pc, r0]; .byte (2f-(1b+4))/2, (3f-(1b+4))/2; 2: movs r0, #20; bx lr; 3: movs r0, #30",
        &[30],
    ),
    (
        "thumbv6m-none-eabi",
        "movs r0, #1; .p2align 2; add r0, pc; ldrb r0, [r0, #4]; lsls r0, r0, #1; 1: add pc, r0; .p2align 2
         .byte (2f-(1b+4))/2, (3f-(1b+4))/2; 2: movs r0, #20; bx lr; 3: movs r0, #30",
        &[30],
    ),
    (T32, "movs r0, #5; cmp r0, #5; itet eq; moveq r0, #1; movne r0, #2; addeq r0, r0, #1", &[2]),
    (
        A32,
        "mov r0, #5; fact: cmp r0, #1; bxeq lr; push {r4, lr}; mov r4, r0; sub r0, #1; bl fact; \
         mul r0, r4, r0; pop {r4, pc}",
        &[120],
    ),
    (
        "arm-eabi",
        ".arch armv7-a; .fpu neon; movw r0, #0x1234; vdup.16 d0, r0; vmov r0, r1, d0",
        &[0x1234_1234, 0x1234_1234],
    ),
    ("armeb-eabi", "adr r2, 1f; ldrb r0, [r2]; ldr r1, [r2]; mov pc, lr; 1: .long 0x11223344", &[0x11, 0x1122_3344]),
    (A32, "mvn r0, #6; mov r1, #2; b __aeabi_idivmod", &[-3i32 as u32, u32::MAX]),
    (A32, "mov r0, #1; mov r1, #1; mov r2, #2; mov r3, #0; b __aeabi_uldivmod", &[0x8000_0000, 0, 1, 0]),
    (A32, "ldr r0, =0x3fc00000; mov r1, r0; b __aeabi_fmul", &[0x4010_0000]),
    ("armv7a-none-eabihf", "push {r4, lr}; vmov.f32 s0, #2.5; bl floorf; vmov r0, s0; pop {r4, pc}", &[0x4000_0000]),
    (
        A32,
        "push {r4, lr}; sub sp, #8; mov r0, sp; mov r1, #8; mov r2, #0x5a; bl __aeabi_memset; pop {r0, r1, r4, pc}",
        &[0x5a5a_5a5a, 0x5a5a_5a5a],
    ),
];

#[test]
fn programs_compute_their_results() {
    for (flags, asm, expected) in CASES {
        let machine = run(flags, asm);
        let registers: Vec<u32> = (0..expected.len() as u16).map(|unit| machine.unit(0, unit, 0)).collect();
        assert_eq!(registers, *expected, "{asm}");
    }
}

#[test]
fn a_runtime_call_spoils_the_registers_that_a_callee_may() {
    let machine = run(
        A32,
        "push {r4, lr}; mov r0, #6; mov r1, #3; mov r2, #7; mov r4, #7; bl __aeabi_idiv; mov r5, r4; pop {r4, pc}",
    );
    assert!(machine.is_junk(0, 2, 0) && machine.unit(0, 2, 0) != 7);
    assert_eq!([0, 5].map(|unit| machine.unit(0, unit, 0)), [2, 7]);
}

#[test]
fn faults_and_limits_stop_the_run_at_their_line() {
    for (asm, reason) in [
        ("mov r0, #0\nldr r0, [r0]", "access through a null pointer"),
        ("mov r0, #0x100000\nbx r0", "jump to an address that holds no instruction"),
        ("nop\nudf #0", "trap"),
        ("nop\nf: bl f", "calls nested more than 10000 deep"),
        ("mov r0, #0x20000000; mvn r1, #0\nbl __aeabi_memclr", "more than 16 MB moved by library calls"),
        ("nop\nsvc #0", "instruction svc"),
    ] {
        let Stop::Failed(problem) = start(&*assemble(A32, asm), None, &[]).run(100_000) else { panic!("{asm}") };
        assert_eq!((problem.line, problem.reason.as_str()), (2, reason));
    }
}

#[test]
fn likely_mistakes_are_warned_of_at_their_step() {
    for (asm, expected) in [
        ("push {r4, r5, lr}; vpush {d8}; mov r4, #1; vpop {d8}; pop {r4, r5, pc}", None),
        ("mov r0, #1; add r0, r0, r5", Some((1, "r5 is used, but nothing has written it"))),
        ("mov r0, #1; moveq r0, #2", Some((1, "the flags are used"))),
        ("sub r0, sp, #16; vld1.8 {d0, d1}, [r0:128]", Some((1, "not aligned to the 16 bytes"))),
        ("mov r4, #1; sub sp, #8; bx lr", Some((2, "sp, r4 back unchanged"))),
    ] {
        let machine = run(A32, asm);
        match (&machine.world().warnings[..], expected) {
            ([], None) => {}
            ([warning], Some((step, words))) if warning.step == step && warning.message.contains(words) => {}
            (warnings, _) => panic!("{asm}: {warnings:?}"),
        }
    }
}
