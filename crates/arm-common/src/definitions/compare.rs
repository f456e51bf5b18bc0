//! Comparisons, which give lanes of ones and zeros.

use super::{Definition, lanes};
use crate::Condition::{self, Eq, Ge, Gt, Le, Lt};
use crate::Int;
use crate::lanes::Lanes;

pub const EQUAL: Definition =
    lanes(|x| x.verdict(x.n().eq(x.m())), "Sets each lane to all ones where the sources are equal, else to zero.");
pub const GREATER_OR_EQUAL: Definition = lanes(
    |x| x.verdict(x.n().ge(x.m())),
    "Sets each lane to all ones where the first source is greater or equal, else to zero.",
);
pub const GREATER: Definition = lanes(
    |x| x.verdict(x.n().gt(x.m())),
    "Sets each lane to all ones where the first source is greater, else to zero.",
);
pub const LESS_OR_EQUAL: Definition = lanes(
    |x| x.verdict(x.n().le(x.m())),
    "Sets each lane to all ones where the first source is less or equal, else to zero.",
);
pub const LESS: Definition =
    lanes(|x| x.verdict(x.n().lt(x.m())), "Sets each lane to all ones where the first source is less, else to zero.");
pub const TEST_BITS: Definition = lanes(
    |x| x.verdict((x.n() & x.m()).ne(0)),
    "Sets each lane to all ones where the sources share a set bit, else to zero.",
);
pub const FLOAT_EQUAL: Definition =
    lanes(|x| holds(x, Eq), "Sets each lane to all ones where the floats are equal, else to zero.");
pub const FLOAT_GREATER_OR_EQUAL: Definition =
    lanes(|x| holds(x, Ge), "Sets each lane to all ones where the first float is greater or equal, else to zero.");
pub const FLOAT_GREATER: Definition =
    lanes(|x| holds(x, Gt), "Sets each lane to all ones where the first float is greater, else to zero.");
pub const FLOAT_LESS_OR_EQUAL: Definition =
    lanes(|x| holds(x, Le), "Sets each lane to all ones where the first float is less or equal, else to zero.");
pub const FLOAT_LESS: Definition =
    lanes(|x| holds(x, Lt), "Sets each lane to all ones where the first float is less, else to zero.");
pub const MAGNITUDE_GREATER_OR_EQUAL: Definition = lanes(
    |x| holds_for_magnitudes(x, Ge),
    "Sets each lane to all ones where the first magnitude is greater or equal, else to zero.",
);
pub const MAGNITUDE_GREATER: Definition = lanes(
    |x| holds_for_magnitudes(x, Gt),
    "Sets each lane to all ones where the first magnitude is greater, else to zero.",
);
pub const MAGNITUDE_LESS_OR_EQUAL: Definition = lanes(
    |x| holds_for_magnitudes(x, Le),
    "Sets each lane to all ones where the first magnitude is less or equal, else to zero.",
);
pub const MAGNITUDE_LESS: Definition = lanes(
    |x| holds_for_magnitudes(x, Lt),
    "Sets each lane to all ones where the first magnitude is less, else to zero.",
);

fn holds(x: &Lanes, condition: Condition) -> Int {
    x.verdict(x.floats().n().is(condition, x.floats().m()))
}

fn holds_for_magnitudes(x: &Lanes, condition: Condition) -> Int {
    x.verdict(x.floats().n().abs().is(condition, x.floats().m().abs()))
}
