//! Values as sets: each lane stands for every bit pattern that the IR allows there.

mod lift;
mod limits;
mod print;

use std::ops::Deref;
use std::sync::Arc;

use lanestep_bits::{Bits, FloatFormat, Quad};
use lanestep_term::Dynamic;
pub(crate) use lift::{Rule, hull, join, join_floats, lift, lifted};
pub use limits::Limits;

use crate::LaneValue;

/// A scalar, or one lane of a vector. It dereferences to one of the patterns that it allows.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    bits: Bits,
    pub(crate) doubt: Doubt,
}

/// How a lane differs from exactly its bits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Doubt {
    None,
    /// An exact pointer, derived from the global with this index. Past the globals come the run's other objects.
    Global(u32),
    /// An exact float, from arithmetic that may yet be reordered with its users.
    Term(Extent),
    Poison,
    /// Any NaN; if `signed`, only those with the sign of the bits, and if `quiet`, none that signals.
    Nan {
        format: FloatFormat,
        signed: bool,
        quiet: bool,
    },
    /// A pointer derived from an alloca. Only the bits below the alloca's alignment are real.
    Frame {
        object: u32,
        align_log2: u8,
    },
    Set(Arc<Set>),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Set {
    /// The bits of this mask are free.
    Undef(Bits),
    /// Any pattern, because a float could not be bounded. Unlike `undef`, this is our ignorance and not the IR's wish.
    Open,
    /// The floats whose ordinals lie between those of `low` and `high`.
    Near { format: FloatFormat, low: u64, high: u64, chain: Option<Chain> },
    /// Any NaN of `fp128`.
    QuadNan,
    /// Each choice is exact, a NaN or an interval.
    OneOf(Vec<Lane>),
}

/// What is known of a sum of products whatever the order of its operations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    /// No intermediate result is greater. Each number counts as at least 1, for the products that leave it out.
    pub magnitude: f32,
    /// Its value with every term made positive.
    pub size: f32,
    pub roundings: f32,
    /// Every intermediate result is a multiple of `2^quantum`.
    pub quantum: i16,
    pub origin: Origin,
}

/// What a term could be fused with its user for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// Nothing: it holds no product.
    Sum,
    Product,
    Root,
}

/// A sum of products of numbers that may themselves be approximate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chain {
    pub extent: Extent,
    /// How far the errors of those numbers can move it.
    pub inherited: f32,
}

impl From<Bits> for Lane {
    #[inline]
    fn from(bits: Bits) -> Self {
        Self { bits, doubt: Doubt::None }
    }
}

impl From<bool> for Lane {
    #[inline]
    fn from(value: bool) -> Self {
        Bits::from_bool(value).into()
    }
}

/// What a definition gave in a run.
impl From<LaneValue> for Lane {
    #[inline]
    fn from(LaneValue { bits, poison }: LaneValue) -> Self {
        if poison.known() { Self::poison(bits.width()) } else { bits.known().into() }
    }
}

/// One of the values that a lane allows.
impl From<&Lane> for LaneValue {
    fn from(lane: &Lane) -> Self {
        Self { bits: lane.value(), poison: lane.is_poison().into() }
    }
}

impl Deref for Lane {
    type Target = Bits;

    #[inline]
    fn deref(&self) -> &Bits {
        &self.bits
    }
}

impl Lane {
    #[inline]
    pub(crate) fn new(bits: Bits, doubt: Doubt) -> Self {
        Self { bits, doubt }
    }

    /// Exactly the low `width` bits of `value`.
    #[inline]
    pub(crate) fn int(width: u32, value: u64) -> Self {
        Bits::from_u64(width, value).into()
    }

    /// The result of float arithmetic: exact, unless it is a NaN, whose sign and payload are free.
    #[inline]
    pub(crate) fn float(format: FloatFormat, value: u64) -> Self {
        if format.is_nan(value) {
            return Self::new(
                Bits::from_u64(format.bits(), format.default_nan()),
                Doubt::Nan { format, signed: false, quiet: false },
            );
        }
        Self::int(format.bits(), value)
    }

    pub(crate) fn quiet_nan(format: FloatFormat) -> Self {
        Self::new(
            Bits::from_u64(format.bits(), format.default_nan()),
            Doubt::Nan { format, signed: false, quiet: true },
        )
    }

    pub(crate) fn of_set(bits: Bits, set: Set) -> Self {
        Self::new(bits, Doubt::Set(Arc::new(set)))
    }

    /// A float, or what was computed from one, for which no bound is known.
    pub(crate) fn open(width: u32) -> Self {
        Self::of_set(Bits::zero(width), Set::Open)
    }

    /// A `blockaddress`. Only `indirectbr` knows it by its bits, since the asm has another address for the block.
    pub(crate) fn block_address(bits: Bits) -> Self {
        Self::of_set(bits, Set::Open)
    }

    /// Marks a lane that allows anything as open, if the looseness of a float among `causes` is why.
    pub(crate) fn blaming<'a>(self, causes: impl IntoIterator<Item = &'a Lane>) -> Self {
        let is_free = matches!(self.set(), Some(Set::Undef(free)) if free.is_all_ones());
        let is_loose = |cause: &Lane| cause.is_open() || cause.is_approximate();
        if is_free && causes.into_iter().any(is_loose) { Self::open(self.width()) } else { self }
    }

    pub(crate) fn poison(width: u32) -> Self {
        Self::new(Bits::zero(width), Doubt::Poison)
    }

    /// Any pattern at all: `undef`, or a value that we cannot pin down.
    pub(crate) fn any(width: u32) -> Self {
        Self::masked(&Bits::zero(width), Bits::ones(width))
    }

    /// `bits`, except that those in `free` may be anything.
    pub(crate) fn masked(bits: &Bits, free: Bits) -> Self {
        if free.is_zero() {
            return bits.clone().into();
        }
        Self::new(bits.and(&free.not()), Doubt::Set(Arc::new(Set::Undef(free))))
    }

    /// The floats from `low` to `high`, of which `value` is the ideal one.
    pub(crate) fn between(format: FloatFormat, low: u64, value: u64, high: u64) -> Self {
        let bits = Bits::from_u64(format.bits(), value);
        if low == high { bits.into() } else { Self::of_set(bits, Set::Near { format, low, high, chain: None }) }
    }

    /// The floats at most `ulps` steps from `value`. A NaN stays a NaN.
    pub(crate) fn near(format: FloatFormat, value: u64, ulps: u64) -> Self {
        if format.is_nan(value) {
            return Self::float(format, value);
        }
        let (magnitude, top) = (format.abs(value), format.infinity(false));
        let outer = format.copysign(magnitude.saturating_add(ulps).min(top), value);
        let inner = match magnitude.checked_sub(ulps) {
            Some(less) => format.copysign(less, value),
            None => format.copysign((ulps - magnitude).min(top), format.neg(value)),
        };
        let (low, high) = if format.is_negative(value) { (outer, inner) } else { (inner, outer) };
        Self::between(format, low, value, high)
    }

    /// One of the allowed patterns: the ideal one where there is a tolerance, with zeros for free bits.
    #[inline]
    pub fn bits(&self) -> &Bits {
        &self.bits
    }

    /// The same, for a definition to run on.
    #[inline]
    pub(crate) fn value(&self) -> Dynamic {
        self.bits.clone().into()
    }

    /// The bits, if nothing else is allowed.
    #[inline]
    pub fn exact(&self) -> Option<&Bits> {
        self.is_exact().then_some(&self.bits)
    }

    #[inline]
    pub(crate) fn is_exact(&self) -> bool {
        matches!(self.doubt, Doubt::None | Doubt::Global(_) | Doubt::Term(_))
    }

    #[inline]
    pub fn is_poison(&self) -> bool {
        matches!(self.doubt, Doubt::Poison)
    }

    /// Whether the lane allows anything only because a float on the way to it could not be bounded.
    pub fn is_open(&self) -> bool {
        matches!(self.set(), Some(Set::Open))
    }

    /// Whether it allows nothing but NaNs, of some sign or any.
    pub fn is_any_nan(&self) -> bool {
        matches!(self.doubt, Doubt::Nan { .. })
    }

    /// The alloca that this points into, and the offset.
    pub fn alloca(&self) -> Option<(u32, i32)> {
        let Doubt::Frame { object, .. } = self.doubt else { return None };
        Some((object, (self.to_u64() as u32).wrapping_sub(lanestep_target::address::STACK_BOTTOM as u32) as i32))
    }

    /// Whether both are copies of one open value.
    pub fn is_same_choice(&self, other: &Self) -> bool {
        matches!((&self.doubt, &other.doubt), (Doubt::Set(one), Doubt::Set(other)) if Arc::ptr_eq(one, other))
    }

    /// Whether this is the address of an alloca, which the asm may put anywhere.
    pub fn is_frame_address(&self) -> bool {
        matches!(self.doubt, Doubt::Frame { .. })
    }

    pub(crate) fn set(&self) -> Option<&Set> {
        match &self.doubt {
            Doubt::Set(set) => Some(set),
            _ => None,
        }
    }

    /// The alternatives that make up the lane; itself if there is only one.
    pub(crate) fn choices(&self) -> &[Lane] {
        match self.set() {
            Some(Set::OneOf(choices)) => choices,
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether the asm may produce `actual` here.
    #[inline]
    pub fn allows(&self, actual: &Bits) -> bool {
        if self.is_exact() { self.bits == *actual } else { self.loosely_allows(actual) }
    }

    fn loosely_allows(&self, actual: &Bits) -> bool {
        let word = actual.to_u64();
        match (&self.doubt, self.set()) {
            (&Doubt::Nan { format, signed, quiet }, _) => {
                let has_sign = !signed || actual.is_negative() == self.is_negative();
                format.is_nan(word) && has_sign && !(quiet && format.is_signalling(word))
            }
            (_, Some(Set::Undef(free))) => actual.and(&free.not()) == self.bits,
            (_, Some(&Set::Near { format, low, high, .. })) => {
                (format.ordinal(low)..=format.ordinal(high)).contains(&format.ordinal(word))
            }
            (_, Some(Set::QuadNan)) => Quad::of(actual).is_nan(),
            (_, Some(Set::OneOf(choices))) => choices.iter().any(|choice| choice.allows(actual)),
            _ => true,
        }
    }

    /// Whether some pattern is not allowed.
    pub fn constrains(&self) -> bool {
        match self.set() {
            Some(Set::Undef(free)) => !free.is_all_ones(),
            Some(Set::Open) => false,
            Some(Set::OneOf(_)) => self.width() > 1,
            _ => !self.is_poison() && !self.is_frame_address(),
        }
    }

    /// Whether the lane allows a tolerance around an ideal result.
    pub fn is_approximate(&self) -> bool {
        self.choices().iter().any(|choice| matches!(choice.set(), Some(Set::Near { low, high, .. }) if low != high))
    }

    pub(crate) fn has_interval(&self) -> bool {
        self.choices().iter().any(|choice| matches!(choice.set(), Some(Set::Near { .. })))
    }

    /// A mask of the bits on which the allowed patterns may differ.
    pub fn free_bits(&self) -> Bits {
        let width = self.width();
        match &self.doubt {
            Doubt::None | Doubt::Global(_) | Doubt::Term(_) => Bits::zero(width),
            Doubt::Poison => Bits::ones(width),
            Doubt::Frame { align_log2, .. } => Bits::ones(width).shl((*align_log2).into()),
            Doubt::Nan { format, signed, .. } => Bits::from_u64(width, !format.infinity(*signed)),
            Doubt::Set(set) => match &**set {
                Set::Undef(free) => free.clone(),
                Set::Open => Bits::ones(width),
                Set::QuadNan => Quad::INFINITY.bits().not(),
                Set::Near { low, high, .. } => {
                    Bits::from_u64(width, u64::MAX.unbounded_shr((low ^ high).leading_zeros()))
                }
                Set::OneOf(choices) => lift::spread(choices),
            },
        }
    }

    /// Applies a function that only moves, copies or clears bits, and so treats the free ones alike.
    pub(crate) fn move_bits(&self, shuffle: impl Fn(&Bits) -> Bits) -> Self {
        let bits = shuffle(&self.bits);
        match self.set() {
            _ if self.is_exact() => bits.into(),
            _ if self.is_poison() => Self::poison(bits.width()),
            Some(Set::OneOf(choices)) if choices.iter().all(Lane::is_exact) => {
                join(choices.iter().map(|choice| shuffle(choice).into()))
            }
            _ => Self::masked(&bits, shuffle(&self.free_bits())).blaming([self]),
        }
    }

    /// As it is stored. An `i1` is always zero-extended; LangRef leaves other spare bits unspecified.
    pub(crate) fn in_whole_bytes(&self) -> Self {
        match self.width().wrapping_neg() % 8 {
            0 => self.clone(),
            7 if self.width() == 1 => self.move_bits(|bits| bits.zext(8)),
            spare => Self::concatenate([self, &Self::any(spare)].into_iter()),
        }
    }

    /// The `width` bits from `offset` up.
    pub(crate) fn field(&self, offset: u32, width: u32) -> Self {
        if offset == 0 && width == self.width() {
            self.clone()
        } else {
            self.move_bits(|bits| bits.extract(offset, width))
        }
    }

    /// The parts side by side, the first in the lowest bits. Poison in any part poisons the whole.
    pub(crate) fn concatenate<'a>(mut parts: impl Iterator<Item = &'a Lane>) -> Self {
        let first = parts.next().cloned().unwrap_or_else(|| Self::int(0, 0));
        parts.fold(first, |low, high| {
            let bits = low.bits.concat(high);
            if low.is_exact() && high.is_exact() {
                bits.into()
            } else if low.is_poison() || high.is_poison() {
                Self::poison(bits.width())
            } else {
                Self::masked(&bits, low.free_bits().concat(&high.free_bits())).blaming([&low, high])
            }
        })
    }
}
