//! The float operations that a term does not look into: IEEE arithmetic with ARM's rules for modes and NaNs.

use lanestep_bits::{FloatEnv, FloatFlags, FloatFormat, Rounding};

use super::{estimate, fpscr};

/// An operation on up to three operands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Basic {
    Add,
    Sub,
    Mul,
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
    /// This never flushes a half, going in or coming out.
    Convert {
        to: FloatFormat,
    },
    /// Exactly to a single, from an operand that is flushed as for arithmetic.
    Widen,
    /// Saturates, and a NaN gives 0.
    ToFixed {
        bits: u32,
        signed: bool,
        fraction_bits: u32,
    },
    /// From 64 signed bits.
    OfFixed {
        fraction_bits: u32,
    },
    ReciprocalEstimate,
    ReciprocalRootEstimate,
    ReciprocalStep,
    ReciprocalRootStep,
}

/// What an instruction fixes about an operation.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arithmetic {
    pub basic: Basic,
    pub format: FloatFormat,
    /// In place of the FPSCR's.
    pub rounding: Option<Rounding>,
}

/// The FPSCR's bit that flushes subnormals of this format.
pub(super) fn flush_bit(format: FloatFormat) -> u32 {
    if format == FloatFormat::Half { fpscr::FLUSH_HALF } else { fpscr::FLUSH }
}

impl Arithmetic {
    /// The FPSCR's modes that the result can depend on.
    pub fn modes_used(self) -> u32 {
        let flush = if matches!(self.basic, Basic::Convert { .. }) { fpscr::FLUSH } else { flush_bit(self.format) };
        flush | fpscr::DEFAULT_NAN | if self.rounding.is_none() { fpscr::ROUNDING } else { 0 }
    }

    /// The result in the low 64 bits, and above them the exceptions that it raises. `modes` are bits of the FPSCR.
    #[inline(never)]
    pub fn apply(self, [a, b, c, modes]: [u64; 4]) -> u128 {
        use Rounding::{NearestEven, TowardNegative, TowardPositive, TowardZero};
        let (modes, by_mode) = (modes as u32, [NearestEven, TowardPositive, TowardNegative, TowardZero]);
        let rounding = self.rounding.unwrap_or(by_mode[(modes >> fpscr::ROUNDING_SHIFT) as usize & 3]);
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
            Basic::Widen => (env.convert(format, FloatFormat::Single, a), &[]),
            Basic::ToFixed { bits, signed, fraction_bits } => {
                (env.float_to_int(format, a, bits, signed, fraction_bits), &[])
            }
            Basic::OfFixed { fraction_bits } => (env.int_to_float(format, (a as i64).into(), fraction_bits), &[]),
            Basic::ReciprocalEstimate => (estimate::reciprocal_estimate(env, format, a), &[a]),
            Basic::ReciprocalRootEstimate => (estimate::reciprocal_root_estimate(env, format, a), &[a]),
            Basic::ReciprocalStep => (estimate::reciprocal_step(env, format, a, b), &[a, b]),
            Basic::ReciprocalRootStep => (estimate::reciprocal_root_step(env, format, a, b), &[a, b]),
        };
        self.nan_of(operands).unwrap_or(result)
    }

    /// The NaN that these operands produce, if any of them is one.
    fn nan_of(&self, operands: &[u64]) -> Option<u64> {
        let nan = self.format.propagate_nan(operands)?;
        Some(if self.modes & fpscr::DEFAULT_NAN != 0 { self.format.default_nan() } else { nan })
    }

    fn number_or(&self, x: u64, other: u64) -> u64 {
        let format = self.format;
        if format.is_nan(x) && !format.is_signalling(x) && !format.is_nan(other) { other } else { x }
    }

    fn mul_add(&mut self, operands: [u64; 3]) -> u64 {
        let format = self.format;
        let [addend, a, b] = operands.map(|x| self.env.operand(format, x));
        // Zero times infinity is invalid even beside a quiet NaN, and then wins over it.
        let invalid = [(a, b), (b, a)].into_iter().any(|(x, y)| format.is_zero(x) && format.is_infinite(y));
        if invalid && !format.is_signalling(addend) {
            self.env.flags |= FloatFlags::INVALID;
            return format.default_nan();
        }
        self.nan_of(&[addend, a, b]).unwrap_or_else(|| self.env.fma(format, a, b, addend))
    }

    fn convert(&mut self, to: FloatFormat, x: u64) -> u64 {
        let flushes = |format| format != FloatFormat::Half && self.modes & fpscr::FLUSH != 0;
        (self.env.flush_inputs, self.env.flush_outputs) = (flushes(self.format), flushes(to));
        let result = self.env.convert(self.format, to, x);
        if to.is_nan(result) && self.modes & fpscr::DEFAULT_NAN != 0 { to.default_nan() } else { result }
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
