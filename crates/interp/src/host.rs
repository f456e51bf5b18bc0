//! What a run takes from its caller: the launch, the world outside the function, and an optional observer.

use lanestep_bits::Bits;
use lanestep_ir::{FunctionId, ValueId};
use lanestep_target::{Address, Grid, Scalar, address};

use crate::prepare::Slot;
use crate::{ExternalCall, Lane, Limits};

/// How a run starts.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub grid: &'a Grid,
    /// The leaves of all arguments in order: one list that every work-item shares, or one for each item of the grid.
    pub arguments: &'a [Vec<Bits>],
    /// The most instructions to execute, over all work-items.
    pub step_limit: u64,
}

/// The memory and the functions outside the IR.
pub trait Host {
    /// Fills `bytes`, in memory order, with a value that is loaded as `scalar` and should respect `limits`. The spare
    /// bits of an integer that does not fill its bytes should be zero.
    ///
    /// No byte is asked for twice in a run, nor after it was written, nor if a global's initializer gives it.
    fn read(&mut self, address: Address, scalar: Scalar, limits: &Limits, bytes: &mut [u8]);

    /// May change `bytes`, which hold the initializer of a global that is not constant.
    fn read_initialised(&mut self, _address: Address, _scalar: Scalar, _limits: &Limits, _bytes: &mut [u8]) {}

    /// Whether callees, devices and other threads do all that they may. What they return and store is then
    /// [`Host::read`] from [`lanestep_target::Space::Supplied`].
    fn is_hostile(&self) -> bool {
        false
    }

    /// The value for the nth `freeze` of an open value to pick, if it is known.
    fn frozen(&self, _index: usize) -> Option<Bits> {
        None
    }

    /// The leaves of the result of a call that is not hostile, which have the types `result`.
    fn call(&mut self, call: &ExternalCall, result: &[Scalar]) -> Vec<Bits>;

    /// Whether a plain store through `undef` or `poison` is run as a volatile one, and not as undefined behaviour.
    fn keeps_undefined_stores(&self) -> bool {
        false
    }

    /// That of the stand-ins for images and interpolation.
    fn seed(&self) -> u32 {
        0
    }

    /// The address of an AMDGPU launch's implicit arguments.
    fn implicit_arguments(&self) -> u64 {
        address::KERNEL_ARGUMENTS
    }
}

/// Told of each instruction after it has run. A call of a defined function is told of when it returns.
pub type Observer<'a> = &'a mut dyn FnMut(&Executed);

/// One execution of one instruction by one work-item.
pub struct Executed<'a> {
    pub item: u32,
    /// 0 in the function under test.
    pub depth: usize,
    pub function: FunctionId,
    pub line: u32,
    /// The opcode, as the text spells it.
    pub opcode: &'static str,
    /// The value that the instruction defines, if any.
    pub value: Option<ValueId>,
    /// That value's leaves.
    pub result: &'a [Lane],
    pub(crate) operands: &'a [Slot],
    pub(crate) registers: &'a [Lane],
}

impl<'a> Executed<'a> {
    /// The leaves of each operand, in the order of the text. A phi has none.
    pub fn operands(&self) -> impl Iterator<Item = &'a [Lane]> {
        self.operands.iter().map(|slot| &self.registers[slot.range()])
    }
}
