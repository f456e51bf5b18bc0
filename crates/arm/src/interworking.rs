//! The low bit of an address that is jumped to, which may pick between ARM and Thumb state.
//!
//! A run stays in the state that each instruction was assembled for. A CPU that is sent there in the other one faults,
//! or reads the bytes as other instructions.

use lanestep_arm_common::run::Jump;
use lanestep_machine::asm::{Destination, Directive};

use crate::Features;
use crate::program::Code;

impl Code {
    /// Says how a jump picks the state that the code at its target is not in, if it does.
    pub fn state_clash(&self, Jump { by, target, entry }: Jump) -> Option<String> {
        if by.is_some_and(|instruction| !self.interworks(instruction, target)) {
            return None;
        }
        let is_odd = target & 1 == 1;
        let is_thumb_there = match self.layout.destination(target & !1)? {
            // The caller is in the state of the function that it has called.
            Destination::Caller => self.is_thumb_at(entry)?,
            Destination::Instruction(next) => {
                // The linker sets the bit in a Thumb function's address, and here that is left even.
                self.is_thumb_at(next).filter(|&is_thumb| !is_thumb || is_odd || !self.starts_function(next))?
            }
            Destination::External(_) => return None,
        };
        let [parity, picked, found] = if is_odd { ["odd", "Thumb", "ARM"] } else { ["even", "ARM", "Thumb"] };
        (is_thumb_there != is_odd)
            .then(|| format!("{target:#x} is {parity}, which picks {picked} state, but {found} code is there"))
    }

    /// Whether the jump that this instruction has made takes its state from the address.
    fn interworks(&self, instruction: usize, target: u64) -> bool {
        let (inst, Ok(entry)) = (&self.insts[instruction], &self.entries[instruction]) else { return false };
        match entry.name() {
            "bx" | "bxaut" => true,
            // For a label, the linker picks the instruction that fits.
            "blx" => inst.imm as u32 != target as u32,
            "b" | "bl" => false,
            name if name == "pop" || name.starts_with("ld") => self.features.has(Features::V5T),
            _ => !inst.is_thumb() && self.features.has(Features::V7),
        }
    }

    /// `None` for what did not decode, and so has no address.
    fn is_thumb_at(&self, instruction: usize) -> Option<bool> {
        self.insts.get(instruction).filter(|inst| inst.return_address != 0).map(|inst| inst.is_thumb())
    }

    fn starts_function(&self, start: usize) -> bool {
        let marks_it = |directive: &Directive| match (directive.name.as_str(), directive.arguments.split_once(',')) {
            (".thumb_func", _) => directive.before == start,
            (".type", Some((name, _))) => self.layout.entry_of(name.trim()) == Some(start),
            _ => false,
        };
        self.layout.functions().any(|(_, entry)| entry == start) || self.layout.directives.iter().any(marks_it)
    }
}
