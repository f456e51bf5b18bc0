//! Which lanes of a wave take part in each step, beyond the work-items that reach it.
//!
//! `strict.wwm` asks for its operand to be computed in every lane, and `strict.wqm` in whole quads. That holds for each
//! instruction that the operand comes from, back to a `set.inactive` or a phi. A shader that takes derivatives has
//! *helpers* instead: the rest of each quad, which run all of it but for its effects.

use lanestep_ir::{Body, Call, Flags, Function, Instruction, Module, Op, Operand, Type};
use lanestep_target::Convention;
use rustc_hash::FxHashMap;

use crate::Stop;
use crate::intrinsics::without_types;

const SCRATCH: u32 = 5;
/// Intrinsics whose result is a work-item's own, and that no lane which is off could compute.
const PERSONAL: [&str; 5] = ["workitem.id", "ps.live", "live.mask", "wwm", "wqm"];

#[derive(Clone, Copy, Default)]
pub(crate) struct Attendance {
    pub extent: Extent,
    /// Others could see what it does, so helpers leave it out.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    /// Those that reach it. Helpers may be on or off.
    #[default]
    Own,
    /// Those that reach it, with the helpers among them.
    Helpers,
    Quads,
    Wave,
}

impl Attendance {
    /// Whether the work-items that reach it have to wait for each other first.
    #[inline]
    pub fn gathers(self) -> bool {
        self.is_exact || self.extent >= Extent::Quads
    }
}

/// The lanes that start to run a function.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Starters {
    /// Those that the launch has on.
    #[default]
    Launched,
    WholeWave,
    Mask(u64),
    /// As many as seven bits of a parameter say.
    Counted {
        parameter: usize,
        offset: u32,
    },
}

/// The attendance of a function's instructions.
pub(super) struct Roll<'a> {
    module: &'a Module,
    has_helpers: bool,
    /// By the index of a value.
    extents: FxHashMap<usize, Extent>,
}

impl<'a> Roll<'a> {
    pub fn new(module: &'a Module, function: &Function, body: &Body) -> Result<Self, Stop> {
        let mut pending = Vec::new();
        for (name, arguments) in calls(module, body) {
            let extent = match name {
                "wwm" | "strict.wwm" => Extent::Wave,
                "strict.wqm" => Extent::Quads,
                "wqm" => Extent::Helpers,
                _ => continue,
            };
            pending.extend(arguments.first().map(|operand| (operand, extent)));
        }
        let mut extents = FxHashMap::default();
        while let Some((operand, extent)) = pending.pop() {
            let Some((id, instruction)) = operand.local().and_then(|id| Some((id, body.definition(id)?))) else {
                continue;
            };
            if extent >= Extent::Quads && leaves_function(module, instruction) {
                return Err(Stop::unsupported("a call or inline asm in whole-wave mode").at(instruction.position.line));
            }
            if extents.get(&id.index()) >= Some(&extent) || !can_run_anywhere(module, instruction) {
                continue;
            }
            extents.insert(id.index(), extent);
            let is_set_inactive = intrinsic(module, instruction).is_some_and(|(name, _)| name == "set.inactive");
            let sources = instruction.op.operands().into_iter().skip(is_set_inactive.into());
            pending.extend(sources.map(|source| (source, extent)));
        }
        Ok(Self { module, has_helpers: has_helpers(module, function), extents })
    }

    pub fn of(&self, instruction: &Instruction) -> Attendance {
        let extent = instruction.result.and_then(|id| self.extents.get(&id.index())).copied().unwrap_or_default();
        Attendance { extent, is_exact: self.has_helpers && has_effect(self.module, instruction) }
    }
}

/// Whether llc may put a shader into whole-quad mode.
pub(super) fn has_helpers(module: &Module, function: &Function) -> bool {
    let (Convention::Shader(stage), Some(body)) = (Convention::from_keyword(&function.convention), &function.body)
    else {
        return false;
    };
    let takes_derivatives = |name: &str| {
        let is_sampled = ["image.sample", "image.gather4", "image.getlod"].iter().any(|start| name.starts_with(start));
        is_sampled && !name.split('.').any(|part| matches!(part, "l" | "lz" | "d" | "cd"))
    };
    function.attributes.has("amdgpu-ps-wqm-outputs")
        || calls(module, body).any(|(name, _)| name == "wqm" || stage == "ps" && takes_derivatives(name))
}

/// llc moves `init.exec` to the start of its block, so in the first block it holds from the start.
pub(super) fn starters(module: &Module, function: &Function, body: &Body) -> Result<Starters, Stop> {
    let convention = Convention::from_keyword(&function.convention);
    if function.convention.starts_with("amdgpu_cs_chain") {
        return Err(Stop::unsupported(format!("the {} calling convention", function.convention)));
    }
    if convention == Convention::WholeWave {
        let has_flag = function.parameters.first().is_some_and(|first| first.ty == Type::BOOL);
        return has_flag.then_some(Starters::WholeWave).ok_or(Stop::unsupported("a whole-wave function with no i1"));
    }
    let sets_exec = |(name, _): &(&str, &[Operand])| name.starts_with("init.exec");
    let first_block = body.blocks.iter().take(1).flat_map(|block| &block.instructions);
    let first = first_block.filter_map(|instruction| intrinsic(module, instruction)).find(sets_exec);
    let stated = match (calls(module, body).filter(sets_exec).count(), first) {
        (0, _) => Some(Starters::Launched),
        (1, Some((_, [mask]))) => mask.as_u64().map(Starters::Mask),
        (1, Some((_, [count, offset]))) => {
            let parameter = count.local().map(|id| id.index()).filter(|&index| index < function.parameters.len());
            let offset = offset.as_u64().filter(|&offset| offset < 32);
            parameter.zip(offset).map(|(parameter, offset)| Starters::Counted { parameter, offset: offset as u32 })
        }
        _ => None,
    };
    stated
        .filter(|&stated| stated == Starters::Launched || convention.is_entry_point())
        .ok_or(Stop::unsupported("llvm.amdgcn.init.exec, other than once at the start of a shader"))
}

/// `llvm.amdgcn.call.whole.wave`, as the call that its caller makes.
pub(super) fn whole_wave_call(module: &Module, instruction: &Instruction) -> Option<Call> {
    let ("call.whole.wave", [callee, arguments @ ..]) = intrinsic(module, instruction)? else { return None };
    let call = instruction.op.call()?;
    Some(Call {
        callee: callee.clone(),
        arguments: arguments.to_vec(),
        argument_attributes: call.argument_attributes[1..].to_vec(),
        convention: "amdgpu_gfx".into(),
        fixed_arguments: None,
        ..call.clone()
    })
}

/// The name after `llvm.amdgcn.`, and the arguments.
fn intrinsic<'m>(module: &'m Module, instruction: &'m Instruction) -> Option<(&'m str, &'m [Operand])> {
    let call = instruction.op.call()?;
    let name = without_types(&module.function(call.function()?).name).strip_prefix("llvm.amdgcn.")?;
    Some((name, &call.arguments))
}

fn calls<'m>(module: &'m Module, body: &'m Body) -> impl Iterator<Item = (&'m str, &'m [Operand])> {
    body.instructions().filter_map(|instruction| intrinsic(module, instruction))
}

fn leaves_function(module: &Module, instruction: &Instruction) -> bool {
    instruction.op.call().is_some_and(|call| call.function().is_none_or(|id| !module.function(id).is_intrinsic()))
}

fn can_run_anywhere(module: &Module, instruction: &Instruction) -> bool {
    let is_personal = match &instruction.op {
        Op::Phi(_) | Op::Alloca { .. } | Op::Freeze(_) | Op::VaArg(_) => true,
        Op::Load { pointer, .. } => pointer.ty.address_space() == Some(SCRATCH),
        _ => intrinsic(module, instruction).is_some_and(|(name, _)| PERSONAL.iter().any(|part| name.contains(part))),
    };
    !is_personal && !has_effect(module, instruction)
}

/// Whether it does more than give a value, change the work-item's own memory or steer it.
fn has_effect(module: &Module, instruction: &Instruction) -> bool {
    match &instruction.op {
        Op::Store { pointer, .. } => pointer.ty.address_space() != Some(SCRATCH),
        Op::Load { pointer, .. } => {
            instruction.flags.intersects(Flags::VOLATILE | Flags::ATOMIC) && pointer.ty.address_space() != Some(SCRATCH)
        }
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence => true,
        Op::Call(call) => match intrinsic(module, instruction) {
            Some(("kill" | "wqm.demote" | "endpgm", _)) => false,
            Some((name, _)) if name.ends_with("barrier") || name.starts_with("s.barrier") => false,
            Some((name, _)) => {
                let updates = ["atomic", "ds.f", "ds.append", "ds.consume", "ds.ordered", "call.whole.wave"];
                instruction.ty == Type::Void || updates.iter().any(|part| name.contains(part))
            }
            None => match call.function().map(|id| module.function(id)).filter(|callee| callee.is_intrinsic()) {
                Some(callee) => ["llvm.mem", "llvm.masked.s", "llvm.trap"].iter().any(|it| callee.name.starts_with(it)),
                None => true,
            },
        },
        _ => false,
    }
}
