//! What the run loop and the calling convention need to know of either ARM.

use std::fmt::Display;
use std::ops::{DerefMut, Range};

use lanestep_machine::asm::Layout;
use lanestep_machine::{Diagnostic, Ordered, World};
use lanestep_target::Signature;
use lanestep_term::Integer;

use super::entry::Interfaces;
use crate::Chassis;
use crate::convention::{Place, Placement};
use crate::runtime::Library;

/// A chassis with registers, which the run loop sees as a row of 32-bit units.
pub trait Processor: Clone + DerefMut<Target = Chassis<Self::Address, Self::Reg>> + 'static {
    type Address: Integer + Into<u64>;
    type Reg: Copy + Display + PartialEq;
    type Location: Place;
    type Inst;

    const SP: Self::Reg;
    const LINK: Self::Reg;
    /// Brings the address of a result that is too large for registers.
    const RESULT_ADDRESS: Self::Reg;
    const SWIFT_ERROR: Self::Reg;
    /// How many core registers hold arguments.
    const ARGUMENT_REGISTERS: u8;
    /// The bits of a jump's address that pick an instruction set, and not a place.
    const STATE_BITS: u64;
    /// The unit that holds the float modes, their bits in it, and what those are between functions.
    const FLOAT_MODE: (u16, u32, u32);
    const UNIT_COUNT: u16;

    /// A whole core register.
    fn core(number: u8) -> Self::Reg;

    /// The register that is `bits` bits of a location, which is not on the stack.
    fn register_at(location: Self::Location, bits: u32) -> Self::Reg;

    fn units_of(register: Self::Reg) -> Range<u16>;

    fn unit_name(unit: u16) -> String;

    /// Where a call by this instruction comes back to, with the bits that pick its instruction set.
    fn return_address(inst: &Self::Inst) -> u64;

    /// Whether an instruction only puts a register aside, so that junk in it does no harm.
    fn only_saves(inst: &Self::Inst, register: Self::Reg) -> bool;

    /// Runs an instruction, which is followed by the one at index `next`.
    fn execute(&mut self, inst: &Self::Inst, next: usize);

    fn stack_pointer(&self) -> u64;

    fn unit(&self, unit: u16) -> u32;

    /// Writes a unit without tracing it.
    fn set_unit(&mut self, unit: u16, value: u32);

    fn is_junk(&self, unit: u16) -> bool;

    /// Fills units with junk. Each `round` gives other junk.
    fn spoil(&mut self, units: &[u16], round: u32);

    /// Reads a register as an instruction would.
    fn read(&self, register: Self::Reg) -> u128;

    /// Writes a register as an instruction would, but leaves junk in the rest of any wider one.
    fn write(&mut self, register: Self::Reg, value: u128);

    fn drop_claim(&mut self);

    /// Names a float mode that is not as the IR has set it, or else as every caller and callee expects it.
    fn changed_mode(&self, set_by_ir: Option<u32>) -> Option<String>;

    /// A register's bits, with no trace of the read.
    fn peek_register(&self, register: Self::Reg) -> u128 {
        Self::units_of(register).rev().fold(0, |high, unit| high << 32 | u128::from(self.unit(unit)))
    }

    /// Fills units with the junk that the step in progress leaves.
    fn spoil_now(&mut self, units: &[u16]) {
        self.spoil(units, self.world.steps as u32 | 1 << 31);
    }
}

/// What of a target's convention is the same for every function.
#[derive(Clone, Copy)]
pub struct Rules {
    /// What the stack pointer is aligned to at a call.
    pub stack_align: u32,
    /// The bytes below the stack pointer that a function may use.
    pub red_zone: u32,
    pub big_endian: bool,
    pub library: &'static Library,
    /// Whether asm may call routines of the library that the IR does not name.
    pub has_runtime: bool,
    /// Whether plain C functions pass floats in their own registers.
    pub hard_float: bool,
}

/// What a call does to the registers that hold no result.
pub struct Keeping<R> {
    /// The callee leaves these as they were. The stack pointer comes first.
    pub preserved: Vec<R>,
    /// It may leave anything in these units.
    pub spoiled: Vec<u16>,
}

pub struct Jump {
    /// The instruction that makes it; `None` for the return of a callee that has no asm.
    pub by: Option<usize>,
    pub target: u64,
    /// The first instruction of the function under test.
    pub entry: usize,
}

pub type Location<C> = <<C as Executable>::Cpu as Processor>::Location;
pub type Reg<C> = <<C as Executable>::Cpu as Processor>::Reg;

/// A decoded listing, shared by all its runs.
pub trait Executable: 'static {
    type Cpu: Processor;

    fn layout(&self) -> &Layout;

    fn insts(&self) -> &[<Self::Cpu as Processor>::Inst];

    /// Why an instruction did not decode.
    fn problem(&self, instruction: usize) -> Option<&Diagnostic>;

    /// Why an instruction has no definition to read.
    fn obstacle(&self, instruction: usize) -> Option<&'static str> {
        match self.layout().remark(instruction) {
            Some(_) => Some("it stands for inline asm"),
            None => (instruction >= self.insts().len() || self.problem(instruction).is_some())
                .then_some("it does not decode"),
        }
    }

    fn rules(&self) -> Rules;

    fn interfaces(&self) -> &Interfaces<Self::Cpu>;

    /// # Errors
    /// If the signature's calling convention is not modelled.
    fn place(&self, signature: &Signature) -> Result<Placement<Location<Self>>, String>;

    /// With no signature, under the usual convention.
    fn keeping(&self, signature: Option<&Signature>) -> Keeping<Reg<Self>>;

    /// A processor with junk in every register that the system does not set.
    fn new_cpu(&self, world: World) -> Self::Cpu;

    /// Runs the routine at an address if it has a convention of its own. The error is the reason for a fault.
    fn run_private(&self, cpu: &mut Self::Cpu, address: u64) -> Option<Result<(), &'static str>>;

    /// Says how a jump picks another instruction set than the code at its target is in, if it does.
    fn wrong_state(&self, _jump: Jump) -> Option<String> {
        None
    }

    /// Runs an instruction that raised [`crate::Event::Undecoded`] to get a look at the machine. False for any other.
    fn run_guarded(&self, _cpu: &mut Self::Cpu, _instruction: usize) -> bool {
        false
    }

    /// See [`lanestep_machine::Executor::missing_order`].
    fn missing_order(&self, ordered: &Ordered<'_>) -> Option<String>;
}
