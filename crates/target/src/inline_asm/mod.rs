//! Inline asm, as both sides see it.
//!
//! A template with instructions is *code*: its operands are given registers, and it runs on the executor. One with none
//! is a *comment*, which tests use to make and to watch values. It counts as a call whose arguments and results are in
//! the registers that the asm's copy of the comment names.

mod statement;

pub use statement::{Direction, Operand, Piece, Statement};

use crate::Address;

/// What the interpreter does for a statement.
pub enum Model {
    Code(Box<dyn Template>),
    Comment(Comment),
}

/// How an operand lies in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub words: u32,
    /// The lanes of a wave share the registers.
    pub is_uniform: bool,
    /// The first register holds the highest word.
    pub is_reversed: bool,
}

pub struct Comment {
    /// Stands for a callee's address. Statements that the asm could not tell apart have the same.
    pub address: u64,
    /// For each operand that can be found in the asm.
    pub bindings: Vec<Option<Binding>>,
    pub presence: Presence,
}

/// Whether the asm must show a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// There would be nothing to check.
    Ignored,
    /// It is only a compiler's marks around nothing. Where it is there, its clobbers and fixed inputs are checked.
    Optional,
    /// It names an operand.
    Required,
}

/// For each operand, its words. One that is in no register has none.
pub type Words = Vec<Vec<u32>>;

/// A template whose operands have been given registers.
pub trait Template {
    /// For each operand that is in registers.
    fn bindings(&self) -> &[Option<Binding>];

    /// The number of other ways to give out registers, in which outputs share those of inputs.
    fn sharings(&self) -> usize;

    fn run(&self, start: &Start) -> End;
}

/// The start of a template's run, in the first wave of a workgroup of its own.
pub struct Start<'a> {
    /// Below [`Start::VARIANTS`]. All that the template is not given differs between them.
    pub variant: usize,
    pub sharing: Option<usize>,
    /// Each lane that is on, in order, with its inputs.
    pub lanes: &'a [(u32, Words)],
    pub memory: &'a [(Address, Vec<u8>)],
}

impl Start<'_> {
    pub const VARIANTS: usize = 3;
}

#[derive(Default)]
pub struct End {
    /// For each lane that is on.
    pub outputs: Vec<Words>,
    pub accesses: Vec<Access>,
    pub steps: u64,
    pub flaw: Option<Flaw>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub step: u64,
    pub lane: u32,
    pub address: Address,
    pub size: u32,
    pub loads: bool,
    /// Empty unless it stores.
    pub stored: Vec<u8>,
}

/// Why a run says nothing of what the template does elsewhere.
pub enum Flaw {
    /// It computes with a register that it was not given.
    ReadsJunk,
    Misaligned,
    Faults,
    Traps,
    TooLong,
    /// The construct, by name.
    Unsupported(String),
}
