//! Compares two versions of one function's asm, by checking both against the same IR.

use lanestep_data::build;

use super::checked::{Checked, judge};
use super::pairing::Version;
use super::{Comparison, Outcome, UNCHANGED};
use crate::{AsmSource, CaseSpec, CheckOptions, Verdict};

/// One function under one RUN line, in the old file and the new.
pub struct FunctionChange {
    /// The function and its RUN line.
    pub subject: String,
    /// `None` where that file has no CHECK lines for it.
    pub(super) sides: [Option<Version>; 2],
    /// Whether the files differ only in their comments.
    pub(super) is_same_module: bool,
}

impl Version {
    fn check(&self, asm: AsmSource, options: &CheckOptions) -> Checked {
        Checked::new(self.document.case(&CaseSpec::new(&self.function, self.run.choice.clone(), asm)), options)
    }
}

impl FunctionChange {
    /// Checks each side against the IR, and tries on each the input on which the other is wrong.
    pub fn compare(&self, options: &CheckOptions) -> Comparison {
        let (old, new) = match &self.sides {
            [Some(old), Some(new)] => (old, new),
            [_, None] => return Comparison::undecided("only the old file has its asm"),
            [None, Some(new)] => {
                let verdict = new.check(AsmSource::Checks, options).report.verdict;
                return Comparison::undecided(format!("only the new file has its asm; against the IR: {verdict}"));
            }
        };
        if let Some(why) = new.asm.as_ref().err().or(old.asm.as_ref().err()) {
            return Comparison::undecided(why.to_string());
        }
        let is_same_target = old.run.is_same_target(&new.run);
        if (&old.ir, &old.asm, &old.rest) == (&new.ir, &new.asm, &new.rest) && is_same_target {
            return Comparison::new(Outcome::Same, UNCHANGED);
        }
        let own = [old, new].map(|version| version.check(AsmSource::Checks, options));
        let mut comparison = if self.is_same_module && is_same_target {
            judge([&own[0], &own[1]])
        } else {
            compare_across([old, new], &own, options)
        };
        if comparison.outcome == Outcome::Same && old.rest != new.rest {
            let undecided = Comparison::undecided("the kernel descriptor changes");
            comparison = build!(Comparison { inputs_compared: comparison.inputs_compared, ..undecided });
        }
        build!(Comparison { against_ir: Some(own.map(|side| side.report.verdict)), ..comparison })
    }
}

/// Where the IR or the target changed too, as by an added attribute, each asm is also checked in the other's file.
fn compare_across([old, new]: [&Version; 2], own: &[Checked; 2], options: &CheckOptions) -> Comparison {
    // Asm that is wrong only in the other's file shows that the files differ, and nothing about the asm.
    let is_fair = |moved: &Checked, at_home: &Checked| {
        moved.report.verdict != Verdict::Mismatch || at_home.report.verdict == Verdict::Mismatch
    };
    let old_moved = new.check(AsmSource::Llc(own[0].asm().into()), options);
    let in_new = judge([&old_moved, &own[1]]);
    if in_new.outcome == Outcome::Different && is_fair(&old_moved, &own[0]) {
        return in_new;
    }
    let new_moved = old.check(AsmSource::Llc(own[1].asm().into()), options);
    let in_old = judge([&own[0], &new_moved]);
    let are_both_fair = is_fair(&old_moved, &own[0]) && is_fair(&new_moved, &own[1]);
    match in_old.outcome {
        Outcome::Different if is_fair(&new_moved, &own[1]) => in_old,
        Outcome::Same if in_new.outcome == Outcome::Same && in_old.proved => in_new,
        Outcome::Same if in_new.outcome == Outcome::Same => in_old,
        Outcome::Undecided if are_both_fair && in_old.reason == in_new.reason => in_new,
        _ if old.run.is_same_target(&new.run) => Comparison::undecided("the IR changed"),
        _ => Comparison::undecided("the target changed"),
    }
}
