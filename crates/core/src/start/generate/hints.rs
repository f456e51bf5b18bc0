//! What the IR says about its inputs, beyond their types and attributes.

use lanestep_ir::{Body, Function, Module, Op, Operand, Parameter};

#[derive(Default)]
pub(crate) struct Hints {
    /// For each parameter that becomes an MVE predicate: how many of its bits stand for one lane, and so are equal.
    pub predicate_bits: Vec<u32>,
    /// Whether pointer arguments may lead to the same memory.
    pub may_alias: bool,
}

impl Hints {
    pub fn of(module: &Module, function: &Function) -> Self {
        let Some(body) = &function.body else { return Self::default() };
        let mut predicate_bits = vec![1; function.parameters.len()];
        let mut calls_ir = false;
        for (instruction, call) in body.instructions().filter_map(|each| Some((each, each.op.call()?))) {
            let callee = call.function().map(|id| module.function(id));
            calls_ir |= callee.is_none_or(|callee| callee.defined);
            if callee.is_some_and(|callee| callee.name.starts_with("llvm.arm.mve.pred.i2v"))
                && let Some(bits) = call.arguments.first().and_then(|mask| predicate_bits.get_mut(source(body, mask)?))
            {
                *bits = (16 / instruction.ty.lanes().max(1)).max(*bits);
            }
        }
        // The interpreter does not check promises about aliasing, so a function that makes any gets separate buffers.
        let is_promised = |parameter: &Parameter| {
            let is_constant = matches!(parameter.ty.address_space(), Some(4 | 6));
            is_constant || ["noalias", "sret", "byval", "byref"].iter().any(|name| parameter.attributes.has(name))
        };
        let mut metadata = body.instructions().filter_map(|instruction| instruction.metadata.as_deref());
        let has_promises = function.parameters.iter().any(is_promised)
            || metadata.any(|it| it.restricts_aliasing || it.access_tag.is_some() || it.invariant_load);
        Self { predicate_bits, may_alias: !calls_ir && !has_promises }
    }
}

/// The value that an operand is, or is cast from.
fn source(body: &Body, operand: &Operand) -> Option<usize> {
    let id = operand.local()?;
    match body.definition(id).map(|instruction| &instruction.op) {
        Some(Op::Cast { value, .. }) => Some(value.local()?.index()),
        _ => Some(id.index()),
    }
}
