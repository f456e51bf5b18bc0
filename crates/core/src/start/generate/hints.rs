//! What the IR says about its inputs, beyond their types and attributes.

use lanestep_ir::{
    BlockId, Body, Call, CastOp, Dominators, Flags, Function, FunctionId, Instruction, Module, Op, Operand,
};

#[derive(Default)]
pub(crate) struct Hints {
    /// For each parameter that becomes an MVE predicate: how many of its bits stand for one lane, and so are equal.
    pub predicate_bits: Vec<u32>,
    /// Whether pointers may lead to the same memory, but for those whose own attributes rule it out.
    pub may_alias: bool,
    pub dead_on_return: Vec<usize>,
    /// Whether the value of a pointer matters, and not only what it leads to.
    pub tests_pointers: bool,
    pub has_atomics: bool,
    /// Whether an exclusive store that fails would show in the IR's values.
    pub sees_lost_claims: bool,
    /// Whether any buffer intrinsic takes an index.
    pub indexes_buffers: bool,
    pub has_loop: bool,
    /// The lines of the branches that end a turn of a loop.
    pub latches: Vec<u32>,
}

impl Hints {
    /// For the first of `functions`, which reaches the rest.
    pub fn of(module: &Module, functions: &[FunctionId]) -> Self {
        let function = module.function(functions[0]);
        let Some(body) = &function.body else { return Self::default() };
        let bodies = || functions.iter().filter_map(|&id| module.function(id).body.as_ref());
        let instructions = || bodies().flat_map(Body::instructions);
        let calls = |prefixes: &[&str]| {
            functions.iter().any(|&id| prefixes.iter().any(|prefix| module.function(id).name.starts_with(prefix)))
        };
        let is_dead = |index: &usize| function.parameters[*index].attributes.has("dead_on_return");
        Self {
            predicate_bits: predicate_bits(module, function, body),
            // A scalar buffer load takes its buffer to be constant.
            may_alias: !promises_no_alias(module, &functions[1..], instructions())
                && !calls(&["llvm.amdgcn.s.buffer."]),
            dead_on_return: (0..function.parameters.len()).filter(is_dead).collect(),
            tests_pointers: instructions().any(tests_pointer)
                || calls(&["llvm.amdgcn.is."])
                || function.attributes.has("null_pointer_is_valid"),
            has_atomics: instructions().any(|it| matches!(it.op, Op::AtomicRmw { .. } | Op::CmpXchg { .. })),
            sees_lost_claims: instructions().any(|it| it.flags.contains(Flags::WEAK))
                || calls(&["llvm.arm.st", "llvm.aarch64.st"]),
            indexes_buffers: calls(&["llvm.amdgcn.struct.", "llvm.amdgcn.buffer.", "llvm.amdgcn.tbuffer."]),
            has_loop: bodies().any(has_backward_branch) || calls(&["llvm.mem"]),
            latches: bodies().filter(|body| has_backward_branch(body)).flat_map(latches).collect(),
        }
    }
}

fn predicate_bits(module: &Module, function: &Function, body: &Body) -> Vec<u32> {
    let mut predicate_bits = vec![1; function.parameters.len()];
    for (instruction, call) in body.instructions().filter_map(|each| Some((each, each.op.call()?))) {
        if call.function().is_some_and(|id| module.function(id).name.starts_with("llvm.arm.mve.pred.i2v"))
            && let Some(bits) = call.arguments.first().and_then(|mask| predicate_bits.get_mut(source(body, mask)?))
        {
            *bits = (16 / instruction.ty.lanes().max(1)).max(*bits);
        }
    }
    predicate_bits
}

/// Whether there is a promise about aliasing that is not tied to one argument. The interpreter does not check those.
fn promises_no_alias<'a>(
    module: &Module,
    callees: &[FunctionId],
    instructions: impl Iterator<Item = &'a Instruction>,
) -> bool {
    let defined = callees.iter().map(|&id| module.function(id)).filter(|callee| callee.defined);
    let mut tag = None;
    let mut promises = |instruction: &Instruction| {
        let separates = |call: &Call| call.bundles.iter().any(|(tag, _)| tag == "separate_storage");
        instruction.op.call().is_some_and(separates)
            || instruction.metadata.as_deref().is_some_and(|metadata| {
                let has_other_tag = metadata.access_tag.is_some_and(|own| *tag.get_or_insert(own) != own);
                metadata.restricts_aliasing || metadata.invariant_load || has_other_tag
            })
    };
    defined.flat_map(|callee| &callee.parameters).any(|parameter| parameter.attributes.has("noalias")) || {
        instructions
    }
    .any(&mut promises)
}

fn tests_pointer(instruction: &Instruction) -> bool {
    match &instruction.op {
        Op::ICmp { lhs, .. } => lhs.ty.address_space().is_some(),
        Op::Cast { op, .. } => matches!(op, CastOp::PtrToInt | CastOp::PtrToAddr | CastOp::AddrSpaceCast),
        _ => false,
    }
}

fn has_backward_branch(body: &Body) -> bool {
    body.blocks.iter().enumerate().any(|(at, block)| block.successors().iter().any(|next| next.index() <= at))
}

fn latches(body: &Body) -> Vec<u32> {
    let dominators = Dominators::new(body);
    let goes_back = |block: &&BlockId| {
        body.blocks[block.index()].successors().iter().any(|next| dominators.dominates(*next, **block))
    };
    let blocks = dominators.reverse_postorder().iter().filter(goes_back);
    blocks.filter_map(|block| Some(body.blocks[block.index()].instructions.last()?.position.line)).collect()
}

/// The value that an operand is, or is cast from.
fn source(body: &Body, operand: &Operand) -> Option<usize> {
    let id = operand.local()?;
    match body.definition(id).map(|instruction| &instruction.op) {
        Some(Op::Cast { value, .. }) => Some(value.local()?.index()),
        _ => Some(id.index()),
    }
}
