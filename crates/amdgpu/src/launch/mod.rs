//! The state in which a kernel, a callable function, a shader or bare asm starts.

mod allowance;
mod caller;
mod counts;
mod descriptor;
mod infer;
mod packet;
mod plan;
mod sgprs;
mod start;

pub(crate) use allowance::Allowance;
pub(crate) use caller::AnyCaller;
pub(crate) use descriptor::Descriptor;
pub(crate) use packet::prepare_memory;
pub(crate) use plan::{Entry, Plan, mode};
pub(crate) use start::{RESULT_SLOT, RETURN_ADDRESS};
