//! `atomicrmw` and `cmpxchg`.

use lanestep_bits::Bits;
use lanestep_ir::{AtomicOp, BinaryOp, Flags, Op};

use super::float_mode::Freedom;
use super::integer::{self, order};
use super::reorder::Reordering;
use super::{Operation, Site, float};
use crate::value::{Rule, join, lifted};
use crate::{Lane, Limits, Stop};

/// The new contents of memory, from the old and the operand. The site's result has their type.
pub(crate) fn rule(op: AtomicOp, site: &Site) -> Rule {
    let scalar = site.result_scalar();
    let integer = |op| integer::binary(op, Flags::NONE, scalar.bits());
    let extremum = |name| float::extremum(name, site).expect("a name of the minimum family");
    let update: fn(&Bits, &Bits, &Bits) -> Bits = match op {
        AtomicOp::Xchg => return Box::new(|lanes| lanes[1].clone()),
        AtomicOp::Add => return integer(BinaryOp::Add),
        AtomicOp::Sub => return integer(BinaryOp::Sub),
        AtomicOp::And => return integer(BinaryOp::And),
        AtomicOp::Or => return integer(BinaryOp::Or),
        AtomicOp::Xor => return integer(BinaryOp::Xor),
        AtomicOp::FAdd => return float_sum(BinaryOp::FAdd, site),
        AtomicOp::FSub => return float_sum(BinaryOp::FSub, site),
        AtomicOp::FMax => return extremum("maxnum"),
        AtomicOp::FMin => return extremum("minnum"),
        AtomicOp::FMaximum => return extremum("maximum"),
        AtomicOp::FMinimum => return extremum("minimum"),
        AtomicOp::FMaximumNum => return extremum("maximumnum"),
        AtomicOp::FMinimumNum => return extremum("minimumnum"),
        AtomicOp::Nand => |old, value, _| old.and(value).not(),
        AtomicOp::Max => |old, value, _| if order(old, value, true).is_gt() { old } else { value }.clone(),
        AtomicOp::Min => |old, value, _| if order(old, value, true).is_lt() { old } else { value }.clone(),
        AtomicOp::UMax => |old, value, _| if old.ucmp(value).is_gt() { old } else { value }.clone(),
        AtomicOp::UMin => |old, value, _| if old.ucmp(value).is_lt() { old } else { value }.clone(),
        AtomicOp::UIncWrap => {
            |old, value, one| if old.ucmp(value).is_ge() { Bits::zero(old.width()) } else { old.add(one) }
        }
        AtomicOp::UDecWrap => {
            |old, value, one| if old.is_zero() || old.ucmp(value).is_gt() { value.clone() } else { old.sub(one) }
        }
        AtomicOp::USubCond => |old, value, _| if old.ucmp(value).is_ge() { old.sub(value) } else { old.clone() },
        AtomicOp::USubSat => |old, value, _| old.saturating_sub(value, false),
    };
    let one = Bits::from_u64(scalar.bits(), 1);
    lifted(&[scalar], scalar, move |lanes| update(lanes[0], lanes[1], &one).into())
}

pub(crate) fn sums_floats(op: &Op) -> bool {
    matches!(op, Op::AtomicRmw { op: AtomicOp::FAdd | AtomicOp::FSub, .. })
}

/// On AMDGPU a wave may sum its operands first, in any order, and then make one access.
fn float_sum(op: BinaryOp, site: &Site) -> Rule {
    // LangRef lets the float environment of an atomic differ from the thread's, and memory units do flush.
    let freedom = Freedom::of_arithmetic(site).flushing();
    let Some(format) = site.result_format().filter(|format| site.is_amdgpu() && format.bits() >= 32) else {
        return float::sum_or_product(op, site, freedom);
    };
    let site = Site { flags: site.flags | Flags::REASSOC, ..*site };
    let (sum, reordering) = (float::sum_or_product(op, &site, freedom), Reordering::new(&site, format));
    Box::new(move |lanes| {
        let (old, value) = (lanes[0], lanes[1].exact().map_or_else(|| lanes[1].clone(), |bits| bits.clone().into()));
        let new = sum(&[old, &value]);
        // A wave of these could overflow on its own, as could what memory holds in one order only.
        let is_huge =
            format.is_finite(value.to_u64()) && format.exponent_field(value.to_u64()) as i32 > 2 * format.bias() - 8;
        let overflowed = format.is_infinite(new.to_u64()) && [old, &value].iter().all(|x| format.is_finite(x.to_u64()));
        if (is_huge || overflowed) && !new.is_poison() {
            Lane::open(format.bits())
        } else if op == BinaryOp::FSub && old.has_interval() && new.allows(&Bits::zero(format.bits())) {
            // Taking 1 and -1 from -0 in turn leaves +0, and taking their sum leaves -0.
            join([new, Lane::float(format, format.zero(true))])
        } else {
            join(new.choices().iter().map(|choice| reordering.storable(choice.clone())))
        }
    })
}

/// The pointer is the site's first operand, and the value its second.
pub(crate) fn modify(op: AtomicOp, align: Option<u64>, site: &Site) -> Operation {
    let (rule, scalar, space) = (rule(op, site), site.result_scalar(), site.space(0));
    let size = site.layout.store_size(site.result);
    Operation::general(move |cx| {
        let mut place = cx.locate(cx.scalar(0), space, size, align.unwrap_or(size))?;
        for value in cx.operand(1) {
            let old = cx.read(place, scalar, Limits::NONE)?;
            cx.write(place.holding(scalar), &rule(&[&old, value]))?;
            cx.push(old);
            place = place.plus((scalar.bits() / 8).into());
        }
        Ok(())
    })
    .atomic_if(true)
}

/// A weak exchange never fails spuriously here, and neither does one in the executors.
pub(crate) fn compare_exchange(align: Option<u64>, site: &Site) -> Operation {
    let (scalar, space, size) = (site.scalar(1), site.space(0), site.layout.store_size(site.ty(1)));
    Operation::general(move |cx| {
        let place = cx.locate(cx.scalar(0), space, size, align.unwrap_or(size))?;
        let old = cx.read(place, scalar, Limits::NONE)?;
        let is_expected = old.exact().ok_or(Stop::ambiguous("cmpxchg of an open value"))? == cx.known(1)?;
        cx.write(place, if is_expected { cx.scalar(2) } else { &old })?;
        cx.push(old);
        cx.push(is_expected.into());
        Ok(())
    })
    .atomic_if(true)
}
