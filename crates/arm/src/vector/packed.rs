//! Two shapes for the commonest instructions, which take a doubleword at a time in a free run.
//!
//! Each inlines its lanes into a loop of the instruction's own. Any other reading goes through [`each_lane`].

use lanestep_bits::lane::mask;

use super::shapes::each_lane;
use crate::cpu::Cpu;
use crate::isa::{Inst, Operation};

/// The semantics of an instruction whose definition is [`Operation::Packed`].
macro_rules! packed {
    ($definition:expr) => {
        |cpu, inst| $crate::vector::packed::by_doublewords(cpu, inst, $definition.operation)
    };
}

#[inline(always)]
pub(crate) fn by_doublewords(cpu: &mut Cpu, inst: &Inst, operation: Operation) {
    let is_plain = cpu.runs_freely() && inst.ty.bits < 64 && inst.m.class == inst.d.class && inst.lane.is_none();
    let (Operation::Packed(_, doubleword), true) = (operation, is_plain) else {
        return each_lane(cpu, inst, inst.ty, &|x| x.result(operation));
    };
    for half in 0..inst.d.bits() / 64 {
        let sources = [cpu.half(inst.d, half), cpu.half(inst.n, half), cpu.half(inst.m, half)];
        cpu.set_half(inst.d, half, doubleword(sources, inst.ty, inst.imm));
    }
}

/// Each lane is a copy of the second source's lane `source(index, bits)`, where lanes have `bits` bits, at most 32.
#[inline(always)]
pub(crate) fn permute(cpu: &mut Cpu, inst: &Inst, source: impl Fn(u32, u32) -> u32 + Copy) {
    if !cpu.runs_freely() {
        return each_lane(cpu, inst, inst.ty, &|x| x.m_at(source(x.index, x.bits())));
    }
    let old = [cpu.half(inst.m, 0), cpu.half(inst.m, 1)];
    for half in 0..2 {
        let result = match inst.ty.bits {
            _ if half == inst.d.bits() / 64 => break,
            8 => gathered::<8>(old, half, source),
            16 => gathered::<16>(old, half, source),
            _ => gathered::<32>(old, half, source),
        };
        cpu.set_half(inst.d, half, result);
    }
}

#[inline(always)]
fn gathered<const BITS: u32>(old: [u64; 2], half: u32, source: impl Fn(u32, u32) -> u32) -> u64 {
    let mut result = 0;
    for index in 0..64 / BITS {
        let bit = source(half * (64 / BITS) + index, BITS) * BITS;
        result |= (old[bit as usize / 64 % 2] >> (bit % 64) & mask(BITS)) << (index * BITS);
    }
    result
}
