//! The processor's state, and the accessors through which every definition reaches it.
//!
//! Reads take `&self`, so that they nest inside a write's arguments. Each accessor tests one flag, and only an
//! observed run goes on to report the access. A fault does not unwind: it is left as an [`Event`] for the run loop.

mod flags;
mod float;
mod memory;
mod observe;
mod touches;
pub(crate) mod units;
mod vector;

use std::cell::{Cell, RefCell};

use lanestep_machine::{Coverage, Kind, MemoryError, World};

pub(crate) use self::float::{Fpu, fpscr};
pub(crate) use self::observe::{Formula, Tracer};
use crate::isa::{Class, DataType, Inst, Reg};
use crate::{Abi, Features};

/// What an instruction leaves for the run loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// To an address that is known only now, or that holds no instruction.
    Jump(u32),
    Call(u32),
    Memory(MemoryError),
    /// `udf` or `bkpt`.
    Trap,
    /// The statement did not decode.
    Undecoded,
}

/// What an instruction leaves for the run loop to report, and that does not stop the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    JunkRegister(Reg),
    JunkFlags,
    Misaligned {
        address: u32,
        align: u8,
    },
    /// `memcpy` was given these two pointers, and a length that makes them overlap.
    Overlap {
        to: u32,
        from: u32,
    },
    /// A barrier, which the referee is to hear of.
    Ordered,
}

#[derive(Clone)]
pub(crate) struct Cpu {
    r: [u32; 16],
    /// d0 to d31.
    vectors: [u64; 32],
    nzcv: u8,
    /// The Q and GE flags, at their places in the APSR.
    apsr: Cell<u32>,
    fpscr: Cell<u32>,
    p0: u16,
    /// A bit for each byte of a vector that the running instruction may write. Only MVE clears any.
    mask: u16,
    /// A bit for each register unit that nothing has written.
    junk: u128,
    /// The address that an exclusive load last claimed.
    pub exclusive: Option<u32>,
    /// The accesses of the running instruction, if they are `watched`.
    pub touches: RefCell<Vec<lanestep_machine::Touch>>,
    pub watched: bool,
    /// What every element must be aligned to, up to its size: 4 on a CPU with no unaligned access, or else 1.
    pub element_align: u8,
    /// Whether `ldrd` and `strd` are indivisible.
    pub has_atomic_pairs: bool,
    pub big_endian: bool,
    pub has_mve: bool,
    /// The index of the instruction to run next.
    pub next: usize,
    pub event: Cell<Option<Event>>,
    pub notice: Cell<Option<Notice>>,
    /// [`Coverage`] flags for the running instruction.
    pub outcomes: Cell<u8>,
    /// Whether accesses are traced, or checked for junk.
    pub observed: bool,
    pub tracer: RefCell<Option<Box<Tracer>>>,
    pub world: World,
}

impl Cpu {
    /// A processor with junk in every register, and the default floating-point modes.
    pub fn new(world: World, abi: &Abi) -> Self {
        let mut cpu = Self {
            r: [0; 16],
            vectors: [0; 32],
            nzcv: 0,
            apsr: Cell::new(0),
            fpscr: Cell::new(fpscr::NO_TAIL_PREDICATION),
            p0: 0,
            mask: u16::MAX,
            junk: 0,
            exclusive: None,
            touches: RefCell::default(),
            watched: false,
            element_align: if abi.is_alignment_strict { 4 } else { 1 },
            has_atomic_pairs: abi.features.has(Features::V8),
            big_endian: abi.big_endian,
            has_mve: abi.features.has(Features::MVE),
            next: 0,
            event: Cell::new(None),
            notice: Cell::new(None),
            outcomes: Cell::new(0),
            observed: false,
            tracer: RefCell::new(None),
            world,
        };
        cpu.clobber(units::ALL & !(1 << units::FPSCR | 1 << 15), 0);
        cpu
    }

    /// A core register, or zero for `zr` and an absent operand.
    #[inline]
    pub fn r(&self, register: Reg) -> u32 {
        self.r_as(register, Kind::Signed)
    }

    /// The same, telling the views how the instruction treats it.
    #[inline]
    pub fn r_as(&self, register: Reg, kind: Kind) -> u32 {
        let value = if register.class == Class::R { self.r[usize::from(register.number & 15)] } else { 0 };
        if self.observed && register.is_present() {
            self.observe_read(register, 0, 32, kind, value.into());
        }
        value
    }

    /// The stack pointer, untraced.
    pub fn sp(&self) -> u32 {
        self.r[13]
    }

    /// The 64 bits in a pair of core registers.
    pub fn pair(&self, low: Reg, high: Reg) -> u64 {
        u64::from(self.r(low)) | u64::from(self.r(high)) << 32
    }

    /// Writes a core register. Writing pc jumps.
    #[inline]
    pub fn set_r(&mut self, register: Reg, value: u32) {
        self.set_r_as(register, Kind::Signed, value);
    }

    #[inline]
    pub fn set_r_as(&mut self, register: Reg, kind: Kind, value: u32) {
        let number = register.number & 15;
        if number == 15 {
            return self.raise(Event::Jump(value));
        }
        self.r[usize::from(number)] = value;
        if self.observed {
            self.observe_write(register, 0, 32, kind, value.into());
        }
    }

    pub fn set_pair(&mut self, low: Reg, high: Reg, value: u64) {
        self.set_r(low, value as u32);
        self.set_r(high, (value >> 32) as u32);
    }

    /// A byte or a halfword of a core register, extended as `ty` says.
    pub fn part(&self, register: Reg, ty: DataType, index: u32) -> i64 {
        let raw = u64::from(self.r[usize::from(register.number & 15)] >> (index * ty.bits)) & ty.mask();
        if self.observed {
            self.observe_read(register, index, ty.bits, observe::kind_of(ty), raw);
        }
        ty.value(raw) as i64
    }

    /// Writes each byte or halfword of a core register with the low bits of `part(cpu, index)`.
    pub fn write_parts(&mut self, register: Reg, ty: DataType, part: &mut dyn FnMut(&Self, u32) -> i64) {
        let word = (0..32 / ty.bits).fold(0, |word, index| {
            let value = part(self, index) as u64 & ty.mask();
            self.trace_lane(register, index, ty, value, true);
            word | value << (index * ty.bits)
        });
        self.set_unit(register.number.into(), word as u32);
    }

    /// Makes `inst` the running instruction, which is followed by the one at index `next`.
    #[inline]
    pub fn enter(&mut self, inst: &Inst, next: usize) {
        self.r[15] = inst.pc;
        self.next = next;
    }

    /// Goes to the instruction's label.
    #[inline]
    pub fn branch(&mut self, inst: &Inst) {
        match inst.target {
            Some(target) => self.next = target as usize,
            None => self.raise(Event::Jump(inst.imm as u32)),
        }
    }

    /// Goes to the instruction's label if `taken`.
    #[inline]
    pub fn branch_if(&mut self, taken: bool, inst: &Inst) {
        if self.outcome(taken) {
            self.branch(inst);
        }
    }

    /// Records which way a compare or a select went, which steers the search for inputs, and returns it.
    #[inline]
    pub fn outcome(&self, outcome: bool) -> bool {
        self.outcomes.set(self.outcomes.get() | if outcome { Coverage::TRUE } else { Coverage::FALSE });
        outcome
    }

    /// Leaves an event for the run loop, unless an earlier one of this instruction is waiting.
    pub fn raise(&self, event: Event) {
        self.event.set(self.event.get().or(Some(event)));
    }
}
