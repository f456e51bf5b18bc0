//! The instructions that set, use or open blocks on MVE's predicate, P0.

use std::cmp::Ordering;

use crate::cpu::Cpu;
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{DataType, Def, Inst, Kind, Suffix};
use crate::vector::Lanes;
use crate::vector::both::*;
use crate::vector::shapes::same;

/// Each lane's condition is tested on the flags that a scalar compare would give.
fn compare(cpu: &mut Cpu, inst: &Inst) {
    cpu.write_p0_lanes(inst.ty, &mut |cpu, index| {
        let x = Lanes::new(cpu, inst, index);
        let (n, m) = (x.n(), x.m());
        let order = if inst.ty.is_float() { x.order(n, m, inst.test.flags() != Z) } else { Some(n.cmp(&m)) };
        inst.test.holds(match order {
            Some(Ordering::Less) => N,
            Some(Ordering::Equal) => Z | C,
            Some(Ordering::Greater) => C,
            None => C | V,
        })
    });
}

fn first_lanes(cpu: &mut Cpu, inst: &Inst) {
    let count = cpu.r_as(inst.n, lanestep_machine::Kind::Unsigned);
    cpu.write_p0_lanes(inst.ty, &mut |_, index| index < count);
}

const BYTE: DataType = DataType::new(Kind::Bits, 8);

fn select(x: &Lanes) -> i128 {
    let set = x.cpu.p0_lane(x.out, x.index);
    let from_n = (0..x.bits() / 8).filter(|byte| set >> byte & 1 == 1).fold(0, |mask, byte| mask | 0xff << (8 * byte));
    match x.cpu.outcome(set != 0) {
        false => x.m(),
        true if from_n == i128::from(x.out.mask()) => x.n(),
        true => x.n() & from_n | x.m() & !from_n,
    }
}

const EQUALITY: Def = MVE.types(INTEGERS).forms("cond:eq/ne, Qn, (Qm | Zm)");
const UNSIGNED_ORDER: Def = MVE.types("u8 u16 u32").forms("cond:cs/hi, Qn, (Qm | Zm)");
const SIGNED_ORDER: Def = MVE.types(SIGNED).forms("cond:ge/lt/gt/le, Qn, (Qm | Zm)");
const FLOAT_ORDER: Def = MVE.types(FLOATS).forms("cond:eq/ne/ge/lt/gt/le, Qn, (Qm | Zm)");

const fn vcmp(def: Def) -> Def {
    def.op("vcmp", compare, "Sets each lane's bits of P0 where the condition holds.", "compare(n, m)")
}

const fn vpt(def: Def) -> Def {
    let summary =
        "Sets P0 by a comparison, and opens a block whose `t` instructions run where it holds and `e` where not.";
    def.suffix(Suffix::OpensVpt).op("vpt", compare, summary, "compare(n, m)")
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
        |c, _| _ = c.p0(),
        "Opens a block whose `t` instructions run where P0 is set and `e` where it is clear.",
        "",
    ),
    MVE.op("vpnot", |c, _| c.write_p0_lanes(BYTE, &mut |c, index| c.p0_lane(BYTE, index) == 0), "Inverts P0.", ""),
    MVE.types("8 16 32 64").forms("Gn").op(
        "vctp",
        first_lanes,
        "Sets P0 for as many of the lowest lanes as the register says.",
        "lane < n",
    ),
    MVE_BINARY.types("*").op(
        "vpsel",
        |c, i| same(c, i, select),
        "Takes each byte from the first source where P0 is set, else from the second.",
        "",
    ),
];
