//! Block copies and masked accesses.

use lanestep_bits::Bits;
use lanestep_ir::Call;
use lanestep_term::{Dynamic, NoTerm, Value};

use crate::define::address::{advance, is_aligned};
use crate::meaning::Reader;
use crate::ops::memory::offset_pointer;
use crate::ops::{Operation, Semantics, Site};
use crate::run::Context;
use crate::{Access, Lane, LaneValue, Stop};

/// The longest block that terms copy or fill.
const MAX_BLOCK_BYTES: u64 = 1 << 12;

/// Which address each lane of a masked access uses.
#[derive(Clone, Copy, PartialEq)]
enum Addressing {
    Consecutive,
    /// Only the enabled lanes take up room.
    Packed,
    Scattered,
}

pub(super) fn prepare(name: &str, call: &Call, site: &Site) -> Option<Semantics> {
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
        _ => None,
    }
}

/// The C functions return their first argument, and the intrinsics nothing.
fn returned(site: &Site) -> usize {
    site.result.address_space().is_some().into()
}

/// The operand that gives a block's size, in terms.
fn block_size(reader: &mut Reader, operand: usize) -> Result<u64, NoTerm> {
    let size = reader.known(operand).as_plain().map(Bits::to_u64).filter(|&size| size <= MAX_BLOCK_BYTES);
    size.ok_or(NoTerm("the size of a block is not a small constant"))
}

pub(super) fn copy(site: &Site, aligns: [u64; 2], forbids_overlap: bool) -> Semantics {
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
    .read_as(move |reader| {
        let size = block_size(reader, 2)?;
        reader.meaning.result.extend_from_slice(&reader.operands[0][..returned]);
        if size > 0 {
            let [to, from] = [0, 1].map(|pointer| reader.locate(pointer, spaces[pointer], size, aligns[pointer]));
            // Addresses in two spaces do not say how far apart they are.
            if forbids_overlap && spaces[0] == spaces[1] {
                let (to, from) = (to.address.cast::<u64>(), from.address.cast::<u64>());
                reader.meaning.undefined_if(to.ne(from) & (to.max(from) - to.min(from)).lt(size));
            }
            let bytes = reader.outside.load(&from);
            reader.outside.store(&to, bytes.into_iter().map(Some).collect());
        }
        Ok(())
    })
}

/// `value` is the operand that gives the byte; without one it is zero. The size comes next.
pub(super) fn fill(site: &Site, align: u64, value: Option<usize>) -> Semantics {
    let (space, returned) = (site.space(0), returned(site));
    Operation::general(move |cx| {
        let size = cx.known(value.unwrap_or(0) + 1)?.to_u64();
        let byte = value.map_or(Lane::int(8, 0), |at| cx.scalar(at).move_bits(|bits| bits.zext(8)));
        cx.result.extend_from_slice(&cx.operand(0)[..returned]);
        if size == 0 {
            return Ok(());
        }
        let place = cx.locate(cx.scalar(0), space, size, align)?;
        cx.charge_for_bytes(size)?;
        (0..size).try_for_each(|at| cx.write(place.plus(at), &byte))
    })
    .read_as(move |reader| {
        let size = block_size(reader, value.unwrap_or(0) + 1)?;
        let LaneValue { bits, poison } = value.map_or(Bits::zero(8).into(), |at| reader.scalar(at).clone());
        reader.meaning.result.extend_from_slice(&reader.operands[0][..returned]);
        if size > 0 {
            let access = reader.locate(0, space, size, align);
            reader.outside.store(&access, vec![Some(LaneValue { bits: bits.resize(8, false), poison }); size as usize]);
        }
        Ok(())
    })
}

/// Where the lanes of a masked load or store go.
#[derive(Clone, Copy)]
struct Masked {
    how: Addressing,
    /// The numbers of these operands.
    pointer: usize,
    mask: usize,
    space: u32,
    /// Of one lane, in bytes.
    size: u64,
    align: u64,
}

impl Masked {
    /// An alignment of 0 means the element's own.
    fn new(site: &Site, how: Addressing, is_store: bool, align: u64) -> Option<Self> {
        let (pointer, count) = (usize::from(is_store), site.operands.len());
        let (mask, element) = if is_store { (count - 1, site.scalar(0)) } else { (count - 2, site.result_scalar()) };
        let size = u64::from(element.bits() / 8);
        let align = if align == 0 { size.next_power_of_two() } else { align };
        element.bits().is_multiple_of(8).then_some(Self { how, pointer, mask, space: site.space(pointer), size, align })
    }

    /// What is left of the alignment at an offset from the pointer.
    fn align_at(self, offset: u64) -> u64 {
        1 << (self.align | offset | 1 << 32).trailing_zeros()
    }

    /// For each lane, the pointer and the alignment of its access, or `None` if it is switched off.
    fn pointers(self, cx: &Context) -> Result<Vec<Option<(Lane, u64)>>, Stop> {
        let (pointers, mask) = (cx.operand(self.pointer), cx.operand(self.mask));
        let (mut offset, mut accesses) = (0u64, Vec::with_capacity(mask.len()));
        for (at, bit) in mask.iter().enumerate() {
            let is_on = !bit.exact().ok_or(Stop::ambiguous("a memory access whose mask is left open"))?.is_zero();
            accesses.push(is_on.then(|| match self.how {
                Addressing::Scattered => (pointers[at].clone(), self.align),
                _ => (offset_pointer(&pointers[0], offset), self.align_at(offset)),
            }));
            offset += if is_on || self.how != Addressing::Packed { self.size } else { 0 };
        }
        Ok(accesses)
    }

    /// The same in terms.
    fn accesses(self, reader: &mut Reader) -> Vec<Access> {
        let Self { how, pointer, mask, space: address_space, size, align } = self;
        let (pointers, mask) = (reader.operands[pointer], reader.operands[mask]);
        let mut packed = Value::new(0);
        let access = |(at, bit): (usize, &LaneValue)| {
            let (when, base, offset) = (bit.bits.bit(0), &pointers[at % pointers.len()], at as u64 * size);
            let (address, align): (Dynamic, u64) = match how {
                Addressing::Scattered => (base.bits.clone(), align),
                Addressing::Consecutive => (advance(&base.bits, offset.into()), self.align_at(offset)),
                Addressing::Packed => {
                    // Whichever lane is the first lies at the pointer itself.
                    reader.meaning.undefined_if(when & !is_aligned(&base.bits, self.align_at(0)));
                    (advance(&base.bits, packed), self.align_at(size))
                }
            };
            packed = packed + when.select::<u64>(size, 0);
            reader.meaning.ambiguous_if(bit.poison);
            reader.approve(Access { when, address, pointer, address_space, size, align }, base.poison)
        };
        mask.iter().enumerate().map(access).collect()
    }
}

fn masked_load(site: &Site, how: Addressing, align: u64) -> Option<Semantics> {
    let (masked, scalar) = (Masked::new(site, how, false, align)?, site.result_scalar());
    let passed_through = masked.mask + 1;
    let run = Operation::general(move |cx| {
        for (access, other) in masked.pointers(cx)?.iter().zip(cx.operand(passed_through)) {
            let lane = match access {
                Some((pointer, align)) => cx.load(pointer, masked.space, scalar, *align)?,
                None => other.clone(),
            };
            cx.push(lane);
        }
        Ok(())
    });
    Some(run.read_as(move |reader| {
        for (access, other) in masked.accesses(reader).iter().zip(reader.operands[passed_through]) {
            let loaded = reader.load(access, scalar.bits());
            reader.push(LaneValue::select(access.when, &loaded, other));
        }
        Ok(())
    }))
}

fn masked_store(site: &Site, how: Addressing, align: u64) -> Option<Semantics> {
    let masked = Masked::new(site, how, true, align)?;
    let run = Operation::general(move |cx| {
        let accesses = masked.pointers(cx)?;
        let mut enabled =
            accesses.iter().zip(cx.operand(0)).filter_map(|(access, lane)| Some((access.as_ref()?, lane)));
        enabled.try_for_each(|((pointer, align), lane)| cx.store(pointer, masked.space, lane, *align))
    });
    Some(run.read_as(move |reader| {
        masked.accesses(reader).iter().zip(reader.operands[0]).for_each(|(access, lane)| reader.store(access, lane));
        Ok(())
    }))
}
