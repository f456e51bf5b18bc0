//! Allocas, addresses, loads and stores.

use lanestep_bits::Bits;
use lanestep_ir::{DataLayout, Flags, Type};
use lanestep_target::Scalar;

use super::cast::regroup;
use super::{Operation, Site, scalar_of};
use crate::run::{Context, Place};
use crate::value::{Doubt, Rule, lift};
use crate::{Lane, Limits, Stop};

/// Larger counts would overflow the small stacks that the executors give a function.
const MAX_DYNAMIC_COUNT: u64 = 256;

/// Where the leaves of a type lie in memory.
pub(crate) struct Shape {
    pub size: u64,
    pieces: Vec<Piece>,
    big_endian: bool,
}

/// One access: a scalar, or a whole vector whose lanes are not whole bytes.
struct Piece {
    offset: u64,
    scalar: Scalar,
    lanes: u32,
}

impl Shape {
    pub fn new(ty: &Type, layout: &DataLayout) -> Self {
        let mut shape = Self { size: layout.store_size(ty), pieces: Vec::new(), big_endian: layout.big_endian };
        shape.add(ty, 0, layout);
        shape
    }

    fn add(&mut self, ty: &Type, offset: u64, layout: &DataLayout) {
        let scalar = scalar_of(ty, layout);
        match ty {
            _ if layout.store_size(ty) == 0 => {}
            Type::Vector(lanes, _) if !scalar.bits().is_multiple_of(8) => {
                self.pieces.push(Piece { offset, scalar: Scalar::Int(lanes * scalar.bits()), lanes: *lanes });
            }
            Type::Vector(..) | Type::Array(..) | Type::Struct(_) => {
                for (index, member) in (0..ty.member_count()).filter_map(|index| Some((index, ty.member(index)?))) {
                    self.add(member, offset + layout.member_offset(ty, index), layout);
                }
            }
            _ => self.pieces.push(Piece { offset, scalar, lanes: 1 }),
        }
    }

    /// Pushes the leaves onto the context's result.
    pub fn load(&self, cx: &mut Context, place: Place, limits: &Limits) -> Result<(), Stop> {
        let is_limited = limits != Limits::NONE;
        for piece in &self.pieces {
            let mut lane = cx.read(place.plus(piece.offset), piece.scalar, limits)?;
            if is_limited {
                limits.enforce(piece.scalar, &mut lane)?;
                cx.note_dereferenceable(&lane, piece.scalar, limits, 0);
            }
            match piece.lanes {
                1 => cx.push(lane),
                lanes => regroup(&[lane], piece.scalar.bits() / lanes, self.big_endian, cx.result),
            }
        }
        Ok(())
    }

    /// Gives `put` the offset and the value of each piece of `leaves`.
    pub fn split(
        &self,
        mut leaves: &[Lane],
        mut put: impl FnMut(u64, Scalar, &Lane) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for piece in &self.pieces {
            let own;
            (own, leaves) = leaves.split_at(piece.lanes as usize);
            if let [lane] = own {
                put(piece.offset, piece.scalar, lane)?;
            } else {
                // A poison lane must not take its neighbours with it.
                let thaw = |lane: &Lane| if lane.is_poison() { Lane::any(lane.width()) } else { lane.clone() };
                let mut packed = Vec::new();
                regroup(&own.iter().map(thaw).collect::<Vec<_>>(), piece.scalar.bits(), self.big_endian, &mut packed);
                put(piece.offset, piece.scalar, &packed[0])?;
            }
        }
        Ok(())
    }

    pub fn store(&self, cx: &mut Context, place: Place, leaves: &[Lane]) -> Result<(), Stop> {
        self.split(leaves, |offset, scalar, lane| cx.write(place.plus(offset).holding(scalar), lane))
    }
}

pub(crate) fn load(align: Option<u64>, site: &Site) -> Operation {
    let (shape, space) = (Shape::new(site.result, site.layout), site.space(0));
    let (align, limits) = (align.unwrap_or(site.layout.abi_align(site.result)), Limits::of_metadata(site.metadata));
    let is_invariant = site.metadata.is_some_and(|metadata| metadata.invariant_load);
    Operation::general(move |cx| {
        let place = cx.locate(cx.scalar(0), space, shape.size, align)?;
        shape.load(cx, place.invariant_if(is_invariant), &limits)
    })
}

pub(crate) fn store(align: Option<u64>, site: &Site) -> Operation {
    let (shape, space) = (Shape::new(site.ty(0), site.layout), site.space(1));
    let align = align.unwrap_or(site.layout.abi_align(site.ty(0)));
    Operation::general(move |cx| {
        let place = cx.locate(cx.scalar(1), space, shape.size, align)?;
        shape.store(cx, place, cx.operand(0))
    })
}

pub(crate) fn alloca(allocated: &Type, align: Option<u64>, site: &Site) -> Operation {
    let (size, width) = (site.layout.alloc_size(allocated), site.result_scalar().bits());
    let align = align.unwrap_or(site.layout.preferred_align(allocated));
    let align = if site.function.attributes.has("no-realign-stack") { align.min(4) } else { align };
    let fixed_count = if site.operands.is_empty() { Some(1) } else { site.literal(0) };
    Operation::general(move |cx| {
        let count = match fixed_count {
            Some(count) => count,
            None => Some(cx.known(0)?.to_u32_saturating().into())
                .filter(|count| (1..=MAX_DYNAMIC_COUNT).contains(count))
                .ok_or(Stop::undefined("dynamic alloca count is not between 1 and 256"))?,
        };
        let pointer = cx.allocate(size.saturating_mul(count), align, width)?;
        if fixed_count.is_none() || cx.is_stack_saved() {
            cx.make_dynamic(&pointer);
        }
        cx.push(pointer);
        Ok(())
    })
}

/// The alignment of a variadic argument, and the room that it takes.
pub(crate) fn variadic_slot(ty: &Type, layout: &DataLayout) -> (u64, u64) {
    // AMDGPU, whose stack has an address space of its own, aligns none of them further.
    let most = if layout.alloca_address_space == 0 { 8 } else { 4 };
    (layout.abi_align(ty).clamp(4, most), layout.alloc_size(ty).next_multiple_of(4))
}

/// `va_arg`, for a `va_list` that is one pointer.
pub(crate) fn next_variadic(site: &Site) -> Operation {
    let (shape, list_type, space) = (Shape::new(site.result, site.layout), site.scalar(0), site.space(0));
    let (align, room) = variadic_slot(site.result, site.layout);
    Operation::general(move |cx| {
        let cursor = cx.load(cx.scalar(0), space, list_type, 1)?;
        let cursor = offset_pointer(&cursor, cursor.to_u64().wrapping_neg() % align);
        cx.store(cx.scalar(0), space, &offset_pointer(&cursor, room), 1)?;
        let place = cx.locate(&cursor, space, shape.size, 1)?;
        shape.load(cx, place, Limits::NONE)
    })
}

/// A pointer moved by a number of bytes, which may be negative, into the same object.
pub(crate) fn offset_pointer(pointer: &Lane, bytes: u64) -> Lane {
    match pointer.doubt {
        Doubt::None | Doubt::Global(_) | Doubt::Frame { .. } => {
            Lane::new(pointer.add(&Bits::from_i64(pointer.width(), bytes as i64)), pointer.doubt.clone())
        }
        Doubt::Poison => pointer.clone(),
        _ => Lane::any(pointer.width()),
    }
}

/// What one index of a `getelementptr` adds.
#[derive(Clone, Copy)]
enum Stride {
    Scaled(u64),
    Field(u64),
}

pub(crate) fn element_pointer(source: &Type, site: &Site) -> Option<Rule> {
    let (layout, mut ty) = (site.layout, source);
    let mut strides = vec![Stride::Scaled(layout.alloc_size(source))];
    for index in site.operands.iter().skip(2) {
        let field = index.as_u64().or_else(|| index.member(0)?.as_u64());
        let (is_struct, member) = (matches!(ty, Type::Struct(_)), ty.member(field.unwrap_or(0))?);
        strides.push(if is_struct {
            Stride::Field(layout.member_offset(ty, field?))
        } else {
            Stride::Scaled(layout.alloc_size(member))
        });
        ty = member;
    }
    let (flags, types, result) = (site.flags, site.scalars(), site.result_scalar());
    let width = layout.index_bits(site.space(0)).clamp(1, 64);
    let advance = move |pointer: &Lane, indices: &[&Lane]| match total_offset(pointer, indices, &strides, width, flags)
    {
        Some(offset) => offset_pointer(pointer, offset),
        None => Lane::poison(result.bits()),
    };
    Some(Box::new(move |lanes| {
        if lanes[0].is_frame_address() && lanes[1..].iter().all(|index| index.is_exact()) {
            return advance(lanes[0], &lanes[1..]);
        }
        lift(lanes, &types, result, &|lanes: &[&Lane]| advance(lanes[0], &lanes[1..]))
    }))
}

/// The bytes that the indices add, or `None` if that wraps in a way that the flags forbid.
fn total_offset(pointer: &Lane, indices: &[&Lane], strides: &[Stride], width: u32, flags: Flags) -> Option<u64> {
    let (span, base) = (1i128 << width, i128::from(pointer.to_u64() & u64::MAX >> (64 - width)));
    let mut total = 0i128;
    for (index, stride) in indices.iter().zip(strides) {
        let term = match *stride {
            Stride::Scaled(size) => index.to_i128().saturating_mul(size.into()),
            Stride::Field(offset) => offset.into(),
        };
        total = total.wrapping_add(term);
        let fits = |offset| (-span / 2..span / 2).contains(&offset);
        let wraps = !(0..span).contains(&base.wrapping_add(total));
        if flags.contains(Flags::NUSW) && (wraps || !fits(term) || !fits(total)) {
            return None;
        }
        if flags.contains(Flags::NUW) && (wraps || term < 0) {
            return None;
        }
    }
    Some(total as u64)
}
