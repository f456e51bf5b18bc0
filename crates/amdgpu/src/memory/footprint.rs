//! What a memory instruction is about to touch, and when it reads its registers.

use lanestep_target::Address;

use super::Op;
use super::table::{Action, Path};
use crate::gpu::{GFX6, Gpu};
use crate::register::Registers;
use crate::scalar::Source;
use crate::wave::{Wave, lanes};

/// One lane's bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub address: Address,
    pub length: u8,
}

impl Op {
    /// The accesses that are in range.
    pub fn spans(&self, wave: &Wave) -> impl Iterator<Item = Span> {
        let active = match self.variant.action {
            Action::Shuffle(_) => 0,
            _ if self.is_scalar() => 1,
            _ => wave.exec(),
        };
        let locator = self.addressing.locator(wave);
        let (count, bytes) = (1 + usize::from(self.variant.pair_stride.is_some()), self.bytes_moved(&locator));
        let span = move |lane, which| {
            let target = locator.locate(wave, lane, which);
            Span { address: target.address(wave), length: target.room.known().min(bytes) as u8 }
        };
        let spans = lanes(active).flat_map(move |lane| (0..count).map(move |which| (lane, which)));
        let spans = spans.map(move |(lane, which)| span(lane, which));
        spans.filter(|span| span.length > 0)
    }

    /// What each address must be a multiple of, whatever mode the hardware is in.
    pub fn alignment(&self, gpu: Gpu) -> u64 {
        let is_strict = self.is_atomic() || self.is_local() && gpu.generation() <= 8;
        if is_strict { u64::from(self.variant.size.bytes).next_power_of_two() } else { 1 }
    }

    pub fn is_write(&self) -> bool {
        matches!(self.variant.action, Action::Store | Action::Atomic(_))
    }

    pub fn is_atomic(&self) -> bool {
        matches!(self.variant.action, Action::Atomic(_))
    }

    pub fn is_compare_and_swap(&self) -> bool {
        matches!(self.variant.action, Action::Atomic(atomic) if atomic.has_other)
    }

    pub fn is_local(&self) -> bool {
        self.variant.path == Path::Local
    }

    pub fn may_reach_scratch(&self) -> bool {
        matches!(self.variant.path, Path::Scratch | Path::Buffer)
    }

    pub fn is_scratch(&self) -> bool {
        self.variant.path == Path::Scratch
    }

    pub fn is_vector_memory(&self) -> bool {
        !self.is_scalar() && !self.is_local()
    }

    pub fn is_global_share(&self) -> bool {
        self.addressing.global_share
    }

    pub fn is_bounded_by_m0(&self) -> bool {
        self.addressing.bounded
    }

    /// The data, with what a compare-and-swap outside LDS has after it.
    fn all_data(&self) -> Option<Registers> {
        let further = self.other.filter(|_| !self.is_local()).map_or(0, |other| other.count);
        self.data.map(|data| Registers { count: data.count + further, ..data })
    }

    /// Data that is read only some time after the instruction, as `expcnt` tells.
    pub fn data_read_late(&self, gpu: Gpu) -> Option<Registers> {
        self.all_data().filter(|_| self.is_global_share() || gpu.is(GFX6) && self.is_vector_memory())
    }

    /// Data of more than two words takes a further cycle to read, unless a buffer's offset in an SGPR hides that.
    pub fn wide_data(&self) -> Option<Registers> {
        let is_hidden = matches!(self.addressing.scalar_offset, Some(Source::Sgprs(_)));
        self.all_data().filter(|data| data.count > 2 && self.is_vector_memory() && !is_hidden)
    }
}
