//! Moves one lane's data between registers and memory.

use lanestep_bits::lane::{mask, sign_extend};
use lanestep_bits::{FloatEnv, FloatFormat};
use lanestep_machine::{AccessId, Format, Items, Kind, Lane, MemoryError, Place, TouchKind, World};
use lanestep_target::{Address, Space};
use smallvec::SmallVec;

use super::Op;
use super::address::Target;
use super::atomic::{Atomic, Operands};
use super::table::{Action, Part, Size};
use crate::gpu::{GFX90A, GFX908};
use crate::register::Registers;
use crate::wave::Wave;

/// The most bytes that one lane moves: `s_load_dwordx16`.
const MOST_BYTES: usize = 64;

/// One memory instruction in progress.
pub(super) struct Transfer<'a> {
    op: &'a Op,
    size: Size,
    wave: &'a mut Wave,
    world: &'a mut World,
    lane: usize,
    /// In a trace, the reads that made the address: those that all lanes share, and this lane's.
    shared_reads: SmallVec<[AccessId; 3]>,
    lane_read: Option<AccessId>,
}

impl<'a> Transfer<'a> {
    pub fn new(op: &'a Op, wave: &'a mut Wave, world: &'a mut World) -> Self {
        let shared_reads = world.trace.as_deref_mut().map(|trace| op.addressing.trace_shared(wave, trace));
        let shared_reads = shared_reads.unwrap_or_default();
        Transfer { op, size: op.variant.size, wave, world, lane: 0, shared_reads, lane_read: None }
    }

    pub fn run_lane(&mut self, lane: usize) -> Result<(), MemoryError> {
        let op = self.op;
        self.lane = lane;
        if let Some(trace) = self.world.trace.as_deref_mut() {
            trace.next_lane();
            self.lane_read = op.addressing.trace_lane(self.wave, lane, trace);
        }
        let mut first = op.addressing.locate(self.wave, lane, 0);
        if op.is_scalar() {
            // Scalar memory ignores the low bits of a misaligned address.
            first.address.offset &= !u64::from(self.size.bytes.min(4) - 1);
        }
        let second = op.variant.pair_stride.map(|_| op.addressing.locate(self.wave, lane, 1));
        match (op.variant.action, op.destination, op.data) {
            (Action::Load, Some(destination), _) => {
                self.load(first, destination, 0)?;
                second.map_or(Ok(()), |second| self.load(second, destination, self.size.words()))
            }
            (Action::Store, _, Some(data)) => {
                self.store(first, data, 0)?;
                second.zip(op.other).map_or(Ok(()), |(second, other)| self.store(second, other, self.size.words()))
            }
            (Action::Atomic(atomic), _, Some(data)) => self.update(first, atomic, data),
            _ => Ok(()),
        }
    }

    /// How many of the bytes are in range. Each word is in or out as a whole.
    fn in_range(&self, target: Target) -> usize {
        let bytes = u64::from(self.size.bytes);
        (if target.room >= bytes { bytes } else { target.room & !3 }) as usize
    }

    /// Loads into the destination's registers from number `skip` on.
    fn load(&mut self, target: Target, destination: Registers, skip: u8) -> Result<(), MemoryError> {
        let (mut bytes, length) = ([0; MOST_BYTES], self.in_range(target));
        if length > 0 {
            self.world.memory.load(target.address, &mut bytes[..length])?;
            self.report(TouchKind::Load, target.address, length);
        }
        for (word, bytes) in (0..self.size.words()).zip(bytes.as_chunks().0) {
            let register = word_of(destination, skip + word);
            let loaded = u64::from(u32::from_le_bytes(*bytes));
            let value = if self.size.signed { sign_extend(loaded, self.unit_bits()) as u32 } else { loaded as u32 };
            let value = match self.size.part {
                Part::Whole => value,
                Part::Low => self.wave.value(register, self.lane) as u32 & 0xffff_0000 | value & 0xffff,
                Part::High => self.wave.value(register, self.lane) as u32 & 0xffff | value << 16,
            };
            self.wave.set_value(register, self.lane, value.into());
            if self.world.trace.is_some() {
                let kind = if self.size.signed { Kind::Signed } else { Kind::Bits };
                let address = Some(target.address.plus(4 * u64::from(word))).filter(|_| usize::from(4 * word) < length);
                let read = self.trace_load(skip + word, address, loaded, Format::new(self.unit_bits() as u8, kind));
                let format = Format::new(if self.size.part == Part::Whole { 32 } else { 16 }, kind);
                self.trace_result(register, format, read);
            }
        }
        Ok(())
    }

    fn store(&mut self, target: Target, data: Registers, skip: u8) -> Result<(), MemoryError> {
        let (mut bytes, length) = ([0; MOST_BYTES], self.in_range(target));
        for (word, bytes) in (0..self.size.words()).zip(bytes.as_chunks_mut().0) {
            let value = self.wave.value(word_of(data, word), self.lane) >> self.first_bit() & mask(self.unit_bits());
            *bytes = (value as u32).to_le_bytes();
            if self.world.trace.is_some() {
                let format = Format::new(self.unit_bits() as u8, Kind::Bits);
                let read = self.trace_data(word_of(data, word), format);
                if usize::from(4 * word) < length {
                    self.trace_store(
                        skip + word,
                        target.address.plus(4 * u64::from(word)),
                        value,
                        format,
                        read.as_slice(),
                    );
                }
            }
        }
        if length == 0 {
            return Ok(());
        }
        self.report(TouchKind::Store, target.address, length);
        self.world.memory.store(target.address, &bytes[..length])
    }

    fn update(&mut self, target: Target, atomic: &Atomic, data: Registers) -> Result<(), MemoryError> {
        let (mut bytes, length) = ([0; 8], usize::from(self.size.bytes));
        let format = Format::new(8 * self.size.bytes, atomic.kind);
        let mut read = None;
        if self.in_range(target) == length {
            self.world.memory.load(target.address, &mut bytes[..length])?;
            let operands = Operands {
                old: u64::from_le_bytes(bytes),
                data: self.wave.value(data, self.lane),
                other: self.op.other.map_or(0, |other| self.wave.value(other, self.lane)),
                bits: format.bits.into(),
                single: self.float_environment(target.address),
            };
            let new = (atomic.compute)(&operands) & mask(operands.bits);
            self.world.memory.store(target.address, &new.to_le_bytes()[..length])?;
            let has_failed = self.op.other.is_some() && new == operands.old && operands.other != operands.old;
            self.report(if has_failed { TouchKind::FailedExchange } else { TouchKind::Update }, target.address, length);
            if self.world.trace.is_some() {
                read = self.trace_load(0, Some(target.address), operands.old, format);
                let reads = [
                    read,
                    self.trace_data(data, format),
                    self.op.other.and_then(|other| self.trace_data(other, format)),
                ];
                self.set_formula(atomic.formula);
                self.trace_store(0, target.address, new, format, &reads.into_iter().flatten().collect::<Vec<_>>());
                self.set_formula("");
            }
        }
        if let Some(destination) = self.op.destination {
            self.wave.set_value(destination, self.lane, u64::from_le_bytes(bytes));
            self.trace_result(destination, format, read);
        }
        Ok(())
    }

    /// LDS follows the wave's denormal mode. Memory has its own, which flushes on gfx908 and gfx90a.
    fn float_environment(&self, address: Address) -> FloatEnv {
        let flushes = self.wave.gpu.is(GFX908.to(GFX90A));
        match address.space {
            Space::Local(_) => FloatEnv { rounding: Default::default(), ..self.wave.mode().env(FloatFormat::Single) },
            _ => FloatEnv { flush_inputs: flushes, flush_outputs: flushes, ..FloatEnv::default() },
        }
    }

    fn unit_bits(&self) -> u32 {
        8 * u32::from(self.size.bytes.min(4))
    }

    fn first_bit(&self) -> u16 {
        if self.size.part == Part::High { 16 } else { 0 }
    }

    /// Leaves an access for the referee.
    fn report(&mut self, kind: TouchKind, address: Address, size: usize) {
        if !self.world.diagnose && self.world.referee.is_none() {
            return;
        }
        let (exec, is_atomic) = (self.wave.exec(), matches!(self.op.variant.action, Action::Atomic(_)));
        let is_for_all = self.op.is_scalar() || is_atomic && exec.count_ones() == 1;
        let lanes = if is_for_all { self.wave.gpu.all_lanes() } else { 1 << self.lane };
        let (items, size) = (Items { first: self.wave.first_item, lanes }, size as u32);
        self.world.touches.push(lanestep_machine::Touch { items, kind, address, size, grain: size });
    }

    fn set_formula(&mut self, formula: &'static str) {
        self.world.trace.iter_mut().for_each(|trace| trace.formula(formula));
    }

    /// `reads`, and then what made the address.
    fn sources(&self, reads: &[AccessId]) -> Vec<AccessId> {
        reads.iter().chain(&self.lane_read).chain(&self.shared_reads).copied().collect()
    }

    /// `address` is `None` out of range.
    fn trace_load(&mut self, word: u8, address: Option<Address>, value: u64, format: Format) -> Option<AccessId> {
        let lane =
            Lane { index: self.lane as u16, format, value, place: address.map_or(Place::Constant, Place::Memory) };
        Some(self.world.trace.as_mut()?.read(&memory_row(word), lane))
    }

    fn trace_store(&mut self, word: u8, address: Address, value: u64, format: Format, reads: &[AccessId]) {
        let lane = Lane { index: self.lane as u16, format, value, place: Place::Memory(address) };
        let sources = self.sources(reads);
        if let Some(trace) = &mut self.world.trace {
            trace.write_from(&memory_row(word), lane, sources);
        }
    }

    fn trace_data(&mut self, registers: Registers, format: Format) -> Option<AccessId> {
        let lane = self.wave.traced(registers, self.lane, self.first_bit(), format);
        Some(self.world.trace.as_mut()?.read(&registers.to_string(), lane))
    }

    fn trace_result(&mut self, registers: Registers, format: Format, read: Option<AccessId>) {
        let Some(mut trace) = self.world.trace.take() else { return };
        let lane = self.wave.traced(registers, self.lane, self.first_bit(), format);
        trace.write_from(&registers.to_string(), lane, self.sources(read.as_slice()));
        self.world.trace = Some(trace);
    }
}

impl Op {
    /// What each address must be a multiple of, whatever mode the hardware is in.
    pub fn alignment(&self, gpu: crate::Gpu) -> u64 {
        let is_strict = matches!(self.variant.action, Action::Atomic(_))
            || self.variant.path == super::table::Path::Local && gpu.generation() <= 8;
        if is_strict { u64::from(self.variant.size.bytes).next_power_of_two() } else { 1 }
    }
}

fn word_of(registers: Registers, word: u8) -> Registers {
    Registers { first: registers.first + u16::from(word), count: 1, ..registers }
}

/// The step picture has a row for each word that a lane moves.
fn memory_row(word: u8) -> String {
    if word == 0 { "memory".to_owned() } else { format!("memory word {word}") }
}
