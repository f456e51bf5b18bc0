//! Instructions, their flags, and the metadata that changes their meaning.

use std::ops::{BitOr, BitOrAssign};
use std::sync::Arc;

use crate::{Attributes, BlockId, FloatClasses, FunctionId, IntRange, Operand, Position, Type, Value, ValueId};

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    /// Present unless `ty` is void, whether or not the text names the result.
    pub result: Option<ValueId>,
    pub ty: Type,
    pub op: Op,
    pub flags: Flags,
    pub metadata: Option<Box<Metadata>>,
    pub position: Position,
}

/// An operation and its operands. The result's type is on the [`Instruction`], or on a constant expression's operand.
/// An `align` of `None` means the type's ABI alignment.
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Binary {
        op: BinaryOp,
        lhs: Operand,
        rhs: Operand,
    },
    FNeg(Operand),
    Freeze(Operand),
    Cast {
        op: CastOp,
        value: Operand,
    },
    ICmp {
        predicate: IntPredicate,
        lhs: Operand,
        rhs: Operand,
    },
    FCmp {
        predicate: FloatPredicate,
        lhs: Operand,
        rhs: Operand,
    },
    Select {
        condition: Operand,
        if_true: Operand,
        if_false: Operand,
    },
    Phi(Vec<(Operand, BlockId)>),
    ExtractElement {
        vector: Operand,
        index: Operand,
    },
    InsertElement {
        vector: Operand,
        element: Operand,
        index: Operand,
    },
    /// `None` in the mask is an undef or poison lane.
    ShuffleVector {
        lhs: Operand,
        rhs: Operand,
        mask: Vec<Option<u32>>,
    },
    ExtractValue {
        aggregate: Operand,
        indices: Vec<u32>,
    },
    InsertValue {
        aggregate: Operand,
        element: Operand,
        indices: Vec<u32>,
    },
    Alloca {
        allocated: Type,
        count: Option<Operand>,
        align: Option<u64>,
    },
    Load {
        pointer: Operand,
        align: Option<u64>,
    },
    Store {
        value: Operand,
        pointer: Operand,
        align: Option<u64>,
    },
    GetElementPtr {
        source: Type,
        pointer: Operand,
        indices: Vec<Operand>,
    },
    AtomicRmw {
        op: AtomicOp,
        pointer: Operand,
        value: Operand,
        align: Option<u64>,
    },
    CmpXchg {
        pointer: Operand,
        expected: Operand,
        replacement: Operand,
        align: Option<u64>,
    },
    Fence,
    Call(Box<Call>),
    VaArg(Operand),
    Ret(Option<Operand>),
    Br(BlockId),
    CondBr {
        condition: Operand,
        if_true: BlockId,
        if_false: BlockId,
    },
    /// Each case's operand is an integer literal.
    Switch {
        value: Operand,
        default: BlockId,
        cases: Vec<(Operand, BlockId)>,
    },
    IndirectBr {
        address: Operand,
        targets: Vec<BlockId>,
    },
    Invoke {
        call: Box<Call>,
        normal: BlockId,
        unwind: BlockId,
    },
    Unreachable,
    /// `callbr` and exception handling, which are read and verified but have no model.
    Unmodelled {
        name: &'static str,
        operands: Vec<Operand>,
        successors: Vec<BlockId>,
        terminator: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// For inline asm, a null pointer.
    pub callee: Operand,
    pub asm: Option<InlineAsm>,
    pub arguments: Vec<Operand>,
    /// One for each argument.
    pub argument_attributes: Vec<Attributes>,
    pub result_attributes: Attributes,
    pub attributes: Attributes,
    /// As spelled, such as `fastcc` or `cc 10`; `ccc` when the text has none.
    pub convention: Arc<str>,
    /// For a variadic callee, how many of the arguments are its named parameters.
    pub fixed_arguments: Option<usize>,
    /// Operand bundles, by tag.
    pub bundles: Vec<(String, Vec<Operand>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InlineAsm {
    pub text: String,
    pub constraints: String,
    pub side_effects: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata {
    /// `!range`; empty without it.
    pub range: Vec<IntRange>,
    /// `!fpmath`, in ULPs.
    pub fpmath: Option<f32>,
    pub nonnull: bool,
    pub noundef: bool,
    pub invariant_load: bool,
    /// The ordering and scope of an atomic instruction or a fence.
    pub atomicity: Option<lanestep_target::Atomicity>,
    /// Equal for accesses with the same `!tbaa` tag, which may be to the same memory.
    pub access_tag: Option<usize>,
    /// Whether `!noalias` or the like promises that other accesses are to other memory.
    pub restricts_aliasing: bool,
    pub align: Option<u64>,
    pub dereferenceable: Option<u64>,
    pub nofpclass: FloatClasses,
    /// `!noalias.addrspace`: address spaces that the pointer is not in.
    pub excluded_address_spaces: Vec<IntRange>,
    /// The names of the `!amdgpu.*` marks, such as `amdgpu.ignore.denormal.mode`.
    pub target_marks: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u32);

impl Flags {
    pub const NONE: Flags = Flags(0);
    pub const NUW: Flags = Flags(1);
    pub const NSW: Flags = Flags(1 << 1);
    pub const EXACT: Flags = Flags(1 << 2);
    pub const DISJOINT: Flags = Flags(1 << 3);
    pub const NNEG: Flags = Flags(1 << 4);
    pub const SAMESIGN: Flags = Flags(1 << 5);
    pub const NUSW: Flags = Flags(1 << 6);
    /// Implies [`Flags::NUSW`].
    pub const INBOUNDS: Flags = Flags(1 << 7 | 1 << 6);
    pub const NNAN: Flags = Flags(1 << 8);
    pub const NINF: Flags = Flags(1 << 9);
    pub const NSZ: Flags = Flags(1 << 10);
    pub const ARCP: Flags = Flags(1 << 11);
    pub const CONTRACT: Flags = Flags(1 << 12);
    pub const AFN: Flags = Flags(1 << 13);
    pub const REASSOC: Flags = Flags(1 << 14);
    /// All seven fast-math flags.
    pub const FAST: Flags = Flags(0x7f << 8);
    pub const VOLATILE: Flags = Flags(1 << 15);
    /// On a load or store.
    pub const ATOMIC: Flags = Flags(1 << 16);
    pub const WEAK: Flags = Flags(1 << 17);
    pub const TAIL: Flags = Flags(1 << 18);
    pub const MUSTTAIL: Flags = Flags(1 << 19);

    pub fn contains(self, all: Flags) -> bool {
        self.0 & all.0 == all.0
    }

    pub fn intersects(self, any: Flags) -> bool {
        self.0 & any.0 != 0
    }
}

impl BitOr for Flags {
    type Output = Flags;

    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Flags) {
        self.0 |= other.0;
    }
}

macro_rules! keywords {
    ($($name:ident { $($variant:ident $text:literal)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text),*
                }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}

keywords! {
    BinaryOp {
        Add "add" Sub "sub" Mul "mul" UDiv "udiv" SDiv "sdiv" URem "urem" SRem "srem"
        Shl "shl" LShr "lshr" AShr "ashr" And "and" Or "or" Xor "xor"
        FAdd "fadd" FSub "fsub" FMul "fmul" FDiv "fdiv" FRem "frem"
    }
    CastOp {
        Trunc "trunc" ZExt "zext" SExt "sext" FpTrunc "fptrunc" FpExt "fpext"
        FpToUi "fptoui" FpToSi "fptosi" UiToFp "uitofp" SiToFp "sitofp"
        PtrToInt "ptrtoint" PtrToAddr "ptrtoaddr" IntToPtr "inttoptr" BitCast "bitcast" AddrSpaceCast "addrspacecast"
    }
    IntPredicate { Eq "eq" Ne "ne" Ugt "ugt" Uge "uge" Ult "ult" Ule "ule" Sgt "sgt" Sge "sge" Slt "slt" Sle "sle" }
    // In LLVM's order, so `as u8` has the bits 1 for equal, 2 for greater, 4 for less and 8 for unordered.
    FloatPredicate {
        False "false" Oeq "oeq" Ogt "ogt" Oge "oge" Olt "olt" Ole "ole" One "one" Ord "ord"
        Uno "uno" Ueq "ueq" Ugt "ugt" Uge "uge" Ult "ult" Ule "ule" Une "une" True "true"
    }
    AtomicOp {
        Xchg "xchg" Add "add" Sub "sub" And "and" Nand "nand" Or "or" Xor "xor"
        Max "max" Min "min" UMax "umax" UMin "umin"
        FAdd "fadd" FSub "fsub" FMax "fmax" FMin "fmin" FMaximum "fmaximum" FMinimum "fminimum"
        FMaximumNum "fmaximumnum" FMinimumNum "fminimumnum"
        UIncWrap "uinc_wrap" UDecWrap "udec_wrap" USubCond "usub_cond" USubSat "usub_sat"
    }
}

impl BinaryOp {
    pub fn is_float(self) -> bool {
        matches!(self, Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem)
    }
}

impl Call {
    /// The callee of a direct call.
    pub fn function(&self) -> Option<FunctionId> {
        match self.callee.value {
            Value::Function(id) => Some(id),
            _ => None,
        }
    }
}

impl Op {
    /// The opcode as the text spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Op::Binary { op, .. } => op.name(),
            Op::FNeg(_) => "fneg",
            Op::Freeze(_) => "freeze",
            Op::Cast { op, .. } => op.name(),
            Op::ICmp { .. } => "icmp",
            Op::FCmp { .. } => "fcmp",
            Op::Select { .. } => "select",
            Op::Phi(_) => "phi",
            Op::ExtractElement { .. } => "extractelement",
            Op::InsertElement { .. } => "insertelement",
            Op::ShuffleVector { .. } => "shufflevector",
            Op::ExtractValue { .. } => "extractvalue",
            Op::InsertValue { .. } => "insertvalue",
            Op::Alloca { .. } => "alloca",
            Op::Load { .. } => "load",
            Op::Store { .. } => "store",
            Op::GetElementPtr { .. } => "getelementptr",
            Op::AtomicRmw { .. } => "atomicrmw",
            Op::CmpXchg { .. } => "cmpxchg",
            Op::Fence => "fence",
            Op::Call(_) => "call",
            Op::VaArg(_) => "va_arg",
            Op::Ret(_) => "ret",
            Op::Br(_) | Op::CondBr { .. } => "br",
            Op::Switch { .. } => "switch",
            Op::IndirectBr { .. } => "indirectbr",
            Op::Invoke { .. } => "invoke",
            Op::Unreachable => "unreachable",
            Op::Unmodelled { name, .. } => name,
        }
    }

    pub fn is_terminator(&self) -> bool {
        matches!(
            self,
            Op::Ret(_)
                | Op::Br(_)
                | Op::CondBr { .. }
                | Op::Switch { .. }
                | Op::IndirectBr { .. }
                | Op::Invoke { .. }
                | Op::Unreachable
                | Op::Unmodelled { terminator: true, .. }
        )
    }

    /// The call that a `call` or `invoke` makes.
    pub fn call(&self) -> Option<&Call> {
        match self {
            Op::Call(call) | Op::Invoke { call, .. } => Some(call),
            _ => None,
        }
    }

    /// Every operand, in the order of the text, except that a call's bundles and callee follow its arguments.
    pub fn operands(&self) -> Vec<&Operand> {
        match self {
            Op::FNeg(a) | Op::Freeze(a) | Op::VaArg(a) | Op::Cast { value: a, .. } => vec![a],
            Op::ExtractValue { aggregate: a, .. } | Op::Load { pointer: a, .. } => vec![a],
            Op::CondBr { condition: a, .. } | Op::IndirectBr { address: a, .. } => vec![a],
            Op::Binary { lhs, rhs, .. }
            | Op::ICmp { lhs, rhs, .. }
            | Op::FCmp { lhs, rhs, .. }
            | Op::ShuffleVector { lhs, rhs, .. } => vec![lhs, rhs],
            Op::ExtractElement { vector, index } => vec![vector, index],
            Op::InsertValue { aggregate, element, .. } => vec![aggregate, element],
            Op::Store { value, pointer, .. } => vec![value, pointer],
            Op::AtomicRmw { pointer, value, .. } => vec![pointer, value],
            Op::Select { condition, if_true, if_false } => vec![condition, if_true, if_false],
            Op::InsertElement { vector, element, index } => vec![vector, element, index],
            Op::CmpXchg { pointer, expected, replacement, .. } => vec![pointer, expected, replacement],
            Op::Alloca { count: a, .. } | Op::Ret(a) => a.iter().collect(),
            Op::Phi(incoming) => incoming.iter().map(|(value, _)| value).collect(),
            Op::GetElementPtr { pointer, indices, .. } => [pointer].into_iter().chain(indices).collect(),
            Op::Switch { value, cases, .. } => [value].into_iter().chain(cases.iter().map(|(case, _)| case)).collect(),
            Op::Call(call) | Op::Invoke { call, .. } => {
                let bundled = call.bundles.iter().flat_map(|(_, operands)| operands);
                call.arguments.iter().chain(bundled).chain([&call.callee]).collect()
            }
            Op::Unmodelled { operands, .. } => operands.iter().collect(),
            Op::Fence | Op::Br(_) | Op::Unreachable => Vec::new(),
        }
    }

    /// Where a terminator can go, once for each edge.
    pub fn successors(&self) -> Vec<BlockId> {
        match self {
            Op::Br(target) => vec![*target],
            Op::CondBr { if_true, if_false, .. } => vec![*if_true, *if_false],
            Op::Switch { default, cases, .. } => [*default].into_iter().chain(cases.iter().map(|c| c.1)).collect(),
            Op::Invoke { normal, unwind, .. } => vec![*normal, *unwind],
            Op::IndirectBr { targets, .. } | Op::Unmodelled { successors: targets, .. } => targets.clone(),
            _ => Vec::new(),
        }
    }
}
