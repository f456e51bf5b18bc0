//! The LSE instructions, which load, change and store in one indivisible access.

use lanestep_arm_common::Int;
use lanestep_machine::TouchKind;

use super::{size, whole_size};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Doubleword, Flag, Inst, Kind, Reg};

const FETCH: Def = Def::needs(Features::LSE).types("w x").forms("Rs, Rd, [An]");
const PAIR: Def = Def::needs(Features::LSE128).forms("Xd, Xe~d, [An]").check(has_no_zero_register);

/// The row that gives back the old value, and the one that does not.
macro_rules! updates {
    ($name:literal, $kind:ident, $new:expr, $what:literal) => {
        [
            FETCH.kind(Kind::$kind).op(
                concat!("ld", $name, "{a}{l}{bh}"),
                |cpu, i| update(cpu, i, $new),
                concat!($what, " in one step. The second register gets the old value."),
            ),
            FETCH.kind(Kind::$kind).forms("Rs, [An]").op(
                concat!("st", $name, "{l}{bh}"),
                |cpu, i| update(cpu, i, $new),
                concat!($what, " in one step."),
            ),
        ]
    };
}

pub(super) const UPDATES: &[[Def; 2]] = &[
    updates!("add", Int, |old, s| old + s, "Adds to memory"),
    updates!("clr", Bits, |old, s| old & !s, "Clears bits in memory"),
    updates!("set", Bits, |old, s| old | s, "Sets bits in memory"),
    updates!("eor", Bits, |old, s| old ^ s, "Flips bits in memory"),
    updates!("smax", Signed, |old, s| old.max(s), "Keeps the greater signed number in memory"),
    updates!("smin", Signed, |old, s| old.min(s), "Keeps the lesser signed number in memory"),
    updates!("umax", Unsigned, |old, s| old.max(s), "Keeps the greater unsigned number in memory"),
    updates!("umin", Unsigned, |old, s| old.min(s), "Keeps the lesser unsigned number in memory"),
];

pub(super) const EXCHANGES: &[Def] = &[
    FETCH.op(
        "swp{a}{l}{bh}",
        |cpu, i| update(cpu, i, |_, s| s),
        "Stores the first register, and gives the second the old value, in one step.",
    ),
    FETCH.op(
        "cas{a}{l}{bh}",
        compare_and_swap,
        "Stores the second register if memory equals the first, which gets the old value, in one step.",
    ),
    FETCH.forms("Rs, Ra=s+1, Rd, Re=d+1, [An]").check(starts_even).op(
        "casp{a}{l}",
        compare_and_swap,
        "Stores the second pair if memory equals the first, which gets the old value, in one step.",
    ),
    PAIR.op("swpp{a}{l}", |cpu, i| update_pair(cpu, i, |_, s| s), "Exchanges two registers with memory in one step."),
    PAIR.op(
        "ldclrp{a}{l}",
        |cpu, i| update_pair(cpu, i, |old, s| old & !s),
        "Clears bits in 16 bytes of memory in one step. The registers get the old value.",
    ),
    PAIR.op(
        "ldsetp{a}{l}",
        |cpu, i| update_pair(cpu, i, |old, s| old | s),
        "Sets bits in 16 bytes of memory in one step. The registers get the old value.",
    ),
];

fn starts_even(i: &Inst) -> Result<(), &'static str> {
    let is_even = |register: Reg| register.number.is_multiple_of(2) && !register.is_zero();
    if is_even(i.s) && is_even(i.d) { Ok(()) } else { Err("each pair must start with an even register") }
}

fn has_no_zero_register(i: &Inst) -> Result<(), &'static str> {
    if i.d.is_zero() || i.e.is_zero() { Err("neither register may be xzr") } else { Ok(()) }
}

fn update(cpu: &mut Cpu, i: &Inst, new: fn(Int, Int) -> Int) {
    cpu.access(i, |cpu, address| {
        cpu.indivisibly(TouchKind::Update, address, size(i), |cpu| {
            let old = cpu.load(address, i.ty);
            cpu.share_reads();
            cpu.store(address, i.ty, new(i.ty.value(old), i.ty.value(cpu.lane(i.s, i.ty, 0))));
            cpu.set_r(i.d, old);
        });
    });
}

fn update_pair(cpu: &mut Cpu, i: &Inst, new: fn(Doubleword, Doubleword) -> Doubleword) {
    cpu.access(i, |cpu, address| {
        cpu.indivisibly(TouchKind::Update, address, whole_size(i), |cpu| {
            for (register, address) in [(i.d, address), (i.e, address + 8)] {
                let old = cpu.load(address, i.ty);
                cpu.store(address, i.ty, new(old, cpu.r(register)));
                cpu.set_r(register, old);
            }
        });
    });
}

fn compare_and_swap(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| {
        // For each half of a pair: where it is, what is expected there, and what is to be stored.
        let halves = [(address, i.s, i.d), (address + u64::from(size(i)), i.a, i.e)];
        let halves = &halves[..if i.e.is_present() { 2 } else { 1 }];
        let (mut old, mut is_equal) = ([Doubleword::new(0); 2], Flag::new(true));
        cpu.indivisibly(TouchKind::FailedExchange, address, whole_size(i), |cpu| {
            for (old, &(address, expected, _)) in old.iter_mut().zip(halves) {
                *old = cpu.load(address, i.ty);
                is_equal = is_equal & old.eq(cpu.lane(expected, i.ty, 0));
            }
        });
        cpu.share_reads();
        cpu.outcome(is_equal).then(|| {
            cpu.indivisibly(TouchKind::Update, address, whole_size(i), |cpu| {
                halves.iter().for_each(|&(address, _, new)| cpu.store(address, i.ty, cpu.lane(new, i.ty, 0)));
            });
        });
        old.into_iter().zip(halves).for_each(|(old, &(_, expected, _))| cpu.set_r(expected, old));
    });
}
