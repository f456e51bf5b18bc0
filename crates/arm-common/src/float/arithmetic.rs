//! The float operations that a term does not look into: IEEE arithmetic with ARM's rules for modes and NaNs.

use lanestep_bits::{FloatEnv, FloatFlags, FloatFormat, Rounding, lane};

use super::{Product, estimate, modes};

/// An operation on up to three operands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Basic {
    Add,
    Sub,
    Mul,
    /// Zero times infinity is 2.
    MulExtended,
    Div,
    /// `a + b * c`, rounded once.
    MulAdd,
    Sqrt,
    /// A NaN wins.
    Max,
    Min,
    /// A number wins over a quiet NaN.
    MaxNum,
    MinNum,
    /// To a whole number, raising Inexact only if `exact` was asked for.
    Round {
        exact: bool,
    },
    /// The same with Inexact, or the most negative integer of that many bits if it is out of their range.
    RoundWithin {
        bits: u32,
    },
    /// From a double to a single.
    NarrowToOdd,
    /// The low 32 bits of the integer, and above them whether they are the same number.
    ToJavaScript,
    /// This never flushes a half, going in or coming out.
    Convert {
        to: FloatFormat,
    },
    /// Exactly to a single, from an operand that is flushed as for arithmetic. A signalling NaN stays one.
    Widen,
    /// Saturates, and a NaN gives 0.
    ToFixed {
        bits: u32,
        signed: bool,
        fraction_bits: u32,
    },
    /// From 64 bits.
    OfFixed {
        signed: bool,
        fraction_bits: u32,
    },
    ReciprocalEstimate,
    ReciprocalRootEstimate,
    ReciprocalExponent,
    ReciprocalStep(Product),
    ReciprocalRootStep(Product),
}

/// What an instruction fixes about an operation.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arithmetic {
    pub basic: Basic,
    pub format: FloatFormat,
    /// In place of the modes'.
    pub rounding: Option<Rounding>,
}

/// The mode that flushes subnormals of this format.
pub(super) fn flush_bit(format: FloatFormat) -> u32 {
    if format == FloatFormat::Half { modes::FLUSH_HALF } else { modes::FLUSH }
}

impl Arithmetic {
    /// The modes that the result can depend on.
    pub fn modes_used(self) -> u32 {
        let converts_half =
            matches!(self.basic, Basic::Convert { to } if [self.format, to].contains(&FloatFormat::Half));
        let alternative = if converts_half { modes::ALTERNATIVE_HALF } else { 0 };
        let rounding = if self.rounding.is_none() { modes::ROUNDING } else { 0 };
        self.flush_mode() | modes::DEFAULT_NAN | alternative | rounding
    }

    pub fn flush_mode(self) -> u32 {
        if matches!(self.basic, Basic::Convert { .. }) { modes::FLUSH } else { flush_bit(self.format) }
    }

    /// The result in the low 64 bits, and above them the exceptions that it raises.
    #[inline(never)]
    pub fn apply(self, [a, b, c, modes]: [u64; 4]) -> u128 {
        use Rounding::{NearestEven, TowardNegative, TowardPositive, TowardZero};
        let (modes, by_mode) = (modes as u32, [NearestEven, TowardPositive, TowardNegative, TowardZero]);
        let rounding = self.rounding.unwrap_or(by_mode[(modes >> modes::ROUNDING_SHIFT) as usize & 3]);
        let flush = modes & flush_bit(self.format) != 0;
        let env = FloatEnv { flush_inputs: flush, flush_outputs: flush, ..FloatEnv::new(rounding) };
        let mut unit = FloatUnit { env, format: self.format, modes };
        let result = unit.compute(self.basic, [a, b, c]);
        // Flushing a half input is silent.
        let silent = if self.format == FloatFormat::Half { FloatFlags::INPUT_FLUSHED.0 } else { 0 };
        u128::from(unit.env.flags.0 & !silent) << 64 | u128::from(result)
    }
}

struct FloatUnit {
    env: FloatEnv,
    format: FloatFormat,
    modes: u32,
}

impl FloatUnit {
    fn compute(&mut self, basic: Basic, [a, b, c]: [u64; 3]) -> u64 {
        let (env, format) = (&mut self.env, self.format);
        let (result, operands): (u64, &[u64]) = match basic {
            Basic::Add => (env.add(format, a, b), &[a, b]),
            Basic::Sub => (env.sub(format, a, b), &[a, b]),
            Basic::Mul => (env.mul(format, a, b), &[a, b]),
            Basic::MulExtended => return self.mul_extended(a, b),
            Basic::Div => (env.div(format, a, b), &[a, b]),
            Basic::Sqrt => (env.sqrt(format, a), &[a]),
            Basic::Max => (format.maximum(env.operand(format, a), env.operand(format, b)), &[a, b]),
            Basic::Min => (format.minimum(env.operand(format, a), env.operand(format, b)), &[a, b]),
            Basic::MaxNum => return self.compute(Basic::Max, [self.number_or(a, b), self.number_or(b, a), 0]),
            Basic::MinNum => return self.compute(Basic::Min, [self.number_or(a, b), self.number_or(b, a), 0]),
            Basic::MulAdd => return self.mul_add([a, b, c]),
            Basic::Convert { to } => return self.convert(to, a),
            Basic::Round { exact } => {
                let result = env.round_to_integral(format, a);
                env.flags.0 &= if exact { u8::MAX } else { !FloatFlags::INEXACT.0 };
                (result, &[a])
            }
            Basic::RoundWithin { bits } => return self.round_within(bits, a),
            Basic::NarrowToOdd => {
                let truncated = self.convert(FloatFormat::Single, a);
                return truncated | u64::from(self.env.flags.contains(FloatFlags::INEXACT));
            }
            Basic::ToJavaScript => return self.javascript_integer(a),
            Basic::Widen => {
                let quiet_bit = if format.is_signalling(a) { FloatFormat::Single.quiet_bit() } else { 0 };
                (env.convert(format, FloatFormat::Single, a) & !quiet_bit, &[])
            }
            Basic::ToFixed { bits, signed, fraction_bits } => {
                (env.float_to_int(format, a, bits, signed, fraction_bits), &[])
            }
            Basic::OfFixed { signed, fraction_bits } => {
                (env.int_to_float(format, lane::widen(a, 64, signed), fraction_bits), &[])
            }
            Basic::ReciprocalEstimate => (estimate::reciprocal_estimate(env, format, a), &[a]),
            Basic::ReciprocalRootEstimate => (estimate::reciprocal_root_estimate(env, format, a), &[a]),
            Basic::ReciprocalExponent => (estimate::reciprocal_exponent(env, format, a), &[a]),
            Basic::ReciprocalStep(Product::Fused) => return self.fused_step(2.0, [format.neg(a), b], 0),
            Basic::ReciprocalRootStep(Product::Fused) => return self.fused_step(3.0, [format.neg(a), b], -1),
            Basic::ReciprocalStep(Product::Rounded) => (estimate::reciprocal_step(env, format, a, b), &[a, b]),
            Basic::ReciprocalRootStep(Product::Rounded) => (estimate::reciprocal_root_step(env, format, a, b), &[a, b]),
        };
        self.nan_of(operands).unwrap_or(result)
    }

    /// The NaN that these operands produce, if any of them is one.
    fn nan_of(&self, operands: &[u64]) -> Option<u64> {
        let nan = self.format.propagate_nan(operands)?;
        Some(if self.modes & modes::DEFAULT_NAN != 0 { self.format.default_nan() } else { nan })
    }

    fn number_or(&self, x: u64, other: u64) -> u64 {
        let format = self.format;
        if format.is_nan(x) && !format.is_signalling(x) && !format.is_nan(other) { other } else { x }
    }

    fn is_zero_times_infinity(&mut self, a: u64, b: u64) -> bool {
        let format = self.format;
        let [a, b] = [a, b].map(|x| self.env.operand(format, x));
        format.is_zero(a) && format.is_infinite(b) || format.is_infinite(a) && format.is_zero(b)
    }

    fn mul_extended(&mut self, a: u64, b: u64) -> u64 {
        match self.is_zero_times_infinity(a, b) {
            true => self.format.copysign(self.format.from_f64(2.0), a ^ b),
            false => self.compute(Basic::Mul, [a, b, 0]),
        }
    }

    /// `(constant + a * b) * 2^scale`, in which zero times infinity is zero.
    fn fused_step(&mut self, constant: f64, [a, b]: [u64; 2], scale: i32) -> u64 {
        let [a, b] = if self.is_zero_times_infinity(a, b) { [0, 0] } else { [a, b] };
        let operands = [a, b, self.format.from_f64(constant)];
        self.nan_of(&[a, b]).unwrap_or_else(|| self.env.fma_scaled(self.format, operands, scale))
    }

    fn round_within(&mut self, bits: u32, x: u64) -> u64 {
        let format = self.format;
        let whole = self.env.round_to_integral(format, x);
        if format.to_int(whole, bits, true).is_some() {
            return whole;
        }
        self.env.flags = FloatFlags::INVALID;
        format.from_f64(lane::range(bits, true).0 as f64)
    }

    fn javascript_integer(&mut self, x: u64) -> u64 {
        let format = self.format;
        self.env.float_to_int(format, x, 32, true, 0);
        let is_same = self.env.flags.0 == 0 && x != format.zero(true);
        // The low word of a double that needs more than 128 bits is zero.
        let low = format.to_int(x, 128, true).map_or(0, |whole| whole.to_u64() as u32);
        u64::from(is_same) << 32 | u64::from(low)
    }

    fn mul_add(&mut self, operands: [u64; 3]) -> u64 {
        let format = self.format;
        let [addend, a, b] = operands.map(|x| self.env.operand(format, x));
        // Zero times infinity is invalid even beside a quiet NaN, and then wins over it.
        if self.is_zero_times_infinity(a, b) && !format.is_signalling(addend) {
            self.env.flags |= FloatFlags::INVALID;
            return format.default_nan();
        }
        self.nan_of(&[addend, a, b]).unwrap_or_else(|| self.env.fma(format, a, b, addend))
    }

    fn convert(&mut self, to: FloatFormat, x: u64) -> u64 {
        let flushes = |format| format != FloatFormat::Half && self.modes & modes::FLUSH != 0;
        (self.env.flush_inputs, self.env.flush_outputs) = (flushes(self.format), flushes(to));
        let is_alternative = |format| format == FloatFormat::Half && self.modes & modes::ALTERNATIVE_HALF != 0;
        if is_alternative(to) {
            return self.narrow_to_alternative_half(x);
        }
        if is_alternative(self.format) && !self.format.is_finite(x) {
            let halved = self.env.convert(self.format, to, x - self.format.min_normal());
            return halved + to.min_normal();
        }
        let result = self.env.convert(self.format, to, x);
        if to.is_nan(result) && self.modes & modes::DEFAULT_NAN != 0 { to.default_nan() } else { result }
    }

    /// That format has no infinities or NaNs: its greatest exponent is for numbers too.
    fn narrow_to_alternative_half(&mut self, x: u64) -> u64 {
        const HALF: FloatFormat = FloatFormat::Half;
        let (from, sign) = (self.format, HALF.zero(self.format.is_negative(x)));
        if from.abs(x) < from.one() {
            return self.env.convert(from, HALF, x);
        }
        let halved = self.env.convert(from, HALF, x - from.min_normal());
        if !self.env.flags.contains(FloatFlags::OVERFLOW) {
            return halved + HALF.min_normal();
        }
        self.env.flags = FloatFlags::INVALID;
        if from.is_nan(x) { sign } else { sign | (HALF.sign_bit() - 1) }
    }
}

/// A single plus the products of two pairs of bfloats. Each operation flushes subnormals and rounds to odd.
pub(crate) fn bfloat_dot(sum: u64, a: [u64; 2], b: [u64; 2]) -> u64 {
    const SINGLE: FloatFormat = FloatFormat::Single;
    let to_odd = |operation: fn(&mut FloatEnv, FloatFormat, u64, u64) -> u64, a, b| {
        let mut env = FloatEnv { flush_inputs: true, flush_outputs: true, ..FloatEnv::new(Rounding::TowardZero) };
        let result = operation(&mut env, SINGLE, a, b);
        match env.flags.contains(FloatFlags::OVERFLOW) {
            true => SINGLE.infinity(SINGLE.is_negative(result)),
            false => result | u64::from(env.flags.contains(FloatFlags::INEXACT)),
        }
    };
    let [low, high] = [0, 1].map(|index| to_odd(FloatEnv::mul, a[index] << 16, b[index] << 16));
    to_odd(FloatEnv::add, sum, to_odd(FloatEnv::add, low, high))
}
