//! `cargo xtask bench`: measures the native build beside its peers, and prints a Markdown table.
//!
//! It runs from the workspace, after a release build of the command line. Its argument is a checkout of llvm-project,
//! or a folder of its tests.

mod checking;
mod loops;
mod scaling;

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result};

const REPEATS: usize = 7;

/// One line of the table.
struct Row {
    work: String,
    ours: String,
    peer: String,
}

fn main() -> Result<()> {
    let measurements: [fn() -> Result<Vec<Row>>; 5] =
        [checking::flagship, loops::neon, loops::hash, checking::growth, scaling::many_functions];
    println!("| Work | lanestep | Peer |\n|---|---|---|");
    for measure in measurements {
        for Row { work, ours, peer } in measure()? {
            println!("| {work} | {ours} | {peer} |");
        }
    }
    Ok(())
}

fn llvm_tests() -> Result<Vec<PathBuf>> {
    let folder = std::env::args_os().nth(1).context("name a checkout of llvm-project")?;
    Ok(lanestep_measure::Suite::find(folder.as_ref(), "")?.files)
}

/// Of the tests with this name, the one that lies in the fewest folders.
fn llvm_test(name: &str) -> Result<PathBuf> {
    let named = llvm_tests()?.into_iter().filter(|path| path.ends_with(name));
    named.min_by_key(|path| path.components().count()).with_context(|| format!("there is no test called {name}"))
}

/// The median of several timings, in seconds.
fn median(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut seconds = (0..REPEATS).map(|_| timed(&mut work)).collect::<Result<Vec<f64>>>()?;
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[REPEATS / 2])
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let began = Instant::now();
    work()?;
    Ok(began.elapsed().as_secs_f64())
}

/// The seconds that some work takes, and the CPU seconds of the processes that it waits for.
fn timed_with_cpu(work: impl FnOnce() -> Result<()>) -> Result<[f64; 2]> {
    let before = cpu_of_children()?;
    Ok([timed(work)?, cpu_of_children()? - before])
}

/// User and system time. Linux shows it in hundredths of a second, so only a sum over many runs is exact.
fn cpu_of_children() -> Result<f64> {
    const FIELDS_BEFORE: usize = 13;
    let status = std::fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = status.rsplit_once(')').context("/proc/self/stat has no name")?;
    let ticks = after_name.split_whitespace().skip(FIELDS_BEFORE).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}

/// A process's peak resident memory so far, as Linux counts it.
fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}
