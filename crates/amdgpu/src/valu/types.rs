//! Operand types, and what an immediate means under each.

use lanestep_bits::FloatFormat;
use lanestep_machine::{Format, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    B16,
    B32,
    B64,
    I16,
    I24,
    I32,
    I64,
    U16,
    U24,
    U32,
    U64,
    F16,
    Bf16,
    F32,
    F64,
    /// A lane's bit of a mask in SGPRs.
    Mask,
}

impl Type {
    // Every operand of every step asks, and the size-optimised wasm build would make it a call.
    #[inline(always)]
    const fn facts(self) -> (&'static str, u8, Kind) {
        match self {
            Type::B16 => ("b16", 16, Kind::Bits),
            Type::B32 => ("b32", 32, Kind::Bits),
            Type::B64 => ("b64", 64, Kind::Bits),
            Type::I16 => ("i16", 16, Kind::Signed),
            Type::I24 => ("i24", 24, Kind::Signed),
            Type::I32 => ("i32", 32, Kind::Signed),
            Type::I64 => ("i64", 64, Kind::Signed),
            Type::U16 => ("u16", 16, Kind::Unsigned),
            Type::U24 => ("u24", 24, Kind::Unsigned),
            Type::U32 => ("u32", 32, Kind::Unsigned),
            Type::U64 => ("u64", 64, Kind::Unsigned),
            Type::F16 => ("f16", 16, Kind::Float),
            Type::Bf16 => ("bf16", 16, Kind::BFloat),
            Type::F32 => ("f32", 32, Kind::Float),
            Type::F64 => ("f64", 64, Kind::Float),
            Type::Mask => ("", 1, Kind::Flag),
        }
    }

    pub const fn suffix(self) -> &'static str {
        self.facts().0
    }

    #[inline]
    pub const fn bits(self) -> u8 {
        self.facts().1
    }

    #[inline]
    pub const fn words(self) -> u8 {
        self.bits().div_ceil(32)
    }

    #[inline]
    pub const fn kind(self) -> Kind {
        self.facts().2
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        self.kind() == Kind::Signed
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind(), Kind::Signed | Kind::Unsigned)
    }

    pub const fn format(self) -> Format {
        Format::new(self.bits(), self.kind())
    }

    #[inline]
    pub const fn float(self) -> Option<FloatFormat> {
        match self {
            Type::F16 => Some(FloatFormat::Half),
            Type::Bf16 => Some(FloatFormat::BFloat),
            Type::F32 => Some(FloatFormat::Single),
            Type::F64 => Some(FloatFormat::Double),
            _ => None,
        }
    }

    /// The format in which a float constant reaches an operand of this type. A 16-bit integer operand gets a single,
    /// of which it sees one half.
    pub fn constant_format(self) -> FloatFormat {
        self.float().unwrap_or(if self.bits() == 64 { FloatFormat::Double } else { FloatFormat::Single })
    }
}
