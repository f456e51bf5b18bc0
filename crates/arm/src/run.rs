//! What the shared run loop needs to know of 32-bit ARM.

use std::ops::Range;

use lanestep_arm_common::convention::Placement;
use lanestep_arm_common::ordering;
use lanestep_arm_common::run::{Executable, Interfaces, Jump, Keeping, Processor, Rules};
use lanestep_machine::asm::Layout;
use lanestep_machine::{Diagnostic, Ordered, World};
use lanestep_target::{Convention, Signature};

use crate::cpu::{Cpu, fpscr, units};
use crate::isa::{DataType, Inst, Kind, Reg};
use crate::program::Code;
use crate::{Location, runtime};

/// r0 to r3, r12, the flags, P0, d0 to d7 and d16 to d31.
const CALLER_SAVED: u128 = 0x100f | 1 << units::APSR | 1 << units::P0 | 0xffff_ffff_0000_ffff << units::VECTORS;

/// A register in elements of at most 64 bits: their type, and their indices.
fn elements(register: Reg) -> (DataType, Range<u32>) {
    (DataType::new(Kind::Bits, register.bits().min(64)), 0..register.bits().div_ceil(64))
}

impl Processor for Cpu {
    type Address = u32;
    type Reg = Reg;
    type Location = Location;
    type Inst = Inst;

    const SP: Reg = Reg::SP;
    const LINK: Reg = Reg::LR;
    const RESULT_ADDRESS: Reg = Reg::r(0);
    const SWIFT_ERROR: Reg = Reg::r(8);
    const ARGUMENT_REGISTERS: u8 = 4;
    const STATE_BITS: u64 = 1;
    const FLOAT_MODE: (u16, u32, u32) = (units::FPSCR, fpscr::MODES, fpscr::NO_TAIL_PREDICATION);
    const UNIT_COUNT: u16 = units::VECTORS + 64;

    fn core(number: u8) -> Reg {
        Reg::r(number)
    }

    fn register_at(location: Location, _: u32) -> Reg {
        match location {
            Location::R(number) => Reg::r(number),
            Location::S(number) => Reg::s(number),
            Location::D(number) => Reg::d(number),
            Location::Q(number) => Reg::q(number),
            Location::Stack(_) => Reg::NONE,
        }
    }

    fn units_of(register: Reg) -> Range<u16> {
        units::first(register)..units::first(register) + register.bits() as u16 / 32
    }

    fn unit_name(unit: u16) -> String {
        crate::inline_asm::unit_name(unit)
    }

    fn return_address(inst: &Inst) -> u64 {
        inst.return_address.into()
    }

    /// On the stack or, as Thumb-1 must for r8 to r11, in a low register.
    fn only_saves(inst: &Inst, register: Reg) -> bool {
        let stores = inst.n == Reg::SP && [inst.d, inst.e].contains(&register);
        let lowers = inst.is_thumb() && register.is_core() && register.number >= 8 && !inst.n.is_present();
        stores || lowers || inst.list.contains(register)
    }

    #[inline(always)]
    fn execute(&mut self, inst: &Inst, next: usize) {
        self.execute(inst, next);
    }

    #[inline]
    fn stack_pointer(&self) -> u64 {
        self.sp().into()
    }

    fn unit(&self, unit: u16) -> u32 {
        self.unit(unit)
    }

    fn set_unit(&mut self, unit: u16, value: u32) {
        self.set_unit(unit, value);
    }

    fn is_junk(&self, unit: u16) -> bool {
        self.is_junk(unit)
    }

    fn spoil(&mut self, units: &[u16], round: u32) {
        self.clobber(units.iter().fold(0, |all, unit| all | 1 << unit), round);
    }

    fn read(&self, register: Reg) -> u128 {
        let (ty, indices) = elements(register);
        indices.map(|index| u128::from(self.lane(register, ty, index).known()) << (64 * index)).sum()
    }

    fn write(&mut self, register: Reg, value: u128) {
        if register.is_core() {
            return self.set_r(register, value as u32);
        }
        let (ty, indices) = elements(register);
        indices.for_each(|index| self.set_lane(register, ty, index, (value >> (64 * index)) as u64));
    }

    fn drop_claim(&mut self) {
        self.drop_claim();
    }

    fn changed_mode(&self, set_by_ir: Option<u32>) -> Option<String> {
        self.changed_mode(set_by_ir)
    }
}

impl Executable for Code {
    type Cpu = Cpu;

    fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline]
    fn insts(&self) -> &[Inst] {
        &self.insts
    }

    fn problem(&self, instruction: usize) -> Option<&Diagnostic> {
        self.entries.get(instruction)?.as_ref().err().map(|problem| &**problem)
    }

    fn rules(&self) -> Rules {
        let crate::Abi { stack_align, red_zone, hard_float, big_endian, .. } = self.abi;
        let (library, has_runtime) = (runtime::library(), self.has_runtime);
        Rules { stack_align, red_zone, big_endian, library, has_runtime, hard_float }
    }

    fn interfaces(&self) -> &Interfaces<Cpu> {
        &self.interfaces
    }

    fn place(&self, signature: &Signature) -> Result<Placement<Location>, String> {
        self.abi.place(signature)
    }

    fn keeping(&self, signature: Option<&Signature>) -> Keeping<Reg> {
        let has_error = signature.is_some_and(|it| it.parameters.iter().any(|it| it.has_flag("swifterror")));
        let is_swift_tail =
            signature.is_some_and(|s| matches!(&s.convention, Convention::Other(name) if name == "swifttailcc"));
        let scratch = [(8, has_error), (9, self.abi.scratch_r9), (10, is_swift_tail)];
        let core = (4..12).filter(|number| !scratch.contains(&(*number, true))).map(Reg::r);
        let preserved = [Reg::SP].into_iter().chain(core).chain((8..16).map(Reg::d)).collect();
        Keeping { preserved, spoiled: units::each(CALLER_SAVED).collect() }
    }

    fn new_cpu(&self, world: World) -> Cpu {
        Cpu::new(world, &self.abi)
    }

    fn wrong_state(&self, jump: Jump) -> Option<String> {
        self.state_clash(jump)
    }

    fn run_private(&self, cpu: &mut Cpu, address: u64) -> Option<Result<(), &'static str>> {
        runtime::run_private(cpu, address)
    }

    fn missing_order(&self, ordered: &Ordered<'_>) -> Option<String> {
        ordering::missing_order(self, ordered)
    }
}
