//! The vocabulary of the instruction set: registers, types, conditions, definitions and decoded instructions.

pub(crate) mod condition;
mod data_type;
mod def;
mod inst;
mod register;
mod shift;

pub(crate) use condition::Condition;
pub(crate) use data_type::{DataType, Kind};
pub(crate) use def::{Def, Flow, Suffix};
pub(crate) use inst::{Indexing, Inst, Predicate, Semantics};
pub(crate) use register::{Class, List, Reg};
pub(crate) use shift::Shift;
