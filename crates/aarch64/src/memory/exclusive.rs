//! Exclusive, acquiring and releasing accesses. A claim is lost to `clrex`, a store that uses it, or the referee.

use lanestep_machine::TouchKind;

use super::{BASE, load_registers, store_registers, whole_size};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Kind};

const ONE: Def = BASE.types("w x").forms("Rd, [An(, #0)?]");
const WITH_OFFSET: Def = ONE.also_needs(Features::RCPC_OFFSET).forms("Rd, [An(, #-256..255)?]");
const SIGNED: Def = WITH_OFFSET.kind(Kind::Signed).acquiring();

pub(super) const DEFS: &[Def] = &[
    ONE.op("ld{a}xr{bh}", claim, "Loads a register, and claims the address for an exclusive store."),
    ONE.forms("Rd, Re~d, [An(, #0)?]").op(
        "ld{a}xp",
        claim,
        "Loads two registers, and claims the address for an exclusive store.",
    ),
    ONE.forms("Ws, Rd~s, [An~s(, #0)?]").op(
        "st{l}xr{bh}",
        store_if_claimed,
        "Stores a register if the address is still claimed. The first register gets 0 if it did, else 1.",
    ),
    ONE.forms("Ws, Rd~s, Re~s, [An~s(, #0)?]").op(
        "st{l}xp",
        store_if_claimed,
        "Stores two registers if the address is still claimed. The first register gets 0 if it did, else 1.",
    ),
    BASE.forms("(#0..15)?").op("clrex", clear, "Gives up the claim of an exclusive load."),
    ONE.acquiring().op("ldar{bh}", load, "Loads a register, after every earlier releasing store."),
    ONE.releasing().op("stlr{bh}", store, "Stores a register."),
    ONE.also_needs(Features::RCPC).acquiring().op("ldapr{bh}", load, "Loads a register."),
    WITH_OFFSET.acquiring().op("ldapur{bh}", load, "Loads a register."),
    SIGNED.types("w:8 x:8").op("ldapursb", load, "Loads a byte, and extends its sign."),
    SIGNED.types("w:16 x:16").op("ldapursh", load, "Loads a halfword, and extends its sign."),
    SIGNED.types("x:32").op("ldapursw", load, "Loads a word, and extends its sign."),
    WITH_OFFSET.releasing().op("stlur{bh}", store, "Stores a register."),
];

fn load(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| {
        cpu.indivisibly(TouchKind::Load, address, whole_size(i), |cpu| load_registers(cpu, i, address));
    });
}

fn store(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| {
        cpu.indivisibly(TouchKind::Store, address, whole_size(i), |cpu| store_registers(cpu, i, address));
    });
}

fn claim(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| {
        cpu.claim(address);
        cpu.indivisibly(TouchKind::ExclusiveLoad, address, whole_size(i), |cpu| load_registers(cpu, i, address));
        // Only a store that succeeds shows that two doublewords were read at one moment.
        cpu.touches.get_mut().iter_mut().for_each(|touch| touch.grain = touch.grain.min(8));
    });
}

fn store_if_claimed(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| {
        let is_claimed = cpu.use_claim(address);
        is_claimed.then(|| {
            cpu.indivisibly(TouchKind::Update, address, whole_size(i), |cpu| store_registers(cpu, i, address));
        });
        cpu.set_r(i.s, !is_claimed);
    });
}

fn clear(cpu: &mut Cpu, _: &Inst) {
    cpu.drop_claim();
    cpu.safeguard();
}
