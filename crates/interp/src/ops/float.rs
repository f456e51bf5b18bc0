//! Float arithmetic, comparison and the minimum and maximum families.

use lanestep_bits::{Bits, FloatFormat};
use lanestep_ir::{BinaryOp, Flags, FloatPredicate};
use lanestep_target::Scalar;

use super::float_lanes::{FloatDefinition, ideal};
use super::float_mode::Freedom;
use super::reorder::{Form, Reordering};
use super::{Lanewise, Site, approximate};
use crate::Lane;
use crate::define::float::{self as define, Arithmetic, Extremum, Float, Relation};
use crate::value::{join, join_floats};

/// The format of the result's lanes. Sites with floats that have no model are refused before they get here.
fn format_of(site: &Site) -> FloatFormat {
    site.result_format().or(site.format(0)).unwrap_or(FloatFormat::Double)
}

pub(crate) fn binary(op: BinaryOp, site: &Site) -> Lanewise {
    match op {
        BinaryOp::FDiv => approximate::divide(site, format_of(site)),
        BinaryOp::FRem => approximate::remainder(site, format_of(site)),
        _ => sum_or_product(op, site, Freedom::of_sum_or_product(site)),
    }
}

/// `fadd`, `fsub` or `fmul`.
pub(crate) fn sum_or_product(op: BinaryOp, site: &Site, freedom: Freedom) -> Lanewise {
    let (format, flushes) = (format_of(site), site.is_in_flushing_unit());
    let of = move |operation: Arithmetic, operands: &[Float]| operation.in_unit(flushes, format, operands);
    match op {
        BinaryOp::FMul => reorderable(site, freedom, Form::Product, move |x| of(Arithmetic::Multiply, x)),
        BinaryOp::FSub => {
            reorderable(site, freedom, Form::Sum, move |x| of(Arithmetic::Add, &[x[0], define::negate(format, x[1])]))
        }
        _ => reorderable(site, freedom, Form::Sum, move |x| of(Arithmetic::Add, x)),
    }
}

fn reorderable(site: &Site, freedom: Freedom, form: Form, definition: impl FloatDefinition) -> Lanewise {
    let format = format_of(site);
    let (reordering, scalar) = (Reordering::new(site, format), Scalar::Float(format));
    let allowed = move |lanes: &[&Lane], value| reordering.of_exact(form, lanes, value);
    let listed = freedom.typed(&[scalar; 3], scalar, definition, allowed);
    if !reordering.is_allowed() {
        return listed;
    }
    listed.wrapped(move |listed, lanes| match reordering.of_intervals(form, lanes, || ideal(definition, lanes)) {
        Some(bounded) => freedom.widen(bounded, scalar),
        None => listed(lanes),
    })
}

/// `llvm.fma`, or with `may_round_twice`, `llvm.fmuladd`.
pub(crate) fn multiply_add(site: &Site, may_round_twice: bool) -> Lanewise {
    let (format, freedom) = (format_of(site), Freedom::of_sum_or_product(site));
    let flushes = site.is_in_flushing_unit();
    let definition = move |x: &[Float]| Arithmetic::FusedMultiplyAdd.in_unit(flushes, format, x);
    let fused = reorderable(site, freedom, Form::MultiplyAdd, definition);
    if !may_round_twice && !site.flags.contains(Flags::REASSOC) {
        return fused;
    }
    let (multiply, add) = (binary(BinaryOp::FMul, site).rule, binary(BinaryOp::FAdd, site).rule);
    let is_reordered = site.flags.intersects(Flags::REASSOC | Flags::CONTRACT);
    fused.wrapped(move |fused, lanes| match fused(lanes) {
        // The bound on every order covers both roundings.
        bounded if is_reordered && bounded.is_approximate() => bounded,
        once => join_floats([once, add(&[&multiply(&lanes[..2]), lanes[2]])], format),
    })
}

/// An operation on the sign bit, which keeps a NaN's payload and never flushes.
pub(crate) fn on_sign(site: &Site, definition: impl FloatDefinition) -> Lanewise {
    let width = format_of(site).bits();
    let allowed = move |lanes: &[&Lane], value| Lane::new(Bits::from_u64(width, value), lanes[0].doubt.clone());
    Freedom::of_flags(site.flags).allowing(site, definition, allowed)
}

pub(crate) fn negate(site: &Site) -> Lanewise {
    let format = format_of(site);
    on_sign(site, move |x| define::negate(format, x[0]))
}

pub(crate) fn compare(predicate: FloatPredicate, site: &Site) -> Lanewise {
    let holds = comparison(predicate, site);
    let [equal, greater, less] = [Relation::Equal, Relation::Greater, Relation::Less].map(|it| it.satisfies(predicate));
    if less != greater || less == equal {
        return holds;
    }
    let [is_less, is_greater] = [FloatPredicate::Olt, FloatPredicate::Ogt].map(|order| comparison(order, site).rule);
    // The samples of an interval can lie on both sides of a number and miss it.
    holds.wrapped(move |holds, lanes| match holds(lanes) {
        sampled if !sampled.is_exact() || !lanes.iter().any(|lane| lane.is_approximate()) => sampled,
        sampled if is_less(lanes).is_exact() && is_greater(lanes).is_exact() => sampled,
        _ => Lane::open(1),
    })
}

fn comparison(predicate: FloatPredicate, site: &Site) -> Lanewise {
    let format = format_of(site);
    Freedom::of_basic_arithmetic(site).flushing_in_terms(site.is_in_flushing_unit()).typed(
        &[site.scalar(0); 2],
        Scalar::Int(1),
        move |x| define::compare(predicate, format, x[0], x[1]).cast(),
        |_, holds| Lane::int(1, holds),
    )
}

/// `llvm.canonicalize`, which has no other effect than to flush, and to make a NaN quiet.
pub(crate) fn canonicalize(site: &Site) -> Lanewise {
    let (format, quiets) = (format_of(site), site.float_mode.quiets_nans);
    let plain = Freedom::of_basic_arithmetic(site).rounded(site, format, move |x| define::quiet(format, x[0]));
    plain.wrapped(move |plain, lanes| match plain(lanes) {
        nan if quiets && nan.is_any_nan() && lanes[0].is_exact() => Lane::quiet_nan(format),
        number => number,
    })
}

/// `minnum`, `maximum`, `minimumnum` and the rest, by name.
pub(crate) fn extremum(name: &str, site: &Site) -> Option<Lanewise> {
    let format = format_of(site);
    let extremum = match name {
        "minnum" | "minimumnum" => Extremum { is_maximum: false, prefers_numbers: true },
        "maxnum" | "maximumnum" => Extremum { is_maximum: true, prefers_numbers: true },
        "minimum" => Extremum { is_maximum: false, prefers_numbers: false },
        "maximum" => Extremum { is_maximum: true, prefers_numbers: false },
        _ => return None,
    };
    let is_2008 = matches!(name, "minnum" | "maxnum");
    let is_reduction = !site.result.is_vector() && site.operands.iter().any(|operand| operand.ty.is_vector());
    // ARM has only NEON's vmin and vmax for the forms that propagate NaN, and picks them for nnan forms too.
    let in_neon = site.floats().vectors_flush && (!extremum.prefers_numbers || site.flags.contains(Flags::NNAN));
    let freedom = if in_neon { Freedom::of_arithmetic(site).flushing() } else { Freedom::of_arithmetic(site) };
    let allowed = move |lanes: &[&Lane], value: u64| {
        let (a, b) = (lanes[0].to_u64(), lanes[1].to_u64());
        if is_2008 && (format.is_signalling(a) || format.is_signalling(b)) {
            // Which lanes of a vector a signalling NaN swallows depends on the order of the reduction.
            let either = [value, format.default_nan()].map(|value| Lane::float(format, value));
            if is_reduction { Lane::open(format.bits()) } else { join(either) }
        } else if is_2008 && format.is_zero(a) && format.is_zero(b) {
            // LangRef now orders the zeros, but warns that back ends do not.
            join([a, b].map(|zero| Lane::float(format, zero)))
        } else {
            Lane::float(format, value)
        }
    };
    let scalar = Scalar::Float(format);
    let operation = if is_reduction { Extremum::in_reduction } else { Extremum::of };
    Some(freedom.typed(&[scalar; 2], scalar, move |x| operation(extremum, format, x[0], x[1]), allowed))
}
