//! Reads words as polynomials in the gates that are no bit of a sum or a product.

use std::collections::BTreeSet;
use std::rc::Rc;

use ethnum::I256;
use rustc_hash::FxHashMap;

use super::floors::Floors;
use super::polynomial::{Monomial, Polynomial, Variable, power_of_two};
use crate::Budget;
use crate::arithmetic::{sign, trimmed};
use crate::budget::Spent;
use crate::gates::Wire;
use crate::words::{Meaning, Word, Words};

/// Whatever the budget, a reader stops when it has handled this many terms. That bounds what it keeps.
const MOST_WORK: u64 = 1_000_000;

#[derive(Default)]
pub(super) struct Reader {
    /// Whether to read into choices, and into the factors of products. That shows more, and costs more.
    is_thorough: bool,
    pub floors: Floors,
    /// A word without a polynomial is read as its bits. If a word is not whole, only those low bits are right.
    meanings: FxHashMap<usize, Option<Rc<Polynomial>>>,
    shifted: FxHashMap<(usize, usize), Option<Rc<Polynomial>>>,
    work: u64,
}

impl Reader {
    pub fn new(is_thorough: bool) -> Self {
        Self { is_thorough, ..Self::default() }
    }

    /// Finds the polynomials of some words, after those of all that they depend on.
    pub fn prepare(&mut self, words: &Words, mut pending: Vec<usize>, budget: &mut Budget) -> Result<(), Spent> {
        let mut missing = BTreeSet::new();
        while let Some(number) = pending.pop() {
            if !self.meanings.contains_key(&number) && missing.insert(number) {
                let meaning = &words.all[number].meaning;
                let wires = meaning.wires().filter(|_| self.reads_operands_of(meaning));
                pending.extend(wires.filter_map(|wire| Some(words.place(wire)?.0)));
            }
        }
        for number in missing {
            let meaning = self.meaning(words, &words.all[number]);
            self.floors.work += meaning.as_ref().map_or(1, |meaning| meaning.len() as u64);
            self.meanings.insert(number, meaning.map(Rc::new));
            self.pay(budget)?;
        }
        Ok(())
    }

    pub fn pay(&mut self, budget: &mut Budget) -> Result<(), Spent> {
        self.work += self.floors.work;
        budget.spend(std::mem::take(&mut self.floors.work))
    }

    fn has_room(&self) -> bool {
        self.work + self.floors.work < MOST_WORK
    }

    fn reads_operands_of(&self, meaning: &Meaning) -> bool {
        match meaning {
            Meaning::Sum(..) => true,
            Meaning::Product(factors) if factors.iter().any(|word| word.iter().all(|wire| wire.is_constant())) => true,
            _ => self.is_thorough,
        }
    }

    fn meaning(&mut self, words: &Words, word: &Word) -> Option<Polynomial> {
        let width = (!word.is_whole).then_some(word.bits.len());
        let exact = match &word.meaning {
            _ if !self.has_room() => return None,
            Meaning::Sum([a, b], carry) => {
                let sum = self.number(words, a, width)?.plus(I256::ONE, &self.number(words, b, width)?)?;
                sum.plus(I256::ONE, &self.number(words, &[*carry, Wire::FALSE], width)?)?
            }
            Meaning::Product([a, b]) => {
                let read = self.reads_operands_of(&word.meaning).then(|| {
                    let (a, b) = (self.number(words, a, width)?, self.number(words, b, width)?);
                    self.product(&a, &b, width)
                });
                read.flatten().or_else(|| self.product(&in_own_bits(a)?, &in_own_bits(b)?, width))?
            }
            Meaning::Choice([yes, no], condition) if self.is_thorough => {
                let no = self.number(words, no, width)?;
                let change = self.number(words, yes, width)?.plus(I256::MINUS_ONE, &no)?;
                no.plus(I256::ONE, &self.product(&change, &in_own_bits(&[*condition, Wire::FALSE])?, width)?)?
            }
            Meaning::Choice(..) | Meaning::Other => return None,
        };
        match width {
            Some(width) => exact.low_bits(width),
            None => Some(exact),
        }
    }

    fn product(&mut self, a: &Polynomial, b: &Polynomial, width: Option<usize>) -> Option<Polynomial> {
        let product = a.times(b, width);
        self.floors.work += 2 * product.as_ref().map_or(a.len() + b.len(), Polynomial::len) as u64;
        product
    }

    /// The signed number that some wires make. With a `width`, it is right only in that many low bits.
    pub fn number(&mut self, words: &Words, wires: &[Wire], width: Option<usize>) -> Option<Polynomial> {
        let wires = trimmed(&wires[..wires.len().min(width.unwrap_or(usize::MAX))]);
        let digits = self.unsigned(words, wires, width)?;
        if width == Some(wires.len()) {
            return Some(digits);
        }
        digits.plus(-power_of_two(wires.len())?, &self.unsigned(words, &[sign(wires)], None)?)
    }

    /// Goes from the top, and takes each run of an earlier word's bits at once.
    fn unsigned(&mut self, words: &Words, wires: &[Wire], width: Option<usize>) -> Option<Polynomial> {
        let (mut total, mut single, mut end) = (Polynomial::default(), Vec::new(), wires.len());
        while let Some(top) = end.checked_sub(1) {
            let place = words.place(wires[top]).filter(|(word, _)| matches!(self.meanings.get(word), Some(Some(_))));
            let Some((word, bit)) = place else {
                single.extend(terms_of(wires[top], power_of_two(top)?));
                end = top;
                continue;
            };
            let bits = &words.all[word].bits[..=bit];
            let is_inverted = bits[bit] != wires[top];
            let pairs = wires[..end].iter().rev().zip(bits.iter().rev());
            let count = pairs.take_while(|(wire, bit)| **wire == bit.negated_if(is_inverted)).count();
            let field = self.field(words, word, bit + 1 - count, count, width == Some(end))?;
            let weight = power_of_two(end - count)?;
            if is_inverted {
                single.push((Monomial::ONE, power_of_two(end)? - weight));
            }
            total = total.plus(if is_inverted { -weight } else { weight }, &field)?;
            self.floors.work += total.len() as u64;
            end -= count;
        }
        self.floors.work += single.len() as u64;
        total.plus(I256::ONE, &Polynomial::new(single)?).filter(|_| self.has_room())
    }

    /// The unsigned number that some bits of a word make. If it `may_overflow`, only that many low bits are right.
    pub fn field(
        &mut self,
        words: &Words,
        word: usize,
        low: usize,
        count: usize,
        may_overflow: bool,
    ) -> Option<Polynomial> {
        let from_low = Polynomial::clone(&*self.shifted(words, word, low)?);
        if may_overflow {
            return Some(from_low);
        }
        from_low.plus(-power_of_two(count)?, &*self.shifted(words, word, low + count)?)
    }

    fn shifted(&mut self, words: &Words, number: usize, mut shift: usize) -> Option<Rc<Polynomial>> {
        let word = &words.all[number];
        let meaning = self.meanings.get(&number)?.clone().filter(|_| self.has_room())?;
        let digits = trimmed(&word.bits).len() - 1;
        if word.is_whole && shift >= digits {
            if sign(&word.bits).is_constant() {
                return in_own_bits(&[sign(&word.bits)]).map(Rc::new);
            }
            shift = digits;
        }
        if shift == 0 {
            return Some(meaning);
        }
        self.shifted.entry((number, shift)).or_insert_with(|| self.floors.floor(&meaning, shift).map(Rc::new)).clone()
    }
}

fn terms_of(wire: Wire, weight: I256) -> impl Iterator<Item = (Monomial, I256)> {
    let gate = (Monomial::of(Variable::of_gate(wire.gate())), if wire.is_negated() { -weight } else { weight });
    wire.is_negated().then_some((Monomial::ONE, weight)).into_iter().chain((!wire.is_constant()).then_some(gate))
}

/// The signed number that some wires make, each of them a variable.
fn in_own_bits(wires: &[Wire]) -> Option<Polynomial> {
    let mut terms = Vec::new();
    for (index, wire) in wires.iter().enumerate() {
        let weight = power_of_two(index)?;
        terms.extend(terms_of(*wire, if index + 1 == wires.len() { -weight } else { weight }));
    }
    Polynomial::new(terms)
}
