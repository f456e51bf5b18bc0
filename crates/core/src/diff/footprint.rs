//! What a straight run of instructions reads and writes, found by tracing it.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_bits::FloatFormat;
use lanestep_machine::{Effect, Kind, Place, Stop};

use super::observe;
use crate::Message;
use crate::case::Runnable;
use crate::start::input::Input;

/// A register unit in one lane of the wave.
pub(super) type Cell = (u16, u32);

#[derive(Default)]
pub(super) struct Footprint {
    /// The units read before they are written.
    pub inputs: BTreeSet<u16>,
    pub written: BTreeSet<u16>,
    /// The bits that end up as part of a computed NaN, whose sign and payload are free.
    nans: BTreeMap<Cell, u32>,
}

impl Footprint {
    pub fn of(runnable: &Runnable, input: &Input) -> Result<Self, Message> {
        let mut machine = observe::start(runnable, input)?;
        let mut footprint = Self::default();
        for _ in &runnable.program.layout().statements {
            let (stop, mut trace) = machine.trace_step();
            trace.accesses.sort_by_key(|access| access.effect != Effect::Read);
            trace.accesses.iter().for_each(|access| footprint.note(access.effect, &access.lane));
            if stop != Stop::Paused {
                break;
            }
        }
        Ok(footprint)
    }

    fn note(&mut self, effect: Effect, lane: &lanestep_machine::Lane) {
        let Place::Register { unit, thread, bit } = lane.place else { return };
        let float = FloatFormat::of_width(lane.format.bits.into()).filter(|_| lane.format.kind == Kind::Float);
        let is_nan = float.is_some_and(|float| float.is_nan(lane.value));
        let all_bits = u128::from(lanestep_bits::lane::mask(lane.format.bits.into())) << (bit % 32);
        let parts = (0..3).map(|index| (unit + bit / 32 + index, (all_bits >> (32 * index)) as u32));
        for (unit, bits) in parts.filter(|&(_, bits)| bits != 0) {
            if effect == Effect::Read {
                self.inputs.extend((!self.written.contains(&unit)).then_some(unit));
                continue;
            }
            self.written.insert(unit);
            let nan_bits = self.nans.entry((unit, thread.into())).or_default();
            *nan_bits = if is_nan { *nan_bits | bits } else { *nan_bits & !bits };
        }
    }

    pub fn nan_bits(&self, cell: Cell) -> u32 {
        self.nans.get(&cell).copied().unwrap_or(0)
    }
}
