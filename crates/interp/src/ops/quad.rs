//! Arithmetic on `fp128`, whose lanes are integers of 128 bits everywhere else.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Sub};

use lanestep_bits::{Bits, Quad};
use lanestep_ir::{BinaryOp, CastOp, Flags, FloatKind, FloatPredicate, Op, Type};
use lanestep_target::Scalar;
use smallvec::SmallVec;

use super::{Operation, Semantics, Site};
use crate::Lane;
use crate::define::float::Relation;
use crate::value::{Rule, Set, join, lift};

const QUAD: Scalar = Scalar::Int(128);
const NO_TERMS: &str = "it has fp128 arithmetic";

pub(crate) fn is_quad(ty: &Type) -> bool {
    ty.float_kind() == Some(FloatKind::Fp128)
}

pub(crate) fn instruction(op: &Op, site: &Site) -> Option<Semantics> {
    let rule = match op {
        Op::Binary { op, .. } => binary(*op, site.flags)?,
        Op::FNeg(_) => on_sign(site.flags, |x| -x[0]),
        Op::FCmp { predicate, .. } => compare(*predicate, site.flags),
        Op::Cast { op, .. } => cast(*op, site)?,
        _ => return None,
    };
    Some(Operation::Lanewise(rule).without_terms(NO_TERMS))
}

/// `name` is what follows `llvm.`.
pub(crate) fn intrinsic(name: &str, site: &Site) -> Option<Semantics> {
    let name = name.trim_start_matches("experimental.");
    let operation = match name.strip_prefix("vector.reduce.") {
        Some(name) => reduction(name.trim_start_matches("v2."), site)?,
        None => Operation::Lanewise(lanewise(name.trim_start_matches("constrained."), site)?),
    };
    Some(operation.without_terms(NO_TERMS))
}

fn lanewise(name: &str, site: &Site) -> Option<Rule> {
    let values = site.operands.iter().take_while(|operand| operand.ty != Type::Metadata).count();
    let (plain, flags, width) =
        (Site { operands: &site.operands[..values], ..*site }, site.flags, site.result_scalar());
    let keeps_lanes = site.result.lanes() == site.ty(0).lanes();
    let form = |pattern| plain.has_form(pattern).filter(|()| keeps_lanes && is_quad(site.ty(0)));
    match name {
        "fabs" => form("?:=").map(|()| on_sign(flags, |x| x[0].abs())),
        "copysign" => form("?:==").map(|()| on_sign(flags, |x| x[0].copysign(x[1]))),
        "fmuladd" => {
            let (multiply, add) = (binary(BinaryOp::FMul, flags)?, binary(BinaryOp::FAdd, flags)?);
            form("?:===").map(|()| Box::new(move |x: &[&Lane]| add(&[&multiply(&x[..2]), x[2]])) as Rule)
        }
        "fcmp" | "fcmps" => Some(compare(form("B:?0").and(FloatPredicate::from_name(site.text(2)?))?, flags)),
        "fptosi.sat" | "fptoui.sat" => {
            let signed = form("I:?").map(|()| name == "fptosi.sat")?;
            Some(of_quads(flags, width, move |x| x[0].to_int_saturating(width.bits(), signed).into()))
        }
        "is.fpclass" => {
            let classes = form("B:?i").and(site.literal(1))? as u32;
            Some(Box::new(move |x| {
                lift(&x[..1], &[QUAD], width, &|x| (Quad::of(x[0]).class_bit() & classes != 0).into())
            }))
        }
        _ => match (BinaryOp::from_name(name), CastOp::from_name(name)) {
            (Some(op), _) => form("?:==").and(binary(op, flags)),
            (_, Some(op)) => cast(op, &plain).filter(|_| keeps_lanes && values == 1),
            _ => form("?:==").and(extremum(name, flags)),
        },
    }
}

fn reduction(name: &str, site: &Site) -> Option<Operation> {
    let step = match name {
        "fadd" | "fmul" => site.has_form("e:eV").and(binary(BinaryOp::from_name(name)?, site.flags))?,
        "fmin" | "fmax" => site.has_form("e:V").and(extremum(&format!("{}num", &name[1..]), site.flags))?,
        _ => site.has_form("e:V").and(extremum(name.strip_prefix('f')?, site.flags))?,
    };
    Some(Operation::pure(move |operands, result| {
        result.extend(operands.iter().copied().flatten().cloned().reduce(|total, lane| step(&[&total, &lane])));
    }))
}

/// One NaN stands for any, and `nsz` leaves the sign of a zero open.
fn computed(value: Quad, flags: Flags) -> Lane {
    match value {
        _ if is_excluded(value, flags) => Lane::poison(128),
        _ if value.is_nan() => Lane::of_set(Quad::NAN.bits(), Set::QuadNan),
        _ if value.is_zero() && flags.contains(Flags::NSZ) => join([value, -value].map(|zero| zero.bits().into())),
        _ => value.bits().into(),
    }
}

fn is_excluded(value: Quad, flags: Flags) -> bool {
    value.is_nan() && flags.contains(Flags::NNAN) || value.is_infinite() && flags.contains(Flags::NINF)
}

fn is_any_nan(lane: &Lane) -> bool {
    matches!(lane.set(), Some(Set::QuadNan))
}

/// An operation to which all NaNs are alike.
fn of_quads(flags: Flags, result: Scalar, exact: impl Fn(&[Quad]) -> Lane + Send + Sync + 'static) -> Rule {
    let under_flags = move |lanes: &[&Lane]| {
        let values: SmallVec<[Quad; 2]> = lanes.iter().map(|lane| Quad::of(lane)).collect();
        if values.iter().any(|&value| is_excluded(value, flags)) { Lane::poison(result.bits()) } else { exact(&values) }
    };
    Box::new(move |lanes| {
        let one_nan = Lane::from(Quad::NAN.bits());
        let lanes: SmallVec<[&Lane; 2]> = lanes.iter().map(|&it| if is_any_nan(it) { &one_nan } else { it }).collect();
        lift(&lanes, &[QUAD], result, &under_flags)
    })
}

/// It keeps a NaN's payload.
fn on_sign(flags: Flags, exact: fn(&[Quad]) -> Quad) -> Rule {
    let rule = of_quads(flags, QUAD, move |x| match exact(x) {
        nan if nan.is_nan() => nan.bits().into(),
        number => computed(number, flags),
    });
    Box::new(move |lanes| match rule(lanes) {
        poison if poison.is_poison() => poison,
        _ if is_any_nan(lanes[0]) => lanes[0].clone(),
        result if lanes.last().is_some_and(|sign| is_any_nan(sign)) => {
            join([result.move_bits(|bits| (-Quad::of(bits)).bits()), result])
        }
        result => result,
    })
}

fn binary(op: BinaryOp, flags: Flags) -> Option<Rule> {
    let operation = match op {
        BinaryOp::FAdd => Quad::add,
        BinaryOp::FSub => Quad::sub,
        BinaryOp::FMul => Quad::mul,
        BinaryOp::FDiv => Quad::div,
        _ => return None,
    };
    let is_reordered = flags.intersects(Flags::REASSOC | Flags::CONTRACT);
    let is_estimated = op == BinaryOp::FDiv && flags.intersects(Flags::REASSOC | Flags::ARCP | Flags::AFN);
    Some(of_quads(flags, QUAD, move |x| {
        let value = operation(x[0], x[1]);
        let is_same_any_way = || [x[0], x[1], value].into_iter().all(is_short);
        let has_exact_reciprocal = || is_short(Quad::from_int(&Bits::from_bool(true), false) / x[1]);
        if (is_reordered || is_estimated) && !is_same_any_way() || is_estimated && !has_exact_reciprocal() {
            return Lane::open(128);
        }
        computed(value, flags)
    }))
}

/// Whether all its digits are so near the point that sums and products of such numbers are exact in any order.
fn is_short(value: Quad) -> bool {
    const DIGITS: u32 = 18;
    let scaled = value.abs() * Quad::from_int(&Bits::from_u64(32, 1 << DIGITS), false);
    scaled.to_int(2 * DIGITS, false).is_some_and(|whole| Quad::from_int(&whole, false) == scaled)
}

fn compare(predicate: FloatPredicate, flags: Flags) -> Rule {
    of_quads(flags, Scalar::Int(1), move |x| {
        let relation = match x[0].compare(x[1]) {
            Some(Ordering::Less) => Relation::Less,
            Some(Ordering::Equal) => Relation::Equal,
            Some(Ordering::Greater) => Relation::Greater,
            None => Relation::Unordered,
        };
        relation.satisfies(predicate).into()
    })
}

fn extremum(name: &str, flags: Flags) -> Option<Rule> {
    let (direction, kind) = name.split_at_checked(3).filter(|(direction, _)| matches!(*direction, "min" | "max"))?;
    let (is_maximum, is_2008, prefers_numbers) = (direction == "max", kind == "num", kind != "imum");
    matches!(kind, "num" | "imum" | "imumnum").then_some(())?;
    Some(of_quads(flags, QUAD, move |x| match (x[0], x[1]) {
        (a, b) if is_2008 && (a.is_signalling() || b.is_signalling()) => Lane::open(128),
        (a, b) if is_2008 && a.is_zero() && b.is_zero() => join([a, b].map(|zero| computed(zero, flags))),
        (nan, other) | (other, nan) if nan.is_nan() => computed(if prefers_numbers { other } else { nan }, flags),
        (a, b) => computed(if (a.ordinal() > b.ordinal()) == is_maximum { a } else { b }, flags),
    }))
}

fn cast(op: CastOp, site: &Site) -> Option<Rule> {
    let (flags, from, to) = (site.flags, site.scalar(0), site.result_scalar());
    let to_quad = move |widen: Box<dyn Fn(&Lane) -> Lane + Send + Sync>| -> Rule {
        Box::new(move |lanes| lift(lanes, &[from], QUAD, &|x| widen(x[0])))
    };
    Some(match (op, site.format(0), site.result_format()) {
        (CastOp::FpExt, Some(format), None) if is_quad(site.result) => {
            to_quad(Box::new(move |x| computed(Quad::from_float(format, x.to_u64()), flags)))
        }
        (CastOp::SiToFp | CastOp::UiToFp, ..) if is_quad(site.result) => to_quad(Box::new(move |x| {
            let is_poison = flags.contains(Flags::NNEG) && x.is_negative();
            if is_poison { Lane::poison(128) } else { computed(Quad::from_int(x, op == CastOp::SiToFp), flags) }
        })),
        (CastOp::FpTrunc, None, Some(format)) if is_quad(site.ty(0)) => {
            of_quads(flags, to, move |x| Lane::float(format, x[0].to_float(format)))
        }
        (CastOp::FpToSi | CastOp::FpToUi, ..) if is_quad(site.ty(0)) => of_quads(flags, to, move |x| {
            x[0].to_int(to.bits(), op == CastOp::FpToSi).map_or(Lane::poison(to.bits()), Lane::from)
        }),
        _ => return None,
    })
}
