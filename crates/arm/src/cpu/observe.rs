//! The slow half of the accessors, and the only code that knows how a definition is being read.
//!
//! With a shadow, registers are its terms. Otherwise they are the processor's own, junk is noticed, and a tracer, if
//! there is one, hears of each access and makes what was read an operand of formulas.

use lanestep_machine::{Format, Kind, Lane, Place, Unit};
use lanestep_term::Value;

use super::{Cpu, Notice, Tracer, units};
use crate::isa::{Class, DataType, Flag, Reg, Shown, Word};

/// Some bits of a status register, which have a row of their own in the picture.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub name: &'static str,
    pub unit: u16,
    pub low: u32,
    pub format: Format,
}

impl Field {
    fn lane(self, value: Word) -> Lane {
        let Self { unit, low, format, .. } = self;
        let index = if unit == units::P0 { low as u16 / u16::from(format.bits) } else { 0 };
        let place = Place::Register { unit, thread: 0, bit: low as u16 };
        Lane { index, format, value: value.unchecked().into(), place }
    }
}

/// `zr` and pc are constants of the instruction.
fn is_state(register: Reg) -> bool {
    register.class != Class::Zero && register != Reg::PC
}

fn register_lane(register: Reg, index: u32, format: Format, value: u64) -> Lane {
    let bit = index as u16 * u16::from(format.bits);
    let place = match is_state(register) {
        true => Place::Register { unit: units::first(register), thread: 0, bit },
        false => Place::Constant,
    };
    Lane { index: index as u16, format, value, place }
}

pub(super) fn first_unit(register: Reg) -> Unit {
    Unit::shared(units::first(register))
}

impl Cpu {
    /// Gives the shifter's output a row, and makes it an operand of formulas.
    pub fn show_shifted(&self, value: Word) -> Word {
        let format = Format::new(32, Kind::Signed);
        let lane = Lane { index: 0, format, value: value.unchecked().into(), place: Place::Constant };
        self.traced(|tracer| tracer.read("shifted", lane).cast()).unwrap_or(value)
    }

    /// A unit, without that counting as an access.
    #[inline]
    pub fn peek(&self, unit: u16) -> Word {
        match &self.world.shadow {
            None => self.unit(unit).into(),
            Some(shadow) => shadow.unit(Unit::shared(unit)),
        }
    }

    /// Sets a status unit likewise.
    #[inline]
    pub(super) fn poke(&self, unit: u16, value: Word) {
        match &self.world.shadow {
            None => self.status_cell(unit).set(value.unchecked()),
            Some(shadow) => shadow.set_unit(Unit::shared(unit), value),
        }
    }

    #[inline]
    pub(super) fn read_field(&self, field: Field) -> Word {
        self.trace_field_read(field, self.peek(field.unit).field(field.low, field.format.bits.into()))
    }

    #[inline(never)]
    pub(super) fn write_field(&self, field: Field, value: Word) {
        let width = field.format.bits.into();
        let value = value.unexplained().zero_extend(width);
        self.poke(field.unit, self.peek(field.unit).with_field(field.low, width, value));
        self.trace_field_write(field, value);
    }

    #[inline(never)]
    pub(super) fn trace_field_read(&self, field: Field, value: Word) -> Word {
        self.traced(|tracer| tracer.read(field.name, field.lane(value)).cast()).unwrap_or(value)
    }

    #[inline(never)]
    pub(super) fn trace_field_write(&self, field: Field, value: Word) {
        self.traced(|tracer| tracer.write(field.name, field.lane(value), value.cast()));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn observe_core_read(&self, register: Reg, kind: Kind, value: u32) -> Word {
        match register.is_present() {
            true => self.observe_read(register, 0, Format::new(32, kind), value.into()).cast(),
            false => value.into(),
        }
    }

    /// `value` is what the processor has there.
    #[inline(never)]
    pub(super) fn observe_read(&self, register: Reg, index: u32, format: Format, value: u64) -> Value<u64> {
        if let Some(shadow) = self.world.shadow.as_ref().filter(|_| is_state(register)) {
            let bits = format.bits.into();
            return shadow.read(first_unit(register), index * bits, bits);
        }
        let units = units::of(register);
        if units != 0 && self.junk & units == units {
            self.notice_junk(Notice::JunkRegister(register));
        }
        let read =
            |tracer: &mut Tracer| tracer.read(&register.to_string(), register_lane(register, index, format, value));
        self.traced(read).unwrap_or(value.into())
    }

    #[cold]
    #[inline(never)]
    pub(super) fn observe_core_write(&mut self, register: Reg, kind: Kind, value: Word) {
        self.r[usize::from(register.number & 15)] = value.unchecked();
        // How an address is stepped goes without saying.
        let value = if kind == Kind::Address { value.unexplained() } else { value };
        self.observe_write(register, 0, Format::new(32, kind), value.cast());
    }

    #[inline(never)]
    pub(super) fn observe_write(&mut self, register: Reg, index: u32, format: Format, value: Value<u64>) {
        let bits = u32::from(format.bits);
        if let Some(shadow) = &self.world.shadow {
            return shadow.write(first_unit(register), index * bits, bits, value);
        }
        self.junk &= !(((1 << bits.div_ceil(32)) - 1) << (u32::from(units::first(register)) + index * bits / 32));
        self.traced(|tracer| {
            tracer.write(&register.to_string(), register_lane(register, index, format, value.unchecked()), value);
        });
    }

    /// Ends a lane of a register that is written whole.
    pub(super) fn trace_lane(&self, register: Reg, index: u32, ty: DataType, value: Value<u64>, active: Flag) {
        self.traced(|tracer| {
            let (name, lane) = (register.to_string(), register_lane(register, index, ty.into(), value.unchecked()));
            if active.unchecked() {
                tracer.write(&name, lane, value);
            } else {
                tracer.trace.masked(&name, lane);
            }
            tracer.next_lane();
        });
    }
}
