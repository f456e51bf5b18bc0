//! Reads an instruction's definition as terms, on a spare wave.

use lanestep_machine::{Exit, Memory, Shadow, World};
use lanestep_term::give_up;

use crate::control::Flow;
use crate::instruction::Op;
use crate::program::Code;
use crate::wave::Wave;

impl Code {
    pub fn read(&self, instruction: usize, shadow: &Shadow) {
        let op = &self.instructions[instruction].op;
        if shadow.one_lane().is_some() && !op.is_same_in_every_lane() {
            return give_up("its lanes work together");
        }
        let mut wave = Wave::new(self.gpu, 0, 0, 0, 0);
        wave.shadow = Some(shadow.clone());
        match op {
            Op::Vector(op) => op.apply(&mut wave),
            Op::Scalar(op) => _ = op.execute(&mut wave, None),
            Op::Memory(op) => _ = op.execute(&mut wave, &mut World::new(Memory::default(), 0, false, 0)),
            Op::Control(op) => {
                if op.is_safeguard() {
                    shadow.mark_safeguard();
                }
                follow(op.execute(&mut wave, None), shadow);
            }
            Op::Matrix(_) => give_up("it has a matrix instruction"),
            Op::Graphics(_) => give_up("images, interpolation and exports are stand-ins"),
            Op::Refused(_) => give_up("it cannot run"),
        }
    }
}

impl Op {
    /// Whether it can be read for one lane that stands for all. A new kind of instruction cannot until it is listed.
    fn is_same_in_every_lane(&self) -> bool {
        use crate::control::Op::*;
        match self {
            Op::Vector(op) => op.is_same_in_every_lane(),
            Op::Memory(op) => op.is_plain_transfer(),
            Op::Control(op) => matches!(
                op,
                Nothing
                    | Precaution
                    | Idle(_)
                    | Message
                    | Cache(_)
                    | Wait(_)
                    | Branch { .. }
                    | Jump { .. }
                    | End
                    | Trap
                    | Extract { .. }
                    | SetRegister(_)
                    | Update(_)
                    | MoveRelative { .. }
            ),
            _ => matches!(self, Op::Scalar(_)),
        }
    }
}

fn follow(flow: Flow, shadow: &Shadow) {
    match flow {
        Flow::Next | Flow::Barrier { .. } => {}
        Flow::Remark => give_up("it stands for inline asm"),
        Flow::NamedBarrier(_) => give_up("it depends on the other waves"),
        Flow::Goto(target) => shadow.leave(Exit::Branch(target)),
        Flow::Branch { taken, target } => taken.then(|| shadow.leave(Exit::Branch(target))),
        Flow::Jump { address, link: None } => shadow.leave(Exit::Jump(address)),
        Flow::Jump { address, link: Some(_) } => shadow.leave(Exit::Call(address)),
        Flow::End => shadow.leave(Exit::End),
        Flow::Trap => shadow.leave(Exit::Trap),
    }
}
