//! Atomic updates of a buffer.
//!
//! Out of range one changes nothing, and its result is undefined: the hardware gives zero, but llc may add to that the
//! operands of the wave's earlier lanes.

use lanestep_ir::AtomicOp;

use super::operands::Operands;
use crate::ops::{Operation, Site, atomic};
use crate::run::{Context, Place};
use crate::{AccessKind, Lane, Limits, Stop};

pub(super) fn modify(name: &str, operands: Operands, site: &Site) -> Option<Operation> {
    let op = match name {
        "swap" => AtomicOp::Xchg,
        "add" => AtomicOp::Add,
        "sub" => AtomicOp::Sub,
        "smin" => AtomicOp::Min,
        "smax" => AtomicOp::Max,
        "umin" => AtomicOp::UMin,
        "umax" => AtomicOp::UMax,
        "and" => AtomicOp::And,
        "or" => AtomicOp::Or,
        "xor" => AtomicOp::Xor,
        "inc" => AtomicOp::UIncWrap,
        "dec" => AtomicOp::UDecWrap,
        "csub" | "sub.clamp.u32" => AtomicOp::USubSat,
        "cond.sub.u32" => AtomicOp::USubCond,
        "fadd" => AtomicOp::FAdd,
        "fmin" => AtomicOp::FMin,
        "fmax" => AtomicOp::FMax,
        _ => return None,
    };
    if matches!(op, AtomicOp::FAdd | AtomicOp::FMin | AtomicOp::FMax) {
        site.result_format()?;
    }
    let (rule, scalar) = (atomic::update(op, site).rule, site.result_scalar());
    updating(operands, site, move |cx, mut place| {
        for value in cx.operand(0) {
            let old = cx.read(place, scalar, Limits::NONE)?;
            cx.write(place.holding(scalar), &rule(&[&old, value]))?;
            cx.push(old);
            place = place.plus((scalar.bits() / 8).into());
        }
        Ok(AccessKind::Update { changes: true })
    })
}

/// The new value comes first, and then the expected one.
pub(super) fn compare_and_swap(operands: Operands, site: &Site) -> Option<Operation> {
    let scalar = Some(site.result_scalar()).filter(|_| site.ty(1) == site.result && !site.result.is_vector())?;
    updating(operands, site, move |cx, place| {
        let old = cx.read(place, scalar, Limits::NONE)?;
        let is_expected = old.exact().ok_or(Stop::ambiguous("cmpxchg of an open value"))? == cx.known(1)?;
        cx.write(place, if is_expected { cx.scalar(0) } else { &old })?;
        cx.push(old);
        Ok(if is_expected { AccessKind::Update { changes: true } } else { AccessKind::FailedExchange })
    })
}

fn updating(
    operands: Operands,
    site: &Site,
    update: impl Fn(&mut Context, Place) -> Result<AccessKind, Stop> + 'static,
) -> Option<Operation> {
    let (size, width, lanes) = (site.layout.store_size(site.result), site.result_scalar().bits(), site.result.lanes());
    let marking = operands.marking(true, true);
    let run = move |cx: &mut Context| {
        let access = operands.find(cx, size)?;
        if access.reached.room < size {
            (0..lanes).for_each(|_| cx.push(Lane::any(width)));
            return Ok(());
        }
        let place = cx.locate_in_buffer(&access.descriptor, access.reached.address, size, size)?;
        operands.perform(cx, (place, size), marking.as_ref(), |cx| update(cx, place))
    };
    let fits =
        site.ty(0) == site.result && matches!(size, 4 | 8) && u64::from(width * lanes) == 8 * size && width >= 16;
    fits.then(|| Operation::general(run).atomic_if(true))
}
