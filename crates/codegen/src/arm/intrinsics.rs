//! ARM's own intrinsics. Nearly all are rows of `lanestep_arm::intrinsics`, whose operands get their registers here.
//!
//! An MVE predicate is kept as a mask, like any vector of booleans, and goes into P0 just before each use.

use lanestep_arm::intrinsics::{self, Bank as Holder};
use lanestep_target::intrinsic::{Call, Place, Shape};

use super::Arm;
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{Bound, Builder, Id, Op, Ty};
use crate::machine::{Intrinsic, Leaves};

impl Arm<'_> {
    pub(super) fn own_intrinsic(&self, b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
        let Call { arguments, results, .. } = call.described;
        match (call.name, &arguments[..], &results[..]) {
            ("arm.mve.vreinterpretq", [from], [to]) if from.shape.bits() == 128 && to.bits() == 128 => {
                let words = b.pack(&call.arguments[0], from.shape.element.bits());
                Some(b.unpack(&words, to.element.bits(), to.leaves() as usize))
            }
            ("arm.cls" | "arm.cls64", [from], [_]) if from.shape.lanes.is_none() && from.shape.bits() >= 32 => {
                Some(vec![b.named("count-sign-bits", |b| leading_sign_bits(b, call.arguments[0][0]))])
            }
            _ => self.by_row(b, call),
        }
    }

    fn by_row(&self, b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
        let selected = intrinsics::select(call.described, self.abi.features)?;
        let is_core = |operand| intrinsics::bank_of(operand) == Some(Holder::Core);
        (self.abi.features.uses_fp_registers() || selected.operands.iter().all(is_core)).then_some(())?;
        Some(b.by_row(selected, call, register_type))
    }
}

fn register_type(shape: Shape) -> Ty {
    match shape.lanes {
        Some(lanes) if shape.is_boolean() => Ty { bits: 128 / lanes, lanes },
        Some(lanes) => Ty { bits: shape.element.bits(), lanes },
        None => Ty::holding(shape.bits()),
    }
}

fn leading_sign_bits(b: &mut Builder, value: Id) -> Id {
    let sign = b.sign_of(value);
    let cleared = b.binary(Op::Xor, value, sign);
    let zeros = b.unary(Op::LeadingZeros, cleared);
    let zeros = b.resize(zeros, Ty::WORD);
    b.with(Op::Sub, zeros, 1)
}

fn bank_of(bound: &Bound) -> Bank {
    if intrinsics::bank_of(&bound.operand) == Some(Holder::Core) { Bank::General } else { Bank::Vector }
}

impl Selector<'_> {
    pub(super) fn home_of_output(&self, id: Id) -> Bank {
        let holder = self.graph.output_of(id).and_then(|(_, operand)| intrinsics::bank_of(&operand));
        if holder == Some(Holder::Core) { Bank::General } else { Bank::Vector }
    }

    pub(super) fn output(&mut self, to: Reg, id: Id) {
        let instruction = self.graph[id].args[0];
        if self.graph.output_of(id).is_some_and(|(_, operand)| operand.place == Place::Implicit) {
            self.instruction(instruction);
            self.mask_from_predicate(to);
        } else {
            self.state.ask_for(instruction);
        }
    }

    /// The instruction that sets P0 to `mask`, if it needs no predicate itself and so is cheap to repeat.
    pub(super) fn maker_of_predicate(&self, mask: Id) -> Option<Id> {
        let (selected, output) = self.graph.output_of(mask)?;
        let predicates = selected.operands.iter().filter(|operand| operand.place == Place::Implicit);
        predicates.eq([&output]).then(|| self.graph[mask].args[0])
    }

    pub(super) fn instruction(&mut self, id: Id) {
        let Some((selected, operands)) = self.graph.selected(id) else { return };
        self.state.rule("intrinsic");
        let registers = self.place_operands(&operands);
        for bound in operands.iter().filter(|bound| bound.operand.place == Place::Implicit) {
            bound.input.into_iter().for_each(|mask| self.predicate(mask));
        }
        self.state.rule("intrinsic");
        self.state.push(&selected.text(|mention| {
            let whole = registers[mention.operand];
            let named = mention.half.map_or(whole, |half| whole.part(2 * half, 2));
            format!("{}{named}", operands[mention.operand].mark())
        }));
        for (bound, &register) in operands.iter().zip(&registers) {
            if let Some(output) = bound.output.filter(|_| bound.operand.place != Place::Implicit) {
                self.state.deliver(output, register);
            }
        }
    }

    /// A register for each operand, holding its input. The allocator removes the copies that turn out needless.
    fn place_operands(&mut self, operands: &[Bound]) -> Vec<Reg> {
        let listed = operands.iter().filter(|bound| bound.operand.place == Place::Listed);
        let list_words = listed.map(|bound| bound.operand.shape.words()).sum::<u32>();
        let (list, pair) = (self.state.temporary(Bank::Vector, list_words), self.state.temporary(Bank::General, 2));
        let (mut registers, mut next_in_list) = (Vec::new(), 0);
        for bound in operands {
            let (bank, words) = (bank_of(bound), bound.operand.shape.words());
            let register = match (bound.operand.place, bound.input) {
                (Place::Implicit, _) => {
                    // Nothing names it.
                    registers.push(pair);
                    continue;
                }
                (Place::Usual | Place::Scalar, Some(input)) if bound.mark().is_empty() => {
                    registers.push(self.get(input, bank));
                    continue;
                }
                (Place::Even, _) => pair.unit(0),
                (Place::Odd, _) => pair.unit(1),
                (Place::Listed, _) => {
                    next_in_list += words;
                    list.part(next_in_list - words, words)
                }
                _ => self.state.temporary(bank, words),
            };
            bound.input.into_iter().for_each(|input| self.assign(register, input));
            registers.push(register);
        }
        registers
    }
}
