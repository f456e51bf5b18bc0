//! Where arguments and results live, as LLVM's type legalisation decides it.

mod call;
mod era;
mod frame;
pub(crate) mod image;
mod kernarg;
pub(crate) mod terms;

pub(crate) use call::shader_sgprs;
pub use call::{CallLayout, Content, Location, STACK_POINTER, Slot, WORK_ITEM_IDS, is_callee_saved};
pub use era::Era;
pub(crate) use frame::{Frame, Placed};
pub use kernarg::KernargLayout;
