//! The MODE register: rounding, denormals and NaN handling.

use crate::register::MODE;
use crate::wave::Wave;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mode(pub u32);

impl Mode {
    pub const ROUNDING: u32 = 0xf;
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
    /// Set between `s_set_gpr_idx_on` and `s_set_gpr_idx_off`.
    pub const GPR_INDEXING: u32 = 1 << 27;
}

impl Wave {
    /// Whether the IR has set the rounding, to something else than the wave has.
    pub(crate) fn rounds_unlike(&self, set_by_ir: Option<u32>) -> bool {
        set_by_ir.is_some_and(|wanted| (self.sgpr(MODE) ^ wanted) & Mode::ROUNDING != 0)
    }
}
