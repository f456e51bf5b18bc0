//! Replays what QEMU did with an instance of every instruction, and keeps the reference page current.

use std::collections::BTreeSet;

use lanestep_arm::tables::{self, State, TEST_CPUS, Trial, Untried};
use lanestep_bits::Rng;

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
