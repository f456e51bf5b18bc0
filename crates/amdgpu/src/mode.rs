//! The MODE register: rounding, denormals and NaN handling.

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
    /// Set between `s_set_gpr_idx_on` and `s_set_gpr_idx_off`.
    pub const GPR_INDEXING: u32 = 1 << 27;
}
