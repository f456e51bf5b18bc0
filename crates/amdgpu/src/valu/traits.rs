//! What the tables of hazards ask about a vector ALU instruction.

use super::Op;
use super::operand::Origin;
use super::part::Part;
use super::route::Route;
use super::spelling::Variant;
use super::table::Entry;
use crate::register::{EXEC, Registers, VCC};
use crate::syntax::Status;

const TRANSCENDENTALS: [&str; 7] = ["exp", "log", "rcp", "rsq", "sqrt", "sin", "cos"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Family {
    #[default]
    Plain,
    Transcendental,
    Dot,
    DivideFmas,
    /// `v_readlane` and `v_readfirstlane`.
    ReadLane,
    WriteLane,
    Permute,
    AccumulatorRead,
    AccumulatorWrite,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    pub family: Family,
    pub is_dpp: bool,
    /// SDWA or `op_sel` puts its result above bit 0.
    pub moves_result: bool,
    pub lane_select: Option<Registers>,
    pub carry_in: Option<Registers>,
    /// VCC or EXEC, if a source is VCCZ or EXECZ.
    pub zero_flag: Option<Registers>,
}

impl Traits {
    pub(super) fn of(entry: &Entry, parts: &[Part]) -> Traits {
        let (spelling, route) = (entry.spelling, parts.first().and_then(|part| part.route));
        let stem = spelling.pattern.split('_').next().unwrap_or_default();
        let family = match (route, spelling.variant) {
            (Some(Route::Read | Route::First), _) => Family::ReadLane,
            (Some(Route::Write), _) => Family::WriteLane,
            (Some(Route::Row { .. } | Route::OtherHalf | Route::Exchange { .. }), _) => Family::Permute,
            (_, Variant::Accumulators { destination: false, .. }) => Family::AccumulatorRead,
            (_, Variant::Accumulators { destination: true, .. }) => Family::AccumulatorWrite,
            _ if TRANSCENDENTALS.contains(&stem) => Family::Transcendental,
            _ if stem.starts_with("dot") => Family::Dot,
            _ if spelling.pattern.starts_with("div_fmas") => Family::DivideFmas,
            _ => Family::Plain,
        };
        let sources = || parts.iter().flat_map(|part| &part.sources);
        let is_one_result = !spelling.packed && !matches!(spelling.variant, Variant::Mixed(_));
        let selects_lane = matches!(route, Some(Route::Read | Route::Write));
        Traits {
            family,
            is_dpp: matches!(route, Some(Route::Dpp { .. })),
            moves_result: is_one_result && parts.iter().filter_map(|it| it.destination).any(|it| it.field.offset > 0),
            lane_select: sources().nth(1).filter(|_| selects_lane).and_then(|source| source.registers()),
            carry_in: sources().find_map(|source| match source.origin {
                Origin::Mask(registers) if spelling.carries => Some(registers),
                _ => None,
            }),
            zero_flag: sources().find_map(|source| match source.origin {
                Origin::Status(Status::VccZero) => Some(Registers::scalar(VCC, 2)),
                Origin::Status(Status::ExecZero) => Some(Registers::scalar(EXEC, 2)),
                _ => None,
            }),
        }
    }
}

impl Op {
    /// Whether the two are the same operation, in any encoding.
    pub(crate) fn is_like(&self, other: &Op) -> bool {
        let (own, other) = (&self.entries.0, &other.entries.0);
        own.ty == other.ty && own.spelling.pattern == other.spelling.pattern
    }

    /// Every source of a dot product but the sum that it adds to.
    pub(crate) fn factors(&self) -> impl Iterator<Item = Registers> {
        let sources = self.parts.iter().flat_map(|part| part.sources.iter().rev().skip(1));
        sources.filter_map(|source| source.registers())
    }
}
