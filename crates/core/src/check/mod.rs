//! The verdict: runs both sides on many inputs, looking for one on which they differ.

pub(crate) mod compare;
mod explain;
mod trial;

use lanestep_bits::Rng;
use lanestep_machine::{Coverage, Executor};
use trial::{Judgement, Trial};

use crate::{
    Case, CheckOptions, Message, Report, Verdict,
    case::{IrSide, Refusal, Runnable},
    start::{
        generate::{Recipe, generate},
        numbers::Style,
        shape,
    },
};

const DEFAULT_INPUTS: u32 = 256;
/// With no count asked for, a costly function stops early: after this many inputs, once it has taken this many steps.
const FEWEST_INPUTS: u32 = 32;
const STEP_BUDGET: u64 = 400_000;
const IR_STEP_LIMIT: u64 = 50_000;
const STYLES: [Style; 8] =
    [Style::Small, Style::Mixed, Style::Edges, Style::Random, Style::Mixed, Style::Scaled, Style::Edges, Style::Mixed];

/// A check that can be run in slices, and looked at between them.
pub struct Search {
    case: Case,
    options: CheckOptions,
    rng: Rng,
    report: Report,
    is_settled: bool,
    tried: u32,
    steps: u64,
    /// How often each reason dropped an input.
    dropped: Vec<(Message, u32)>,
    ir_coverage: lanestep_interp::Coverage,
    asm_coverage: Vec<u8>,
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
            tried: 0,
            steps: 0,
            dropped: Vec::new(),
            ir_coverage: lanestep_interp::Coverage::default(),
            asm_coverage: Vec::new(),
        };
        if let Err(refusal) = self.checkable() {
            search.refuse(refusal);
        }
        search
    }
}

impl Search {
    /// Tries at most this many more inputs. True once the search is over.
    pub fn advance(&mut self, inputs: u32) -> bool {
        let case = self.case.clone();
        if let Ok((runnable, ir)) = case.checkable() {
            for _ in 0..inputs {
                if self.is_over() {
                    break;
                }
                self.try_one(runnable, ir);
            }
        }
        self.is_over()
    }

    /// The verdict on the inputs tried so far.
    pub fn report(&self) -> Report {
        let mut report = self.report.clone();
        let (Ok(runnable), false) = (self.case.runnable(), self.is_settled) else { return report };
        if report.inputs_compared == 0 {
            report.message = self.dropped.iter().max_by_key(|(_, count)| *count).map(|(why, _)| why.clone());
            report.reason = report.message.as_ref().map_or("no input was tried", |why| &why.text).to_owned();
            return report;
        }
        let layout = runnable.program.layout();
        let unreached = layout.extent(runnable.entry).filter(|&index| self.asm_coverage[index] & Coverage::RAN == 0);
        Report { verdict: Verdict::Match, never_ran: unreached.map(|i| layout.statements[i].line).collect(), ..report }
    }

    fn is_over(&self) -> bool {
        self.is_settled
            || match self.options.inputs {
                Some(inputs) => self.tried >= inputs,
                None => self.tried >= DEFAULT_INPUTS || self.tried >= FEWEST_INPUTS && self.steps > STEP_BUDGET,
            }
    }

    fn try_one(&mut self, runnable: &Runnable, ir: &IrSide) {
        // Loops over an argument only end in time on small numbers, so those get more turns when inputs are dropped.
        let is_starved = self.report.inputs_dropped > 2 * self.report.inputs_compared && self.rng.one_in(2);
        let style = if is_starved { Style::Small } else { STYLES[self.tried as usize % STYLES.len()] };
        let (seed, grid) = (self.rng.next_u64() as u32, shape::varied(runnable, &mut self.rng));
        let recipe = Recipe { seed, style: Some(style), grid, step_limit: IR_STEP_LIMIT };
        self.tried += 1;
        let (input, Some(run)) = generate(runnable, &recipe, &mut self.ir_coverage) else { return };
        self.steps += match &run.outcome {
            Ok(finished) => finished.steps,
            Err(stop) => {
                if stop.kind == lanestep_interp::StopKind::Limit {
                    IR_STEP_LIMIT
                } else {
                    0
                }
            }
        };
        let trial = Trial::run(runnable, ir, &input, &run, self.report.inputs_compared < 2);
        if let Some(machine) = &trial.machine {
            self.observe(runnable, &**machine);
        }
        match trial.judgement {
            Judgement::Agrees { used_tolerance } => {
                self.report.inputs_compared += 1;
                self.report.used_tolerance |= used_tolerance;
            }
            Judgement::Differs(difference) => {
                let (explanation, message) = explain::explain(runnable, &input, &difference);
                self.report.inputs_compared += 1;
                self.report.witness = Some(input.store(runnable));
                self.report.explanation = Some(explanation);
                self.refuse(Refusal { verdict: Verdict::Mismatch, reason: difference.reason(), message });
            }
            Judgement::Dropped(why) => {
                self.report.inputs_dropped += 1;
                match self.dropped.iter_mut().find(|(known, _)| known.text == why.text) {
                    Some((_, count)) => *count += 1,
                    None => self.dropped.push((why, 1)),
                }
            }
            Judgement::Refused(refusal) => self.refuse(refusal),
        }
    }

    fn observe(&mut self, runnable: &Runnable, machine: &dyn Executor) {
        let world = machine.world();
        self.steps += world.steps;
        self.asm_coverage.resize(world.coverage.flags().len(), 0);
        self.asm_coverage.iter_mut().zip(world.coverage.flags()).for_each(|(all, seen)| *all |= seen);
        for warning in &world.warnings {
            let message = runnable.warning(warning);
            if self.report.warnings.iter().all(|known| known.asm_line != message.asm_line) {
                self.report.warnings.push(message);
            }
        }
    }

    fn refuse(&mut self, Refusal { verdict, reason, message }: Refusal) {
        (self.report.verdict, self.report.reason, self.report.message) = (verdict, reason, Some(message));
        self.is_settled = true;
    }
}
