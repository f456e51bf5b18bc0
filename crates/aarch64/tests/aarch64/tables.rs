//! Replays what QEMU did with an instance of every instruction, and keeps the reference page current.

use std::collections::BTreeSet;

use lanestep_aarch64::tables::{self, State, Trial, Untried};
use lanestep_bits::Rng;
use lanestep_machine::{Stop, spelling};

/// Rows of CPU, mnemonic, asm, seed and the digest of QEMU's end states: `cargo xtask oracle aarch64 --record`.
const RECORDING: &str = include_str!("qemu.tsv");

fn rows() -> impl Iterator<Item = [&'static str; 5]> {
    RECORDING.lines().map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

fn trial(cpu: &str, asm: &str) -> Trial {
    Trial::new(&format!("{cpu}-linux-gnu"), asm).unwrap_or_else(|problem| panic!("{asm}: {problem}"))
}

#[test]
fn every_instruction_does_what_qemu_did() {
    let differs = |[cpu, _, asm, seed, digest]: &[&str; 5]| {
        let runs = trial(cpu, asm).run(seed.parse().unwrap()).unwrap();
        format!("{:08x}", State::digest(runs.iter().map(|(_, end)| end))) != *digest
    };
    let wrong: Vec<_> = rows().filter(differs).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// How some step of a sample differs from its terms, or does what a review cannot tell by its text.
fn disagreement(cpu: &str, asm: &str, seed: u64) -> Option<String> {
    let trial = trial(cpu, asm);
    let (program, registers) = (trial.program(), trial.program().registers());
    let mut meanings = Vec::new();
    for (index, statement) in program.layout().statements.iter().enumerate() {
        let Ok(meaning) = program.meaning(index) else { return Some(format!("{statement} has no term")) };
        if let Some(untold) = spelling::untold(&lanestep_aarch64::Aarch64, statement, &meaning) {
            return Some(format!("{statement}: {untold}"));
        }
        meanings.push(meaning);
    }
    for (start, _) in trial.run(seed).unwrap() {
        let (mut machine, mut stop) = (trial.start(&start).unwrap(), Stop::Paused);
        while let (Stop::Paused, Some(position)) = (stop, machine.position(0)) {
            let before = machine.clone_box();
            stop = machine.run(1);
            if let Some(how) = meanings[position.instruction].disagreement_in(&registers, program, &*before, &*machine)
            {
                return Some(format!("{cpu}: {asm}: {how}"));
            }
        }
    }
    None
}

#[test]
fn every_recorded_step_agrees_with_its_terms() {
    let wrong =
        Vec::from_iter(rows().filter_map(|[cpu, _, asm, seed, _]| disagreement(cpu, asm, seed.parse().unwrap())));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_forms_that_qemu_lacks_agree_with_their_terms() {
    let untried = [
        "abs w0, w1; abs x2, x3; ctz w4, w5; ctz x6, x7; cnt w8, w9",
        "smax w0, w1, #-3; smin x2, x3, x4; umax w5, w6, w7; umin x8, x9, #200",
        "swppal x0, x1, [x2]",
        "ldclrp x0, x1, [x2]",
        "ldsetp x0, x1, [x2]",
        "pacia x0, sp; xpaci x0; mrs x1, tpidr_el0; ldraa x2, [x3, #8]!",
    ];
    assert_eq!(Vec::from_iter(untried.iter().filter_map(|asm| disagreement("aarch64", asm, 1))), [""; 0]);
}

#[test]
fn every_form_has_an_instance_and_every_instruction_a_recording() {
    let recorded: BTreeSet<_> = rows().map(|[_, mnemonic, ..]| mnemonic).collect();
    for sample in tables::samples(&mut Rng::new(1)) {
        match sample {
            Ok(sample) => assert!(recorded.contains(&*sample.mnemonic), "{sample:?}"),
            Err(Untried { reason, name }) => assert!(reason.is_some(), "a form of {name} has no instance"),
        }
    }
}

#[test]
fn the_reference_is_current() {
    expect_test::expect_file!["../../../../docs/aarch64-instructions.md"].assert_eq(&tables::reference());
}

/// Each is held against older instructions with the manual's meaning, which QEMU has.
#[test]
fn the_forms_that_qemu_lacks_do_what_their_expansions_do() {
    let ends = |asm: &str, start: &State| {
        let mut machine =
            trial("aarch64", &format!("{asm}; cmp x0, x0; mov x9, #0; mov x10, #0")).start(start).unwrap();
        assert_eq!(machine.run(20), Stop::Finished, "{asm}");
        (Vec::from_iter((0..64).map(|unit| machine.unit(0, unit, 0))), Vec::from_iter(machine.world().memory.written()))
    };
    for (short, long) in [
        ("abs w0, w1", "cmp w1, #0; cneg w0, w1, mi"),
        ("abs x0, x1", "cmp x1, #0; cneg x0, x1, mi"),
        ("ctz w0, w1", "rbit w0, w1; clz w0, w0"),
        ("ctz x0, x1", "rbit x0, x1; clz x0, x0"),
        ("cnt x0, x1", "fmov d0, x1; cnt v0.8b, v0.8b; addv b0, v0.8b; fmov x0, d0"),
        ("smax w0, w1, #-3", "mov w9, #-3; cmp w1, w9; csel w0, w1, w9, gt"),
        ("smin x0, x1, x2", "cmp x1, x2; csel x0, x1, x2, lt"),
        ("umax w0, w1, w2", "cmp w1, w2; csel w0, w1, w2, hi"),
        ("umin x0, x1, #200", "mov x9, #200; cmp x1, x9; csel x0, x1, x9, lo"),
        ("swpp x0, x1, [x2]", "ldp x9, x10, [x2]; stp x0, x1, [x2]; mov x0, x9; mov x1, x10"),
        (
            "ldsetp x0, x1, [x2]",
            "ldp x9, x10, [x2]; orr x0, x9, x0; orr x1, x10, x1; stp x0, x1, [x2]; mov x0, x9; mov x1, x10",
        ),
        (
            "ldclrp x0, x1, [x2]",
            "ldp x9, x10, [x2]; bic x0, x9, x0; bic x1, x10, x1; stp x0, x1, [x2]; mov x0, x9; mov x1, x10",
        ),
    ] {
        for (start, _) in (0..4).flat_map(|seed| trial("aarch64", short).run(seed).unwrap()) {
            assert_eq!(ends(short, &start), ends(long, &start), "{short}");
        }
    }
}
