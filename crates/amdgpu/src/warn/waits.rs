//! One wave's outstanding memory operations.
//!
//! Each counter has a queue. A wait for at most N leaves the last N of the operations that finish in order. Scalar
//! loads finish in any order, so only a wait for 0 retires them. An operation *holds* registers until it is retired:
//! a load those that it fills, and an export, a gfx6 store or a GDS operation those that it has yet to read.

use std::collections::VecDeque;

use crate::abi::STACK_POINTER;
use crate::control::{self, Counter, Limits};
use crate::gpu::{GFX6, GFX10, GFX12, GFX1200, Gpu};
use crate::instruction::{Instruction, Op};
use crate::launch::RETURN_ADDRESS;
use crate::program::Code;
use crate::register::{Registers, UNITS, VCC};
use crate::{graphics, memory};

#[derive(Clone, Copy)]
pub(crate) struct Outstanding {
    /// The hardware counter that counts it.
    pub counter: Counter,
    in_order: bool,
    /// Only an export has more than one.
    held: [Option<Registers>; 4],
    /// It reads them, and does not fill them.
    is_reader: bool,
    instruction: usize,
    /// The number of this wave's memory operations so far, this one included.
    number: u32,
}

impl Outstanding {
    fn held(&self) -> impl Iterator<Item = Registers> {
        self.held.iter().map_while(|registers| *registers)
    }
}

/// Which memories the lanes of a flat instruction go to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    pub local: bool,
    pub other: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Waits {
    /// By hardware counter, oldest first.
    queues: [VecDeque<Outstanding>; Counter::ALL.len()],
    /// A bit for each hardware counter on which the caller may have left something outstanding.
    inherited: u8,
    /// A bit for each register unit that an operation in the queues may hold.
    held: [u64; (UNITS as usize).div_ceil(64)],
    holds_any: bool,
    issued: u32,
    /// By hardware counter: the number of the last operation that is known to be done, with all before it.
    done: [u32; Counter::ALL.len()],
}

/// A use of a register that a memory operation still holds.
pub(crate) struct TooEarly {
    /// The register and what is done with it; `None` at a return that leaves the caller's loads outstanding.
    usage: Option<(Registers, &'static str)>,
    /// `None` for an operation of the caller's.
    holder: Option<usize>,
    counter: Counter,
    /// The largest count that would make it safe.
    count: usize,
}

impl TooEarly {
    pub const RULE: &str = "missing wait";

    pub fn message(&self, code: &Code) -> String {
        let usage = match self.usage {
            Some((registers, verb)) => format!("{registers} is {verb}"),
            None => "the function returns".to_owned(),
        };
        let holder = match (self.holder, self.counter) {
            (Some(instruction), _) => code.quote(instruction),
            (None, Counter::Export) => "a store of the caller's".to_owned(),
            (None, _) => "a load of the caller's".to_owned(),
        };
        let wait = self.counter.wait_text(code.gpu, self.count);
        format!("{usage} while {holder} may still be outstanding: `{wait}` is missing")
    }
}

/// Whether an operation of the caller's on this counter could hold the registers.
fn caller_may_hold(counter: Counter, registers: Registers, is_write: bool, gpu: Gpu) -> bool {
    let is_loadable = registers.first < VCC && !(RETURN_ADDRESS..=STACK_POINTER).contains(&registers.first);
    match counter {
        Counter::Export => registers.vector && is_write,
        _ if registers.vector => counter != Counter::Scalar,
        _ => is_loadable && counter == Counter::Scalar.on(gpu),
    }
}

impl Waits {
    /// The state in which a compiler must assume that a function is called.
    pub fn of_callee(gpu: Gpu) -> Waits {
        let may_be_raised = |counter: &Counter| match counter {
            Counter::Export => gpu.is(GFX6),
            Counter::Sample | Counter::Ray => gpu.is(GFX1200),
            Counter::Store => false,
            _ => true,
        };
        let raised = Counter::ALL.into_iter().filter(may_be_raised);
        Waits { inherited: raised.fold(0, |bits, counter| bits | 1 << counter.on(gpu) as u8), ..Waits::default() }
    }

    fn inherited(&self) -> impl Iterator<Item = Counter> {
        Counter::ALL.into_iter().filter(|&counter| self.inherited >> counter as u8 & 1 == 1)
    }

    /// The operations that hold some of `registers`, newest first on each counter.
    fn holders(&self, registers: Registers) -> impl Iterator<Item = &Outstanding> {
        let newest_first = self.queues.iter().flat_map(|queue| queue.iter().rev());
        newest_first.filter(move |operation| operation.held().any(|held| held.overlaps(registers)))
    }

    /// The wave's own loads that have yet to fill some of `registers`.
    pub fn pending(&self, registers: Registers) -> impl Iterator<Item = &Outstanding> {
        self.holders(registers).filter(|operation| !operation.is_reader)
    }

    #[inline]
    pub fn too_early(&self, instruction: &Instruction, gpu: Gpu) -> Option<TooEarly> {
        let is_held = |unit: u16| self.held[usize::from(unit / 64)] >> (unit % 64) & 1 == 1;
        let names_held = || instruction.uses.registers.iter().any(|(registers, _)| registers.units().any(is_held));
        if self.inherited != 0 || self.holds_any && names_held() { self.first_conflict(instruction, gpu) } else { None }
    }

    fn first_conflict(&self, instruction: &Instruction, gpu: Gpu) -> Option<TooEarly> {
        let reads = instruction.uses.reads().map(|registers| (registers, false));
        reads.chain(instruction.uses.writes().map(|registers| (registers, true))).find_map(|(registers, is_write)| {
            let usage = Some((registers, if is_write { "written" } else { "read" }));
            let conflicts = |earlier: &&Outstanding| match &instruction.op {
                Op::Memory(op) if is_write => !lands_after(op.counter(), earlier, gpu),
                Op::Graphics(op) if is_write => !op.counter().is_some_and(|counter| lands_after(counter, earlier, gpu)),
                _ => is_write || !earlier.is_reader,
            };
            let own = self.holders(registers).find(conflicts).map(|earlier| self.report(usage, earlier));
            own.or_else(|| {
                let counter = self.inherited().find(|&counter| caller_may_hold(counter, registers, is_write, gpu))?;
                Some(TooEarly { usage, holder: None, counter, count: 0 })
            })
        })
    }

    /// A caller takes it that nothing holds a register once its callee has returned.
    pub fn at_return(&self) -> Option<TooEarly> {
        let mut newest_first = self.queues.iter().flat_map(|queue| queue.iter().rev());
        let own =
            newest_first.find_map(|operation| Some(self.report(Some((operation.held[0]?, "returned")), operation)));
        own.or_else(|| {
            let counter = self.inherited().next()?;
            Some(TooEarly { usage: None, holder: None, counter, count: 0 })
        })
    }

    fn report(&self, usage: Option<(Registers, &'static str)>, holder: &Outstanding) -> TooEarly {
        let later = self.queues[holder.counter as usize].iter().filter(|other| other.number > holder.number);
        let count = if holder.in_order { later.filter(|other| other.in_order).count() } else { 0 };
        TooEarly { usage, holder: Some(holder.instruction), counter: holder.counter, count }
    }

    /// Notes what an instruction that has just run issued or waited for.
    #[inline]
    pub fn track(&mut self, instruction: usize, op: &Op, gpu: Gpu, reach: Reach) {
        match op {
            Op::Memory(op) => self.track_access(instruction, op, gpu, reach),
            Op::Graphics(op) => self.track_graphics(instruction, op, gpu),
            Op::Control(control::Op::Cache(cache)) => {
                self.issued += 1;
                self.issue(instruction, cache.on(gpu), *cache != Counter::Scalar, None);
            }
            Op::Control(control::Op::Wait(limits)) => self.wait(*limits),
            _ => {}
        }
    }

    fn track_access(&mut self, instruction: usize, op: &memory::Op, gpu: Gpu, reach: Reach) {
        self.issued += 1;
        if op.is_flat() {
            // Both counters count it, but only the memory that its lanes reach holds up its result. Before gfx10 the
            // other counter may be told at once, ahead of earlier operations.
            for (counter, is_reached) in [(op.counter().on(gpu), reach.other), (Counter::Local, reach.local)] {
                let held = op.destination().filter(|_| is_reached);
                self.issue(instruction, counter, is_reached || gpu.is(GFX10.onward()), held);
            }
        } else {
            self.issue(instruction, op.counter().on(gpu), op.counter() != Counter::Scalar, op.destination());
        }
        if let Some(data) = op.data_read_late(gpu) {
            self.issue_reader(instruction, &[data]);
        }
    }

    fn track_graphics(&mut self, instruction: usize, op: &graphics::Op, gpu: Gpu) {
        let (counter, data) = (op.counter(), op.data_read_late(gpu));
        self.issued += u32::from(counter.is_some() || data.is_some());
        counter.into_iter().for_each(|counter| self.issue(instruction, counter.on(gpu), true, op.destination()));
        data.into_iter().for_each(|data| self.issue_reader(instruction, &data));
    }

    fn issue(&mut self, instruction: usize, counter: Counter, in_order: bool, filled: Option<Registers>) {
        let (held, number) = ([filled, None, None, None], self.issued);
        self.enqueue(Outstanding { counter, in_order, held, is_reader: false, instruction, number });
    }

    fn issue_reader(&mut self, instruction: usize, data: &[Registers]) {
        let (held, number) = (std::array::from_fn(|at| data.get(at).copied()), self.issued);
        self.enqueue(Outstanding {
            counter: Counter::Export,
            in_order: true,
            held,
            is_reader: true,
            instruction,
            number,
        });
    }

    fn enqueue(&mut self, operation: Outstanding) {
        let counter = operation.counter;
        let queue = &mut self.queues[counter as usize];
        // The hardware stalls until the oldest operation is done.
        if queue.len() == counter.capacity()
            && let Some(oldest) = queue.pop_front().filter(|oldest| oldest.in_order)
        {
            self.done[counter as usize] = oldest.number;
        }
        queue.push_back(operation);
        operation.held().for_each(|registers| self.hold(registers));
    }

    fn hold(&mut self, registers: Registers) {
        registers.units().for_each(|unit| self.held[usize::from(unit / 64)] |= 1 << (unit % 64));
        self.holds_any = true;
    }

    pub fn wait(&mut self, limits: Limits) {
        for (counter, limit) in Counter::ALL.into_iter().zip(limits) {
            limit.into_iter().for_each(|limit| self.retire(counter, limit.into()));
        }
        if std::mem::take(&mut self.holds_any) {
            self.held = Default::default();
            let queues = std::mem::take(&mut self.queues);
            queues.iter().flatten().flat_map(Outstanding::held).for_each(|registers| self.hold(registers));
            self.queues = queues;
        }
    }

    fn retire(&mut self, counter: Counter, limit: usize) {
        let mut queue = std::mem::take(&mut self.queues[counter as usize]);
        let in_order = queue.iter().filter(|operation| operation.in_order).count();
        if limit == 0 || in_order >= limit && counter == Counter::Load {
            self.inherited &= !(1 << counter as u8);
        }
        let mut excess = in_order.saturating_sub(limit);
        queue.retain(|operation| {
            let is_done = limit == 0 || operation.in_order && excess > 0;
            if is_done && operation.in_order {
                excess -= 1;
                // What has finished has read its data.
                self.queues[Counter::Export as usize].retain(|reader| reader.number != operation.number);
                self.done[counter as usize] = operation.number;
            }
            !is_done
        });
        self.queues[counter as usize] = queue;
    }

    /// A callee waits for all that is outstanding.
    pub fn pass_call(&mut self) {
        self.wait([Some(0); Counter::ALL.len()]);
    }

    /// Notes stores that a caller or a callee may have left outstanding.
    pub fn inherit_stores(&mut self) {
        self.issued += 1;
        self.issue(0, Counter::Store, true, None);
    }

    /// How many memory operations this wave has issued.
    pub fn issued(&self) -> u32 {
        self.issued
    }

    /// The number of the last operation on a hardware counter that it has waited for.
    pub fn done(&self, counter: Counter) -> u32 {
        self.done[counter as usize]
    }
}

/// Whether an operation on `counter` is sure to fill its destination after `earlier` is done with it. gfx12 finishes
/// loads from memory in order, but may write their results in another.
fn lands_after(counter: Counter, earlier: &Outstanding, gpu: Gpu) -> bool {
    match counter {
        Counter::Scalar => false,
        _ if earlier.is_reader => true,
        Counter::Load | Counter::Sample | Counter::Ray if gpu.is(GFX12) => false,
        counter => earlier.in_order && counter.on(gpu) == earlier.counter,
    }
}
