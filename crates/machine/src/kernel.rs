//! A kernel that comes without IR, as its own directives and metadata describe it.

use lanestep_target::Grid;

use crate::{Format, Memory};

pub trait Kernel {
    /// `None` if there is no metadata to list them.
    fn arguments(&self) -> Option<&[Argument]>;

    fn required_group_size(&self) -> Option<[u32; 3]>;

    /// The most work-items in a workgroup.
    fn most_items(&self) -> u32;

    /// The bytes of LDS that it has before any that the launch adds.
    fn fixed_lds(&self) -> u32;

    /// The workgroup that it demands, or else a likely one.
    fn group_size(&self, wave_size: u32) -> [u32; 3];

    /// The arguments that the runtime passes after the kernel's own.
    fn write_hidden_arguments(&self, grid: &Grid, memory: &mut Memory);
}

pub struct Argument {
    /// Empty if the metadata has none.
    pub name: String,
    /// As the source language spells it; may be empty.
    pub type_name: String,
    pub offset: u64,
    pub size: u64,
    pub passing: Passing,
    /// The type of its scalars or, for a pointer, of those that it leads to.
    pub element: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Value,
    GlobalPointer,
    LdsPointer,
}
