//! Allocas, addresses, loads and stores.

use lanestep_bits::Bits;
use lanestep_ir::{DataLayout, Type};
use lanestep_target::Scalar;
use lanestep_term::{Dynamic, NoTerm};

use super::cast::regroup;
use super::{Lanewise, Leaf, Operation, Semantics, Site, exactly, scalar_of};
use crate::define::address::{ElementPointer, Stride, advance};
use crate::meaning::Reader;
use crate::run::{Context, Place};
use crate::value::{Doubt, lift};
use crate::{Access, Lane, Limits, Stop};

/// Larger counts would overflow the small stacks that the executors give a function.
const MAX_DYNAMIC_COUNT: u64 = 256;

/// Where the leaves of a type lie in memory.
#[derive(Clone)]
pub(crate) struct Shape {
    pub size: u64,
    pieces: Vec<Piece>,
    big_endian: bool,
}

/// One access: a scalar, or a whole vector whose lanes are not whole bytes.
#[derive(Clone)]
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
            self.unpack(piece, lane, cx.result);
        }
        Ok(())
    }

    fn load_terms(&self, reader: &mut Reader, access: &Access, limits: &Limits) {
        let bytes = reader.outside.load(access);
        for piece in &self.pieces {
            let lane = reader.decode(&bytes[piece.offset as usize..], piece.scalar.bits());
            let lane = limits.enforced(piece.scalar, lane, &mut reader.meaning);
            self.unpack(piece, lane, &mut reader.meaning.result);
        }
    }

    #[inline]
    fn unpack<L: Leaf>(&self, piece: &Piece, whole: L, leaves: &mut Vec<L>) {
        match piece.lanes {
            1 => leaves.push(whole),
            lanes => regroup(&[whole], piece.scalar.bits() / lanes, self.big_endian, leaves),
        }
    }

    /// Gives `put` the offset and the value of each piece of `leaves`.
    pub fn split<L: Leaf, E>(
        &self,
        mut leaves: &[L],
        mut put: impl FnMut(u64, Scalar, &L) -> Result<(), E>,
    ) -> Result<(), E> {
        for piece in &self.pieces {
            let own;
            (own, leaves) = leaves.split_at(piece.lanes as usize);
            if let [lane] = own {
                put(piece.offset, piece.scalar, lane)?;
            } else {
                // A poison lane must not take its neighbours with it.
                let (thawed, mut packed) = (Vec::from_iter(own.iter().map(L::thawed)), Vec::new());
                regroup(&thawed, piece.scalar.bits(), self.big_endian, &mut packed);
                put(piece.offset, piece.scalar, &packed[0])?;
            }
        }
        Ok(())
    }

    pub fn store(&self, cx: &mut Context, place: Place, leaves: &[Lane]) -> Result<(), Stop> {
        self.split(leaves, |offset, scalar, lane| cx.write(place.plus(offset).holding(scalar), lane))
    }

    fn store_terms(&self, reader: &mut Reader, access: &Access) -> Result<(), NoTerm> {
        let mut bytes = vec![None; self.size as usize];
        self.split(reader.operands[0], |offset, _, lane| {
            bytes[offset as usize..].iter_mut().zip(reader.encode(lane)).for_each(|(to, byte)| *to = byte);
            Ok(())
        })?;
        reader.outside.store(access, bytes);
        Ok(())
    }
}

pub(crate) fn load(align: Option<u64>, site: &Site) -> Semantics {
    let (shape, space) = (Shape::new(site.result, site.layout), site.space(0));
    let (align, limits) = (align.unwrap_or(site.layout.abi_align(site.result)), Limits::of_metadata(site.metadata));
    let is_invariant = site.metadata.is_some_and(|metadata| metadata.invariant_load);
    let (own_shape, own_limits) = (shape.clone(), limits.clone());
    Semantics::general(
        move |cx| {
            let place = cx.locate(cx.scalar(0), space, own_shape.size, align)?;
            own_shape.load(cx, place.invariant_if(is_invariant), &own_limits)
        },
        move |reader| {
            let access = reader.locate(0, space, shape.size, align);
            shape.load_terms(reader, &access, &limits);
            Ok(())
        },
    )
}

pub(crate) fn store(align: Option<u64>, site: &Site) -> Semantics {
    let (shape, space) = (Shape::new(site.ty(0), site.layout), site.space(1));
    let (align, own_shape) = (align.unwrap_or(site.layout.abi_align(site.ty(0))), shape.clone());
    Semantics::general(
        move |cx| {
            let place = cx.locate(cx.scalar(1), space, own_shape.size, align)?;
            own_shape.store(cx, place, cx.operand(0))
        },
        move |reader| {
            let access = reader.locate(1, space, shape.size, align);
            shape.store_terms(reader, &access)
        },
    )
}

pub(crate) fn alloca(allocated: &Type, align: Option<u64>, site: &Site) -> Semantics {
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
    .read_as(move |reader| {
        let count = fixed_count.ok_or(NoTerm("the size of a dynamic alloca is not a constant"))?;
        let pointer = reader.outside.allocate(size.saturating_mul(count), align, width);
        reader.push(pointer);
        Ok(())
    })
}

/// A pointer moved by a number of bytes, which may be negative, into the same object.
pub(crate) fn offset_pointer(pointer: &Lane, bytes: u64) -> Lane {
    in_object_of(pointer, advance(&pointer.value(), bytes.into()).known())
}

/// An address that was computed from a pointer.
#[inline]
fn in_object_of(pointer: &Lane, address: Bits) -> Lane {
    match pointer.doubt {
        Doubt::None | Doubt::Global(_) | Doubt::Frame { .. } => Lane::new(address, pointer.doubt.clone()),
        Doubt::Poison => pointer.clone(),
        _ => Lane::any(pointer.width()),
    }
}

pub(crate) fn element_pointer(source: &Type, site: &Site) -> Option<Lanewise> {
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
    let (types, result) = (site.scalars(), site.result_scalar());
    let index_bits = layout.index_bits(site.space(0)).clamp(1, 64);
    let element = ElementPointer { strides, index_bits, flags: site.flags };
    let definition = move |x: &[Dynamic]| element.of(&x[0], &x[1..]);
    let run = definition.clone();
    let rule = move |lanes: &[&Lane]| {
        let exact = |lanes: &[&Lane]| match exactly(lanes, &run) {
            poison if poison.is_poison() => poison,
            address => in_object_of(lanes[0], address.bits().clone()),
        };
        let is_in_frame = lanes[0].is_frame_address() && lanes[1..].iter().all(|index| index.is_exact());
        if is_in_frame { exact(lanes) } else { lift(lanes, &types, result, &exact) }
    };
    Some(Lanewise::new(Box::new(rule), definition))
}
