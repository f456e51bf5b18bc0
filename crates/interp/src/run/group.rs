//! Runs the waves of a workgroup in turn, each until it has to wait for others.

use lanestep_target::barrier::{BarrierOp, NamedBarriers};

use super::thread::{Pause, Thread};
use super::{Wave, World};
use crate::ops::ToBarrier;
use crate::prepare::Step;
use crate::{BarrierEvent, Stop};

/// Why a wave has stopped running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    /// It has ended, or come to the workgroup's barrier.
    Arrived,
    /// It waits at a named barrier, or has yet to run.
    Held,
}

#[derive(Default)]
pub(super) struct Barriers {
    state: NamedBarriers,
    pub events: Vec<BarrierEvent>,
}

impl<'a> World<'a> {
    pub(super) fn run_group(&mut self, threads: &mut [Thread<'a>]) -> Result<(), Stop> {
        let grid = self.launch.grid;
        self.barriers.state = NamedBarriers::default();
        while threads.iter().any(|thread| thread.pause != Pause::Finished) {
            let mut held: Vec<_> = threads.chunk_by_mut(|a, b| grid.wave_of(a.item) == grid.wave_of(b.item)).collect();
            while !held.is_empty() {
                let (events, mut still_held) = (self.barriers.events.len(), Vec::new());
                for wave in held {
                    if self.run_wave(wave)? == Halt::Held {
                        still_held.push(wave);
                    }
                }
                held = still_held;
                if let Some(wave) = held.first().filter(|_| self.barriers.events.len() == events) {
                    let line = wave.iter().find(|it| it.pause == Pause::BeforeStep).map_or(0, |it| it.step().line);
                    return Err(Stop::undefined("a wait at a named barrier never ends").at(line));
                }
            }
            self.memory.pass_barrier();
        }
        Ok(())
    }

    /// Says whether the wave gets past it. Only a kernel has the other waves that a wait needs.
    pub(super) fn use_barrier(
        &mut self,
        describe: &ToBarrier,
        step: &Step,
        members: &[&Thread<'a>],
    ) -> Result<bool, Stop> {
        let grid = self.launch.grid;
        let (event, wave) = (describe(&Wave::new(grid, step, members.iter().copied()))?, grid.wave_of(members[0].item));
        let number = (wave % grid.waves_per_group()) as usize;
        if event.op == BarrierOp::Wait && self.program.is_kernel && !self.barriers.state.lets_pass(number) {
            return Ok(false);
        }
        self.barriers.events.push(BarrierEvent { wave, line: step.line, ..event });
        if self.barriers.state.apply(number, event.op) && self.program.is_kernel {
            self.memory.pass_barrier();
        }
        Ok(true)
    }
}
