//! Runs a row for the interpreter, in the one active lane of a wave.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use lanestep_machine::inline_asm::{self, Binder};
use lanestep_machine::{Estimates, InstructionSet, Shadow};
use lanestep_target::inline_asm::{Model, Statement};
use lanestep_target::intrinsic::{Buffers, Call, Intrinsics, MatrixCall, Row, Runnable, Shape, Source};
use lanestep_target::{Signature, Target};
use lanestep_term::{Value, give_up};

use super::Decoded;
use crate::gpu::{ALL, GFX1250, Gpu};
use crate::instruction::Op;
use crate::mode::Mode;
use crate::register::{EXEC, MODE, Registers};
use crate::valu::Workspace;
use crate::wave::Wave;

/// Two for each operand of any row.
const VGPRS: u16 = 16;
/// The interpreter adds what the function's attributes allow to be flushed, so the instruction flushes nothing.
const KEEP_SUBNORMALS: u32 = 0xf0;
const PLAIN_MODE: u32 = KEEP_SUBNORMALS | Mode::IEEE | Mode::DX10_CLAMP;

/// AMDGPU's intrinsics, for the interpreter. All the calls that it decodes share its wave.
pub struct Runner {
    gpu: Option<Gpu>,
    binder: Option<Rc<dyn Binder>>,
    unit: OnceCell<Rc<RefCell<Unit>>>,
}

struct Unit {
    wave: Wave,
    workspace: Workspace,
}

impl Runner {
    pub fn new(target: &Target) -> Self {
        Self { gpu: Gpu::new(target).ok(), binder: crate::Amdgpu.binder(target), unit: OnceCell::new() }
    }
}

impl Unit {
    fn new(gpu: Gpu) -> Self {
        let mut wave = Wave::new(gpu, VGPRS, 0, 0, 0);
        wave.set_scalar(EXEC, 2, 1);
        wave.set_sgpr(MODE, PLAIN_MODE);
        Self { wave, workspace: Workspace::new(Estimates::default()) }
    }
}

impl Intrinsics for Runner {
    fn buffers(&self) -> Option<Rc<dyn Buffers>> {
        // gfx1250 lays its descriptors out anew, which is not modelled.
        Some(Rc::new(self.gpu.filter(|gpu| !gpu.is(GFX1250))?))
    }

    fn matrix(&self, call: &Call) -> Option<MatrixCall> {
        crate::matrix::of_call(call, self.gpu?)
    }

    fn inline_asm(&self, statement: &Statement, function: &Signature) -> Result<Model, String> {
        inline_asm::prepare(self.binder.clone().ok_or("inline asm")?, statement, function)
    }

    fn decode(&self, call: &Call) -> Option<Box<dyn Runnable>> {
        // LLVM expands an intrinsic whose instruction the target lacks, so it then means what it does on the newest
        // GPU that has it.
        let others = std::iter::once_with(|| ALL.representatives().collect::<Vec<_>>().into_iter().rev()).flatten();
        let on = |gpu| Some((gpu, Decoded::new(call, gpu, |row| row.is_run)?));
        let (gpu, Decoded { selected, registers, mut ops }) = self.gpu.into_iter().chain(others).find_map(on)?;
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (operand, registers) in selected.operands.iter().zip(registers) {
            let shape = operand.shape;
            let held = |first: usize| Held { registers, shape, leaves: first..first + shape.leaves() as usize };
            inputs.extend(operand.argument.map(|argument| held(call.first_leaf_of_argument(argument))));
            outputs.extend(operand.result.map(|result| held(call.first_leaf_of_result(result))));
        }
        let every_leaf = (0..call.first_leaf_of_argument(call.arguments.len())).collect();
        let source = Source { inputs: every_leaf, ..Source::default() };
        let sources = vec![source; call.first_leaf_of_result(call.results.len())].into();
        let unit = self.unit.get_or_init(|| Rc::new(RefCell::new(Unit::new(gpu)))).clone();
        Some(Box::new(Instruction { row: selected.row, gpu, op: ops.pop()?, inputs, outputs, sources, unit }))
    }
}

/// An argument or a result in its registers.
struct Held {
    registers: Registers,
    shape: Shape,
    leaves: Range<usize>,
}

struct Instruction {
    row: &'static Row,
    gpu: Gpu,
    op: Op,
    inputs: Vec<Held>,
    outputs: Vec<Held>,
    /// A work-item's few leaves share a register, so each result counts as depending on them all.
    sources: Rc<[Source]>,
    unit: Rc<RefCell<Unit>>,
}

impl Runnable for Instruction {
    fn row(&self) -> &'static Row {
        self.row
    }

    fn run(&self, arguments: &[u64], results: &mut [u64]) -> u64 {
        let Unit { wave, workspace } = &mut *self.unit.borrow_mut();
        wave.gpu = self.gpu;
        for Held { registers, shape, leaves } in &self.inputs {
            wave.set_value(*registers, 0, shape.pack(&arguments[leaves.clone()]));
        }
        match &self.op {
            Op::Vector(op) => _ = op.execute(wave, workspace, None),
            Op::Scalar(op) => _ = op.execute(wave, None),
            _ => {}
        }
        for Held { registers, shape, leaves } in &self.outputs {
            shape.unpack(wave.value(*registers, 0), &mut results[leaves.clone()]);
        }
        0
    }

    fn terms(&self, arguments: &[Value<u64>], results: &mut [Value<u64>]) {
        let (mut wave, shadow) = (Wave::new(self.gpu, 0, 0, 0, 0), Shadow::cleared());
        wave.shadow = Some(shadow);
        wave.write(Registers::scalar(EXEC, 2), 0, 1.into());
        wave.write(Registers::scalar(MODE, 1), 0, u64::from(PLAIN_MODE).into());
        for Held { registers, shape, leaves } in &self.inputs {
            let placed = (0..).zip(&arguments[leaves.clone()]).map(|(at, leaf)| *leaf << (at * shape.element.bits()));
            wave.write(*registers, 0, placed.fold(Value::new(0), |all, leaf| all | leaf));
        }
        match &self.op {
            Op::Vector(op) => op.apply_to_first_lane(&mut wave),
            Op::Scalar(op) => _ = op.execute(&mut wave, None),
            _ => give_up("its instruction is no arithmetic"),
        }
        for Held { registers, shape, leaves } in &self.outputs {
            let (whole, bits) = (wave.read(*registers, 0), shape.element.bits());
            (0..).zip(&mut results[leaves.clone()]).for_each(|(at, leaf)| *leaf = whole.field(at * bits, bits));
        }
    }

    fn sources(&self, _: &[u64]) -> Rc<[Source]> {
        self.sources.clone()
    }
}
