//! A target's own intrinsics, as the instructions that they are.
//!
//! An instruction set has a table of [`Row`]s. A row turns a [`Call`] into a [`Selected`] instruction, whose registers
//! are still to be chosen. The built-in compiler allocates them. The interpreter is given an [`Intrinsics`], which
//! picks some, decodes the text and runs it on the executor.

mod buffers;
mod matrix;
mod name;
mod notation;
mod row;
mod run;

pub use buffers::{Arrangement, BufferAccess, BufferShape, Buffers, Reached};
pub use matrix::MatrixCall;
pub use name::without_types;
pub use row::{Floats, Lanes, Row};
pub use run::{Intrinsics, NoIntrinsics, Runnable, Source};

use crate::Scalar;

/// A scalar or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub element: Scalar,
    /// `None` for a scalar.
    pub lanes: Option<u32>,
}

impl Shape {
    pub fn scalar(element: Scalar) -> Self {
        Self { element, lanes: None }
    }

    pub fn leaves(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    pub fn bits(self) -> u32 {
        self.element.bits().saturating_mul(self.leaves())
    }

    pub fn words(self) -> u32 {
        self.bits().div_ceil(32)
    }

    pub fn is_float(self) -> bool {
        matches!(self.element, Scalar::Float(_))
    }

    /// Whether it is an `i1` or a vector of them.
    pub fn is_boolean(self) -> bool {
        self.element == Scalar::Int(1)
    }

    /// Lays up to 64 bits of leaves side by side, the first lowest.
    #[inline]
    pub fn pack(self, leaves: &[u64]) -> u64 {
        let (bits, mut whole, mut at) = (self.element.bits(), 0, 0);
        for leaf in leaves {
            whole |= leaf << at;
            at += bits;
        }
        whole
    }

    #[inline]
    pub fn unpack(self, whole: u64, leaves: &mut [u64]) {
        let (bits, mut at) = (self.element.bits(), 0);
        for leaf in leaves {
            *leaf = whole >> at & lanestep_bits::lane::mask(bits);
            at += bits;
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub shape: Shape,
    /// The integer that it is, or that all its lanes are, if the call says. `true` is 1.
    pub literal: Option<i64>,
}

/// What a row may know of a call. The text can declare an intrinsic with any types at all.
#[derive(Clone, Debug)]
pub struct Call<'a> {
    /// After `llvm.`, with the types at its end.
    pub name: &'a str,
    pub arguments: Vec<Argument>,
    /// One for each member of a struct.
    pub results: Vec<Shape>,
}

impl Call<'_> {
    pub fn literal(&self, argument: usize) -> Option<i64> {
        self.arguments.get(argument)?.literal
    }

    /// Where an argument's leaves start among those of all the arguments.
    pub fn first_leaf_of_argument(&self, argument: usize) -> usize {
        self.arguments[..argument].iter().map(|earlier| earlier.shape.leaves() as usize).sum()
    }

    pub fn first_leaf_of_result(&self, result: usize) -> usize {
        self.results[..result].iter().map(|earlier| earlier.leaves() as usize).sum()
    }
}

/// Which registers an operand may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// What the instruction set keeps such a value in.
    Usual,
    /// A core register, or an SGPR.
    Scalar,
    /// A VGPR.
    Vector,
    /// The first of a pair of core registers.
    Even,
    /// The second of that pair.
    Odd,
    /// The next in the instruction's run of consecutive vector registers.
    Listed,
    /// The predicate or mask register, which the text does not name: P0 or VCC.
    Implicit,
}

/// A register, or several in a row, that the instruction reads, writes or updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    /// What it holds before.
    pub argument: Option<usize>,
    /// What it holds afterwards.
    pub result: Option<usize>,
    pub shape: Shape,
    pub place: Place,
    /// It is written before the others have been read, so it must differ from them.
    pub is_early: bool,
    /// It is changed, though it is no result.
    pub is_spoilt: bool,
    /// Its argument is not read, and only shows in the lanes that a predicate switches off.
    pub is_only_kept: bool,
}

impl Operand {
    /// With no constraint.
    pub fn new(argument: Option<usize>, result: Option<usize>, shape: Shape) -> Self {
        Self { argument, result, shape, place: Place::Usual, is_early: false, is_spoilt: false, is_only_kept: false }
    }
}

/// An operand where the text names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    /// An index into [`Selected::operands`].
    pub operand: usize,
    /// 0 for its low half alone, and 1 for its high half.
    pub half: Option<u32>,
}

/// The instruction for one call.
#[derive(Clone, Debug)]
pub struct Selected {
    pub row: &'static Row,
    pub operands: Vec<Operand>,
    /// The text before each mention, and after the last. It may have several lines.
    pub texts: Vec<String>,
    pub mentions: Vec<Mention>,
}

impl Selected {
    /// The asm, with each register as `name` spells it.
    pub fn text(&self, mut name: impl FnMut(Mention) -> String) -> String {
        let names = self.mentions.iter().map(|&mention| name(mention)).chain([String::new()]);
        self.texts.iter().zip(names).map(|(text, name)| text.clone() + &name).collect()
    }
}
