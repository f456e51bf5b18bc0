//! The processor's registers, and the accessors through which every definition reaches them. The rest is its chassis.

mod control;
mod flags;
mod memory;
mod observe;
mod predication;
pub(crate) mod units;
mod vector;

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

pub(crate) use lanestep_arm_common::Tracer;
use lanestep_machine::{Kind, World};
use lanestep_term::Value;

pub(crate) use self::flags::fpscr;
pub(crate) use self::predication::byte_mask;
use crate::isa::{Class, DataType, LowBits, Reg, Shown, Word};
use crate::{Abi, Features};

type Chassis = lanestep_arm_common::Chassis<u32, Reg>;
pub(crate) type Notice = lanestep_arm_common::Notice<u32, Reg>;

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
    pub has_mve: bool,
    pub chassis: Chassis,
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
            has_mve: abi.features.has(Features::MVE),
            chassis: Chassis {
                element_align: if abi.is_alignment_strict { 4 } else { 1 },
                has_atomic_pairs: abi.features.has(Features::V8),
                big_endian: abi.big_endian,
                ..Chassis::new(world)
            },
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
