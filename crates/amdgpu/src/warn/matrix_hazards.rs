//! The rows of the table of hazards that are about matrix instructions.

use super::hazards::{
    AGPR_WRITE, Gap, Hazard, MEMORY_READS, Named, Side, VALU_READS, VALU_WRITES_SGPR, VALU_WRITES_VGPR, hazard, side,
};
use crate::gpu::{GFX11, GFX12, GFX90A, GFX908, GFX950, Gpu, Gpus};
use crate::instruction::{Instruction, Op};
use crate::matrix;
use crate::register::{AGPR, EXEC, Registers};

const CDNA: Gpus = GFX908.to(GFX950);
const CDNA2_UP: Gpus = GFX90A.to(GFX950);

const fn timed(gpus: Gpus, first: Side, second: Side, wait_states: fn(&matrix::Op, &Op, Gpu) -> u8) -> Hazard {
    Hazard { gpus, first, second, gap: Gap::AfterMatrix(wait_states) }
}

pub(super) static ROWS: &[Hazard] = &[
    hazard(CDNA, VALU_WRITES_SGPR, UNDER_EXEC, 4),
    hazard(CDNA2_UP, VALU_WRITES_VGPR, READS, 2),
    hazard(GFX908, VALU_WRITES_VGPR, READS_VGPR, 2),
    hazard(GFX908, AGPR_WRITE, ADDS, 1),
    hazard(GFX908, AGPR_WRITE, MULTIPLIES, 3),
    timed(CDNA, WRITES, ADDS, |first, second, gpu| match second {
        Op::Matrix(second) => first.before_use_as_addend(second, gpu),
        _ => 0,
    }),
    timed(CDNA, WRITES, MULTIPLIES, |first, _, gpu| first.before_use_as_factor(gpu)),
    timed(CDNA, WRITES, VALU_READS, |first, _, gpu| first.before_vector_read(gpu)),
    timed(CDNA, WRITES, VALU_OVERWRITES, |first, _, gpu| first.before_vector_write(gpu)),
    timed(CDNA2_UP, WRITES, MEMORY_READS, |first, _, gpu| first.before_memory_read(gpu)),
    timed(CDNA, READS_ADDEND, VALU_OVERWRITES, |first, _, gpu| first.before_addend_is_overwritten(gpu)),
    Hazard { gpus: GFX11.or(GFX12), first: WRITES, second: MULTIPLIES, gap: Gap::VectorInstruction },
];

const WRITES: Side = side("this matrix instruction", |it| of(it, |op| Named::from_elem(op.destination, 1)));
const READS_ADDEND: Side = side("this matrix instruction's read of C", addend);
const ADDS: Side = side("a matrix instruction that takes its result as C", addend);
const MULTIPLIES: Side =
    side("a matrix instruction that multiplies its result", |it| of(it, |op| op.factors().collect()));
const READS: Side =
    side("a matrix instruction that reads it", |it| of(it, |op| op.factors().chain(op.addend()).collect()));
const READS_VGPR: Side = side(READS.description, |it| of(it, |op| op.factors().filter(|it| it.first < AGPR).collect()));
const UNDER_EXEC: Side =
    side("a matrix instruction under that EXEC", |it| of(it, |_| Named::from_elem(Registers::scalar(EXEC, 2), 1)));
const VALU_OVERWRITES: Side = side("a vector ALU write over it", VALU_WRITES_VGPR.registers);

fn addend(instruction: &Instruction) -> Named {
    of(instruction, |op| op.addend().into_iter().collect())
}

fn of(instruction: &Instruction, pick: fn(&matrix::Op) -> Named) -> Named {
    if let Op::Matrix(op) = &instruction.op { pick(op) } else { Named::new() }
}
