//! Prepares inline asm, and moves its operands between leaves and the words of registers.

use lanestep_target::Scalar;
use lanestep_target::inline_asm::{Binding, Direction, Model, Operand, Presence, Statement};

use super::{Leaf, Operation, Semantics};
use crate::Lane;

const WORD: u32 = 32;

pub(crate) struct InlineAsm {
    pub statement: Statement,
    pub model: Model,
    /// An index into [`crate::Program::call_sites`], for a comment.
    pub site: usize,
}

impl InlineAsm {
    /// Whether it counts as a call.
    pub fn is_followed(&self) -> bool {
        matches!(&self.model, Model::Comment(comment) if comment.presence != Presence::Ignored)
    }

    pub fn semantics(self) -> Semantics {
        if self.is_followed() || matches!(self.model, Model::Code(_)) {
            return Operation::InlineAsm(Box::new(self)).without_terms("it has inline asm");
        }
        if !self.statement.operands.iter().any(Operand::is_output) {
            return Semantics::nothing();
        }
        let run = move |arguments: &[&[Lane]], result: &mut Vec<Lane>| {
            self.outputs().for_each(|(index, _)| result.extend(self.untouched(index, &|at| arguments[at])));
        };
        Operation::pure(run).without_terms("it has inline asm")
    }

    pub fn outputs(&self) -> impl Iterator<Item = (usize, &Operand)> {
        self.statement.operands.iter().enumerate().filter(|(_, operand)| operand.is_output())
    }

    /// An output that nothing writes holds the input that is tied to it, or else anything.
    pub fn untouched<'a>(&self, output: usize, argument: &dyn Fn(usize) -> &'a [Lane]) -> Vec<Lane> {
        let (operands, own) = (&self.statement.operands, &self.statement.operands[output]);
        let is_tied =
            |input: &&Operand| input.tie() == Some(output) || own.fixed().is_some() && input.fixed() == own.fixed();
        let source = operands.iter().filter(|input| !input.is_output() && input.shape == own.shape).find(is_tied);
        match source.map(|input| input.direction) {
            Some(Direction::Input { argument: at, .. }) => argument(at).to_vec(),
            _ => leaves_of(own).map(|leaf| Lane::any(leaf.bits())).collect(),
        }
    }
}

pub(crate) fn leaves_of(operand: &Operand) -> impl Iterator<Item = Scalar> + use<> {
    std::iter::repeat_n(operand.shape.element, operand.shape.leaves() as usize)
}

/// The words of a value in its registers. The bits that it does not fill hold anything.
pub(crate) fn pack(leaves: &[Lane], binding: Binding) -> Vec<Lane> {
    if leaves.iter().all(|leaf| leaf.width() == WORD) {
        return leaves.to_vec();
    }
    let spare = binding.words * WORD - leaves.iter().map(|leaf| leaf.width()).sum::<u32>();
    let parts: Vec<Lane> = leaves.iter().map(Leaf::thawed).chain((spare > 0).then(|| Lane::any(spare))).collect();
    let whole = Lane::concatenate(parts.iter());
    let mut words: Vec<Lane> = (0..binding.words).map(|word| whole.field(word * WORD, WORD)).collect();
    if binding.is_reversed {
        words.reverse();
    }
    words
}

pub(crate) fn unpack(words: &[u32], operand: &Operand, binding: Binding) -> Vec<Lane> {
    let mut words: Vec<Lane> = words.iter().map(|&word| Lane::int(WORD, word.into())).collect();
    if binding.is_reversed {
        words.reverse();
    }
    let (whole, width) = (Lane::concatenate(words.iter()), operand.shape.element.bits());
    (0..operand.shape.leaves()).map(|leaf| whole.field(leaf * width, width)).collect()
}
