//! What can differ between the sides of a hunk while they leave the same values behind.

use lanestep_machine::asm::Statement;

use super::footprint::Footprint;
use super::safeguards::{self, Safeguard};
use crate::case::Runnable;

pub(super) const ACCESSES_DIFFER: &str =
    "memory is accessed in another order, width or number of times, which matters if it is volatile or shared";

/// Instructions that only affect speed.
const HINTS: [&str; 4] = ["nop", "s_delay_alu", "s_clause", "s_code_end"];
const MODE_SETTERS: [&str; 3] = ["s_setreg", "s_denorm_mode", "s_round_mode"];
const RELOCATIONS: [&str; 2] = [":lower16:", ":upper16:"];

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

fn is_harmless(Statement { mnemonic, operands, .. }: &Statement) -> bool {
    let stem = mnemonic.split('.').next().unwrap_or_default();
    let opens_block = |start| stem.strip_prefix(start).is_some_and(|rest: &str| rest.chars().all(|c| "te".contains(c)));
    HINTS.contains(&stem) || opens_block("it") || opens_block("vpst") || Safeguard::of(mnemonic, operands).is_some()
}

impl Unseen {
    pub fn new(sides: [&Runnable; 2]) -> Self {
        let idle = [0, 1].map(|side| {
            let (own, other) = (statements(sides[side]), statements(sides[1 - side]));
            let count = |among: &[Statement], index: usize| among.iter().filter(|it| is_alike(it, &own[index])).count();
            (0..own.len())
                .filter(|&index| !is_harmless(&own[index]) && count(own, index) > count(other, index))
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
        if differ(symbols) {
            Some("the symbols change".to_owned())
        } else if differ(demands) {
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

/// Each side gives its symbols addresses by itself, so a run cannot tell one from another.
fn symbols(side: &Runnable) -> Vec<String> {
    let symbol = |word: &str| {
        let after_operator = || RELOCATIONS.iter().find_map(|operator| Some(word.split_once(operator)?.1));
        word.split_once('@').map(|(name, _)| name).or_else(after_operator).map(str::to_owned)
    };
    let mut names: Vec<_> =
        statements(side).iter().flat_map(|it| it.operands.split([' ', ','])).filter_map(symbol).collect();
    names.sort();
    names
}

fn accesses(side: &Runnable) -> impl Iterator<Item = &Statement> {
    const STARTS: [&str; 7] = ["ds_", "ldm", "stm", "vldm", "vstm", "push", "pop"];
    statements(side).iter().filter(|Statement { mnemonic, operands, .. }| {
        ["_load", "_store", "_atomic"].iter().any(|kind| mnemonic.contains(kind))
            || STARTS.iter().any(|start| mnemonic.starts_with(start))
            || !mnemonic.contains('_') && operands.split('[').skip(1).any(|rest| rest.starts_with(char::is_alphabetic))
    })
}

fn access_kinds(side: &Runnable) -> Vec<String> {
    accesses(side).map(|it| it.mnemonic.trim_end_matches(".w").to_owned()).collect()
}

/// A run starts in the default mode, where a return to that mode does nothing.
fn mode_changes(side: &Runnable) -> Vec<String> {
    let sets_mode = |it: &&Statement| MODE_SETTERS.iter().any(|start| it.mnemonic.starts_with(start));
    statements(side).iter().filter(sets_mode).map(ToString::to_string).collect()
}

/// Those of each access that has any, with how many accesses come before it.
fn demands(side: &Runnable) -> Vec<String> {
    let of = |(place, it): (usize, &Statement)| {
        let demands = safeguards::demands(&it.mnemonic, &it.operands.to_ascii_lowercase());
        (!demands.is_empty()).then(|| format!("{place} {}", demands.join(" ")))
    };
    accesses(side).enumerate().filter_map(of).collect()
}

/// They run correctly rounded, so that a run cannot tell them from exact ones.
fn estimates(side: &Runnable) -> Vec<String> {
    let approximate = statements(side).iter().enumerate().filter(|(index, _)| side.describe(*index).approximate);
    let mut names: Vec<_> =
        approximate.map(|(_, it)| it.mnemonic.trim_end_matches("_e32").trim_end_matches("_e64").to_owned()).collect();
    names.sort();
    names
}
