//! Reads an instruction's definition as terms, on a spare wave.

use lanestep_machine::{Exit, Meaning, Memory, Shadow, World};
use lanestep_term::{NoTerm, give_up};

use crate::control::Flow;
use crate::instruction::Op;
use crate::program::Code;
use crate::wave::Wave;

impl Code {
    pub fn meaning(&self, instruction: usize) -> Result<Meaning, NoTerm> {
        let op = &self.instructions[instruction].op;
        let mut wave = Wave::new(self.gpu, self.vgpr_count, 0, 0, 0);
        Meaning::of(|shadow| {
            wave.shadow = Some(shadow.clone());
            match op {
                Op::Vector(op) => op.apply(&mut wave),
                Op::Scalar(op) => _ = op.execute(&mut wave, None),
                Op::Memory(op) => _ = op.execute(&mut wave, &mut World::new(Memory::default(), 0, false, 0)),
                Op::Control(op) => {
                    if op.is_safeguard() {
                        shadow.mark_safeguard();
                    }
                    follow(op.execute(&mut wave, None), &shadow);
                }
                Op::Refused(_) => give_up("it cannot run"),
            }
        })
    }
}

fn follow(flow: Flow, shadow: &Shadow) {
    match flow {
        Flow::Next | Flow::Barrier { .. } => {}
        Flow::Goto(target) => shadow.leave(Exit::Branch(target)),
        Flow::Branch { taken, target } => taken.then(|| shadow.leave(Exit::Branch(target))),
        Flow::Jump { address, link: None } => shadow.leave(Exit::Jump(address)),
        Flow::Jump { address, link: Some(_) } => shadow.leave(Exit::Call(address)),
        Flow::End => shadow.leave(Exit::End),
        Flow::Trap => shadow.leave(Exit::Trap),
    }
}
