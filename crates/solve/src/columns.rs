//! Evaluates a question's terms on many inputs at once, one term at a time.

use std::array;

use lanestep_bits::{Bits, lane};
use lanestep_term::{Node, Op, Term};
use rustc_hash::FxHashMap;

use crate::question::Question;

/// How many inputs are evaluated together.
pub(crate) const ROWS: usize = 64;

type Column = [u64; ROWS];

pub(crate) struct Columns<'a> {
    question: &'a Question<'a>,
    /// The low 64 bits of each term, by its place.
    low: Vec<Column>,
    /// All the bits of those that have more.
    wide: FxHashMap<usize, Vec<Bits>>,
}

impl<'a> Columns<'a> {
    pub fn new(question: &'a Question<'a>) -> Self {
        Self { question, low: vec![[0; ROWS]; question.order.len()], wide: FxHashMap::default() }
    }

    /// `input` gives an input's bits by its number and the row. `opaque` is shown a function's number, the row and the
    /// real result, and gives the result to go on with.
    pub fn evaluate(&mut self, input: impl Fn(u64, usize) -> Bits, mut opaque: impl FnMut(u32, usize, Bits) -> Bits) {
        for (place, node) in self.question.nodes().enumerate() {
            match node.op {
                Op::Input(number) => self.set(place, (0..ROWS).map(|row| input(number, row).zext(node.width))),
                Op::Opaque(function) => {
                    let real = self.row_by_row(node).into_iter().enumerate();
                    self.set(place, real.map(|(row, real)| opaque(function, row, real)));
                }
                _ => match self.in_words(node) {
                    Some(column) => self.low[place] = column,
                    None => self.set(place, self.row_by_row(node).into_iter()),
                },
            }
        }
    }

    /// A bit for each row on which a condition holds.
    pub fn rows_of(&self, condition: Term) -> u64 {
        self.low[self.question.place(condition)].iter().rev().fold(0, |rows, holds| rows << 1 | holds)
    }

    fn set(&mut self, place: usize, values: impl Iterator<Item = Bits>) {
        let values = Vec::from_iter(values);
        self.low[place] = array::from_fn(|row| values[row].to_u64());
        if values[0].width() > u64::BITS {
            self.wide.insert(place, values);
        }
    }

    fn row_by_row(&self, Node { op, operands, width }: &Node) -> Vec<Bits> {
        let column = |operand: &Term| {
            let (place, width) = (self.question.place(*operand), self.question.terms.width(*operand));
            let narrow = || self.low[place].iter().map(|word| Bits::from_u64(width, *word)).collect();
            self.wide.get(&place).cloned().unwrap_or_else(narrow)
        };
        let (columns, mut values) = (Vec::from_iter(operands.iter().map(column)), Vec::new());
        let of_row = |row: usize| {
            values.clear();
            values.extend(columns.iter().map(|column| &column[row]));
            self.question.terms.apply(op, &values, *width)
        };
        (0..ROWS).map(of_row).collect()
    }

    /// The common operations, where machine words hold all the bits that matter.
    fn in_words(&self, Node { op, operands, width }: &Node) -> Option<Column> {
        let first_width = operands.first().map_or(0, |operand| self.question.terms.width(*operand));
        let bits_used = if let Op::Extract { low } = op { low + width } else { first_width.max(*width) };
        if bits_used > u64::BITS {
            return None;
        }
        let column = |index: usize| operands.get(index).map_or(&[0; ROWS], |it| &self.low[self.question.place(*it)]);
        let (a, b, c, mask) = (column(0), column(1), column(2), lane::mask(*width));
        let sign = lane::mask(first_width) ^ lane::mask(first_width) >> 1;
        Some(match op {
            Op::Constant(bits) => [bits.to_u64(); ROWS],
            Op::Not => array::from_fn(|row| a[row] ^ mask),
            Op::And => array::from_fn(|row| a[row] & b[row]),
            Op::Or => array::from_fn(|row| a[row] | b[row]),
            Op::Xor => array::from_fn(|row| a[row] ^ b[row]),
            Op::Add => array::from_fn(|row| a[row].wrapping_add(b[row]) & mask),
            Op::Sub => array::from_fn(|row| a[row].wrapping_sub(b[row]) & mask),
            Op::Mul => array::from_fn(|row| a[row].wrapping_mul(b[row]) & mask),
            Op::Equal => array::from_fn(|row| (a[row] == b[row]).into()),
            Op::Less { signed: false } => array::from_fn(|row| (a[row] < b[row]).into()),
            Op::Less { signed: true } => array::from_fn(|row| (a[row] ^ sign < b[row] ^ sign).into()),
            Op::Select => array::from_fn(|row| (b[row] ^ c[row]) & a[row].wrapping_neg() ^ c[row]),
            Op::Extract { low } => array::from_fn(|row| a[row] >> low & mask),
            Op::SignExtend => array::from_fn(|row| (a[row] ^ sign).wrapping_sub(sign) & mask),
            Op::Concat => array::from_fn(|row| a[row] | b[row] << first_width),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use lanestep_bits::Rng;
    use lanestep_term::Terms;

    use super::*;

    #[test]
    fn each_column_is_its_terms_evaluation() {
        for width in [1, 2, 7, 32, 63, 64, 65, 130] {
            let mut terms = Terms::default();
            let [a, b] = [0, 1].map(|number| terms.intern(Op::Input(number), &[], width));
            let arithmetic = [Op::And, Op::Or, Op::Xor, Op::Add, Op::Sub, Op::Mul, Op::ShiftLeft];
            let mut all = arithmetic.map(|op| terms.intern(op, &[a, b], width)).to_vec();
            let compares = [Op::Equal, Op::Less { signed: false }, Op::Less { signed: true }];
            all.extend(compares.map(|op| terms.intern(op, &[a, b], 1)));
            all.extend([
                terms.intern(Op::Select, &[all[all.len() - 1], a, b], width),
                terms.intern(Op::Not, &[a], width),
                terms.intern(Op::Extract { low: width / 3 }, &[a], width.div_ceil(2)),
                terms.intern(Op::SignExtend, &[a], width + 1),
                terms.intern(Op::Concat, &[a, b], 2 * width),
                terms.constant(Bits::ones(width)),
            ]);
            let input = |number: u64, row: usize| {
                let mut rng = Rng::new(number << 8 | row as u64);
                Bits::from_i64(width, rng.next_u64() as i64 >> rng.below(64)).shl(rng.below(2) as u32 * (width / 2))
            };
            let question = Question::new(&terms, &all, &[]);
            let mut columns = Columns::new(&question);
            columns.evaluate(input, |_, _, real| real);
            for row in 0..ROWS {
                let expected = terms.evaluate(&|number| input(number, row), &|_, _| 0);
                for (place, term) in question.order.iter().enumerate() {
                    let expected = expected.of(*term);
                    assert_eq!(columns.low[place][row], expected.to_u64(), "{:?}", terms.node(*term));
                    assert!(expected.width() <= 64 || columns.wide[&place][row] == *expected);
                }
            }
        }
    }
}
