//! Work for the stepping worker, done one job at a time and in order. Before each, the worker is brought into line
//! with the tab, so that a Step pressed just after a paste steps what was pasted.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::view::{Outline, Snapshot, Status};
use lanestep_core::{Command, Progress};
use lanestep_wasm::{Loaded, Moved, Request};
use lanestep_work::{Action, Place, Reply};

use super::{App, Notice, Side, State};
use crate::engine::{Failure, Worker};
use crate::views::marks;

#[derive(Clone)]
pub enum Job {
    /// Gives a command to one side, or to all.
    Drive(Option<usize>, Command),
    /// Where the lanes are a vector's, follows the first in which this side's result is wrong.
    FollowDifference(usize),
}

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Job>,
    working: bool,
    /// Whether a command has outlasted its first slice, and has not been stopped.
    running: bool,
    /// The text that the workers know by [`State::text_revision`].
    sent: Option<Arc<str>>,
    /// Whether the stepping worker holds that text.
    has_text: bool,
    /// The tab's revision that it runs.
    loaded: Option<u32>,
    /// The revision that it died of, which is not sent again.
    fatal: Option<u32>,
}

impl Queue {
    pub fn stop(&mut self) {
        self.running = false;
    }
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.jobs.working
    }

    pub fn is_running(&self) -> bool {
        self.jobs.running
    }

    /// The sides that a command to all is for. One that has ended waits while Back takes back the other's later steps.
    fn sides_for(&self, command: &Command) -> Vec<usize> {
        let furthest = self.sides.iter().filter_map(Side::snapshot).map(|now| now.step).max().unwrap_or(0);
        let waits = |now: &Snapshot| *command == Command::Back && now.status != Status::Paused && now.step < furthest;
        (0..self.sides.len()).filter(|side| !self.sides[*side].snapshot().is_some_and(waits)).collect()
    }
}

impl App {
    pub(super) fn enqueue(&self, job: Job) {
        self.update(|State { jobs, .. }| {
            // Of a burst of seeks from the timeline, only the last matters.
            if let (Job::Drive(None, Command::Seek(_)), Some(Job::Drive(None, Command::Seek(_)))) =
                (&job, jobs.waiting.back())
            {
                jobs.waiting.pop_back();
            }
            jobs.waiting.push_back(job);
        });
        self.wake();
    }

    pub(super) fn wake(&self) {
        if !self.update(|state| std::mem::replace(&mut state.jobs.working, true)) {
            self.spawn(async |app| app.work().await);
        }
    }

    async fn work(&self) {
        loop {
            self.catch_up().await;
            let Some(job) = self.update(|state| state.jobs.waiting.pop_front()) else { break };
            self.carry_out(job).await.unwrap_or_else(|failure| self.recover(failure));
            self.update(|state| state.jobs.running = false);
        }
        self.update(|state| state.jobs.working = false);
    }

    /// The worker is a new one, and has to be told everything again.
    fn recover(&self, failure: Failure) {
        self.update(|state| (state.jobs.has_text, state.jobs.loaded) = (false, None));
        if let Failure::Died(why) = failure {
            self.notify(Notice::Error(format!("The engine stopped ({why}) and was restarted. Your text is kept.")));
        }
    }

    async fn catch_up(&self) {
        loop {
            let (revision, needs_text, needs_order) = {
                let State { tab, jobs, .. } = &*self.state();
                if jobs.fatal == Some(tab.revision()) {
                    return;
                }
                let is_loaded = jobs.loaded == Some(tab.revision());
                (tab.revision(), !tab.is_read() || !jobs.has_text, !is_loaded && !tab.is_document())
            };
            let outcome = match (needs_text, needs_order) {
                (true, _) => self.read().await,
                (false, true) => self.load(revision).await,
                (false, false) => return,
            };
            if let Err(failure) = outcome {
                if let Failure::Died(_) = failure {
                    self.update(|state| {
                        state.jobs.fatal = Some(revision);
                        state.sides.iter_mut().for_each(|side| side.run = None);
                    });
                }
                self.recover(failure);
            }
        }
    }

    async fn read(&self) -> Result<(), Failure> {
        let text = self.update(|state| {
            let text = state.tab.work().text.clone();
            let is_new = state.jobs.sent.replace(text.clone()).is_none_or(|sent| !Arc::ptr_eq(&sent, &text));
            state.text_revision += u32::from(is_new);
            text
        });
        let outline: Outline = self.ask(Worker::Stepper, Request::Open(text.clone())).await?;
        self.read_set(&text).await;
        self.update(|state| (state.jobs.has_text, state.jobs.loaded) = (true, None));
        if self.change(|tab| tab.take(Reply::Read { text, outline: Rc::new(outline) })) {
            self.update(State::clear_grid);
        }
        Ok(())
    }

    async fn load(&self, revision: u32) -> Result<(), Failure> {
        let order = Box::new(self.state().tab.order());
        let Loaded { starts, sides } = self.ask(Worker::Stepper, Request::Load(order)).await?;
        let asm = sides.iter().map(|(asm, _)| (asm.text.as_str().into(), asm.source.clone())).collect();
        if !self.change(|tab| tab.take(Reply::Loaded { revision, asm, starts }) && tab.is_loaded()) {
            return Ok(());
        }
        let count = self.update(|state| {
            for (side, (asm, run)) in state.sides.iter_mut().zip(sides) {
                side.cursor.take_if(|_| side.asm.text != asm.text && state.tab.work().typed_asm().next().is_none());
                (side.asm_marks, side.asm, side.run) = (Rc::new(marks::lasting_on_asm(&asm)), asm, Some(run));
            }
            state.jobs.loaded = Some(revision);
            state.sides.len()
        });
        for side in 0..count {
            self.go_to_place(side, revision).await?;
        }
        // The searches start last, so as not to take a core from the first step.
        if self.state().tab.revision() == revision {
            (0..count).for_each(|side| self.check_if_new(side));
            self.fill_grid();
        }
        Ok(())
    }

    fn check_if_new(&self, index: usize) {
        let spec = self.state().tab.spec(index);
        if self.update_side(index, |side| side.checked.replace(spec).is_none()) == Some(true) {
            self.check(index, false);
        }
    }

    /// Takes a new run to the lane, the breakpoints and the step that the work has.
    async fn go_to_place(&self, index: usize, revision: u32) -> Result<(), Failure> {
        let commands = {
            let state = self.state();
            let (Some(side), lane) = (state.work().sides.get(index), state.work().lane) else { return Ok(()) };
            let is_wave = state.sides[index].snapshot().is_some_and(|now| now.wave_size > 1);
            [
                (!side.breakpoints.is_empty()).then(|| Command::Breakpoints(side.breakpoints.clone())),
                (lane > 0 && is_wave).then_some(Command::Lane(lane)),
                (side.step > 0).then_some(Command::Seek(side.step)),
                (side.wave > 0 || side.step > 0 && is_wave && state.options.step.is_none())
                    .then_some(Command::Wave(side.wave)),
            ]
        };
        for command in commands.into_iter().flatten() {
            self.command(index, command, revision).await?;
        }
        self.update(|state| state.jobs.running = false);
        self.note_place(index, revision);
        Ok(())
    }

    async fn carry_out(&self, job: Job) -> Result<(), Failure> {
        match job {
            _ if self.state().jobs.loaded.is_none() => {}
            Job::FollowDifference(side) => {
                let wrong = self.state().sides.get(side).and_then(|side| {
                    let now = side.snapshot().filter(|now| now.wave_size == 1)?;
                    now.results.iter().find_map(|row| row.differing.first().copied())
                });
                wrong.into_iter().for_each(|lane| self.act(Action::FollowLane(lane)));
            }
            Job::Drive(only, command) => {
                let sides = only.map_or_else(|| self.state().sides_for(&command), |side| vec![side]);
                for side in sides {
                    self.see_through(side, &command).await?;
                }
            }
        }
        Ok(())
    }

    /// If the worker is replaced on the way, the next is taken to where each side was, and gets the command again.
    async fn see_through(&self, side: usize, command: &Command) -> Result<(), Failure> {
        loop {
            let Some(revision) = self.state().jobs.loaded else { return Ok(()) };
            match self.command(side, command.clone(), revision).await {
                Err(Failure::Forgotten) => self.recover(Failure::Forgotten),
                outcome => return outcome.map(|()| self.note_place(side, revision)),
            }
            self.catch_up().await;
        }
    }

    fn note_place(&self, side: usize, revision: u32) {
        let place = |now: &Snapshot| Place { wave: now.wave, step: now.step };
        let place = self.state().sides.get(side).and_then(Side::snapshot).map(place);
        place.into_iter().for_each(|place| _ = self.change(|tab| tab.take(Reply::Moved { revision, side, place })));
    }

    /// Carries out a command slice by slice, until it is done, the user stops it, or something else overtakes it.
    async fn command(&self, side: usize, command: Command, revision: u32) -> Result<(), Failure> {
        let can_be_overtaken = matches!(command, Command::Run | Command::RunBack | Command::RunToLine(_));
        let is_current = || self.state().tab.revision() == revision;
        let mut command = Some(command);
        while is_current() && self.state().sides.get(side).is_some_and(|side| side.started().is_some()) {
            let is_first = command.is_some();
            let moved: Moved = self.ask(Worker::Stepper, Request::Drive { side, command: command.take() }).await?;
            let goes_on = is_current()
                && self.update(|State { sides, jobs, .. }| {
                    if let Some(Ok(started)) = &mut sides[side].run {
                        started.snapshot = moved.snapshot;
                    }
                    jobs.running = moved.progress == Progress::Unfinished
                        && (is_first || jobs.running)
                        && (jobs.waiting.is_empty() || !can_be_overtaken);
                    jobs.running
                });
            if !goes_on {
                break;
            }
        }
        Ok(())
    }
}
