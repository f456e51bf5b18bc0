//! Scalar floating point, in half, single and double precision.

mod arithmetic;
mod convert;
mod transfer;

use crate::Features;
use crate::catalogue::Family;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Int, LowBits, Reg};
use crate::vector::Running;

pub(crate) const FAMILIES: &[Family] = &[
    ("VFP arithmetic", arithmetic::DEFS),
    ("VFP conversions", convert::DEFS),
    ("VFP moves", transfer::MOVES),
    ("VFP loads and stores", transfer::MEMORY),
];

const VFP: Def = Def::needs(Features::VFP2).shape(scalar);
const FLOATS: Def = VFP.types("f16 f32 f64");

/// What the instruction's definition makes of a lane of its source, under the FPSCR's modes.
fn result(cpu: &Cpu, inst: &Inst, source_index: u32) -> Int {
    Running::scalar(cpu, inst).lane(0).reading(source_index).result(inst.operation)
}

fn scalar(cpu: &mut Cpu, inst: &Inst) {
    write(cpu, inst.d, inst.ty, result(cpu, inst, 0));
}

/// Writes a scalar. A half goes in the bottom of its S register, and clears the top.
fn write(cpu: &mut Cpu, register: Reg, ty: DataType, value: impl LowBits) {
    cpu.set_lane(register, ty, 0, value);
    if ty.bits == 16 {
        cpu.next_lane();
        cpu.set_lane(register, ty, 1, 0);
    }
}
