//! Loads that go straight into LDS, past the registers.
//!
//! M0 and the instruction's offset say where the wave's data starts. Each lane has a slot of its own from there.

use lanestep_machine::{Format, Kind, MemoryError, TouchKind};
use lanestep_term::Value;

use super::Op;
use super::address::Target;
use super::port::{Piece, Port};
use super::table::{Action, Part, Path, Variant};
use crate::gpu::{GFX6, GFX10, GFX950, Gpu};
use crate::register::M0;
use crate::syntax::{Line, Refusal, invalid};
use crate::wave::Wave;

/// The bits of M0 that hold the address.
const ADDRESS_BITS: u32 = 18;

/// The slots in LDS that one instruction fills.
#[derive(Clone, Copy)]
pub(crate) struct Slots {
    start: u64,
    stride: u64,
    filled: u64,
    lanes: u64,
}

impl Slots {
    pub fn holds(self, offset: u64) -> bool {
        let distance = offset.wrapping_sub(self.start);
        distance / self.stride < 64
            && self.lanes >> (distance / self.stride) & 1 == 1
            && distance % self.stride < self.filled
    }
}

impl Variant {
    /// Takes the `lds` modifier, which makes an ordinary load one of these.
    pub(super) fn with_lds_flag(self, line: &mut Line, gpu: Gpu) -> Result<Variant, Refusal> {
        if !line.take_flag("lds") {
            return Ok(self);
        }
        let is_vector_load =
            matches!((self.action, self.path), (Action::Load, Path::Buffer | Path::Global | Path::Scratch));
        if self.channels.is_some() {
            return Err(Refusal::Unsupported(format!("modifier lds on {}", line.mnemonic)));
        }
        let fits = self.size.part == Part::Whole && (self.size.bytes <= 4 || self.size.bytes > 8 && gpu.is(GFX950));
        if !(is_vector_load && fits && gpu.is(GFX6.to(GFX10))) {
            return invalid(format!("on {} `{}` cannot load into LDS", gpu.name, line.mnemonic));
        }
        Ok(Variant { fills_lds: true, ..self })
    }

    fn slot_stride(self) -> u64 {
        if self.size.bytes > 4 { 16 } else { 4 }
    }
}

impl Op {
    fn first_slot(&self, wave: &Wave) -> Value<u64> {
        let base = wave.read_sgpr(M0).zero_extend(ADDRESS_BITS).cast::<u64>();
        (base + self.addressing.offsets[0] as u64).zero_extend(32)
    }

    /// What it is about to fill, if it is such a load.
    pub fn slots(&self, wave: &Wave) -> Option<Slots> {
        let (stride, filled) = (self.variant.slot_stride(), 4 * u64::from(self.variant.size.words()));
        self.variant.fills_lds.then(|| Slots {
            start: self.first_slot(wave).known(),
            stride,
            filled,
            lanes: wave.exec(),
        })
    }

    /// A byte or a short fills a word, and what is out of range fills it with zero.
    pub(super) fn fill_lds(&self, port: &mut Port, source: &Target) -> Result<(), MemoryError> {
        let size = self.variant.size;
        let slot = self.first_slot(port.wave) + self.variant.slot_stride() * port.lane as u64;
        let format = Format::new(8 * size.bytes.min(4), if size.signed { Kind::Signed } else { Kind::Bits });
        port.report(TouchKind::Load, source);
        for word in 0..size.words() {
            port.fetch(source)?;
            let loaded = port.read_memory(TouchKind::Load, source, Piece { word, row: word, format });
            let value = if size.signed { loaded.sign_extend(format.bits.into()).zero_extend(32) } else { loaded };
            let to = Target { in_lds: true.into(), room: 4.into(), ..Target::global(slot + 4 * u64::from(word)) };
            port.write_memory(TouchKind::Store, &to, Piece { word: 0, row: word, format: Format::WORD }, value);
            port.report(TouchKind::Store, &to);
            port.flush(&to)?;
        }
        Ok(())
    }
}
