//! The processor's registers, and the accessors through which every definition reaches them. The rest is its chassis.

pub(crate) mod flags;
mod memory;
mod observe;
pub(crate) mod units;
mod vector;

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use lanestep_bits::lane::mask;
use lanestep_machine::{Format, Kind, World};
use lanestep_term::Value;

pub(crate) use self::flags::fpsr;
pub(crate) use self::units::Units;
use crate::isa::{self, DataType, Doubleword, Flag, Inst, LowBits, Reg};
use crate::{Abi, Features};

type Chassis = lanestep_arm_common::Chassis<u64, Reg>;
pub(crate) type Notice = lanestep_arm_common::Notice<u64, Reg>;

#[derive(Clone)]
pub(crate) struct Cpu {
    /// x0 to x30, sp, and the zero register, which nothing writes.
    x: [u64; 33],
    /// The halves of v0 to v31, each with its low half first.
    vectors: [u64; 64],
    /// The units from NZCV on.
    status: [Cell<u32>; units::STATUS_COUNT],
    /// The units that nothing has written.
    junk: Units,
    /// `tpidr_el0` and `tpidrro_el0`.
    pub thread_registers: [u64; 2],
    pub chassis: Chassis,
}

impl Cpu {
    /// A processor with junk in every register, and the default floating-point modes.
    pub fn new(world: World, abi: &Abi) -> Self {
        let chassis = Chassis {
            element_align: if abi.is_alignment_strict { 16 } else { 1 },
            has_atomic_pairs: abi.features.has(Features::LSE2),
            big_endian: abi.big_endian,
            ..Chassis::new(world)
        };
        let mut thread_registers = [0; 2];
        thread_registers[usize::from(abi.has_read_only_thread_pointer)] = crate::set::PLATFORM.thread_pointer;
        let (x, vectors, status) = ([0; 33], [0; 64], Default::default());
        let mut cpu = Self { x, vectors, status, junk: Units::NONE, thread_registers, chassis };
        cpu.clobber(!Units::run(units::FPCR, 2), 0);
        cpu
    }

    /// Runs an instruction, which is followed by the one at index `next`.
    #[inline(always)]
    pub fn execute(&mut self, inst: &Inst, next: usize) {
        self.next = next;
        (inst.run)(self, inst);
    }

    /// Goes to the instruction's label.
    #[inline]
    pub fn branch(&mut self, inst: &Inst) {
        self.branch_to(inst.target, inst.imm as u64);
    }

    #[inline]
    pub fn branch_if(&mut self, taken: Flag, inst: &Inst) {
        self.outcome(taken).then(|| self.branch(inst));
    }

    /// A general register, or zero for an absent operand.
    #[inline]
    pub fn r(&self, register: Reg) -> Doubleword {
        self.r_as(register, Kind::Signed)
    }

    /// The same, telling the views how the instruction treats it.
    #[inline]
    pub fn r_as(&self, register: Reg, kind: Kind) -> Doubleword {
        if !register.is_present() {
            return 0.into();
        }
        let value = self.x[usize::from(register.number)] & mask(register.bits());
        if self.observed { self.observe_read(register, 0, format(register, kind), value) } else { value.into() }
    }

    /// A general register's number when it is read as signed.
    #[inline]
    pub fn signed(&self, register: Reg) -> Value<i64> {
        self.r(register).cast::<i64>().sign_extend(register.bits())
    }

    /// The stack pointer, for the run loop.
    pub fn sp(&self) -> u64 {
        self.x[usize::from(Reg::STACK)]
    }

    /// Writes a general register with the low bits of `value`. Writing a w register clears the top half of its x.
    #[inline(always)]
    pub fn set_r(&mut self, register: Reg, value: impl LowBits) {
        self.set_r_as(register, Kind::Signed, value.low_bits());
    }

    #[inline]
    pub fn set_r_as(&mut self, register: Reg, kind: Kind, value: Doubleword) {
        if !units::is_state(register) {
            return;
        }
        self.x[usize::from(register.number)] = value.unchecked() & mask(register.bits());
        if self.observed {
            self.observe_general_write(register, format(register, kind), value.zero_extend(register.bits()));
        }
    }

    /// An immediate as wide as an instruction's general registers, which gets a row of the picture if a formula shows it.
    #[inline]
    pub fn constant_for(&self, inst: &Inst, value: i64) -> Doubleword {
        let ty = DataType::new(isa::Kind::Int, inst.shape.bits);
        self.constant_of(ty, value).cast::<u64>().zero_extend(ty.bits)
    }
}

fn format(register: Reg, kind: Kind) -> Format {
    Format::new(register.bits() as u8, kind)
}

impl Deref for Cpu {
    type Target = Chassis;

    #[inline(always)]
    fn deref(&self) -> &Chassis {
        &self.chassis
    }
}

impl DerefMut for Cpu {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Chassis {
        &mut self.chassis
    }
}
