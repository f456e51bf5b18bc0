//! Immediates that only some values can be.

use lanestep_bits::lane::mask;

use crate::isa::{DataType, Kind, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    /// Twelve bits, which may be shifted by twelve. Assemblers swap `add` and `sub` for a negative one.
    Add,
    /// A rotated run of ones, repeated.
    Mask,
    /// What one `movz`, `movn` or `orr` can make.
    Move,
    /// 64 bits in which each byte is all ones or all zeros.
    Bits,
    /// A float of eight bits. The instruction keeps it in the element's format.
    Float,
    FloatZero,
}

impl Encoding {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "add" => Self::Add,
            "mask" => Self::Mask,
            "mov" => Self::Move,
            "bits" => Self::Bits,
            "fp" => Self::Float,
            "0.0" => Self::FloatZero,
            _ => return None,
        })
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float | Self::FloatZero)
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Add => "#0 to #4095, or 4096 times that",
            Self::Mask => "a run of ones, rotated or repeated",
            Self::Move => "a constant that is all ones or all zeros outside one halfword, or a run of ones",
            Self::Bits => "a constant in which each byte is 0 or 0xff",
            Self::Float => "a float from ±0.125 to ±31 with four bits after the first",
            Self::FloatZero => "#0.0",
        }
    }

    pub(super) fn accept(self, value: i64, ty: Shape) -> Option<i64> {
        let width = ty.bits.min(64);
        // A 32-bit constant may be written signed or unsigned.
        let bits = (width == 64 || matches!(value >> 32, 0 | -1)).then_some(value as u64 & mask(width));
        let is_encodable = match self {
            Self::Add => [0xfff_u64, 0xfff << 12].iter().any(|field| value.unsigned_abs() & !field == 0),
            Self::Mask => is_mask(bits?, width),
            Self::Move => is_halfword(bits?) || is_halfword(!bits? & mask(width)) || is_mask(bits?, width),
            Self::Bits => value.to_le_bytes().iter().all(|byte| matches!(byte, 0 | 0xff)),
            Self::Float | Self::FloatZero => return self.accept_float(value as f64, ty),
        };
        is_encodable.then_some(value)
    }

    pub(super) fn accept_float(self, value: f64, ty: Shape) -> Option<i64> {
        let is_encodable = match self {
            Self::FloatZero => value.to_bits() == 0,
            _ => (0.125..32.0).contains(&value.abs()) && value.to_bits() << 16 == 0,
        };
        is_encodable.then(|| DataType::new(Kind::Float, ty.element).format().from_f64(value) as i64)
    }
}

fn is_halfword(bits: u64) -> bool {
    [0, 16, 32, 48].iter().any(|low| bits & !(0xffff << low) == 0)
}

/// Whether `bits` is a logical immediate for a register of `width` bits.
pub(crate) fn is_mask(bits: u64, width: u32) -> bool {
    let bits = if width == 32 { bits << 32 | bits } else { bits };
    // Going round the register, a repeated run starts and ends once in each period.
    let edges = (bits ^ bits.rotate_right(1)).count_ones();
    edges.is_power_of_two() && bits.rotate_right(128 / edges) == bits
}
