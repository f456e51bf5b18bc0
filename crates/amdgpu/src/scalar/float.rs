//! What the scalar ALU does around a float operation: it flushes sources, rounds as MODE says, and passes NaNs on.

use lanestep_bits::FloatFormat::{self, Half, Single};
use lanestep_bits::Rounding;
use lanestep_term::Value;

use super::definition::{Inputs, Number, Type};
use crate::float::Float;
use crate::float::arithmetic::{self, Control};
use crate::float::bits::{equal, flushed, greater, is_infinite, is_nan, is_signalling, less, negated};
use crate::shown::{one_step, unshown};

type Choice = fn(FloatFormat, Float, Float) -> Float;

impl Inputs {
    fn format(&self) -> FloatFormat {
        if self.ty == Type::F16 { Half } else { Single }
    }

    /// A source in `format`, flushed if the mode says so for the format `like`.
    fn float(&self, format: FloatFormat, like: FloatFormat, source: Number) -> Float {
        flushed(format, source.cast(), self.mode.flushes_sources(like))
    }

    fn floats(&self) -> [Float; 3] {
        [self.a, self.b, self.c].map(|source| self.float(self.format(), self.format(), source))
    }

    fn control(&self, format: FloatFormat) -> Control {
        self.mode.rounding(format).flushing(self.mode.flushes_results(format))
    }

    /// The first of the sources that is a NaN, as a result; or else `otherwise`.
    fn first_nan(&self, sources: &[Float], otherwise: Float) -> Float {
        let format = self.format();
        let passed =
            |later, &source| is_nan(format, source).select(self.mode.passed_nan(self.gpu, format, source), later);
        sources.iter().rev().fold(otherwise, passed).shown_as(otherwise)
    }
}

/// An operation that rounds. A NaN that it makes from numbers is negative.
pub(super) fn rounded(x: &Inputs, operation: fn(FloatFormat, Control, [Float; 3]) -> Float) -> Number {
    let (format, sources) = (x.format(), x.floats());
    let result = operation(format, x.control(format), sources);
    let from_infinity = sources.iter().fold(Value::new(false), |any, &source| any | is_infinite(format, source));
    let number = x.mode.overflowed(format, result, from_infinity);
    let made = is_nan(format, result).select(format.neg(format.default_nan()), number).shown_as(number);
    x.first_nan(&sources, made).cast()
}

pub(super) fn subtract(format: FloatFormat, control: Control, a: Float, b: Float) -> Float {
    arithmetic::add(format, control, a, negated(format, b)).named("-", [a, b])
}

pub(super) fn fused(x: &Inputs) -> Number {
    rounded(x, |format, control, [a, b, c]| arithmetic::fma(format, control, [a, b], c))
}

pub(super) fn integral(x: &Inputs, rounding: Rounding) -> Number {
    let [source, ..] = x.floats();
    x.first_nan(&[source], arithmetic::whole(x.format(), rounding, source)).cast()
}

/// A NaN wins.
pub(super) fn choose(x: &Inputs, choice: Choice) -> Number {
    let [a, b, _] = x.floats();
    x.first_nan(&[a, b], choice(x.format(), a, b)).cast()
}

/// A number wins over a NaN, but in IEEE mode a signalling NaN wins, and is quieted.
pub(super) fn choose_number(x: &Inputs, name: &'static str, choice: Choice) -> Number {
    let (format, [a, b, _]) = (x.format(), x.floats());
    one_step(name, [a, b], |[a, b]| {
        let [first, second] = [is_nan(format, b).select(a, b), is_nan(format, a).select(b, a)];
        // `first` is a NaN only if both are, and is then `a`.
        let chosen = x.first_nan(&[first], choice(format, second, first));
        let signalled =
            |later, source| (x.mode.ieee() & is_signalling(format, source)).select(source | format.quiet_bit(), later);
        [b, a].into_iter().fold(chosen, signalled).cast()
    })
}

pub(super) fn is(x: &Inputs, relation: fn(FloatFormat, Float, Float) -> Value<bool>) -> Value<bool> {
    let [a, b, _] = x.floats();
    relation(x.format(), a, b)
}

pub(super) fn unequal(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    (!equal(format, a, b)).named("!=", [a, b])
}

pub(super) fn less_or_greater(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    (less(format, a, b) | greater(format, a, b)).named("<>", [a, b])
}

pub(super) fn unordered(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    (is_nan(format, a) | is_nan(format, b)).named("unordered", [a, b])
}

pub(super) fn ordered(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    (!unordered(format, a, b)).named("ordered", [a, b])
}

pub(super) fn from_integer(x: &Inputs) -> Number {
    arithmetic::from_integer(Single, x.mode.rounding(Single), x.a.cast()).cast()
}

pub(super) fn to_integer(x: &Inputs) -> Number {
    arithmetic::to_integer(Single, x.a.cast(), 32, x.ty.is_signed()).cast()
}

pub(super) fn round_to_half(x: &Inputs) -> Number {
    let [single, ..] = x.floats();
    let half = arithmetic::convert(Single, Half, x.control(Half), single);
    x.mode.overflowed(Half, half, is_infinite(Single, unshown(single))).cast()
}

pub(super) fn widen_half(x: &Inputs, half: Number) -> Number {
    arithmetic::convert(Half, Single, Control::NEAREST, x.float(Half, Half, half)).cast()
}

pub(super) fn truncate_to_half(x: &Inputs, single: Number) -> Number {
    let control = Control::TOWARD_ZERO.flushing(x.mode.flushes_results(Half));
    arithmetic::convert(Single, Half, control, x.float(Single, Half, single)).cast()
}
