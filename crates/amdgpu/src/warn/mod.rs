//! Finds what is legal but probably wrong: a missing wait, a register that nothing wrote, an LDS race.

mod races;
mod unwritten;
mod waits;

pub(crate) use races::Races;
pub(crate) use unwritten::{Undefined, unwritten};
pub(crate) use waits::Waits;
