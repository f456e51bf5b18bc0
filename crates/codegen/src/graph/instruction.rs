//! Nodes for an intrinsic that a row of the instruction set's table names.

use lanestep_target::intrinsic::{Operand, Selected, Shape};

use super::{Builder, Graph, Id, Op, Ty};
use crate::machine::{Intrinsic, Leaves};

#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub selected: Selected,
    /// The [`Op::Output`] of each member of the result.
    pub outputs: Vec<Id>,
}

/// An operand, with the nodes that it holds before and after.
#[derive(Clone, Copy)]
pub(crate) struct Bound {
    pub operand: Operand,
    pub input: Option<Id>,
    pub output: Option<Id>,
}

impl Bound {
    /// What goes before its register in the text of an instruction.
    pub fn mark(&self) -> &'static str {
        match (self.input, self.output) {
            (Some(_), None) if !self.operand.is_spoilt => "",
            (Some(_), _) => "+",
            (None, _) if self.operand.is_early => "&",
            (None, _) => "=",
        }
    }
}

impl Builder<'_> {
    /// Gives a node for each member of the result. `argument` puts an argument, by its number, in a register.
    pub fn instruction(
        &mut self,
        selected: Selected,
        results: &[Ty],
        argument: &dyn Fn(&mut Self, usize, Shape) -> Id,
    ) -> Vec<Id> {
        let inputs = selected.operands.iter().filter_map(|it| Some(argument(self, it.argument?, it.shape)));
        let inputs: Vec<Id> = inputs.collect();
        let op = Op::Instruction { index: self.graph.named.len() as u32, has_effect: selected.row.has_effect };
        let node = self.effect(op, Ty::WORD, &inputs);
        let outputs: Vec<Id> = results.iter().map(|&ty| self.effect(Op::Output, ty, &[node])).collect();
        self.graph.named.push(Named { selected, outputs: outputs.clone() });
        outputs
    }

    /// The same for a call whose arguments and results are each one node, of the type that `holder` gives.
    pub fn by_row(&mut self, selected: Selected, call: &Intrinsic, holder: fn(Shape) -> Ty) -> Leaves {
        let shapes = &call.described.results;
        let types: Vec<Ty> = shapes.iter().map(|&shape| holder(shape)).collect();
        let outputs = self.instruction(selected, &types, &|b, argument, shape| match holder(shape) {
            ty if ty.is_vector() => b.gather(&call.arguments[argument], ty),
            _ => call.arguments[argument][0],
        });
        let scatter =
            |(output, shape): (Id, &Shape)| self.scatter(output, shape.element.bits(), shape.leaves() as usize);
        outputs.into_iter().zip(shapes).flat_map(scatter).collect()
    }
}

impl Graph {
    /// `None` unless `id` is an [`Op::Instruction`].
    pub fn selected(&self, id: Id) -> Option<(&Selected, Vec<Bound>)> {
        let Op::Instruction { index, .. } = self[id].op else { return None };
        let (Named { selected, outputs }, mut inputs) = (&self.named[index as usize], self[id].args.iter().copied());
        let bind = |&operand: &Operand| Bound {
            operand,
            input: operand.argument.and_then(|_| inputs.next()),
            output: operand.result.map(|result| outputs[result]),
        };
        Some((selected, selected.operands.iter().map(bind).collect()))
    }

    /// The row's instruction and the operand that leave `id`, if it is an [`Op::Output`].
    pub fn output_of(&self, id: Id) -> Option<(&Selected, Operand)> {
        let [instruction] = self.matching(id, Op::Output)?;
        let (selected, operands) = self.selected(instruction)?;
        Some((selected, operands.iter().find(|bound| bound.output == Some(id))?.operand))
    }
}
