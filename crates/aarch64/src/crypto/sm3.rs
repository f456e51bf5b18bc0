//! The steps of SM3. A register holds four words of the state, with the first in its highest lane.

use lanestep_arm_common::Int;
use lanestep_arm_common::definitions::crypto::words;
use lanestep_arm_common::lanes::{Lanes, Slot};

use super::rotate_left;
use crate::isa::Word;

const TOP: u32 = 3;

pub(super) fn first_sum(x: &Lanes) -> Int {
    if x.index != TOP {
        return Int::new(0);
    }
    rotate_left(rotate_left(x.n().cast::<u32>(), 12) + x.m().cast::<u32>() + x.a().cast::<u32>(), 7).cast()
}

/// A round on the words `a` to `d`.
pub(super) fn first_half(x: &Lanes, combine: fn([Word; 3]) -> Word) -> Int {
    round(x, 9, |[d, c, b, a], sum, message| combine([a, b, c]) + d + (sum ^ rotate_left(a, 12)) + message)
}

/// A round on the words `e` to `h`.
pub(super) fn last_half(x: &Lanes, combine: fn([Word; 3]) -> Word) -> Int {
    round(x, 19, |[h, g, f, e], sum, message| spread("P0", combine([e, f, g]) + h + sum + message, [9, 17]))
}

/// The words move down a lane, the second of them rotated, and a new one comes in at the top.
fn round(x: &Lanes, rotation: u32, new: impl Fn([Word; 4], Word, Word) -> Word) -> Int {
    match x.index {
        TOP => {
            let (state, sum, message) = (words(x, Slot::D), x.n().cast(), x.m().cast());
            new(state, sum, message).named_for_all("sm3", &[&state[..], &[sum, message]].concat()).cast()
        }
        1 => rotate_left(x.read(Slot::D, x.out, 2).cast::<u32>(), rotation).cast(),
        index => x.read(Slot::D, x.out, index + 1),
    }
}

fn spread(name: &'static str, word: Word, [p, q]: [u32; 2]) -> Word {
    (word ^ rotate_left(word, p) ^ rotate_left(word, q)).named(name, [word])
}

pub(super) fn started_schedule(x: &Lanes, index: u32) -> Word {
    let three_back = if index < TOP { x.m_at(index + 1).cast() } else { started_schedule(x, 0) };
    let older = (x.read(Slot::D, x.out, index) ^ x.n_at(index)).cast::<u32>();
    spread("P1", older ^ rotate_left(three_back, 15), [15, 23])
}

/// The last word depends on the first, of which the start had only a part.
pub(super) fn finished_schedule(x: &Lanes) -> Int {
    let rest = |index| x.n_at(index).cast::<u32>() ^ rotate_left(x.m_at(index).cast::<u32>(), 7);
    let word = x.d().cast::<u32>() ^ rest(x.index);
    if x.index == TOP { (word ^ spread("P1", rotate_left(rest(0), 15), [15, 23])).cast() } else { word.cast() }
}
