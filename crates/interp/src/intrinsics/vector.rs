//! Reductions, lane masks, permutations and vector-predicated operations.

use lanestep_bits::Bits;
use lanestep_ir::{BinaryOp, CastOp, Flags, Operand, Type, Value};
use lanestep_target::Scalar;
use smallvec::SmallVec;

use super::integer::two_operands;
use crate::Lane;
use crate::ops::{Operation, Site, cast, float, integer, vector};
use crate::value::{Rule, lifted};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    if let Some(name) = name.strip_prefix("vector.reduce.") {
        let name = name.strip_prefix("v2.").unwrap_or(name);
        site.has_form(if matches!(name, "fadd" | "fmul") { "e:eV" } else { "e:V" })?;
        let rule = combiner(name, site)?;
        return Some(Operation::pure(move |operands, result| {
            result.extend(fold(&rule, operands.iter().copied().flatten()))
        }));
    }
    let (length, input, width) = (site.result.lanes(), site.ty(0).lanes(), site.result_scalar().bits());
    match name {
        "get.active.lane.mask" => site.has_form("B:i0").map(|()| lane_mask(site)),
        "stepvector" => site.has_form("I:").map(|()| {
            Operation::pure(move |_, result| result.extend((0..length).map(|at| Lane::int(width, at.into()))))
        }),
        "vector.reverse" => site.has_form("V:=").map(|()| gather((0..length).rev())),
        "vector.splice" => {
            let start = site.has_form("V:==i").and(site.operands[2].as_i64())?.rem_euclid(length.into()) as u32;
            Some(gather(start..start + length))
        }
        "vector.splice.left" | "vector.splice.right" => site.has_form("V:==i").map(|()| splice(name.ends_with("left"))),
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

/// Picks leaves by their position among all the operands' leaves.
fn gather(positions: impl Iterator<Item = u32>) -> Operation {
    let positions: Vec<u32> = positions.collect();
    Operation::pure(move |operands, result| {
        let all: Vec<&Lane> = operands.iter().copied().flatten().collect();
        result.extend(positions.iter().filter_map(|&at| all.get(at as usize).copied().cloned()));
    })
}

fn splice(leftward: bool) -> Operation {
    Operation::pure(move |operands, result| {
        let (length, width, offset) = (operands[0].len(), operands[0][0].width(), &operands[2][0]);
        match offset.exact().map(|offset| offset.to_u32_saturating() as usize) {
            Some(offset) if offset <= length => {
                let start = if leftward { offset } else { length - offset };
                result.extend(operands[0].iter().chain(operands[1]).skip(start).take(length).cloned());
            }
            _ => result.extend(std::iter::repeat_n(Lane::poison(width), length)),
        }
    })
}

fn fold<'a>(rule: &Rule, mut lanes: impl Iterator<Item = &'a Lane>) -> Option<Lane> {
    let first = lanes.next()?.clone();
    Some(lanes.fold(first, |total, lane| rule(&[&total, lane])))
}

/// The step of a reduction.
fn combiner(name: &str, site: &Site) -> Option<Rule> {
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

fn lane_mask(site: &Site) -> Operation {
    let (length, width) = (site.result.lanes(), site.scalar(0).bits());
    let rule = lifted(&[site.scalar(0)], Scalar::Int(1), |lanes| {
        let (index, overflows) = lanes[0].overflowing_add(lanes[2], false);
        (!overflows && index.ucmp(lanes[1]).is_lt()).into()
    });
    Operation::pure(move |operands, result| {
        // A lane whose number does not fit the type is beyond every count.
        let at_most = u64::MAX >> 64u32.saturating_sub(width);
        let number = |at: u32| Lane::int(width, u64::from(at).min(at_most));
        result.extend((0..length).map(|at| rule(&[&operands[0][0], &operands[1][0], &number(at)])));
    })
}

/// Whether each lane is enabled by the mask and the explicit length that end the operands.
fn enabled<'a>(operands: &'a [&[Lane]]) -> impl Iterator<Item = bool> + 'a {
    let (mask, length) = (operands[operands.len() - 2], &operands[operands.len() - 1][0]);
    let length = length.exact().map_or(0, Bits::to_u32_saturating);
    (0..).zip(mask).map(move |(at, bit)| at < length && bit.exact().is_some_and(|bit| !bit.is_zero()))
}

/// `llvm.vp.*`: the plain operation, with poison in the lanes that are switched off.
pub(super) fn predicated(name: &str, site: &Site) -> Option<Operation> {
    if matches!(name, "select" | "merge") {
        let keeps_tail = site.has_form("V:B==i").map(|()| name == "merge")?;
        return Some(Operation::pure(move |operands, result| {
            let length = operands[3][0].to_u32_saturating() as usize;
            result.extend(operands[2].iter().enumerate().map(|(at, other)| match at < length {
                true => vector::choose(&operands[0][at], &operands[1][at], other),
                false if keeps_tail => other.clone(),
                false => Lane::poison(other.width()),
            }));
        }));
    }
    if let Some(name) = name.strip_prefix("reduce.") {
        let rule = site
            .has_form("?:=VBi")
            .filter(|()| site.ty(1).scalar() == site.result)
            .and_then(|()| combiner(name, site))?;
        return Some(Operation::pure(move |operands, result| {
            let lanes = operands[1].iter().zip(enabled(operands)).filter_map(|(lane, on)| on.then_some(lane));
            result.extend(fold(&rule, operands[0].iter().chain(lanes)));
        }));
    }
    let (values, [mask, length]) = site.operands.split_last_chunk()?;
    let shape = Operand { ty: site.result.with_scalar(Type::BOOL), value: Value::Poison };
    Site { operands: &[&shape, mask, length], ..*site }.has_form("V:B0i")?;
    let plain = Site { operands: values, ..*site };
    let operation = match (BinaryOp::from_name(name), CastOp::from_name(name)) {
        (Some(op), _) if op.is_float() => {
            plain.has_form("F:==").map(|()| Operation::Lanewise(float::binary(op, &plain)))
        }
        (Some(op), _) => plain
            .has_form("I:==")
            .map(|()| Operation::Lanewise(integer::binary(op, Flags::NONE, site.scalar(0).bits()))),
        (_, Some(op)) => plain.has_form("V:V").map(|()| cast::operation(op, &plain)),
        _ if name == "fneg" => plain.has_form("F:=").map(|()| Operation::Lanewise(float::negate(&plain))),
        _ => super::arithmetic(name, &plain),
    };
    let (Operation::Lanewise(rule), width) = (operation?, site.result_scalar().bits()) else { return None };
    Some(Operation::pure(move |operands, result| {
        result.extend(enabled(operands).enumerate().map(|(at, on)| {
            let lanes = operands[..operands.len() - 2].iter().map(|operand| &operand[at % operand.len()]);
            if on { rule(&lanes.collect::<SmallVec<[&Lane; 3]>>()) } else { Lane::poison(width) }
        }));
    }))
}
