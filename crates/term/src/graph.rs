//! Terms: a graph in which equal expressions are one node, and a node comes after its operands.

use std::rc::Rc;

use lanestep_bits::Bits;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::opaque::Function;

/// A node of some [`Terms`]. Two terms that are the same number have the same value on every input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(pub(crate) u32);

/// Operands have the result's width unless a variant says otherwise. Every operation is total, as in SMT-LIB.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Constant(Bits),
    /// An unknown. Its number means something only to whoever made it.
    Input(u64),
    Not,
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    /// By zero: all ones, or 1 for a negative dividend.
    Div {
        signed: bool,
    },
    /// By zero: the dividend.
    Rem {
        signed: bool,
    },
    /// By the width or more, every bit is shifted out.
    ShiftLeft,
    ShiftRight {
        signed: bool,
    },
    /// One bit, from two operands of any one width.
    Equal,
    /// Likewise.
    Less {
        signed: bool,
    },
    /// One bit, then the value for 1, then the value for 0. The two may be memories.
    Select,
    /// The result's width of bits, from this one up.
    Extract {
        low: u32,
    },
    SignExtend,
    /// The low part, then the high part.
    Concat,
    CountOnes,
    LeadingZeros,
    ReverseBits,
    /// A function of which only this is known: it gives equal results for equal operands.
    Opaque(u32),
    /// An unknown memory of bytes, with addresses of 64 bits.
    Memory(u64),
    /// From a memory and an address, little-endian.
    Load,
    /// The memory after a little-endian store: a memory, an address and a value.
    Store,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    pub operands: SmallVec<[Term; 3]>,
    /// In bits; 0 for a memory.
    pub width: u32,
}

/// A derived one would copy the operands one by one, and the simplifier copies many nodes.
impl Clone for Node {
    #[inline]
    fn clone(&self) -> Self {
        Self { op: self.op.clone(), operands: SmallVec::from_slice(&self.operands), width: self.width }
    }
}

#[derive(Clone, Default)]
pub struct Terms {
    nodes: Vec<Node>,
    numbers: FxHashMap<Node, Term>,
    pub(crate) functions: Vec<Rc<dyn Function>>,
}

impl Terms {
    pub fn node(&self, term: Term) -> &Node {
        &self.nodes[term.0 as usize]
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// How many nodes there are.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn width(&self, term: Term) -> u32 {
        self.node(term).width
    }

    pub fn constant(&mut self, bits: Bits) -> Term {
        let width = bits.width();
        self.intern(Op::Constant(bits), &[], width)
    }

    pub fn as_constant(&self, term: Term) -> Option<&Bits> {
        if let Op::Constant(bits) = &self.node(term).op { Some(bits) } else { None }
    }

    /// The numbers of the inputs that some terms depend on, in order.
    pub fn inputs_of(&self, roots: impl IntoIterator<Item = Term>) -> Vec<u64> {
        let mut is_needed = vec![false; self.nodes.len()];
        roots.into_iter().for_each(|root| is_needed[root.0 as usize] = true);
        let mut inputs = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if is_needed[index] {
                node.operands.iter().for_each(|operand| is_needed[operand.0 as usize] = true);
                inputs.extend(if let Op::Input(number) = node.op { Some(number) } else { None });
            }
        }
        inputs.sort_unstable();
        inputs
    }

    /// The node exactly as given. [`Terms::make`] simplifies it first.
    pub fn intern(&mut self, op: Op, operands: &[Term], width: u32) -> Term {
        *self.numbers.entry(Node { op, operands: SmallVec::from_slice(operands), width }).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Term(self.nodes.len() as u32 - 1)
        })
    }
}
