//! Volatile accesses through `undef` or `poison`, with which tests make a value or keep one alive.
//!
//! LangRef makes them undefined, and llc compiles them like any others, with whatever it finds for the address. So they
//! touch no memory here: a store is an event with a value, and a load gets a value from outside.

use lanestep_ir::{Body, CastOp, Flags, Op, Operand, Type, Value};

use super::memory::Shape;
use super::{Operation, Semantics, Site};
use crate::{Lane, Store, Unaddressed};

const FLAT: u32 = 0;
const GLOBAL: u32 = 1;
const CONSTANT: u32 = 4;
/// Pointers are followed back through this many offsets and casts.
const MOST_LINKS: usize = 16;

/// The constant that a load's or a store's pointer is, or is an offset from.
fn root<'a>(op: &'a Op, body: &'a Body) -> Option<&'a Operand> {
    let (Op::Load { pointer, .. } | Op::Store { pointer, .. }) = op else { return None };
    let source = |pointer: &&'a Operand| {
        let op = match &pointer.value {
            Value::Expression(expression) => &expression.op,
            _ => &body.definition(pointer.local()?)?.op,
        };
        let is_link = matches!(op, Op::GetElementPtr { .. } | Op::Cast { op: CastOp::BitCast, .. });
        op.operands().first().copied().filter(|_| is_link)
    };
    std::iter::successors(Some(pointer), source).take(MOST_LINKS).last()
}

/// Whether it goes through a constant null in global memory, which on AMDGPU is an address like any other.
pub(crate) fn is_at_null(op: &Op, body: &Body) -> bool {
    root(op, body).is_some_and(|root| root.value == Value::Zero && matches!(root.ty, Type::Ptr(GLOBAL | CONSTANT)))
}

/// `None` for any other instruction.
pub(crate) fn prepare(op: &Op, body: &Body, site: &Site) -> Option<Semantics> {
    let is_plain_volatile = site.flags.contains(Flags::VOLATILE) && !site.flags.contains(Flags::ATOMIC);
    root(op, body).filter(|root| is_plain_volatile && matches!(root.value, Value::Undef | Value::Poison))?;
    let operation = match *op {
        Op::Load { align, .. } => load(align.unwrap_or(site.layout.abi_align(site.result)), site),
        _ => store(site),
    };
    Some(operation.without_terms("a volatile access has no address"))
}

pub(crate) fn is_plain_store(op: &Op, flags: Flags, body: &Body) -> bool {
    let is_plain = matches!(op, Op::Store { .. }) && !flags.intersects(Flags::VOLATILE | Flags::ATOMIC);
    is_plain && root(op, body).is_some_and(|root| matches!(root.value, Value::Undef | Value::Poison))
}

/// Such a store, which is `undefined` unless the host keeps it.
pub(crate) fn kept_on_request(undefined: Semantics, site: &Site) -> Semantics {
    let operation = match (undefined.operation, store(site)) {
        (Operation::General(undefined), Operation::General(kept)) => {
            Operation::general(move |cx| if cx.keeps_undefined_stores() { kept(cx) } else { undefined(cx) })
        }
        (other, _) => other,
    };
    Semantics { operation, ..undefined }
}

fn store(site: &Site) -> Operation {
    let (shape, space, big_endian) = (Shape::new(site.ty(0), site.layout), site.space(1), site.layout.big_endian);
    Operation::general(move |cx| {
        let mut parts = Vec::new();
        shape.split(cx.operand(0), |offset, scalar, lane| {
            parts.push(Store::part(offset, lane.in_whole_bytes(), scalar, big_endian));
            Ok(())
        })?;
        cx.note_unaddressed(Unaddressed { is_store: true, space, parts, ..Unaddressed::default() });
        Ok(())
    })
}

/// Nothing says which part of a value each piece of a split load is for, so every piece gets the same.
fn load(align: u64, site: &Site) -> Operation {
    let (shape, space, scalar) = (Shape::new(site.result, site.layout), site.space(0), site.result_scalar());
    let is_wide =
        site.target.platform().has_segments && matches!(space, GLOBAL | CONSTANT) && shape.size.is_power_of_two();
    let widest = if is_wide && align >= 4 { 16 } else { align.min(4) };
    let period = (1 << shape.size.trailing_zeros().min(4)).min(widest) as usize;
    Operation::general(move |cx| {
        let pattern = cx.unaddressed_bytes(scalar, period);
        let bytes = Vec::from_iter(pattern.iter().cycle().take(shape.size as usize).copied());
        cx.charge(shape.size / 16)?;
        let copy = cx.allocate(shape.size, 1, 64)?;
        let place = cx.locate(&copy, FLAT, shape.size, 1)?;
        (0..).zip(&bytes).try_for_each(|(at, &byte)| cx.write(place.plus(at), &Lane::int(8, byte.into())))?;
        cx.note_unaddressed(Unaddressed { space, bytes, ..Unaddressed::default() });
        shape.load(cx, place, crate::Limits::NONE)
    })
}
