//! Intrinsics, and the C library functions that mean the same.

mod amdgcn;
mod arm;
mod control;
mod float;
mod gpu_memory;
mod integer;
mod launch;
mod library;
mod memory;
mod vector;

use lanestep_ir::{Call, Function, Type};

use crate::Lane;
use crate::ops::{Operation, Site};

/// Prepares a call of a function that has no body; `None` if it has no model, or not with these types.
pub(crate) fn prepare(callee: &Function, is_in_asm: bool, call: &Call, site: &Site) -> Option<Operation> {
    let symbol = &callee.name;
    let Some(name) = without_types(symbol).strip_prefix("llvm.") else {
        return library::has_known_meaning(callee, is_in_asm, call, site).then(|| library::prepare(symbol, site))?;
    };
    if let Some(name) = name.strip_prefix("amdgcn.") {
        return launch::prepare(name, site)
            .or_else(|| gpu_memory::prepare(name, site))
            .or_else(|| amdgcn::prepare(name, site));
    }
    if let Some(name) = name.strip_prefix("arm.") {
        return arm::exclusive::prepare(name, symbol, call, site).or_else(|| arm::prepare(name, call, site));
    }
    if let Some(name) = name.strip_prefix("experimental.constrained.") {
        return float::constrained(name, site);
    }
    if let Some(name) = name.strip_prefix("vp.") {
        return vector::predicated(name, site);
    }
    let name = name.strip_prefix("experimental.").unwrap_or(name);
    arithmetic(name, site)
        .or_else(|| vector::prepare(name, site))
        .or_else(|| memory::prepare(name, call, site))
        .or_else(|| control::prepare(name, call, site))
        .or_else(|| hint(name, site))
}

fn arithmetic(name: &str, site: &Site) -> Option<Operation> {
    integer::prepare(name, site).or_else(|| float::prepare(name, site))
}

/// An intrinsic's name without the overloaded types at its end: `llvm.smax` for `llvm.smax.v4i32`.
pub(crate) fn without_types(mut name: &str) -> &str {
    let is_type = |part: &str| {
        let is_numbered = |prefix: &str| {
            let rest = part.strip_prefix(prefix).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            // A type ends in a width or an address space, which `pred.i2v` and `pred.v2i` do not.
            rest.is_some_and(|rest| prefix == "p" || rest.ends_with(|c: char| c.is_ascii_digit() || c == 's'))
        };
        ["i", "f", "bf", "p", "v", "nxv", "a", "ppcf"].into_iter().any(is_numbered) || part.starts_with("sl_")
    };
    while let Some((rest, _)) = name.rsplit_once('.').filter(|(_, last)| is_type(last)) {
        name = rest;
    }
    name
}

/// Intrinsics that only inform the optimiser or the debugger.
fn hint(name: &str, site: &Site) -> Option<Operation> {
    Some(match name {
        "donothing" | "sideeffect" | "prefetch" | "invariant.end" | "noalias.scope.decl" | "var.annotation"
        | "fake.use" | "pseudoprobe" | "va_end" | "convergence.entry" | "convergence.anchor" | "convergence.loop" => {
            Operation::nothing()
        }
        "expect"
        | "expect.with.probability"
        | "ssa.copy"
        | "annotation"
        | "ptr.annotation"
        | "arithmetic.fence"
        | "launder.invariant.group"
        | "strip.invariant.group"
        | "threadlocal.address"
            if site.ty(0) == site.result =>
        {
            Operation::identity()
        }
        "invariant.start" | "is.constant" | "objectsize" | "allow.runtime.check" | "allow.ubsan.check" => {
            constant(site, Lane::any)?
        }
        _ => return None,
    })
}

/// An operation with a fixed scalar result, made from its width.
fn constant(site: &Site, make: impl Fn(u32) -> Lane) -> Option<Operation> {
    let lane = make(site.result_scalar().bits());
    matches!(site.result, Type::Int(_) | Type::Ptr(_))
        .then(|| Operation::pure(move |_, result| result.push(lane.clone())))
}
