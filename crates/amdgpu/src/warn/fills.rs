//! The loads straight into LDS that a workgroup's waves have not waited for. No register shows that they are pending.

use lanestep_target::Space;

use crate::control::Counter;
use crate::memory::{Slots, Span};
use crate::program::Code;

#[derive(Clone, Copy)]
pub(crate) struct Fill {
    /// The wave's number in its workgroup.
    pub wave: usize,
    /// Its number among that wave's memory operations.
    pub number: u32,
    pub instruction: usize,
    pub slots: Slots,
}

#[derive(Clone, Default)]
pub(crate) struct Fills(Vec<Fill>);

impl Fill {
    /// For instruction `user` of `wave`.
    pub fn message(&self, user: usize, wave: usize, code: &Code) -> String {
        let (user, load) = (code.quote(user), code.quote(self.instruction));
        let wait = Counter::Load.name(code.gpu);
        match self.wave {
            own if own == wave => {
                format!("{user} uses LDS that {load} may not have filled: a wait for {wait} is missing")
            }
            other => format!("{user} uses LDS that wave {other} fills with {load}, and that has not waited for {wait}"),
        }
    }
}

impl Fills {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, fill: Fill) {
        self.0.push(fill);
    }

    /// A wave's loads up to number `done` have landed.
    pub fn retire(&mut self, wave: usize, done: u32) {
        self.0.retain(|fill| fill.wave != wave || fill.number > done);
    }

    pub fn under(&self, span: Span) -> Option<Fill> {
        let words = || (0..span.length).step_by(4).chain([span.length - 1]);
        let holds = |fill: &&Fill| words().any(|at| fill.slots.holds(span.address.offset + u64::from(at)));
        self.0.iter().filter(|_| matches!(span.address.space, Space::Local(_))).find(holds).copied()
    }
}
