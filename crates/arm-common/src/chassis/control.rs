//! The ways in which an instruction leaves the straight line, or tells the run loop something.

use lanestep_machine::{Coverage, Exit};
use lanestep_term::{Integer, Value};

use super::{Chassis, Event, Notice};
use crate::Flag;

impl<A: Integer + Into<u64>, R: Copy> Chassis<A, R> {
    /// Goes to a label at `address`. `target` is the index of the instruction there, if there is one.
    #[inline]
    pub fn branch_to(&mut self, target: Option<u32>, address: A) {
        match (target, &self.world.shadow) {
            (Some(target), None) => self.next = target as usize,
            (Some(target), Some(shadow)) => shadow.leave(Exit::Branch(target as usize)),
            (None, _) => self.jump(Value::new(address)),
        }
    }

    #[inline(never)]
    pub fn jump(&self, address: Value<A>) {
        self.leave(Event::Jump(address.unchecked()), Exit::Jump(address.cast()));
    }

    pub fn call(&self, address: Value<A>) {
        self.leave(Event::Call(address.unchecked()), Exit::Call(address.cast()));
    }

    pub fn trap(&self) {
        self.leave(Event::Trap, Exit::Trap);
    }

    /// Stops at a statement that cannot run.
    pub fn refuse(&self) {
        self.leave(Event::Undecoded, Exit::Fault);
    }

    #[inline]
    fn leave(&self, in_a_run: Event<A>, in_terms: Exit<Value<u64>>) {
        match &self.world.shadow {
            None => self.raise(in_a_run),
            Some(shadow) => shadow.leave(in_terms),
        }
    }

    /// Leaves an event for the run loop, unless an earlier one of this instruction is waiting.
    pub(super) fn raise(&self, event: Event<A>) {
        self.event.set(self.event.get().or(Some(event)));
    }

    /// Orders the accesses before it and after it, which the referee is to hear of.
    pub fn barrier(&self) {
        self.notice.set(Some(Notice::Ordered));
        self.safeguard();
    }

    /// Says that the instruction matters, though it computes nothing.
    pub fn safeguard(&self) {
        self.world.shadow.iter().for_each(|shadow| shadow.mark_safeguard());
    }

    /// Records which way a compare or a select went, which steers the search for inputs, and returns it.
    #[inline]
    pub fn outcome(&self, outcome: Flag) -> Flag {
        self.outcomes.set(self.outcomes.get() | if outcome.unchecked() { Coverage::TRUE } else { Coverage::FALSE });
        outcome
    }
}
