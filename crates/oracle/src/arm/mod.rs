//! Runs every form in the ARM tables on QEMU, and compares registers, flags and memory bit for bit.

mod differences;
mod harness;
pub mod intrinsics;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::{Result, anyhow, ensure};
use lanestep_arm::tables::{self, Sample, State, TEST_CPUS, TestCpu, Trial, Untried};
use lanestep_bits::Rng;
use lanestep_machine::Memory;

use crate::Options;

const RECORDING: &str = "crates/arm/tests/arm/qemu.tsv";

/// A sample with its start states, and the states that our executor ends in.
struct Case {
    sample: Sample,
    seed: u64,
    touches_memory: bool,
    starts: Vec<State>,
    ours: Vec<State>,
}

#[derive(Default)]
struct Report {
    samples: usize,
    /// The first disagreement of each mnemonic.
    disagreements: BTreeMap<String, String>,
    exceptions: BTreeMap<&'static str, BTreeSet<&'static str>>,
    /// The known differences that were met.
    excused: BTreeSet<&'static str>,
    recording: String,
}

pub fn suite(options: &Options) -> Result<String> {
    let (mut rng, scratch, mut report) = (Rng::new(options.seed), Trial::scratch(), Report::default());
    for cpu in &TEST_CPUS {
        for _ in 0..options.count(1) {
            let cases = report.cases(cpu, &options.only, &scratch, &mut rng);
            let results = harness::run(cpu, &cases)?;
            report.compare(cpu, &cases, results);
        }
    }
    let listed: Vec<&str> = report.disagreements.values().map(String::as_str).collect();
    ensure!(listed.is_empty(), "{} instructions disagree\n{}", listed.len(), listed.join("\n"));
    options.save(RECORDING, &report.recording)?;
    let mut summary = format!("{} samples agree with QEMU from {} states each", report.samples, Trial::STATES);
    for (reason, names) in report.exceptions {
        write!(summary, "\n  not tried, because {reason}: {}", Vec::from_iter(names).join(" "))?;
    }
    for reason in report.excused {
        write!(summary, "\n  excused: {reason}")?;
    }
    Ok(summary)
}

impl Report {
    fn disagree(&mut self, cpu: &TestCpu, mnemonic: &str, problem: String) {
        let name = mnemonic.split('.').next().unwrap_or_default();
        self.disagreements.entry(format!("{name} {}", cpu.name)).or_insert(format!("{}: {problem}", cpu.name));
    }

    fn cases(&mut self, cpu: &TestCpu, only: &str, scratch: &Memory, rng: &mut Rng) -> Vec<Case> {
        let mut cases = Vec::new();
        for sample in tables::samples(cpu, rng) {
            match sample {
                Ok(sample) if sample.mnemonic.contains(only) => match case(cpu, &sample, scratch, rng.below(1 << 16)) {
                    Ok(case) => cases.push(case),
                    Err(error) => self.disagree(cpu, &sample.mnemonic, format!("{}: {error}", sample.text)),
                },
                Ok(_) => {}
                Err(Untried { reason: Some(reason), name }) => {
                    _ = self.exceptions.entry(reason).or_default().insert(name)
                }
                Err(Untried { name, .. }) => {
                    self.disagree(cpu, name, format!("a form of {name} has no valid instance"))
                }
            }
        }
        cases
    }

    fn compare(&mut self, cpu: &TestCpu, cases: &[Case], results: Vec<Result<Vec<State>, String>>) {
        self.samples += cases.len();
        // Forms of one instruction share its semantics, so one of them, a different one each time, is recorded.
        let mut recorded: BTreeMap<&str, (u64, String)> = BTreeMap::new();
        for (case, result) in cases.iter().zip(results) {
            let Sample { mnemonic, text } = &case.sample;
            let result = result.map(|theirs| differences::excuse(case, theirs, &mut self.excused));
            match result.and_then(|theirs| difference(case, &theirs).map_or(Ok(theirs), Err)) {
                Err(problem) => self.disagree(cpu, mnemonic, format!("{text}: {problem}")),
                Ok(theirs) => {
                    let row = (
                        case.seed,
                        format!("{}\t{mnemonic}\t{text}\t{}\t{:08x}\n", cpu.name, case.seed, State::digest(&theirs)),
                    );
                    let kept = recorded.entry(mnemonic).or_insert_with(|| row.clone());
                    *kept = row.min(kept.clone());
                }
            }
        }
        self.recording.extend(recorded.into_values().map(|(_, row)| row));
    }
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
