//! AArch64's own intrinsics: the rows of `lanestep_aarch64::intrinsics`, whose operands get their registers here.

use lanestep_aarch64::intrinsics::{is_in_vector, select};
use lanestep_target::intrinsic::{Operand, Place, Shape};

use super::Aarch64;
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{Bound, Builder, Id, Op, Ty};
use crate::machine::{Intrinsic, Leaves};

fn register_type(shape: Shape) -> Ty {
    match shape.lanes.filter(|_| shape.bits() >= 64) {
        Some(lanes) => Ty { bits: shape.element.bits(), lanes },
        None => Ty::holding(shape.bits()),
    }
}

fn bank_of(operand: &Operand) -> Bank {
    if is_in_vector(operand) == Some(true) { Bank::Vector } else { Bank::General }
}

/// As operations of the graph, which other rules combine with the sums and shuffles around them.
fn long_product(b: &mut Builder, signed: bool, bits: u32, factors: [&[Id]; 2]) -> Leaves {
    let shape = crate::legalise::Shape { bits, result_bits: bits, exact: true, vector: true };
    b.lanewise(shape, &factors, &|b, args| {
        let [x, y] = [args[0], args[1]].map(|factor| b.extend_in_place(factor, bits / 2, signed));
        b.binary(Op::Mul, x, y)
    })
}

impl Aarch64<'_> {
    pub(super) fn own_intrinsic(&self, b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
        let selected = select(call.described, self.abi.features)?;
        Some(match (call.name, call.arguments) {
            ("aarch64.neon.smull", [x, y]) => long_product(b, true, call.bits, [x, y]),
            ("aarch64.neon.umull", [x, y]) => long_product(b, false, call.bits, [x, y]),
            _ => b.by_row(selected, call, register_type),
        })
    }
}

impl Selector<'_> {
    pub(super) fn is_output_in_vector(&self, id: Id) -> bool {
        self.graph.output_of(id).is_some_and(|(_, operand)| bank_of(&operand) == Bank::Vector)
    }

    pub(super) fn instruction(&mut self, id: Id) {
        let Some((selected, operands)) = self.graph.selected(id) else { return };
        self.state.rule("intrinsic");
        let members = operands.iter().filter(|bound| bound.operand.place == Place::Listed).count() as u32;
        let (list, mut listed) = (self.state.temporary(Bank::Vector, 4 * members), 0);
        let mut place = |bound: &Bound| {
            let (bank, words) = (bank_of(&bound.operand), bound.operand.shape.words());
            let register = match bound.input {
                _ if bound.operand.place == Place::Listed && members > 1 => {
                    listed += 1;
                    list.part(4 * (listed - 1), words)
                }
                Some(input) if bound.mark().is_empty() => return self.get(input, bank),
                _ => self.state.temporary(bank, words),
            };
            bound.input.into_iter().for_each(|input| self.assign(register, input));
            register
        };
        let registers: Vec<Reg> = operands.iter().map(&mut place).collect();
        self.state.push(&selected.text(|it| format!("{}{}", operands[it.operand].mark(), registers[it.operand])));
        for (bound, register) in operands.iter().zip(registers) {
            bound.output.into_iter().for_each(|output| self.state.deliver(output, register));
        }
    }
}
