//! The solver's answers against evaluation, and on the identities that compiled code rests on.

mod exhaustive;
mod glances;
mod identities;
mod limits;
mod near_misses;
mod operations;
mod twins;
