//! Block copies, masked accesses and variadic lists.

use lanestep_bits::Bits;
use lanestep_ir::Call;
use lanestep_target::address::UNNAMED_ARGUMENTS;

use crate::ops::memory::offset_pointer;
use crate::ops::{Operation, Site};
use crate::{Lane, Stop};

/// Which address each lane of a masked access uses.
#[derive(Clone, Copy, PartialEq)]
enum Addressing {
    Consecutive,
    /// Only the enabled lanes take up room.
    Packed,
    Scattered,
}

pub(super) fn prepare(name: &str, call: &Call, site: &Site) -> Option<Operation> {
    let stated = |operand: usize| call.argument_attributes.get(operand).and_then(|attributes| attributes.int("align"));
    let aligns = [0, 1].map(|operand| stated(operand).unwrap_or(1));
    // Before LLVM 22 the alignment of a masked access was an operand, after the pointer.
    let masked_align = |pointer: usize, forms: [&str; 2]| match site.has_form(forms[0]) {
        Some(()) => Some(aligns[pointer]),
        None => site.has_form(forms[1]).and(site.literal(pointer + 1)),
    };
    match name {
        "memcpy" | "memcpy.inline" | "memmove" => {
            site.has_form("-:ppib").map(|()| copy(site, aligns, name != "memmove"))
        }
        "memset" | "memset.inline" => site.has_form("-:piib").map(|()| fill(site, aligns[0], Some(1))),
        "masked.load" => masked_load(site, Addressing::Consecutive, masked_align(0, ["V:pB=", "V:piB="])?),
        "masked.expandload" => masked_load(site, Addressing::Packed, site.has_form("V:pB=").map(|()| aligns[0])?),
        "masked.gather" => masked_load(site, Addressing::Scattered, masked_align(0, ["V:PB=", "V:PiB="])?),
        "masked.store" => masked_store(site, Addressing::Consecutive, masked_align(1, ["-:VpB", "-:VpiB"])?),
        "masked.compressstore" => masked_store(site, Addressing::Packed, site.has_form("-:VpB").map(|()| aligns[1])?),
        "masked.scatter" => masked_store(site, Addressing::Scattered, masked_align(1, ["-:VPB", "-:VPiB"])?),
        "va_start" | "va_copy" => {
            let (list_type, space) =
                (site.has_form("-:p").or(site.has_form("-:pp")).map(|()| site.scalar(0))?, site.space(0));
            let is_copy = site.operands.len() == 2;
            Some(Operation::general(move |cx| {
                let cursor = match cx.variadic {
                    _ if is_copy => cx.load(cx.scalar(1), space, list_type, 1)?,
                    Some(arguments) => arguments.clone(),
                    // AMDGPU's list is a flat pointer, which may lead to any memory.
                    None if list_type.bits() == 64 => Bits::from_u64(64, UNNAMED_ARGUMENTS).into(),
                    None => cx.allocate(0, 4, list_type.bits())?,
                };
                cx.store(cx.scalar(0), space, &cursor, 1)
            }))
        }
        _ => None,
    }
}

/// The C functions return their first argument, and the intrinsics nothing.
fn returned(site: &Site) -> usize {
    site.result.address_space().is_some().into()
}

pub(super) fn copy(site: &Site, aligns: [u64; 2], forbids_overlap: bool) -> Operation {
    let (spaces, returned) = ([site.space(0), site.space(1)], returned(site));
    Operation::general(move |cx| {
        let size = cx.known(2)?.to_u64();
        cx.result.extend_from_slice(&cx.operand(0)[..returned]);
        if size == 0 {
            return Ok(());
        }
        let to = cx.locate(cx.scalar(0), spaces[0], size, aligns[0])?;
        let from = cx.locate(cx.scalar(1), spaces[1], size, aligns[1])?;
        if forbids_overlap && to.distance(from).is_some_and(|distance| (1..size).contains(&distance)) {
            return Err(Stop::undefined("memcpy of overlapping bytes"));
        }
        cx.copy(to, from, size)
    })
}

/// `value` is the operand that gives the byte; without one it is zero. The size comes next.
pub(super) fn fill(site: &Site, align: u64, value: Option<usize>) -> Operation {
    let (space, returned) = (site.space(0), returned(site));
    Operation::general(move |cx| {
        let size = cx.known(value.unwrap_or(0) + 1)?.to_u64();
        let byte = value.map_or(Lane::int(8, 0), |at| cx.scalar(at).move_bits(|bits| bits.zext(8)));
        cx.result.extend_from_slice(&cx.operand(0)[..returned]);
        if size == 0 {
            return Ok(());
        }
        let place = cx.locate(cx.scalar(0), space, size, align)?;
        cx.charge(size)?;
        (0..size).try_for_each(|at| cx.write(place.plus(at), &byte))
    })
}

/// For each lane, the pointer and the alignment of its access, or `None` if it is switched off.
fn lane_pointers(
    pointers: &[Lane],
    mask: &[Lane],
    how: Addressing,
    size: u64,
    align: u64,
) -> Result<Vec<Option<(Lane, u64)>>, Stop> {
    let (mut offset, mut accesses) = (0u64, Vec::with_capacity(mask.len()));
    for (at, bit) in mask.iter().enumerate() {
        let is_on = !bit.exact().ok_or(Stop::ambiguous("a memory access whose mask is left open"))?.is_zero();
        accesses.push(is_on.then(|| match how {
            Addressing::Scattered => (pointers[at].clone(), align),
            _ => (offset_pointer(&pointers[0], offset), 1 << (align | offset | 1 << 32).trailing_zeros()),
        }));
        offset += if is_on || how != Addressing::Packed { size } else { 0 };
    }
    Ok(accesses)
}

/// An alignment of 0 means the element's own.
fn element_size_and_align(bits: u32, align: u64) -> Option<(u64, u64)> {
    let size = u64::from(bits / 8);
    bits.is_multiple_of(8).then_some((size, if align == 0 { size.next_power_of_two() } else { align }))
}

fn masked_load(site: &Site, how: Addressing, align: u64) -> Option<Operation> {
    let (scalar, space, count) = (site.result_scalar(), site.space(0), site.operands.len());
    let (size, align) = element_size_and_align(scalar.bits(), align)?;
    Some(Operation::general(move |cx| {
        let accesses = lane_pointers(cx.operand(0), cx.operand(count - 2), how, size, align)?;
        for (access, passed_through) in accesses.iter().zip(cx.operand(count - 1)) {
            let lane = match access {
                Some((pointer, align)) => cx.load(pointer, space, scalar, *align)?,
                None => passed_through.clone(),
            };
            cx.push(lane);
        }
        Ok(())
    }))
}

fn masked_store(site: &Site, how: Addressing, align: u64) -> Option<Operation> {
    let (space, count) = (site.space(1), site.operands.len());
    let (size, align) = element_size_and_align(site.scalar(0).bits(), align)?;
    Some(Operation::general(move |cx| {
        let accesses = lane_pointers(cx.operand(1), cx.operand(count - 1), how, size, align)?;
        let mut enabled =
            accesses.iter().zip(cx.operand(0)).filter_map(|(access, lane)| Some((access.as_ref()?, lane)));
        enabled.try_for_each(|((pointer, align), lane)| cx.store(pointer, space, lane, *align))
    }))
}
