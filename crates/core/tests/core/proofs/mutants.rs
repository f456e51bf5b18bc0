//! Whatever testing catches, the prover must not prove.

use lanestep_bits::Rng;
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetOption, Verdict};

use super::alone;
use crate::case;

const FUNCTIONS: [&str; 4] = [
    "define i64 @f(i64 %a, i64 %b, i8 signext %c) {
      %wide = sext i8 %c to i64
      %sum = add i64 %a, %wide
      %less = icmp slt i64 %sum, %b
      %shifted = lshr i64 %b, 7
      %r = select i1 %less, i64 %sum, i64 %shifted
      ret i64 %r
    }",
    "define void @f(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 %n) {
    entry:
      %v = load <4 x i16>, ptr addrspace(1) %from
      %odd = trunc i32 %n to i1
      br i1 %odd, label %store, label %done
    store:
      %twice = add <4 x i16> %v, %v
      %next = getelementptr i16, ptr addrspace(1) %to, i32 4
      store <4 x i16> %twice, ptr addrspace(1) %next
      br label %done
    done:
      store i32 %n, ptr addrspace(1) %to
      ret void
    }",
    "define <2 x float> @f(<2 x float> %a, <2 x float> %b) {
      %product = fmul <2 x float> %a, %b
      %more = fcmp ogt <2 x float> %a, %b
      %negated = fneg <2 x float> %b
      %r = select <2 x i1> %more, <2 x float> %product, <2 x float> %negated
      ret <2 x float> %r
    }",
    "define <4 x i32> @f(<4 x i32> %a, i32 %x, i32 %at) {
      %lane = and i32 %at, 3
      %with = insertelement <4 x i32> %a, i32 %x, i32 %lane
      %r = shufflevector <4 x i32> %with, <4 x i32> undef, <4 x i32> <i32 3, i32 4, i32 1, i32 0>
      ret <4 x i32> %r
    }",
];

/// The asm with one instruction dropped, two swapped, or one digit changed.
fn mutated(asm: &str, rng: &mut Rng) -> String {
    let mut lines = Vec::from_iter(asm.lines().map(str::to_owned));
    let is_instruction = |line: &String| line.trim_start().starts_with(char::is_lowercase) && !line.contains(':');
    let instructions = Vec::from_iter((0..lines.len() - 1).filter(|&at| is_instruction(&lines[at])));
    let at = *rng.pick(&instructions);
    let digits = Vec::from_iter(lines[at].match_indices(char::is_numeric).map(|(column, _)| column));
    match rng.below(4) {
        0 => lines.swap(at, at + 1),
        1 => lines[at].clear(),
        _ if digits.is_empty() => lines[at].clear(),
        _ => {
            let column = *rng.pick(&digits);
            lines[at].replace_range(column..=column, &rng.below(4).to_string());
        }
    }
    lines.join("\n")
}

#[test]
fn no_mutant_that_testing_catches_is_proved() {
    let (mut rng, mut tests_only, mut caught) = (Rng::new(1), CheckOptions::default(), 0);
    (tests_only.proof_effort, tests_only.inputs) = (0, Some(60));
    for (target, ir) in ["neon", "mve", "gfx900", "gfx1100"].into_iter().flat_map(|it| FUNCTIONS.map(|ir| (it, ir))) {
        let spec = CaseSpec::new("f", TargetOption::named(target).unwrap().choice, AsmSource::Builtin);
        let compiled = Document::new(ir).case(&spec);
        for _ in 0..25 {
            let asm = mutated(&compiled.asm().text, &mut rng);
            let mutant = case(target, ir, &asm);
            if mutant.check(&tests_only).verdict == Verdict::Mismatch {
                assert!(!mutant.check(&alone()).proved, "{target}:\n{asm}");
                caught += 1;
            }
        }
    }
    assert!(caught > 150, "only {caught} mutants were caught");
}
