//! What the rules of the machine depend on and the asm does not say.

use lanestep_target::graphics::Action;

/// Where asm comes from, and what its IR may do. Bare asm has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Background {
    /// A compiler wrote it, even if its directives are gone.
    pub is_compiled: bool,
    /// The IR has a workgroup barrier, so its waves may hand data to each other.
    pub has_barrier: bool,
    /// The IR signals a barrier and waits for it as two steps, and may do more between them.
    pub splits_barriers: bool,
    /// The IR has an atomic access or a fence.
    pub orders_memory: bool,
    /// A plain load in the asm may stand for an atomic access of the IR's.
    pub has_atomic_loads: bool,
    /// So may a plain store.
    pub has_atomic_stores: bool,
    /// The IR has `atomicrmw` or `cmpxchg`, which may become a loop that starts with a plain load.
    pub has_atomic_updates: bool,
    /// The IR itself changes the float mode.
    pub sets_float_mode: bool,
    /// The IR itself ends the wave.
    pub ends_wave: bool,
    pub has_alloca: bool,
    /// The IR makes calls or has allocas of variable size.
    pub may_grow_stack: bool,
    /// One past the last byte of the IR's LDS globals.
    pub lds_end: u64,
    /// What a callable function finds in s15: the row of its kernel in llc's tables of LDS offsets.
    pub lds_kernel_number: u32,
    /// For each thing that can be done to an image, a bit for each shape of image that the IR does it to.
    pub image_shapes: [u8; Action::COUNT],
    /// The IR has pointers into LDS that do not come from its globals of known size.
    pub has_foreign_lds: bool,
    /// The IR has pointers into scratch that do not come from its allocas.
    pub has_foreign_scratch: bool,
}
