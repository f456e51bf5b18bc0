//! Picks the numbers of an input.

use lanestep_bits::{Bits, FloatFormat, Quad, Rng, lane};
use lanestep_target::Scalar;

use super::values::from_integer;

/// How many corner values each type has. It is prime, which [`Style::Corners`] relies on.
pub(crate) const CORNERS: u32 = 7;
/// Widths whose limits matter in wider numbers too: wide operations often have a narrow shortcut.
const NARROW_WIDTHS: [u32; 6] = [8, 16, 24, 32, 32, 64];
/// The significand lengths of the float formats.
const PRECISIONS: [u32; 5] = [8, 11, 24, 24, 53];

/// The mix of numbers in one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Counts, indices and shift amounts; floats with few digits.
    Small,
    /// Positive counts, and floats so near ±1 that even a long product is exact in any order.
    Tame,
    /// Zeros, extremes, powers of two and their neighbours, NaNs, rounding ties.
    Edges,
    /// Row `n` of an orthogonal array: over `CORNERS²` rows, two numbers meet in every pair of corner values.
    Corners(u32),
    /// Integers that are the edges of one narrower type; floats whose products and sums fall on or beside a tie.
    Narrow,
    /// Every bit is random.
    Random,
    /// Integers of every length, and floats near 1.
    Scaled,
    /// Data for a long loop: integers that are large, so that sums carry, and floats as for `Tame`.
    Bulky,
    /// Floats between a half and 2, and integers that are near those as packed floats of any width.
    Moderate,
    /// Any of the others, chosen again for each number.
    Mixed,
}

pub(crate) struct Numbers<'a> {
    rng: Rng,
    style: Style,
    /// Constants from the IR and the asm.
    constants: &'a [u64],
    earlier: Vec<Bits>,
    /// How many numbers have been picked.
    count: u32,
    /// One random choice for all the numbers of the input.
    theme: u64,
}

impl<'a> Numbers<'a> {
    pub fn new(seed: u64, style: Style, constants: &'a [u64]) -> Self {
        let mut rng = Rng::new(seed);
        Self { theme: rng.below(1 << 16), rng, style, constants, earlier: Vec::new(), count: 0 }
    }

    pub fn one_in(&mut self, chances: u64) -> bool {
        self.rng.one_in(chances)
    }

    /// For choices that no style has a say in.
    pub fn seed(&mut self) -> u64 {
        self.rng.next_u64()
    }

    pub fn pick(&mut self, leaf: Scalar) -> Bits {
        self.count += 1;
        let style = match self.style {
            Style::Mixed => *self.rng.pick(&[Style::Small, Style::Edges, Style::Edges, Style::Random, Style::Scaled]),
            Style::Bulky if matches!(leaf, Scalar::Float(_)) => Style::Tame,
            style => style,
        };
        let can_echo = matches!(self.style, Style::Edges | Style::Mixed);
        let echo = (can_echo && self.rng.one_in(if self.theme.is_multiple_of(4) { 2 } else { 6 }))
            .then(|| self.echo(leaf))
            .flatten();
        let value = echo.unwrap_or_else(|| match leaf {
            Scalar::Float(format) => Bits::from_u64(format.bits(), self.float(format, style)),
            // An `fp128` comes here as an integer.
            Scalar::Int(128) if self.theme % 5 < 2 && !matches!(style, Style::Corners(_)) => self.quad(style),
            _ => self.integer(leaf.bits(), style),
        });
        if can_echo && self.earlier.len() < 64 {
            self.earlier.push(value.clone());
        }
        value
    }

    /// An earlier number or a near relation, since comparisons turn on those.
    fn echo(&mut self, leaf: Scalar) -> Option<Bits> {
        let start = self.rng.below(self.earlier.len().max(1) as u64) as usize;
        let earlier = self.earlier[start..].iter().find(|earlier| earlier.width() == leaf.bits())?.clone();
        Some(match (self.rng.below(6), leaf) {
            (0, Scalar::Float(_)) => earlier.xor(&Bits::signed_min(leaf.bits())),
            (0, _) => earlier.neg(),
            // Half an ulp, which makes a sum a tie.
            (1, Scalar::Float(format)) => {
                let power = earlier.to_u64() & format.infinity(false);
                Bits::from_u64(leaf.bits(), format.ldexp(power, -1 - format.fraction_bits() as i32))
            }
            // One bit apart, as when only the high or the low half of a wide number decides.
            (1, _) => earlier.xor(&Bits::from_u64(leaf.bits(), 1).shl(self.rng.below(leaf.bits().into()) as u32)),
            (2 | 3, _) => self.nudge(&earlier),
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

    fn corner(&self, row: u32) -> u32 {
        (row % CORNERS + self.count % CORNERS * (row / CORNERS % CORNERS)) % CORNERS
    }

    /// `value` with everything after its first `precision` bits replaced by a half, or a neighbour of that.
    fn tie(&mut self, value: &Bits, precision: u32) -> Bits {
        let Some(below) = value.active_bits().checked_sub(precision + 1) else { return value.clone() };
        self.nudge(&value.lshr(below).or(&Bits::from_u64(value.width(), 1)).shl(below))
    }

    fn integer(&mut self, width: u32, style: Style) -> Bits {
        let length = self.rng.below(width.into()) as u32;
        match (style, self.rng.below(16)) {
            (Style::Small, 0 | 1) => Bits::from_u64(width, self.rng.below(70)),
            (Style::Small, 2..=6) => Bits::from_u64(width, self.rng.below(4)),
            (Style::Small, _) => Bits::from_u64(width, self.rng.below(18)),
            // A vectorised loop may only end on a whole number of vectors. Its count is among the first numbers.
            (Style::Tame, kind) if self.theme % 7 < 2 && self.count <= 8 => Bits::from_u64(width, 16 * (1 + kind % 4)),
            (Style::Tame, _) => {
                Bits::from_u64(width, 1 + self.rng.below([2, 7, 7, 16, 40, 256][self.theme as usize % 6]))
            }
            (Style::Moderate, _) => {
                let bytes: Vec<u8> = (0..width.div_ceil(8)).map(|_| self.rng.next_u64() as u8 & 0x87 | 0x38).collect();
                Bits::from_le_bytes(width, &bytes)
            }
            (Style::Bulky, _) => self.random_bits(width).or(&Bits::signed_min(width).lshr(1)),
            (Style::Scaled, 0..=5) => self.random_bits(width).ashr(length),
            (Style::Scaled, _) => self.random_bits(width).lshr(length),
            (Style::Corners(row), _) => integer_corner(width, self.corner(row)),
            (Style::Narrow, kind) => {
                let narrower = NARROW_WIDTHS.iter().take_while(|&&narrow| narrow < width).count();
                let narrow = if narrower == 0 { width } else { NARROW_WIDTHS[(self.theme / 2) as usize % narrower] };
                let value = if kind < 10 { integer_corner(narrow, kind as u32 % 5) } else { self.random_bits(narrow) };
                value.resize(width, self.theme.is_multiple_of(2))
            }
            (Style::Edges, kind @ 0..=5) => integer_corner(width, kind as u32 % 5),
            (Style::Edges, 6) => Bits::ones(width),
            (Style::Edges, 7..=9) if !self.constants.is_empty() => {
                let constant = Bits::from_i64(width, *self.rng.pick(self.constants) as i64);
                self.nudge(&constant)
            }
            (Style::Edges, 10) => {
                let (value, precision) = (self.random_bits(width).lshr(length / 4), *self.rng.pick(&PRECISIONS));
                self.tie(&value, precision)
            }
            // Packed fields that are each an edge, which is what carries and byte tricks turn on.
            (Style::Edges, 11) => {
                let field = (width / *self.rng.pick(&[2, 2, 4])).max(1);
                let fields = (0..width / field).map(|at| (at, integer_corner(field, self.rng.below(5) as u32)));
                fields.fold(Bits::zero(width), |value, (at, bits)| value.insert(at * field, &bits))
            }
            (Style::Edges, kind) => {
                let common = *self.rng.pick(&NARROW_WIDTHS) - self.rng.below(2) as u32;
                let power = Bits::from_u64(width, 1).shl(if kind % 2 == 0 && common < width { common } else { length });
                let value = self.nudge(&power);
                if self.rng.one_in(3) { value.neg() } else { value }
            }
            _ => self.random_bits(width),
        }
    }

    fn float(&mut self, format: FloatFormat, style: Style) -> u64 {
        let sign = if self.rng.one_in(2) { format.sign_bit() } else { 0 };
        let (one, fraction) = (format.one(), self.rng.next_u64() & lane::mask(format.fraction_bits()));
        let magnitude = match (style, self.rng.below(16)) {
            (Style::Small, 0..=6) => format.ldexp(one, self.rng.below(4) as i32 - 1),
            (Style::Small, _) => from_integer(self.rng.below(8) as i64, Scalar::Float(format)).to_u64(),
            (Style::Tame, kind @ 0..=3) => format.from_f64([2.0, 3.0, 0.5, 2.0][kind as usize]),
            (Style::Tame, _) => one,
            (Style::Moderate, kind) => format.ldexp(one | fraction, -(kind as i32 % 2)),
            (Style::Scaled, 0..=3) => format.ldexp(one | fraction, self.rng.below(68) as i32 - 2),
            (Style::Scaled, _) => format.ldexp(one | fraction, self.rng.below(13) as i32 - 4),
            (Style::Corners(row), _) => {
                let corner = self.corner(row) as usize;
                let magnitude = [0, one, format.infinity(false), format.default_nan()][corner / 2];
                return magnitude | format.zero(corner % 2 == 1);
            }
            // 1.5 times an odd significand is mostly a tie, and then a tiny addend decides which way it rounds.
            (Style::Narrow, exponent) => match (u64::from(self.count) + self.theme) % 3 {
                0 => format.ldexp(one | format.quiet_bit(), exponent as i32 / 4 + 2),
                1 => format.ldexp(one | fraction >> 2 | 1, exponent as i32 / 4 + 2),
                _ => format.ldexp(one, -2 * format.fraction_bits() as i32 - 3).max(1),
            },
            (Style::Edges, kind) => self.float_edge(format, kind, fraction),
            _ => self.rng.next_u64(),
        };
        (magnitude ^ sign) & lane::mask(format.bits())
    }

    /// A double, with more digits where its own are random.
    fn quad(&mut self, style: Style) -> Bits {
        let Quad(widened) = Quad::from_float(FloatFormat::Double, self.float(FloatFormat::Double, style));
        let digits = if matches!(style, Style::Scaled | Style::Random) { self.rng.next_u64() >> 4 } else { 0 };
        Quad(widened | u128::from(digits)).bits()
    }

    fn float_edge(&mut self, format: FloatFormat, kind: u64, fraction: u64) -> u64 {
        let beside = |value: u64, rng: &mut Rng| (value.saturating_add(rng.below(3))).saturating_sub(1);
        match kind {
            0 | 1 => 0,
            2 => format.one(),
            3 => format.infinity(false),
            4 => format.default_nan(),
            5 => format.infinity(false) | fraction | 1,
            6 => *self.rng.pick(&[1, fraction, format.min_normal() - 1, format.min_normal()]),
            7 => format.max_finite(false),
            8 => beside(format.from_f64(self.rng.below(6) as f64 + 0.5), &mut self.rng),
            9 => format.one() + self.rng.below(5) - 2,
            10 | 11 if !self.constants.is_empty() => beside(*self.rng.pick(self.constants), &mut self.rng),
            // A tie for a narrower format.
            12 | 13 => {
                let precision = *self.rng.pick(&PRECISIONS);
                let significand = self.tie(&Bits::from_u64(64, format.min_normal() | fraction), precision).to_u64();
                format.ldexp(format.one() | format.fraction_field(significand), self.rng.below(30) as i32 - 16)
            }
            _ => {
                let exponent = *self.rng.pick(&[-25, -24, -14, -11, 7, 8, 10, 11, 15, 16, 23, 24, 31, 32, 52, 63, 64]);
                beside(format.ldexp(format.one(), exponent), &mut self.rng)
            }
        }
    }
}

/// The first five are the usual ones.
fn integer_corner(width: u32, index: u32) -> Bits {
    match index {
        0 => Bits::zero(width),
        1 => Bits::from_u64(width, 1),
        2 => Bits::ones(width),
        3 => Bits::signed_min(width),
        4 => Bits::signed_max(width),
        5 => Bits::from_u64(width, 2),
        _ => Bits::from_u64(width, (width - 1).into()),
    }
}
