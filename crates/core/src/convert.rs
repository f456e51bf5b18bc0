//! Where the engine's own types meet the plain data.

use lanestep_data::build;
use lanestep_machine::{Format, Kind};

use crate::Message;
use crate::view::{LaneFormat, LaneKind};

pub(crate) fn lane_format(format: Format) -> LaneFormat {
    let kind = match format.kind {
        Kind::Bits => LaneKind::Bits,
        Kind::Unsigned => LaneKind::Unsigned,
        Kind::Signed => LaneKind::Signed,
        Kind::Float => LaneKind::Float,
        Kind::BFloat => LaneKind::Bfloat,
        Kind::Flag => LaneKind::Flag,
        Kind::Address => LaneKind::Address,
    };
    build!(LaneFormat { bits: format.bits, kind })
}

pub(crate) fn ir_message(error: &lanestep_ir::Error) -> Message {
    let message = Message::error(&error.message).at_line(error.position.line);
    build!(Message { column: Some(error.position.column), ..message })
}

/// The last arm that Rust demands of a match on one of the plain data's enums, which may grow. The two crates are
/// released as one, so it is reached only by a variant that was added there and forgotten here.
pub(crate) fn unhandled(variant: impl std::fmt::Debug) -> ! {
    unreachable!("{variant:?} has no arm")
}
