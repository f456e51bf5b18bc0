//! Decides whether conditions on bit-vector terms can hold at once.
//!
//! The terms become a circuit in which equal gates are one gate. Each gate carries its value on some hundreds of sample
//! inputs, which shows most faults that can happen, and which words may be equal. Algebra merges the words that are.
//! What is left goes to a SAT solver, one fault at a time.
//!
//! The same question and budget give the same answer on every machine.

mod algebra;
mod application;
mod arithmetic;
mod blast;
mod budget;
mod circuit;
mod columns;
mod compute;
mod cone;
mod division;
mod enumerate;
mod example;
mod gates;
mod glance;
mod merge;
mod question;
mod range;
mod relevance;
mod samples;
mod sat;
mod search;
mod smt;
mod strategy;
mod words;

use lanestep_term::{Term, Terms};

pub use budget::Budget;
pub use example::Example;
pub use glance::{Glance, glance};
pub use smt::{ENUMERATED, smt_lib};

#[derive(Clone, Debug)]
pub enum Answer {
    Never,
    Example(Example),
    OutOfBudget,
}

/// Can all of `given` and any of `faults` hold at once? Every term is one bit.
///
/// A question about memory is out of any budget.
pub fn solve(terms: &mut Terms, given: &[Term], faults: &[Term], budget: &mut Budget) -> Answer {
    strategy::decide(terms, given, faults, budget).0
}
