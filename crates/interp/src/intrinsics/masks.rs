//! Intrinsics that search or pack a vector by a mask, and partial reductions.

use lanestep_bits::Bits;
use lanestep_ir::{BinaryOp, Flags, Type};
use lanestep_target::Scalar;
use lanestep_term::Value;

use crate::ops::{Lanewise, Leaf, Semantics, Site, Whole, integer};

/// Beyond this, an operation that pairs every lane with every other is not modelled.
const MOST_PAIRED_LANES: u32 = 256;

pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    let (form, width) = (|pattern| site.has_form(pattern), site.result_scalar().bits());
    let is_small = || (site.ty(0).lanes().max(site.ty(1).lanes()) <= MOST_PAIRED_LANES).then_some(());
    Some(match name {
        "vector.compress" => form("V:=B=").and(is_small()).map(|()| Semantics::whole(Compress))?,
        "cttz.elts" => {
            let zero_is_poison = form("i:Ib").and(site.literal(1))? != 0;
            Semantics::whole(TrailingZeros { width, zero_is_poison })
        }
        "vector.extract.last.active" if site.ty(0).scalar() == site.result => {
            form("?:VB=").map(|()| Semantics::whole(LastActive))?
        }
        "vector.match" if site.ty(0).scalar() == site.ty(1).scalar() => {
            form("B:I?B").and(is_small())?;
            let equals = Lanewise::lifted(&[site.scalar(0)], Scalar::Int(1), |x| x[0].eq(&x[1]).into());
            Semantics::whole(Match { equals, or: integer::binary(BinaryOp::Or, Flags::NONE, 1) })
        }
        "vector.partial.reduce.add" => {
            let parts = form("I:=?").map(|()| site.ty(1))?;
            let fits = matches!(parts, Type::Vector(..)) && parts.lanes().is_multiple_of(site.result.lanes());
            (fits && parts.scalar() == site.result.scalar()).then_some(())?;
            Semantics::whole(PartialSums(integer::binary(BinaryOp::Add, Flags::NONE, width)))
        }
        _ => return None,
    })
}

fn is_set(lane: &impl Leaf) -> Value<bool> {
    !lane.some_value().is_zero()
}

fn are_definite(lanes: &[impl Leaf]) -> Value<bool> {
    lanes.iter().fold(true.into(), |all, lane| all & lane.is_definite())
}

/// The lanes that the mask picks, side by side, and then those of the last operand.
struct Compress;

impl Whole for Compress {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let (mut packed, mut count) = (operands[2].to_vec(), Value::new(0u32));
        for (lane, bit) in operands[0].iter().zip(operands[1]) {
            for (place, slot) in (0u32..).zip(&mut packed) {
                *slot = L::select(is_set(bit) & count.eq(place), lane, slot);
            }
            count = count + is_set(bit).cast::<u32>();
        }
        let is_known = are_definite(operands[1]);
        result.extend(packed.into_iter().map(|lane| lane.poison_unless(is_known)));
    }
}

/// How many lanes are zero before the first that is not.
struct TrailingZeros {
    width: u32,
    zero_is_poison: bool,
}

impl Whole for TrailingZeros {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let count = |lanes: usize| L::from(Bits::from_u64(self.width, lanes as u64));
        let all = count(operands[0].len()).poison_unless((!self.zero_is_poison).into());
        let lanes = operands[0].iter().enumerate().rev();
        let first = lanes.fold(all, |later, (at, lane)| L::select(is_set(lane), &count(at), &later));
        // The result is undefined if its type cannot hold the number of lanes.
        let fits = (operands[0].len() as u64).unbounded_shr(self.width) == 0;
        result.push(first.poison_unless(are_definite(operands[0]) & fits));
    }
}

struct LastActive;

impl Whole for LastActive {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let lanes = operands[0].iter().zip(operands[1]);
        result.push(lanes.fold(operands[2][0].clone(), |earlier, (lane, bit)| L::choose(bit, lane, &earlier)));
    }
}

/// Whether each lane that the mask picks is among those of the second operand.
struct Match {
    equals: Lanewise,
    or: Lanewise,
}

impl Whole for Match {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let no = L::from(Bits::from_bool(false));
        result.extend(operands[0].iter().zip(operands[2]).map(|(lane, bit)| {
            let equals = operands[1].iter().map(|needle| L::apply(&self.equals, &[lane, needle]));
            L::choose(bit, &equals.fold(no.clone(), |any, equal| L::apply(&self.or, &[&any, &equal])), &no)
        }));
    }
}

/// LangRef lets any lane go to any sum. This is how llc expands it: one vector of the result's length after another.
struct PartialSums(Lanewise);

impl Whole for PartialSums {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        result.extend(operands[0].iter().enumerate().map(|(at, start)| {
            let own = operands[1].iter().skip(at).step_by(operands[0].len());
            own.fold(start.clone(), |sum, lane| L::apply(&self.0, &[&sum, lane]))
        }));
    }
}
