//! The AArch64 back end: scalar, floating point and NEON.

mod abi;
mod arithmetic;
mod atomic;
mod conditions;
mod constants;
mod expand;
mod fields;
mod float;
mod frame;
mod intrinsics;
mod memory;
mod names;
mod peephole;
mod provenance;
mod selector;
mod shuffle;
mod vector;
mod widening;

use lanestep_aarch64::Features;
use lanestep_aarch64::{Abi, Placement, STACK_ALIGN, System};
use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_ir::FloatPredicate::{One, Ord, Ueq, Uno};
use lanestep_target::{Signature, Target};

use crate::arm_common::Passing;
use crate::graph::{Access, Builder, FloatOp, Graph, Id, Op, Ty};
use crate::listing::Listing;
use crate::machine::{Entry, Intrinsic, Leaves, Machine, Passed, Subject};
use crate::object_format::ObjectFormat;

pub(crate) struct Aarch64<'a> {
    subject: Subject<'a>,
    abi: Abi,
    placement: Placement,
    /// Whether a symbol that may be in another shared object is reached through the global offset table.
    uses_offset_table: bool,
}

pub(crate) fn object_format(target: &Target) -> Result<ObjectFormat, String> {
    Ok(format_of(Abi::of(target)?.system))
}

fn format_of(system: System) -> ObjectFormat {
    match system {
        System::Standard => ObjectFormat::Elf,
        System::Apple => ObjectFormat::MachO,
        System::Windows => ObjectFormat::Coff,
    }
}

impl<'a> Aarch64<'a> {
    pub fn new(target: &Target, subject: Subject<'a>) -> Result<Aarch64<'a>, String> {
        let abi = Abi::of(target)?;
        let uses_offset_table = match abi.system {
            System::Standard => target.option("relocation-model") == Some("pic"),
            system => system == System::Apple,
        };
        Ok(Aarch64 { placement: abi::place(&abi, &subject.signature)?, subject, abi, uses_offset_table })
    }

    fn is(&self, features: Features) -> bool {
        self.abi.features.has(features)
    }

    fn computes_in(&self, format: FloatFormat) -> bool {
        format != BFloat && (format != Half || self.is(Features::FULL_FP16))
    }

    fn has_float(&self, op: FloatOp, format: FloatFormat, ty: Ty, operand: Ty) -> bool {
        match op {
            FloatOp::Convert(to) if ty.is_vector() => {
                self.is(Features::NEON) && matches!((format, to), (Half | Double, Single) | (Single, Half | Double))
            }
            FloatOp::Convert(BFloat) => format == Single && self.is(Features::BF16),
            FloatOp::Convert(_) => format != BFloat,
            FloatOp::CopySign => self.is(Features::NEON),
            FloatOp::Compare(One | Ueq) | FloatOp::Estimate(_) | FloatOp::Library(_) => false,
            FloatOp::Compare(Ord | Uno) if ty.is_vector() => false,
            _ => self.computes_in(format) && ty.bits.max(operand.bits) <= 64,
        }
    }

    fn has_vector(graph: &Graph, op: Op, ty: Ty, args: &[Id]) -> bool {
        match op {
            Op::And | Op::Or | Op::Xor | Op::Blend | Op::Add | Op::Sub | Op::Abs | Op::Compare(_) => true,
            Op::Shl | Op::Shr { .. } | Op::SignExtend(_) | Op::AddSat { .. } | Op::SubSat { .. } => true,
            Op::ReverseBytes | Op::ReverseBits | Op::CountOnes => true,
            Op::Mul => ty.bits < 64 || ty.lanes > 1 && widening::sign_of_halves(graph, args).is_some(),
            Op::Min { .. } | Op::Max { .. } | Op::LeadingZeros => ty.bits < 64,
            _ => false,
        }
    }
}

impl Machine for Aarch64<'_> {
    fn has(&self, graph: &Graph, op: Op, ty: Ty, args: &[Id]) -> bool {
        let operand = args.first().map_or(ty, |&arg| graph[arg].ty);
        let fills_register = matches!(ty.bits, 32 | 64);
        match op {
            Op::Float(op, format) => self.has_float(op, format, ty, operand),
            _ if ty.is_vector() => Self::has_vector(graph, op, ty, args),
            Op::MaskLane(_) | Op::CompareExchange(_) => true,
            Op::Compare(_) => operand.bits <= 64,
            Op::And | Op::Or | Op::Xor => ty.bits <= 64,
            Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Shr { .. } | Op::SignExtend(_) | Op::Select => fills_register,
            Op::Abs | Op::LeadingZeros | Op::ReverseBytes | Op::ReverseBits => fills_register,
            Op::MulHigh { .. } => ty == Ty::DOUBLE,
            Op::Div { .. } => fills_register && !graph.constant(args[1]).is_some_and(u64::is_power_of_two),
            Op::FunnelRight => fills_register && (args[0] == args[1] || graph.constant(args[2]).is_some()),
            Op::Min { .. } | Op::Max { .. } | Op::CountOnes | Op::TrailingZeros => {
                fills_register && self.is(Features::CSSC)
            }
            Op::Atomic(op, _) => fills_register && Self::has_atomic(op),
            _ => false,
        }
    }

    fn expand(&self, b: &mut Builder, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        if ty.is_vector() { self.expand_vector(b, op, ty, args) } else { self.expand_scalar(b, op, ty, args) }
    }

    fn container(&self, lanes: u32, bits: u32, exact: bool) -> Option<Ty> {
        let usable = self.is(Features::NEON) && (lanes > 1 || bits == 64);
        crate::arm_common::container(lanes, bits, exact, true).filter(|_| usable)
    }

    fn widest_access(&self, access: Access, vector: bool) -> u32 {
        let widest = match (vector, self.is(Features::NEON)) {
            (false, _) => 8,
            (true, true) => 16,
            // Two words of a vector would be a vector themselves.
            (true, false) => 4,
        };
        let aligned = if self.abi.is_alignment_strict { access.align } else { widest };
        1 << access.bytes.min(widest).min(aligned).max(1).ilog2()
    }

    fn register_ty(&self) -> Ty {
        Ty::DOUBLE
    }

    fn is_big_endian(&self) -> bool {
        self.abi.big_endian
    }

    fn resizes_float_lanes(&self) -> bool {
        true
    }

    fn across(&self, op: Op, ty: Ty) -> Option<Op> {
        let name = match op {
            _ if ty.lanes < 2 => return None,
            Op::Add => "add",
            Op::Min { signed } if ty.bits < 64 => ["umin", "smin"][usize::from(signed)],
            Op::Max { signed } if ty.bits < 64 => ["umax", "smax"][usize::from(signed)],
            Op::Float(
                op @ (FloatOp::Add | FloatOp::Min | FloatOp::Max | FloatOp::Minimum | FloatOp::Maximum),
                format,
            ) => float::mnemonic(op).filter(|_| self.computes_in(format))?,
            _ => return None,
        };
        Some(Op::Across(name))
    }

    fn quad_routine(&self, b: &mut Builder, name: &str, args: &[Passed<Id>], result: Passed<Ty>) -> Option<Id> {
        self.is(Features::NEON).then(|| self.routine(b, name, args, result))
    }

    fn stack_pointer(&self) -> u32 {
        names::physical(crate::code::Bank::General, 31, 2).first
    }

    fn va_list_bytes(&self) -> u32 {
        if self.abi.system == System::Standard { 32 } else { 8 }
    }

    fn stack_space(&self) -> u32 {
        0
    }

    fn can_tear(&self, bytes: u64) -> bool {
        bytes > 8
    }

    fn orders_accesses(&self) -> bool {
        true
    }

    fn widest_atomic(&self) -> u64 {
        16
    }

    fn stack_alignment(&self) -> u64 {
        STACK_ALIGN.into()
    }

    fn enter(&self, b: &mut Builder) -> Entry {
        let entry = self.receive(b, &self.subject.signature, &self.placement);
        Entry { variadic: self.subject.signature.variadic_after.and_then(|_| self.variadic_list(b)), ..entry }
    }

    fn leave(&self, b: &mut Builder, result: &[Id]) {
        self.give_result(b, &self.subject.signature, &self.placement, result);
    }

    fn call(&self, b: &mut Builder, signature: &Signature, callee: Id, arguments: &[Leaves]) -> Leaves {
        self.make_call(b, signature, callee, arguments, false)
    }

    fn intrinsic(&self, b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
        self.own_intrinsic(b, call)
    }

    fn assemble(&self, graph: &mut Graph, listing: &mut Listing) -> Result<Option<Vec<bool>>, String> {
        frame::assemble(self, graph, listing)?;
        Ok(None)
    }
}
