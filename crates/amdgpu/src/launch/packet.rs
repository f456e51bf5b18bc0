//! What the runtime puts in memory for a launch: the dispatch packet, the queue and the kernel's arguments.

use lanestep_machine::{Launch, Memory};
use lanestep_target::address::{DISPATCH_PACKET, KERNEL_ARGUMENTS, PRIVATE_APERTURE, QUEUE, SHARED_APERTURE};
use lanestep_target::{Address, Convention, Grid, Target};

use crate::abi::{KernargLayout, image};

/// A little-endian structure, built field by field.
struct Record(Vec<u8>);

impl Default for Record {
    /// With room for the longest, since every input of a check builds several.
    fn default() -> Record {
        Record(Vec::with_capacity(80))
    }
}

impl Record {
    /// Fields of `size` bytes each, from `offset` on. What is skipped is zero.
    fn at(mut self, offset: usize, size: usize, values: impl IntoIterator<Item = impl Into<u64>>) -> Record {
        self.0.resize(offset, 0);
        values.into_iter().for_each(|value| self.0.extend(&value.into().to_le_bytes()[..size]));
        self
    }

    fn write(self, address: u64, memory: &mut Memory) {
        memory.initialise(Address::global(address), &self.0);
    }
}

/// The workgroups of the whole grid, which includes those before the first that runs.
fn group_counts(grid: &Grid) -> [u32; 3] {
    std::array::from_fn(|axis| grid.first_group[axis].wrapping_add(grid.groups[axis]))
}

/// A kernel with no IR `has_own_arguments`: its whole segment is already in memory.
pub(crate) fn prepare_memory(target: &Target, launch: &Launch, has_own_arguments: bool, memory: &mut Memory) {
    let (sizes, counts) = (launch.grid.group_size, group_counts(launch.grid));
    let totals: [u32; 3] = std::array::from_fn(|axis| sizes[axis].wrapping_mul(counts[axis]));
    let dimensions = 1 + totals.iter().rposition(|&total| total > 1).unwrap_or(0) as u32;
    let packet = Record::default().at(2, 2, [dimensions]).at(4, 2, sizes).at(12, 4, totals);
    packet.at(40, 8, [KERNEL_ARGUMENTS, 0, 0]).write(DISPATCH_PACKET, memory);
    Record::default().at(0, 4, [SHARED_APERTURE, PRIVATE_APERTURE]).write(QUEUE + 0x40, memory);
    if has_own_arguments {
        return;
    }

    let mut implicit = KERNEL_ARGUMENTS;
    if let Some(signature) = launch.signature.filter(|signature| signature.convention == Convention::Kernel) {
        let layout = KernargLayout::new(signature, target);
        implicit += layout.implicit;
        if KernargLayout::has_legacy_header(target) {
            Record::default().at(0, 4, counts).at(12, 4, totals).at(24, 4, sizes).write(KERNEL_ARGUMENTS, memory);
        }
        for (index, (parameter, offset)) in signature.parameters.iter().zip(layout.offsets).enumerate() {
            if parameter.byref.is_none() {
                let address = Address::global(KERNEL_ARGUMENTS + offset);
                image::write(&parameter.ty, launch.argument(index, 0), address, memory);
            }
        }
    }
    // Before code object version 5, the implicit arguments start with the global offsets, which are zero.
    let version = launch.signature.and_then(|signature| signature.attribute("amdhsa_code_object_version"));
    let record = match version.or(target.option("amdhsa-code-object-version")) {
        Some(version) if version.starts_with(['2', '3', '4']) => Record::default().at(0, 8, [0_u64; 3]),
        _ => Record::default().at(0, 4, counts).at(12, 2, sizes).at(64, 2, [dimensions]),
    };
    record.write(implicit, memory);
    Record::default().at(0, 4, [PRIVATE_APERTURE, SHARED_APERTURE]).at(8, 8, [QUEUE]).write(implicit + 192, memory);
}
