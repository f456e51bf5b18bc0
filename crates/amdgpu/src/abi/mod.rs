//! Where arguments and results live, as LLVM's type legalisation decides it.

mod call;
mod kernarg;

pub use call::{CallLayout, Content, Location, STACK_POINTER, Slot, WORK_ITEM_IDS, is_callee_saved};
pub use kernarg::KernargLayout;
