//! What can differ between the sides of a hunk while they leave the same values behind.

use lanestep_machine::asm::Statement;

use super::footprint::Footprint;
use super::safeguards;
use crate::case::Runnable;

pub(super) const ACCESSES_DIFFER: &str =
    "memory is accessed in another order, width or number of times, which matters if it is volatile or shared";

pub(super) struct Unseen {
    /// For each side, its own instructions that have not yet been seen to do anything.
    idle: [Vec<usize>; 2],
}

fn statements(side: &Runnable) -> &[Statement] {
    &side.program.layout().statements
}

fn is_alike(one: &Statement, other: &Statement) -> bool {
    (&one.mnemonic, &one.operands) == (&other.mnemonic, &other.operands)
}

fn is_harmless(side: &Runnable, statement: &Statement) -> bool {
    side.instruction_set().is_hint(&statement.mnemonic) || safeguards::of(side, statement).is_some()
}

impl Unseen {
    pub fn new(sides: [&Runnable; 2]) -> Self {
        let idle = [0, 1].map(|side| {
            let (own, other) = (statements(sides[side]), statements(sides[1 - side]));
            let count = |among: &[Statement], index: usize| among.iter().filter(|it| is_alike(it, &own[index])).count();
            (0..own.len())
                .filter(|&index| !is_harmless(sides[side], &own[index]) && count(own, index) > count(other, index))
                .collect()
        });
        Self { idle }
    }

    pub fn has_idle(&self) -> bool {
        self.idle.iter().any(|idle| !idle.is_empty())
    }

    pub fn note(&mut self, footprints: &[Footprint; 2]) {
        for (idle, footprint) in self.idle.iter_mut().zip(footprints) {
            idle.retain(|instruction| footprint.effective.binary_search(instruction).is_err());
        }
    }

    /// Why sides that agreed on every input may still differ.
    pub fn difference(&self, sides: [&Runnable; 2]) -> Option<String> {
        let differ = |list: fn(&Runnable) -> Vec<String>| list(sides[0]) != list(sides[1]);
        if differ(demands) {
            Some("the ordering, cache control or alignment of an access changes".to_owned())
        } else if differ(access_kinds) {
            Some("another instruction makes an access, and may need another alignment or address space".to_owned())
        } else if differ(mode_changes) {
            Some("the float mode is set in another way".to_owned())
        } else if differ(estimates) {
            Some("the approximate instructions change".to_owned())
        } else {
            let idle = [1, 0].into_iter().find_map(|side| statements(sides[side]).get(*self.idle[side].first()?))?;
            Some(format!("{} changes, and was not seen to do anything", idle.mnemonic))
        }
    }
}

fn accesses(side: &Runnable) -> impl Iterator<Item = &Statement> {
    let set = side.instruction_set();
    statements(side).iter().filter(|it| set.accesses_memory(&it.mnemonic, &it.operands.to_ascii_lowercase()))
}

fn operation(side: &Runnable, statement: &Statement) -> String {
    side.instruction_set().operation(&statement.mnemonic).to_owned()
}

fn access_kinds(side: &Runnable) -> Vec<String> {
    accesses(side).map(|it| operation(side, it)).collect()
}

/// A run starts in the default mode, where a return to that mode does nothing.
fn mode_changes(side: &Runnable) -> Vec<String> {
    let sets_mode = |it: &&Statement| side.instruction_set().sets_mode(&it.mnemonic);
    statements(side).iter().filter(sets_mode).map(ToString::to_string).collect()
}

/// Those of each access that has any, with how many accesses come before it.
fn demands(side: &Runnable) -> Vec<String> {
    let of = |(place, it): (usize, &Statement)| {
        let demands = safeguards::demands(side, it);
        (!demands.is_empty()).then(|| format!("{place} {demands:?}"))
    };
    accesses(side).enumerate().filter_map(of).collect()
}

/// They run correctly rounded, so that a run cannot tell them from exact ones.
fn estimates(side: &Runnable) -> Vec<String> {
    let approximate = statements(side).iter().enumerate().filter(|(index, _)| side.describe(*index).approximate);
    let mut names: Vec<_> = approximate.map(|(_, it)| operation(side, it)).collect();
    names.sort();
    names
}
