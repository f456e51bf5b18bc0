//! Runs the IR on an input, supplying the memory that it reads.

use std::{cell::RefCell, rc::Rc};

use lanestep_bits::Bits;
use lanestep_interp::{
    Bytes, Coverage, ExternalCall, Finished, Host, Launch, Limits, Observer, Stop, StopKind, encode,
};
use lanestep_machine::{Memory, junk};
use lanestep_target::{Address, Field, Grid, Scalar, ValueType};

use super::{input::Input, picker::Picker};
use crate::case::{IrSide, Runnable};

/// The IR's run on one input.
pub(crate) struct IrRun {
    pub outcome: Result<Rc<Finished>, Stop>,
    /// The memory at the start, with everything that the run chose.
    pub memory: Memory,
    /// What the run read of it.
    pub reads: Vec<(Address, Scalar)>,
    pub step_limit: u64,
    /// The instructions for which the referee's first guess is wrong, on whether they stand for an access with no
    /// address. A trial finds them, and every later run of the asm beside this one follows it.
    pub reversed: RefCell<Vec<u32>>,
}

/// How to run the IR.
pub(crate) struct IrOptions<'a, 'b> {
    pub step_limit: u64,
    /// Chooses the bytes that the input leaves as junk; they are added to the input.
    pub picker: Option<&'a mut Picker<'b>>,
    pub coverage: &'a mut Coverage,
    pub observer: Option<Observer<'a>>,
}

pub(crate) fn run_ir(runnable: &Runnable, ir: &IrSide, input: &mut Input, options: IrOptions<'_, '_>) -> IrRun {
    run_ir_frozen(runnable, ir, input, options, &[])
}

/// The same, with the values for some of the run's `freeze` instructions to pick.
pub(crate) fn run_ir_frozen(
    runnable: &Runnable,
    ir: &IrSide,
    input: &mut Input,
    options: IrOptions<'_, '_>,
    frozen: &[Option<Bits>],
) -> IrRun {
    let leaves = |item| (0..input.arguments.len()).flat_map(|index| input.argument(index, item)).cloned().collect();
    let arguments: Vec<Vec<Bits>> = if input.arguments.iter().all(|items| items.len() == 1) {
        vec![leaves(0)]
    } else {
        // A shader may run the rest of each quad as helpers.
        let quads = Grid { active_lanes: Grid::whole_quads(input.grid.active_lanes), ..input.grid };
        (0..input.grid.item_count()).map(|item| if quads.is_active(item) { leaves(item) } else { Vec::new() }).collect()
    };
    input.memory.reserve(if options.picker.is_some() { 32 } else { 0 });
    let mut supply = Supply {
        memory: input.initial_memory(runnable),
        chosen: &mut input.memory,
        reads: Vec::with_capacity(32),
        picker: options.picker,
        seed: input.seed.into(),
        is_hostile: input.is_hostile,
        keeps_undefined_stores: input.keeps_undefined_stores,
        frozen,
        big_endian: runnable.target.is_big_endian(),
        runnable,
    };
    let launch = Launch { grid: &input.grid, arguments: &arguments, step_limit: options.step_limit };
    let outcome = ir.program.run(&launch, &mut supply, options.coverage, options.observer).map(Rc::new);
    IrRun {
        outcome,
        memory: supply.memory,
        reads: supply.reads,
        step_limit: options.step_limit,
        reversed: RefCell::default(),
    }
}

impl IrRun {
    /// How many steps the run took, if it finished or ran out of them.
    pub fn steps(&self) -> u64 {
        match &self.outcome {
            Ok(finished) => finished.steps,
            Err(stop) if stop.kind == StopKind::Limit => self.step_limit,
            Err(_) => 0,
        }
    }
}

struct Supply<'a, 'b, 'c> {
    memory: Memory,
    chosen: &'c mut Vec<(Address, Bytes)>,
    reads: Vec<(Address, Scalar)>,
    picker: Option<&'a mut Picker<'b>>,
    seed: u64,
    is_hostile: bool,
    keeps_undefined_stores: bool,
    frozen: &'c [Option<Bits>],
    big_endian: bool,
    runnable: &'c Runnable,
}

impl Host for Supply<'_, '_, '_> {
    fn read(&mut self, address: Address, scalar: Scalar, limits: &Limits, bytes: &mut [u8]) {
        self.reads.push((address, scalar));
        let is_chosen = self.picker.as_mut().is_some_and(|picker| {
            self.memory.initialise_junk(address, bytes, |bytes| {
                bytes.copy_from_slice(&encode(&picker.element(address, scalar, limits), self.big_endian));
            })
        });
        if is_chosen {
            self.chosen.push((address, Bytes::from_slice(bytes)));
        } else {
            self.memory.peek(address, bytes);
        }
    }

    fn read_initialised(&mut self, address: Address, scalar: Scalar, limits: &Limits, bytes: &mut [u8]) {
        if self.picker.as_ref().is_some_and(|picker| picker.changes_globals()) {
            self.memory.forget(address, bytes.len() as u64);
        }
        self.read(address, scalar, limits, bytes);
    }

    fn seed(&self) -> u32 {
        self.seed as u32
    }

    fn keeps_undefined_stores(&self) -> bool {
        self.keeps_undefined_stores
    }

    fn is_hostile(&self) -> bool {
        self.is_hostile
    }

    fn frozen(&self, index: usize) -> Option<Bits> {
        self.frozen.get(index)?.clone()
    }

    fn call(&mut self, call: &ExternalCall, result: &[Scalar]) -> Vec<Bits> {
        let fields = result.iter().map(|&scalar| Field { ty: ValueType::Scalar(scalar), offset: 0 });
        junk::call_result(self.seed, call.ordinal, &ValueType::Struct(fields.collect()))
    }

    fn implicit_arguments(&self) -> u64 {
        self.runnable.implicit_arguments()
    }
}
