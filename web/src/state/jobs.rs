//! Work for the stepping worker, done one job at a time and in order, so that a Step pressed just after a paste
//! steps what was pasted.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::view::{AsmView, Outline};
use lanestep_core::{CaseSpec, Command, Message, Progress, TargetChoice};
use lanestep_wasm::{Moved, Recipe, Request, Started};

use super::{App, Notice, State};
use crate::engine::{Failure, Worker};
use crate::project::Source;
use crate::views::marks;

#[derive(Clone)]
pub enum Job {
    /// Brings the worker into line with the text and the choices.
    Refresh,
    /// Runs from a new start state. A refusal is shown at the named field.
    Restart { field: String, recipe: Box<Recipe> },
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
}

impl App {
    pub(super) fn enqueue(&self, job: Job) {
        let idle = self.update(|State { jobs, .. }| {
            // Of a burst of seeks from the timeline, only the last matters.
            if let (Job::Drive(None, Command::Seek(_)), Some(Job::Drive(None, Command::Seek(_)))) =
                (&job, jobs.waiting.back())
            {
                jobs.waiting.pop_back();
            }
            jobs.waiting.push_back(job);
            !std::mem::replace(&mut jobs.working, true)
        });
        if idle {
            self.spawn(async |app| app.work().await);
        }
    }

    async fn work(&self) {
        while let Some(job) = self.update(|state| state.jobs.waiting.pop_front()) {
            let mut outcome = self.carry_out(job.clone()).await;
            if let Err(Failure::Forgotten) = outcome {
                outcome = self.recover_then(job).await;
            }
            if let Err(Failure::Died(why)) = outcome {
                self.notify(Notice::Error(format!("The engine stopped ({why}) and was restarted. Your text is kept.")));
            }
            self.update(|state| state.jobs.running = false);
        }
        self.update(|state| state.jobs.working = false);
    }

    /// Takes a new worker to where the old one was.
    async fn recover_then(&self, job: Job) -> Result<(), Failure> {
        self.update(|state| {
            state.read_text = None;
            for side in &mut state.sides {
                (side.choice.wave, side.choice.step) = side.snapshot().map_or((0, 0), |now| (now.wave, now.step));
            }
        });
        self.refresh().await?;
        self.carry_out(job).await
    }

    async fn carry_out(&self, job: Job) -> Result<(), Failure> {
        match job {
            Job::Refresh => self.refresh().await,
            Job::Restart { field, recipe } => self.restart(field, *recipe).await,
            Job::FollowDifference(side) => {
                self.update(|state| {
                    let now = state.sides.get(side).and_then(super::Side::snapshot).filter(|now| now.wave_size == 1);
                    let wrong = now.and_then(|now| now.results.iter().find_map(|row| row.differing.first().copied()));
                    state.lane = wrong.unwrap_or(state.lane);
                });
                Ok(())
            }
            Job::Drive(only, command) => {
                for side in self.side_indices().filter(|side| only.is_none_or(|only| only == *side)) {
                    self.command(side, command.clone()).await?;
                }
                Ok(())
            }
        }
    }

    fn side_indices(&self) -> std::ops::Range<usize> {
        0..self.state().sides.len()
    }

    async fn refresh(&self) -> Result<(), Failure> {
        let text = self.state().text.clone();
        if self.state().read_text.as_ref().is_none_or(|read| !Arc::ptr_eq(read, &text)) {
            self.update(|state| state.revision += 1);
            let outline: Outline = self.ask(Worker::Stepper, Request::Open(text.clone())).await?;
            if !Arc::ptr_eq(&self.state().text, &text) {
                // Another refresh is waiting.
                self.update(|state| state.read_text = None);
                return Ok(());
            }
            self.update(|state| state.take_outline(text, outline));
            self.check_grid();
        }
        self.update(State::fit_choices);
        for side in self.side_indices() {
            self.fetch_from_service(side);
            let custom = self.custom_recipe(side);
            if let Some(run) = self.load(side, custom.clone().unwrap_or_default()).await? {
                // The search starts last, so as not to take a core from the first step.
                let begun = self.begin(side, run, custom.is_some()).await;
                self.check(side, false);
                begun?;
            }
        }
        self.save_draft_if_open();
        Ok(())
    }

    fn spec(&self, side: usize) -> Option<CaseSpec> {
        let state = self.state();
        let side = state.sides.get(side)?;
        let target = side.choice.target.clone().unwrap_or(TargetChoice::Flags(String::new()));
        Some(CaseSpec::new(state.function.clone().unwrap_or_default(), target, side.asm_source()))
    }

    /// The start state that the user, an example or the first side asks for.
    fn custom_recipe(&self, side: usize) -> Option<Recipe> {
        let app = self.state();
        let shared = app.sides[0].started().filter(|_| side > 0).map(|first| first.state.clone());
        let state = shared.or_else(|| app.start.clone());
        (state.is_some() || app.first_recipe.is_some())
            .then(|| Recipe { state, ..app.first_recipe.clone().unwrap_or_default() })
    }

    /// Gives the worker a side's case and starts it, unless it has it already or the choices move on meanwhile.
    async fn load(&self, index: usize, recipe: Recipe) -> Result<Option<Result<Started, Message>>, Failure> {
        let Some(spec) = self.spec(index).filter(|spec| self.state().sides[index].loaded.as_ref() != Some(spec)) else {
            return Ok(None);
        };
        self.update_side(index, super::Side::forget_verdict);
        let request = Request::Load { side: index, spec: spec.clone(), recipe: recipe.clone() };
        let (asm, run): (AsmView, _) = self.ask(Worker::Stepper, request).await?;
        if self.spec(index).as_ref() != Some(&spec) || self.state().is_stale() {
            return Ok(None);
        }
        let loaded = self.update_side(index, |side| {
            if std::mem::take(&mut side.asm_is_pinned) && side.choice.asm.as_deref() != Some(&asm.text) {
                side.choice.source = Source::Text;
                return false;
            }
            if side.choice.source != Source::Text && *side.engine_text != asm.text {
                side.engine_text = asm.text.as_str().into();
                side.cursor = None;
            }
            side.asm_marks = Rc::new(marks::lasting_on_asm(&asm));
            (side.asm, side.loaded) = (asm, Some(spec));
            true
        });
        if loaded == Some(false) { Box::pin(self.load(index, recipe)).await } else { Ok(loaded.map(|_| run)) }
    }

    /// Shows a newly loaded case: from the user's start state if it still fits the function, else from the default.
    async fn begin(&self, side: usize, mut run: Result<Started, Message>, is_custom: bool) -> Result<(), Failure> {
        self.update(|state| state.first_recipe = None);
        match &run {
            Ok(started) if is_custom && side == 0 => self.update(|state| state.start = Some(started.state.clone())),
            Err(why) if is_custom => {
                let why = format!("The input was reset: {}", why.text);
                run = self.start(side, Recipe::default()).await?;
                if run.is_ok() {
                    self.update(|state| {
                        state.start.take_if(|_| side == 0);
                        state.input_errors.insert(String::new(), why);
                    });
                }
            }
            _ => {}
        }
        self.show_run(side, run).await
    }

    async fn restart(&self, field: String, mut recipe: Recipe) -> Result<(), Failure> {
        if !recipe.edits.is_empty() {
            recipe.state = self.state().sides[0].started().map(|started| started.state.clone());
        }
        let started = match self.start(0, recipe).await? {
            Ok(started) => started,
            Err(why) => {
                self.update(|state| state.input_errors.insert(field, why.text));
                return Ok(());
            }
        };
        let state = Some(started.state.clone());
        self.update(|app| {
            app.input_errors.clear();
            app.start.clone_from(&state);
        });
        self.show_run(0, Ok(started)).await?;
        for side in self.side_indices().skip(1) {
            let run = self.start(side, Recipe { state: state.clone(), ..Recipe::default() }).await?;
            self.show_run(side, run).await?;
        }
        self.save_draft_if_open();
        Ok(())
    }

    async fn start(&self, side: usize, recipe: Recipe) -> Result<Result<Started, Message>, Failure> {
        self.ask(Worker::Stepper, Request::Start { side, recipe }).await
    }

    /// Shows a new run, and takes it to the lane, breakpoints and step that are wanted.
    async fn show_run(&self, index: usize, run: Result<Started, Message>) -> Result<(), Failure> {
        let lane = self.state().lane;
        let commands = self.update_side(index, |side| {
            side.run = Some(run);
            let is_wave = side.snapshot().is_some_and(|now| now.wave_size > 1);
            let choice = &mut side.choice;
            let (wave, step) = (std::mem::take(&mut choice.wave), std::mem::take(&mut choice.step));
            [
                (!choice.breakpoints.is_empty()).then(|| Command::Breakpoints(choice.breakpoints.clone())),
                (lane > 0 && is_wave).then_some(Command::Lane(lane)),
                (step > 0).then_some(Command::Seek(step)),
                (wave > 0).then_some(Command::Wave(wave)),
            ]
        });
        for command in commands.into_iter().flatten().flatten() {
            self.command(index, command).await?;
        }
        Ok(())
    }

    /// Carries out a command slice by slice, until it is done, the user stops it, or another job overtakes it.
    async fn command(&self, side: usize, command: Command) -> Result<(), Failure> {
        let can_be_overtaken = matches!(command, Command::Run | Command::RunBack | Command::RunToLine(_));
        let mut command = Some(command);
        while self.state().sides.get(side).is_some_and(|side| side.started().is_some()) {
            let is_first = command.is_some();
            let moved: Moved = self.ask(Worker::Stepper, Request::Drive { side, command: command.take() }).await?;
            let goes_on = self.update(|State { sides, jobs, .. }| {
                if let Some(Some(Ok(started))) = sides.get_mut(side).map(|side| &mut side.run) {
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
