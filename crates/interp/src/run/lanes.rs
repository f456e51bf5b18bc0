//! Which lanes of a wave run: those that start, the helpers beside them, and those that are killed on the way.

use lanestep_ir::FunctionId;
use lanestep_target::Grid;
use rustc_hash::FxHashMap;

use super::thread::{Pause, Thread};
use super::{Results, Wave, World};
use crate::ops::{Convergent, Steering};
use crate::prepare::{Extent, Starters, Step};
use crate::{Ending, Lane, Launch, Program, Stop, WaveLanes};

const COUNT_MASK: u64 = 0x7f;

/// Only a shader has helpers and kills, and it runs as one wave.
#[derive(Default)]
pub(super) struct Lanes<'a> {
    pub helpers: u64,
    /// Those that have been killed or demoted.
    pub killed: u64,
    ended_waves: Vec<u32>,
    /// By wave and function, one for each lane.
    pub stand_ins: FxHashMap<(u32, FunctionId), Vec<Thread<'a>>>,
    /// The lane of the stand-in that is running.
    pub stand_in: Option<u32>,
    /// The calls below the whole-wave function that is running.
    pub depth: usize,
}

impl Program {
    /// The work-items that run, helpers included.
    pub(super) fn starting_items<'a>(&self, launch: &Launch) -> Result<(Vec<u32>, Lanes<'a>), Stop> {
        let (grid, routine) = (launch.grid, &self.routines[0]);
        let whole = u64::MAX >> (64 - grid.wave_size);
        let live = match routine.starters {
            Starters::Launched => grid.active_lanes,
            Starters::WholeWave => whole,
            Starters::Mask(mask) => mask & whole,
            Starters::Counted { parameter, offset } => {
                let leaf: usize = routine.parameters[..parameter].iter().map(|it| it.slot.range().len()).sum();
                let input = launch.arguments.iter().find_map(|leaves| leaves.get(leaf));
                let count = input.map_or(0, |input| input.to_u64() >> offset & COUNT_MASK) as u32;
                let spare = grid.wave_size.checked_sub(count);
                whole.unbounded_shr(spare.ok_or(Stop::undefined("more lanes than a wave has").at(routine.line))?)
            }
        };
        let is_launched = routine.starters == Starters::WholeWave || live & !grid.active_lanes == 0;
        let is_full = grid.items_per_group().is_multiple_of(grid.wave_size);
        if routine.starters != Starters::Launched && !(is_launched && is_full) {
            return Err(Stop::ambiguous("it switches on lanes that have no work-item").at(routine.line));
        }
        let running = Grid { active_lanes: if self.has_helpers { Grid::whole_quads(live) } else { live }, ..*grid };
        let items: Vec<u32> = running.active_items().collect();
        let present = || items.iter().fold(0, |lanes, &item| lanes | 1 << grid.lane_of(item));
        let helpers = if self.has_helpers { present() & !live } else { 0 };
        Ok((items, Lanes { helpers, ..Lanes::default() }))
    }
}

/// Names a work-item of the launch, in place of a helper or a lane that was off.
pub(super) fn blame(stop: Stop, grid: &Grid) -> Stop {
    if grid.is_active(stop.item) { stop } else { stop.by(grid.active_items().next().unwrap_or(0)) }
}

impl<'a> World<'a> {
    pub(super) fn is_helper(&self, item: u32) -> bool {
        self.lanes.helpers != 0 && self.lanes.helpers >> self.launch.grid.lane_of(item) & 1 == 1
    }

    pub(super) fn has_result(&self, thread: &Thread) -> bool {
        !thread.is_cut_short && !self.is_helper(thread.item) && self.launch.grid.is_active(thread.item)
    }

    pub(super) fn wave_lanes(&self, results: &Results) -> Vec<WaveLanes> {
        let grid = self.launch.grid;
        if !self.program.platform.has_waves || self.ending != Ending::Return {
            return Vec::new();
        }
        let start = WaveLanes { killed: self.lanes.killed, ..WaveLanes::default() };
        let mut waves = vec![start; (grid.group_count() * grid.waves_per_group()) as usize];
        results.iter().for_each(|&(item, _)| waves[grid.wave_of(item) as usize].alive |= 1 << grid.lane_of(item));
        self.lanes.ended_waves.iter().for_each(|&wave| waves[wave as usize].is_ended = true);
        waves
    }

    pub(super) fn steer(
        &mut self,
        steering: Steering,
        step: &Step,
        wave: &mut [Thread<'a>],
        members: &[usize],
    ) -> Result<(), Stop> {
        if steering == Steering::EndWave {
            if members.len() < wave.iter().filter(|thread| !thread.is_cut_short).count() || self.lanes.depth > 0 {
                return Err(Stop::ambiguous("some lanes end the wave of the others"));
            }
            self.lanes.ended_waves.push(self.launch.grid.wave_of(wave[0].item));
        }
        for &at in members {
            let thread = &mut wave[at];
            let first = step.operands.first().map(|slot| thread.frame().registers[slot.range()].to_vec());
            let goes_on = match (steering, first) {
                (Steering::SetInactive, Some(value)) => {
                    thread.resume(value, self)?;
                    continue;
                }
                (_, Some(stays)) => {
                    let stays = stays[0].exact().ok_or(Stop::ambiguous("a kill's condition is left open"))?;
                    !stays.is_zero() || self.discard(thread.lane, steering)
                }
                (_, None) => false,
            };
            thread.resume(Vec::new(), self)?;
            if !goes_on {
                (thread.pause, thread.is_cut_short) = (Pause::Finished, true);
            }
        }
        Ok(())
    }

    /// Says whether the lane goes on, as a helper.
    fn discard(&mut self, lane: u32, steering: Steering) -> bool {
        let becomes_helper = steering == Steering::Demote && self.program.has_helpers;
        self.lanes.killed |= 1 << lane;
        self.lanes.helpers |= u64::from(becomes_helper) << lane;
        becomes_helper
    }

    /// Ends the helpers whose quads have no live lane left.
    pub(super) fn end_idle_helpers(&self, wave: &mut [Thread]) {
        if self.lanes.helpers == 0 || self.lanes.killed == 0 {
            return;
        }
        let running = wave.iter().fold(0, |lanes, thread| lanes | 1 << thread.lane);
        let needed = Grid::whole_quads(running & !self.lanes.helpers & !self.lanes.killed);
        for thread in wave.iter_mut().filter(|thread| needed >> thread.lane & 1 == 0) {
            (thread.pause, thread.is_cut_short) = (Pause::Finished, true);
        }
    }

    /// Runs a convergent operation in a shader that has helpers. Where nothing asks for them, llc may have them on or
    /// off. A killed lane may come back as a helper, and then holds anything.
    pub(super) fn among_helpers(
        &self,
        compute: &Convergent,
        step: &Step,
        wave: &[Thread<'a>],
        members: &[usize],
    ) -> Result<Vec<Vec<Lane>>, Stop> {
        let members = || members.iter().map(|&at| &wave[at]);
        let with = Wave::new(self.launch.grid, step, members());
        let without = Wave::new(self.launch.grid, step, members().filter(|it| !self.is_helper(it.item)));
        let is_haunted = Grid::whole_quads(with.active) & self.lanes.killed & !self.lanes.helpers != 0;
        let result = |thread: &Thread| {
            let result = compute(&with, thread.lane)?;
            let needs_helpers = step.attendance.extent >= Extent::Helpers || self.is_helper(thread.item);
            let is_settled = !is_haunted && (needs_helpers || compute(&without, thread.lane)? == result);
            Ok(if is_settled { result } else { result.iter().map(|leaf| Lane::any(leaf.width())).collect() })
        };
        members().map(result).collect()
    }
}
