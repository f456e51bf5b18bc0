//! Instructions on the general registers.

mod arithmetic;
mod bit_field;
mod branch;
mod logic;
mod multiply;
mod select;
mod system;

use crate::Features;
use crate::catalogue::Family;
use crate::cpu::Cpu;
use crate::isa::{Def, Doubleword, Inst, Shift};

/// What every CPU has.
const BASE: Def = Def::needs(Features::NONE);
/// The same, on w or on x registers.
const EITHER: Def = BASE.types("w x");

pub(crate) const FAMILIES: &[Family] = &[
    ("Addition and subtraction", arithmetic::DEFS),
    ("Logic, moves and shifts", logic::DEFS),
    ("Bit fields, extensions and reversals", bit_field::DEFS),
    ("Multiplication and division", multiply::DEFS),
    ("Conditional selects", select::DEFS),
    ("Branches and calls", branch::DEFS),
    ("System registers, barriers and hints", system::DEFS),
];

/// The second source: `m` or the immediate, with its shift or extension. It has the type's width.
#[inline(always)]
fn operand2(cpu: &Cpu, i: &Inst) -> Doubleword {
    if !i.m.is_present() {
        return cpu.constant_for(i, i.imm << i.amount);
    }
    let m = cpu.r(i.m);
    if i.shift == Shift::Lsl && i.amount == 0 { m } else { shifted(cpu, i, m) }
}

#[inline(never)]
fn shifted(cpu: &Cpu, i: &Inst, m: Doubleword) -> Doubleword {
    let name = if matches!(i.shift, Shift::Extend { .. }) { "extended" } else { "shifted" };
    cpu.show_as(name, i.shift.apply(m, u64::from(i.amount).into(), i.shape.bits), i.shape.bits)
}
