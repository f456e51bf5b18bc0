//! Tells the machine what a case's IR may do.

use lanestep_interp::{GlobalImage, LdsPlacement};
use lanestep_ir::{Flags, FunctionId, Instruction, Module, Op, Operand, Type, Value};
use lanestep_machine::asm::Background;
use lanestep_target::graphics::{Action, Operation};
use lanestep_target::intrinsic::without_types;

use crate::AsmSource;

const LDS: u32 = 3;
const SCRATCH: u32 = 5;

const MODE_SETTERS: [&str; 4] = ["llvm.set.", "llvm.reset.fp", "llvm.amdgcn.s.setreg", "llvm.amdgcn.s.denorm.mode"];
const WAVE_ENDERS: [&str; 3] = ["llvm.amdgcn.endpgm", "llvm.amdgcn.kill", "llvm.amdgcn.wqm.demote"];
/// Parts of the names of intrinsics that update memory atomically.
const ATOMIC_WORDS: [&str; 2] = [".atomic.", ".ds.f"];

/// `functions` is the case's function, then those that it can reach.
pub(super) fn of(
    module: &Module,
    functions: &[FunctionId],
    globals: &[GlobalImage],
    source: &AsmSource,
    lds: &LdsPlacement,
) -> Background {
    let bodies = || functions.iter().filter_map(|&id| module.function(id).body.as_ref());
    let any = |test: &dyn Fn(&Instruction) -> bool| bodies().flat_map(|body| body.instructions()).any(test);
    let names = || functions.iter().map(|&id| module.function(id).name.as_str());
    let calls = |prefixes: &[&str]| names().any(|name| prefixes.iter().any(|prefix| name.starts_with(prefix)));
    let is_atomic = |instruction: &Instruction| instruction.flags.contains(Flags::ATOMIC);
    let in_lds = || globals.iter().filter(|global| global.is_used && global.address_space == LDS);
    let is_unsized = |global: &GlobalImage| matches!(module.global(global.id).ty, Type::Array(0, _));
    let parameters = || functions.iter().take(1).flat_map(|&id| &module.function(id).parameters);
    let is_foreign = |space| {
        parameters().any(|parameter| holds_pointer(&parameter.ty, space))
            || any(&|instruction| conjures_pointer(&instruction.op, &instruction.ty, space))
    };
    let is_dynamic = |op: &Op| matches!(op, Op::Alloca { count: Some(count), .. } if count.as_u64().is_none());
    let mut later_blocks = bodies().flat_map(|body| body.blocks.iter().skip(1)).flat_map(|block| &block.instructions);
    let is_unknown = functions.first().is_some_and(|&id| !module.function(id).defined);
    Background {
        is_compiled: matches!(source, AsmSource::Checks | AsmSource::Builtin | AsmSource::Llc(_)),
        has_barrier: calls(&["llvm.amdgcn.s.barrier"]),
        splits_barriers: calls(&["llvm.amdgcn.s.barrier.signal"]),
        orders_memory: any(&|it| it.metadata.as_ref().is_some_and(|metadata| metadata.atomicity.is_some()))
            || names().any(|name| name.contains("buffer.") && name.contains(".atomic.")),
        has_atomic_loads: any(&|it| matches!(it.op, Op::Load { .. }) && is_atomic(it) || may_only_read(&it.op))
            || names().any(|name| name.contains(".atomic.buffer.load")),
        has_atomic_stores: any(&|it| matches!(it.op, Op::Store { .. }) && is_atomic(it)),
        has_atomic_updates: any(&|it| matches!(it.op, Op::AtomicRmw { .. } | Op::CmpXchg { .. }))
            || names().any(|name| ATOMIC_WORDS.iter().any(|word| name.contains(word))),
        sets_float_mode: calls(&MODE_SETTERS),
        ends_wave: calls(&WAVE_ENDERS),
        has_alloca: is_unknown || any(&|it| matches!(it.op, Op::Alloca { .. })),
        may_grow_stack: is_unknown
            || functions.iter().skip(1).any(|&id| !module.function(id).is_intrinsic())
            || any(&|it| is_dynamic(&it.op) || it.op.call().is_some_and(|call| call.function().is_none()))
            || later_blocks.any(|it| matches!(it.op, Op::Alloca { .. })),
        lds_end: in_lds().filter(|global| !is_unsized(global)).map(|it| it.address + it.size).max().unwrap_or(0),
        lds_kernel_number: lds.kernel_number,
        image_shapes: image_shapes(names()),
        has_foreign_lds: is_foreign(LDS) || in_lds().any(is_unsized),
        has_foreign_scratch: is_foreign(SCRATCH),
    }
}

fn image_shapes<'a>(names: impl Iterator<Item = &'a str>) -> [u8; Action::COUNT] {
    let mut shapes = [0; Action::COUNT];
    let images = names.filter_map(|name| without_types(name).strip_prefix("llvm.amdgcn.image."));
    images
        .filter_map(Operation::of_intrinsic)
        .for_each(|(operation, dim)| shapes[operation.action as usize] |= dim.bit());
    shapes
}

/// llc turns an update that cannot change memory, such as `or` with 0, into a load.
fn may_only_read(op: &Op) -> bool {
    matches!(op, Op::AtomicRmw { value, .. } if matches!(value.as_i64(), Some(0 | -1)))
}

fn holds_pointer(ty: &Type, space: u32) -> bool {
    match ty {
        Type::Ptr(own) => *own == space,
        Type::Vector(_, element) | Type::Array(_, element) => holds_pointer(element, space),
        Type::Struct(_) => (0..ty.member_count()).filter_map(|at| ty.member(at)).any(|it| holds_pointer(it, space)),
        _ => false,
    }
}

/// Whether an operation makes or names a pointer into `space` that is not derived from an alloca or a global.
fn conjures_pointer(op: &Op, result: &Type, space: u32) -> bool {
    let operands = op.operands();
    let is_derived = match op {
        Op::Alloca { .. } => true,
        // What is in an alloca was put there by the IR.
        Op::Load { pointer, .. } => pointer.ty.address_space() == Some(SCRATCH),
        _ => operands.iter().any(|operand| holds_pointer(&operand.ty, space)),
    };
    let is_conjured = |operand: &&Operand| match &operand.value {
        Value::Local(_) | Value::Global(_) => false,
        Value::Expression(expression) => conjures_pointer(&expression.op, &operand.ty, space),
        _ => holds_pointer(&operand.ty, space),
    };
    holds_pointer(result, space) && !is_derived || operands.iter().any(is_conjured)
}
