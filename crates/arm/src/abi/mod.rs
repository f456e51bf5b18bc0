//! Where a call's arguments and result go: the AAPCS and the older APCS, as LLVM applies them to IR types.

mod allocate;
mod legalise;

use lanestep_arm_common::convention::{self, Place, callee_pops, is_apple};
use lanestep_bits::FloatFormat;
use lanestep_target::{Convention, Parameter, Scalar, Signature, Target, ValueType};

use self::allocate::{Allocator, Value};
use crate::Features;

/// A register, or a slot above the stack pointer as it is at the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    R(u8),
    S(u8),
    D(u8),
    Q(u8),
    /// A byte offset. The piece is stored there as one integer of 32 or 64 bits, in the target's byte order.
    Stack(u32),
}

impl Place for Location {
    const WIDEST_REVERSAL: u32 = 64;

    fn stack_offset(self) -> Option<u32> {
        if let Self::Stack(offset) = self { Some(offset) } else { None }
    }
}

pub type Piece = convention::Piece<Location>;
pub type Argument = convention::Argument<Location>;
pub type Placement = convention::Placement<Location>;

/// A target's calling conventions.
#[derive(Clone, Copy, Debug)]
pub struct Abi {
    pub features: Features,
    pub big_endian: bool,
    /// Whether plain C functions pass floats in VFP registers.
    pub hard_float: bool,
    /// Whether plain C functions follow the APCS, which aligns nothing beyond 4 bytes, rather than the AAPCS.
    pub apcs: bool,
    /// Whether a function may change r9, as on Apple's systems.
    pub scratch_r9: bool,
    /// What the stack pointer is aligned to at a call.
    pub stack_align: u32,
    /// The bytes below the stack pointer that a function may use.
    pub red_zone: u32,
    /// Whether the CPU faults on, or gets wrong, a word or halfword that is not aligned.
    pub is_alignment_strict: bool,
    /// Whether a barrier that orders only stores will do for a release, as it does on Apple's Swift.
    pub releases_by_store_barrier: bool,
    /// llc's `-tailcallopt`, under which a `fastcc` callee pops its arguments.
    fast_callee_pops: bool,
}

impl Abi {
    /// # Errors
    /// If the architecture or the CPU is unknown.
    pub fn of(target: &Target) -> Result<Self, String> {
        let features = Features::of(target)?;
        let apple = is_apple(target);
        let environment = target.triple.rsplit('-').next().unwrap_or_default();
        let watch = apple && target.arch_name().ends_with("v7k");
        let hard_float = match target.option("float-abi") {
            Some(choice) if choice != "default" => choice == "hard",
            _ => {
                environment.contains("eabihf")
                    || target.triple_has("windows")
                    || watch
                    || apple && target.arch_name().ends_with("v7em")
            }
        };
        let apcs = match target.option("target-abi") {
            Some(name) => name.starts_with("apcs"),
            None if environment.contains("eabi") => false,
            None => apple && !watch && !features.has(Features::M_PROFILE) || target.triple_has("netbsd"),
        };
        // llc takes its default architecture to have unaligned access, and such a target is no real CPU.
        let is_named = !target.cpu.is_empty() && target.cpu != "generic" || target.arch_name().contains('v');
        let lacks_unaligned = features.has(Features::M_PROFILE) && !features.has(Features::THUMB2)
            || is_named && !features.has(Features::V6) && !features.has(Features::NEON);
        Ok(Self {
            features,
            big_endian: target.is_big_endian(),
            hard_float,
            apcs,
            scratch_r9: apple,
            stack_align: match (watch, apcs) {
                (true, _) => 16,
                (_, true) => 4,
                _ => 8,
            },
            red_zone: if target.triple_has("windows") { 8 } else { 0 },
            is_alignment_strict: target.feature("strict-align").unwrap_or(lacks_unaligned),
            releases_by_store_barrier: target
                .feature("prefer-ishst")
                .unwrap_or(target.cpu == "swift" || target.arch_name().ends_with("v7s")),
            fast_callee_pops: target.flag("tailcallopt"),
        })
    }

    /// Places the arguments and the result of a function or a call.
    ///
    /// # Errors
    /// If the signature's calling convention is not one of ARM's.
    pub fn place(&self, signature: &Signature) -> Result<Placement, String> {
        let mut abi = *self;
        if signature.attribute("use-soft-float") == Some("true") {
            abi.features = abi.features | Features::SOFT_FLOAT;
        }
        let (apcs, vfp) = match &signature.convention {
            Convention::C | Convention::Cold => (abi.apcs, abi.hard_float && !abi.apcs),
            Convention::Fast => (abi.apcs, abi.features.has(Features::VFP2)),
            Convention::ArmApcs => (true, false),
            Convention::ArmAapcs => (false, false),
            Convention::ArmAapcsVfp => (false, true),
            Convention::Other(name) => match name.as_str() {
                "swiftcc" | "swifttailcc" => (false, true),
                "cxx_fast_tlscc" => (abi.apcs, abi.features.has(Features::VFP2)),
                "tailcc" | "preserve_mostcc" | "preserve_allcc" => (abi.apcs, abi.hard_float && !abi.apcs),
                _ => return Err(format!("the {name} calling convention")),
            },
            _ => return Err("a GPU calling convention on ARM".to_owned()),
        };
        let vfp = vfp && signature.variadic_after.is_none();

        let result = Allocator::new(apcs, vfp, abi.big_endian).result(&abi.values(&signature.result.ty));
        let result = result.filter(|_| !abi.holds_predicate(&signature.result.ty));
        let mut allocator = Allocator::new(apcs, vfp, abi.big_endian);
        if result.is_none() {
            allocator.reserve_result_address();
        }
        let arguments = signature.parameters.iter().map(|parameter| abi.argument(&mut allocator, parameter)).collect();
        let pops = callee_pops(&signature.convention, self.fast_callee_pops);
        let (stack_bytes, next_register) = (allocator.stack.bytes, allocator.next_core);
        let popped_bytes = if pops { stack_bytes.next_multiple_of(self.stack_align) } else { 0 };
        Ok(Placement { arguments, result, stack_bytes, next_register, next_vector: 0, popped_bytes })
    }

    /// MVE's predicates are legal types that no convention gives a register, so a result with one goes to memory.
    fn holds_predicate(&self, ty: &ValueType) -> bool {
        let mut found = false;
        ty.for_each_part(0, &mut |element, lanes, _| found |= element.bits() == 1 && matches!(lanes, Some(2..=16)));
        found && self.features.has(Features::MVE)
    }

    fn argument(&self, allocator: &mut Allocator, parameter: &Parameter) -> Argument {
        if let Some(size) = parameter.byval {
            return allocator.copy(size as u32, parameter.align.unwrap_or(4) as u32);
        }
        let values = self.values(&parameter.ty);
        let dedicated = parameter.flags.iter().find_map(|flag| match flag.as_str() {
            "nest" if allocator.is_base_standard() => Some(12),
            "swiftself" => Some(10),
            "swifterror" => Some(8),
            _ => None,
        });
        Argument::Pieces(match dedicated {
            Some(register) => values.iter().map(|value| value.piece(Location::R(register), 0, 32)).collect(),
            None => allocator.argument(&values, stays_together(&parameter.ty)),
        })
    }

    fn values(&self, ty: &ValueType) -> Vec<Value> {
        let mut values = Vec::new();
        let mut first_leaf = 0;
        ty.for_each_part(0, &mut |element, lanes, _| {
            let bits = u64::from(element.bits()) * u64::from(lanes.unwrap_or(1));
            let parts = legalise::parts(self.features, self.big_endian, element, lanes);
            values.extend(parts.into_iter().enumerate().map(|(index, part)| Value {
                part,
                first_leaf,
                doubleword_aligned: index == 0 && bits > 32 && !self.apcs,
                reversed: self.big_endian && part.lanes > 1 && part.slot_bits < 64,
                widened: (element, lanes) == (Scalar::Float(FloatFormat::Half), Some(1))
                    && self.features.uses_fp_registers()
                    && !self.features.has(Features::FULL_FP16),
            }));
            first_leaf += lanes.unwrap_or(1) as usize;
        });
        values
    }
}

/// Whether the hard-float convention gives a type consecutive registers or none: a homogeneous aggregate of up
/// to four floats or vectors, or an array of integers.
fn stays_together(ty: &ValueType) -> bool {
    if matches!(ty, ValueType::Array { element, .. } if matches!(**element, ValueType::Scalar(Scalar::Int(_)))) {
        return true;
    }
    let mut members = Vec::new();
    ty.for_each_part(0, &mut |element, lanes, _| {
        members.push(match (element, lanes) {
            (Scalar::Float(FloatFormat::Single | FloatFormat::Double), None) => Some((false, element.bits())),
            (_, Some(lanes)) => Some((true, element.bits().saturating_mul(lanes))).filter(|m| matches!(m.1, 64 | 128)),
            _ => None,
        });
    });
    (1..=4).contains(&members.len()) && members.iter().all(|member| member.is_some() && *member == members[0])
}
