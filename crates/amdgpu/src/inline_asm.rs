//! The constraints of inline asm.

use lanestep_bits::lane::mask;
use lanestep_machine::inline_asm::{Binder, Class, Units};
use lanestep_machine::{InstructionSet, RegisterSetting};
use lanestep_target::inline_asm::Binding;
use lanestep_target::intrinsic::Shape;
use lanestep_target::{Signature, Target};

use crate::gpu::Gpu;
use crate::launch::{RETURN_ADDRESS, mode};
use crate::register::{AGPR, EXEC, MODE, Registers, SCALARS, VCC};

const MOST_WORDS: u32 = 32;
/// Clear of the scratch descriptor, the return address and the stack pointer.
const FREE_SGPRS: std::ops::Range<u16> = 36..100;
const LASTING: [(u16, u32, &str); 3] =
    [(EXEC, u32::MAX, "EXEC"), (EXEC + 1, u32::MAX, "EXEC"), (MODE, u32::MAX, "MODE")];

pub(crate) struct Constraints {
    pub target: Target,
    pub gpu: Gpu,
}

/// An `i1` is a mask of lanes, which has no place among a lane's words.
fn words(shape: Shape) -> Option<u16> {
    (!shape.is_boolean() && (1..=MOST_WORDS).contains(&shape.words())).then(|| shape.words() as u16)
}

impl Binder for Constraints {
    fn set(&self) -> &'static dyn InstructionSet {
        &crate::Amdgpu
    }

    fn target(&self) -> &Target {
        &self.target
    }

    fn class(&self, code: &str, shape: Shape) -> Option<Class> {
        let file = match code {
            "v" => SCALARS..SCALARS + AGPR,
            "a" if self.gpu.has_agprs() => SCALARS + AGPR..SCALARS + 2 * AGPR,
            "s" | "r" => FREE_SGPRS,
            "i" | "n" | "I" | "J" | "A" | "B" | "C" | "DA" | "DB" => return Some(Class::Constant),
            _ => return None,
        };
        let words = words(shape)?;
        let starts = (file.start..=file.end - words).step_by(words.next_power_of_two().min(4).into());
        Some(Class::Registers(starts.map(|first| first..first + words).collect()))
    }

    fn find(&self, name: &str, shape: Shape) -> Option<Units> {
        let (named, words) = (self.register(name)?, words(shape)?);
        let units = named.start..named.start + words;
        let is_whole =
            named == units || named.len() == 1 && self.register(&self.print_register(&units, None)?)? == units;
        is_whole.then_some(units)
    }

    fn register(&self, name: &str) -> Option<Units> {
        Some(Registers::parse(name, self.gpu)?.ok()?.units())
    }

    /// Not the scratch descriptor, the pointers into the stack, or the last SGPRs, which llc may keep for itself.
    fn may_clobber(&self, unit: u16) -> bool {
        matches!(unit, 4..32 | 35..96 | SCALARS..) || unit & !1 == VCC
    }

    fn binding(&self, units: &Units) -> Binding {
        Binding { words: units.len() as u32, is_uniform: units.start < SCALARS, is_reversed: false }
    }

    fn file(&self, unit: u16) -> u16 {
        [SCALARS + AGPR, SCALARS].into_iter().find(|&first| first <= unit).unwrap_or(0)
    }

    fn print_register(&self, units: &Units, modifier: Option<char>) -> Option<String> {
        let registers = Registers { count: units.len() as u8, ..Registers::of_unit(units.start) };
        matches!(modifier, None | Some('r')).then(|| registers.to_string())
    }

    fn print_constant(&self, value: i64, shape: Shape, modifier: Option<char>) -> Option<String> {
        match (modifier, value) {
            (None, -16..=64) | (Some('c'), _) => Some(value.to_string()),
            (None, _) => Some(format!("{:#x}", value as u64 & mask(shape.bits().min(64)))),
            (Some('n'), _) => Some(value.wrapping_neg().to_string()),
            _ => None,
        }
    }

    fn surroundings(&self, function: &Signature, junk: u32) -> Vec<RegisterSetting> {
        let mode = mode(Some(function), &self.target, self.gpu).0;
        let all = [(MODE, mode), (RETURN_ADDRESS, junk), (RETURN_ADDRESS + 1, junk)];
        all.map(|(unit, value)| RegisterSetting { unit, values: vec![value] }).into()
    }

    fn lasting(&self) -> &'static [(u16, u32, &'static str)] {
        &LASTING
    }

    fn reaches_outside(&self, mnemonic: &str) -> bool {
        mnemonic.starts_with("s_barrier") || mnemonic.starts_with("exp")
    }
}
