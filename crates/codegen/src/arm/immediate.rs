//! Which constants an instruction on core registers can hold.

/// Whether a data-processing instruction takes `value`.
pub(super) fn is_modified(value: u32, thumb: bool) -> bool {
    if !thumb {
        return (0..16).any(|turns| value.rotate_left(2 * turns) < 256);
    }
    let (low, high) = (value & 0xff, value & 0xff00);
    value.unbounded_shr(value.trailing_zeros()) < 256
        || [low * 0x0001_0001, high * 0x0001_0001, low * 0x0101_0101].contains(&value)
}

/// `value` as a sum of parts that both instruction sets take.
pub(super) fn bytes_of(mut value: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let part = value & 0xff_u32.unbounded_shl(value.trailing_zeros() & !1);
        value -= part;
        (part != 0).then_some(part)
    })
}
