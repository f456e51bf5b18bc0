//! Operations that may be inexact, and the tolerance that each gets.
//!
//! Outside the domain in which the usual expansion is accurate, such as a reciprocal that overflows, the result is
//! left open rather than given a tolerance wide enough to hide real faults.

use lanestep_bits::{Bits, FloatFormat, MathFunction};
use lanestep_ir::Flags;

use super::float_lanes::on_words;
use super::float_mode::Freedom;
use super::reorder::Reordering;
use super::{Lanewise, Site};
use crate::Lane;
use crate::define::float::{self as define, Arithmetic, Float, in_library};
use crate::value::{Doubt, Extent, Origin, hull, join};

/// What `afn` and `arcp` get. OpenCL allows 2.5 and 3.
const LOOSE_ULPS: u64 = 3;

/// The error that the flags or `!fpmath` allow, if any.
fn allowed_ulps(site: &Site, flags: Flags) -> Option<u64> {
    let stated = site.metadata.and_then(|metadata| metadata.fpmath).map(|ulps| ulps.ceil() as u64);
    let ulps = stated.max(site.flags.intersects(flags).then_some(LOOSE_ULPS))?;
    site.tolerance.set(Some(if Some(ulps) == stated { "the ulps of !fpmath" } else { "3 ulps" }));
    Some(ulps)
}

/// Whether a value is far enough from both ends of the range for its reciprocal to be normal too.
fn is_moderate(format: FloatFormat, value: u64) -> bool {
    let exponent = format.exponent_field(value) as i32 - format.bias();
    exponent.abs() < format.bias() - 1
}

fn is_special(format: FloatFormat, value: u64) -> bool {
    format.is_zero(value) || !format.is_finite(value)
}

fn is_root(lane: &Lane) -> bool {
    matches!(lane.doubt, Doubt::Term(Extent { origin: Origin::Root, .. }))
}

/// A result within `ulps`. Approximate instructions flush, so a subnormal may also become zero.
fn roughly(format: FloatFormat, value: u64, ulps: u64) -> Lane {
    let near = Lane::near(format, value, ulps);
    if format.abs(value) > format.min_normal() + ulps {
        return near;
    }
    join([near, Lane::float(format, format.copysign(0, value))])
}

/// The floats within `error` of `ideal`, rounded outwards.
fn within(format: FloatFormat, ideal: f64, error: f64) -> Lane {
    if !ideal.is_finite() || !error.is_finite() {
        return Lane::open(format.bits());
    }
    let [low, value, high] = [ideal - error, ideal, ideal + error].map(|end| format.from_f64(end));
    hull(
        [Lane::between(format, low, value, high), roughly(format, low, 1), roughly(format, high, 1)].into_iter(),
        format,
    )
}

/// The relative size of one ulp.
pub(super) fn epsilon(format: FloatFormat) -> f64 {
    1.0 / (1u64 << format.fraction_bits()) as f64
}

pub(crate) fn divide(site: &Site, format: FloatFormat) -> Lanewise {
    let Some(ulps) = allowed_ulps(site, Flags::ARCP | Flags::AFN | Flags::REASSOC) else {
        return exact_division(site, format);
    };
    let reordering = Reordering::new(site, format);
    // AMDGPU refines an f64 reciprocal with fmas, which turn zeros and infinities into NaN.
    let is_refined =
        site.floats().divides_by_estimates && format == FloatFormat::Double && site.flags.contains(Flags::AFN);
    let cancels = site.flags.contains(Flags::REASSOC) && !site.flags.contains(Flags::NNAN);
    let allowed = move |lanes: &[&Lane], quotient: u64| {
        let (a, b) = (lanes[0].to_u64(), lanes[1].to_u64());
        let is_tame = |value| is_moderate(format, value) || !is_refined && is_special(format, value);
        // Reassociation cancels a common factor, as in `x / sqrt(x)`, even where it is zero.
        let may_cancel = cancels && format.is_nan(quotient) && !format.is_nan(a) && !format.is_nan(b);
        if !is_tame(b) || may_cancel || format.is_subnormal(a) || is_refined && !is_tame(quotient) {
            Lane::open(format.bits())
        } else if is_special(format, a) || is_special(format, b) {
            Lane::float(format, quotient)
        } else {
            roughly(format, quotient, ulps)
        }
    };
    let division = Freedom::of_arithmetic(site).allowing(site, move |x| Arithmetic::Divide.of(format, x), allowed);
    if !reordering.is_allowed() {
        return division;
    }
    division.wrapped(move |rule, lanes| rule(&[&reordering.disturbed(lanes[0]), &reordering.disturbed(lanes[1])]))
}

/// Contraction may still fuse it with a square root, into a reciprocal square root.
fn exact_division(site: &Site, format: FloatFormat) -> Lanewise {
    let may_fuse = site.flags.contains(Flags::CONTRACT);
    if may_fuse && site.floats().divides_by_estimates {
        site.tolerance.set(Some("3 ulps, for a division by a square root"));
    }
    let definition = move |x: &[Float]| Arithmetic::Divide.of(format, x);
    Freedom::of_sum_or_product(site).allowing(site, definition, move |lanes, quotient| {
        if may_fuse && is_root(lanes[1]) && !is_special(format, quotient) {
            Lane::near(format, quotient, LOOSE_ULPS)
        } else {
            Lane::float(format, quotient)
        }
    })
}

pub(crate) fn remainder(site: &Site, format: FloatFormat) -> Lanewise {
    let freedom = Freedom::of_arithmetic(site).wavy();
    let definition = move |x: &[Float]| Arithmetic::Remainder.of(format, x);
    if site.target.platform().has_c_library {
        return freedom.rounded(site, format, definition);
    }
    // Before LLVM 22 it is `a - trunc(a / b) * b`, which is right only while the rounded quotient truncates alike.
    site.tolerance.set(Some("frem compared only where the quotient is small and not nearly whole"));
    freedom.allowing(site, definition, move |lanes, remainder| {
        let (a, b) = (lanes[0].to_u64(), lanes[1].to_u64());
        let quotient = (format.to_f64(a) / format.to_f64(b)).abs();
        let slack = 4.0 * epsilon(format);
        let is_clear = (quotient * (1.0 - slack)) as u64 == (quotient * (1.0 + slack)) as u64 && quotient < 1.0 / slack;
        if format.is_nan(a) || format.is_nan(b) || is_clear && is_moderate(format, a) && is_moderate(format, b) {
            Lane::float(format, remainder)
        } else {
            Lane::open(format.bits())
        }
    })
}

pub(crate) fn square_root(site: &Site, format: FloatFormat) -> Lanewise {
    // AMDGPU's instruction for halves is good to 0.51 ulps, which every LLVM takes for exact.
    let is_native = site.floats().divides_by_estimates && format == FloatFormat::Half;
    let ulps =
        allowed_ulps(site, Flags::AFN).or_else(|| is_native.then(|| site.tolerance.set(Some("1 ulp"))).map(|()| 1));
    let definition = move |x: &[Float]| Arithmetic::SquareRoot.of(format, x);
    let Some(ulps) = ulps else {
        let may_fuse = site.floats().divides_by_estimates && site.flags.contains(Flags::CONTRACT);
        return Freedom::of_basic_arithmetic(site).allowing(site, definition, move |_, root| match root {
            root if may_fuse && !is_special(format, root) => {
                let extent = Extent { origin: Origin::Root, ..Extent::of_number(format, root) };
                Lane::new(Bits::from_u64(format.bits(), root), Doubt::Term(extent))
            }
            root => Lane::float(format, root),
        });
    };
    Freedom::of_arithmetic(site).allowing(site, definition, move |lanes, root| match lanes[0].to_u64() {
        value if format.is_subnormal(value) && !is_native => Lane::open(format.bits()),
        value if is_special(format, value) => Lane::float(format, root),
        _ => Lane::near(format, root, ulps),
    })
}

/// `fptrunc` may round twice under `afn`.
pub(crate) fn truncation_ulps(site: &Site) -> u64 {
    let may_round_twice = site.flags.contains(Flags::AFN) && site.scalar(0).bits() > 2 * site.result_scalar().bits();
    if may_round_twice {
        site.tolerance.set(Some("1 ulp"));
    }
    may_round_twice.into()
}

/// Whether the target computes maths functions inline rather than calling the library that we model exactly.
fn is_inline(site: &Site, tolerance: &'static str) -> bool {
    let is_inline = !site.target.platform().has_c_library;
    if is_inline {
        site.tolerance.set(Some(tolerance));
    }
    is_inline
}

pub(crate) fn math(function: MathFunction, site: &Site, format: FloatFormat) -> Lanewise {
    use MathFunction::*;
    let definition = move |x: &[Float]| in_library(Arithmetic::Math(function), format, x);
    let freedom = Freedom::of_arithmetic(site);
    let freedom = if matches!(function, Sin | Cos | Tan) { freedom.wavy() } else { freedom };
    if !is_inline(site, "4 ulps of the argument and of the result") {
        return freedom.rounded(site, format, definition);
    }
    freedom.with_rule(site, on_words(definition, format.bits()), move |lanes| {
        let bits = lanes[0].to_u64();
        let (x, ideal) = (format.to_f64(bits), function.of(format.to_f64(bits)));
        if format.is_subnormal(bits) {
            return Lane::open(format.bits());
        }
        if !ideal.is_finite() && (is_special(format, bits) || ideal.is_nan()) {
            return Lane::float(format, format.from_f64(ideal));
        }
        // The argument is scaled by a rounded constant first, and the function's slope magnifies that error.
        let scale = match function {
            Sin | Cos => x.abs() + ideal.abs(),
            Exp | Exp10 => ideal * (1.0 + 3.0 * x.abs()),
            _ => ideal.abs(),
        };
        // The hardware reduces a negative angle by adding a whole turn, which costs absolute precision.
        let floor = if matches!(function, Sin | Cos) { 2.0 } else { 0.0 };
        within(format, ideal, 4.0 * epsilon(format) * (scale + floor))
    })
}

pub(crate) fn power(site: &Site, format: FloatFormat) -> Lanewise {
    let is_loose = is_inline(site, "4 ulps of y log2 x, for positive x");
    let may_be_rewritten = site.flags.contains(Flags::AFN);
    if may_be_rewritten && !is_loose {
        site.tolerance.set(Some("4 ulps of y log2 x, for positive x"));
    }
    let definition = move |x: &[Float]| in_library(Arithmetic::Power, format, x);
    if !is_loose && !may_be_rewritten {
        return Freedom::of_arithmetic(site).rounded(site, format, definition);
    }
    Freedom::of_arithmetic(site).with_rule(site, on_words(definition, format.bits()), move |lanes| {
        let (base, exponent) = (lanes[0].to_u64(), lanes[1].to_u64());
        if format.is_negative(base) || !is_moderate(format, base) || !format.is_finite(exponent) {
            return Lane::open(format.bits());
        }
        let logarithm = format.to_f64(exponent) * MathFunction::Log2.of(format.to_f64(base));
        let ideal =
            f64::from_bits(FloatFormat::Double.pow(format.to_f64(base).to_bits(), format.to_f64(exponent).to_bits()));
        // The relative error comes first, or a tiny result would make it underflow.
        within(format, ideal, 4.0 * epsilon(format) * (1.0 + logarithm.abs()) * ideal)
    })
}

pub(crate) fn arctangent(site: &Site, format: FloatFormat) -> Lanewise {
    Freedom::of_arithmetic(site).rounded(site, format, move |x| in_library(Arithmetic::Arctangent, format, x))
}

/// LangRef leaves the order of `powi`'s multiplications open.
pub(crate) fn integer_power(site: &Site, format: FloatFormat) -> Lanewise {
    site.tolerance.set(Some("4 ulps for each factor of powi"));
    let through_logarithm = !site.target.platform().has_c_library && site.literal(1).is_none();
    let digits = site.scalar(1).bits().min(64);
    let definition = move |x: &[Float]| Arithmetic::IntegerPower.of(format, &[x[0], x[1].sign_extend(digits)]);
    Freedom::of_arithmetic(site).with_rule(site, on_words(definition, format.bits()), move |lanes| {
        let (base, exponent) = (lanes[0].to_u64(), lanes[1].to_i64());
        let ideal = define::integer_power(format.to_f64(base), exponent);
        let is_tame = is_moderate(format, base) && is_moderate(format, format.from_f64(ideal));
        if !is_tame || through_logarithm && format.is_negative(base) {
            return Lane::open(format.bits());
        }
        let roundings = 1.0 + (exponent as f64).abs() + MathFunction::Log2.of(ideal.abs()).abs();
        within(format, ideal, 4.0 * epsilon(format) * ideal.abs() * roundings)
    })
}
