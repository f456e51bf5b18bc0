//! Two shapes for the commonest instructions, which take a doubleword at a time in a free run.
//!
//! Each is given one lane's meaning and inlines it into a loop over lanes of a width that is known when compiling. The
//! lanes are plain values, so their tags fold away. Any other reading takes the same meaning through [`each_lane`].

use lanestep_bits::lane::{mask, sign_extend};
use lanestep_term::Value;

use super::shapes::each_lane;
use crate::cpu::Cpu;
use crate::isa::Inst;

/// The semantics of an instruction that works lane for lane, and neither saturates nor rounds.
macro_rules! packed {
    (|$x:ident| $lane:expr) => {
        |cpu, inst| {
            use $crate::vector::{packed, shapes};
            #[inline(always)]
            fn lane($x: packed::Operands) -> lanestep_term::Value<i64> {
                $lane
            }
            if !packed::by_doublewords(cpu, inst, lane) {
                shapes::each_lane(cpu, inst, inst.ty, &|$x| $lane);
            }
        }
    };
}

/// What [`super::Lanes`] gives under the same names, for lanes of up to 32 bits.
#[derive(Clone, Copy)]
pub(crate) struct Operands {
    d: i64,
    n: i64,
    m: i64,
    amount: i64,
}

macro_rules! getters {
    ($($operand:ident)*) => {
        impl Operands {$(
            #[inline(always)]
            pub fn $operand(self) -> Value<i64> {
                self.$operand.into()
            }
        )*}
    };
}

getters!(d n m amount);

/// Runs the instruction, unless it needs the general path.
#[inline(always)]
pub(crate) fn by_doublewords(cpu: &mut Cpu, inst: &Inst, lane: impl Fn(Operands) -> Value<i64> + Copy) -> bool {
    if !cpu.runs_freely() || inst.ty.bits == 64 || inst.m.class != inst.d.class || inst.lane.is_some() {
        return false;
    }
    for half in 0..inst.d.bits() / 64 {
        let sources = [cpu.half(inst.d, half), cpu.half(inst.n, half), cpu.half(inst.m, half)];
        let result = match inst.ty.bits {
            8 => doubleword::<8>(sources, inst, lane),
            16 => doubleword::<16>(sources, inst, lane),
            _ => doubleword::<32>(sources, inst, lane),
        };
        cpu.set_half(inst.d, half, result);
    }
    true
}

#[inline(always)]
fn doubleword<const BITS: u32>([d, n, m]: [u64; 3], inst: &Inst, lane: impl Fn(Operands) -> Value<i64>) -> u64 {
    let kept = if inst.ty.is_signed() { -1 } else { mask(BITS) as i64 };
    // No amount is more than a lane's width. Saying so spares each shift a test.
    let amount = inst.imm & 63;
    let mut result = 0;
    for index in 0..64 / BITS {
        let number = |bits: u64| sign_extend(bits >> (index * BITS), BITS) & kept;
        let value = lane(Operands { d: number(d), n: number(n), m: number(m), amount }).known();
        result |= (value as u64 & mask(BITS)) << (index * BITS);
    }
    result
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
