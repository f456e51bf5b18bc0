//! All register state as a row of 32-bit units, which is how the views and the calling convention see it.

use std::cell::Cell;

use lanestep_machine::{RegisterInfo, RegisterKind, junk};

use super::{Cpu, flags};
use crate::Features;
use crate::isa::{Class, Reg};

// Units 0 to 15 are the core registers.
pub(crate) const APSR: u16 = 16;
pub(crate) const FPSCR: u16 = 17;
pub(crate) const P0: u16 = 18;
/// The exclusive monitor, which no view shows: whether it holds a claim, and for what address.
pub(super) const HAS_CLAIM: u16 = 19;
pub(super) const CLAIMED: u16 = 20;
/// Whether an interrupt or another core spoils the claim that a store is about to use. Nothing writes it: in a run that
/// is the referee's choice, and in terms it is an unknown, a new one at each step.
pub(super) const CLAIM_IS_TAKEN: u16 = 21;
pub(super) const STATUS_COUNT: usize = (CLAIM_IS_TAKEN - APSR + 1) as usize;
/// s0. The vector file takes 64 units from here.
pub(crate) const VECTORS: u16 = 32;
const COUNT: u16 = VECTORS + 64;

/// A bit for each unit of a register.
pub(crate) const ALL: u128 = ((1 << 19) - 1) | (u64::MAX as u128) << VECTORS;

pub(crate) fn first(register: Reg) -> u16 {
    let number = u16::from(register.number);
    if register.is_core() { number } else { VECTORS + number * (register.bits() / 32) as u16 }
}

/// A bit for each unit of a register.
pub(crate) fn of(register: Reg) -> u128 {
    match register.class {
        Class::Absent | Class::Zero => 0,
        _ => ((1 << (register.bits() / 32)) - 1) << first(register),
    }
}

/// The units whose bits are set.
pub(crate) fn each(mut units: u128) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let unit = units.trailing_zeros() as u16;
        units &= units.wrapping_sub(1);
        (unit < COUNT).then_some(unit)
    })
}

pub(crate) fn describe(features: Features) -> Vec<RegisterInfo> {
    let info = |register: Reg, group, kind| RegisterInfo {
        name: register.to_string(),
        group,
        kind,
        first_unit: first(register),
        units: (register.bits() / 32) as u16,
    };
    let special = |name: &str, first_unit, kind| RegisterInfo {
        name: name.to_owned(),
        group: "Flags",
        kind,
        first_unit,
        units: 1,
    };
    let nzcv = [("N", 31, 1), ("Z", 30, 1), ("C", 29, 1), ("V", 28, 1)];
    let mut registers: Vec<_> = (0..15).map(|number| info(Reg::r(number), "Core", RegisterKind::Scalar)).collect();
    registers.push(special("apsr", APSR, RegisterKind::Flags([&nzcv[..], &[("Q", 27, 1), ("GE", 16, 4)]].concat())));
    if !features.has(Features::FP_REGISTERS) {
        return registers;
    }
    let mut fields = [&nzcv[..], &[("QC", 27, 1), ("DN", 25, 1), ("FZ", 24, 1), ("RMode", 22, 2)]].concat();
    if features.has(Features::MVE) {
        fields.push(("LTPSIZE", 16, 3));
        registers.push(special("p0", P0, RegisterKind::Mask { lanes: 16, governs: false }));
    }
    registers.push(special("fpscr", FPSCR, RegisterKind::Flags(fields)));
    for quad in 0..if features.has(Features::D32) { 16 } else { 8 } {
        if features.has(Features::NEON) || features.has(Features::MVE) {
            registers.push(info(Reg::q(quad), "Vector", RegisterKind::Packed));
        }
        registers.extend((0..2).map(|half| info(Reg::d(2 * quad + half), "Vector", RegisterKind::Packed)));
        let singles = (4 * quad..4 * quad + 4).filter(|number| *number < 32);
        registers.extend(singles.map(|number| info(Reg::s(number), "Vector", RegisterKind::Packed)));
    }
    registers
}

impl Cpu {
    #[inline]
    pub(super) fn status_cell(&self, unit: u16) -> &Cell<u32> {
        &self.status[usize::from(unit - APSR)]
    }

    #[inline]
    pub fn unit(&self, unit: u16) -> u32 {
        match unit {
            0..16 => self.r[usize::from(unit)],
            APSR..=CLAIM_IS_TAKEN => self.status_cell(unit).get(),
            VECTORS..COUNT => (self.vectors[usize::from(unit - VECTORS) / 2] >> (unit % 2 * 32)) as u32,
            _ => 0,
        }
    }

    /// Writes a unit without tracing it.
    pub fn set_unit(&mut self, unit: u16, value: u32) {
        match unit {
            0..16 => self.r[usize::from(unit)] = value,
            APSR => self.status_cell(unit).set(value & flags::APSR_BITS),
            FPSCR => self.status_cell(unit).set(value),
            P0 => self.status_cell(unit).set(value & 0xffff),
            VECTORS..COUNT => {
                let (double, shift) = (&mut self.vectors[usize::from(unit - VECTORS) / 2], unit % 2 * 32);
                *double = *double & !(0xffff_ffff << shift) | u64::from(value) << shift;
            }
            _ => return,
        }
        self.junk &= !(1 << unit);
    }

    /// Meaningful in a run that was observed from its start.
    pub fn is_junk(&self, unit: u16) -> bool {
        self.junk.unbounded_shr(unit.into()) & 1 == 1
    }

    /// Fills units with junk. Each `round` gives other junk.
    pub fn clobber(&mut self, units: u128, round: u32) {
        let seed = self.world.seed;
        let junk = |unit: u16| junk::register(seed, unit.into(), round);
        // Every input of a check and every call does this, so vector units skip `set_unit`.
        let vectors = (units >> VECTORS) as u64;
        for (index, double) in (0..32).zip(&mut self.vectors) {
            let (unit, [low, high]) = (VECTORS + 2 * index, [*double as u32, (*double >> 32) as u32]);
            let low = if vectors >> (2 * index) & 1 == 1 { junk(unit) } else { low };
            let high = if vectors >> (2 * index) & 2 == 2 { junk(unit + 1) } else { high };
            *double = u64::from(high) << 32 | u64::from(low);
        }
        each(units & ALL & ((1 << VECTORS) - 1)).for_each(|unit| self.set_unit(unit, junk(unit)));
        self.junk |= units;
    }
}
