//! Which constants a floating-point or vector move can hold.

use lanestep_bits::FloatFormat;
use lanestep_bits::lane::mask;

/// The text for a float with a four-bit fraction and a small exponent.
pub(crate) fn float(format: FloatFormat, bits: u64) -> Option<String> {
    let exponent = format.exponent_field(bits) as i32 - format.bias();
    let short = format.fraction_field(bits).trailing_zeros() + 4 >= format.fraction_bits();
    let fits = short && (-3..=4).contains(&exponent) && bits.unbounded_shr(format.bits()) == 0;
    fits.then(|| format!("{:?}", format.to_f64(bits)))
}

/// A constant that one move puts in every lane.
pub(crate) struct Splat {
    pub bits: u32,
    /// The lanes get its complement.
    pub is_inverted: bool,
    pub value: u64,
}

/// The integer move that fills a vector with copies of 64 bits.
pub(crate) fn splat(value: u64) -> Option<Splat> {
    let word = value as u32;
    let repeats = |bits: u32| value == value.rotate_left(bits);
    let one_byte = |lane: u32| lane.unbounded_shr(lane.trailing_zeros() & !7) < 256;
    let trailing_ones = |lane: u32| lane & !0xff00 == 0xff || lane & !0xff_0000 == 0xffff;
    let forms = [
        (32, false, repeats(32) && (one_byte(word) || trailing_ones(word))),
        (8, false, repeats(8)),
        (16, false, repeats(16) && one_byte(word & 0xffff)),
        (16, true, repeats(16) && one_byte(!word & 0xffff)),
        (32, true, repeats(32) && (one_byte(!word) || trailing_ones(!word))),
        (64, false, value.to_le_bytes().iter().all(|byte| matches!(byte, 0 | 0xff))),
    ];
    let (bits, is_inverted, _) = forms.into_iter().find(|form| form.2)?;
    Some(Splat { bits, is_inverted, value: (if is_inverted { !value } else { value }) & mask(bits) })
}
