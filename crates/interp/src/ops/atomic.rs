//! `atomicrmw` and `cmpxchg`.

use lanestep_bits::Bits;
use lanestep_ir::{AtomicOp, BinaryOp, Flags, Op};
use lanestep_term::Dynamic;

use super::float_mode::Freedom;
use super::reorder::Reordering;
use super::{Lanewise, Operation, Semantics, Site, float, integer};
use crate::define::integer as define;
use crate::value::join;
use crate::{Lane, LaneValue, Limits, Stop};

/// The new contents of memory, from the old and the operand. The site's result has their type.
pub(crate) fn update(op: AtomicOp, site: &Site) -> Lanewise {
    let scalar = site.result_scalar();
    let integer = |op| integer::binary(op, Flags::NONE, scalar.bits());
    let extremum = |name| float::extremum(name, site).expect("a name of the minimum family");
    let update: fn(&Dynamic, &Dynamic) -> Dynamic = match op {
        AtomicOp::Xchg => return Lanewise::operand(1),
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
        AtomicOp::Nand => |old, value| !(old & value),
        AtomicOp::Max => |old, value| define::max(old, value, true),
        AtomicOp::Min => |old, value| define::min(old, value, true),
        AtomicOp::UMax => |old, value| define::max(old, value, false),
        AtomicOp::UMin => |old, value| define::min(old, value, false),
        AtomicOp::UIncWrap => define::increment_and_wrap,
        AtomicOp::UDecWrap => define::decrement_and_wrap,
        AtomicOp::USubCond => define::subtract_unless_less,
        AtomicOp::USubSat => |old, value| define::saturating(BinaryOp::Sub, false, old, value).bits,
    };
    Lanewise::lifted(&[scalar], scalar, move |x| update(&x[0], &x[1]).into())
}

pub(crate) fn sums_floats(op: &Op) -> bool {
    matches!(op, Op::AtomicRmw { op: AtomicOp::FAdd | AtomicOp::FSub, .. })
}

/// On AMDGPU a wave may sum its operands first, in any order, and then make one access.
fn float_sum(op: BinaryOp, site: &Site) -> Lanewise {
    // LangRef lets the float environment of an atomic differ from the thread's, and memory units do flush.
    let freedom = Freedom::of_arithmetic(site).flushing();
    let Some(format) = site.result_format().filter(|format| site.target.platform().has_waves && format.bits() >= 32)
    else {
        return float::sum_or_product(op, site, freedom);
    };
    let site = Site { flags: site.flags | Flags::REASSOC, ..*site };
    let (sum, reordering) = (float::sum_or_product(op, &site, freedom), Reordering::new(&site, format));
    sum.wrapped(move |sum, lanes| {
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
pub(crate) fn modify(op: AtomicOp, align: Option<u64>, site: &Site) -> Semantics {
    let (Lanewise { rule, terms }, scalar, space) = (update(op, site), site.result_scalar(), site.space(0));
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
    .read_as(move |reader| {
        let access = reader.locate(0, space, size, align.unwrap_or(size));
        let (before, mut after) = (reader.outside.load(&access), Vec::new());
        for (bytes, value) in before.chunks(scalar.bits().div_ceil(8) as usize).zip(reader.operands[1]) {
            let old = reader.decode(bytes, scalar.bits());
            after.extend(reader.encode(&terms(&[&old, value])));
            reader.push(old);
        }
        reader.outside.store(&access, after);
        Ok(())
    })
}

/// A weak exchange never fails spuriously here, and neither does one in the executors.
pub(crate) fn compare_exchange(align: Option<u64>, site: &Site) -> Semantics {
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
    .read_as(move |reader| {
        let access = reader.locate(0, space, size, align.unwrap_or(size));
        let old = reader.load(&access, scalar.bits());
        reader.meaning.ambiguous_if(old.poison);
        let is_expected = old.bits.eq(reader.known(1));
        reader.store(&access, &LaneValue::select(is_expected, reader.scalar(2), &old));
        reader.push(old);
        reader.push(is_expected);
        Ok(())
    })
}
