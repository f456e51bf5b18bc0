//! Cross-lane instructions: which lane's first source each lane gets.

use lanestep_bits::amdgpu::{self, Dpp};
use lanestep_term::Value;

use super::operand::Source;
use super::part::Part;
use crate::wave::Wave;

/// The lanes in a row.
const ROW: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    Dpp {
        dpp: Dpp,
        fetch_inactive: bool,
    },
    /// To an SGPR, from the lane that the second source names.
    Read,
    /// To an SGPR, from the lowest active lane.
    First,
    /// From an SGPR, to the lane that the second source names.
    Write,
    /// From the lane of this row, or of its neighbour, that the other sources pick.
    Row {
        neighbour: bool,
        fetch_inactive: bool,
        zero_fill: bool,
    },
    OtherHalf,
    /// One direction of an exchange between lanes `distance` apart: into the upper ones or into the lower ones.
    Exchange {
        distance: u8,
        into_upper: bool,
    },
}

/// What a route gives one lane.
#[derive(Clone, Copy)]
pub(super) struct Fetch {
    pub from: Value<u32>,
    /// If not, the lane gets a zero.
    pub is_found: Value<bool>,
    /// If not, its destination keeps its value.
    pub is_written: Value<bool>,
}

impl Fetch {
    const ZERO: Fetch = Fetch { from: Value::new(0), is_found: Value::new(false), is_written: Value::new(true) };
    const DISABLED: Fetch = Fetch { is_written: Value::new(false), ..Fetch::ZERO };

    fn always(from: Value<u32>) -> Fetch {
        Fetch { from, is_found: Value::new(true), is_written: Value::new(true) }
    }

    /// A lane outside `readable` is as good as none, and `zero_fill` says what then happens.
    #[inline(always)]
    fn among(readable: Value<u64>, from: Value<u32>, zero_fill: bool) -> Fetch {
        let is_found = (readable >> from).bit(0);
        Fetch { from, is_found, is_written: is_found | zero_fill }
    }

    /// What the lane gets of what `source` holds.
    #[inline(always)]
    pub fn raw(self, source: &Source, wave: &Wave) -> Value<u64> {
        self.is_found.pick(|| in_lane(wave, self.from, |lane| source.raw(wave, lane)), || Value::new(0))
    }
}

/// What `read` gives for a lane that may be unknown. A term then has to choose among all of them.
fn in_lane(wave: &Wave, lane: Value<u32>, read: impl Fn(u32) -> Value<u64>) -> Value<u64> {
    if wave.shadow.is_none() {
        return read(lane.known());
    }
    (0..wave.gpu.wave_size).fold(Value::new(0), |otherwise, other| lane.eq(other).pick(|| read(other), || otherwise))
}

impl Part {
    pub(super) fn fetch(&self, route: Route, wave: &Wave, lane: u32) -> Fetch {
        let all = Value::new(wave.gpu.all_lanes());
        let readable = |inactive_too: bool| if inactive_too { all } else { wave.read_exec() };
        match route {
            Route::Dpp { dpp, fetch_inactive } => match dpp.fetch(lane, u64::MAX) {
                amdgpu::Fetch::Lane(from) => Fetch::among(readable(fetch_inactive), from.into(), dpp.zero_fill),
                amdgpu::Fetch::Zero => Fetch::ZERO,
                amdgpu::Fetch::Disabled => Fetch::DISABLED,
            },
            Route::Read => Fetch::always(self.selected_lane(wave)),
            // With no lane active, it is lane 0.
            Route::First => Fetch::always(wave.read_exec().trailing_zeros() & 63),
            Route::Write => Fetch::always(lane.into()),
            Route::Row { neighbour, fetch_inactive, zero_fill } => {
                let column = match &self.sources[..] {
                    [_, low, high] => if lane % ROW < 8 { low } else { high }.lane(wave, lane).field(lane % 8 * 4, 4),
                    sources => sources[1].lane(wave, lane).field(0, 4),
                };
                let row = (lane / ROW) ^ u32::from(neighbour);
                Fetch::among(readable(fetch_inactive), (row * ROW) | column.cast::<u32>(), zero_fill)
            }
            Route::OtherHalf => Fetch::among(all, (lane ^ 32).into(), false),
            Route::Exchange { distance, into_upper } => {
                let is_upper = lane & u32::from(distance) != 0;
                let partner = Value::new(lane ^ u32::from(distance));
                if is_upper == into_upper { Fetch::among(all, partner, false) } else { Fetch::DISABLED }
            }
        }
    }

    /// The lane that the second source names.
    pub(super) fn selected_lane(&self, wave: &Wave) -> Value<u32> {
        self.sources[1].lane(wave, 0).cast::<u32>() & (wave.gpu.wave_size - 1)
    }
}
