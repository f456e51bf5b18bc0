//! Wrong asm is refused at its line, with the reason.

use crate::assemble;

const A32: &str = "armv7a-none-eabi";
const T32: &str = "thumbv7m-none-eabi";
const THUMB1: &str = "thumbv6m-none-eabi";
const MVE: &str = "thumbv8.1m.main-none-eabi +mve";

/// The target, the asm, and words that the first problem must have.
const CASES: &[(&str, &str, &str)] = &[
    (A32, "addd r0, r1, r2", "unknown instruction addd: did you mean add?"),
    (A32, "vrve64.8 d0, d1", "did you mean vrev64?"),
    (A32, "add r0, r1, #0x101", "immediate out of range in add"),
    (A32, "ldrh r0, [r1, #256]", "expected #-255 to #255"),
    (A32, "vsra.s8 d0, d1, #9", "expected #1 to #8"),
    (A32, "add r0, d1, r2", "wrong register in add"),
    (A32, "vadd.f64 d0, d1, s2", "expected a D register"),
    (A32, "vmov.32 d0[2], r0", "lane out of range"),
    (A32, "vsra.f32 d0, d1, #1", "wrong type for vsra"),
    (A32, "ldr r0, [r0], #4", "the base register is written back"),
    (A32, "ldrd r0, r2, [r4]", "expected r1"),
    (A32, "ubfx r0, r1, #20, #16", "the field runs past bit 31"),
    (A32, "b nowhere", "undefined symbol: nowhere"),
    (A32, "add r0, r1, r2, r3", "bad operand in add"),
    (A32, "vaddeq.i8 d0, d1, d2", "cannot be conditional in ARM state"),
    (A32, "sdiv r0, r1, r2", "sdiv needs division in ARM state"),
    (A32, "vfma.f32 s0, s1, s2", "needs VFPv4"),
    (A32, "aese.8 q0, q1", "needs the AES instructions"),
    (A32, "ldrbteq r0, [r1], #1", "instruction ldrbteq"),
    (A32, "mrc p15, #0, r0, c1, c0, #0", "instruction mrc"),
    (A32, "vmrs r0, fpexc", "system register fpexc"),
    (T32, "msr basepri, r0", "system register basepri"),
    (A32, "ldm r0, {r1, pc}^", "another processor mode"),
    (A32, "adc r1, r7, #212, #30", "with its rotation written out"),
    (A32, "sbcs r0, r1, d0", "in sbcs"),
    (A32, "ldr r0, .LCPI0_0", "a constant pool that the asm leaves out"),
    ("arm-eabi +neon", "bx lr", "bx needs ARMv4T"),
    ("arm-eabi +neon", "movw r0, #1", "needs ARMv6T2"),
    ("armv7a-none-eabi -neon", "vadd.i8 d0, d1, d2", "needs NEON"),
    ("thumbv7em-none-eabi +vfp4d16sp", "vadd.f64 d0, d1, d2", "needs double precision"),
    (MVE, "vadd.f32 q0, q1, q2", "needs MVE floating point"),
    (MVE, "vadd.i8 q8, q1, q2", "needs 32 D registers"),
    (MVE, "vaddt.i8 q0, q1, q2", "write `vpst` or `vpt` before it"),
    (MVE, "vpste; vaddt.i8 q0, q1, q2; vaddt.i8 q0, q1, q2", "with the e suffix"),
    (T32, "qadd r0, r1, r2", "needs the DSP extension"),
    (T32, "moveq r0, r1", "write `it eq` before it"),
    (T32, "ite eq; moveq r0, r1; moveq r0, r2", "the IT block makes this one ne"),
    (THUMB1, "adds r8, r1, r2", "needs Thumb-2"),
    (THUMB1, "movs r0, #256", "needs Thumb-2"),
    (THUMB1, "clz r0, r1", "needs Thumb-2"),
];

#[test]
fn each_mistake_is_named() {
    let mut wrong = Vec::new();
    for (flags, asm, words) in CASES {
        let program = assemble(flags, &format!("nop\n{asm}"));
        let problem = (0..program.layout().statements.len()).find_map(|index| program.problem(index));
        if !problem.is_some_and(|problem| problem.line == 2 && problem.to_string().contains(words)) {
            wrong.push(format!("{asm}: {problem:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn damaged_instructions_are_decoded_or_refused_without_a_panic() {
    let mut rng = lanestep_bits::Rng::new(1);
    let pieces = [
        "",
        ",",
        "[",
        "]",
        "{",
        "}",
        "!",
        "#",
        "-",
        ".",
        ":",
        "é",
        " ",
        "q15",
        "d31",
        "pc",
        "64",
        "4294967296",
        ".f64",
    ];
    for line in include_str!("qemu.tsv").lines() {
        let mut asm = line.split('\t').nth(2).unwrap().to_owned();
        let at = rng.below(asm.len() as u64) as usize;
        asm.replace_range(at..asm.len().min(at + rng.below(3) as usize), rng.pick::<&str>(&pieces));
        let flags = if line.starts_with("mve") { "thumbv8.1m.main +mve.fp,+fp64" } else { "armv8.6a +fp16fml" };
        let Ok(program) = lanestep_arm::assemble(&lanestep_machine::Assembly::bare(crate::target(flags), &asm)) else {
            continue;
        };
        let mut machine = crate::start(&*program, None, &[]);
        machine.run(20);
        assert!(machine.world().steps <= 20);
    }
}
