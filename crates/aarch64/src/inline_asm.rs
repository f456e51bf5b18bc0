//! The constraints of inline asm, and the modifiers of its operands.

use lanestep_arm_common::run::Processor;
use lanestep_machine::inline_asm::{Binder, Class, Units};
use lanestep_machine::{InstructionSet, RegisterSetting};
use lanestep_target::inline_asm::Binding;
use lanestep_target::intrinsic::Shape;
use lanestep_target::{Signature, Target};

use crate::cpu::Cpu;
use crate::cpu::units::{self, FPCR, FPSR, NZCV, VECTORS};
use crate::isa::Reg;

const SP: u16 = 2 * Reg::STACK as u16;
const LASTING: [(u16, u32, &str); 3] =
    [(FPCR, u32::MAX, "the float mode"), (SP, u32::MAX, "sp"), (SP + 1, u32::MAX, "sp")];

pub(crate) struct Constraints(pub Target);

impl Constraints {
    /// A big-endian vector's lanes depend on the type that llc takes its register class to have.
    fn words(&self, shape: Shape, first: u16) -> Option<u16> {
        let has_plain_lanes = shape.lanes.is_none() || !(self.0.is_big_endian() || shape.is_boolean());
        let words = shape.words() as u16;
        (has_plain_lanes && (matches!(words, 1 | 2) || words == 4 && first >= VECTORS)).then_some(words)
    }

    /// A value's units in each of these registers.
    fn within(&self, shape: Shape, registers: impl Iterator<Item = Reg>) -> Option<Vec<Units>> {
        registers.map(units::first).map(|first| Some(first..first + self.words(shape, first)?)).collect()
    }
}

impl Binder for Constraints {
    fn set(&self) -> &'static dyn InstructionSet {
        &crate::Aarch64
    }

    fn target(&self) -> &Target {
        &self.0
    }

    fn class(&self, code: &str, shape: Shape) -> Option<Class> {
        let general = |numbers: std::ops::Range<u8>| self.within(shape, numbers.filter(|it| *it != 18).map(Reg::x));
        // From the top, to leave the few that `x` and `y` may have.
        let vectors = |count: u8| self.within(shape, (0..count).rev().map(Reg::q));
        Some(match code {
            "r" => Class::Registers(general(0..31)?.into_iter().filter(|it| it.start != 2 * 29).collect()),
            "Uci" => Class::Registers(general(8..12)?),
            "Ucj" => Class::Registers(general(12..16)?),
            "w" => Class::Registers(vectors(32)?),
            "x" => Class::Registers(vectors(16)?),
            "y" => Class::Registers(vectors(8)?),
            "i" | "n" | "I" | "J" | "K" | "L" | "M" | "N" => Class::Constant,
            "m" | "o" | "Q" => Class::Memory(general(0..16)?),
            _ => return None,
        })
    }

    fn find(&self, name: &str, shape: Shape) -> Option<Units> {
        self.within(shape, Reg::parse(name).into_iter().filter(|it| it.number < Reg::STACK || !it.is_general()))?.pop()
    }

    /// To name any part of a register in a clobber is to name it all.
    fn register(&self, name: &str) -> Option<Units> {
        if matches!(name, "cc" | "nzcv") {
            return Some(NZCV..NZCV + 1);
        }
        let part = Reg::parse(name.split('.').next()?).filter(|register| !register.is_zero())?;
        Some(Cpu::units_of(if part.is_general() { Reg::x(part.number) } else { Reg::q(part.number) }))
    }

    /// Not those that may be the platform's, the base pointer or the frame pointer.
    fn may_clobber(&self, unit: u16) -> bool {
        !matches!(unit / 2, 18 | 19 | 29 | 31)
    }

    fn binding(&self, units: &Units) -> Binding {
        Binding { words: units.len() as u32, is_uniform: false, is_reversed: false }
    }

    fn file(&self, unit: u16) -> u16 {
        if unit >= VECTORS { VECTORS } else { 0 }
    }

    /// With no modifier, llc names the whole x or v register.
    fn print_register(&self, units: &Units, modifier: Option<char>) -> Option<String> {
        let Some(index) = units.start.checked_sub(VECTORS) else {
            let number = (units.start / 2) as u8;
            return match modifier {
                None | Some('x') => Some(Reg::x(number).to_string()),
                Some('w') => Some(Reg::w(number).to_string()),
                Some('a') => Some(format!("[{}]", Reg::x(number))),
                _ => None,
            };
        };
        let letter = modifier.unwrap_or('v');
        "vbhsdq".contains(letter).then(|| format!("{letter}{}", index / 4))
    }

    fn print_constant(&self, value: i64, _: Shape, modifier: Option<char>) -> Option<String> {
        match modifier {
            Some(letter @ ('w' | 'x')) if value == 0 => Some(format!("{letter}zr")),
            None | Some('w' | 'x' | 'c') => Some(value.to_string()),
            Some('n') => Some(value.wrapping_neg().to_string()),
            _ => None,
        }
    }

    fn print_memory(&self, address: &Units, modifier: Option<char>) -> Option<String> {
        self.print_register(address, Some('a')).filter(|_| matches!(modifier, None | Some('a')))
    }

    fn surroundings(&self, _: &Signature, junk: u32) -> Vec<RegisterSetting> {
        let setting = |unit| RegisterSetting { unit, values: vec![junk] };
        Cpu::units_of(Reg::LR).chain([FPSR]).map(setting).collect()
    }

    fn lasting(&self) -> &'static [(u16, u32, &'static str)] {
        &LASTING
    }

    fn reaches_outside(&self, mnemonic: &str) -> bool {
        ["ldx", "ldax", "stx", "stlx", "clrex"].iter().any(|start| mnemonic.starts_with(start))
    }
}
