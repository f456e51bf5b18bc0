//! Scalar floating point, in half, single and double precision.

mod arithmetic;
mod convert;
mod transfer;

use crate::Features;
use crate::catalogue::Family;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, LowBits, Reg};
use crate::vector::Lanes;

pub(crate) const FAMILIES: &[Family] = &[
    ("VFP arithmetic", arithmetic::DEFS),
    ("VFP conversions", convert::DEFS),
    ("VFP moves", transfer::MOVES),
    ("VFP loads and stores", transfer::MEMORY),
];

const VFP: Def = Def::needs(Features::VFP2).shape(scalar);
const FLOATS: Def = VFP.types("f16 f32 f64");

/// A VFP instruction's operands: one lane, under the FPSCR's modes.
fn operands<'a>(cpu: &'a Cpu, inst: &'a Inst) -> Lanes<'a> {
    Lanes { is_scalar: true, ..Lanes::new(cpu, inst, 0) }
}

fn scalar(cpu: &mut Cpu, inst: &Inst) {
    write(cpu, inst.d, inst.ty, operands(cpu, inst).result());
}

/// Writes a scalar. A half goes in the bottom of its S register, and clears the top.
fn write(cpu: &mut Cpu, register: Reg, ty: DataType, value: impl LowBits) {
    cpu.set_lane(register, ty, 0, value);
    if ty.bits == 16 {
        cpu.next_lane();
        cpu.set_lane(register, ty, 1, 0);
    }
}
