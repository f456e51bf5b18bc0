//! The gallery's bug that only the prover finds.

use lanestep_core::{CheckOptions, OUT_OF_BUDGET, Verdict};

use crate::case;

const IR: &str = include_str!("../../../../../examples/checking/02-rare-division.ll");
const ASM: &str = include_str!("../../../../../examples/checking/02-rare-division.s");

fn options(seed: u64, proof_effort: u32) -> CheckOptions {
    let mut options = CheckOptions::default();
    (options.seed, options.proof_effort) = (seed, proof_effort);
    options
}

#[test]
fn testing_misses_the_rare_division_and_the_prover_finds_it() {
    let case = case("neon", IR, ASM);
    for seed in 0..6 {
        assert_eq!(case.check(&options(seed, 0)).verdict, Verdict::Match, "seed {seed}");
    }
    let usual = CheckOptions::default();
    for report in [case.check(&usual), case.prove(&usual).unwrap()] {
        assert_eq!(report.verdict, Verdict::Mismatch);
        let nanoseconds = report.witness.unwrap().arguments[0].parse::<i64>().unwrap() as u32;
        assert!([2_999_999_999, 3_999_999_999].contains(&nanoseconds), "{nanoseconds}");
    }
}

#[test]
fn the_rare_division_is_proved_once_it_is_mended_as_its_notes_say() {
    let mended = ASM.replace("  movw", "  lsr r0, r0, #9\n  movw").replace("#29", "#20");
    assert!(case("neon", IR, &mended).prove(&CheckOptions::default()).unwrap().proved);
    let slow = mended.replace("  bx lr", "  movw r1, #5000\n1: subs r1, r1, #1\n  bne 1b\n  bx lr");
    assert_eq!(case("neon", IR, &slow).prove(&CheckOptions::default()).unwrap_err(), OUT_OF_BUDGET);
}
