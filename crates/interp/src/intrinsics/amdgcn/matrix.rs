//! The matrix intrinsics, which a whole wave runs at once.
//!
//! An element that the IR leaves some room for, as it does for the result of an exponential, is taken as an interval.
//! Every rounding is monotonic, so the same sums on the intervals' ends bound the result exactly.

use std::cell::RefCell;

use lanestep_bits::FloatFormat::Single;
use lanestep_bits::amdgpu::matrix::{Element, Field, Number, Operand, Operands, Product};
use lanestep_bits::lane::mask;
use lanestep_target::Scalar;
use lanestep_target::intrinsic::MatrixCall;

use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Site};
use crate::run::Wave;
use crate::value::{Doubt, Set};
use crate::{Lane, Stop};

pub(crate) fn prepare(call: MatrixCall, site: &Site) -> Operation {
    let freedom = Freedom::of_arithmetic(site);
    // The first lane to ask works out every lane's result.
    let results = RefCell::new(Vec::new());
    Operation::convergent(move |wave, lane| {
        if wave.active != mask(wave.size) || wave.size != call.product.wave_size {
            return Err(Stop::ambiguous("a matrix intrinsic needs every lane of its wave"));
        }
        if lane == 0 {
            results.replace(Arguments { call: &call, wave, freedom }.results());
        }
        Ok(std::mem::take(&mut results.borrow_mut()[lane as usize]))
    })
}

/// What is known of a number. Where two kinds meet, the result is of the later one.
#[derive(Clone, Copy)]
enum Range {
    Exact(f64),
    Between {
        low: f64,
        ideal: f64,
        high: f64,
    },
    /// See [`Set::Open`].
    Open,
    Undefined,
    Poison,
}

impl Range {
    fn ends(self) -> Option<[f64; 3]> {
        match self {
            Range::Exact(value) => Some([value; 3]),
            Range::Between { low, ideal, high } => Some([low, ideal, high]),
            _ => None,
        }
    }

    fn around(ideal: f64, values: impl IntoIterator<Item = f64>) -> Self {
        let (mut low, mut high) = (ideal, ideal);
        for value in values {
            low = std::cmp::min_by(low, value, f64::total_cmp);
            high = std::cmp::max_by(high, value, f64::total_cmp);
        }
        match low.to_bits() == high.to_bits() {
            true => Range::Exact(ideal),
            false if low.is_finite() && high.is_finite() => Range::Between { low, ideal, high },
            false => Range::Open,
        }
    }

    fn of(lane: &Lane, element: Element, value: impl Fn(u64) -> f64) -> Self {
        let mut ends = Vec::new();
        for choice in lane.choices() {
            match (&choice.doubt, choice.set()) {
                _ if choice.is_exact() => ends.push(value(choice.to_u64())),
                (Doubt::Poison, _) => return Range::Poison,
                (&Doubt::Nan { format, .. }, _) if element == Element::Float(format) => ends.push(f64::NAN),
                (_, Some(&Set::Near { low, high, .. })) => ends.extend([choice.to_u64(), low, high].map(&value)),
                (_, Some(Set::Undef(free))) if free.is_all_ones() => return Range::Undefined,
                // A float that came through integer operations keeps only the bits that its interval has in common.
                (_, Some(Set::Undef(free))) if !free.is_negative() => {
                    ends.extend([choice.to_u64(), choice.or(free).to_u64()].map(&value));
                }
                _ => return Range::Open,
            }
        }
        Range::around(ends[0], ends.iter().copied())
    }

    #[inline(never)]
    fn add_loose_product(self, a: Self, b: Self, step: impl Fn(f64, f64, f64) -> f64) -> Self {
        let any = |is_kind: fn(&Range) -> bool| [self, a, b].iter().any(is_kind);
        match (self.ends(), a.ends(), b.ends()) {
            _ if any(|it| matches!(it, Range::Poison)) => Range::Poison,
            _ if any(|it| matches!(it, Range::Exact(value) if value.is_nan())) => Range::Exact(f64::NAN),
            _ if any(|it| matches!(it, Range::Undefined)) => Range::Undefined,
            (Some([low, ideal, high]), Some([a_low, a, a_high]), Some([b_low, b, b_high])) => {
                let corners = [(a_low, b_low), (a_low, b_high), (a_high, b_low), (a_high, b_high)];
                let sums = corners.map(|(a, b)| [step(low, a, b), step(high, a, b)]);
                Range::around(step(ideal, a, b), sums.into_iter().flatten())
            }
            _ => Range::Open,
        }
    }

    fn lane(self, product: &Product) -> Lane {
        let width = product.sum.element.bits();
        match (self, product.sum.element) {
            (Range::Exact(sum), Element::Float(format)) => Lane::float(format, product.encode(sum)),
            (Range::Exact(sum), _) => Lane::int(width, product.encode(sum)),
            (Range::Between { low, ideal, high }, Element::Float(format)) => {
                Lane::between(format, product.encode(low), product.encode(ideal), product.encode(high))
            }
            (Range::Between { .. } | Range::Undefined, _) => Lane::any(width),
            (Range::Open, _) => Lane::open(width),
            (Range::Poison, _) => Lane::poison(width),
        }
    }
}

impl Number for Range {
    const UNKNOWN: Self = Range::Undefined;

    #[inline]
    fn add_product(self, a: Self, b: Self, step: impl Fn(f64, f64, f64) -> f64) -> Self {
        match (self, a, b) {
            (Range::Exact(sum), Range::Exact(a), Range::Exact(b)) => Range::Exact(step(sum, a, b)),
            _ => self.add_loose_product(a, b, step),
        }
    }
}

struct Arguments<'a> {
    call: &'a MatrixCall,
    wave: &'a Wave<'a>,
    freedom: Freedom,
}

impl Arguments<'_> {
    fn leaves(&self, operand: Operand, lane: u32) -> &[Lane] {
        let argument = self.call.operands.iter().find(|(held, _)| *held == operand);
        argument.and_then(|&(_, at)| self.wave.operand(lane, at)).unwrap_or_default()
    }

    fn field(&self, operand: Operand, Field { lane, bit, width }: Field) -> Lane {
        let leaves = self.leaves(operand, lane);
        let each = leaves[0].width();
        let covering = &leaves[(bit / each) as usize..(bit + width).div_ceil(each) as usize];
        Lane::concatenate(covering.iter()).field(bit % each, width)
    }

    /// Each lane's leaves.
    fn results(&self) -> Vec<Vec<Lane>> {
        let product = &self.call.product;
        let undefined = Lane::any(product.sum.element.bits());
        let before = |lane| match self.leaves(Operand::C, lane) {
            c if self.call.keeps_other_half => c.to_vec(),
            c => vec![undefined.clone(); c.len()],
        };
        let mut results: Vec<Vec<Lane>> = (0..product.wave_size).map(before).collect();
        for (cell, sum) in product.cells().zip(product.multiply(self)) {
            let Field { lane, bit, width } = product.sum_field(cell);
            results[lane as usize][(bit / width) as usize] = sum.lane(product);
        }
        results
    }
}

impl Operands for Arguments<'_> {
    type Number = Range;

    fn number(&self, operand: Operand, field: Field, value: impl Fn(u64) -> f64) -> Range {
        let (product, mut lane) = (&self.call.product, self.field(operand, field));
        let element = match operand {
            Operand::A => product.a.element,
            Operand::B => product.b.element,
            _ => product.sum.element,
        };
        // Only singles that are multiplied follow the denormal mode.
        if operand != Operand::C && element == Element::Float(Single) {
            lane = self.freedom.widen_operand(lane, Scalar::Float(Single));
        }
        if lane.is_exact() { Range::Exact(value(lane.to_u64())) } else { Range::of(&lane, element, value) }
    }

    fn bits(&self, operand: Operand, field: Field) -> Option<u64> {
        Some(self.field(operand, field).exact()?.to_u64())
    }
}
