//! Collects the constants of both sides, which make good inputs.

use std::collections::BTreeSet;

use lanestep_ir::{FunctionId, Module, Operand, Value};
use lanestep_machine::asm::{Layout, constant};

pub(super) fn of(module: &Module, functions: &[FunctionId], asm: &Layout) -> Vec<u64> {
    let mut constants = BTreeSet::new();
    let instructions = functions.iter().flat_map(|&id| &module.function(id).body).flat_map(|body| body.instructions());
    let mut operands: Vec<&Operand> = instructions.flat_map(|instruction| instruction.op.operands()).collect();
    while let Some(operand) = operands.pop() {
        match &operand.value {
            Value::Int(bits) => constants.extend([bits.to_i64() as u64]),
            Value::Float(bits) => constants.extend([bits.to_u64()]),
            Value::Aggregate(members) => operands.extend(members.iter()),
            _ => {}
        }
    }
    let words = asm.statements.iter().flat_map(|statement| statement.operands.split([' ', ',']));
    let numbers = words
        .map(|word| word.trim_start_matches('#'))
        .filter(|word| word.starts_with(|c: char| c == '-' || c.is_ascii_digit()));
    constants.extend(numbers.filter_map(constant).map(|value| value as u64));
    constants.into_iter().collect()
}
