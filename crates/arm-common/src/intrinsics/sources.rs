//! Which leaves of a call's arguments each leaf of its result depends on, so that poison spreads no further than in the
//! instruction.

use std::ops::Range;

use lanestep_machine::{Access, Effect, Place, Trace};
use lanestep_target::intrinsic::{Lanes, Source};

use super::Bank;
use super::held::Held;

/// From the reads that fed each write.
pub(super) fn traced(operands: &[Held], trace: &Trace, lanes: Lanes) -> Vec<Source> {
    let data = || operands.iter().filter(|held| held.bank != Bank::Predicate);
    let indices = data().filter_map(|held| held.inputs.clone()).max_by_key(|leaves| leaves.end).unwrap_or_default();
    each_leaf(operands, |held, lane| {
        let own = held.bits_of(lane);
        let writes =
            trace.accesses.iter().filter(|access| access.effect == Effect::Write && overlap(&bits(access), &own));
        let written: u32 = writes.clone().map(|write| bits(write).len() as u32).sum();
        let reads = writes.flat_map(|write| &write.sources).map(|&read| bits(&trace.accesses[read]));
        let mut inputs: Vec<usize> =
            reads.flat_map(|read| data().flat_map(move |held| held.inputs_in(&read))).collect();
        // A lane that is not written whole keeps what it held.
        inputs.extend(held.inputs_in(&own).filter(|_| written < own.len() as u32));
        inputs.sort_unstable();
        inputs.dedup();
        let is_index = |leaf: &mut usize| lanes == Lanes::LookedUp && indices.contains(leaf);
        let deciders = inputs.extract_if(.., is_index).chain(governing(operands, held, lane)).collect();
        let is_copy = inputs.len() == 1 && (written == 0 || lanes != Lanes::Computed);
        Source { deciders, inputs, is_copy }
    })
}

/// A carry is in no register, and so in no trace. A word gets it from the scalar and the active words below.
pub(super) fn chained(operands: &[Held], predicate: u16) -> Vec<Source> {
    let is_on = |bit: u32| predicate >> (bit / 8) & 1 == 1;
    each_leaf(operands, |held, lane| {
        let start = if held.bank == Bank::Vector { lane * held.lane_bits } else { 128 };
        // A word passes its carry on if its first lane is active.
        let leaves = predicate_leaves(operands);
        let below = leaves.clone().step_by(leaves.len().div_ceil(4).max(1)).take(start.div_ceil(32) as usize);
        let deciders = below.chain(governing(operands, held, lane).filter(|_| held.bank == Bank::Vector)).collect();
        if held.bank == Bank::Vector && !is_on(start) {
            return Source {
                deciders,
                inputs: held.inputs_in(&held.bits_of(lane)).collect(),
                is_copy: held.inputs.is_some(),
            };
        }
        let feeds = |word: &u32| *word == start / 32 || is_on(32 * word);
        let words = (0..=(start / 32).min(3)).filter(feeds);
        let vectors = operands.iter().filter(|held| held.bank == Bank::Vector && !held.is_only_kept);
        let lanes = words.flat_map(|word| vectors.clone().flat_map(move |vector| vector.inputs_in(&vector.word(word))));
        let scalars = operands.iter().filter(|held| held.bank == Bank::Core).filter_map(|held| held.inputs.clone());
        Source { deciders, inputs: scalars.flatten().chain(lanes).collect(), is_copy: false }
    })
}

pub(super) fn mixed(operands: &[Held]) -> Vec<Source> {
    let all = || operands.iter().filter_map(|held| held.inputs.clone()).flatten().collect();
    each_leaf(operands, |_, _| Source { deciders: Vec::new(), inputs: all(), is_copy: false })
}

fn each_leaf(operands: &[Held], source: impl Fn(&Held, u32) -> Source) -> Vec<Source> {
    let mut results: Vec<(&Held, Range<usize>)> =
        operands.iter().filter_map(|held| Some((held, held.outputs.clone()?))).collect();
    results.sort_by_key(|(_, leaves)| leaves.start);
    let lanes = results.iter().flat_map(|(held, leaves)| (0..leaves.len() as u32).map(move |lane| (*held, lane)));
    lanes.map(|(held, lane)| source(held, lane)).collect()
}

fn predicate_leaves(operands: &[Held]) -> Range<usize> {
    operands.iter().filter(|held| held.bank == Bank::Predicate).find_map(|held| held.inputs.clone()).unwrap_or_default()
}

/// The leaves of the predicate that bear on a lane of a result.
fn governing(operands: &[Held], result: &Held, lane: u32) -> Range<usize> {
    let predicate = predicate_leaves(operands);
    if result.bank == Bank::Core {
        let reads_vector = operands.iter().any(|it| it.bank == Bank::Vector && it.inputs.is_some() && !it.is_only_kept);
        return if reads_vector { predicate } else { 0..0 };
    }
    let (count, lane) = (result.outputs.as_ref().map_or(1, Range::len), lane as usize);
    let first = lane * predicate.len() / count;
    predicate.start + first..predicate.start + ((lane + 1) * predicate.len()).div_ceil(count)
}

/// Where an access lies among the bits of all the register units.
fn bits(access: &Access) -> Range<u32> {
    let Place::Register { unit, bit, .. } = access.lane.place else { return 0..0 };
    let start = 32 * u32::from(unit) + u32::from(bit);
    start..start + u32::from(access.lane.format.bits)
}

fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}
