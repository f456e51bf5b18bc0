//! The steps of SHA-512. Two instructions each do a part of two rounds, of which the upper lane has the earlier.

use lanestep_arm_common::Int;
use lanestep_arm_common::definitions::crypto::{big_sigma, choose, majority, small_sigma};
use lanestep_arm_common::lanes::{Lanes, Slot};

use crate::isa::Doubleword;

/// The state's words `f` and `g` are in the first source, and `d` and `e` in the second.
pub(super) fn first_sums(x: &Lanes) -> Int {
    let ([f, g], [d, e]) = (pair(x, Slot::N), pair(x, Slot::M));
    let part = |[e, f, g]: [Doubleword; 3]| big_sigma(e, [14, 18, 41]) + choose([e, f, g]);
    two_rounds(x, &[d, e, f, g], part([e, f, g]), |earlier| part([earlier + d, e, f]))
}

/// The state's word `c` is in the first source, and `a` and `b` in the second.
pub(super) fn new_words(x: &Lanes) -> Int {
    let (c, [a, b]) = (x.n_at(0).cast(), pair(x, Slot::M));
    let part = |[a, b, c]: [Doubleword; 3]| big_sigma(a, [28, 34, 39]) + majority([a, b, c]);
    two_rounds(x, &[a, b, c], part([a, b, c]), |earlier| part([earlier, a, b]))
}

pub(super) fn started_schedule(x: &Lanes) -> Int {
    let next = x.joined(Slot::D, Slot::N, x.index + 1).cast::<u64>();
    x.d() + small_sigma("σ0", next, [1, 8, 7]).cast::<i128>()
}

pub(super) fn finished_schedule(x: &Lanes) -> Int {
    x.d() + small_sigma("σ1", x.n().cast::<u64>(), [19, 61, 6]).cast::<i128>() + x.m()
}

fn pair(x: &Lanes, slot: Slot) -> [Doubleword; 2] {
    [0, 1].map(|index| x.read(slot, x.out, index).cast())
}

/// Adds its round's part to the destination's lane. The later part depends on the earlier round's sum.
fn two_rounds(x: &Lanes, state: &[Doubleword], earlier: Doubleword, later: impl Fn(Doubleword) -> Doubleword) -> Int {
    let part = match x.index {
        1 => earlier.named_for_all("sha512", state),
        _ => {
            let upper = x.read(Slot::D, x.out, 1).cast::<u64>();
            later(upper + earlier).named_for_all("sha512", &[state, &[upper]].concat())
        }
    };
    x.d() + part.cast::<i128>()
}
