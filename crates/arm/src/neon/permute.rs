//! NEON's instructions that move lanes about without changing them.

use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Int, Suffix, Word};
use crate::vector::Lanes;
use crate::vector::both::{NEON, SIZES};
use crate::vector::shapes::{extract_lane, insert_lane};

const BOTH_WAYS: Def = NEON.types(SIZES).forms("Vd, Vm~d");
const EXTRACT: Def =
    NEON.types("8 16 32 64").forms("Vd, Vn?, Vm, #0..lanes-1").check(|inst| match inst.ty.bits == inst.d.bits() {
        true => Err("a D register has only one lane of 64 bits"),
        false => Ok(()),
    });
const TABLE: Def = NEON.types("8").forms("Dd, ({D*1} | {D*2} | {D*3} | {D*4}), Dm");

/// Rewrites both registers, taken as one row of lanes: lane `k` of it becomes the old lane `source(k, lanes)`, where
/// `lanes` counts those of one register.
fn rearrange(cpu: &mut Cpu, inst: &Inst, source: fn(u32, u32) -> u32) {
    let lanes = inst.d.bits() / inst.ty.bits;
    let results = [(inst.d, 0), (inst.m, lanes)].map(|(register, first)| {
        let lane = |cpu: &Cpu, index| Lanes::new(cpu, inst, index).joined(inst.d, inst.m, source(first + index, lanes));
        (register, cpu.compute_lanes(register, inst.ty, |cpu, index| lane(cpu, index).cast()))
    });
    results.into_iter().for_each(|(register, bits)| cpu.commit(register, bits));
}

/// The byte that this lane's index picks, if the table is that long.
fn look_up(x: &Lanes, past_the_end: fn(&Lanes) -> Int) -> Int {
    let (index, length) = (x.m().cast::<u32>(), 8 * x.inst.list.len());
    x.cpu.outcome(index.lt(length)).pick(|| entry(x, index, 0, length), || past_the_end(x))
}

/// Finds an entry between `start` and `end` by halving, so that a run reads only that one.
fn entry(x: &Lanes, index: Word, start: u32, end: u32) -> Int {
    let middle = start.midpoint(end);
    if middle == start {
        return x.read(x.inst.list.get(start / 8), x.out, start % 8);
    }
    index.lt(middle).pick(|| entry(x, index, start, middle), || entry(x, index, middle, end))
}

pub(super) const DEFS: &[Def] = &[
    EXTRACT.lanes(
        "vext",
        |x| x.joined(x.inst.n, x.inst.m, x.index + x.inst.imm as u32),
        "Takes a register's worth of lanes from the two sources laid end to end, starting at that lane.",
    ),
    BOTH_WAYS.op(
        "vtrn",
        |cpu, i| rearrange(cpu, i, |k, lanes| k % 2 * lanes + ((k % lanes) & !1) + k / lanes),
        "Transposes 2×2 blocks: swaps the first register's odd lanes with the second's even ones.",
    ),
    BOTH_WAYS.op(
        "vzip",
        |cpu, i| rearrange(cpu, i, |k, lanes| k % 2 * lanes + k / 2),
        "Interleaves the lanes of two registers, across both.",
    ),
    BOTH_WAYS.op(
        "vuzp",
        |cpu, i| rearrange(cpu, i, |k, lanes| k % lanes * 2 + k / lanes),
        "Gathers the even lanes of two registers in the first and the odd lanes in the second.",
    ),
    BOTH_WAYS.types("*").op("vswp", |cpu, i| rearrange(cpu, i, |k, lanes| k ^ lanes), "Swaps two registers."),
    TABLE.lanes(
        "vtbl",
        |x| look_up(x, |_| 0.into()),
        "Looks each byte up in a table of registers; an index past the end gives zero.",
    ),
    TABLE.lanes(
        "vtbx",
        |x| look_up(x, |x| x.d()),
        "Looks each byte up in a table of registers; an index past the end leaves the lane alone.",
    ),
    NEON.types("8 16").forms("Dd[x], Gm").suffix(Suffix::Condition).op(
        "vmov",
        insert_lane,
        "Copies a core register's low bits into one lane.",
    ),
    NEON.types("s8 s16 u8 u16").forms("Gd, Dm[x]").suffix(Suffix::Condition).op(
        "vmov",
        extract_lane,
        "Extends one lane into a core register.",
    ),
];
