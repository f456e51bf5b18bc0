//! The arguments that the runtime passes after a kernel's own.

use lanestep_target::Grid;
use lanestep_target::address::{PRIVATE_APERTURE, QUEUE, SHARED_APERTURE};

/// Where code object version 5 puts those that describe the launch, and their sizes. LLVM's AMDGPUUsage lists them.
const VERSION_5: [(&str, u64, u64); 16] = [
    ("blockcountx", 0, 4),
    ("blockcounty", 4, 4),
    ("blockcountz", 8, 4),
    ("groupsizex", 12, 2),
    ("groupsizey", 14, 2),
    ("groupsizez", 16, 2),
    ("remainderx", 18, 2),
    ("remaindery", 20, 2),
    ("remainderz", 22, 2),
    ("globaloffsetx", 40, 8),
    ("globaloffsety", 48, 8),
    ("globaloffsetz", 56, 8),
    ("griddims", 64, 2),
    ("privatebase", 192, 4),
    ("sharedbase", 196, 4),
    ("queueptr", 200, 8),
];
pub(super) const VERSION_5_BYTES: u64 = 256;

pub(super) struct Hidden {
    /// Such as `groupsizex`.
    pub kind: String,
    pub offset: u64,
    pub size: u64,
}

impl Hidden {
    pub fn of_version_5(start: u64) -> Vec<Hidden> {
        VERSION_5
            .iter()
            .map(|&(kind, offset, size)| Hidden { kind: kind.to_owned(), offset: start + offset, size })
            .collect()
    }

    /// Offsets, remainders and the runtime's services are all zero.
    pub fn value(&self, grid: &Grid) -> u64 {
        let axis = ["x", "y", "z"].iter().position(|axis| self.kind.ends_with(axis)).unwrap_or(0);
        let is_spread = |axis: &usize| grid.group_size[*axis] > 1 || grid.groups[*axis] > 1;
        match self.kind.trim_end_matches(['x', 'y', 'z']) {
            "blockcount" => grid.first_group[axis].wrapping_add(grid.groups[axis]).into(),
            "groupsize" => grid.group_size[axis].into(),
            "griddims" => 1 + (0..3).rfind(is_spread).unwrap_or(0) as u64,
            "privatebase" => PRIVATE_APERTURE.into(),
            "sharedbase" => SHARED_APERTURE.into(),
            "queueptr" => QUEUE,
            _ => 0,
        }
    }
}
