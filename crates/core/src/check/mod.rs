//! The verdict: runs both sides on many inputs, looking for one on which they differ.

mod assumptions;
mod barriers;
mod bug_report;
mod cells;
mod compare;
mod estimate;
mod explain;
mod frozen;
mod fusion;
mod ir_values;
mod junk;
mod lanes;
mod marathons;
mod proof;
mod proving;
mod schedule;
mod shrink;
mod slice;
mod steer;
mod tiled;
mod trial;
mod turns;
mod unconstrained;
mod undefined_stores;

// All that the other jobs may use: the judgement of one input, and the ways to find inputs.
pub(crate) use self::{
    cells::cells,
    explain::describe,
    proving::NOT_TRIED,
    schedule::{Plan, Schedule},
    steer::{Comparison, aim, asm_comparison},
    trial::{Judgement, Patience, Trial, endless_after},
};

use lanestep_bits::Rng;
use lanestep_data::build;
use lanestep_interp::Stop;
use lanestep_machine::{Coverage, Executor};
use proving::Proof;
use shrink::Witness;
use steer::{Corpus, Open};
use trial::NOTHING_OBSERVABLE;

use crate::{
    Case, CheckOptions, Message, Report, Severity, Verdict,
    case::{IrSide, Refusal, Runnable},
    start::{
        generate::{Recipe, Twist, WATCHED_IR_STEPS, complete, generate_twisted},
        input::Input,
        numbers::Style,
        shape,
        supply::IrRun,
    },
};
use marathons::{Marathon, Marathons};

/// What setting up both sides costs, in the schedule's units of work.
const WORK_PER_INPUT: u64 = 20;
/// What mending an input that breaks an assumption costs.
const WORK_PER_CLIMB: u64 = 2_000;
/// The schedule's step limits suit this many work-items, and grow with a stated grid.
const ITEMS_PER_STEP_LIMIT: u32 = 32;
const STAND_IN: &str = "Images and interpolation are stand-ins: seeded functions of their operands, the same on both \
    sides. The operands, their packing, the masks and the waits are compared, and no filtering is.";
const TIMED_OUT: &str = "the asm hit the step limit";
const UNADDRESSED: &str = "a volatile access through undef or poison is undefined: here the values stored are compared \
    whatever the address, and loads get stand-in values";

/// A check that can be run in slices, and looked at between them.
pub struct Search {
    case: Case,
    options: CheckOptions,
    rng: Rng,
    report: Report,
    is_settled: bool,
    proof: Proof,
    turns: turns::Turns,
    schedule: Schedule,
    corpus: Corpus,
    tiled: tiled::Tiled,
    /// The sum of both sides' coverage when an input last added to it.
    best_coverage: u32,
    /// How often each reason dropped an input.
    dropped: Vec<(Message, u32)>,
    ir_coverage: lanestep_interp::Coverage,
    asm_coverage: Vec<u8>,
    unconstrained: unconstrained::Unconstrained,
    undefined_stores: undefined_stores::UndefinedStores,
}

impl Case {
    /// Says whether the asm computes what the IR says.
    pub fn check(&self, options: &CheckOptions) -> Report {
        let mut search = self.search(options);
        while !search.advance(u32::MAX) {}
        search.report()
    }

    /// Starts a check.
    pub fn search(&self, options: &CheckOptions) -> Search {
        let mut search = Search {
            case: self.clone(),
            options: options.clone(),
            rng: Rng::new(options.seed),
            report: self.blank_report(),
            is_settled: false,
            proof: Proof::before(options),
            turns: Default::default(),
            schedule: Schedule::default(),
            corpus: Corpus::default(),
            tiled: Default::default(),
            best_coverage: 0,
            dropped: Vec::new(),
            ir_coverage: lanestep_interp::Coverage::default(),
            asm_coverage: Vec::new(),
            unconstrained: Default::default(),
            undefined_stores: Default::default(),
        };
        match self.checkable() {
            Ok((_, ir)) => {
                let note = |line| Message::new(Severity::Note, STAND_IN).at_line(line);
                search.report.stand_in = ir.program.stand_in().map(note);
            }
            Err(refusal) => search.refuse(refusal),
        }
        search
    }
}

impl Search {
    /// Tries at most this many more inputs, of which the proof counts as one. True once the search is over.
    pub fn advance(&mut self, inputs: u32) -> bool {
        let case = self.case.clone();
        if let Ok((runnable, ir)) = case.checkable() {
            for _ in 0..inputs {
                if self.is_over() {
                    break;
                }
                if self.is_proof_due() { self.prove(runnable, ir) } else { self.try_one(runnable, ir) }
            }
        }
        self.is_over()
    }

    /// The verdict on the inputs tried so far.
    pub fn report(&self) -> Report {
        let mut report = self.report.clone();
        let (Ok(runnable), false) = (self.case.runnable(), self.is_settled) else { return report };
        if let Some(proved) = self.proved_report() {
            return proved;
        }
        self.undefined_stores.credit(&mut report);
        if report.inputs_compared == 0 {
            // Other inputs may have been dropped more often, but better ones would not have helped.
            // Likewise, only the few longest runs can fill the memory, and the others would if they had more steps.
            let is_memory_full = self.dropped.iter().any(|(why, _)| why.text == Stop::MEMORY_LIMIT);
            let reasons = self.dropped.iter().filter(|(why, _)| !is_memory_full || why.text != Stop::STEP_LIMIT);
            let main = reasons.max_by_key(|(why, count)| (why.text == NOTHING_OBSERVABLE, *count));
            report.message = main.map(|(why, _)| why.clone());
            let untried = self.unproved_because().map(|why| format!("no input was tried, and {why}"));
            let reason = report.message.as_ref().map(|why| why.text.clone()).or(untried);
            report.reason = reason.unwrap_or_else(|| "no input was tried".to_owned());
            return report;
        }
        if report.asm_timeouts > 0 {
            report.reason = TIMED_OUT.to_owned();
            let text = format!("{TIMED_OUT} on an input whose run in the IR is too long to tell whether it would end");
            return build!(Report { message: Some(Message::error(text)), ..report });
        }
        if report.used_tolerance {
            let notes = runnable.ir.iter().flat_map(|ir| ir.program.tolerances());
            let note =
                |&(line, text): &(u32, &str)| Message::new(Severity::Note, format!("tolerance: {text}")).at_line(line);
            report.tolerances = notes.map(note).collect();
        }
        let layout = runnable.program.layout();
        let unreached = layout.extent(runnable.entry).filter(|&index| self.asm_coverage[index] & Coverage::RAN == 0);
        let never_ran = unreached.filter_map(|index| runnable.asm_line(index)).collect();
        let report = self.unconstrained.qualify(build!(Report { verdict: Verdict::Match, never_ran, ..report }));
        let unproved_because = self.unproved_because().filter(|_| report.verdict == Verdict::Match);
        build!(Report { unproved_because, ..report })
    }

    fn is_over(&self) -> bool {
        self.is_settled || self.has_tried_enough() && !self.is_proof_due()
    }

    fn next_input(&mut self, runnable: &Runnable, ir: &IrSide) -> (Input, Option<IrRun>) {
        let mut plan =
            self.schedule.next(!self.corpus.is_empty(), ir.program.reorders_floats(), &ir.hints, &mut self.rng);
        if let Some(made) = self.tiled.next(runnable, ir, &mut self.rng, &mut self.ir_coverage) {
            return made;
        }
        if let Some(grid) = &runnable.preconditions.grid {
            let scale = u64::from(grid.item_count().div_ceil(ITEMS_PER_STEP_LIMIT));
            plan.step_limit = (plan.step_limit * scale).min(WATCHED_IR_STEPS);
        }
        let seed = self.rng.next_u64() as u32;
        if plan.style.is_some() {
            let grid = shape::varied(runnable, &mut self.rng);
            let recipe = Recipe { seed, style: plan.style, grid, step_limit: plan.step_limit };
            return match generate_twisted(runnable, &recipe, &plan.twist, &mut self.ir_coverage) {
                (input, Some(run)) if assumptions::is_broken(&run) => {
                    self.schedule.work += WORK_PER_CLIMB;
                    let (input, run) =
                        assumptions::satisfy(runnable, ir, (input, run), &mut self.rng, &mut self.ir_coverage);
                    (input, Some(run))
                }
                made => made,
            };
        }
        let ir_lines = &|| ir.program.lines_not_both_ways(&self.ir_coverage);
        let open = Open { ir_lines, in_asm: has_open_decision(&self.asm_coverage) };
        let mut input = Input { seed, ..self.corpus.breed(runnable, ir, &open, &mut self.rng) };
        let run = complete(runnable, ir, &mut input, plan.step_limit, &mut self.ir_coverage);
        (input, Some(run))
    }

    fn try_one(&mut self, runnable: &Runnable, ir: &IrSide) {
        if let (input, Some(run)) = self.next_input(runnable, ir) {
            self.judge(runnable, ir, input, run);
        }
        if self.schedule.is_marathon_due() {
            let mut marathons = Marathons::round(runnable, ir);
            while let Some(marathon) = marathons.next().filter(|_| !self.is_settled) {
                if let Some((ir_steps, asm_steps)) = self.run_marathon(runnable, ir, &marathon) {
                    marathons.agreed(marathon, ir_steps, asm_steps);
                }
            }
        }
    }

    /// Its cost is bounded apart, and is not charged to the other inputs. Gives each side's steps if they agree.
    fn run_marathon(&mut self, runnable: &Runnable, ir: &IrSide, marathon: &Marathon) -> Option<(u64, u64)> {
        let style = if marathon.count.is_some() { Style::Bulky } else { Style::Tame };
        let (seed, grid) = (self.rng.next_u64() as u32, marathon.grid.clone());
        let recipe = Recipe { seed, style: Some(style), grid, step_limit: marathon.step_limit };
        let twist = Twist { count: marathon.count, ..Twist::NONE };
        let (input, Some(run)) = generate_twisted(runnable, &recipe, &twist, &mut self.ir_coverage) else {
            return None;
        };
        let (schedule, corpus, ir_steps) = (self.schedule.clone(), std::mem::take(&mut self.corpus), run.steps());
        let asm_steps = self.judge(runnable, ir, input, run);
        (self.schedule, self.corpus) = (schedule, corpus);
        Some((ir_steps, asm_steps?))
    }

    /// Gives the asm's steps if it agrees.
    fn judge(&mut self, runnable: &Runnable, ir: &IrSide, input: Input, run: IrRun) -> Option<u64> {
        let numbers = input.memory.len() + input.arguments.iter().flatten().map(Vec::len).sum::<usize>();
        self.schedule.work += WORK_PER_INPUT + numbers as u64 + run.steps();
        debug_assert_eq!(runnable.preconditions.broken_by(&input), None);
        let trial = Trial::run(runnable, ir, &input, &run, Patience::Full);
        if let Some(machine) = &trial.machine {
            self.observe(runnable, &**machine);
        }
        let asm_steps = trial.asm_steps();
        match trial.judgement {
            Judgement::Agrees { used_tolerance } => {
                self.report.inputs_compared += 1;
                self.schedule.count_compared();
                self.report.used_tolerance |= used_tolerance;
                run.outcome.iter().for_each(|expected| self.note_unaddressed(expected));
                run.outcome.iter().for_each(|expected| self.unconstrained.note(runnable, &input, expected));
                if matches!(self.proof, Proof::Pending) {
                    self.turns.note(&input, asm_steps);
                }
                self.keep_if_new(runnable, ir, input, &run);
                return Some(asm_steps);
            }
            Judgement::Differs(difference) => {
                self.report_mismatch(runnable, ir, Witness { input, run, difference: *difference, asm_steps });
            }
            Judgement::Dropped(why) => {
                self.drop_input(why);
                self.retry_undefined_stores(runnable, ir, input, &run);
            }
            Judgement::AsmTimedOut => {
                self.report.asm_timeouts += 1;
                self.drop_input(Message::error(TIMED_OUT));
            }
            Judgement::Refused(refusal) => self.refuse(refusal),
        }
        None
    }

    fn report_mismatch(&mut self, runnable: &Runnable, ir: &IrSide, witness: Witness) {
        let witness = shrink::shrink(runnable, ir, witness);
        let (explanation, mut message) = explain::explain(runnable, ir, &witness);
        message.text.extend(fusion::advice(&self.case, &witness));
        message.text.extend(junk::advice(runnable, ir, &witness));
        self.report.inputs_compared += 1;
        self.report.witness = Some(witness.input.store(runnable));
        self.report.explanation = Some(explanation);
        let reason = witness.difference.reason().to_owned();
        self.refuse(Refusal { verdict: Verdict::Mismatch, reason, cause: None, message });
    }

    fn note_unaddressed(&mut self, expected: &lanestep_interp::Finished) {
        let is_noted = self.report.warnings.iter().any(|known| known.text == UNADDRESSED);
        let first = expected.unaddressed.first().filter(|_| !is_noted);
        self.report.warnings.extend(first.map(|access| Message::new(Severity::Note, UNADDRESSED).at_line(access.line)));
    }

    fn drop_input(&mut self, why: Message) {
        self.report.inputs_dropped += 1;
        match self.dropped.iter_mut().find(|(known, _)| known.text == why.text) {
            Some((_, count)) => *count += 1,
            None => self.dropped.push((why, 1)),
        }
    }

    /// Keeps an input to breed from if it reached something new, and now and then even if it did not.
    fn keep_if_new(&mut self, runnable: &Runnable, ir: &IrSide, input: Input, run: &IrRun) {
        let coverage = self.ir_coverage.score() + self.asm_coverage.iter().map(|seen| seen.count_ones()).sum::<u32>();
        let is_new = std::mem::replace(&mut self.best_coverage, coverage) < coverage;
        if is_new {
            self.schedule.is_incomplete =
                has_open_decision(&self.asm_coverage) || !ir.program.lines_not_both_ways(&self.ir_coverage).is_empty();
        }
        if is_new || self.rng.one_in(48) {
            self.corpus.add(runnable, input, run);
        }
    }

    fn observe(&mut self, runnable: &Runnable, machine: &dyn Executor) {
        let world = machine.world();
        self.schedule.work += world.steps * u64::from(runnable.program.wave_size().div_ceil(16));
        self.asm_coverage.resize(world.coverage.flags().len(), 0);
        self.asm_coverage.iter_mut().zip(world.coverage.flags()).for_each(|(all, seen)| *all |= seen);
        // An access with no address takes one from registers that nothing wrote.
        for warning in world.warnings.iter().filter(|warning| warning.rule.is_none() && !world.diverts) {
            let message = runnable.warning(warning);
            if self.report.warnings.iter().all(|known| known.asm_line != message.asm_line) {
                self.report.warnings.push(message);
            }
        }
    }

    fn refuse(&mut self, Refusal { verdict, reason, cause, message }: Refusal) {
        self.report.cause = cause;
        (self.report.verdict, self.report.reason, self.report.message) = (verdict, reason, Some(message));
        self.is_settled = true;
    }
}

/// Whether a branch, condition or compare of the asm has gone only one way.
fn has_open_decision(coverage: &[u8]) -> bool {
    coverage.iter().any(|seen| (seen & (Coverage::TRUE | Coverage::FALSE)).count_ones() == 1)
}
