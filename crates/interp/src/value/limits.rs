//! What attributes and metadata promise about a value.

use lanestep_bits::Bits;
use lanestep_ir::{Attributes, IntRange, Metadata};
use lanestep_target::Scalar;

use super::{Lane, lift};
use crate::Stop;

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
        let holds = |range: &IntRange| {
            range.start.width() != value.width() || value.sub(&range.start).ucmp(&range.end.sub(&range.start)).is_lt()
        };
        match scalar {
            Scalar::Int(_) => self.ranges.is_empty() || self.ranges.iter().any(holds),
            Scalar::Float(format) => format.class_bit(value.to_u64()) & u32::from(self.nofpclass) == 0,
            Scalar::Pointer { .. } => {
                !(self.nonnull && value.is_zero()) && value.to_u64().is_multiple_of(self.align.unwrap_or(1).max(1))
            }
        }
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
