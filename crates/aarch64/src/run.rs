//! What the shared run loop needs to know of AArch64.

use std::ops::Range;

use lanestep_arm_common::ordering;
use lanestep_arm_common::run::{Executable, Interfaces, Keeping, Processor, Rules};
use lanestep_machine::asm::Layout;
use lanestep_machine::{Diagnostic, Ordered, World};
use lanestep_target::Signature;

use crate::abi::{PLATFORM_REGISTER, SWIFT_ERROR};
use crate::code::SIZE;
use crate::cpu::{Cpu, Units, units};
use crate::isa::{DataType, Inst, Kind, Reg, Shape};
use crate::program::Linked;
use crate::set::PLATFORM;
use crate::{Location, Placement, RESULT_ADDRESS, Saved, System, runtime};

/// The FPCR's fields, in the order in which a change is named.
const MODES: [(&str, u32); 5] = [
    ("the rounding mode", 3 << 22),
    ("flush-to-zero", 1 << 24 | 1 << 19),
    ("default NaN", 1 << 25),
    ("the alternative half format", 1 << 26),
    ("a mode", u32::MAX),
];

fn element_type(register: Reg) -> DataType {
    DataType::new(Kind::Bits, register.bits().min(64))
}

impl Processor for Cpu {
    type Address = u64;
    type Reg = Reg;
    type Location = Location;
    type Inst = Inst;

    const SP: Reg = Reg::SP;
    const LINK: Reg = Reg::LR;
    const RESULT_ADDRESS: Reg = Reg::x(RESULT_ADDRESS);
    const SWIFT_ERROR: Reg = Reg::x(SWIFT_ERROR);
    const ARGUMENT_REGISTERS: u8 = 8;
    const STATE_BITS: u64 = 0;
    const FLOAT_MODE: (u16, u32, u32) = (units::FPCR, u32::MAX, 0);
    const UNIT_COUNT: u16 = units::COUNT;

    fn core(number: u8) -> Reg {
        Reg::x(number)
    }

    fn register_at(location: Location, bits: u32) -> Reg {
        match location {
            Location::X(number) => Reg::new(Shape::general(bits), number),
            Location::V(number) => Reg::new(Shape::scalar(bits), number),
            Location::Stack(_) => Reg::NONE,
        }
    }

    fn units_of(register: Reg) -> Range<u16> {
        units::first(register)..units::first(register) + register.bits().div_ceil(32) as u16
    }

    fn unit_name(unit: u16) -> String {
        match unit.checked_sub(units::VECTORS) {
            Some(index) => format!("v{}.s[{}]", index / 4, index % 4),
            None if unit.is_multiple_of(2) => Reg::w((unit / 2) as u8).to_string(),
            None => format!("{} high", Reg::x((unit / 2) as u8)),
        }
    }

    fn return_address(inst: &Inst) -> u64 {
        inst.pc + u64::from(SIZE)
    }

    fn only_saves(inst: &Inst, register: Reg) -> bool {
        inst.n == Reg::SP && (register.overlaps(inst.d) || register.overlaps(inst.e))
    }

    #[inline(always)]
    fn execute(&mut self, inst: &Inst, next: usize) {
        Self::execute(self, inst, next);
    }

    #[inline]
    fn stack_pointer(&self) -> u64 {
        self.sp()
    }

    fn spoil(&mut self, units: &[u16], round: u32) {
        self.clobber(units.iter().fold(Units::NONE, |all, &unit| all | Units::one(unit)), round);
    }

    fn unit(&self, unit: u16) -> u32 {
        Self::unit(self, unit)
    }

    fn set_unit(&mut self, unit: u16, value: u32) {
        Self::set_unit(self, unit, value);
    }

    fn is_junk(&self, unit: u16) -> bool {
        Self::is_junk(self, unit)
    }

    fn read(&self, register: Reg) -> u128 {
        let half = |index| u128::from(self.lane(register, element_type(register), index).known());
        if register.bits() > 64 { half(0) | half(1) << 64 } else { half(0) }
    }

    fn write(&mut self, register: Reg, value: u128) {
        let (ty, above) = (element_type(register), Units::around(register) & !Units::of(register));
        if register.is_general() {
            self.set_r(register, value as u64);
            // The convention says nothing of an x register's top half, though writing its w clears that.
            return self.clobber(above, self.world.steps as u32 | 1 << 30);
        }
        for half in 0..register.bits().div_ceil(64) {
            self.set_lane(register, ty, half, (value >> (64 * half)) as u64);
        }
    }

    fn drop_claim(&mut self) {
        Self::drop_claim(self);
    }

    fn changed_mode(&self, set_by_ir: Option<u32>) -> Option<String> {
        let changed = Self::unit(self, units::FPCR) ^ set_by_ir.unwrap_or(0);
        let (name, _) = MODES.iter().find(|(_, bits)| changed & bits != 0)?;
        let fault = if set_by_ir.is_some() { "is not what the IR sets" } else { "is left changed" };
        Some(format!("{name} {fault} in the FPCR"))
    }
}

impl Executable for Linked {
    type Cpu = Cpu;

    fn layout(&self) -> &Layout {
        &self.code.layout
    }

    #[inline]
    fn insts(&self) -> &[Inst] {
        &self.code.insts
    }

    fn problem(&self, instruction: usize) -> Option<&Diagnostic> {
        self.code.entries.get(instruction)?.as_ref().err().map(Box::as_ref)
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn interfaces(&self) -> &Interfaces<Cpu> {
        &self.interfaces
    }

    fn place(&self, signature: &Signature) -> Result<Placement, String> {
        self.code.abi.place(signature)
    }

    fn keeping(&self, signature: Option<&Signature>) -> Keeping<Reg> {
        let Saved { general, doubles, quads } = self.code.abi.saved(signature);
        let each = |set: u32| (0..32).filter(move |number| set >> number & 1 == 1);
        let vector = |number: u8| Reg::new(Shape::scalar(if quads >> number & 1 == 1 { 128 } else { 64 }), number);
        let preserved: Vec<Reg> =
            [Reg::SP].into_iter().chain(each(general).map(Reg::x)).chain(each(doubles).map(vector)).collect();
        // The run goes on from where x30 leads. The FPSR's flags only ever gather.
        let lasting = Units::of(Reg::LR) | Units::one(units::FPCR) | Units::one(units::FPSR);
        let kept = preserved.iter().fold(lasting, |all, &register| all | Units::of(register));
        Keeping { preserved, spoiled: (!kept).iter().collect() }
    }

    fn new_cpu(&self, world: World) -> Cpu {
        let mut cpu = Cpu::new(world, &self.code.abi);
        if self.code.abi.system == System::Windows {
            let first = units::first(Reg::x(PLATFORM_REGISTER));
            cpu.set_unit(first, PLATFORM.thread_pointer as u32);
            cpu.set_unit(first + 1, (PLATFORM.thread_pointer >> 32) as u32);
        }
        cpu
    }

    fn run_private(&self, cpu: &mut Cpu, address: u64) -> Option<Result<(), &'static str>> {
        runtime::private_at(address).map(|routine| routine(cpu))
    }

    fn run_guarded(&self, cpu: &mut Cpu, instruction: usize) -> bool {
        self.null_checks.run(cpu, instruction)
    }

    fn missing_order(&self, ordered: &Ordered<'_>) -> Option<String> {
        ordering::missing_order(&self.code, ordered)
    }
}
