//! Constant pools that asm loads and does not give, as when CHECK lines hold only a function's instructions.
//!
//! Such a pool holds junk, so that the function can be stepped. Nothing says whether it is right.

use std::collections::BTreeSet;
use std::sync::Arc;

use lanestep_machine::{Assembly, Diagnostic, Program};
use lanestep_target::address;

/// Just past the most data that asm may have.
const END: u64 = address::GOT;
/// More than any one instruction loads.
const POOL_BYTES: u64 = 128;

/// Gives addresses to the pools that the function at `entry` lacks, and says where it names each.
pub(super) fn place_missing(assembly: &mut Assembly, program: &dyn Program, entry: usize) -> Vec<Diagnostic> {
    let problems = program.layout().extent(entry).filter_map(|index| program.problem(index));
    let mut seen = BTreeSet::new();
    let missing = problems.filter(|it| it.reason == Diagnostic::MISSING_POOL && seen.insert(&it.detail));
    let missing = Vec::from_iter(missing.cloned());
    for (number, pool) in (1..).zip(&missing) {
        let placed = Arc::make_mut(&mut assembly.placed);
        placed.labels.push((pool.detail.clone(), placed.base + END - number * POOL_BYTES));
    }
    missing
}
