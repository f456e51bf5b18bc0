//! Quotients. One by a constant is a product with its reciprocal, as it is in compiled code.

use ethnum::I256;
use lanestep_bits::Bits;

use crate::application::{Call, Function};
use crate::arithmetic::{resized, sign, trimmed};
use crate::budget::Spent;
use crate::compute::Computer;
use crate::gates::Wire;
use crate::range::Range;

/// The most bits of an operand, sign included, for which a reciprocal is sought.
const WIDEST: usize = 65;

/// `x / divisor` is `p >> shift`, plus one if `p` is negative, where `p` is `(x >> dropped) * factor`.
#[derive(Clone, Copy, Debug)]
struct Reciprocal {
    dropped: u32,
    factor: I256,
    shift: u32,
}

impl Computer<'_, '_> {
    /// Towards zero, and zero by zero. `factors` are the low bits of the constants that the question multiplies by.
    pub fn quotient(&mut self, a: &[Wire], b: &[Wire], signed: bool, factors: &[u32]) -> Result<Vec<Wire>, Spent> {
        let [dividend, divisor] = [a, b].map(|word| trimmed(&resized(word, word.len() + 1, signed)).to_vec());
        let is_constant = dividend.len().max(divisor.len()) <= WIDEST && divisor.iter().all(|wire| wire.is_constant());
        let quotient = match (self.words.range(&dividend), Range::of_wires(&divisor)) {
            (Some(range), Some(Range { least: divisor, .. })) if is_constant && divisor != 0 => {
                self.circuit.budget.spend(8 * dividend.len() as u64 + factors.len() as u64)?;
                match divisor.unsigned_abs().is_power_of_two() {
                    true => self.by_power_of_two(&dividend, divisor)?,
                    false => {
                        self.by_reciprocal(&dividend, Reciprocal::choose(range, divisor, factors).ok_or(Spent)?)?
                    }
                }
            }
            _ => {
                let is_never_negative = sign(&dividend) == Wire::FALSE && sign(&divisor) == Wire::FALSE;
                let width = dividend.len() + 1;
                let call = Call { function: Function::Quotient, operands: vec![dividend, divisor], width };
                let mut quotient = self.circuit.call(call);
                if is_never_negative {
                    quotient[width - 2..].fill(Wire::FALSE);
                }
                self.other(quotient)?
            }
        };
        Ok(resized(&quotient, a.len(), true))
    }

    fn by_power_of_two(&mut self, dividend: &[Wire], divisor: i128) -> Result<Vec<Wire>, Spent> {
        let shift = divisor.trailing_zeros() as usize;
        let width = dividend.len() + shift + 1;
        let bias = resized(&vec![sign(dividend); shift], width, false);
        let quotient = self.sum(&resized(dividend, width, true), &bias, Wire::FALSE)?.split_off(shift);
        if divisor < 0 { self.difference(&vec![Wire::FALSE; quotient.len()], &quotient) } else { Ok(quotient) }
    }

    fn by_reciprocal(&mut self, dividend: &[Wire], reciprocal: Reciprocal) -> Result<Vec<Wire>, Spent> {
        let Reciprocal { dropped, factor, shift } = reciprocal;
        let width = dividend.len() + shift as usize + 2;
        let kept = &resized(dividend, width + dropped as usize, true)[dropped as usize..];
        let factor = Wire::constants(&Bits::from_le_bytes(256, &factor.to_le_bytes()), width);
        let is_never_negative = sign(kept) == Wire::FALSE && sign(&factor) == Wire::FALSE;
        let floor = self.product(kept, &factor)?.split_off(shift as usize);
        match is_never_negative {
            true => Ok(floor),
            false => self.sum(&floor, &resized(&[sign(&floor)], floor.len(), false), Wire::FALSE),
        }
    }
}

impl Reciprocal {
    /// Many are right. If the question has one, that one makes the two sides alike.
    fn choose(dividends: Range, divisor: i128, factors: &[u32]) -> Option<Self> {
        let may_drop = if dividends.least >= 0 && divisor > 0 { divisor.trailing_zeros() } else { 0 };
        let candidates =
            [0, may_drop].into_iter().flat_map(|dropped| (0..=2 * WIDEST as u32).map(move |shift| (dropped, shift)));
        let right =
            Vec::from_iter(candidates.filter_map(|(dropped, shift)| Self::new(dividends, divisor, dropped, shift)));
        let mut registers = [32, 16, 8, 64].into_iter();
        registers.find_map(|width| right.iter().find(|it| it.is_among(factors, width))).or(right.first()).copied()
    }

    /// Code holds a factor in a register, and makes up for one bit more with an addition.
    fn is_among(self, factors: &[u32], width: u32) -> bool {
        let agrees = |factor: &u32| (factor ^ self.factor.as_u32()).trailing_zeros() >= width.min(32);
        self.factor.abs() >> (width + 1) == 0 && factors.iter().any(agrees)
    }

    /// The reciprocal with this shift, if it is right for all the dividends. The divisor is no power of two.
    fn new(dividends: Range, divisor: i128, dropped: u32, shift: u32) -> Option<Self> {
        let (scale, step) = (I256::ONE << shift, I256::new(divisor.abs() >> dropped));
        let factor = scale / step + 1;
        let excess = factor * step - scale;
        // x * factor / scale is x / step and x * excess / (scale * step) more, which must not reach the next integer.
        // A negative product is rounded down and then raised by one, so it may just reach it.
        let is_right_up_to = |greatest: i128, may_reach: bool| {
            let greatest = I256::new(greatest.max(0) >> dropped);
            let worst = [greatest, greatest - greatest % step - 1].into_iter().filter(|x| *x >= 0);
            worst.into_iter().all(|x| x * excess < scale * (step - x % step) + I256::from(may_reach))
        };
        let is_right = is_right_up_to(dividends.greatest, divisor < 0) && is_right_up_to(-dividends.least, divisor > 0);
        is_right.then(|| Self { dropped, factor: factor * I256::new(divisor.signum()), shift })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reciprocal_is_accepted_exactly_if_it_is_right_for_every_dividend() {
        for (least, greatest) in [(0, 255), (-128, 127), (0, 100), (-37, 3), (0, 0)] {
            for divisor in (-130..260i128).filter(|divisor| *divisor != 0 && !divisor.unsigned_abs().is_power_of_two())
            {
                for shift in 0..18 {
                    let factor = ((1 << shift) / divisor.abs() + 1) * divisor.signum();
                    let is_right =
                        (least..=greatest).all(|x| ((x * factor) >> shift) + i128::from(x * factor < 0) == x / divisor);
                    let reciprocal = Reciprocal::new(Range { least, greatest }, divisor, 0, shift);
                    assert_eq!(reciprocal.map(|found| found.factor.as_i128()), is_right.then_some(factor));
                }
            }
        }
    }
}
