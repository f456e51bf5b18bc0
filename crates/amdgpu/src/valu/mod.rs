//! The vector ALU.

use lanestep_machine::{InstructionInfo, Trace};

use crate::catalog::Form;
use crate::gpu::Gpu;
use crate::syntax::{Line, Refusal};
use crate::uses::Uses;
use crate::wave::Wave;

/// A decoded vector ALU instruction.
pub(crate) enum Op {}

/// `None` if `gpu` has no vector ALU instruction of this name.
pub(crate) fn decode(_line: &mut Line, _gpu: Gpu) -> Option<Result<Op, Refusal>> {
    None
}

pub(crate) fn forms(_gpu: Gpu) -> Vec<Form> {
    Vec::new()
}

impl Op {
    /// Returns the `Coverage::TRUE` and `Coverage::FALSE` outcomes that a compare or select saw, or 0.
    pub(crate) fn execute(&self, _wave: &mut Wave, _trace: Option<&mut Trace>) -> u8 {
        match *self {}
    }

    pub(crate) fn uses(&self, _uses: &mut Uses) {}

    /// The caller fills in `units`.
    pub(crate) fn describe(&self) -> InstructionInfo {
        match *self {}
    }
}
