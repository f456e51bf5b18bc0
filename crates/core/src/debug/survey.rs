//! What a traced pass over the start of a run finds: the types in registers and memory, and who wrote what.

use std::collections::BTreeMap;

use lanestep_machine::{Effect, Format, History, Kind, Place, Trace};
use lanestep_target::Address;
use rustc_hash::FxHashMap;

use crate::inspect::RegisterBits;

/// Tracing is slow, so the survey stops after about this many lanes.
const LANE_BUDGET: u64 = 1 << 16;
/// Past the survey, this many steps before the present are traced instead.
const RECENT_STEPS: u64 = 64;

/// The last write to a register unit.
#[derive(Clone, Copy)]
pub(super) struct UnitWrite {
    pub step: u64,
    pub instruction: usize,
    pub format: Format,
}

#[derive(Default)]
pub(super) struct Survey {
    /// The wave and instruction of each step surveyed.
    pub steps: Vec<(u32, usize)>,
    /// For each unit, the first type that was more than plain bits, else the first type.
    pub first_use: FxHashMap<u16, Format>,
    /// Every element of memory that was read or written.
    pub memory: BTreeMap<Address, Format>,
    writes: Vec<(u32, u16, UnitWrite)>,
}

impl Survey {
    pub fn take(history: &History, wave_size: u32) -> Self {
        let mut survey = Self::default();
        let steps = history.furthest().min(LANE_BUDGET / u64::from(wave_size.max(16)));
        history.replay(0..steps, |step, wave, instruction, trace| {
            survey.steps.push((wave, instruction));
            for (unit, format) in written_units(&trace) {
                survey.writes.push((wave, unit, UnitWrite { step, instruction, format }));
            }
            for lane in trace.accesses.iter().map(|access| &access.lane) {
                if let Place::Memory(address) = lane.place {
                    survey.memory.entry(address).or_insert(lane.format);
                }
                for unit in RegisterBits::of(lane).iter().flat_map(RegisterBits::units) {
                    let known = survey.first_use.entry(unit).or_insert(lane.format);
                    // Bytes that are only moved still say more than a load of the whole register.
                    let says_more = lane.format.kind != Kind::Bits || lane.format.bits < 32 && known.bits >= 32;
                    if known.kind == Kind::Bits && says_more {
                        *known = lane.format;
                    }
                }
            }
        });
        survey
    }

    /// The last write to each unit of a wave, at the present step.
    pub fn last_writes(&self, history: &History, wave: u32) -> FxHashMap<u16, UnitWrite> {
        let now = history.step();
        let earlier = self.writes.iter().take_while(|(.., write)| write.step < now);
        let mut last: FxHashMap<u16, UnitWrite> =
            earlier.filter(|(writer, ..)| *writer == wave).map(|&(_, unit, write)| (unit, write)).collect();
        if now > self.steps.len() as u64 {
            history.replay(now.saturating_sub(RECENT_STEPS)..now, |step, writer, instruction, trace| {
                let units = written_units(&trace).into_iter().filter(|_| writer == wave);
                last.extend(units.map(|(unit, format)| (unit, UnitWrite { step, instruction, format })));
            });
        }
        last
    }
}

fn written_units(trace: &Trace) -> FxHashMap<u16, Format> {
    let lanes = trace.accesses.iter().filter(|access| access.effect == Effect::Write).map(|access| &access.lane);
    lanes.filter_map(|lane| Some(RegisterBits::of(lane)?.units().map(|unit| (unit, lane.format)))).flatten().collect()
}
