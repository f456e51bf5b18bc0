//! Says whether the run in the debugger agrees with the IR, by the comparison that a check uses.

use super::Debugger;
use crate::{
    Explanation, Message,
    check::{Judgement, Patience, Trial, describe, endless_after},
};

pub(super) enum RunVerdict {
    Agrees,
    Differs(Box<(Explanation, Message)>),
    /// Nothing can be compared.
    Open,
}

impl Debugger {
    /// `None` while the run has further to go.
    pub(super) fn verdict(&self) -> Option<&RunVerdict> {
        let (run, ir) = (&self.ir.as_ref()?.record.run, self.runnable.ir.as_ref().ok()?);
        let is_overdue = self.history.furthest() >= endless_after(run.outcome.as_ref().ok()?.steps);
        (self.history.end().is_some() || is_overdue).then(|| {
            self.verdict.get_or_init(|| {
                if !self.runnable.missing_pools.is_empty() {
                    return RunVerdict::Open;
                }
                let trial = Trial::run(&self.runnable, ir, &self.input, run, Patience::Until(self.history.furthest()));
                match &trial.judgement {
                    Judgement::Agrees { .. } => RunVerdict::Agrees,
                    Judgement::Differs(found) => {
                        RunVerdict::Differs(describe(&self.runnable, ir, &self.input, found, trial.asm_steps()).into())
                    }
                    _ => RunVerdict::Open,
                }
            })
        })
    }
}
