//! MVE's reductions, which fold the active lanes into one or two core registers.

use lanestep_bits::arm::fold_extreme_number;
use lanestep_bits::lane::rounding_shift_right;

use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Kind};
use crate::vector::Lanes;
use crate::vector::both::*;
use crate::vector::shapes::Operation;

fn active<'a>(cpu: &'a Cpu, inst: &'a Inst) -> impl Iterator<Item = Lanes<'a>> {
    (0..128 / inst.ty.bits).filter(|index| cpu.is_active(inst.ty, *index)).map(|index| Lanes::new(cpu, inst, index))
}

/// Adds up a term for each lane, onto the old result if `accumulate`. A second destination takes the high word.
fn sum(cpu: &mut Cpu, inst: &Inst, accumulate: bool, term: Operation) {
    let start = if accumulate { cpu.pair(inst.d, inst.e) } else { 0 };
    let total = active(cpu, inst).fold(start, |total, x| total.wrapping_add(term(&x) as u64));
    if inst.e.is_present() { cpu.set_pair(inst.d, inst.e, total) } else { cpu.set_r(inst.d, total as u32) }
}

/// Starts from the destination's low bits, read as `kind`.
fn fold(cpu: &mut Cpu, inst: &Inst, kind: Kind, step: fn(&Lanes, i128) -> i128) {
    let start = Lanes::new(cpu, inst, 0).read(inst.d, DataType::new(kind, inst.ty.bits), 0);
    let result = active(cpu, inst).fold(start, |best, x| step(&x, best)) as u32;
    match (kind, inst.ty.bits) {
        (Kind::Float, 32) => cpu.set_r_as(inst.d, lanestep_machine::Kind::Float, result),
        (Kind::Signed, _) => cpu.set_r(inst.d, result),
        _ => cpu.set_r_as(inst.d, lanestep_machine::Kind::Unsigned, result),
    }
}

const ADD: u8 = 0;
/// The products of odd lanes are subtracted.
const SUBTRACT: u8 = 1;
/// Each lane is multiplied by its neighbour in the other source.
const EXCHANGE: u8 = 2;
const ACCUMULATE: u8 = 4;
/// Each product is rounded to lose its low byte.
const HIGH: u8 = 8;

fn dot<const OPTIONS: u8>(cpu: &mut Cpu, inst: &Inst) {
    sum(cpu, inst, OPTIONS & ACCUMULATE != 0, |x| product(x, OPTIONS));
}

#[inline(never)]
fn product(x: &Lanes, options: u8) -> i128 {
    let product = x.n_at(x.index ^ u32::from(options & EXCHANGE != 0)) * x.m();
    let signed = if options & SUBTRACT != 0 && x.index % 2 == 1 { -product } else { product };
    rounding_shift_right(signed, if options & HIGH != 0 { 8 } else { 0 })
}

const ACROSS: Def = MVE.types(EITHER_SIGN).forms("Ed, Qm");
const ACROSS_LONG: Def = MVE.types("s32 u32").forms("Ed, Oe, Qm");
const EXTREME: Def = ACROSS.forms("Gd, Qm");
const FLOAT_EXTREME: Def = EXTREME.types(FLOATS);
const DOT: Def = ACROSS.forms("Ed, Qn, Qm");
const SIGNED_DOT: Def = DOT.types(SIGNED);
const LONG_DOT: Def = MVE.types("s16 s32 u16 u32").forms("Ed, Oe, Qn, Qm");
const SIGNED_LONG_DOT: Def = LONG_DOT.types("s16 s32");
const HIGH_DOT: Def = LONG_DOT.types("s32 u32");
const SIGNED_HIGH_DOT: Def = LONG_DOT.types("s32");

pub(super) const DEFS: &[Def] = &[
    ACROSS.op("vaddv", |c, i| sum(c, i, false, |x| x.m()), "Adds up the lanes.", "sum(all)"),
    ACROSS.op("vaddva", |c, i| sum(c, i, true, |x| x.m()), "Adds all the lanes to a core register.", "sum(all)"),
    ACROSS_LONG.op("vaddlv", |c, i| sum(c, i, false, |x| x.m()), "Adds up the lanes in 64 bits.", ""),
    ACROSS_LONG.op("vaddlva", |c, i| sum(c, i, true, |x| x.m()), "Adds all the lanes to a 64-bit total.", ""),
    DOT.forms("Gd, Qn, Qm").op("vabav", |c, i| sum(c, i, true, |x| (x.n() - x.m()).abs()), "Adds the distance between each pair of lanes to a core register.", "sum_of_distances(all)"),
    EXTREME.op("vmaxv", |c, i| fold(c, i, i.ty.kind, |x, best| best.max(x.m())), "Keeps the greatest of a core register and all the lanes.", "max(all)"),
    EXTREME.op("vminv", |c, i| fold(c, i, i.ty.kind, |x, best| best.min(x.m())), "Keeps the least of a core register and all the lanes.", "min(all)"),
    EXTREME.types(SIGNED).op("vmaxav", |c, i| fold(c, i, Kind::Unsigned, |x, best| best.max(x.m().abs())), "Keeps the greatest of an unsigned core register and the lanes' absolute values.", "max_magnitude(all)"),
    EXTREME.types(SIGNED).op("vminav", |c, i| fold(c, i, Kind::Unsigned, |x, best| best.min(x.m().abs())), "Keeps the least of an unsigned core register and the lanes' absolute values.", "min_magnitude(all)"),
    FLOAT_EXTREME.op("vmaxnmv", |c, i| fold(c, i, Kind::Float, |x, best| x.extreme(fold_extreme_number, best, x.m(), true)), "Keeps the greatest of a core register and all the float lanes, ignoring NaNs.", "maxnum(all)"),
    FLOAT_EXTREME.op("vminnmv", |c, i| fold(c, i, Kind::Float, |x, best| x.extreme(fold_extreme_number, best, x.m(), false)), "Keeps the least of a core register and all the float lanes, ignoring NaNs.", "minnum(all)"),
    FLOAT_EXTREME.op("vmaxnmav", |c, i| fold(c, i, Kind::Float, |x, best| x.extreme(fold_extreme_number, best, x.magnitude(x.m()), true)), "Keeps the greatest of a core register and the lanes' magnitudes, ignoring NaNs.", "max_magnitude(all)"),
    FLOAT_EXTREME.op("vminnmav", |c, i| fold(c, i, Kind::Float, |x, best| x.extreme(fold_extreme_number, best, x.magnitude(x.m()), false)), "Keeps the least of a core register and the lanes' magnitudes, ignoring NaNs.", "min_magnitude(all)"),
    DOT.op("vmladav vmlav", dot::<ADD>, "Adds up the lanes' products in a core register.", "sum_of_products(all)"),
    DOT.op("vmladava vmlava", dot::<ACCUMULATE>, "Adds the lanes' products to a core register.", ""),
    SIGNED_DOT.op("vmladavx", dot::<EXCHANGE>, "Adds up the crossed products of each pair of lanes in a core register.", "sum_of_products(all)"),
    SIGNED_DOT.op("vmladavax", dot::<{ EXCHANGE | ACCUMULATE }>, "Adds the crossed products of each pair of lanes to a core register.", ""),
    SIGNED_DOT.op("vmlsdav", dot::<SUBTRACT>, "Adds up the lanes' products in a core register, odd ones negated.", "alternating_products(all)"),
    SIGNED_DOT.op("vmlsdava", dot::<{ SUBTRACT | ACCUMULATE }>, "Adds the lanes' products to a core register, odd ones negated.", ""),
    SIGNED_DOT.op("vmlsdavx", dot::<{ SUBTRACT | EXCHANGE }>, "Adds up the crossed products of each pair of lanes in a core register, odd ones negated.", "alternating_products(all)"),
    SIGNED_DOT.op("vmlsdavax", dot::<{ SUBTRACT | EXCHANGE | ACCUMULATE }>, "Adds the crossed products of each pair of lanes to a core register, odd ones negated.", ""),
    LONG_DOT.op("vmlaldav vmlalv", dot::<ADD>, "Adds up the lanes' products in 64 bits.", ""),
    LONG_DOT.op("vmlaldava vmlalva", dot::<ACCUMULATE>, "Adds the lanes' products to a 64-bit total.", ""),
    SIGNED_LONG_DOT.op("vmlaldavx", dot::<EXCHANGE>, "Adds up the crossed products of each pair of lanes in 64 bits.", ""),
    SIGNED_LONG_DOT.op("vmlaldavax", dot::<{ EXCHANGE | ACCUMULATE }>, "Adds the crossed products of each pair of lanes to a 64-bit total.", ""),
    SIGNED_LONG_DOT.op("vmlsldav", dot::<SUBTRACT>, "Adds up the lanes' products in 64 bits, odd ones negated.", ""),
    SIGNED_LONG_DOT.op("vmlsldava", dot::<{ SUBTRACT | ACCUMULATE }>, "Adds the lanes' products to a 64-bit total, odd ones negated.", ""),
    SIGNED_LONG_DOT.op("vmlsldavx", dot::<{ SUBTRACT | EXCHANGE }>, "Adds up the crossed products of each pair of lanes in 64 bits, odd ones negated.", ""),
    SIGNED_LONG_DOT.op("vmlsldavax", dot::<{ SUBTRACT | EXCHANGE | ACCUMULATE }>, "Adds the crossed products of each pair of lanes to a 64-bit total, odd ones negated.", ""),
    HIGH_DOT.op("vrmlaldavh vrmlalvh", dot::<HIGH>, "Adds up the lanes' products in 64 bits, each rounded to lose its low byte.", ""),
    HIGH_DOT.op("vrmlaldavha vrmlalvha", dot::<{ HIGH | ACCUMULATE }>, "Adds the lanes' products to a 64-bit total, each rounded to lose its low byte.", ""),
    SIGNED_HIGH_DOT.op("vrmlaldavhx", dot::<{ HIGH | EXCHANGE }>, "Adds up the crossed products of each pair of lanes in 64 bits, each rounded to lose its low byte.", ""),
    SIGNED_HIGH_DOT.op("vrmlaldavhax", dot::<{ HIGH | EXCHANGE | ACCUMULATE }>, "Adds the crossed products of each pair of lanes to a 64-bit total, each rounded to lose its low byte.", ""),
    SIGNED_HIGH_DOT.op("vrmlsldavh", dot::<{ HIGH | SUBTRACT }>, "Adds up the lanes' products in 64 bits, odd ones negated and each rounded to lose its low byte.", ""),
    SIGNED_HIGH_DOT.op("vrmlsldavha", dot::<{ HIGH | SUBTRACT | ACCUMULATE }>, "Adds the lanes' products to a 64-bit total, odd ones negated and each rounded to lose its low byte.", ""),
    SIGNED_HIGH_DOT.op("vrmlsldavhx", dot::<{ HIGH | SUBTRACT | EXCHANGE }>, "Adds up the crossed products of each pair of lanes in 64 bits, odd ones negated and each rounded to lose its low byte.", ""),
    SIGNED_HIGH_DOT.op("vrmlsldavhax", dot::<{ HIGH | SUBTRACT | EXCHANGE | ACCUMULATE }>, "Adds the crossed products of each pair of lanes to a 64-bit total, odd ones negated and each rounded to lose its low byte.", ""),
];
