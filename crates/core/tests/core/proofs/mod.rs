//! The prover alone, on right asm and on asm that is wrong for a few inputs.

mod arm;
mod gallery;
mod giving_up;
mod gpu;
mod mutants;
mod premises;
mod reports;

use lanestep_core::{CheckOptions, Report, Verdict};

use crate::case;

fn alone() -> CheckOptions {
    let mut options = CheckOptions::default();
    options.inputs = Some(0);
    options
}

fn prove(target: &str, ir: &str, asm: &str) -> Report {
    case(target, ir, &asm.replace("; ", "\n")).check(&alone())
}

#[track_caller]
fn is_proved(target: &str, ir: &str, asm: &str) {
    let report = prove(target, ir, asm);
    assert!(report.proved && report.verdict == Verdict::Match, "{}: {}", report.verdict, report.reason);
}

/// The prover finds an input, and the executors differ on it for this reason.
#[track_caller]
fn is_refuted(target: &str, ir: &str, asm: &str, reason: &str) {
    let report = prove(target, ir, asm);
    assert!(report.verdict == Verdict::Mismatch && report.reason.contains(reason), "{}", report.reason);
    assert!(!report.proved && report.witness.is_some());
}

#[track_caller]
fn is_not_proved(target: &str, ir: &str, asm: &str, reason: &str) {
    let report = prove(target, ir, asm);
    assert!(!report.proved && report.reason.contains(reason), "{}: {}", report.verdict, report.reason);
}
