//! All of a processor but its registers: how it reaches memory, leaves the straight line, and reports what it does.
//!
//! Reads take `&self`, so that they nest inside a write's arguments. Each accessor tests one flag. Only an observed run
//! goes on, out of line, to report the access or, where a definition is being read as terms, to make it on the world's
//! shadow instead. A fault does not unwind: it is left as an [`Event`] for the run loop.

mod control;
mod memory;
mod observe;
mod touches;
mod tracer;

use std::cell::{Cell, RefCell};

use lanestep_machine::{MemoryError, Touch, TouchKind, World};

pub use self::tracer::Tracer;

/// What an instruction leaves for the run loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<A> {
    /// To an address that is known only now, or that holds no instruction.
    Jump(A),
    Call(A),
    Memory(MemoryError),
    /// An instruction whose purpose is to stop the program.
    Trap,
    /// The statement did not decode.
    Undecoded,
}

/// What an instruction leaves for the run loop to report, and that does not stop the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice<A, R> {
    JunkRegister(R),
    JunkFlags,
    Misaligned {
        address: A,
        align: u8,
    },
    /// `memcpy` was given these two pointers, and a length that makes them overlap.
    Overlap {
        to: A,
        from: A,
    },
    /// A barrier, which the referee is to hear of.
    Ordered,
}

/// `A` is the integer that holds an address, and `R` names a register.
#[derive(Clone)]
pub struct Chassis<A: Copy, R: Copy> {
    /// What the accesses of the running instruction count as, if they are not plain loads and stores.
    pub atomic_kind: Option<TouchKind>,
    /// The accesses of the running instruction, if they are `watched`.
    pub touches: RefCell<Vec<Touch>>,
    pub watched: bool,
    /// What every element must be aligned to, up to its size: 1 on a CPU that has unaligned accesses.
    pub element_align: u8,
    /// Whether an aligned access to a pair of core registers is indivisible.
    pub has_atomic_pairs: bool,
    pub big_endian: bool,
    /// The index of the instruction to run next.
    pub next: usize,
    pub event: Cell<Option<Event<A>>>,
    pub notice: Cell<Option<Notice<A, R>>>,
    /// [`lanestep_machine::Coverage`] flags for the running instruction.
    pub outcomes: Cell<u8>,
    /// Whether accesses are traced, checked for junk, or made on a shadow.
    pub observed: bool,
    pub tracer: RefCell<Option<Box<Tracer>>>,
    pub world: World,
}

impl<A: Copy, R: Copy> Chassis<A, R> {
    /// Little-endian, and with unaligned accesses.
    pub fn new(world: World) -> Self {
        Self {
            atomic_kind: None,
            touches: RefCell::default(),
            watched: false,
            element_align: 1,
            has_atomic_pairs: false,
            big_endian: false,
            next: 0,
            event: Cell::new(None),
            notice: Cell::new(None),
            outcomes: Cell::new(0),
            observed: false,
            tracer: RefCell::new(None),
            world,
        }
    }

    /// Leaves a notice of junk, unless an earlier notice of this instruction is waiting.
    pub fn notice_junk(&self, notice: Notice<A, R>) {
        self.notice.set(self.notice.get().or(Some(notice)));
    }
}
