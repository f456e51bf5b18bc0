//! Loads and stores of several vectors at once, which both ARMs have.

use lanestep_ir::Type;

use crate::Access;
use crate::define::address::advance;
use crate::ops::memory::offset_pointer;
use crate::ops::{Operation, Semantics, Site};
use crate::run::Context;

pub(super) fn fits_a_register(ty: &Type) -> bool {
    ty.scalar_bits().is_some_and(|bits| matches!(bits, 8 | 16 | 32 | 64) && bits * ty.lanes() <= 128)
}

/// A call that moves `count` vectors to or from one block of memory.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub loads: bool,
    pub count: u32,
    /// The operand that points to the block.
    pub pointer: usize,
    /// The first of the operands that are stored, or that give the lanes which a load leaves out.
    pub vectors: usize,
}

/// How the lanes of the vectors lie in memory.
#[derive(Clone, Copy)]
pub(super) enum Order {
    InSequence,
    Interleaved,
    /// This lane of each.
    OneLane(u64),
    /// One element for all the lanes of each.
    Replicated,
}

impl Transfer {
    pub fn vector_type<'a>(self, site: &'a Site) -> Option<&'a Type> {
        let Self { loads, count, pointer, vectors } = self;
        let ty = match site.result {
            Type::Void if !loads => site.ty(vectors),
            Type::Struct(all) if loads && all.fields.len() == count as usize => {
                all.fields.first().filter(|first| all.fields.iter().all(|field| field == *first))?
            }
            ty => Some(ty).filter(|_| loads && count == 1)?,
        };
        let is_register = fits_a_register(ty) || ty.address_space().is_some() && ty.lanes() <= 4;
        (matches!(site.ty(pointer), Type::Ptr(_)) && is_register).then_some(ty)
    }

    pub fn in_order(self, site: &Site, order: Order, align: u64) -> Option<Semantics> {
        let lanes = self.vector_type(site)?.lanes();
        self.of_elements(site, align, &|member, lane| match order {
            Order::InSequence => Some(member * lanes + lane),
            Order::Interleaved => Some(lane * self.count + member),
            Order::OneLane(chosen) => (u64::from(lane) == chosen).then_some(member),
            Order::Replicated => Some(member),
        })
    }

    /// `element` says which element of memory a lane of a vector is, if any.
    pub fn of_elements(self, site: &Site, align: u64, element: &dyn Fn(u32, u32) -> Option<u32>) -> Option<Semantics> {
        let (Self { loads, count, pointer, vectors }, ty) = (self, self.vector_type(site)?);
        let lanes = ty.lanes();
        let elements = Vec::from_iter((0..count * lanes).map(|leaf| element(leaf / lanes, leaf % lanes)));
        if (!loads || elements.contains(&None)) && (0..count as usize).any(|at| site.ty(vectors + at) != ty) {
            return None;
        }
        let scalar = if loads { site.result_scalar() } else { site.scalar(vectors) };
        let (space, lanes) = (site.space(pointer), lanes as usize);
        let size = u64::from(scalar.bits() / 8);
        let with_align = |offset: u64| (offset, 1u64 << (align | offset).trailing_zeros());
        let places = Vec::from_iter(elements.iter().map(|element| element.map(|at| with_align(u64::from(at) * size))));
        let read_places = places.clone();
        let run = Operation::general(move |cx| {
            for (leaf, place) in places.iter().enumerate() {
                let given = |cx: &Context| cx.operand(vectors + leaf / lanes)[leaf % lanes].clone();
                let place = place.map(|(offset, align)| (offset_pointer(cx.scalar(pointer), offset), align));
                match (place, loads) {
                    (Some((at, align)), true) => cx.load(&at, space, scalar, align).map(|lane| cx.push(lane))?,
                    (Some((at, align)), false) => cx.store(&at, space, &given(cx), align)?,
                    (None, true) => cx.push(given(cx)),
                    (None, false) => {}
                }
            }
            Ok(())
        });
        Some(run.read_as(move |reader| {
            let (operands, base) = (reader.operands, reader.scalar(pointer));
            for (leaf, place) in read_places.iter().enumerate() {
                let given = || &operands[vectors + leaf / lanes][leaf % lanes];
                let access = place.map(|(offset, align)| {
                    let (when, address) = (true.into(), advance(&base.bits, offset.into()));
                    reader.approve(Access { when, address, pointer, address_space: space, size, align }, base.poison)
                });
                match (access, loads) {
                    (Some(access), true) => {
                        let lane = reader.load(&access, scalar.bits());
                        reader.push(lane);
                    }
                    (Some(access), false) => reader.store(&access, given()),
                    (None, true) => reader.push(given().clone()),
                    (None, false) => {}
                }
            }
            Ok(())
        }))
    }
}
