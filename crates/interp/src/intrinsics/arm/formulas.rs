//! What one lane is, for the operations that NEON's and MVE's intrinsics share. Integers are exact, floats are bits.

use std::ops::Index;

use lanestep_bits::arm::{self, shift_left};
use lanestep_bits::lane::{mask, saturate, widen};
use lanestep_bits::{FloatEnv, FloatFormat, Rounding};
use lanestep_target::Scalar;

pub(super) type Formula = fn(&Values) -> i128;

/// The inputs of one leaf, which indexing gives.
pub(super) struct Values<'a> {
    pub inputs: &'a [i128],
    pub index: u32,
    /// A bit for each lane that the predicate leaves on.
    pub active: u32,
    pub signed: bool,
    /// The format of the first vector argument, if it holds floats.
    pub source: Option<FloatFormat>,
    pub result: Scalar,
}

impl Index<usize> for Values<'_> {
    type Output = i128;

    /// An argument that a malformed call leaves out is zero.
    fn index(&self, index: usize) -> &i128 {
        self.inputs.get(index).unwrap_or(&0)
    }
}

impl Values<'_> {
    pub fn bits(&self) -> u32 {
        self.result.bits()
    }

    pub fn saturate(&self, value: i128) -> i128 {
        self.saturate_as(value, self.signed)
    }

    pub fn saturate_as(&self, value: i128, signed: bool) -> i128 {
        widen(saturate(value, self.bits(), signed).0, self.bits(), signed)
    }

    /// The format that the arithmetic is in: the result's, or else the source's.
    pub fn format(&self) -> FloatFormat {
        match self.result {
            Scalar::Float(format) => format,
            _ => self.source.unwrap_or(FloatFormat::Single),
        }
    }

    pub fn env(&self) -> FloatEnv {
        arm::standard_env(self.format(), false)
    }

    pub fn float(&self, operation: fn(&mut FloatEnv, FloatFormat, u64, u64) -> u64, a: i128, b: i128) -> i128 {
        operation(&mut self.env(), self.format(), a as u64, b as u64).into()
    }

    pub fn fused(&self, addend: i128, a: i128, b: i128) -> i128 {
        self.env().fma(self.format(), a as u64, b as u64, addend as u64).into()
    }

    pub fn magnitude(&self, value: i128) -> i128 {
        self.source.map_or(value.abs(), |format| format.abs(value as u64).into())
    }

    pub fn negated(&self, value: i128) -> i128 {
        self.source.map_or(-value, |format| format.neg(value as u64).into())
    }

    pub fn sum(&self, a: i128, b: i128) -> i128 {
        if self.source.is_some() { self.float(FloatEnv::add, a, b) } else { a + b }
    }

    pub fn product(&self, a: i128, b: i128) -> i128 {
        if self.source.is_some() { self.float(FloatEnv::mul, a, b) } else { a * b }
    }

    /// For floats, `numbers_win` chooses `vmaxnm` over `vmax`.
    pub fn extreme(&self, a: i128, b: i128, greater: bool, numbers_win: bool) -> i128 {
        let choose = if numbers_win { arm::extreme_number } else { arm::extreme };
        match self.source {
            Some(format) => choose(&mut self.env(), format, a as u64, b as u64, greater).into(),
            None if greater => a.max(b),
            None => a.min(b),
        }
    }

    /// `None` if either is a NaN.
    pub fn order(&self, a: i128, b: i128) -> Option<std::cmp::Ordering> {
        let (mut env, format) = (self.env(), self.format());
        format.compare(env.operand(format, a as u64), env.operand(format, b as u64))
    }

    /// Between a float and a fixed-point number, whichever way the types say.
    pub fn convert(&self, value: i128, rounding: Rounding, fraction_bits: i128) -> i128 {
        let (mut env, fraction_bits) = (FloatEnv { rounding, ..self.env() }, fraction_bits.clamp(0, 64) as u32);
        match self.result {
            Scalar::Float(format) => self.env().int_to_float(format, value, fraction_bits).into(),
            _ => env.float_to_int(self.format(), value as u64, self.bits(), self.signed, fraction_bits).into(),
        }
    }

    /// Shifts `value` left, or right if `amount` is negative, and fills the gap from `base`.
    pub fn insert(&self, base: i128, value: i128, amount: i128) -> i128 {
        let lane = i128::from(mask(self.bits()));
        base & !shift_left(lane, amount, false) | shift_left(value & lane, amount, false)
    }

    /// A lane of a complex sum whose second operand, `partner`, is rotated by 90 degrees, or else by 270.
    pub fn rotated_sum(&self, own: i128, partner: i128, by_90: bool) -> i128 {
        self.sum(own, if by_90 == self.index.is_multiple_of(2) { self.negated(partner) } else { partner })
    }
}

/// Between float formats. Only half precision keeps its subnormals.
pub(super) fn resize(from: FloatFormat, to: FloatFormat, value: i128) -> i128 {
    let flushes = |format| format != FloatFormat::Half;
    let mut env = FloatEnv { flush_inputs: flushes(from), flush_outputs: flushes(to), ..FloatEnv::default() };
    let result = env.convert(from, to, value as u64);
    if to.is_nan(result) { to.default_nan() } else { result }.into()
}

fn round(v: &Values, rounding: Rounding) -> i128 {
    FloatEnv { rounding, ..v.env() }.round_to_integral(v.format(), v[0] as u64).into()
}

/// A lane-for-lane operation, by its mnemonic without the `v`.
pub(super) fn common(name: &str) -> Option<Formula> {
    Some(match name {
        "add" => |v| v.sum(v[0], v[1]),
        "sub" => |v| v.sum(v[0], v.negated(v[1])),
        "mul" => |v| v.product(v[0], v[1]),
        "hadd" => |v| (v[0] + v[1]) >> 1,
        "rhadd" => |v| (v[0] + v[1] + 1) >> 1,
        "hsub" => |v| (v[0] - v[1]) >> 1,
        "qadd" => |v| v.saturate(v[0] + v[1]),
        "qsub" => |v| v.saturate(v[0] - v[1]),
        "abd" => |v| v.magnitude(v.sum(v[0], v.negated(v[1]))),
        "maxnm" => |v| v.extreme(v[0], v[1], true, true),
        "minnm" => |v| v.extreme(v[0], v[1], false, true),
        "abs" => |v| v.magnitude(v[0]),
        "neg" => |v| v.negated(v[0]),
        "qabs" => |v| v.saturate(v[0].abs()),
        "qneg" => |v| v.saturate(-v[0]),
        "cls" => |v| arm::count_leading_signs(v[0], v.bits()),
        "clz" => |v| arm::count_leading_zeros(v[0], v.bits()),
        "qdmulh" => |v| v.saturate(arm::doubled_high(0, v[0] * v[1], v.bits(), false)),
        "qrdmulh" => |v| v.saturate(arm::doubled_high(0, v[0] * v[1], v.bits(), true)),
        "qdmlah" => |v| v.saturate(arm::doubled_high(v[0], v[1] * v[2], v.bits(), false)),
        "qrdmlah" => |v| v.saturate(arm::doubled_high(v[0], v[1] * v[2], v.bits(), true)),
        "qrdmlsh" => |v| v.saturate(arm::doubled_high(v[0], -v[1] * v[2], v.bits(), true)),
        "qdmull" => |v| v.saturate(2 * v[0] * v[1]),
        "rinta" => |v| round(v, Rounding::NearestAway),
        "rintn" | "rintx" => |v| round(v, Rounding::NearestEven),
        "rintp" => |v| round(v, Rounding::TowardPositive),
        "rintm" => |v| round(v, Rounding::TowardNegative),
        "rintz" => |v| round(v, Rounding::TowardZero),
        "cvta" => |v| v.convert(v[0], Rounding::NearestAway, 0),
        "cvtn" => |v| v.convert(v[0], Rounding::NearestEven, 0),
        "cvtp" => |v| v.convert(v[0], Rounding::TowardPositive, 0),
        "cvtm" => |v| v.convert(v[0], Rounding::TowardNegative, 0),
        _ => return None,
    })
}
