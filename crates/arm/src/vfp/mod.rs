//! Scalar floating point, in half, single and double precision.

mod arithmetic;
mod convert;
mod transfer;

use crate::Features;
use crate::catalogue::Family;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Reg};

pub(crate) const FAMILIES: &[Family] = &[
    ("VFP arithmetic", arithmetic::DEFS),
    ("VFP conversions", convert::DEFS),
    ("VFP moves", transfer::MOVES),
    ("VFP loads and stores", transfer::MEMORY),
];

const FLOATS: Def = Def::needs(Features::VFP2).types("f16 f32 f64");

/// Writes a scalar. A half goes in the bottom of its S register, and clears the top.
fn write(cpu: &mut Cpu, register: Reg, ty: DataType, value: u64) {
    cpu.set_lane(register, ty, 0, value);
    if ty.bits == 16 {
        cpu.next_lane();
        cpu.set_lane(register, ty, 1, 0);
    }
}
