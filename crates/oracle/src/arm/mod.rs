//! Runs every form in the ARM tables on QEMU, and compares registers, flags and memory bit for bit.

mod differences;
mod harness;
pub mod intrinsics;

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};
use lanestep_arm::tables::{self, Sample, State, TEST_CPUS, TestCpu, Trial};
use lanestep_bits::Rng;
use lanestep_machine::Memory;

use crate::Options;
use crate::trials::Report;

const RECORDING: &str = "crates/arm/tests/arm/qemu.tsv";

/// A sample with its start states, and the states that our executor ends in.
struct Case {
    sample: Sample,
    seed: u64,
    touches_memory: bool,
    starts: Vec<State>,
    ours: Vec<State>,
}

pub fn suite(options: &Options) -> Result<String> {
    let (mut rng, scratch, mut report) = (Rng::new(options.seed), Trial::scratch(), Report::default());
    for cpu in &TEST_CPUS {
        for _ in 0..options.count(1) {
            let samples = tables::samples(cpu, &mut rng);
            let is_wanted = |sample: &Sample| sample.mnemonic.contains(&options.only);
            let cases = report.cases(cpu.name, samples, is_wanted, |it| case(cpu, it, &scratch, rng.below(1 << 16)));
            for (case, result) in cases.iter().zip(harness::run(cpu, &cases)?) {
                let result = result.map(|theirs| differences::excuse(case, theirs, &mut report.excused));
                let outcome =
                    result.and_then(|theirs| difference(case, &theirs).map_or(Ok(State::digest(&theirs)), Err));
                report.note(cpu.name, &case.sample, case.seed, outcome);
            }
        }
    }
    report.finish(options, RECORDING, Trial::STATES)
}

fn case(cpu: &TestCpu, sample: &Sample, scratch: &Memory, seed: u64) -> Result<Case> {
    let trial = Trial::new(cpu, &sample.text, scratch).map_err(|problem| anyhow!("{problem}"))?;
    let (starts, ours) = trial.run(seed).map_err(|problem| anyhow!("{problem}"))?.into_iter().unzip();
    Ok(Case { sample: sample.clone(), seed, touches_memory: trial.touches_memory(), starts, ours })
}

/// The words of the first state that differs, and those of its start that the sample names.
fn difference(case: &Case, theirs: &[State]) -> Option<String> {
    let index = case.ours.iter().zip(theirs).position(|(ours, theirs)| ours != theirs)?;
    let (start, ours, theirs) = (&case.starts[index].0, &case.ours[index].0, &theirs[index].0);
    let differing = (0..State::WORDS).filter(|word| ours[*word] != theirs[*word]);
    let words: Vec<String> =
        differing.map(|word| format!("{} {:#x} (QEMU {:#x})", State::name(word), ours[word], theirs[word])).collect();
    let names: BTreeSet<&str> = case.sample.text.split(|c: char| !c.is_alphanumeric()).collect();
    let is_named = |word: &usize| match word.checked_sub(20) {
        Some(single) => [("s", 1), ("d", 2), ("q", 4)]
            .iter()
            .any(|(bank, size)| names.contains(&*format!("{bank}{}", single / size))),
        None => matches!(word, 14 | 16..19) || names.contains(&*State::name(*word)),
    };
    let inputs: Vec<String> =
        (0..State::WORDS).filter(is_named).map(|word| format!("{}={:x}", State::name(word), start[word])).collect();
    Some(format!("{}\n    from {}", words.join(", "), inputs.join(" ")))
}
