//! MVE's reductions, which fold the active lanes into one or two core registers.

use lanestep_arm_common::float::Float;

use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Int, Kind};
use crate::vector::arithmetic::{distance, rounded_shift_right};
use crate::vector::both::*;
use crate::vector::{Lanes, Running, Slot};

/// Combines `start`, or else zero, with the result of each active lane. A formula lists them after `name`.
fn fold(cpu: &Cpu, inst: &Inst, name: &'static str, start: Option<Int>, step: &dyn Fn(&Lanes, Int, Int) -> Int) -> Int {
    let mut total = start.unwrap_or_default();
    let (mut listed, mut count) = ([total; 17], usize::from(start.is_some()));
    let running = Running::vector(cpu, inst);
    for x in (0..128 / inst.ty.bits).map(|index| running.lane(index)) {
        let is_active = cpu.is_active(inst.ty, x.index);
        let lane = is_active.pick(|| x.result(inst.operation), Int::default);
        total = is_active.pick(|| step(&x, total, lane), || total);
        // Only the formula depends on this list.
        listed[count] = lane;
        count += usize::from(is_active.unchecked());
    }
    total.named_for_all(name, &listed[..count])
}

/// A second destination takes the high word.
fn add_up(cpu: &mut Cpu, inst: &Inst, start: Option<Int>) {
    let total = fold(cpu, inst, "sum", start, &|_, total, lane| total + lane);
    if inst.e.is_present() { cpu.set_pair(inst.d, inst.e, total.cast()) } else { cpu.set_r(inst.d, total) }
}

fn sum(cpu: &mut Cpu, inst: &Inst) {
    add_up(cpu, inst, None);
}

fn accumulate(cpu: &mut Cpu, inst: &Inst) {
    add_up(cpu, inst, Some(cpu.pair(inst.d, inst.e).cast()));
}

/// Starts from the destination's low bits, read as `kind`.
fn keep_best(cpu: &mut Cpu, inst: &Inst, kind: Kind, name: &'static str, best: &dyn Fn(&Lanes, Int, Int) -> Int) {
    use lanestep_machine::Kind as Shown;
    let start = Running::vector(cpu, inst).lane(0).read(Slot::D, DataType::new(kind, inst.ty.bits), 0);
    let shown = match (kind, inst.ty.bits) {
        (Kind::Float, 32) => Shown::Float,
        (Kind::Signed, _) => Shown::Signed,
        _ => Shown::Unsigned,
    };
    cpu.set_r_as(inst.d, shown, fold(cpu, inst, name, Some(start), best).cast());
}

fn greatest(cpu: &mut Cpu, inst: &Inst, kind: Kind) {
    keep_best(cpu, inst, kind, "max", &|_, best, lane| best.max(lane));
}

fn least(cpu: &mut Cpu, inst: &Inst, kind: Kind) {
    keep_best(cpu, inst, kind, "min", &|_, best, lane| best.min(lane));
}

/// Signalling NaNs are made quiet first, so that a number wins over those too.
fn quiet<'a>(x: &Lanes<'a>, bits: Int) -> Float<'a> {
    x.floats().of(x.out, bits).quieted()
}

fn greatest_number(cpu: &mut Cpu, inst: &Inst) {
    keep_best(cpu, inst, Kind::Float, "maxnum", &|x, best, lane| quiet(x, best).max_num(quiet(x, lane)).bits.cast());
}

fn least_number(cpu: &mut Cpu, inst: &Inst) {
    keep_best(cpu, inst, Kind::Float, "minnum", &|x, best, lane| quiet(x, best).min_num(quiet(x, lane)).bits.cast());
}

fn product(x: &Lanes) -> Int {
    x.n() * x.m()
}

/// Each lane is multiplied by its neighbour in the other source.
fn crossed(x: &Lanes) -> Int {
    x.n_at(x.index ^ 1) * x.m()
}

/// Odd lanes are subtracted.
fn alternating(x: &Lanes, product: Int) -> Int {
    if x.index % 2 == 1 { -product } else { product }
}

fn without_low_byte(product: Int) -> Int {
    rounded_shift_right(product, 8.into())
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
    ACROSS.shape(sum).lanes("vaddv", |x| x.m(), "Adds up the lanes."),
    ACROSS.shape(accumulate).lanes("vaddva", |x| x.m(), "Adds all the lanes to a core register."),
    ACROSS_LONG.shape(sum).lanes("vaddlv", |x| x.m(), "Adds up the lanes in 64 bits."),
    ACROSS_LONG.shape(accumulate).lanes("vaddlva", |x| x.m(), "Adds all the lanes to a 64-bit total."),
    DOT.forms("Gd, Qn, Qm").shape(accumulate).lanes(
        "vabav",
        |x| distance(x.n(), x.m()),
        "Adds the distance between each pair of lanes to a core register.",
    ),
    EXTREME.shape(|cpu, i| greatest(cpu, i, i.ty.kind)).lanes(
        "vmaxv",
        |x| x.m(),
        "Keeps the greatest of a core register and all the lanes.",
    ),
    EXTREME.shape(|cpu, i| least(cpu, i, i.ty.kind)).lanes(
        "vminv",
        |x| x.m(),
        "Keeps the least of a core register and all the lanes.",
    ),
    EXTREME.types(SIGNED).shape(|cpu, i| greatest(cpu, i, Kind::Unsigned)).lanes(
        "vmaxav",
        |x| x.m().abs(),
        "Keeps the greatest of an unsigned core register and the lanes' absolute values.",
    ),
    EXTREME.types(SIGNED).shape(|cpu, i| least(cpu, i, Kind::Unsigned)).lanes(
        "vminav",
        |x| x.m().abs(),
        "Keeps the least of an unsigned core register and the lanes' absolute values.",
    ),
    FLOAT_EXTREME.shape(greatest_number).floats(
        "vmaxnmv",
        |x| x.m(),
        "Keeps the greatest of a core register and all the float lanes, ignoring NaNs.",
    ),
    FLOAT_EXTREME.shape(least_number).floats(
        "vminnmv",
        |x| x.m(),
        "Keeps the least of a core register and all the float lanes, ignoring NaNs.",
    ),
    FLOAT_EXTREME.shape(greatest_number).floats(
        "vmaxnmav",
        |x| x.m().abs(),
        "Keeps the greatest of a core register and the lanes' magnitudes, ignoring NaNs.",
    ),
    FLOAT_EXTREME.shape(least_number).floats(
        "vminnmav",
        |x| x.m().abs(),
        "Keeps the least of a core register and the lanes' magnitudes, ignoring NaNs.",
    ),
    DOT.shape(sum).lanes("vmladav vmlav", product, "Adds up the lanes' products in a core register."),
    DOT.shape(accumulate).lanes("vmladava vmlava", product, "Adds the lanes' products to a core register."),
    SIGNED_DOT.shape(sum).lanes(
        "vmladavx",
        crossed,
        "Adds up the crossed products of each pair of lanes in a core register.",
    ),
    SIGNED_DOT.shape(accumulate).lanes(
        "vmladavax",
        crossed,
        "Adds the crossed products of each pair of lanes to a core register.",
    ),
    SIGNED_DOT.shape(sum).lanes(
        "vmlsdav",
        |x| alternating(x, product(x)),
        "Adds up the lanes' products in a core register, odd ones negated.",
    ),
    SIGNED_DOT.shape(accumulate).lanes(
        "vmlsdava",
        |x| alternating(x, product(x)),
        "Adds the lanes' products to a core register, odd ones negated.",
    ),
    SIGNED_DOT.shape(sum).lanes(
        "vmlsdavx",
        |x| alternating(x, crossed(x)),
        "Adds up the crossed products of each pair of lanes in a core register, odd ones negated.",
    ),
    SIGNED_DOT.shape(accumulate).lanes(
        "vmlsdavax",
        |x| alternating(x, crossed(x)),
        "Adds the crossed products of each pair of lanes to a core register, odd ones negated.",
    ),
    LONG_DOT.shape(sum).lanes("vmlaldav vmlalv", product, "Adds up the lanes' products in 64 bits."),
    LONG_DOT.shape(accumulate).lanes("vmlaldava vmlalva", product, "Adds the lanes' products to a 64-bit total."),
    SIGNED_LONG_DOT.shape(sum).lanes(
        "vmlaldavx",
        crossed,
        "Adds up the crossed products of each pair of lanes in 64 bits.",
    ),
    SIGNED_LONG_DOT.shape(accumulate).lanes(
        "vmlaldavax",
        crossed,
        "Adds the crossed products of each pair of lanes to a 64-bit total.",
    ),
    SIGNED_LONG_DOT.shape(sum).lanes(
        "vmlsldav",
        |x| alternating(x, product(x)),
        "Adds up the lanes' products in 64 bits, odd ones negated.",
    ),
    SIGNED_LONG_DOT.shape(accumulate).lanes(
        "vmlsldava",
        |x| alternating(x, product(x)),
        "Adds the lanes' products to a 64-bit total, odd ones negated.",
    ),
    SIGNED_LONG_DOT.shape(sum).lanes(
        "vmlsldavx",
        |x| alternating(x, crossed(x)),
        "Adds up the crossed products of each pair of lanes in 64 bits, odd ones negated.",
    ),
    SIGNED_LONG_DOT.shape(accumulate).lanes(
        "vmlsldavax",
        |x| alternating(x, crossed(x)),
        "Adds the crossed products of each pair of lanes to a 64-bit total, odd ones negated.",
    ),
    HIGH_DOT.shape(sum).lanes(
        "vrmlaldavh vrmlalvh",
        |x| without_low_byte(product(x)),
        "Adds up the lanes' products in 64 bits, each rounded to lose its low byte.",
    ),
    HIGH_DOT.shape(accumulate).lanes(
        "vrmlaldavha vrmlalvha",
        |x| without_low_byte(product(x)),
        "Adds the lanes' products to a 64-bit total, each rounded to lose its low byte.",
    ),
    SIGNED_HIGH_DOT.shape(sum).lanes(
        "vrmlaldavhx",
        |x| without_low_byte(crossed(x)),
        "Adds up the crossed products of each pair of lanes in 64 bits, each rounded to lose its low byte.",
    ),
    SIGNED_HIGH_DOT.shape(accumulate).lanes(
        "vrmlaldavhax",
        |x| without_low_byte(crossed(x)),
        "Adds the crossed products of each pair of lanes to a 64-bit total, each rounded to lose its low byte.",
    ),
    SIGNED_HIGH_DOT.shape(sum).lanes(
        "vrmlsldavh",
        |x| without_low_byte(alternating(x, product(x))),
        "Adds up the lanes' products in 64 bits, odd ones negated and each rounded to lose its low byte.",
    ),
    SIGNED_HIGH_DOT.shape(accumulate).lanes(
        "vrmlsldavha",
        |x| without_low_byte(alternating(x, product(x))),
        "Adds the lanes' products to a 64-bit total, odd ones negated and each rounded to lose its low byte.",
    ),
    SIGNED_HIGH_DOT.shape(sum).lanes(
        "vrmlsldavhx",
        |x| without_low_byte(alternating(x, crossed(x))),
        "Adds up the crossed products of each pair of lanes in 64 bits, odd ones negated and each rounded \
         to lose its low byte.",
    ),
    SIGNED_HIGH_DOT.shape(accumulate).lanes(
        "vrmlsldavhax",
        |x| without_low_byte(alternating(x, crossed(x))),
        "Adds the crossed products of each pair of lanes to a 64-bit total, odd ones negated and each \
         rounded to lose its low byte.",
    ),
];
