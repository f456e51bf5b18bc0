//! What 32-bit ARM and AArch64 have in common: the values and types that definitions are written over, the conditions,
//! and the [`Chassis`] that each builds its processor on.

mod chassis;
pub mod condition;
mod data_type;
mod features;
mod indexing;
mod value;

pub use chassis::{Chassis, Event, Notice, Tracer};
pub use condition::{Comparison, Condition};
pub use data_type::{DataType, Kind};
pub use indexing::Indexing;
pub use value::{Flag, Int, LowBits, Shown, Word, signed};
