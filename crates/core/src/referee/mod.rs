//! Follows a run of the asm with the IR's run as its script.
//!
//! The IR has run first, so all is known about what the outside does on this input: what each callee returns and
//! overwrites, and what changes between two volatile loads. The referee does the same to the asm at the same points.
//! It also judges what only shows while the run goes on: each access ([`accesses`]), each call ([`calls`]), and the
//! allocas that a call gets to ([`allocas`]). Volatile and atomic accesses are only logged, since which instruction
//! stands for which is clearer with the whole run in view ([`marked`], [`ordering`]).

mod accesses;
mod allocas;
mod calls;
mod contention;
mod difference;
mod log;
mod marked;
mod ordering;
mod outputs;
mod policies;
mod script;
mod unaddressed;

use std::{any::Any, cell::RefCell, rc::Rc};

use lanestep_interp::Finished;
use lanestep_machine::{Attempt, CallEvent, Executor, Items, Memory, Moment, Program, Reply, Touch};
use lanestep_target::{Address, Signature};
use rustc_hash::FxHashMap;

pub(crate) use self::difference::{Breach, Difference, Place};
pub(crate) use self::outputs::judge_outputs;
use self::{
    allocas::Pairs, contention::Contention, log::Log, policies::Carriers, script::Script, unaddressed::Diversions,
};
use crate::{
    case::{IrSide, Runnable},
    start::input::Input,
};

#[derive(Clone)]
pub(crate) struct Referee {
    script: Rc<Script>,
    /// The first thing that the IR does not allow. Nothing is judged after it.
    pub objection: Option<Difference>,
    /// Whether each of the IR's calls has been made.
    made: Vec<bool>,
    /// For each work-item, how many of its calls are behind it.
    calls_passed: FxHashMap<u32, usize>,
    pairs: Pairs,
    /// The stores that no callee has seen yet, if there are calls.
    unseen: Vec<(Address, u32, Moment)>,
    /// For each address that changes between loads, how many bytes have been loaded from it.
    polled: FxHashMap<Address, u64>,
    exclusive_stores: u32,
    log: Log,
    carriers: Carriers,
    /// A load is offered through a shared reference.
    diversions: RefCell<Diversions>,
    contention: RefCell<Contention>,
}

impl Referee {
    pub fn new(runnable: &Runnable, ir: &IrSide, input: &Input, expected: &Rc<Finished>, reversed: Vec<u32>) -> Self {
        let diversions = RefCell::new(Diversions::new(&expected.unaddressed, reversed));
        let (objection, calls_passed, pairs, unseen, polled, log) = Default::default();
        let (script, made) = (Rc::new(Script::new(runnable, ir, input, expected)), vec![false; expected.calls.len()]);
        let carriers = Carriers::new(&expected.policies);
        let contention = RefCell::new(if input.is_hostile { Contention::new(&script) } else { Contention::default() });
        Self {
            contention,
            script,
            objection,
            made,
            calls_passed,
            pairs,
            unseen,
            polled,
            exclusive_stores: 0,
            log,
            carriers,
            diversions,
        }
    }

    pub fn of(machine: &dyn Executor) -> Option<&Self> {
        let referee: &dyn Any = machine.world().referee.as_deref()?;
        referee.downcast_ref()
    }

    /// Whether it wants to be asked before each plain access.
    pub fn diverts(&self) -> bool {
        !self.script.expected.unaddressed.is_empty() || self.contention.borrow().is_possible()
    }

    /// An atomic update that was computed from an earlier, plain load. That explains the results that it spoils.
    pub fn lost_update(&self, program: &dyn Program, machine: &dyn Executor) -> Option<Difference> {
        let contention = Some(self.contention.borrow()).filter(|it| it.has_happened())?;
        contention.blame(&marked::judge(&self.log, &self.script, true, program, machine)?)
    }

    /// What can only be judged once the run is over.
    pub fn at_end(&self, program: &dyn Program, machine: &dyn Executor) -> Option<Difference> {
        let is_contended = self.contention.borrow().has_happened();
        self.late_store()
            .or_else(|| marked::judge(&self.log, &self.script, is_contended, program, machine))
            .or_else(|| self.carriers.judge(&self.script.expected.policies, program))
    }

    /// Whether the asm has shown a comment of the IR's that it need not have, so that its clobbers were tried.
    pub fn has_seen_comment(&self) -> bool {
        let mut calls = self.script.expected.calls.iter().zip(&self.made);
        calls.any(|(call, &is_made)| is_made && call.is_comment && !call.may_be_moved)
    }

    /// What is amiss with the accesses that have no address, once the run is over.
    pub fn unaddressed_fault(&self) -> Option<Difference> {
        self.diversions.borrow().judge(&self.script.expected.unaddressed)
    }

    /// The instructions that may or may not stand for such an access.
    pub fn doubts(&self) -> Vec<u32> {
        self.diversions.borrow().doubts.iter().map(|&(doubt, _)| doubt).collect()
    }

    /// Whether there was too much to keep track of.
    pub fn is_overwhelmed(&self) -> bool {
        self.log.is_full()
    }
}

impl lanestep_machine::Referee for Referee {
    fn clone_box(&self) -> Box<dyn lanestep_machine::Referee> {
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        self.made.len() + size_of_val(&self.unseen[..]) + self.log.footprint() + self.carriers.footprint()
    }

    fn touched(&mut self, moment: Moment, touch: &Touch, is_frame: bool, memory: &mut Memory) {
        if !is_frame && self.objection.is_none() {
            self.objection = self.judge_access(moment, touch, memory);
        }
        self.carriers.note(moment, touch);
        if self.script.has_marks {
            self.log.add_access(&self.script, moment, touch, is_frame, memory);
            self.change_polled(touch, memory);
        }
    }

    fn divert(&self, attempt: &Attempt) -> Option<Vec<u8>> {
        if self.script.expected.unaddressed.is_empty() {
            self.contention.borrow_mut().stale_load(attempt)
        } else {
            self.divert_unaddressed(attempt)
        }
    }

    fn ordered(&mut self, moment: Moment, items: Items) {
        self.log.add_barrier(&self.script, moment, items);
    }

    /// Every other exclusive store fails, the first among them, so that each loop has to go round.
    fn takes_claim(&mut self) -> bool {
        self.exclusive_stores += 1;
        self.script.takes_claims && self.exclusive_stores % 2 == 1
    }

    fn signature(&self, item: u32, address: u64) -> Option<Rc<Signature>> {
        self.script.signatures[self.next_call_of(item, address)?.site].clone()
    }

    fn float_mode(&self, item: u32, callee: Option<u64>) -> Option<u32> {
        callee.map_or(self.script.expected.float_mode, |address| self.next_call_of(item, address)?.float_mode)
    }

    fn next_call(&self, item: u32, wanted: &dyn Fn(u64) -> bool) -> Option<u64> {
        let (calls, (passed, ahead)) = (&self.script.expected.calls, self.calls_of(item));
        let unmade = ahead.iter().filter(|&&index| !self.made[index]);
        let movable = ahead.iter().chain(passed).filter(|&&index| calls[index].may_be_moved);
        unmade.chain(movable).map(|&index| calls[index].address).find(|&address| wanted(address))
    }

    fn called(&mut self, call: &CallEvent, memory: &mut Memory) -> Option<Reply> {
        if self.objection.is_some() {
            return None;
        }
        self.answer(call, memory).map_err(|difference| self.objection = Some(*difference)).ok()
    }
}
