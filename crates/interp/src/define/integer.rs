//! Integer arithmetic, comparisons and casts, the integer intrinsics, and what `atomicrmw` stores.

use lanestep_bits::Bits;
use lanestep_ir::{BinaryOp, Flags, IntPredicate};
use lanestep_term::{Dynamic, Value};

use super::{LaneValue, under};

/// A division by zero is poison here, which is all that a predicated one is. See [`division_is_undefined`].
#[inline]
pub fn binary(op: BinaryOp, flags: Flags, a: &Dynamic, b: &Dynamic) -> LaneValue {
    let never = Value::new(false);
    let (bits, poison) = match op {
        BinaryOp::Add => (a + b, never),
        BinaryOp::Sub => (a - b, never),
        BinaryOp::Mul => (a * b, never),
        BinaryOp::And => (a & b, never),
        BinaryOp::Or => (a | b, never),
        BinaryOp::Xor => (a ^ b, never),
        BinaryOp::Shl => (a.shl(b), shifts_all_out(b)),
        BinaryOp::LShr | BinaryOp::AShr => (a.shr(b, op == BinaryOp::AShr), shifts_all_out(b)),
        BinaryOp::UDiv | BinaryOp::SDiv => (a.div(b, op == BinaryOp::SDiv), b.is_zero()),
        BinaryOp::URem | BinaryOp::SRem => (a.rem(b, op == BinaryOp::SRem), b.is_zero()),
        BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem => (a.like(0), !never),
    };
    let poison = if flags == Flags::NONE { poison } else { poison | breaks_promise(op, flags, a, b, &bits) };
    LaneValue { bits, poison }
}

#[inline]
fn shifts_all_out(amount: &Dynamic) -> Value<bool> {
    !amount.lt(&Bits::from_u64(amount.width(), amount.width().into()).into(), false)
}

fn breaks_promise(op: BinaryOp, flags: Flags, a: &Dynamic, b: &Dynamic, result: &Dynamic) -> Value<bool> {
    let undone = || if matches!(op, BinaryOp::LShr | BinaryOp::AShr) { result.shl(b) } else { result * b };
    under(flags.contains(Flags::NUW), || wraps(op, false, a, b, result))
        | under(flags.contains(Flags::NSW), || wraps(op, true, a, b, result))
        | under(flags.contains(Flags::EXACT), || !undone().eq(a))
        | under(flags.contains(Flags::DISJOINT), || !(a & b).is_zero())
}

/// Whether `result`, which `op` gave, is not the true one.
fn wraps(op: BinaryOp, signed: bool, a: &Dynamic, b: &Dynamic, result: &Dynamic) -> Value<bool> {
    let wide = |narrow: &Dynamic| narrow.resize(2 * a.width(), signed);
    match (op, signed) {
        (BinaryOp::Add, false) => result.lt(a, false),
        (BinaryOp::Sub, false) => a.lt(b, false),
        (BinaryOp::Add, true) => a.is_negative().eq(b.is_negative()) & result.is_negative().ne(a.is_negative()),
        (BinaryOp::Sub, true) => a.is_negative().ne(b.is_negative()) & result.is_negative().ne(a.is_negative()),
        (BinaryOp::Mul, _) => !(wide(a) * wide(b)).eq(&wide(result)),
        (BinaryOp::Shl, _) => !result.shr(b, signed).eq(a),
        _ => false.into(),
    }
}

pub fn overflows(op: BinaryOp, signed: bool, a: &Dynamic, b: &Dynamic) -> Value<bool> {
    wraps(op, signed, a, b, &binary(op, Flags::NONE, a, b).bits)
}

pub fn division_is_undefined(signed: bool, dividend: &Dynamic, divisor: &Dynamic) -> Value<bool> {
    divisor.is_zero() | under(signed, || is_signed_min(dividend) & (!divisor).is_zero())
}

fn is_signed_min(x: &Dynamic) -> Value<bool> {
    x.eq(&Bits::signed_min(x.width()).into())
}

#[inline]
pub fn compare(predicate: IntPredicate, flags: Flags, a: &Dynamic, b: &Dynamic) -> LaneValue {
    use IntPredicate::*;
    let signed = matches!(predicate, Sgt | Sge | Slt | Sle);
    let holds = match predicate {
        Eq => a.eq(b),
        Ne => !a.eq(b),
        Ult | Slt => a.lt(b, signed),
        Ugt | Sgt => b.lt(a, signed),
        Ule | Sle => !b.lt(a, signed),
        Uge | Sge => !a.lt(b, signed),
    };
    let poison = under(flags.contains(Flags::SAMESIGN), || a.is_negative().ne(b.is_negative()));
    LaneValue { bits: holds.into(), poison }
}

/// `trunc`, `zext` and `sext`, and the casts between integers and pointers.
#[inline]
pub fn resize(x: &Dynamic, width: u32, signed: bool, flags: Flags) -> LaneValue {
    let bits = x.resize(width, signed);
    let poison = under(flags.contains(Flags::NNEG), || x.is_negative())
        | under(flags.contains(Flags::NUW), || !fits(x, width, false))
        | under(flags.contains(Flags::NSW), || !fits(x, width, true));
    LaneValue { bits, poison }
}

fn fits(x: &Dynamic, width: u32, signed: bool) -> Value<bool> {
    x.resize(width, signed).resize(x.width(), signed).eq(x)
}

/// The least number of a width, or else the greatest.
fn limit(width: u32, signed: bool, is_least: Value<bool>) -> Dynamic {
    Dynamic::select(is_least, &Bits::limit(width, signed, true).into(), &Bits::limit(width, signed, false).into())
}

pub fn min(a: &Dynamic, b: &Dynamic, signed: bool) -> Dynamic {
    Dynamic::select(b.lt(a, signed), b, a)
}

pub fn max(a: &Dynamic, b: &Dynamic, signed: bool) -> Dynamic {
    Dynamic::select(a.lt(b, signed), b, a)
}

/// `add`, `sub` or `shl`, stopping at the end of the range.
pub fn saturating(op: BinaryOp, signed: bool, a: &Dynamic, b: &Dynamic) -> LaneValue {
    let LaneValue { bits, poison } = binary(op, Flags::NONE, a, b);
    let end = limit(a.width(), signed, if signed { a.is_negative() } else { (op == BinaryOp::Sub).into() });
    LaneValue { bits: Dynamic::select(wraps(op, signed, a, b, &bits), &end, &bits), poison }
}

pub fn abs(x: &Dynamic, is_min_poison: Value<bool>) -> LaneValue {
    LaneValue { bits: Dynamic::select(x.is_negative(), &-x, x), poison: is_min_poison & is_signed_min(x) }
}

pub fn leading_zeros(x: &Dynamic, is_zero_poison: Value<bool>) -> LaneValue {
    LaneValue { bits: x.leading_zeros(), poison: is_zero_poison & x.is_zero() }
}

pub fn trailing_zeros(x: &Dynamic, is_zero_poison: Value<bool>) -> LaneValue {
    LaneValue { bits: x.trailing_zeros(), poison: is_zero_poison & x.is_zero() }
}

/// `scmp` and `ucmp`: -1, 0 or 1.
pub fn three_way(a: &Dynamic, b: &Dynamic, signed: bool, width: u32) -> Dynamic {
    Dynamic::of(b.lt(a, signed), width) - Dynamic::of(a.lt(b, signed), width)
}

/// `fshl` and `fshr`. The amount counts modulo the width.
pub fn funnel_shift(leftward: bool, high: &Dynamic, low: &Dynamic, amount: &Dynamic) -> Dynamic {
    let width = high.like(high.width().into());
    let by = if high.width().is_power_of_two() { amount & (&width - high.like(1)) } else { amount.rem(&width, false) };
    let rest = width - &by;
    if leftward { high.shl(&by) | low.shr(&rest, false) } else { high.shl(&rest) | low.shr(&by, false) }
}

pub fn carryless_product(a: &Dynamic, b: &Dynamic) -> Dynamic {
    let add_row = |sum: Dynamic, at: u32| Dynamic::select(b.bit(at), &(&sum ^ a.shl(&a.like(at.into()))), &sum);
    (0..a.width()).fold(a.like(0), add_row)
}

/// `pext`: the bits that the mask picks, side by side.
pub fn extract_bits(x: &Dynamic, mask: &Dynamic) -> Dynamic {
    (0..x.width()).rev().fold(x.like(0), |packed, at| {
        let longer = packed.shl(&x.like(1)) | Dynamic::of(x.bit(at), x.width());
        Dynamic::select(mask.bit(at), &longer, &packed)
    })
}

/// `pdep`: the low bits, moved to where the mask's are.
pub fn deposit_bits(x: &Dynamic, mask: &Dynamic) -> Dynamic {
    let (mut spread, mut rest) = (x.like(0), x.clone());
    for at in 0..x.width() {
        spread = spread | Dynamic::of(mask.bit(at) & rest.bit(0), x.width()).shl(&x.like(at.into()));
        rest = Dynamic::select(mask.bit(at), &rest.shr(&x.like(1), false), &rest);
    }
    spread
}

/// Whether lane `number` of `get.active.lane.mask` is on.
pub fn is_active(base: &Dynamic, count: &Dynamic, number: &Dynamic) -> Value<bool> {
    !overflows(BinaryOp::Add, false, base, number) & (base + number).lt(count, false)
}

/// `mul.fix` and `div.fix`.
#[derive(Clone, Copy)]
pub struct FixedPoint {
    pub is_product: bool,
    pub signed: bool,
    pub saturates: bool,
    /// How many bits follow the point.
    pub scale: u32,
}

/// A result that may be rounded either way. If one way is poison, so is the other.
pub struct Roundings {
    pub down: Dynamic,
    pub up: Dynamic,
    pub is_negative: Value<bool>,
    pub poison: Value<bool>,
}

impl FixedPoint {
    pub fn of(self, a: &Dynamic, b: &Dynamic) -> Roundings {
        let (width, wide) = (a.width(), 2 * a.width() + 2);
        let (a, b) = (a.resize(wide, self.signed), b.resize(wide, self.signed));
        let scale = a.like(self.scale.into());
        let (down, is_inexact) = if self.is_product {
            let product = &a * &b;
            let down = product.shr(&scale, true);
            let is_inexact = !down.shl(&scale).eq(&product);
            (down, is_inexact)
        } else {
            let dividend = a.shl(&scale);
            let is_inexact = !dividend.rem(&b, true).is_zero();
            let was_rounded_up = is_inexact & a.is_negative().ne(b.is_negative());
            (dividend.div(&b, true) - Dynamic::of(was_rounded_up, wide), is_inexact)
        };
        let up = &down + Dynamic::of(is_inexact, wide);
        let fits = |exact: &Dynamic| fits(exact, width, self.signed);
        let narrow = |exact: &Dynamic| {
            Dynamic::select(fits(exact), &exact.resize(width, false), &limit(width, self.signed, exact.is_negative()))
        };
        let poison = under(!self.is_product, || b.is_zero()) | under(!self.saturates, || !(fits(&down) & fits(&up)));
        Roundings { down: narrow(&down), up: narrow(&up), is_negative: down.is_negative(), poison }
    }
}

pub fn increment_and_wrap(old: &Dynamic, bound: &Dynamic) -> Dynamic {
    Dynamic::select(old.lt(bound, false), &(old + old.like(1)), &old.like(0))
}

pub fn decrement_and_wrap(old: &Dynamic, bound: &Dynamic) -> Dynamic {
    Dynamic::select(old.is_zero() | bound.lt(old, false), bound, &(old - old.like(1)))
}

pub fn subtract_unless_less(old: &Dynamic, amount: &Dynamic) -> Dynamic {
    Dynamic::select(old.lt(amount, false), old, &(old - amount))
}

/// An index or a count of lanes, or `u32::MAX` if it is larger.
#[inline]
pub fn position(index: &Dynamic) -> Value<u32> {
    under(index.width() > 32, || !fits(index, 32, false)).select(u32::MAX, index.cast::<u32>())
}
