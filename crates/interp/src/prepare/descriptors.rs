//! Finds the values that are buffer descriptors though their type does not say so, for inputs to make valid ones.

use lanestep_ir::{Body, Module, Op, Operand, Type, ValueId};
use lanestep_target::Scalar;
use rustc_hash::FxHashSet;

use crate::Limits;
use crate::ops::{Operation, Semantics};

/// The type that a descriptor is read from memory as.
const DESCRIPTOR: Scalar = Scalar::Pointer { address_space: 8, bits: 128 };

fn is_untyped_descriptor(ty: &Type) -> bool {
    matches!(ty, Type::Int(128)) || matches!(ty, Type::Vector(lanes, element) if **element == Type::Int(128 / lanes))
}

/// The values that reach a buffer intrinsic as its descriptor.
pub(super) fn of(module: &Module, body: &Body) -> FxHashSet<ValueId> {
    let mut pending: Vec<&Operand> = Vec::new();
    for instruction in body.instructions() {
        match (&instruction.op, instruction.ty.address_space()) {
            (Op::Cast { value, .. }, Some(8)) => pending.push(value),
            (Op::Call(call), _) => {
                let name = call.function().map_or("", |id| &module.function(id).name);
                let data = ["store", "cmpswap"].iter().position(|word| name.contains(word)).map_or(0, |at| at + 1);
                let mut candidates = call.arguments.iter().skip(data).filter(|it| is_untyped_descriptor(&it.ty));
                pending
                    .extend(candidates.next().filter(|_| name.starts_with("llvm.amdgcn.") && name.contains("buffer.")));
            }
            _ => {}
        }
    }
    let mut found = FxHashSet::default();
    while let Some(operand) = pending.pop() {
        let Some(id) = operand.local().filter(|id| is_untyped_descriptor(&operand.ty) && found.insert(*id)) else {
            continue;
        };
        if let Some(op @ (Op::Cast { .. } | Op::Freeze(_) | Op::Phi(_) | Op::Select { .. })) =
            body.definition(id).map(|instruction| &instruction.op)
        {
            pending.extend(op.operands());
        }
    }
    found
}

/// A load that first has its bytes chosen as one descriptor.
pub(super) fn loaded(load: Semantics, space: u32) -> Semantics {
    let Operation::General(run) = load.operation else { return load };
    let operation = Operation::general(move |cx| {
        let place = cx.locate(cx.scalar(0), space, (DESCRIPTOR.bits() / 8).into(), 1)?;
        cx.read(place, DESCRIPTOR, Limits::NONE)?;
        run(cx)
    });
    Semantics { operation, reading: load.reading }
}
