//! The element types that follow a mnemonic, as in `vadd.i16`.

use std::fmt;

use lanestep_bits::FloatFormat;
use lanestep_term::Value;

use super::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Only a size, as in `vrev64.8`.
    Bits,
    /// An integer whose sign does not matter.
    Int,
    Signed,
    Unsigned,
    Polynomial,
    Float,
    BFloat,
}

const PREFIXES: [(&str, Kind); 7] = [
    ("bf", Kind::BFloat),
    ("f", Kind::Float),
    ("i", Kind::Int),
    ("s", Kind::Signed),
    ("u", Kind::Unsigned),
    ("p", Kind::Polynomial),
    ("", Kind::Bits),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataType {
    pub kind: Kind,
    pub bits: u32,
}

impl DataType {
    /// The type of an instruction that names none.
    pub const WORD: Self = Self::new(Kind::Bits, 32);
    pub const BYTE: Self = Self::new(Kind::Bits, 8);
    pub const HALFWORD: Self = Self::new(Kind::Bits, 16);
    pub const S8: Self = Self::new(Kind::Signed, 8);
    pub const S16: Self = Self::new(Kind::Signed, 16);
    pub const U8: Self = Self::new(Kind::Unsigned, 8);
    pub const U16: Self = Self::new(Kind::Unsigned, 16);

    pub const fn new(kind: Kind, bits: u32) -> Self {
        Self { kind, bits }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let (digits, kind) = PREFIXES.iter().find_map(|(prefix, kind)| Some((name.strip_prefix(prefix)?, *kind)))?;
        Some(Self::new(kind, digits.parse().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?))
    }

    /// Whether `written` may stand for this type: a more specific type always may.
    pub fn accepts(self, written: Self) -> bool {
        let kind_fits = match self.kind {
            Kind::Bits => true,
            Kind::Int => matches!(written.kind, Kind::Int | Kind::Signed | Kind::Unsigned),
            kind => kind == written.kind,
        };
        kind_fits && self.bits == written.bits
    }

    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }

    pub fn is_float(self) -> bool {
        matches!(self.kind, Kind::Float | Kind::BFloat)
    }

    /// The float format of this size.
    pub fn format(self) -> FloatFormat {
        match (self.kind, self.bits) {
            (Kind::BFloat, _) => FloatFormat::BFloat,
            (_, 16) => FloatFormat::Half,
            (_, 64) => FloatFormat::Double,
            _ => FloatFormat::Single,
        }
    }

    /// The same kind at another size.
    #[must_use]
    pub fn sized(self, bits: u32) -> Self {
        Self { bits, ..self }
    }

    /// The low `bits` bits set.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits)
    }

    /// The number that an element's bits stand for, which come with zeros above them.
    #[inline(always)]
    pub fn value(self, element: Value<u64>) -> Int {
        if self.is_signed() { element.cast::<i64>().sign_extend(self.bits).cast() } else { element.cast() }
    }

    /// The smallest and the largest integer.
    pub fn range(self) -> (i128, i128) {
        let max = i128::from(self.mask());
        if self.is_signed() { (-(max >> 1) - 1, max >> 1) } else { (0, max) }
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = PREFIXES.iter().find(|(_, kind)| *kind == self.kind).map_or("", |(prefix, _)| prefix);
        write!(f, "{prefix}{}", self.bits)
    }
}
