//! Where each lane of a memory instruction goes.

use lanestep_bits::amdgpu::Element;
use lanestep_machine::{AccessId, Format, Kind, Trace};
use lanestep_target::address::{PRIVATE_APERTURE, SHARED_APERTURE};
use lanestep_target::intrinsic::Reached;
use lanestep_target::{Address, Space};
use lanestep_term::Value;
use smallvec::SmallVec;

use super::descriptor::Buffer;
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
    /// What `scale_offset` multiplies the offset in a register by.
    pub scale: u64,
    /// The offset in a VGPR has a sign.
    pub is_signed: bool,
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
        Self {
            path: Path::Flat,
            base,
            vector,
            scalar_offset,
            offsets: [0; 2],
            scale: 1,
            is_signed: false,
            indexed,
            wide,
            global_share,
            bounded,
        }
    }
}

/// Where one lane's access goes.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub in_lds: Value<bool>,
    pub in_scratch: Value<bool>,
    /// In scratch, the lane whose scratch it is.
    pub owner: Value<u32>,
    /// The space, if it is neither.
    pub elsewhere: Space,
    pub offset: Value<u64>,
    /// How many bytes from there are in range. The rest load as zero and are not stored.
    pub room: Value<u64>,
}

impl Target {
    #[inline(always)]
    pub fn global(offset: Value<u64>) -> Target {
        let (in_lds, in_scratch) = (false.into(), false.into());
        Target { in_lds, in_scratch, owner: 0.into(), elsewhere: Space::Global, offset, room: u64::MAX.into() }
    }

    /// Only in a run, and in global memory.
    pub fn reached(&self) -> Reached {
        Reached { address: self.offset.known(), room: self.room.known() }
    }

    /// Only in a run.
    #[inline(always)]
    pub fn address(&self, wave: &Wave) -> Address {
        let space = match (self.in_lds.known(), self.in_scratch.known()) {
            (true, _) => Space::Local(wave.group),
            (_, true) => Space::Private(wave.first_item + self.owner.known()),
            _ => self.elsewhere,
        };
        Address::new(space, self.offset.known())
    }
}

/// The bytes from `offset` to the end of something of this `size`.
#[inline(always)]
pub(super) fn room(size: Value<u64>, offset: Value<u64>) -> Value<u64> {
    offset.lt(size).select(size - offset, 0)
}

/// An instruction's addressing, with the parts that all lanes share already read.
pub(super) struct Locator<'a> {
    addressing: &'a Addressing,
    /// The scalar address, or a buffer's, plus the scalar offset.
    start: Value<u64>,
    scalar_offset: Value<u32>,
    buffer: Option<Buffer>,
    /// For LDS instructions: its size, or in the high half where the wave's GDS starts.
    m0: Value<u32>,
}

impl Locator<'_> {
    /// The format of a formatted access. Only in a run.
    pub fn element(&self, stated: Option<u32>) -> Option<Element> {
        self.buffer.as_ref()?.element(stated)
    }

    /// `which` picks one of the two offsets.
    #[inline]
    pub fn locate(&self, wave: &Wave, lane: usize, which: usize) -> Target {
        let addressing = self.addressing;
        let vector = addressing.vector.map_or(0.into(), |registers| wave.read(registers, lane));
        let vector = if addressing.is_signed { vector.sign_extend(32) * addressing.scale } else { vector };
        let (immediate, owner) = (addressing.offsets[which] as u64, wave.lane_number(lane as u32));
        let sum = self.start + vector + immediate;
        let low = sum.zero_extend(32);
        match (addressing.path, &self.buffer) {
            (Path::ScalarBuffer, Some(buffer)) => buffer.locate_scalar(self.scalar_offset + immediate as u32),
            (Path::Buffer, Some(buffer)) if !addressing.wide => {
                let (index, offset) = if addressing.indexed { (Some(vector), vector >> 32) } else { (None, vector) };
                buffer.locate(owner, index.map(Value::cast), (offset + immediate).cast())
            }
            // A proof shows that each access lies in the IR's global memory, which no aperture does.
            (Path::Flat, _) if wave.one_lane().is_some() => Target::global(sum),
            (Path::Flat, _) => {
                let aperture = (sum >> 32).cast::<u32>();
                let (in_lds, in_scratch) = (aperture.eq(SHARED_APERTURE), aperture.eq(PRIVATE_APERTURE));
                Target { in_lds, in_scratch, owner, ..Target::global((in_lds | in_scratch).select(low, sum)) }
            }
            (Path::Scratch, _) => Target { in_scratch: true.into(), owner, ..Target::global(low) },
            (Path::Local, _) if addressing.global_share => Target {
                elsewhere: Space::Region,
                ..Target::global((sum + (self.m0 >> 16).cast::<u64>()).zero_extend(32))
            },
            (Path::Local, _) if addressing.bounded => {
                Target { in_lds: true.into(), room: room(self.m0.cast(), low), ..Target::global(low) }
            }
            (Path::Local, _) => Target { in_lds: true.into(), ..Target::global(low) },
            (Path::Scalar | Path::Global | Path::ScalarBuffer | Path::Buffer, _) => Target::global(sum),
        }
    }
}

impl Addressing {
    pub fn locator(&self, wave: &Wave) -> Locator<'_> {
        let scalar_offset: Value<u32> = self.scalar_offset.map_or(0.into(), |source| source.read(wave).cast());
        let descriptor = self.base.filter(|_| matches!(self.path, Path::Buffer | Path::ScalarBuffer));
        let buffer = descriptor.map(|descriptor| Buffer::read(wave, descriptor.first, scalar_offset));
        let base = match &buffer {
            Some(buffer) => buffer.base,
            None => self.base.map_or(0.into(), |base| wave.read(base, 0)),
        };
        Locator {
            addressing: self,
            start: base + if self.scale == 1 { scalar_offset.cast() } else { scalar_offset.cast::<u64>() * self.scale },
            scalar_offset,
            buffer,
            m0: wave.read_sgpr(M0),
        }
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
