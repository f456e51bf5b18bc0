//! The MODE register: rounding, denormals and NaN handling.

use lanestep_bits::{FloatEnv, FloatFormat, Rounding};

use crate::gpu::{GFX12, Gpu};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mode(pub u32);

impl Mode {
    /// Each field's name, lowest bit and width.
    pub const FIELDS: [(&str, u8, u8); 7] = [
        ("round32", 0, 2),
        ("round64", 2, 2),
        ("denorm32", 4, 2),
        ("denorm64", 6, 2),
        ("dx10_clamp", 8, 1),
        ("ieee", 9, 1),
        ("fp16_ovfl", 23, 1),
    ];
    pub const DX10_CLAMP: u32 = 1 << 8;
    pub const IEEE: u32 = 1 << 9;
    const FP16_OVFL: u32 = 1 << 23;
    /// Set between `s_set_gpr_idx_on` and `s_set_gpr_idx_off`.
    pub const GPR_INDEXING: u32 = 1 << 27;

    /// The rounding and flushing for a format. Halves follow the settings for doubles.
    #[inline]
    pub fn env(self, format: FloatFormat) -> FloatEnv {
        use Rounding::{NearestEven, TowardNegative, TowardPositive, TowardZero};
        let fields = if matches!(format, FloatFormat::Half | FloatFormat::Double) { self.0 >> 2 } else { self.0 };
        FloatEnv {
            flush_inputs: fields & 0x10 == 0,
            flush_outputs: fields & 0x20 == 0,
            flushes_after_rounding: true,
            ..FloatEnv::new([NearestEven, TowardPositive, TowardNegative, TowardZero][fields as usize & 3])
        }
    }

    /// Signalling NaNs are quieted, and output multipliers are ignored. Clear on gfx12, which lacks it.
    pub fn ieee(self) -> bool {
        self.0 & Self::IEEE != 0
    }

    /// A NaN source as the result of arithmetic.
    pub fn passed_nan(self, gpu: Gpu, format: FloatFormat, nan: u64) -> u64 {
        if self.ieee() || gpu.is(GFX12) { format.quiet(nan) } else { nan }
    }

    /// The result of an operation with no infinite source. Under FP16_OVFL, a half stops at the largest number.
    pub fn overflowed(self, format: FloatFormat, result: u64) -> u64 {
        let saturates = self.0 & Self::FP16_OVFL != 0 && format == FloatFormat::Half && format.is_infinite(result);
        if saturates { format.max_finite(format.is_negative(result)) } else { result }
    }
}
