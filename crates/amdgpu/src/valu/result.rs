//! What becomes of floats around their operation: flushing, NaN bits, `omod` and `clamp`.

use lanestep_bits::FloatFormat::{self, Half, Single};
use lanestep_term::Value;

use super::definition::{Denormals, Nans};
use super::inputs::{Context, Floats, Inputs, MAX_INPUTS};
use super::operand::Source;
use super::part::Part;
use super::types::Type;
use crate::float::Float;
use crate::float::arithmetic::{Control, convert, scale, widen};
use crate::float::bits::{flushed, is_finite, is_infinite, is_nan, is_tiny, magnitude, maximum, minimum};
use crate::gpu::{GFX9, GFX11, GFX12};
use crate::shown::{one_step, unshown};

/// What is done to a source before a float operation sees it.
#[derive(Clone, Copy)]
pub(super) enum Preparation {
    Nothing,
    /// A half becomes a single.
    Widening(FloatFormat),
    Flushing {
        format: FloatFormat,
        applies: Value<bool>,
    },
}

impl Preparation {
    #[inline(always)]
    pub fn apply(self, source: Float) -> Float {
        match self {
            Preparation::Nothing => source,
            Preparation::Widening(format) => widen(format, source),
            Preparation::Flushing { format, applies } => flushed(format, source, applies),
        }
    }

    pub fn may_change(self) -> Value<bool> {
        match self {
            Preparation::Nothing => Value::new(false),
            Preparation::Widening(_) => Value::new(true),
            Preparation::Flushing { applies, .. } => applies,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Source,
    Result,
}

impl Part {
    /// The format that a float operand of this type is computed in.
    fn working_format(&self, ty: Type) -> Option<FloatFormat> {
        if self.mixed { Some(Single) } else { ty.float() }
    }

    pub(super) fn result_format(&self) -> Option<FloatFormat> {
        self.working_format(self.destination?.ty)
    }

    /// It computes in singles and writes a half.
    #[inline]
    pub(super) fn narrows(&self) -> bool {
        self.mixed && self.destination.is_some_and(|destination| destination.ty.bits() == 16)
    }

    pub(super) fn preparation(&self, source: &Source, context: &Context) -> Preparation {
        match source.ty.float() {
            None => Preparation::Nothing,
            Some(format) if self.mixed && format != Single => Preparation::Widening(format),
            Some(format) => Preparation::Flushing { format, applies: self.flushes(format, Side::Source, context) },
        }
    }

    /// What is stored for a lane in which `operation` gave `rounded`.
    pub(super) fn finished(
        &self,
        operation: fn(&Floats) -> Float,
        rounded: Float,
        inputs: [Float; MAX_INPUTS],
        context: &Context,
    ) -> Float {
        let Some(format) = self.result_format() else { return rounded };
        let Context { mode, gpu, .. } = *context;
        let (flushes, scales) = (self.flushes(format, Side::Result, context), self.scales(format, context));

        // Hardware flushes what is subnormal at full precision, though it would round up to the least normal number.
        let is_in_doubt = (flushes | scales) & magnitude(format, unshown(rounded)).eq(format.min_normal());
        let exactly = Context { flushes_exactly: Value::new(true), ..*context };
        let result = is_in_doubt.pick(|| operation(&Inputs::new(inputs, &exactly)), || rounded);

        let is_an_infinity = |(format, input)| is_infinite(format, input);
        let from_infinity = self.floats(&inputs).map(is_an_infinity).fold(Value::new(false), |any, next| any | next);
        let result = mode.overflowed(format, self.with_nan_bits(format, result, &inputs, context), from_infinity);
        let mut result = scales.pick(|| self.scaled(format, result, context), || flushed(format, result, flushes));
        if self.clamp {
            result = clamped(format, result, mode.clamps_nans(gpu));
        }
        if let Some(narrow) = self.destination.filter(|_| self.narrows()).and_then(|it| it.ty.float()) {
            let half = convert(Single, narrow, mode.rounding(narrow).flushing(mode.flushes_results(narrow)), result);
            result = mode.overflowed(narrow, half, from_infinity);
        }
        result
    }

    fn flushes(&self, format: FloatFormat, side: Side, Context { mode, gpu, .. }: &Context) -> Value<bool> {
        let by_mode = if side == Side::Result { mode.flushes_results(format) } else { mode.flushes_sources(format) };
        match self.definition.denormals {
            Denormals::ByMode => by_mode,
            Denormals::Picked => by_mode & (side == Side::Source && gpu.is(GFX9.onward())),
            Denormals::Flushed => Value::new(true),
            Denormals::FlushedFromGfx11 => by_mode | gpu.is(GFX11.onward()),
            Denormals::SinglesFlushed => by_mode | (format == Single),
            Denormals::SourcesKept => by_mode & (side == Side::Result),
            Denormals::Kept => Value::new(false),
        }
    }

    /// Whether `omod` takes effect. Before gfx12 that needs IEEE mode off and subnormal results flushed, but the
    /// estimates of singles do not look at the second.
    fn scales(&self, format: FloatFormat, Context { mode, gpu, .. }: &Context) -> Value<bool> {
        if self.scale == 0 || gpu.is(GFX12) {
            return Value::new(self.scale != 0);
        }
        !mode.ieee() & (mode.flushes_results(format) | (self.definition.approximate && format == Single))
    }

    /// The inputs that are floats, with their formats.
    fn floats(&self, inputs: &[Float]) -> impl DoubleEndedIterator<Item = (FloatFormat, Float)> {
        let typed = self.sources.iter().zip(inputs);
        typed.filter_map(|(source, &input)| Some((self.working_format(source.ty)?, unshown(input))))
    }

    /// Puts the NaN that hardware gives in place of the default one.
    fn with_nan_bits(&self, format: FloatFormat, result: Float, inputs: &[Float], context: &Context) -> Float {
        if self.definition.copies || self.definition.nans == Nans::Own {
            return result;
        }
        let default = format.default_nan();
        let nan = || {
            let is_positive = self.definition.nans == Nans::PositiveIfWide && format != Half;
            let made = Value::new(if is_positive { default } else { format.neg(default) });
            self.floats(inputs).rfold(made, |later, (from, input)| {
                let passed =
                    if from == format { context.mode.passed_nan(context.gpu, format, input) } else { default.into() };
                is_nan(from, input).select(passed, later)
            })
        };
        unshown(result).eq(default).pick(nan, || result).shown_as(result)
    }

    /// `omod` works on the rounded result. A zero or a subnormal becomes +0, but what only the scaling makes subnormal
    /// keeps its sign.
    fn scaled(&self, format: FloatFormat, result: Float, Context { mode, .. }: &Context) -> Float {
        let rounding = if self.definition.approximate { Control::NEAREST } else { mode.rounding(format) };
        let (value, exponent) = (unshown(result), Value::new(i64::from(self.scale)).cast());
        let product = scale(format, rounding.flushing(Value::new(true)), value, exponent);
        let number = is_tiny(format, value).select(0u64, mode.overflowed(format, product, Value::new(false)));
        let (sign, factor) = (if self.scale > 0 { "*" } else { "/" }, Value::new(1 << self.scale.unsigned_abs()));
        is_finite(format, value).select(number, value).named(sign, [result, factor])
    }
}

/// Held to the range 0 to 1.
fn clamped(format: FloatFormat, result: Float, clamps_nans: Value<bool>) -> Float {
    one_step("clamp", [result], |[x]| {
        let number = minimum(format, maximum(format, x, Value::new(0)), Value::new(format.one()));
        is_nan(format, x).select(clamps_nans.select(0u64, x), number)
    })
}
