//! A case whose asm has been assembled.

use std::{cell::OnceCell, rc::Rc};

use lanestep_data::build;
use lanestep_interp::Limits;
use lanestep_machine::kernel::Kernel;
use lanestep_machine::{Diagnostic, InstructionInfo, Memory, Problem, Program, Warning};
use lanestep_target::{Address, Convention, Grid, Parameter, Scalar, Signature, Space, Target, address};

use super::{IrSide, Refusal, source::Asm};
use crate::{
    Message, Severity,
    inspect::{Labels, Names},
    start::{
        bare::Defaults,
        descriptors::{Descriptors, is_descriptor},
        input::Input,
        preconditions::Preconditions,
    },
};

pub(crate) struct Runnable {
    pub name: String,
    pub target: Target,
    pub program: Box<dyn Program>,
    pub entry: usize,
    /// Where it names each constant pool that it does not give. It runs on junk there, and gets no verdict.
    pub missing_pools: Vec<Diagnostic>,
    /// The asm's data and the module's globals.
    pub image: Memory,
    /// The bytes of globals that the asm defines differently.
    pub own_data: Vec<(Address, u8)>,
    /// `None` for bare asm, and for IR that cannot be read.
    pub signature: Option<Signature>,
    pub parameter_leaves: Vec<Vec<Scalar>>,
    /// What each parameter's attributes promise.
    pub limits: Vec<Limits>,
    pub required_group_size: Option<[u32; 3]>,
    /// For bare asm with a kernel descriptor.
    pub kernel: Option<Box<dyn Kernel>>,
    pub bare_defaults: OnceCell<Defaults>,
    pub preconditions: Preconditions,
    pub ir: Result<IrSide, Refusal>,
    /// Numbers that either side mentions.
    pub constants: Vec<u64>,
    pub(super) asm: Rc<Asm>,
    pub(super) labels: OnceCell<Labels>,
}

impl Runnable {
    pub fn instruction_set(&self) -> &'static dyn lanestep_machine::InstructionSet {
        lanestep_isa::of(&self.target)
    }

    pub fn parameters(&self) -> &[Parameter] {
        self.signature.as_ref().map_or(&[], |signature| &signature.parameters)
    }

    pub fn result_leaves(&self) -> Vec<Scalar> {
        self.signature.as_ref().map(|signature| signature.result.ty.leaves()).unwrap_or_default()
    }

    pub fn is_bare(&self) -> bool {
        self.signature.is_none()
    }

    /// The function's own instructions. In bare asm, those before the next function that `.type` declares.
    pub fn extent(&self) -> std::ops::Range<usize> {
        let (layout, entry) = (self.program.layout(), self.entry);
        let declared = layout.directives.iter().filter(|it| it.name == ".type" && it.arguments.contains("function"));
        let starts = declared
            .filter(|_| self.is_bare())
            .filter_map(|it| layout.entry_of(it.arguments.split(',').next()?.trim()));
        entry..starts.filter(|&start| start > entry).fold(layout.extent(entry).end, usize::min)
    }

    pub fn is_kernel(&self) -> bool {
        self.kernel.is_some()
            || self.signature.as_ref().is_some_and(|signature| signature.convention == Convention::Kernel)
    }

    /// Whether each work-item has its own value of a parameter.
    pub fn is_per_item(&self, parameter: &Parameter) -> bool {
        self.target.platform().has_waves && !self.is_kernel() && !parameter.inreg
    }

    pub fn has_per_item_pointer(&self) -> bool {
        let is_pointer = |leaf: &Scalar| matches!(leaf, Scalar::Pointer { .. });
        self.parameters()
            .iter()
            .any(|parameter| self.is_per_item(parameter) && parameter.ty.leaves().iter().any(is_pointer))
    }

    /// Where a launch's implicit arguments are.
    pub fn implicit_arguments(&self) -> u64 {
        let kernel = self.signature.as_ref().filter(|_| self.is_kernel());
        address::KERNEL_ARGUMENTS
            + kernel.map_or(0, |signature| lanestep_isa::of(&self.target).implicit_offset(&self.target, signature))
    }

    /// Where a work-item's pointer of type `leaf` leads.
    pub fn pointee(&self, leaf: Scalar, pointer: u64, grid: &Grid, item: u32) -> Address {
        let space = match (self.target.platform().has_segments, leaf) {
            (true, Scalar::Pointer { address_space: 0, .. }) => {
                return Address::flat(pointer, grid.group_of(item), item);
            }
            (true, Scalar::Pointer { address_space: 2, .. }) => Space::Region,
            (true, Scalar::Pointer { address_space: 3, .. }) => Space::Local(grid.group_of(item)),
            (true, Scalar::Pointer { address_space: 5, .. }) => Space::Private(item),
            _ => Space::Global,
        };
        Address::new(space, pointer)
    }

    /// Where the first work-item's buffer starts, if a parameter is or holds a buffer descriptor.
    pub fn buffer_of(&self, parameter: usize, input: &Input) -> Option<Address> {
        let ir = self.ir.as_ref().ok()?;
        let holds = ir.program.is_descriptor(parameter)
            || matches!(self.parameter_leaves[parameter][..], [leaf] if is_descriptor(leaf));
        let leaves = input.argument(parameter, input.grid.active_items().next().filter(|_| holds)?);
        let whole = leaves.iter().cloned().reduce(|low, high| low.concat(&high))?;
        Some(Address::global(Descriptors::of(ir)?.base(&whole)))
    }

    /// Names for what the arguments point at, and for the globals.
    pub fn names(&self, input: &Input) -> Names {
        let (mut names, grid) = (Names::default(), &input.grid);
        for (index, parameter) in self.parameters().iter().enumerate() {
            if let Some(base) = self.buffer_of(index, input) {
                names.add(base, || format!("%{}", parameter.name));
                continue;
            }
            let pointers =
                parameter.ty.leaves().into_iter().enumerate().filter(|(_, s)| matches!(s, Scalar::Pointer { .. }));
            for (leaf, scalar) in pointers {
                let mut last: Option<Address> = None;
                for item in grid.active_items() {
                    let address = self.pointee(scalar, input.argument(index, item)[leaf].to_u64(), grid, item);
                    // Work-items' pointers that lie close together are one array.
                    let distance = last.replace(address).filter(|last| last.space == address.space);
                    match distance.map(|last| last.offset.abs_diff(address.offset)) {
                        None => names.add(address, || format!("%{}", parameter.name)),
                        Some(0..=64) => {}
                        Some(_) => names.add(address, || format!("%{} of lane {item}", parameter.name)),
                    }
                }
            }
        }
        for global in self.ir.iter().flat_map(|ir| ir.program.globals().used()) {
            let pointer = Scalar::Pointer { address_space: global.address_space, bits: 64 };
            for item in (0..grid.item_count()).step_by(grid.items_per_group() as usize) {
                names.add(self.pointee(pointer, global.address, grid, item), || format!("@{}", global.name));
            }
        }
        if self.is_bare() {
            self.name_buffers(input, &mut names);
        }
        let supplied = input.memory.iter().map(|(address, _)| address.space);
        for space in std::collections::BTreeSet::from_iter(supplied) {
            let address = Address::new(space, 0);
            match space {
                Space::Supplied(0) => names.add(address, || "values stored from outside".to_owned()),
                Space::Supplied(call) => names.add(address, || format!("values from call {call}")),
                _ => {}
            }
        }
        names.add(lanestep_machine::Attempt::SINK, || "undef".to_owned());
        names.add(Address::global(address::KERNEL_ARGUMENTS), || "kernel arguments".to_owned());
        names.add(Address::global(address::DISPATCH_PACKET), || "dispatch packet".to_owned());
        names
    }

    /// What is wrong with the function's own instructions, or with the asm's labels and data.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        let layout = self.program.layout();
        layout.extent(self.entry).filter_map(|index| self.program.problem(index)).chain(layout.problems())
    }

    /// Why a run that came to its end has not finished: an assembler would not have taken the function.
    pub fn unread(&self) -> Option<&Diagnostic> {
        let layout = self.program.layout();
        let own = layout.extent(self.entry).filter_map(|index| self.program.problem(index));
        own.filter(|problem| problem.problem == Problem::Invalid).chain(layout.problems()).next()
    }

    /// An executor may step past the last statement, as a shader does when it returns.
    pub fn describe(&self, instruction: usize) -> InstructionInfo {
        self.asm_line(instruction).map(|_| self.program.describe(instruction)).unwrap_or_default()
    }

    pub fn asm_line(&self, instruction: usize) -> Option<u32> {
        self.program.layout().statements.get(instruction).map(|statement| self.written_line(statement.line))
    }

    /// The line of the asm as it was written, for a statement's or a diagnostic's.
    pub fn written_line(&self, line: u32) -> u32 {
        self.asm.text.written_line(line)
    }

    /// The IR line that the built-in compiler made an instruction from.
    pub fn compiled_from(&self, instruction: usize) -> Option<u32> {
        self.asm.origins.get(&self.asm_line(instruction)?).map(|(line, _)| *line).filter(|line| *line > 0)
    }

    /// The IR line that an instruction computes, if the compiler says or the values show it.
    pub fn ir_line(&self, instruction: usize) -> Option<u32> {
        if !self.asm.origins.is_empty() {
            return self.compiled_from(instruction);
        }
        let (ir, (_, piece)) = (self.ir.as_ref().ok()?, self.labels().after(Some(instruction)).first()?);
        // A copy of an argument computes no line.
        ir.local(piece.function, piece.value)?.definition.map(|_| piece.line)
    }

    pub fn labels(&self) -> &Labels {
        self.labels.get_or_init(|| self.ir.as_ref().map(|ir| Labels::find(self, ir)).unwrap_or_default())
    }

    /// Points a message at a statement's or a diagnostic's line.
    pub fn locate(&self, message: Message, line: u32) -> Message {
        self.asm.locate(message, line)
    }

    /// The line that a statement has, for [`Runnable::locate`].
    pub fn line_of(&self, instruction: usize) -> u32 {
        self.program.layout().statements.get(instruction).map_or(0, |statement| statement.line)
    }

    pub fn message(&self, problem: &Diagnostic) -> Message {
        self.refusal(problem).message
    }

    pub fn refusal(&self, problem: &Diagnostic) -> Refusal {
        self.asm.refusal(problem)
    }

    pub fn warning(&self, warning: &Warning) -> Message {
        let message = Message::new(Severity::Warning, &warning.message);
        self.locate(message, self.line_of(warning.instruction as usize))
    }
}

impl Asm {
    pub(super) fn locate(&self, message: Message, line: u32) -> Message {
        let asm_line = self.text.written_line(line);
        build!(Message {
            asm_line: (asm_line > 0).then_some(asm_line),
            line: self.document_lines.get(&asm_line).copied(),
            ..Message::new(message.severity, message.text + &self.text.context(line))
        })
    }

    pub(super) fn refusal(&self, problem: &Diagnostic) -> Refusal {
        let message = self.locate(Message::error(problem.to_string()), problem.line);
        Refusal { reason: problem.reason.clone(), ..Refusal::unsupported(message) }
    }
}
