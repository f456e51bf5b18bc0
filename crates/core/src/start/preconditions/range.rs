//! The values that preconditions leave to one scalar.
//!
//! Each value has a *rank*: an integer's is its number, and a float's counts the floats between it and zero. So one
//! pair of bounds serves both, and a strict bound is the next rank.

use std::cmp::Ordering;

use lanestep_bits::{Bits, Rng};
use lanestep_target::Scalar;
use lanestep_term::{Dynamic, Value, is_nan};

use super::clause::Test;
use crate::start::values::{parse_leaf, print_leaf};

pub(super) struct Range {
    scalar: Scalar,
    is_unsigned: bool,
    /// Whether a bound was stated, which also rules NaN out.
    is_bounded: bool,
    low: i128,
    high: i128,
    divisor: i128,
    remainder: i128,
    excluded: Vec<i128>,
}

impl Range {
    /// `None` if no value passes all the tests.
    pub fn new(scalar: Scalar, tests: &[Test]) -> Result<Option<Self>, String> {
        if scalar.bits() > 64 {
            return Err(format!("an argument of type {scalar} can only be given a fixed value"));
        }
        let mut range = Self::whole(scalar, tests);
        tests.iter().try_for_each(|test| range.narrow(*test))?;
        let ends = range.nearest(range.low).zip(range.nearest(range.high));
        Ok(ends.map(|(low, high)| Self { low, high, ..range }))
    }

    /// IR's integers have no sign. They are taken to be signed, unless a bound is too large for that.
    fn whole(scalar: Scalar, tests: &[Test]) -> Self {
        let signed_end = 1 << (scalar.bits() - 1);
        let is_large = |test: &Test| matches!(test, Test::Bound { bound, .. } if integer(bound) >= Some(signed_end));
        let is_unsigned = matches!(scalar, Scalar::Pointer { .. } | Scalar::Int(1)) || tests.iter().any(is_large);
        let (low, high) = match scalar {
            Scalar::Float(format) => (-i128::from(format.infinity(false)), format.infinity(false).into()),
            _ if is_unsigned => (0, 2 * signed_end - 1),
            _ => (-signed_end, signed_end - 1),
        };
        Self { scalar, is_unsigned, is_bounded: false, low, high, divisor: 1, remainder: 0, excluded: Vec::new() }
    }

    fn narrow(&mut self, test: Test) -> Result<(), String> {
        let (is_float, is_pointer) =
            (matches!(self.scalar, Scalar::Float(_)), matches!(self.scalar, Scalar::Pointer { .. }));
        match test {
            Test::Is(_) => {}
            Test::IsNot(text) => match self.read(text)? {
                Some(rank) => self.excluded.push(rank),
                None => self.is_bounded = true,
            },
            Test::Bound { .. } if is_pointer => return Err("a pointer has no range".to_owned()),
            Test::Bound { side, is_strict, bound } => {
                let rank = if is_float { self.read(bound)? } else { integer(bound) };
                let rank = rank.ok_or_else(|| format!("`{bound}` is no bound for a value of type {}", self.scalar))?;
                match side {
                    Ordering::Less => self.high = self.high.min(rank - i128::from(is_strict)),
                    _ => self.low = self.low.max(rank + i128::from(is_strict)),
                }
                if !is_float && self.is_unsigned && rank < 0 {
                    return Err(format!("the range fits {} neither as signed nor as unsigned", self.scalar));
                }
                self.is_bounded = true;
            }
            Test::Remainder { .. } if is_float => return Err("a float has no remainder".to_owned()),
            Test::Remainder { .. } if self.divisor > 1 => return Err("give it one remainder only".to_owned()),
            Test::Remainder { divisor, remainder } => {
                let pair = integer(divisor).zip(integer(remainder));
                let pair = pair.filter(|(divisor, remainder)| (0..*divisor).contains(remainder));
                (self.divisor, self.remainder) = pair.ok_or("a remainder is a number from 0 to below its divisor")?;
                if is_pointer && (self.divisor.count_ones() != 1 || self.divisor > 4096 || self.remainder != 0) {
                    return Err("a pointer can be a multiple of a power of two, up to 4096".to_owned());
                }
            }
        }
        Ok(())
    }

    fn read(&self, text: &str) -> Result<Option<i128>, String> {
        Ok(self.rank(&parse_leaf(&text.to_ascii_lowercase(), self.scalar, 0)?))
    }

    /// `None` for a NaN.
    fn rank(&self, value: &Bits) -> Option<i128> {
        match self.scalar {
            Scalar::Float(format) if format.is_nan(value.to_u64()) => None,
            Scalar::Float(format) if value.is_negative() => Some(-i128::from(format.abs(value.to_u64()))),
            _ if self.is_unsigned => Some(value.to_u64().into()),
            _ => Some(value.to_i64().into()),
        }
    }

    fn value(&self, rank: i128) -> Bits {
        match self.scalar {
            Scalar::Float(format) if rank < 0 => Bits::from_u64(format.bits(), format.neg(-rank as u64)),
            _ => Bits::from_i128(self.scalar.bits(), rank),
        }
    }

    fn holds(&self, rank: i128) -> bool {
        (self.low..=self.high).contains(&rank)
            && rank.rem_euclid(self.divisor) == self.remainder
            && !self.excluded.contains(&rank)
    }

    /// The first rank in the range from this one up, or else the last below it.
    fn nearest(&self, rank: i128) -> Option<i128> {
        let rank = rank.min(self.high).max(self.low);
        let above = rank + (self.remainder - rank).rem_euclid(self.divisor);
        let reach = self.excluded.len() as i128 + 1;
        let steps = (0..=reach).chain((-reach..0).rev());
        steps.map(|steps| above + steps * self.divisor).find(|&rank| self.holds(rank))
    }

    pub fn admits(&self, value: &Bits) -> bool {
        self.rank(value).map_or(!self.is_bounded, |rank| self.holds(rank))
    }

    /// The same as a term.
    pub fn admits_value(&self, value: &Dynamic) -> Value<bool> {
        let (rank, is_nan) = match self.scalar {
            Scalar::Float(format) => {
                let size = value.field(0, format.bits() - 1).resize(128, false).cast::<i128>();
                (value.is_negative().select(-size, size), is_nan(format, value))
            }
            _ => (value.resize(128, !self.is_unsigned).cast(), false.into()),
        };
        // The least value has the remainder, and no distance from it needs more bits than a value has.
        let past_least = Dynamic::of(rank - self.low, value.width());
        let divisor = Dynamic::of(Value::new(self.divisor), value.width());
        let has_remainder = if self.divisor > 1 { past_least.rem(&divisor, false).is_zero() } else { true.into() };
        let is_within =
            rank.ge(self.low) & rank.le(self.high) & (has_remainder | (self.divisor > self.high - self.low));
        is_nan.select(!self.is_bounded, self.excluded.iter().fold(is_within, |all, &other| all & rank.ne(other)))
    }

    pub fn ends(&self) -> [Bits; 2] {
        [self.low, self.high].map(|rank| self.value(rank))
    }

    pub fn divisor(&self) -> u64 {
        self.divisor as u64
    }

    /// A value of the range in place of one outside it: the nearest or, with `rng`, an end or any between them.
    pub fn replacement(&self, value: &Bits, rng: Option<&mut Rng>) -> Bits {
        let rank = self.rank(value);
        let is_between = rank.is_some_and(|rank| (self.low..=self.high).contains(&rank));
        let wanted = match rng.filter(|_| !is_between) {
            None => rank.unwrap_or(0),
            Some(rng) => match rng.below(6) {
                0 => self.low,
                1 => self.high,
                _ => self.anywhere(rng),
            },
        };
        self.value(self.nearest(wanted).unwrap_or(self.low))
    }

    fn anywhere(&self, rng: &mut Rng) -> i128 {
        let by_rank = self.low + i128::from(rng.next_u64()) % (self.high - self.low + 1);
        let Scalar::Float(format) = self.scalar else { return by_rank };
        // Most of the floats between 0 and 1 are tiny, so half of the picks go by size instead.
        let [low, high] = self.ends().map(|end| format.to_f64(end.to_u64()));
        let by_size = format.from_f64(low + (high - low) * (rng.below(1 << 24) as f64 / f64::from(1 << 24)));
        self.rank(&Bits::from_u64(format.bits(), by_size)).filter(|_| rng.one_in(2)).unwrap_or(by_rank)
    }

    /// Both ends are spelled out, so that nobody has to guess at a sign.
    pub fn describe(&self, name: &str) -> Vec<String> {
        let print = |rank: i128| match self.scalar {
            Scalar::Int(_) => rank.to_string(),
            _ => print_leaf(&self.value(rank), self.scalar),
        };
        let bounds = self.is_bounded.then(|| format!("{} <= %{name} <= {}", print(self.low), print(self.high)));
        let remainder = (self.divisor > 1).then(|| format!("%{name} % {} = {}", self.divisor, self.remainder));
        let excluded = self.excluded.iter().map(|&rank| format!("%{name} != {}", print(rank)));
        bounds.into_iter().chain(remainder).chain(excluded).collect()
    }
}

/// A whole number of at most 64 bits and a sign.
fn integer(text: &str) -> Option<i128> {
    let number = Bits::parse(128, &text.replace('_', "").replace('\u{2212}', "-"))?;
    let is_small = number.abs().active_bits() <= 64 && (text.starts_with(['-', '\u{2212}']) || !number.is_negative());
    is_small.then(|| number.to_i128())
}
