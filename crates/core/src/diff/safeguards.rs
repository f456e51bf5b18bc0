//! The parts of asm that guard against what one run does not show: other threads, caches and the chip's timing.
//!
//! Taking one away changes no value here, and so a run that finds no difference does not show that it was spare.

use std::collections::BTreeMap;

use lanestep_machine::asm::Statement;
use lanestep_machine::spelling::{Demand, Protection, Safeguard};

use crate::case::Runnable;

pub(super) fn of(side: &Runnable, statement: &Statement) -> Option<Safeguard> {
    side.instruction_set().safeguard(&statement.mnemonic, &statement.operands.to_ascii_lowercase())
}

pub(super) fn demands(side: &Runnable, statement: &Statement) -> Vec<Demand> {
    side.instruction_set().demands(&statement.mnemonic, &statement.operands.to_ascii_lowercase())
}

/// A safeguard of which the new asm has less than the old.
pub(super) fn removed(sides: [&Runnable; 2]) -> Option<Safeguard> {
    let [old, new] = sides.map(tally);
    old.into_iter().find(|(key, amount)| new.get(key) < Some(amount)).map(|((safeguard, _), _)| safeguard)
}

fn tally(side: &Runnable) -> BTreeMap<(Safeguard, String), u64> {
    let (set, mut tally) = (side.instruction_set(), BTreeMap::new());
    for Statement { mnemonic, operands, .. } in &side.program.layout().statements {
        for Protection { kind, what, amount } in set.protections(mnemonic, &operands.to_ascii_lowercase()) {
            *tally.entry((kind, what)).or_default() += amount;
        }
    }
    tally
}
