//! MVE instructions that pass a value from each lane to the next, and moves between lanes and core registers.

use crate::cpu::{Cpu, fpscr};
use crate::isa::{DataType, Def, Flag, Inst, Int, Kind, Shown, Suffix, Word};
use crate::vector::both::*;
use crate::vector::shapes::{extract_lane, insert_lane};

const WORD: DataType = DataType::new(Kind::Unsigned, 32);

/// One word of a 128-bit sum, and the carry out of it, from the sources and the carry into it.
type Step = fn(Int, Int, Flag) -> (Int, Flag);

fn add(n: Int, m: Int, carry: Flag) -> (Int, Flag) {
    let sum = n + m + carry.cast::<i128>();
    (sum, sum.bit(32))
}

/// A clear carry is a borrow.
fn subtract(n: Int, m: Int, carry: Flag) -> (Int, Flag) {
    let difference = n - m - (!carry).cast::<i128>();
    (difference, difference.ge(0))
}

/// A 128-bit sum whose carry is the FPSCR's, unless `initial` gives it. Lanes that are switched off pass it on.
fn with_carry(cpu: &mut Cpu, inst: &Inst, step: Step, initial: Option<bool>) {
    let mut carry = initial.map_or_else(|| cpu.fpscr(fpscr::CARRY).ne(0).unexplained(), Flag::new);
    cpu.write_lanes(inst.d, WORD, |cpu, index| {
        let (n, m) = (cpu.lane(inst.n, WORD, index), cpu.lane(inst.m, WORD, index));
        let (word, carry_out) = step(n.cast(), m.cast(), carry);
        carry = cpu.is_active(WORD, index).pick(|| cpu.outcome(carry_out), || carry).unexplained();
        word.cast()
    });
    let has_carry = (0..4).fold(Flag::new(initial.is_some()), |any, index| any | cpu.is_active(WORD, index));
    has_carry.then(|| cpu.set_fpscr(fpscr::NZCV, carry.select(fpscr::CARRY, 0)));
}

fn shift_through_register(cpu: &mut Cpu, inst: &Inst) {
    let (mut carried, amount) = (cpu.r(inst.m), inst.imm as u32);
    cpu.write_lanes(inst.d, WORD, |cpu, index| {
        let lane = cpu.lane(inst.d, WORD, index).cast::<u32>();
        let shifted = lane << amount | carried.zero_extend(amount).part_of(carried);
        carried = cpu.is_active(WORD, index).pick(|| lane >> (32 - amount), || carried);
        shifted.cast()
    });
    cpu.set_r(inst.m, carried);
}

/// Fills the lanes with a counter, from its start and how far it has come. It steps in lanes that are switched off too.
fn count(cpu: &mut Cpu, inst: &Inst, after: fn(Word, u32) -> Word) {
    let (start, step) = (cpu.r(inst.n), inst.imm as u32);
    cpu.write_lanes(inst.d, inst.ty, |_, index| after(start, index * step).cast());
    cpu.set_r(inst.n, after(start, 128 / inst.ty.bits * step));
}

/// The same for an offset in a circular buffer, whose size is the limit.
fn count_wrapping(cpu: &mut Cpu, inst: &Inst, next: fn(Word, u32, Word) -> Word) {
    let (start, limit, lanes) = (cpu.r(inst.n), cpu.r(inst.m), 128 / inst.ty.bits as usize);
    let mut offsets = [start; 17];
    for lane in 0..lanes {
        offsets[lane + 1] = next(offsets[lane], inst.imm as u32, limit).unexplained();
    }
    cpu.write_lanes(inst.d, inst.ty, |_, index| offsets[index as usize].cast());
    cpu.set_r(inst.n, offsets[lanes]);
}

/// The first core register goes with the lower lane, though the text names that lane second.
fn lane_pairs(inst: &Inst) -> impl Iterator<Item = u32> {
    (u32::from(inst.lane.unwrap_or(0) % 2)..4).step_by(2)
}

fn insert_pair(cpu: &mut Cpu, inst: &Inst) {
    for (lane, source) in lane_pairs(inst).zip([inst.n, inst.m]) {
        cpu.set_lane(inst.d, DataType::WORD, lane, cpu.r(source));
        cpu.next_lane();
    }
}

fn extract_pair(cpu: &mut Cpu, inst: &Inst) {
    for (lane, destination) in lane_pairs(inst).zip([inst.d, inst.e]) {
        cpu.set_r(destination, cpu.lane(inst.m, DataType::WORD, lane));
        cpu.next_lane();
    }
}

const CARRY: Def = MVE_BINARY.types("i32");
const COUNT: Def = MVE.types("u8 u16 u32").forms("Qd, En, #pow2");
const WRAP: Def = COUNT.forms("Qd, En, Om, #pow2");
const MOVE: Def = MVE.suffix(Suffix::Condition);

pub(super) const DEFS: &[Def] = &[
    CARRY.op(
        "vadc",
        |cpu, i| with_carry(cpu, i, add, None),
        "Adds two vectors as 128-bit numbers, with the FPSCR's carry in and out.",
    ),
    CARRY.op(
        "vadci",
        |cpu, i| with_carry(cpu, i, add, Some(false)),
        "Adds two vectors as 128-bit numbers, and leaves the carry in the FPSCR.",
    ),
    CARRY.op(
        "vsbc",
        |cpu, i| with_carry(cpu, i, subtract, None),
        "Subtracts two vectors as 128-bit numbers, with the FPSCR's carry in and out.",
    ),
    CARRY.op(
        "vsbci",
        |cpu, i| with_carry(cpu, i, subtract, Some(true)),
        "Subtracts two vectors as 128-bit numbers, and leaves the carry in the FPSCR.",
    ),
    MVE.forms("Qd, Gm, #1..32").op(
        "vshlc",
        shift_through_register,
        "Shifts the whole vector left, taking bits in from a core register and leaving there those that fall out.",
    ),
    COUNT.op(
        "vidup",
        |cpu, i| count(cpu, i, |start, distance| start + distance),
        "Fills the lanes with a rising count, and leaves its next value in the register.",
    ),
    COUNT.op(
        "vddup",
        |cpu, i| count(cpu, i, |start, distance| start - distance),
        "Fills the lanes with a falling count, and leaves its next value in the register.",
    ),
    WRAP.op(
        "viwdup",
        |cpu, i| count_wrapping(cpu, i, |offset, step, limit| (offset + step).eq(limit).select(0, offset + step)),
        "Fills the lanes with a rising count that wraps to zero at a limit, and keeps its next value.",
    ),
    WRAP.op(
        "vdwdup",
        |cpu, i| count_wrapping(cpu, i, |offset, step, limit| offset.eq(0).select(limit, offset) - step),
        "Fills the lanes with a falling count that wraps from zero to below a limit, and keeps its next value.",
    ),
    MOVE.types(SIZES).forms("Qd[x], Gm").op("vmov", insert_lane, "Copies a core register's low bits into one lane."),
    MOVE.types("s8 s16 u8 u16 32").forms("Gd, Qm[x]").op(
        "vmov",
        extract_lane,
        "Extends one lane into a core register.",
    ),
    MOVE.forms("(Qd[2], Qd[0] | Qd[3], Qd[1]), Gn, Gm").op(
        "vmov",
        insert_pair,
        "Copies two core registers into two lanes, the first into the lower.",
    ),
    MOVE.forms("Gd, Ge~d, (Qm[2], Qm[0] | Qm[3], Qm[1])").op(
        "vmov",
        extract_pair,
        "Copies two lanes into two core registers, the lower into the first.",
    ),
];
