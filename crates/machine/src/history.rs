//! Going back in time: checkpoints plus replay.
//!
//! Checkpoints are evenly spaced. When they outgrow their budget every other one is dropped and the spacing
//! doubles, so memory stays bounded and a seek replays at most one interval.

use crate::{Executor, Stop, Trace};

const FIRST_INTERVAL: u64 = 256;
const MAX_CHECKPOINTS: usize = 1024;
const MAX_BYTES: usize = 96 << 20;

/// A run that can be moved to any of its steps.
pub struct History {
    current: Box<dyn Executor>,
    /// Checkpoint `n` is the machine after `n * interval` steps.
    checkpoints: Vec<Box<dyn Executor>>,
    interval: u64,
    checkpoint_bytes: usize,
    furthest: u64,
    end: Option<Stop>,
}

impl History {
    pub fn new(start: Box<dyn Executor>) -> Self {
        let checkpoints = vec![start.clone_box()];
        Self { current: start, checkpoints, interval: FIRST_INTERVAL, checkpoint_bytes: 0, furthest: 0, end: None }
    }

    pub fn current(&self) -> &dyn Executor {
        &*self.current
    }

    pub fn step(&self) -> u64 {
        self.current.world().steps
    }

    /// The latest step reached so far.
    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    /// How the run ends at [`History::furthest`], once it has got there.
    pub fn end(&self) -> Option<&Stop> {
        self.end.as_ref()
    }

    /// Moves to the moment after `step` steps, or to the end if that comes first.
    pub fn seek(&mut self, step: u64) {
        let nearest = self.checkpoint_index(step);
        if step < self.step() || nearest as u64 * self.interval > self.step() {
            self.current = self.checkpoints[nearest].clone_box();
        }
        while self.step() < step {
            let boundary = (self.step() / self.interval + 1) * self.interval;
            let stop = self.current.run(boundary.min(step) - self.step());
            self.furthest = self.furthest.max(self.step());
            if self.step() == self.checkpoints.len() as u64 * self.interval {
                self.keep_checkpoint();
            }
            if stop != Stop::Paused {
                self.end = Some(stop);
                return;
            }
        }
    }

    /// A copy of the machine after `step` steps, which must have been reached before.
    pub fn fork(&self, step: u64) -> Box<dyn Executor> {
        let mut machine = self.checkpoints[self.checkpoint_index(step)].clone_box();
        let remaining = step - machine.world().steps;
        if remaining > 0 {
            machine.run(remaining);
        }
        machine
    }

    /// Traces the steps in `steps`, giving `visit` each one's number, wave, instruction and effects.
    pub fn replay(&self, steps: std::ops::Range<u64>, mut visit: impl FnMut(u64, u32, usize, Trace)) {
        let mut machine = self.fork(steps.start);
        for step in steps {
            let wave = machine.next_wave();
            let Some(position) = machine.position(wave) else { return };
            let (stop, trace) = machine.trace_step();
            if matches!(stop, Stop::Failed(_)) {
                return;
            }
            visit(step, wave, position.instruction, trace);
        }
    }

    fn checkpoint_index(&self, step: u64) -> usize {
        (step / self.interval).min(self.checkpoints.len() as u64 - 1) as usize
    }

    fn keep_checkpoint(&mut self) {
        self.checkpoints.push(self.current.clone_box());
        self.checkpoint_bytes += footprint(&*self.current);
        if self.checkpoints.len() > MAX_CHECKPOINTS || self.checkpoint_bytes > MAX_BYTES {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.interval *= 2;
            self.checkpoint_bytes = self.checkpoints.iter().map(|checkpoint| footprint(&**checkpoint)).sum();
        }
    }
}

fn footprint(machine: &dyn Executor) -> usize {
    let world = machine.world();
    let referee = world.referee.as_ref().map_or(0, |referee| referee.footprint());
    machine.footprint() + referee + world.memory.footprint() + world.calls.len() * 128 + world.coverage.flags().len()
}
