//! Integer arithmetic and comparison, and their rules for partly known bits.

use lanestep_bits::Bits;
use lanestep_ir::{BinaryOp, Flags, IntPredicate};
use lanestep_target::Scalar;
use lanestep_term::Dynamic;

use super::{Lanewise, Leaf, Operation, Semantics, Site};
use crate::define::integer as define;
use crate::value::{Doubt, lift};
use crate::{Lane, LaneValue, Stop};

pub(crate) fn operation(op: BinaryOp, site: &Site) -> Semantics {
    let lanewise = binary(op, site.flags, site.scalar(0).bits());
    match op {
        BinaryOp::UDiv | BinaryOp::URem => division(lanewise, false),
        BinaryOp::SDiv | BinaryOp::SRem => division(lanewise, true),
        _ => lanewise.into(),
    }
}

/// It is undefined if it is for any of the values that its operands allow, and poison allows all.
fn division(Lanewise { rule, terms }: Lanewise, signed: bool) -> Semantics {
    let run = Operation::general(move |cx| {
        for (dividend, divisor) in cx.operand(0).iter().zip(cx.operand(1)) {
            let worst = [worst_of(dividend, &[Bits::signed_min]), worst_of(divisor, &[Bits::zero, Bits::ones])];
            if define::division_is_undefined(signed, &worst[0], &worst[1]).known() {
                let is_by_zero = worst[1].is_zero().known();
                return Err(Stop::undefined(if is_by_zero { "division by zero" } else { "signed division overflows" }));
            }
            cx.push(rule(&[dividend, divisor]));
        }
        Ok(())
    });
    run.read_as(move |reader| {
        for (dividend, divisor) in reader.operands[0].iter().zip(reader.operands[1]) {
            let worst =
                Dynamic::select(dividend.poison, &Bits::signed_min(dividend.bit_width()).into(), &dividend.bits);
            reader.meaning.undefined_if(divisor.poison | define::division_is_undefined(signed, &worst, &divisor.bits));
            reader.push(terms(&[dividend, divisor]));
        }
        Ok(())
    })
}

/// The first of some values that a lane allows, or else any that it does.
fn worst_of(lane: &Lane, values: &[fn(u32) -> Bits]) -> Dynamic {
    if lane.is_exact() {
        return lane.value();
    }
    values.iter().map(|make| make(lane.width())).find(|bits| lane.allows(bits)).map_or(lane.value(), Dynamic::from)
}

/// An integer opcode. It does not check a divisor.
pub(crate) fn binary(op: BinaryOp, flags: Flags, width: u32) -> Lanewise {
    let exact = move |lanes: &[&Lane]| Lane::from(define::binary(op, flags, &lanes[0].value(), &lanes[1].value()));
    let rule = move |lanes: &[&Lane]| {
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
    };
    Lanewise::new(Box::new(rule), move |x| define::binary(op, flags, &x[0], &x[1]))
}

/// With no flags. `None` for poison.
fn compute(op: BinaryOp, a: &Bits, b: &Bits) -> Option<Bits> {
    let LaneValue { bits, poison } = define::binary(op, Flags::NONE, &a.clone().into(), &b.clone().into());
    (!poison.known()).then(|| bits.known())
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

pub(crate) fn compare(predicate: IntPredicate, site: &Site) -> Lanewise {
    let (flags, scalar) = (site.flags, site.scalar(0));
    let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    let exact = move |x: &[&Lane]| Lane::from(define::compare(predicate, flags, &x[0].value(), &x[1].value()));
    let rule = move |lanes: &[&Lane]| {
        let (a, b) = (lanes[0], lanes[1]);
        if a.is_exact() && b.is_exact() || a.is_frame_address() && a.doubt == b.doubt {
            return exact(lanes);
        }
        let enumerated = lift(lanes, &[scalar], Scalar::Int(1), &exact);
        if is_equality && enumerated.set().is_some() && surely_differ(a, b) {
            return (predicate == IntPredicate::Ne).into();
        }
        enumerated
    };
    Lanewise::new(Box::new(rule), move |x| define::compare(predicate, flags, &x[0], &x[1]))
}

fn surely_differ(a: &Lane, b: &Lane) -> bool {
    let is_pointer = |lane: &Lane| lane.is_exact() || lane.is_frame_address();
    is_pointer(a) && is_pointer(b) || !a.xor(b).and(&a.free_bits().or(&b.free_bits()).not()).is_zero()
}
