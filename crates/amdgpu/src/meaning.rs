//! Reads an instruction's definition as terms, on a spare wave.

use lanestep_machine::Meaning;
use lanestep_term::{NoTerm, give_up};

use crate::instruction::Op;
use crate::program::Code;
use crate::wave::Wave;

impl Code {
    pub fn meaning(&self, instruction: usize) -> Result<Meaning, NoTerm> {
        let op = &self.instructions[instruction].op;
        let mut wave = Wave::new(self.gpu, self.vgpr_count, 0, 0, 0);
        Meaning::of(|shadow| {
            wave.shadow = Some(shadow);
            match op {
                Op::Vector(op) => op.apply(&mut wave),
                Op::Scalar(_) | Op::Memory(_) | Op::Control(_) => give_up("its definition is not over values"),
                Op::Refused(_) => give_up("it cannot run"),
            }
        })
    }
}
