//! Replays what QEMU did with an instance of every instruction, and keeps the reference page current.

use std::collections::BTreeSet;

use lanestep_arm::tables::{self, State, TEST_CPUS, Trial, Untried};
use lanestep_bits::Rng;

use crate::meanings::{first_disagreement, meanings};

/// Rows of CPU, mnemonic, asm, seed and the digest of QEMU's end states: `cargo xtask oracle arm --record`.
const RECORDING: &str = include_str!("qemu.tsv");

fn rows() -> impl Iterator<Item = [&'static str; 5]> {
    RECORDING.lines().map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

#[test]
fn every_instruction_does_what_qemu_did() {
    let scratch = Trial::scratch();
    let differs = |[cpu, _, asm, seed, digest]: &[&str; 5]| {
        let cpu = TEST_CPUS.iter().find(|known| known.name == *cpu).unwrap();
        let runs = Trial::new(cpu, asm, &scratch).unwrap().run(seed.parse().unwrap()).unwrap();
        format!("{:08x}", State::digest(runs.iter().map(|(_, end)| end))) != *digest
    };
    let wrong: Vec<_> = rows().filter(differs).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_recorded_step_agrees_with_its_terms() {
    let scratch = Trial::scratch();
    let disagreement = |[cpu, _, asm, seed, _]: [&str; 5]| {
        let cpu = TEST_CPUS.iter().find(|known| known.name == cpu).unwrap();
        let trial = Trial::new(cpu, asm, &scratch).unwrap();
        let program = trial.program();
        let meanings = meanings(&*program);
        let mut starts = trial.run(seed.parse().unwrap()).unwrap().into_iter().map(|(start, _)| start);
        let how = starts.find_map(|start| first_disagreement(&*program, &meanings, trial.start(&start).unwrap()))?;
        Some(format!("{}: {asm}: {how}", cpu.name))
    };
    let wrong: Vec<_> = rows().filter_map(disagreement).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// An instance of each instruction with a form that QEMU cannot try.
const UNTRIED: [(&str, &str); 20] = [
    ("udf", "udf #1"),
    ("bkpt", "bkpt"),
    ("trap", "trap"),
    (".inst", ".inst 0xe7ffdefe"),
    ("mcr", "mcr p15, #0, r0, c7, c10, #5"),
    ("mrc", "mrc p15, #0, r0, c13, c0, #3"),
    ("pac", "pac r12, lr, sp"),
    ("bxaut", "bxaut r0, r1, r2"),
    ("bti", "bti"),
    ("ldrexd", "ldrexd r0, r1, [r2]"),
    ("strexd", "strexd r3, r0, r1, [r2]"),
    ("vorn", "vorn.i32 d0, #0xffffff00"),
    ("blx", "blx 1f; 1: nop"),
    ("str", "str r0, 1f; 1: nop"),
    ("strb", "strb r0, 1f; 1: nop"),
    ("strh", "strh r0, 1f; 1: nop"),
    ("strd", "strd r0, r1, 1f; 1: nop"),
    ("vldr", "vldr s0, =0x3f800000"),
    ("vldr", "vldr d0, =0x3ff0000000000000"),
    ("vstr", "vstr s0, 1f; 1: nop"),
];

/// No instruction is excused: [`meanings`] fails for any that has no term.
#[test]
fn every_form_has_a_term() {
    let scratch = Trial::scratch();
    for cpu in &TEST_CPUS {
        for sample in tables::samples(cpu, &mut Rng::new(2)) {
            match sample {
                Ok(sample) => drop(meanings(&*Trial::new(cpu, &sample.text, &scratch).unwrap().program())),
                Err(Untried { name, .. }) => assert!(UNTRIED.iter().any(|(known, _)| *known == name), "{name}"),
            }
        }
    }
    for (_, asm) in UNTRIED {
        let trial = TEST_CPUS.iter().find_map(|cpu| Trial::new(cpu, asm, &scratch).ok()).expect(asm);
        meanings(&*trial.program());
    }
}

#[test]
fn every_form_has_an_instance_and_every_instruction_a_recording() {
    let recorded: BTreeSet<_> = rows().map(|[cpu, mnemonic, ..]| (cpu, mnemonic)).collect();
    for cpu in &TEST_CPUS {
        for sample in tables::samples(cpu, &mut Rng::new(1)) {
            match sample {
                Ok(sample) => assert!(recorded.contains(&(cpu.name, &sample.mnemonic)), "{}: {sample:?}", cpu.name),
                Err(Untried { reason, name }) => assert!(reason.is_some(), "a form of {name} has no instance"),
            }
        }
    }
}

#[test]
fn the_reference_is_current() {
    expect_test::expect_file!["../../../../docs/arm-instructions.md"].assert_eq(&tables::reference());
}
