//! Finds the functions that a function can reach, and describes them to the calling conventions.

use std::collections::BTreeSet;

use lanestep_ir::{Call, DataLayout, Function, FunctionId, Module, Op, Operand, Type, Value};
use lanestep_target::{Body, Grid, Signature};
use rustc_hash::FxHashSet;

/// Every work-item has its own copy of the arguments and the result.
const MAX_SIGNATURE_BYTES: u64 = 16 << 10;

/// `root`, then every function that it calls or takes the address of, directly or not, in module order.
pub(super) fn reachable(module: &Module, root: FunctionId) -> Vec<FunctionId> {
    let operands_of = |id: FunctionId| {
        let instructions = module.function(id).body.iter().flat_map(|body| body.instructions());
        instructions.flat_map(|instruction| instruction.op.operands())
    };
    let (mut functions, mut globals) = (BTreeSet::new(), FxHashSet::default());
    let mut pending: Vec<&Operand> = operands_of(root).collect();
    while let Some(operand) = pending.pop() {
        match &operand.value {
            Value::Function(id) if *id != root && functions.insert(*id) => pending.extend(operands_of(*id)),
            Value::Global(id) if globals.insert(*id) => pending.extend(&module.global(*id).initializer),
            Value::Aggregate(members) => pending.extend(members.iter()),
            Value::Expression(expression) => pending.extend(expression.op.operands()),
            _ => {}
        }
    }
    std::iter::once(root).chain(functions).collect()
}

/// The functions that `callers` only ever call by name, so that asm may do without them.
pub(super) fn only_called(module: &Module, callers: &[FunctionId]) -> FxHashSet<FunctionId> {
    let mut called: FxHashSet<FunctionId> = calls(module, callers).filter_map(|(call, _)| call.function()).collect();
    let bodies = callers.iter().filter_map(|&id| module.function(id).body.as_ref());
    for instruction in bodies.flat_map(|body| body.instructions()) {
        let operands = instruction.op.operands();
        let is_direct_call = instruction.op.call().is_some_and(|call| call.function().is_some());
        for operand in &operands[..operands.len() - usize::from(is_direct_call)] {
            if let Value::Function(id) = operand.value {
                called.remove(&id);
            }
        }
    }
    called
}

/// How `callee` is called from among `callers`. A call site knows more than a declaration: the variadic
/// arguments, and attributes that only it states.
pub(super) fn called_as(
    module: &Module,
    callers: &[FunctionId],
    callee: FunctionId,
    layout: &DataLayout,
) -> Option<Signature> {
    match calls(module, callers).find(|(call, _)| call.function() == Some(callee)) {
        Some((call, result)) => call.signature(result, module, layout).ok(),
        None => module.function(callee).signature(layout).ok(),
    }
}

/// How `callers` call through pointers, if they do: as the first such call does. A run beside the IR knows better.
pub(super) fn indirect_call(module: &Module, callers: &[FunctionId], layout: &DataLayout) -> Option<Signature> {
    let indirect = calls(module, callers).filter(|(call, _)| call.function().is_none() && call.asm.is_none());
    indirect.into_iter().find_map(|(call, result)| call.signature(result, module, layout).ok())
}

/// Each call, with its result's type.
fn calls<'a>(module: &'a Module, callers: &'a [FunctionId]) -> impl Iterator<Item = (&'a Call, &'a Type)> {
    let bodies = callers.iter().filter_map(|&id| module.function(id).body.as_ref());
    bodies
        .flat_map(|body| body.instructions())
        .filter_map(|instruction| Some((instruction.op.call()?, &instruction.ty)))
}

/// A defined function's signature, with what llc also reads from its body and module when it lays out a launch.
pub(super) fn entry_signature(module: &Module, function: &Function, layout: &DataLayout) -> Result<Signature, String> {
    let mut signature = function.signature(layout)?;
    let sizes = signature.parameters.iter().chain([&signature.result]).map(|parameter| parameter.size);
    if sizes.fold(0, u64::saturating_add) > MAX_SIGNATURE_BYTES {
        return Err(format!("arguments and result of more than the limit of {} kB", MAX_SIGNATURE_BYTES >> 10));
    }
    let group = function.reqd_work_group_size.map(|group_size| Grid { group_size, ..Grid::single() });
    if group.is_some_and(|group| !(1..=Grid::MAX_GROUP_SIZE).contains(&group.items_per_group())) {
        return Err(format!("a workgroup has from 1 to the limit of {} work-items", Grid::MAX_GROUP_SIZE));
    }
    if !function.defined {
        return Ok(signature);
    }
    let (mut used, mut body) = (FxHashSet::default(), Body::default());
    for instruction in function.body.iter().flat_map(|body| body.instructions()) {
        used.extend(instruction.op.operands().into_iter().filter_map(Operand::local).map(|id| id.index()));
        if let Some(call) = instruction.op.call() {
            let intrinsic = call.function().map(|id| module.function(id)).filter(|callee| callee.is_intrinsic());
            body.has_calls |= intrinsic.is_none() && call.asm.is_none();
            body.intrinsics.extend(intrinsic.map(|callee| callee.name.clone()));
        } else if matches!(instruction.op, Op::Alloca { .. }) {
            body.has_allocas = true;
        }
    }
    for (_, parameter) in signature.parameters.iter_mut().enumerate().filter(|(index, _)| !used.contains(index)) {
        parameter.flags.push("unused".to_owned());
    }
    signature.body = Some(body);
    let version = module.flags.iter().find(|(name, _)| name.ends_with("_code_object_version"));
    signature.attributes.extend(version.map(|(_, value)| ("amdhsa_code_object_version".to_owned(), value.to_string())));
    Ok(signature)
}
