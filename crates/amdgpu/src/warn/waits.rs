//! One wave's outstanding memory operations.
//!
//! Each counter has a queue. A wait for at most N leaves the last N of the operations that finish in order. Scalar
//! loads finish in any order, so only a wait for 0 retires them.

use std::collections::VecDeque;

use crate::control::{self, Counter, Limits};
use crate::gpu::Gpu;
use crate::instruction::{Instruction, Op};
use crate::program::Code;
use crate::register::Registers;

/// No counter counts further: the hardware stalls until the oldest operation is done.
const MOST_OUTSTANDING: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Outstanding {
    /// The hardware counter that counts it.
    pub counter: Counter,
    in_order: bool,
    destination: Option<Registers>,
    instruction: usize,
    /// The number of this wave's LDS operations so far, this one included.
    local_number: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Waits {
    /// By hardware counter, oldest first.
    queues: [VecDeque<Outstanding>; 4],
    local_issued: u32,
    local_done: u32,
}

/// A use of a register that a load may not have filled yet.
pub(crate) struct TooEarly {
    verb: &'static str,
    registers: Registers,
    load: Outstanding,
    /// The largest count that would make it safe.
    count: usize,
}

impl TooEarly {
    pub fn message(&self, code: &Code) -> String {
        let TooEarly { verb, registers, load, count } = self;
        let (counter, load) = (load.counter.name(code.gpu), code.quote(load.instruction));
        let wait = if code.gpu.generation() >= 12 {
            format!("s_wait_{counter} {count}")
        } else {
            format!("s_waitcnt {counter}({count})")
        };
        format!("{registers} is {verb} while {load} may still be outstanding: `{wait}` is missing")
    }
}

impl Waits {
    /// The loads that have yet to fill some of `registers`.
    pub fn pending(&self, registers: Registers) -> impl Iterator<Item = &Outstanding> {
        let overlaps =
            move |other: Registers| other.unit() < registers.units().end && registers.unit() < other.units().end;
        self.queues
            .iter()
            .flat_map(|queue| queue.iter().rev())
            .filter(move |load| load.destination.is_some_and(overlaps))
    }

    pub fn too_early(&self, instruction: &Instruction, gpu: Gpu) -> Option<TooEarly> {
        if self.queues.iter().all(VecDeque::is_empty) {
            return None;
        }
        // A load may overwrite the result of an earlier one that is sure to finish before it.
        let follows = |load: &Outstanding| match &instruction.op {
            Op::Memory(op) => {
                load.in_order
                    && op.counter() != Counter::Scalar
                    && (op.is_flat() || op.counter().on(gpu) == load.counter)
            }
            _ => false,
        };
        let read =
            instruction.uses.reads().find_map(|registers| Some(("read", registers, self.pending(registers).next()?)));
        let written = || {
            instruction.uses.writes().find_map(|registers| {
                Some(("written", registers, self.pending(registers).find(|load| !follows(load))?))
            })
        };
        read.or_else(written).map(|(verb, registers, load)| self.report(verb, registers, load))
    }

    /// A caller does not know what its callee left outstanding.
    pub fn at_return(&self) -> Option<TooEarly> {
        self.queues
            .iter()
            .flat_map(|queue| queue.iter().rev())
            .find_map(|load| Some(self.report("returned", load.destination?, load)))
    }

    fn report(&self, verb: &'static str, registers: Registers, load: &Outstanding) -> TooEarly {
        let later = self.queues[load.counter as usize].iter().rev().take_while(|other| !std::ptr::eq(*other, load));
        let count = if load.in_order { later.filter(|other| other.in_order).count() } else { 0 };
        TooEarly { verb, registers, load: *load, count }
    }

    /// Notes what an instruction that has just run issued or waited for. `local_accesses` is how many it made to LDS.
    pub fn track(&mut self, instruction: usize, op: &Op, gpu: Gpu, exec: u64, local_accesses: usize) {
        self.local_issued += u32::from(local_accesses > 0);
        let mut issue = |kind: Counter, destination| {
            let (counter, in_order) = (kind.on(gpu), kind != Counter::Scalar);
            let queue = &mut self.queues[counter as usize];
            if queue.len() == MOST_OUTSTANDING {
                queue.pop_front();
            }
            queue.push_back(Outstanding {
                counter,
                in_order,
                destination,
                instruction,
                local_number: self.local_issued,
            });
        };
        match op {
            // Both counters count a flat instruction, but only the memory that its lanes reach holds up its result.
            Op::Memory(op) if op.is_flat() => {
                issue(op.counter(), op.destination().filter(|_| local_accesses < exec.count_ones() as usize));
                issue(Counter::Local, op.destination().filter(|_| local_accesses > 0));
            }
            Op::Memory(op) => issue(op.counter(), op.destination()),
            Op::Control(control::Op::Cache(counter)) => issue(*counter, None),
            Op::Control(control::Op::Wait(limits)) => self.wait(*limits),
            _ => {}
        }
    }

    pub fn wait(&mut self, limits: Limits) {
        for (queue, limit) in self.queues.iter_mut().zip(limits) {
            let Some(limit) = limit else { continue };
            let mut excess = queue.iter().filter(|other| other.in_order).count().saturating_sub(limit.into());
            queue.retain(|operation| {
                let is_done = limit == 0 || operation.in_order && excess > 0;
                if is_done && operation.in_order {
                    excess -= 1;
                    if operation.counter == Counter::Local {
                        self.local_done = operation.local_number;
                    }
                }
                !is_done
            });
        }
    }

    /// How many instructions of this wave have touched LDS.
    pub fn local_issued(&self) -> u32 {
        self.local_issued
    }

    /// How many of them it has waited for.
    pub fn local_done(&self) -> u32 {
        self.local_done
    }
}
