//! The `llvm.amdgcn.*` intrinsics that compute values, and that no row of the instruction set runs.

mod cross_lane;
mod float;
mod integer;
pub(super) mod matrix;

use lanestep_ir::Type;

use crate::Lane;
use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Semantics, Site};

/// `name` is what follows `llvm.amdgcn.`, without the types at its end. `by_row` runs its instruction, if a row does.
pub(super) fn prepare(name: &str, by_row: Option<Semantics>, site: &Site) -> Option<Semantics> {
    let operation = match by_row {
        Some(row) if name.starts_with("s.") => cross_lane::once_for_the_wave(row.operation, site),
        Some(row) => return Some(row),
        None => integer::prepare(name, site)
            .or_else(|| float::prepare(name, site))
            .or_else(|| cross_lane::prepare(name, site)),
    };
    operation.map(super::of_target)
}

/// The operands of a call, padded with zeros.
type Operands = [u64; 3];

/// An operation on up to three scalars.
fn of_scalars(
    site: &Site,
    freedom: Freedom,
    compute: impl Fn(Operands) -> Lane + Send + Sync + 'static,
) -> Option<Operation> {
    let is_scalar = |ty: &Type| matches!(ty, Type::Int(..=64) | Type::Float(_));
    let fits = (1..=3).contains(&site.operands.len()) && site.operands.iter().all(|operand| is_scalar(&operand.ty));
    (fits && is_scalar(site.result)).then(|| {
        Operation::Lanewise(freedom.rule(&site.scalars(), site.result_scalar(), move |lanes| {
            compute(std::array::from_fn(|at| lanes.get(at).map_or(0, |lane| lane.to_u64())))
        }))
    })
}

/// Whether the processor's name starts with one of `families`.
fn is_on(site: &Site, families: &[&str]) -> bool {
    families.iter().any(|family| site.target.cpu.starts_with(family))
}
