//! Polynomials shifted right, in a form that does not depend on how the shift was reached.
//!
//! Every carry, high half, comparison and wrap is such a floor. When a number is computed in pieces, the floors that
//! one piece drops and the next takes up come out as the same variable, and cancel.

use std::rc::Rc;

use ethnum::I256;
use rustc_hash::FxHashMap;

use super::polynomial::{Monomial, Polynomial, Variable, power_of_two, times};

/// The least and the greatest.
type Bounds = [I256; 2];

/// `dividend >> shift`, which no rule takes further.
pub(super) struct Floor {
    pub dividend: Rc<Polynomial>,
    pub shift: usize,
    pub bounds: Bounds,
}

#[derive(Default)]
pub(super) struct Floors {
    pub all: Vec<Floor>,
    numbers: FxHashMap<(Rc<Polynomial>, usize), usize>,
    /// How many terms were handled since this was last taken.
    pub work: u64,
}

impl Floors {
    /// `dividend >> shift`.
    pub fn floor(&mut self, dividend: &Polynomial, mut shift: usize) -> Option<Polynomial> {
        // At every step the answer is `outside + sign * (inside >> shift)`.
        let (mut outside, mut sign, mut inside) = (Polynomial::default(), I256::ONE, dividend.clone());
        while shift > 0 {
            self.work += 2 * (inside.len() + outside.len()) as u64 + shift as u64 / 4;
            let [quotient, remainder] = inside.divided(shift)?;
            outside = outside.plus(sign, &quotient)?;
            let bounds = self.bounds_of_low_parts(&remainder, shift)?;
            let simpler = without_idle_bits(&remainder, shift, &bounds);
            (inside, shift) = if let Some(simpler) = simpler.or_else(|| self.flattened(&remainder, shift)) {
                simpler
            } else if leans_negative(&remainder, shift) {
                // Inverting every bit commutes with the shift.
                outside = outside.plus(-sign, &Polynomial::constant(I256::ONE))?;
                sign = -sign;
                (remainder.inverted()?, shift)
            } else {
                (Polynomial::variable(self.intern(remainder, shift, bounds[shift])), 0)
            };
        }
        outside.plus(sign, &inside)
    }

    fn intern(&mut self, dividend: Polynomial, shift: usize, bounds: Bounds) -> Variable {
        let dividend = Rc::new(dividend);
        Variable::of_floor(*self.numbers.entry((dividend.clone(), shift)).or_insert_with(|| {
            self.all.push(Floor { dividend, shift, bounds: bounds.map(|bound| bound >> shift as u32) });
            self.all.len() - 1
        }))
    }

    fn bounds(&self, monomial: Monomial, coefficient: I256) -> Option<Bounds> {
        monomial.variables().try_fold([coefficient; 2], |[least, greatest], variable| {
            let Some(floor) = variable.floor() else { return Some([least.min(I256::ZERO), greatest.max(I256::ZERO)]) };
            let [low, high] = self.all[floor].bounds;
            let corners = [times(least, low)?, times(least, high)?, times(greatest, low)?, times(greatest, high)?];
            Some([corners.into_iter().min()?, corners.into_iter().max()?])
        })
    }

    /// For each `n` up to `shift`, the bounds of the constant and the terms that are not multiples of `2^n`.
    fn bounds_of_low_parts(&self, remainder: &Polynomial, shift: usize) -> Option<Vec<Bounds>> {
        let add = |[a, b]: Bounds, [c, d]: Bounds| [a + c, b + d];
        let (constant, terms) = remainder.parts();
        let mut parts = vec![[I256::ZERO; 2]; shift + 1];
        parts[0] = [constant; 2];
        for (monomial, coefficient) in terms {
            let first = coefficient.trailing_zeros() as usize + 1;
            parts[first] = add(parts[first], self.bounds(*monomial, *coefficient)?);
        }
        (0..shift).for_each(|n| parts[n + 1] = add(parts[n + 1], parts[n]));
        Some(parts)
    }

    /// `((a >> j) + b) >> k` is `(a + (b << j)) >> (j + k)`.
    fn flattened(&self, remainder: &Polynomial, shift: usize) -> Option<(Polynomial, usize)> {
        let mut units = remainder.terms().iter().filter(|(_, coefficient)| coefficient.abs() == 1);
        let mut next = || units.find_map(|(monomial, sign)| Some((monomial.floor()?, *sign)));
        let (Some((number, sign)), None) = (next(), next()) else { return None };
        let inner = &self.all[number];
        let mut rest = remainder.clone().plus(-sign, &Polynomial::variable(Variable::of_floor(number)))?;
        let mut dividend = Polynomial::clone(&inner.dividend);
        if sign < 0 {
            // -(a >> j) is (!a >> j) + 1.
            dividend = dividend.inverted()?;
            rest = rest.plus(I256::ONE, &Polynomial::constant(I256::ONE))?;
        }
        power_of_two(shift + inner.shift)?;
        Some((dividend.plus(power_of_two(inner.shift)?, &rest)?, shift + inner.shift))
    }
}

/// Drops low terms that can never carry into the rest, or else shortens a shift that goes past all but the sign.
fn without_idle_bits(remainder: &Polynomial, shift: usize, bounds: &[Bounds]) -> Option<(Polynomial, usize)> {
    let above = |n: usize| bounds[n].map(|bound| bound >> n as u32);
    let Some(idle) = (1..=shift).rev().find(|n| above(*n)[0] == above(*n)[1]) else {
        let digits = bounds[shift].map(|bound| 256 - bound.max(!bound).leading_zeros() as usize);
        return digits.into_iter().max().filter(|digits| *digits < shift).map(|digits| (remainder.clone(), digits));
    };
    let high = remainder.parts().1.iter().filter(|(_, coefficient)| coefficient.trailing_zeros() as usize >= idle);
    let high = high.map(|(monomial, coefficient)| (*monomial, coefficient >> idle as u32));
    Some((Polynomial::new([(Monomial::ONE, above(idle)[0])].into_iter().chain(high).collect())?, shift - idle))
}

/// True for just one of a remainder and the remainder of its inverse.
fn leans_negative(remainder: &Polynomial, shift: usize) -> bool {
    let half = I256::ONE << (shift as u32 - 1);
    let (constant, terms) = remainder.parts();
    let telling = terms.iter().map(|(_, coefficient)| *coefficient).find(|coefficient| *coefficient != half);
    telling.map_or(constant & half != 0, |coefficient| coefficient < 0)
}
