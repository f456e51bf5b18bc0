//! ARM's rules around IEEE arithmetic: FPSCR's modes, NaN propagation and the cumulative exception flags.

use std::cell::Cell;
use std::cmp::Ordering;

use lanestep_bits::{FloatEnv, FloatFlags, FloatFormat, Rounding};
use lanestep_machine::Format;

use super::{Cpu, units};

/// Fields of the FPSCR.
pub(crate) mod fpscr {
    pub const NZCV: u32 = 15 << 28;
    pub const CARRY: u32 = 1 << 29;
    pub const SATURATED: u32 = 1 << 27;
    pub const ALTERNATIVE_HALF: u32 = 1 << 26;
    pub const DEFAULT_NAN: u32 = 1 << 25;
    pub const FLUSH: u32 = 1 << 24;
    pub const ROUNDING_SHIFT: u32 = 22;
    pub const FLUSH_HALF: u32 = 1 << 19;
    /// LTPSIZE: log2 of the bytes in a lane of a tail-predicated loop, or 4 outside one. Other CPUs hide it.
    pub const TAIL_SIZE: u32 = 7 << TAIL_SIZE_SHIFT;
    pub const TAIL_SIZE_SHIFT: u32 = 16;
    pub const NO_TAIL_PREDICATION: u32 = 4 << TAIL_SIZE_SHIFT;
}

/// Arithmetic on raw bits under one set of modes. Exceptions accumulate in the FPSCR.
#[derive(Clone, Copy)]
pub(crate) struct Fpu<'a> {
    status: &'a Cell<u32>,
    pub format: FloatFormat,
    rounding: Rounding,
    modes: u32,
}

impl Cpu {
    /// Names a field of the FPSCR that is not as every caller and callee expects it.
    pub fn changed_mode(&self) -> Option<String> {
        let fields = [
            ("the rounding mode", 3 << fpscr::ROUNDING_SHIFT),
            ("flush-to-zero", fpscr::FLUSH | fpscr::FLUSH_HALF),
            ("default NaN", fpscr::DEFAULT_NAN),
            ("the alternative half format", fpscr::ALTERNATIVE_HALF),
            ("tail predication", if self.has_mve { fpscr::TAIL_SIZE } else { 0 }),
        ];
        let changed = self.fpscr.get() ^ fpscr::NO_TAIL_PREDICATION;
        fields
            .iter()
            .find(|(_, mask)| changed & mask != 0)
            .map(|(name, _)| format!("{name} is left changed in the FPSCR"))
    }

    /// Arithmetic under the FPSCR's modes, as VFP does it.
    #[inline]
    pub fn vfp(&self, format: FloatFormat) -> Fpu<'_> {
        use Rounding::{NearestEven, TowardNegative, TowardPositive, TowardZero};
        let modes = self.fpscr.get();
        let rounding =
            [NearestEven, TowardPositive, TowardNegative, TowardZero][(modes >> fpscr::ROUNDING_SHIFT) as usize & 3];
        Fpu { status: &self.fpscr, format, rounding, modes }
    }

    /// Arithmetic under the standard FPSCR value, as NEON and MVE do it: nearest even, default NaN, and
    /// flush-to-zero except for halves, which still follow FZ16.
    #[inline]
    pub fn standard_fp(&self, format: FloatFormat) -> Fpu<'_> {
        let modes = self.fpscr.get() & fpscr::FLUSH_HALF | fpscr::DEFAULT_NAN | fpscr::FLUSH;
        Fpu { status: &self.fpscr, format, rounding: Rounding::NearestEven, modes }
    }

    /// The FPSCR's bits in `field`, in place.
    pub fn fpscr(&self, field: u32) -> u32 {
        let value = self.fpscr.get() & field;
        let (low, format) = span(field);
        self.trace_field_read("fpscr", units::FPSCR, low, format, (value >> low).into());
        value
    }

    pub fn set_fpscr(&self, field: u32, value: u32) {
        self.fpscr.set(self.fpscr.get() & !field | value & field);
        let (low, format) = span(field);
        self.trace_field_write("fpscr", units::FPSCR, low, format, ((value & field) >> low).into());
    }

    /// Clamps to `low..=high`, setting the sticky QC flag if that changes the value.
    #[inline]
    pub fn saturate_lane(&self, value: i128, (low, high): (i128, i128)) -> i128 {
        if !(low..=high).contains(&value) {
            self.set_fpscr(fpscr::SATURATED, fpscr::SATURATED);
        }
        value.clamp(low, high)
    }
}

fn span(field: u32) -> (u32, Format) {
    let low = field.trailing_zeros();
    (low, Format::new((32 - field.leading_zeros() - low) as u8, lanestep_machine::Kind::Bits))
}

impl Fpu<'_> {
    #[must_use]
    pub fn rounding(self, rounding: Rounding) -> Self {
        Self { rounding, ..self }
    }

    pub fn raise(self, flags: FloatFlags) {
        self.status.set(self.status.get() | u32::from(flags.0));
    }

    /// Runs `operation` in this format's environment, and keeps the exceptions that it raises.
    pub fn with_env<T>(self, operation: impl FnOnce(&mut FloatEnv) -> T) -> T {
        let is_half = self.format == FloatFormat::Half;
        let flush = self.modes & if is_half { fpscr::FLUSH_HALF } else { fpscr::FLUSH } != 0;
        let mut env = FloatEnv { flush_inputs: flush, flush_outputs: flush, ..FloatEnv::new(self.rounding) };
        let result = operation(&mut env);
        // Flushing a half input is silent.
        self.raise(FloatFlags(if is_half { env.flags.0 & !FloatFlags::INPUT_FLUSHED.0 } else { env.flags.0 }));
        result
    }

    /// An operand as arithmetic sees it: flushed if the modes say so. A signalling NaN raises Invalid.
    pub fn operand(self, x: u64) -> u64 {
        self.with_env(|env| env.operand(self.format, x))
    }

    /// The NaN that these operands produce, if any of them is one.
    pub fn nan_of(self, operands: &[u64]) -> Option<u64> {
        let nan = self.format.propagate_nan(operands)?;
        Some(if self.modes & fpscr::DEFAULT_NAN != 0 { self.format.default_nan() } else { nan })
    }

    fn binary(self, a: u64, b: u64, operation: fn(&mut FloatEnv, FloatFormat, u64, u64) -> u64) -> u64 {
        let result = self.with_env(|env| operation(env, self.format, a, b));
        self.nan_of(&[a, b]).unwrap_or(result)
    }

    pub fn add(self, a: u64, b: u64) -> u64 {
        self.binary(a, b, FloatEnv::add)
    }

    pub fn sub(self, a: u64, b: u64) -> u64 {
        self.binary(a, b, FloatEnv::sub)
    }

    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.binary(a, b, FloatEnv::mul)
    }

    pub fn div(self, a: u64, b: u64) -> u64 {
        self.binary(a, b, FloatEnv::div)
    }

    /// `addend + a * b`, rounded once.
    pub fn mul_add(self, addend: u64, a: u64, b: u64) -> u64 {
        let format = self.format;
        let [addend, a, b] = [addend, a, b].map(|x| self.operand(x));
        // Zero times infinity is invalid even beside a quiet NaN, and then wins over it.
        let invalid = [(a, b), (b, a)].into_iter().any(|(x, y)| format.is_zero(x) && format.is_infinite(y));
        if invalid && !format.is_signalling(addend) {
            self.raise(FloatFlags::INVALID);
            return format.default_nan();
        }
        self.nan_of(&[addend, a, b]).unwrap_or_else(|| self.with_env(|env| env.fma(format, a, b, addend)))
    }

    pub fn sqrt(self, x: u64) -> u64 {
        let result = self.with_env(|env| env.sqrt(self.format, x));
        self.nan_of(&[x]).unwrap_or(result)
    }

    /// A NaN wins.
    pub fn max(self, a: u64, b: u64) -> u64 {
        let result = self.format.maximum(self.operand(a), self.operand(b));
        self.nan_of(&[a, b]).unwrap_or(result)
    }

    pub fn min(self, a: u64, b: u64) -> u64 {
        let result = self.format.minimum(self.operand(a), self.operand(b));
        self.nan_of(&[a, b]).unwrap_or(result)
    }

    /// A number wins over a quiet NaN.
    pub fn max_num(self, a: u64, b: u64) -> u64 {
        self.max(self.number_or(a, b), self.number_or(b, a))
    }

    pub fn min_num(self, a: u64, b: u64) -> u64 {
        self.min(self.number_or(a, b), self.number_or(b, a))
    }

    fn number_or(self, x: u64, other: u64) -> u64 {
        let format = self.format;
        if format.is_nan(x) && !format.is_signalling(x) && !format.is_nan(other) { other } else { x }
    }

    /// `None` if unordered. A quiet NaN raises Invalid only if the compare is `signalling`.
    pub fn compare(self, a: u64, b: u64, signalling: bool) -> Option<Ordering> {
        let order = self.format.compare(self.operand(a), self.operand(b));
        if order.is_none() && signalling {
            self.raise(FloatFlags::INVALID);
        }
        order
    }

    /// Rounds to a whole number, raising Inexact only if `exact` was asked for.
    pub fn round_to_integral(self, x: u64, exact: bool) -> u64 {
        let result = self.with_env(|env| {
            let result = env.round_to_integral(self.format, x);
            env.flags.0 &= if exact { u8::MAX } else { !FloatFlags::INEXACT.0 };
            result
        });
        self.nan_of(&[x]).unwrap_or(result)
    }

    /// To another format. A conversion never flushes a half, going in or coming out.
    pub fn convert(self, to: FloatFormat, x: u64) -> u64 {
        let flushes = |format| format != FloatFormat::Half && self.modes & fpscr::FLUSH != 0;
        let mut env =
            FloatEnv { flush_inputs: flushes(self.format), flush_outputs: flushes(to), ..FloatEnv::new(self.rounding) };
        let result = env.convert(self.format, to, x);
        self.raise(env.flags);
        if to.is_nan(result) && self.modes & fpscr::DEFAULT_NAN != 0 { to.default_nan() } else { result }
    }

    /// To a fixed-point number of `bits` bits, saturating; a NaN gives 0.
    pub fn to_fixed(self, x: u64, bits: u32, signed: bool, fraction_bits: u32) -> u64 {
        self.with_env(|env| env.float_to_int(self.format, x, bits, signed, fraction_bits))
    }

    /// The float for `value / 2^fraction_bits`.
    pub fn of_fixed(self, value: i128, fraction_bits: u32) -> u64 {
        self.with_env(|env| env.int_to_float(self.format, value, fraction_bits))
    }
}
