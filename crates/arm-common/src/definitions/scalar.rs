//! Floating point on one value.

use super::{Definition, float, floats};

pub const ADD: Definition = float::ADD.saying("Adds two floats.");
pub const SUBTRACT: Definition = float::SUBTRACT.saying("Subtracts two floats.");
pub const MULTIPLY: Definition = float::MULTIPLY.saying("Multiplies two floats.");
pub const NEGATED_MULTIPLY: Definition =
    floats(|x| -(x.n() * x.m()), "Multiplies two floats, and negates the product.");
pub const DIVIDE: Definition = floats(|x| x.n() / x.m(), "Divides two floats.");
pub const ABSOLUTE: Definition = float::ABSOLUTE.saying("Clears a float's sign bit.");
pub const NEGATE: Definition = float::NEGATE.saying("Flips a float's sign bit.");
pub const SQUARE_ROOT: Definition = floats(|x| x.source().sqrt(), "Takes a square root.");
pub const MINIMUM_NUMBER: Definition =
    float::MINIMUM_NUMBER.saying("Picks the smaller float. A number wins over a quiet NaN.");
pub const MAXIMUM_NUMBER: Definition =
    float::MAXIMUM_NUMBER.saying("Picks the larger float. A number wins over a quiet NaN.");
pub const TRUNCATE: Definition = float::TRUNCATE.saying("Rounds toward zero to a whole number.");
pub const ROUND_AWAY: Definition = float::ROUND_AWAY.saying("Rounds to the nearest whole number, ties away from zero.");
pub const ROUND_EVEN: Definition = float::ROUND_EVEN.saying("Rounds to the nearest whole number, ties to even.");
pub const ROUND_UP: Definition = float::ROUND_UP.saying("Rounds up to a whole number.");
pub const ROUND_DOWN: Definition = float::ROUND_DOWN.saying("Rounds down to a whole number.");
