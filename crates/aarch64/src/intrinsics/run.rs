//! Gives the interpreter a processor to run rows on.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use lanestep_arm_common::intrinsics::{Bank, Held, Instruction, Performer};
use lanestep_machine::World;
use lanestep_machine::inline_asm::{self, Binder};
use lanestep_target::inline_asm::{Model, Statement};
use lanestep_target::intrinsic::{Call, Intrinsics, Runnable};
use lanestep_target::{RegisterAreas, Signature};

use super::{choose, is_in_vector, widest_target};
use crate::cpu::{Cpu, units};
use crate::isa::Reg;
use crate::{Abi, Features};

/// AArch64's intrinsics and inline asm, for the interpreter. All the calls that it decodes share one processor.
pub struct Runner {
    binder: Option<Rc<dyn Binder>>,
    processor: OnceCell<Option<(Features, Rc<RefCell<Cpu>>)>>,
}

impl Runner {
    pub(crate) fn new(binder: Option<Rc<dyn Binder>>) -> Self {
        Self { binder, processor: OnceCell::new() }
    }
}

fn new_processor() -> Option<(Features, Rc<RefCell<Cpu>>)> {
    let abi = Abi::of(&widest_target()?).ok()?;
    let cpu = Cpu::new(World::new(Default::default(), 0, false, 0), &abi);
    Some((abi.features, Rc::new(RefCell::new(cpu))))
}

impl Intrinsics for Runner {
    fn decode(&self, call: &Call) -> Option<Box<dyn Runnable>> {
        let (features, cpu) = self.processor.get_or_init(new_processor).clone()?;
        let (selected, insts) = choose(call, features).filter(|(selected, _)| selected.row.is_run)?;
        let held = (0..).zip(&selected.operands).map(|(number, operand)| {
            let (bank, register) =
                if is_in_vector(operand)? { (Bank::Vector, Reg::q(number)) } else { (Bank::Core, Reg::x(number)) };
            Some(Held::new(call, operand, bank, units::first(register)))
        });
        Some(Box::new(Instruction::new(selected.row, held.collect::<Option<_>>()?, insts, cpu)))
    }

    fn register_areas(&self, function: &Signature) -> Option<RegisterAreas> {
        Abi::of(self.binder.as_ref()?.target()).ok()?.register_areas(function)
    }

    fn inline_asm(&self, statement: &Statement, function: &Signature) -> Result<Model, String> {
        inline_asm::prepare(self.binder.clone().ok_or("inline asm")?, statement, function)
    }
}

impl Performer for Cpu {}
