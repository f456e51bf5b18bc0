//! Bit fields, bytes, narrow products and integer dot products.

use lanestep_bits::amdgpu::{
    absolute_differences, average_bytes, bit_field, dot, leading_sign_bits, permute_bytes, sliding_differences,
    truth_table,
};
use lanestep_bits::lane::{mask, saturate, sign_extend, widen};
use lanestep_ir::Flags;

use super::{Leaves, cross_lane, lane_of, of_leaves};
use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Site};

/// Gives leaf number `index` of the result.
type Compute = fn(Leaves, usize) -> u64;

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let compute: Compute = match name {
        "ubfe" if site.scalar(0).bits() == 64 => |x, _| wide_field(x, false),
        "sbfe" if site.scalar(0).bits() == 64 => |x, _| wide_field(x, true),
        "ubfe" => |x, _| bit_field(x[0] as i64, x[1] as u32, x[2] as u32, false) as u64,
        "sbfe" => |x, _| bit_field(sign_extend(x[0], 32), x[1] as u32, x[2] as u32, true) as u64,
        "sffbh" => |x, _| leading_sign_bits(x[0] as i32) as u64,
        "alignbit" => |x, _| (x[0] << 32 | x[1]) >> (x[2] % 32),
        "alignbyte" => |x, _| (x[0] << 32 | x[1]) >> (x[2] % 4 * 8),
        "bitop3" => |x, _| truth_table(x[3] as u8, words(x)).into(),
        "perm" => |x, _| permute_bytes(x[0] as u32, x[1] as u32, x[2] as u32).into(),
        "lerp" => |x, _| average_bytes(x[0] as u32, x[1] as u32, x[2] as u32).into(),

        "mul.i24" => |x, _| product_24(x, true),
        "mulhi.i24" => |x, _| product_24(x, true) >> 32,
        "mul.u24" => |x, _| product_24(x, false),
        "mulhi.u24" => |x, _| product_24(x, false) >> 32,
        "sad.u8" => |x, _| differences(x, 8, false) + x[2],
        "sad.hi.u8" => |x, _| (differences(x, 8, false) << 16) + x[2],
        "sad.u16" => |x, _| differences(x, 16, false) + x[2],
        "msad.u8" => |x, _| differences(x, 8, true) + x[2],
        "qsad.pk.u16.u8" => |x, _| sliding_differences(x[0], x[1] as u32, x[2], false),
        "mqsad.pk.u16.u8" => |x, _| sliding_differences(x[0], x[1] as u32, x[2], true),
        "cvt.pk.i16" => |x, index| saturate(widen(x[index], 32, true), 16, true).0,
        "cvt.pk.u16" => |x, index| saturate(x[index].into(), 16, false).0,
        "sdot2" => |x, _| dot_sum(16, [x[1] << 16 | x[0], x[3] << 16 | x[2]], [true; 2], (x[4], true), x[5]),
        "udot2" => |x, _| dot_sum(16, [x[1] << 16 | x[0], x[3] << 16 | x[2]], [false; 2], (x[4], false), x[5]),
        "sdot4" => |x, _| alike_dot(8, x, true),
        "udot4" => |x, _| alike_dot(8, x, false),
        "sdot8" => |x, _| alike_dot(4, x, true),
        "udot8" => |x, _| alike_dot(4, x, false),
        "sudot4" => |x, _| mixed_dot(8, x),
        "sudot8" => |x, _| mixed_dot(4, x),
        "s.bitreplicate" => |x, _| (0..32).map(|bit| ((x[0] >> bit & 1) * 3) << (2 * bit)).sum(),
        "s.quadmask" => |x, _| quads(x[0]).map(|quad| 1 << quad).sum(),
        "s.wqm" => |x, _| quads(x[0]).map(|quad| mask(4) << (4 * quad)).sum(),
        _ => return None,
    };
    let operation =
        of_leaves(site, Freedom::of_flags(Flags::NONE), move |leaves, index, ty| lane_of(ty, compute(leaves, index)))?;
    if name.starts_with("s.") { cross_lane::once_for_the_wave(operation, site) } else { Some(operation) }
}

fn words(x: Leaves) -> [u32; 3] {
    [x[0] as u32, x[1] as u32, x[2] as u32]
}

fn wide_field(x: Leaves, signed: bool) -> u64 {
    match x[2] as u32 % 64 {
        0 => 0,
        width => widen((widen(x[0], 64, signed) >> (x[1] % 64)) as u64, width, signed) as u64,
    }
}

fn product_24(x: Leaves, signed: bool) -> u64 {
    (widen(x[0], 24, signed) * widen(x[1], 24, signed)) as u64
}

fn differences(x: Leaves, width: u32, masked: bool) -> u64 {
    absolute_differences(width, x[0] as u32, x[1] as u32, masked) as u64
}

/// The addend comes with whether it, and so the sum, is signed.
fn dot_sum(width: u32, factors: [u64; 2], signs: [bool; 2], (addend, signed): (u64, bool), clamp: u64) -> u64 {
    let sum = i128::from(dot(width, factors.map(|factor| factor as u32), signs)) + widen(addend, 32, signed);
    if clamp == 0 { sum as u64 } else { saturate(sum, 32, signed).0 }
}

fn alike_dot(width: u32, x: Leaves, signed: bool) -> u64 {
    dot_sum(width, [x[0], x[1]], [signed; 2], (x[2], signed), x[3])
}

/// Each factor follows a flag that says whether it is signed.
fn mixed_dot(width: u32, x: Leaves) -> u64 {
    dot_sum(width, [x[1], x[3]], [x[0] != 0, x[2] != 0], (x[4], true), x[5])
}

/// The groups of four bits in which any is set.
fn quads(bits: u64) -> impl Iterator<Item = u32> {
    (0..16).filter(move |quad| bits >> (4 * quad) & 15 != 0)
}
