//! The routines that GCC calls for a `switch` in Thumb-1, which has no `tbb`. The table follows the call, and the index
//! is in r0. They return to the case, and change no register but lr.

use lanestep_arm_common::runtime::{BASE, index_from};

use crate::cpu::Cpu;
use crate::isa::{DataType, Reg};

const TABLES: [(&str, DataType); 5] = [
    ("uqi", DataType::U8),
    ("sqi", DataType::S8),
    ("uhi", DataType::U16),
    ("shi", DataType::S16),
    ("si", DataType::WORD),
];
/// Their addresses come just before those of the other routines.
const FIRST: u64 = BASE - 4 * TABLES.len() as u64;

pub(super) fn address_of(name: &str) -> Option<u64> {
    let kind = name.strip_prefix("__gnu_thumb1_case_")?;
    TABLES.iter().position(|(own, _)| *own == kind).map(|index| FIRST + 4 * index as u64)
}

/// The type of the entries of the table that the routine at an address reads.
pub(super) fn at(address: u64) -> Option<DataType> {
    TABLES.get(index_from(FIRST, address)?).map(|(_, entry)| *entry)
}

/// Points lr at the case. Narrow entries count halfwords from the table, and words count bytes.
pub(super) fn choose(cpu: &mut Cpu, entry: DataType) {
    let (after_call, size) = (cpu.r(Reg::LR).known() & !1, entry.bits / 8);
    let (table, scale) = if size == 4 { (after_call.wrapping_add(2) & !3, 1) } else { (after_call, 2) };
    let index = cpu.r(Reg::r(0)).known();
    let offset = entry.value(cpu.load(table.wrapping_add(index.wrapping_mul(size)), entry)).known() as u32;
    cpu.set_r(Reg::LR, table.wrapping_add(offset.wrapping_mul(scale)) | 1);
}
