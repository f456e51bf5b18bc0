//! The registers that an instruction reads and writes, known without running it.

use smallvec::SmallVec;

use crate::register::{NULL, Registers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Read,
    /// Read to be copied or stored unchanged, as spills and moves of undefined values are: junk is no mistake here.
    Copied,
    Written,
    /// Written in part, keeping the rest: one half, one byte or one lane.
    Merged,
}

/// Feeds the warnings, the inferred launch layout, the size of the register file and what views show.
#[derive(Clone, Debug, Default)]
pub(crate) struct Uses {
    pub registers: SmallVec<[(Registers, Role); 4]>,
    /// It reaches registers by an index found at run time.
    pub indexed: bool,
}

impl Uses {
    pub fn add(&mut self, registers: Registers, role: Role) {
        if registers.vector || registers.first != NULL {
            self.registers.push((registers, role));
        }
    }

    pub fn read(&mut self, registers: Registers) {
        self.add(registers, Role::Read);
    }

    pub fn write(&mut self, registers: Registers) {
        self.add(registers, Role::Written);
    }

    pub fn reads(&self) -> impl Iterator<Item = Registers> {
        self.with(|role| matches!(role, Role::Read | Role::Copied))
    }

    pub fn writes(&self) -> impl Iterator<Item = Registers> {
        self.with(|role| matches!(role, Role::Written | Role::Merged))
    }

    pub fn with(&self, wanted: fn(Role) -> bool) -> impl Iterator<Item = Registers> {
        self.registers.iter().filter(move |(_, role)| wanted(*role)).map(|(registers, _)| *registers)
    }
}
