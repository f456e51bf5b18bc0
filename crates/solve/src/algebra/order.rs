//! Operations of many operands whose order does not matter, and which no polynomial has room for.

use crate::arithmetic::{inverted, resized, trimmed};
use crate::gates::Wire;
use crate::merge::Guess;
use crate::words::{Meaning, Word, Words};

const MOST_OPERANDS: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    Product,
    Least { signed: bool },
    Greatest { signed: bool },
}

/// Whether a guess is about two results of one such operation, on the same operands.
pub(super) fn is_all_that_differs(words: &Words, guess: &Guess) -> bool {
    let extremes =
        [false, true].into_iter().flat_map(|signed| [Operator::Least { signed }, Operator::Greatest { signed }]);
    let is_same_by = |operator: Operator| {
        let own = operator.operands(words, &words.all[guess.word], guess.wires.len())?;
        Some(operator.leaves(words, own.into())? == operator.leaves(words, vec![guess.wires.clone()])?)
    };
    guess.low == 0 && extremes.chain([Operator::Product]).any(|operator| is_same_by(operator) == Some(true))
}

impl Operator {
    /// Words of this width, if the operation on them gives a word's low bits.
    fn operands(self, words: &Words, word: &Word, width: usize) -> Option<[Vec<Wire>; 2]> {
        let low_bits = |operands: &[Vec<Wire>; 2]| operands.each_ref().map(|word| resized(word, width, true));
        match (self, &word.meaning) {
            (Self::Product, Meaning::Product(operands)) => Some(low_bits(operands)),
            (Self::Least { signed } | Self::Greatest { signed }, Meaning::Choice(operands, condition)) => {
                let [yes, no] = low_bits(operands);
                let mut numbers = [&yes, &no].map(|word| trimmed(&resized(word, width + 1, signed)).to_vec());
                if self == (Self::Greatest { signed }) {
                    numbers.reverse();
                }
                (ordered_by(words, *condition)? == numbers).then_some([yes, no])
            }
            _ => None,
        }
    }

    /// The operands that are no results of the operation, sorted.
    fn leaves(self, words: &Words, mut pending: Vec<Vec<Wire>>) -> Option<Vec<Vec<Wire>>> {
        let mut found = Vec::new();
        while let Some(wires) = pending.pop() {
            let word = wires.iter().rev().find_map(|wire| words.place(*wire)).map(|(word, _)| &words.all[word]);
            let word = word.filter(|word| (0..wires.len()).all(|index| word.bit(index) == Some(wires[index])));
            match word.and_then(|word| self.operands(words, word, wires.len())) {
                _ if found.len() + pending.len() > MOST_OPERANDS => return None,
                Some(operands) => pending.extend(operands),
                None => found.push(wires),
            }
        }
        found.sort();
        Some(found)
    }
}

/// Two signed numbers, of which the first is no greater if a condition holds, and no less if it does not.
fn ordered_by(words: &Words, condition: Wire) -> Option<[Vec<Wire>; 2]> {
    let word = &words.all[words.place(condition)?.0];
    let (Meaning::Sum([a, not_b], Wire::TRUE), true) = (&word.meaning, word.is_whole) else { return None };
    match word.bits.last()? {
        is_less if *is_less == condition => Some([a.clone(), inverted(not_b)]),
        is_less if *is_less == !condition => Some([inverted(not_b), a.clone()]),
        _ => None,
    }
}
