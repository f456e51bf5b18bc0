//! Ways to look at a run that several jobs need: names for its places, and the IR's values in it.

mod ir_record;
mod labels;
mod names;
mod places;
mod selection;

pub(crate) use ir_record::IrRecord;
pub(crate) use labels::{Labels, Piece, Pieces};
pub(crate) use names::Names;
pub(crate) use places::{RegisterBits, touches_memory};
pub(crate) use selection::{Shown, used_registers};
