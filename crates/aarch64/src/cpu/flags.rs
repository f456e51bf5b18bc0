//! The condition flags, and the bits that the status registers have.

use lanestep_machine::Format;

use super::{Cpu, Notice, Units, units};
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Condition, Flag, Word};

/// Fields of the FPSR.
pub(crate) mod fpsr {
    /// The number of QC's bit.
    pub const SATURATED: u32 = 27;
}

/// The bits that a status unit keeps. No CPU here traps on a float exception.
pub(crate) fn bits_of(unit: u16) -> u32 {
    match unit {
        units::NZCV => 15 << V,
        // AHP, DN, FZ and RMode; and FZ16.
        units::FPCR => 0x1f << 22 | 1 << 19,
        _ => 1 << fpsr::SATURATED | 0x9f,
    }
}

impl Cpu {
    /// Whether a condition holds.
    #[inline]
    pub fn test(&self, condition: Condition) -> Flag {
        let flags = self.unit(units::NZCV);
        self.outcome(
            condition.holds(|flag| if self.observed { self.flag(flag) } else { (flags >> flag & 1 == 1).into() }),
        )
    }

    /// One of [`N`], [`Z`], [`C`] and [`V`].
    #[inline(never)]
    pub fn flag(&self, flag: u32) -> Flag {
        if self.observed && self.is_junk(units::NZCV) {
            self.notice_junk(Notice::JunkFlags);
        }
        self.read_field(name(flag), units::NZCV, flag, Format::FLAG).cast()
    }

    /// Sets some of the four flags.
    #[inline(always)]
    pub fn set_flags<const COUNT: usize>(&mut self, flags: [(u32, Flag); COUNT]) {
        if self.observed {
            return self.observe_flag_writes(&flags);
        }
        let set = |all: u32, (flag, value): (u32, Flag)| all & !(1 << flag) | u32::from(value.unchecked()) << flag;
        self.status_cell(units::NZCV).update(|all| flags.into_iter().fold(all, set));
    }

    #[cold]
    fn observe_flag_writes(&mut self, flags: &[(u32, Flag)]) {
        self.junk = self.junk & !Units::one(units::NZCV);
        for &(flag, value) in flags {
            self.write_field(name(flag), units::NZCV, flag, Format::FLAG, value.cast());
        }
    }

    /// Sets all four from the low bits of `value`, as a conditional compare writes them: N is the highest.
    pub fn set_nzcv(&mut self, value: Word) {
        self.set_flags([N, Z, C, V].map(|flag| (flag, value.bit(flag - V))));
    }

    /// NZCV, the FPCR or the FPSR, as `mrs` reads it.
    pub fn status_register(&self, name: &str, unit: u16) -> Word {
        self.read_field(name, unit, 0, Format::WORD) & bits_of(unit)
    }

    pub fn set_status_register(&mut self, name: &str, unit: u16, value: Word) {
        self.junk = self.junk & !Units::one(unit);
        self.write_field(name, unit, 0, Format::WORD, value & bits_of(unit));
    }
}

fn name(flag: u32) -> &'static str {
    ["V", "C", "Z", "N"][(flag - V) as usize]
}
