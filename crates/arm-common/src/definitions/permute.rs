//! Lanes that are moved about without being changed.

use super::{Definition, lanes};
use crate::lanes::{Lanes, Slot};
use crate::{Int, Word};

pub const WINDOW: Definition = lanes(
    |x| x.joined(Slot::N, Slot::M, x.index + x.imm as u32),
    "Takes a register's worth of lanes from the two sources laid end to end, starting at that lane.",
);
pub const LOOK_UP: Definition = lanes(
    |x| look_up(x, |_| 0.into()),
    "Looks each byte up in a table of registers; an index past the end gives zero.",
);
pub const LOOK_UP_OR_KEEP: Definition = lanes(
    |x| look_up(x, |x| x.d()),
    "Looks each byte up in a table of registers; an index past the end leaves the lane alone.",
);

/// Two registers of `lanes` lanes each are taken as one row, and so is the result. Each of these gives the place that
/// lane `k` of the result comes from.
pub type Order = fn(k: u32, lanes: u32) -> u32;

pub const TRANSPOSED: Order = |k, lanes| k % 2 * lanes + ((k % lanes) & !1) + k / lanes;
pub const ZIPPED: Order = |k, lanes| k % 2 * lanes + k / 2;
pub const UNZIPPED: Order = |k, lanes| k % lanes * 2 + k / lanes;

/// The byte that this lane's index picks, if the table is that long.
fn look_up(x: &Lanes, past_the_end: fn(&Lanes) -> Int) -> Int {
    let (index, length) = (x.m().cast::<u32>(), x.count(Slot::Table));
    x.operands.outcome(index.lt(length)).pick(|| entry(x, index, 0, length), || past_the_end(x))
}

/// Finds an entry between `start` and `end` by halving, so that a run reads only that one.
fn entry(x: &Lanes, index: Word, start: u32, end: u32) -> Int {
    let middle = start.midpoint(end);
    if middle == start {
        return x.read(Slot::Table, x.out, start);
    }
    index.lt(middle).pick(|| entry(x, index, start, middle), || entry(x, index, middle, end))
}
