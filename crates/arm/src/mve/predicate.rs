//! The instructions that set, use or open blocks on MVE's predicate, P0.

use crate::cpu::{Cpu, byte_mask};
use crate::isa::{Comparison, Condition, DataType, Def, Inst, Int, Suffix, Word};
use crate::vector::both::*;
use crate::vector::{Lanes, Running};

/// Each lane's condition is tested on the flags that a scalar compare would give.
fn compare(cpu: &mut Cpu, inst: &Inst) {
    cpu.write_p0_lanes(inst.ty, &|cpu, index| {
        let running = Running::vector(cpu, inst);
        let x = running.lane(index);
        let (n, m) = (x.n(), x.m());
        let comparison = if inst.ty.is_float() {
            let is_signalling = !matches!(inst.test, Condition::Eq | Condition::Ne);
            x.floats().of(inst.ty, n).compare(x.floats().of(inst.ty, m), is_signalling)
        } else {
            Comparison::of_integers(n, m)
        };
        inst.test.holds(|flag| comparison.flag(flag)).named(inst.test.sign(), [n, m])
    });
}

fn first_lanes(cpu: &mut Cpu, inst: &Inst) {
    let count = cpu.r_as(inst.n, lanestep_machine::Kind::Unsigned);
    cpu.write_p0_lanes(inst.ty, &|_, index| Word::new(index).lt(count));
}

fn invert(cpu: &mut Cpu, _: &Inst) {
    cpu.write_p0_lanes(DataType::BYTE, &|cpu, index| !cpu.p0_lane(DataType::BYTE, index).cast::<bool>());
}

/// Only a lane whose bytes come from both sources reads both.
fn select(cpu: &Cpu, x: Lanes) -> Int {
    let from_n = byte_mask(cpu.p0_lane(x.out, x.index), x.out).cast::<i128>();
    let mixed = || x.n() & from_n | x.m() & (from_n ^ i128::from(x.out.mask()));
    let some_from_n = || from_n.eq(i128::from(x.out.mask())).pick(|| x.n(), mixed);
    cpu.outcome(from_n.ne(0)).pick(some_from_n, || x.m())
}

const EQUALITY: Def = MVE.types(INTEGERS).forms("cond:eq/ne, Qn, (Qm | Zm)");
const UNSIGNED_ORDER: Def = MVE.types("u8 u16 u32").forms("cond:cs/hi, Qn, (Qm | Zm)");
const SIGNED_ORDER: Def = MVE.types(SIGNED).forms("cond:ge/lt/gt/le, Qn, (Qm | Zm)");
const FLOAT_ORDER: Def = MVE.types(FLOATS).forms("cond:eq/ne/ge/lt/gt/le, Qn, (Qm | Zm)");

const fn vcmp(def: Def) -> Def {
    def.op("vcmp", compare, "Sets each lane's bits of P0 where the condition holds.")
}

const fn vpt(def: Def) -> Def {
    let summary =
        "Sets P0 by a comparison, and opens a block whose `t` instructions run where it holds and `e` where not.";
    def.suffix(Suffix::OpensVpt).op("vpt", compare, summary)
}

pub(super) const DEFS: &[Def] = &[
    vcmp(EQUALITY),
    vcmp(UNSIGNED_ORDER),
    vcmp(SIGNED_ORDER),
    vcmp(FLOAT_ORDER),
    vpt(EQUALITY),
    vpt(UNSIGNED_ORDER),
    vpt(SIGNED_ORDER),
    vpt(FLOAT_ORDER),
    MVE.suffix(Suffix::OpensVpt).op(
        "vpst",
        |cpu, _| _ = cpu.p0(),
        "Opens a block whose `t` instructions run where P0 is set and `e` where it is clear.",
    ),
    MVE.op("vpnot", invert, "Inverts P0."),
    MVE.types("8 16 32 64").forms("Gn").op(
        "vctp",
        first_lanes,
        "Sets P0 for as many of the lowest lanes as the register says.",
    ),
    MVE_BINARY.types("*").op(
        "vpsel",
        |cpu, i| cpu.write_lanes(i.d, i.ty, |cpu, index| select(cpu, Running::vector(cpu, i).lane(index)).cast()),
        "Takes each byte from the first source where P0 is set, else from the second.",
    ),
];
