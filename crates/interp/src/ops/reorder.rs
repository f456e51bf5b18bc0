//! Bounds what a sum of products can come to when its operations are reassociated or fused.
//!
//! Each result carries an [`Extent`], which says how large its terms are and how often they were rounded. When one
//! such result feeds an operation that may be reordered with it, there are three outcomes. If every order is exact, so
//! is the result. If some order may overflow, the result is open. Otherwise the usual bound holds for every order: the
//! error is at most one ulp of the terms' total size for each rounding.

use lanestep_bits::{Bits, FloatFormat};
use lanestep_ir::Flags;

use super::Site;
use super::approximate::epsilon;
use crate::Lane;
use crate::value::{Chain, Doubt, Extent, Origin, Set};

/// The shape of an operation that can be reordered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Sum,
    Product,
    MultiplyAdd,
}

impl Extent {
    /// A number that no reordering can reach into.
    pub(crate) fn of_number(format: FloatFormat, value: u64) -> Self {
        let trailing = (format.fraction_field(value) | format.min_normal()).trailing_zeros();
        let lowest_bit =
            format.exponent_field(value) as i32 - format.bias() - (format.fraction_bits() - trailing) as i32;
        let quantum = if format.is_zero(value) { 0 } else { lowest_bit.min(0) as i16 };
        let size = (format.to_f64(value).abs() as f32).min(f32::MAX);
        Self { magnitude: size.max(1.0), size, roundings: 0.0, quantum, origin: Origin::Sum }
    }

    /// Charges a term for the precision and the range that its narrower format lacked.
    pub(crate) fn widened(self, from: FloatFormat, to: FloatFormat) -> Self {
        let gained = to.fraction_bits() - from.fraction_bits();
        let overflows = f64::from(self.magnitude) >= from.to_f64(from.max_finite(false));
        Self {
            magnitude: if overflows { f32::INFINITY } else { self.magnitude },
            size: self.size.max((from.to_f64(from.min_normal()) / epsilon(from)) as f32),
            roundings: self.roundings * (1u64 << gained) as f32,
            quantum: self.quantum.saturating_sub(gained as i16),
            ..self
        }
    }

    fn may_overflow(self, format: FloatFormat) -> bool {
        2.0 * f64::from(self.magnitude) > format.to_f64(format.max_finite(false)).min(f32::MAX.into())
    }

    fn is_exact(self, format: FloatFormat) -> bool {
        let room = format.fraction_bits() as i32 + 1 + i32::from(self.quantum);
        room > 0 && self.magnitude * 1.001 < (1u64 << room) as f32
    }
}

impl Chain {
    /// Covers all of a lane's choices. `None` if one of them is not a number.
    fn of(lane: &Lane, format: FloatFormat) -> Option<Self> {
        let distance = |value: u64| (format.to_f64(value) - format.to_f64(lane.to_u64())).abs() as f32;
        let of_choice = |choice: &Lane| match (&choice.doubt, choice.set()) {
            (&Doubt::Term(extent), _) => Some(Self { extent, inherited: 0.0 }),
            (_, Some(&Set::Near { chain: Some(chain), .. })) => Some(chain),
            (_, Some(&Set::Near { format: own, low, high, .. })) if own == format => {
                let outer = if format.abs(low) > format.abs(high) { low } else { high };
                let extent = Extent { roundings: 1.0, quantum: i16::MIN, ..Extent::of_number(format, outer) };
                // A double's error may be too small for a single to hold, and must still count as one.
                Some(Self { extent, inherited: distance(low).max(distance(high)).max(f32::MIN_POSITIVE) })
            }
            _ if choice.is_exact() && !format.is_nan(choice.to_u64()) => {
                Some(Self { extent: Extent::of_number(format, choice.to_u64()), inherited: 0.0 })
            }
            _ => None,
        };
        let (first, others) = lane.choices().split_first()?;
        others.iter().try_fold(of_choice(first)?, |all, choice| {
            let (a, Self { extent: b, inherited }) = (all.extent, of_choice(choice)?);
            let extent = Extent {
                magnitude: a.magnitude.max(b.magnitude),
                size: a.size.max(b.size),
                roundings: a.roundings.max(b.roundings),
                quantum: a.quantum.min(b.quantum),
                origin: Origin::Product,
            };
            Some(Self { extent, inherited: all.inherited.max(inherited + distance(choice.to_u64())) })
        })
    }

    fn plus(self, other: Self) -> Self {
        let (a, b) = (self.extent, other.extent);
        let has_product = a.origin == Origin::Product || b.origin == Origin::Product;
        let extent = Extent {
            magnitude: a.magnitude + b.magnitude,
            size: (a.size + b.size).min(f32::MAX),
            roundings: a.roundings + b.roundings + 1.0,
            quantum: a.quantum.min(b.quantum),
            origin: if has_product { Origin::Product } else { Origin::Sum },
        };
        Self { extent, inherited: self.inherited + other.inherited }
    }

    fn times(self, other: Self) -> Self {
        let (a, b) = (self.extent, other.extent);
        let extent = Extent {
            magnitude: a.magnitude * b.magnitude,
            size: (a.size * b.size).min(f32::MAX),
            roundings: a.roundings + b.roundings + 1.0,
            quantum: a.quantum.saturating_add(b.quantum),
            origin: Origin::Product,
        };
        Self { extent, inherited: self.inherited * b.size + other.inherited * a.size }
    }

    fn is_exact(self, format: FloatFormat) -> bool {
        self.inherited == 0.0 && self.extent.is_exact(format)
    }

    /// All that any order can give, around `value`, which the written order gave.
    fn around(self, format: FloatFormat, value: u64) -> Lane {
        let Extent { magnitude, size, roundings, .. } = self.extent;
        let [magnitude, size, roundings, inherited] = [magnitude, size, roundings, self.inherited].map(f64::from);
        let (relative, ideal) = (roundings * epsilon(format), format.to_f64(value));
        if self.extent.may_overflow(format) || relative > 0.25 || !ideal.is_finite() || !inherited.is_finite() {
            return Lane::open(format.bits());
        }
        // Any step may underflow, and the steps after it magnify the loss.
        let least = format.to_f64(format.min_normal()).max(f32::MIN_POSITIVE.into());
        let error = (inherited + relative * size + roundings * least * magnitude) * (1.001 + 2.0 * relative);
        self.between(format, format.from_f64(ideal - error), value, format.from_f64(ideal + error))
    }

    fn between(self, format: FloatFormat, low: u64, value: u64, high: u64) -> Lane {
        Lane::of_set(Bits::from_u64(format.bits(), value), Set::Near { format, low, high, chain: Some(self) })
    }
}

/// How one operation takes part in reordering.
#[derive(Clone, Copy)]
pub(crate) struct Reordering {
    format: FloatFormat,
    /// Some instruction of the function may be reordered, perhaps with this one.
    tracked: bool,
    flags: Flags,
}

impl Reordering {
    pub fn new(site: &Site, format: FloatFormat) -> Self {
        let reordering = Self { format, tracked: site.float_mode.reorders, flags: site.flags };
        if reordering.is_allowed() && site.tolerance.get().is_none() {
            site.tolerance.set(Some("the rounding error of any order"));
        }
        reordering
    }

    pub fn is_allowed(self) -> bool {
        self.flags.intersects(Flags::REASSOC | Flags::CONTRACT)
    }

    fn chain(self, form: Form, operands: &[&Lane]) -> Option<Chain> {
        let of = |at: usize| Chain::of(operands[at], self.format);
        Some(match form {
            Form::Sum => of(0)?.plus(of(1)?),
            Form::Product => of(0)?.times(of(1)?),
            Form::MultiplyAdd => of(0)?.times(of(1)?).plus(of(2)?),
        })
    }

    /// Whether an infinite operand gives the same result however the others are fused, as a running maximum's does.
    fn is_settled_by_infinity(self, form: Form, operands: &[&Lane]) -> bool {
        let is_infinite = |lane: &&Lane| lane.doubt == Doubt::None && self.format.is_infinite(lane.to_u64());
        let is_harmless = |lane: &&Lane| match lane.doubt {
            Doubt::Term(extent) => form == Form::Sum && !extent.may_overflow(self.format),
            _ => true,
        };
        !self.flags.contains(Flags::REASSOC) && operands.iter().any(is_infinite) && operands.iter().all(is_harmless)
    }

    /// The lane for `value`, the result in the written order of exact operands.
    pub fn of_exact(self, form: Form, operands: &[&Lane], value: u64) -> Lane {
        let format = self.format;
        let may_vary = self.tracked && !self.is_settled_by_infinity(form, operands);
        let Some(chain) = may_vary.then(|| self.chain(form, operands)).flatten() else {
            return Lane::float(format, value);
        };
        // Contraction alone needs a product to fuse.
        let has_partner = self.flags.contains(Flags::REASSOC) || chain.extent.origin == Origin::Product;
        let is_chained = operands.iter().any(|lane| matches!(lane.doubt, Doubt::Term(_)));
        if self.is_allowed() && has_partner && is_chained && !chain.is_exact(format) {
            chain.around(format, value)
        } else if format.is_nan(value) {
            Lane::float(format, value)
        } else {
            Lane::new(Bits::from_u64(format.bits(), value), Doubt::Term(chain.extent))
        }
    }

    /// The same for finite operands of which one is an interval; `None` for any others.
    pub fn of_intervals(self, form: Form, operands: &[&Lane], value: impl FnOnce() -> u64) -> Option<Lane> {
        let format = self.format;
        if !operands.iter().any(|lane| lane.has_interval()) {
            return None;
        }
        let chain = self.chain(form, operands).filter(|_| operands.iter().all(|x| format.is_finite(x.to_u64())))?;
        let value = value();
        Some(if chain.is_exact(format) {
            chain.between(format, value, value, value)
        } else {
            chain.around(format, value)
        })
    }

    /// An operand that is not summed or multiplied, such as a dividend, as it is if the operation is moved into it.
    pub fn disturbed(self, lane: &Lane) -> Lane {
        let is_term = |choice: &Lane| matches!(choice.doubt, Doubt::Term(extent) if extent.origin != Origin::Root);
        match Chain::of(lane, self.format) {
            Some(chain) if lane.choices().iter().any(is_term) && !chain.is_exact(self.format) => {
                chain.around(self.format, lane.to_u64())
            }
            _ => lane.clone(),
        }
    }

    /// A result in a form that still shows its extent after a trip through memory, which keeps only the bits of an
    /// exact lane.
    pub fn storable(self, lane: Lane) -> Lane {
        let is_finite = self.format.is_finite(lane.to_u64());
        match (&lane.doubt, lane.to_u64()) {
            (&Doubt::Term(extent), value) if is_finite => {
                Chain { extent, inherited: 0.0 }.between(self.format, value, value, value)
            }
            _ => lane,
        }
    }
}
