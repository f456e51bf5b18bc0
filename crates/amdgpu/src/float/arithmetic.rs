//! The basic operations that round. Each is one opaque function wherever it is used, so equal sums are equal terms.
//!
//! A NaN that one gives is the default NaN, but for [`convert`].

use lanestep_bits::Rounding::{NearestEven, TowardNegative, TowardPositive, TowardZero};
use lanestep_bits::{FloatEnv, FloatFormat, Rounding, lane};
use lanestep_term::{FloatOperation, Ieee, Value, is_nan, opaque};

use super::Float;
use crate::shown::phrase;

/// How a result is rounded. It comes from the wave's mode, so it is an operand of each operation.
#[derive(Clone, Copy)]
pub(crate) struct Control(pub Value<u64>);

impl Control {
    /// By their number in the MODE register, which is in the low two bits.
    const ROUNDINGS: [Rounding; 4] = [NearestEven, TowardPositive, TowardNegative, TowardZero];
    const FLUSHES: u64 = 1 << 2;

    pub const NEAREST: Control = Control(Value::new(0));
    pub const TOWARD_ZERO: Control = Control(Value::new(3));

    /// If `flushes`, a result becomes a zero when it is below the least normal number at full precision.
    #[inline(always)]
    pub fn flushing(self, flushes: Value<bool>) -> Control {
        Control(self.0 | flushes.select(Self::FLUSHES, 0u64))
    }

    /// `own`, but in terms that round to nearest the operation that a proof can pair with the IR's.
    #[inline(always)]
    fn shared(self, ieee: Ieee, operands: &[Float], own: Float) -> Float {
        ieee.in_terms(operands).map_or(own, |shared| self.0.eq(0).select(shared, own))
    }

    /// The same for an operation that passes a NaN on, made quiet.
    #[inline(always)]
    fn shared_but_for_nans(self, ieee: Ieee, x: Float, own: Float) -> Float {
        let (Some(shared), Some(to)) = (ieee.in_terms(&[x]), ieee.result_format()) else { return own };
        self.0.eq(0).select(is_nan(to, &shared.into()).select::<u64>(own | to.default_nan(), shared), own)
    }

    /// What a control's bits stand for, inside an opaque function.
    pub fn env(bits: u64) -> FloatEnv {
        let flush_outputs = bits & Self::FLUSHES != 0;
        FloatEnv { flush_outputs, flushes_after_rounding: true, ..FloatEnv::new(Self::ROUNDINGS[bits as usize & 3]) }
    }

    /// The environment to compute in, unless the host's floats round the same way.
    #[inline]
    fn directed(bits: u64) -> Option<FloatEnv> {
        (bits != 0).then(|| Self::env(bits))
    }
}

#[inline]
pub(crate) fn add(format: FloatFormat, control: Control, a: Float, b: Float) -> Float {
    let sum = opaque("add", format, [control.0, a, b], |format, [control, a, b]| {
        Control::directed(control).map_or_else(|| format.add(a, b), |mut env| env.add(format, a, b))
    });
    control.shared(Ieee::new(FloatOperation::Add, format), &[a, b], sum).named("+", [a, b])
}

#[inline]
pub(crate) fn multiply(format: FloatFormat, control: Control, a: Float, b: Float) -> Float {
    let product = opaque("multiply", format, [control.0, a, b], |format, [control, a, b]| {
        Control::directed(control).map_or_else(|| format.mul(a, b), |mut env| env.mul(format, a, b))
    });
    control.shared(Ieee::new(FloatOperation::Multiply, format), &[a, b], product).named("*", [a, b])
}

/// `a * b + c`, rounded once.
#[inline]
pub(crate) fn fma(format: FloatFormat, control: Control, [a, b]: [Float; 2], c: Float) -> Float {
    let sum = opaque("fma", format, [control.0, a, b, c], |format, [control, a, b, c]| {
        Control::directed(control).map_or_else(|| format.fma(a, b, c), |mut env| env.fma(format, a, b, c))
    });
    let sum = control.shared(Ieee::new(FloatOperation::FusedMultiplyAdd, format), &[a, b, c], sum);
    sum.named("+", [phrase("*", [a, b]), c])
}

/// Rounds to nearest.
pub(crate) fn divide(format: FloatFormat, a: Float, b: Float) -> Float {
    opaque("/", format, [a, b], |format, [a, b]| format.div(a, b))
}

/// Likewise.
pub(crate) fn square_root(format: FloatFormat, x: Float) -> Float {
    opaque("sqrt", format, [x], |format, [x]| format.sqrt(x))
}

/// `x` times two to the power of the low 32 bits of `exponent`, which are signed.
pub(crate) fn scale(format: FloatFormat, control: Control, x: Float, exponent: Value<u64>) -> Float {
    let scaled = opaque("ldexp", format, [control.0, x, exponent], |format, [control, x, exponent]| {
        Control::env(control).ldexp(format, x, exponent as i32)
    });
    scaled.named("*", [x, phrase("exp2", [exponent])])
}

/// The whole number next to `x`, as a float.
pub(crate) fn whole(format: FloatFormat, rounding: Rounding, x: Float) -> Float {
    let name = match rounding {
        TowardZero => "trunc",
        TowardNegative => "floor",
        TowardPositive => "ceil",
        _ => "round",
    };
    let own = opaque(name, (format, rounding), [x], |(format, rounding), [x]| format.round_to_integral(x, rounding));
    Control::NEAREST.shared_but_for_nans(Ieee::new(FloatOperation::Whole(rounding), format), x, own)
}

/// A NaN becomes quiet, and keeps its sign and the top of its payload.
pub(crate) fn convert(from: FloatFormat, to: FloatFormat, control: Control, x: Float) -> Float {
    let name = match to {
        FloatFormat::Half => "half",
        FloatFormat::BFloat => "bfloat",
        FloatFormat::Single => "single",
        FloatFormat::Double => "double",
    };
    let converted =
        opaque(name, (from, to), [control.0, x], |(from, to), [control, x]| Control::env(control).convert(from, to, x));
    control.shared_but_for_nans(Ieee::new(FloatOperation::Convert(to), from), x, converted).named(name, [x])
}

/// The same number in singles, which hold every narrower float.
pub(crate) fn widen(from: FloatFormat, x: Float) -> Float {
    convert(from, FloatFormat::Single, Control::NEAREST, x).shown_as(x)
}

/// `integer` has at most 32 bits, and is extended by its sign if it has one.
pub(crate) fn from_integer(format: FloatFormat, control: Control, integer: Value<u64>) -> Float {
    let float = opaque("float", format, [control.0, integer], |format, [control, integer]| {
        let exact = integer as i64 as f64;
        let directed = |mut env: FloatEnv| env.convert(FloatFormat::Double, format, exact.to_bits());
        Control::directed(control).map_or_else(|| format.from_f64(exact), directed)
    });
    control.shared(Ieee::new(FloatOperation::OfInteger, format), &[integer], float).named("float", [integer])
}

/// An integer of up to 32 bits, rounded toward zero and saturated. A NaN gives 0.
pub(crate) fn to_integer(format: FloatFormat, x: Float, width: u32, is_signed: bool) -> Value<u64> {
    if let Some(whole) = Ieee::new(FloatOperation::ToInteger, format).in_terms(&[x]) {
        let (least, greatest) = lane::range(width, is_signed);
        return whole.cast::<i64>().saturate(least as i64, greatest as i64).cast::<u64>().zero_extend(width);
    }
    let name = if is_signed { "int" } else { "unsigned" };
    opaque(name, (format, width, is_signed), [x], |(format, width, is_signed), [x]| {
        lane::saturate((format.to_f64(x) as i64).into(), width, is_signed).0
    })
}
