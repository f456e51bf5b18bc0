//! Typed asm belongs to a function and a target. When either changes it is put aside, and it comes back with them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use lanestep_core::TargetChoice;
use lanestep_core::view::Outline;
use serde::{Deserialize, Serialize};

use crate::{Source, Work};

/// A typed text that is not on the screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aside {
    pub function: String,
    /// Its target's llc flags. `None` if it was typed for another text: then only the user brings it back.
    pub flags: Option<String>,
    pub text: Arc<str>,
    /// Whether it was what ran when its case was left.
    pub was_in_use: bool,
}

/// llc's output for a module holds the asm of each function that it has a label for.
fn labels(asm: &str) -> impl Iterator<Item = &str> {
    asm.lines().filter_map(|line| Some(line.split_once(':')?.0))
}

/// Where the latest text for a case is: one typed for the function itself, or else one that holds it too.
fn find(asides: &[Aside], function: &str, flags: &str, is_wanted: impl Fn(&Aside) -> bool) -> Option<usize> {
    let fits = |aside: &Aside| aside.flags.as_deref() == Some(flags) && is_wanted(aside);
    let holds_it = |aside: &Aside| fits(aside) && labels(&aside.text).any(|label| label == function);
    let own = asides.iter().rposition(|aside| fits(aside) && aside.function == function);
    own.or_else(|| asides.iter().rposition(holds_it))
}

fn keep(asides: &mut Vec<Aside>, new: Aside) {
    asides.retain(|old| (&old.function, &old.flags, &old.text) != (&new.function, &new.flags, &new.text));
    asides.extend((!new.text.trim().is_empty()).then_some(new));
}

impl Work {
    fn function_name(&self) -> String {
        self.function.clone().unwrap_or_default()
    }

    /// Takes a side's own asm off the screen.
    pub(crate) fn put_asm_aside(&mut self, index: usize, outline: &Outline, was_in_use: bool) {
        let (shown, flags) = (self.function_name(), Some(self.flags(index, outline)));
        let side = &mut self.sides[index];
        let function = side.asm_typed_for.take().unwrap_or(shown);
        let is_typed = !std::mem::take(&mut side.asm_is_untouched) && side.source == Source::Text;
        if let Some(text) = side.asm.take().filter(|_| is_typed) {
            keep(&mut self.asm_aside, Aside { function, flags, text, was_in_use });
        }
        if side.source == Source::Text {
            side.source = Source::Auto;
        }
    }

    /// Shows the asm that was typed for a side's case, and says whether there is any.
    pub(crate) fn take_asm_back(&mut self, index: usize, outline: &Outline, only_if_in_use: bool) -> bool {
        let (function, flags) = (self.function_name(), self.flags(index, outline));
        let found = find(&self.asm_aside, &function, &flags, |aside| aside.was_in_use || !only_if_in_use);
        let Some(aside) = found.map(|at| self.asm_aside.remove(at)) else { return false };
        let side = &mut self.sides[index];
        (side.source, side.asm) = (Source::Text, Some(aside.text));
        side.asm_typed_for = Some(aside.function).filter(|typed_for| *typed_for != function);
        true
    }

    /// Clears a side of all that belongs to its function and target.
    pub(crate) fn leave_case(&mut self, index: usize, outline: &Outline) {
        self.put_asm_aside(index, outline, true);
        let (function, flags) = (self.function_name(), Some(self.flags(index, outline)));
        if let Some(layout) = self.sides[index].layout.take() {
            keep(&mut self.layouts_aside, Aside { function, flags, text: layout.into(), was_in_use: true });
        }
        self.sides[index].breakpoints.clear();
    }

    pub(crate) fn enter_case(&mut self, index: usize, outline: &Outline) {
        self.take_asm_back(index, outline, true);
        let found = find(&self.layouts_aside, &self.function_name(), &self.flags(index, outline), |_| true);
        let side = &mut self.sides[index];
        side.layout = found.map(|at| self.layouts_aside.remove(at).text.to_string());
        if side.source == Source::Checks && matches!(side.target, Some(TargetChoice::Flags(_))) {
            side.source = Source::Auto;
        }
    }

    pub(crate) fn switch_function(&mut self, next: String, outline: &Outline) {
        (0..self.sides.len()).rev().for_each(|side| self.leave_case(side, outline));
        let input = std::mem::take(&mut self.input);
        if input != Default::default() {
            self.other_inputs.insert(self.function_name(), input);
        }
        self.input = self.other_inputs.remove(&next).unwrap_or_default();
        self.function = Some(next);
        (0..self.sides.len()).for_each(|side| self.enter_case(side, outline));
    }

    /// The typed asm that each case would run if it were chosen, by the indices of its function and its target.
    pub fn typed_cases(&self, outline: &Outline) -> BTreeMap<(usize, usize), Arc<str>> {
        let mut all = self.clone();
        (0..all.sides.len()).rev().for_each(|side| all.leave_case(side, outline));
        let (mut own, mut held) = (BTreeMap::new(), BTreeMap::new());
        for aside in all.asm_aside.iter().filter(|aside| aside.was_in_use) {
            let labels: HashSet<&str> = labels(&aside.text).collect();
            let targets = outline.targets.iter().enumerate();
            for (target, _) in targets.filter(|(_, option)| Some(option.llc_args.join(" ")) == aside.flags) {
                for (index, function) in outline.functions.iter().enumerate() {
                    if function.name == aside.function {
                        own.insert((index, target), aside.text.clone());
                    } else if labels.contains(function.name.as_str()) {
                        held.insert((index, target), aside.text.clone());
                    }
                }
            }
        }
        held.append(&mut own);
        held
    }
}
