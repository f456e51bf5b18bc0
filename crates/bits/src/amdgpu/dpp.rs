//! Data-parallel primitives: fixed patterns in which each lane of a wave takes a value from another.

use crate::lane::mask;

/// Which lane each lane reads. A row is 16 lanes, and a quad is 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DppControl {
    /// Two bits for each lane of a quad.
    QuadPermute(u8),
    /// Three bits for each of eight lanes.
    OctetPermute(u32),
    RowShiftLeft(u8),
    RowShiftRight(u8),
    RowRotateRight(u8),
    WaveShiftLeft,
    WaveRotateLeft,
    WaveShiftRight,
    WaveRotateRight,
    /// The lane number with these bits flipped: 15 mirrors a row, and 7 half a row.
    Xor(u8),
    /// The last lane of the row before.
    Broadcast15,
    /// Lane 31, for the upper half of the wave.
    Broadcast31,
    RowShare(u8),
}

impl DppControl {
    /// From the `dpp_ctrl` field of an instruction or an intrinsic.
    pub fn from_field(field: u32) -> Option<Self> {
        let count = field as u8 & 15;
        Some(match field {
            0..=0xff => Self::QuadPermute(field as u8),
            0x101..=0x10f => Self::RowShiftLeft(count),
            0x111..=0x11f => Self::RowShiftRight(count),
            0x121..=0x12f => Self::RowRotateRight(count),
            0x130 => Self::WaveShiftLeft,
            0x134 => Self::WaveRotateLeft,
            0x138 => Self::WaveShiftRight,
            0x13c => Self::WaveRotateRight,
            0x140 => Self::Xor(15),
            0x141 => Self::Xor(7),
            0x142 => Self::Broadcast15,
            0x143 => Self::Broadcast31,
            0x150..=0x15f => Self::RowShare(count),
            0x160..=0x16f => Self::Xor(count),
            _ => return None,
        })
    }

    /// `None` where the pattern runs off the row or the wave.
    fn source(self, lane: u32) -> Option<u32> {
        let (row, column) = (lane & !15, lane & 15);
        let in_row = |column: u32| (column < 16).then(|| row + column);
        match self {
            Self::QuadPermute(picks) => Some(lane & !3 | u32::from(picks) >> (lane % 4 * 2) & 3),
            Self::OctetPermute(picks) => Some(lane & !7 | picks >> (lane % 8 * 3) & 7),
            Self::RowShiftLeft(count) => in_row(column + u32::from(count)),
            Self::RowShiftRight(count) => in_row(column.wrapping_sub(count.into())),
            Self::RowRotateRight(count) => in_row(column.wrapping_sub(count.into()) % 16),
            Self::WaveShiftLeft => (lane < 63).then_some(lane + 1),
            Self::WaveRotateLeft => Some((lane + 1) % 64),
            Self::WaveShiftRight => lane.checked_sub(1),
            Self::WaveRotateRight => Some((lane + 63) % 64),
            Self::Xor(bits) => Some(lane ^ u32::from(bits)),
            Self::Broadcast15 => row.checked_sub(1),
            Self::Broadcast31 => (lane >= 32).then_some(31),
            Self::RowShare(column) => in_row(column.into()),
        }
    }
}

/// What a lane gets from a cross-lane read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fetch {
    Lane(u32),
    Zero,
    /// Nothing: its destination keeps its value.
    Disabled,
}

impl Fetch {
    /// A lane outside `readable` is as good as none, and `zero_fill` says what then happens.
    pub fn of(source: Option<u32>, readable: u64, zero_fill: bool) -> Self {
        match source {
            Some(lane) if readable >> lane & 1 == 1 => Self::Lane(lane),
            _ if zero_fill => Self::Zero,
            _ => Self::Disabled,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dpp {
    pub control: DppControl,
    /// A bit for each row that is written.
    pub row_mask: u8,
    /// A bit for each quad of a row that is written.
    pub bank_mask: u8,
    /// `bound_ctrl`: a lane with no source reads zero.
    pub zero_fill: bool,
}

impl Dpp {
    /// DPP8, which writes every lane.
    pub fn octets(picks: u32) -> Self {
        Self { control: DppControl::OctetPermute(picks), row_mask: 15, bank_mask: 15, zero_fill: true }
    }

    pub fn fetch(self, lane: u32, readable: u64) -> Fetch {
        let enabled = self.row_mask >> (lane / 16) & self.bank_mask >> (lane / 4 % 4) & 1 == 1;
        if enabled { Fetch::of(self.control.source(lane), readable, self.zero_fill) } else { Fetch::Disabled }
    }
}

/// The lane that `lane` reads under the pattern of a `ds_swizzle_b32`. Rotations and FFT patterns came with gfx9.
pub fn swizzled_lane(pattern: u16, lane: u32, has_rotate: bool) -> u32 {
    let field = |shift: u32| u32::from(pattern >> shift) & 31;
    let within = lane & 31;
    let source = match pattern {
        0xe000.. if has_rotate => (within.reverse_bits() >> 27) >> field(0).count_ones() | within & field(0),
        0xc000.. if has_rotate => {
            let rotated = if pattern >> 10 & 1 == 1 { within + 32 - field(5) } else { within + field(5) };
            within & field(0) | rotated & 31 & !field(0)
        }
        0x8000.. => within & !3 | field(2 * (lane & 3)) & 3,
        _ => (within & field(0) | field(5)) ^ field(10),
    };
    lane & 32 | source
}

/// How many bits of `bits`, which stand for the 32 lanes from `first_lane` up, belong to lanes below `lane`.
#[inline]
pub fn count_below(bits: u32, first_lane: u32, lane: u32) -> u32 {
    (u64::from(bits) << first_lane & mask(lane)).count_ones()
}
