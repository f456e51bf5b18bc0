//! What a load, a store or an atomic does in each lane.

use lanestep_bits::FloatFormat::Single;
use lanestep_machine::{Format, Kind, MemoryError, TouchKind, World};
use lanestep_term::{Value, give_up};

use super::Op;
use super::address::{Locator, Target};
use super::atomic::{Atomic, Operands};
use super::port::{Piece, Port};
use super::table::{Action, Part};
use crate::access::number;
use crate::float::FloatMode;
use crate::gpu::{GFX90A, GFX908};
use crate::register::Registers;
use crate::wave::Wave;

type Outcome = Result<(), MemoryError>;

impl Op {
    pub(super) fn transfer(&self, wave: &mut Wave, world: &mut World) -> Outcome {
        let locator = self.addressing.locator(wave);
        if self.variant.channels.is_some() && wave.shadow.is_some() {
            give_up("its format decides how many bytes it moves");
            return Ok(());
        }
        Port::new(self, wave, world).in_each_lane(|port| {
            match self.variant.channels {
                Some(channels) => self.convert(channels, &locator, port)?,
                None => self.transfer_lane(&locator, port)?,
            }
            if let Some(destination) = self.destination.filter(|_| self.has_status) {
                port.write_register(word_of(destination, destination.count - 1), 0.into(), Format::WORD);
            }
            Ok(())
        })
    }

    fn transfer_lane(&self, locator: &Locator, port: &mut Port) -> Outcome {
        // Both addresses are found first, since a load may overwrite the register that they come from.
        let mut first = self.target(locator, port, 0);
        let mut second = self.variant.pair_stride.map(|_| self.target(locator, port, 1));
        if port.may_divert() {
            first = port.diverted(first, self.data, 0);
            second = second.map(|second| port.diverted(second, self.other, 1));
        }
        let words = self.variant.size.words();
        match (self.variant.action, self.destination, self.data) {
            (Action::Load, Some(destination), _) => {
                self.load(port, &first, destination, 0)?;
                second.map_or(Ok(()), |second| self.load(port, &second, destination, words))
            }
            (Action::Store, _, Some(data)) => {
                self.store(port, &first, data, 0)?;
                second.zip(self.other).map_or(Ok(()), |(second, other)| self.store(port, &second, other, words))
            }
            (Action::Atomic(atomic), _, Some(data)) => self.update(port, &first, atomic, data),
            (Action::Load, None, _) => self.fill_lds(port, &first),
            _ => Ok(()),
        }
    }

    /// Its room is the bytes that move. Each word is in range or out as a whole, and so is an atomic's value.
    #[inline]
    fn target(&self, locator: &Locator, port: &Port, which: usize) -> Target {
        let mut target = locator.locate(port.wave, port.lane, which);
        let bytes = u64::from(self.variant.size.bytes);
        if self.is_scalar() {
            // Scalar memory ignores the low bits of a misaligned address.
            target.offset = target.offset & !(bytes.min(4) - 1);
        }
        let cut_short = if self.is_atomic() { Value::new(0) } else { target.room & !3 };
        target.room = target.room.ge(bytes).select(bytes, cut_short);
        target
    }

    /// Loads into the destination's registers from number `skip` on.
    fn load(&self, port: &mut Port, target: &Target, destination: Registers, skip: u8) -> Outcome {
        let size = self.variant.size;
        let kind = if size.signed { Kind::Signed } else { Kind::Bits };
        let format = Format::new(8 * size.bytes.min(4), kind);
        let written = Format::new(if size.part == Part::Whole { 32 } else { 16 }, kind);
        port.fetch(target)?;
        port.report(TouchKind::Load, target);
        for word in 0..size.words() {
            let loaded = port.read_memory(TouchKind::Load, target, Piece { word, row: skip + word, format });
            let value = if size.signed { loaded.sign_extend(format.bits.into()) } else { loaded };
            port.write_register(word_of(destination, skip + word), value, written);
        }
        Ok(())
    }

    fn store(&self, port: &mut Port, target: &Target, data: Registers, skip: u8) -> Outcome {
        let size = self.variant.size;
        let format = Format::new(8 * size.bytes.min(4), Kind::Bits);
        for word in 0..size.words() {
            let value = port.read_register(word_of(data, word), format);
            port.write_memory(TouchKind::Store, target, Piece { word, row: skip + word, format }, value);
        }
        port.report(TouchKind::Store, target);
        port.flush(target)
    }

    /// Out of range it changes nothing, and returns zero.
    fn update(&self, port: &mut Port, target: &Target, atomic: &Atomic, data: Registers) -> Outcome {
        let format = Format::new(8 * self.variant.size.bytes, atomic.kind);
        let piece = Piece { word: 0, row: 0, format };
        // LDS follows the wave's denormal mode. Memory has its own, which flushes on gfx908 and gfx90a.
        let (mode, flushes) = (FloatMode(port.wave.read_mode()), port.wave.gpu.is(GFX908.to(GFX90A)));
        port.fetch(target)?;
        let update = || {
            let old = port.read_memory(TouchKind::Update, target, piece);
            let mut operand = |registers| number(port.read_register(registers, format), format);
            let operands = Operands {
                old: number(old, format),
                data: operand(data),
                other: self.other.map_or(0.into(), operand),
                flushes_sources: target.in_lds.select(mode.flushes_sources(Single), flushes),
                flushes_results: target.in_lds.select(mode.flushes_results(Single), flushes),
            };
            let new = (atomic.compute)(&operands).cast::<u64>().zero_extend(format.bits.into());
            let has_failed = new.eq(old) & operands.other.ne(operands.old) & atomic.has_other;
            for (holds, kind) in [(has_failed, TouchKind::FailedExchange), (!has_failed, TouchKind::Update)] {
                holds.then(|| {
                    port.write_memory(kind, target, piece, new);
                    port.report(kind, target);
                });
            }
            old
        };
        let old = target.room.ne(0).pick(update, || 0.into());
        port.flush(target)?;
        self.destination.into_iter().for_each(|destination| port.write_register(destination, old, format));
        Ok(())
    }
}

pub(super) fn word_of(registers: Registers, word: u8) -> Registers {
    Registers { first: registers.first + u16::from(word), count: 1, ..registers }
}
