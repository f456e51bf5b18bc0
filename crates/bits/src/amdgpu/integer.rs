//! Integer operations on the bytes and bit fields of a word.

use crate::lane::{mask, widen};

/// The `width` bits of `value` from `offset` up, both taken modulo 32. `value` comes extended to 64 bits.
#[inline]
pub fn bit_field(value: i64, offset: u32, width: u32, signed: bool) -> i64 {
    match width % 32 {
        0 => 0,
        width => widen((value >> (offset % 32)) as u64, width, signed) as i64,
    }
}

/// How many bits, from the top, equal the sign bit; -1 if all do.
pub fn leading_sign_bits(value: i32) -> i32 {
    match value ^ (value >> 31) {
        0 => -1,
        magnitude => magnitude.leading_zeros() as i32,
    }
}

/// Each bit of the result is the entry of `table` that the same bits of the three sources pick, `a` weighing most.
pub fn truth_table(table: u8, [a, b, c]: [u32; 3]) -> u32 {
    let literal = |value: u32, wanted: u8| if wanted == 0 { !value } else { value };
    let rows = (0..8).filter(|row| table >> row & 1 == 1);
    rows.fold(0, |result, row| result | literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1))
}

/// Each byte of `selectors` picks a byte of `high:low`, the sign of one of its four halves, 0x00 or 0xff.
pub fn permute_bytes(high: u32, low: u32, selectors: u32) -> u32 {
    let bytes = (u64::from(high) << 32 | u64::from(low)).to_le_bytes();
    u32::from_le_bytes(selectors.to_le_bytes().map(|selector| match usize::from(selector) {
        index @ 0..8 => bytes[index],
        half @ 8..12 => (bytes[2 * (half - 8) + 1] as i8 >> 7) as u8,
        12 => 0,
        _ => 0xff,
    }))
}

/// The average of each pair of bytes, rounded up where that byte of `rounding` is odd.
pub fn average_bytes(a: u32, b: u32, rounding: u32) -> u32 {
    let average = |at: u32| (((a >> at & 0xff) + (b >> at & 0xff) + (rounding >> at & 1)) >> 1) << at;
    [0, 8, 16, 24].map(average).iter().sum()
}

fn elements(word: u32, width: u32, signed: bool) -> impl Iterator<Item = i64> {
    (0..32 / width).map(move |index| widen(u64::from(word) >> (index * width), width, signed) as i64)
}

/// The sum of the products of two words' elements.
pub fn dot(width: u32, [a, b]: [u32; 2], signed: [bool; 2]) -> i64 {
    elements(a, width, signed[0]).zip(elements(b, width, signed[1])).map(|(a, b)| a * b).sum()
}

/// The sum of the distances between two words' elements. `masked` leaves out those where `reference` is zero.
pub fn absolute_differences(width: u32, value: u32, reference: u32, masked: bool) -> i64 {
    let pairs = elements(value, width, false).zip(elements(reference, width, false));
    pairs.filter(|&(_, reference)| !masked || reference != 0).map(|(a, b)| (a - b).abs()).sum()
}

/// Four byte-wise [`absolute_differences`], sliding over `window` a byte at a time, each added to 16 bits of `sums`.
pub fn sliding_differences(window: u64, reference: u32, sums: u64, masked: bool) -> u64 {
    let sum = |step: u32| {
        let differences = absolute_differences(8, (window >> (8 * step)) as u32, reference, masked) as u64;
        ((sums >> (16 * step)).wrapping_add(differences) & mask(16)) << (16 * step)
    };
    (0..4).map(sum).sum()
}

/// How many bits of `bits`, which stand for the 32 lanes from `first_lane` up, belong to lanes below `lane`.
#[inline]
pub fn count_below(bits: u32, first_lane: u32, lane: u32) -> u32 {
    (u64::from(bits) << first_lane & mask(lane)).count_ones()
}
