//! The ways in which an instruction leaves the straight line, or tells the run loop something.

use lanestep_machine::{Coverage, Exit};
use lanestep_term::Value;

use super::{Cpu, Event, Notice};
use crate::isa::{Condition, Flag, Inst, Word};

impl Cpu {
    /// Runs an instruction under its condition or predicates. It is followed by the one at index `next`.
    #[inline(always)]
    pub fn execute(&mut self, inst: &Inst, next: usize) {
        self.r[15] = inst.pc;
        self.next = next;
        if !inst.is_guarded {
            (inst.run)(self, inst);
        } else if inst.condition == Condition::Always {
            self.run_predicated(inst);
        } else {
            self.test(inst.condition).then(|| {
                self.share_reads();
                (inst.run)(self, inst);
            });
        }
    }

    /// Goes to the instruction's label.
    #[inline]
    pub fn branch(&mut self, inst: &Inst) {
        match (inst.target, &self.world.shadow) {
            (Some(target), None) => self.next = target as usize,
            (Some(target), Some(shadow)) => shadow.leave(Exit::Branch(target as usize)),
            (None, _) => self.jump(Word::new(inst.imm as u32)),
        }
    }

    #[inline]
    pub fn branch_if(&mut self, taken: Flag, inst: &Inst) {
        self.outcome(taken).then(|| self.branch(inst));
    }

    #[inline(never)]
    pub fn jump(&self, address: Word) {
        self.leave(Event::Jump(address.unchecked()), Exit::Jump(address.cast()));
    }

    pub fn call(&self, address: Word) {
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
    fn leave(&self, in_a_run: Event, in_terms: Exit<Value<u64>>) {
        match &self.world.shadow {
            None => self.raise(in_a_run),
            Some(shadow) => shadow.leave(in_terms),
        }
    }

    /// Leaves an event for the run loop, unless an earlier one of this instruction is waiting.
    pub(super) fn raise(&self, event: Event) {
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
