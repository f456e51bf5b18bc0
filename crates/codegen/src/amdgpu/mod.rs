//! The AMDGPU back end, gfx6 to gfx12. What is uniform goes to the scalar ALU, and the rest to the vector ALU.

mod abi;
mod control;
mod divergence;
mod expand;
mod float;
mod frame;
mod integer;
mod intrinsics;
mod launch;
mod memory;
mod operand;
mod ordering;
mod selector;
mod waits;

use lanestep_amdgpu::Gpu;
use lanestep_amdgpu::abi::STACK_POINTER;
use lanestep_amdgpu::memory_model::MemoryModel;
use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_target::{Convention, Signature, Target};

use crate::code::{Bank, Reg};
use crate::graph::{Access, Builder, FloatOp, Graph, Id, Op, Ty};
use crate::listing::Listing;
use crate::machine::{Entry, Intrinsic, Leaves, Machine, Subject};

const FLAT: u32 = 0;
const GLOBAL: u32 = 1;
pub(crate) const LOCAL: u32 = 3;
const CONSTANT: u32 = 4;
const PRIVATE: u32 = 5;

const fn sgprs(first: u32, width: u32) -> Reg {
    Reg::physical(Bank::General, first, width)
}

const fn vgpr(number: u32) -> Reg {
    Reg::physical(Bank::Vector, number, 1)
}

const SP: Reg = sgprs(STACK_POINTER as u32, 1);
const FP: Reg = sgprs(33, 1);
const RETURN_ADDRESS: Reg = sgprs(30, 2);
/// VCC and EXEC, by their encodings.
const VCC: u32 = 106;
const EXEC: u32 = 126;

pub(crate) struct Amdgpu<'a> {
    subject: Subject<'a>,
    target: &'a Target,
    gpu: Gpu,
    generation: u32,
    memory_model: MemoryModel,
    /// The LDS that the function and its callees use.
    local_bytes: u64,
}

fn gpu_of(target: &Target) -> Result<Gpu, String> {
    Gpu::new(target).map_err(|_| format!("the GPU {}", target.cpu))
}

pub(crate) fn file_header(target: &Target) -> Result<String, String> {
    gpu_of(target).map(|_| if target.triple_has("amdhsa") { ".amdhsa_code_object_version 6" } else { "" }.into())
}

impl<'a> Amdgpu<'a> {
    pub fn new(target: &'a Target, subject: Subject<'a>, local_bytes: u64) -> Result<Amdgpu<'a>, String> {
        let gpu = gpu_of(target)?;
        match &subject.signature.convention {
            Convention::WholeWave => Err("the amdgpu_gfx_whole_wave calling convention".to_owned()),
            Convention::Other(name) => Err(format!("the {name} calling convention")),
            _ => Ok(Amdgpu {
                subject,
                target,
                gpu,
                generation: gpu.generation(),
                memory_model: MemoryModel::new(target, gpu),
                local_bytes,
            }),
        }
    }

    fn convention(&self) -> &Convention {
        &self.subject.signature.convention
    }

    fn is_kernel(&self) -> bool {
        *self.convention() == Convention::Kernel
    }

    fn mask_words(&self) -> u32 {
        self.gpu.mask_words().into()
    }

    fn vcc(&self) -> Reg {
        sgprs(VCC, self.mask_words())
    }

    fn exec(&self) -> Reg {
        sgprs(EXEC, self.mask_words())
    }

    /// An operation on lane masks, such as `s_and_b64`.
    fn on_masks(&self, name: &str) -> String {
        let name = if name == "andn2" && self.generation >= 11 { "and_not1" } else { name };
        format!("s_{name}_b{}", self.gpu.wave_size)
    }

    /// The last of `names` whose first generation is not after this one.
    fn spelling<'n>(&self, names: &[(u32, &'n str)]) -> &'n str {
        names.iter().rfind(|name| name.0 <= self.generation).map_or("", |name| name.1)
    }

    /// MODE's bits that keep denormal inputs and results: for single precision, then for the others.
    fn denormal_modes(&self) -> [u32; 2] {
        let modes = lanestep_target::DenormalModes::new(|name| self.subject.signature.attribute(name), self.target);
        [modes.single.amdgpu_bits(), modes.others.amdgpu_bits()]
    }

    fn has_float(&self, op: FloatOp, format: FloatFormat, ty: Ty, operand: Ty) -> bool {
        let computes = format != BFloat && (format != Half || self.generation >= 8);
        match op {
            FloatOp::Add | FloatOp::Mul | FloatOp::MulAdd | FloatOp::Min | FloatOp::Max => computes,
            _ if ty.is_vector() => false,
            FloatOp::Convert(to) => matches!((format, to), (Half | Double, Single) | (Single, Half | Double)),
            FloatOp::ToInt { .. } => format.bits() > 16 && ty == Ty::WORD,
            FloatOp::FromInt { .. } => format.bits() > 16 && operand == Ty::WORD,
            FloatOp::Sub => computes && format != Double,
            FloatOp::Div | FloatOp::Estimate(_) => format.bits() > 16,
            FloatOp::Floor | FloatOp::Ceil | FloatOp::Trunc | FloatOp::RoundEven => {
                computes && (format != Double || self.generation > 6)
            }
            FloatOp::Neg | FloatOp::Abs | FloatOp::Compare(_) => computes,
            FloatOp::Sqrt | FloatOp::RoundAway | FloatOp::Library(_) => false,
            FloatOp::Minimum | FloatOp::Maximum | FloatOp::CopySign => false,
        }
    }
}

impl Machine for Amdgpu<'_> {
    fn has(&self, graph: &Graph, op: Op, ty: Ty, args: &[Id]) -> bool {
        let (operand, word) = (args.first().map_or(ty, |&arg| graph[arg].ty), ty.words() == 1);
        match op {
            Op::Float(op, format) => self.has_float(op, format, ty, operand),
            Op::And | Op::Or | Op::Xor | Op::Mul | Op::Min { .. } | Op::Max { .. } => word,
            Op::Add | Op::Sub => ty.bits <= 64,
            Op::Shl | Op::Shr { .. } => {
                word || ty == Ty::DOUBLE && graph.constant(args[1]).is_none_or(|count| count < 32)
            }
            Op::AddSat { .. } | Op::SubSat { .. } => word && self.generation >= 9,
            Op::Select => word && ty != Ty::BOOL,
            _ if ty.is_vector() => false,
            Op::Compare(_) => operand.bits <= 64,
            Op::MulHigh { .. } | Op::FunnelRight | Op::SignExtend(_) => word,
            Op::LeadingZeros | Op::TrailingZeros | Op::CountOnes | Op::ReverseBits => word,
            Op::ReverseBytes => word && self.generation >= 8,
            Op::Atomic(op, access) => {
                memory::atomic_names(op).is_some() && access.bytes >= 4 && access.space != PRIVATE
            }
            Op::CompareExchange(access) => access.bytes >= 4 && access.space != PRIVATE,
            _ => false,
        }
    }

    fn expand(&self, b: &mut Builder, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        expand::float(b, op, ty, args)
    }

    fn container(&self, lanes: u32, bits: u32, _: bool) -> Option<Ty> {
        (self.generation >= 9 && bits == 16 && lanes > 1).then_some(Ty { bits, lanes: 2 })
    }

    fn widest_access(&self, access: Access, _: bool) -> u32 {
        let fits = |&bytes: &u32| match access.space {
            LOCAL => access.align >= bytes.next_power_of_two() && (bytes <= 8 || self.generation > 6),
            // Buffer instructions see scratch swizzled, a word at a time.
            PRIVATE if !self.gpu.flat_scratch && bytes > 4 => false,
            _ => access.align >= bytes.min(4) && (bytes != 12 || self.generation > 6 && access.space != CONSTANT),
        };
        [16, 12, 8, 4, 2].into_iter().filter(|&bytes| bytes <= access.bytes).find(fits).unwrap_or(1)
    }

    fn stack_pointer(&self) -> u32 {
        SP.first
    }

    fn stack_space(&self) -> u32 {
        PRIVATE
    }

    fn is_private(&self, space: u32) -> bool {
        space == PRIVATE
    }

    fn stack_alignment(&self) -> u64 {
        16
    }

    fn enter(&self, b: &mut Builder) -> Entry {
        self.prepare_stack(b);
        if self.is_kernel() { self.load_kernel_arguments(b) } else { self.receive_arguments(b) }
    }

    fn leave(&self, b: &mut Builder, result: &[Id]) {
        b.graph.results = self.place_result(b, result);
    }

    fn call(&self, b: &mut Builder, signature: &Signature, callee: Id, arguments: &[Leaves]) -> Leaves {
        self.make_call(b, signature, callee, arguments)
    }

    fn intrinsic(&self, b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
        self.own_intrinsic(b, call)
    }

    fn cast_pointer(&self, b: &mut Builder, pointer: Id, from: u32, to: u32) -> Id {
        expand::cast_pointer(b, pointer, from, to, &|b| self.aperture(b, from))
    }

    fn assemble(&self, graph: &mut Graph, listing: &mut Listing) -> Result<Option<Vec<bool>>, String> {
        for id in graph.scheduled() {
            match graph[id].op {
                Op::Load(Access { space, .. })
                | Op::Store(Access { space, .. })
                | Op::Atomic(_, Access { space, .. })
                | Op::CompareExchange(Access { space, .. })
                    if !matches!(space, FLAT | GLOBAL | LOCAL | CONSTANT | PRIVATE) =>
                {
                    return Err(format!("memory in address space {space}"));
                }
                Op::Symbol(_) if graph[id].ty != Ty::DOUBLE => {
                    return Err("a global with a 32-bit address outside LDS".into());
                }
                Op::Flat(_) if self.generation < 9 && graph[id].args.len() == 1 => {
                    return Err("a flat pointer to scratch or LDS on this target".into());
                }
                _ => {}
            }
        }
        let flow = divergence::analyse(graph);
        frame::assemble(self, graph, &flow, listing)?;
        Ok(Some(flow.divergent))
    }
}
