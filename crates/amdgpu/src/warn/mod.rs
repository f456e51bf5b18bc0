//! Finds what this executor gets away with and a GPU would not: a missing wait or wait state, a race, a missing cache
//! operation, a register that nothing wrote.

mod fills;
mod hazards;
mod matrix_hazards;
mod path;
mod races;
mod timeline;
mod unwritten;
mod wait_states;
mod waits;

pub(crate) use fills::Fill;
pub(crate) use path::is_safe_path;
pub(crate) use races::{Operation, Races, Severity};
pub(crate) use timeline::{Issued, Timeline};
pub(crate) use unwritten::{Undefined, unwritten};
pub use wait_states::missing_wait_states;
pub(crate) use wait_states::{Exposures, Windows};
pub(crate) use waits::{Reach, TooEarly, Waits};
