//! `cargo xtask oracle`: holds each part of lanestep against a tool that shares no code with it.

mod aarch64;
mod amdgpu;
mod arm;
mod codegen;
mod filecheck;
mod intrinsic_rows;
mod listings;
mod lli;
mod macros;
mod mnemonics;
mod proofs;
mod quad;
mod random_ir;
mod systems;
mod toolchains;
mod trials;
mod triton;

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use lanestep_oracle::tools;

/// A suite returns a one-line summary, or an error that lists the disagreements.
type Suite = fn(&Options) -> Result<String>;

const SUITES: &[(&str, Suite)] = &[
    ("aarch64", aarch64::suite),
    ("arm", arm::suite),
    ("arm-intrinsics", arm::intrinsics::suite),
    ("amdgpu", amdgpu::compiled_suite),
    ("amdgpu-folding", amdgpu::folded_suite),
    ("amdgpu-matrices", amdgpu::matrices_suite),
    ("amdgpu-tables", amdgpu::tables_suite),
    ("codegen", codegen::suite),
    ("mnemonics", mnemonics::suite),
    ("fp128", quad::suite),
    ("systems", systems::suite),
    ("intrinsic-rows", intrinsic_rows::suite),
    ("listings", listings::suite),
    ("lli", lli::suite),
    ("filecheck", filecheck::suite),
    ("macros", macros::suite),
    ("proofs", proofs::suite),
    ("toolchains", toolchains::suite),
    ("triton", triton::suite),
];

/// Compares lanestep with LLVM's tools, QEMU and Z3, installing them with apt if they are missing.
#[derive(Parser)]
struct Options {
    /// The suites to run; all of them if none is named.
    #[arg(value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| suite.0)))]
    suites: Vec<String>,
    /// Rewrite the recorded results that `cargo xtask test` replays.
    #[arg(long)]
    record: bool,
    /// The seed of every random choice.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Try this many times the usual number of cases.
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Run only the cases whose name contains this text.
    #[arg(long, default_value = "")]
    only: String,
}

impl Options {
    /// How many cases to try, given the number that fits CI.
    fn count(&self, usual: usize) -> usize {
        (usual as f64 * self.scale).ceil() as usize
    }

    /// Under `--record`, writes a file of results. The path is relative to the workspace, where xtask runs us.
    fn save(&self, path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        if self.record {
            std::fs::create_dir_all(Path::new(path).parent().context("a recording needs a folder")?)?;
            std::fs::write(path, contents).with_context(|| format!("cannot write {path}"))?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    let mut status = ExitCode::SUCCESS;
    for (name, suite) in SUITES {
        if !options.suites.is_empty() && !options.suites.iter().any(|wanted| wanted == name) {
            continue;
        }
        let began = Instant::now();
        match suite(&options) {
            Ok(summary) => println!("{name}: {summary} ({:.0} s)", began.elapsed().as_secs_f64()),
            Err(error) => {
                println!("{name}: FAILED: {error:#}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
