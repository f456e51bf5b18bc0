//! The playground without its page.
//!
//! One value, [`Work`], holds all that a user has typed and chosen, and only an [`Action`] changes what was typed.
//! What runs (an [`Order`]), what is stored (a draft) and what is shared (a link) are views of it. Compiled and fetched
//! asm is never in it: that comes back as a [`Reply`], which a [`Tab`] keeps beside the work while it is current.
//!
//! Nothing here knows the DOM, a worker or a clock, so `tests/work/random.rs` can play whole sessions natively.

mod action;
mod aside;
mod breakpoints;
pub mod drafts;
mod example;
mod input;
pub mod link;
mod order;
pub mod progress;
mod reading;
mod service;
mod storage;
mod tab;
mod work;

pub use action::Action;
pub use aside::Aside;
pub use example::Example;
pub use input::{Entry, Field, Input};
pub use order::{Order, Starts};
pub use service::{Compiler, Question, Service, Task, Tool};
pub use storage::{Shelf, Storage, Store};
pub use tab::{File, Origin, Reply, Tab};
pub use work::{Place, Side, Source, Work};
