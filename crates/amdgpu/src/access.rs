//! A wave's registers as the [`Value`]s that definitions compute with.
//!
//! In a run these are plain. A spare wave with a [`Wave::shadow`] gives and takes terms, and its own registers are left
//! alone. EXEC, VCC, SCC, MODE and M0 are all in the scalar file, so the same accessors reach them.

use std::ops::Range;

use lanestep_machine::{Format, Kind, OneLane, Shadow, Unit};
use lanestep_target::address::{PRIVATE_APERTURE, SHARED_APERTURE};
use lanestep_term::{Value, Word};

use crate::register::{EXEC, MODE, NULL, Registers, SCC, SCRATCH_OFFSET, VCC};
use crate::syntax::Status;
use crate::wave::Wave;

/// Bits as the number that their type makes of them, so wide that no sum or difference overflows.
pub(crate) type Number = Value<i128>;

#[inline(always)]
pub(crate) fn number(bits: Value<u64>, format: Format) -> Number {
    match format.kind {
        Kind::Signed => bits.sign_extend(format.bits.into()).cast::<i64>().cast(),
        _ => bits.zero_extend(format.bits.into()).cast(),
    }
}

/// A copy of one of several operands. Other copies have no formula; this one's says which it is.
#[inline(always)]
pub(crate) fn only<T: Word>(operand: Value<T>) -> Value<T> {
    operand.named("", [operand])
}

impl Wave {
    /// One lane of one or two VGPRs, or the value of one or two SGPRs.
    #[inline(always)]
    pub fn read(&self, registers: Registers, lane: usize) -> Value<u64> {
        match &self.shadow {
            None => Value::new(self.value(registers, lane)),
            Some(shadow) => read_shadow(shadow, registers, lane),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, registers: Registers, lane: usize, value: Value<u64>) {
        match &self.shadow {
            None => self.set_value(registers, lane, value.unchecked()),
            Some(shadow) => write_shadow(shadow, registers, lane, value),
        }
    }

    #[inline(always)]
    pub fn read_sgpr(&self, index: u16) -> Value<u32> {
        self.read(Registers::scalar(index, 1), 0).cast()
    }

    /// A lane mask held in SGPRs, as wide as the wave.
    #[inline(always)]
    pub fn read_mask(&self, first: u16) -> Value<u64> {
        self.read(Registers::scalar(first, self.gpu.mask_words()), 0)
    }

    #[inline(always)]
    pub fn read_exec(&self) -> Value<u64> {
        self.read_mask(EXEC)
    }

    #[inline(always)]
    pub fn read_mode(&self) -> Value<u32> {
        self.read_sgpr(MODE)
    }

    #[inline(always)]
    pub fn read_scratch_offset(&self) -> Value<u32> {
        self.shadow.as_ref().map_or(self.scratch_offset.into(), |shadow| shadow.unit(Unit::shared(SCRATCH_OFFSET)))
    }

    /// The numbers below `count` that `index` may be, for a definition to try in turn: in a run, at most one.
    #[inline(always)]
    pub fn candidates(&self, index: Value<u32>, count: u32) -> Range<u32> {
        if self.shadow.is_some() { 0..count } else { index.known()..index.known().saturating_add(1).min(count) }
    }

    /// The lanes that may be set in `mask`, likewise.
    #[inline(always)]
    pub fn candidate_lanes(&self, mask: Value<u64>) -> u64 {
        match &self.shadow {
            None => mask.known(),
            Some(shadow) if shadow.one_lane().is_some() => 1,
            Some(_) => self.gpu.all_lanes(),
        }
    }

    /// Set while lane 0 of the shadow stands for any lane.
    #[inline(always)]
    pub fn one_lane(&self) -> Option<&dyn OneLane> {
        self.shadow.as_ref()?.one_lane()
    }

    #[inline(always)]
    pub fn lane_number(&self, lane: u32) -> Value<u32> {
        self.one_lane().map_or(lane.into(), OneLane::number)
    }

    #[inline(always)]
    pub fn lane_bit(&self, mask: Value<u64>, lane: u32) -> Value<bool> {
        self.one_lane().map_or_else(|| mask.bit(lane), |one| one.bit(mask))
    }

    /// A read-only source. An aperture has its value in the high half when read as a pair.
    pub fn read_status(&self, status: Status, words: u8) -> Value<u64> {
        let aperture = |high: u32, low: u32| {
            Value::new(if words == 2 { u64::from(high) << 32 | u64::from(low) } else { high.into() })
        };
        match status {
            Status::Scc => self.read_sgpr(SCC).cast(),
            Status::VccZero => self.read_mask(VCC).eq(0).cast(),
            Status::ExecZero => self.read_exec().eq(0).cast(),
            Status::SharedBase => aperture(SHARED_APERTURE, 0),
            Status::SharedLimit => aperture(SHARED_APERTURE, u32::MAX),
            Status::PrivateBase => aperture(PRIVATE_APERTURE, 0),
            Status::PrivateLimit => aperture(PRIVATE_APERTURE, u32::MAX),
        }
    }
}

fn first_unit(registers: Registers, lane: usize) -> Unit {
    Unit { number: registers.unit(), thread: if registers.vector { lane as u8 } else { 0 } }
}

#[cold]
#[inline(never)]
fn read_shadow(shadow: &Shadow, registers: Registers, lane: usize) -> Value<u64> {
    match registers.unit() {
        unit if unit & !1 == NULL => Value::new(0),
        SCC => shadow.read(Unit::shared(SCC), 0, 1),
        _ => shadow.read(first_unit(registers, lane), 0, 32 * u32::from(registers.count)),
    }
}

#[cold]
#[inline(never)]
fn write_shadow(shadow: &Shadow, registers: Registers, lane: usize, value: Value<u64>) {
    if registers.unit() & !1 != NULL {
        shadow.write(first_unit(registers, lane), 0, 32 * u32::from(registers.count), value);
    }
}
