//! Float operations for which the IR allows more than the instruction's one result.

use lanestep_bits::FloatFormat::{self, Half, Single};
use lanestep_bits::MathFunction::{Exp2, Log2};
use lanestep_bits::amdgpu::{
    clamp_infinity, legacy_factors, median, reciprocal_square_root, sine_of_turns, zero_infinity,
};

use super::{Operands, of_scalars};
use crate::Lane;
use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Site};
use crate::value::join;

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let format = site.result_format().filter(|_| site.ty(0) == site.result)?;
    let freedom = Freedom::of_arithmetic(site);
    match name {
        "fmed3" => of_scalars(site, freedom, move |x| middle(format, x)),
        // The instruction may flush in every mode, and LLVM also rewrites the call into one that need not.
        "fma.legacy" if format == Single => {
            of_scalars(site, freedom.flushing(), |x| Lane::float(Single, legacy_fma(x)))
        }
        // The instruction would see only half of the exponent.
        "ldexp" if format == Half => of_scalars(site, freedom, |x| Lane::float(Half, Half.ldexp(x[0], x[1] as i32))),
        _ => approximate(name, format, site),
    }
}

fn approximate(name: &str, format: FloatFormat, site: &Site) -> Option<Operation> {
    let (compute, is_wavy) = (estimate(name)?, matches!(name, "sin" | "cos"));
    let freedom = Freedom::of_arithmetic(site).flushing();
    let (ulps, tolerance) = if is_wavy && format == Single { (5, "5 ulps") } else { (1, "1 ulp") };
    site.tolerance.set(Some(tolerance));
    // Nothing says what this gives for a NaN: gfx6's instruction passes it on, and the min and max that stand in for
    // it since gfx8 give the largest float.
    let clamps_nan = name == "rsq.clamp";
    let float = move |value| Lane::float(format, value);
    of_scalars(site, if is_wavy { freedom.wavy() } else { freedom }, move |x| match compute(format, x[0]) {
        nan if clamps_nan && format.is_nan(nan) => join([float(nan), float(format.max_finite(false))]),
        special if format.is_zero(special) || !format.is_finite(special) => float(special),
        ideal => Lane::near(format, ideal, ulps),
    })
}

/// What hardware only approximates.
fn estimate(name: &str) -> Option<fn(FloatFormat, u64) -> u64> {
    Some(match name {
        "rcp" => |format, x| format.div(format.one(), x),
        "rcp.legacy" => |format, x| zero_infinity(format, format.div(format.one(), x)),
        "sqrt" => FloatFormat::sqrt,
        "rsq" => reciprocal_square_root,
        "rsq.legacy" => |format, x| zero_infinity(format, reciprocal_square_root(format, x)),
        "rsq.clamp" => |format, x| clamp_infinity(format, reciprocal_square_root(format, x)),
        "exp2" => |format, x| format.math(Exp2, x),
        "log" => |format, x| format.math(Log2, x),
        "log.clamp" => |format, x| clamp_infinity(format, format.math(Log2, x)),
        "sin" => |format, x| sine_of_turns(format, x, false),
        "cos" => |format, x| sine_of_turns(format, x, true),
        _ => return None,
    })
}

fn legacy_fma([a, b, c]: Operands) -> u64 {
    let [a, b] = legacy_factors(a, b);
    Single.fma(a, b, c)
}

/// What a signalling NaN does depends on the wave's mode, and either zero may stand for the other.
fn middle(format: FloatFormat, operands: Operands) -> Lane {
    if operands.iter().any(|&x| format.is_signalling(x)) {
        return Lane::open(format.bits());
    }
    let value = median(format, operands, |a, b| format.minimum_number(a, b));
    let equals = operands.into_iter().filter(|&x| format.is_zero(x | value));
    join(equals.chain([value]).map(|x| Lane::float(format, x)))
}
