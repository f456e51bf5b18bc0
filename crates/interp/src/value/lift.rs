//! Extends a function of exact values to lanes that stand for sets.
//!
//! Small sets are enumerated. An interval is sampled at its ends, its ideal value and zero, which bounds the result
//! of any function that is monotonic on each side of zero. Whatever is left gives "any value", which can never cause
//! a false mismatch.

use std::sync::Arc;

use lanestep_bits::{Bits, FloatFormat};
use lanestep_target::Scalar;
use smallvec::{SmallVec, smallvec};

use super::{Doubt, Lane, Set};

/// Computes one lane of a result from one lane of each operand.
pub(crate) type Rule = Box<dyn Fn(&[&Lane]) -> Lane + Send + Sync>;

const MAX_CHOICES: usize = 8;
const MAX_COMBINATIONS: usize = 256;
const MAX_ENUMERATED_BITS: u32 = 2;

type Samples = SmallVec<[Lane; 2]>;

/// The rule that applies `exact` to every allowed combination of operands of the given types.
pub(crate) fn lifted(
    operands: &[Scalar],
    result: Scalar,
    exact: impl Fn(&[&Lane]) -> Lane + Send + Sync + 'static,
) -> Rule {
    let operands = operands.to_vec();
    Box::new(move |lanes| lift(lanes, &operands, result, &exact))
}

/// As [`lifted`], for one use. The last of `types` also serves for any further lanes.
#[inline]
pub(crate) fn lift(lanes: &[&Lane], types: &[Scalar], result: Scalar, exact: &impl Fn(&[&Lane]) -> Lane) -> Lane {
    if lanes.iter().all(|lane| lane.is_exact()) {
        exact(lanes)
    } else {
        enumerate(lanes, types, result, exact).blaming(lanes.iter().copied())
    }
}

/// Which kinds of set were sampled rather than listed in full.
#[derive(Default)]
struct Sampled {
    nan: bool,
    interval: bool,
}

fn enumerate(lanes: &[&Lane], types: &[Scalar], result: Scalar, exact: &dyn Fn(&[&Lane]) -> Lane) -> Lane {
    if lanes.iter().any(|lane| lane.is_poison()) {
        return Lane::poison(result.bits());
    }
    let mut sampled = Sampled::default();
    let mut samples: SmallVec<[Samples; 3]> = SmallVec::new();
    let mut combinations = 1;
    for (at, lane) in lanes.iter().enumerate() {
        let mut own = Samples::new();
        let ty = types[at.min(types.len() - 1)];
        let listed = lane.choices().iter().all(|choice| sample(choice, ty, &mut sampled, &mut own));
        combinations *= own.len();
        if !listed || combinations > MAX_COMBINATIONS {
            return Lane::any(result.bits());
        }
        samples.push(own);
    }
    let results = (0..combinations).map(|mut number| {
        let pick = samples.iter().map(|own| {
            let picked = &own[number % own.len()];
            number /= own.len();
            picked
        });
        exact(&pick.collect::<SmallVec<[&Lane; 4]>>())
    });
    match result {
        Scalar::Float(format) => {
            let results = results.map(|lane| if sampled.nan { free_payload(lane, format) } else { lane });
            if sampled.interval { hull(results, format) } else { join_floats(results, format) }
        }
        _ => match join(results) {
            many if (sampled.nan || sampled.interval) && many.set().is_some() => Lane::any(result.bits()),
            joined => joined,
        },
    }
}

/// Adds the exact values that stand for `lane`, or returns false if there would be too many.
fn sample(lane: &Lane, ty: Scalar, sampled: &mut Sampled, samples: &mut Samples) -> bool {
    let exact = |value| Lane::int(lane.width(), value);
    match (&lane.doubt, lane.set()) {
        _ if lane.is_exact() => samples.push(lane.clone()),
        (&Doubt::Nan { format, signed, .. }, _) if ty == Scalar::Float(format) => {
            sampled.nan = true;
            let other_sign = if signed { lane.to_u64() } else { format.neg(lane.to_u64()) };
            samples.extend([lane.to_u64(), format.copysign(u64::MAX >> (64 - format.bits()), other_sign)].map(exact));
        }
        (_, Some(&Set::Near { format, low, high, .. })) if ty == Scalar::Float(format) => {
            sampled.interval = true;
            samples.extend([lane.to_u64(), low, high].map(exact));
            if format.is_negative(low) != format.is_negative(high) {
                samples.extend([format.zero(false), format.zero(true)].map(exact));
            }
        }
        _ => {
            let free = lane.free_bits();
            if free.count_ones() > MAX_ENUMERATED_BITS {
                return false;
            }
            let (fixed, mut subset) = (lane.and(&free.not()), Bits::zero(lane.width()));
            for _ in 0..1 << free.count_ones() {
                samples.push(fixed.or(&subset).into());
                subset = subset.sub(&free).and(&free);
            }
        }
    }
    true
}

/// A NaN that came through unchanged has the free payload of the one that went in.
fn free_payload(lane: Lane, format: FloatFormat) -> Lane {
    if !lane.is_exact() || !format.is_nan(lane.to_u64()) {
        return lane;
    }
    let bits = Bits::from_u64(format.bits(), format.copysign(format.default_nan(), lane.to_u64()));
    Lane::new(bits, Doubt::Nan { format, signed: true, quiet: false })
}

/// The union of some lanes, of which there is at least one.
pub(crate) fn join(lanes: impl IntoIterator<Item = Lane>) -> Lane {
    union(lanes, None)
}

/// As [`join`], but too many numbers to list become an interval.
pub(crate) fn join_floats(lanes: impl IntoIterator<Item = Lane>, format: FloatFormat) -> Lane {
    union(lanes, Some(format))
}

fn union(lanes: impl IntoIterator<Item = Lane>, format: Option<FloatFormat>) -> Lane {
    let mut choices: SmallVec<[Lane; 4]> = SmallVec::new();
    for lane in lanes {
        if lane.is_poison() {
            return lane;
        }
        for choice in lane.choices() {
            if !choices.contains(choice) {
                choices.push(choice.clone());
            }
        }
    }
    if choices.len() == 1 || choices.iter().all(|choice| choice.is_exact() && choice.bits == choices[0].bits) {
        return choices.swap_remove(0);
    }
    if let Some(format) = format.filter(|_| choices.len() > MAX_CHOICES) {
        return hull(choices.into_iter(), format);
    }
    let is_mask = |choice: &Lane| choice.is_frame_address() || matches!(choice.set(), Some(Set::Undef(_) | Set::Open));
    if choices.len() > MAX_CHOICES || choices.iter().any(is_mask) {
        return Lane::masked(&choices[0], spread(&choices)).blaming(&choices);
    }
    Lane::new(choices[0].bits.clone(), Doubt::Set(Arc::new(Set::OneOf(choices.into_vec()))))
}

/// The bits that are free in, or differ between, any of the choices.
pub(super) fn spread(choices: &[Lane]) -> Bits {
    let differing = |free: Bits, choice: &Lane| free.or(&choice.free_bits()).or(&choice.xor(&choices[0]));
    choices.iter().fold(Bits::zero(choices[0].width()), differing)
}

/// As [`join`], but with the gaps between the numbers filled.
pub(crate) fn hull(lanes: impl Iterator<Item = Lane>, format: FloatFormat) -> Lane {
    let mut others: Samples = smallvec![];
    let mut numbers: SmallVec<[u64; 16]> = SmallVec::new();
    for lane in lanes {
        for choice in lane.choices() {
            match choice.set() {
                Some(&Set::Near { low, high, .. }) => numbers.extend([choice.to_u64(), low, high]),
                _ if choice.is_exact() && !format.is_nan(choice.to_u64()) => numbers.push(choice.to_u64()),
                _ => others.push(choice.clone()),
            }
        }
    }
    let order = |value: &&u64| format.ordinal(**value);
    let ends = numbers.iter().min_by_key(order).zip(numbers.iter().max_by_key(order));
    join(ends.map(|(&low, &high)| Lane::between(format, low, numbers[0], high)).into_iter().chain(others))
}
