//! The APSR's flags.

use lanestep_machine::{Format, Kind};

use super::{Cpu, Notice, units};
use crate::isa::Condition;
use crate::isa::condition::{C, N, V, Z};

pub(super) const Q: u32 = 1 << 27;
pub(super) const GE: u32 = 15 << 16;

const NAMES: [(u8, &str); 4] = [(N, "N"), (Z, "Z"), (C, "C"), (V, "V")];

impl Cpu {
    /// Whether a condition holds.
    #[inline]
    pub fn test(&self, condition: Condition) -> bool {
        if self.observed {
            self.observe_flags(condition.flags());
        }
        self.outcome(condition.holds(self.nzcv))
    }

    #[inline]
    pub fn carry(&self) -> bool {
        if self.observed {
            self.observe_flags(C);
        }
        self.nzcv & C != 0
    }

    /// Sets the flags in `which` to their bits of `nzcv`.
    #[inline]
    pub fn set_flags(&mut self, which: u8, nzcv: u8) {
        self.nzcv = self.nzcv & !which | nzcv & which;
        if self.observed {
            self.junk &= !(1 << units::APSR);
            for (flag, name) in NAMES.into_iter().filter(|(flag, _)| which & flag != 0) {
                self.trace_field_write(name, units::APSR, 28 + flag.ilog2(), Format::FLAG, (nzcv & flag != 0).into());
            }
        }
    }

    /// Sets N and Z from a result, and C if there is a carry.
    #[inline]
    pub fn set_logical_flags(&mut self, result: u32, carry: Option<bool>) {
        let nzc = (result >> 31) as u8 * N + u8::from(result == 0) * Z + u8::from(carry == Some(true)) * C;
        self.set_flags(if carry.is_some() { N | Z | C } else { N | Z }, nzc);
    }

    /// Sets the sticky Q flag.
    pub fn set_saturated(&self) {
        self.apsr.set(self.apsr.get() | Q);
        self.trace_field_write("Q", units::APSR, 27, Format::FLAG, 1);
    }

    /// The GE flag of one byte.
    pub fn ge(&self, byte: u32) -> bool {
        let set = self.apsr.get() >> (16 + byte) & 1;
        self.trace_field_read("GE", units::APSR, 16 + byte, Format::FLAG, set.into());
        set == 1
    }

    pub fn set_ge(&mut self, ge: u32) {
        self.apsr.set(self.apsr.get() & !GE | ge << 16 & GE);
        self.trace_field_write("GE", units::APSR, 16, Format::new(4, Kind::Bits), (ge & 15).into());
    }

    pub fn apsr(&self) -> u32 {
        let apsr = self.unit(units::APSR);
        self.trace_field_read("apsr", units::APSR, 0, Format::WORD, apsr.into());
        apsr
    }

    /// Sets N, Z, C, V and Q from the top bits of `value`.
    pub fn set_nzcvq(&mut self, value: u32) {
        self.set_flags(N | Z | C | V, (value >> 28) as u8);
        self.apsr.set(self.apsr.get() & !Q | value & Q);
        self.trace_field_write("Q", units::APSR, 27, Format::FLAG, (value & Q != 0).into());
    }

    #[cold]
    fn observe_flags(&self, flags: u8) {
        if flags != 0 && self.is_junk(units::APSR) {
            self.notice.set(self.notice.get().or(Some(Notice::JunkFlags)));
        }
        for (flag, name) in NAMES.into_iter().filter(|(flag, _)| flags & flag != 0) {
            self.trace_field_read(name, units::APSR, 28 + flag.ilog2(), Format::FLAG, (self.nzcv & flag != 0).into());
        }
    }
}
