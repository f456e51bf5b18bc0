//! The registers of one wave.

use lanestep_bits::lane::mask;
use lanestep_machine::{Format, Lane, Place, Shadow, junk};

use crate::gpu::Gpu;
use crate::mode::Mode;
use crate::register::{EXEC, M0, MODE, NULL, Registers, SCALARS, SCC};

/// One VGPR. A wave of 32 uses the first half.
pub(crate) type Row = [u32; 64];

/// The lanes whose bits are set, lowest first.
pub(crate) fn lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

#[derive(Clone)]
pub(crate) struct Wave {
    pub gpu: Gpu,
    /// The workgroup's index in the grid.
    pub group: u32,
    /// The work-item in lane 0, numbered in the whole grid.
    pub first_item: u32,
    /// Where its scratch starts, from the address in the scratch descriptor that it is given.
    pub scratch_offset: u32,
    /// Present only in a spare wave on which a definition is being read, not run.
    pub shadow: Option<Shadow>,
    scalars: [u32; SCALARS as usize],
    scalar_is_junk: [bool; SCALARS as usize],
    /// Only as many as the program uses, so that a wave is cheap to start and to copy.
    vectors: Vec<Row>,
    junk_lanes: Vec<u64>,
}

impl Wave {
    /// A wave full of junk.
    pub fn new(gpu: Gpu, vgpr_count: u16, seed: u64, group: u32, first_item: u32) -> Wave {
        let mut wave = Wave {
            gpu,
            group,
            first_item,
            scratch_offset: 0,
            shadow: None,
            scalars: [0; SCALARS as usize],
            scalar_is_junk: [true; SCALARS as usize],
            vectors: Vec::new(),
            junk_lanes: Vec::new(),
        };
        junk::fill_registers(seed, &mut wave.scalars, |unit| (unit, first_item));
        wave.scalars[usize::from(SCC)] &= 1;
        wave.scalars[usize::from(NULL)..][..2].fill(0);
        wave.scalar_is_junk[usize::from(NULL)..][..2].fill(false);
        wave.reserve_vgprs(vgpr_count, seed);
        wave
    }

    /// Adds VGPRs full of junk until there are `count`.
    pub fn reserve_vgprs(&mut self, count: u16, seed: u64) {
        let added = self.vgpr_count()..count;
        self.vectors.extend(added.clone().map(|_| [0; 64]));
        self.junk_lanes.resize(self.vectors.len(), self.gpu.all_lanes());
        for vgpr in added {
            let row = &mut self.vectors[usize::from(vgpr)][..self.gpu.wave_size as usize];
            let unit = Registers::vector(vgpr, 1).unit().into();
            junk::fill_registers(seed, row, |lane| (unit, self.first_item + lane));
        }
    }

    /// Fills some lanes of a VGPR, or an SGPR, with junk.
    pub fn spoil(&mut self, register: Registers, seed: u64, mask: u64) {
        let (index, unit) = (usize::from(register.first), register.unit().into());
        if register.vector {
            lanes(mask)
                .for_each(|lane| self.vectors[index][lane] = junk::register(seed, unit, self.first_item + lane as u32));
            self.junk_lanes[index] |= mask;
        } else {
            self.scalars[index] =
                junk::register(seed, unit, self.first_item) & if register.first == SCC { 1 } else { !0 };
            self.scalar_is_junk[index] = true;
        }
    }

    /// The lanes of a register that nothing wrote: all or none of them for an SGPR.
    #[inline]
    pub fn junk_lanes(&self, register: Registers) -> u64 {
        let index = usize::from(register.first);
        match register.vector {
            true => self.junk_lanes.get(index).copied().unwrap_or(u64::MAX),
            false => u64::from(self.scalar_is_junk[index]).wrapping_neg(),
        }
    }

    #[inline]
    pub fn sgpr(&self, index: u16) -> u32 {
        self.scalars[usize::from(index)]
    }

    #[inline]
    pub fn set_sgpr(&mut self, index: u16, value: u32) {
        if index & !1 != NULL {
            self.scalars[usize::from(index)] = value;
            self.scalar_is_junk[usize::from(index)] = false;
        }
    }

    /// One SGPR, or a pair.
    #[inline]
    pub fn scalar(&self, first: u16, words: u8) -> u64 {
        u64::from(self.sgpr(first)) | if words == 2 { u64::from(self.sgpr(first + 1)) << 32 } else { 0 }
    }

    #[inline]
    pub fn set_scalar(&mut self, first: u16, words: u8, value: u64) {
        self.set_sgpr(first, value as u32);
        if words == 2 {
            self.set_sgpr(first + 1, (value >> 32) as u32);
        }
    }

    /// A lane mask held in SGPRs, as wide as the wave.
    #[inline]
    pub fn mask(&self, first: u16) -> u64 {
        self.scalar(first, self.gpu.mask_words())
    }

    #[inline]
    pub fn set_mask(&mut self, first: u16, value: u64) {
        self.set_scalar(first, self.gpu.mask_words(), value);
    }

    #[inline]
    pub fn exec(&self) -> u64 {
        self.mask(EXEC)
    }

    #[inline]
    pub fn mode(&self) -> Mode {
        Mode(self.sgpr(MODE))
    }

    /// While `s_set_gpr_idx_on` holds: what is added to the VGPR numbers of sources 0 to 2 and of the destination.
    #[inline]
    pub fn gpr_index(&self) -> Option<[u16; 4]> {
        let m0 = self.sgpr(M0);
        let offset = |operand: usize| if m0 >> (12 + operand) & 1 == 1 { m0 as u16 & 0xff } else { 0 };
        (self.mode().0 & Mode::GPR_INDEXING != 0).then(|| std::array::from_fn(offset))
    }

    /// Every register that the program names is below this. One found by a relative index may not be.
    #[inline]
    pub fn vgpr_count(&self) -> u16 {
        self.vectors.len() as u16
    }

    #[inline]
    pub fn vgpr(&self, index: u16) -> &Row {
        &self.vectors[usize::from(index)]
    }

    /// Writes the lanes in `mask`.
    #[inline]
    pub fn set_vgpr(&mut self, index: u16, values: &Row, mask: u64) {
        let row = &mut self.vectors[usize::from(index)];
        match mask {
            u64::MAX => *row = *values,
            0xffff_ffff => row[..32].copy_from_slice(&values[..32]),
            _ => lanes(mask).for_each(|lane| row[lane] = values[lane]),
        }
        self.junk_lanes[usize::from(index)] &= !mask;
    }

    #[inline]
    pub fn set_lane(&mut self, index: u16, lane: usize, value: u32) {
        self.vectors[usize::from(index)][lane] = value;
        self.junk_lanes[usize::from(index)] &= !(1 << lane);
    }

    /// One lane of one or two VGPRs, or the value of one or two SGPRs.
    #[inline]
    pub fn value(&self, registers: Registers, lane: usize) -> u64 {
        if !registers.vector {
            return self.scalar(registers.first, registers.count);
        }
        let high = if registers.count == 2 { self.vgpr(registers.first + 1)[lane] } else { 0 };
        u64::from(self.vgpr(registers.first)[lane]) | u64::from(high) << 32
    }

    #[inline]
    pub fn set_value(&mut self, registers: Registers, lane: usize, value: u64) {
        if !registers.vector {
            return self.set_scalar(registers.first, registers.count, value);
        }
        self.set_lane(registers.first, lane, value as u32);
        if registers.count == 2 {
            self.set_lane(registers.first + 1, lane, (value >> 32) as u32);
        }
    }

    /// For a trace: what one or two registers hold now for `lane`, in `format` from `bit` up.
    pub fn traced(&self, registers: Registers, lane: usize, bit: u16, format: Format) -> Lane {
        let thread = if registers.vector { lane as u8 } else { 0 };
        let value = self.value(registers, lane) >> bit & mask(format.bits.into());
        let is_null = !registers.vector && registers.first == NULL;
        let place = if is_null { Place::Constant } else { Place::Register { unit: registers.unit(), thread, bit } };
        Lane { index: thread.into(), format, value, place }
    }

    /// For a trace: one lane's bit of the mask in the SGPRs from `first`.
    pub fn traced_flag(&self, first: u16, lane: usize) -> Lane {
        let registers = Registers::scalar(first, self.gpu.mask_words());
        Lane { index: lane as u16, ..self.traced(registers, 0, lane as u16, Format::FLAG) }
    }
}

/// For a trace: an immediate.
pub(crate) fn traced_constant(value: u64, format: Format) -> Lane {
    Lane { index: 0, format, value: value & mask(format.bits.into()), place: Place::Constant }
}
