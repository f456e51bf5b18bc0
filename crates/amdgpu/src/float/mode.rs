//! What the MODE register says about floats.

use lanestep_bits::FloatFormat::{self, Double, Half};
use lanestep_term::Value;

use super::Float;
use super::arithmetic::Control;
use super::bits::infinity_as;
use crate::gpu::{GFX12, Gpu};
use crate::shown::unshown;

#[derive(Clone, Copy)]
pub(crate) struct FloatMode(pub Value<u32>);

// The lowest bit of each field. The first three are for singles, and are followed by those for the other formats.
const ROUNDING: u32 = 0;
const KEEPS_SUBNORMAL_SOURCES: u32 = 4;
const KEEPS_SUBNORMAL_RESULTS: u32 = 5;
const DX10_CLAMP: u32 = 8;
const IEEE: u32 = 9;
const FP16_OVFL: u32 = 23;

/// How far above a single's field this format's is. Halves follow the settings for doubles.
#[inline(always)]
fn distance(format: FloatFormat) -> u32 {
    if matches!(format, Half | Double) { 2 } else { 0 }
}

impl FloatMode {
    #[inline(always)]
    pub fn rounding(self, format: FloatFormat) -> Control {
        Control(self.0.field(ROUNDING + distance(format), 2).cast())
    }

    #[inline(always)]
    pub fn flushes_sources(self, format: FloatFormat) -> Value<bool> {
        !self.0.bit(KEEPS_SUBNORMAL_SOURCES + distance(format))
    }

    #[inline(always)]
    pub fn flushes_results(self, format: FloatFormat) -> Value<bool> {
        !self.0.bit(KEEPS_SUBNORMAL_RESULTS + distance(format))
    }

    /// For an operation that computes a single on its way to a half.
    pub fn rounding_all_as_halves(self) -> FloatMode {
        FloatMode(self.0.with_field(ROUNDING, 2, self.rounding(Half).0.cast::<u32>()))
    }

    /// Whether `clamp` turns a NaN into zero. gfx12 has no such bit, and always does.
    pub fn clamps_nans(self, gpu: Gpu) -> Value<bool> {
        self.0.bit(DX10_CLAMP) | gpu.is(GFX12)
    }

    /// Signalling NaNs are quieted, and output multipliers are ignored. Clear on gfx12, which lacks it.
    #[inline(always)]
    pub fn ieee(self) -> Value<bool> {
        self.0.bit(IEEE)
    }

    /// A source that is a NaN, as the result of arithmetic.
    pub fn passed_nan(self, gpu: Gpu, format: FloatFormat, nan: Float) -> Float {
        (self.ieee() | gpu.is(GFX12)).select(nan | format.quiet_bit(), nan)
    }

    /// Under FP16_OVFL, a half stops at the largest number, unless a source was infinite.
    pub fn overflowed(self, format: FloatFormat, result: Float, from_infinity: Value<bool>) -> Float {
        if format != Half {
            return result;
        }
        let stops = self.0.bit(FP16_OVFL) & !unshown(from_infinity);
        stops.pick(|| infinity_as(Half, result, Half.max_finite(false)), || result)
    }
}
