//! Other spellings of the same instruction, and why a wrong one is refused.

use expect_test::expect_file;
use lanestep_aarch64::tables::{State, Trial};
use lanestep_machine::Assembly;
use lanestep_target::Target;

fn digest(asm: &str) -> u32 {
    let trial = Trial::new("aarch64-linux-gnu", asm).unwrap_or_else(|problem| panic!("{asm}: {problem}"));
    State::digest(trial.run(1).unwrap().iter().map(|(_, end)| end))
}

/// llvm-mc encodes each pair alike.
#[test]
fn other_spellings_do_the_same() {
    for (other, usual) in [
        ("ADD W0, W1, W2, LSL 3", "add w0, w1, w2, lsl #3"),
        ("add\tx0,x1,16", "add x0, x1, #16"),
        ("mov w0, -1", "mov w0, #0xffffffff"),
        ("ldr x0, [fp,-8]", "ldur x0, [x29, #-8]"),
        ("ldr w0, [x1, w2, sxtw 2]", "ldr w0, [x1, w2, sxtw #2]"),
        ("ld1 {v30.4s - v1.4s}, [x0]", "ld1 { v30.4s, v31.4s, v0.4s, v1.4s }, [x0]"),
        ("ld2.4s { v0, v1 }, [x0], #32", "ld2 { v0.4s, v1.4s }, [x0], #32"),
        ("st1.h { v3 }[5], [x0]", "st1 { v3.h }[5], [x0]"),
        ("add.4s v0, v1, v2", "add v0.4s, v1.4s, v2.4s"),
        ("smlal2.4s v0, v1, v2[7]", "smlal2 v0.4s, v1.8h, v2.h[7]"),
        ("addv.8b b0, v1", "addv b0, v1.8b"),
        ("mov.s v0[1], v1[2]", "mov v0.s[1], v1.s[2]"),
        ("mov s0, v1[2]", "mov s0, v1.s[2]"),
        ("fmov d0, 1.0e+1", "fmov d0, #10.00000000"),
        ("mov w0, 'a'", "mov w0, #97"),
    ] {
        assert_eq!(digest(other), digest(usual), "{other}");
    }
}

/// llvm-mc refuses each of those that are invalid here.
#[test]
fn a_wrong_instruction_is_refused_with_the_reason() {
    let asm = "ad x0, x1, x2
        add x0, w1, x2
        add x0, x1, #4097
        add x0, xzr, #1
        and w0, w1, #5
        mov x0, #0x12345
        lsl w0, w1, #32
        ubfx w0, w1, #30, #4
        ldr x0, [w1]
        ldr x0, [x1, #260]
        ldr x0, [x0], #8
        ldp x0, x0, [x1]
        ldr w0, [x1, x2, lsl #3]
        stxr w0, w0, [x1]
        ld2 {v0.4s, v2.4s}, [x0]
        ld1 {v0.s}[4], [x0]
        ld1 {v0.4s}, [x0], #8
        add v0.4s, v1.4s, v2.8h
        add.4s x0, x1, x2
        mul v0.8h, v1.8h, v16.h[0]
        fmov s0, #0.1
        cset w0, al
        b nowhere
        ldadd w0, w1, [x2]
        fadd h0, h1, h2
        add z0.s, z1.s, z2.s
        cntw x0
        smstart
        mrs x0, cntvct_el0
        svc #0";
    let target = Target::new(&[lanestep_aarch64::ARCH], "aarch64-linux-gnu", "", "").unwrap();
    let program = lanestep_aarch64::assemble(&Assembly::bare(target, asm)).unwrap();
    let refusal = |(index, line): (usize, &str)| {
        let problem = program.problem(index).unwrap_or_else(|| panic!("{line} is accepted"));
        format!("{}\n    {:?}: {problem}\n", line.trim(), problem.problem)
    };
    expect_file!["refusals.txt"].assert_eq(&String::from_iter(asm.lines().enumerate().map(refusal)));
}
