//! Integer arithmetic and comparison, with their poison flags and their rules for partly known bits.

use std::cmp::Ordering;

use lanestep_bits::Bits;
use lanestep_ir::{BinaryOp, Flags, IntPredicate};
use lanestep_target::Scalar;

use super::{Operation, Site};
use crate::value::{Doubt, Rule, lift};
use crate::{Lane, Stop};

pub(crate) fn operation(op: BinaryOp, site: &Site) -> Operation {
    let rule = binary(op, site.flags, site.scalar(0).bits());
    if !matches!(op, BinaryOp::UDiv | BinaryOp::URem | BinaryOp::SDiv | BinaryOp::SRem) {
        return Operation::Lanewise(rule);
    }
    let signed = matches!(op, BinaryOp::SDiv | BinaryOp::SRem);
    Operation::general(move |cx| {
        for (dividend, divisor) in cx.operand(0).iter().zip(cx.operand(1)) {
            let width = divisor.width();
            if divisor.allows(&Bits::zero(width)) {
                return Err(Stop::undefined("division by zero"));
            }
            if signed && divisor.allows(&Bits::ones(width)) && dividend.allows(&Bits::signed_min(width)) {
                return Err(Stop::undefined("signed division overflows"));
            }
            cx.push(rule(&[dividend, divisor]));
        }
        Ok(())
    })
}

/// The rule for an integer opcode. It does not check a divisor.
pub(crate) fn binary(op: BinaryOp, flags: Flags, width: u32) -> Rule {
    let exact = move |lanes: &[&Lane]| {
        let (a, b) = (lanes[0].bits(), lanes[1].bits());
        let result = compute(op, a, b).filter(|result| flags == Flags::NONE || keeps_promises(op, flags, a, b, result));
        result.map_or_else(|| Lane::poison(width), Lane::from)
    };
    Box::new(move |lanes| {
        let (a, b) = (lanes[0], lanes[1]);
        if a.is_exact() && b.is_exact() {
            return exact(lanes);
        }
        let enumerated = lift(lanes, &[Scalar::Int(width)], Scalar::Int(width), &exact);
        if enumerated.is_poison() || enumerated.constrains() {
            enumerated
        } else {
            partly_known(op, a, b).blaming([a, b])
        }
    })
}

#[inline]
fn compute(op: BinaryOp, a: &Bits, b: &Bits) -> Option<Bits> {
    let amount = || Some(b.to_u32_saturating()).filter(|&amount| amount < a.width());
    match op {
        BinaryOp::Add => Some(a.add(b)),
        BinaryOp::Sub => Some(a.sub(b)),
        BinaryOp::Mul => Some(a.mul(b)),
        BinaryOp::And => Some(a.and(b)),
        BinaryOp::Or => Some(a.or(b)),
        BinaryOp::Xor => Some(a.xor(b)),
        BinaryOp::Shl => Some(a.shl(amount()?)),
        BinaryOp::LShr => Some(a.lshr(amount()?)),
        BinaryOp::AShr => Some(a.ashr(amount()?)),
        BinaryOp::UDiv => a.udiv(b),
        BinaryOp::SDiv => a.sdiv(b),
        BinaryOp::URem => a.urem(b),
        BinaryOp::SRem => a.srem(b),
        BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem => None,
    }
}

/// Whether `nuw`, `nsw`, `exact` and `disjoint` hold.
fn keeps_promises(op: BinaryOp, flags: Flags, a: &Bits, b: &Bits, result: &Bits) -> bool {
    let amount = b.to_u32_saturating();
    let wraps = |signed| match op {
        BinaryOp::Add => a.overflowing_add(b, signed).1,
        BinaryOp::Sub => a.overflowing_sub(b, signed).1,
        BinaryOp::Mul => a.overflowing_mul(b, signed).1,
        BinaryOp::Shl => *a != if signed { result.ashr(amount) } else { result.lshr(amount) },
        _ => false,
    };
    let loses_bits = || match op {
        BinaryOp::LShr | BinaryOp::AShr => result.shl(amount) != *a,
        _ => result.mul(b) != *a,
    };
    !(flags.contains(Flags::NUW) && wraps(false)
        || flags.contains(Flags::NSW) && wraps(true)
        || flags.contains(Flags::EXACT) && loses_bits()
        || flags.contains(Flags::DISJOINT) && !a.and(b).is_zero())
}

/// What is still known of the result when an operand has too many free bits to enumerate.
fn partly_known(op: BinaryOp, a: &Lane, b: &Lane) -> Lane {
    let width = a.width();
    let bits = compute(op, a, b).unwrap_or_else(|| Bits::zero(width));
    match (op, &a.doubt, &b.doubt) {
        (BinaryOp::Sub, Doubt::Frame { .. }, _) if a.doubt == b.doubt => return bits.into(),
        (BinaryOp::Add | BinaryOp::Sub, Doubt::Frame { .. }, _) if b.is_exact() => {
            return Lane::new(bits, a.doubt.clone());
        }
        (BinaryOp::Add, _, Doubt::Frame { .. }) if a.is_exact() => return Lane::new(bits, b.doubt.clone()),
        _ => {}
    }
    let (free_a, free_b) = (a.free_bits(), b.free_bits());
    let either = free_a.or(&free_b);
    let free = match op {
        BinaryOp::And => either.and(&a.or(&free_a)).and(&b.or(&free_b)),
        BinaryOp::Or => either.and(&a.not().or(&free_a)).and(&b.not().or(&free_b)),
        BinaryOp::Xor => either,
        BinaryOp::Add | BinaryOp::Sub => Bits::ones(width).shl(either.trailing_zeros()),
        BinaryOp::Mul => {
            let reach = |free: &Bits, other: Bits| free.trailing_zeros() + other.trailing_zeros();
            Bits::ones(width).shl(reach(&free_a, b.or(&free_b)).min(reach(&free_b, a.or(&free_a))))
        }
        BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => match compute(op, &free_a, &b.or(&free_b)) {
            None => return Lane::poison(width),
            Some(shifted) if b.is_exact() => shifted,
            Some(_) => Bits::ones(width),
        },
        _ => Bits::ones(width),
    };
    Lane::masked(&bits, free)
}

/// Whether the predicate compares as signed, and which orderings satisfy it.
fn meaning(predicate: IntPredicate) -> (bool, fn(Ordering) -> bool) {
    use IntPredicate::*;
    let holds = match predicate {
        Eq => Ordering::is_eq,
        Ne => Ordering::is_ne,
        Ugt | Sgt => Ordering::is_gt,
        Uge | Sge => Ordering::is_ge,
        Ult | Slt => Ordering::is_lt,
        Ule | Sle => Ordering::is_le,
    };
    (matches!(predicate, Sgt | Sge | Slt | Sle), holds)
}

pub(crate) fn order(a: &Bits, b: &Bits, signed: bool) -> Ordering {
    if signed { a.scmp(b) } else { a.ucmp(b) }
}

pub(crate) fn compare(predicate: IntPredicate, site: &Site) -> Rule {
    let (signed, holds) = meaning(predicate);
    let (same_sign, scalar) = (site.flags.contains(Flags::SAMESIGN), site.scalar(0));
    let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    let exact = move |lanes: &[&Lane]| {
        if same_sign && lanes[0].is_negative() != lanes[1].is_negative() {
            return Lane::poison(1);
        }
        holds(order(lanes[0], lanes[1], signed)).into()
    };
    Box::new(move |lanes| {
        let (a, b) = (lanes[0], lanes[1]);
        if a.is_exact() && b.is_exact() || a.is_frame_address() && a.doubt == b.doubt {
            return exact(lanes);
        }
        let enumerated = lift(lanes, &[scalar], Scalar::Int(1), &exact);
        if is_equality && enumerated.set().is_some() && surely_differ(a, b) {
            return holds(Ordering::Less).into();
        }
        enumerated
    })
}

fn surely_differ(a: &Lane, b: &Lane) -> bool {
    let is_pointer = |lane: &Lane| lane.is_exact() || lane.is_frame_address();
    is_pointer(a) && is_pointer(b) || !a.xor(b).and(&a.free_bits().or(&b.free_bits()).not()).is_zero()
}
