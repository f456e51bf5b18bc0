//! Instructions that make one scalar of all the lanes of a vector.

use std::ops::Range;

use lanestep_arm_common::Int;
use lanestep_arm_common::definitions::{float, integer};
use lanestep_arm_common::float::Float;
use lanestep_arm_common::lanes::{Floats, Lanes, Slot};

use super::NEON;
use crate::isa::{Def, Kind};

const INTEGERS: Def = NEON.types("8b 16b 4h 8h 4s").forms("Ed, Vn");
const FLOATS: Def = INTEGERS.types("4h 8h 4s").kind(Kind::Float);
const TWO_FLOATS: Def = FLOATS.types("2h 2s 2d");

pub(super) const DEFS: &[Def] = &[
    INTEGERS.lanes("addv", sum, "Adds up the lanes, wrapping on overflow."),
    INTEGERS.forms("Ed.wide, Vn").lanes("{su}addlv", sum, "Adds up the lanes into a scalar twice as wide."),
    INTEGERS.lanes("{su}maxv", |x| fold(x, "max", |a, b| a.max(b)), "Takes the greatest lane."),
    INTEGERS.lanes("{su}minv", |x| fold(x, "min", |a, b| a.min(b)), "Takes the least lane."),
    INTEGERS.types("2d").does("addp", integer::PAIRWISE_ADD.saying("Adds the two lanes.")),
    FLOATS.floats("fmaxv", |x| across(x, Float::max), "Takes the greatest float lane; a NaN wins."),
    FLOATS.floats("fminv", |x| across(x, Float::min), "Takes the least float lane; a NaN wins."),
    FLOATS.floats(
        "fmaxnmv",
        |x| across(x, Float::max_num),
        "Takes the greatest float lane; a number wins over a quiet NaN.",
    ),
    FLOATS.floats(
        "fminnmv",
        |x| across(x, Float::min_num),
        "Takes the least float lane; a number wins over a quiet NaN.",
    ),
    TWO_FLOATS.does("faddp", float::PAIRWISE_ADD.saying("Adds the two float lanes.")),
    TWO_FLOATS.does("fmaxp", float::PAIRWISE_MAXIMUM.saying("Takes the greater of the two float lanes; a NaN wins.")),
    TWO_FLOATS.does("fminp", float::PAIRWISE_MINIMUM.saying("Takes the lesser of the two float lanes; a NaN wins.")),
    TWO_FLOATS.does(
        "fmaxnmp",
        float::PAIRWISE_MAXIMUM_NUMBER
            .saying("Takes the greater of the two float lanes; a number wins over a quiet NaN."),
    ),
    TWO_FLOATS.does(
        "fminnmp",
        float::PAIRWISE_MINIMUM_NUMBER
            .saying("Takes the lesser of the two float lanes; a number wins over a quiet NaN."),
    ),
];

fn sum(x: &Lanes) -> Int {
    fold(x, "sum", |a, b| a + b)
}

/// A formula lists the lanes after `name`.
fn fold(x: &Lanes, name: &'static str, combine: fn(Int, Int) -> Int) -> Int {
    let all: [Int; 16] = std::array::from_fn(|index| match index as u32 {
        index if index < x.count(Slot::N) => x.n_at(index),
        _ => Int::default(),
    });
    let lanes = &all[..x.count(Slot::N) as usize];
    lanes.iter().copied().reduce(combine).unwrap_or_default().named_for_all(name, lanes)
}

type Combine<'a> = fn(Float<'a>, Float<'a>) -> Float<'a>;

fn across<'a>(x: &Floats<'a>, combine: Combine<'a>) -> Float<'a> {
    by_halves(x, 0..x.lanes.count(Slot::N), combine)
}

/// The order decides which NaN comes out, and whether a signalling one is still there to win.
fn by_halves<'a>(x: &Floats<'a>, Range { start, end }: Range<u32>, combine: Combine<'a>) -> Float<'a> {
    let middle = start.midpoint(end);
    if middle == start {
        return x.n_at(start);
    }
    combine(by_halves(x, start..middle, combine), by_halves(x, middle..end, combine))
}
