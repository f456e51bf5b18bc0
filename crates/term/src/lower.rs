//! The operators that a definition writes, and the terms that they stand for.

use lanestep_bits::Bits;

use crate::{Op, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Not,
    Neg,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Select,
    Cast,
    CountOnes,
    LeadingZeros,
    ReverseBits,
}

impl Terms {
    /// `signed` is how the first operand is read, and `width` is the result's.
    pub(crate) fn lower(&mut self, operator: Operator, operands: &[Term], signed: bool, width: u32) -> Term {
        let first = operands[0];
        let op = match operator {
            Operator::Add => Op::Add,
            Operator::Sub => Op::Sub,
            Operator::Mul => Op::Mul,
            Operator::Div => Op::Div { signed },
            Operator::Rem => Op::Rem { signed },
            Operator::And => Op::And,
            Operator::Or => Op::Or,
            Operator::Xor => Op::Xor,
            Operator::Not => Op::Not,
            Operator::Equal => Op::Equal,
            Operator::Less => Op::Less { signed },
            Operator::Select => Op::Select,
            Operator::ReverseBits => Op::ReverseBits,
            Operator::Cast => return self.resize(first, width, signed),
            Operator::Neg => {
                let zero = self.constant(Bits::zero(width));
                return self.make(Op::Sub, &[zero, first], width);
            }
            Operator::ShiftLeft => return self.shift(Op::ShiftLeft, first, operands[1]),
            Operator::ShiftRight => return self.shift(Op::ShiftRight { signed }, first, operands[1]),
            Operator::Greater => return self.make(Op::Less { signed }, &[operands[1], first], 1),
            Operator::NotEqual => return self.unless(Operator::Equal, operands, signed),
            Operator::AtMost => return self.unless(Operator::Greater, operands, signed),
            Operator::AtLeast => return self.unless(Operator::Less, operands, signed),
            Operator::CountOnes => return self.count(Op::CountOnes, first, width),
            Operator::LeadingZeros => return self.count(Op::LeadingZeros, first, width),
        };
        self.make(op, operands, width)
    }

    fn unless(&mut self, comparison: Operator, operands: &[Term], signed: bool) -> Term {
        let holds = self.lower(comparison, operands, signed, 1);
        self.make(Op::Not, &[holds], 1)
    }

    fn count(&mut self, op: Op, value: Term, width: u32) -> Term {
        let count = self.make(op, &[value], self.width(value));
        self.resize(count, width, false)
    }

    /// The amount is unsigned, and may have any width.
    fn shift(&mut self, op: Op, value: Term, amount: Term) -> Term {
        let width = self.width(value);
        let common = width.max(self.width(amount));
        let operands =
            [self.resize(value, common, op == Op::ShiftRight { signed: true }), self.resize(amount, common, false)];
        let shifted = self.make(op, &operands, common);
        self.resize(shifted, width, false)
    }
}
