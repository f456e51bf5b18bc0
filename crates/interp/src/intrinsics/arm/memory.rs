//! NEON's structure loads and stores, and MVE's interleaving ones, gathers and scatters.

use lanestep_bits::Bits;
use lanestep_bits::arm::interleaving_stage;
use lanestep_bits::lane::widen;
use lanestep_ir::Type;
use lanestep_target::Scalar;
use lanestep_term::{Dynamic, Value};

use super::predicate::{is_on, is_predicate, read_is_on};
use crate::intrinsics::structures::{Order, Transfer, fits_a_register};
use crate::ops::memory::offset_pointer;
use crate::ops::{Operation, Semantics, Site};
use crate::run::Context;
use crate::value::lift;
use crate::{Access, Lane, LaneValue, Stop};

/// `stated_align` is the pointer's attribute, which is all that the forms with no alignment operand have.
pub(super) fn neon(name: &str, stated_align: Option<u64>, site: &Site) -> Option<Semantics> {
    let loads = name.starts_with("vld");
    let (count, kind) = name.strip_prefix(if loads { "vld" } else { "vst" })?.split_at_checked(1)?;
    let in_sequence = kind.starts_with('x');
    let count = if in_sequence { &kind[1..] } else { count }.parse().ok().filter(|count| (1..=4).contains(count))?;
    let last = site.operands.len().checked_sub(1)?;
    let order = match kind {
        "lane" => Order::OneLane(site.literal(last.saturating_sub(1))?),
        "dup" => Order::Replicated,
        _ if in_sequence => Order::InSequence,
        _ => Order::Interleaved,
    };
    let align = site.literal(last).filter(|align| !in_sequence && align.is_power_of_two());
    let align = align.or(stated_align.filter(|align| align.is_power_of_two())).unwrap_or(1);
    Transfer { loads, count, pointer: 0, vectors: 1 }.in_order(site, order, align)
}

pub(super) fn mve(name: &str, site: &Site) -> Option<Semantics> {
    match name {
        "vld2q" | "vld4q" | "vst2q" | "vst4q" => {
            let (loads, count) = (name.starts_with("vld"), if name.contains('2') { 2 } else { 4 });
            let transfer = Transfer { loads, count, pointer: 0, vectors: 1 };
            let bytes = transfer.vector_type(site)?.scalar_bits()? / 8;
            // A load stands for all its stages, but a store for one.
            let stage = if loads { None } else { Some(site.literal(count as usize + 1).filter(|&n| n < 4)? as u32) };
            transfer.of_elements(site, bytes.min(4).into(), &|member, lane| {
                let element = lane * count + member;
                let in_stage = |stage| interleaving_stage(count, stage).contains(&(element * bytes / 8 * 8));
                stage.is_none_or(in_stage).then_some(element)
            })
        }
        _ => {
            let gathered = name.strip_prefix("vldr.gather.");
            scattered(gathered.or(name.strip_prefix("vstr.scatter."))?, gathered.is_some(), site)
        }
    }
}

/// Extends or truncates a lane.
fn resized(lane: &Lane, to: Scalar, signed: bool) -> Lane {
    if lane.width() == to.bits() {
        return lane.clone();
    }
    let exact = |lanes: &[&Lane]| Lane::int(to.bits(), widen(lanes[0].to_u64(), lanes[0].width(), signed) as u64);
    lift(&[lane], &[Scalar::Int(lane.width())], to, &exact)
}

/// `offset` takes a pointer and a vector of offsets; `base` takes a vector of addresses and one offset, and `base.wb`
/// also returns their sums. A store's data comes third.
fn scattered(kind: &str, loads: bool, site: &Site) -> Option<Semantics> {
    let (by_offsets, writes_back) = (kind == "offset", kind == "base.wb");
    let addresses = site.ty(usize::from(by_offsets));
    let data = match site.result {
        _ if !loads => site.ty(2),
        Type::Struct(both) if writes_back => both.fields.first()?,
        ty => ty,
    };
    let expected = match (loads, writes_back) {
        (true, true) => Type::tuple(vec![data.clone(), addresses.clone()]),
        (true, false) => data.clone(),
        (false, true) => addresses.clone(),
        (false, false) => Type::Void,
    };
    let lanes = data.lanes() as usize;
    let well_formed = fits_a_register(data) && fits_a_register(addresses) && addresses.lanes() == data.lanes();
    let has_base = if by_offsets { matches!(site.ty(0), Type::Ptr(0)) } else { writes_back || kind == "base" };
    (well_formed && has_base && lanes.is_power_of_two() && *site.result == expected).then_some(())?;

    let scalar = if loads { site.result_scalar() } else { site.scalar(2) };
    let options = 3 - usize::from(loads);
    let (stored_bits, shift, step) = match by_offsets {
        true => (site.literal(options)? as u32, site.literal(options + 1).filter(|&shift| shift < 4)?, 0),
        false => (scalar.bits(), 0, site.operands.get(1)?.as_i64()? as u64),
    };
    let stored = if stored_bits == scalar.bits() { scalar } else { Scalar::Int(stored_bits) };
    matches!(stored_bits, 8 | 16 | 32 | 64).then_some(())?;
    let (signed, align) = (site.literal(4) == Some(0), u64::from(stored_bits / 8).min(4));
    let predicate = (0..site.operands.len()).find(|&operand| is_predicate(site.ty(operand)));
    let address = move |cx: &Context, lane: usize| {
        if !by_offsets {
            return Ok(offset_pointer(&resized(&cx.operand(0)[lane], Scalar::Int(32), false), step));
        }
        let offset = cx.operand(1)[lane].exact().ok_or(Stop::ambiguous("an access whose offset is left open"))?;
        Ok(offset_pointer(cx.scalar(0), i64::from((offset.to_u64() << shift) as i32) as u64))
    };
    let run = Operation::general(move |cx| {
        for lane in 0..lanes {
            let on = predicate.map_or(Some(true), |at| is_on(cx.operand(at), lane, lanes));
            match (on.ok_or(Stop::ambiguous("a memory access whose mask is left open"))?, loads) {
                (true, true) => {
                    let loaded = cx.load(&address(cx, lane)?, 0, stored, align)?;
                    cx.push(resized(&loaded, scalar, signed));
                }
                (true, false) => {
                    cx.store(&address(cx, lane)?, 0, &resized(&cx.operand(2)[lane], stored, false), align)?
                }
                (false, true) => cx.push(Lane::int(scalar.bits(), 0)),
                (false, false) => {}
            }
        }
        for lane in (0..lanes).filter(|_| writes_back) {
            // Of a 64-bit lane, only the low word is an address.
            let (old, new) = (&cx.operand(0)[lane], address(cx, lane)?);
            let joined = |parts: &[&Lane]| Lane::int(64, parts[0].to_u64() >> 32 << 32 | parts[1].to_u64());
            let types = [Scalar::Int(64), Scalar::Int(32)];
            cx.push(if old.width() == 64 { lift(&[old, &new], &types, types[0], &joined) } else { new });
        }
        Ok(())
    });
    Some(run.read_as(move |reader| {
        let operands = reader.operands;
        let address = |lane: usize| match by_offsets {
            true => (&operands[0][0], Dynamic::from(operands[1][lane].bits.cast::<u32>() << shift as u32)),
            false => (&operands[0][lane], Bits::from_u64(32, step).into()),
        };
        for lane in 0..lanes {
            let when = predicate.map_or(Value::new(true), |at| read_is_on(reader, at, lane, lanes));
            reader.meaning.ambiguous_if(when & by_offsets & operands[1][lane % operands[1].len()].poison);
            let ((base, offset), size) = (address(lane), u64::from(stored_bits / 8));
            let address = base.bits.resize(32, false) + offset;
            let access =
                reader.approve(Access { when, address, pointer: 0, address_space: 0, size, align }, base.poison);
            if loads {
                let LaneValue { bits, poison } = reader.load(&access, stored_bits);
                let loaded = LaneValue { bits: bits.resize(scalar.bits(), signed), poison };
                reader.push(LaneValue::select(when, &loaded, &Bits::zero(scalar.bits()).into()));
            } else {
                let LaneValue { bits, poison } = &operands[2][lane];
                reader.store(&access, &LaneValue { bits: bits.resize(stored_bits, false), poison: *poison });
            }
        }
        for (base, offset) in (0..lanes).filter(|_| writes_back).map(address) {
            let bits = base.bits.with_field(0, &(base.bits.resize(32, false) + offset));
            reader.push(LaneValue { bits, poison: base.poison });
        }
        Ok(())
    }))
}
