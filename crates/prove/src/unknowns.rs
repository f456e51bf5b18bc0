//! The inputs of a proof, and which kinds of them a term depends on.

use std::ops::BitOr;

use lanestep_term::{Dynamic, Op, Term};
use rustc_hash::FxHashMap;

use crate::logic::fold;

/// A set of kinds of input.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u32);

impl Kinds {
    /// It is the same in every lane of a wave, and nothing else is special about it.
    pub const SHARED: Self = Self(0);
    pub const PER_LANE: Self = Self(1);
    /// The IR's `undef`.
    pub const UNDEFINED: Self = Self(2);
    /// No input, but the result of float arithmetic, whose NaN may be any.
    pub const ARITHMETIC: Self = Self(4);
    /// The address of an alloca in the IR.
    pub const ALLOCA: Self = Self(8);
    const FIRST_SPARE: u32 = 4;

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Unknowns {
    /// By the input's number.
    inputs: Vec<(String, Kinds)>,
    kinds: FxHashMap<Term, Kinds>,
    spares_used: u32,
}

impl Unknowns {
    pub fn make(&mut self, name: impl Into<String>, width: u32, kinds: Kinds) -> Dynamic {
        self.inputs.push((name.into(), kinds));
        Dynamic::input(self.inputs.len() as u64 - 1, width)
    }

    /// One that is a kind of its own, so that what is computed from it can be told.
    pub fn make_traced(&mut self, name: &str, width: u32) -> Dynamic {
        self.spares_used += 1;
        self.make(name, width, Kinds(1 << (Kinds::FIRST_SPARE + self.spares_used - 1)))
    }

    pub fn name(&self, input: u64) -> String {
        self.inputs[input as usize].0.clone()
    }

    pub fn kinds_in(&mut self, term: Term) -> Kinds {
        fold(term, &mut self.kinds, |terms, node, operands| {
            let own = match node.op {
                Op::Input(number) => self.inputs[number as usize].1,
                Op::Opaque(function) if terms.ieee(function).is_some() => Kinds::ARITHMETIC,
                _ => Kinds::SHARED,
            };
            operands.iter().fold(own, |all, kinds| all | **kinds)
        })
    }

    pub fn is_uniform(&mut self, term: Term) -> bool {
        !self.kinds_in(term).meets(Kinds::PER_LANE)
    }
}
