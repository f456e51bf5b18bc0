//! Compares two versions of a function's asm, of which the IR has only a declaration.
//!
//! The old asm takes the IR's place. An input on which it faults, breaks a rule of the machine or runs too long is one
//! that the function is not meant for, and is dropped. On the others the new asm has to return, store and call the same
//! (`verdict`). No IR says which instructions matter, so `same` also needs every one that differs to have been tried.

mod inputs;
mod objects;
mod ordering;
mod outside;
mod verdict;

use std::collections::BTreeMap;

use lanestep_bits::Rng;
use lanestep_data::build;
use lanestep_machine::{Coverage, asm::Statement};

use self::inputs::{Inputs, Trial};
use self::outside::{Run, Side};
use self::verdict::Finding;
use super::checked::{Checked, judge};
use super::{Comparison, Outcome, Replay};
use crate::case::Runnable;
use crate::{Case, CheckOptions};

const ASSUMED: [&str; 3] = [
    "the function is not meant for inputs on which the old asm faults",
    "no access is volatile",
    "a callee may read and change any memory but the frame",
];

impl Case {
    /// Says whether another version of this function's asm does the same as this one.
    ///
    /// If the IR defines the function, each is checked against it. If it only declares it, they are run side by side.
    ///
    /// ```
    /// use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetOption, diff::Outcome};
    ///
    /// let (document, target) = (Document::new("declare i32 @twice(i32)"), TargetOption::named("neon")?.choice);
    /// let case = |asm: &str| document.case(&CaseSpec::new("twice", target.clone(), AsmSource::Text(asm.into())));
    /// let (added, shifted) = (case("add r0, r0, r0\nbx lr"), case("lsl r0, r0, #1\nbx lr"));
    /// let comparison = added.compare(&shifted, &CheckOptions::default());
    /// assert_eq!(comparison.outcome, Outcome::Same);
    /// # Ok::<(), lanestep_core::Message>(())
    /// ```
    pub fn compare(&self, new: &Case, options: &CheckOptions) -> Comparison {
        if self.declaration().is_none() {
            let sides = [self, new].map(|case| Checked::new(case.clone(), options));
            let against_ir = Some(sides.each_ref().map(|side| side.report.verdict));
            return build!(Comparison { against_ir, ..judge(sides.each_ref()) });
        }
        let sides = match [Side::of(self, "old"), Side::of(new, "new")] {
            [Ok(old), Ok(new)] => [old, new],
            [Err(why), _] | [_, Err(why)] => return Comparison::undecided(why),
        };
        let shape = |side: &Side<'_>| {
            (side.runnable.target.arch, side.runnable.target.is_big_endian(), side.runnable.program.wave_size())
        };
        if shape(&sides[0]) != shape(&sides[1]) {
            return Comparison::undecided("the targets differ in their architecture, byte order or wave size");
        }
        let coverage = sides.each_ref().map(|side| vec![0; side.runnable.program.layout().statements.len()]);
        let mut search =
            Search { cases: [self, new], sides: &sides, coverage, compared: 0, dropped: BTreeMap::new(), doubt: None };
        let comparison = search.run(options);
        let assumed = ASSUMED.into_iter().map(str::to_owned).chain(self.preconditions().unwrap_or_default()).collect();
        build!(Comparison { inputs_compared: search.compared, assumed, ..comparison })
    }
}

struct Search<'a> {
    cases: [&'a Case; 2],
    sides: &'a [Side<'a>; 2],
    /// What each side's instructions have done on the inputs that were compared.
    coverage: [Vec<u8>; 2],
    compared: u32,
    /// How often each reason dropped an input.
    dropped: BTreeMap<String, u32>,
    /// The first difference that may not matter.
    doubt: Option<Comparison>,
}

impl Search<'_> {
    fn run(&mut self, options: &CheckOptions) -> Comparison {
        let mut inputs = Inputs::new(self.sides, Rng::new(options.seed));
        while let Some((trial, old)) = inputs.next(options.inputs) {
            if let Some(why) = old.unfit(self.sides[0].runnable) {
                *self.dropped.entry(why).or_default() += 1;
                continue;
            }
            let new = self.sides[1].run(&trial, old.patience(), 0);
            self.compared += 1;
            match verdict::between(self.sides, &trial, [&old, &new]) {
                Some(found) if found.outcome == Outcome::Different => return self.on_input(&trial, found, &old),
                Some(found) if self.doubt.is_none() => self.doubt = Some(self.on_input(&trial, found, &old)),
                _ => {}
            }
            let is_new = self.cover([&old, &new]);
            inputs.compared(trial, is_new, (0..2).any(|side| self.untried(side).next().is_some()));
        }
        if self.compared == 0 {
            let main = self.dropped.iter().max_by_key(|(_, count)| **count);
            return Comparison::undecided(
                main.map_or("no input was tried".to_owned(), |(why, _)| format!("on every input the old asm {why}")),
            );
        }
        let unseen = || self.untried_of_its_own().or_else(|| verdict::unseen(self.sides)).map(Comparison::undecided);
        let same = Comparison::new(Outcome::Same, format!("on {} inputs", self.compared));
        let unproved_because = Some("a proof needs the function's IR".to_owned());
        self.doubt.clone().or_else(unseen).unwrap_or(build!(Comparison { unproved_because, ..same }))
    }

    /// Says whether the runs did anything new.
    fn cover(&mut self, runs: [&Run; 2]) -> bool {
        let before = self.coverage.clone();
        for (all, run) in self.coverage.iter_mut().zip(runs) {
            let flags = run.machine.iter().flat_map(|machine| machine.world().coverage.flags());
            all.iter_mut().zip(flags).for_each(|(all, seen)| *all |= seen);
        }
        before != self.coverage
    }

    /// In the functions that a side has entered: the instructions that never ran, or whose condition never held.
    fn untried(&self, side: usize) -> impl Iterator<Item = &Statement> {
        let (layout, seen) = (self.sides[side].runnable.program.layout(), &self.coverage[side]);
        let (mut entered, mut end) = (Vec::new(), 0);
        for index in (0..seen.len()).filter(|&index| seen[index] != 0) {
            if index >= end {
                end = layout.extent(index).end;
                entered.push(index..end);
            }
        }
        let set = self.sides[side].runnable.instruction_set();
        let is_untried = move |index: &usize| {
            let mnemonic = &layout.statements[*index].mnemonic;
            let never_held = seen[*index] == Coverage::RAN | Coverage::FALSE && set.decides(mnemonic);
            never_held || seen[*index] & Coverage::RAN == 0 && !set.is_filler(mnemonic)
        };
        entered.into_iter().flatten().filter(is_untried).map(|index| &layout.statements[index])
    }

    /// What is untried does not matter if both sides are the same instructions and data throughout.
    fn untried_of_its_own(&self) -> Option<String> {
        let text = |runnable: &Runnable| {
            let layout = runnable.program.layout();
            let directives = layout.directives.iter().map(|it| format!("{} {}", it.name, it.arguments));
            let labels = layout.names().map(|name| format!("{name} {:?}", layout.evaluate(name, 0).ok()));
            let mut text: Vec<String> = layout.statements.iter().map(ToString::to_string).chain(directives).collect();
            text.extend(std::collections::BTreeSet::from_iter(labels));
            (text, layout.placed.bytes.clone())
        };
        let (side, first) = [1, 0].into_iter().find_map(|side| Some((side, self.untried(side).next()?)))?;
        (text(self.sides[0].runnable) != text(self.sides[1].runnable)).then(|| {
            format!(
                "no input made the {} asm carry out the {} on line {}",
                self.sides[side].name, first.mnemonic, first.line
            )
        })
    }

    fn on_input(&self, trial: &Trial, found: Finding, old: &Run) -> Comparison {
        let (runnable, Finding { outcome, reason, difference, item }) = (self.sides[0].runnable, found);
        let state = trial.input.store(runnable);
        let arguments = self.cases[0].describe(&state).arguments.into_iter();
        let mut input: Vec<_> = arguments.map(|argument| (argument.name, argument.text)).collect();
        // A start state holds neither what a callee does nor the asm's own globals.
        let has_calls = trial.input.is_hostile && old.has_calls();
        let has_globals = self.sides[0].objects.varies(trial.changes_globals);
        input.extend(has_calls.then(|| ("callees".to_owned(), "overwrite memory".to_owned())));
        input.extend(has_globals.then(|| ("globals".to_owned(), "other than at the program's start".to_owned())));
        let lane = item % runnable.program.wave_size();
        let replay =
            (!has_calls && !has_globals).then(|| Replay::new(self.cases.map(|case| case.asm().text), state, lane));
        build!(Comparison {
            input,
            replay,
            differences: Vec::from_iter(difference),
            ..Comparison::new(outcome, reason)
        })
    }
}
