//! What code outside a module can change in it.

use rustc_hash::FxHashSet;

use crate::{Body, Function, GlobalId, Module, Op, Operand, Value};

impl Function {
    /// Whether the linker may put a different body in the place of this one.
    pub fn is_replaceable(&self) -> bool {
        matches!(self.linkage, "weak" | "linkonce") && !self.attributes.has("alwaysinline")
    }
}

impl Module {
    /// Whether a global holds its initializer whenever a function is called.
    pub fn is_fixed(&self, id: GlobalId) -> bool {
        let global = self.global(id);
        let is_local = matches!(global.linkage, "internal" | "private");
        global.constant && !matches!(global.linkage, "weak" | "linkonce")
            || is_local && !self.changeable.get_or_init(|| changeable(self)).contains(&id)
    }
}

/// The globals that are put to any use but loading.
fn changeable(module: &Module) -> FxHashSet<GlobalId> {
    let mut pending: Vec<&Operand> = module.globals.iter().flat_map(|global| &global.initializer).collect();
    for body in module.functions.iter().flat_map(|function| &function.body) {
        for instruction in body.instructions() {
            if !matches!(instruction.op, Op::Load { .. } | Op::GetElementPtr { .. }) {
                pending.extend(instruction.op.operands().into_iter().map(|operand| base(body, operand)));
            }
        }
    }
    let mut found = FxHashSet::default();
    while let Some(operand) = pending.pop() {
        match &operand.value {
            Value::Global(id) => found.extend([*id]),
            Value::Aggregate(members) => pending.extend(members.iter()),
            Value::Expression(expression) => pending.extend(expression.op.operands()),
            _ => {}
        }
    }
    found
}

/// The pointer that a chain of `getelementptr` starts from. In unreachable code the chain can be a ring.
fn base<'a>(body: &'a Body, operand: &'a Operand) -> &'a Operand {
    const LONGEST_CHAIN: usize = 256;
    let inner = |operand: &&'a Operand| match &body.definition(operand.local()?)?.op {
        Op::GetElementPtr { pointer, .. } => Some(pointer),
        _ => None,
    };
    std::iter::successors(Some(operand), inner).take(LONGEST_CHAIN).last().unwrap_or(operand)
}
