//! MVE instructions that pass a value from each lane to the next, and moves between lanes and core registers.

use lanestep_bits::arm::step_wrapping;

use crate::cpu::{Cpu, fpscr};
use crate::isa::{DataType, Def, Inst, Kind, Suffix};
use crate::vector::both::*;
use crate::vector::shapes::{extract_lane, insert_lane};

const WORD: DataType = DataType::new(Kind::Unsigned, 32);

/// A 128-bit sum whose carry is the FPSCR's, unless `initial` gives it. Lanes that are switched off pass it on.
fn add_with_carry(cpu: &mut Cpu, inst: &Inst, invert: u32, initial: Option<bool>) {
    let mut carry = initial.unwrap_or_else(|| cpu.fpscr(fpscr::CARRY) != 0);
    cpu.write_lanes(inst.d, WORD, |cpu, index| {
        let (n, m) = (cpu.lane(inst.n, WORD, index), cpu.lane(inst.m, WORD, index));
        let sum = n + (m ^ u64::from(invert)) + u64::from(carry);
        if cpu.is_active(WORD, index) {
            carry = cpu.outcome(sum >> 32 != 0);
        }
        sum
    });
    if initial.is_some() || cpu.mask() & 0x1111 != 0 {
        cpu.set_fpscr(fpscr::NZCV, if carry { fpscr::CARRY } else { 0 });
    }
}

fn shift_through_register(cpu: &mut Cpu, inst: &Inst) {
    let mut carried = u64::from(cpu.r(inst.m));
    // The lane that the carried bits came from, which is read again so that the trace shows it.
    let mut below = None;
    let carry_out = |cpu: &Cpu, index| cpu.lane(inst.d, WORD, index) << inst.imm >> 32;
    cpu.write_lanes(inst.d, WORD, |cpu, index| {
        let shifted = cpu.lane(inst.d, WORD, index) << inst.imm;
        carried = below.map_or(carried, |below| carry_out(cpu, below));
        let lane = shifted | carried & ((1 << inst.imm) - 1);
        if cpu.is_active(WORD, index) {
            (carried, below) = (shifted >> 32, Some(index));
        }
        lane
    });
    cpu.set_r(inst.m, carried as u32);
}

/// Fills the lanes with a counter that steps by the immediate, and wraps at a limit if the form has one. It steps in
/// lanes that are switched off too.
fn sequence<const DIRECTION: i32>(cpu: &mut Cpu, inst: &Inst) {
    let step = DIRECTION * inst.imm as i32;
    let (start, limit) = (cpu.r(inst.n), inst.m.is_present().then(|| cpu.r(inst.m)));
    let next = |value: u32| limit.map_or(value.wrapping_add_signed(step), |limit| step_wrapping(value, step, limit));
    let after = |steps| (0..steps).fold(start, |value, _| next(value));
    cpu.write_lanes(inst.d, inst.ty, |_, index| after(index).into());
    cpu.set_r(inst.n, after(128 / inst.ty.bits));
}

/// The first core register goes with the lower lane, though the text names that lane second.
fn lane_pairs(inst: &Inst) -> impl Iterator<Item = u32> {
    (u32::from(inst.lane.unwrap_or(0) % 2)..4).step_by(2)
}

fn insert_pair(cpu: &mut Cpu, inst: &Inst) {
    for (lane, source) in lane_pairs(inst).zip([inst.n, inst.m]) {
        cpu.set_lane(inst.d, DataType::WORD, lane, cpu.r(source).into());
        cpu.next_lane();
    }
}

fn extract_pair(cpu: &mut Cpu, inst: &Inst) {
    for (lane, destination) in lane_pairs(inst).zip([inst.d, inst.e]) {
        cpu.set_r(destination, cpu.lane(inst.m, DataType::WORD, lane) as u32);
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
        |c, i| add_with_carry(c, i, 0, None),
        "Adds two vectors as 128-bit numbers, with the FPSCR's carry in and out.",
        "n + m + carry",
    ),
    CARRY.op(
        "vadci",
        |c, i| add_with_carry(c, i, 0, Some(false)),
        "Adds two vectors as 128-bit numbers, and leaves the carry in the FPSCR.",
        "n + m + carry",
    ),
    CARRY.op(
        "vsbc",
        |c, i| add_with_carry(c, i, u32::MAX, None),
        "Subtracts two vectors as 128-bit numbers, with the FPSCR's carry in and out.",
        "n - m - borrow",
    ),
    CARRY.op(
        "vsbci",
        |c, i| add_with_carry(c, i, u32::MAX, Some(true)),
        "Subtracts two vectors as 128-bit numbers, and leaves the carry in the FPSCR.",
        "n - m - borrow",
    ),
    MVE.forms("Qd, Gm, #1..32").op(
        "vshlc",
        shift_through_register,
        "Shifts the whole vector left, taking bits in from a core register and leaving there those that fall out.",
        "",
    ),
    COUNT.op(
        "vidup",
        sequence::<1>,
        "Fills the lanes with a rising count, and leaves its next value in the register.",
        "",
    ),
    COUNT.op(
        "vddup",
        sequence::<-1>,
        "Fills the lanes with a falling count, and leaves its next value in the register.",
        "",
    ),
    WRAP.op(
        "viwdup",
        sequence::<1>,
        "Fills the lanes with a rising count that wraps to zero at a limit, and keeps its next value.",
        "",
    ),
    WRAP.op(
        "vdwdup",
        sequence::<-1>,
        "Fills the lanes with a falling count that wraps from zero to below a limit, and keeps its next value.",
        "",
    ),
    MOVE.types(SIZES).forms("Qd[x], Gm").op(
        "vmov",
        insert_lane,
        "Copies a core register's low bits into one lane.",
        "",
    ),
    MOVE.types("s8 s16 u8 u16 32").forms("Gd, Qm[x]").op(
        "vmov",
        extract_lane,
        "Extends one lane into a core register.",
        "",
    ),
    MOVE.forms("(Qd[2], Qd[0] | Qd[3], Qd[1]), Gn, Gm").op(
        "vmov",
        insert_pair,
        "Copies two core registers into two lanes, the first into the lower.",
        "",
    ),
    MOVE.forms("Gd, Ge~d, (Qm[2], Qm[0] | Qm[3], Qm[1])").op(
        "vmov",
        extract_pair,
        "Copies two lanes into two core registers, the lower into the first.",
        "",
    ),
];
