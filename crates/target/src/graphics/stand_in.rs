//! The seeded function behind every stand-in. Stored start states hold only the seed, so it never changes.

use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_bits::Rng;
use lanestep_bits::lane::mask;

/// A digest of all that a value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

impl Key {
    pub fn new(seed: u32, name: &str) -> Self {
        Self(seed.into()).with_all(name.bytes().map(u64::from))
    }

    #[must_use]
    pub fn with(self, value: u64) -> Self {
        Self(Rng::new(self.0 ^ value).next_u64())
    }

    #[must_use]
    pub fn with_all(self, values: impl IntoIterator<Item = u64>) -> Self {
        values.into_iter().fold(self, Self::with)
    }

    pub fn one_in(self, odds: u64) -> bool {
        Rng::new(self.0).one_in(odds)
    }

    /// 16 or 32 bits. Mostly a float from 1/16 to 16 of either sign, so that arithmetic on it stays finite, and now and
    /// then a small integer, so that tests of it go both ways.
    pub fn value(self, bits: u32) -> u64 {
        let (mut rng, format) = (Rng::new(self.0), if bits == 16 { Half } else { Single });
        if rng.one_in(8) {
            return rng.below(4);
        }
        let significand = format.one() | rng.next_u64() & (mask(format.fraction_bits()) | format.sign_bit());
        format.ldexp(significand, rng.below(8) as i32 - 4)
    }
}
