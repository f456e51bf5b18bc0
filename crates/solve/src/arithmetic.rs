//! Circuits for the operations on words. A word is its wires, from the lowest bit.

use std::iter::repeat_n;

use crate::gates::{Gates, Wire};

pub(crate) fn inverted(word: &[Wire]) -> Vec<Wire> {
    word.iter().map(|wire| !*wire).collect()
}

/// The low bits of a word, or the word extended.
pub(crate) fn resized(word: &[Wire], width: usize, signed: bool) -> Vec<Wire> {
    let mut resized = word[..width.min(word.len())].to_vec();
    resized.resize(width, if signed { sign(word) } else { Wire::FALSE });
    resized
}

pub(crate) fn sign(word: &[Wire]) -> Wire {
    word[word.len() - 1]
}

/// The same signed number, without the copies of its sign.
pub(crate) fn trimmed(word: &[Wire]) -> &[Wire] {
    let copies = word.iter().rev().take_while(|wire| **wire == sign(word)).count();
    &word[..=word.len() - copies]
}

impl Gates {
    pub fn zip(&mut self, a: &[Wire], b: &[Wire], gate: impl Fn(&mut Self, Wire, Wire) -> Wire) -> Vec<Wire> {
        a.iter().zip(b).map(|(a, b)| gate(self, *a, *b)).collect()
    }

    pub fn choose(&mut self, condition: Wire, yes: &[Wire], no: &[Wire]) -> Vec<Wire> {
        self.zip(yes, no, |gates, yes, no| gates.select(condition, yes, no))
    }

    pub fn equal(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        let same = self.zip(a, b, |gates, a, b| !gates.xor(a, b));
        self.all(same)
    }

    pub fn is_zero(&mut self, word: &[Wire]) -> Wire {
        self.all(inverted(word))
    }

    pub fn sum(&mut self, a: &[Wire], b: &[Wire], mut carry: Wire) -> Vec<Wire> {
        let exact = a.len().min(trimmed(a).len().max(trimmed(b).len()) + 1);
        let mut sum = Vec::with_capacity(a.len());
        for (&a, &b) in a.iter().zip(b).take(exact) {
            let differ = self.xor(a, b);
            sum.push(self.xor(differ, carry));
            carry = self.majority([a, b, carry]);
        }
        sum.resize(a.len(), sign(&sum));
        sum
    }

    pub fn difference(&mut self, a: &[Wire], b: &[Wire]) -> Vec<Wire> {
        self.sum(a, &inverted(b), Wire::TRUE)
    }

    fn negated_if(&mut self, condition: Wire, word: &[Wire]) -> Vec<Wire> {
        let flipped = Vec::from_iter(word.iter().map(|wire| self.xor(*wire, condition)));
        self.sum(&flipped, &vec![Wire::FALSE; word.len()], condition)
    }

    /// The low bits of the product of two signed numbers.
    pub fn product(&mut self, a: &[Wire], b: &[Wire], width: usize) -> Vec<Wire> {
        let rows = |word: &[Wire]| word.iter().filter(|wire| **wire != Wire::FALSE).count();
        let (a, b) = if rows(a) < rows(b) { (b, a) } else { (a, b) };
        let (a, mut total) = (resized(a, width, true), vec![Wire::FALSE; width]);
        for (shift, &factor) in b.iter().enumerate().take(width).filter(|(_, factor)| **factor != Wire::FALSE) {
            let row = Vec::from_iter(a[..width - shift].iter().map(|wire| self.and(*wire, factor)));
            let upper = match shift + 1 == b.len() {
                true => self.difference(&total[shift..], &row),
                false => self.sum(&total[shift..], &row, Wire::FALSE),
            };
            total[shift..].copy_from_slice(&upper);
        }
        total
    }

    /// Of two signed numbers, towards zero, with one bit more than the dividend. By zero it is zero.
    pub fn quotient(&mut self, dividend: &[Wire], divisor: &[Wire]) -> Vec<Wire> {
        let magnitude = self.negated_if(sign(dividend), dividend);
        let mut step = self.negated_if(sign(divisor), divisor);
        step.extend([Wire::FALSE; 2]);
        let is_defined = !self.is_zero(divisor);
        let (mut rest, mut quotient) = (vec![Wire::FALSE; step.len()], vec![Wire::FALSE; dividend.len() + 1]);
        for (index, bit) in magnitude.into_iter().enumerate().rev() {
            rest.truncate(divisor.len());
            rest.insert(0, bit);
            rest.push(Wire::FALSE);
            let less = self.difference(&rest, &step);
            rest = self.choose(sign(&less), &rest, &less);
            quotient[index] = self.and(is_defined, !sign(&less));
        }
        let is_negative = self.xor(sign(dividend), sign(divisor));
        self.negated_if(is_negative, &quotient)
    }

    /// Towards the low bits, with `fill` coming in at the top.
    pub fn shifted_down(&mut self, word: &[Wire], amount: &[Wire], fill: Wire) -> Vec<Wire> {
        let stages = amount.len().min(word.len().next_power_of_two().ilog2() as usize);
        let mut word = word.to_vec();
        for (stage, bit) in amount[..stages].iter().enumerate() {
            let moved = Vec::from_iter(word[1 << stage..].iter().copied().chain(repeat_n(fill, 1 << stage)));
            word = self.choose(*bit, &moved, &word);
        }
        let is_within = self.is_zero(&amount[stages..]);
        self.choose(is_within, &word, &vec![fill; word.len()])
    }

    pub fn leading_zeros(&mut self, word: &[Wire]) -> Vec<Wire> {
        let digits = word.len().ilog2() as usize + 1;
        let constant =
            |count: usize| Vec::from_iter((0..digits).map(|bit| Wire::FALSE.negated_if(count >> bit & 1 == 1)));
        let mut count = constant(word.len());
        for (index, bit) in word.iter().enumerate() {
            count = self.choose(*bit, &constant(word.len() - 1 - index), &count);
        }
        resized(&count, word.len(), false)
    }
}
