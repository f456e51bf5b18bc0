//! Runs the asm on one input on which the IR has run, and judges it.

use lanestep_interp::{Finished, StopKind};
use lanestep_machine::{Executor, Problem, Stop};

use super::compare::{Comparison, Difference};
use crate::{
    Message, Verdict,
    case::{IrSide, Refusal, Runnable},
    start::{input::Input, supply::IrRun},
};

/// The asm may take this many steps for each of the IR's, since one IR instruction can become a loop.
const ASM_STEPS_PER_IR_STEP: u64 = 300;
const ASM_STEPS_AT_LEAST: u64 = 50_000;
const ASM_STEPS_AT_MOST: u64 = 2_000_000;

pub(super) enum Judgement {
    Agrees {
        used_tolerance: bool,
    },
    Differs(Box<Difference>),
    /// Nothing could be compared, for this reason.
    Dropped(Message),
    /// The IR finished and the asm did not, which no limit can tell from its being slow.
    AsmTimedOut,
    Refused(Refusal),
}

pub(super) struct Trial {
    pub judgement: Judgement,
    /// The asm's machine at the end, if it ran.
    pub machine: Option<Box<dyn Executor>>,
}

impl Trial {
    pub fn asm_steps(&self) -> u64 {
        self.machine.as_ref().map_or(0, |machine| machine.world().steps)
    }

    pub fn run(runnable: &Runnable, ir: &IrSide, input: &Input, run: &IrRun) -> Self {
        let without_asm = |judgement| Self { judgement, machine: None };
        let expected = match &run.outcome {
            Err(stop) if stop.kind == StopKind::Unsupported => {
                return without_asm(Judgement::Refused(Refusal::of_ir(stop)));
            }
            Err(stop) => return without_asm(Judgement::Dropped(Message::error(&*stop.reason).at_line(stop.line))),
            Ok(expected) => expected,
        };
        let mut machine = match input.start(runnable, run.memory.clone(), true) {
            Ok(machine) => machine,
            Err(problem) => return without_asm(Judgement::Refused(runnable.refusal(&problem))),
        };
        let limit = (ASM_STEPS_AT_LEAST + expected.steps * ASM_STEPS_PER_IR_STEP).min(ASM_STEPS_AT_MOST);
        let judgement = match machine.run(limit) {
            Stop::Paused => Judgement::AsmTimedOut,
            // The asm side knows one signature for calls through pointers, so with several it cannot follow them.
            Stop::Failed(_) if ir.has_unlike_indirect_calls() && !expected.calls.is_empty() => {
                Judgement::Refused(Refusal::unsupported(Message::error("indirect calls of differing types")))
            }
            Stop::Failed(fault) if fault.problem == Problem::Fault => {
                Judgement::Differs(Difference::Fault(fault).into())
            }
            Stop::Failed(problem) => Judgement::Refused(runnable.refusal(&problem)),
            Stop::Finished => {
                let comparison = Comparison { runnable, ir, expected, machine: &*machine, initial_memory: &run.memory };
                comparison
                    .first_difference()
                    .or_else(|| super::estimate::unrefined(runnable, input, run, &*machine))
                    .map_or_else(|| agreement(expected), |found| Judgement::Differs(found.into()))
            }
        };
        Self { judgement, machine: Some(machine) }
    }
}

fn agreement(expected: &Finished) -> Judgement {
    if expected.constrains() {
        Judgement::Agrees { used_tolerance: expected.is_approximate() }
    } else {
        dropped(NOTHING_OBSERVABLE)
    }
}

pub(super) const NOTHING_OBSERVABLE: &str = "nothing is observable";

fn dropped(reason: &str) -> Judgement {
    Judgement::Dropped(Message::error(reason))
}

impl Refusal {
    pub(crate) fn of_ir(stop: &lanestep_interp::Stop) -> Self {
        let message = Message::error(format!("not modelled: {}", stop.reason)).at_line(stop.line);
        Self { verdict: Verdict::Unsupported, reason: stop.reason.to_string(), message }
    }
}
