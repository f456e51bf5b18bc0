//! What 32-bit ARM and AArch64 have in common: the values and types that definitions are written over, the conditions,
//! the [`Chassis`] that each builds its processor on, [`float`]s, the [`definitions`] of NEON's lanes, and what
//! [`run`]s a function on either, with its [`runtime`].

mod chassis;
pub mod condition;
pub mod convention;
mod data_type;
pub mod definitions;
mod features;
pub mod float;
mod indexing;
pub mod intrinsics;
pub mod lanes;
pub mod macros;
pub mod notation;
pub mod ordering;
pub mod run;
pub mod runtime;
mod sum;
pub mod telling;
pub mod trials;
mod value;

pub use chassis::{Chassis, Event, Notice, Tracer};
pub use condition::{Comparison, Condition};
pub use data_type::{DataType, Kind};
pub use indexing::Indexing;
pub use sum::{Sum, Width};
pub use value::{Flag, Int, LowBits, Shown, Word, signed};
