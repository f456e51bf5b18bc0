//! `cargo xtask measure`: the figures of `docs/results.md`, from any checkout of llvm-project or folder of tests.
//!
//! It runs the command line as a user would, once for each file, and picks no cases of its own: whatever `check`
//! prints is counted.

mod case;
mod known;
mod tally;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use lanestep_measure::Suite;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::case::Case;
use crate::known::Known;
use crate::tally::Tally;

/// Checks every case of LLVM's tests, and prints the shares of the verdicts as Markdown.
#[derive(Parser)]
#[command(bin_name = "cargo xtask measure")]
struct Options {
    /// A checkout of llvm-project, or any folder of tests.
    folder: PathBuf,
    /// Only this source of asm; by default one and then the other.
    #[arg(long, value_enum)]
    asm_from: Option<Source>,
    /// Only the files whose path contains this text.
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How many of the commonest reasons to list for each family and verdict.
    #[arg(long, value_name = "N", default_value_t = 3)]
    reasons: usize,
    /// The lanestep to measure; by default the xtask builds this checkout's, for release.
    #[arg(long, value_name = "PROGRAM")]
    bin: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Source {
    /// The CHECK lines.
    Checks,
    /// The built-in compiler.
    Builtin,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let suite = Suite::find(&options.folder, &options.only)?;
    let version = Command::new(&options.bin).arg("--version").output();
    version.with_context(|| format!("cannot run {}", options.bin.display()))?;
    let mut failures = Vec::new();
    for &source in Source::value_variants().iter().filter(|it| options.asm_from.is_none_or(|only| only == **it)) {
        let (flag, title, known) = match source {
            Source::Checks => ("checks", "The CHECK lines", Known::listed()?),
            Source::Builtin => ("builtin", "The built-in compiler", Known::default()),
        };
        eprintln!("{title}: checking {} files", suite.files.len());
        let results: Vec<_> = suite.files.par_iter().map(|file| check(&options.bin, file, flag)).collect();
        let mut tally = Tally::default();
        for (file, result) in suite.files.iter().zip(results) {
            match result {
                Ok(cases) => tally.add_file(file, &cases, &known.rows_for(file, suite.is_checkout)),
                Err(error) => failures.push(format!("{} with --asm-from {flag}: {error:#}", file.display())),
            }
        }
        writeln!(std::io::stdout(), "### {title}\n\n{}", tally.markdown(options.reasons))?;
    }
    ensure!(failures.is_empty(), "the figures leave out these files:\n{}", failures.join("\n"));
    Ok(())
}

fn check(lanestep: &Path, file: &Path, source: &str) -> Result<Vec<Case>> {
    let output = Command::new(lanestep).args(["check", "--json", "--asm-from", source]).arg(file).output()?;
    // 2 is also the status for a test that has no function, or no RUN line of llc.
    ensure!(matches!(output.status.code(), Some(0..=3)), "lanestep ended with {}", output.status);
    Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?)
}
