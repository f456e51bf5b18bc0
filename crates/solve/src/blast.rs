//! Turns terms into gates.

use lanestep_term::{Node, Op, Term};

use crate::application::{Call, Function};
use crate::arithmetic::{inverted, resized, sign, trimmed};
use crate::budget::Spent;
use crate::compute::Computer;
use crate::gates::{Gates, Wire};
use crate::question::Question;

/// Whatever the budget, all terms together have no more bits than this.
const MOST_WIRES: u64 = 4_000_000;
/// Copying this many wires takes as long as making a gate.
const WIRES_PER_NODE: u64 = 32;

impl Computer<'_, '_> {
    /// The wires of what is given, and those of the faults.
    pub fn blast(&mut self, question: &Question) -> Result<[Vec<Wire>; 2], Spent> {
        let needed = question.needed_widths();
        let wires: u64 = needed.iter().map(|width| u64::from(*width)).sum();
        if wires > MOST_WIRES {
            return Err(Spent);
        }
        self.circuit.budget.spend(wires / WIRES_PER_NODE + 4 * needed.len() as u64)?;
        let factors = question.constant_factors();
        let mut words: Vec<Vec<Wire>> = Vec::with_capacity(needed.len());
        for (node, width) in question.nodes().zip(needed) {
            let operands = Vec::from_iter(node.operands.iter().map(|operand| &words[question.place(*operand)][..]));
            let word = if width == 0 { Vec::new() } else { self.word(node, &operands, width as usize, &factors)? };
            words.push(word);
        }
        let roots = |roots: &[Term]| roots.iter().map(|root| words[question.place(*root)][0]).collect();
        Ok([roots(&question.given), roots(&question.faults)])
    }

    /// The low `width` bits of a term. Each operand has at least the bits that those depend on.
    fn word(&mut self, node: &Node, operands: &[&[Wire]], width: usize, factors: &[u32]) -> Result<Vec<Wire>, Spent> {
        let widest = operands.iter().map(|operand| operand.len()).fold(width, usize::max) as u64;
        self.circuit.make_room(widest * u64::from(widest.ilog2() + 4))?;
        Ok(match (&node.op, operands) {
            (Op::Constant(bits), []) => Wire::constants(bits, width),
            (Op::Not, [a]) => inverted(&a[..width]),
            (Op::Extract { low }, [a]) => a[*low as usize..][..width].to_vec(),
            (Op::SignExtend, [a]) => resized(a, width, true),
            (Op::Concat, [low, high]) => low.iter().chain(*high).copied().take(width).collect(),
            (Op::ReverseBits, [a]) => reversed(&a[a.len() - width..]),
            (Op::Select, [condition, yes, no]) => self.choice(condition[0], &yes[..width], &no[..width])?,
            (Op::And, [a, mask] | [mask, a]) if width > 1 && trimmed(&mask[..width]).len() == 1 => {
                self.choice(mask[0], &a[..width], &vec![Wire::FALSE; width])?
            }
            (Op::Add, [a, b]) => self.sum(&a[..width], &b[..width], Wire::FALSE)?,
            (Op::Sub, [a, b]) => self.difference(&a[..width], &b[..width])?,
            (Op::Mul, [a, b]) => self.product(&a[..width], &b[..width])?,
            (Op::Div { signed }, [a, b]) => {
                let quotient = self.quotient(a, b, *signed, factors)?;
                let mut by_zero = vec![if *signed { !sign(a) } else { Wire::TRUE }; width];
                by_zero[0] = Wire::TRUE;
                let is_by_zero = self.circuit.gates.is_zero(b);
                self.choice(is_by_zero, &by_zero, &quotient[..width])?
            }
            (Op::Rem { signed }, [a, b]) => {
                let quotient = self.quotient(a, b, *signed, factors)?;
                let whole = self.product(&quotient[..width], &b[..width])?;
                self.difference(&a[..width], &whole)?
            }
            (Op::Less { signed }, [a, b]) => vec![self.less(a, b, *signed)?],
            (Op::CountOnes, [a]) => resized(&self.count_ones(a)?, width, false),
            _ => {
                let mut bits = self.logic(node, operands, width).ok_or(Spent)?;
                bits.truncate(width);
                self.other(bits)?
            }
        })
    }

    /// At least the low `width` bits of a term that is no arithmetic. `None` for what has to do with memory.
    fn logic(&mut self, node: &Node, operands: &[&[Wire]], width: usize) -> Option<Vec<Wire>> {
        let gates = &mut self.circuit.gates;
        Some(match (&node.op, operands) {
            (Op::Input(number), []) => self.circuit.input(*number, width),
            (Op::And, [a, b]) => gates.zip(&a[..width], b, Gates::and),
            (Op::Or, [a, b]) => gates.zip(&a[..width], b, Gates::or),
            (Op::Xor, [a, b]) => gates.zip(&a[..width], b, Gates::xor),
            (Op::ShiftLeft, [a, amount]) => reversed(&gates.shifted_down(&reversed(&a[..width]), amount, Wire::FALSE)),
            (Op::ShiftRight { signed }, [a, amount]) => {
                gates.shifted_down(a, amount, if *signed { sign(a) } else { Wire::FALSE })
            }
            (Op::Equal, [a, b]) => vec![gates.equal(a, b)],
            (Op::LeadingZeros, [a]) => gates.leading_zeros(a),
            (Op::Opaque(function), _) => {
                let operands = operands.iter().map(|operand| operand.to_vec()).collect();
                self.circuit.call(Call { function: Function::Opaque(*function), operands, width: node.width as usize })
            }
            _ => return None,
        })
    }

    /// Adds neighbouring counts until one is left.
    fn count_ones(&mut self, word: &[Wire]) -> Result<Vec<Wire>, Spent> {
        let mut counts = Vec::from_iter(word.iter().map(|bit| vec![*bit, Wire::FALSE]));
        while counts.len() > 1 {
            let add = |pair: &[Vec<Wire>]| {
                let operand = |at: usize| resized(pair.get(at).map_or(&[], |count| count), pair[0].len() + 1, false);
                self.sum(&operand(0), &operand(1), Wire::FALSE)
            };
            counts = counts.chunks(2).map(add).collect::<Result<_, _>>()?;
        }
        Ok(counts.remove(0))
    }
}

fn reversed(word: &[Wire]) -> Vec<Wire> {
    word.iter().rev().copied().collect()
}
