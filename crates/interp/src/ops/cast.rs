//! Conversions.

use lanestep_bits::{Bits, FloatFormat};
use lanestep_ir::{CastOp, Flags, Function};
use lanestep_target::Scalar;
use lanestep_target::address::{PRIVATE_APERTURE, SHARED_APERTURE};
use lanestep_term::Dynamic;

use super::float_mode::Freedom;
use super::{Lanewise, Leaf, Semantics, Site, Whole, approximate};
use crate::define::address::SpaceCast;
use crate::define::{float, integer};
use crate::value::{Doubt, lift};
use crate::{Lane, LaneValue};

pub(crate) fn operation(op: CastOp, site: &Site) -> Semantics {
    let (flags, width) = (site.flags, site.result_scalar().bits());
    Semantics::from(match (op, site.format(0), site.result_format()) {
        (CastOp::BitCast, ..) => return Semantics::whole(BitCast { width, big_endian: site.layout.big_endian }),
        (CastOp::AddrSpaceCast, ..) => address_space(site),
        (_, Some(from), Some(to)) => between_floats(op, site, from, to),
        (_, Some(from), None) => Freedom::of_arithmetic(site)
            .exact(site, move |x| float::to_integer(from, width, op == CastOp::FpToSi, x[0].cast())),
        (_, None, Some(to)) => Freedom::of_flags(flags).exact(site, move |x| LaneValue {
            bits: float::from_integer(to, op == CastOp::SiToFp, &x[0]),
            poison: x[0].is_negative() & flags.contains(Flags::NNEG),
        }),
        (_, None, None) => resize(width, op == CastOp::SExt, flags),
    })
}

fn between_floats(op: CastOp, site: &Site, from: FloatFormat, to: FloatFormat) -> Lanewise {
    let ulps = approximate::truncation_ulps(site);
    let allowed = move |lanes: &[&Lane], value: u64| match lanes[0].doubt {
        _ if op != CastOp::FpExt || to.is_nan(value) => Lane::near(to, value, ulps),
        // An extended product can still be fused with the sum that uses it.
        Doubt::Term(extent) => Lane::new(Bits::from_u64(to.bits(), value), Doubt::Term(extent.widened(from, to))),
        _ => Lane::int(to.bits(), value),
    };
    Freedom::of_arithmetic(site).allowing(site, move |x| float::convert(from, to, x[0]), allowed)
}

fn resize(width: u32, signed: bool, flags: Flags) -> Lanewise {
    let definition = move |x: &Dynamic| integer::resize(x, width, signed, flags);
    let rule = move |lanes: &[&Lane]| match lanes[0] {
        lane if width == lane.width() => lane.clone(),
        lane if lane.is_exact() => definition(&lane.value()).into(),
        lane if lane.is_frame_address() && width >= 32 => Lane::new(lane.zext(width), lane.doubt.clone()),
        lane => lane.move_bits(|bits| definition(&bits.clone().into()).bits.known()),
    };
    Lanewise::new(Box::new(rule), move |x| definition(&x[0]))
}

struct BitCast {
    width: u32,
    big_endian: bool,
}

impl Whole for BitCast {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        regroup(operands[0], self.width, self.big_endian, result);
    }
}

/// Reads lanes as lanes of another width, as a store followed by a load would.
pub(crate) fn regroup<L: Leaf>(lanes: &[L], width: u32, big_endian: bool, result: &mut Vec<L>) {
    let Some(from) = lanes.first().map(|lane| lane.bit_width() as usize) else { return };
    let to = width as usize;
    if from == to {
        return result.extend_from_slice(lanes);
    }
    let (first, count) = (result.len(), lanes.len() * from / to);
    for start in (0..count).map(|lane| lane * to) {
        let pieces = (start / from..(start + to).div_ceil(from)).map(|at| {
            let (low, high) = (start.max(at * from), (start + to).min((at + 1) * from));
            lanes[if big_endian { lanes.len() - 1 - at } else { at }]
                .part((low - at * from) as u32, (high - low) as u32)
        });
        result.push(L::joined(&pieces.collect::<smallvec::SmallVec<[L; 4]>>()));
    }
    if big_endian {
        result[first..].reverse();
    }
}

/// What a 32-bit constant pointer is extended with.
pub(crate) fn constant_high_bits(function: &Function) -> u64 {
    let stated = function.attributes.text("amdgpu-32bit-address-high-bits").and_then(|text| Bits::parse(32, text));
    stated.map_or(0, |bits| bits.to_u64())
}

fn address_space(site: &Site) -> Lanewise {
    let (from, to) = (site.scalar(0), site.result_scalar());
    let aperture = |scalar| match scalar {
        Scalar::Pointer { address_space: 3, .. } if site.target.platform().has_segments => {
            Some(u64::from(SHARED_APERTURE))
        }
        Scalar::Pointer { address_space: 5, .. } if site.target.platform().has_segments => {
            Some(u64::from(PRIVATE_APERTURE))
        }
        _ => None,
    };
    let cast = SpaceCast {
        from_segment: aperture(from),
        is_to_segment: aperture(to).is_some(),
        high_bits: constant_high_bits(site.function),
        width: to.bits(),
    };
    let convert = move |lanes: &[&Lane]| Lane::new(cast.of(&lanes[0].value()).known(), lanes[0].doubt.clone());
    let rule = move |x: &[&Lane]| if x[0].is_frame_address() { convert(x) } else { lift(x, &[from], to, &convert) };
    Lanewise::new(Box::new(rule), move |x| cast.of(&x[0]).into())
}
