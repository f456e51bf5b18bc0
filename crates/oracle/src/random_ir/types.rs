//! The types that random functions use, their literals and their interesting values.

use std::fmt;

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    /// Up to 128 bits.
    Int(u32),
    Half,
    Float,
    Double,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub scalar: Scalar,
    /// `None` for a scalar.
    pub length: Option<u32>,
}

impl Scalar {
    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Half => 16,
            Self::Float => 32,
            Self::Double => 64,
        }
    }

    pub fn is_float(self) -> bool {
        self.fraction_bits().is_some()
    }

    fn fraction_bits(self) -> Option<u32> {
        match self {
            Self::Int(_) => None,
            Self::Half => Some(10),
            Self::Float => Some(23),
            Self::Double => Some(52),
        }
    }

    pub fn mask(self) -> u128 {
        u128::MAX >> (128 - self.width())
    }

    /// An edge value or a random one. NaNs are quiet.
    pub fn sample(self, rng: &mut Rng) -> u128 {
        let width = self.width();
        let Some(fraction_bits) = self.fraction_bits() else {
            let value = match rng.u8(..6) {
                0 => rng.i128(-3..=9) as u128,
                1 => (1u128 << (width - 1)).wrapping_add_signed(rng.i128(-1..=1)),
                2 => (1u128 << rng.u32(..width)).wrapping_add_signed(rng.i128(-1..=1)),
                3 => rng.u128(..) & self.mask() >> rng.u32(..width),
                _ => rng.u128(..),
            };
            return value & self.mask();
        };
        let top = self.mask() >> (fraction_bits + 1);
        let random = rng.u128(..1 << fraction_bits);
        let (exponent, fraction) = match rng.u8(..16) {
            0 => (0, 0),
            1 => (0, random),
            2 => (top, if rng.bool() { 0 } else { 1 << (fraction_bits - 1) }),
            3 | 4 => (rng.u128(1..top), random),
            5..=8 => (top / 2 + rng.u128(0..4) - 1, random & 7 << (fraction_bits - 3)),
            _ => (top / 2 + rng.u128(0..14) - 4, random),
        };
        u128::from(rng.bool()) << (width - 1) | exponent << fraction_bits | fraction
    }

    fn literal(self, bits: u128) -> String {
        match self {
            Self::Int(width) => ((bits << (128 - width)) as i128 >> (128 - width)).to_string(),
            Self::Half => format!("0xH{bits:04X}"),
            Self::Float => format!("0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits()),
            Self::Double => format!("0x{bits:016X}"),
        }
    }
}

impl Type {
    pub(super) const fn of(scalar: Scalar) -> Self {
        Self { scalar, length: None }
    }

    pub fn lanes(self) -> usize {
        self.length.unwrap_or(1) as usize
    }

    /// The same shape with other elements.
    pub(super) fn with(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    /// The constant with these lanes, without its type.
    pub fn literal(self, lanes: &[u128]) -> String {
        if self.length.is_none() {
            return self.scalar.literal(lanes[0]);
        }
        let lanes: Vec<_> =
            lanes.iter().map(|&lane| format!("{} {}", self.scalar, self.scalar.literal(lane))).collect();
        format!("<{}>", lanes.join(", "))
    }

    /// The type as it is spelled in an intrinsic's name.
    pub(super) fn mangled(self) -> String {
        let shape = self.length.map(|length| format!("v{length}")).unwrap_or_default();
        format!("{shape}{}{}", if self.scalar.is_float() { 'f' } else { 'i' }, self.scalar.width())
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(width) => write!(f, "i{width}"),
            Self::Half => f.write_str("half"),
            Self::Float => f.write_str("float"),
            Self::Double => f.write_str("double"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length {
            Some(length) => write!(f, "<{length} x {}>", self.scalar),
            None => self.scalar.fmt(f),
        }
    }
}
