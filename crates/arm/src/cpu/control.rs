//! Conditions around an instruction, and branches.

use super::Cpu;
use crate::isa::{Condition, Flag, Inst};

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
        self.branch_to(inst.target, inst.imm as u32);
    }

    #[inline]
    pub fn branch_if(&mut self, taken: Flag, inst: &Inst) {
        self.outcome(taken).then(|| self.branch(inst));
    }
}
