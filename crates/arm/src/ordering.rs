//! The order that instructions give. ARMv8's `stl` and `lda` forms carry their own, and so does a call of the runtime.

use lanestep_arm_common::ordering::{Barrier, Carried, Orders};

use crate::program::Code;

impl Orders for Code {
    fn barrier(&self, instruction: usize) -> Barrier {
        match self.mnemonic(instruction) {
            "dmb" | "dsb" => Barrier::with_option(&self.layout.statements[instruction].operands),
            _ => Barrier::FULL,
        }
    }

    fn carried(&self, instruction: usize) -> Carried {
        let carries = |prefix| self.mnemonic(instruction).starts_with(prefix) || self.is_call(instruction);
        Carried { acquires: carries("lda"), releases: carries("stl"), ..Carried::default() }
    }

    fn releases_by_store_barrier(&self) -> bool {
        self.abi.releases_by_store_barrier
    }
}

impl Code {
    fn mnemonic(&self, instruction: usize) -> &str {
        self.entries[instruction].as_ref().map_or("", |entry| entry.name())
    }

    /// An access by an instruction that only jumps is that of the routine that it leads to.
    fn is_call(&self, instruction: usize) -> bool {
        let meaning = || self.insts[instruction].meaning(&self.abi);
        let is_plain_access = ["ldr", "str"].iter().any(|start| self.mnemonic(instruction).starts_with(start));
        !is_plain_access && meaning().is_ok_and(|meaning| !meaning.exits.is_empty() && meaning.accesses.is_empty())
    }
}
