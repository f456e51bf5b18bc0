//! Fits the work to what its text turns out to hold. An edit may rename a function, move a RUN line, or remove either.

use lanestep_core::view::{FunctionOutline, Outline};
use lanestep_core::{TargetChoice, TargetOption};

use crate::Work;

/// What is remembered from one reading of a text to the next.
#[derive(Default)]
pub(crate) struct Continuity {
    /// The chosen function, while the text lacks it. In the middle of typing, a name may be no name.
    pub missing: Option<FunctionOutline>,
    /// The target that was shown before a paste, for a text that names none.
    pub earlier_flags: Option<String>,
    /// The function that was shown then, for a text that has it too.
    pub earlier_function: Option<String>,
}

impl Work {
    pub(crate) fn fit(&mut self, old: &Outline, new: &Outline, continuity: &mut Continuity) {
        let earlier = continuity.earlier_flags.take().map(TargetChoice::Flags);
        (0..self.sides.len()).for_each(|side| self.fit_target(side, old, new, earlier.clone()));
        self.follow_renaming(old, new, continuity);
        let Some(first) = new.functions.first().map(|function| function.name.clone()) else { return };
        match &self.function {
            None => {
                let earlier = continuity.earlier_function.take().filter(|name| find(new, name).is_some());
                self.function = earlier.or(Some(first));
            }
            Some(name) if find(new, name).is_none() => {
                continuity.missing = continuity.missing.take().or_else(|| find(old, name).cloned());
                self.switch_function(first, new);
            }
            Some(_) => {}
        }
    }

    fn fit_target(&mut self, index: usize, old: &Outline, new: &Outline, earlier: Option<TargetChoice>) {
        let chosen = self.sides[index].target.clone();
        if let Some(target) = chosen.as_ref().and_then(|chosen| same_target(chosen, old, new)) {
            self.sides[index].target = Some(target);
            return;
        }
        let first = |options: &[TargetOption]| options.first().map(|option| option.choice.clone());
        let flags = Some(self.flags(index, old)).filter(|flags| !flags.is_empty());
        // Asm that was typed for a RUN line keeps its target, even while that line cannot be read.
        if let Some(flags) = flags.filter(|_| self.sides[index].typed_asm().is_some()) {
            self.sides[index].target = Some(TargetChoice::Flags(flags));
            return;
        }
        if chosen.is_some() {
            self.leave_case(index, old);
        }
        self.sides[index].target = first(&new.targets).or(earlier).or_else(|| first(&TargetOption::presets()));
        if chosen.is_some() {
            self.enter_case(index, new);
        }
    }

    /// A function with a new name, on the very lines of one that is gone, is that function.
    fn follow_renaming(&mut self, old: &Outline, new: &Outline, continuity: &mut Continuity) {
        let renamed = |gone: &FunctionOutline| {
            let now = new.functions.get(new.functions.partition_point(|other| other.first_line < gone.first_line))?;
            let is_in_place = (now.first_line, now.last_line) == (gone.first_line, gone.last_line);
            let is_new = || find(new, &gone.name).is_none() && find(old, &now.name).is_none();
            (is_in_place && now.name != gone.name && is_new()).then(|| now.name.clone())
        };
        let chosen = self.function.as_ref().and_then(|name| find(old, name));
        if new.functions.is_empty() {
            continuity.missing = continuity.missing.take().or_else(|| chosen.cloned());
        }
        let with_work = |function: &&FunctionOutline| {
            Some(*function) == chosen
                || self.other_inputs.contains_key(&function.name)
                || self.asm_aside.iter().any(|aside| aside.function == function.name)
        };
        let candidates = old.functions.iter().filter(with_work);
        let renamings: Vec<_> = candidates.filter_map(|gone| Some((gone.name.clone(), renamed(gone)?))).collect();
        renamings.iter().for_each(|(from, to)| self.rename(from, to));

        let Some(missing) = &continuity.missing else { return };
        let Some(name) = find(new, &missing.name).map(|found| found.name.clone()).or_else(|| renamed(missing)) else {
            return;
        };
        self.rename(&missing.name, &name);
        if self.function.as_ref() != Some(&name) {
            self.switch_function(name, new);
        }
        continuity.missing = None;
    }

    fn rename(&mut self, from: &str, to: &str) {
        // What was typed under the new name before it came back into use stays under the old one.
        let swap = |name: &mut String| match name.as_str() {
            same if same == from => to.clone_into(name),
            same if same == to => from.clone_into(name),
            _ => {}
        };
        self.function.iter_mut().for_each(swap);
        self.sides.iter_mut().filter_map(|side| side.asm_typed_for.as_mut()).for_each(swap);
        self.asm_aside.iter_mut().chain(&mut self.layouts_aside).for_each(|aside| swap(&mut aside.function));
        let mut inputs = Vec::from_iter(std::mem::take(&mut self.other_inputs));
        inputs.iter_mut().for_each(|(name, _)| swap(name));
        self.other_inputs = inputs.into_iter().collect();
    }
}

fn find<'a>(outline: &'a Outline, name: &str) -> Option<&'a FunctionOutline> {
    outline.functions.iter().find(|function| function.name == name)
}

/// What a choice among the old text's targets is among the new one's.
fn same_target(chosen: &TargetChoice, old: &Outline, new: &Outline) -> Option<TargetChoice> {
    if matches!(chosen, TargetChoice::Flags(flags) if !flags.is_empty()) {
        return Some(chosen.clone());
    }
    let Some(at) = old.targets.iter().position(|option| option.choice == *chosen) else {
        return new.targets.iter().any(|option| option.choice == *chosen).then(|| chosen.clone());
    };
    let was = &old.targets[at];
    let in_place = new.targets.get(at).filter(|_| new.targets.len() == old.targets.len());
    let candidates = || in_place.into_iter().chain(&new.targets).filter(|option| option.llc_args == was.llc_args);
    let found = candidates().find(|option| option.label == was.label).or_else(|| candidates().next());
    found.or(in_place).map(|option| option.choice.clone())
}
