//! The built-in compiler's asm: `llvm-mc` has to assemble it, and it has to compute what the IR says, on our executors
//! and on QEMU.

mod llvm_tests;
pub mod platform;
mod programs;
mod qemu;
mod random;

use anyhow::{Result, ensure};

use crate::Options;
use platform::{PLATFORMS, Platform};

/// What has held so far, and what has not.
#[derive(Default)]
struct Tally {
    assembled: usize,
    matched: usize,
    /// Random functions that flush subnormals or reach the step limit on every input.
    inconclusive: usize,
    runs_on_qemu: usize,
    failures: Vec<String>,
}

type Part = fn(&Options, &Platform, &mut Tally) -> Result<()>;

const PARTS: [(&str, Part); 4] =
    [("c", programs::from_c), ("rust", programs::from_rust), ("random", random::functions), ("qemu", random::on_qemu)];

/// A case's name is its part and platform, such as `c gfx900`.
pub fn suite(options: &Options) -> Result<String> {
    let mut tally = Tally::default();
    for platform in &PLATFORMS {
        for (part, run) in PARTS {
            let name = format!("{part} {}", platform.name);
            if name.contains(&options.only)
                && let Err(error) = run(options, platform, &mut tally)
            {
                tally.failures.push(format!("{name}: {error:#}"));
            }
        }
    }
    let mut llvm_tests = "";
    if "llvm-tests".contains(&options.only) {
        match llvm_tests::compare(&mut tally) {
            Ok(summary) => llvm_tests = summary,
            Err(error) => tally.failures.push(format!("llvm-tests: {error:#}")),
        }
    }
    let Tally { assembled, matched, inconclusive, runs_on_qemu, failures } = tally;
    ensure!(failures.is_empty(), "{} cases fail\n{}", failures.len(), failures.join("\n"));
    ensure!(inconclusive <= 1 + matched / 50, "{inconclusive} random functions are inconclusive");
    Ok(format!(
        "{assembled} functions assemble, {matched} match their IR, {inconclusive} are inconclusive, \
         {runs_on_qemu} runs agree on QEMU{llvm_tests}"
    ))
}
