//! Float arithmetic, comparison and the minimum and maximum families.

use std::cmp::Ordering;

use lanestep_bits::{Bits, FloatFormat};
use lanestep_ir::{BinaryOp, Flags, FloatPredicate};
use lanestep_target::Scalar;

use super::float_mode::Freedom;
use super::reorder::{Form, Reordering};
use super::{Site, approximate};
use crate::Lane;
use crate::value::{Rule, join, join_floats};

/// The format of the result's lanes. Sites with floats that have no model are refused before they get here.
fn format_of(site: &Site) -> FloatFormat {
    site.result_format().or(site.format(0)).unwrap_or(FloatFormat::Double)
}

pub(crate) fn binary(op: BinaryOp, site: &Site) -> Rule {
    match op {
        BinaryOp::FDiv => approximate::divide(site, format_of(site)),
        BinaryOp::FRem => approximate::remainder(site, format_of(site)),
        _ => sum_or_product(op, site, Freedom::of_sum_or_product(site)),
    }
}

/// `fadd`, `fsub` or `fmul`.
pub(crate) fn sum_or_product(op: BinaryOp, site: &Site, freedom: Freedom) -> Rule {
    match op {
        BinaryOp::FMul => {
            reorderable(site, freedom, Form::Product, |format, x| format.mul(x[0].to_u64(), x[1].to_u64()))
        }
        BinaryOp::FSub => reorderable(site, freedom, Form::Sum, |format, x| format.sub(x[0].to_u64(), x[1].to_u64())),
        _ => reorderable(site, freedom, Form::Sum, |format, x| format.add(x[0].to_u64(), x[1].to_u64())),
    }
}

fn reorderable(site: &Site, freedom: Freedom, form: Form, compute: fn(FloatFormat, &[&Lane]) -> u64) -> Rule {
    let format = format_of(site);
    let (reordering, scalar) = (Reordering::new(site, format), Scalar::Float(format));
    let listed =
        freedom.rule(&[scalar; 3], scalar, move |lanes| reordering.of_exact(form, lanes, compute(format, lanes)));
    if !reordering.is_allowed() {
        return listed;
    }
    Box::new(move |lanes| match reordering.of_intervals(form, lanes, || compute(format, lanes)) {
        Some(bounded) => freedom.widen(bounded, scalar),
        None => listed(lanes),
    })
}

/// `llvm.fma`, or with `may_round_twice`, `llvm.fmuladd`.
pub(crate) fn multiply_add(site: &Site, may_round_twice: bool) -> Rule {
    let format = format_of(site);
    let fused = reorderable(site, Freedom::of_sum_or_product(site), Form::MultiplyAdd, |format, x| {
        format.fma(x[0].to_u64(), x[1].to_u64(), x[2].to_u64())
    });
    if !may_round_twice && !site.flags.contains(Flags::REASSOC) {
        return fused;
    }
    let (multiply, add) = (binary(BinaryOp::FMul, site), binary(BinaryOp::FAdd, site));
    let is_reordered = site.flags.intersects(Flags::REASSOC | Flags::CONTRACT);
    Box::new(move |lanes| match fused(lanes) {
        // The bound on every order covers both roundings.
        bounded if is_reordered && bounded.is_approximate() => bounded,
        once => join_floats([once, add(&[&multiply(&lanes[..2]), lanes[2]])], format),
    })
}

/// An operation on the sign bit, which keeps a NaN's payload and never flushes.
pub(crate) fn on_sign(site: &Site, change: fn(FloatFormat, &[&Lane]) -> u64) -> Rule {
    let format = format_of(site);
    Freedom::of_flags(site.flags).rule(&site.scalars(), site.result_scalar(), move |lanes| {
        Lane::new(Bits::from_u64(format.bits(), change(format, lanes)), lanes[0].doubt.clone())
    })
}

pub(crate) fn negate(site: &Site) -> Rule {
    on_sign(site, |format, lanes| format.neg(lanes[0].to_u64()))
}

pub(crate) fn compare(predicate: FloatPredicate, site: &Site) -> Rule {
    let holds = comparison(predicate, site);
    let (is_less, is_greater) = (comparison(FloatPredicate::Olt, site), comparison(FloatPredicate::Ogt, site));
    let [equal, greater, less] = [1, 2, 4].map(|relation| predicate as u8 & relation != 0);
    if less != greater || less == equal {
        return holds;
    }
    // The samples of an interval can lie on both sides of a number and miss it.
    Box::new(move |lanes| match holds(lanes) {
        sampled if !sampled.is_exact() || !lanes.iter().any(|lane| lane.is_approximate()) => sampled,
        sampled if is_less(lanes).is_exact() && is_greater(lanes).is_exact() => sampled,
        _ => Lane::open(1),
    })
}

fn comparison(predicate: FloatPredicate, site: &Site) -> Rule {
    let format = format_of(site);
    Freedom::of_basic_arithmetic(site).rule(&[site.scalar(0); 2], Scalar::Int(1), move |lanes| {
        let relation = match format.compare(lanes[0].to_u64(), lanes[1].to_u64()) {
            Some(Ordering::Equal) => 1,
            Some(Ordering::Greater) => 2,
            Some(Ordering::Less) => 4,
            None => 8,
        };
        (predicate as u8 & relation != 0).into()
    })
}

/// `llvm.canonicalize`, which has no other effect than to flush, and to make a NaN quiet.
pub(crate) fn canonicalize(site: &Site) -> Rule {
    let (format, quiets) = (format_of(site), site.float_mode.quiets_nans);
    let rule = site.basic_rule(move |lanes| Lane::float(format, lanes[0].to_u64()));
    Box::new(move |lanes| match rule(lanes) {
        nan if quiets && nan.is_any_nan() && lanes[0].is_exact() => Lane::quiet_nan(format),
        number => number,
    })
}

/// `minnum`, `maximum`, `minimumnum` and the rest, by name.
pub(crate) fn extremum(name: &str, site: &Site) -> Option<Rule> {
    let format = format_of(site);
    let pick: fn(FloatFormat, u64, u64) -> u64 = match name {
        "minnum" | "minimumnum" => FloatFormat::minimum_number,
        "maxnum" | "maximumnum" => FloatFormat::maximum_number,
        "minimum" => FloatFormat::minimum,
        "maximum" => FloatFormat::maximum,
        _ => return None,
    };
    let is_2008 = matches!(name, "minnum" | "maxnum");
    let is_reduction = !site.result.is_vector() && site.operands.iter().any(|operand| operand.ty.is_vector());
    // ARM has only NEON's vmin and vmax for the forms that propagate NaN, and picks them for nnan forms too.
    let in_neon = !site.is_amdgpu() && (!name.ends_with("num") || site.flags.contains(Flags::NNAN));
    let freedom = if in_neon { Freedom::of_arithmetic(site).flushing() } else { Freedom::of_arithmetic(site) };
    let scalar = Scalar::Float(format);
    Some(freedom.rule(&[scalar; 2], scalar, move |lanes| {
        let (a, b) = (lanes[0].to_u64(), lanes[1].to_u64());
        if is_2008 && (format.is_signalling(a) || format.is_signalling(b)) {
            // Which lanes of a vector a signalling NaN swallows depends on the order of the reduction.
            let either = [pick(format, a, b), format.default_nan()].map(|value| Lane::float(format, value));
            if is_reduction { Lane::open(format.bits()) } else { join(either) }
        } else if is_2008 && format.is_zero(a) && format.is_zero(b) {
            // LangRef now orders the zeros, but warns that back ends do not.
            join([a, b].map(|zero| Lane::float(format, zero)))
        } else {
            Lane::float(format, pick(format, a, b))
        }
    }))
}
