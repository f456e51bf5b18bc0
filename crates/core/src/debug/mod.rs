//! Steps through a run, forwards and backwards.

mod matrix;
mod memory;
mod navigation;
mod picture;
mod registers;
mod results;
mod snapshot;
mod survey;
mod verdict;

use lanestep_machine::{Executor, History, RegisterKind, Stop};
use navigation::{Move, Written};
use rustc_hash::{FxHashMap, FxHashSet};
use survey::Survey;

use crate::{
    Case, Command, Message, Progress, StartState,
    case::Runnable,
    check::{Patience, Trial},
    inspect::{IrRecord, Pieces, Shown, used_registers},
    start::{
        generate::WATCHED_IR_STEPS,
        input::Input,
        supply::{IrOptions, run_ir},
    },
};

/// A new debugger runs this far ahead, so that a short run's timeline and results are known from the start.
const LOOKAHEAD: u64 = 100_000;

/// One run of a case's asm, with the IR's run beside it.
pub struct Debugger {
    runnable: std::rc::Rc<Runnable>,
    input: Input,
    history: History,
    /// The machine once it has finished, when the run has been there.
    end: Option<Box<dyn Executor>>,
    survey: Survey,
    registers: Vec<Shown>,
    /// Known once the run has stopped, or has gone on for too long.
    verdict: std::cell::OnceCell<verdict::RunVerdict>,
    breakpoints: FxHashSet<usize>,
    /// Whether no move has been made since the start or a reset, so that the first instruction is yet to be reached.
    is_reset: bool,
    memory_pages: std::collections::BTreeMap<String, u32>,
    unfinished: Option<Move>,
    wave: u32,
    lane: u32,
    ir: Option<FollowedIr>,
    /// Set while the user steps the IR; otherwise the IR follows the asm.
    ir_step: Option<usize>,
}

/// The IR's run, as one work-item saw it.
struct FollowedIr {
    item: u32,
    record: IrRecord,
    pieces: Pieces,
    /// For each surveyed step, how many IR instructions the asm has caught up with after it.
    progress: Vec<usize>,
}

impl Case {
    /// Starts a run, at step 0.
    pub fn debug(&self, state: &StartState) -> Result<Debugger, Message> {
        let runnable = std::rc::Rc::clone(self.runnable()?);
        let input = Input::load(&runnable, state)?;
        let start = match &runnable.ir {
            Ok(ir) => {
                let (step_limit, coverage) = (WATCHED_IR_STEPS, &mut Default::default());
                let options = IrOptions { step_limit, picker: None, coverage, observer: None };
                let run = run_ir(&runnable, ir, &mut input.clone(), options);
                // A trial settles which accesses are the ones that have no address.
                if run.outcome.as_ref().is_ok_and(|expected| !expected.unaddressed.is_empty()) {
                    Trial::run(&runnable, ir, &input, &run, Patience::Short);
                }
                input.start_beside(&runnable, &run, true)
            }
            Err(_) => input.start(&runnable, input.initial_memory(&runnable), true),
        };
        let mut history = History::new(start.map_err(|problem| runnable.message(&problem))?);
        history.seek(LOOKAHEAD);
        let ran = history.current().world().coverage.flags();
        let own = runnable.extent();
        let used = (0..ran.len()).filter(|index| own.contains(index) || ran[*index] != 0);
        let mut registers = used_registers(&*runnable.program, used);
        for shown in registers.iter_mut().filter(|shown| shown.register.kind == RegisterKind::Scalar) {
            // An upper half that the start state sets is there to be seen, whichever name the asm uses.
            let mut upper = input.settings.iter().filter(|setting| setting.unit == shown.register.first_unit + 1);
            shown.is_used_in_part &= upper.all(|setting| setting.values.iter().all(|&value| value == 0));
        }
        let mut debugger = Debugger {
            registers,
            survey: Survey::take(&history, input.grid.wave_size),
            lane: input.grid.active_lanes.trailing_zeros(),
            runnable,
            input,
            history,
            end: None,
            verdict: Default::default(),
            breakpoints: FxHashSet::default(),
            is_reset: true,
            memory_pages: Default::default(),
            unfinished: None,
            wave: 0,
            ir: None,
            ir_step: None,
        };
        debugger.note_end();
        debugger.history.seek(0);
        debugger.follow_ir();
        Ok(debugger)
    }
}

impl Debugger {
    /// Carries out a command, or its first slice. It replaces any command that is unfinished.
    pub fn apply(&mut self, command: &Command) -> Progress {
        let (wave, before) = (self.wave, self.history.step());
        let depth = self.history.current().position(wave).map_or(0, |position| position.depth);
        let has_ended = self.history.current().position(wave).is_none();
        self.unfinished = match command {
            Command::Step | Command::StepOver if has_ended => Some(Move::To(before + 1)),
            Command::Step => Some(Move::Step { wave, depth: u32::MAX }),
            Command::StepOver => Some(Move::Step { wave, depth }),
            Command::Back => Some(Move::Back { wave, before }),
            Command::Run if self.is_reset && before == 0 && self.is_at_breakpoint() => Some(Move::To(0)),
            Command::Run => Some(Move::ToBreakpoint),
            Command::RunBack => Some(Move::BackToBreakpoint { before }),
            Command::RunToLine(line) => Some(Move::Reach { wave, instructions: self.instructions_at(&[*line]) }),
            Command::Seek(step) => Some(Move::To(*step)),
            Command::RegisterOrigin { name, lane } => self
                .register_lane(name, *lane)
                .map(|bits| Move::Origin { written: Written::Register { wave, bits }, before }),
            Command::MemoryOrigin { address, offset, length } => address.parse().ok().map(|start| {
                let start = lanestep_target::Address::plus(start, (*offset).into());
                Move::Origin { written: Written::Memory { start, length: (*length).into() }, before }
            }),
            Command::Breakpoints(lines) => {
                self.breakpoints = self.instructions_at(lines);
                None
            }
            Command::Wave(wave) => {
                self.wave = (*wave).min(self.history.current().wave_count().saturating_sub(1));
                None
            }
            Command::Lane(lane) => {
                self.lane = (*lane).min(self.input.grid.wave_size - 1);
                None
            }
            Command::IrSeek(step) => {
                self.seek_ir(*step as usize);
                None
            }
            Command::MemoryPage { address, first } => {
                self.memory_pages.insert(address.clone(), *first);
                None
            }
            other => crate::convert::unhandled(other),
        };
        self.is_reset = *command == Command::Seek(0) || self.is_reset && self.unfinished.is_none();
        self.resume()
    }

    /// Carries out the next slice of an unfinished command.
    pub fn resume(&mut self) -> Progress {
        if let Some(mut unfinished) = self.unfinished.take() {
            self.ir_step = None;
            let progress = unfinished.advance(&mut self.history, &self.breakpoints);
            self.note_end();
            if progress == Progress::Unfinished {
                self.unfinished = Some(unfinished);
                return progress;
            }
            self.show_wave_reached(&unfinished);
        }
        self.follow_ir();
        Progress::Done
    }

    /// A breakpoint, a fault or a write may be in another wave than the one shown.
    fn show_wave_reached(&mut self, finished: &Move) {
        let (machine, step) = (self.history.current(), self.history.step());
        let last_wave = || self.history.fork(step.saturating_sub(1)).next_wave();
        self.wave = match finished {
            _ if machine.wave_count() == 1 => 0,
            Move::Step { .. } | Move::Back { .. } | Move::Origin { written: Written::Register { .. }, .. } => self.wave,
            Move::To(_) | Move::Origin { .. } => last_wave(),
            _ if self.end.is_some() && navigation::is_at_end(&self.history) => self.wave,
            _ => machine.next_wave(),
        };
    }

    fn is_at_breakpoint(&self) -> bool {
        navigation::is_next(self.history.current(), &self.breakpoints)
    }

    fn note_end(&mut self) {
        let is_finished = self.history.end() == Some(&Stop::Finished) && self.history.step() == self.history.furthest();
        if is_finished && self.end.is_none() {
            self.end = Some(self.history.current().clone_box());
        }
    }

    fn instructions_at(&self, lines: &[u32]) -> FxHashSet<usize> {
        self.runnable.instructions_at(lines).into_iter().collect()
    }

    fn item(&self) -> u32 {
        self.input.grid.first_item_of_wave(self.wave) + self.lane
    }

    fn follow_ir(&mut self) {
        let item = self.item();
        let Ok(ir) = &self.runnable.ir else { return };
        if self.ir.as_ref().is_some_and(|followed| followed.item == item) {
            return;
        }
        let record = IrRecord::new(&self.runnable, ir, &self.input, item);
        let mut events: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        record
            .instructions()
            .iter()
            .zip(1..)
            .for_each(|(event, count)| events.entry(event.line).or_default().push(count));
        // The nth run of an instruction goes with the nth run of its IR line.
        let (mut runs, mut reached) = (FxHashMap::<usize, usize>::default(), 0);
        let progress = self.survey.steps.iter().map(|&(wave, instruction)| {
            let counts =
                self.runnable.ir_line(instruction).filter(|_| wave == self.wave).and_then(|line| events.get(&line));
            let run = runs.entry(instruction).or_default();
            reached = reached.max(counts.and_then(|counts| counts.get(*run)).copied().unwrap_or(0));
            *run += usize::from(wave == self.wave);
            reached
        });
        self.ir = Some(FollowedIr { item, progress: progress.collect(), pieces: Pieces::of(&record), record });
    }

    fn seek_ir(&mut self, step: usize) {
        let Some(ir) = &self.ir else { return };
        let step = step.min(ir.record.instructions().len());
        let caught_up = ir.progress.partition_point(|&reached| reached <= step);
        let is_known = ir.progress.last().is_some_and(|&reached| reached > 0);
        if step == 0 {
            self.history.seek(0);
        } else if step == ir.record.instructions().len() && self.end.is_some() {
            self.history.seek(self.history.furthest());
        } else if is_known {
            let steps = &self.survey.steps[..caught_up];
            let last = steps.iter().rposition(|&(_, instruction)| self.runnable.ir_line(instruction).is_some());
            self.history.seek(last.map_or(0, |last| last as u64 + 1));
        }
        self.ir_step = Some(step);
    }

    /// How many IR instructions have been stepped over.
    fn ir_position(&self, ir: &FollowedIr) -> usize {
        let step = self.history.step() as usize;
        self.ir_step.unwrap_or_else(|| match self.end {
            Some(_) if navigation::is_at_end(&self.history) => ir.record.instructions().len(),
            _ => ir.progress[..step.min(ir.progress.len())].last().copied().unwrap_or(0),
        })
    }
}
