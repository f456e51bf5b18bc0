//! A decoded program, and what it tells the views.

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_machine::asm::{Background, Layout, Listing};
use lanestep_machine::caller::{Caller, Entrance};
use lanestep_machine::{
    Assembly, Diagnostic, Executor, InstructionInfo, Launch, Memory, Program, RegisterInfo, RegisterKind, Shadow,
    TouchKind,
};
use lanestep_target::{Signature, Target};
use lanestep_term::NoTerm;
use rustc_hash::FxHashMap;

use crate::control;
use crate::gpu::Gpu;
use crate::instruction::{self, Instruction, Op, Site};
use crate::launch::{self, AnyCaller, Plan};
use crate::memory_model::{self, AccessKind, Caching, MemoryModel};
use crate::mode::Mode;
use crate::register::{AGPR, EXEC, FLAT_SCRATCH, M0, MODE, Registers, SCC, TTMP, VCC};
use crate::run::Machine;
use crate::warn::{Exposures, Undefined};

/// Past this many bad lines, the text is probably not asm at all.
const MOST_SUGGESTIONS: usize = 50;

/// Directives that a compiler prints around a function, and a few lines typed by hand do not have.
const COMPILER_DIRECTIVES: [&str; 4] = [".type", ".size", ".amdgcn_target", ".amdhsa_code_object_version"];

/// What every run of a program shares.
pub(crate) struct Code {
    pub gpu: Gpu,
    pub target: Target,
    pub layout: Layout,
    pub instructions: Vec<Instruction>,
    /// One more than the highest vector register that an instruction can reach.
    pub vgpr_count: u16,
    pub undefined: Undefined,
    pub exposures: Exposures,
    pub background: Background,
    /// For each instruction, if the IR has an atomic access or a fence.
    pub caching: Vec<Caching>,
    pub has_barrier: bool,
    pub has_compare_and_swap: bool,
}

impl Code {
    pub fn new(assembly: &Assembly) -> Result<Code, Diagnostic> {
        let gpu = Gpu::new(&assembly.target)?;
        let layout = Layout::new(assembly, Listing::parse(assembly), |_, statement| instruction::size(statement));
        let mut problems = 0;
        let decode = |index| {
            let instruction = Instruction::decode(Site { layout: &layout, index }, gpu, problems < MOST_SUGGESTIONS);
            problems += usize::from(matches!(instruction.op, Op::Refused(_)));
            instruction
        };
        let instructions: Vec<Instruction> = (0..layout.statements.len()).map(decode).collect();
        let reach = |instruction: &Instruction| {
            let vectors = instruction.uses.registers.iter().filter(|(registers, _)| registers.vector);
            let named = vectors.map(|(registers, _)| registers.indices().end).max().unwrap_or(0);
            if instruction.uses.indexed { named.max(AGPR) } else { named }
        };
        let readings = assembly.remarks.values().flat_map(|remark| &remark.readings);
        let remarked = readings.flat_map(|it| it.input_units().chain(it.outputs.iter().chain(&it.clobbers).copied()));
        let remarked = remarked.map(Registers::of_unit).filter(|it| it.vector).map(|it| it.first + 1);
        let vgpr_count = instructions.iter().map(reach).chain(remarked).max().unwrap_or(0);
        let mut background = assembly.background;
        background.is_compiled |= layout.directives.iter().any(|it| COMPILER_DIRECTIVES.contains(&it.name.as_str()));
        let statements = layout.statements.iter().take_while(|_| background.orders_memory);
        let caching = statements.map(|it| Caching::of(&it.mnemonic, &it.operands.to_ascii_lowercase(), gpu)).collect();
        let any = |test: fn(&Op) -> bool| instructions.iter().any(|instruction| test(&instruction.op));
        Ok(Code {
            gpu,
            target: assembly.target.clone(),
            vgpr_count,
            undefined: Undefined::from_comments(&assembly.lines),
            exposures: Exposures::of(&instructions, gpu),
            background,
            caching,
            has_barrier: any(|op| matches!(op, Op::Control(control::Op::Barrier { .. }))),
            has_compare_and_swap: any(|op| matches!(op, Op::Memory(op) if op.is_compare_and_swap())),
            layout,
            instructions,
        })
    }

    /// An instruction's text, for a message.
    pub fn quote(&self, instruction: usize) -> String {
        format!("`{}`", self.layout.statements[instruction])
    }

    pub fn line(&self, instruction: usize) -> u32 {
        let statements = &self.layout.statements;
        statements.get(instruction).or(statements.last()).map_or(0, |statement| statement.line)
    }
}

struct Loaded {
    code: Rc<Code>,
    /// By entry. A function is started once for each input, and working out how is the slow part.
    plans: RefCell<FxHashMap<usize, Rc<Plan>>>,
}

/// Decodes asm for the assembly's target. It fails only for an unknown GPU: a bad instruction becomes a
/// [`Program::problem`].
pub fn assemble(assembly: &Assembly) -> Result<Box<dyn Program>, Vec<Diagnostic>> {
    let code = Code::new(assembly).map_err(|problem| vec![problem])?;
    Ok(Box::new(Loaded { code: Rc::new(code), plans: RefCell::default() }))
}

impl Loaded {
    fn plan(&self, entry: usize, name: &str, signature: Option<&Signature>) -> Rc<Plan> {
        let mut plans = self.plans.borrow_mut();
        if let Some(plan) = plans.get(&entry).filter(|plan| plan.signature.as_ref() == signature) {
            return Rc::clone(plan);
        }
        let plan = Rc::new(Plan::new(&self.code, entry, name, signature));
        plans.insert(entry, Rc::clone(&plan));
        plan
    }
}

impl Program for Loaded {
    fn layout(&self) -> &Layout {
        &self.code.layout
    }

    fn problem(&self, instruction: usize) -> Option<&Diagnostic> {
        match &self.code.instructions.get(instruction)?.op {
            Op::Refused(problem) => Some(problem),
            _ => None,
        }
    }

    fn describe(&self, instruction: usize) -> InstructionInfo {
        let Code { gpu, layout, instructions, .. } = &*self.code;
        match layout.remark(instruction) {
            Some(remark) => remark.describe(),
            None => instructions[instruction].describe(&layout.statements[instruction].mnemonic, *gpu),
        }
    }

    fn read(&self, instruction: usize, shadow: &Shadow) {
        self.code.read(instruction, shadow);
    }

    fn caller(&self, entrance: &Entrance<'_>) -> Result<Box<dyn Caller>, NoTerm> {
        let plan = self.plan(entrance.entry, entrance.name, Some(entrance.signature));
        Ok(Box::new(AnyCaller::new(Rc::clone(&self.code), plan, entrance)?))
    }

    fn registers(&self) -> Vec<RegisterInfo> {
        let gpu = self.code.gpu;
        let info = |registers: Registers, group, kind| RegisterInfo {
            name: registers.to_string(),
            group,
            kind,
            first_unit: registers.unit(),
            units: registers.count.into(),
        };
        let mask = |first| {
            let kind = RegisterKind::Mask { lanes: gpu.wave_size as u8, governs: first == EXEC };
            info(Registers::scalar(first, gpu.mask_words()), "Masks", kind)
        };
        let flags =
            |unit, fields: &[_]| info(Registers::scalar(unit, 1), "Flags", RegisterKind::Flags(fields.to_vec()));
        let mut all = vec![mask(EXEC), mask(VCC), flags(SCC, &[("scc", 0, 1)]), flags(MODE, &Mode::FIELDS)];
        let spare_halves = [VCC + 1, EXEC + 1].into_iter().filter(|_| gpu.wave_size == 32);
        let scalars = (0..gpu.sgpr_count()).chain(spare_halves).chain(TTMP..=M0).chain(FLAT_SCRATCH..FLAT_SCRATCH + 2);
        all.extend(scalars.map(|sgpr| info(Registers::scalar(sgpr, 1), "Scalar", RegisterKind::Scalar)));
        let vectors = 0..if gpu.has_agprs() { 2 * AGPR } else { AGPR };
        all.extend(vectors.map(|vgpr| info(Registers::vector(vgpr, 1), "Vector", RegisterKind::PerThread)));
        all
    }

    fn assumed_units(&self, instruction: usize) -> Vec<(u16, u32)> {
        match self.code.instructions.get(instruction).map(|instruction| &instruction.op) {
            Some(Op::Memory(op)) => op.assumed_units(self.code.gpu),
            _ => Vec::new(),
        }
    }

    fn widest_access(&self, space: lanestep_target::Space) -> u64 {
        if space == lanestep_target::Space::Global { 16 } else { 4 }
    }

    fn missing_policy(&self, instruction: usize, kind: TouchKind, policy: u32) -> Option<&'static str> {
        const VOLATILE: u32 = 1 << 31;
        let Code { gpu, target, layout, .. } = &*self.code;
        let volatile = match kind {
            TouchKind::Load if policy & VOLATILE != 0 => {
                MemoryModel::new(target, *gpu).volatile_policy(AccessKind::Load)
            }
            TouchKind::Store if policy & VOLATILE != 0 => {
                MemoryModel::new(target, *gpu).volatile_policy(AccessKind::Store)
            }
            _ => "",
        };
        let statement = layout.statements.get(instruction)?;
        let level = |modifiers: &str| Caching::of("", &modifiers.to_ascii_lowercase(), *gpu).level;
        let stated = memory_model::modifiers(policy, kind == TouchKind::Update, *gpu);
        [volatile, stated].into_iter().find(|needed| level(needed) > level(&statement.operands))
    }

    fn wave_size(&self) -> u32 {
        self.code.gpu.wave_size
    }

    fn launch_layout(&self, entry: usize, name: &str, signature: &Signature) -> Option<String> {
        self.plan(entry, name, Some(signature)).kernel_sgprs().map(ToString::to_string)
    }

    fn prepare_memory(&self, launch: &Launch<'_>, memory: &mut Memory) {
        let is_bare_kernel =
            launch.signature.is_none() && self.plan(launch.entry, launch.name, None).kernel_sgprs().is_some();
        launch::prepare_memory(&self.code.target, launch, is_bare_kernel, memory);
    }

    fn start(&self, launch: &Launch<'_>, mut memory: Memory) -> Result<Box<dyn Executor>, Diagnostic> {
        let plan = self.plan(launch.entry, launch.name, launch.signature);
        let waves = plan.start_waves(&self.code, launch, &mut memory)?;
        Ok(Box::new(Machine::new(Rc::clone(&self.code), plan, launch, waves, memory)))
    }
}
