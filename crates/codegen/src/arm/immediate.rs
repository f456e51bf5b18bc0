//! Which constants an instruction can hold.

use lanestep_bits::FloatFormat;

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

/// `vmov`'s text for a float with a four-bit fraction and a small exponent.
pub(super) fn float(format: FloatFormat, bits: u64) -> Option<String> {
    let exponent = format.exponent_field(bits) as i32 - format.bias();
    let short = format.fraction_field(bits).trailing_zeros() + 4 >= format.fraction_bits();
    let fits = short && (-3..=4).contains(&exponent) && bits.unbounded_shr(format.bits()) == 0;
    fits.then(|| format!("{:?}", format.to_f64(bits)))
}

/// The mnemonic and constant that fill a vector with copies of 64 bits.
pub(super) fn vector(value: u64) -> Option<(&'static str, String)> {
    let word = value as u32;
    let repeats = |bits: u32| value == value.rotate_left(bits);
    let one_byte = |lane: u32| lane.unbounded_shr(lane.trailing_zeros() & !7) < 256;
    let trailing_ones = |lane: u32| lane & !0xff00 == 0xff || lane & !0xff_0000 == 0xffff;
    let forms = [
        ("vmov.i32", repeats(32) && (one_byte(word) || trailing_ones(word)), u64::from(word)),
        ("vmov.i8", repeats(8), value & 0xff),
        ("vmov.i16", repeats(16) && one_byte(word & 0xffff), value & 0xffff),
        ("vmvn.i16", repeats(16) && one_byte(!word & 0xffff), !value & 0xffff),
        ("vmvn.i32", repeats(32) && (one_byte(!word) || trailing_ones(!word)), u64::from(!word)),
        ("vmov.i64", value.to_le_bytes().iter().all(|byte| matches!(byte, 0 | 0xff)), value),
    ];
    let integer =
        forms.into_iter().find(|form| form.1).map(|(mnemonic, _, constant)| (mnemonic, format!("{constant:#x}")));
    integer.or_else(|| Some(("vmov.f32", float(FloatFormat::Single, word.into()).filter(|_| repeats(32))?)))
}
