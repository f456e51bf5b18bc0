//! What becomes of a float between its operation and its register: NaN bits, flushing, `omod` and `clamp`.

use lanestep_bits::FloatFormat::{self, Half, Single};
use lanestep_bits::{FloatEnv, Rounding};

use super::definition::{Denormals, Nans};
use super::inputs::Context;
use super::part::Part;
use super::types::Type;
use crate::gpu::{GFX9, GFX11, GFX12};

impl Part {
    /// The format that a float operand of this type is computed in.
    pub(super) fn working_format(&self, ty: Type) -> Option<FloatFormat> {
        if self.mixed { Some(Single) } else { ty.float() }
    }

    /// It computes in singles and writes a half.
    pub(super) fn narrows(&self) -> bool {
        self.mixed && self.destination.is_some_and(|destination| destination.ty == Type::F16)
    }

    pub(super) fn flushes(&self, format: FloatFormat, is_result: bool, context: &Context) -> bool {
        let env = context.mode.env(format);
        let by_mode = if is_result { env.flush_outputs } else { env.flush_inputs };
        match self.definition.denormals {
            Denormals::ByMode => by_mode,
            Denormals::Picked => by_mode && !is_result && context.gpu.is(GFX9.onward()),
            Denormals::Flushed => true,
            Denormals::FlushedFromGfx11 => by_mode || context.gpu.is(GFX11.onward()),
            Denormals::SinglesFlushed => by_mode || format == Single,
            Denormals::SourcesKept => by_mode && is_result,
            Denormals::Kept => false,
        }
    }

    /// Whether `omod` takes effect. Before gfx12 that needs IEEE mode off and subnormal results flushed, but the
    /// estimates of singles do not look at the second.
    pub(super) fn scales(&self, format: FloatFormat, context: &Context) -> bool {
        let is_flushed = || context.mode.env(format).flush_outputs || self.definition.approximate && format == Single;
        self.scale != 0 && (context.gpu.is(GFX12) || !context.mode.ieee() && is_flushed())
    }

    pub(super) fn finish_float(&self, format: FloatFormat, mut result: u64, inputs: &[u64], context: &Context) -> u64 {
        let mode = context.mode;
        let sources = || {
            let typed = self.sources.iter().zip(inputs);
            typed.filter_map(|(source, &input)| Some((self.working_format(source.ty)?, input)))
        };
        if result == format.default_nan() && !self.definition.copies && self.definition.nans != Nans::Own {
            result = match sources().find(|&(from, input)| from.is_nan(input)) {
                Some((from, nan)) if from == format => mode.passed_nan(context.gpu, format, nan),
                Some(_) => result,
                None if self.definition.nans == Nans::PositiveIfWide && format != Half => result,
                None => format.neg(result),
            };
        }
        let from_infinity = || sources().any(|(from, input)| from.is_infinite(input));
        if format.is_infinite(result) && !from_infinity() {
            result = mode.overflowed(format, result);
        }
        if self.scales(format, context) {
            result = self.scaled(format, result, context);
        } else if self.flushes(format, true, context) {
            result = format.flush(result);
        }
        if self.clamp {
            result = match format.is_nan(result) {
                true if mode.dx10_clamp() || context.gpu.is(GFX12) => 0,
                true => result,
                false => format.minimum(format.maximum(result, 0), format.one()),
            };
        }
        if self.narrows() {
            result = FloatEnv { flush_inputs: false, ..mode.env(Half) }.convert(Single, Half, result);
            result = if from_infinity() { result } else { mode.overflowed(Half, result) };
        }
        result
    }

    /// `omod` works on the rounded result. A zero or a subnormal becomes +0, but what only the scaling makes subnormal
    /// keeps its sign.
    fn scaled(&self, format: FloatFormat, value: u64, context: &Context) -> u64 {
        if !format.is_finite(value) {
            return value;
        }
        if format.exponent_field(value) == 0 {
            return 0;
        }
        let is_estimate = self.definition.approximate;
        let rounding = if is_estimate { Rounding::NearestEven } else { context.mode.env(format).rounding };
        let mut env = FloatEnv { flush_outputs: true, ..FloatEnv::new(rounding) };
        context.mode.overflowed(format, env.ldexp(format, value, self.scale.into()))
    }
}
