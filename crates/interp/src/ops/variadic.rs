//! The arguments that a variadic function does not name: where a call puts them, and the lists that lead to them.
//!
//! The function under test is given none, so an input on which it reads one is dropped.

use std::ops::Range;

use lanestep_bits::Bits;
use lanestep_ir::{DataLayout, Operand, Type};
use lanestep_target::address::UNNAMED_ARGUMENTS;
use lanestep_target::{RegisterAreas, Target, UnnamedArguments};

use super::memory::{Shape, offset_pointer};
use super::{Operation, Semantics, Site};
use crate::run::Context;
use crate::{Lane, Limits, Stop};

const NO_TERMS: &str = "variadic arguments lie in memory that the caller lays out";

/// The unnamed arguments of one call.
#[derive(Default)]
pub(crate) struct Unnamed {
    /// Of the stack's area, and then of any in which registers are saved.
    sizes: Vec<u64>,
    members: Vec<Member>,
    pointer_bits: u32,
}

/// An argument, or an element of one that is spread over registers.
struct Member {
    operand: usize,
    /// Which of so many equal parts of its leaves it is.
    part: (usize, usize),
    area: usize,
    offset: u64,
    shape: Shape,
}

/// The alignment of an argument on the stack, and the room that it takes.
fn slot(ty: &Type, target: &Target, layout: &DataLayout) -> (u64, u64) {
    let UnnamedArguments { slot, most_align, .. } = target.arch.unnamed_arguments(target);
    (layout.abi_align(ty).clamp(slot, most_align), layout.alloc_size(ty).next_multiple_of(slot))
}

impl Unnamed {
    /// `unnamed` are the places of those arguments among all.
    pub fn new(
        arguments: &[&Operand],
        unnamed: Range<usize>,
        areas: Option<RegisterAreas>,
        target: &Target,
        layout: &DataLayout,
    ) -> Self {
        let (mut members, mut end) = (Vec::new(), 0u64);
        for (index, operand) in unnamed.enumerate() {
            let ty = &arguments[operand].ty;
            let (align, room) = slot(ty, target, layout);
            let next = [(0, end.next_multiple_of(align))];
            let places = areas.as_ref().map_or(&next[..], |areas| &areas.places[index]);
            let ty = if places.len() > 1 { ty.member(0).unwrap_or(ty) } else { ty };
            for (at, &(area, offset)) in places.iter().enumerate() {
                members.push(Member { operand, part: (at, places.len()), area, offset, shape: Shape::new(ty, layout) });
                end = if area == 0 { offset + room } else { end };
            }
        }
        let sizes = [end].into_iter().chain(areas.into_iter().flat_map(|areas| areas.sizes)).collect();
        Self { sizes, members, pointer_bits: layout.pointer_bits(0) }
    }

    /// Lays the arguments out, and gives the pointers that a list starts with.
    pub fn pack<'a>(&self, cx: &mut Context, leaves_of: impl Fn(usize) -> &'a [Lane]) -> Result<Vec<Lane>, Stop> {
        if self.members.is_empty() {
            return Ok(Vec::new());
        }
        // A save area is only known to end at an aligned address.
        let areas = self.sizes.iter().map(|&size| cx.allocate(size, 8, self.pointer_bits));
        let mut areas: Vec<Lane> = areas.collect::<Result<_, _>>()?;
        for Member { operand, part: (at, count), area, offset, shape } in &self.members {
            let (leaves, start) = (leaves_of(*operand), offset_pointer(&areas[*area], *offset));
            let place = cx.locate(&start, 0, shape.size, 1)?;
            shape.store(cx, place, &leaves[at * leaves.len() / count..][..leaves.len() / count])?;
        }
        areas.iter_mut().zip(&self.sizes).skip(1).for_each(|(area, size)| *area = offset_pointer(area, *size));
        Ok(areas)
    }
}

/// `va_arg`, for a list that is one pointer. Compilers expand it themselves for any other.
pub(crate) fn next(site: &Site) -> Option<Semantics> {
    if site.target.arch.unnamed_arguments(site.target).has_register_areas {
        return None;
    }
    let (shape, list_type, space) = (Shape::new(site.result, site.layout), site.scalar(0), site.space(0));
    let (align, room) = slot(site.result, site.target, site.layout);
    let next = Operation::general(move |cx| {
        let cursor = cx.load(cx.scalar(0), space, list_type, 1)?;
        let cursor = offset_pointer(&cursor, cursor.to_u64().wrapping_neg() % align);
        cx.store(cx.scalar(0), space, &offset_pointer(&cursor, room), 1)?;
        let place = cx.locate(&cursor, space, shape.size, 1)?;
        shape.load(cx, place, Limits::NONE)
    });
    Some(next.without_terms(NO_TERMS))
}

/// `va_start`. `areas` are those of the function that it is in.
pub(crate) fn start(site: &Site, areas: Option<RegisterAreas>) -> Option<Semantics> {
    let (bits, space) = (site.has_form("-:p").map(|()| site.scalar(0).bits())?, site.space(0));
    let is_flat = site.target.platform().has_segments && bits == 64;
    let start = Operation::general(move |cx| {
        let pointer = |cx: &mut Context, area: usize| match cx.variadic.get(area) {
            Some(pointer) => Ok(pointer.clone()),
            // AMDGPU's list is a flat pointer, which may lead to any memory.
            None if is_flat => Ok(Bits::from_u64(64, UNNAMED_ARGUMENTS).into()),
            None => cx.allocate(0, 4, bits),
        };
        let (list, on_stack) = (cx.scalar(0), pointer(cx, 0)?);
        cx.store(list, space, &on_stack, 1)?;
        for (index, size) in (0..).zip(areas.iter().flat_map(|areas| areas.sizes)) {
            if size > 0 {
                let end = pointer(cx, 1 + index as usize)?;
                cx.store(&offset_pointer(list, 8 + 8 * index), space, &end, 1)?;
            }
            cx.store(&offset_pointer(list, 24 + 4 * index), space, &Lane::int(32, size.wrapping_neg()), 1)?;
        }
        Ok(())
    });
    Some(start.without_terms(NO_TERMS))
}

/// `va_copy`.
pub(crate) fn copy(site: &Site, has_areas: bool) -> Option<Semantics> {
    let (word, space) = (site.has_form("-:pp").map(|()| site.scalar(0))?, site.space(0));
    let offsets = [24, 28].map(|offset| (offset, lanestep_target::Scalar::Int(32)));
    let fields: Vec<_> = [(0, word), (8, word), (16, word)].into_iter().chain(offsets).collect();
    let copy = Operation::general(move |cx| {
        fields.iter().take(if has_areas { fields.len() } else { 1 }).try_for_each(|&(offset, scalar)| {
            let value = cx.load(&offset_pointer(cx.scalar(1), offset), space, scalar, 1)?;
            cx.store(&offset_pointer(cx.scalar(0), offset), space, &value, 1)
        })
    });
    Some(copy.without_terms(NO_TERMS))
}
