//! The flags and modes in the APSR and the FPSCR.

use lanestep_machine::{Format, Kind};

use super::observe::Field;
use super::{Cpu, Notice, units};
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Condition, Flag, Shifted, Shown, Word};

const Q: u32 = 27;
/// The lowest of the four GE flags.
const GE: u32 = 16;
/// The bits that the APSR has.
pub(super) const APSR_BITS: u32 = 15 << V | 1 << Q | 15 << GE;

/// Fields of the FPSCR.
pub(crate) mod fpscr {
    pub use lanestep_arm_common::float::modes::*;

    pub const NZCV: u32 = 15 << 28;
    pub const CARRY: u32 = 1 << 29;
    pub const SATURATED: u32 = 1 << 27;
    /// LTPSIZE: log2 of the bytes in a lane of a tail-predicated loop, or 4 outside one. Other CPUs hide it.
    pub const TAIL_SIZE: u32 = 7 << TAIL_SIZE_SHIFT;
    pub const TAIL_SIZE_SHIFT: u32 = 16;
    /// All that lies between the flags above and the exceptions below.
    pub const MODES: u32 = (SATURATED - 1) >> EXCEPTION_BITS << EXCEPTION_BITS;
    pub const EXCEPTION_BITS: u32 = 8;
    pub const NO_TAIL_PREDICATION: u32 = 4 << TAIL_SIZE_SHIFT;
}

impl Cpu {
    /// Whether a condition holds.
    #[inline]
    pub fn test(&self, condition: Condition) -> Flag {
        if self.observed {
            return self.observe_test(condition);
        }
        let apsr = self.unit(units::APSR);
        self.outcome(condition.holds(|flag| (apsr >> flag & 1 == 1).into()))
    }

    #[cold]
    fn observe_test(&self, condition: Condition) -> Flag {
        self.outcome(condition.holds(|flag| self.flag(flag)))
    }

    pub fn carry(&self) -> Flag {
        self.flag(C)
    }

    fn flag(&self, flag: u32) -> Flag {
        if self.observed && self.is_junk(units::APSR) {
            self.notice_junk(Notice::JunkFlags);
        }
        self.read_field(apsr_flag(flag)).cast()
    }

    /// Sets some of N, Z, C and V.
    #[inline(always)]
    pub fn set_flags<const COUNT: usize>(&mut self, flags: [(u32, Flag); COUNT]) {
        if self.observed {
            return flags.into_iter().for_each(|(flag, value)| self.observe_flag_write(flag, value));
        }
        let set = |apsr: u32, (flag, value): (u32, Flag)| apsr & !(1 << flag) | u32::from(value.unchecked()) << flag;
        self.status_cell(units::APSR).update(|apsr| flags.into_iter().fold(apsr, set));
    }

    #[cold]
    #[inline(never)]
    fn observe_flag_write(&mut self, flag: u32, value: Flag) {
        self.junk &= !(1 << units::APSR);
        self.write_field(apsr_flag(flag), value.cast());
    }

    /// Sets N and Z from a result, and C if the shifter gave a carry.
    pub fn set_logical_flags(&mut self, Shifted { value, carry, has_carry }: Shifted) {
        self.set_flags([(N, value.cast::<i32>().lt(0)), (Z, value.eq(0))]);
        has_carry.then(|| self.set_flags([(C, carry)]));
    }

    /// Sets N, Z, C and V from the top bits of `value`.
    pub fn set_nzcv(&mut self, value: Word) {
        self.set_flags([N, Z, C, V].map(|flag| (flag, value.bit(flag))));
    }

    /// The same, and Q from the bit below them.
    pub fn set_nzcvq(&mut self, value: Word) {
        self.set_nzcv(value);
        self.write_field(apsr_flag(Q), value.field(Q, 1));
    }

    /// Sets the sticky Q flag if `saturated`.
    pub fn note_saturation(&self, saturated: Flag) {
        saturated.then(|| self.write_field(apsr_flag(Q), 1.into()));
    }

    /// The GE flag of one byte.
    pub fn ge(&self, byte: u32) -> Flag {
        self.read_field(Field { name: "GE", unit: units::APSR, low: GE + byte, format: Format::FLAG }).cast()
    }

    pub fn set_ge(&mut self, ge: Word) {
        self.write_field(Field { name: "GE", unit: units::APSR, low: GE, format: Format::new(4, Kind::Bits) }, ge);
    }

    pub fn apsr(&self) -> Word {
        let apsr = self.read_field(Field { name: "apsr", unit: units::APSR, low: 0, format: Format::WORD });
        (apsr & APSR_BITS).shown_as(apsr)
    }

    /// The FPSCR's bits that are set in `bits`, in place.
    pub fn fpscr(&self, bits: u32) -> Word {
        let (value, field) = (self.peek(units::FPSCR) & bits, fpscr_span(bits));
        value.shown_as(self.trace_field_read(field, value >> field.low))
    }

    pub fn set_fpscr(&self, bits: u32, value: Word) {
        let (value, field) = (value & bits, fpscr_span(bits));
        let (old, width) = (self.peek(units::FPSCR), bits.count_ones());
        // As a field where it is one, so that in terms the other fields stay what they were.
        let is_field = (bits >> field.low).trailing_ones() == width;
        let new = if is_field { old.with_field(field.low, width, value >> field.low) } else { old & !bits | value };
        self.poke(units::FPSCR, new);
        self.trace_field_write(field, (value >> field.low).unexplained());
    }

    /// Adds to the sticky float exceptions.
    pub fn raise(&self, exceptions: Word) {
        // As a field, so that in terms the modes stay the constants that they were.
        let status = self.peek(units::FPSCR);
        let raised = status.field(0, fpscr::EXCEPTION_BITS) | exceptions;
        self.poke(units::FPSCR, status.with_field(0, fpscr::EXCEPTION_BITS, raised));
    }

    /// Names a field of the FPSCR that is not as the IR has set it, or else as every caller and callee expects it.
    pub fn changed_mode(&self, set_by_ir: Option<u32>) -> Option<String> {
        let fields = [
            ("the rounding mode", fpscr::ROUNDING),
            ("flush-to-zero", fpscr::FLUSH | fpscr::FLUSH_HALF),
            ("default NaN", fpscr::DEFAULT_NAN),
            ("the alternative half format", fpscr::ALTERNATIVE_HALF),
            ("tail predication", if self.has_mve && set_by_ir.is_none() { fpscr::TAIL_SIZE } else { 0 }),
        ];
        let changed = self.unit(units::FPSCR) ^ set_by_ir.unwrap_or(fpscr::NO_TAIL_PREDICATION);
        let fault = if set_by_ir.is_some() { "is not what the IR sets" } else { "is left changed" };
        fields.iter().find(|(_, mask)| changed & mask != 0).map(|(name, _)| format!("{name} {fault} in the FPSCR"))
    }
}

#[inline]
fn apsr_flag(low: u32) -> Field {
    let name = match low {
        N => "N",
        Z => "Z",
        C => "C",
        V => "V",
        _ => "Q",
    };
    Field { name, unit: units::APSR, low, format: Format::FLAG }
}

/// From the lowest of these bits to the highest.
fn fpscr_span(bits: u32) -> Field {
    let low = bits.trailing_zeros();
    let format = Format::new((32 - bits.leading_zeros() - low) as u8, Kind::Bits);
    Field { name: "fpscr", unit: units::FPSCR, low, format }
}
