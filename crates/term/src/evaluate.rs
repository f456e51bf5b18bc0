//! What terms come to on given inputs.

use lanestep_bits::Bits;
use smallvec::SmallVec;

use crate::{Node, Op, Term, Terms};

/// The value of every term.
pub struct Evaluation(Vec<Bits>);

impl Evaluation {
    pub fn of(&self, term: Term) -> &Bits {
        &self.0[term.0 as usize]
    }

    pub fn holds(&self, condition: Term) -> bool {
        !self.of(condition).is_zero()
    }

    /// A byte of a memory: what the latest store there left, or else what it started with.
    fn byte(&self, terms: &Terms, mut memory: Term, address: u64, initial: &dyn Fn(u64, u64) -> u8) -> u8 {
        loop {
            let Node { op, operands, .. } = terms.node(memory);
            memory = match (op, &operands[..]) {
                (Op::Memory(number), []) => return initial(*number, address),
                (Op::Select, &[condition, yes, no]) => {
                    if self.holds(condition) {
                        yes
                    } else {
                        no
                    }
                }
                (Op::Store, &[before, start, value]) => {
                    let offset = address.wrapping_sub(self.of(start).to_u64());
                    if offset < u64::from(terms.width(value) / 8) {
                        return self.of(value).extract(offset as u32 * 8, 8).to_u64() as u8;
                    }
                    before
                }
                _ => unreachable!("{op:?} is no memory"),
            };
        }
    }
}

impl Terms {
    /// `input` gives an input's bits by its number, and `byte` a memory's byte by its number and the address.
    pub fn evaluate(&self, input: &dyn Fn(u64) -> Bits, byte: &dyn Fn(u64, u64) -> u8) -> Evaluation {
        let mut values = Evaluation(Vec::with_capacity(self.nodes().len()));
        for Node { op, operands, width } in self.nodes() {
            let value = match op {
                _ if *width == 0 => Bits::from_bool(false),
                Op::Input(number) => input(*number).resize(*width, false),
                Op::Load => {
                    let start = values.of(operands[1]).to_u64();
                    let at = |offset| values.byte(self, operands[0], start.wrapping_add(offset), byte);
                    Bits::from_le_bytes(*width, &Vec::from_iter((0..u64::from(width / 8)).map(at)))
                }
                _ => {
                    let operands: SmallVec<[&Bits; 3]> = operands.iter().map(|operand| values.of(*operand)).collect();
                    self.apply(op, &operands, *width)
                }
            };
            values.0.push(value);
        }
        values
    }

    /// The meaning of every operation on bits. Inputs and what has to do with memory are no such operations.
    pub fn apply(&self, op: &Op, operands: &[&Bits], width: u32) -> Bits {
        match (op, operands) {
            (Op::Constant(bits), []) => bits.clone(),
            (Op::Not, [a]) => a.not(),
            (Op::And, [a, b]) => a.and(b),
            (Op::Or, [a, b]) => a.or(b),
            (Op::Xor, [a, b]) => a.xor(b),
            (Op::Add, [a, b]) => a.add(b),
            (Op::Sub, [a, b]) => a.sub(b),
            (Op::Mul, [a, b]) => a.mul(b),
            (Op::Div { signed: false }, [a, b]) => a.udiv(b).unwrap_or_else(|| Bits::ones(width)),
            (Op::Div { signed: true }, [a, b]) => {
                a.sdiv(b).unwrap_or_else(|| Bits::from_i64(width, if a.is_negative() { 1 } else { -1 }))
            }
            (Op::Rem { signed: false }, [a, b]) => a.urem(b).unwrap_or_else(|| (*a).clone()),
            (Op::Rem { signed: true }, [a, b]) => a.srem(b).unwrap_or_else(|| (*a).clone()),
            (Op::ShiftLeft, [a, b]) => a.shl(b.to_u32_saturating()),
            (Op::ShiftRight { signed: false }, [a, b]) => a.lshr(b.to_u32_saturating()),
            (Op::ShiftRight { signed: true }, [a, b]) => a.ashr(b.to_u32_saturating()),
            (Op::Equal, [a, b]) => Bits::from_bool(a == b),
            (Op::Less { signed: false }, [a, b]) => Bits::from_bool(a.ucmp(b).is_lt()),
            (Op::Less { signed: true }, [a, b]) => Bits::from_bool(a.scmp(b).is_lt()),
            (Op::Select, [condition, yes, no]) => if condition.is_zero() { *no } else { *yes }.clone(),
            (Op::Extract { low }, [a]) => a.extract(*low, width),
            (Op::SignExtend, [a]) => a.sext(width),
            (Op::Concat, [low, high]) => low.concat(high),
            (Op::CountOnes, [a]) => Bits::from_u64(width, a.count_ones().into()),
            (Op::LeadingZeros, [a]) => Bits::from_u64(width, a.leading_zeros().into()),
            (Op::ReverseBits, [a]) => a.reverse_bits(),
            (Op::Opaque(function), _) => self.functions[*function as usize].apply(operands),
            _ => unreachable!("{op:?} is no operation on {} values", operands.len()),
        }
    }
}
