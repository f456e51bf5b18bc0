//! The vocabulary of the instruction set: registers, shifts, definitions and decoded instructions.

mod def;
mod inst;
mod register;
mod shift;

pub(crate) use def::Def;
pub(crate) use inst::{Inst, Semantics};
pub(crate) use lanestep_arm_common::{Condition, DataType, Flag, Indexing, Kind, LowBits, Shown, Word, condition};
pub(crate) use register::{Bank, Reg, Shape};
pub(crate) use shift::Shift;

/// A general register's bits. Those of a w register come with zeros above them.
pub(crate) type Doubleword = lanestep_term::Value<u64>;
