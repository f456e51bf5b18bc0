//! Turns a function, and those that it calls, into routines over a flat file of lanes.

mod attendance;
mod call_site;
mod constant;
mod descriptors;
mod global_map;
mod globals;
mod lds;
mod lower;
mod order;

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use attendance::{Attendance, Extent, Starters};
pub use call_site::CallSite;
pub(crate) use call_site::Passing;
pub use global_map::{GlobalImage, GlobalMap, Globals};
pub use globals::{global_images, lds_offsets};
use lanestep_ir::{DataLayout, FunctionId, GlobalId, Module, ValueId};
use lanestep_target::intrinsic::{Buffers, Intrinsics};
use lanestep_target::{Convention, Scalar, Target};
pub use lds::{LdsPlacement, LdsUses};
use rustc_hash::FxHashMap;

use crate::ops::variadic::Unnamed;
use crate::ops::{Operation, Reading};
use crate::{Coverage, Lane, Limits, Stop};

/// A function that is ready to run on any number of inputs.
pub struct Program {
    /// The function under test comes first.
    pub(crate) routines: Vec<Routine>,
    pub(crate) routine_of: FxHashMap<FunctionId, usize>,
    pub(crate) globals: Globals,
    pub platform: &'static lanestep_target::Platform,
    pub(crate) buffers: Option<Rc<dyn Buffers>>,
    pub(crate) big_endian: bool,
    pub(crate) is_entry_point: bool,
    pub(crate) is_kernel: bool,
    /// Whether the rest of each quad runs beside its work-items.
    pub(crate) has_helpers: bool,
    pub(crate) has_memory_at_null: bool,
    pub(crate) lds_size: u64,
    pub(crate) constant_high_bits: u64,
    pub(crate) notes: Notes,
    /// The outermost registers of the last run. Each is written before it is read, so the next run can start with them.
    pub(crate) spare_registers: Cell<Option<Vec<Lane>>>,
}

/// What the linker has decided.
#[derive(Clone, Copy, Default)]
pub struct Linkage<'a> {
    /// The module's own, if it is at hand. Making one takes time for each global.
    pub map: Option<&'a Arc<GlobalMap>>,
    /// Where the LDS globals are, if not packed in the usual way.
    pub lds: Option<&'a LdsPlacement>,
    /// Other globals that are not at their usual addresses.
    pub addresses: &'a [(GlobalId, u64)],
    /// The `extern_weak` symbols that nothing defines, and which are therefore null.
    pub missing: &'a [String],
    pub has_memory_at_null: bool,
}

/// What preparation learns along the way.
#[derive(Default)]
pub(crate) struct Notes {
    pub call_sites: Vec<CallSite>,
    pub unsupported: Option<Stop>,
    pub tolerances: Vec<(u32, &'static str)>,
    pub stand_in: Option<u32>,
    pub reorders_floats: bool,
    pub has_indirect_branch: bool,
    /// Whether work-items have to wait for each other anywhere.
    pub synchronises: bool,
    /// Whether there is a volatile or atomic access, or a fence.
    pub keeps_journal: bool,
    pub uses_null: bool,
    pub has_undefined_stores: bool,
    pub switches_lanes_on: bool,
    /// The line of each step of every routine, and whether it decides between two ways.
    pub steps: Vec<(u32, bool)>,
}

pub(crate) struct Routine {
    pub function: FunctionId,
    pub line: u32,
    /// The registers on entry: constants in place, and the parameters first.
    pub registers: Vec<Lane>,
    pub parameters: Vec<Parameter>,
    pub result: Promises,
    pub steps: Vec<Step>,
    /// The number in [`Notes::steps`] of the first step.
    pub first_step: usize,
    pub starters: Starters,
}

pub(crate) struct Parameter {
    pub slot: Slot,
    pub promises: Promises,
    /// It is used as a buffer descriptor, though its type is an integer's.
    pub is_descriptor: bool,
    /// The size and alignment of the callee's copy, and the pointer's address space.
    pub byval: Option<(u64, u64, u32)>,
    /// What the attributes say about the memory that it points at.
    pub pointee: crate::run::Object,
    /// It is in scalar registers, so the lanes that are off have it too.
    pub is_uniform: bool,
}

/// The leaves of a value and the limits on them.
pub(crate) struct Promises {
    pub leaves: Vec<Scalar>,
    pub limits: Limits,
}

/// The registers that hold one value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    start: u32,
    length: u32,
}

pub(crate) struct Step {
    pub action: Action,
    pub operands: Vec<Slot>,
    pub result: Slot,
    pub value: Option<ValueId>,
    pub opcode: &'static str,
    pub line: u32,
    /// What it counts for against the step limit: 1, or more if its values are very large.
    pub cost: u32,
    /// Of two work-items that wait in a routine, the one with the lower rank goes on first.
    pub rank: u32,
    /// Whether its first operand (a select) or its result (a compare) is a decision to cover both ways.
    pub decides: Option<Slot>,
    pub attendance: Attendance,
}

pub(crate) enum Action {
    Compute(Operation, Reading),
    /// Goes along the edge of the first case that equals the operand, or else the last edge.
    Branch {
        cases: Vec<lanestep_bits::Bits>,
        edges: Vec<Edge>,
    },
    /// Goes along the edge of the block whose address is the operand.
    IndirectBranch {
        addresses: Vec<u64>,
        edges: Vec<Edge>,
    },
    /// The last operand is the callee.
    Call {
        site: usize,
        variadic: Box<Unnamed>,
        result: Box<Promises>,
    },
    Return,
    Stop(Stop),
}

pub(crate) struct Edge {
    pub target: usize,
    pub phis: Vec<Phi>,
    /// On a loop's back edge, a rank after everything in the loop, so that work-items iterate together.
    pub wait_rank: Option<u32>,
}

pub(crate) struct Phi {
    pub from: Slot,
    pub to: Slot,
    pub value: Option<ValueId>,
    pub line: u32,
}

impl Slot {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

impl Promises {
    pub fn enforce(&self, lanes: &mut [Lane]) -> Result<(), Stop> {
        if self.limits == *Limits::NONE {
            return Ok(());
        }
        self.leaves.iter().zip(lanes).try_for_each(|(&scalar, lane)| self.limits.enforce(scalar, lane))
    }
}

impl Program {
    /// Prepares `function`. A call of a function without a body, or of one that `is_external` picks, is an event.
    /// Of the C library's functions, it must pick those that the asm calls and has not expanded.
    ///
    /// It fails only if nothing of the function can run; see also [`Program::unsupported`].
    pub fn new(
        module: &Module,
        function: FunctionId,
        target: &Target,
        intrinsics: &dyn Intrinsics,
        is_external: &dyn Fn(FunctionId) -> bool,
    ) -> Result<Self, Stop> {
        Self::placed(module, function, target, intrinsics, is_external, Linkage::default())
    }

    /// The same, linked in a given way.
    pub fn placed(
        module: &Module,
        function: FunctionId,
        target: &Target,
        intrinsics: &dyn Intrinsics,
        is_external: &dyn Fn(FunctionId) -> bool,
        linkage: Linkage,
    ) -> Result<Self, Stop> {
        let layout = DataLayout::of_target(target);
        let reached = globals::Reach::from(module, function, is_external);
        let globals = globals::lay_out(module, &reached, target, &layout, linkage)?;
        let missing = linkage.missing;
        let setting = Setting { module, target, intrinsics, layout: &layout, globals: &globals, missing, is_external };
        let mut notes = Notes::default();
        let routines = reached.functions.iter().map(|&id| lower::routine(setting, id, &mut notes));
        let entry = module.function(function);
        Ok(Self {
            routines: routines.collect::<Result<_, _>>()?,
            spare_registers: Cell::default(),
            routine_of: reached.functions.iter().copied().zip(0..).collect(),
            platform: target.platform(),
            buffers: intrinsics.buffers(),
            big_endian: layout.big_endian,
            is_entry_point: Convention::from_keyword(&entry.convention).is_entry_point(),
            is_kernel: Convention::from_keyword(&entry.convention) == Convention::Kernel,
            has_helpers: attendance::has_helpers(module, entry),
            has_memory_at_null: linkage.has_memory_at_null,
            lds_size: target.arch.shared_bytes(target),
            constant_high_bits: crate::ops::cast::constant_high_bits(entry),
            globals,
            notes,
        })
    }

    /// The first construct that has no model. A run stops there, if it gets there.
    pub fn unsupported(&self) -> Option<&Stop> {
        self.notes.unsupported.as_ref()
    }

    pub fn globals(&self) -> &Globals {
        &self.globals
    }

    pub fn call_sites(&self) -> &[CallSite] {
        &self.notes.call_sites
    }

    /// The type of each leaf of the arguments, and what its parameter's attributes ask of it.
    pub fn argument_leaves(&self) -> impl Iterator<Item = (Scalar, &Limits)> {
        let promises = self.routines[0].parameters.iter().map(|parameter| &parameter.promises);
        promises.flat_map(|promises| promises.leaves.iter().map(|&scalar| (scalar, &promises.limits)))
    }

    /// Whether a parameter of an integer type is used as a buffer descriptor.
    pub fn is_descriptor(&self, parameter: usize) -> bool {
        self.routines[0].parameters.get(parameter).is_some_and(|parameter| parameter.is_descriptor)
    }

    pub fn buffers(&self) -> Option<Rc<dyn Buffers>> {
        self.buffers.clone()
    }

    /// The line of each approximate operation, and the tolerance that it gets.
    pub fn tolerances(&self) -> &[(u32, &'static str)] {
        &self.notes.tolerances
    }

    /// The line of the first image access or interpolation whose result is a stand-in.
    pub fn stand_in(&self) -> Option<u32> {
        self.notes.stand_in
    }

    /// Whether float arithmetic may be reordered, so that only short, exact inputs pin its results down.
    pub fn reorders_floats(&self) -> bool {
        self.notes.reorders_floats
    }

    /// Whether some steps may run in lanes that have not reached them.
    pub fn switches_lanes_on(&self) -> bool {
        self.notes.switches_lanes_on || self.has_helpers
    }

    /// Whether the first addresses must be there: null is valid, or a GPU accesses global memory at a constant one.
    pub fn uses_null(&self) -> bool {
        self.has_memory_at_null || self.notes.uses_null && self.platform.has_segments
    }

    /// Whether it has a plain store through a constant `undef` or `poison`.
    pub fn has_undefined_stores(&self) -> bool {
        self.notes.has_undefined_stores
    }

    /// The lines of the instructions that have run.
    pub fn lines_run(&self, coverage: &Coverage) -> std::collections::BTreeSet<u32> {
        self.notes.steps.iter().zip(&coverage.seen).filter(|(_, ways)| **ways != 0).map(|(step, _)| step.0).collect()
    }

    /// The lines of the branches, selects and compares that have not yet gone both ways.
    pub fn lines_not_both_ways(&self, coverage: &Coverage) -> Vec<u32> {
        let is_open = |ways: u8| !ways & (Coverage::TRUE | Coverage::FALSE) != 0;
        let ways = coverage.seen.iter().copied().chain(std::iter::repeat(0));
        self.notes
            .steps
            .iter()
            .zip(ways)
            .filter(|&(step, ways)| step.1 && is_open(ways))
            .map(|(step, _)| step.0)
            .collect()
    }
}

/// What all the routines of a program are prepared against.
#[derive(Clone, Copy)]
struct Setting<'a> {
    module: &'a Module,
    target: &'a Target,
    intrinsics: &'a dyn Intrinsics,
    layout: &'a DataLayout,
    globals: &'a Globals,
    missing: &'a [String],
    is_external: &'a dyn Fn(FunctionId) -> bool,
}
