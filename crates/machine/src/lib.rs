//! What executors share.
//!
//! An instruction set turns an [`Assembly`] into a [`Program`] with the help of [`asm`]. A [`Launch`] of the
//! program gives an [`Executor`], which runs in a [`World`], describes its registers with [`RegisterInfo`], and
//! can tell a [`Trace`] which lanes a step read and wrote.

pub mod asm;
pub mod caller;
mod diagnostic;
pub mod disassembly;
mod executor;
mod history;
pub mod inline_asm;
mod instruction_set;
pub mod junk;
pub mod kernel;
mod launch;
mod matrices;
mod meaning;
mod memory;
mod referee;
mod registers;
pub mod spelling;
mod trace;
mod world;

pub use asm::{Assembly, SourceLine, Symbols};
pub use diagnostic::{Diagnostic, Problem, nearest};
pub use executor::{Executor, Finish, InstructionInfo, Position, Program, Stack, Stop, WaveEnd};
pub use history::History;
pub use instruction_set::InstructionSet;
pub use launch::{Launch, RegisterSetting};
pub use matrices::{Matrices, Matrix, MatrixElement};
pub use meaning::{Exit, Meaning, MemoryAccess, OneLane, Shadow, SymbolicMachine, Unit};
pub use memory::{Memory, MemoryError};
pub use referee::{
    Attempt, BarrierPlace, CallEvent, Items, Moment, Ordered, OrderedAccess, Referee, Reply, Touch, TouchKind,
};
pub use registers::{RegisterInfo, RegisterKind};
pub use trace::{Access, AccessId, AddressPart, Effect, Format, Kind, Lane, Place, Trace};
pub use world::{Coverage, Estimates, Warning, World};
