//! Choices by the flags.

use super::EITHER;
use crate::cpu::Cpu;
use crate::isa::{Def, Doubleword, Inst};

const SELECT: Def = EITHER.forms("Rd, Rn, Rm, cond");
const CHANGE_IF: Def = EITHER.forms("Rd, Rn, cond!");
const SET_IF: Def = EITHER.forms("Rd, cond!");

pub(super) const DEFS: &[Def] = &[
    SELECT.op(
        "csel",
        |cpu, i| select(cpu, i, |m| m),
        "Picks the first source if the condition holds, else the second.",
    ),
    SELECT.op(
        "csinc",
        |cpu, i| select(cpu, i, |m| m + 1),
        "Picks the first source if the condition holds, else the second plus one.",
    ),
    SELECT.op(
        "csinv",
        |cpu, i| select(cpu, i, |m| !m),
        "Picks the first source if the condition holds, else the second with every bit flipped.",
    ),
    SELECT.op(
        "csneg",
        |cpu, i| select(cpu, i, |m| -m),
        "Picks the first source if the condition holds, else the second negated.",
    ),
    CHANGE_IF.op("cinc", |cpu, i| change_if(cpu, i, |n| n + 1), "Adds one if the condition holds."),
    CHANGE_IF.op("cinv", |cpu, i| change_if(cpu, i, |n| !n), "Flips every bit if the condition holds."),
    CHANGE_IF.op("cneg", |cpu, i| change_if(cpu, i, |n| -n), "Negates if the condition holds."),
    SET_IF.op("cset", |cpu, i| change_if(cpu, i, |_| 1.into()), "Gives 1 if the condition holds, else 0."),
    SET_IF.op("csetm", |cpu, i| change_if(cpu, i, |n| !n), "Gives all ones if the condition holds, else 0."),
];

fn select(cpu: &mut Cpu, i: &Inst, otherwise: fn(Doubleword) -> Doubleword) {
    cpu.set_r(i.d, cpu.test(i.test).pick(|| cpu.r(i.n), || otherwise(cpu.r(i.m))));
}

fn change_if(cpu: &mut Cpu, i: &Inst, change: fn(Doubleword) -> Doubleword) {
    let n = cpu.r(i.n);
    cpu.set_r(i.d, cpu.test(i.test).pick(|| change(n), || n));
}
