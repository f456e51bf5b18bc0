//! Between values and terms, for a caller that builds terms from many definitions.

use lanestep_bits::Bits;

use super::Dynamic;
use crate::memory::build;
use crate::reading::Tag;
use crate::{Op, Term, Terms};

impl Dynamic {
    /// Plain if the term is a constant. Only inside [`crate::reasoning`].
    pub fn of_term(term: Term) -> Self {
        build(|reasoning| match reasoning.terms.as_constant(term) {
            Some(bits) => bits.clone().into(),
            None => Self::tagged(Bits::zero(reasoning.terms.width(term)), Tag::of(term)),
        })
    }

    /// The bits, if they are the same on every input.
    pub fn as_constant(&self) -> Option<Bits> {
        self.as_plain().cloned().or_else(|| Self::of_term(self.term()).as_plain().cloned())
    }

    /// Its bytes, lowest first. Unlike fields, they are not simplified, so [`Dynamic::of_bytes`] finds the whole again.
    pub fn bytes(&self) -> Vec<Self> {
        let lows = (0..self.width()).step_by(8);
        if self.width() == 8 || self.as_constant().is_some() {
            return lows.map(|low| self.field(low, 8)).collect();
        }
        let whole = self.term();
        let byte = |low| build(|reasoning| reasoning.terms.intern(Op::Extract { low }, &[whole], 8));
        lows.map(|low| Self::of_term(byte(low))).collect()
    }

    /// Some bytes side by side, the first lowest. There must be one at least.
    pub fn of_bytes(bytes: &[Self]) -> Self {
        if bytes.iter().all(|byte| byte.as_plain().is_some()) {
            return bytes[1..].iter().fold(bytes[0].clone(), |low, high| low.concat(high));
        }
        let bytes = Vec::from_iter(bytes.iter().map(Self::term));
        Self::of_term(build(|reasoning| reasoning.terms.join_bytes(&bytes)))
    }
}

impl Terms {
    fn join_bytes(&mut self, bytes: &[Term]) -> Term {
        let origins = Vec::from_iter(bytes.iter().map(|&byte| match self.node(byte).op {
            Op::Extract { low } => (self.node(byte).operands[0], low),
            _ => (byte, 0),
        }));
        let runs = origins.chunk_by(|(whole, low), (next, next_low)| whole == next && low + 8 == *next_low);
        let field = |run: &[(Term, u32)]| self.make(Op::Extract { low: run[0].1 }, &[run[0].0], 8 * run.len() as u32);
        let fields = Vec::from_iter(runs.map(field));
        fields[1..]
            .iter()
            .fold(fields[0], |low, &high| self.make(Op::Concat, &[low, high], self.width(low) + self.width(high)))
    }
}
