//! Loads, stores and atomics. They take effect at once; whether the program waits for them is checked apart.

mod address;
mod atomic;
mod decode;
pub(crate) mod descriptor;
mod footprint;
mod format;
mod formatted;
mod into_lds;
mod port;
mod shuffle;
mod table;
mod transfer;

use lanestep_machine::{Format, MemoryError, World};
use lanestep_target::intrinsic::BufferShape;

use self::address::Addressing;
pub(crate) use self::decode::take_policy;
pub(crate) use self::descriptor::{SCRATCH_BASE, scratch_descriptor};
pub(crate) use self::footprint::Span;
pub(crate) use self::into_lds::Slots;
use self::table::{Action, Part, Path};
pub(crate) use self::table::{Variant, list};
use crate::control::Counter;
use crate::gpu::Gpu;
use crate::register::{M0, Registers};
use crate::uses::{Role, Uses};
use crate::wave::{Wave, lanes};

pub(crate) struct Op {
    pub variant: Variant,
    addressing: Addressing,
    destination: Option<Registers>,
    data: Option<Registers>,
    /// The second value of a two-address store, or what an atomic compares with.
    other: Option<Registers>,
    /// The format of a typed buffer instruction.
    stated_format: Option<u32>,
    /// `tfe`: the last register of the destination says whether the page was missing, which here it never is.
    has_status: bool,
}

impl Op {
    pub fn execute(&self, wave: &mut Wave, world: &mut World) -> Result<(), MemoryError> {
        match self.variant.action {
            Action::Shuffle(shuffle) => self.shuffle(shuffle, wave, world.trace.as_deref_mut()),
            _ => self.transfer(wave, world)?,
        }
        if let (Some(trace), Some(destination), false) = (&mut world.trace, self.destination, self.is_scalar()) {
            for register in destination.indices().map(|index| Registers::vector(index, 1)) {
                let name = register.to_string();
                for lane in lanes(wave.gpu.all_lanes() & !wave.exec()) {
                    trace.masked(&name, wave.traced(register, lane, 0, Format::WORD));
                }
            }
        }
        Ok(())
    }

    pub fn is_scalar(&self) -> bool {
        self.variant.is_scalar()
    }

    /// The counter that counts it. A flat instruction is counted as an LDS one too.
    pub fn counter(&self) -> Counter {
        match self.variant.path {
            Path::Scalar | Path::ScalarBuffer => Counter::Scalar,
            Path::Local => Counter::Local,
            _ if self.destination.is_some() || self.variant.fills_lds => Counter::Load,
            _ => Counter::Store,
        }
    }

    pub fn fills_lds(&self) -> bool {
        self.variant.fills_lds
    }

    /// Whether each lane only moves its own registers to or from an address, outside the GDS.
    pub fn is_plain_transfer(&self) -> bool {
        matches!(self.variant.action, Action::Load | Action::Store | Action::Atomic(_))
            && !(self.is_global_share() || self.fills_lds() || self.variant.channels.is_some())
    }

    pub fn is_flat(&self) -> bool {
        self.variant.path == Path::Flat
    }

    pub fn destination(&self) -> Option<Registers> {
        self.destination
    }

    /// The SGPRs that hold its address or descriptor.
    pub fn base(&self) -> Option<Registers> {
        self.addressing.base
    }

    /// What leaves the access unbounded: the last two words of a descriptor, or M0 as the size of LDS.
    pub fn assumed_units(&self, gpu: Gpu) -> Vec<(u16, u32)> {
        let last_word = match self.variant.channels {
            Some(_) => (descriptor::describe(gpu, BufferShape::default()) >> 96) as u32,
            None => descriptor::RAW,
        };
        let unit = |sgpr| Registers::scalar(sgpr, 1).unit();
        match self.addressing.base.filter(|base| base.count == 4) {
            Some(base) => vec![(unit(base.first + 2), u32::MAX), (unit(base.first + 3), last_word)],
            None => Vec::from_iter(self.addressing.bounded.then(|| (unit(M0), u32::MAX))),
        }
    }

    pub fn uses(&self, uses: &mut Uses) {
        self.addressing.uses(uses);
        if self.variant.fills_lds {
            uses.read(Registers::scalar(M0, 1));
        }
        let may_be_spill = matches!(self.variant.path, Path::Scratch)
            || self.variant.path == Path::Buffer && self.addressing.vector.is_none();
        for data in self.data.into_iter().chain(self.other) {
            uses.add(data, if may_be_spill { Role::Copied } else { Role::Read });
        }
        if let Some(destination) = self.destination {
            uses.add(destination, if self.variant.size.part == Part::Whole { Role::Written } else { Role::Merged });
        }
    }
}
