//! The machine-level SSA that the back ends select from.
//!
//! Types are only sizes: a float is the integer of its bits, and an operation on it names the format. An integer
//! narrower than its node has junk above it. Blocks take parameters in place of phis.

mod builder;
mod control;
mod fold;
mod instruction;
mod known;
mod layout;

pub(crate) use builder::{AREA_LIMIT, Builder};
pub(crate) use instruction::Bound;
use lanestep_amdgpu::memory_model::Scope;
use lanestep_bits::FloatFormat;
use lanestep_bits::lane::mask;
use lanestep_ir::{AtomicOp, FloatPredicate, IntPredicate};
pub(crate) use layout::reverse_postorder;

use crate::code::Reg;

/// A scalar, or a vector that fits a register or a tuple of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ty {
    /// Of the scalar, or of one lane.
    pub bits: u32,
    /// 0 for a scalar.
    pub lanes: u32,
}

impl Ty {
    pub const BOOL: Ty = Ty::int(1);
    pub const WORD: Ty = Ty::int(32);
    pub const DOUBLE: Ty = Ty::int(64);

    pub const fn int(bits: u32) -> Ty {
        Ty { bits, lanes: 0 }
    }

    /// The scalar that holds a value of this many bits.
    pub fn holding(bits: u32) -> Ty {
        Ty::int(if bits == 1 { 1 } else { bits.next_power_of_two().max(32) })
    }

    pub fn of_words(count: u32) -> Ty {
        Ty { bits: 32, lanes: if count == 1 { 0 } else { count } }
    }

    pub fn is_vector(self) -> bool {
        self.lanes != 0
    }

    pub fn words(self) -> u32 {
        (self.bits * self.lanes.max(1)).div_ceil(32)
    }

    pub fn half(self) -> Ty {
        Ty::int(self.bits / 2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id(pub u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a node or instruction comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub line: u32,
    /// On a node, the expansion that made it, if any.
    pub rule: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Const(u64),
    Undef,
    /// A block's parameter.
    Phi,
    /// A physical register on entry or, with an argument, after that call.
    Input(Reg),
    /// Each lane's last value of something computed in a loop that lanes leave at different times.
    Escape,
    /// The value in the first active lane.
    FirstLane,
    /// An integer from its low and high halves. Those wider than 64 bits exist only as this.
    Pair,
    Low,
    High,
    /// A vector from scalars. Every shuffle, insertion and splat is one of these.
    Build,
    Lane(u32),
    /// The truth of one lane of a vector whose lanes are all ones or all zeros.
    MaskLane(u32),
    /// The same bits as another type.
    Cast,

    Add,
    Sub,
    Mul,
    MulHigh {
        signed: bool,
    },
    Div {
        signed: bool,
    },
    Rem {
        signed: bool,
    },
    And,
    Or,
    Xor,
    /// A scalar's count is a word. Only its low byte matters, and a count of the width or more gives junk.
    Shl,
    Shr {
        signed: bool,
    },
    /// The low half of the first argument above the second, shifted right by the third modulo the width.
    FunnelRight,
    /// NEON's `vrshl`: left by a positive count, right with rounding by a negative one.
    RoundingShift {
        signed: bool,
    },
    /// Copies the highest of this many low bits into the rest.
    SignExtend(u32),
    Min {
        signed: bool,
    },
    Max {
        signed: bool,
    },
    AddSat {
        signed: bool,
    },
    SubSat {
        signed: bool,
    },
    Abs,
    /// The width, for zero; likewise `TrailingZeros`.
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    ReverseBytes,
    ReverseBits,
    /// A boolean or, for vectors, a mask.
    Compare(IntPredicate),
    /// By a boolean.
    Select,
    /// Lane by lane, by a mask.
    Blend,
    SumLanes,
    /// All the lanes folded into a scalar, with zeros above it, by the AArch64 instruction of this name.
    Across(&'static str),
    Float(FloatOp, FloatFormat),

    Symbol(u32),
    Frame(Area),
    /// Reserves this many bytes of stack, a multiple of its alignment, and gives their address.
    GrowStack,
    StackPointer,
    /// Where a function that no caller gave a stack sets one up, from its arguments.
    PrepareStack,
    /// Sets a register that the allocator does not hand out.
    SetRegister(Reg),
    /// A register that the hardware keeps, by its name in asm.
    Special(&'static str),
    /// The flat address of an offset in an address space. A second argument, if any, is the high word.
    Flat(u32),
    /// Address, and for a vector an optional mask; masked lanes read as zero.
    Load(Access),
    /// Address, value, and for a vector an optional mask.
    Store(Access),
    /// Address and value; gives the old value.
    Atomic(AtomicOp, Access),
    /// Address, expected value and replacement; gives the old value. For 16 bytes each value is two arguments, and the
    /// node and its [`Op::Output`] are the old halves, the low one first.
    CompareExchange(Access),
    /// An index into [`Graph::calls`]. A call that is `pure` goes if its results are unused.
    Call {
        site: u32,
        pure: bool,
    },
    /// An index into [`Graph::named`]. It has an argument for each operand that it reads, and no value of its own.
    Instruction {
        index: u32,
        has_effect: bool,
    },
    /// One result of the instruction that is its argument.
    Output,
    Fence(Fence),
    Barrier,
    Trap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    MulAdd,
    Neg,
    Abs,
    Sqrt,
    /// The other operand, if one is a NaN; likewise `Max`.
    Min,
    Max,
    /// A NaN, if either operand is one; likewise `Maximum`.
    Minimum,
    Maximum,
    CopySign,
    Floor,
    Ceil,
    Trunc,
    RoundEven,
    RoundAway,
    Compare(FloatPredicate),
    Convert(FloatFormat),
    /// Towards zero. Hardware that has it saturates and turns NaN into 0.
    ToInt {
        signed: bool,
    },
    FromInt {
        signed: bool,
    },
    /// An instruction that approximates, by the middle of its AMDGPU name, such as `rcp`.
    Estimate(&'static str),
    /// A function of the C library, by its name for doubles.
    Library(&'static str),
}

/// A part of the stack frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Area {
    Incoming,
    Locals,
    Outgoing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Access {
    pub space: u32,
    /// Fewer than the value has means that it, or each of its lanes, is zero-extended or truncated.
    pub bytes: u32,
    pub align: u32,
    /// Set for an atomic access too.
    pub volatile: bool,
    /// Who is to see an atomic access.
    pub scope: Option<Scope>,
    /// Its own ordering, on a machine that needs no fence for that.
    pub acquires: bool,
    pub releases: bool,
}

/// A fence, or what stands on either side of an atomic access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fence {
    pub releases: bool,
    pub acquires: bool,
    pub scope: Scope,
}

impl Access {
    pub fn aligned(space: u32, align: u64) -> Access {
        let align = align.clamp(1, 16) as u32;
        Access { space, bytes: 0, align, volatile: false, scope: None, acquires: false, releases: false }
    }

    /// The access of `bytes` that starts `offset` further on.
    pub fn at(self, offset: u64, bytes: u32) -> Access {
        Access { bytes, align: 1 << (offset | u64::from(self.align)).trailing_zeros(), ..self }
    }
}

impl Op {
    /// Whether a node has to stay though nothing uses it.
    pub fn has_effect(self) -> bool {
        match self {
            Op::Load(access) => access.volatile,
            Op::Call { pure, .. } => !pure,
            Op::Instruction { has_effect, .. } => has_effect,
            Op::Store(_) | Op::Atomic(..) | Op::CompareExchange(_) => true,
            Op::GrowStack | Op::PrepareStack | Op::SetRegister(_) | Op::Fence(_) | Op::Barrier | Op::Trap => true,
            _ => false,
        }
    }

    pub fn is_commutative(self) -> bool {
        matches!(
            self,
            Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::MulHigh { .. } | Op::Min { .. } | Op::Max { .. }
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub op: Op,
    pub ty: Ty,
    pub args: Vec<Id>,
    pub block: usize,
    pub origin: Origin,
    /// How many high bits of each lane are known to be zero.
    pub zeros: u32,
    /// How many high bits of each lane are known to be equal.
    pub signs: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub to: usize,
    pub args: Vec<Id>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub params: Vec<Id>,
    pub nodes: Vec<Id>,
    /// With a condition there are two edges, the first for true. The block that returns has none.
    pub condition: Option<Id>,
    pub edges: Vec<Edge>,
    /// The IR line of the branch or return.
    pub line: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    /// As asm spells it.
    pub name: String,
    /// Whether it is known to be in the same shared object.
    pub local: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct CallSite {
    /// Where each argument of the node goes. The one after those is the callee's address.
    pub registers: Vec<Reg>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    /// Once built, in the order of the code: the entry first, loops in one piece and the return last.
    pub blocks: Vec<Block>,
    pub results: Vec<(Id, Reg)>,
    pub symbols: Vec<Symbol>,
    pub calls: Vec<CallSite>,
    pub named: Vec<instruction::Named>,
    /// The bytes in each [`Area`].
    pub areas: [u32; 3],
}

impl std::ops::Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Graph {
    /// The value of a scalar constant, or of every defined lane of a vector.
    pub fn constant(&self, id: Id) -> Option<u64> {
        let node = &self[id];
        match node.op {
            Op::Const(value) => Some(value),
            Op::Pair if self.constant(node.args[1]) == Some(0) => self.constant(node.args[0]),
            Op::Build => {
                let defined = node.args.iter().filter(|&&lane| self[lane].op != Op::Undef);
                let mut values = defined.map(|&lane| Some(self.constant(lane)? & mask(node.ty.bits)));
                let first = values.next()??;
                values.all(|value| value == Some(first)).then_some(first)
            }
            _ => None,
        }
    }

    /// The words of a constant scalar or vector, with zero for what is undefined.
    pub fn constant_words(&self, id: Id) -> Option<Vec<u32>> {
        let node = &self[id];
        let lanes = if node.op == Op::Build { &node.args[..] } else { &[id] };
        let mut whole = 0u128;
        for &lane in lanes.iter().rev().filter(|_| node.ty.words() <= 4) {
            let value = if self[lane].op == Op::Undef { 0 } else { self.constant(lane)? };
            whole = whole.unbounded_shl(node.ty.bits) | u128::from(value & mask(node.ty.bits.min(64)));
        }
        (node.ty.words() <= 4).then(|| (0..node.ty.words()).map(|word| (whole >> (32 * word)) as u32).collect())
    }

    /// The arguments of `id`, if it is an `op`.
    pub fn matching<const N: usize>(&self, id: Id, op: Op) -> Option<[Id; N]> {
        self[id].args.as_slice().try_into().ok().filter(|_| self[id].op == op)
    }

    /// The first argument and the constant second one of `id`, if it is such an `op`.
    pub fn with_constant(&self, id: Id, op: Op) -> Option<(Id, u64)> {
        let [value, constant] = self.matching(id, op)?;
        Some((value, self.constant(constant)?))
    }

    /// What `id` is the complement of.
    pub fn inverted(&self, id: Id) -> Option<Id> {
        self.with_constant(id, Op::Xor).filter(|&(_, ones)| ones == mask(self[id].ty.bits)).map(|(value, _)| value)
    }

    /// An address as a base and a constant offset.
    pub fn base_and_offset(&self, address: Id) -> (Id, i64) {
        match self.with_constant(address, Op::Add) {
            Some((base, offset)) => (base, lanestep_bits::lane::sign_extend(offset, self[address].ty.bits)),
            None => (address, 0),
        }
    }

    /// Every node that is in a block, in order.
    pub fn scheduled(&self) -> impl Iterator<Item = Id> {
        self.blocks.iter().flat_map(|block| block.params.iter().chain(&block.nodes)).copied()
    }

    pub fn contains(&self, wanted: impl Fn(Op) -> bool) -> bool {
        self.scheduled().any(|id| wanted(self[id].op))
    }
}

/// The predicate that holds with the operands exchanged.
pub(crate) fn swapped(predicate: IntPredicate) -> IntPredicate {
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    [Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge][predicate as usize]
}

pub(crate) fn negated(predicate: IntPredicate) -> IntPredicate {
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    [Ne, Eq, Ule, Ult, Uge, Ugt, Sle, Slt, Sge, Sgt][predicate as usize]
}

pub(crate) fn is_signed(predicate: IntPredicate) -> bool {
    predicate as u8 >= IntPredicate::Sgt as u8
}

pub(crate) fn negated_float(predicate: FloatPredicate) -> FloatPredicate {
    use FloatPredicate::{False, Oeq, Oge, Ogt, Ole, Olt, One, Ord, True, Ueq, Uge, Ugt, Ule, Ult, Une, Uno};
    [True, Une, Ule, Ult, Uge, Ugt, Ueq, Uno, Ord, One, Ole, Olt, Oge, Ogt, Oeq, False][predicate as usize]
}
