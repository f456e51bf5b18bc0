//! Polynomials with integer coefficients. An operation whose result would be too large gives none.

use ethnum::I256;

/// No coefficient has more bits than this, so that no sum of a polynomial's worth of them overflows.
const MOST_BITS: u32 = 230;
const MOST_TERMS: usize = 20_000;

/// A gate, which is 0 or 1, or the number of a [`super::floors::Floor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Variable(u32);

impl Variable {
    /// What a monomial is padded with. Gate 0 is a constant, and never a variable.
    const ONE: Self = Self(0);
    const FIRST_FLOOR: u32 = 1 << 31;

    pub fn of_gate(gate: usize) -> Self {
        Self(gate as u32)
    }

    pub fn of_floor(floor: usize) -> Self {
        Self(Self::FIRST_FLOOR + floor as u32)
    }

    pub fn floor(self) -> Option<usize> {
        self.0.checked_sub(Self::FIRST_FLOOR).map(|floor| floor as usize)
    }

    #[cfg(test)]
    pub fn gate(self) -> usize {
        self.0 as usize
    }
}

/// A product of variables, the greatest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Monomial([Variable; 3]);

impl Monomial {
    pub const ONE: Self = Self([Variable::ONE; 3]);

    pub fn of(variable: Variable) -> Self {
        Self([variable, Variable::ONE, Variable::ONE])
    }

    pub fn variables(self) -> impl Iterator<Item = Variable> {
        self.0.into_iter().take_while(|variable| *variable != Variable::ONE)
    }

    /// The floor that this is, with no other factor.
    pub fn floor(self) -> Option<usize> {
        self.0[0].floor().filter(|_| self.0[1] == Variable::ONE)
    }

    fn times(mut self, other: Self) -> Option<Self> {
        for variable in other.variables() {
            // A gate is its own square.
            if variable.floor().is_some() || !self.0.contains(&variable) {
                self.0[2] = (self.0[2] == Variable::ONE).then_some(variable)?;
                self.0.sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        Some(self)
    }
}

fn bits(number: I256) -> u32 {
    256 - number.unsigned_abs().leading_zeros()
}

pub(super) fn times(a: I256, b: I256) -> Option<I256> {
    (bits(a) + bits(b) <= MOST_BITS).then(|| a.wrapping_mul(b))
}

pub(super) fn power_of_two(exponent: usize) -> Option<I256> {
    (exponent < MOST_BITS as usize).then(|| I256::ONE << exponent as u32)
}

/// The terms are in the order of their monomials, so the constant is first. No coefficient is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Polynomial(Vec<(Monomial, I256)>);

impl Polynomial {
    /// The sum of some terms, whose coefficients are within the limit.
    pub fn new(mut terms: Vec<(Monomial, I256)>) -> Option<Self> {
        terms.sort_by_key(|(monomial, _)| *monomial);
        terms.dedup_by(|later, earlier| {
            let is_alike = later.0 == earlier.0;
            if is_alike {
                earlier.1 += later.1;
            }
            is_alike
        });
        terms.retain(|(_, coefficient)| *coefficient != 0);
        let fits = terms.len() <= MOST_TERMS && terms.iter().all(|(_, coefficient)| bits(*coefficient) <= MOST_BITS);
        fits.then_some(Self(terms))
    }

    pub fn constant(value: I256) -> Self {
        Self(Vec::from_iter((value != 0).then_some((Monomial::ONE, value))))
    }

    pub fn variable(variable: Variable) -> Self {
        Self(vec![(Monomial::of(variable), I256::ONE)])
    }

    pub fn terms(&self) -> &[(Monomial, I256)] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The constant, and the other terms.
    pub fn parts(&self) -> (I256, &[(Monomial, I256)]) {
        match self.terms() {
            [(Monomial::ONE, constant), others @ ..] => (*constant, others),
            others => (I256::ZERO, others),
        }
    }

    /// This plus a multiple of another.
    pub fn plus(mut self, factor: I256, other: &Self) -> Option<Self> {
        self.0.reserve_exact(other.len());
        for (monomial, coefficient) in other.terms() {
            self.0.push((*monomial, times(*coefficient, factor)?));
        }
        Self::new(self.0)
    }

    /// -1 minus this: the number with every bit inverted.
    pub fn inverted(&self) -> Option<Self> {
        Self::constant(I256::MINUS_ONE).plus(I256::MINUS_ONE, self)
    }

    /// With a `width`, the product is right only in that many low bits.
    pub fn times(&self, other: &Self, width: Option<usize>) -> Option<Self> {
        if self.len() * other.len() > 2 * MOST_TERMS {
            return None;
        }
        let mut terms = Vec::new();
        for (monomial, coefficient) in self.terms() {
            for (other, factor) in other.terms() {
                let zeros = (coefficient.trailing_zeros() + factor.trailing_zeros()) as usize;
                if width.is_none_or(|width| zeros < width) {
                    terms.push((monomial.times(*other)?, times(*coefficient, *factor)?));
                }
            }
        }
        Self::new(terms)
    }

    /// The quotient and the remainder by `2^shift`, for a shift of at least 1. Each coefficient of the remainder is
    /// the one that is nearest to zero, and positive if two are.
    pub fn divided(&self, shift: usize) -> Option<[Self; 2]> {
        let below_half = power_of_two(shift - 1)? - 1;
        let mut parts = [Self::default(), Self::default()];
        for (monomial, coefficient) in self.terms() {
            let quotient = (coefficient + below_half) >> shift as u32;
            for (part, coefficient) in parts.iter_mut().zip([quotient, coefficient - (quotient << shift as u32)]) {
                part.0.extend((coefficient != 0).then_some((*monomial, coefficient)));
            }
        }
        Some(parts)
    }

    /// The same for all polynomials whose coefficients agree in their low bits.
    pub fn low_bits(&self, width: usize) -> Option<Self> {
        self.divided(width).map(|[_, remainder]| remainder)
    }
}
