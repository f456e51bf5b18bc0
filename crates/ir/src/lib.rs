//! Parses and verifies textual LLVM IR, from LLVM 7 to today's.
//!
//! [`parse`] gives a [`Module`] in which every name is resolved to a dense index, every pointer is opaque, and every
//! function body is either verified or replaced by the [`Error`] that says why not.

mod attributes;
mod dominators;
mod effects;
mod error;
mod instruction;
mod intrinsic;
mod layout;
pub mod limits;
mod linking;
mod module;
mod parse;
mod signature;
mod types;
mod value;
mod verify;

pub use attributes::{Attribute, AttributeValue, Attributes, FloatClasses, IntRange};
pub use dominators::Dominators;
pub use effects::{Effects, Use};
pub use error::{Error, Position};
pub use instruction::{
    AtomicOp, BinaryOp, Call, CastOp, Flags, FloatPredicate, InlineAsm, Instruction, IntPredicate, Metadata, Op,
};
pub use layout::DataLayout;
pub use module::{Block, Body, Function, Global, Local, Module, Parameter};
pub use parse::parse;
pub use types::{FloatKind, FunctionType, StructType, Type};
pub use value::{BlockId, Expression, FunctionId, GlobalId, Operand, Value, ValueId};
