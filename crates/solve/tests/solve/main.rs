//! The solver's answers against evaluation, and on the identities that compiled code rests on.

mod exhaustive;
mod identities;
mod limits;
mod operations;
mod twins;
