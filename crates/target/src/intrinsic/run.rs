//! How the interpreter runs a row without knowing the instruction set. Values are the leaves of all the arguments, or
//! of all the results, in order.

use std::rc::Rc;

use lanestep_term::Value;

use super::{Buffers, Call, MatrixCall, Row};
use crate::inline_asm::{Model, Statement};
use crate::{RegisterAreas, Signature};

/// The intrinsics of one target.
pub trait Intrinsics {
    /// The instruction that a call is, decoded; `None` if no row that is run applies.
    fn decode(&self, call: &Call) -> Option<Box<dyn Runnable>>;

    /// `None` if the target has no buffer descriptors.
    fn buffers(&self) -> Option<Rc<dyn Buffers>> {
        None
    }

    /// The matrix instruction that a call is, if it is one.
    fn matrix(&self, _: &Call) -> Option<MatrixCall> {
        None
    }

    /// `None` where a `va_list` is one pointer.
    fn register_areas(&self, _function: &Signature) -> Option<RegisterAreas> {
        None
    }

    /// Prepares inline asm in a function with this signature. The error names what is not modelled.
    fn inline_asm(&self, _statement: &Statement, _function: &Signature) -> Result<Model, String> {
        Err("inline asm".to_owned())
    }
}

/// For IR that can call none.
pub struct NoIntrinsics;

impl Intrinsics for NoIntrinsics {
    fn decode(&self, _: &Call) -> Option<Box<dyn Runnable>> {
        None
    }
}

pub trait Runnable {
    fn row(&self) -> &'static Row;

    /// Gives the flags, if the row sets any: for each bit of the result, whether the flag that governs it is set.
    fn run(&self, arguments: &[u64], results: &mut [u64]) -> u64;

    /// The same as terms, inside [`lanestep_term::reasoning`].
    fn terms(&self, arguments: &[Value<u64>], results: &mut [Value<u64>]);

    /// For each leaf of the result, where it comes from. Only predicates and indices among the arguments matter.
    fn sources(&self, arguments: &[u64]) -> Rc<[Source]>;
}

/// Where one leaf of a result comes from.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The leaves of a predicate or an index that decide the rest. Unless they are known, it may be anything.
    pub deciders: Vec<usize>,
    pub inputs: Vec<usize>,
    /// It is its one input, unchanged.
    pub is_copy: bool,
}
