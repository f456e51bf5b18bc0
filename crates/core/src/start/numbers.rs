//! Picks the numbers of an input.

use lanestep_bits::{Bits, FloatFormat, Rng, lane};
use lanestep_target::Scalar;

use super::values::from_integer;

/// The mix of numbers in one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Counts, indices and shift amounts; floats on which arithmetic is exact in any order.
    Small,
    /// Zeros, extremes, powers of two and their neighbours, NaNs, rounding ties.
    Edges,
    /// Every bit is random.
    Random,
    /// Integers of every length, and floats near 1.
    Scaled,
    /// Any of the others, chosen again for each number.
    Mixed,
}

pub(crate) struct Numbers<'a> {
    pub rng: Rng,
    pub style: Style,
    /// Constants from the IR and the asm.
    constants: &'a [u64],
    earlier: Vec<Bits>,
}

impl<'a> Numbers<'a> {
    pub fn new(seed: u64, style: Style, constants: &'a [u64]) -> Self {
        Self { rng: Rng::new(seed), style, constants, earlier: Vec::new() }
    }

    pub fn pick(&mut self, leaf: Scalar) -> Bits {
        let style = match self.style {
            Style::Mixed => *self.rng.pick(&[Style::Small, Style::Edges, Style::Edges, Style::Random, Style::Scaled]),
            style => style,
        };
        let echoes = matches!(self.style, Style::Edges | Style::Mixed) && self.rng.one_in(6);
        let value = echoes.then(|| self.echo(leaf)).flatten().unwrap_or_else(|| match leaf {
            Scalar::Float(format) => Bits::from_u64(format.bits(), self.float(format, style)),
            _ => self.integer(leaf.bits(), style),
        });
        if self.earlier.len() < 64 {
            self.earlier.push(value.clone());
        }
        value
    }

    /// An earlier number or a near relation, since comparisons turn on those.
    fn echo(&mut self, leaf: Scalar) -> Option<Bits> {
        let index = self.rng.below(self.earlier.len().max(1) as u64) as usize;
        let earlier = self.earlier.get(index).filter(|earlier| earlier.width() == leaf.bits())?.clone();
        Some(match (self.rng.below(4), leaf) {
            (0, Scalar::Float(_)) => earlier.xor(&Bits::signed_min(leaf.bits())),
            (0, _) => earlier.neg(),
            (1, _) => self.nudge(&earlier),
            _ => earlier,
        })
    }

    fn nudge(&mut self, value: &Bits) -> Bits {
        value.add(&Bits::from_i64(value.width(), self.rng.below(3) as i64 - 1))
    }

    fn random_bits(&mut self, width: u32) -> Bits {
        if width <= 64 {
            return Bits::from_u64(width, self.rng.next_u64());
        }
        let bytes: Vec<u8> = (0..width.div_ceil(8)).map(|_| self.rng.next_u64() as u8).collect();
        Bits::from_le_bytes(width, &bytes)
    }

    fn integer(&mut self, width: u32, style: Style) -> Bits {
        let length = self.rng.below(width.into()) as u32;
        match (style, self.rng.below(12)) {
            (Style::Small, 0) => Bits::from_u64(width, self.rng.below(70)),
            (Style::Small, 1..=4) => Bits::from_u64(width, self.rng.below(4)),
            (Style::Small, _) => Bits::from_u64(width, self.rng.below(18)),
            (Style::Scaled, 0..=3) => self.random_bits(width).ashr(length),
            (Style::Scaled, _) => self.random_bits(width).lshr(length),
            (Style::Edges, 0) => Bits::zero(width),
            (Style::Edges, 1) => Bits::from_u64(width, 1),
            (Style::Edges, 2 | 3) => Bits::ones(width),
            (Style::Edges, 4) => Bits::signed_min(width),
            (Style::Edges, 5) => Bits::signed_max(width),
            (Style::Edges, 6..=8) if !self.constants.is_empty() => {
                let constant = Bits::from_i64(width, *self.rng.pick(self.constants) as i64);
                self.nudge(&constant)
            }
            (Style::Edges, kind) => {
                // Narrower types' limits matter most: wide operations often have a narrow shortcut.
                let common = *self.rng.pick(&[7, 8, 15, 16, 23, 24, 31, 32]);
                let power = Bits::from_u64(width, 1).shl(if kind % 2 == 0 && common < width { common } else { length });
                let value = self.nudge(&power);
                if self.rng.one_in(3) { value.neg() } else { value }
            }
            _ => self.random_bits(width),
        }
    }

    fn float(&mut self, format: FloatFormat, style: Style) -> u64 {
        let sign = if self.rng.one_in(2) { format.sign_bit() } else { 0 };
        let fraction = self.rng.next_u64() & lane::mask(format.fraction_bits());
        let whole = |value: u64| from_integer(value as i64, Scalar::Float(format)).to_u64();
        let magnitude = match (style, self.rng.below(14)) {
            (Style::Small, 0..=6) => format.ldexp(format.one(), self.rng.below(4) as i32 - 1),
            (Style::Small, _) => whole(self.rng.below(8)),
            (Style::Scaled, _) => format.ldexp(format.one() | fraction, self.rng.below(13) as i32 - 4),
            (Style::Edges, 0 | 1) => 0,
            (Style::Edges, 2) => format.one(),
            (Style::Edges, 3) => format.infinity(false),
            (Style::Edges, 4) => format.default_nan(),
            (Style::Edges, 5) => format.infinity(false) | fraction | 1,
            (Style::Edges, 6) => *self.rng.pick(&[1, fraction, format.min_normal() - 1, format.min_normal()]),
            (Style::Edges, 7) => format.max_finite(false),
            (Style::Edges, 8) => format.from_f64(self.rng.below(6) as f64 + 0.5),
            (Style::Edges, 9) => format.one() + self.rng.below(5) - 2,
            (Style::Edges, 10 | 11) if !self.constants.is_empty() => {
                return (*self.rng.pick(self.constants)).wrapping_add(self.rng.below(3)).wrapping_sub(1)
                    & lane::mask(format.bits());
            }
            (Style::Edges, _) => {
                let exponent = *self.rng.pick(&[-25, -24, -14, -11, 7, 8, 10, 11, 15, 16, 23, 24, 31, 32, 52, 63, 64]);
                (format.ldexp(format.one(), exponent) + self.rng.below(3)).saturating_sub(1)
            }
            _ => self.rng.next_u64(),
        };
        (magnitude ^ sign) & lane::mask(format.bits())
    }
}
