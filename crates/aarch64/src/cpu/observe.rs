//! The slow half of the accessors, and the only code that knows how a definition is being read.
//!
//! With a shadow, registers are its terms. Otherwise they are the processor's own, junk is noticed, and a tracer, if
//! there is one, hears of each access and makes what was read an operand of formulas.

use lanestep_machine::{Format, Kind, Lane, Place, Unit};

use super::{Cpu, Notice, Units, units};
use crate::isa::{DataType, Doubleword, Reg, Shown, Word};

fn register_lane(register: Reg, index: u32, format: Format, value: Doubleword) -> Lane {
    let bit = index as u16 * u16::from(format.bits);
    let place = match units::is_state(register) {
        true => Place::Register { unit: units::first(register), thread: 0, bit },
        false => Place::Constant,
    };
    Lane { index: index as u16, format, value: value.unchecked(), place }
}

fn units_of_lane(register: Reg, index: u32, format: Format) -> Units {
    let bits = u32::from(format.bits);
    Units::run(units::first(register) + (index * bits / 32) as u16, bits.div_ceil(32))
}

pub(super) fn first_unit(register: Reg) -> Unit {
    Unit::shared(units::first(register))
}

impl Cpu {
    /// Gives an operand's value a row once it is shifted or extended, and makes that an operand of formulas.
    pub fn show_as(&self, name: &str, value: Doubleword, bits: u32) -> Doubleword {
        let (value, format) = (value.zero_extend(bits), Format::new(bits as u8, Kind::Signed));
        self.traced(|tracer| tracer.read(name, register_lane(Reg::NONE, 0, format, value))).unwrap_or(value)
    }

    /// A unit, without that counting as an access.
    #[inline]
    pub fn peek(&self, unit: u16) -> Word {
        self.world.shadow.as_ref().map_or_else(|| self.unit(unit).into(), |shadow| shadow.unit(Unit::shared(unit)))
    }

    /// Sets a status unit likewise.
    #[inline]
    pub fn poke(&self, unit: u16, value: Word) {
        match &self.world.shadow {
            None => self.status_cell(unit).set(value.unchecked()),
            Some(shadow) => shadow.set_unit(Unit::shared(unit), value),
        }
    }

    /// Some bits of a status unit, which have a row of their own in the picture.
    #[inline(never)]
    pub fn read_field(&self, name: &str, unit: u16, low: u32, format: Format) -> Word {
        let value = self.peek(unit).field(low, format.bits.into());
        self.traced(|tracer| tracer.read(name, field_lane(unit, low, format, value)).cast()).unwrap_or(value)
    }

    #[inline(never)]
    pub fn write_field(&self, name: &str, unit: u16, low: u32, format: Format, value: Word) {
        let width = format.bits.into();
        let value = value.unexplained().zero_extend(width);
        self.poke(unit, self.peek(unit).with_field(low, width, value));
        self.traced(|tracer| tracer.write(name, field_lane(unit, low, format, value), value.cast()));
    }

    /// `value` is what the processor has there.
    #[inline(never)]
    pub(super) fn observe_read(&self, register: Reg, index: u32, format: Format, value: u64) -> Doubleword {
        if units::is_state(register) {
            let (bits, whole) = (format.bits.into(), Units::of(register));
            if let Some(shadow) = &self.world.shadow {
                return shadow.read(first_unit(register), index * bits, bits);
            } else if self.junk & whole == whole {
                self.notice_junk(Notice::JunkRegister(register));
            }
        }
        let lane = register_lane(register, index, format, value.into());
        self.traced(|tracer| tracer.read(&register.to_string(), lane)).unwrap_or(value.into())
    }

    #[cold]
    #[inline(never)]
    pub(super) fn observe_general_write(&mut self, register: Reg, format: Format, value: Doubleword) {
        self.observe_commit(register, value.unexplained().cast());
        // How an address is stepped goes without saying.
        self.trace_write(register, 0, format, if format.kind == Kind::Address { value.unexplained() } else { value });
    }

    #[inline(never)]
    pub(super) fn observe_lane_write(&mut self, register: Reg, index: u32, format: Format, value: Doubleword) {
        let bits = u32::from(format.bits);
        self.world.shadow.iter().for_each(|shadow| shadow.write(first_unit(register), index * bits, bits, value));
        self.junk = self.junk & !units_of_lane(register, index, format);
        self.trace_write(register, index, format, value);
    }

    /// Ends a lane of a register that is written whole.
    #[inline(never)]
    pub(super) fn trace_lane(&self, register: Reg, index: u32, ty: DataType, value: Doubleword) {
        self.trace_write(register, index, ty.into(), value);
        self.next_lane();
    }

    fn trace_write(&self, register: Reg, index: u32, format: Format, value: Doubleword) {
        self.traced(|tracer| tracer.write(&register.to_string(), register_lane(register, index, format, value), value));
    }
}

fn field_lane(unit: u16, low: u32, format: Format, value: Word) -> Lane {
    let place = Place::Register { unit, thread: 0, bit: low as u16 };
    Lane { index: 0, format, value: value.unchecked().into(), place }
}
