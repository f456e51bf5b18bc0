//! The `llvm.amdgcn.*` intrinsics that compute values. Each stands for one instruction, and means what that does.

mod cross_lane;
mod float;
mod integer;

use lanestep_bits::FloatFormat;
use lanestep_target::Scalar;
use smallvec::SmallVec;

use crate::Lane;
use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Site, leaves_of};
use crate::value::Rule;

/// `name` is what follows `llvm.amdgcn.`, without the types at its end.
pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let name = restored(name, site);
    integer::prepare(name, site).or_else(|| float::prepare(name, site)).or_else(|| cross_lane::prepare(name, site))
}

/// Some names end in what looks like an overloaded type, and so come here cut short. The result's type tells them apart.
fn restored<'a>(name: &'a str, site: &Site) -> &'a str {
    match (name, site.result_scalar()) {
        ("mul", _) => "mul.i24",
        ("dot4", _) => "dot4.f32.bf8.bf8",
        ("dot4.f32.fp8", _) => "dot4.f32.fp8.bf8",
        ("mulhi", _) => "mulhi.i24",
        ("cvt.pknorm", _) => "cvt.pknorm.i16",
        ("cvt.off", _) => "cvt.off.f32.i4",
        ("cvt.pk", Scalar::Int(16)) => "cvt.pk.i16",
        ("cvt.pk", Scalar::Int(32)) => "cvt.pk.bf8",
        ("cvt.pk", Scalar::Float(FloatFormat::Single)) => "cvt.pk.f32.bf8",
        ("cvt", Scalar::Float(FloatFormat::Single)) => "cvt.f32.bf8",
        _ => name,
    }
}

/// The leaves of all of a call's operands in order, padded with zeros.
type Leaves = [u64; 6];

/// An operation in which each leaf of the result, given its number, is a function of all the operands' leaves.
fn of_leaves(
    site: &Site,
    freedom: Freedom,
    compute: impl Fn(Leaves, usize, Scalar) -> Lane + Clone + Send + Sync + 'static,
) -> Option<Operation> {
    let leaves = |ty| leaves_of(ty, site.layout).ok();
    let operands = site.operands.iter().map(|operand| leaves(&operand.ty)).collect::<Option<Vec<_>>>()?.concat();
    let results = leaves(site.result)?;
    if operands.len().max(results.len()) > Leaves::default().len() {
        return None;
    }
    let rule = |(index, &result): (usize, &Scalar)| {
        let compute = compute.clone();
        freedom.rule(&operands, result, move |lanes| {
            compute(std::array::from_fn(|at| lanes.get(at).map_or(0, |lane| lane.to_u64())), index, result)
        })
    };
    let rules: Vec<Rule> = results.iter().enumerate().map(rule).collect();
    Some(Operation::pure(move |operands, result| {
        let lanes: SmallVec<[&Lane; 6]> = operands.iter().copied().flatten().collect();
        result.extend(rules.iter().map(|rule| rule(&lanes)));
    }))
}

/// The lane for a result's bits. A float that is a NaN may be any NaN.
fn lane_of(ty: Scalar, bits: u64) -> Lane {
    match ty {
        Scalar::Float(format) => Lane::float(format, bits),
        _ => Lane::int(ty.bits(), bits),
    }
}

/// Whether the processor's name starts with one of `families`.
fn is_on(site: &Site, families: &[&str]) -> bool {
    families.iter().any(|family| site.target.cpu.starts_with(family))
}
