//! Runs every form in the AArch64 tables on QEMU, and compares registers, flags and memory bit for bit.

use anyhow::{Result, anyhow};
use lanestep_aarch64::tables::{self, Sample, State, TEST_TRIPLES, Trial};
use lanestep_bits::Rng;

use super::harness;
use crate::Options;
use crate::trials::Report;

const RECORDING: &str = "crates/aarch64/tests/aarch64/qemu.tsv";

/// A sample with its start states, and the states that our executor ends in.
pub(super) struct Case {
    pub sample: Sample,
    seed: u64,
    pub touches_memory: bool,
    pub starts: Vec<State>,
    ours: Vec<State>,
}

pub fn suite(options: &Options) -> Result<String> {
    let (mut rng, mut report) = (Rng::new(options.seed), Report::default());
    for triple in TEST_TRIPLES {
        let cpu = triple.split('-').next().unwrap_or_default();
        // The byte order shows only in memory.
        let is_wanted = |Sample { mnemonic, text }: &Sample| {
            mnemonic.contains(&options.only)
                && (triple == TEST_TRIPLES[0] || text.contains(", [") || text.contains(".quad"))
        };
        for _ in 0..options.count(1) {
            let samples = tables::samples(&mut rng);
            let cases = report.cases(cpu, samples, is_wanted, |sample| case(triple, sample, rng.below(1 << 16)));
            for (case, result) in cases.iter().zip(harness::run(triple, &cases)?) {
                let outcome =
                    result.and_then(|theirs| difference(case, &theirs).map_or(Ok(State::digest(&theirs)), Err));
                report.note(cpu, &case.sample, case.seed, outcome);
            }
        }
    }
    report.finish(options, RECORDING, Trial::STATES)
}

fn case(triple: &str, sample: &Sample, seed: u64) -> Result<Case> {
    let trial = Trial::new(triple, &sample.text).map_err(|problem| anyhow!("{problem}"))?;
    let (starts, ours) = trial.run(seed).map_err(|problem| anyhow!("{problem}"))?.into_iter().unzip();
    Ok(Case { sample: sample.clone(), seed, touches_memory: trial.touches_memory(), starts, ours })
}

/// The words of the first state that differs, and those of its start that have the number of one of its registers.
fn difference(case: &Case, theirs: &[State]) -> Option<String> {
    let index = case.ours.iter().zip(theirs).position(|(ours, theirs)| ours != theirs)?;
    let (start, ours, theirs) = (&case.starts[index].0, &case.ours[index].0, &theirs[index].0);
    let words = (0..State::WORDS).filter(|word| ours[*word] != theirs[*word]);
    let words = words.map(|word| format!("{} {:#x} (QEMU {:#x})", State::name(word), ours[word], theirs[word]));
    let is_named = |word: &usize| {
        let (banks, number) = word.checked_sub(State::VECTORS).map_or(("wx", *word), |half| ("vbhsdq", half / 2));
        let mut names = case.sample.text.split(|c: char| !c.is_alphanumeric());
        (31..State::CHECKSUM).contains(word)
            || names.any(|name| name.strip_prefix(|bank| banks.contains(bank)) == Some(&number.to_string()))
    };
    let inputs = (0..State::WORDS).filter(is_named).map(|word| format!("{}={:x}", State::name(word), start[word]));
    Some(format!("{}\n    from {}", Vec::from_iter(words).join(", "), Vec::from_iter(inputs).join(" ")))
}
