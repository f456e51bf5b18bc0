//! What attributes and metadata promise about a value.

use lanestep_bits::Bits;
use lanestep_ir::{Attributes, IntRange, Metadata};
use lanestep_target::Scalar;
use lanestep_term::{Dynamic, Value};

use super::{Lane, lift};
use crate::define::address::is_aligned;
use crate::define::float::is_in_classes;
use crate::{LaneValue, Meaning, Stop};

/// The promises of `range`, `nonnull`, `align`, `nofpclass` and `noundef`, each about every leaf of a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Limits {
    /// The integer is in one of these, unless there are none.
    pub ranges: Vec<IntRange>,
    pub nonnull: bool,
    pub align: Option<u64>,
    /// The float classes that are excluded, as a mask of `llvm.is.fpclass`.
    pub nofpclass: u16,
    pub noundef: bool,
    /// How many bytes are there behind a pointer that is not null.
    pub dereferenceable: u64,
    /// Whether the pointer may be null all the same.
    pub or_null: bool,
}

impl Limits {
    pub const NONE: &'static Limits = &Limits {
        ranges: Vec::new(),
        nonnull: false,
        align: None,
        nofpclass: 0,
        noundef: false,
        dereferenceable: 0,
        or_null: false,
    };

    pub fn of_attributes(attributes: &Attributes) -> Self {
        Self {
            ranges: attributes.range().into_iter().cloned().collect(),
            nonnull: attributes.has("nonnull"),
            or_null: attributes.has("dereferenceable_or_null") && !attributes.has("dereferenceable"),
            dereferenceable: attributes
                .int("dereferenceable")
                .or(attributes.int("dereferenceable_or_null"))
                .unwrap_or(0),
            // On a `byval` argument it describes the copy.
            align: attributes.int("align").filter(|_| !attributes.has("byval")),
            nofpclass: attributes.nofpclass(),
            noundef: attributes.has("noundef"),
        }
    }

    pub(crate) fn of_metadata(metadata: Option<&Metadata>) -> Self {
        metadata.map_or_else(Self::default, |metadata| Self {
            ranges: metadata.range.clone(),
            nonnull: metadata.nonnull,
            or_null: false,
            dereferenceable: metadata.dereferenceable.unwrap_or(0),
            align: metadata.align,
            nofpclass: metadata.nofpclass,
            noundef: metadata.noundef,
        })
    }

    /// Whether a leaf keeps the promises.
    pub fn admit(&self, scalar: Scalar, value: &Bits) -> bool {
        self.are_kept_by(scalar, &value.clone().into()).known()
    }

    pub(crate) fn are_kept_by(&self, scalar: Scalar, value: &Dynamic) -> Value<bool> {
        let holds = |IntRange { start, end }: &IntRange| match start.width() == value.width() {
            true => (value - Dynamic::from(start.clone())).lt(&end.sub(start).into(), false),
            false => true.into(),
        };
        match scalar {
            Scalar::Int(_) => self.ranges.iter().map(holds).reduce(|a, b| a | b).unwrap_or(true.into()),
            Scalar::Float(format) => !is_in_classes(format, self.nofpclass.into(), value.cast()),
            Scalar::Pointer { .. } => !(value.is_zero() & self.nonnull) & is_aligned(value, self.align.unwrap_or(1)),
        }
    }

    /// As [`Self::enforce`], in terms.
    pub(crate) fn enforced(&self, scalar: Scalar, lane: LaneValue, meaning: &mut Meaning) -> LaneValue {
        let is_broken = !self.are_kept_by(scalar, &lane.bits);
        meaning.undefined_if((lane.poison | is_broken) & self.noundef);
        lane.poison_if(is_broken)
    }

    /// A broken promise gives poison, and poison under `noundef` is undefined behaviour.
    pub(crate) fn enforce(&self, scalar: Scalar, lane: &mut Lane) -> Result<(), Stop> {
        let verdict = |lanes: &[&Lane]| self.admit(scalar, lanes[0]).into();
        if lift(&[lane], &[scalar], Scalar::Int(1), &verdict).exact().is_some_and(Bits::is_zero) {
            *lane = Lane::poison(scalar.bits());
        }
        if self.noundef && lane.is_poison() { Err(Stop::undefined("poison in a noundef value")) } else { Ok(()) }
    }
}
