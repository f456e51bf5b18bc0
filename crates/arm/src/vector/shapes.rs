//! How the lanes of a result line up with those of the sources. Each shape runs its instruction's [`Lanes::result`].

use super::{Lanes, Running};
use crate::cpu::Cpu;
use crate::isa::{Class, DataType, Inst, Int, Kind, Reg, Word};

/// Which lane of each pair MVE widens from, or narrows into.
pub(crate) const EVEN: u32 = 0;
pub(crate) const ODD: u32 = 1;

/// Writes each lane of the destination, which has type `out`.
#[inline(never)]
pub(crate) fn each_lane(cpu: &mut Cpu, inst: &Inst, out: DataType, lane: &dyn Fn(Lanes) -> Int) {
    cpu.write_lanes(inst.d, out, |cpu, index| lane(Lanes { out, ..Running::vector(cpu, inst).lane(index) }).cast());
}

/// Lane for lane, into lanes of type `out`.
pub(crate) fn with_type(cpu: &mut Cpu, inst: &Inst, out: DataType) {
    each_lane(cpu, inst, out, &|x| x.result(inst.operation));
}

/// Lane for lane, in the written types.
pub(crate) fn same(cpu: &mut Cpu, inst: &Inst) {
    with_type(cpu, inst, inst.ty);
}

/// Into lanes of ones and zeros, whatever the sources are.
pub(crate) fn compare(cpu: &mut Cpu, inst: &Inst) {
    with_type(cpu, inst, DataType::new(Kind::Bits, inst.ty.bits));
}

/// Into lanes twice as wide. A first source that is a Q register is wide already.
pub(crate) fn long(cpu: &mut Cpu, inst: &Inst) {
    let out = inst.ty.sized(2 * inst.ty.bits);
    let n_type = if inst.n.class == Class::Q { out } else { inst.ty };
    each_lane(cpu, inst, out, &|x| Lanes { n_type, ..x }.result(inst.operation));
}

/// From Q registers into a D register.
pub(crate) fn narrow(cpu: &mut Cpu, inst: &Inst) {
    with_type(cpu, inst, inst.ty.sized(inst.ty.bits / 2));
}

/// From the [`EVEN`] or the [`ODD`] lanes into lanes twice as wide.
pub(crate) fn widen_from<const PARITY: u32>(cpu: &mut Cpu, inst: &Inst) {
    let out = inst.ty.sized(2 * inst.from.bits);
    each_lane(cpu, inst, out, &|x| x.reading(2 * x.index + PARITY).result(inst.operation));
}

/// Into the [`EVEN`] or the [`ODD`] lanes, from the lane twice as wide that covers each.
pub(crate) fn narrow_into<const PARITY: u32>(cpu: &mut Cpu, inst: &Inst) {
    alternate(cpu, inst, inst.ty.sized(inst.from.bits / 2), PARITY);
}

/// Into every other lane of type `out`.
pub(crate) fn alternate(cpu: &mut Cpu, inst: &Inst, out: DataType, parity: u32) {
    let even_bytes = [0x5555, 0x3333, 0x0f0f][(out.bits / 16) as usize];
    cpu.restrict_mask(if parity == EVEN { even_bytes } else { !even_bytes });
    each_lane(cpu, inst, out, &|x| x.reading(x.index / 2).result(inst.operation));
}

/// From a core register into one lane.
pub(crate) fn insert_lane(cpu: &mut Cpu, inst: &Inst) {
    cpu.set_lane(inst.d, inst.ty, inst.lane.unwrap_or(0).into(), cpu.r(inst.m));
}

/// From one lane into a core register.
pub(crate) fn extract_lane(cpu: &mut Cpu, inst: &Inst) {
    cpu.set_r(inst.d, Running::vector(cpu, inst).lane(0).m());
}

/// Moves one element from memory into a lane if `LOAD`, and else the other way.
pub(crate) fn transfer<const LOAD: bool>(cpu: &mut Cpu, address: Word, register: Reg, ty: DataType, index: u32) {
    if LOAD {
        cpu.set_lane(register, ty, index, cpu.load(address, ty));
        cpu.next_lane();
    } else {
        cpu.store(address, ty, cpu.lane(register, ty, index));
    }
}
