//! Multiplication and division.

use lanestep_arm_common::Int;
use lanestep_machine::Format;
use lanestep_term::{Integer, Value};

use super::{BASE, EITHER};
use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Reg};

const PRODUCT: Def = EITHER.forms("Rd, Rn, Rm");
const WITH_ADDEND: Def = EITHER.forms("Rd, Rn, Rm, Ra");
const LONG: Def = BASE.forms("Xd, Wn, Wm");
const LONG_WITH_ADDEND: Def = BASE.forms("Xd, Wn, Wm, Xa");

pub(super) const DEFS: &[Def] = &[
    PRODUCT.op("mul", plain, "Multiplies, and keeps the low half."),
    PRODUCT.op("mneg", negated, "Multiplies, and negates the product."),
    WITH_ADDEND.op("madd", added, "Multiplies, and adds the product to the third source."),
    WITH_ADDEND.op("msub", subtracted, "Multiplies, and subtracts the product from the third source."),
    LONG.op("{su}mull", plain, "Multiplies two words to 64 bits."),
    LONG.op("{su}mnegl", negated, "Multiplies two words to 64 bits, and negates the product."),
    LONG_WITH_ADDEND.op("{su}maddl", added, "Multiplies two words to 64 bits, and adds that to the third source."),
    LONG_WITH_ADDEND.op(
        "{su}msubl",
        subtracted,
        "Multiplies two words to 64 bits, and subtracts that from the third source.",
    ),
    PRODUCT.types("x").op("{su}mulh", high, "Multiplies, and keeps the high 64 bits of the product."),
    PRODUCT.op("{su}div", divide, "Divides, rounding towards zero. Dividing by zero gives 0."),
];

/// A register's number, which is signed or not as the name says.
#[inline]
fn number(cpu: &Cpu, i: &Inst, register: Reg) -> Int {
    let ty = i.ty.sized(register.bits());
    ty.value(cpu.r_as(register, Format::from(ty).kind))
}

#[inline]
fn product(cpu: &Cpu, i: &Inst) -> Value<u64> {
    number(cpu, i, i.n).cast::<u64>() * number(cpu, i, i.m).cast::<u64>()
}

fn plain(cpu: &mut Cpu, i: &Inst) {
    cpu.set_r(i.d, product(cpu, i));
}

fn negated(cpu: &mut Cpu, i: &Inst) {
    cpu.set_r(i.d, -product(cpu, i));
}

fn added(cpu: &mut Cpu, i: &Inst) {
    let product = product(cpu, i);
    cpu.set_r(i.d, cpu.r(i.a) + product);
}

fn subtracted(cpu: &mut Cpu, i: &Inst) {
    let product = product(cpu, i);
    cpu.set_r(i.d, cpu.r(i.a) - product);
}

fn high(cpu: &mut Cpu, i: &Inst) {
    let product = number(cpu, i, i.n) * number(cpu, i, i.m);
    cpu.set_r_as(i.d, Format::from(i.ty).kind, (product >> 64).named("high", [product]).cast());
}

fn divide(cpu: &mut Cpu, i: &Inst) {
    fn quotient<T: Integer>(n: Int, m: Int) -> Value<u64> {
        (n.cast::<T>() / m.cast::<T>()).cast()
    }
    let (n, m) = (number(cpu, i, i.n), number(cpu, i, i.m));
    let quotient = match (i.ty.is_signed(), i.shape.bits) {
        (true, 32) => quotient::<i32>(n, m),
        (false, 32) => quotient::<u32>(n, m),
        (true, _) => quotient::<i64>(n, m),
        (false, _) => quotient::<u64>(n, m),
    };
    let is_by_zero = m.cast::<u64>().zero_extend(i.shape.bits).eq(0);
    cpu.set_r_as(i.d, Format::from(i.ty).kind, is_by_zero.select(0, quotient).shown_as(quotient));
}
