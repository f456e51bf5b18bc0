//! The ARM back end: A32 and Thumb-2, with VFP, NEON and MVE.

mod abi;
mod conditions;
mod float;
mod frame;
mod immediate;
mod integer;
mod intrinsics;
mod memory;
mod runtime;
mod selector;
mod shuffle;
mod vector;

use lanestep_arm::{Abi, Features, Placement};
use lanestep_bits::FloatFormat::{self, Double, Half, Single};
use lanestep_ir::FloatPredicate::{One, Ord, Ueq, Uno};
use lanestep_target::{Signature, Target};

use crate::arm_common::{self, Passing};
use crate::graph::{Access, Builder, FloatOp, Graph, Id, Op, Ty};
use crate::listing::Listing;
use crate::machine::{Entry, Intrinsic, Leaves, Machine, Subject};

const STACK_POINTER: u32 = 13;
const LINK: u32 = 14;

pub(crate) struct Arm<'a> {
    subject: Subject<'a>,
    abi: Abi,
    placement: Placement,
    /// Whether a word may be loaded from any address.
    unaligned: bool,
}

pub(crate) fn file_header(target: &Target) -> Result<String, String> {
    let features = Features::of(target)?;
    if target.is_big_endian() {
        Err("big-endian ARM".into())
    } else if features.is_thumb1() {
        Err("Thumb-1".into())
    } else {
        Ok(".syntax unified".into())
    }
}

impl<'a> Arm<'a> {
    pub fn new(target: &Target, subject: Subject<'a>) -> Result<Arm<'a>, String> {
        let mut abi = Abi::of(target)?;
        if subject.signature.attribute("use-soft-float") == Some("true") {
            abi.features = abi.features | Features::SOFT_FLOAT;
        }
        let unaligned = abi.features.has(Features::V7) && !abi.is_alignment_strict;
        Ok(Arm { placement: abi.place(&subject.signature)?, subject, abi, unaligned })
    }

    fn is(&self, features: Features) -> bool {
        self.abi.features.has(features)
    }

    /// Whether there are floating-point registers with these features.
    fn fpu(&self, features: Features) -> bool {
        self.abi.features.uses_fp_registers() && self.is(features)
    }

    fn neon(&self) -> bool {
        self.fpu(Features::NEON)
    }

    fn mve(&self) -> bool {
        self.fpu(Features::MVE)
    }

    fn thumb(&self) -> bool {
        self.is(Features::THUMB)
    }

    fn computes_in(&self, format: FloatFormat) -> bool {
        match format {
            Half => self.fpu(Features::FULL_FP16),
            Single => self.fpu(Features::VFP2),
            Double => self.fpu(Features::VFP2 | Features::FP64),
            FloatFormat::BFloat => false,
        }
    }

    fn has_float(&self, op: FloatOp, format: FloatFormat, ty: Ty, operand: Ty) -> bool {
        let extra = match op {
            FloatOp::Convert(_) if ty.is_vector() => false,
            FloatOp::Convert(to) if [format, to] == [Half, Single] || [format, to] == [Single, Half] => {
                return self.fpu(Features::FP16);
            }
            FloatOp::Convert(to) => self.computes_in(to),
            FloatOp::ToInt { .. } | FloatOp::FromInt { .. } if !ty.is_vector() => {
                format != Half && (if matches!(op, FloatOp::ToInt { .. }) { ty } else { operand }) == Ty::WORD
            }
            FloatOp::Compare(predicate) => {
                !(matches!(predicate, One | Ueq) || ty.is_vector() && matches!(predicate, Ord | Uno))
            }
            FloatOp::MulAdd => self.is(Features::VFP4),
            FloatOp::Div | FloatOp::Sqrt => !ty.is_vector(),
            FloatOp::Min
            | FloatOp::Max
            | FloatOp::Floor
            | FloatOp::Ceil
            | FloatOp::Trunc
            | FloatOp::RoundEven
            | FloatOp::RoundAway => {
                self.is(Features::FP_ARMV8) && (!ty.is_vector() || self.is(Features::V8) || self.mve())
            }
            FloatOp::Estimate(_) | FloatOp::Library(_) => false,
            FloatOp::Minimum | FloatOp::Maximum | FloatOp::CopySign => false,
            _ => true,
        };
        extra && self.computes_in(format) && (!ty.is_vector() || self.has_float_vectors(format))
    }

    fn has_float_vectors(&self, format: FloatFormat) -> bool {
        format != Double && self.computes_in(format) && (self.neon() || self.is(Features::MVE_FP))
    }

    fn has_vector(&self, op: Op, ty: Ty) -> bool {
        let narrow = ty.bits < 64;
        match op {
            Op::And | Op::Or | Op::Xor | Op::Select | Op::Blend | Op::ReverseBytes => true,
            Op::Add | Op::Sub | Op::AddSat { .. } | Op::SubSat { .. } => narrow || self.neon(),
            Op::Shl | Op::Shr { .. } | Op::RoundingShift { .. } | Op::SignExtend(_) => narrow || self.neon(),
            Op::Mul | Op::Min { .. } | Op::Max { .. } | Op::Abs | Op::LeadingZeros | Op::Compare(_) => narrow,
            Op::MulHigh { .. } | Op::SumLanes | Op::ReverseBits => narrow && self.mve(),
            Op::CountOnes => self.neon(),
            Op::Load(access) | Op::Store(access) => narrow && self.mve() && access.align >= access.bytes / ty.lanes,
            _ => false,
        }
    }
}

impl Machine for Arm<'_> {
    fn has(&self, graph: &Graph, op: Op, ty: Ty, args: &[Id]) -> bool {
        let operand = args.first().map_or(ty, |&arg| graph[arg].ty);
        let word = ty == Ty::WORD;
        match op {
            Op::Float(op, format) => self.has_float(op, format, ty, operand),
            _ if ty.is_vector() => self.has_vector(op, ty),
            Op::MaskLane(_) => true,
            Op::Add | Op::Sub | Op::Compare(_) => operand.bits <= 64,
            Op::And | Op::Or | Op::Xor => ty.bits <= 32,
            Op::Select => {
                word || ty == Ty::DOUBLE && args[1..].iter().any(|&arm| matches!(graph[arm].op, Op::Float(..)))
            }
            Op::Shl | Op::Shr { .. } => word || ty == Ty::DOUBLE && self.mve() && graph.constant(args[1]).is_none(),
            Op::Mul | Op::MulHigh { .. } | Op::SignExtend(_) => word,
            Op::Div { .. } => {
                let divides = self.is(if self.thumb() { Features::DIVIDE_THUMB } else { Features::DIVIDE_ARM });
                word && divides && !graph.constant(args[1]).is_some_and(u64::is_power_of_two)
            }
            Op::FunnelRight => word && args[0] == args[1],
            Op::AddSat { signed: true } | Op::SubSat { signed: true } => word && self.is(Features::DSP),
            Op::LeadingZeros => word && self.is(Features::V5T),
            Op::ReverseBytes => word && self.is(Features::V6),
            Op::ReverseBits => word && self.is(Features::V6T2),
            Op::CompareExchange(access) => self.is(Features::V7) && (access.bytes < 8 || !self.is(Features::M_PROFILE)),
            _ => false,
        }
    }

    fn expand(&self, b: &mut Builder, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        self.expand_for_arm(b, op, ty, args)
    }

    fn container(&self, lanes: u32, bits: u32, exact: bool) -> Option<Ty> {
        let worthwhile =
            if self.neon() { lanes > 1 || bits == 64 } else { self.mve() && (lanes > 2 || lanes == 2 && bits == 64) };
        arm_common::container(lanes, bits, exact, self.neon()).filter(|_| worthwhile)
    }

    fn widest_access(&self, access: Access, vector: bool) -> u32 {
        let fits = |bytes: &u32| match *bytes {
            16 => vector && (self.neon() || self.mve()),
            8 if vector => self.neon(),
            8 => access.align >= 4 && (self.fpu(Features::NONE) || self.is(Features::V7)),
            _ => self.unaligned || access.align >= *bytes,
        };
        [16, 8, 4, 2].into_iter().filter(|&bytes| bytes <= access.bytes).find(fits).unwrap_or(1)
    }

    fn stack_pointer(&self) -> u32 {
        STACK_POINTER
    }

    fn stack_space(&self) -> u32 {
        0
    }

    fn can_tear(&self, bytes: u64) -> bool {
        bytes > 4
    }

    fn fence(&self, b: &mut Builder, fence: crate::graph::Fence) {
        if self.is(Features::BARRIERS) {
            b.effect(Op::Fence(fence), Ty::WORD, &[]);
        } else {
            b.named("fence", |b| self.synchronize(b));
        }
    }

    fn stack_alignment(&self) -> u64 {
        if self.abi.apcs { 4 } else { 8 }
    }

    fn enter(&self, b: &mut Builder) -> Entry {
        let arguments = self.receive(b, &self.subject.signature, &self.placement);
        Entry { variadic: self.subject.signature.variadic_after.map(|_| vec![self.first_unnamed(b)]), ..arguments }
    }

    fn leave(&self, b: &mut Builder, result: &[Id]) {
        self.give_result(b, &self.subject.signature, &self.placement, result);
    }

    fn call(&self, b: &mut Builder, signature: &Signature, callee: Id, arguments: &[Leaves]) -> Leaves {
        self.make_call(b, signature, callee, arguments, false)
    }

    fn intrinsic(&self, b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
        vector::intrinsic(b, call).or_else(|| self.own_intrinsic(b, call))
    }

    fn assemble(&self, graph: &mut Graph, listing: &mut Listing) -> Result<Option<Vec<bool>>, String> {
        frame::assemble(self, graph, listing).map(|()| None)
    }
}
