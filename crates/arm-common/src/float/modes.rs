//! The modes of floating point. They have the same bits in 32-bit ARM's FPSCR and in AArch64's FPCR.

pub const ALTERNATIVE_HALF: u32 = 1 << 26;
pub const DEFAULT_NAN: u32 = 1 << 25;
pub const FLUSH: u32 = 1 << 24;
pub const ROUNDING: u32 = 3 << ROUNDING_SHIFT;
pub const ROUNDING_SHIFT: u32 = 22;
pub const FLUSH_HALF: u32 = 1 << 19;
pub const FLOAT_MODES: u32 = ALTERNATIVE_HALF | DEFAULT_NAN | FLUSH | ROUNDING | FLUSH_HALF;
