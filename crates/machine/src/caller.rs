//! The calling convention as terms: what a function is given on every call, and what it owes in return.
//!
//! It says for a proof what [`crate::Program::start`] and [`crate::Executor::finish`] do for one run. On a GPU it
//! speaks of one lane: see [`crate::OneLane`].

use std::ops::Range;

use lanestep_target::{Signature, Space};
use lanestep_term::{Dynamic, Value};

use crate::{Shadow, Unit};

/// A call of the function under test.
pub struct Entrance<'a> {
    pub entry: usize,
    pub name: &'a str,
    pub signature: &'a Signature,
    /// The leaves of each argument.
    pub arguments: &'a [Vec<Dynamic>],
    pub local_id: [Value<u32>; 3],
    pub group_id: [Value<u32>; 3],
    /// The lanes that start switched on.
    pub active_lanes: Value<u64>,
    /// Makes a new unknown, with a name and a width, that is the same in every lane.
    pub unknown: &'a dyn Fn(&'static str, u32) -> Dynamic,
}

/// Memory that is the function's own, and that no pointer of the IR's leads into.
#[derive(Clone)]
pub struct Area {
    pub space: Space,
    /// An address that is computed from this one is taken to be meant for the area. If it is a constant, any in the
    /// space is.
    pub origin: Dynamic,
    /// The bytes that may be accessed, counted from the origin.
    pub extent: Range<i64>,
}

/// How asm comes to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// It jumps to the return address.
    Return,
    EndOfWave,
    /// It runs past its last instruction.
    FallOff,
}

/// What the caller finds when it goes on.
pub struct Handback {
    /// The leaves of the result.
    pub result: Vec<Dynamic>,
    /// Everything else is as the convention says: each of these holds.
    pub promises: Vec<Value<bool>>,
}

pub trait Caller {
    /// The stack comes first.
    fn areas(&self) -> Vec<Area>;

    /// The lowest address of the stack that nothing else may overwrite, if there is such a thing.
    fn stack_floor(&self, _machine: &Shadow) -> Option<Dynamic> {
        None
    }

    /// Constant global memory that a launch fills: addresses, and the value that starts at each.
    fn launch_data(&self) -> Vec<(u64, Dynamic)> {
        Vec::new()
    }

    /// What holds on every call, beyond what the values themselves show.
    fn premises(&self) -> Vec<Value<bool>> {
        Vec::new()
    }

    /// Puts the arguments and all else that the function may rely on in their places.
    fn enter(&self, machine: &Shadow);

    /// `None` for an entry point, which has no caller.
    fn return_address(&self) -> Option<Dynamic>;

    /// One past the last instruction that may run.
    fn end(&self) -> usize;

    fn may_depart(&self, how: Departure) -> bool;

    /// The mask that switches lanes on, on a GPU.
    fn active_lanes(&self, _machine: &Shadow) -> Option<Value<u64>> {
        None
    }

    /// `before` gives the registers as [`Caller::enter`] left them.
    fn take_back(&self, before: &dyn Fn(Unit) -> Value<u32>, after: &Shadow) -> Handback;

    /// Whether these instructions, run in this order from the start to the end, keep the rules of the machine that
    /// depend on no value, such as those for waits. Flat accesses are taken to reach global memory.
    fn allows_path(&self, _path: &[usize]) -> bool {
        true
    }

    /// Whether [`Caller::allows_path`] can be false.
    fn has_rules_for_paths(&self) -> bool {
        false
    }
}
