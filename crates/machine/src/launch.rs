//! Everything that decides a run.

use lanestep_bits::Bits;
use lanestep_target::{Grid, Signature};

/// A register's value at the start, set by the user. It wins over the calling convention.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterSetting {
    pub unit: u16,
    /// One value for each wave lane, or one for all.
    pub values: Vec<u32>,
}

/// The start of a run, apart from memory.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    /// The index of the first instruction.
    pub entry: usize,
    /// The function's name, under which its kernel descriptor is found.
    pub name: &'a str,
    /// `None` for bare asm: only the stack pointer, return address and EXEC are set, running off the end
    /// finishes, and there is no result.
    pub signature: Option<&'a Signature>,
    /// For each parameter: its leaves for each work-item, or one set of leaves for all of them.
    pub arguments: &'a [Vec<Vec<Bits>>],
    pub grid: &'a Grid,
    pub registers: &'a [RegisterSetting],
    /// The user's launch layout, in the form of [`crate::Program::launch_layout`].
    pub layout: Option<&'a str>,
    /// The seed of the junk functions.
    pub seed: u64,
    /// Moves the incoming stack pointer by this multiple of 16 bytes, so that it is aligned to no more by chance.
    pub stack_shift: u32,
    /// Whether to look for warnings, and track pending registers.
    pub diagnose: bool,
}

impl<'a> Launch<'a> {
    /// From the first instruction, with no arguments and no diagnosis.
    pub fn bare(grid: &'a Grid) -> Self {
        Self {
            entry: 0,
            name: "",
            signature: None,
            arguments: &[],
            grid,
            registers: &[],
            layout: None,
            seed: 1,
            stack_shift: 0,
            diagnose: false,
        }
    }

    /// The leaves of one work-item's argument.
    pub fn argument(&self, parameter: usize, item: u32) -> &[Bits] {
        let items = &self.arguments[parameter];
        &items[item as usize % items.len()]
    }
}
