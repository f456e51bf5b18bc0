//! How the lanes of a result line up with those of the sources. Each shape runs its instruction's operation, in the
//! sizes that the registers are written with, and clears the destination above the lanes that it writes.

use lanestep_arm_common::Int;
use lanestep_arm_common::definitions::Operation;
use lanestep_arm_common::lanes::Lanes;

use super::Running;
use crate::cpu::Cpu;
use crate::isa::{DataType, Inst, Kind};

/// Writes each lane of the destination.
#[inline(never)]
pub(crate) fn each_lane(cpu: &mut Cpu, inst: &Inst, lane: &dyn Fn(Lanes) -> Int) {
    cpu.write_lanes(inst.d, inst.result_type(), |cpu, index| lane(Running { cpu, inst }.lane(index)).cast());
}

/// Lane for lane.
pub(crate) fn same(cpu: &mut Cpu, inst: &Inst) {
    let m = inst.last_source();
    let is_plain = !cpu.observed && inst.ty.bits < 64 && m.lane.is_none() && m.shape() == inst.d.shape();
    let (Operation::Packed(_, doubleword), true) = (inst.operation, is_plain && inst.d.bits() >= 64) else {
        return each_lane(cpu, inst, &|x| x.result(inst.operation));
    };
    for half in 0..2 {
        let sources = [cpu.half(inst.d, half), cpu.half(inst.n, half), cpu.half(m, half)];
        let is_written = 64 * half < inst.d.bits();
        cpu.set_half(inst.d, half, if is_written { doubleword(sources, inst.ty, inst.imm) } else { 0 });
    }
}

/// Into lanes twice as wide. A source that has more lanes than the result gives its upper ones.
pub(super) fn long(cpu: &mut Cpu, inst: &Inst) {
    let [n_first, first] = [inst.n, inst.last_source()].map(|source| source.lanes().saturating_sub(inst.d.lanes()));
    each_lane(cpu, inst, &|x| {
        Lanes { n_index: n_first + x.index, source_index: first + x.index, ..x }.result(inst.operation)
    });
}

/// From the lanes that lie just above those which the sources are written with.
pub(super) fn from_above(cpu: &mut Cpu, inst: &Inst) {
    each_lane(cpu, inst, &|x| x.reading(inst.n.lanes() + x.index).result(inst.operation));
}

/// Into lanes half as wide. A destination of 128 bits takes them in its upper half, and keeps its lower.
pub(super) fn narrow(cpu: &mut Cpu, inst: &Inst) {
    let Inst { d, n, operation, .. } = *inst;
    let first = d.lanes() - n.lanes();
    let lane = |cpu: &Cpu, index| Running { cpu, inst }.lane(index).reading(index - first).result(operation).cast();
    let written = cpu.compute_lanes(d, inst.result_type(), first..d.lanes(), lane);
    let kept = if first == 0 { 0.into() } else { cpu.peek_lane(d, DataType::new(Kind::Bits, 64), 0) };
    cpu.commit(d, written | kept.cast::<u128>());
}

/// Into the one lane that the destination names. The others stay.
pub(crate) fn insert(cpu: &mut Cpu, inst: &Inst) {
    let value = Running { cpu, inst }.lane(0).result(inst.operation);
    cpu.set_lane(inst.d, inst.ty, inst.d.lane.unwrap_or(0).into(), value);
}
