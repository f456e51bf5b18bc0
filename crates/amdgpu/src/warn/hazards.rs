//! The dependencies that the hardware does not check, from the tables of required wait states in AMD's ISA manuals.
//!
//! A hazard is two instructions that share a register and come too close. Rows for instructions that are not modelled
//! are left out.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::matrix_hazards;
use crate::control;
use crate::gpu::{GFX6, GFX7, GFX8, GFX9, GFX11, GFX90A, GFX908, GFX942, GFX950, Gpu, Gpus};
use crate::instruction::{Instruction, Op};
use crate::matrix;
use crate::register::{EXEC, M0, Registers, VCC};
use crate::valu::{Family, Traits};

pub(super) type Named = SmallVec<[Registers; 4]>;

/// One of a hazard's two instructions.
pub(super) struct Side {
    pub description: &'static str,
    /// The registers by which an instruction can play this part.
    pub registers: fn(&Instruction) -> Named,
}

/// What has to come between the two.
#[derive(Clone, Copy)]
pub(super) enum Gap {
    /// Any instruction is one, and `s_nop N` is N + 1.
    WaitStates(u8),
    /// The same, unless both are the same operation.
    WaitStatesIfUnlike(u8),
    /// Wait states that depend on the matrix instruction which comes first, and on the second.
    AfterMatrix(fn(&matrix::Op, &Op, Gpu) -> u8),
    VectorInstruction,
}

pub(super) struct Hazard {
    pub gpus: Gpus,
    pub first: Side,
    pub second: Side,
    pub gap: Gap,
}

pub(super) const fn hazard(gpus: Gpus, first: Side, second: Side, wait_states: u8) -> Hazard {
    Hazard { gpus, first, second, gap: Gap::WaitStates(wait_states) }
}

const GCN: Gpus = GFX6.to(GFX9);
const GFX8_9: Gpus = GFX8.to(GFX9);
const CDNA2_UP: Gpus = GFX90A.to(GFX950);
const CDNA3_UP: Gpus = GFX942.to(GFX950);

pub(super) static HAZARDS: LazyLock<Vec<&Hazard>> =
    LazyLock::new(|| GENERAL.iter().chain(matrix_hazards::ROWS).collect());

static GENERAL: &[Hazard] = &[
    hazard(GCN, SETREG, GETREG, 2),
    hazard(GFX6.to(GFX7), SETREG, SETREG, 1),
    hazard(GFX8_9, SETREG, SETREG, 2),
    hazard(GCN, VALU_WRITES_SGPR, VALU_READS_ZERO_FLAG, 5),
    hazard(GCN, VALU_WRITES_SGPR, LANE_SELECT, 4),
    hazard(GCN, VALU_WRITES_SGPR, DIV_FMAS, 4),
    hazard(GFX6, VALU_WRITES_SGPR, SCALAR_MEMORY_READS, 4),
    hazard(GFX8_9, VALU_WRITES_SGPR, VECTOR_MEMORY_READS, 5),
    hazard(GFX7.to(GFX90A), WIDE_STORE, VALU_OVERWRITES, 1),
    hazard(CDNA3_UP, WIDE_STORE, VALU_OVERWRITES, 2),
    hazard(GFX8_9, SALU_WRITES_M0, MESSAGE_OR_GDS, 1),
    hazard(GFX9, SALU_WRITES_M0, SCALAR_MOVE_RELATIVE, 1),
    hazard(GFX9, SALU_WRITES_M0, LDS_FROM_M0, 1),
    hazard(GFX8_9, VALU_WRITES_VGPR, DPP_READS, 2),
    hazard(GFX8_9, VALU_WRITES_SGPR, DPP_UNDER_EXEC, 5),
    hazard(GFX908, VALU_WRITES_VGPR, AGPR_WRITE_READS, 2),
    hazard(GFX908, VALU_WRITES_SGPR, AGPR_WRITE_UNDER_EXEC, 4),
    hazard(GFX908, AGPR_WRITE, AGPR_READ_READS, 3),
    hazard(GFX908, AGPR_READ, MEMORY_READS, 2),
    hazard(CDNA2_UP, DOT_PRODUCT, DOT_PRODUCT_MULTIPLIES, 3),
    Hazard { gpus: CDNA2_UP, first: DOT_PRODUCT, second: ANOTHER_USES, gap: Gap::WaitStatesIfUnlike(3) },
    hazard(CDNA3_UP, VALU_WRITES_SGPR, VALU_READS_NOT_AS_CARRY, 2),
    hazard(CDNA3_UP, VALU_WRITES_SGPR, LANE_ACCESS_UNDER_EXEC, 4),
    hazard(CDNA3_UP, VALU_WRITES_VGPR, LANE_READS, 1),
    hazard(CDNA3_UP, VALU_WRITES_UPPER_PART, VALU_READS, 1),
    hazard(CDNA3_UP, TRANSCENDENTAL, OTHER_VALU_READS, 1),
    hazard(GFX950, VALU_WRITES_SGPR, PERMLANE_UNDER_EXEC, 4),
    hazard(GFX950, VALU_WRITES_VGPR, PERMLANE_READS, 2),
    Hazard { gpus: GFX11.onward(), first: COMPARE_TO_EXEC, second: PERMLANE_UNDER_EXEC, gap: Gap::VectorInstruction },
];

pub(super) const fn side(description: &'static str, registers: fn(&Instruction) -> Named) -> Side {
    Side { description, registers }
}

pub(super) const VALU_WRITES_SGPR: Side =
    side("a vector ALU write of an SGPR, VCC or EXEC", |it| scalars(writes(it, any)));
pub(super) const VALU_WRITES_VGPR: Side = side("a vector ALU write of a VGPR", |it| vectors(writes(it, any)));
const VALU_WRITES_UPPER_PART: Side =
    side("a result that SDWA or op_sel moves up", |it| vectors(writes(it, |traits| traits.moves_result)));
const COMPARE_TO_EXEC: Side = side("v_cmpx", |it| only(EXEC, writes(it, any)));
const TRANSCENDENTAL: Side = side("a transcendental instruction", |it| writes(it, is_transcendental));
const DOT_PRODUCT: Side = side("a dot product", |it| writes(it, |traits| traits.family == Family::Dot));
pub(super) const AGPR_WRITE: Side = side("v_accvgpr_write", |it| writes(it, is_agpr_write));
const AGPR_READ: Side = side("v_accvgpr_read", |it| writes(it, is_agpr_read));
const SETREG: Side = side("s_setreg", |it| match it.op {
    Op::Control(control::Op::SetRegister(_)) => it.uses.writes().collect(),
    _ => Named::new(),
});
const SALU_WRITES_M0: Side = side("a scalar ALU write of M0", |it| match it.op {
    Op::Scalar(_) | Op::Control(_) => only(M0, it.uses.writes().collect()),
    _ => Named::new(),
});
const WIDE_STORE: Side = side("a store of more than 8 bytes", |it| match &it.op {
    Op::Memory(op) => op.wide_data().into_iter().collect(),
    _ => Named::new(),
});

const GETREG: Side = side("s_getreg of the same register", |it| match it.op {
    Op::Control(control::Op::Extract { .. }) => it.uses.reads().collect(),
    _ => Named::new(),
});
pub(super) const VALU_READS: Side = side("a vector ALU read of it", |it| reads(it, any));
const OTHER_VALU_READS: Side =
    side("another kind of vector ALU read of its result", |it| reads(it, |traits| !is_transcendental(traits)));
const VALU_OVERWRITES: Side = side("a vector ALU write over its data", |it| vectors(writes(it, any)));
const VALU_READS_ZERO_FLAG: Side = side("a read of VCCZ or EXECZ as data", |it| picked(it, |traits| traits.zero_flag));
const VALU_READS_NOT_AS_CARRY: Side = side("a vector ALU read of it, other than as a carry", |it| {
    let carry = picked(it, |traits| traits.carry_in);
    scalars(reads(it, any)).into_iter().filter(|registers| !carry.contains(registers)).collect()
});
const LANE_SELECT: Side = side("its use to select a lane", |it| scalars(picked(it, |traits| traits.lane_select)));
const LANE_READS: Side =
    side("a read of one of its lanes", |it| vectors(reads(it, |traits| traits.family == Family::ReadLane)));
const LANE_ACCESS_UNDER_EXEC: Side = side("v_readlane, v_readfirstlane or v_writelane under that EXEC", |it| {
    implied(EXEC, it, |traits| matches!(traits.family, Family::ReadLane | Family::WriteLane))
});
const DIV_FMAS: Side =
    side("v_div_fmas, which reads VCC", |it| implied(VCC, it, |traits| traits.family == Family::DivideFmas));
const DPP_READS: Side = side("a DPP read of it", |it| vectors(reads(it, |traits| traits.is_dpp)));
const DPP_UNDER_EXEC: Side = side("DPP under that EXEC", |it| implied(EXEC, it, |traits| traits.is_dpp));
const PERMLANE_READS: Side = side("a read of it by v_permlane", |it| vectors(reads(it, is_permlane)));
const PERMLANE_UNDER_EXEC: Side = side("v_permlane under that EXEC", |it| implied(EXEC, it, is_permlane));
const AGPR_WRITE_READS: Side = side("a read of it by v_accvgpr_write", |it| vectors(reads(it, is_agpr_write)));
const AGPR_WRITE_UNDER_EXEC: Side = side("v_accvgpr_write under that EXEC", |it| implied(EXEC, it, is_agpr_write));
const AGPR_READ_READS: Side = side("v_accvgpr_read of the same AGPR", |it| reads(it, is_agpr_read));
const DOT_PRODUCT_MULTIPLIES: Side = side("one that multiplies its result", |it| match &it.op {
    Op::Vector(op) if op.traits.family == Family::Dot => op.factors().collect(),
    _ => Named::new(),
});
const ANOTHER_USES: Side = side("a use of its destination by another operation", |it| match it.op {
    Op::Vector(_) => vectors(it.uses.reads().chain(it.uses.writes()).collect()),
    Op::Memory(_) => vectors(it.uses.reads().collect()),
    _ => Named::new(),
});
pub(super) const MEMORY_READS: Side = side("a memory instruction that reads its result", |it| match it.op {
    Op::Memory(_) => vectors(it.uses.reads().collect()),
    _ => Named::new(),
});
const SCALAR_MEMORY_READS: Side = side("a scalar memory instruction that reads it", |it| match &it.op {
    Op::Memory(op) if op.is_scalar() => it.uses.reads().collect(),
    _ => Named::new(),
});
const VECTOR_MEMORY_READS: Side = side("a vector memory instruction that reads it", |it| match &it.op {
    Op::Memory(op) if op.is_vector_memory() => scalars(it.uses.reads().collect()),
    Op::Graphics(op) if op.is_vector_memory() => scalars(it.uses.reads().collect()),
    _ => Named::new(),
});
const MESSAGE_OR_GDS: Side = side("s_sendmsg or a GDS instruction", |it| match &it.op {
    Op::Control(control::Op::Message) => Named::from_elem(Registers::scalar(M0, 1), 1),
    Op::Memory(op) if op.is_global_share() => only(M0, it.uses.reads().collect()),
    _ => Named::new(),
});
const LDS_FROM_M0: Side = side("interpolation or a load into LDS", |it| match &it.op {
    // The manual names the encoding VINTERP, and llc waits for no other.
    Op::Graphics(op) if !op.interpolates_half() => only(M0, it.uses.reads().collect()),
    Op::Memory(op) if op.fills_lds() => Named::from_elem(Registers::scalar(M0, 1), 1),
    _ => Named::new(),
});
const SCALAR_MOVE_RELATIVE: Side = side("s_movrel", |it| match it.op {
    Op::Control(control::Op::MoveRelative { .. }) => only(M0, it.uses.reads().collect()),
    _ => Named::new(),
});

type Test = fn(&Traits) -> bool;

fn any(_: &Traits) -> bool {
    true
}

fn is_transcendental(traits: &Traits) -> bool {
    traits.family == Family::Transcendental
}

fn is_permlane(traits: &Traits) -> bool {
    traits.family == Family::Permute
}

fn is_agpr_write(traits: &Traits) -> bool {
    traits.family == Family::AccumulatorWrite
}

fn is_agpr_read(traits: &Traits) -> bool {
    traits.family == Family::AccumulatorRead
}

fn passes(instruction: &Instruction, test: Test) -> bool {
    matches!(&instruction.op, Op::Vector(op) if test(&op.traits))
}

/// What a vector ALU instruction that passes the test writes.
fn writes(instruction: &Instruction, test: Test) -> Named {
    if passes(instruction, test) { instruction.uses.writes().collect() } else { Named::new() }
}

fn reads(instruction: &Instruction, test: Test) -> Named {
    if passes(instruction, test) { instruction.uses.reads().collect() } else { Named::new() }
}

/// VCC or EXEC, which such an instruction reads without naming it.
fn implied(pair: u16, instruction: &Instruction, test: Test) -> Named {
    Named::from_elem(Registers::scalar(pair, 2), passes(instruction, test).into())
}

fn picked(instruction: &Instruction, pick: fn(&Traits) -> Option<Registers>) -> Named {
    match &instruction.op {
        Op::Vector(op) => pick(&op.traits).into_iter().collect(),
        _ => Named::new(),
    }
}

fn scalars(mut named: Named) -> Named {
    named.retain(|registers| !registers.vector);
    named
}

fn vectors(mut named: Named) -> Named {
    named.retain(|registers| registers.vector);
    named
}

fn only(sgpr: u16, mut named: Named) -> Named {
    named.retain(|registers| registers.overlaps(Registers::scalar(sgpr, 1)));
    named
}
