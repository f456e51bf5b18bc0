//! One definition, three readings.
//!
//! A definition is ordinary Rust over [`Value`]s, such as `(n + m + 1) >> 1`. A value is a machine integer with a tag.
//!
//! - **Run.** No value has a tag, and each operation is the integer's own. Where a loop makes its values from plain
//!   integers, the compiler sees that no tag is set, and emits what it would for the integers.
//! - **Explain.** Inside [`explaining`], operands are tagged, each operation on a tagged value notes itself, and a
//!   result can print its [`Formula`]. Conditions go the way that the integers say.
//! - **Reason.** Inside [`reasoning`], a tag is a [`Term`]: a hash-consed bit-vector expression over unknown inputs.
//!   Both ways of a condition are taken, and the integers mean nothing.
//!
//! An operator has nowhere to take a context from, so the reading in progress is kept for the thread, for as long as
//! one of those two calls lasts. No tagged value may outlive its call.
//!
//! This crate knows no instruction set and no IR.
//!
//! ```
//! use lanestep_bits::Bits;
//! use lanestep_term::{Value, explaining, reasoning};
//!
//! let average = |n: Value<u32>, m: Value<u32>| (n + m + 1) >> 1;
//! assert_eq!(average(3.into(), 6.into()).known(), 5);
//!
//! let formula = explaining(|| average(Value::operand(3, 0), Value::operand(6, 1)).formula());
//! assert_eq!(formula.text, "({0} + {1} + 1) >> 1");
//!
//! let (term, terms) = reasoning(|| average(Value::input(0), Value::input(1)).term()).unwrap();
//! let values = terms.evaluate(&|input| Bits::from_u64(32, [10, 21][input as usize]), &|_, _| 0);
//! assert_eq!(values.of(term).to_u64(), 16);
//! ```

mod evaluate;
mod formula;
mod graph;
mod ieee;
mod lower;
mod memory;
mod opaque;
mod reading;
mod simplify;
mod value;

pub use evaluate::Evaluation;
pub use formula::Formula;
pub use graph::{Node, Op, Term, Terms};
pub use ieee::{Ieee, Operation as FloatOperation, ieee_facts, is_below, is_nan};
pub use memory::Memory;
pub use opaque::{opaque, opaque_dynamic};
pub use reading::{NoTerm, explaining, failure, give_up, path, reasoning, with_terms};
pub use value::{Amount, Dynamic, Integer, Value, Word};
