//! Integer lanes of up to 64 bits, held in a `u64` and computed on as `i128`, where nothing overflows.

/// The low `width` bits set; all 64 if `width` is larger.
#[inline]
pub const fn mask(width: u32) -> u64 {
    if width >= 64 { u64::MAX } else { (1 << width) - 1 }
}

/// The low `width` bits (1 to 64) as a signed number.
#[inline]
pub const fn sign_extend(value: u64, width: u32) -> i64 {
    ((value << (64 - width)) as i64) >> (64 - width)
}

/// The number that the low `width` bits stand for.
#[inline]
pub const fn widen(value: u64, width: u32, signed: bool) -> i128 {
    if signed { sign_extend(value, width) as i128 } else { (value & mask(width)) as i128 }
}

/// The low `width` bits of a number.
#[inline]
pub const fn truncate(value: i128, width: u32) -> u64 {
    value as u64 & mask(width)
}

/// The least and the greatest number that a lane holds.
#[inline]
pub const fn range(width: u32, signed: bool) -> (i128, i128) {
    if signed { (-(1 << (width - 1)), (1 << (width - 1)) - 1) } else { (0, (1 << width) - 1) }
}

/// The bits of the nearest number that the lane holds, and whether that differs from `value`.
#[inline]
pub fn saturate(value: i128, width: u32, signed: bool) -> (u64, bool) {
    let (least, greatest) = range(width, signed);
    let clamped = value.clamp(least, greatest);
    (truncate(clamped, width), clamped != value)
}
