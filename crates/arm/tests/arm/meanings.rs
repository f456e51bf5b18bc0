//! What an instruction's terms say, where the recordings of QEMU do not reach.

use lanestep_bits::Bits;
use lanestep_machine::asm::Statement;
use lanestep_machine::{Executor, Exit, Meaning, Program, Stop, TouchKind, spelling};

use crate::{assemble, start};

const A32: &str = "armv8a-none-eabi +neon";
const MVE: &str = "thumbv8.1m.main-none-eabi +mve.fp";

/// The meaning of each instruction. Each must have one, which does nothing that a review cannot tell by its text.
pub fn meanings(program: &dyn Program) -> Vec<Meaning> {
    let statements = program.layout().statements.iter().enumerate();
    let meaning = |(index, text): (usize, &Statement)| {
        let meaning = program.meaning(index).unwrap_or_else(|why| panic!("{text:?}: {why:?}"));
        // A review takes `.inst` for data.
        let untold = spelling::untold(&lanestep_arm::Arm, text, &meaning).filter(|_| !text.mnemonic.starts_with('.'));
        assert_eq!(untold, None, "{text}");
        meaning
    };
    statements.map(meaning).collect()
}

/// Runs a machine to its end, holding each step against its terms.
pub fn first_disagreement(
    program: &dyn Program,
    meanings: &[Meaning],
    mut machine: Box<dyn Executor>,
) -> Option<String> {
    loop {
        let (instruction, before) = (machine.position(0)?.instruction, machine.clone_box());
        let stop = machine.run(1);
        if let Some(how) = meanings[instruction].disagreement(program, &*before, &*machine) {
            return Some(format!("after instruction {instruction}, {how}"));
        }
        if stop != Stop::Paused {
            return None;
        }
    }
}

fn meaning(flags: &str, asm: &str) -> Meaning {
    assemble(flags, asm).meaning(0).unwrap()
}

#[test]
fn terms_hold_in_either_byte_order_and_through_jumps() {
    let asm = "push {r4, lr}; ldrsh r0, [sp, #2]; strh r1, [sp, #-2]!; add sp, #2; vpush {d0}; vld1.16 {d1}, [sp]!; \
               ldrex r2, [sp]; strex r3, r0, [sp]; strex r3, r1, [sp]; bl 1f; udf #0; 1: push {lr}; pop {pc}";
    for flags in [A32, "armebv8a-none-eabi +neon"] {
        let program = assemble(flags, asm);
        assert_eq!(first_disagreement(&*program, &meanings(&*program), start(&*program, None, &[])), None, "{flags}");
    }
}

#[test]
fn flow_comes_from_the_definition() {
    let kind = |exit: &Exit<_>| format!("{exit:?}").replace(|c: char| !c.is_alphabetic(), "").replace("Term", "");
    for (flags, asm, exit, falls_through) in [
        (A32, "add r0, r1, r2", None, true),
        (A32, "1: b 1b", Some("Branch"), false),
        (A32, "1: bne 1b", Some("Branch"), true),
        (A32, "1: bl 1b", Some("Call"), false),
        (A32, "pop {r4, pc}", Some("Jump"), false),
        (A32, "addeq pc, pc, r0, lsl #2", Some("Jump"), true),
        (A32, "udf #0", Some("Trap"), false),
        (MVE, "1: le lr, 1b", Some("Branch"), true),
    ] {
        let meaning = meaning(flags, asm);
        assert_eq!(meaning.exits.first().map(|(_, exit)| kind(exit)).as_deref(), exit, "{asm}");
        assert_eq!(meaning.falls_through(), falls_through, "{asm}");
    }
}

#[test]
fn only_what_matters_is_read_and_written() {
    const APSR: u16 = 16;
    const S0: u16 = 32;
    for (asm, reads, writes) in [
        ("add r0, r1, r2", &[1, 2][..], &[0][..]),
        ("moveq r0, r1", &[0, 1, APSR], &[0]),
        ("str r0, [r1], #4", &[0, 1], &[1]),
        ("vsra.s8 d0, d1, #1", &[S0, S0 + 1, S0 + 2, S0 + 3], &[S0, S0 + 1]),
        ("vdup.16 d0, d1[3]", &[S0 + 3], &[S0, S0 + 1]),
    ] {
        let meaning = meaning(A32, asm);
        let mut read = Vec::from_iter(meaning.reads().iter().map(|unit| unit.number));
        read.sort_unstable();
        assert_eq!(read, reads, "{asm}");
        assert_eq!(Vec::from_iter(meaning.writes.keys().map(|unit| unit.number)), writes, "{asm}");
    }
}

#[test]
fn alignment_is_demanded() {
    for (flags, asm, alignment) in [
        (A32, "ldr r0, [r1]", 1),
        ("armv8a-none-eabi +strict-align", "ldrh r0, [r1]", 2),
        (A32, "ldm r0, {r1, r2}", 4),
        (A32, "ldrexd r0, r1, [r2]", 8),
        (A32, "vld1.8 {d0, d1}, [r0:128]", 16),
    ] {
        let meaning = meaning(flags, asm);
        let is_allowed = |address: &u64| {
            let values = meaning.terms.evaluate(&|_| Bits::from_u64(32, *address), &|_, _| 0);
            meaning.demands.iter().all(|demand| values.holds(*demand))
        };
        assert_eq!((1..=16).find(is_allowed), Some(alignment), "{asm}");
    }
}

#[test]
fn a_subtraction_is_not_spelled_as_a_barrier() {
    use spelling::{Safeguard, Spelling};
    assert_eq!(lanestep_arm::Arm.safeguard("sb", ""), Some(Safeguard::Barrier));
    assert_eq!(lanestep_arm::Arm.safeguard("sbcs", "r0, r1, r2"), None);
}

#[test]
fn barriers_and_exclusive_accesses_say_what_they_are() {
    for (asm, is_safeguard) in [("dmb ish", true), ("isb", true), ("csdb", true), ("clrex", true), ("nop", false)] {
        assert_eq!(meaning(A32, asm).is_safeguard, is_safeguard, "{asm}");
    }
    assert_eq!(meaning(A32, "ldrex r0, [r1]").accesses[0].kind, TouchKind::ExclusiveLoad);
    assert_eq!(meaning(A32, "strex r0, r1, [r2]").accesses[0].kind, TouchKind::Update);
}

#[test]
fn what_does_not_decode_has_no_meaning() {
    assert!(assemble(A32, "vfrob r0").meaning(0).is_err());
}
