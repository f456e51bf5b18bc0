//! Runs a row for the interpreter: arguments into registers, the decoded instruction, results out of registers.

mod held;
mod sources;

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_machine::{Shadow, Trace};
use lanestep_target::intrinsic::{Lanes, Row, Runnable, Source};
use lanestep_term::Value;

pub use self::held::Held;
use crate::run::Processor;

/// What holds an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    /// A general register, or two.
    Core,
    /// A register of the float and vector unit.
    Vector,
    /// MVE's P0.
    Predicate,
}

/// What an intrinsic needs of a processor, beyond what a run does.
pub trait Performer: Processor {
    /// Runs an instruction that stands alone.
    fn perform(&mut self, inst: &Self::Inst) {
        self.execute(inst, 0);
    }

    /// Sets those modes that are not zero at the start of a function.
    fn set_usual_modes(_: &Shadow) {}

    /// After a row that sets flags: for each bit of the result, whether the flag that governs it is set.
    fn flags_by_bit(&self) -> u64 {
        0
    }
}

/// Sources, and the predicate that they hold for.
type Traced = (u16, Rc<[Source]>);

/// The instructions of one call, decoded.
pub struct Instruction<P: Performer> {
    row: &'static Row,
    operands: Vec<Held>,
    insts: Vec<P::Inst>,
    processor: Rc<RefCell<P>>,
    /// Tracing is slow, and a loop's predicate seldom changes.
    latest: RefCell<Option<Traced>>,
}

impl<P: Performer> Instruction<P> {
    /// Calls may share a processor, since each loads all that it reads.
    pub fn new(row: &'static Row, operands: Vec<Held>, insts: Vec<P::Inst>, processor: Rc<RefCell<P>>) -> Self {
        Self { row, operands, insts, processor, latest: RefCell::default() }
    }

    fn execute(&self, cpu: &mut P, arguments: &[u64]) {
        for held in &self.operands {
            held.load(cpu, arguments);
        }
        for inst in &self.insts {
            cpu.perform(inst);
        }
    }

    fn trace(&self, arguments: &[u64]) -> Trace {
        let cpu = &mut *self.processor.borrow_mut();
        cpu.observed = true;
        cpu.tracer.replace(Some(Box::default()));
        self.execute(cpu, arguments);
        cpu.observed = false;
        cpu.tracer.take().map(|tracer| tracer.trace).unwrap_or_default()
    }
}

impl<P: Performer> Runnable for Instruction<P> {
    fn row(&self) -> &'static Row {
        self.row
    }

    fn run(&self, arguments: &[u64], results: &mut [u64]) -> u64 {
        let cpu = &mut *self.processor.borrow_mut();
        self.execute(cpu, arguments);
        for held in &self.operands {
            held.store(cpu, results);
        }
        if self.row.sets_flags { cpu.flags_by_bit() } else { 0 }
    }

    fn terms(&self, arguments: &[Value<u64>], results: &mut [Value<u64>]) {
        let (cpu, shadow) = (&mut *self.processor.borrow_mut(), Shadow::cleared());
        P::set_usual_modes(&shadow);
        self.operands.iter().for_each(|held| held.load_terms(&shadow, arguments));
        cpu.observed = true;
        cpu.world.shadow = Some(shadow.clone());
        self.insts.iter().for_each(|inst| cpu.perform(inst));
        cpu.observed = false;
        cpu.world.shadow = None;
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
