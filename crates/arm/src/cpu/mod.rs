//! The processor's state, and the accessors through which every definition reaches it.
//!
//! Reads take `&self`, so that they nest inside a write's arguments. Each accessor tests one flag. Only an observed run
//! goes on, out of line, to report the access or, where a definition is being read as terms, to make it on the world's
//! shadow instead. A fault does not unwind: it is left as an [`Event`] for the run loop.

mod control;
pub(crate) mod estimate;
mod flags;
mod float;
mod float_arithmetic;
mod float_terms;
mod memory;
mod observe;
mod predication;
mod touches;
mod tracer;
pub(crate) mod units;
mod vector;

use std::cell::{Cell, RefCell};

use lanestep_machine::{Kind, MemoryError, TouchKind, World};
use lanestep_term::Value;

pub(crate) use self::flags::fpscr;
pub(crate) use self::float::Float;
pub(crate) use self::float_arithmetic::{Basic, bfloat_dot};
pub(crate) use self::predication::byte_mask;
pub(crate) use self::tracer::Tracer;
use crate::isa::{Class, DataType, LowBits, Reg, Shown, Word};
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
    /// The units from the APSR on.
    status: [Cell<u32>; units::STATUS_COUNT],
    /// A bit for each byte of a vector that the running instruction may write. Only MVE clears any.
    mask: Value<u16>,
    /// A bit for each register unit that nothing has written.
    junk: u128,
    /// What the accesses of the running instruction count as, if they are not plain loads and stores.
    atomic_kind: Option<TouchKind>,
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
    /// [`lanestep_machine::Coverage`] flags for the running instruction.
    pub outcomes: Cell<u8>,
    /// Whether accesses are traced, checked for junk, or made on a shadow.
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
            status: Default::default(),
            mask: u16::MAX.into(),
            junk: 0,
            atomic_kind: None,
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
        cpu.set_unit(units::FPSCR, fpscr::NO_TAIL_PREDICATION);
        cpu.clobber(units::ALL & !(1 << units::FPSCR | 1 << 15), 0);
        cpu
    }

    /// A core register, or zero for `zr` and an absent operand.
    #[inline]
    pub fn r(&self, register: Reg) -> Word {
        self.r_as(register, Kind::Signed)
    }

    /// The same, telling the views how the instruction treats it.
    #[inline]
    pub fn r_as(&self, register: Reg, kind: Kind) -> Word {
        let value = if register.class == Class::R { self.r[usize::from(register.number & 15)] } else { 0 };
        if self.observed { self.observe_core_read(register, kind, value) } else { value.into() }
    }

    /// The stack pointer, for the run loop.
    pub fn sp(&self) -> u32 {
        self.r[13]
    }

    /// The 64 bits in a pair of core registers, of which the high one may be absent.
    pub fn pair(&self, low: Reg, high: Reg) -> Value<u64> {
        let low = self.r(low);
        if !high.is_present() {
            return low.cast();
        }
        let high = self.r(high);
        (high.cast::<u64>() << 32 | low.cast::<u64>()).named(":", [high, low])
    }

    /// Writes a core register. Writing pc jumps.
    #[inline(always)]
    pub fn set_r(&mut self, register: Reg, value: impl LowBits) {
        self.set_r_as(register, Kind::Signed, value.low_bits());
    }

    #[inline]
    pub fn set_r_as(&mut self, register: Reg, kind: Kind, value: Word) {
        let number = register.number & 15;
        if number == 15 {
            self.jump(value);
        } else if self.observed {
            self.observe_core_write(register, kind, value);
        } else {
            self.r[usize::from(number)] = value.unchecked();
        }
    }

    pub fn set_pair(&mut self, low: Reg, high: Reg, value: Value<u64>) {
        self.set_r(low, value.named("low", [value]));
        self.set_r(high, (value >> 32).named("high", [value]));
    }

    /// A byte or a halfword of a core register, extended as `ty` says.
    pub fn part(&self, register: Reg, ty: DataType, index: u32) -> Value<i64> {
        let raw = u64::from(self.r[usize::from(register.number & 15)] >> (index * ty.bits)) & ty.mask();
        ty.value(if self.observed { self.observe_read(register, index, ty.into(), raw) } else { raw.into() }).cast()
    }

    /// Writes each byte or halfword of a core register with the low bits of `part(cpu, index)`.
    pub fn write_parts(&mut self, register: Reg, ty: DataType, part: &mut dyn FnMut(&Self, u32) -> Value<i64>) {
        let word = (0..32 / ty.bits).fold(Value::new(0), |word, index| {
            let value = part(self, index).cast::<u64>().zero_extend(ty.bits);
            self.trace_lane(register, index, ty, value, true.into());
            word | value.unexplained() << (index * ty.bits)
        });
        self.commit(register, word.cast());
    }

    /// An immediate operand, which gets a row of the picture if a formula shows it.
    #[inline]
    pub fn constant(&self, value: i64) -> Value<i64> {
        self.constant_of(DataType::WORD, value)
    }

    #[inline]
    pub fn constant_of(&self, ty: DataType, value: i64) -> Value<i64> {
        if self.observed { self.observe_constant(ty, value) } else { value.into() }
    }
}
