//! The vocabulary of the instruction set: registers, types, conditions, definitions and decoded instructions.

pub(crate) mod condition;
mod data_type;
mod def;
mod inst;
mod register;
mod shift;
mod value;

pub(crate) use condition::{Comparison, Condition};
pub(crate) use data_type::{DataType, Kind};
pub(crate) use def::{Def, Suffix};
pub(crate) use inst::{Indexing, Inst, Operation, Predicate, Semantics};
pub(crate) use register::{Class, List, Reg};
pub(crate) use shift::{Shift, Shifted};
pub(crate) use value::{Flag, Int, LowBits, Shown, Word, signed};
