//! Generic float intrinsics and their constrained forms.

use lanestep_bits::{FloatFormat, MathFunction, Rounding};
use lanestep_ir::{BinaryOp, CastOp, Flags, FloatPredicate, Type};
use lanestep_term::Dynamic;

use super::integer::Pair;
use crate::Lane;
use crate::define::float::{self as define, Arithmetic};
use crate::ops::float_mode::Freedom;
use crate::ops::{Lanewise, Semantics, Site, approximate, cast, exactly, float, scalar_of};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    if name == "convert.from.fp16" {
        let format = site.has_form("f:i").and(site.result_format())?;
        let freedom = Freedom::of_flags(Flags::NONE);
        return Some(
            freedom.rounded(site, format, move |x| define::convert(FloatFormat::Half, format, x[0] & 0xffff)).into(),
        );
    }
    two_results(name, site).map(Semantics::whole).or_else(|| one_result(name, site).map(Semantics::from))
}

pub(super) fn rounding(name: &str) -> Option<Rounding> {
    Some(match name {
        "floor" | "round.downward" => Rounding::TowardNegative,
        "ceil" | "round.upward" => Rounding::TowardPositive,
        "trunc" | "roundtozero" | "round.towardzero" => Rounding::TowardZero,
        "round" | "lround" | "llround" | "round.tonearestaway" => Rounding::NearestAway,
        "rint" | "nearbyint" | "roundeven" | "lrint" | "llrint" | "round.tonearest" => Rounding::NearestEven,
        _ => return None,
    })
}

fn one_result(name: &str, site: &Site) -> Option<Lanewise> {
    let (format, width) = (site.format(0)?, site.result_scalar().bits());
    let (form, freedom) = (|pattern| site.has_form(pattern), Freedom::of_arithmetic(site));
    Some(match name {
        "fabs" => form("F:=").map(|()| float::on_sign(site, move |x| define::abs(format, x[0])))?,
        "copysign" => form("F:==").map(|()| float::on_sign(site, move |x| define::copy_sign(format, x[0], x[1])))?,
        "fma" | "fmuladd" => form("F:===").map(|()| float::multiply_add(site, name == "fmuladd"))?,
        "sqrt" => form("F:=").map(|()| approximate::square_root(site, format))?,
        "pow" => form("F:==").map(|()| approximate::power(site, format))?,
        "powi" => form("F:=i").map(|()| approximate::integer_power(site, format))?,
        "atan2" => form("F:==").map(|()| approximate::arctangent(site, format))?,
        "canonicalize" => form("F:=").map(|()| float::canonicalize(site))?,
        "ldexp" => {
            let digits = form("F:=I").or(form("F:=i")).map(|()| site.scalar(1).bits().min(64))?;
            freedom.rounded(site, format, move |x| Arithmetic::Scale.of(format, &[x[0], x[1].sign_extend(digits)]))
        }
        "fptosi.sat" | "fptoui.sat" => {
            let signed = form("I:F").map(|()| name == "fptosi.sat")?;
            freedom.exact(site, move |x| define::to_integer_saturating(format, width, signed, x[0].cast()).into())
        }
        "lround" | "llround" | "lrint" | "llrint" => round_to_integer(site, format, form("I:F").and(rounding(name))?),
        "is.fpclass" => {
            let classes = form("B:Fi").and(site.literal(1))? as u32;
            Freedom::of_hardware(site).exact(site, move |x| define::is_in_classes(format, classes, x[0].cast()).into())
        }
        "fptrunc.round" => {
            let (to, rounding) = (form("F:F?").and(site.result_format())?, rounding(site.text(1)?)?);
            freedom.rounded(site, to, move |x| Arithmetic::Convert { to, rounding }.of(format, x))
        }
        "convert.to.fp16" if width == 16 => {
            let half = form("i:f").map(|()| FloatFormat::Half)?;
            freedom.rounded(site, half, move |x| define::convert(format, half, x[0]))
        }
        _ if form("F:==").is_some() => float::extremum(name, site)?,
        _ => match (form("F:=").and(rounding(name)), form("F:=").and(MathFunction::from_name(name))) {
            (Some(rounding), _) => {
                let (whole, flushes) = (Arithmetic::RoundToIntegral(rounding), site.is_in_flushing_unit());
                Freedom::of_basic_arithmetic(site).rounded(site, format, move |x| whole.in_unit(flushes, format, x))
            }
            (_, function) => approximate::math(function?, site, format),
        },
    })
}

/// Out of range the result is unspecified, and not poison.
fn round_to_integer(site: &Site, format: FloatFormat, rounding: Rounding) -> Lanewise {
    let width = site.result_scalar().bits();
    let converted =
        move |x: &[Dynamic]| define::to_integer(format, width, true, define::round(format, rounding, x[0].cast()));
    let allowed = move |lanes: &[&Lane]| match exactly(lanes, &converted) {
        out_of_range if out_of_range.is_poison() => Lane::any(width),
        whole => whole,
    };
    Freedom::of_arithmetic(site).with_rule(site, move |x| converted(x).bits.into(), allowed)
}

pub(super) fn two_results(name: &str, site: &Site) -> Option<Pair> {
    let format = site.has_form("?:F").and(site.format(0))?;
    let Type::Struct(members) = site.result else { return None };
    let first = Site { result: site.ty(0), ..*site };
    let second = Site { result: members.fields.get(1)?, ..*site };
    let (width, freedom) = (scalar_of(second.result, site.layout).bits(), Freedom::of_arithmetic(&first));
    Some(Pair(match name {
        "frexp" => {
            let exponent = move |x: &[Dynamic]| {
                Dynamic::of(Arithmetic::Exponent.of(format, &[x[0].cast()]).cast::<i64>(), width).into()
            };
            let allowed = move |x: &[&Lane]| {
                if format.is_finite(x[0].to_u64()) { exactly(x, &exponent) } else { Lane::any(width) }
            };
            [
                freedom.wavy().rounded(&first, format, move |x| Arithmetic::Fraction.of(format, x)),
                Freedom::of_arithmetic(&second).with_rule(&second, exponent, allowed),
            ]
        }
        "sincos" => [MathFunction::Sin, MathFunction::Cos].map(|function| approximate::math(function, &first, format)),
        "modf" => [
            freedom.wavy().rounded(&first, format, move |x| define::fractional_part(format, x[0])),
            freedom.rounded(&first, format, move |x| define::round(format, Rounding::TowardZero, x[0])),
        ],
        _ => return None,
    }))
}

/// The rounding argument only states the current mode. See [`super::environment`] for any but round-to-nearest.
pub(super) fn constrained(name: &str, site: &Site) -> Option<Semantics> {
    let values = site.operands.iter().take_while(|operand| operand.ty != Type::Metadata).count();
    let plain = Site { operands: &site.operands[..values], ..*site };
    if name.starts_with("fcmp") {
        let predicate = plain.has_form("B:F0").and(FloatPredicate::from_name(site.text(2)?))?;
        return Some(float::compare(predicate, &plain).into());
    }
    if let Some(op) = BinaryOp::from_name(name).filter(|op| op.is_float()) {
        return plain.has_form("F:==").map(|()| float::binary(op, &plain).into());
    }
    // `trunc` is the rounding here, and not the cast of the same name.
    match CastOp::from_name(name).filter(|&op| op != CastOp::Trunc) {
        Some(op) => {
            ["F:F", "F:I", "I:F"].iter().find_map(|form| plain.has_form(form)).map(|()| cast::operation(op, &plain))
        }
        None => prepare(name, &plain),
    }
}
