//! The value of one bit on each of the sample inputs.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use lanestep_bits::{Bits, Rng};

const WORDS: usize = 4;
pub(crate) const COUNT: usize = 64 * WORDS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Samples([u64; WORDS]);

impl Samples {
    pub fn get(self, sample: usize) -> bool {
        self.0[sample / 64] >> (sample % 64) & 1 == 1
    }

    /// The same for a bit and for its negation.
    pub fn up_to_negation(self) -> Self {
        if self.get(0) { !self } else { self }
    }

    pub fn count_ones(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// One bit of each of the numbers from `batch * COUNT` up.
    pub fn counting(batch: u64, bit: u32) -> Self {
        let word = |word: usize| match bit.checked_sub(6) {
            None => !(u64::MAX / ((1 << (1 << bit)) + 1)),
            Some(bit) => ((batch * WORDS as u64 + word as u64) >> bit & 1).wrapping_neg(),
        };
        Self(array::from_fn(word))
    }

    /// The first sample on which the bit is set.
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|word| *word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// The bits of an input, from the lowest. A quarter of the samples are of each kind: random; next to zero or to a
    /// signed limit; long runs of equal bits; and small.
    pub fn of_input(number: u64, width: usize) -> Vec<Self> {
        // On these samples all inputs are the same.
        const SHARED: u64 = 0xff << 56;
        let (mut own, mut shared) = (Rng::new(Rng::new(number).next_u64()), Rng::new(0));
        let mut random = || own.next_u64() & !SHARED | shared.next_u64() & SHARED;
        let (middle, mut run, mut unfinished) = (random(), random(), u64::MAX);
        let bit = |index| {
            let edge = if index == 0 || index + 1 == width { random() } else { middle };
            run ^= random() & random() & random();
            unfinished &= random() | random();
            Self([random(), edge, run, unfinished & random()])
        };
        (0..width).map(bit).collect()
    }

    /// The number that some bits make on each sample.
    pub fn to_values(bits: &[Self]) -> Vec<Bits> {
        let mut values: Vec<Bits> = Vec::with_capacity(COUNT);
        for (index, chunk) in bits.chunks(64).enumerate() {
            for word in 0..WORDS {
                let rows = transposed(array::from_fn(|bit| chunk.get(bit).map_or(0, |samples| samples.0[word])));
                let parts = rows.iter().map(|row| Bits::from_u64(chunk.len() as u32, *row));
                match index {
                    0 => values.extend(parts),
                    _ => values[64 * word..].iter_mut().zip(parts).for_each(|(low, high)| *low = low.concat(&high)),
                }
            }
        }
        values
    }

    /// The low bits of a number for each sample.
    pub fn from_values(values: &[Bits], width: usize) -> Vec<Self> {
        let mut bits = vec![Self::default(); width];
        for (index, chunk) in bits.chunks_mut(64).enumerate() {
            for word in 0..WORDS {
                let rows = transposed(array::from_fn(|row| values[64 * word + row].lshr(64 * index as u32).to_u64()));
                chunk.iter_mut().zip(rows).for_each(|(samples, row)| samples.0[word] = row);
            }
        }
        bits
    }
}

/// Swaps ever smaller blocks across the diagonal.
fn transposed(mut rows: [u64; 64]) -> [u64; 64] {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for block in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> size ^ *lower) & low_halves;
                *upper ^= swapped << size;
                *lower ^= swapped;
            }
        }
    }
    rows
}

impl Not for Samples {
    type Output = Self;

    fn not(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([!a, !b, !c, !d])
    }
}

macro_rules! bitwise {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Samples {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    )*};
}

bitwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
