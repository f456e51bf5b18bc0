//! Conversions.

use lanestep_bits::Bits;
use lanestep_ir::{CastOp, Flags, Function};
use lanestep_target::Scalar;
use lanestep_target::address::{PRIVATE_APERTURE, SHARED_APERTURE};

use super::float_mode::Freedom;
use super::{Operation, Site, approximate};
use crate::Lane;
use crate::value::{Doubt, Rule, lift};

pub(crate) fn operation(op: CastOp, site: &Site) -> Operation {
    let (flags, width) = (site.flags, site.result_scalar().bits());
    Operation::Lanewise(match (op, site.format(0), site.result_format()) {
        (CastOp::BitCast, ..) => {
            let big_endian = site.layout.big_endian;
            return Operation::pure(move |operands, result| regroup(operands[0], width, big_endian, result));
        }
        (CastOp::AddrSpaceCast, ..) => address_space(site),
        (_, Some(from), Some(to)) => {
            let ulps = approximate::truncation_ulps(site);
            site.float_rule(move |lanes| match from.convert(to, lanes[0].to_u64()) {
                // An extended product can still be fused with the sum that uses it.
                value if op == CastOp::FpExt && !to.is_nan(value) => {
                    let doubt = match lanes[0].doubt {
                        Doubt::Term(extent) => Doubt::Term(extent.widened(from, to)),
                        _ => Doubt::None,
                    };
                    Lane::new(Bits::from_u64(width, value), doubt)
                }
                value => Lane::near(to, value, ulps),
            })
        }
        (_, Some(from), None) => site.float_rule(move |lanes| {
            from.to_int(lanes[0].to_u64(), width, op == CastOp::FpToSi).map_or_else(|| Lane::poison(width), Lane::from)
        }),
        (_, None, Some(to)) => {
            Freedom::of_flags(flags).rule(&site.scalars(), site.result_scalar(), move |lanes| match lanes[0] {
                value if flags.contains(Flags::NNEG) && value.is_negative() => Lane::poison(width),
                value => Lane::float(to, to.from_int(value, op == CastOp::SiToFp)),
            })
        }
        (_, None, None) => Box::new(move |lanes| resize(lanes[0], width, op == CastOp::SExt, flags)),
    })
}

fn resize(lane: &Lane, width: u32, signed: bool, flags: Flags) -> Lane {
    if width == lane.width() {
        return lane.clone();
    }
    if lane.is_frame_address() && width >= 32 {
        return Lane::new(lane.zext(width), lane.doubt.clone());
    }
    let result = lane.move_bits(|bits| bits.resize(width, signed));
    let changes = |flag, signed| flags.contains(flag) && result.resize(lane.width(), signed) != **lane;
    let is_broken =
        flags.contains(Flags::NNEG) && lane.is_negative() || changes(Flags::NUW, false) || changes(Flags::NSW, true);
    if is_broken && lane.is_exact() { Lane::poison(width) } else { result }
}

/// Reads lanes as lanes of another width, as a store followed by a load would.
pub(crate) fn regroup(lanes: &[Lane], width: u32, big_endian: bool, result: &mut Vec<Lane>) {
    let Some(from) = lanes.first().map(|lane| lane.width() as usize) else { return };
    let to = width as usize;
    if from == to {
        return result.extend_from_slice(lanes);
    }
    let (first, count) = (result.len(), lanes.len() * from / to);
    for start in (0..count).map(|lane| lane * to) {
        let pieces = (start / from..(start + to).div_ceil(from)).map(|at| {
            let (low, high) = (start.max(at * from), (start + to).min((at + 1) * from));
            lanes[if big_endian { lanes.len() - 1 - at } else { at }]
                .field((low - at * from) as u32, (high - low) as u32)
        });
        result.push(Lane::concatenate(pieces.collect::<smallvec::SmallVec<[Lane; 4]>>().iter()));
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

fn address_space(site: &Site) -> Rule {
    let (from, to) = (site.scalar(0), site.result_scalar());
    let aperture = |scalar| match scalar {
        Scalar::Pointer { address_space: 3, .. } if site.is_amdgpu() => Some(u64::from(SHARED_APERTURE)),
        Scalar::Pointer { address_space: 5, .. } if site.is_amdgpu() => Some(u64::from(PRIVATE_APERTURE)),
        _ => None,
    };
    let (from_segment, to_segment, high_bits) = (aperture(from), aperture(to), constant_high_bits(site.function));
    // A segment's null pointer is all ones, because 0 is a real address there.
    let convert = move |lanes: &[&Lane]| {
        let address = match (lanes[0].to_u64(), from_segment, to_segment) {
            (0xffff_ffff, Some(_), None) => 0,
            (offset, Some(aperture), None) => aperture << 32 | offset,
            (0, None, Some(_)) => u64::MAX,
            (offset, ..) if from.bits() < to.bits() => high_bits << 32 | offset,
            (address, ..) => address,
        };
        Lane::new(Bits::from_u64(to.bits(), address), lanes[0].doubt.clone())
    };
    Box::new(move |lanes| if lanes[0].is_frame_address() { convert(lanes) } else { lift(lanes, &[from], to, &convert) })
}
