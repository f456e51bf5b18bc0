//! How the lanes of a result line up with those of the sources.

use lanestep_bits::lane::{mask, sign_extend};

use super::{Lanes, right};
use crate::cpu::Cpu;
use crate::isa::{Class, DataType, Inst, Kind, Reg};

/// One lane of a result.
pub(crate) type Operation = fn(&Lanes) -> i128;

fn write(cpu: &mut Cpu, inst: &Inst, out: DataType, lane: &dyn Fn(Lanes) -> i128) {
    cpu.write_lanes(inst.d, out, |cpu, index| lane(Lanes { out, ..Lanes::new(cpu, inst, index) }) as u64);
}

/// Lane for lane, into lanes of type `out`.
#[inline(never)]
pub(crate) fn with_type(cpu: &mut Cpu, inst: &Inst, out: DataType, operation: Operation) {
    write(cpu, inst, out, &|x| operation(&x));
}

/// Lane for lane, in the written types.
#[inline(never)]
pub(crate) fn same(cpu: &mut Cpu, inst: &Inst, operation: Operation) {
    with_type(cpu, inst, inst.ty, operation);
}

/// Into lanes of another width.
pub(crate) fn with_result(cpu: &mut Cpu, inst: &Inst, bits: u32, operation: Operation) {
    with_type(cpu, inst, inst.ty.sized(bits), operation);
}

/// Into lanes of ones and zeros, whatever the sources are.
pub(crate) fn compare(cpu: &mut Cpu, inst: &Inst, operation: Operation) {
    with_type(cpu, inst, DataType::new(Kind::Bits, inst.ty.bits), operation);
}

/// From D registers into a Q register. A first source that is a Q register is wide already.
#[inline(never)]
pub(crate) fn long(cpu: &mut Cpu, inst: &Inst, operation: Operation) {
    let out = inst.ty.sized(2 * inst.ty.bits);
    let n_type = if inst.n.class == Class::Q { out } else { inst.ty };
    write(cpu, inst, out, &|x| operation(&Lanes { n_type, ..x }));
}

/// From Q registers into a D register.
pub(crate) fn narrow(cpu: &mut Cpu, inst: &Inst, operation: Operation) {
    with_result(cpu, inst, inst.ty.bits / 2, operation);
}

/// From the even lanes, or the odd ones if `top`, into lanes twice as wide.
#[inline(never)]
pub(crate) fn widen(cpu: &mut Cpu, inst: &Inst, top: bool, operation: Operation) {
    let out = inst.ty.sized(2 * inst.from.bits);
    write(cpu, inst, out, &|x| operation(&Lanes { source_index: 2 * x.index + u32::from(top), ..x }));
}

/// Into the even lanes of type `out`, or the odd ones if `top`, from the wide lane that covers each.
#[inline(never)]
pub(crate) fn alternate(cpu: &mut Cpu, inst: &Inst, out: DataType, top: bool, operation: Operation) {
    let even_bytes = [0x5555, 0x3333, 0x0f0f][(out.bits / 16) as usize];
    cpu.restrict_mask(if top { !even_bytes } else { even_bytes });
    write(cpu, inst, out, &|x| operation(&Lanes { source_index: x.index / 2, ..x }));
}

/// The commonest operations, which neither saturate nor round. In a free run they take a whole doubleword at a time.
#[inline]
pub(crate) fn plain(cpu: &mut Cpu, inst: &Inst, operation: impl Fn(i64, i64) -> i64) {
    if !packed(cpu, inst, |_, n, m| operation(n, m)) {
        write(cpu, inst, inst.ty, &|x| operation(x.n() as i64, x.m() as i64).into());
    }
}

/// The same, for an operation that reads the destination too.
#[inline]
pub(crate) fn plain_onto(cpu: &mut Cpu, inst: &Inst, operation: impl Fn(i64, i64, i64) -> i64) {
    if !packed(cpu, inst, &operation) {
        write(cpu, inst, inst.ty, &|x| operation(x.d() as i64, x.n() as i64, x.m() as i64).into());
    }
}

/// The same for a right shift, which is added to the destination if `ACCUMULATE`.
pub(crate) fn plain_shift<const ACCUMULATE: bool>(cpu: &mut Cpu, inst: &Inst) {
    if !packed(cpu, inst, |d, _, m| if ACCUMULATE { d } else { 0 } + (m >> inst.imm)) {
        same(cpu, inst, |x| if ACCUMULATE { x.d() } else { 0 } + right(x));
    }
}

/// Runs an instruction on lanes of a width known when compiling, unless it needs the general path.
#[inline]
fn packed(cpu: &mut Cpu, inst: &Inst, operation: impl Fn(i64, i64, i64) -> i64) -> bool {
    if !cpu.runs_freely() || inst.ty.bits == 64 || inst.m.class != inst.d.class || inst.lane.is_some() {
        return false;
    }
    let signed = inst.ty.is_signed();
    for half in 0..inst.d.bits() / 64 {
        let sources = [cpu.half(inst.d, half), cpu.half(inst.n, half), cpu.half(inst.m, half)];
        let result = match inst.ty.bits {
            8 => doubleword::<8>(sources, signed, &operation),
            16 => doubleword::<16>(sources, signed, &operation),
            _ => doubleword::<32>(sources, signed, &operation),
        };
        cpu.set_half(inst.d, half, result);
    }
    true
}

#[inline(always)]
fn doubleword<const BITS: u32>([d, n, m]: [u64; 3], signed: bool, operation: &impl Fn(i64, i64, i64) -> i64) -> u64 {
    let kept = if signed { -1 } else { mask(BITS) as i64 };
    let mut result = 0;
    for index in 0..64 / BITS {
        let lane = |bits: u64| sign_extend(bits >> (index * BITS), BITS) & kept;
        result |= (operation(lane(d), lane(n), lane(m)) as u64 & mask(BITS)) << (index * BITS);
    }
    result
}

/// Reverses the lanes within each group of `GROUP` bits.
pub(crate) fn reverse<const GROUP: u32>(cpu: &mut Cpu, inst: &Inst) {
    if !cpu.runs_freely() {
        return same(cpu, inst, |x| x.m_at(x.index ^ (GROUP / x.bits() - 1)));
    }
    for half in 0..inst.d.bits() / 64 {
        let mut bits = cpu.half(inst.m, half);
        for (width, low) in [(8, 0x00ff_00ff_00ff_00ff), (16, 0x0000_ffff_0000_ffff), (32, 0xffff_ffff)] {
            if (inst.ty.bits..GROUP).contains(&width) {
                bits = (bits & low) << width | bits >> width & low;
            }
        }
        cpu.set_half(inst.d, half, bits);
    }
}

/// From a core register into one lane.
pub(crate) fn insert_lane(cpu: &mut Cpu, inst: &Inst) {
    cpu.set_lane(inst.d, inst.ty, inst.lane.unwrap_or(0).into(), cpu.r(inst.m).into());
}

/// From one lane into a core register.
pub(crate) fn extract_lane(cpu: &mut Cpu, inst: &Inst) {
    cpu.set_r(inst.d, Lanes::new(cpu, inst, 0).m() as u32);
}

/// Moves one element from memory into a lane if `LOAD`, and else the other way.
pub(crate) fn transfer<const LOAD: bool>(cpu: &mut Cpu, address: u32, register: Reg, ty: DataType, index: u32) {
    if LOAD {
        cpu.set_lane(register, ty, index, cpu.load(address, ty));
        cpu.next_lane();
    } else {
        cpu.store(address, ty, cpu.lane(register, ty, index));
    }
}
