//! Finds reads of registers that nothing wrote.

use lanestep_machine::SourceLine;
use rustc_hash::FxHashSet;

use crate::instruction::Instruction;
use crate::register::{AGPR, Registers, VCC};
use crate::uses::Role;
use crate::wave::Wave;

/// The register units that llc says it leaves undefined on purpose, in comments like `; implicit-def: $vgpr0_vgpr1`.
#[derive(Default)]
pub(crate) struct Undefined(FxHashSet<u16>);

impl Undefined {
    pub fn from_comments(lines: &[SourceLine]) -> Undefined {
        let unit = |name: &str| {
            let (file, number) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
            let number = number.parse::<u8>().map(u16::from);
            match file {
                "vgpr" => Some(Registers::vector(number.ok()?, 1)),
                "agpr" => Some(Registers::vector(AGPR + number.ok()?, 1)),
                "sgpr" => Some(Registers::scalar(number.ok()?, 1)),
                "vcc" => Some(Registers::scalar(VCC, 2)),
                _ => None,
            }
        };
        let lists = lines.iter().filter_map(|line| line.text.split_once("; implicit-def:").map(|(_, list)| list));
        Undefined(
            lists.flat_map(|list| list.split(['$', '_', ' '])).filter_map(unit).flat_map(Registers::units).collect(),
        )
    }
}

/// An operand that the instruction computes with, although it is junk in all of its registers and all active lanes.
/// Compilers often leave part of an operand undefined, where that part does not matter.
pub(crate) fn unwritten(instruction: &Instruction, wave: &Wave, undefined: &Undefined) -> Option<Registers> {
    let active = wave.exec();
    let is_junk = |unit| !undefined.0.contains(&unit) && wave.junk_lanes(Registers::of_unit(unit)) & active == active;
    instruction.uses.with(|role| role == Role::Read).find(|registers| active != 0 && registers.units().all(is_junk))
}
