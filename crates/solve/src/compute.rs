//! Sums, products and choices, built no wider than their operands' ranges need.

use crate::application::{Call, Function};
use crate::arithmetic::{inverted, resized, sign, trimmed};
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::gates::Wire;
use crate::merge::Merger;
use crate::range::Range;
use crate::words::{Meaning, Word, Words};

/// A product of up to this many gates is cheaper to build than to reason about.
const SMALL_PRODUCT: u64 = 300;

/// The operands of each method have one width, which is also the result's.
pub(crate) struct Computer<'a, 'b> {
    pub circuit: &'a mut Circuit<'b>,
    pub words: Words,
    /// Without one, only equal gates are shared.
    pub merger: Option<Merger<'a>>,
}

impl Computer<'_, '_> {
    pub fn sum(&mut self, a: &[Wire], b: &[Wire], carry: Wire) -> Result<Vec<Wire>, Spent> {
        // The low bits are the same however the operands are read, but only one reading may show that nothing wraps.
        let read =
            |signed| Meaning::Sum([a, b].map(|word| trimmed(&resized(word, a.len() + 1, signed)).to_vec()), carry);
        let meaning = Some(read(false)).filter(|unsigned| self.range_within(unsigned, a.len()).is_some());
        let meaning = meaning.unwrap_or_else(|| read(true));
        self.compute(meaning, a.len(), |circuit, width| circuit.gates.sum(&a[..width], &b[..width], carry))
    }

    pub fn difference(&mut self, a: &[Wire], b: &[Wire]) -> Result<Vec<Wire>, Spent> {
        self.sum(a, &inverted(b), Wire::TRUE)
    }

    pub fn less(&mut self, a: &[Wire], b: &[Wire], signed: bool) -> Result<Wire, Spent> {
        let [a, b] = [a, b].map(|word| resized(word, word.len() + 1, signed));
        let not_b = inverted(&b);
        let meaning = Meaning::Sum([&a, &not_b].map(|word| trimmed(word).to_vec()), Wire::TRUE);
        if let Some((_, Some(sign))) = self.words.range_of(&meaning).map(Range::digits) {
            return Ok(sign);
        }
        let bits = trimmed(&self.circuit.gates.sum(&a, &not_b, Wire::TRUE)).to_vec();
        Ok(sign(&self.settle(Word { meaning, first_used: bits.len() - 1, bits, is_whole: true })?))
    }

    pub fn product(&mut self, a: &[Wire], b: &[Wire]) -> Result<Vec<Wire>, Spent> {
        let zeros = [a, b].map(|word| word.iter().take_while(|wire| **wire == Wire::FALSE).count());
        let mut product = vec![Wire::FALSE; a.len().min(zeros[0] + zeros[1])];
        let width = a.len() - product.len();
        if width == 0 {
            return Ok(product);
        }
        let mut operands = [&a[zeros[0]..], &b[zeros[1]..]].map(|word| trimmed(&word[..width]).to_vec());
        operands.sort();
        product.extend(self.compute(Meaning::Product(operands.clone()), width, |circuit, width| {
            let call = Call { function: Function::Product, operands: operands.into(), width };
            let built = if call.size() <= SMALL_PRODUCT { call.circuit(&mut circuit.gates) } else { None };
            built.unwrap_or_else(|| circuit.call(call))
        })?);
        Ok(product)
    }

    pub fn choice(&mut self, condition: Wire, yes: &[Wire], no: &[Wire]) -> Result<Vec<Wire>, Spent> {
        let meaning = Meaning::Choice([yes, no].map(|word| trimmed(word).to_vec()), condition);
        self.compute(meaning, yes.len(), |circuit, width| circuit.gates.choose(condition, &yes[..width], &no[..width]))
    }

    /// Bits that were computed in some other way.
    pub fn other(&mut self, bits: Vec<Wire>) -> Result<Vec<Wire>, Spent> {
        self.settle(Word { meaning: Meaning::Other, bits, is_whole: false, first_used: 0 })
    }

    /// `build` makes as many low bits of the meaning as it is asked for, which is at most `width`.
    fn compute(
        &mut self,
        meaning: Meaning,
        width: usize,
        build: impl FnOnce(&mut Circuit, usize) -> Vec<Wire>,
    ) -> Result<Vec<Wire>, Spent> {
        let range = self.range_within(&meaning, width);
        let (digits, sign) = range.map_or((width, None), |range| range.digits());
        let mut bits = build(self.circuit, digits);
        bits.extend(sign);
        let bits = self.settle(Word { meaning, bits, is_whole: range.is_some(), first_used: 0 })?;
        if let Some(range) = range {
            self.words.set_range(&bits, range);
        }
        Ok(resized(&bits, width, true))
    }

    fn range_within(&self, meaning: &Meaning, width: usize) -> Option<Range> {
        self.words.range_of(meaning).filter(|range| range.digits().0 <= width)
    }

    fn settle(&mut self, word: Word) -> Result<Vec<Wire>, Spent> {
        self.circuit.make_room(0)?;
        match &mut self.merger {
            Some(merger) => merger.add(self.circuit, &mut self.words, word),
            None => Ok(word.bits),
        }
    }
}
