//! Where each lane of a memory instruction goes.

use lanestep_machine::{AccessId, Format, Kind, Trace};
use lanestep_target::{Address, Space};
use smallvec::SmallVec;

use super::descriptor::Descriptor;
use super::table::Path;
use crate::register::{M0, Registers};
use crate::scalar::Source;
use crate::uses::{Role, Uses};
use crate::wave::Wave;

/// The parts of an address.
pub(super) struct Addressing {
    pub path: Path,
    /// A scalar address, or a buffer descriptor.
    pub base: Option<Registers>,
    /// Each lane's address or offset; for a buffer, perhaps an index before it.
    pub vector: Option<Registers>,
    pub scalar_offset: Option<Source>,
    /// In bytes. Only LDS instructions with two addresses use the second.
    pub offsets: [i64; 2],
    /// `idxen`.
    pub indexed: bool,
    /// `addr64`.
    pub wide: bool,
    /// `gds`.
    pub global_share: bool,
    /// Before gfx9, M0 holds the size of LDS.
    pub bounded: bool,
}

impl Default for Addressing {
    fn default() -> Self {
        let (base, vector, scalar_offset) = (None, None, None);
        let (indexed, wide, global_share, bounded) = (false, false, false, false);
        Self { path: Path::Flat, base, vector, scalar_offset, offsets: [0; 2], indexed, wide, global_share, bounded }
    }
}

/// An address, and how many bytes from it are in range. The rest load as zero and are not stored.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub address: Address,
    pub room: u64,
}

impl Target {
    pub fn unbounded(address: Address) -> Target {
        Target { address, room: u64::MAX }
    }
}

impl Addressing {
    /// `which` picks one of the two offsets.
    pub fn locate(&self, wave: &Wave, lane: usize, which: usize) -> Target {
        let item = wave.first_item + lane as u32;
        let vector = self.vector.map_or(0, |registers| wave.value(registers, lane));
        let scalar_offset = self.scalar_offset.map_or(0, |source| source.read(wave) as u32);
        let immediate = self.offsets[which] as u64;
        let base = self.base.map_or(0, |base| wave.scalar(base.first, base.count.min(2)));
        let sum = base.wrapping_add(vector).wrapping_add(immediate).wrapping_add(scalar_offset.into());
        let descriptor = || Descriptor::read(wave, self.base.map_or(0, |base| base.first));
        Target::unbounded(match self.path {
            Path::Scalar | Path::Global => Address::global(sum),
            Path::Flat => Address::flat(sum, wave.group, item),
            Path::Scratch => Address::new(Space::Private(item), sum & 0xffff_ffff),
            Path::Local if self.global_share => {
                Address::new(Space::Region, (sum + u64::from(wave.sgpr(M0) >> 16)) & 0xffff_ffff)
            }
            Path::Local => {
                let address = Address::new(Space::Local(wave.group), sum & 0xffff_ffff);
                let room =
                    if self.bounded { u64::from(wave.sgpr(M0)).saturating_sub(address.offset) } else { u64::MAX };
                return Target { address, room };
            }
            Path::ScalarBuffer => return descriptor().locate_scalar(scalar_offset.wrapping_add(immediate as u32)),
            Path::Buffer if self.wide => {
                let offset = vector.wrapping_add(immediate + u64::from(scalar_offset));
                Address::global(descriptor().base().wrapping_add(offset))
            }
            Path::Buffer => {
                let (index, offset) = if self.indexed { (Some(vector as u32), vector >> 32) } else { (None, vector) };
                return descriptor().locate(wave, lane, index, (offset + immediate) as u32, scalar_offset);
            }
        })
    }

    /// Records the reads that every lane's address shares.
    pub fn trace_shared(&self, wave: &Wave, trace: &mut Trace) -> SmallVec<[AccessId; 3]> {
        let base =
            self.base.map(|base| (Source::Sgprs(Registers { count: base.count.min(2), ..base }), base.count.min(2)));
        let offset = self.scalar_offset.filter(|source| matches!(source, Source::Sgprs(_))).map(|source| (source, 1));
        let trace_part =
            |(source, words): (Source, u8)| source.trace(wave, Format::new(32 * words, Kind::Address), trace);
        base.into_iter().chain(offset).map(trace_part).collect()
    }

    pub fn trace_lane(&self, wave: &Wave, lane: usize, trace: &mut Trace) -> Option<AccessId> {
        let registers = self.vector?;
        let format = Format::new(32 * registers.count, Kind::Address);
        Some(trace.read(&registers.to_string(), wave.traced(registers, lane, 0, format)))
    }

    pub fn uses(&self, uses: &mut Uses) {
        self.base.into_iter().chain(self.vector).for_each(|registers| uses.read(registers));
        self.scalar_offset.into_iter().for_each(|source| source.uses(Role::Read, uses));
        if self.bounded || self.global_share {
            uses.read(Registers::scalar(M0, 1));
        }
    }
}
