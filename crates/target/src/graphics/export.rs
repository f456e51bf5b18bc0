//! Exports: colours, depths, positions and parameters on their way to the next stage.

use std::ops::RangeInclusive;

use super::{CHANNELS, Output, Stream, channel_names, flag_names};

const POSITIONS: RangeInclusive<u8> = 12..=16;
const TARGETS: u8 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Export {
    pub target: u8,
    /// A bit for each channel.
    pub mask: u8,
    /// The channels are halves, two in a register.
    pub is_compressed: bool,
    pub is_done: bool,
    /// `vm`: EXEC says which pixels are alive.
    pub is_valid_mask: bool,
    /// M0 holds a row's number.
    pub has_row: bool,
}

impl Export {
    pub fn target_name(target: u8) -> String {
        match target {
            0..8 => format!("mrt{target}"),
            8 => "mrtz".to_owned(),
            9 => "null".to_owned(),
            12..=16 => format!("pos{}", target - POSITIONS.start()),
            20 => "prim".to_owned(),
            21 | 22 => format!("dual_src_blend{}", target - 21),
            32..TARGETS => format!("param{}", target - 32),
            _ => format!("invalid_target_{target}"),
        }
    }

    pub fn target_named(name: &str) -> Option<u8> {
        (0..TARGETS).find(|&target| Self::target_name(target).eq_ignore_ascii_case(name))
    }

    /// Either bit of a compressed pair sends both its halves.
    fn sent(self) -> u8 {
        if self.is_compressed { ((self.mask | self.mask >> 1) & 0b0101) * 3 } else { self.mask }
    }

    pub fn channels(self) -> impl Iterator<Item = usize> {
        (0..4).filter(move |channel| self.sent() >> channel & 1 == 1)
    }

    /// `values` has one for each of [`Export::channels`], and then the row if there is one.
    pub fn output<V>(self, item: u32, values: Vec<V>) -> Output<V> {
        let flags = [
            (self.is_done, "done"),
            (self.is_compressed, "compr"),
            (self.is_valid_mask, "vm"),
            (self.has_row, "row_en"),
        ];
        let (channels, target) = (channel_names(self.sent()), Self::target_name(self.target));
        Output {
            item,
            stream: if POSITIONS.contains(&self.target) { Stream::Positions } else { Stream::OtherExports },
            action: format!("an export of {channels} to {target}{}", flag_names(&flags)),
            values: self.channels().map(|channel| CHANNELS[channel]).chain(["the row"]).zip(values).collect(),
        }
    }
}
