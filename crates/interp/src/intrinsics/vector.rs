//! Reductions, lane masks, permutations and vector-predicated operations.

use lanestep_bits::Bits;
use lanestep_ir::{BinaryOp, CastOp, Flags, Operand, Type};
use lanestep_target::Scalar;
use lanestep_term::Value;
use smallvec::SmallVec;

use super::integer::two_operands;
use crate::define::integer::{is_active, position};
use crate::ops::{Lanewise, Leaf, Semantics, Site, Whole, cast, float, integer, vector};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    if let Some(name) = name.strip_prefix("vector.reduce.") {
        let name = name.strip_prefix("v2.").unwrap_or(name);
        site.has_form(if matches!(name, "fadd" | "fmul") { "e:eV" } else { "e:V" })?;
        return Some(Semantics::whole(Reduction(combiner(name, site)?)));
    }
    let (length, input, width) = (site.result.lanes(), site.ty(0).lanes(), site.result_scalar().bits());
    match name {
        "get.active.lane.mask" => site.has_form("B:i0").map(|()| lane_mask(site)),
        "stepvector" => site
            .has_form("I:")
            .map(|()| Semantics::whole(Constants((0..length).map(|at| Bits::from_u64(width, at.into())).collect()))),
        "vector.reverse" => site.has_form("V:=").map(|()| gather((0..length).rev())),
        "vector.splice" => {
            let start = site.has_form("V:==i").and(site.operands[2].as_i64())?.rem_euclid(length.into()) as u32;
            Some(gather(start..start + length))
        }
        "vector.splice.left" | "vector.splice.right" => {
            site.has_form("V:==i").map(|()| Semantics::whole(Splice { leftward: name.ends_with("left") }))
        }
        "vector.extract" => {
            let start = site
                .has_form("?:Vi")
                .and(site.literal(1))
                .filter(|start| start.saturating_add(length.into()) <= input.into())?;
            Some(gather(start as u32..start as u32 + length))
        }
        "vector.insert" => {
            let (start, part) = (site.has_form("V:=?i").and(site.literal(2))? as u32, site.ty(1).lanes());
            Some(gather((0..length).map(|at| if at.wrapping_sub(start) < part { length + at - start } else { at })))
        }
        _ => {
            let ways: u32 = name
                .trim_start_matches(|c: char| !c.is_ascii_digit())
                .parse()
                .ok()
                .filter(|ways| (2..=8).contains(ways))?;
            if name.starts_with("vector.interleave") && length == ways * input {
                Some(gather((0..length).map(|at| at % ways * input + at / ways)))
            } else if name.starts_with("vector.deinterleave") && input.is_multiple_of(ways) {
                Some(gather((0..input).map(|at| at % (input / ways) * ways + at / (input / ways))))
            } else {
                None
            }
        }
    }
}

/// A result that is always the same.
pub(super) struct Constants(pub Vec<Bits>);

impl Whole for Constants {
    fn compute<L: Leaf>(&self, _: &[&[L]], result: &mut Vec<L>) {
        result.extend(self.0.iter().cloned().map(L::from));
    }
}

/// Picks leaves by their position among all the operands' leaves.
struct Gather(Vec<u32>);

impl Whole for Gather {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let all: Vec<&L> = operands.iter().copied().flatten().collect();
        result.extend(self.0.iter().filter_map(|&at| all.get(at as usize).copied().cloned()));
    }
}

fn gather(positions: impl Iterator<Item = u32>) -> Semantics {
    Semantics::whole(Gather(positions.collect()))
}

struct Splice {
    leftward: bool,
}

impl Whole for Splice {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let (both, length, offset) = (operands[..2].concat(), operands[0].len() as u32, &operands[2][0]);
        let by = position(&offset.some_value());
        let (start, is_valid) = (if self.leftward { by } else { length - by }, offset.is_definite() & by.le(length));
        result.extend((0..length).map(|at| vector::element(&both, &(start + at).into()).poison_unless(is_valid)));
    }
}

/// Combines all the leaves of all the operands, in order.
struct Reduction(Lanewise);

impl Whole for Reduction {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let mut lanes = operands.iter().copied().flatten();
        let first = lanes.next().cloned();
        result.extend(first.map(|first| lanes.fold(first, |total, lane| L::apply(&self.0, &[&total, lane]))));
    }
}

/// The step of a reduction.
fn combiner(name: &str, site: &Site) -> Option<Lanewise> {
    let width = site.result_scalar().bits();
    if site.result_format().is_none() {
        site.result.has_int_lanes().then_some(())?;
        return match BinaryOp::from_name(name) {
            Some(op @ (BinaryOp::Add | BinaryOp::Mul | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)) => {
                Some(integer::binary(op, Flags::NONE, width))
            }
            _ => two_operands(name, width),
        };
    }
    match name {
        "fadd" => Some(float::binary(BinaryOp::FAdd, site)),
        "fmul" => Some(float::binary(BinaryOp::FMul, site)),
        "fmin" => float::extremum("minnum", site),
        "fmax" => float::extremum("maxnum", site),
        _ => float::extremum(name.strip_prefix('f')?, site),
    }
}

struct LaneMask {
    numbers: Vec<Bits>,
    is_active: Lanewise,
}

impl Whole for LaneMask {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let (base, count) = (&operands[0][0], &operands[1][0]);
        result.extend(self.numbers.iter().map(|at| L::apply(&self.is_active, &[base, count, &at.clone().into()])));
    }
}

fn lane_mask(site: &Site) -> Semantics {
    let width = site.scalar(0).bits();
    // A lane whose number does not fit the type is beyond every count.
    let at_most = u64::MAX >> 64u32.saturating_sub(width);
    Semantics::whole(LaneMask {
        numbers: (0..site.result.lanes()).map(|at| Bits::from_u64(width, u64::from(at).min(at_most))).collect(),
        is_active: Lanewise::lifted(&[site.scalar(0)], Scalar::Int(1), |x| is_active(&x[0], &x[1], &x[2]).into()),
    })
}

/// Whether each lane is enabled by the mask and the explicit length that end the operands.
fn enabled<'a, L: Leaf>(operands: &[&'a [L]]) -> impl Iterator<Item = Value<bool>> + 'a {
    let (mask, length) = (operands[operands.len() - 2], &operands[operands.len() - 1][0]);
    let length = length.is_definite().select::<u32>(position(&length.some_value()), 0);
    (0u32..).zip(mask).map(move |(at, bit)| length.gt(at) & bit.is_definite() & !bit.some_value().is_zero())
}

/// `vp.select`, or `vp.merge`, which keeps the lanes past the length.
struct PredicatedSelect {
    keeps_tail: bool,
}

impl Whole for PredicatedSelect {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let length = position(&operands[3][0].some_value());
        result.extend(operands[2].iter().enumerate().map(|(at, other)| {
            let is_within = length.gt(at as u32);
            let chosen = L::select(is_within, &L::choose(&operands[0][at], &operands[1][at], other), other);
            chosen.poison_unless(is_within | self.keeps_tail)
        }));
    }
}

struct PredicatedReduction(Lanewise);

impl Whole for PredicatedReduction {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let include = |total: L, (lane, is_on)| L::select(is_on, &L::apply(&self.0, &[&total, lane]), &total);
        result.push(operands[1].iter().zip(enabled(operands)).fold(operands[0][0].clone(), include));
    }
}

/// The plain operation, with poison in the lanes that are switched off.
struct Predicated(Lanewise);

impl Whole for Predicated {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        result.extend(enabled(operands).enumerate().map(|(at, is_on)| {
            let lanes = operands[..operands.len() - 2].iter().map(|operand| &operand[at % operand.len()]);
            L::apply(&self.0, &lanes.collect::<SmallVec<[&L; 3]>>()).poison_unless(is_on)
        }));
    }
}

/// `llvm.vp.*`.
pub(super) fn predicated(name: &str, site: &Site) -> Option<Semantics> {
    if matches!(name, "select" | "merge") {
        return site.has_form("V:B==i").map(|()| Semantics::whole(PredicatedSelect { keeps_tail: name == "merge" }));
    }
    if let Some(name) = name.strip_prefix("reduce.") {
        site.has_form("?:=VBi").filter(|()| site.ty(1).scalar() == site.result)?;
        return Some(Semantics::whole(PredicatedReduction(combiner(name, site)?)));
    }
    let (values, [mask, length]) = site.operands.split_last_chunk()?;
    let shape = Operand { ty: site.result.with_scalar(Type::BOOL), value: lanestep_ir::Value::Poison };
    Site { operands: &[&shape, mask, length], ..*site }.has_form("V:B0i")?;
    let plain = Site { operands: values, ..*site };
    let lanewise = match (BinaryOp::from_name(name), CastOp::from_name(name)) {
        (Some(op), _) if op.is_float() => plain.has_form("F:==").map(|()| float::binary(op, &plain)),
        (Some(op), _) => plain.has_form("I:==").map(|()| integer::binary(op, Flags::NONE, site.scalar(0).bits())),
        (_, Some(op)) => plain.has_form("V:V").and_then(|()| cast::operation(op, &plain).into_lanewise()),
        _ if name == "fneg" => plain.has_form("F:=").map(|()| float::negate(&plain)),
        _ => super::arithmetic(name, &plain)?.into_lanewise(),
    };
    Some(Semantics::whole(Predicated(lanewise?)))
}
