//! The proof's place in a search: after a few inputs, and in place of the rest if it succeeds.

use lanestep_data::build;
use lanestep_prove::{Counterexample, Options, Outcome};

use super::trial::{Judgement, Patience, Trial};
use super::{Search, proof};
use crate::case::{IrSide, Runnable};
use crate::start::generate::complete;
use crate::start::input::Input;
use crate::{Case, CheckOptions, Junk, Message, Report, Verdict};

/// The inputs that run before a proof is tried. They find most faults for less, and give plainer witnesses.
const INPUTS_FIRST: u32 = 16;
const REPLAY_STEPS: u64 = 200_000;
pub(crate) const NOT_TRIED: &str = "no proof was tried";

pub(super) enum Proof {
    Pending,
    /// `needs_inputs` if it is a match only once some have been compared.
    Holds {
        assumptions: Vec<&'static str>,
        needs_inputs: bool,
    },
    Failed(&'static str),
}

impl Proof {
    pub fn before(options: &CheckOptions) -> Self {
        if options.proof_effort == 0 { Self::Failed(NOT_TRIED) } else { Self::Pending }
    }
}

impl Case {
    /// A check that stops where its proof fails, for a caller that has tested the case already. The report is a proved
    /// match or a mismatch.
    ///
    /// # Errors
    /// If it is neither, with why it is not proved.
    pub fn prove(&self, options: &CheckOptions) -> Result<Report, String> {
        let mut search = self.search(options);
        while !search.advance(1) && search.unproved_because().is_none() {}
        match search.report() {
            report if report.proved || report.verdict == Verdict::Mismatch => Ok(report),
            report => Err(search.unproved_because().unwrap_or(report.reason)),
        }
    }

    /// The question that a proof comes down to, in SMT-LIB. It is unsatisfiable if the asm is right.
    ///
    /// # Errors
    /// If the case has no such question, with the reason.
    pub fn smt(&self, options: &CheckOptions) -> Result<String, Message> {
        let (runnable, ir) = self.checkable().map_err(|refusal| refusal.message)?;
        let effort = options.proof_effort.max(1);
        let options = Options { effort, has_defined_input: true, gives_up_early: false, writes_smt: true };
        let attempt = proof::attempt(runnable, ir, &Default::default(), options);
        let why = if let Outcome::Unproved(why) = attempt.outcome { why } else { "" };
        attempt.smt.ok_or_else(|| Message::error(why))
    }
}

impl Search {
    pub(super) fn is_proof_due(&self) -> bool {
        matches!(self.proof, Proof::Pending) && (self.schedule.tried() >= INPUTS_FIRST || self.has_tried_enough())
    }

    /// Whether no more inputs are wanted.
    pub(super) fn has_tried_enough(&self) -> bool {
        let is_over = self.schedule.is_over(self.options.inputs);
        let Proof::Holds { needs_inputs, .. } = self.proof else { return is_over };
        let has_run = self.report.inputs_compared > 0 && self.schedule.tried() >= INPUTS_FIRST;
        match self.options.inputs {
            Some(0) => !needs_inputs || has_run || self.schedule.is_over(None),
            Some(_) => is_over,
            None => has_run || is_over,
        }
    }

    pub(super) fn prove(&mut self, runnable: &Runnable, ir: &IrSide) {
        let is_alone = self.options.inputs == Some(0);
        let effort = self.options.proof_effort;
        let gives_up_early = !is_alone && effort == 1;
        let options = Options { effort, has_defined_input: !is_alone, gives_up_early, writes_smt: false };
        self.proof = match proof::attempt(runnable, ir, &std::mem::take(&mut self.turns), options).outcome {
            Outcome::Proved { assumptions, needs_a_run } => {
                Proof::Holds { assumptions, needs_inputs: needs_a_run || !is_alone }
            }
            Outcome::Doubted(examples, why) => {
                _ = examples.iter().any(|example| self.replay(runnable, ir, example));
                Proof::Failed(why)
            }
            Outcome::Unproved(why) => Proof::Failed(why),
        };
    }

    /// An example counts only if the executors differ on it too. It says nothing of junk, so each kind is tried.
    fn replay(&mut self, runnable: &Runnable, ir: &IrSide, example: &Counterexample) -> bool {
        [Junk::Random, Junk::Zeros, Junk::Ones].into_iter().any(|junk| {
            let mut input = Input { junk, ..proof::input_of(runnable, example) };
            let run = complete(runnable, ir, &mut input, REPLAY_STEPS, &mut Default::default());
            let trial = Trial::run(runnable, ir, &input, &run, Patience::Full);
            let asm_steps = trial.asm_steps();
            let Judgement::Differs(difference) = trial.judgement else { return false };
            self.report_mismatch(runnable, ir, super::Witness { input, run, difference: *difference, asm_steps });
            true
        })
    }

    /// The report of a case that is proved. It needs no tolerance, and has left out no instruction.
    pub(super) fn proved_report(&self) -> Option<Report> {
        let Proof::Holds { assumptions, needs_inputs } = &self.proof else { return None };
        (!needs_inputs || self.report.inputs_compared > 0).then(|| {
            let proof_assumptions = assumptions.iter().map(|&text| text.to_owned()).collect();
            let (verdict, tested) = (Verdict::Match, self.report.clone());
            build!(Report { verdict, proved: true, proof_assumptions, used_tolerance: false, ..tested })
        })
    }

    pub(super) fn unproved_because(&self) -> Option<String> {
        match self.proof {
            Proof::Failed(why) => Some(why.to_owned()),
            Proof::Holds { .. } => Some("the IR is undefined on every input that was tried".to_owned()),
            _ => None,
        }
    }
}
