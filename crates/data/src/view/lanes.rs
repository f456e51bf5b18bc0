//! Lane values, and how to write them.

use lanestep_bits::{FloatFormat, lane};
use serde::{Deserialize, Serialize};

/// What the bits of a lane mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LaneKind {
    /// No numeric meaning.
    #[default]
    Bits,
    /// An unsigned integer.
    Unsigned,
    /// A signed integer.
    Signed,
    /// An IEEE half, single or double, by width.
    Float,
    /// A bfloat.
    Bfloat,
    /// A carry, a condition or a bit of a mask.
    Flag,
    /// An address.
    Address,
}

/// A way to write a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// Whatever suits the lane's kind.
    #[default]
    Auto,
    /// Hexadecimal.
    Hex,
    /// Signed decimal.
    Signed,
    /// Unsigned decimal.
    Unsigned,
    /// A float, where one has the lane's width.
    Float,
    /// Binary.
    Bits,
}

/// The width and meaning of a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LaneFormat {
    /// At most 64.
    pub bits: u8,
    /// What the bits mean.
    pub kind: LaneKind,
}

impl LaneFormat {
    /// Writes a lane's value.
    pub fn write(self, value: u64, notation: Notation) -> String {
        let bits = u32::from(self.bits.clamp(1, 64));
        let float = if self.kind == LaneKind::Bfloat { Some(FloatFormat::BFloat) } else { FloatFormat::of_width(bits) };
        let size = if self.kind == LaneKind::Signed { lane::sign_extend(value, bits).unsigned_abs() } else { value };
        let is_long = size > u32::MAX.into();
        match (notation, self.kind, float) {
            _ if bits == 1 => value.to_string(),
            (Notation::Float, _, Some(float)) | (Notation::Auto, LaneKind::Float | LaneKind::Bfloat, Some(float)) => {
                float.print(value)
            }
            // Most such numbers are addresses, masks or two halves.
            (Notation::Auto, LaneKind::Signed | LaneKind::Unsigned, _) if is_long => format!("{value:#x}"),
            (Notation::Signed, ..) | (Notation::Auto, LaneKind::Signed, _) => {
                lane::sign_extend(value, bits).to_string()
            }
            (Notation::Unsigned, ..) | (Notation::Auto, LaneKind::Unsigned, _) => value.to_string(),
            // Small numbers read the same whatever they mean, and match the arguments as typed.
            (Notation::Auto, LaneKind::Bits, _) if value < 1000 => value.to_string(),
            (Notation::Auto, LaneKind::Address, _) => format!("{value:#x}"),
            (Notation::Bits, ..) => format!("{value:0width$b}", width = bits as usize),
            _ => format!("0x{value:0width$x}", width = bits.div_ceil(4) as usize),
        }
    }

    /// The type's short name, such as `s8`, `f32` or `b64`.
    pub fn name(self) -> String {
        let letter = match self.kind {
            LaneKind::Unsigned => "u",
            LaneKind::Signed => "s",
            LaneKind::Float => "f",
            LaneKind::Bfloat => "bf",
            LaneKind::Address => "p",
            LaneKind::Bits | LaneKind::Flag => "b",
        };
        format!("{letter}{}", self.bits)
    }
}

/// A lane of a register, or an element of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Lane"))]
#[non_exhaustive]
pub struct LaneView {
    /// The raw bits.
    pub value: u64,
    /// Nothing has written it.
    pub junk: bool,
    /// The last step read it.
    pub read: bool,
    /// The last step wrote it.
    pub written: bool,
    /// The last step gave it a new value.
    pub changed: bool,
}
