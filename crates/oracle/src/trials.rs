//! Runs many samples on QEMU in one static executable, and reports on those that disagree with us.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use lanestep_aarch64::tables::{Sample, Untried};

use crate::{Options, tools};

/// The program around the samples. It writes its file `records` to standard output once they have changed it.
pub struct Rig<'a> {
    pub triple: &'a str,
    pub features: &'a str,
    pub qemu: &'a dyn Fn() -> Result<Command>,
    pub prologue: &'a str,
    /// For records of so many bytes.
    pub epilogue: &'a dyn Fn(usize) -> String,
    /// The address of the section `.scratch`, and the file `scratch`.
    pub scratch: (u64, &'a [u8]),
}

/// One line of the program, and the records that it walks.
pub struct Piece {
    pub line: String,
    pub records: Vec<u8>,
}

impl Rig<'_> {
    /// What QEMU makes of each piece's records, or why it cannot. If QEMU dies, the pieces are halved to find the cause.
    pub fn run(&self, pieces: &[Piece]) -> Result<Vec<Result<Vec<u8>, String>>> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("scratch"), self.scratch.1)?;
        let mut refused = BTreeMap::new();
        while !self.assemble(pieces, &mut refused, folder.path())? {}

        let placement = format!("--section-start=.scratch={:#x}", self.scratch.0);
        tools::bytes(tools::llvm("ld.lld")?.current_dir(&folder).args(["trials.o", "-o", "trials", &placement]), "")?;
        let output = tools::attempt((self.qemu)()?.current_dir(&folder).arg("./trials"), "")?;
        if !output.status.success() {
            ensure!(!pieces.is_empty(), "QEMU cannot run the harness: {}", output.status);
            return match pieces.split_at(pieces.len() / 2) {
                ([], _) => Ok(vec![Err(format!("QEMU stops with {}", output.status))]),
                (first, second) => Ok([self.run(first)?, self.run(second)?].concat()),
            };
        }
        let mut rest = &output.stdout[..];
        let results = pieces.iter().enumerate().map(|(index, piece)| match refused.remove(&index) {
            Some(message) => Err(format!("llvm-mc says: {message}")),
            None => {
                rest.split_off(..piece.records.len()).map(<[u8]>::to_vec).ok_or("QEMU's output was cut short".into())
            }
        });
        Ok(results.collect())
    }

    /// Assembles the pieces that are not yet refused. Returns whether that worked; if not, more are refused now.
    fn assemble(&self, pieces: &[Piece], refused: &mut BTreeMap<usize, String>, folder: &Path) -> Result<bool> {
        let (mut source, mut records) = (self.prologue.to_owned(), Vec::new());
        let first_line = source.lines().count() + 1;
        for (index, piece) in pieces.iter().enumerate() {
            if !refused.contains_key(&index) {
                source += &piece.line;
                records.extend(&piece.records);
            }
            source.push('\n');
        }
        source += &(self.epilogue)(records.len());
        fs::write(folder.join("records"), records)?;

        let target = [format!("-triple={}", self.triple), format!("-mattr={}", self.features)];
        let mut command = tools::llvm("llvm-mc")?;
        let output =
            tools::attempt(command.current_dir(folder).args(target).args(["-filetype=obj", "-o", "trials.o"]), source)?;
        let (errors, before) = (String::from_utf8_lossy(&output.stderr), refused.len());
        for (place, message) in errors.lines().filter_map(|line| line.strip_prefix("<stdin>:")?.split_once(": error: "))
        {
            let line = place.split(':').next().and_then(|line| line.parse::<usize>().ok());
            if let Some(index) = line.and_then(|line| line.checked_sub(first_line)).filter(|at| *at < pieces.len()) {
                refused.entry(index).or_insert_with(|| message.to_owned());
            }
        }
        ensure!(output.status.success() || refused.len() > before, "llvm-mc refuses the harness:\n{errors}");
        Ok(output.status.success())
    }
}

#[derive(Default)]
pub struct Report {
    samples: usize,
    /// The first disagreement of each mnemonic.
    disagreements: BTreeMap<String, String>,
    exceptions: BTreeMap<&'static str, BTreeSet<&'static str>>,
    /// The known differences that were met.
    pub excused: BTreeSet<&'static str>,
    /// By CPU and mnemonic. Forms of one instruction share its semantics, so only the one with the least seed is kept.
    recording: BTreeMap<(String, String), (u64, String)>,
}

impl Report {
    fn disagree(&mut self, cpu: &str, mnemonic: &str, problem: String) {
        let name = mnemonic.split('.').next().unwrap_or_default();
        self.disagreements.entry(format!("{name} {cpu}")).or_insert(format!("{cpu}: {problem}"));
    }

    /// The case that `make` gives for each sample that is wanted. A form that has no sample must have a reason.
    pub fn cases<C>(
        &mut self,
        cpu: &str,
        samples: Vec<Result<Sample, Untried>>,
        is_wanted: impl Fn(&Sample) -> bool,
        mut make: impl FnMut(&Sample) -> Result<C>,
    ) -> Vec<C> {
        let mut cases = Vec::new();
        for sample in samples {
            match sample {
                Ok(sample) if is_wanted(&sample) => match make(&sample) {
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

    /// Notes how a sample went: the digest of QEMU's end states if they are ours, and else how they differ.
    pub fn note(&mut self, cpu: &str, Sample { mnemonic, text }: &Sample, seed: u64, outcome: Result<u32, String>) {
        self.samples += 1;
        match outcome {
            Err(problem) => self.disagree(cpu, mnemonic, format!("{text}: {problem}")),
            Ok(digest) => {
                let row = (seed, format!("{cpu}\t{mnemonic}\t{text}\t{seed}\t{digest:08x}\n"));
                let kept = self.recording.entry((cpu.to_owned(), mnemonic.to_owned())).or_insert_with(|| row.clone());
                *kept = row.min(kept.clone());
            }
        }
    }

    /// The suite's summary, after saving the recording at `path`.
    pub fn finish(self, options: &Options, path: &str, states: usize) -> Result<String> {
        let listed: Vec<&str> = self.disagreements.values().map(String::as_str).collect();
        ensure!(listed.is_empty(), "{} instructions disagree\n{}", listed.len(), listed.join("\n"));
        options.save(path, String::from_iter(self.recording.into_values().map(|(_, row)| row)))?;
        let mut summary = format!("{} samples agree with QEMU from {states} states each", self.samples);
        for (reason, names) in self.exceptions {
            write!(summary, "\n  not tried, because {reason}: {}", Vec::from_iter(names).join(" "))?;
        }
        for reason in self.excused {
            write!(summary, "\n  excused: {reason}")?;
        }
        Ok(summary)
    }
}
