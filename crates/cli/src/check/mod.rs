//! `lanestep check`: verdicts for files and folders, in parallel, printed in order.

mod describe;
mod file;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use lanestep_core::{AsmOrigin, CheckOptions};
use rayon::iter::{ParallelBridge, ParallelIterator};

use self::file::Checker;
use crate::select::{OTHER_SOURCES, Selectors};
use crate::status::Status;
use crate::{blocks, source, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Tests, IR or C, Markdown or reStructuredText with marked blocks, folders of these, or `-` for standard input.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a line for each case.
    #[arg(long)]
    json: bool,
    /// List every match, with the instructions that never ran. For several files, matches are otherwise only counted.
    #[arg(long, short)]
    verbose: bool,
    /// Print a Markdown bug report for each mismatch.
    #[arg(long, conflicts_with = "json")]
    bug_report: bool,
    /// Print each case's proof as a question in SMT-LIB, in place of its verdict.
    #[arg(long, conflicts_with_all = ["json", "bug_report"])]
    emit_smt: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    selectors: Selectors,
}

#[derive(clap::Args)]
pub struct SearchFlags {
    /// How many inputs to try on each case; by default its size decides. With 0 the prover works alone.
    #[arg(long, value_name = "N")]
    inputs: Option<u32>,
    /// The same seed gives the same inputs.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    proof: ProofFlags,
}

#[derive(clap::Args)]
pub struct ProofFlags {
    /// The prover's budget, as a multiple of the usual one; 0 only tests.
    #[arg(long, value_name = "N", default_value_t = CheckOptions::default().proof_effort)]
    pub proof_effort: u32,
}

impl SearchFlags {
    pub fn options(&self) -> CheckOptions {
        let mut options = CheckOptions::default();
        options.inputs = self.inputs;
        options.seed = self.seed;
        options.proof_effort = self.proof.proof_effort;
        options
    }
}

/// What checking a case, a file or all of them came to.
#[derive(Default)]
struct Outcome {
    stdout: String,
    stderr: String,
    status: Status,
    /// How many cases got each verdict.
    verdicts: BTreeMap<String, usize>,
    /// How many of them are about the built-in compiler.
    builtin_cases: usize,
    proved_cases: usize,
    /// How many of them are under preconditions.
    conditional_cases: usize,
    files_without_cases: usize,
    unreadable_files: usize,
    /// Whether a case had no asm, and the user named no source.
    needs_other_source: bool,
}

impl Outcome {
    fn add(&mut self, other: Outcome) {
        self.stdout += &other.stdout;
        self.stderr += &other.stderr;
        self.status = self.status.max(other.status);
        for (verdict, count) in other.verdicts {
            *self.verdicts.entry(verdict).or_default() += count;
        }
        self.builtin_cases += other.builtin_cases;
        self.proved_cases += other.proved_cases;
        self.conditional_cases += other.conditional_cases;
        self.files_without_cases += other.files_without_cases;
        self.unreadable_files += other.unreadable_files;
        self.needs_other_source |= other.needs_other_source;
    }

    fn flush(&mut self) {
        terminal::eprint(&std::mem::take(&mut self.stderr));
        terminal::print(&std::mem::take(&mut self.stdout));
    }

    fn summary(&self, files: usize) -> String {
        let cases = terminal::counted(self.verdicts.values().sum(), "case");
        let mut verdicts: Vec<_> = self.verdicts.iter().collect();
        verdicts.sort_by_key(|&(verdict, _)| (verdict != "match", verdict != "mismatch"));
        let verdicts: Vec<_> = verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let mut summary = format!("{cases} in {}: {}", terminal::counted(files, "file"), verdicts.join(", "));
        if self.proved_cases > 0 {
            summary += &format!("; {} proved", self.proved_cases);
        }
        // Among many files matches are only counted, so no other line may say whose asm they were.
        if self.builtin_cases > 0 {
            summary += &format!("; {} for {}", terminal::counted(self.builtin_cases, "case"), AsmOrigin::Builtin);
        }
        if self.conditional_cases > 0 {
            summary += &format!("; {} under preconditions", terminal::counted(self.conditional_cases, "case"));
        }
        for (count, what) in
            [(self.files_without_cases, "with nothing to check"), (self.unreadable_files, "unreadable")]
        {
            if count > 0 {
                summary += &format!("; {} {what}", terminal::counted(count, "file"));
            }
        }
        summary + "\n"
    }
}

/// Files finish in any order; each is printed once all before it have been.
#[derive(Default)]
struct Printer {
    waiting: BTreeMap<usize, Outcome>,
    printed: usize,
    total: Outcome,
}

impl Printer {
    fn finish(&mut self, index: usize, outcome: Outcome) {
        self.waiting.insert(index, outcome);
        while let Some(next) = self.waiting.remove(&self.printed) {
            self.total.add(next);
            self.printed += 1;
        }
        self.total.flush();
    }
}

pub fn main(args: &Args) -> Result<Status> {
    let extensions = [&["ll"][..], &blocks::EXTENSIONS].concat();
    let mut files = Vec::new();
    for path in &args.files {
        files.extend(if path.is_dir() { source::files_under(path, &extensions)? } else { vec![path.clone()] });
    }
    let is_alone = args.files.len() == 1 && files == args.files;
    let checker = Checker { args, asm: args.selectors.asm()?, is_alone };
    args.selectors.target.llc_args()?;

    let progress = terminal::progress_bar(files.len());
    let printer = Mutex::new(Printer::default());
    files.iter().enumerate().par_bridge().for_each(|(index, path)| {
        let outcome = checker.file(path);
        progress.suspend(|| printer.lock().expect("no thread panics while printing").finish(index, outcome));
        progress.inc(1);
    });
    progress.finish_and_clear();

    let total = printer.into_inner().expect("no thread panics while printing").total;
    if total.needs_other_source {
        terminal::eprint(OTHER_SOURCES);
    }
    if total.verdicts.is_empty() {
        ensure!(
            total.status == Status::BadInput,
            "found no case to check in {}",
            terminal::counted(files.len(), "file")
        );
    } else if !args.json && !args.emit_smt {
        terminal::print(&total.summary(files.len()));
    } else if !is_alone {
        terminal::eprint(&total.summary(files.len()));
    }
    Ok(total.status)
}
