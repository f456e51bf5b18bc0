//! The vocabulary of the instruction set: registers, types, conditions, definitions and decoded instructions.

mod def;
mod inst;
mod register;
mod shift;

pub(crate) use def::{Def, Suffix};
pub(crate) use inst::{Inst, Predicate, Semantics};
pub(crate) use lanestep_arm_common::definitions::{Definition, FloatLane, IntegerLane, Operation};
pub(crate) use lanestep_arm_common::{
    Comparison, Condition, DataType, Flag, Indexing, Int, Kind, LowBits, Shown, Word, condition, signed,
};
pub(crate) use register::{Class, List, Reg};
pub(crate) use shift::{Shift, Shifted};
