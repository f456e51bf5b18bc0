//! Plain stores through a constant `undef` or `poison`, with which older tests keep a value alive.
//!
//! They are undefined, so no asm can be wrong on an input that reaches one. llc still makes most of them. Where a case
//! has nothing else to compare, it is a match if on every input the asm would have been right for volatile stores.

use lanestep_interp::{Coverage, StopKind};

use super::Search;
use super::trial::{Judgement, Patience, Trial};
use crate::case::{IrSide, Runnable};
use crate::start::{generate::complete, input::Input, supply::IrRun};
use crate::{Message, Report, Severity};

const NOTE: &str = "a store through undef or poison is undefined, so any asm is allowed: here the values stored are \
    compared all the same, whatever the address";

#[derive(Default)]
pub(super) struct UndefinedStores {
    agreed: u32,
    used_tolerance: bool,
    line: u32,
    has_differed: bool,
}

impl UndefinedStores {
    /// Counts the inputs that agreed as compared, in a report that has no others.
    pub fn credit(&self, report: &mut Report) {
        if report.inputs_compared == 0 && self.agreed > 0 && !self.has_differed {
            (report.inputs_compared, report.used_tolerance) = (self.agreed, self.used_tolerance);
            report.inputs_dropped -= self.agreed;
            report.warnings.push(Message::new(Severity::Note, NOTE).at_line(self.line));
        }
    }
}

impl Search {
    /// Runs both sides again on an input that has been dropped, as if its stores were volatile.
    pub(super) fn retry_undefined_stores(&mut self, runnable: &Runnable, ir: &IrSide, input: Input, run: &IrRun) {
        let is_wanted = self.report.inputs_compared == 0 && !self.undefined_stores.has_differed;
        let undefined = run.outcome.as_ref().err().filter(|stop| stop.kind == StopKind::UndefinedBehaviour);
        let Some(stop) = undefined.filter(|_| is_wanted && ir.program.has_undefined_stores()) else { return };
        let mut input = Input { keeps_undefined_stores: true, ..input };
        let again = complete(runnable, ir, &mut input, run.step_limit, &mut Coverage::default());
        let trial = Trial::run(runnable, ir, &input, &again, Patience::Short);
        match (trial.judgement, trial.machine, again.outcome) {
            (Judgement::Agrees { used_tolerance }, Some(machine), Ok(expected)) => {
                self.observe(runnable, &*machine);
                self.unconstrained.note(runnable, &input, &expected);
                let own = &mut self.undefined_stores;
                (own.agreed, own.line) = (own.agreed + 1, stop.line);
                own.used_tolerance |= used_tolerance;
            }
            (Judgement::Dropped(_), ..) => {}
            _ => self.undefined_stores.has_differed = true,
        }
    }
}
