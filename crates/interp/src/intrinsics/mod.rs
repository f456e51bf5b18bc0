//! Intrinsics, and the C library functions that mean the same.

mod aarch64;
mod amdgcn;
mod arm;
pub(crate) mod buffer;
mod control;
pub(crate) mod environment;
mod exclusive;
mod float;
mod gpu_memory;
pub(crate) mod graphics;
mod instruction;
mod integer;
mod launch;
mod library;
mod masks;
mod memory;
pub(crate) mod named_barrier;
mod structures;
mod vector;
mod whole_wave;

use lanestep_ir::{Call, Function, Type};
use lanestep_target::intrinsic::Intrinsics;
pub(crate) use lanestep_target::intrinsic::without_types;

use crate::Lane;
use crate::ops::{Operation, Semantics, Site, quad, variadic};

/// Prepares a call of a function that has no body; `None` if it has no model, or not with these types.
pub(crate) fn prepare(
    callee: &Function,
    is_in_asm: bool,
    call: &Call,
    site: &Site,
    own: &dyn Intrinsics,
) -> Option<Semantics> {
    let symbol = &callee.name;
    let Some(name) = without_types(symbol).strip_prefix("llvm.") else {
        return library::has_known_meaning(callee, is_in_asm, call, site).then(|| library::prepare(symbol, site))?;
    };
    if let Some(semantics) = environment::prepare(name, site) {
        return Some(semantics);
    }
    if site.operands.iter().map(|operand| &operand.ty).chain([site.result]).any(quad::is_quad)
        && let Some(semantics) = quad::intrinsic(name, site)
    {
        return Some(semantics);
    }
    let by_row = || {
        let described = call.as_intrinsic(symbol, site.result, site.layout)?;
        Some(instruction::prepare(own.decode(&described)?, &described, site))
    };
    if let Some(name) = name.strip_prefix("amdgcn.") {
        let as_matrix =
            || Some(amdgcn::matrix::prepare(own.matrix(&call.as_intrinsic(symbol, site.result, site.layout)?)?, site));
        return named_barrier::prepare(name, site)
            .or_else(|| launch::prepare(name, site))
            .or_else(|| buffer::prepare(name, site).map(of_target))
            .or_else(|| graphics::prepare(symbol, site).map(of_target))
            .or_else(|| whole_wave::prepare(name, site))
            .or_else(|| gpu_memory::prepare(name, site))
            .or_else(|| as_matrix().map(of_target))
            .or_else(|| amdgcn::prepare(name, by_row(), site));
    }
    if let Some(name) = name.strip_prefix("arm.") {
        return arm::exclusive(name, symbol, call, site)
            .map(of_target)
            .or_else(|| arm::prepare(name, call, site))
            .or_else(by_row);
    }
    if let Some(name) = name.strip_prefix("aarch64.") {
        return aarch64::prepare(name, symbol, call, site).or_else(by_row);
    }
    let areas = || own.register_areas(&site.function.signature(site.layout).ok()?);
    match name {
        "va_start" => return variadic::start(site, areas()),
        "va_copy" => return variadic::copy(site, areas().is_some()),
        _ => {}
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
        .or_else(|| masks::prepare(name, site))
        .or_else(|| memory::prepare(name, call, site))
        .or_else(|| control::prepare(name, call, site))
        .or_else(|| hint(name, site))
}

fn of_target(operation: Operation) -> Semantics {
    operation.without_terms("the prover does not know one of its intrinsics")
}

fn arithmetic(name: &str, site: &Site) -> Option<Semantics> {
    integer::prepare(name, site).or_else(|| float::prepare(name, site))
}

/// Intrinsics that only inform the optimiser or the debugger.
fn hint(name: &str, site: &Site) -> Option<Semantics> {
    Some(match name {
        "donothing"
        | "sideeffect"
        | "prefetch"
        | "invariant.end"
        | "noalias.scope.decl"
        | "var.annotation"
        | "reloc.none"
        | "pcmarker"
        | "codeview.annotation"
        | "fake.use"
        | "pseudoprobe"
        | "va_end"
        | "convergence.entry"
        | "convergence.anchor"
        | "convergence.loop" => Semantics::nothing(),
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
            Semantics::identity()
        }
        "invariant.start" | "is.constant" | "objectsize" | "allow.runtime.check" | "allow.ubsan.check" => {
            unknown(site)?
        }
        _ => return None,
    })
}

/// An operation whose scalar result may be anything.
fn unknown(site: &Site) -> Option<Semantics> {
    let width = matches!(site.result, Type::Int(_) | Type::Ptr(_)).then(|| site.result_scalar().bits())?;
    let lane = Lane::any(width);
    Some(any_value(Operation::pure(move |_, result| result.push(lane.clone())), width))
}

fn any_value(operation: Operation, width: u32) -> Semantics {
    operation.read_as(move |reader| {
        let chosen = reader.outside.choose(width);
        reader.push(chosen);
        Ok(())
    })
}
