//! The verifier: operand types, the shape of the control flow, and that definitions dominate their uses.
//!
//! The parser has already checked that names are defined once and used at their type.

mod operations;

pub(crate) use operations::operation;

use crate::{BlockId, Body, Dominators, Error, Function, Instruction, Op, Operand, Type};

type Check = Result<(), String>;

fn require(holds: bool, message: impl FnOnce() -> String) -> Check {
    if holds { Ok(()) } else { Err(message()) }
}

struct Verifier<'a> {
    function: &'a Function,
    body: &'a Body,
    dominators: Dominators,
    /// Sorted, for each block.
    predecessors: Vec<Vec<BlockId>>,
}

pub(crate) fn function(function: &Function, body: &Body) -> Result<(), Error> {
    let verifier = Verifier { function, body, dominators: Dominators::new(body), predecessors: body.predecessors() };
    for (id, block) in (0..).map(BlockId).zip(&body.blocks) {
        let phis = block.phis().count() as u32;
        for (index, instruction) in (0..).zip(&block.instructions) {
            let check = match &instruction.op {
                Op::Phi(_) if index >= phis => Err("a `phi` must come before its block's other instructions".into()),
                Op::Phi(incoming) => verifier.phi(incoming, id),
                _ => verifier.instruction(instruction, id, index),
            };
            check.map_err(|message| Error { position: instruction.position, message })?;
        }
    }
    Ok(())
}

impl Verifier<'_> {
    fn instruction(&self, instruction: &Instruction, block: BlockId, index: u32) -> Check {
        let op = &instruction.op;
        operation(op, &instruction.ty)?;
        if let Op::Ret(value) = op {
            let (returned, result) = (value.as_ref().map_or(&Type::Void, |value| &value.ty), &self.function.result);
            require(returned == result, || format!("the function returns `{result}`, not `{returned}`"))?;
        }
        require(!op.successors().contains(&BlockId(0)), || "nothing may branch to the entry block".into())?;
        annotations(instruction)?;
        op.operands().into_iter().try_for_each(|operand| self.available(operand, block, index))
    }

    fn phi(&self, incoming: &[(Operand, BlockId)], block: BlockId) -> Check {
        let name = |block: BlockId| &self.body.block(block).name;
        let predecessors = &self.predecessors[block.index()];
        let mut entries: Vec<_> = incoming.iter().collect();
        entries.sort_by_key(|(_, from)| *from);
        for (index, (value, from)) in entries.iter().enumerate() {
            require(predecessors.binary_search(from).is_ok(), || {
                format!("`%{}` does not branch to this `phi`'s block", name(*from))
            })?;
            let conflict = entries.get(index + 1).is_some_and(|next| next.1 == *from && next.0 != *value);
            require(!conflict, || format!("the `phi` has two different values for `%{}`", name(*from)))?;
            self.available(value, *from, u32::MAX)?;
        }
        match predecessors.iter().find(|from| entries.binary_search_by_key(*from, |entry| entry.1).is_err()) {
            Some(missing) => Err(format!("the `phi` has no value for `%{}`", name(*missing))),
            None => Ok(()),
        }
    }

    /// Checks that an operand is computed on every path to instruction `index` of `block`.
    fn available(&self, operand: &Operand, block: BlockId, index: u32) -> Check {
        let Some(local) = operand.local().map(|id| self.body.local(id)) else { return Ok(()) };
        let Some((home, place)) = local.definition else { return Ok(()) };
        let unreachable = block != BlockId(0) && self.dominators.immediate(block).is_none();
        let dominates = if home == block { place < index } else { self.dominators.dominates(home, block) };
        require(dominates || unreachable, || format!("`%{}` is not defined on every path to this use", local.name))
    }
}

/// Checks that the ranges on an instruction are as wide as the integers that they describe.
fn annotations(instruction: &Instruction) -> Check {
    let mut ranges = instruction.metadata.iter().flat_map(|metadata| &metadata.range);
    let fits = |width| *instruction.ty.scalar() == Type::Int(width);
    require(ranges.all(|range| fits(range.start.width()) && fits(range.end.width())), || {
        format!("the `!range` does not fit the type `{}`", instruction.ty)
    })
}
