//! Float arithmetic, comparison and the minimum and maximum families.
//!
//! Under `reassoc` or `contract`, each result carries an [`Extent`]. When one such result feeds another operation,
//! the outcome is pinned down only if the extent shows that every order of evaluation is exact.

use std::cmp::Ordering;

use lanestep_bits::{Bits, FloatFormat};
use lanestep_ir::{BinaryOp, Flags, FloatPredicate};
use lanestep_target::Scalar;

use super::float_mode::Freedom;
use super::{Site, approximate};
use crate::Lane;
use crate::value::{Doubt, Extent, Rule, join};

impl Extent {
    /// The extent covers 1, so that it also bounds the products that leave this factor out.
    fn of(lane: &Lane, format: FloatFormat) -> Self {
        if let Doubt::Term(extent) = lane.doubt {
            return extent;
        }
        let value = lane.to_u64();
        let trailing = (format.fraction_field(value) | format.min_normal()).trailing_zeros();
        let lowest_bit =
            format.exponent_field(value) as i32 - format.bias() - (format.fraction_bits() - trailing) as i32;
        let quantum = if format.is_zero(value) { 0 } else { lowest_bit.min(0) as i16 };
        Self { magnitude: (format.to_f64(value).abs() as f32).max(1.0), quantum }
    }

    fn plus(self, other: Self) -> Self {
        Self { magnitude: self.magnitude + other.magnitude, quantum: self.quantum.min(other.quantum) }
    }

    fn times(self, other: Self) -> Self {
        Self { magnitude: self.magnitude * other.magnitude, quantum: self.quantum.saturating_add(other.quantum) }
    }

    fn is_exact(self, format: FloatFormat) -> bool {
        let room = format.fraction_bits() as i32 + 1 + i32::from(self.quantum);
        room > 0 && self.magnitude * 1.001 < (1u64 << room) as f32
    }
}

/// How one operation takes part in reordering.
#[derive(Clone, Copy)]
pub(crate) struct Reordering {
    format: FloatFormat,
    /// Some instruction of the function may be reordered, perhaps with this one.
    tracked: bool,
    allowed: bool,
}

impl Reordering {
    pub fn new(site: &Site, format: FloatFormat) -> Self {
        let allowed = site.flags.intersects(Flags::REASSOC | Flags::CONTRACT);
        Self { format, tracked: site.float_mode.reorders, allowed }
    }

    /// The lane for `value`, the result in the written order; `combine` gives its extent from the operands'.
    fn result(self, value: u64, operands: &[&Lane], combine: fn(&[Extent]) -> Extent) -> Lane {
        let format = self.format;
        if !self.tracked || operands.iter().any(|lane| format.is_nan(lane.to_u64())) {
            return Lane::float(format, value);
        }
        let extents: [Extent; 3] = std::array::from_fn(|at| Extent::of(operands[at.min(operands.len() - 1)], format));
        let extent = combine(&extents);
        if self.is_chained(operands) && !extent.is_exact(format) {
            Lane::any(format.bits())
        } else if format.is_nan(value) {
            Lane::float(format, value)
        } else {
            Lane::new(Bits::from_u64(format.bits(), value), Doubt::Term(extent))
        }
    }

    fn is_chained(self, operands: &[&Lane]) -> bool {
        self.allowed && operands.iter().any(|lane| matches!(lane.doubt, Doubt::Term(_)))
    }

    /// Whether reordering could change an operand that is not summed or multiplied, such as a dividend.
    pub fn may_disturb(self, operands: &[&Lane]) -> bool {
        self.is_chained(operands) && operands.iter().any(|lane| !Extent::of(lane, self.format).is_exact(self.format))
    }
}

/// The format of the result's lanes. Sites with floats that have no model are refused before they get here.
fn format_of(site: &Site) -> FloatFormat {
    site.result_format().or(site.format(0)).unwrap_or(FloatFormat::Double)
}

pub(crate) fn binary(op: BinaryOp, site: &Site) -> Rule {
    let format = format_of(site);
    type Parts = (fn(FloatFormat, u64, u64) -> u64, fn(&[Extent]) -> Extent);
    let (compute, combine): Parts = match op {
        BinaryOp::FDiv => return approximate::divide(site, format),
        BinaryOp::FRem => return approximate::remainder(site, format),
        BinaryOp::FMul => (FloatFormat::mul, |of| of[0].times(of[1])),
        BinaryOp::FSub => (FloatFormat::sub, |of| of[0].plus(of[1])),
        _ => (FloatFormat::add, |of| of[0].plus(of[1])),
    };
    let (reordering, scalar) = (Reordering::new(site, format), Scalar::Float(format));
    Freedom::of_arithmetic(site).rule(&[scalar; 2], scalar, move |lanes| {
        reordering.result(compute(format, lanes[0].to_u64(), lanes[1].to_u64()), lanes, combine)
    })
}

/// `llvm.fma`, or with `may_round_twice`, `llvm.fmuladd`.
pub(crate) fn multiply_add(site: &Site, may_round_twice: bool) -> Rule {
    let format = format_of(site);
    let reordering = Reordering::new(site, format);
    let fused = site.float_rule(move |lanes| {
        let value = format.fma(lanes[0].to_u64(), lanes[1].to_u64(), lanes[2].to_u64());
        reordering.result(value, lanes, |of| of[0].times(of[1]).plus(of[2]))
    });
    if !may_round_twice && !site.flags.contains(Flags::REASSOC) {
        return fused;
    }
    let (multiply, add) = (binary(BinaryOp::FMul, site), binary(BinaryOp::FAdd, site));
    Box::new(move |lanes| join([fused(lanes), add(&[&multiply(&lanes[..2]), lanes[2]])]))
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
    let format = format_of(site);
    Freedom::of_arithmetic(site).rule(&[site.scalar(0); 2], Scalar::Int(1), move |lanes| {
        let relation = match format.compare(lanes[0].to_u64(), lanes[1].to_u64()) {
            Some(Ordering::Equal) => 1,
            Some(Ordering::Greater) => 2,
            Some(Ordering::Less) => 4,
            None => 8,
        };
        (predicate as u8 & relation != 0).into()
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
    // ARM has only NEON's vmin and vmax for the forms that propagate NaN, and picks them for nnan forms too.
    let in_neon = !site.is_amdgpu() && (!name.ends_with("num") || site.flags.contains(Flags::NNAN));
    let freedom = if in_neon { Freedom::of_arithmetic(site).flushing() } else { Freedom::of_arithmetic(site) };
    let scalar = Scalar::Float(format);
    Some(freedom.rule(&[scalar; 2], scalar, move |lanes| {
        let (a, b) = (lanes[0].to_u64(), lanes[1].to_u64());
        if is_2008 && (format.is_signalling(a) || format.is_signalling(b)) {
            // LangRef has changed its mind about these, and the back ends differ.
            Lane::any(format.bits())
        } else if is_2008 && format.is_zero(a) && format.is_zero(b) {
            join([a, b].map(|zero| Lane::float(format, zero)))
        } else {
            Lane::float(format, pick(format, a, b))
        }
    }))
}
