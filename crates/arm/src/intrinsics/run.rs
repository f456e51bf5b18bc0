//! Gives the interpreter a processor to run rows on.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use lanestep_arm_common::intrinsics::{Instruction, Performer};
use lanestep_bits::lane::mask;
use lanestep_machine::inline_asm::{self, Binder};
use lanestep_machine::{Shadow, Unit, World};
use lanestep_target::inline_asm::{Model, Statement};
use lanestep_target::intrinsic::{Call, Intrinsics, Runnable};
use lanestep_target::{Signature, Target};

use super::{Chosen, decode_line};
use crate::cpu::{Cpu, fpscr, units};
use crate::isa::Inst;
use crate::{Abi, Features};

/// An intrinsic means the same whatever the target has, so it runs on one of these: a triple and its features.
const WITH_NEON: (&str, &str) = ("armv8.6a-none-eabihf", "+neon,+fullfp16,+dotprod,+bf16,+i8mm,+crc,+dsp");
const WITH_MVE: (&str, &str) = ("thumbv8.1m.main-none-eabihf", "+mve.fp");
/// The place of the first GE flag in the APSR.
const GE_SHIFT: u32 = 16;

/// ARM's intrinsics, for the interpreter. All the calls that it decodes share its processors.
#[derive(Default)]
pub struct Runner {
    binder: Option<Rc<dyn Binder>>,
    neon: OnceCell<Option<Rc<Processor>>>,
    mve: OnceCell<Option<Rc<Processor>>>,
}

impl Runner {
    /// One that runs inline asm too.
    pub(crate) fn with_binder(binder: Option<Rc<dyn Binder>>) -> Self {
        Self { binder, ..Self::default() }
    }
}

struct Processor {
    features: Features,
    cpu: Rc<RefCell<Cpu>>,
}

impl Processor {
    fn new((triple, features): (&str, &str)) -> Option<Rc<Self>> {
        let abi = Abi::of(&Target::new(&[crate::ARCH], triple, "", features).ok()?).ok()?;
        let cpu = Cpu::new(World::new(Default::default(), 0, false, 0), &abi);
        Some(Rc::new(Self { features: abi.features, cpu: Rc::new(RefCell::new(cpu)) }))
    }
}

impl Intrinsics for Runner {
    fn inline_asm(&self, statement: &Statement, function: &Signature) -> Result<Model, String> {
        inline_asm::prepare(self.binder.clone().ok_or("inline asm")?, statement, function)
    }

    fn decode(&self, call: &Call) -> Option<Box<dyn Runnable>> {
        let (cell, model) =
            if call.name.starts_with("arm.mve.") { (&self.mve, WITH_MVE) } else { (&self.neon, WITH_NEON) };
        let processor = cell.get_or_init(|| Processor::new(model)).clone()?;
        let Chosen { selected, registers, text } =
            Chosen::new(call, processor.features).filter(|it| it.selected.row.is_run)?;
        let vector = call.results.first().filter(|shape| shape.lanes.is_some());
        // A bitwise instruction needs no type, but with one its trace has the call's lanes.
        let typed = |line: &str| match (line.split_once(' '), vector) {
            (Some((mnemonic, operands)), Some(shape)) if !mnemonic.contains('.') && !mnemonic.starts_with("vms") => {
                decode_line(&format!("{mnemonic}.{} {operands}", shape.element.bits()), processor.features)
            }
            _ => None,
        };
        // The `t` of a predicated instruction is enough.
        let lines = text.lines().filter(|line| *line != "vpst");
        let insts = lines.map(|line| typed(line).or_else(|| decode_line(line, processor.features)));
        let insts = insts.collect::<Option<_>>()?;
        Some(Box::new(Instruction::new(selected.row, registers.with_leaves(call), insts, processor.cpu.clone())))
    }
}

impl Performer for Cpu {
    #[inline]
    fn perform(&mut self, inst: &Inst) {
        self.run_predicated(inst);
    }

    fn set_usual_modes(shadow: &Shadow) {
        shadow.set_unit(Unit::shared(units::FPSCR), fpscr::NO_TAIL_PREDICATION.into());
    }

    fn flags_by_bit(&self) -> u64 {
        let flags = u64::from(self.unit(units::APSR) >> GE_SHIFT);
        (0..4).map(|byte| (flags >> byte & 1) * (mask(8) << (8 * byte))).sum()
    }
}
