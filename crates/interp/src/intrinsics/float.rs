//! Generic float intrinsics and their constrained forms.

use lanestep_bits::{Bits, FloatEnv, FloatFormat, MathFunction, Rounding};
use lanestep_ir::{BinaryOp, CastOp, FloatPredicate, Type};
use lanestep_target::Scalar;

use super::integer::pair;
use crate::Lane;
use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Site, approximate, cast, float, scalar_of};
use crate::value::Rule;

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    if name == "convert.from.fp16" {
        let format = site.has_form("f:i").and(site.result_format())?;
        return Some(site.lanewise(move |lanes| {
            Lane::float(format, FloatFormat::Half.convert(format, lanes[0].to_u64() & 0xffff))
        }));
    }
    let format = site.format(0)?;
    two_results(name, site, format).or_else(|| rule(name, site, format).map(Operation::Lanewise))
}

fn rounding(name: &str) -> Option<Rounding> {
    Some(match name {
        "floor" | "round.downward" => Rounding::TowardNegative,
        "ceil" | "round.upward" => Rounding::TowardPositive,
        "trunc" | "roundtozero" | "round.towardzero" => Rounding::TowardZero,
        "round" | "lround" | "llround" | "round.tonearestaway" => Rounding::NearestAway,
        "rint" | "nearbyint" | "roundeven" | "lrint" | "llrint" | "round.tonearest" => Rounding::NearestEven,
        _ => return None,
    })
}

fn rule(name: &str, site: &Site, format: FloatFormat) -> Option<Rule> {
    let width = site.result_scalar().bits();
    let form = |pattern| site.has_form(pattern);
    Some(match name {
        "fabs" => form("F:=").map(|()| float::on_sign(site, |format, x| format.abs(x[0].to_u64())))?,
        "copysign" => {
            form("F:==").map(|()| float::on_sign(site, |format, x| format.copysign(x[0].to_u64(), x[1].to_u64())))?
        }
        "fma" | "fmuladd" => form("F:===").map(|()| float::multiply_add(site, name == "fmuladd"))?,
        "sqrt" => form("F:=").map(|()| approximate::square_root(site, format))?,
        "pow" => form("F:==").map(|()| approximate::power(site, format))?,
        "powi" => form("F:=i").map(|()| approximate::integer_power(site, format))?,
        "atan2" => form("F:==").map(|()| approximate::arctangent(site, format))?,
        "canonicalize" => form("F:=").map(|()| float::canonicalize(site))?,
        "ldexp" => form("F:=I").or(form("F:=i")).map(|()| {
            site.float_rule(move |x| {
                Lane::float(format, format.ldexp(x[0].to_u64(), x[1].to_i64().clamp(-1 << 20, 1 << 20) as i32))
            })
        })?,
        "fptosi.sat" | "fptoui.sat" => {
            let signed = form("I:F").map(|()| name == "fptosi.sat")?;
            site.float_rule(move |x| format.to_int_saturating(x[0].to_u64(), width, signed).into())
        }
        "lround" | "llround" | "lrint" | "llrint" => {
            let rounding = form("I:F").and(rounding(name))?;
            site.float_rule(move |x| {
                let whole = format.round_to_integral(x[0].to_u64(), rounding);
                format.to_int(whole, width, true).map_or_else(|| Lane::any(width), Lane::from)
            })
        }
        "is.fpclass" => {
            let classes = form("B:Fi").and(site.literal(1))? as u32;
            let is_member = move |x: &[&Lane]| (format.class_bit(x[0].to_u64()) & classes != 0).into();
            Freedom::of_hardware(site).rule(&site.scalars(), Scalar::Int(1), is_member)
        }
        "fptrunc.round" => {
            let (to, rounding) = (form("F:F?").and(site.result_format())?, rounding(site.text(1)?)?);
            site.float_rule(move |x| Lane::float(to, FloatEnv::new(rounding).convert(format, to, x[0].to_u64())))
        }
        "convert.to.fp16" if width == 16 => {
            let half = form("i:f").map(|()| FloatFormat::Half)?;
            let convert = move |x: &[&Lane]| Lane::float(half, format.convert(half, x[0].to_u64()));
            Freedom::of_arithmetic(site).rule(&site.scalars(), Scalar::Float(half), convert)
        }
        _ if form("F:==").is_some() => float::extremum(name, site)?,
        _ => match (form("F:=").and(rounding(name)), form("F:=").and(MathFunction::from_name(name))) {
            (Some(rounding), _) => {
                site.basic_rule(move |x| Lane::float(format, format.round_to_integral(x[0].to_u64(), rounding)))
            }
            (_, function) => approximate::math(function?, site, format),
        },
    })
}

fn two_results(name: &str, site: &Site, format: FloatFormat) -> Option<Operation> {
    site.has_form("?:F")?;
    let Type::Struct(members) = site.result else { return None };
    let first = Site { result: site.ty(0), ..*site };
    let second = Site { result: members.fields.get(1)?, ..*site };
    let width = scalar_of(second.result, site.layout).bits();
    let whole = move |x| format.round_to_integral(x, Rounding::TowardZero);
    Some(match name {
        "frexp" => pair(
            first.wavy_rule(move |x| Lane::float(format, format.frexp(x[0].to_u64()).0)),
            second.float_rule(move |x| match x[0].to_u64() {
                finite if format.is_finite(finite) => Bits::from_i64(width, format.frexp(finite).1.into()).into(),
                _ => Lane::any(width),
            }),
        ),
        "sincos" => pair(
            approximate::math(MathFunction::Sin, &first, format),
            approximate::math(MathFunction::Cos, &first, format),
        ),
        "modf" => pair(
            first.wavy_rule(move |x| {
                let x = x[0].to_u64();
                Lane::float(format, format.copysign(if format.is_infinite(x) { 0 } else { format.sub(x, whole(x)) }, x))
            }),
            first.float_rule(move |x| Lane::float(format, whole(x[0].to_u64()))),
        ),
        _ => return None,
    })
}

/// The rounding argument only states the current mode, and a run starts and stays in round-to-nearest.
pub(super) fn constrained(name: &str, site: &Site) -> Option<Operation> {
    let values = site.operands.iter().take_while(|operand| operand.ty != Type::Metadata).count();
    let plain = Site { operands: &site.operands[..values], ..*site };
    if name.starts_with("fcmp") {
        let predicate = plain.has_form("B:F0").and(FloatPredicate::from_name(site.text(2)?))?;
        return Some(Operation::Lanewise(float::compare(predicate, &plain)));
    }
    if let Some(op) = BinaryOp::from_name(name).filter(|op| op.is_float()) {
        return plain.has_form("F:==").map(|()| Operation::Lanewise(float::binary(op, &plain)));
    }
    // `trunc` is the rounding here, and not the cast of the same name.
    match CastOp::from_name(name).filter(|&op| op != CastOp::Trunc) {
        Some(op) => {
            ["F:F", "F:I", "I:F"].iter().find_map(|form| plain.has_form(form)).map(|()| cast::operation(op, &plain))
        }
        None => prepare(name, &plain),
    }
}
