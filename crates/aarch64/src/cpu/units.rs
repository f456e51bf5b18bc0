//! All register state as a row of 32-bit units, which is how the views and the calling convention see it.

use std::cell::Cell;
use std::ops::{BitAnd, BitOr, Not};

use lanestep_machine::{RegisterInfo, RegisterKind, junk};

use super::{Cpu, flags};
use crate::Features;
use crate::isa::{Bank, Reg, Shape};

// Units 0 to 63 are x0 to x30 and sp, each with its low half first.
pub(crate) const NZCV: u16 = 64;
pub(crate) const FPCR: u16 = 65;
pub(crate) const FPSR: u16 = 66;
/// The exclusive monitor, which no view shows: whether it holds a claim, and the two halves of its address.
pub(super) const HAS_CLAIM: u16 = 67;
pub(super) const CLAIMED: [u16; 2] = [68, 69];
/// Whether an interrupt or another core spoils the claim that a store is about to use. Nothing writes it: in a run that
/// is the referee's choice, and in terms it is an unknown, a new one at each step.
pub(super) const CLAIM_IS_TAKEN: u16 = 70;
pub(super) const STATUS_COUNT: usize = (CLAIM_IS_TAKEN - NZCV + 1) as usize;
/// v0. Each vector register takes four units from here.
pub(crate) const VECTORS: u16 = 128;
pub(crate) const COUNT: u16 = VECTORS + 128;

/// A set of units: a bit for each of those before [`VECTORS`], and for each from there on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Units([u128; 2]);

impl Units {
    pub const NONE: Self = Self([0; 2]);
    /// Those of every register.
    pub const ALL: Self = Self([(1 << (FPSR + 1)) - 1, u128::MAX]);

    pub fn run(first: u16, count: u32) -> Self {
        let bits = ((1 << count) - 1) << (first % VECTORS);
        Self(if first < VECTORS { [bits, 0] } else { [0, bits] })
    }

    pub fn one(unit: u16) -> Self {
        Self::run(unit, 1)
    }

    /// Those that hold the bits which an operand names.
    pub fn of(register: Reg) -> Self {
        if is_state(register) { Self::run(first(register), register.bits().div_ceil(32)) } else { Self::NONE }
    }

    /// Those of the x or v register that it is part of, all of which writing it sets.
    pub fn around(register: Reg) -> Self {
        if is_state(register) {
            Self::run(first(register), if register.is_general() { 2 } else { 4 })
        } else {
            Self::NONE
        }
    }

    pub fn has(self, unit: u16) -> bool {
        unit < COUNT && self & Self::one(unit) != Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = u16> {
        [0, VECTORS].into_iter().zip(self.0).flat_map(|(first, mut left)| {
            std::iter::from_fn(move || {
                let unit = (left != 0).then(|| first + left.trailing_zeros() as u16)?;
                left &= left - 1;
                Some(unit)
            })
        })
    }
}

impl BitOr for Units {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl BitAnd for Units {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

/// The other registers' units.
impl Not for Units {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not)) & Self::ALL
    }
}

/// The zero register and an absent operand are constants of the instruction.
pub(super) fn is_state(register: Reg) -> bool {
    register.is_present() && !register.is_zero()
}

pub(crate) fn first(register: Reg) -> u16 {
    let number = u16::from(register.number);
    if register.is_general() { 2 * number } else { VECTORS + 4 * number }
}

pub(crate) fn describe(features: Features) -> Vec<RegisterInfo> {
    let info = |register: Reg| RegisterInfo {
        name: register.to_string(),
        group: if register.is_general() { "General" } else { "Vector" },
        kind: if register.bank == Bank::General { RegisterKind::Scalar } else { RegisterKind::Packed },
        first_unit: first(register),
        units: (register.bits() / 32) as u16,
    };
    let status = |name: &str, first_unit, fields: &[_]| RegisterInfo {
        name: name.to_owned(),
        group: "Flags",
        kind: RegisterKind::Flags(fields.to_vec()),
        first_unit,
        units: 1,
    };
    let general = (0..Reg::STACK).flat_map(|number| [Reg::x(number), Reg::w(number)]).chain([Reg::SP]);
    let mut registers: Vec<_> = general.map(info).collect();
    registers.push(status("nzcv", NZCV, &[("N", 31, 1), ("Z", 30, 1), ("C", 29, 1), ("V", 28, 1)]));
    if features.has(Features::FP) {
        registers.push(status("fpcr", FPCR, &[("AHP", 26, 1), ("DN", 25, 1), ("FZ", 24, 1), ("RMode", 22, 2)]));
        registers.push(status("fpsr", FPSR, &[("QC", 27, 1), ("IXC", 4, 1), ("OFC", 2, 1), ("IOC", 0, 1)]));
        let parts = [Shape::vector(128, 8), Shape::scalar(64), Shape::scalar(32)];
        registers.extend((0..32).flat_map(|number| parts.map(|part| info(Reg::new(part, number)))));
    }
    registers
}

pub(crate) fn low_names(register: &RegisterInfo) -> Vec<(String, u32)> {
    let (views, number): (&[(char, u32)], _) = match register.name.split_at_checked(1) {
        Some(("x", number)) => (&[('w', 32)], number),
        Some(("v", number)) => (&[('q', 128), ('d', 64), ('s', 32), ('h', 16), ('b', 8)], number),
        _ => return Vec::new(),
    };
    views.iter().map(|(letter, bits)| (format!("{letter}{number}"), *bits)).collect()
}

impl Cpu {
    #[inline]
    pub(super) fn status_cell(&self, unit: u16) -> &Cell<u32> {
        &self.status[usize::from(unit - NZCV)]
    }

    #[inline]
    pub fn unit(&self, unit: u16) -> u32 {
        match unit {
            0..NZCV => (self.x[usize::from(unit / 2)] >> (unit % 2 * 32)) as u32,
            NZCV..=CLAIM_IS_TAKEN => self.status_cell(unit).get(),
            VECTORS..COUNT => (self.vectors[usize::from(unit - VECTORS) / 2] >> (unit % 2 * 32)) as u32,
            _ => 0,
        }
    }

    /// Writes a unit without tracing it.
    pub fn set_unit(&mut self, unit: u16, value: u32) {
        let set_half = |pair: &mut u64| {
            let shift = unit % 2 * 32;
            *pair = *pair & !(0xffff_ffff << shift) | u64::from(value) << shift;
        };
        match unit {
            0..NZCV => set_half(&mut self.x[usize::from(unit / 2)]),
            NZCV..=FPSR => self.status_cell(unit).set(value & flags::bits_of(unit)),
            VECTORS..COUNT => set_half(&mut self.vectors[usize::from(unit - VECTORS) / 2]),
            _ => return,
        }
        self.junk = self.junk & !Units::one(unit);
    }

    /// Meaningful in a run that was observed from its start.
    pub fn is_junk(&self, unit: u16) -> bool {
        self.junk.has(unit)
    }

    /// Fills units with junk. Each `round` gives other junk.
    pub fn clobber(&mut self, units: Units, round: u32) {
        let seed = self.world.seed;
        let junk = |unit: u16| junk::register(seed, unit.into(), round);
        // Every input of a check and every call does this, so pairs of units skip `set_unit`.
        for (first, pairs, bits) in [(0, &mut self.x[..32], units.0[0]), (VECTORS, &mut self.vectors, units.0[1])] {
            for (index, pair) in (0..).zip(pairs) {
                let (unit, wanted) = (first + 2 * index, bits >> (2 * index));
                let low = if wanted & 1 == 1 { junk(unit) } else { *pair as u32 };
                let high = if wanted & 2 == 2 { junk(unit + 1) } else { (*pair >> 32) as u32 };
                *pair = u64::from(high) << 32 | u64::from(low);
            }
        }
        (NZCV..=FPSR).filter(|unit| units.has(*unit)).for_each(|unit| self.set_unit(unit, junk(unit)));
        self.junk = self.junk | units;
    }
}
