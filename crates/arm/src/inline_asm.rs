//! The constraints of inline asm, and the modifiers of its operands.

use lanestep_machine::inline_asm::{Binder, Class, Units};
use lanestep_machine::{InstructionSet, RegisterSetting};
use lanestep_target::inline_asm::Binding;
use lanestep_target::intrinsic::Shape;
use lanestep_target::{Signature, Target};

use crate::cpu::fpscr;
use crate::cpu::units::{self, APSR, FPSCR, VECTORS};
use crate::isa::Reg;

const LINK: u16 = 14;
/// The FPSCR's bits that an instruction may set in passing: the exceptions, saturation and the flags.
const STATUS: u32 = 0x9f | fpscr::SATURATED | fpscr::NZCV;
const LASTING: [(u16, u32, &str); 2] = [(FPSCR, !STATUS, "the float mode"), (13, u32::MAX, "sp")];

pub(crate) struct Constraints(pub Target);

impl Constraints {
    /// A big-endian vector's lanes depend on the type that llc takes its register class to have.
    fn words(&self, shape: Shape) -> Option<u16> {
        let is_plain = shape.lanes.is_none() || !self.0.is_big_endian() && !shape.is_boolean();
        (is_plain && matches!(shape.words(), 1 | 2 | 4)).then(|| shape.words() as u16)
    }
}

/// The register that is all of `units`, or for core registers the first.
fn whole(units: &Units) -> Reg {
    match (units.start.checked_sub(VECTORS), units.len()) {
        (None, _) => Reg::r(units.start as u8),
        (Some(first), 1) => Reg::s(first as u8),
        (Some(first), 2) => Reg::d(first as u8 / 2),
        (Some(first), _) => Reg::q(first as u8 / 4),
    }
}

/// For the picture. d16 and up have no halves with names.
pub(crate) fn unit_name(unit: u16) -> String {
    match unit.checked_sub(VECTORS) {
        Some(number @ 32..) => format!("d{}[{}]", number / 2, number % 2),
        _ => whole(&(unit..unit + 1)).to_string(),
    }
}

impl Binder for Constraints {
    fn set(&self) -> &'static dyn InstructionSet {
        &crate::Arm
    }

    fn target(&self) -> &Target {
        &self.0
    }

    fn class(&self, code: &str, shape: Shape) -> Option<Class> {
        let within = |file: Units, step: u16| {
            let words = self.words(shape).filter(|&words| words <= 2 || file.start >= VECTORS)?;
            let starts = (file.start..=file.end - words).step_by(words.max(step).into());
            Some(starts.map(|first| first..first + words).collect::<Vec<_>>())
        };
        Some(match code {
            "r" => Class::Registers(within(0..13, 1)?),
            "l" => Class::Registers(within(0..8, 1)?),
            "h" => Class::Registers(within(8..13, 1)?),
            "Te" => Class::Registers(within(0..13, 2)?),
            "To" => Class::Registers(within(1..12, 2)?),
            // From the top, to leave the few that `x` may have.
            "w" | "t" => Class::Registers(within(VECTORS..VECTORS + 32, 1)?.into_iter().rev().collect()),
            "x" => Class::Registers(within(VECTORS..VECTORS + 16, 1)?),
            "i" | "n" | "j" | "I" | "J" | "K" | "L" | "M" | "N" | "O" => Class::Constant,
            "m" | "o" | "Q" | "Um" | "Un" | "Uq" | "Us" | "Ut" | "Uv" | "Uy" => Class::Memory(within(0..8, 1)?),
            _ => return None,
        })
    }

    fn find(&self, name: &str, shape: Shape) -> Option<Units> {
        let (named, words) = (self.register(name)?, self.words(shape)?);
        let units = named.start..named.start + words;
        let is_pair = words == 2 && units.end <= 13;
        (named == units && named.start != APSR || is_pair).then_some(units)
    }

    fn register(&self, name: &str) -> Option<Units> {
        if name == "cc" {
            return Some(APSR..APSR + 1);
        }
        let register = Reg::parse(name).filter(|&register| units::of(register) != 0)?;
        Some(units::first(register)..units::first(register) + register.bits() as u16 / 32)
    }

    /// Not those that may be the frame pointer, the base pointer or the platform's.
    fn may_clobber(&self, unit: u16) -> bool {
        !matches!(unit, 6 | 7 | 9 | 11 | 13 | 15)
    }

    fn binding(&self, units: &Units) -> Binding {
        let is_reversed = self.0.is_big_endian() && units.start < VECTORS;
        Binding { words: units.len() as u32, is_uniform: false, is_reversed }
    }

    fn file(&self, unit: u16) -> u16 {
        if unit < VECTORS { 0 } else { VECTORS }
    }

    fn print_register(&self, units: &Units, modifier: Option<char>) -> Option<String> {
        let (register, high_first) = (whole(units), u8::from(self.0.is_big_endian()));
        Some(match (modifier, register.is_core(), units.len()) {
            (None | Some('P' | 'q'), ..) => register.to_string(),
            (Some('a'), true, 1) => format!("[{register}]"),
            (Some('Q'), true, 2) => register.plus(high_first).to_string(),
            (Some('R'), true, 2) => register.plus(1 - high_first).to_string(),
            (Some('H'), true, 2) => register.plus(1).to_string(),
            (Some('M'), true, 1) => format!("{{{register}}}"),
            (Some('M'), true, 2) => format!("{{{register}, {}}}", register.plus(1)),
            (Some('y'), false, 1) => format!("d{}[{}]", register.number / 2, register.number % 2),
            (Some('e'), false, 4) => Reg::d(2 * register.number).to_string(),
            (Some('f'), false, 4) => Reg::d(2 * register.number + 1).to_string(),
            _ => return None,
        })
    }

    fn print_constant(&self, value: i64, _: Shape, modifier: Option<char>) -> Option<String> {
        Some(match modifier {
            None => format!("#{value}"),
            Some('c' | 'a') => value.to_string(),
            Some('n') => value.wrapping_neg().to_string(),
            Some('B') => (!value).to_string(),
            Some('L') => (value & 0xffff).to_string(),
            _ => return None,
        })
    }

    fn print_memory(&self, address: &Units, modifier: Option<char>) -> Option<String> {
        match modifier {
            None => Some(format!("[{}]", whole(address))),
            Some('m') => Some(whole(address).to_string()),
            _ => None,
        }
    }

    fn surroundings(&self, _: &Signature, junk: u32) -> Vec<RegisterSetting> {
        let all = [(LINK, junk), (FPSCR, fpscr::NO_TAIL_PREDICATION | junk & STATUS)];
        all.map(|(unit, value)| RegisterSetting { unit, values: vec![value] }).into()
    }

    fn lasting(&self) -> &'static [(u16, u32, &'static str)] {
        &LASTING
    }

    fn reaches_outside(&self, mnemonic: &str) -> bool {
        ["ldrex", "strex", "ldaex", "stlex", "clrex"].iter().any(|start| mnemonic.starts_with(start))
    }
}
