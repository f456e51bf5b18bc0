//! Runs a row for the interpreter: arguments into registers, the decoded instruction, results out of registers.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use lanestep_bits::lane::mask;
use lanestep_machine::inline_asm::{self, Binder};
use lanestep_machine::{Shadow, Trace, Unit, World};
use lanestep_target::inline_asm::{Model, Statement};
use lanestep_target::intrinsic::{Call, Intrinsics, Lanes, Row, Runnable, Source};
use lanestep_target::{Signature, Target};
use lanestep_term::Value;

use super::held::Held;
use super::{Chosen, decode_line, sources};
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
    cpu: RefCell<Cpu>,
}

impl Processor {
    fn new((triple, features): (&str, &str)) -> Option<Rc<Self>> {
        let abi = Abi::of(&Target::new(&[crate::ARCH], triple, "", features).ok()?).ok()?;
        let cpu = Cpu::new(World::new(Default::default(), 0, false, 0), &abi);
        Some(Rc::new(Self { features: abi.features, cpu: RefCell::new(cpu) }))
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
        let (row, operands) = (selected.row, registers.with_leaves(call));
        Some(Box::new(Instruction { row, operands, insts, processor, latest: RefCell::default() }))
    }
}

/// Sources, and the predicate that they hold for.
type Traced = (u16, Rc<[Source]>);

struct Instruction {
    row: &'static Row,
    operands: Vec<Held>,
    insts: Vec<Inst>,
    processor: Rc<Processor>,
    /// Tracing is slow, and a loop's predicate seldom changes.
    latest: RefCell<Option<Traced>>,
}

impl Instruction {
    fn execute(&self, cpu: &mut Cpu, arguments: &[u64]) {
        for held in &self.operands {
            held.load(cpu, arguments);
        }
        for inst in &self.insts {
            cpu.run_predicated(inst);
        }
    }

    fn trace(&self, arguments: &[u64]) -> Trace {
        let cpu = &mut *self.processor.cpu.borrow_mut();
        cpu.observed = true;
        cpu.tracer.replace(Some(Box::default()));
        self.execute(cpu, arguments);
        cpu.observed = false;
        cpu.tracer.take().map(|tracer| tracer.trace).unwrap_or_default()
    }
}

impl Runnable for Instruction {
    fn row(&self) -> &'static Row {
        self.row
    }

    fn run(&self, arguments: &[u64], results: &mut [u64]) -> u64 {
        let cpu = &mut *self.processor.cpu.borrow_mut();
        self.execute(cpu, arguments);
        for held in &self.operands {
            held.store(cpu, results);
        }
        if !self.row.sets_flags {
            return 0;
        }
        let flags = u64::from(cpu.unit(units::APSR) >> GE_SHIFT);
        (0..4).map(|byte| (flags >> byte & 1) * (mask(8) << (8 * byte))).sum()
    }

    fn terms(&self, arguments: &[Value<u64>], results: &mut [Value<u64>]) {
        let (cpu, shadow) = (&mut *self.processor.cpu.borrow_mut(), Shadow::cleared());
        shadow.set_unit(Unit::shared(units::FPSCR), fpscr::NO_TAIL_PREDICATION.into());
        self.operands.iter().for_each(|held| held.load_terms(&shadow, arguments));
        (cpu.observed, cpu.world.shadow) = (true, Some(shadow.clone()));
        self.insts.iter().for_each(|inst| cpu.run_predicated(inst));
        (cpu.observed, cpu.world.shadow) = (false, None);
        self.operands.iter().for_each(|held| held.store_terms(&shadow, results));
    }

    fn sources(&self, arguments: &[u64]) -> Rc<[Source]> {
        let key = self.operands.iter().find_map(|held| held.predicate(arguments)).unwrap_or(u16::MAX);
        let mut latest = self.latest.borrow_mut();
        latest.take_if(|(known, _)| *known != key || self.row.lanes == Lanes::LookedUp);
        let find = || match self.row.lanes {
            Lanes::Chained => sources::chained(&self.operands, key),
            Lanes::Mixed => sources::mixed(&self.operands),
            lanes => sources::traced(&self.operands, &self.trace(arguments), lanes),
        };
        latest.get_or_insert_with(|| (key, find().into())).1.clone()
    }
}
