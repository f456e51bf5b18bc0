//! Cross-lane instructions: which lane's first source each lane gets.

use lanestep_bits::amdgpu::{Dpp, Fetch};

use super::operand::Source;
use crate::wave::Wave;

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

impl Route {
    /// The lanes that take part, given those that would without the route.
    pub fn lanes(self, sources: &[Source], wave: &Wave, active: u64) -> u64 {
        match self {
            Route::Write => 1 << selected(sources, wave),
            _ => active,
        }
    }

    pub fn fetch(self, sources: &[Source], wave: &Wave, lane: u32) -> Fetch {
        let readable = |inactive_too: bool| if inactive_too { wave.gpu.all_lanes() } else { wave.exec() };
        match self {
            Route::Dpp { dpp, fetch_inactive } => dpp.fetch(lane, readable(fetch_inactive)),
            Route::Read => Fetch::Lane(selected(sources, wave)),
            Route::First => Fetch::Lane(wave.exec().trailing_zeros() % 64),
            Route::Write => Fetch::Lane(lane),
            Route::Row { neighbour, fetch_inactive, zero_fill } => {
                let pick = match sources {
                    [_, picks] => picks.lane(wave, lane),
                    _ => sources[1 + lane as usize / 8 % 2].lane(wave, lane) >> (lane % 8 * 4),
                };
                let row = (lane & !15) ^ (u32::from(neighbour) * 16);
                Fetch::of(Some(row + (pick as u32 & 15)), readable(fetch_inactive), zero_fill)
            }
            Route::OtherHalf => Fetch::of(Some(lane ^ 32), readable(true), false),
            Route::Exchange { distance, into_upper } => {
                let distance = u32::from(distance);
                Fetch::of(((lane & distance != 0) == into_upper).then_some(lane ^ distance), readable(true), false)
            }
        }
    }
}

fn selected(sources: &[Source], wave: &Wave) -> u32 {
    sources[1].lane(wave, 0) as u32 % wave.gpu.wave_size
}
